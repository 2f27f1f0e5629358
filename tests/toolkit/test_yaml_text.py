import pytest

from office.toolkit.yaml_text import read_yaml


def test_an_emoji_in_json_escapes_is_read_and_half_of_one_is_replaced():
    assert read_yaml(r"""{a: "\ud83d\ude00", "\ud83d": b}""") == {"a": "😀", "\ufffd": "b"}


def test_an_escape_beyond_unicode_is_a_plain_error():
    with pytest.raises(ValueError, match="a bad escape"):
        read_yaml(r'a: "\U99999999"')


@pytest.mark.parametrize(
    "text",
    [
        *("Pay invoice #4417 today", "请到 #3 会议室", "#1 priority", "Pay #1 and #2, tell #ops", "Note: pay #4417"),
        *(
            "!urgent call Bob",
            "&more tea",
            "!urgent",
            "! call Bob",
            "!!! now",
            "!紧急 打电话",
            "& more",
            "!now pay #44",
        ),
    ],
)
def test_unquoted_text_is_read_whole(text):
    assert read_yaml(f"- a: {text}\n  b: {text}") == [{"a": text, "b": text}]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("2 hours  # lunch", "2 hours"),
        ("2 hours #lunch", "2 hours"),
        ("2 hours # 1st break", "2 hours"),
        ("2 hours   #1 break", "2 hours"),
        ("'2 hours' #1", "2 hours"),
        ("Pay #44  # by Friday", "Pay #44"),
        ("Pay\n  invoice #44", "Pay invoice #44"),
        ("#1 first\n  - x", ["x"]),
        ("!!str 5", "5"),
        ("[&x tea, *x]", ["tea", "tea"]),
        ("{b: !urgent call, c: d}", {"b": "!urgent call", "c": "d"}),
    ],
)
def test_comments_and_what_is_meant_as_yaml_stay_out_of_the_text(written, value):
    assert read_yaml(f"a: {written}\n") == {"a": value}


@pytest.mark.parametrize("written", ["{b: Pay #44 today}", "Pay #44\n  today"])
def test_text_that_cannot_be_read_whole_is_to_be_quoted(written):
    with pytest.raises(ValueError, match="in quotes"):
        read_yaml(f"a: {written}\n")


def test_a_number_after_an_id_or_a_delay_is_a_comment():
    text = "id: look #1\nwait: 2 hours #1st break\ndepends_on:\n- a #2"
    assert read_yaml(text) == {"id": "look", "wait": "2 hours", "depends_on": ["a"]}
