import pytest

from office.toolkit.yaml_text import read_yaml


def test_an_emoji_in_json_escapes_is_read_and_half_of_one_is_replaced():
    assert read_yaml(r"""{a: "\ud83d\ude00", "\ud83d": b}""") == {"a": "😀", "\ufffd": "b"}


def test_an_escape_beyond_unicode_is_a_plain_error():
    with pytest.raises(ValueError, match="a bad escape"):
        read_yaml(r'a: "\U99999999"')
