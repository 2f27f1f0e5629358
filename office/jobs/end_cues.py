"""Tells the end of a repeat in a message from words that only look like one, as in "the forecast for three days".

A wrong end stops a reminder that was wanted, and a missed one only lets it go on. So any doubt means no end.
"""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from office.jobs import cron, ends, grammar
from office.jobs.ends import End
from office.jobs.parts import ASKING, MOVING, around
from office.jobs.records import JobError

CLAUSE_END = r"[,;!?。]|\.(?<![ap]\.m\.)(?:\s|$)"
ONLY_ADDS = (
    r"(?:\b(?:but|and|oh|ok|actually|just|only|please|thanks|though|do|keep|up|going|it|that|is|it's|need|i)\b"
    r"|这?个?药|就[行好可]以?|[就只先要得吧了 .])*"
)
"""All that a clause has beside an end, if it says nothing else."""
CHANGES_THE_END = r"\b(?:only|just|extend|keep|continue|stop|end|carry on)\b|[就只]|延长|再[加延提]|为止|截止|结束"
PAUSES = (
    r"n't(?! let me| forget)|\b(?:not?|never|skip|pause|snooze|postpone|delay|push|wait|except|stop remind\w*"
    r"|(?:put|hold|turn) (?:\w+ )?off(?= $))\b|别(?!忘)|不[要用]|暂停|推迟|除了"
)
"""As in "don't remind me until Friday", which is where it begins."""
ITS_SUBJECT = (
    r"\b(?:forecast|weather|agenda|schedule|calendar|plans?|menu|meals|events|enough|that (?:\w+'?\w* ){2,}\w*) ?$"
)
A_TIME = f"(?:{grammar.REPEAT}|{grammar.CLOCK}|{grammar.AM_PM}|{grammar.HALF}|at {grammar.HOUR})"


def is_an_end(low: str, end: End) -> bool:
    before, after = _clause(low, end)
    is_a_pause = re.search(PAUSES, before) or re.match("都?(?:先?别|不[要用]|暂停)", after)
    if is_a_pause or re.search(ITS_SUBJECT, before) or (end.first and re.search(MOVING, before)):
        return False
    if re.fullmatch(ONLY_ADDS, before + after):
        return True
    if end.kind == "period":  # "every day at 6 to plan next week" is no end
        return touches_a_time(low, end) or (not before and bool(re.match(f" ?(?:{ASKING})", after)))
    return bool(re.search(f"{grammar.REPEAT}|{ASKING}", f"{before} {after}")) or stands_alone(low, end)


def stands_alone(low: str, end: End) -> bool:
    """Whether the newest message, such as "only until Friday", may give an end to a reminder that is set already."""
    before, after = _clause(low, end)
    is_newest = "\n" not in low[end.stop :] and not end.first
    return is_newest and bool(re.search(CHANGES_THE_END, before + low[end.start : end.stop] + after))


def touches_a_time(low: str, end: End) -> bool:
    before, after = _clause(low, end)
    return bool(re.search(f"{A_TIME} ?$", before) or re.match(f" ?的?{A_TIME}", after))


def repeats(now: datetime, target: str) -> bool:
    """Whether it would fire a second time before its end."""
    try:
        when = ends.read(now, target=target)
        first = ends.first_firing(now, when)
    except JobError:
        return False
    return bool(when.until and cron.following(cron.checked(when.cron), ZoneInfo(str(now.tzinfo)), first) <= when.until)


def _clause(low: str, end: End) -> tuple[str, str]:
    before, after = around(low, end.start, end.stop)
    return re.split(CLAUSE_END, before)[-1].lstrip(), re.split(CLAUSE_END, after)[0]
