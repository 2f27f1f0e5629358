"""Reads the `schedule` tool's times as people and models really write them, in English and Chinese."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from office.core.clock import DAY, HOUR, MINUTE
from office.jobs import cron as crons
from office.jobs import grammar, places
from office.jobs.days import after, day_of, first_day, nearest_date, seconds_of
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
OTHER_DAYS = rf"(except|plus) (?:every )?({DAY_LIST})"
OWN_HOUR = r"^(?:but (?!not\b)|但是?)"
THIS_WEEK = r"\bthis\b|[这本]"
WORKDAYS = {1, 2, 3, 4, 5}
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
            when = _read(there, delay, f"{text} {respelled(f'every {repeat}')}" if repeat else text)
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


def on_the_same_days(now: datetime, target: str, old: When) -> When | None:
    """Where a job is moved to, keeping what `target` leaves out: "make it 4", "to Saturday", "an hour later".

    None if the old time has no bearing on it, so that `read` is to be asked. Raises JobError.
    """
    own, there = places.apart(plain(target), now)
    if there.utcoffset() != now.utcoffset():
        raise JobError(ELSEWHERE)
    if re.match(OWN_HOUR, own):
        return _with_own_hour(now, re.sub(OWN_HOUR, "", own), old)
    text = respelled(own)
    if re.search(grammar.WINDOW, own) and re.search(grammar.RHYTHM, own):
        when = read(now, target=target)
        kept = re.fullmatch(r"(?:\d+ [\d,]+ \* \* ([\d,-]+);?)+", old.cron)
        return When(cron=when.cron.replace("* * *", f"* * {kept[1]}")) if kept and "every 1d" not in text else when
    if re.search(grammar.WINDOW, own) and re.match(r"\d+ \d+,", old.cron):
        raise JobError('Give the gap as well as the hours, such as "every 2 hours from 9 to 5".')
    if old.due is None or not text or re.fullmatch(LENGTHS, text):
        return None
    was, days = datetime.fromtimestamp(old.due, now.tzinfo), re.search(OTHER_DAYS, text)
    is_todays_weekday = without(f"{CLOCK}|{HALF}", text) == WEEKDAYS[now.weekday()]
    if is_todays_weekday and not old.cron and (was.date() - now.date()).days > 3 and not re.search(THIS_WEEK, own):
        text += " next"  # on a Tuesday, "Tuesday instead" does not bring next Monday's reminder to today
    try:
        if not days or _period(rest := without(OTHER_DAYS, text)):
            moved = _moved(now, text, was, old.cron)
        elif rest and days[1] == "plus":
            raise JobError("Further days take the hour of the others. For another hour, set a second reminder.")
        else:
            moved = _moved(now, rest, was, old.cron) if rest else old
            moved = When(cron=_on_other_days(moved.cron if moved else "", *days.groups()))
    except (ValueError, OverflowError):
        return None
    return _put_off(now, moved.cron, old) if moved and not moved.due else moved


def is_from_now(target: str) -> bool:
    """As a snooze is, which a delay alone is too."""
    return bool(re.fullmatch(f"(?:{LENGTHS})?", respelled(plain(target))))


def plain(text: str) -> str:
    words = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if len(words) > LONGEST:
        raise JobError(f"That is too long for a time. {TIME_FORMS}")
    return "" if words in NOTHING else words


def _read(now: datetime, delay: str, text: str) -> When:
    period, target = _period(text), without(f"{EXCEPT}|{EVERY}|{SHIFT}|starting", text)
    if "starting" in text and period not in ("", "1w", "1mo", "1y") and (day := without(f"{CLOCK}|{HALF}", target)):
        target = target.replace(day, first_day(day))
    if re.fullmatch(r"(?:[\d.]+[smh] ?)+", period):
        return _rhythm(seconds_of(period), _target(now, target, recurring=True) if target else None, now)
    if period == "1d" and re.search(DAY_LIST, target) and "starting" not in text:
        raise JobError("repeat is daily, but target_time names one weekday. Leave repeat out, or make it weekly.")
    if period == "1w" and (days := re.search(DAY_LIST, target)) and "," in days[0]:
        period, target = days[0], without(DAY_LIST, target)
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
    named = moment - timedelta(days=_is_small_hours(moment.time(), target))
    return When(due.timestamp(), _shifted(_calendar(period, target, named), named, due))


def _moved(now: datetime, text: str, was: datetime, cron: str) -> When | None:
    # "The daily one, an hour earlier" names the job by its repeat. Any other repeat is a change, and is not dropped.
    if shift := re.fullmatch(SHIFT, without("every 1d", text) if cron.endswith(" * * *") else text):
        due = after(was, *shift.groups())
        return When(cron=_shifted(cron, was, due)) if cron else When(due.timestamp())
    period, day = _period(text), without(f"{EXCEPT}|{EVERY}|{CLOCK}|{HALF}|{SHIFT}", text)
    if re.fullmatch(r"(?:[\d.]+[smh] ?)+", period):
        return None
    text = _nearest(text, was, within=3 if day or period else 12)
    if not (day or period or re.search(SHIFT, text)):
        clock = _clock(text)
        if cron:
            return When(cron=re.sub(r"(^|;)[^ ;]+ [^ ;]+", rf"\g<1>{clock.minute} {clock.hour}", cron))
        moment = datetime.combine(was, clock, now.tzinfo)
        moment += timedelta(days=_is_small_hours(clock, text) and was.hour >= DAWN)
        return When(moment.timestamp()) if moment > now else None
    if day == "next week":
        text += f" {WEEKDAYS[was.weekday()]}"
    elif day == "next month":
        text += f" {was.day}th"
    elif not day and period in ("", "1w", "1mo", "1y"):
        text += f" {was:%Y-%m-%d}"
    weekdays = r"[\d,*-]+" if "," in day else r"\d"  # one day in place of several may be meant for once
    if not period and re.fullmatch(DAY_LIST, day) and re.fullmatch(rf"\d+ \d+ \* \* {weekdays}", cron):
        text += " every 1w"
    if not period and re.fullmatch(r"\d+th|last", day) and re.match(r"\d+ \d+ \w+ \* \*", cron):
        text += " every 1mo"
    elif not (period or cron) and re.fullmatch(r"\d+th", day):
        nearest = nearest_date(int(day[:-2]), was.date(), now.date())
        text = text if nearest == now.date() else text.replace(day, str(nearest))  # today's hour may have passed
    return _read(now, "", text)


def _on_other_days(cron: str, way: str, listed: str) -> str:
    """`way` is `except` or `plus`."""
    if not cron:
        raise JobError("That reminder does not repeat, so nothing has changed. Cancel it, or set another beside it.")
    named, parts = _numbers(listed), [(part, crons.weekdays(part)) for part in cron.split(";")]
    if not all(days for _, days in parts):
        raise JobError("That repeat goes by the date, and cannot gain or lose weekdays. Nothing has changed.")
    new = named.difference(*(days for _, days in parts))  # they join the first days, where others have their own hour
    changed = [
        (part, days - named if way == "except" else days | new if days == parts[0][1] else days) for part, days in parts
    ]
    if not any(days for _, days in changed):
        raise JobError("That would leave it no day, so nothing has changed. To end it, cancel it.")
    return ";".join(f"{part.rpartition(' ')[0]} {_weekday_field(days)}" for part, days in changed if days)


def _with_own_hour(now: datetime, target: str, old: When) -> When | None:
    """The days in `target` get its hour, and a repeat's other days stay.

    A job of one day moves whole. So does one that has none of those days, unless it is for the working week.
    """
    parts = {part: crons.weekdays(part) for part in old.cron.split(";") if part}
    weekly, own = re.sub("^周末", "每周末", target), set[int]().union(*parts.values())
    if len(own) < 2 or not all(parts.values()) or not re.fullmatch(DAY_LIST, listed := _period(respelled(weekly))):
        return on_the_same_days(now, target, old)
    theirs = ";".join(part for part, days in parts.items() if days & _numbers(listed)) or next(iter(parts))
    if own <= _numbers(listed) or (own.isdisjoint(_numbers(listed)) and own != WORKDAYS):
        return on_the_same_days(now, weekly, old)
    if "starting" in respelled(weekly):
        raise JobError("Some days can only get their own hour at once, so nothing has changed. Tell the user so.")
    if not re.fullmatch(r"(\d+ \d+) [^;]+(?:;\1 [^;]+)*", theirs):
        raise JobError("Those days have several times, so nothing has changed. Take them off, and set them anew.")
    was = When(crons.following(theirs, ZoneInfo(str(now.tzinfo)), now.timestamp()), theirs)
    if not ((moved := on_the_same_days(now, weekly, was)) and moved.cron):
        return None
    hours: dict[str, set[int]] = {}
    for part in f"{_on_other_days(old.cron, 'except', listed)};{moved.cron}".split(";"):
        hours.setdefault(part.rpartition(" ")[0], set()).update(crons.weekdays(part))
    return _put_off(now, ";".join(f"{hour} {_weekday_field(days)}" for hour, days in hours.items()), old)


def _put_off(now: datetime, cron: str, old: When) -> When:
    """A repeat that was to begin on a later day still does."""
    if old.due and old.due > crons.following(old.cron, ZoneInfo(str(now.tzinfo)), now.timestamp()):
        return When(datetime.combine(datetime.fromtimestamp(old.due, now.tzinfo), time(), now.tzinfo).timestamp(), cron)
    return When(cron=cron)


def _numbers(listed: str) -> set[int]:
    """As cron counts weekdays."""
    return {(WEEKDAYS.index(day) + 1) % 7 for day in listed.split(",")}


def _nearest(text: str, was: datetime, within: int) -> str:
    """With the old clock if it has none. An hour such as "at 8" is put in the evening if the old one was near that."""
    if not re.search(CLOCK, text):
        fits = not re.search(HALF, text) or (
            _hour(was.hour % 12 or 12, text) == was.hour and abs(_usual_hour(text, was.hour) - was.hour) <= 2
        )
        return f"{text} {was:%H:%M}" if fits else text
    if vague := _vague_hour(text):
        morning, evening = abs(vague - was.hour), abs(vague + 12 - was.hour)
        if min(morning, evening) <= within and (evening < morning or morning <= 2):
            return f"{text} {'pm' if evening < morning else 'am'}"
    return text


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
    clock = _clock(text)
    moment = datetime.combine(day_of(rest, now, clock), clock, zone)
    if _is_small_hours(clock, text):
        moment += timedelta(days=moment <= now or moment.date() != now.date())
    elif moment <= now and not recurring and rest in ("", "+0"):
        if (vague := _vague_hour(text)) and (evening := moment.replace(hour=vague + 12)) > now:
            moment = evening
        elif rest and not has_clock:
            raise JobError(f"It is past {clock:%H:%M}, the usual hour for that part of the day. {ASK}")
        elif not rest and (not has_clock or now.timestamp() - moment.timestamp() >= HOUR):
            moment += timedelta(days=1)  # one that has only just passed is more likely a slip
    return moment if zone is now.tzinfo else moment.astimezone(now.tzinfo)


def _clock(text: str) -> time:
    if match := re.search(CLOCK, text):
        return time(_hour(int(match[1]), text), int(match[2]), int(match[3] or 0))
    if hour := _usual_hour(text, 0):
        return time(hour)
    raise JobError(f"target_time has no time of day. {ASK}")


def _usual_hour(text: str, otherwise: int) -> int:
    return next((hour for half, hour in USUAL_HOURS.items() if half in text.split()), otherwise)


def _hour(hour: int, text: str) -> int:
    """On the 24-hour clock."""
    if re.search(r"\b(?:am|early|morning)\b", text):
        return 0 if hour == 12 else hour
    if re.search("night|bedtime", text) and (hour == 12 or (hour < 5 and "pm" not in text)):
        return hour % 12
    if re.search(HALF, text):
        return hour + 12 if hour < (10 if "midday" in text else 12) else hour
    return hour + 12 if 0 < _vague_hour(text) < DAWN else hour


def _vague_hour(text: str) -> int:
    """The hour of "at 3" or "三点", which do not tell the half of the day, and 0 for one that does."""
    vague = re.search(r"@([1-9]|1[01]):\d\d(?!:)", text)
    return int(vague[1]) if vague and not re.search(HALF, text) else 0


def _is_small_hours(clock: time, text: str) -> bool:
    """Whether it falls on the day after the one named, as a night belongs to the day on which it began."""
    return "night" in text and clock.hour < DAWN


def _period(text: str) -> str:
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
    gap, days = int(seconds_of(periods.pop()) // MINUTE) if len(periods) == 1 else 0, _period(f"every 1d {text}")
    if without(f"{EXCEPT}|{EVERY}|{HALF}", text) or not 0 < gap <= last - first or gap % 5:
        raise JobError(
            "That cannot be set. Between two hours of one day, a repeat goes in steps of 5 minutes or more, "
            "every day or on named weekdays."
        )
    hours: dict[int, list[str]] = {}
    for moment in range(first, last + 1, gap):
        hours.setdefault(moment % 60, []).append(str(moment // 60))
    field = "*" if days == "1d" else _weekday_field(_numbers(days))
    return ";".join(f"{minute} {','.join(listed)} * * {field}" for minute, listed in hours.items())


def _edges(opening: str, closing: str) -> tuple[int, int]:
    """As minutes of the day. An hour with no half of the day takes the other's, if that keeps them in order."""

    def minutes(*texts: str) -> int:
        clock = _clock(" ".join(texts))
        return 60 * clock.hour + clock.minute

    first, last = minutes(opening), minutes(closing)
    if _vague_hour(opening) and (shared := minutes(opening, *re.findall(HALF, closing))) < last:
        first = shared
    if _vague_hour(closing):
        readings = (minutes(closing, *re.findall(HALF, opening)), last, minutes(closing, "pm"))
        last = next((reading for reading in readings if reading > first), last)
    return first, last


def _calendar(period: str, target: str, first: datetime) -> str:
    at = f"{first.minute} {first.hour}"
    if re.fullmatch(DAY_LIST, period):
        return f"{at} * * {_weekday_field(_numbers(period))}"
    if period in ("1d", "1w"):
        return f"{at} * * {'*' if period == '1d' else first.isoweekday() % 7}"
    if period in ("1y", "12mo"):
        return f"{at} l 2 *" if (first.month, first.day) == (2, 29) else f"{at} {first.day} {first.month} *"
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


def _weekday_field(days: set[int]) -> str:
    field = ",".join(map(str, sorted({day % 7 for day in days})))
    return {"1,2,3,4,5": "1-5", "0,1,2,3,4,5,6": "*"}.get(field, field)


def _shifted(cron: str, was: datetime, due: datetime) -> str:
    """The expression that fires at `due` in place of `was`, and likewise on its other days."""
    if due == was:
        return cron
    days = (due.date() - was.date()).days
    if not days and re.fullmatch(rf"(?:{was.minute} {was.hour} [^;]+;?)+", cron):
        return re.sub(r"(^|;)\d+ \d+", rf"\g<1>{due.minute} {due.hour}", cron)
    if weekly := re.fullmatch(r"\d+ \d+ \* \* (\*|1-5|\d(?:,\d)*)", cron):
        old = {"*": "0,1,2,3,4,5,6", "1-5": "1,2,3,4,5"}.get(weekly[1], weekly[1])
        return f"{due.minute} {due.hour} * * {_weekday_field({int(day) + days for day in old.split(',')})}"
    if (monthly := re.fullmatch(r"\d+ \d+ (\d+) (\S+) \*", cron)) and 0 < int(monthly[1]) + days <= 28:
        return f"{due.minute} {due.hour} {int(monthly[1]) + days} {monthly[2]} *"
    raise JobError("That repeat cannot be shifted so. Ask the user for the days and the time on which it should fall.")
