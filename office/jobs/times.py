"""Reads the `schedule` tool's times as people and models really write them, in English and Chinese."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from office.core.clock import DAY, HOUR, MINUTE
from office.jobs import cron as crons
from office.jobs import grammar, places
from office.jobs.days import after, day_of, first_day, seconds_of
from office.jobs.records import TIME_FORMS, JobError
from office.jobs.spelling import DAY_LIST, LENGTH, LENGTHS, WEEKDAYS, respelled, without

NOTHING = ("", "0", "none", "null", "no", "false", "never", "once", "one-time", "n/a", "不重复", "一次")
CLOCK = r"(?<![\d/.-])@?(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?"
OFFSET = r"(?:(?<=\d)|(?<=[ap]m)) ?(z|utc|gmt|(?:utc|gmt)?[+-]\d\d:?\d\d)$"
HALF = r"\b(?:am|pm|early|morning|midday|afternoon|evening|bedtime|(?:deep)?night)\b"
USUAL_HOURS = {"early": 8, "morning": 9, "midday": 12, "afternoon": 15, "evening": 18, "bedtime": 22, "night": 20}
DAWN = 6
EVERY = rf"every ({LENGTHS}(?! later| earlier)|\S+)"
SHIFT = rf"(?<!every )(?<![\d.])({LENGTHS}) (later|earlier)"
EXCEPT = rf"except (?:every )?({DAY_LIST})"
LATE_IN_MONTH = "(?:29|30|31)th"
LEAP_DAY = r"\b(?:feb 29(?:th)?|29(?:th)? feb)\b(?! \d{4})"
LONGEST = 200
REPEAT_FORMS = 'repeat is daily, weekdays, weekly, monthly, days such as "mon,thu", or a gap such as "2 hours".'
ASK = "Nothing is set. Ask the user what time they want, and do not guess."
ELSEWHERE = "That cannot be set by another place's clock. Ask for the day and the time where the user is."


@dataclass(frozen=True)
class When:
    due: float | None = None
    """Of a one-shot, or the earliest first firing of a recurring job."""
    cron: str = ""
    until: float | None = None
    """Of a recurring job: no firing is later. `ends.py` reads it."""


def read(now: datetime, delay: str = "", target: str = "", repeat: str = "", cron: str = "") -> When:
    """`now` is in the person's zone. Raises JobError."""
    delay, target, repeat, cron = (plain(text) for text in (delay, target, repeat, cron))
    if cron or (re.fullmatch(r"[\d*]\S*( \S+){4}", repeat) and "*" in repeat):
        return When(cron=cron or repeat)
    own, there = places.apart(target.replace(str(now.tzinfo).lower(), ""), now)
    text, whole = respelled(own), f"{own} every {repeat}" if repeat else own
    try:
        if re.match(r"in \d+:\d", target):
            raise ValueError("a length of time")
        if re.search(rf"\bits end|\bafter (?:\w+ ){{1,3}}(?:{grammar.ENDS})", target):
            raise JobError(f"Nobody has said when it ends. {ASK}")
        if (window := re.search(grammar.WINDOW, whole)) and re.search(grammar.RHYTHM, whole):
            when = When(cron=_within(*filter(None, window.groups()), text=respelled(whole.replace(window[0], " "))))
        else:
            when = read_respelled(there, delay, f"{text} {respelled(f'every {repeat}')}" if repeat else text)
    except (ValueError, OverflowError):
        raise JobError(f"target_time {target!r} is not a date and time that I can read. {TIME_FORMS}") from None
    # The two clocks change on different days, and "tomorrow" may be a different day on each.
    if (when.cron and there.utcoffset() != now.utcoffset()) or (there.date() != now.date() and "+" in text):
        raise JobError(ELSEWHERE)
    return when


def instant(now: datetime, target: str) -> float:
    """0 if it cannot be read."""
    try:
        return read(now, target=target).due or 0
    except JobError:
        return 0


def plain(text: str) -> str:
    words = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if len(words) > LONGEST:
        raise JobError(f"That is too long for a time. {TIME_FORMS}")
    return "" if words in NOTHING else words


def read_respelled(now: datetime, delay: str, text: str) -> When:
    period, target = period_of(text), without(f"{EXCEPT}|{EVERY}|{SHIFT}|starting", text)
    if "starting" in text and period not in ("", "1w", "1mo", "1y") and (day := without(f"{CLOCK}|{HALF}", target)):
        target = target.replace(day, first_day(day))
    if re.fullmatch(r"(?:[\d.]+[smh] ?)+", period):
        return _rhythm(seconds_of(period), _target(now, target, recurring=True) if target else None, now)
    if period == "1d" and re.search(DAY_LIST, target) and "starting" not in text:
        raise JobError("repeat is daily, but target_time names one weekday. Leave repeat out, or make it weekly.")
    if period == "1w" and (days := re.search(DAY_LIST, target)) and "," in days[0]:
        period, target = days[0], without(DAY_LIST, target)
    if period == "1y":
        target = re.sub(LEAP_DAY, "feb last", target)
    shift = re.search(SHIFT, text)
    if shift and shift[2] == "later" and not target:
        target, shift = shift[1], None
    if not (delay or target):
        if period or shift:
            raise JobError(f"target_time has no time of day. {ASK}")
        raise JobError('Say when: delay_seconds for "in 5 minutes", or target_time for a time of day.')
    moment = _moment(now, delay, target, recurring=bool(period))
    due = after(moment, *shift.groups()) if shift else moment
    if not period:
        return When(due.timestamp())
    named = moment - timedelta(days=is_small_hours(moment.time(), target))
    cron = shifted(_calendar(period, target, named), named, due)
    if period == "1mo" and "starting" not in text and re.fullmatch(LATE_IN_MONTH, without(f"{CLOCK}|{HALF}", target)):
        return When(crons.following(cron, ZoneInfo(str(now.tzinfo)), now.timestamp()), cron)  # a shorter month counts
    return When(min(due.timestamp(), due.replace(fold=1).timestamp()), cron)  # the clocks may skip that very time


def weekday_numbers(listed: str) -> set[int]:
    """As cron counts weekdays."""
    return {(WEEKDAYS.index(day) + 1) % 7 for day in listed.split(",")}


def _moment(now: datetime, delay: str, target: str, recurring: bool) -> datetime:
    """Small models often add a made-up delay to a right target, so a delay beside one only supplies its seconds."""
    seconds = float(delay) if re.fullmatch(r"-?\d+(\.\d+)?", delay) else seconds_of(without("later", respelled(delay)))
    if target:
        moment = _target(now, target, recurring)
        if recurring or not seconds or abs(now.timestamp() + seconds - moment.timestamp()) > MINUTE:
            return moment
    if not seconds:
        raise JobError(f"delay_seconds is {delay!r}. Give a number of seconds, such as 120 for two minutes.")
    if abs(seconds) > 36500 * DAY:
        raise JobError("That is more than 100 years away. delay_seconds is in seconds.")
    return datetime.fromtimestamp(now.timestamp() + seconds, now.tzinfo)


def _target(now: datetime, text: str, recurring: bool) -> datetime:
    if re.fullmatch(LENGTHS, text):
        return after(now, text)
    if (span := re.search(r"^@?(\d\d?):\d\d ?-(\d\d):\d\d$", text)) and int(span[1]) <= int(span[2]):
        raise ValueError("from one time to another")
    zone = now.tzinfo
    if offset := re.search(OFFSET, text):
        zone = datetime.strptime(offset[1].lstrip("utcgmz") or "Z", "%z").tzinfo
        text = text[: offset.start()]
    if len(re.findall(CLOCK, text)) > 1:
        raise ValueError("two times of day")
    rest, has_clock = without(f"{CLOCK}|{HALF}", text), bool(re.search(CLOCK, text))
    if not has_clock:
        day_of(rest, now, time())  # words that are no day are a different mistake from a day with no time
    clock = clock_of(text)
    moment = datetime.combine(day_of(rest, now, clock), clock, zone)
    if is_small_hours(clock, text):
        moment += timedelta(days=moment <= now or moment.date() != now.date())
    elif moment <= now and not recurring and rest in ("", "+0"):
        if (vague := vague_hour(text)) and (evening := moment.replace(hour=vague + 12)) > now:
            moment = evening
        elif rest and not has_clock:
            raise JobError(f"It is past {clock:%H:%M}, the usual hour for that part of the day. {ASK}")
        elif not rest and (not has_clock or now.timestamp() - moment.timestamp() >= HOUR):
            moment += timedelta(days=1)  # one that has only just passed is more likely a slip
    return moment if zone is now.tzinfo else moment.astimezone(now.tzinfo)


def clock_of(text: str) -> time:
    if match := re.search(CLOCK, text):
        return time(hour_of(int(match[1]), text), int(match[2]), int(match[3] or 0))
    if hour := usual_hour(text, 0):
        return time(hour)
    raise JobError(f"target_time has no time of day. {ASK}")


def usual_hour(text: str, otherwise: int) -> int:
    return next((hour for half, hour in USUAL_HOURS.items() if half in text.split()), otherwise)


def hour_of(hour: int, text: str) -> int:
    """On the 24-hour clock."""
    if re.search(r"\b(?:am|early|morning)\b", text):
        return 0 if hour == 12 else hour
    if re.search("night|bedtime", text) and (hour == 12 or (hour < 5 and "pm" not in text)):
        return hour % 12
    if re.search(HALF, text):
        return hour + 12 if hour < (10 if "midday" in text else 12) else hour
    return hour + 12 if 0 < vague_hour(text) < DAWN else hour


def vague_hour(text: str) -> int:
    """The hour of "at 3" or "三点", which do not tell the half of the day, and 0 for one that does."""
    vague = re.search(r"@([1-9]|1[01]):\d\d(?!:)", text)
    return int(vague[1]) if vague and not re.search(HALF, text) else 0


def is_small_hours(clock: time, text: str) -> bool:
    """Whether it falls on the day after the one named, as a night belongs to the day on which it began."""
    return "night" in text and clock.hour < DAWN


def period_of(text: str) -> str:
    """Of several, named days say the most, and then the first."""
    periods: list[str] = re.findall(EVERY, without(EXCEPT, text))
    period = next((days for days in periods if re.fullmatch(DAY_LIST, days)), periods[0] if periods else "")
    if left_out := re.search(EXCEPT, text):
        kept = WEEKDAYS if period in ("", "1d") else period.split(",")
        days = ",".join(day for day in WEEKDAYS if day in kept and day not in left_out[1])
        return days or left_out[0]
    if re.fullmatch(LENGTH, period) and period[-1] in "dh":
        return {7 * DAY: "1w", DAY: "1d"}.get(int(seconds_of(period)), period)
    return period


def _rhythm(seconds: float, target: datetime | None, now: datetime) -> When:
    """For a repeat within the day, which starts at `target`."""
    start = target or now
    if seconds >= HOUR and seconds % HOUR == 0 and DAY % seconds == 0:
        hours = range(start.hour % int(seconds // HOUR), 24, int(seconds // HOUR))
        hour = "*" if seconds == HOUR else ",".join(map(str, hours))
        return When(start.timestamp(), f"{start.minute} {hour} * * *")
    if seconds >= MINUTE and seconds % MINUTE == 0 and HOUR % seconds == 0:
        step = int(seconds // MINUTE)
        minutes = f"{start.minute % step}-59" if target and start.minute % step else "*"
        return When(start.timestamp(), f"{minutes}/{step} * * * *")
    raise JobError("The gap of a repeat must be whole minutes that divide an hour, or hours that divide a day.")


def _within(*edges: str, text: str) -> str:
    """For a repeat within the day that keeps to certain hours, such as "every hour from 9 to 5"."""
    opening, closing = (respelled(f"at {edge}") for edge in edges)
    first, last = _edges(opening, " ".join([closing, *re.findall(HALF, text)]))
    periods = {
        period for period in re.findall(EVERY, without(EXCEPT, text)) if not re.fullmatch(f"1d|{DAY_LIST}", period)
    }
    gap, days = int(seconds_of(periods.pop()) // MINUTE) if len(periods) == 1 else 0, period_of(f"every 1d {text}")
    if without(f"{EXCEPT}|{EVERY}|{HALF}", text) or not 0 < gap <= last - first or gap % 5:
        raise JobError(
            "That cannot be set. Between two hours of one day, a repeat goes in steps of 5 minutes or more, "
            "every day or on named weekdays."
        )
    hours: dict[int, list[str]] = {}
    for moment in range(first, last + 1, gap):
        hours.setdefault(moment % 60, []).append(str(moment // 60))
    field = "*" if days == "1d" else weekday_field(weekday_numbers(days))
    return ";".join(f"{minute} {','.join(listed)} * * {field}" for minute, listed in hours.items())


def _edges(opening: str, closing: str) -> tuple[int, int]:
    """As minutes of the day. An hour with no half of the day takes the other's, if that keeps them in order."""

    def minutes(*texts: str) -> int:
        clock = clock_of(" ".join(texts))
        return 60 * clock.hour + clock.minute

    first, last = minutes(opening), minutes(closing)
    if vague_hour(opening) and (shared := minutes(opening, *re.findall(HALF, closing))) < last:
        first = shared
    if vague_hour(closing):
        readings = (minutes(closing, *re.findall(HALF, opening)), last, minutes(closing, "pm"))
        last = next((reading for reading in readings if reading > first), last)
    return first, last


def _calendar(period: str, target: str, first: datetime) -> str:
    at = f"{first.minute} {first.hour}"
    if re.fullmatch(DAY_LIST, period):
        return f"{at} * * {weekday_field(weekday_numbers(period))}"
    if period in ("1d", "1w"):
        return f"{at} * * {'*' if period == '1d' else first.isoweekday() % 7}"
    if period in ("1y", "12mo"):
        ends_february = first.month == 2 and (first.day == 29 or "last" in target)
        return f"{at} l 2 *" if ends_february else f"{at} {first.day} {first.month} *"
    if re.fullmatch("[12346]mo", period):
        months = range((first.month - 1) % int(period[0]) + 1, 13, int(period[0]))
        month, weekday = "*" if period == "1mo" else ",".join(map(str, months)), first.isoweekday() % 7
        if nth := re.search(r"#(\w)", target):
            return f"{at} * {month} {f'l{weekday}' if nth[1] == 'l' else f'{weekday}#{nth[1]}'}"
        if "last" in target or first.day == 31:
            return f"{at} l {month} *"
        return f"{at} {first.day} {month} *" + (f";{at} l 2 *" if first.day > 28 and 2 in months else "")
    if re.fullmatch(LENGTHS, period):
        raise JobError(
            "A repeat that skips days or weeks, such as every other week, cannot be set. "
            "Tell the user so, and offer named weekdays, days of the month, or single reminders."
        )
    raise JobError(f"I cannot read repeat {period!r}. {REPEAT_FORMS} For anything else use cron_expr.")


def weekday_field(days: set[int]) -> str:
    field = ",".join(map(str, sorted({day % 7 for day in days})))
    return {"1,2,3,4,5": "1-5", "0,1,2,3,4,5,6": "*"}.get(field, field)


def shifted(cron: str, was: datetime, due: datetime) -> str:
    """The expression that fires at `due` in place of `was`, and likewise on its other days."""
    if due == was:
        return cron
    days = (due.date() - was.date()).days
    if not days and re.fullmatch(rf"(?:{was.minute} {was.hour} [^;]+;?)+", cron):
        return re.sub(r"(^|;)\d+ \d+", rf"\g<1>{due.minute} {due.hour}", cron)
    if weekly := re.fullmatch(r"\d+ \d+ \* \* (\*|1-5|\d(?:,\d)*)", cron):
        old = {"*": "0,1,2,3,4,5,6", "1-5": "1,2,3,4,5"}.get(weekly[1], weekly[1])
        return f"{due.minute} {due.hour} * * {weekday_field({int(day) + days for day in old.split(',')})}"
    if (monthly := re.fullmatch(r"\d+ \d+ (\d+) (\S+) \*", cron)) and 0 < int(monthly[1]) + days <= 28:
        return f"{due.minute} {due.hour} {int(monthly[1]) + days} {monthly[2]} *"
    raise JobError("That repeat cannot be shifted so. Ask the user for the days and the time on which it should fall.")
