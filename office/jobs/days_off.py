"""The weekdays that a message takes off a repeat, or adds to one: "not on weekends", "Fridays too".

Read as any other days, they would become its only ones.
"""

import re
from dataclasses import dataclass

from office.jobs import grammar

DAY = rf"(?:{grammar.WEEKDAY}|week(?:end|day))s?\b(?!')"
DAYS = rf"(?:the )?(?P<days>{DAY}(?:(?:,? (?:and|n?or) (?:on )?|, ?| ?[&/] ?){DAY}){{0,5}})(?: {grammar.HALF_DAY}s)?"
DAYS_ZH = rf"(?<![这本下上])(?<![这本下上]个)每?个?(?P<days>周末|双休日|工作日|{grammar.WEEKDAYS_ZH}){grammar.HALF_ZH}?"
OPENS = (
    r"(?:^|[,.;!?(]|\b(?:but|so|just)\b) ?"
    r"(?:(?:oh|ok|and|actually|please|just|from now on|(?:can|could|you can)(?: you)?|i|there's),? )*"
)
CLOSES = (
    r"(?=(?: (?:any ?more|from now on|for good|in future|though|please|thanks))*"
    r" ?(?:$|[,.;!?)]|(?:but|because|since|as|i)\b))"
)
IT = r"(?:it|that(?: one)?|one|(?:the|my|a|that) (?:\w+ ){0,3}?(?:reminders?|alarms?|one))"
LEAVES_OUT = (
    r"(?:not|never|no(?: need| more| reminders?)?|skip(?:ping)?|drop|leave out|exclud(?:e|ing)|without|remove"
    r"|(?:don't|do not|stop|no need to) (?:remind|ping|nag|nudge|wake)\w* me(?: (?:about|of|to)(?: \w+){1,4}?)?"
    rf"|(?:don't (?:need|want)|skip|drop|stop|cancel|mute|turn off) {IT}|turn {IT} off)"
)
TOWARDS_IT = rf"(?: (?:from|for|off|to|on) {IT})?"
OPENS_ZH = r"(?:^|[,.;!?。( ])(?:那|不过|但是?|对了|以后|今后|往后|想了想|就|把)*"
CLOSES_ZH = r"(?=[了吧啦哈啊]*(?:$|[,.;!?。) ]))"
LEAVES_OUT_ZH = (
    r"(?:的提醒|[两那这]+天)?(?:以后)?[就都也先]?(?:还是)?"
    r"(?:(?:不[用要必]|别|无需)再?(?:(?:提醒|[叫喊催])(?:我\w{0,8})?)?|不(?:提醒|算)|除外|去掉|取消|跳过|休息|放过我)"
)
ALWAYS_OFF = (
    rf"\b(?:except(?: for)?|apart from|other than) (?:on |at )?{DAYS}(?: ?$|(?= ?[,.;!?)]| (?:at|to|please)\b))",
    rf"除了{DAYS_ZH}(?:[以之]?外)?{CLOSES_ZH}",
)
OFF = (
    rf"(?:{OPENS}| (?=not on)){LEAVES_OUT} (?:on |at |for )?{DAYS}{TOWARDS_IT}{CLOSES}",
    rf"{OPENS}(?:take|leave) {DAYS} o(?:ff|ut)(?:(?: of)? {IT})?{CLOSES}",
    rf"{OPENS_ZH}{DAYS_ZH}{LEAVES_OUT_ZH}{CLOSES_ZH}",
    rf"{OPENS_ZH}(?:去掉|跳过|不包[括含]|不含){DAYS_ZH}{CLOSES_ZH}",
)
EVERY_WEEK = r"(?:day|end)s\b|ings\b|from now on|any ?more|for good|in future|每|[以今往]后|周末|双休|工作日|照[常旧]"
"""Without it, "not on Friday" may mean only the next."""
ON = (
    rf"{OPENS}(?:also )?(?:add|include|also|plus) (?:in |on )?{DAYS}{TOWARDS_IT}(?: too| as well)?{CLOSES}",
    rf"{OPENS}(?:(?:remind me|do it|make it) )?(?:on )?{DAYS} (?:too|as well){CLOSES}",
    rf"{OPENS_ZH}{DAYS_ZH}也(?:加上|要|要?(?:提醒|叫)我?(?:一下)?){CLOSES_ZH}",
    rf"{OPENS_ZH}再?加[上个]?{DAYS_ZH}{CLOSES_ZH}",
)


@dataclass(frozen=True)
class DaysOff:
    words: str
    """For the end of a `target_time`."""
    rest: str
    """The line without them."""


def find(line: str) -> DaysOff | None:
    """None as well if they stand right beside their repeat, which then holds them: "every day except Sunday"."""
    repeats = list(re.finditer(grammar.REPEAT, line, re.IGNORECASE))
    if any(re.search("(?i)except|not|除", repeat[0]) for repeat in repeats):
        return None
    for pattern in (*ALWAYS_OFF, *OFF):
        if not (found := re.search(pattern, line, re.IGNORECASE)):
            continue
        follows_a_repeat = any(repeat.end() <= found.start() for repeat in repeats)
        if pattern in ALWAYS_OFF or follows_a_repeat or re.search(EVERY_WEEK, line[found.start() :], re.IGNORECASE):
            before, after = line[: found.start()], line[found.end() :]
            return DaysOff(_worded(found, "except", "除了"), (before + after).strip(" ,"))
    return None


def added(line: str) -> str:
    """For a move, such as "plus Fridays"."""
    found = next(filter(None, (re.search(pattern, line, re.IGNORECASE) for pattern in ON)), None)
    return _worded(found, "plus", "加上") if found else ""


def _worded(found: re.Match[str], english: str, chinese: str) -> str:
    days = re.sub(r"(?i) n?or ", " and ", found["days"]).replace(" on ", " ").replace("双休日", "周末")
    return f"{english} {days}" if days.isascii() else chinese + days
