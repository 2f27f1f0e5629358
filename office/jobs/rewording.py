"""Puts a message into the wordings that `phrases.py` can take apart, with the same meaning."""

import re
from datetime import datetime, timedelta

from office.jobs import grammar, times
from office.jobs.figures import HOUR, with_plain_dates
from office.jobs.parts import NO_NOUN
from office.jobs.short_dates import with_each_day
from office.jobs.spelling import MONTHS, respelled
from office.jobs.tidying import tidied

CHARACTERS = 2000
"""How much is read at each end of a long text."""
FROM_A_MONTH = rf"从?(下个?月|{grammar.NUMBER_ZH}月)份?(?:开始|起),?每个?月的?({grammar.NUMBER_ZH}[号日])"
MONTHLY = r"\b(?:(?:every|each) month|monthly),? on the"
MONTHLY_ON_DAY = r"\b(?:(?:every|each) month|monthly),? (?:on )?day"
ODD_MINUTES = r"(?:[1-5][05]|0?5|five|ten|fifteen|(?:twen|thir|for|fif)ty(?:[ -]five)?)"
SOME_WEEKDAYS = rf"\b{grammar.WEEKDAY}(?:{grammar.AND}{grammar.WEEKDAY}){{1,5}}\b"
NO_REPEAT_YET = rf"(?m)^((?:(?!\b(?:every|each|daily|except|not|{grammar.WEEKDAY})\b).){{0,200}}?)"
AN_ORDINAL = r"\d\d?(?:st|nd|rd|th)"
MORE_ORDINALS = rf"(?:(?:,? and |, ){AN_ORDINAL})"
WEEKS_ON = r"(?i)(?<!for )(?<!once )(?<!every |twice |times )\b(a|one|two|three|[1-9]) weeks? from (?:tomorrow|tmrw?)\b"
A_PRICE_TO_FIX = r" should be [\d.]+,? (?:so |please )*remind me (?!then\b)"
"""As in "the coffee one should be 4.50, remind me to change it"."""
ONGOING = rf"ongoing(?={NO_NOUN}| -| (?:until|till|through|from)\b)"
"""Not that of "ongoing project review"."""
REWORDINGS = {
    r"(?<=remind me )((?:a|one|two) weeks?) today\b": r"in \1",
    r"\b((?:tomorrow|tmrw?) and the day after)(?= at | to [a-z]|,|\.|$)": r"\1 tomorrow",
    rf"(?m)^next week,? ((?:please )?remind me) (?:on )?(?={grammar.WEEKDAY}\b)": r"\1 next week on ",
    rf"\bevery ({AN_ORDINAL}{MORE_ORDINALS}{{1,5}}) of (?:the|each|every) month": r"on the \1 of every month",
    rf"\bevery ({AN_ORDINAL}{MORE_ORDINALS}{{0,5}}){HOUR}": r"on the \1 of every month",
    rf"\b(on the {AN_ORDINAL}) monthly(?= at | to |,|$)": r"monthly \1",
    rf"\bevery (?!.{{1,5}} of )({grammar.DATE})(?= at | to |,|\.|$)": r"every year on \1",
    rf"\b(in (?:an?|one|two|three|\d) (?:hour|hr)s?)(?: and)? ({ODD_MINUTES})"
    r"(?= to [a-z]| so | please|[,.!]?$|[,.] )": r"\1 \2 minutes",
    "(小时|钟头)([1-5][05]|[二三四五]?十五?)(?=[之以]?后|提醒|[叫喊]我)": r"\1\2分钟",
    rf"{NO_REPEAT_YET}(?:\bon )?({SOME_WEEKDAYS})(?:(?= from now on)| (?:every|each) week\b)": r"\1every \2",
    rf"\b(from now on,? (?:remind me )?)(?:on )?({SOME_WEEKDAYS})": r"\1every \2",
    rf"(?:\bon )?\b({grammar.DATE})([^\d\n]{{1,80}}?\bremind me (?:on )?the {grammar.WEEKDAY} (?:before|after))"
    r"(?: that| then)?(?=,| at | to |[.!]|$)": r"\2 \1",
    rf"{MONTHLY_ON_DAY} (\d\d?) and (?:day )?(\d\d?)(?= at | to |,|$)": r"on the \1th and \2th of every month",
    rf"{MONTHLY_ON_DAY} 0?([1-3]?\d)\b(?![:.]\d)": r"on the \1th of every month",
    r"(?s)\A((?:(?!\d\.\d\d).)*?(?:\A|\n)(?:sorry|oops|actually|no),? )(\d\d?\.[0-5]\d)(?=[.,!] |[.!]?$)": r"\1at \2",
    rf"\b((?:one(?!{A_PRICE_TO_FIX})|reminder) should be )(\d\d?\.[0-5]\d)(?![\d%]| [a-z])": r"\1at \2",
    rf"{NO_REPEAT_YET}(?:\bon )?({SOME_WEEKDAYS}),? (?:at )?(\d\d?(?::\d\d)? ?[ap]m), {ONGOING}": (r"\1every \2 at \3"),
    r"\b(in \d\d?h)([0-5]\d)\b": r"\1 \2m",
    rf"\b({grammar.WEEKDAY}s?) (?:instead of|rather than) (?:on )?{grammar.WEEKDAY}s?(?=, (?:still|same time)\b)": (
        r"\1 instead of that"
    ),
    rf"\b(the {AN_ORDINAL}) now(?=,? so (?:move|shift|push|change)\b)": r"\1",
    rf"从每?(?:{grammar.WEEKDAY_ZH}|月?{grammar.NUMBER_ZH}[号日])(?=[改换调变挪][成到为]每)": "",
    f"早晚({grammar.NUMBER_ZH}点半?)": r"早上\1和晚上\1",
    r"(?:from )?(next (?:week|month)) onwards?\b": r"starting \1",
    rf"{MONTHLY} ((?:{grammar.NTH}|last) (?:{grammar.WEEKDAY}|day))\b(?: of (?:the|every|each) month)?": (
        r"on the \1 of every month"
    ),
    rf"starting next month,? ((?:please )?remind me )?(?:{MONTHLY}|on the(?= \w+ of (?:every|each) month))"
    rf" ({grammar.NTH})(?: of (?:every|each) month)?(?= at | to |,)": r"\1monthly starting the \2 of next month",
}
"""Wordings whose parts would not join, with one of the same meaning."""
A_DATE = r"(?<![\w:.])([0-3]?\d(?:st|nd|rd|th)?)"
TO = r"(?: ?- ?| to )(?:the )?"
DATE_RANGES = {
    rf"(?:from )?\b({grammar.MONTH}) {A_DATE}{TO}{A_DATE}(?={NO_NOUN})(?![:.]\d)": (r"from \1 \2 to \1 \3"),
    rf"(?:from |(?<=[\dm] ))(?:the )?{A_DATE}{TO}{A_DATE} (?:of )?({grammar.MONTH})(?={NO_NOUN})": (
        r"from \3 \1 to \3 \2"
    ),
}
"""Beside a repeat, each end of "Nov 3-10" gets its month."""
OTHER_RANGE = (
    rf"(?i)\b(?!mon|sunday through thu)({grammar.WEEKDAY})(?:-| through | thru )({grammar.WEEKDAY})(?= (?:at )?\d)"
)
"""Weekdays before an hour. Those that start on Monday are a repeat as they stand."""
ASKED_RANGE = rf"(?<=remind me )(?:from )?(?!mon|from mon)({grammar.WEEKDAY}) to (?={grammar.WEEKDAY}{HOUR})"
"""Elsewhere, "Wednesday to Friday" may be a move."""
THIS_AND_NEXT = rf"\b(this ({grammar.WEEKDAY})(?: at [\w:]+)? and)(?: on)? next(?: \2|(?= at ))"


def reworded(text: str, now: datetime) -> str:
    if len(text) > 2 * CHARACTERS:
        text = f"{text[:CHARACTERS]}\n{text[-CHARACTERS:]}"
    text = re.sub("下下个?月", f"{(now.month + 1) % 12 + 1}月", tidied(text))
    text = re.sub(WEEKS_ON, lambda found: _weeks_on(found, now), text)
    text = with_plain_dates(with_each_day(text, now.date()), now.year)
    rules = REWORDINGS | (DATE_RANGES if re.search(grammar.REPEAT, text.lower()) else {})
    if f"this {now:%a}".lower() not in text.lower():  # on that day itself, the next is a week away already
        rules[THIS_AND_NEXT] = r"\1 the \2 after next"
    for said, plainer in (rules | {ASKED_RANGE: r"\1-"}).items():
        text = re.sub(said, plainer, text, flags=re.IGNORECASE)
    text = re.sub(OTHER_RANGE, _each_day, text)
    return re.sub(FROM_A_MONTH, lambda found: f"每月{'' if _has_begun(found, now) else found[1]}{found[2]}", text)


def _weeks_on(found: re.Match[str], now: datetime) -> str:
    day = now + timedelta(weeks=int(respelled(f"{found[1].lower()} weeks")[0]), days=1)
    return f"on {MONTHS[day.month - 1]} {day.day}"


def _each_day(days: re.Match[str]) -> str:
    *others, last = re.findall(grammar.WEEKDAY, respelled(f"{days[1]}-{days[2]}".lower()))
    return f"{', '.join(others)} and {last}" if others else last


def _has_begun(month: re.Match[str], now: datetime) -> bool:
    """With no other year, one whose next first day is over half a year away is the present month or a past one."""
    is_years_away = re.search(rf"(?:[明后]|(?!{now.year})\d{{4}})年的?$", month.string[: month.start()])
    return not is_years_away and times.instant(now, f"{month[1]}1号12点") > (now + timedelta(days=183)).timestamp()
