"""Cron expressions, read on a person's wall clock.

croniter only walks the calendar. Turning its times into instants is done here, by the rules of Debian's cron: a fixed
time that happens twice fires the first time, and one that is skipped fires as the gap ends. An expression whose minute
or hour starts with `*` is a rhythm, and keeps it in real time. Several expressions may be joined with `;`.
"""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from office.core.clock import HOUR, MINUTE
from office.jobs.records import JobError

FIELDS = {"minute": "0-59", "hour": "0-23", "day of month": "1-31", "month": "1-12", "day of week": "0-6 or mon-sun"}
EXAMPLE = 'It is "minute hour day month weekday", such as "30 8 * * 1-5". Or leave it out, for target_time with repeat.'
ALIASES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
}
LARGEST_SHIFT = 3 * HOUR


def checked(written: str) -> str:
    """The expression in its five-field form. Raises JobError, which names the bad field."""
    return ";".join(map(_checked, written.strip("\"'`; ").lower().split(";")))


def following(expression: str, zone: ZoneInfo, after: float) -> float:
    """The first firing that is strictly later."""
    return min(_following(part, zone, after) for part in expression.split(";"))


def first(expression: str, zone: ZoneInfo, now: float, start: float | None) -> float:
    """The first firing of a job that is not to begin before `start`."""
    return following(expression, zone, max(now, (start or 0) - MINUTE))


def firings(expression: str, zone: ZoneInfo, after: float) -> Iterator[float]:
    while True:
        yield (after := following(expression, zone, after))


def shortest_gap(expression: str, after: float) -> float:
    """Seconds between its two closest firings, leaving daylight saving aside."""
    is_once_a_day = re.fullmatch(r"\d+ \d+ \S+ \S+ (\S+)", expression)
    count = 30 if not is_once_a_day else 2 if is_once_a_day[1] == "*" else 8
    return min(b - a for a, b in pairwise(islice(firings(expression, ZoneInfo("UTC"), after), count)))


def weekdays(part: str) -> set[int]:
    """Those of one expression, with Sunday as 0. Empty if it goes by the date or by a week of the month."""
    from croniter import croniter

    (_, _, dates, _, days), counted = croniter.expand(part)
    if dates != ["*"] or counted:
        return set()
    return set(range(7)) if days == ["*"] else {int(day) % 7 for day in days}


def _checked(written: str) -> str:
    from croniter import croniter

    fields = ALIASES.get(written.strip(), written).replace("?", "*").split()
    for index, field in enumerate(fields[:2]):
        if clock := re.fullmatch(r"(\d\d?):(\d\d)", field):  # small models write "0 8:30 * * 1-5"
            fields[: index + 1] = clock[2], clock[1]
    if len(fields) == 6 and fields[0] in ("0", "00"):  # the form that starts with seconds
        del fields[0]
    if len(fields) != len(FIELDS):
        raise JobError(f"cron_expr {written!r} has {len(fields)} fields, not 5. {EXAMPLE}")
    for index, (name, allowed) in enumerate(FIELDS.items()):
        alone = " ".join(field if place == index else "*" for place, field in enumerate(fields))
        if fields[index].startswith(("r", "h")) or not croniter.is_valid(alone):  # r and h pick at random
            raise JobError(f"The {name} field of cron_expr, {fields[index]!r}, is not valid ({allowed}). {EXAMPLE}")
    expression = " ".join(fields)
    try:
        _following(expression, ZoneInfo("UTC"), 0)
    except ValueError:
        raise JobError(f"cron_expr {written!r} never fires: no date fits its day and month.") from None
    return expression


def _following(expression: str, zone: ZoneInfo, after: float) -> float:
    from croniter import croniter

    rhythm = any(field.startswith("*") for field in expression.split()[:2])
    # When the clocks are about to go back, times that are earlier on the wall are still to come.
    start = min(_wall(after, zone), _wall(after + LARGEST_SHIFT, zone) - timedelta(seconds=LARGEST_SHIFT))
    walls = croniter(expression, start.replace(second=0, microsecond=0), implement_cron_bug=True)
    found: list[float] = []
    while True:
        instants = _instants(walls.get_next(datetime), zone, rhythm)
        found += [instant for instant in instants if instant > after]
        if instants and instants[0] > after:
            return min(found)


def _instants(wall: datetime, zone: ZoneInfo, rhythm: bool) -> list[float]:
    first, second = (wall.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    if _wall(first, zone) == wall:
        return [first, second] if rhythm else [first]
    return [] if rhythm else _instants(wall + timedelta(minutes=1), zone, rhythm)


def _wall(instant: float, zone: ZoneInfo) -> datetime:
    return datetime.fromtimestamp(instant, zone).replace(tzinfo=None, fold=0)
