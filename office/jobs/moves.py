"""Reads where a job is moved to, keeping whatever the new words leave out."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from office.core.clock import DAY
from office.jobs import cron as crons
from office.jobs import grammar, places
from office.jobs.days import after, nearest_date
from office.jobs.records import JobError
from office.jobs.spelling import DAY_LIST, LENGTHS, WEEKDAYS, respelled, without
from office.jobs.times import (
    CLOCK,
    DAWN,
    ELSEWHERE,
    EVERY,
    EXCEPT,
    HALF,
    SHIFT,
    When,
    clock_of,
    hour_of,
    is_small_hours,
    period_of,
    plain,
    read,
    read_respelled,
    shifted,
    usual_hour,
    vague_hour,
    weekday_field,
    weekday_numbers,
)

OTHER_DAYS = rf"(except|plus) (?:every )?({DAY_LIST})"
OWN_HOUR = r"^(?:but (?!not\b)|但是?)"
THIS_WEEK = r"\bthis\b|[这本]"
WORKDAYS = {1, 2, 3, 4, 5}
DAY_FIELDS = {"1w": r"\* \* [\d,]+", "1mo": r"\w+ \* \*|\* \* (?:l\d|\d#\d)", "1y": r"\w+ \d+ \*"}
"""How a cron expression ends for each period."""
SEVERAL_A_DAY = (
    "It fires several times a day, so nothing has changed. To keep that, give its rhythm again, such as"
    ' "every 8 hours starting at 11am". For once a day, give repeat "daily" too.'
)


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
        if not days or period_of(rest := without(OTHER_DAYS, text)):
            moved = _moved(now, text, was, old.cron)
        elif rest and days[1] == "plus":
            raise JobError("Further days take the hour of the others. For another hour, set a second reminder.")
        else:
            moved = _moved(now, rest, was, old.cron) if rest else old
            moved = When(cron=_on_other_days(moved.cron if moved else "", *days.groups()))
    except (ValueError, OverflowError):
        return None
    return still_put_off(now, moved.cron, old) if moved and not moved.due else moved


def is_from_now(target: str) -> bool:
    """As a snooze is, which a delay alone is too."""
    return bool(re.fullmatch(f"(?:{LENGTHS})?", respelled(plain(target))))


def is_snooze(now: datetime, delay: str, target: str) -> bool:
    """Counted from now, and for half a day at most."""
    try:
        return is_from_now(target) and (read(now, delay, target).due or 0) - now.timestamp() <= DAY / 2
    except JobError:
        return False


def _moved(now: datetime, text: str, was: datetime, cron: str) -> When | None:
    old = When(was.timestamp(), cron)
    # "The daily one, an hour earlier" names the job by its repeat. Any other repeat is a change, and is not dropped.
    if shift := re.fullmatch(SHIFT, without("every 1d", text) if cron.endswith(" * * *") else text):
        due = after(was, *shift.groups())
        return still_put_off(now, shifted(cron, was, due), old, min(was, due)) if cron else When(due.timestamp())
    period, day = period_of(text), without(f"{EXCEPT}|{EVERY}|{CLOCK}|{HALF}|{SHIFT}", text)
    if re.fullmatch(r"(?:[\d.]+[smh] ?)+", period):
        return None
    if not day and re.search(CLOCK, text) and _repeats(cron, period):
        period, text = "", without(EVERY, text)  # "every month at 10" leaves it its own day of the month
    text = _nearest(text, was, within=3 if day or period else 12)
    if not (day or period or re.search(SHIFT, text)):
        clock = clock_of(text)
        if cron and not all(re.match(r"\d+ \d+ ", part) for part in cron.split(";")):
            raise JobError(SEVERAL_A_DAY)
        if cron:
            return When(cron=re.sub(r"(^|;)[^ ;]+ [^ ;]+", rf"\g<1>{clock.minute} {clock.hour}", cron))
        moment = datetime.combine(was, clock, now.tzinfo)
        moment += timedelta(days=is_small_hours(clock, text) and was.hour >= DAWN)
        return When(moment.timestamp()) if moment > now else None
    if day == "next week":
        text += f" {WEEKDAYS[was.weekday()]}"
    elif day == "next month":
        text += f" {was.day}th"
    elif not day and period in ("", "1w", "1mo", "1y"):
        moved = read_respelled(now, "", f"{text} {was:%Y-%m-%d}")
        return When(cron=moved.cron) if cron and moved.cron else moved  # a repeat lends its day, and sets no start
    weekdays = r"[\d,*-]+" if "," in day else r"\d"  # one day in place of several may be meant for once
    if not period and re.fullmatch(DAY_LIST, day) and re.fullmatch(rf"\d+ \d+ \* \* {weekdays}", cron):
        text += " every 1w"
    if not period and re.fullmatch(r"\d+th|last", day) and re.match(r"\d+ \d+ \w+ \* \*", cron):
        return still_put_off(now, read_respelled(now, "", f"{text} every 1mo").cron, old, was.replace(day=1))
    if not (period or cron) and re.fullmatch(r"\d+th", day):
        nearest = nearest_date(int(day[:-2]), was.date(), now.date())
        text = text if nearest == now.date() else text.replace(day, str(nearest))  # today's hour may have passed
    return read_respelled(now, "", text)


def _repeats(cron: str, period: str) -> bool:
    return period in DAY_FIELDS and bool(re.fullmatch(rf"\d+ \d+ (?:{DAY_FIELDS[period]})(?:;\d+ \d+ l 2 \*)?", cron))


def _on_other_days(cron: str, way: str, listed: str) -> str:
    """`way` is `except` or `plus`."""
    if not cron:
        raise JobError("That reminder does not repeat, so nothing has changed. Cancel it, or set another beside it.")
    named, parts = weekday_numbers(listed), [(part, crons.weekdays(part)) for part in cron.split(";")]
    if not all(days for _, days in parts):
        raise JobError("That repeat goes by the date, and cannot gain or lose weekdays. Nothing has changed.")
    new = named.difference(*(days for _, days in parts))  # they join the first days, where others have their own hour
    changed = [
        (part, days - named if way == "except" else days | new if days == parts[0][1] else days) for part, days in parts
    ]
    if not any(days for _, days in changed):
        raise JobError("That would leave it no day, so nothing has changed. To end it, cancel it.")
    return ";".join(f"{part.rpartition(' ')[0]} {weekday_field(days)}" for part, days in changed if days)


def _with_own_hour(now: datetime, target: str, old: When) -> When | None:
    """The days in `target` get its hour, and a repeat's other days stay.

    A job of one day moves whole. So does one that has none of those days, unless it is for the working week.
    """
    parts = {part: crons.weekdays(part) for part in old.cron.split(";") if part}
    weekly, own = re.sub("^周末", "每周末", target), set[int]().union(*parts.values())
    if len(own) < 2 or not all(parts.values()) or not re.fullmatch(DAY_LIST, listed := period_of(respelled(weekly))):
        return on_the_same_days(now, target, old)
    theirs = ";".join(part for part, days in parts.items() if days & weekday_numbers(listed)) or next(iter(parts))
    if own <= weekday_numbers(listed) or (own.isdisjoint(weekday_numbers(listed)) and own != WORKDAYS):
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
    return still_put_off(now, ";".join(f"{hour} {weekday_field(days)}" for hour, days in hours.items()), old)


def still_put_off(now: datetime, cron: str, old: When, start: datetime | None = None) -> When:
    """A repeat that was to begin on a later day still does: on that day, or on that of `start`."""
    if not (old.due and old.cron and old.due > crons.following(old.cron, ZoneInfo(str(now.tzinfo)), now.timestamp())):
        return When(cron=cron)
    day = start or datetime.fromtimestamp(old.due, now.tzinfo)
    return When(datetime.combine(day, time(), now.tzinfo).timestamp(), cron)


def _nearest(text: str, was: datetime, within: int) -> str:
    """With the old clock if it has none. An hour such as "at 8" is put in the evening if the old one was near that."""
    if not re.search(CLOCK, text):
        fits = not re.search(HALF, text) or (
            hour_of(was.hour % 12 or 12, text) == was.hour and abs(usual_hour(text, was.hour) - was.hour) <= 2
        )
        return f"{text} {was:%H:%M}" if fits else text
    if vague := vague_hour(text):
        morning, evening = abs(vague - was.hour), abs(vague + 12 - was.hour)
        if min(morning, evening) <= within and (evening < morning or morning <= 2):
            return f"{text} {'pm' if evening < morning else 'am'}"
    return text
