import pytest

from office.core.words import Phrase, counted

LATE = Phrase("{count:job is|jobs are} late: {name} ({share:.0%})", "{count} 项已逾期：{name}")


@pytest.mark.parametrize(
    ("count", "words"),
    [(0, "0 jobs are"), (1, "1 job is"), (1.0, "1 job is"), (1.5, "1.5 jobs are"), (1234567, "1,234,567 jobs are")],
)
def test_a_noun_agrees_with_its_count(count, words):
    assert LATE("en", count=count, name="{a|b}", share=0.5) == f"{words} late: {{a|b}} (50%)"
    assert LATE("zh", count=count, name="a") == f"{count} 项已逾期：a"


def test_a_plural_that_is_not_given_is_regular():
    assert [counted(count, "bad line") for count in (1, 2)] == ["1 bad line", "2 bad lines"]
