"""Finds the days that a text speaks of, in English and Chinese: "8 May 2023", "last Friday", "三天前"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from office.core.near_days import DAYS_AWAY

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
BEFORE_A_COUNT = "half twenty thirty forty fifty sixty seventy eighty ninety hundred"
DIGITS = "零一二三四五六七八九"

YEARS_AWAY = {"前年": -2, "去年": -1, "今年": 0, "明年": 1}
STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1, "上": -1, "这": 0, "本": 0, "下": 1, "上上": -2, "下下": 2}
UNITS = {"天": "day", "周": "week", "星期": "week", "礼拜": "week", "周末": "weekend", "月": "month", "年": "year"}

_MONTH = rf"(?P<month>{MONTHS.replace(' ', '|')}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_WHOLE = r"(?<!\w-)(?<!\d[.,])" + "".join(f"(?<!{word} )" for word in BEFORE_A_COUNT.split())
"""The end of a longer number is no count: "twenty-one days ago" was not yesterday."""
_COUNT = rf"{_WHOLE}(?P<count>\d{{1,3}}|an?|(?:a )?(?:few|couple(?: of)?)|{NUMBERS.replace(' ', '|')})"
_COUNT_ZH = rf"(?<![\d.~{DIGITS}两十百千几-])(?P<count>\d{{1,3}}|[{DIGITS[2:]}]?十[{DIGITS[1:]}]?|[两{DIGITS[1:]}])"
_STEP_ZH = r"(?<![一早晚马])(?P<step>上上|下下|[上这本下])个?"
"""In 看一下周末 and 晚上周五, the 下 and the 上 belong to the word before."""
_UNIT = r"(?P<unit>day|weekend|week|month|year)"
_STEP = r"\b(?P<step>last|this past|this|next)"
_WEEKDAY = r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues|fri)\b"


class Period(NamedTuple):
    first: date
    last: date
    yearless: bool = False
    """It was written without a year, as in "in June"."""

    def __str__(self) -> str:
        if self.first == self.last:
            return str(self.first)
        if self == _month(self.first.year, self.first.month):
            return f"{self.first:%B %Y}"
        return str(self.first.year) if self == _year(self.first.year) else f"{self.first} to {self.last}"


class Mention(NamedTuple):
    start: int
    end: int
    period: Period
    relative: bool


Reader = Callable[[dict[str, str], date], Period]


def mentions(text: str, today: date) -> list[Mention]:
    """In the text's order. Where two readings overlap, the fuller one counts."""
    found: list[Mention] = []
    for pattern, read in _patterns():
        for match in pattern.finditer(text):
            if not any(other.start < match.end() and match.start() < other.end for other in found):
                with suppress(ValueError, OverflowError):  # such as 31 June
                    parts = {name: value.lower() for name, value in match.groupdict().items() if value}
                    found.append(Mention(*match.span(), read(parts, today), read is not _written))
    return sorted(found)


@cache
def _patterns() -> list[tuple[re.Pattern[str], Reader]]:
    return [(re.compile(form, re.IGNORECASE | re.ASCII), read) for form, read in _forms()]


def _forms() -> Iterator[tuple[str, Reader]]:
    yield rf"\b{_YEAR}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)", _written
    yield rf"\b{_DAY}(?: of)? {_MONTH}\b(?:,? ?{_YEAR})?", _written
    yield rf"\b{_MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR})?", _written
    yield rf"\b{_MONTH}(?:,| of)? {_YEAR}", _written
    yield rf"(?:(?<=\bin )|(?<=\bof )|(?<=\bduring )|(?<=\bsince )){_MONTH}\b", _written
    yield rf"(?:{_YEAR}年)?(?P<month>\d\d?|十[一二]?|[一二三四五六七八九])月(?:(?P<day>\d\d?)[日号])?", _written
    yield rf"(?:(?<=\bin )|(?<=\bof )|(?<=\bduring )|(?=\d{{4}}年)){_YEAR}", _written
    yield "(?P<word>" + "|".join(rf"\b{word}\b" if word.isascii() else word for word in DAYS_AWAY) + ")", _named
    yield f"(?P<word>{'|'.join(YEARS_AWAY)})", _named
    yield rf"(?<!\bthe ){_STEP} {_WEEKDAY}", _weekday
    yield rf"{_STEP_ZH}(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])", _weekday
    yield rf"(?<!\bthe ){_STEP} {_UNIT}\b", _stepped
    yield rf"{_STEP_ZH}(?P<unit>周末|周|星期|礼拜|月)", _stepped
    yield rf"\b{_COUNT} {_UNIT}s? (?P<ago>ago)\b", _counted
    yield rf"(?<=\bin ){_COUNT} {_UNIT}s?(?=\s*(?:[.,;!]|$))", _counted
    yield rf"{_COUNT_ZH}个?(?P<unit>天|周|星期|月|年)[以之]?(?:(?P<ago>前)|后)", _counted


def _written(parts: dict[str, str], today: date) -> Period:
    year = int(parts.get("year", today.year))
    if "month" not in parts:
        return _year(year)
    name = parts["month"]
    month = [item[:3] for item in MONTHS.split()].index(name[:3]) + 1 if "a" <= name[0] <= "z" else _number(name)
    if "day" not in parts:
        return _month(year, month)._replace(yearless="year" not in parts)
    day = date(year, month, int(parts["day"]))
    return Period(day, day, "year" not in parts)


def _named(parts: dict[str, str], today: date) -> Period:
    word = parts["word"]
    return _away("year", YEARS_AWAY[word], today) if word in YEARS_AWAY else _away("day", DAYS_AWAY[word], today)


def _weekday(parts: dict[str, str], today: date) -> Period:
    """English counts from today, and Chinese from the start of the week."""
    name, step = parts["weekday"], STEPS[parts["step"]]
    if not name.isascii():
        return _away("day", min("一二三四五六日天".index(name), 6) - today.weekday() + 7 * step, today)
    ahead = (WEEKDAYS.index(name[:3]) - today.weekday()) % 7
    return _away("day", ahead - 7 if step < 0 else ahead or 7 * step, today)


def _stepped(parts: dict[str, str], today: date) -> Period:
    return _away(parts["unit"], STEPS[parts["step"]], today)


def _counted(parts: dict[str, str], today: date) -> Period:
    return _away(parts["unit"], _number(parts["count"]) * (-1 if "ago" in parts else 1), today)


def _away(unit: str, count: int, today: date) -> Period:
    unit = UNITS.get(unit, unit)
    if unit == "year":
        return _year(today.year + count)
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + count, 12)
        return _month(year, month + 1)
    if unit == "day":
        return Period(today + timedelta(count), today + timedelta(count))
    monday = today + timedelta(7 * count - today.weekday())
    return Period(monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6))


def _month(year: int, month: int) -> Period:
    return Period(date(year, month, 1), date(year + month // 12, month % 12 + 1, 1) - timedelta(1))


def _year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def _number(word: str) -> int:
    if word.isdigit():
        return int(word)
    if not word.isascii():
        tens, ten, ones = word.replace("两", "二").rpartition("十")
        return (10 * DIGITS.index(tens or "一") if ten else 0) + DIGITS.index(ones or "零")
    if word in NUMBERS.split():
        return NUMBERS.split().index(word)
    return 3 if "few" in word else 2 if "couple" in word else 1
