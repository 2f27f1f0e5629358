"""The weekdays that a message takes off a repeat, adds to one or gives another hour: "not on weekends", "Fridays too".

Read as any other days, they would become its only ones. A day that is wrongly taken off loses a reminder, so one that
may be meant for this week alone is left on.
"""

import re
from dataclasses import dataclass

from office.jobs import grammar
from office.jobs.parts import ASKING

WORKDAY = "(?:work|working |business )day"
DAY = rf"\b(?:{grammar.WEEKDAY_RANGE}|{grammar.WEEKDAY}|week(?:end|day)|{WORKDAY})s?\b(?!')"
DAYS = rf"(?<!this )(?<!next ){DAY}(?:(?:,? (?:and|n?or) (?:not )?(?:on )?|, ?| ?[&/] ?){DAY}){{0,5}}"
DAYS_ZH = rf"(?<![这本下上])(?<![这本下上]个)(?:周末|工作日|{grammar.WEEKDAYS_ZH})"
PLURAL = r"(?:day|end)s\b"
CLAUSE_END = r"[,.;!?。()]| - |\b(?:but|so|because|since|as(?! well)|and(?= \w+ ))\b"

AFTER_A_REQUEST = (
    rf"(?:,? but |, ?| (?=not on))(?:not|never|skip(?:ping)?|excluding) (?:on |at )?"
    rf"(?=\w+{PLURAL}|mon\w* ?-)(?P<days>{DAYS})",
    rf"(?:,? but|,)? (?<!any day )(?:except(?: for)?|apart from) (?:on |at )?(?:the )?(?P<days>{DAYS})",
    rf"[, ](?:不过|但是?)?(?P<days>{DAYS_ZH})就?(?:不用(?:提醒|叫)?我?|不提醒|除外|休息)了?",
    rf"[, ](?:除了|不包括)(?P<days>{DAYS_ZH})(?:[以之]?外)?",
)
NOTHING_MORE = r"(?: please| thanks)? ?(?:$|[.;!?。]|,(?!.*(?:\bthen\b|[也还])))"

ITS_SUBJECT = r"\b(?:we|they|he|she|that|it's|is|are)\b"
"""In "to tell them that we deliver except on Sundays", the days are a part of the purpose."""

REFUSED = (
    r"(?:\b(?:not|never|no (?:need|more|reminders?)|skip(?:ping)?|drop|except|without|remove|leave out)"
    r"|(?:\b(?:do|should)n't|\bnot|\bstop|\bno need to) (?:remind|ping|nag|wake|want|need|send|do|go off)"
    r"\w*(?: \w+){0,4}"
    r"|\b(?:skip|stop|cancel|mute|turn) (?:it|that|the \w+ (?:one|reminder))(?: off)?) (?:(?:on|at|for|the) )*<>"
    r"|^ ?(?:take )?<> (?:off\b|aren't needed)|(?:去掉|跳过|除了|不包括)每?<>"
    rf"|<>(?:的提醒|{grammar.HALF_ZH})?[就都也先]?(?:还是)?(?:不[用要必提]|别(?!忘)|除外|去掉|取消|跳过|休息|放过我)"
)
ADDED = (
    r"\b(?:add|include|plus|also(?: \w+){0,2}) (?:on )?<>|<> (?:too(?! \w)|as well)|^and <>$"
    r"|<>也(?:加上|要|提醒|叫)|(?:加上|再加个?)<>"
)
"""In these two, `<>` stands for the days in their clause."""
MEANS_OTHERWISE = r"\b(?:why|only|move|change|switch|push|instead)\b|<> (?:one|reminder|alarm)|[只改换挪]"
EVERY_WEEK = rf"{PLURAL}|except|mon ?- ?fri\b|工作日|周末|一[到至]"
SOME_DAYS = (
    rf"\B{PLURAL}|\bevery {DAY}|\bweek(?:end|day) |{WORKDAY}|{grammar.WEEKDAY_RANGE}"
    rf"|工作日|^周末|一[到至]|每个?{grammar.WEEK_ZH}"
)
FOR_GOOD = r"from now on|any ?more|for good|in future|每|[以今往]后|照[常旧]"
A_WHILE = r"\b(?:this|next) (?:week|month)\b|[这本下]个?(?:周|星期|月)(?![末一二三四五六日天])"
FROM_THEN_ON = r"\b(?:from|starting|beginning|as of|onwards?|for good|in future)\b|[以今往]后|开始|起(?!床)"
FOR_NOW = r"\b(?:(?:this|next) (?:week|month|time)|once|until|till)\b|[这本下]个?(?:周|星期|月)|这[次回]"
A_CHANGE = r"\b(?:make|change|move|push|later|earlier|also|too|instead|but)\b|[改换挪调推也]|提前|[早晚]一?点|<>.*<>"
"""Without one, as in "actually Tuesdays at 7", the whole time is being said anew."""
ALL_ITS_DAYS = (
    r"\b(?:only|switch|enough|weekly|daily|every ?day|a week|drop|cancel|meant?|instead of|rather than|no more)\b"
    r"|\b(?:to|it|just|not) (?:on |every )?<>|\w (?:on|every) <>.* instead|<> (?:one|reminder|alarm)"
    r"|[只仅够错]|每天|取消|不是|[改换挪调][成到为][^,。]*<>|<>的?那"
)
"""The days, which stand as `<>`, are where the whole job goes, or else they name it."""
FOR_A_WHILE = "for a while, "
"""Opens a `target_time` that is to be refused."""


@dataclass(frozen=True)
class DaysOff:
    before: str
    words: str
    """For a `target_time`."""
    after: str


def of_a_request(line: str) -> DaysOff | None:
    """Those that follow its purpose. The ones in "every day except Sunday" are a part of the repeat already."""
    if any(re.search("except|not|除", repeat) for repeat in re.findall(grammar.REPEAT, line.lower())):
        return None
    for pattern in AFTER_A_REQUEST:
        if found := re.search(f"(?i){pattern}(?={NOTHING_MORE})", line):
            before, after = line[: found.start()], line[found.end() :]
            clause = re.split("[,;。]|[.!?] ", before.lower())[-1]
            is_a_repeat = re.search(grammar.REPEAT, before.lower()) or re.search(PLURAL, found["days"])
            is_a_request = re.search(f"{ASKING}|{grammar.REPEAT}|{grammar.CLOCK}", clause)
            if is_a_repeat and is_a_request and not re.search(ITS_SUBJECT, clause):
                return DaysOff(before, _worded(found["days"], "except", "除了"), after)
    return None


def of_a_move(line: str) -> tuple[list[str], str]:
    """Each change of days as a `target_time`, and the line without the clauses that ask for one."""
    changes, rest = [], line
    for found in re.finditer(f"(?i){DAYS}|{DAYS_ZH}", line):
        before = re.split(f"(?i){CLAUSE_END}", line[: found.start()])[-1]
        after = re.split(f"(?i){CLAUSE_END}", line[found.end() :])[0]
        clause, others = before + found[0] + after, f"{before} {after}".lower()
        if (
            re.search(rf"\d|点|{DAYS}|{DAYS_ZH}", re.sub(r"\b(?:until|till) .*", "", others))
            or line.count(found[0]) > 1
        ):
            continue
        shape, is_for_now = f"{before}<>{after}".lower(), bool(re.search(FOR_NOW, line.lower()))
        is_every_week = re.search(EVERY_WEEK, clause.lower()) or re.search(FOR_GOOD, line.lower())
        if re.search(MEANS_OTHERWISE, shape):
            continue
        if re.search(REFUSED, shape) and (is_every_week or re.search(grammar.WEEKDAY_RANGE, found[0].lower())):
            change, is_for_now = _worded(found[0], "except", "除了"), is_for_now or not is_every_week
        elif re.search(ADDED, shape):
            change = _worded(found[0], "plus", "加上")
        else:
            continue
        changes.append(FOR_A_WHILE + change if is_for_now else change)
        rest = rest.replace(clause, "")
    return changes, rest


def spares_the_others(text: str) -> bool:
    """Whether a new hour on some days may be for those alone, as in "on weekends make it 10". In doubt, it is."""
    shape = re.sub(f"{DAYS}|{DAYS_ZH}", "<>", text.lower())
    return bool(re.search(A_CHANGE, shape)) and not re.search(ALL_ITS_DAYS, shape)


def is_for_a_while(text: str) -> bool:
    return bool(re.search(A_WHILE, text.lower())) and not re.search(FROM_THEN_ON, text.lower())


def _worded(days: str, english: str, chinese: str) -> str:
    days = re.sub(r"(?i) (?:n?or|and) (?:not )?(?:on )?", " and ", days)
    return f"{english} {days}" if days.isascii() else chinese + days
