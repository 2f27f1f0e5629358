"""Counts what a person's messages show: when they write, about what, and what became of their plans. No model."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import islice
from threading import Event
from typing import Literal

from office.core.text import sentences
from office.mirror.history import Said
from office.mirror.words import Vocabulary, Words

TOPICS = 8
TOO_EARLY = timedelta(days=3)
SAME_TALK = timedelta(hours=1)
KEY_WORDS = 4
MAX_INTENTIONS, MAX_PRIORITIES = 200, 5

INTENTIONS = (
    r"(?i)\bI(?: really| also| definitely)?(?:['’]ll| will|(?:['’]m| am) (?:going to|gonna|planning to|determined to)"
    r"| (?:plan|intend|want|need|have|promise|decided) to| should| must|['’]ve (?:got|decided) to)"
    r" (?!not\b|never\b|know\b|ask\b|see\b|have been\b|be\b)(.+)",
    r"我(?:今天|明天|下周|这周|下个月|今年|以后|真的|也|还|一定)*(?:打算|计划|准备|决定|要|想要?|得|必须|应该)"
    r"(?!知道|问|了解|不|的|到)(.+)",
)
PRIORITIES = (
    r"(?i)\bmy (?:\w+ ){0,2}(?:priority|priorities|goal|focus)(?: [\w ]{1,20}?)? (?:is|are) (?!not\b)(.+)",
    r"(?i)\b(?:most important thing|what matters most)(?: [\w ]{1,20}?)? is (?!not\b)(.+)",
    r"(?i)\bI(?: want to| need to| will|['’]ll|['’]m going to) (?:focus on|prioriti[sz]e) (.+)",
    r"(?i)(?:^|,)([^,]+) (?:is|are) (?:my (?:\w+ ){0,2}priority|what matters most)",
    r"(?i)(?:^|,)([^,]+) (?:is|are) (?:the )?most important(?: thing)? (?:to|for) me",
    r"(?i)(?:^|,)([^,]+) (?:comes? first|matters? most)\b",
    r"(?:最重要的事?|我的(?:首要|主要)?(?:目标|重点|重心)|最在乎的|最看重的)就?是(.+)",
    r"(?:^|[，,])([^，,]+?)(?:才?是|对我来说)?(?<!不是)(?:最重要|第一位|放在首位)的?(?:$|[，,])",
)

Kind = Literal["priority", "intention", "other"]
PATTERNS: dict[Kind, tuple[str, ...]] = {"priority": PRIORITIES, "intention": INTENTIONS}
Fate = Literal["returned", "repeated", "dropped", "early"]


@dataclass(frozen=True)
class Intention:
    said: Said
    fate: Fate
    later: Said | None
    """The sentence that came back to it, or that promised it again."""


@dataclass(frozen=True)
class Priority:
    said: Said
    name: str
    messages: int


@dataclass(frozen=True)
class Portrait:
    history: list[Said]
    active_days: int
    streak: int
    hours: list[int]
    weekdays: list[int]
    topics: list[tuple[str, int]]
    """Each with the number of messages that it is in, as are the areas."""
    areas: dict[str, int]
    intentions: list[Intention]
    priorities: list[Priority]

    @property
    def peak_hour(self) -> int:
        return self.hours.index(max(self.hours))

    def percent(self, messages: int) -> int:
        return round(100 * messages / len(self.history))


@dataclass(frozen=True)
class _Sentence:
    message: int
    said: Said
    kind: Kind
    about: Words
    """For a priority or an intention, only the first words of the clause that says what it is."""


def portray(history: list[Said], now: datetime, cancel: Event) -> Portrait:
    """`history` is oldest first. Raises OfficeError or Cancelled."""
    vocabulary = Vocabulary.load()
    sentences, words = _read(history, vocabulary, cancel)
    days = {said.at.date() for said in history}
    hours, weekdays = Counter(said.at.hour for said in history), Counter(said.at.weekday() for said in history)
    return Portrait(
        history=history,
        active_days=len(days),
        streak=_longest_streak(days),
        hours=[hours[hour] for hour in range(24)],
        weekdays=[weekdays[day] for day in range(7)],
        topics=_topics(history, words),
        areas={area: _mentions(stems, words) for area, stems in vocabulary.areas.items()},
        intentions=list(_intentions(sentences, now)),
        priorities=_priorities(sentences, words, vocabulary),
    )


def _read(history: list[Said], vocabulary: Vocabulary, cancel: Event) -> tuple[list[_Sentence], list[Words]]:
    """Every sentence, and the words of each message."""
    texts = [
        (index, text.strip())
        for index, said in enumerate(history)
        for text in sentences(re.sub(r"(?s)```.*?(?:```|$)", "", said.text))
    ]
    stated = [_statement(text) for _, text in texts]
    cut = vocabulary.words([*(text for _, text in texts), *(clause for _, clause in stated)], cancel)
    read: list[_Sentence] = []
    words: list[Words] = [{} for _ in history]
    for (index, text), (kind, _), whole, clause in zip(texts, stated, cut, cut[len(texts) :], strict=False):
        words[index] |= whole
        if about := whole if kind == "other" else dict(islice(clause.items(), KEY_WORDS)):
            read.append(_Sentence(index, Said(history[index].at, text), kind, about))
    return read, words


def _statement(sentence: str) -> tuple[Kind, str]:
    """What a sentence states, and the clause that says what. A question or a condition states nothing."""
    if not re.search(r"[?？吗]\W*$|^\W*(?:[Ii]f\b|如果)", sentence):
        for kind, patterns in PATTERNS.items():
            for pattern in patterns:
                if match := re.search(pattern, sentence.rstrip(".!。！")):
                    return kind, re.split("[,;，；]", match[1])[0]
    return "other", ""


def _longest_streak(days: set[date]) -> int:
    """Days in a row keep the same distance from their place in the sorted list."""
    return max(Counter(day.toordinal() - place for place, day in enumerate(sorted(days))).values(), default=0)


def _topics(history: list[Said], words: list[Words]) -> list[tuple[str, int]]:
    """Words that came up on more than one day. One that only ever comes with a more frequent word adds nothing."""
    messages: dict[str, list[int]] = {}
    for index, found in enumerate(words):
        for root in found:
            messages.setdefault(root, []).append(index)
    topics: dict[str, set[int]] = {}
    for root, indexes in sorted(messages.items(), key=lambda item: -len(item[1])):
        recurs = history[indexes[0]].at.date() != history[indexes[-1]].at.date()
        if recurs and len(topics) < TOPICS and not any(other.issuperset(indexes) for other in topics.values()):
            topics[Counter(words[index][root] for index in indexes).most_common(1)[0][0]] = set(indexes)
    return [(word, len(indexes)) for word, indexes in topics.items()]


def _mentions(stems: frozenset[str], words: list[Words]) -> int:
    return sum(not stems.isdisjoint(found) for found in words)


def _intentions(sentences: list[_Sentence], now: datetime) -> Iterator[Intention]:
    """To come back to a plan is to use half of its words in one sentence of a later talk, other than a new promise."""
    seen: list[_Sentence] = []
    for plan in [sentence for sentence in sentences if sentence.kind == "intention"][-MAX_INTENTIONS:]:
        if any(_takes_up(plan, other) and _takes_up(other, plan) for other in seen):
            continue
        seen.append(plan)
        later = [other for other in sentences if _takes_up(other, plan) and other.said.at - plan.said.at >= SAME_TALK]
        if returns := [other for other in later if other.kind != "intention"]:
            yield Intention(plan.said, "returned", returns[0].said)
        elif later:
            yield Intention(plan.said, "repeated", later[-1].said)
        else:
            yield Intention(plan.said, "early" if now - plan.said.at < TOO_EARLY else "dropped", None)


def _takes_up(sentence: _Sentence, plan: _Sentence) -> bool:
    return 2 * len(plan.about.keys() & sentence.about.keys()) >= len(plan.about)


def _priorities(sentences: list[_Sentence], words: list[Words], vocabulary: Vocabulary) -> list[Priority]:
    """A priority that belongs to an area of life is credited with all of it, so a run counts towards "my health"."""
    stated = [sentence for sentence in sentences if sentence.kind == "priority"]
    stating = {sentence.message for sentence in stated}
    others = [found for index, found in enumerate(words) if index not in stating]
    priorities = []
    for name, sentence in list({" ".join(item.about.values()): item for item in stated}.items())[-MAX_PRIORITIES:]:
        areas = [stems for stems in vocabulary.areas.values() if not stems.isdisjoint(sentence.about)]
        priorities.append(Priority(sentence.said, name, _mentions(frozenset(sentence.about).union(*areas), others)))
    return priorities
