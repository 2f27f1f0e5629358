"""Decides what "forget this" covers, and blanks it out of any text.

A person's own memories go only if they hold the words, or are tied to one that does. Everything else is a copy or a
paraphrase, and goes on less evidence, but never for words that a memory which stays has too.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import Struct

from office.core.text import fold
from office.recall.terms import is_pair, stems, words

MARK = "[forgotten]"
LONG_LINE = 400
SENTENCE_END = r"((?<=[.!?])\s+|(?<=[。！？])|\n|<[^<>]*>)"
NAMESAKE = "(?:[aeo]|[ln][ae]|i[ae]|in[ae]|son)"
"""The endings that make another name: Daniela, Anne, Johnson."""
CALENDAR = r"(?i)\b(?:\w+day|tomorrow|january|february|march|july|october|\w+ember)s?\b"
"""Less the months that are people's names too."""


class Traces(Struct, frozen=True):
    query: str
    codes: list[str] = []
    """Numbers and passwords that stood beside the words."""
    gists: list[set[str]] = []
    """The terms of each sentence that held the words."""
    telling: set[str] = set()
    """Those of the terms that no remaining memory has."""
    rare: set[str] = set()
    """Telling terms that give the thing away alone: names and long words."""
    lines: set[str] = set()
    """Erased texts and their lines, whose exact copies go wherever they are."""

    def names(self, text: str) -> bool:
        """Whether the text holds the words themselves, in any order and inflection, or one of the codes."""
        query = " ".join(fold(self.query).split())
        text = re.sub(rf"\b(?=[^\W\da-z_])(?i:{re.escape(query)}){NAMESAKE}\b", " ", text)
        folded = " ".join(fold(text).split())
        if any(_holds(folded, phrase) for phrase in [query, *self.codes]):
            return True
        letter = set(re.findall(r"(?<= )[a-z]$", query))  # of vitamin D, which search takes for a filler
        wanted = stems(query) | letter
        pairs = set(filter(is_pair, wanted))
        found = stems(text) | letter.intersection(words(text) if letter else ())
        return bool(wanted) and wanted - pairs <= found and len(pairs & found) >= len(pairs) / 2

    def betrays(self, text: str) -> bool:
        if self.names(text) or any(line in text for line in self.lines):
            return True
        found = stems(text)
        shared = (found & gist for gist in self.gists if len(found & gist) >= max(2, len(gist) / 2))
        return bool(found & self.rare) or set() < found <= self.telling or any(terms & self.telling for terms in shared)

    def blank(self, text: str) -> str:
        """Each line that betrays it becomes MARK; of a long line, each sentence. JSON stays JSON."""
        if text[:1] in ("{", "["):
            with suppress(ValueError, RecursionError):
                value = json.loads(text)
                clean = self.blank_value(value)
                return text if clean == value else json.dumps(clean, ensure_ascii=False)
        for erased in sorted((line for line in self.lines if "\n" in line and line in text), key=len, reverse=True):
            text = text.replace(erased, MARK)
        return re.sub(r"[^\r\n]+", lambda line: self._blank_line(line[0]), text)

    def blank_value(self, value: Any) -> Any:
        if isinstance(value, dict):  # an attachment's kind is nobody's word
            return {key: item if key == "kind" else self.blank_value(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.blank_value(item) for item in value]
        if isinstance(value, str):
            return self.blank(value)
        return MARK if str(value) in (self.query, *self.codes) else value

    def _blank_line(self, line: str) -> str:
        if not self.betrays(line):
            return line
        if len(line) <= LONG_LINE:
            return MARK
        for erased in self.lines:
            line = line.replace(erased, MARK)
        return "".join(MARK if self.betrays(piece) else piece for piece in re.split(SENTENCE_END, line))


def key_sentences(query: str, texts: Iterable[str]) -> list[str]:
    """The sentences that hold the words. A text that has them only across sentences counts whole."""
    bare, found = Traces(query), []
    for text in texts:
        found += [piece for piece in re.split(SENTENCE_END, text) if bare.names(piece)] or [text]
    return found


def codes_in(texts: Iterable[str]) -> list[str]:
    """What looks like a PIN, a password or a phone number, and not like a year, a time or a round sum."""
    found = {word for text in texts for word in re.findall(r"[a-z0-9]+(?:-[a-z0-9]+)*", fold(text))}
    ordinary = r"\D*|.{0,3}|(?:19|20)\d\d(?:-.*|s)?|\d+00|\d{1,3}-?[a-z-]+"
    return sorted(word for word in found if not re.fullmatch(ordinary, word))


def rare_words(texts: Iterable[str]) -> set[str]:
    pattern = r"(?<=[a-z,] )[A-Z]\w{2,}|[A-Za-z]{8,}"
    found = (word for text in texts for word in re.findall(pattern, text) if not re.fullmatch(CALENDAR, word))
    return {term for word in found for term in stems(word)}


def is_only_codes(text: str) -> bool:
    return stems(text) == stems(" ".join(codes_in([text]))) != set()


def lines_of(texts: Iterable[str], staying: set[str]) -> set[str]:
    """Each text, and its lines that say more than the `staying` terms. "Got it!" is too short to be a trace."""
    whole = {text.strip() for text in texts}
    lines = {line.strip() for text in whole for line in text.splitlines() if stems(line) - staying}
    return {line for line in whole | lines if len(line.encode()) >= 12 and len(stems(line)) >= 2}


def _holds(text: str, phrase: str) -> bool:
    """A short word or number must stand alone: "art" is not in "party", nor "flat 1" in "flat 12"."""
    if phrase in text and re.search(r"[^\W\d] (?:\d+|[a-z])$|[^\x00-\x7f]\d+$", phrase):
        goes_on = r"\d\d?(?!\d)" if phrase[-1].isdigit() else "[a-z]"
        return re.search(rf"{re.escape(phrase)}(?!{goes_on})", text) is not None
    if len(phrase) >= 6 or not phrase.isascii():
        return phrase in text
    return phrase in text and re.search(rf"(?<![a-z0-9]){re.escape(phrase)}(?![a-z0-9])", text) is not None
