"""Respells dates in figures, such as 2026.11.5 and 25-Nov, the way that `grammar.DAY` has them.

A date that is overlooked leaves its hour to be taken for today's. But figures are also versions, codes and ranges, so
one counts only after a word that leads to a day or before an hour, and the shortest need both.
"""

import re

from office.jobs import grammar
from office.jobs.spelling import DIGITS, MONTHS

MONTH = r"(?:1[0-2]|0?[1-9])"
DAY = r"(?:3[01]|[12]\d|0?[1-9])"
MONTH_NAME = f"(?:{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
LED = (
    r"(?:(?<![^\n])|(?<=\bon )|(?<=remind me )|(?<=until )|(?<=\btill )|(?<=\bit to )"
    r"|(?<=提醒我)|(?<=[改挪推直]到|改[成为]))"
)
HOUR_EN = r"(?=,? (?:at \d|at noon|\d\d?(?::\d\d| ?[ap]\.?m\b)))"
HOUR_ZH = rf"(?= ?{grammar.HALF_ZH}{grammar.NUMBER_ZH}[点:])"
CUED = rf"(?:{LED}|(?<![a-z\d./:#-])(?=[a-z\d./-]{{4,20}}[号日]?(?:{HOUR_EN}|{HOUR_ZH})))"
OVER = r"(?![a-z\d]|[./:-][a-z\d])"


def with_plain_dates(text: str, this_year: int) -> str:
    year = "|".join(f"{near % 100:02}" for near in range(this_year, this_year + 11))
    rules = {
        rf"{CUED}(20(?:{year}))\.({MONTH})\.({DAY})[号日]?{OVER}": r"\1-\2-\3",
        rf"{LED}(20(?:{year}))(0[1-9]|1[0-2])([0-3]\d)(?:{HOUR_EN}|{HOUR_ZH})": r"\1-\2-\3",
        rf"{CUED}({year})([./-])({MONTH})\2({DAY})[号日]?{HOUR_ZH}": r"20\1-\3-\4",
        rf"{LED}(1[0-2]|[1-9])[./-]({DAY})[号日]?{HOUR_ZH}": r"\1月\2号",
        rf"(月{DAY}){HOUR_ZH}": r"\1号",
        rf"(?<![\d第])({year})(?=年{grammar.NUMBER_ZH}月{grammar.NUMBER_ZH}[号日])": r"20\1",
        "后年(?=.{1,2}月)": f"{this_year + 2}年",
        rf"{CUED}({DAY})([./-])({DAY})\2(?:20)?({year}){OVER}": r"\1/\3/20\4",
        rf"(?:{LED}|(?<=day )(?=\d+\.\d+\.))({DAY})\.(0[1-9]|1[0-2])\.?{HOUR_EN}": r"\1/\2",
        r"(?:(?<=[\d ][ap]m on )|(?<=:\d\d on ))(1[3-9]|[23]\d)\.(0[1-9]|1[0-2])(?=\.?$|\.? to |,)": r"\1/\2",
        rf"{LED}({MONTH})-(1[3-9]|[23]\d){HOUR_EN}": r"\1/\2",
        rf"{CUED}({DAY})-?({MONTH_NAME})-?(?:20)?({year}){OVER}": r"\1 \2 20\3",
        rf"{CUED}({DAY})-?({MONTH_NAME}){OVER}": r"\1 \2",
        rf"{CUED}({MONTH_NAME})-?({DAY}){OVER}": r"\1 \2",
        rf"({grammar.DATE}),? '({year})\b": r"\1 20\2",
        rf"\b({grammar.MONTH}) ({DAY}) and (2[5-9]|3[01]){HOUR_EN}": r"\1 \2 and \1 \3",
    }
    text = re.sub("二[〇零][二三][〇零一二三四五六七八九](?=年)", _in_digits, text)
    for written, plain in rules.items():
        text = re.sub(written, plain, text, flags=re.IGNORECASE)
    return re.sub(rf"(?i){LED}{DAY}/{DAY}(?:(?:,? and|,) {DAY}/{DAY}){{1,5}}{HOUR_EN}", _with_months_named, text)


def _in_digits(year: re.Match[str]) -> str:
    return year[0].replace("〇", "零").translate(DIGITS)


def _with_months_named(dates: re.Match[str]) -> str:
    """One date of a list, as 10/27 in "10/27 and 11/2", can tell which figure is the month in all of them."""
    pairs = [(int(first), int(second)) for first, second in re.findall(r"(\d+)/(\d+)", dates[0])]
    orders = [order for order in (pairs, [pair[::-1] for pair in pairs]) if all(month <= 12 for month, _ in order)]
    if len(orders) != 1:
        return dates[0]
    return " and ".join(f"{MONTHS[month - 1]} {day}" for month, day in orders[0])
