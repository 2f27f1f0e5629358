"""Finds the day, or the length of time, that a respelled text names."""

import re
from datetime import date, datetime, time, timedelta

from office.core.clock import DAY, HOUR, MINUTE
from office.jobs import spelling
from office.jobs.records import TIME_FORMS, JobError
from office.jobs.spelling import DAY_LIST, LENGTHS, MONTHS, WEEKDAYS, without

SECONDS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}


def seconds_of(lengths: str) -> float:
    """0 for anything else, and for months and years, whose length varies."""
    if not re.fullmatch(LENGTHS, lengths) or re.search("mo|y", lengths):
        return 0
    return sum(float(length[:-1]) * SECONDS[length[-1]] for length in lengths.split())


def after(moment: datetime, lengths: str, way: str = "later") -> datetime:
    """Days and longer keep the time on the wall. Hours and shorter are elapsed time."""
    from dateutil.relativedelta import relativedelta

    for count, unit in re.findall(r"([\d.]+)(\w+)", lengths):
        amount = float(count) if way == "later" else -float(count)
        if unit in ("mo", "y"):
            months, part = divmod(amount * (12 if unit == "y" else 1), 1)
            moment += relativedelta(months=int(months), days=round(30 * part))
        elif unit in ("d", "w"):
            moment += timedelta(seconds=amount * SECONDS[unit])
        else:
            moment = datetime.fromtimestamp(moment.timestamp() + amount * SECONDS[unit], moment.tzinfo)
    return moment


def day_of(text: str, now: datetime, clock: time) -> date:
    today, passed = now.date(), clock <= now.time()
    if re.fullmatch(r"(?:\+\d)?", text):
        return today + timedelta(days=int(text or 0))
    if re.fullmatch(LENGTHS, text):
        return after(now, text).date()
    named = re.findall(spelling.DAY, " ".join(re.findall(DAY_LIST, text)))
    if len(named) > 1:
        raise JobError("target_time takes one day. Make one call for each, or say every Monday and Thursday.")
    weekday, rest = WEEKDAYS.index(named[0]) if named else today.weekday(), without(DAY_LIST, text)
    if not without("next week", rest) and rest:
        return today + timedelta(days=weekday - today.weekday(), weeks=rest.count("next"))
    if re.fullmatch(r"(?:\dw)? ?(?:next)?", rest) and named:
        days = (weekday - today.weekday()) % 7 or (7 if passed or "next" in rest else 0)
        return today + timedelta(days=days, seconds=seconds_of(without("next", rest)))
    if named and (beside := re.fullmatch("(before|following) (.+)", rest)):
        day, way = _date(beside[2], today, False), -1 if beside[1] == "before" else 1
        return day + timedelta(days=way * (way * (weekday - day.weekday()) % 7 or 7))
    day = day_of(rest, now, clock) if rest.startswith("+") and named else _date(rest, today, passed)
    if named and weekday != day.weekday():
        raise JobError(f"{day} is a {day:%A}, and today is {today:%A} {today}. Give the weekday or the date, not both.")
    return day


def nearest_date(number: int, old: date, today: date) -> date:
    """The day of that number that is nearest to `old`, and not past. Raises ValueError if no month has one."""
    days = (old + timedelta(days=offset) for offset in range(62, -32, -1))
    return min((day for day in days if day.day == number and day >= today), key=lambda day: abs(day - old))


def first_day(text: str) -> str:
    """What starts "next week" or "next month" starts with its first day, and not a week or a month from now."""
    if text in ("next month", *MONTHS):
        return f"{text} 1th"
    return "next week mon" if text == "next week" else text


def _date(text: str, today: date, passed: bool) -> date:
    """The next one that fits, where the month or the year is left out."""
    from dateutil import parser

    if "next month" in text:
        first = (today.replace(day=1) + timedelta(days=31)).replace(day=1)
        return _date(without("next month", text) or f"{today.day}th", first, False)
    if "next year" in text:
        return _date(without("next year", text), date(today.year + 1, 1, 1), False)
    ahead = range(passed, 367) if re.fullmatch(r"\w+", text) or re.search("#|last", text) else ()
    if named := next((day for days in ahead if text in _names(day := today + timedelta(days))), None):
        return named
    if "#" in text or len(re.findall(r"[a-z]{3,}|\d\d?", re.sub(r"\b\d{4}\b", "", text))) < 2:
        raise ValueError("no day, or no month")
    is_day_first = bool(re.match(r"(?:1[3-9]|[23]\d)[./]", text))
    default, orders = datetime.combine(today, time()), (is_day_first, not text[:4].isdigit())
    parsed = {parser.parse(text, default=default, dayfirst=first, ignoretz=True) for first in orders}
    if any(reading.time() != time() for reading in parsed):
        raise ValueError("a second time of day")
    readings = {reading.date() for reading in parsed}
    if len(readings) > 1:
        raise JobError(f"The date {text!r} could be day first or month first. {TIME_FORMS}")
    day = readings.pop()
    return day.replace(year=day.year + 1) if day < today and not re.search(r"\d{4}", text) else day


def _names(day: date) -> list[str]:
    """Its places in its month, with and without the month's name."""
    weekday, month = WEEKDAYS[day.weekday()], MONTHS[day.month - 1]
    names = [f"{day.day}th", f"{day.day}", f"{weekday}#{(day.day + 6) // 7}"]
    if (day + timedelta(days=7)).month != day.month:
        names.append(f"{weekday}#last")
    if (day + timedelta(days=1)).month != day.month:
        names.append("last")
    return [whole for name in names for whole in (name, f"{month} {name}", f"{name} {month}")]
