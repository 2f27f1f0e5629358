"""The product's own words, in English and Chinese. Each phrase is declared beside the code that says it."""

from typing import Literal, NamedTuple

Language = Literal["en", "zh"]


class Phrase(NamedTuple):
    en: str
    zh: str

    def __call__(self, language: Language, /, **values: object) -> str:
        return (self.zh if language == "zh" else self.en).format(**values)
