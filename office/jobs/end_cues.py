"""Tells the end of a repeat in a message from words that only look like one, as in "the forecast for three days".

A wrong end stops a reminder that was wanted, and a missed one only lets it go on. So any doubt means no end.
"""

import re
from typing import Literal

from office.jobs import grammar
from office.jobs.ends import End
from office.jobs.parts import ASKING, MOVING, NO_NOUN, around

Place = Literal["alone", "beside the time", "after the purpose"]

CLAUSE_END = r"[,;!?。]|\.(?<![ap]\.m\.)(?:\s|$)| (?=(?:and|because|while|since|so)\b(?! \d))"
ONLY_ADDS = (
    r"(?:\b(?:but|and|oh|ok|actually|just|only|please|thanks|though|do|keep|up|going|it|that|is|it's|need|i)\b"
    r"|这?个?药|就[行好可]以?|[就只先要得吧了 .])*"
)
"""All that a clause has beside an end, if it says nothing else."""
CHANGES_THE_END = (
    r"\b(?:only|just|extend|keep|continue|carry on|more|(?:run|go|last)(?= (?:until|till))"
    r"|(?:stop|end) .*(?:on|after))\b|[就只]|延长|[再多][加延提]|为止|截止|结束"
)
PAUSES = (
    r"\b(?:skip|pause|mute|suspend|silence|stop|cancel|(?:turn|switch|keep) (?:\w+ )?off|don't remind me)\b"
    r"|停|(?:别|不[要用])(?:再|每天)?(?:提醒|叫)"
)
DENIES = (
    r"n't(?! let me| forget)|\b(?:not?|never|snooze|postpone|delay|push|wait|except)\b|\boff $"
    r"|别(?!忘)|不[要用]|推迟|除了"
)
ITS_SUBJECT = (
    r"\b(?:forecast|weather|agenda|schedule|calendar|menu|meals|events|enough) $"
    r"|\b(?:what|if|whether|plan|been|that (?:i|we|he|she|it|the))\b"
)
LOOKS_AHEAD = r"thr(?:ough|u)|over|未来|接下来|今后"
"""After the purpose, these are part of it: "to go through tomorrow"."""
A_TIME = f"(?:{grammar.REPEAT}|{grammar.CLOCK}|{grammar.AM_PM}|{grammar.HALF}|at {grammar.HOUR}|{grammar.WINDOW})"
A_REQUEST = rf"{ASKING}|{MOVING}|{grammar.CLOCK}|{grammar.RHYTHM}|at {grammar.HOUR}"


def place_of(low: str, end: End) -> Place | None:
    """Where it stands in its clause. None if it is no end."""
    before, after = _clause(low, end)
    is_denied = is_a_pause(low, end) or re.search(DENIES, before) or re.search(ITS_SUBJECT, before)
    if is_denied or (end.first and re.search(MOVING, before)):
        return None
    if re.fullmatch(ONLY_ADDS, before + after):
        return "alone"
    if not re.search(A_REQUEST, f"{before} {after}"):
        return None
    follows = re.search(f"{A_TIME} ?$", before) and (re.match(NO_NOUN, after) or not after.isascii())
    opens = re.fullmatch(ONLY_ADDS, before) and re.match(f" ?(?:please )?(?:{ASKING}).*{A_TIME}", after)
    if follows or opens or re.match(f" ?的?{A_TIME}", after):
        return "beside the time"
    closes = re.fullmatch(ONLY_ADDS, after) and re.search(f"{A_TIME}|{ASKING}", before)
    is_plain = end.kind != "period" and not end.first and not re.match(LOOKS_AHEAD, low[end.start :])
    return "after the purpose" if closes and is_plain else None


def changes_an_end(low: str, end: End) -> bool:
    """Whether the newest message, such as "only until Friday", may be about a reminder that is set already."""
    before, after = _clause(low, end)
    is_newest = "\n" not in low[end.stop :] and not end.first and re.fullmatch(ONLY_ADDS, after)
    is_asked = re.search(CHANGES_THE_END, before + low[end.start : end.stop] + after)
    return bool(is_newest and is_asked) and not (is_a_pause(low, end) or re.search(DENIES, before))


def is_a_pause(low: str, end: End) -> bool:
    """As in "don't remind me until Friday", which is where it begins again."""
    before, after = _clause(low, end)
    order = re.split(f"(?<!don't )(?<![别要用再])(?:{ASKING})(?= me|我)", before)[0]  # not "remind me to stop smoking"
    return bool(re.search(PAUSES, order) or re.match(f"都?先?暂?(?:{PAUSES})", after))


def _clause(low: str, end: End) -> tuple[str, str]:
    before, after = around(low, end.start, end.stop)
    return re.split(CLAUSE_END, before)[-1].lstrip(), re.split(CLAUSE_END, after)[0]
