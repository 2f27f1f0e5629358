"""Puts a bare hour in the morning or the evening, where the words around it say which."""

import re
from datetime import datetime

from office.core.clock import HOUR
from office.jobs import grammar, times
from office.jobs.parts import (
    HALVES,
    Part,
    Time,
    around,
    days_of,
    has_day,
    has_half,
    said,
    without_half,
)

NAP = 4 * HOUR
RUN_UP = 3 * HOUR
"""Hours further apart, as in "at 6 and 11pm", may well be the two ends of a day."""
EVENING_HOURS = {
    r"\bbefore (?:bed|i go to (?:bed|sleep))\b|睡觉?前|临睡": (9, 10, 11),
    r"\bafter (?:dinner|supper)\b|晚饭后|吃完晚饭": (7, 8),
    r"\b(?:dinner|supper)\b|晚[饭餐]": (6,),
}
"""Words that put these hours in the evening, if they come first. At another, the reminder may be to prepare."""
AND_THEN = r" ?(?:,? ?(?:and|&)(?: then| again)?|[、和跟]|还有) ?"
WAKING = r"w[ao]ke|alarm|起床|闹钟"
MORNING = r"(?<!good )morning|breakfast|before work|school|早|twice|\bfor [\w ]{0,20}(?:day|week)"
AFTER_AN_HOUR = rf"(?:{grammar.CLOCK}|\d|{grammar.AM_PM}), ?$"
OF_24_HOURS = r"(?<![\d:.])(?:0\d|1[3-9]|2[0-3])"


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
    morning = _with_half(time, "am", "早上")
    return morning if datetime.fromtimestamp(time_of_day(morning, now), now.tzinfo).hour in range(4, 12) else time


def in_the_evening(low: str, time: Time, now: datetime) -> Time:
    """As in "I take it before bed, so at 10:30"."""
    if not (clock := time.get("clock")) or has_half(time) or re.match(r"(?:at )?0", clock.words):
        return time
    due = time_of_day(time, now)
    hour = datetime.fromtimestamp(due, now.tzinfo).hour if due else 0
    is_late = any(hour in hours and re.search(words, low[: clock.start]) for words, hours in EVENING_HOURS.items())
    if not is_late or re.search(rf"{grammar.HALF}|[明今]早|before work|{WAKING}", low):
        return time
    return _with_half(time, "pm", "晚上")


def later_that_day(low: str, last: Time, time: Time, now: datetime) -> Time:
    """A list of hours runs forward: in "every day at 8, 12 and 6", the 6 is in the evening."""
    if not ("clock" in last and (clock := time.get("clock")) and has_day(time)) or has_half(time):
        return time
    first, rest = around(low, last["clock"].start, clock.end)
    # A lone comma joins no list: "my flight is at 11, at 7 remind me".
    joint = f"(?:{AND_THEN}|, ?)" if re.search(AFTER_AN_HOUR, first) else AND_THEN
    is_listed = re.fullmatch(f"(?: ?{grammar.AM_PM})?{joint}", low[last["clock"].end : clock.start])
    is_doubtful = re.search(OF_24_HOURS, low[last["clock"].start : clock.end]) or re.search(WAKING, first + rest)
    if not is_listed or is_doubtful or days_of(without_half(last)) != days_of(time):
        return time
    before, plain, evening = (time_of_day(each, now) for each in (last, time, _with_half(time, "pm", "晚上")))
    is_earlier = plain == before or plain + HOUR < before < evening  # "at 7 and 6:30" is only out of order
    return _with_half(time, "pm", "晚上") if is_earlier and evening - plain == 12 * HOUR else time


def sharing_a_half(low: str, following: Time, time: Time, now: datetime) -> Time:
    """One "am" or "pm" serves the hours that run up to it, as in "at 7, 8 and 9pm"."""
    if not ((clock := time.get("clock")) and (later := following.get("clock")) and has_half(following)):
        return time
    has_its_own = any(part.start >= clock.start for part in time.values() if part.kind in HALVES)
    first, rest = around(low, clock.start, later.end)
    is_one_of_three = re.match(rf"(?:{AND_THEN}|, )\d", rest) or (
        re.search(AFTER_AN_HOUR, first) and not clock.words.startswith("at")
    )
    is_listed = re.fullmatch(r",? (?:and |& )?" if is_one_of_three else " (?:and|&) ", low[clock.end : later.start])
    is_bare = not (has_its_own or has_half(days_of(time)) or re.search(OF_24_HOURS, clock.words))
    if not (is_bare and is_listed) or later.words.startswith("at") or days_of(following) != days_of(time):
        return time
    # Twice a day is most often the morning and the night, and a dose must not move from one to the other.
    may_be_morning = re.search(f"{WAKING}|{MORNING}", first + rest) or not (is_one_of_three or "day" in time)
    for half in [("am", "早上"), *[("pm", "晚上")] * (not may_be_morning)]:
        shared = _with_half(without_half(time), *half)
        so_far, plain, due, then = (time_of_day(each, now) for each in (time, without_half(time), shared, following))
        is_wrongly_early = is_one_of_three and so_far < plain == due  # the 2 of "8am, 2 and 8pm" has borrowed an "am"
        if due < then and (then - due <= RUN_UP or is_wrongly_early):
            return shared
    return time


def time_of_day(time: Time, now: datetime) -> float:
    """Its clock on one fixed day, for comparing."""
    halves = " ".join(part.words for part in time.values() if part.kind in HALVES)
    return times.instant(now, f"2100-01-01 {said(time['clock'])} {halves}")


def _with_half(time: Time, english: str, chinese: str) -> Time:
    clock = time["clock"]
    kind, words = ("am_pm", english) if clock.words.isascii() else ("half", chinese)
    return time | {kind: Part(kind, clock.start, clock.start, words)}
