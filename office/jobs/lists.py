"""Shares out what a list of times says only once: its hour, its repeat, its month or its week."""

import re
from datetime import date, datetime
from itertools import pairwise

from office.jobs import grammar, times
from office.jobs.halves import time_of_day
from office.jobs.parts import AND, Part, Time, days_of, end_of, has_day, has_half, words_between

DAY_OF_MONTH = rf"(?:on )?(?:the )?{grammar.NTH}|{grammar.NUMBER_ZH}[号日]?"
NAMED_MONTH = rf"\b{grammar.MONTH}|next month|{grammar.NUMBER_ZH}月|下个?月"
A_WEEKDAY = f"(?:on )?{grammar.WEEKDAY}|{grammar.WEEKDAY_ZH}"
WEEKS = {(1, True): "next week", (2, True): "the week after next", (1, False): "下周", (2, False): "下下周"}
"""By how many weeks ahead it is, and whether it is wanted in English."""

Pair = tuple[Time, Time, bool]
"""Two neighbours in a list, and whether only a comma joins them."""


def shared_out(low: str, runs: list[Time], now: datetime) -> list[Time]:
    """As in "Monday and Thursday at 9", "at 8am and 8pm every day" and "May 3rd and 5th"."""
    for index, (run, clock) in reversed(list(enumerate(pairwise(runs)))):  # "the 1st and the 16th, 9am"
        ends_a_list = index and run.keys() == {"day"} and re.fullmatch(AND, words_between(low, runs[index - 1], run))
        if ends_a_list and "clock" in clock and not has_day(clock) and words_between(low, run, clock) == ", ":
            runs = [*runs[:index], run | clock, *runs[index + 2 :]]
    gaps = [words_between(low, *pair) for pair in pairwise(runs)]
    pairs = [
        (*pair, gap.strip() == ",") for pair, gap in zip(pairwise(runs), gaps, strict=True) if re.fullmatch(AND, gap)
    ]
    _share_backwards(pairs, now)
    days = [(run, following, has_comma) for run, following, has_comma in pairs if "day" in run and "day" in following]
    _share_forwards(low, days)
    _share_spans([(run, following) for run, following, _ in days], now)
    return runs


def _share_backwards(pairs: list[Pair], now: datetime) -> None:
    for run, following, has_comma in reversed(pairs):
        if "gap" in run or (has_comma and not _is_in_a_list(run, following, pairs)):
            continue
        if _is_the_night_before(run, following, now):
            continue
        if not has_day(run) and "clock" in following:
            run |= {kind: part for kind, part in days_of(following).items() if part.start > following["clock"].start}
        elif "clock" not in run and "day" in run and "day" in following:
            run |= following | run
            following |= days_of(run) | following


def _share_forwards(low: str, days: list[Pair]) -> None:
    for run, following, has_comma in days:
        ends = r",? and " if has_comma else r" ?(?:$|[,.;!?]|(?:and|to|about|please)\b)"
        is_listed = re.match(ends, low[end_of(following) :]) or any(first is following for first, _, _ in days)
        if "clock" in run and following.keys() == {"day"} and is_listed:
            following |= run | following
        if "clock" in run and run["clock"] is following.get("clock"):
            following |= days_of(run) | following


def _share_spans(onwards: list[tuple[Time, Time]], now: datetime) -> None:
    """A month that stands before its day serves the days after it, and the other way round. Failing that, any does."""
    backwards = [(following, run) for run, following in reversed(onwards)]
    for pairs, must_lead in ((onwards, True), (backwards, False), (onwards, False)):
        for named, bare in pairs:
            if "span" not in bare and (span := _month_for(bare, named, must_lead) or _week_for(bare, named, now)):
                bare["span"] = Part("span", bare["day"].start, bare["day"].start, f"{span} ")


def _month_for(bare: Time, named: Time, must_lead: bool) -> str:
    month = re.search(f"({NAMED_MONTH}){'(?=.)' * must_lead}", _whole_day(named))
    return month[1] if month and re.fullmatch(DAY_OF_MONTH, bare["day"].words) else ""


def _week_for(bare: Time, named: Time, now: datetime) -> str:
    """A week serves the weekdays that run on from it, or up to it. In "next Friday and Monday" it has turned."""
    words, own = _whole_day(named), bare["day"]
    if "repeat" in bare or not (re.fullmatch(A_WEEKDAY, own.words) and re.search("next|下", words)):
        return ""
    is_after = own.start > named["day"].start
    if not (is_after or "span" in named or words.endswith("next week")):
        return ""  # "Wednesday and next Friday"
    theirs, its = _day_of(words, now), _day_of(own.words, now)
    if not (theirs and its) or (its.weekday() - theirs.weekday()) * (1 if is_after else -1) <= 0:
        return ""
    return WEEKS.get((((theirs - now.date()).days + now.weekday()) // 7, own.words.isascii()), "")


def _whole_day(time: Time) -> str:
    return "".join(time[kind].words for kind in ("span", "day") if kind in time)


def _day_of(words: str, now: datetime) -> date | None:
    due = times.instant(now, f"{words} 23:59")
    return datetime.fromtimestamp(due, now.tzinfo).date() if due else None


def _is_in_a_list(run: Time, following: Time, pairs: list[Pair]) -> bool:
    """A comma joins only three or more of one kind: "at 8, noon and 6pm", "Monday, Wednesday and Friday"."""
    if "repeat" in following and all("clock" in time and has_half(time) for time in (run, following)):
        return not following["clock"].words.startswith("at")  # or two that are alike: "at 8am, 8pm every day"
    others = [after for first, after, _ in pairs if first is following]
    others += [before for before, second, _ in pairs if second is run]
    kind = "clock" if "clock" in run else "day"
    return any(all(kind in time for time in (run, following, other)) for other in others)


def _is_the_night_before(run: Time, following: Time, now: datetime) -> bool:
    """As the first is in "at 10pm and 2am tomorrow"."""
    are_exact = all("clock" in time and has_half(time) for time in (run, following))
    return are_exact and "repeat" not in following and time_of_day(run, now) > time_of_day(following, now)
