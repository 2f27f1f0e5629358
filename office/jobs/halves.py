"""Puts a bare hour in the morning or the evening, where the words around it say which."""

import re
from datetime import datetime

from office.core.clock import HOUR
from office.jobs import grammar, times
from office.jobs.parts import (
    Part,
    Time,
    around,
    has_day,
    has_half,
    said,
)

NAP = 4 * HOUR
EVENING_HOURS = {
    r"\bbefore (?:bed|i go to (?:bed|sleep))\b|睡觉?前|临睡": (9, 10, 11),
    r"\bafter (?:dinner|supper)\b|晚饭后|吃完晚饭": (7, 8),
    r"\b(?:dinner|supper)\b|晚[饭餐]": (6,),
}
"""Words that put these hours in the evening, if they come first. At another, the reminder may be to prepare."""


def on_waking(low: str, time: Time, now: datetime) -> Time:
    """Puts "wake me at 5" in the morning, unless it ends a nap."""
    if not (clock := time.get("clock")) or has_half(time):
        return time
    before, after = around(low, clock.start, clock.end)
    if not (
        re.search(r"(?:wake me|(?:wake|get)(?: me)? up) (?:\w+ ){0,2}$", before)
        or re.match(".{0,3}(?:起床|叫醒)", after)
    ):
        return time
    due = times.instant(now, said(clock))
    if not due or (not has_day(time) and due - now.timestamp() < NAP):
        return time
    kind, words = ("am_pm", "am") if clock.words.isascii() else ("half", "早上")
    morning = times.instant(now, f"2100-01-01 {said(clock)} {words}")
    half = {kind: Part(kind, clock.start, clock.start, words)}
    return time | half if datetime.fromtimestamp(morning, now.tzinfo).hour in range(4, 12) else time


def in_the_evening(low: str, time: Time, now: datetime) -> Time:
    """As in "I take it before bed, so at 10:30"."""
    if not (clock := time.get("clock")) or has_half(time) or re.match(r"(?:at )?0", clock.words):
        return time
    due = times.instant(now, f"2100-01-01 {said(clock)}")
    hour = datetime.fromtimestamp(due, now.tzinfo).hour if due else 0
    is_late = any(hour in hours and re.search(words, low[: clock.start]) for words, hours in EVENING_HOURS.items())
    if not is_late or re.search(rf"{grammar.HALF}|[明今]早|wake|alarm|before work|起床|闹钟", low):
        return time
    kind, words = ("am_pm", "pm") if clock.words.isascii() else ("half", "晚上")
    return time | {kind: Part(kind, clock.start, clock.start, words)}
