"""Respells dates in figures, such as 2026.11.5 and 25-Nov, the way that `grammar.DAY` has them.

A date that is overlooked leaves its hour to be taken for today's. But figures are also clocks, versions, codes and
doses, so one counts only after a word that leads to a day, and most only in a line with no "tomorrow" or the like.
"""

import re

from office.core.text import CHINESE
from office.jobs import grammar
from office.jobs.grammar import MONTH_NAME
from office.jobs.parts import NO_NOUN
from office.jobs.spelling import DIGITS

MONTH = r"(?:1[0-2]|0?[1-9])"
DAY = r"(?:3[01]|[12]\d|0?[1-9])"
NAMES_A_DAY = r"(?i)\b(?:today|tonight|tomorrow|tmrw?)\b|[今明后][天早晚]"
PLAINLY_LED = rf"((?:^|remind me |\d ?[ap]m |:\d\d |(?<=\d )and |\bis |'s )on (?:the |{grammar.WEEKDAY},? )?)"
"""What follows is no clock."""
LED = (
    rf"(^|(?<!ed )(?<!born |made |sent |paid )\bon |\b(?:remind me|reminder for|until|till|starting|from|(?<!set )it to"
    rf"|{grammar.WEEKDAY},?) |\d ?[ap]m |(?:提醒我|[改挪推迟直]到|改[成为]|在) ?)"
)
LED_ZH = r"((?:^我?|提醒我在?|记得) ?|[改挪推迟]到)"
HOUR = r"(?= (?:at \d|at noon|\d\d?(?::\d\d| ?[ap]\.?m\b)))"
HOUR_ZH = rf"(?= ?(?:{grammar.HALF_ZH}|[早晚]| ){grammar.NUMBER_ZH}[点:])"
OVER = r"(?![a-z\d]|[./:-][a-z\d])"


def with_plain_dates(text: str, year: int) -> str:
    return "\n".join(_line(line, year) for line in text.split("\n"))


def _line(line: str, year: int) -> str:
    line = re.sub("二[〇零][二三][〇零一二三四五六七八九](?=年)", _in_digits, line)
    rules = _of_any_line(year) | (_chinese(year) if re.search(CHINESE, line) else {})
    if not re.search(NAMES_A_DAY, line):
        rules |= _led(year)
    for written, plain in rules.items():
        line = re.sub(written, plain, line, flags=re.IGNORECASE)
    return line


def _of_any_line(year: int) -> dict[str, str]:
    return {
        rf"(月{DAY})(?= ?{grammar.HALF_ZH}{grammar.NUMBER_ZH}[点:])": r"\1号",
        # A short year that is further off is more likely that of a birth.
        rf"(?<![\d第婚])({_years(year, 4)})(?=年{grammar.NUMBER_ZH}月{grammar.NUMBER_ZH}[号日])": r"20\1",
        rf"({grammar.DATE}),? '({_years(year, 4)})\b": r"\1 20\2",
        "大后年的?(?=.{1,2}月)": f"{year + 3}年",
        "(?<![以之])后年的?(?=.{1,2}月)": f"{year + 2}年",
    }


def _chinese(year: int) -> dict[str, str]:
    """The year comes first, and the month before the day."""
    return {
        rf"{LED}({_years(year)})([./-])({MONTH})\3({DAY})[号日]?{OVER}": r"\g<1>20\2-\4-\5",
        rf"(?<![\d.])(1[0-2]|[1-9])\.({DAY})[号日]{HOUR_ZH}": r"\1月\2号",
        # 8-12 is a range or a flat, and 改到6.30 a clock.
        rf"{LED_ZH}(?!(?<=到)\d+\.[1-3]0 |\d-)(1[0-2]|[1-9])[./-]({DAY})[号日]?{HOUR_ZH}": r"\g<1>\2月\3号",
    }


def _led(year: int) -> dict[str, str]:
    near = _years(year)
    return {
        rf"{LED}(20(?:{near}))\.({MONTH})\.({DAY})[号日]?{OVER}": r"\g<1>\2-\3-\4",
        rf"{LED}(20(?:{near}))(0[1-9]|1[0-2])([0-3]\d)(?:{HOUR}|{HOUR_ZH})": r"\g<1>\2-\3-\4",
        rf"{LED}({DAY})([./-]) ?({DAY})\3 ?(?:20)?({near}){OVER}": r"\g<1>\2/\4/20\5",
        rf"{PLAINLY_LED}({DAY})[.-]({DAY}){OVER}\.?(?={NO_NOUN}| \d)": r"\g<1>\2/\3",
        rf"{LED}(2[5-9]|3[01])\.({MONTH}){OVER}\.?(?={NO_NOUN}| \d)": r"\g<1>\2/\3",  # too late for a clock
        rf"{LED}({DAY})[/-]?({MONTH_NAME})[/-]?(?:20)?({near}){OVER}": r"\g<1>\2 \3 20\4",
        rf"{LED}({DAY})[/-]?({MONTH_NAME}){OVER}": r"\g<1>\2 \3",
        rf"{LED}({MONTH_NAME})[.-]?({DAY})-(20(?:{near})){OVER}": r"\g<1>\2 \3 \4",
        rf"{LED}({MONTH_NAME})[.-]?({DAY}(?:st|nd|rd|th)?){OVER}": r"\g<1>\2 \3",
    }


def _years(first: int, count: int = 11) -> str:
    return "|".join(f"{year % 100:02}" for year in range(first, first + count))


def _in_digits(year: re.Match[str]) -> str:
    return year[0].replace("〇", "零").translate(DIGITS)
