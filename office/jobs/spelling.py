"""Rewrites a time, in English or Chinese, into the few words that `times` reads.

| a clock | `15:30`, or `@3:30` if it does not tell the half of the day |
| a half | `am`, `pm`, `early`, `morning`, `midday`, `afternoon`, `evening`, `night`, `bedtime`, `deepnight` |
| a day | `+1`, `fri`, `next week fri`, `5th`, `last`, `fri#2`, `next month 5th`, `nov 3th`, a date in figures |
| a length | `30s`, `30m`, `2h`, `3d`, `1w`, `1mo`, `1y`, perhaps followed by `later` or `earlier` |
| a repeat | `every 1d`, `every mon,thu`; `except sun`, `plus fri` |
"""

import re
from collections.abc import Callable

from office.jobs import grammar
from office.jobs.grammar import AM_PM, AND, HALF_DAY, WEEKDAY

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DAY = f"(?:{'|'.join(WEEKDAYS)})"
MONTH = f"(?:{'|'.join(MONTHS)})"
DAY_LIST = rf"\b{DAY}(?:,{DAY})*\b(?!#)"
LENGTH = r"\d+(?:\.\d+)?(?:mo|[smhdwy])\b"
LENGTHS = rf"{LENGTH}(?: {LENGTH})*"
DIGITS = str.maketrans("零一二两俩三仨四五六七八九", "0122233456789")
NUMBERS = {word: count for count, word in enumerate(f"{grammar.ONES}|{grammar.TEENS}".split("|"), 1)}
NUMBERS |= {word: 10 * count for count, word in enumerate(grammar.TENS.split("|"), 2)}
NUMBERS |= {f"{word.replace('ty', 'tie')}th": count for word, count in NUMBERS.items()}
NUMBERS |= {word: count for count, word in enumerate(grammar.FIRSTS.split("|"), 1)}

Rules = dict[str, str | Callable[[re.Match[str]], str]]


def _english_number(match: re.Match[str]) -> str:
    return str(sum(NUMBERS.get(word, 0) for word in re.split("[ -]", match[0])))


def _chinese_number(match: re.Match[str]) -> str:
    tens, ten, ones = match[0].translate(DIGITS).rpartition("十")
    return f"{tens or 1}{ones or 0}" if ten else ones


def _chinese_weekdays(match: re.Match[str]) -> str:
    numerals = re.findall("[一二三四五六日天1-7]", match[0])
    days = [WEEKDAYS[int(day.translate(DIGITS).replace("日", "7").replace("天", "7")) - 1] for day in numerals]
    is_habit = re.search("[一二三四五]{2}|四六", match[0])
    return f" {'every ' if is_habit else ''}{('-' if re.search('[到至~-]', match[0]) else ',').join(days)} "


def _weekday_range(match: re.Match[str]) -> str:
    first, last = map(WEEKDAYS.index, match.groups())
    return f"every {','.join((WEEKDAYS * 2)[first : first + (last - first) % 7 + 1])}"


def _minutes_to(match: re.Match[str]) -> str:
    return f" @{int(match['hour']) - 1 or 12}:{60 - int(match['minutes']):02} "


def _weeks_on(match: re.Match[str]) -> str:
    return f"{'next week ' * int(match[1] or match[4])}{match[2] or match[3]}"


NAMES: Rules = {
    grammar.LUNAR: " lunar ",
    rf"\(({WEEKDAY}|{grammar.WEEKDAY_ZH})\)": r" \1 ",
    r"(?:first|1st|last) (?:work(?:ing)?|business|week) ?day|(?:第.|最后一)个工作日": " unknown ",
    **{rf"(?:{name})(?![a-z])": f" {day} " for name, day in grammar.FIXED_DAYS.items()},
    f"this time tomorrow|tomorrow at this time|明天{grammar.THIS_TIME_ZH}": "1 day",
    f"后天{grammar.THIS_TIME_ZH}": "2 days",
    f"this time next week|下周{grammar.THIS_TIME_ZH}": "1 week",
}
CHINESE: Rules = {
    "礼拜|星期": "周",
    "([一两三四1-9])个?周[之以]?后的?(?=周.)": lambda weeks: "下" * int(weeks[1].translate(DIGITS)),
    "除了?": " except ",
    "加上": " plus ",
    "来|[以之]?外": "",
    "每?隔[一1]?天": " every 2d ",
    "每?隔[一1]?周": " every 2w 周",
    "每[逢隔]": "每",
    "(?:每个?)?工作日": " every mon-fri ",
    "每个?周末": " every sat,sun ",
    "下个?(?=下*个?周)": " next week ",
    "(?:(?<=except )|(?<=plus ))周末": "sat,sun ",
    "周末": " sat ",
    grammar.WEEKDAYS_ZH: _chinese_weekdays,
    "(?<=week )周|(?<=2w )周": "",
    rf"最后一个 ({DAY})": r" \1#last ",
    "最后一天|(?<=月)[底末]": " last ",
    "(?<=月)初": "1号",
    "(?<!提)前一天|头一?天|前一(?=晚)": " 1d earlier ",
    "第二天": " 1d later ",
    "一大?早上?|清[早晨]": " early ",
    "一刻钟?": "15分",
    "三刻钟?": "45分",
    "[零一二两俩三仨四五六七八九十]+": _chinese_number,
    rf"第(\d)个 ({DAY})": r" \2#\1 ",
    r"差(\d+)分?(\d\d?)点": r"\2点差\1",
    r"(?P<hour>\d\d?) ?点钟?差(?P<minutes>[1-5]?\d)分?": _minutes_to,
    "点钟?半": "点30",
    r"(\d\d?) ?[点时]钟?过?(\d\d?)?分?整?": lambda clock: f" @{clock[1]}:{int(clock[2] or 0):02} ",
    r"(\d{4})年": r" \1 ",
    r"(?<!\d)(1[0-2]|0?[1-9]) ?月份?": lambda month: f" {MONTHS[int(month[1]) - 1]} ",
    r"(\d+) ?[日号]": r" \1th ",
    "大后[天儿]": " +3 ",
    "后[天儿]": " +2 ",
    "明年": " next year ",
    "今年": "",
    "今(?:[天日]|儿个?)?": " +0 ",
    "明(?:[天日]|儿个?)?": " +1 ",
    "下个?月+": " next month ",
    "天天|每(?:[天日]|(?=[早晚]))": " every 1d ",
    "每个?(?=[小钟周月年])": " every 1",
    r"(\d+)个半": r"\1.5个",
    r"(\d+)个?(小时|分钟?|天|年)半": r"\1.5\2",
    "半(?=个?[小钟分天月年])": "0.5",
    r"(?<=\d) ?个?(?:小时|钟头)": "h ",
    r"(?<=\d) ?分钟?": "m ",
    r"(?<=\d) ?秒钟?": "s ",
    r"(?<=\d) ?天": "d ",
    r"(?<=\d) ?个?周": "w ",
    r"(?<=\d) ?个?月+": "mo ",
    r"(?<=\d) ?年": "y ",
    rf"(?:提[前早]|往?前[推挪调移]?|早)个? ?({LENGTHS})": r" \1 earlier ",
    rf"(?:推[迟后]|延[迟后期]|顺延|往后[推挪调移延]?|[晚迟]|(?:(?<= )|^)后)个? ?({LENGTHS})": r" \1 later ",
    "午夜(?! @)": " midnight ",
    "中午|上午(?= @12)": " midday ",
    "上午|早[上晨]?": " morning ",
    "凌晨": " am ",
    "下午": " afternoon ",
    "傍晚": " evening ",
    "[半深午]夜": " deepnight ",
    "晚[上间]?|夜[里间]?": " night ",
    "每个?": " every ",
    "开始|起": " starting ",
    "[之以]?后|左右|[再过等从在的这本个月]": " ",
}
NUMERALS: Rules = {
    rf"(?:(?<=\d )|(?<=\ba )|(?<=one ))second\b(?! {WEEKDAY})": "sec",
    rf"every second (?=day|week|month|{WEEKDAY}\b(?! of))": "every other ",
    rf"\b{grammar.NTH_WORD}\b(?! thing)": lambda words: f"{_english_number(words)}th",
    rf"\b{grammar.NUMBER_WORD}": _english_number,
    r"(?<=\d)(?:st|nd|rd)\b": "th",
}
LENGTH_WORDS: Rules = {
    r"^in (\d+)$": r"\1m",
    r"(?<=\d )(?<!^1 )(?=day after t[om])": "the ",  # "at 9 day after tomorrow" counts no days
    r"(?:twice|\d times) (?:a day|daily)": "daily",
    r"\b(?:a|1) half": "half",
    r"(?:a |1 )?quarter of an hour": "15m",
    r"3 quarters of an hour": "45m",
    r"(?:(?<=hour)|(?<=hours)) and (?:a|1) quarter": " 15m",
    r"the previous (day|night|evening)": r"the \1 before",
    r"the week after next": "next week next week",
    r"the (day|week) after(?! t[om])": r"1 \1 later",
    r"the (night|evening) before": r"1d earlier \1",
    r"the (day|week) before": r"1 \1 before",
    r"(?:a )?couple(?: of)?": "2",
    r"a few": "3",
    r"(\d+) and half": r"\1.5",
    r"\bhalf[ -](?:an? )?(?=hour|min|day|year)": "0.5 ",
    r"\ban? (?=sec|min|h|day|week|fort|month|year)": "1 ",
    r"(?:1 )?fortnight(?!ly)": "2w",
    rf"(?<=\d)(?: more)?[ -]?(?=(mo|.))(?:{grammar.UNIT}|[smhdw](?![a-z]))": r"\1 ",
    r"(\d+)(mo|[mhdwy]) and half": r"\1.5\2",
    rf"({LENGTH}) and (?={LENGTH})": r"\1 ",
    rf"\b(?:forward|up|earlier)(?: by)? ({LENGTHS})": r"\1 earlier",
    rf"\b(?:back|later|postpone|delay|push|put)(?: it| that)?(?: off)?(?: by| for)? ({LENGTHS})": r"\1 later",
    rf"({LENGTH}) (?:early|sooner|before(?:hand)?|ahead(?: of time)?|in advance|forward|up)": r"\1 earlier",
    rf"({LENGTH}) ?'?s?'? ?(?:warning|notice)": r"\1 earlier",
    rf"({LENGTH}) (?:back|after\b)": r"\1 later",
    rf"({LENGTH}) (?:'?s?'? ?time|from (?:now|today))": r"\1",
}
DAY_WORDS: Rules = {
    r"\b(?:tomm?orr?ow|tmrw?|tmw|tomoz)": "tomorrow",
    r"day after tomorrow": "+2",
    r"tomorrow": "+1",
    rf"today|this(?= {HALF_DAY})": "+0",
    r"\b(?:except(?: for)?|but not|not(?=.*(?:days|ends?)\b))(?: on| at)?(?: the)?\b": "except",
    r"toni(?:ght|te)": "+0 night",
    r"\b(?:each|once(?= 1[a-z])|every single)": "every",
    rf"\b({grammar.DAY_NAME}|weekend|weekday)(?:s|(?=(?: .* those)? {HALF_DAY}s))": r"every \1",
    r"(?:week|work(?:ing)?|business) ?days?": "mon-fri",
    r"week ?nights?": "mon-fri night",
    rf"\b{WEEKDAY}\b": lambda day: day[0][:3],
    rf"\b({DAY})(?: ?- ?| to | through | thru )({DAY})\b": _weekday_range,
    rf"\b(?<!/)(?={DAY}/{DAY})": "every ",
    rf"\b({DAY})(?:{AND}(?:every )?{DAY}\b)+": lambda days: ",".join(re.findall(DAY, days[0])),
    rf"(?<!,)\b({DAY}(?:,{DAY})+)(?= {HALF_DAY}s)": r"every \1",
    r"(every|except|plus) weekend": r"\1 sat,sun",
    rf"every (?=(?:\d+th|last)(?: {DAY})? of)": "every 1mo ",
    r"weekend after next": "next week next weekend",
    r"next weekend": "next week sat",
    r"weekend": "sat",
    rf"({DAY}) (?:after next|week(?= at |$))": r"1w next \1",
    rf"in (\d)w ?,? (?:on )?({DAY})\b|\b({DAY}) in (\d)w": _weeks_on,
    rf"\b{grammar.MONTH}": lambda month: month[0][:3],
    rf"({DAY}) after(?= (?:the )?(?:\d+th|\d+ {MONTH}|{MONTH}))": r"\1 following",
    r"\b(?:biweekly|fortnightly)": "every 2w",
    r"\bquarterly": "every 3mo",
    r"\bannually": "yearly",
    r"\b(?:daily|everyday)": "every day",
    r"\b(hour|night|week|month|year)ly": r"every \1",
    r"(?:every )+": "every ",
    rf"every (other )?({HALF_DAY})": r"every \1day \2",
    r"every (other )?(mo(?=nth)|[mhdwy])(?:inute|our|ay|eek|nth|ear)\b": (
        lambda every: f"every {2 if every[1] else 1}{every[2]}"
    ),
    r"every other ": "every 2w ",
    rf"\b(\d|last)(?:th)? ({DAY})(?= of| in\b)": r"\2#\1",
    r"\b(?:end|last day)(?= of)": "last",
    r"\b(?:(?:start|beginning)|1th day)(?= of)": "1th",
    r"(?:the|this) (?:month|week)": "",
}
CLOCK_WORDS: Rules = {
    r"(?<=\d)t(?=\d)": " ",
    AM_PM: lambda half: f" {half[0][0]}m ",
    r"first thing": "early",
    r"lunch ?time": "midday",
    rf"({HALF_DAY})s": r"\1",
    r"(?:12(?::00)? (?:am )?)?\bmidnight": "12 o'clock night",
    r"(?:12(?::00)? )?\bnoon": "12 o'clock midday",
    r"(?:a )?quarter (?=past|to)": "15 ",
    r"half (?:past )?(?=\d)": "30 past ",
    r"\b(?P<minutes>[1-5]?\d)m? to (?P<hour>\d\d?)(?: o'clock)?\b(?!:)": _minutes_to,
    r"\b(\d\d?)m? past (\d\d?)(?: o'clock)?": lambda clock: f" @{clock[2]}:{clock[1]:0>2} ",
    r"(?:\b(?:at|around|about) |@ ?)+(?=\d)(?![\d.]+(?:mo|[smhdwy])\b)": "@",
    r"(?<![\d/.-])(\d\d?)\.(\d\d)(?![\w.])": r"\1:\2",
    # The first number of "+1 10 am" and of "nov 5 10 am" is the day.
    rf"(?:@|(?<![\d:./+#-])(?=\d{{3,4}} [ap]m|(?<!{MONTH} )\d\d? \d\d [ap]m))(\d\d?) ?([0-5]\d)\b(?![:/-])": r"@\1:\2",
    r"(?<![\d:+])(\d\d?)(?: ?o'? ?clock|[ -]?ish|(?= [ap]m\b))|(?<=@)(\d\d?)\b(?!:)": r"@\1\2:00",
    rf"(?:^|(?<=\+\d )|(?<=ing )|(?<=ght )|(?<=oon )|(?<=\b{DAY} )|(?<=1d ))(\d\d?)(?=$| in the| at night| \+\d)": (
        r"@\1:00"
    ),
    r"(?<![\d:@+-])(?<!\d{4}.\d\d.\d\d )(\d:\d\d)(?![:\d])": r"@\1",
    "@+": " @",
}
FILLERS: Rules = {
    r"[ -]?ish\b|\b(?:at|on|in|the|this|of|coming|from|after|around|about|like|another|sharp|pt(?=\d))(?![a-z])": " ",
    r"\bthose\b": " ",
    r"\b(?:move|push|bring|make|snooze|it|that|for)\b|,(?= |$)": " ",
}


def respelled(text: str) -> str:
    """`text` is in lower case."""
    chinese = {} if text.isascii() else CHINESE
    for rules in (NAMES, chinese, NUMERALS, LENGTH_WORDS, DAY_WORDS, CLOCK_WORDS, FILLERS):
        for spelling, plain in rules.items():
            text = re.sub(" +", " ", re.sub(spelling, plain, text))
        text = text.strip()
    return text


def without(pattern: str, text: str) -> str:
    return " ".join(re.sub(pattern, " ", text).split())
