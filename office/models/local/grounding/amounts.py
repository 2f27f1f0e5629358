"""An amount in a file becomes the one that the person gave, or changes by it. In its head it gets the sum wrong."""

import re
from decimal import Decimal

from office.core.messages import Message, ToolCall
from office.models.local.grounding.chat import DOCUMENT, FIGURE, Chat, Limits, has_acted, name_of
from office.models.local.grounding.sums import AMOUNT

IN_ENGLISH = "one two three four five six seven eight nine ten eleven twelve"
IN_WORDS = {
    word: count for words in (IN_ENGLISH.split(), "一二三四五六七八九十") for count, word in enumerate(words, 1)
}
IN_WORDS["两"] = 2
NO_AMOUNT = rf"(?i){DOCUMENT}|\b(?:that|this|the \w+) one\b|一[下共直起]|[这那]一"
NEEDS_MORE_THAN_A_SUM = (
    r"(?i)%|\dk\b|\b(?:a|an|couple|pair|dozen|each|per|times|twice|double|triple|percent|quarter|third|both|too|also"
    r"|hours?|hrs?|days?|weeks?|months?|years?|kg|kilos?|p|cents?)\b|\d(?:h|kg|p)\b|round|[倍折半每各打俩仨毛角也]"
    r"|[\d一两二三四五六七八九十]个?(?:成|小时|钟头|天|周|星期|月|年|公斤)"
)
"""A share, a further amount without a figure, or a unit that may not be the line's."""
MORE = (
    r"(?i)\b(?:another #|add #(?! (?:as|in place)\b)|(?:up|increased?|raised?) by #)|\badd (?:those|them|that) on\b"
    r"|(?:又[进买到来收存]|[加涨多]|增加|补)了?#|加上去"
)
LESS = (
    r"(?i)\b(?:(?:sold|used|ate|subtract|deduct)(?: another)? #|(?:down|reduced?|lowered?) by #)"
    r"|\b(?:take|knock) (?:#|that|those|them) off\b|(?:[卖用吃花划扣减降少][掉去出]?了|减[掉去少]?|扣掉?)#|[减扣]掉"
)
"""A # stands for the amount."""
IS_THE_TOTAL = (
    r"(?i)\b(?:to|now|only|left|total|altogether|in all|so far|should|actually|not|wrong|meant)\b"
    r"|剩|[一总]共|总数|[改换变][成为]|现在|应该|不是|错"
)
SPEAKS_OF_A_TALLY = r"(?i)\b(?:sold|sales|used|spent|paid|eaten|owe\w*)\b|销|已[卖用售付]|[卖用]出|支出|花[费销了]|欠"
"""In a file of what was sold or spent, a sale adds."""


def second_try(chat: Chat, written: Message) -> Limits | None:
    if [*map(name_of, written.calls)] != ["replace_line"] or has_acted(chat) or chat.says(NEEDS_MORE_THAN_A_SUM):
        return None
    old, new = (written.calls[0].arguments[key] for key in ("old", "new"))
    if not (change := _change(old, new)) or not (step := _amount_said(chat, old, new)):
        return None
    was, becomes = change
    meant = [amount for amount in _outcomes(chat, Decimal(was), step) if amount >= 0]
    if not meant or Decimal(becomes[0]) in meant:
        return None
    lines = [_with(becomes, amount) for amount in meant]
    return Limits(only=("replace_line",), choices={"words": [old], "new-line": lines})


def is_counted_in(call: ToolCall, step: list[ToolCall]) -> bool:
    """It raises a line's amount, and adds the difference as a line of its own too."""
    if name_of(call) != "add_to_file":
        return False
    for edit in (other.arguments for other in step if name_of(other) == "replace_line"):
        if change := _change(edit["old"], edit["new"]):
            was, becomes = change
            if call.arguments["content"].strip() == _with(becomes, Decimal(becomes[0]) - Decimal(was)):
                return True
    return False


def _with(place: re.Match[str], amount: Decimal) -> str:
    return f"{place.string[: place.start()]}{amount}{place.string[place.end() :]}"


def _change(old: str, new: str) -> tuple[str, re.Match[str]] | None:
    """The one amount that differs, before and after, in a line that is otherwise the same."""
    if re.sub(AMOUNT, "#", old) != re.sub(AMOUNT, "#", new) or re.search(r"\d[, ]\d{3}\b|\b0\d", old):
        return None
    pairs = zip(re.findall(AMOUNT, old), re.finditer(AMOUNT, new), strict=True)
    changes = [(was, becomes) for was, becomes in pairs if was != becomes[0]]
    return changes[0] if len(changes) == 1 else None


def _amount_said(chat: Chat, old: str, new: str) -> Decimal | None:
    """The message's only figure, apart from one that names the line."""
    labels = {*re.findall(AMOUNT, old)} & {*re.findall(AMOUNT, new)}
    said = [figure for figure in re.findall(FIGURE, re.sub(NO_AMOUNT, " ", chat.newest)) if figure not in labels]
    if len(said) != 1:
        return None
    figure = str(IN_WORDS.get(said[0].lower(), said[0]))
    return Decimal(figure) if re.fullmatch(r"\d+(?:\.\d+)?", figure) else None


def _outcomes(chat: Chat, was: Decimal, step: Decimal) -> list[Decimal]:
    """What the line's amount may become. In doubt, the model chooses among all three."""
    said = re.sub(FIGURE, "#", re.sub(NO_AMOUNT, " ", chat.newest))
    is_less, is_more = re.search(LESS, said), re.search(MORE, said)
    if (
        re.search(IS_THE_TOTAL, said)
        or re.search(SPEAKS_OF_A_TALLY, chat.messages[-1].text)
        or not (is_less or is_more)
    ):
        return [step, was + step, was - step]
    return [was + step, was - step] if is_less and is_more else [was - step] if is_less else [was + step]
