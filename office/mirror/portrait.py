"""Counts what a person's messages show: when they write, about what, and what became of their plans. No model."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from threading import Event
from typing import Literal

from office.core.text import shorten
from office.mirror.words import Vocabulary, Words

TOPICS = 8
TOO_EARLY = timedelta(days=3)
KEY_WORDS = 4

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

Fate = Literal["returned", "repeated", "dropped", "early"]


@dataclass(frozen=True)
class Said:
    at: datetime
    text: str


@dataclass(frozen=True)
class Intention:
    said: Said
    fate: Fate
    later: Said | None
    """The message that came back to it, or that promised it again."""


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
class _Statement:
    message: int
    said: Said
    about: Words


def portray(history: list[Said], now: datetime, cancel: Event) -> Portrait:
    """`history` is oldest first. Raises OfficeError or Cancelled."""
    vocabulary = Vocabulary.load()
    found = list(_statements(history))
    cut = vocabulary.words([*(said.text for said in history), *(clause for *_, clause in found)], cancel)
    words = cut[: len(history)]
    statements: dict[str, list[_Statement]] = {"intention": [], "priority": []}
    for (kind, index, said, _), about in zip(found, cut[len(history) :], strict=True):
        if about:
            statements[kind].append(_Statement(index, said, dict(list(about.items())[:KEY_WORDS])))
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
        intentions=list(_intentions(statements["intention"], history, words, now)),
        priorities=_priorities(statements["priority"], words, vocabulary),
    )


def _statements(history: list[Said]) -> Iterator[tuple[str, int, Said, str]]:
    """Each sentence that states a priority or an intention, with its message's index and the clause that says what."""
    kinds = [("priority", pattern) for pattern in PRIORITIES] + [("intention", pattern) for pattern in INTENTIONS]
    for index, said in enumerate(history):
        for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。！？\n])", said.text):
            if not re.search(r"[?？吗]\W*$|^\W*(?:[Ii]f\b|如果)", sentence):
                sentence = shorten(sentence, 200)
                for kind, pattern in kinds:
                    if match := re.search(pattern, sentence.rstrip(".!。！")):
                        yield kind, index, Said(said.at, sentence), re.split("[,;，；]", match[1])[0]
                        break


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


def _intentions(
    stated: list[_Statement], history: list[Said], words: list[Words], now: datetime
) -> Iterator[Intention]:
    """To come back to a plan is to bring up half of its words on a later day, other than by promising it again."""
    seen: list[_Statement] = []
    promises = {statement.message for statement in stated}
    for statement in stated:
        if any(_is_about(other, statement.about) and _is_about(statement, other.about) for other in seen):
            continue
        seen.append(statement)
        later = [
            index
            for index in range(statement.message + 1, len(history))
            if _is_about(statement, words[index]) and history[index].at.date() > statement.said.at.date()
        ]
        if returns := [index for index in later if index not in promises]:
            yield Intention(statement.said, "returned", history[returns[0]])
        elif later:
            yield Intention(statement.said, "repeated", history[later[-1]])
        else:
            yield Intention(statement.said, "early" if now - statement.said.at < TOO_EARLY else "dropped", None)


def _is_about(statement: _Statement, words: Words) -> bool:
    return 2 * len(statement.about.keys() & words.keys()) >= len(statement.about)


def _priorities(stated: list[_Statement], words: list[Words], vocabulary: Vocabulary) -> list[Priority]:
    """A priority that belongs to an area of life is credited with all of it, so a run counts towards "my health"."""
    statements = {statement.message for statement in stated}
    others = [found for index, found in enumerate(words) if index not in statements]
    priorities = {}
    for statement in stated:
        areas = [stems for stems in vocabulary.areas.values() if not stems.isdisjoint(statement.about)]
        stems = frozenset(statement.about).union(*areas)
        name = " ".join(statement.about.values())
        priorities[name] = Priority(statement.said, name, _mentions(stems, others))
    return list(priorities.values())[-5:]
