"""Where a repeat stops: "until Friday", "for ten days", "every day next week". `times.py` reads the rest."""

import math
import re
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from office.core.clock import DAY
from office.jobs import cron as crons
from office.jobs import grammar, times
from office.jobs.days import after, day_of
from office.jobs.records import LAST_SECOND, JobError
from office.jobs.spelling import LENGTHS, respelled, without
from office.jobs.times import When

FOR_EVER = r"for ?ever|indefinitely|no end|一直|永久"
ALIASES = {
    r"(?:the )?end of (?:the|this) week": "sunday",
    r"(?:the )?end of next week": "sunday next week",
    r"(?:the )?end of (?:the|this) year|年底": "dec 31",
}
LAST_DAY = (
    rf"(?:{'|'.join(ALIASES)}|{grammar.DAY}|{grammar.HOLIDAY}|{grammar.HOLIDAY_ZH})"
    rf"(?: {grammar.HALF_DAY})?(?! of (?:every|each))"
)
LAST_HOUR = (
    rf"(?:{LAST_DAY} ?)?(?:{grammar.HALF_ZH})?(?:{grammar.CLOCK}|{grammar.NUMBER})(?: ?{grammar.AM_PM})?"
    rf"(?: {grammar.DAY})?"
)
UNTIL = r"\b(?:(?:up )?(?:until|till?)|through|thru|(?:and )?(?:stop|end)(?:p?ing)? (?:it |that )?(?:on|after))"
DAYS = (
    rf"\b(?:from|between) (?P<first>{grammar.DAY}) (?:to|and|until|till|through|-) (?P<limit>LIMIT)",
    rf"{UNTIL} (?:and including )?(?P<limit>LIMIT)(?: inclusive)?",
    r"(?<!每月)(?<![\d十])(?P<first>从?(?:[今明后]天|(?:\w{1,2}月)?[\d一二三四五六七八九十]{1,3}[号日]))[到至~-](?P<limit>LIMIT)",
    r"(?:一?直|截[止至]|持续|延长|提醒我?|[吃喝用服]|(?<![^\n,就只]))到 ?(?P<limit>LIMIT)(?:为止|结束|截止)?",
    r"到(?P<limit>LIMIT)(?:为止|结束|截止)",
)
BARE_UNIT = "(?:hour|day|week|fortnight|month)"
LENGTHS_SAID = (
    rf"\b(?:for|over(?= the)) (?:the (?:next|coming) |about )?(?P<limit>(?:another )?{grammar.LENGTH}"
    rf"|(?:(?<=the next )|another ){BARE_UNIT})(?! (?:before|after|earlier|later|from))",
    r"(?:连续|持续|连着|一连|一?共|为期|坚持|接下来的?|未来|今后|连?[吃喝用服涂滴]|提醒我?|(?=再)) ?"
    rf"(?P<limit>(?:再(?:加|延长?|提醒我?))?{grammar.LENGTH})(?![的半]|[之以]?[后前]|.?次)",
)
PERIODS = {
    r"(?:for )?(?:the rest of (?:the|this)|this) week": ("", "Sunday"),
    r"(?:for )?(?:the rest of (?:the|this)|this) month": ("", "the end of the month"),
    r"(?:for )?(?:the rest of (?:the|this)|this) year": ("", "Dec 31"),
    r"(?:for )?the rest of (?:the day|today)": ("", "today"),
    r"(?:all )?(?<!the )next week": ("starting Monday next week", "Sunday next week"),
    r"(?:all )?(?<!the )next month": ("starting the 1st of next month", "the end of next month"),
    rf"[这本]个?{grammar.WEEK_ZH}": ("", "周日"),
    r"[这本]个?月": ("", "月底"),
    rf"(?<!下)下个?{grammar.WEEK_ZH}": ("下周一开始", "下周日"),
    r"(?<!下)下个?月": ("下个月1号开始", "下个月底"),
}
"""With the start and the last day that each stands for."""
ONLY_A_START = rf"(?:\b(?:from|starting|of|after|{grammar.WEEKDAY}) |从)$"
GOES_ON = rf",? (?:on )?{grammar.WEEKDAY}\b| on\b|[\d一二三四五六日天末底初]|开始|起"
"""Around "next week", these make it a start, or a part of one day's name."""
MORE = r"another|more|^再(?:加|延长?|提醒我?)"
END_FORMS = 'until is a last day or a length, such as "Friday", "2026-11-30" or "7 days".'


@dataclass(frozen=True)
class End:
    start: int
    stop: int
    kind: str
    """`day`, `length` or `period`."""
    limit: str
    first: str = ""
    """The start that was said with it, as in "from the 3rd to the 10th"."""

    @property
    def words(self) -> str:
        """For the end of a `target_time`."""
        english, chinese = ("for", "连续") if self.kind == "length" else ("until", "直到")
        return f"{english if self.limit.isascii() else chinese} {self.limit}"

    def cut_from(self, text: str) -> str:
        return f"{text[: self.start].rstrip(' ')} {self.first} {text[self.stop :].lstrip(' ')}".replace("  ", " ")


def find(low: str) -> list[End]:
    """What may be ends in a lower-case text, in order. Only a repeat within the day can end at an hour."""
    taken = [match.span() for match in re.finditer(grammar.REPEAT, low)]  # as by "Monday through Friday"
    has_hours = len(taken) == 1 and re.search(grammar.RHYTHM, low) and not re.search(grammar.WINDOW, low)
    limit = f"{LAST_HOUR}|{LAST_DAY}" if has_hours else LAST_DAY
    found = [
        End(
            *match.span(),
            kind,
            _counted(match["limit"]),
            _starting(match.groupdict().get("first", "")),
        )
        for kind, patterns in (("day", DAYS), ("length", LENGTHS_SAID))
        for pattern in patterns
        for match in re.finditer(pattern.replace("LIMIT", limit), low)
    ]
    found += [
        End(*match.span(), "period", last, first)
        for pattern, (first, last) in PERIODS.items()
        for match in re.finditer(f"{pattern}(?!{GOES_ON})", low)
        if taken and not re.search(ONLY_A_START, re.sub(grammar.REPEAT, "-", low[: match.start()]))
    ]
    ends = []
    for end in found:
        if not any(start < end.stop and end.start < stop for start, stop in taken):
            ends.append(end)
            taken.append((end.start, end.stop))
    return sorted(ends, key=lambda end: end.start)


def read(
    now: datetime,
    delay: str = "",
    target: str = "",
    repeat: str = "",
    cron: str = "",
    until: str = "",
    *,
    old: When | None = None,
) -> When:
    """The `schedule` tool's times as one. A move from `old` keeps what it does not name. Raises JobError."""
    target, repeat, until = times.plain(target), times.plain(repeat), times.plain(until)
    whole = f"{target} {repeat}".strip()
    if said := find(whole):
        target, repeat = _without_ends(whole, target, repeat, said[-1])
    limit = next((end.limit for end in find(until)), until) or (said[-1].limit if said else "")
    when = None
    if old and limit and not (target or repeat or times.plain(delay) or times.plain(cron)):
        if not old.cron:  # "put it off until Friday"
            return read(now, target=f"{limit} later" if re.fullmatch(LENGTHS, respelled(limit)) else limit, old=old)
        when = old
    elif old and not (repeat or cron):
        when = times.on_the_same_days(now, target, old)
    if limit and not (when or target or repeat or delay or cron):
        raise JobError(f"That is only an end. {times.ASK}")
    when = when or times.read(now, delay, target, repeat, cron)
    if not limit:
        return replace(when, until=old.until if old and when.cron else None)
    if re.fullmatch(FOR_EVER, limit):
        return replace(when, until=math.inf)
    try:
        end = _instant(now, limit, when, old)
    except (ValueError, OverflowError, JobError):
        raise JobError(f"{limit!r} is not an end that I can read. {END_FORMS}") from None
    if when.cron:
        return replace(when, until=end)
    if end > _end_of_day(datetime.fromtimestamp(when.due or 0, now.tzinfo)):
        raise JobError('Only a repeat has an end. Give repeat too, such as "daily", or leave the end out.')
    return when


def first_firing(now: datetime, when: When) -> float:
    due = when.due or now.timestamp()
    return crons.first(crons.checked(when.cron), ZoneInfo(str(now.tzinfo)), now.timestamp(), due) if when.cron else due


def _counted(limit: str) -> str:
    return re.sub(f"^(another )?(?={BARE_UNIT}$)", r"\g<1>1 ", limit)


def _starting(day: str) -> str:
    return day and (f"starting {day}" if day.isascii() else f"{day}开始")


def _without_ends(whole: str, target: str, repeat: str, end: End) -> tuple[str, str]:
    if end.stop <= len(target):
        return end.cut_from(target).strip(" ,").lower(), repeat
    shift = len(whole) - len(repeat)
    rest = replace(end, start=max(end.start - shift, 0), stop=end.stop - shift, first="").cut_from(repeat)
    return f"{target} {end.first}".strip().lower(), rest.strip(" ,")


def _instant(now: datetime, limit: str, when: When, old: When | None) -> float:
    """A last day counts whole. A length is counted from the first firing, so that a week of a daily one is seven."""
    first = datetime.fromtimestamp(first_firing(now, when), now.tzinfo)
    gap = crons.shortest_gap(crons.checked(when.cron), now.timestamp()) if when.cron else DAY
    for alias, name in ALIASES.items():
        limit = re.sub(alias, name, limit)
    text = respelled(without(MORE, limit))
    if re.fullmatch(LENGTHS, text):
        if old and old.until and re.search(MORE, limit):
            return after(datetime.fromtimestamp(old.until, now.tzinfo), text).timestamp()
        over = after(first, text)
        return (over - timedelta(seconds=gap)).timestamp() if gap < DAY else _end_of_day(over - timedelta(days=1))
    if gap < DAY and re.search(f"{times.CLOCK}|{times.HALF}", text):
        return times.read(now, target=limit).due or 0
    if not (text := without(f"{times.CLOCK}|{times.HALF}", text)):
        raise ValueError("an hour, for a repeat that has only one")
    day = day_of(text, now, time.max)
    if day < first.date() and re.fullmatch(r"[a-z]+|\d+th", text):  # "from next Monday until Friday"
        day = day_of(text, first, time.max)
    return _end_of_day(datetime.combine(day, time(), now.tzinfo))


def _end_of_day(moment: datetime) -> float:
    return datetime.combine(moment, LAST_SECOND, moment.tzinfo).timestamp()
