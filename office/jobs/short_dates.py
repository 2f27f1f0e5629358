"""Gives each date of a list what the list says only once: its month, or the "on" that shows it to be a date.

Otherwise "Nov 3, 10 and 17" is one date, and two reminders are never set. But bare figures after a date are also
hours and amounts, so they count only if they rise, and if the hour stands right beside them.
"""

import re

from office.jobs import grammar
from office.jobs.figures import DAY, HOUR, LED, NAMES_A_DAY
from office.jobs.spelling import MONTHS

LAST = r"(?:,? and | ?& ?)"
MORE = rf"(?:, {DAY}){{0,10}}{LAST}{DAY}"
"""What follows the first day."""
AFTER_AN_HOUR = r"(?:\d ?[ap]m|:\d\d|noon) (?:on )?"
OVER = r"(?=[.!]?$| to [a-z]| about | please|, remind )"
IN_FIGURES = r"\d{1,4}[.-](?:\d\d?|[a-z]{3})(?:[.-]\d{1,4})?"
DAY_ZH = rf"(?:{DAY}|[一二三四五六七八九十]{{1,3}})"
NO_PLACE = "(?![线楼门床房院厅])"
WEEKDAYS_ZH = rf"[一二三四五六](?:、?[二三四五六日]){{1,6}}(?=[的都, ]|提醒|{grammar.HALF_ZH}|$)"
"""Not before 点 or 个: 下周一三点 is one day and its hour."""


def with_whole_dates(text: str) -> str:
    return "\n".join(map(_line, text.split("\n")))


def _line(line: str) -> str:
    rules = {
        rf"()\b({grammar.MONTH} )({DAY}{MORE})(){HOUR}": _each_with_its_month,
        rf"({AFTER_AN_HOUR})({grammar.MONTH} )({DAY}{MORE})(){OVER}": _each_with_its_month,
        rf"((?:\bon|remind me) )()({DAY}{MORE})( {grammar.MONTH})(?!,? (?:20\d\d|next year))": _each_with_its_month,
        rf"(\bon )({IN_FIGURES}(?:(?:{LAST}|, ){IN_FIGURES}){{1,10}})(?:{HOUR}|{OVER})": _each_with_its_lead,
        rf"(?<=月){DAY_ZH}[号日]?(?:[、和跟]{DAY_ZH}[号日]?){{1,10}}(?<=[号日]){NO_PLACE}": _each_with_its_mark,
        rf"([下这本]个?({grammar.WEEK_ZH}))({WEEKDAYS_ZH})": _each_weekday,
    }
    if not re.search(NAMES_A_DAY, line):
        rules[rf"{LED}{DAY}/{DAY}(?:(?:,? and|,) {DAY}/{DAY}){{1,5}}{HOUR}"] = _with_months_named
    for listed, whole in rules.items():
        line = re.sub(listed, whole, line, flags=re.IGNORECASE)
    return line


def _each_with_its_month(found: re.Match[str]) -> str:
    lead, month_before, listed, month_after = found.groups()
    days = list(map(int, re.findall(r"\d+", listed)))
    if days != sorted(set(days)):
        return found[0]
    return lead + " and ".join(f"{month_before}{day}{month_after}" for day in days)


def _each_with_its_lead(found: re.Match[str]) -> str:
    """Unless they are spelt alike, as in "on 25-Nov, 9.30", the second is something else."""
    dates = re.findall(IN_FIGURES, found[2], re.IGNORECASE)
    shapes = {re.sub("[a-z]+", "a", re.sub(r"\d+", "0", date.lower())) for date in dates}
    is_a_list = len(shapes) == 1 and re.search(LAST, found[2], re.IGNORECASE)
    return " and ".join(found[1] + date for date in dates) if is_a_list else found[0]


def _each_with_its_mark(found: re.Match[str]) -> str:
    return "、".join(f"{day}号" for day in re.split("[、和跟]", re.sub("[号日]", "", found[0])))


def _each_weekday(found: re.Match[str]) -> str:
    return found[1] + f"、{found[2]}".join(found[3].replace("、", ""))


def _with_months_named(found: re.Match[str]) -> str:
    """One date of a list, as 10/27 in "10/27 and 11/2", can tell which figure is the month in all of them."""
    pairs = [(int(first), int(second)) for first, second in re.findall(r"(\d+)/(\d+)", found[0])]
    orders = [order for order in (pairs, [pair[::-1] for pair in pairs]) if all(month <= 12 for month, _ in order)]
    if len(orders) != 1:
        return found[0]
    return found[1] + " and ".join(f"{MONTHS[month - 1]} {day}" for month, day in orders[0])
