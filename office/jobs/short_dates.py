"""Spells out the days that a list or a range cuts short, so that each is found. `lists.py` then shares out the rest.

Otherwise "Nov 3, 10 and 17" is one date, and two reminders are never set. But bare figures after a date are also
hours and amounts, so they count only where the hour is given apart.
"""

import re
from datetime import date

from office.jobs import grammar
from office.jobs.figures import DAY, HOUR, HOUR_ZH, LED, NAMES_A_DAY
from office.jobs.grammar import WEEK_ZH, WEEKDAY
from office.jobs.spelling import MONTHS, respelled

LAST = r"(?:,? and | ?& ?)"
BARE_DAYS = rf"{DAY}(?:(?:, |{LAST}){DAY}){{1,10}}"
AFTER_AN_HOUR = r"(?:\d ?[ap]m|:\d\d|noon) (?:on )?"
NOTHING_MORE = r"(?=[.!]?$| to [a-z]| about | please|, remind )"
IN_FIGURES = r"\d{1,4}[.-](?:\d\d?|[a-z]{3})(?:[.-]\d{1,4})?"
A_VERSION = r"\d\d?[.-]\d\d?[ ,]"
"""Or a chapter, as in "work on 2.1 and 2.2"."""
SOME_IN_FIGURES = rf"{IN_FIGURES}(?:(?:{LAST}|, ){IN_FIGURES}){{1,10}}"
DAY_ZH = rf"(?:{DAY}|[一二三四五六七八九十]{{1,3}})"
BARE_DAYS_ZH = rf"{DAY_ZH}(?:(?:[号日]?[、和跟]|[号日]){DAY_ZH}){{1,10}}[号日]"
SIGNS = "一二三四五六日"
AFTER_WEEKDAYS = rf"(?=[的都, ]|提醒|{grammar.HALF_ZH}|$)"
"""Not 点 or 个: 下周一三点 is one day and its hour."""
THROUGH = "(?: to | until | through | ?- ?)"
FIRST, FINAL = (rf"(?P<{end}>{DAY})(?:st|nd|rd|th)?" for end in ("first", "final"))
RANGES = (
    rf"(?<=remind me )(?:on |from )?(?P<month>{grammar.MONTH}) {FIRST}{THROUGH}(?:(?P=month) )?{FINAL}{HOUR}",
    rf"(?<=remind me )(?:on |from )?{FIRST}(?: (?P<also>{grammar.MONTH}))?{THROUGH}{FINAL}"
    rf" (?P<month>(?(also)(?P=also)|{grammar.MONTH})){HOUR}",
    rf"(?:^(?=[^,。]*点[^,。]{{0,3}}(?:提醒|[叫喊])我)|(?<=提醒我))"
    rf"从?(?P<month>\d\d?月){FIRST}[号日]?[到至](?P=month)?{FINAL}[号日]{HOUR_ZH}",
)
"""Dates of one month that are asked for with one hour."""
LONGEST_RANGE = 14


def with_each_day(text: str, today: date) -> str:
    return "\n".join(_line(line, today) for line in text.split("\n"))


def _line(line: str, today: date) -> str:
    rules = {
        rf"(\b{grammar.MONTH} )({BARE_DAYS}){HOUR}": _as_ordinals,
        rf"({AFTER_AN_HOUR}{grammar.MONTH} )({BARE_DAYS}){NOTHING_MORE}": _as_ordinals,
        rf"(\bon {grammar.MONTH} )({DAY}{LAST}{DAY}){NOTHING_MORE}": _as_ordinals,
        rf"((?:\bon|remind me) )({BARE_DAYS})(?= {grammar.MONTH})": _as_ordinals,
        rf"(?<!the )(?<!\bi )\b{WEEKDAY}(?: {WEEKDAY}){{1,6}}{HOUR}": _parted,
        rf"(remind me on the )({DAY}){HOUR}": _as_ordinals,
        rf"(?<=月){DAY}(?:,{DAY}){{1,10}}[号日]": _each_with_its_mark,
        rf"(?<=月){BARE_DAYS_ZH}(?![线楼门床房院厅])|(?<![\d第十]){BARE_DAYS_ZH}{HOUR_ZH}": _each_with_its_mark,
        rf"(?:每周[1-7]{{2,7}}|{WEEK_ZH}[1-7](?:[、,到至~-]{WEEK_ZH}?[1-7]){{1,6}}){AFTER_WEEKDAYS}": _in_signs,
        rf"([下这本]个?({WEEK_ZH}))([{SIGNS}](?:、?[{SIGNS}]){{1,6}}){AFTER_WEEKDAYS}": _each_weekday,
        rf"(({WEEK_ZH}))([{SIGNS}](?:、[{SIGNS}]){{1,6}}|六日){AFTER_WEEKDAYS}": _each_weekday,
        rf"((?:^|,|提醒我)(?:下个?)?{WEEK_ZH}(?!一))([{SIGNS}])[到至]{WEEK_ZH}([{SIGNS}]){HOUR_ZH}": _range,
        rf"({grammar.WEEKDAY_ZH}) ?(?={grammar.WEEKDAY_ZH})": lambda found: f"{found[1]}、",
        rf"([今明])天?([明后])两?天(?:{HOUR_ZH}|(?=都?提醒|的))": lambda found: f"{found[1]}天和{found[2]}天",
    }
    if not re.search(grammar.REPEAT, line.lower()):  # beside one, a range is its start and its end
        rules = dict.fromkeys(RANGES, lambda found: _each_date(found, today)) | rules
    if not re.search(NAMES_A_DAY, line):
        rules[rf"(?:^|(?<=remind me )|\b(?!on {A_VERSION}))(on )({SOME_IN_FIGURES}){HOUR}"] = _each_led
        rules[rf"(?<=[\d ][ap]m |:\d\d )(on )({SOME_IN_FIGURES}){NOTHING_MORE}"] = _each_led
        rules[rf"{LED}{DAY}/{DAY}(?:(?:,? and|,) {DAY}/{DAY}){{1,5}}{HOUR}"] = _with_months_named
    for short, whole in rules.items():
        line = re.sub(short, whole, line, flags=re.IGNORECASE)
    return line


def _as_ordinals(found: re.Match[str]) -> str:
    endings = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
    return found[1] + " and ".join(f"{day}{endings.get(day, 'th')}" for day in map(int, re.findall(r"\d+", found[2])))


def _each_date(found: re.Match[str], today: date) -> str:
    month, days = found["month"], range(int(found["first"]), int(found["final"]) + 1)
    if not 1 < len(days) <= LONGEST_RANGE:
        return found[0]
    if respelled(month.lower()) == MONTHS[today.month - 1] and today.day in days:
        days = range(today.day, days.stop)  # those that have passed would be read as next year's
    if month.isascii():
        return "on " + " and ".join(f"{month} {day}" for day in days)
    return "、".join(f"{month}{day}号" for day in days)


def _parted(found: re.Match[str]) -> str:
    """Every other day of no one week, as in "mon wed fri", is a habit, which slashes also say."""
    is_a_habit = re.fullmatch(r"(?i)mon\w* wed\w* fri\w*|tue\w* thu\w* sat\w*", found[0])
    is_asked = re.search(r"(?i)(?:^|\b(?:me|on|every|to|it)) ?$", found.string[: found.start()])
    is_limited = re.search(r"(?i)\b(?:(?:this|next) (?:week|mon|tue)|every other)", found.string)
    return found[0].replace(" ", "/" if is_a_habit and is_asked and not is_limited else " and ")


def _each_led(found: re.Match[str]) -> str:
    """Unless they are spelt alike, as in "on 25-Nov, 9.30", the second is something else."""
    dates = re.findall(IN_FIGURES, found[2], re.IGNORECASE)
    shapes = {re.sub("[a-z]+", "a", re.sub(r"\d+", "0", date.lower())) for date in dates}
    is_a_list = len(shapes) == 1 and re.search(LAST, found[2], re.IGNORECASE)
    return " and ".join(found[1] + date for date in dates) if is_a_list else found[0]


def _each_with_its_mark(found: re.Match[str]) -> str:
    return "、".join(f"{day}号" for day in re.findall("[^号日、,和跟]+", found[0]))


def _in_signs(found: re.Match[str]) -> str:
    return found[0].translate(str.maketrans("1234567", SIGNS))


def _each_weekday(found: re.Match[str]) -> str:
    return found[1] + f"、{found[2]}".join(found[3].replace("、", ""))


def _range(found: re.Match[str]) -> str:
    days = SIGNS[SIGNS.index(found[2]) : SIGNS.index(found[3]) + 1]
    return found[1] + "、周".join(days) if days else found[0]


def _with_months_named(found: re.Match[str]) -> str:
    """One date of a list, as 10/27 in "10/27 and 11/2", can tell which figure is the month in all of them."""
    pairs = [(int(first), int(second)) for first, second in re.findall(r"(\d+)/(\d+)", found[0])]
    orders = [order for order in (pairs, [pair[::-1] for pair in pairs]) if all(month <= 12 for month, _ in order)]
    if len(orders) != 1:
        return found[0]
    return found[1] + " and ".join(f"{MONTHS[month - 1]} {day}" for month, day in orders[0])
