"""The words of a text that say what it is about. Chinese is cut by jieba, in a child: it takes about 150 MiB."""

import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Self

from office.core import children
from office.core.cache import cache_folder
from office.core.errors import OfficeError
from office.core.text import CHINESE

NOT_A_SUBJECT = r"https?://\S+|\[\w+\]|\b(?i:hi|hey|hello|thanks|thank you|yeah|wow),? [A-Z]\w+|, [A-Z]\w+[.!?]*$"
"""Links, marks such as [redacted], and the name of whoever is being spoken to."""
SECONDS = 120

Words = dict[str, str]
"""Each word's stem, and how it was written."""


@dataclass(frozen=True)
class Vocabulary:
    areas: dict[str, frozenset[str]]
    """The stems that place a message in an area of life."""
    unremarkable: frozenset[str]

    @classmethod
    def load(cls) -> Self:
        lists = json.loads(Path(__file__).with_name("vocabulary.json").read_bytes())
        areas = {area: frozenset(map(stem, words.split())) for area, words in lists["areas"].items()}
        return cls(areas, frozenset(" ".join(lists["unremarkable"]).split()))

    def words(self, texts: Sequence[str], cancel: Event) -> list[Words]:
        """Raises OfficeError or Cancelled."""
        texts = [re.sub(NOT_A_SUBJECT, " ", text).lower() for text in texts]
        runs = [" ".join(re.findall(f"{CHINESE}+", text)) for text in texts]
        chinese = _cut_in_a_child(runs, cancel) if any(runs) else [[] for _ in texts]
        return [
            {stem(word): word for word in [*_spaced_words(text), *cut] if self._is_remarkable(word)}
            for text, cut in zip(texts, chinese, strict=True)
        ]

    def _is_remarkable(self, word: str) -> bool:
        root = stem(word)
        return not self.unremarkable.intersection([word, root, f"{root}e"])


def stem(word: str) -> str:
    """Just enough English for "runs" and "running" to meet "run"."""
    word = re.sub(r"(?<=\w\w)ies$", "y", word)
    word = re.sub(r"(?<=\w\w[^su])s$", "", word)
    word = re.sub(r"(?<=\w{3})(?:ing|ed|e)$", "", word)
    return re.sub(r"([gmnpt])\1$", r"\1", word)


def _spaced_words(text: str) -> list[str]:
    text = re.sub(rf"{CHINESE}|\b\w+n['’]t\b|['’]\w+", " ", text)
    return re.findall(r"\b[^\W\d_]{3,24}\b", text)


def _cut_in_a_child(texts: list[str], cancel: Event) -> list[list[str]]:
    command = children.python_module(__name__, str(cache_folder()))
    finished = children.run(command, stdin=json.dumps(texts).encode(), seconds=SECONDS, cancel=cancel)
    if finished.status:
        raise OfficeError("Chinese text could not be analysed. Check that jieba is installed: pip install jieba")
    cut: list[list[str]] = json.loads(finished.stdout)
    return cut


def main(cache: str) -> None:
    import jieba
    from jieba import posseg

    Path(cache).mkdir(parents=True, exist_ok=True)
    jieba.dt.tmp_dir = cache  # by default it trusts whatever lies under its name in /tmp
    known = frozenset[str]().union(*Vocabulary.load().areas.values())  # to jieba, "health" is an adjective

    def nouns_and_verbs(text: str) -> list[str]:
        tagged = posseg.cut(text, HMM=False)
        return [word for word, kind in tagged if word in known or (len(word) > 1 and kind[0] in "nvjlis")]

    json.dump([nouns_and_verbs(text) for text in json.load(sys.stdin)], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
