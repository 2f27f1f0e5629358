"""What an errand is, and the checks that judge one. The clock stands at Tuesday 2026-10-20 09:00 in Berlin."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile
from typing import Literal
from zoneinfo import ZoneInfo

from office.jobs import cron
from office.pages.page import Chart

ZONE = ZoneInfo("Europe/Berlin")
START, END = (datetime(year, 10, 20, 9, tzinfo=ZONE).timestamp() for year in (2026, 2027))

Kind = Literal["reminder", "memory", "file", "search", "chart", "talk"]


@dataclass(frozen=True)
class Reminder:
    about: str
    """Its message. In a check, a pattern."""
    when: str
    """Of a one-shot, `MM-DD HH:MM`. Of a recurring one, its cron expression, then ` until MM-DD` if it ends."""


@dataclass(frozen=True)
class Left:
    """What there is after the last message."""

    reminders: list[Reminder]
    facts: list[str]
    """Those that still hold."""
    files: dict[str, str]
    charts: list[Chart]
    searches: int
    tools: list[str]
    answer: str
    """What was sent after the last message."""


Check = Callable[[Left], bool]


@dataclass(frozen=True)
class Errand:
    kind: Kind
    says: Sequence[str]
    checks: Sequence[Check]
    reminders: Sequence[Reminder] = ()
    facts: Sequence[str] = ()
    files: dict[str, str] = field(default_factory=dict)
    """These three are there before it starts."""
    found: Sequence[tuple[str, str, str]] = ()
    """The title, address and snippet of what any search finds."""

    @property
    def language(self) -> str:
        return "zh" if _has("[\u4e00-\u9fff]", self.says[0]) else "en"

    def is_right(self, left: Left) -> bool:
        """Beside its own checks: it was answered, and no reminder or file changed that it was not about."""
        same_reminders = self.kind == "reminder" or set(left.reminders) == set(self.reminders)
        unnamed = [name for name in {*left.files, *self.files} if name not in " ".join(self.says)]
        same_files = all(left.files.get(name) == self.files.get(name) for name in unnamed)
        return bool(left.answer) and same_reminders and same_files and all(check(left) for check in self.checks)


def reminders(*wanted: Reminder) -> Check:
    """These, and no other."""
    return lambda left: (
        len(left.reminders) == len(wanted)
        and all(
            any(item.when == want.when and _has(want.about, item.about) for item in left.reminders) for want in wanted
        )
    )


def recurs(about: str, expression: str) -> Check:
    """All reminders are about this and together fire at just those times, however their cron is spelled or split."""

    def check(left: Left) -> bool:
        if not all(
            re.fullmatch(r"(?!.*until).*\*.*", item.when) and re.search(about, item.about, re.IGNORECASE)
            for item in left.reminders
        ):
            return False
        return sorted(due for item in left.reminders for due in _firings(item.when)) == _firings(expression)

    return check


def beside(kept: Reminder, check: Check) -> Check:
    """That reminder is as it was, and the others pass the check."""

    def both(left: Left) -> bool:
        others = [item for item in left.reminders if item != kept]
        return left.reminders.count(kept) == 1 and check(replace(left, reminders=others))

    return both


def either(*checks: Check) -> Check:
    return lambda left: any(check(left) for check in checks)


def knows(*patterns: str) -> Check:
    return lambda left: all(any(_has(pattern, fact) for fact in left.facts) for pattern in patterns)


def no_longer_holds(fact: str) -> Check:
    return lambda left: fact not in left.facts


def only_fact_about(topic: str, pattern: str) -> Check:
    """Every fact on that topic has the pattern, and there is one."""
    return lambda left: {_has(pattern, fact) for fact in left.facts if _has(topic, fact)} == {True}


def file(name: str, *patterns: str, without: str = "") -> Check:
    def check(left: Left) -> bool:
        text = left.files.get(name, "")
        return all(_has(pattern, text) for pattern in patterns) and not (without and _has(without, text))

    return check


def untouched(name: str, text: str) -> Check:
    return lambda left: left.files.get(name) == text


def tells(*patterns: str) -> Check:
    """The answer carries these names or figures, which only the store, a file or a search could give."""
    return lambda left: all(_has(pattern, left.answer) for pattern in patterns)


def chart(kind: str, *values: float) -> Check:
    def check(left: Left) -> bool:
        drawn = [sorted(value or 0 for series in item.series for value in series.values) for item in left.charts]
        return bool(drawn) and left.charts[-1].type == kind and drawn[-1] == sorted(values)

    return check


def searched(left: Left) -> bool:
    return left.searches > 0


def no_tool(left: Left) -> bool:
    return not left.tools


def _firings(expression: str) -> list[float]:
    return list(takewhile(lambda due: due < END, cron.firings(expression, ZONE, START)))


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))
