"""The product's own words, in English and Chinese. Each phrase is declared beside the code that says it."""

from string import Formatter
from typing import Any, Literal, NamedTuple

Language = Literal["en", "zh"]


class Phrase(NamedTuple):
    """Format strings, with one addition: `{count:job is|jobs are}` gives "1 job is" or "1,200 jobs are"."""

    en: str
    zh: str

    def __call__(self, language: Language, /, **values: object) -> str:
        return _Counting().format(self.zh if language == "zh" else self.en, **values)


def counted(count: float, singular: str, plural: str = "") -> str:
    return f"{count:,.15g} {singular if count == 1 else plural or singular + 's'}"


class _Counting(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return counted(value, *format_spec.split("|")) if "|" in format_spec else format(value, format_spec)
