"""Shares out what a list of times says only once: its hour, its repeat, its month or its week."""

import re
from dataclasses import replace
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

from office.jobs import grammar, spelling, times
from office.jobs.halves import time_of_day
from office.jobs.parts import (
    AND,
    ASKING,
    HALVES,
    Part,
    Time,
    around,
    days_of,
    end_of,
    has_day,
    has_half,
    start_of,
    words_between,
)
from office.jobs.spelling import respelled

BARE_DATE = rf"(?:on )?(?:the )?{grammar.NTH}|{grammar.NUMBER_ZH}[号日]?"
BARE_WEEKDAY = f"(?:on )?{grammar.WEEKDAY}|{grammar.WEEKDAY_ZH}"
WEEKLY = f"(?:every |每个?)(?:{BARE_WEEKDAY})"
NAMED_MONTH = rf"\b{grammar.MONTH}(?: 20\d\d)?|next month|(?:(?:\d{{4}}|明)年)?{grammar.NUMBER_ZH}月|下个?月"
WEEKS = {(1, True): "next week", (2, True): "the week after next", (1, False): "下周", (2, False): "下下周"}
"""By how many weeks ahead it is, and whether it is wanted in English."""
TURN_OF_THE_MONTH = 15
"""Where a list of dates falls by more than this, as in "the 30th and the 1st", it has gone into the next month."""


class Pair(NamedTuple):
    """Two runs with nothing but an "and", or the like, between them."""

    first: Time
    second: Time
    joint: str

    @property
    def has_comma(self) -> bool:
        return self.joint.strip() == ","


def shared_out(low: str, runs: list[Time], now: datetime) -> list[Time]:
    """As in "Monday and Thursday at 9", "at 8am and 8pm every day" and "May 3rd and 5th"."""
    for index, (run, clock) in reversed(list(enumerate(pairwise(runs)))):  # "the 1st and the 16th, 9am"
        ends_a_list = index and run.keys() == {"day"} and re.fullmatch(AND, words_between(low, runs[index - 1], run))
        if ends_a_list and "clock" in clock and not has_day(clock) and words_between(low, run, clock) in (", ", ","):
            runs = [*runs[:index], run | clock, *runs[index + 2 :]]
    pairs = _pairs(low, runs)
    _share_backwards(pairs, now)
    share_the_clock(low, runs)
    listed = [pair for pair in pairs if not pair.has_comma or _is_in_a_list(pair, pairs)]
    listed = [pair for pair in listed if not _is_apart(low, pair)]
    for pair in listed:
        _share_the_repeat(pair)
    _share_months(_of_days(pairs), listed)
    _share_weeks(_of_days(listed), now)
    return runs


def share_the_clock(low: str, runs: list[Time]) -> None:
    """With the days that follow it, as in "at 9 on Monday and Thursday"."""
    days = _of_days(_pairs(low, runs))

    def is_listed(pair: Pair) -> bool:
        """Not in "at 9 on Friday, Saturday or Sunday is too late", whose last day opens a clause."""
        ends = r",? and " if pair.has_comma else r" ?(?:$|[,.;!?]|(?:and|to|about|please)\b)"
        goes_on = any(is_listed(other) for other in days if other.first is pair.second)
        return goes_on or bool(re.match(ends, low[end_of(pair.second) :]))

    for run, following, _ in list(filter(is_listed, days)):
        if "clock" in run and following.keys() <= {"day", "span"}:
            following |= _without(run, {"span"}) | following


def last_list(low: str, found: list[Time]) -> list[Time]:
    """The last time, after those that differ from it only as the days or the hours of a list do."""
    for kind, own in (("day", {"day", "span"}), ("clock", {"clock", *HALVES})):
        count = 1
        for time, following in reversed(list(pairwise(found))):
            if kind not in time or kind not in following or _without(time, own) != _without(following, own):
                break
            joint = re.sub(f"{grammar.AM_PM}|{grammar.HALF_ZH}", "", low[time[kind].end : following[kind].start])
            if not re.fullmatch(AND, joint) or (count == 1 and joint.strip() == ","):
                break
            count += 1
        if count > 1:
            return found[-count:]
    return found[-1:]


def _without(time: Time, kinds: set[str]) -> Time:
    return {kind: part for kind, part in time.items() if kind not in kinds}


def _pairs(low: str, runs: list[Time]) -> list[Pair]:
    return [Pair(*two, joint) for two in pairwise(runs) if re.fullmatch(AND, joint := words_between(low, *two))]


def _of_days(pairs: list[Pair]) -> list[Pair]:
    return [pair for pair in pairs if "day" in pair.first and "day" in pair.second]


def _share_backwards(pairs: list[Pair], now: datetime) -> None:
    for pair in reversed(pairs):
        run, following, _ = pair
        if "gap" in run or (pair.has_comma and not _is_in_a_list(pair, pairs)) or _is_the_night_before(pair, now):
            continue
        if not has_day(run) and "clock" in following:
            run |= {kind: part for kind, part in days_of(following).items() if part.start > following["clock"].start}
        elif "clock" not in run and "day" in run and "day" in following:
            run |= following | run
            following |= days_of(run) | following


def _share_the_repeat(pair: Pair) -> None:
    """Also where each day has its own hour, as in "every Monday at 9 and Thursday at 5"."""
    run, following, _ = pair
    if "repeat" not in run or "repeat" in following or not (day := following.get("day")):
        return
    if "day" in run:
        are_alike = bool(re.fullmatch(BARE_DATE, run["day"].words)) == bool(re.fullmatch(BARE_DATE, day.words))
        if run.get("clock") is following.get("clock") or (are_alike and re.search("month|月", run["repeat"].words)):
            following["repeat"] = run["repeat"]
    elif "clock" in following and re.match(WEEKLY, run["repeat"].words) and re.fullmatch(BARE_WEEKDAY, day.words):
        every = f"every {day.words.removeprefix('on ')}" if day.words.isascii() else f"每{day.words}"
        following["repeat"] = replace(following.pop("day"), kind="repeat", words=every)


def _share_months(days: list[Pair], listed: list[Pair]) -> None:
    """A date takes the month that was said ahead of it: "Nov 3rd, 10th and Dec 5th".

    Failing that, it takes one that follows ("3rd Nov, 10th and 17th Dec"), and last any before it ("3rd Nov and 10th").
    """
    onwards = [(pair.first, pair.second, int(pair in listed and _turns(pair))) for pair in days]
    backwards = [(following, run, -step) for run, following, step in reversed(onwards)]
    for pairs, month in ((onwards, f"(?:{NAMED_MONTH})(?=.)"), (backwards, NAMED_MONTH), (onwards, NAMED_MONTH)):
        for named, bare, step in pairs:
            if re.fullmatch(BARE_DATE, bare["day"].words) and (found := re.search(month, _whole_day(named))):
                _put_in(bare, _month_beside(found[0], step) if step else found[0])


def _turns(pair: Pair) -> bool:
    first, second = (re.search(r"\b(\d\d?)(?:th)?\b", respelled(time["day"].words)) for time in pair[:2])
    return bool(first and second and int(first[1]) - int(second[1]) > TURN_OF_THE_MONTH)


def _month_beside(month: str, step: int) -> str:
    """Nothing for "next month", so that the nearest such date is taken."""
    if not (name := re.search(spelling.MONTH, respelled(month))):
        return ""
    index = (spelling.MONTHS.index(name[0]) + step) % 12
    return spelling.MONTHS[index] if month.isascii() else f"{index + 1}月"


def _share_weeks(days: list[Pair], now: datetime) -> None:
    """A week serves the weekdays that run on from it, and those that run up to "... next week" with no hour."""
    for run, following, _ in days:
        _put_in(following, _week_for(following, run, now))
    for run, following, joint in reversed(days):
        is_trailing = "span" in following or following["day"].words.endswith("next week")
        if is_trailing and run.get("clock") is following.get("clock") and not re.search("again|then", joint):
            _put_in(run, _week_for(run, following, now))


def _week_for(bare: Time, named: Time, now: datetime) -> str:
    """Nothing unless the two are in order: in "next Friday and Monday", the week has turned."""
    words, own = _whole_day(named), bare["day"]
    if "repeat" in bare or not (re.fullmatch(BARE_WEEKDAY, own.words) and re.search("next|下", words)):
        return ""
    theirs, its = _day_of(words, now), _day_of(own.words, now)
    if not (theirs and its) or (its.weekday() - theirs.weekday()) * (own.start - named["day"].start) <= 0:
        return ""
    return WEEKS.get((((theirs - now.date()).days + now.weekday()) // 7, own.words.isascii()), "")


def _put_in(time: Time, span: str) -> None:
    if span:
        time.setdefault("span", Part("span", time["day"].start, time["day"].start, f"{span} "))


def _whole_day(time: Time) -> str:
    return "".join(time[kind].words for kind in ("span", "day") if kind in time)


def _day_of(words: str, now: datetime) -> date | None:
    due = times.instant(now, f"{words} 23:59")
    return datetime.fromtimestamp(due, now.tzinfo).date() if due else None


def _is_in_a_list(pair: Pair, pairs: list[Pair]) -> bool:
    """A comma joins only three or more of one kind: "at 8, noon and 6pm", "Monday, Wednesday and Friday"."""
    run, following, _ = pair
    if "repeat" in following and all("clock" in time and has_half(time) for time in (run, following)):
        return not following["clock"].words.startswith("at")  # or two that are alike: "at 8am, 8pm every day"
    others = [after for first, after, _ in pairs if first is following]
    others += [before for before, second, _ in pairs if second is run]
    kind = "clock" if "clock" in run else "day"
    return any(all(kind in time for time in (run, following, other)) for other in others)


def _is_apart(low: str, pair: Pair) -> bool:
    """Whether the first belongs to something else: "I fly next Monday and on Friday remind me", or another request."""
    before, after = around(low, start_of(pair.first), end_of(pair.second))
    is_told = re.search(r"[a-z] $|是$", before) and not re.search(ASKING, before) and re.search(ASKING, after)
    has_its_own = re.search("remind me to [a-z]", before) and after.startswith(" to ")
    is_asked_anew = re.search(ASKING, before) and after.startswith(" remind")
    return bool(is_told or has_its_own or is_asked_anew or "-" in pair.joint)


def _is_the_night_before(pair: Pair, now: datetime) -> bool:
    """As the first is in "at 10pm and 2am tomorrow"."""
    run, following, _ = pair
    are_exact = all("clock" in time and has_half(time) for time in (run, following))
    return are_exact and "repeat" not in following and time_of_day(run, now) > time_of_day(following, now)
