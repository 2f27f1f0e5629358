"""Tells the end of a repeat in a message from words that only look like one, as in "the forecast for three days".

A wrong end stops a reminder that was wanted, and a missed one only lets it go on. So any doubt means no end.
"""

import re
from typing import Literal

from office.jobs import grammar
from office.jobs.ends import End
from office.jobs.parts import ASKING, MOVING, NO_NOUN, around, orders_in

Place = Literal["alone", "beside the time", "after the purpose"]

CLAUSE_END = r"[,;!?。()]|\.(?<![ap]\.m\.)(?:\s|$)| (?=(?:and|because|while|since|so)\b(?! \d))"
ONLY_ADDS = (
    r"(?:\b(?:but|and|oh|ok|actually|just|only|please|thanks|though|do|keep|up|going|it|that|is|it's|need|i)\b"
    r"|这?个?药|就[行好可]以?|[就只先要得吧了 .])*"
)
"""All that a clause has beside an end, if it says nothing else."""
CHANGES_THE_END = (
    r"\b(?:only|just|extend|keep|continue|carry on|more|(?:run|go|last)(?= (?:until|till))"
    r"|(?:stop|end) .*(?:on|after)|(?:don't|do not) stop|last (?:day|one)|it ends)\b"
    r"|[就只]|延长|[再多][加延提]|为止|截止|结束|停|后.?不"
)
PAUSES = (
    r"(?<!don't )\b(?:skip|paused?|muted?|suspend(?:ed)?|silenced?|on hold|hold off|no reminders)\b|暂停|先[停关别不]"
)
STOPS = (
    r"(?<!don't )(?<!do not )\b(?:stop|cancel|delete|remove|scrap|drop|get rid|disabled?|don't remind me"
    r"|(?:turn|switch|keep) (?:\w+ ){0,3}off)\b"
    r"|停(?![车电水药])|关[掉了闭]|取消|删|(?:别|不[要用])(?:再|每天)?(?:提醒|叫)"
)
"""These are for good, unless the end is theirs."""
DELETES = r"(?<!don't )(?<!do not )\b(?:delete|remove|scrap|get rid)\b|删"
"""These are for good, unless the end comes right after what is deleted: "remove it for a week"."""
OF_THEMSELVES = r"\bi\b(?!.*\b(?:reminders?|alarm|one|it|remind me)\b)"
DESCRIBES = rf"\b(?:reminders?|one) (?:that|which)\b|(?:{STOPS}).*{OF_THEMSELVES}|{OF_THEMSELVES}.*(?:\bevery|\bat \d)"
"""The end is part of what is said about the reminder, or about the person: "I stop by at 8 until Friday"."""
ITS_NAME = r"\b(?:the|my) (?:\w+ ){1,3}(?=reminder)"
AFTERWARDS = r"^ ?(?:(?:and )?(?:then|after that)\b|然后|之后)"
DENIES = (
    r"n't(?! let me| forget)|\b(?:not?|never|snooze|postpone|delay|push|wait|except)\b(?! ?-?ups)|\boff $"
    r"|别(?!忘)|不[要用]|推迟|除了"
)
ITS_SUBJECT = (
    r"\b(?:forecast|weather|agenda|schedule|calendar|menu|meals|events|enough) $"
    r"|\b(?:what|if|whether|plan|been|that (?:i|we|he|she|it|the))\b"
)
LOOKS_AHEAD = r"thr(?:ough|u)|over|end(?:ing|s)|up to(?! and including)|未来|接下来|今后"
"""After the purpose, these are part of it: "to go through tomorrow"."""
A_TIME = f"(?:{grammar.REPEAT}|{grammar.CLOCK}|{grammar.AM_PM}|{grammar.HALF}|at {grammar.HOUR}|{grammar.WINDOW})"
AFTER_A_RHYTHM = rf"(?:{grammar.RHYTHM})\w*?(?:提醒我?)?(?:一次)?,? ?(?:but )?$"
A_REQUEST = rf"{ASKING}|{MOVING}|{grammar.CLOCK}|{grammar.RHYTHM}|at {grammar.HOUR}"


def place_of(low: str, end: End) -> Place | None:
    """Where it stands in its clause. None if it is no end."""
    before, after = _clause(low, end)
    follows = re.search(f"{A_TIME} ?$", before) and (re.match(NO_NOUN, after) or not after.isascii())
    if is_a_pause(low, end) or re.search(f"{DENIES}|{ITS_SUBJECT}", orders_in(before) if follows else before):
        return None
    if end.kind == "count" and not _counts_firings(low, end):
        return None
    # "Make it 9pm for three days" is to go back afterwards, and not to stop.
    if re.search(f"{MOVING}|[改换][成到]", orders_in(before + after)) and (
        end.first or not re.search(grammar.REPEAT, low)
    ):
        return None
    if re.fullmatch(ONLY_ADDS, before + after):
        return "alone"
    if not re.search(A_REQUEST, f"{before} {after}"):
        return None
    opens = re.fullmatch(ONLY_ADDS, before) and re.match(f" ?(?:please )?(?:{ASKING}).*{A_TIME}", after)
    if follows or opens or re.match(f" ?的?{A_TIME}", after):
        return "beside the time"
    closes = re.fullmatch(ONLY_ADDS, after) and re.search(f"{A_TIME}|{ASKING}", before)
    is_plain = end.kind != "period" and not end.first and not re.match(LOOKS_AHEAD, low[end.start :])
    return "after the purpose" if closes and is_plain else None


def _counts_firings(low: str, end: End) -> bool:
    """Not so in "to do push-ups, 20 times", nor in "every day at 7, 3 times", which may be three each morning."""
    (before, after), words = around(low, end.start, end.stop), low[end.start : end.stop]
    follows_the_time = re.search(f"(?:^|{A_TIME},? (?:but )?)$", before)
    is_a_stop = re.search("reminding|reminders?|[提叫].*(?:停|结束|不)", words) or (
        follows_the_time and re.search("stop|end|total", words)
    )
    others = re.sub(grammar.RHYTHM, "", before + after)
    is_of_a_rhythm = re.search(AFTER_A_RHYTHM, before) and not re.search(A_TIME, others)
    return bool(is_a_stop or is_of_a_rhythm)


def changes_an_end(low: str, end: End) -> bool:
    """Whether the newest message, such as "only until Friday", may be about a reminder that is set already."""
    before, after = _clause(low, end)
    is_newest = "\n" not in low[end.stop :] and not end.first and re.fullmatch(ONLY_ADDS, after)
    is_asked = re.search(CHANGES_THE_END, before + low[end.start : end.stop] + after) or (
        re.fullmatch(ONLY_ADDS, before) and re.search(STOPS, _afterwards(low, end))
    )
    is_denied = re.search(DENIES, re.sub("(?:don't|do not) stop", "", before)) or re.search(STOPS, _others(low, end))
    if end.kind == "count" and not _counts_firings(low, end):
        return False
    return bool(is_newest and is_asked) and not (is_denied or re.search(DELETES, before) or is_a_pause(low, end))


def is_a_pause(low: str, end: End) -> bool:
    """As in "don't remind me until Friday", which is where it begins again."""
    if end.kind == "count":
        return False
    before, after = _clause(low, end)
    either, order = f"{PAUSES}|{STOPS}", re.sub(ITS_NAME, "the ", orders_in(before))
    if re.search(PAUSES, order) or re.match(f"都?先?(?:{either})", after):
        return True
    if re.search(STOPS, order):
        is_for_good = re.search(DELETES, order) and not re.search(r"\b(?:reminder|it) $", order)
        return not (is_for_good or re.search(DESCRIBES, order) or "的" in after)
    if re.search(A_REQUEST, " ".join(around(low, end.start, end.stop)).replace("reminder", "").replace("提醒先", "")):
        return False
    return bool(re.search(either if re.fullmatch(ONLY_ADDS, before + after) else PAUSES, _others(low, end)))


def _others(low: str, end: End) -> str:
    """The orders in the other clauses of its line, but for what is to be done once it is over."""
    before, after = (re.split(CLAUSE_END, side) for side in around(low, end.start, end.stop))
    return orders_in(",".join([*before[:-1], *(clause for clause in after[1:] if not re.match(AFTERWARDS, clause))]))


def _afterwards(low: str, end: End) -> str:
    clauses = re.split(CLAUSE_END, around(low, end.start, end.stop)[1])
    return orders_in(",".join(clause for clause in clauses if re.match(AFTERWARDS, clause)))


def _clause(low: str, end: End) -> tuple[str, str]:
    before, after = around(low, end.start, end.stop)
    return re.split(CLAUSE_END, before)[-1].lstrip(), re.split(CLAUSE_END, after)[0]
