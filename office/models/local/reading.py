"""Picks out of a request's messages what was said, recalled and done."""

import re
from itertools import takewhile

from office.core.loose_json import Json
from office.core.messages import Message
from office.core.text import CHINESE
from office.models.local.forms import Form, form_of

RIDER = r"(?ms)^\[[A-Z](?:(?!\n\[).)*?\]$"
RECALLED = r"(?m)^- \d{4}-\d\d-\d\d (.+?)\]?$"
FACT_OPENING = r"The user|用户"
ORDER = r"(?i)\b(?:cancel|delete|drop|scrap|remove|clear|move|push|change|shift|those|them)\b|取消|提醒|[删改挪推]"
CLAUSE_END = r"(?i)[.;，。；]|, (?=(?:so|i|we|it|they|because|as|but|move|cancel|drop|delete)\b)"
THAT_ONE = r"(?i)^ ?把?[那这][个条]提醒|\bthat reminder\b"
FILLERS = r"\b(?:the|and|for|out|off|you|your|that|this|with|about|from|remind\w*|please)\b|提醒"


def own_words(message: Message) -> str:
    """Without the clock, the recalled memories and whatever else rides with it."""
    return re.sub(RIDER, "", message.text).strip()


def recalled(messages: list[Message]) -> list[str]:
    return [line for message in messages for line in re.findall(RECALLED, message.text)]


def this_turn(messages: list[Message]) -> list[Message]:
    return list(takewhile(lambda message: message.source != "person", reversed(messages)))[::-1]


def last_step(messages: list[Message]) -> tuple[Form | None, Json, str]:
    """The form, arguments and result of this turn's newest call, whatever drafts have been sent back since."""
    steps = [message for message in this_turn(messages) if message.calls or message.role == "tool"]
    if len(steps) < 2 or not steps[-2].calls:
        return None, {}, ""
    return form_of(steps[-2].calls[0]), steps[-2].calls[0].arguments, steps[-1].text


def subject(text: str) -> set[str]:
    """The starts of its words, and each pair of Chinese characters."""
    plain = re.sub(FILLERS, " ", text.casefold())
    starts = {word.removesuffix("s")[:5] for word in re.findall("[a-z]{3,}", plain)}
    return starts | set(re.findall(f"(?=({CHINESE}{{2}}))", plain))


def pieces(text: str) -> list[str]:
    """What it may put together, when it is held to the person's own words."""
    words = re.findall(rf"{CHINESE}|(?:(?!{CHINESE})[\w'’])+", text)
    return [*words, *map(str.capitalize, words)]


def order_in(text: str) -> str:
    """The clauses that say what to do with a reminder, as another may give only the reason. All, if they name none."""
    clauses = re.split(CLAUSE_END, text)
    if pointing := [place for place, clause in enumerate(clauses) if re.search(THAT_ONE, clause)]:
        return " ".join(clauses[: pointing[0] + 1])
    orders = " ".join(re.sub(ORDER, " ", clause) for clause in clauses if re.search(ORDER, clause))
    return orders if subject(orders) else text
