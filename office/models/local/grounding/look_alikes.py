"""A reminder that is not there is not taken for one that is worded like it: flat 14 for flat 12, Marta for Pavel."""

import re
from collections.abc import Iterator
from itertools import product

from office.core.messages import Message
from office.models.local.grounding.chat import Chat, Limits, name_of
from office.models.local.grounding.reminders import WHEN
from office.models.local.reading import order_in

CHANGES = ("move_reminder", "cancel_reminder")
SPARES_IT = r"(?i)\b(?:other|instead|all|both|except)\b|另|别的|其[他它]|所有|全部|除了"
FIGURES = r"\d+[a-z]?|[一二三四五六七八九十]+"
NO_FRAME = (
    r"(?i)the|an?|my|our|to|at|by|for|on|in|of|from|until|till|and|or|is|it|up|out|off|every|take|than|before|after"
    r"|about|with|\w+day|today|tomorrow|jan\w*|feb\w*|mar|march|apr\w*|may|june?|july?|aug\w*|sep\w*|oct\w*|nov\w*|dec\w*"
    r"|mon|tues?|wed|thu|thurs?|fri|sat|sun|reminders?|one|next|this|that|pay|buy|give|bring|dr"
    r"|mum|mom|mummy|mother|dad|daddy|father|gran\w*|nan|nana"
)
NUMBER = r"\d+[a-zA-Z]?\b(?![:./]\d| ?(?:[ap]\.?m|o['’]clock|min|hours?|days?|weeks?|h\b))"
NAME = r"[A-Z][a-z]+\b"
FRAMES = (
    rf"\b(?P<before>[A-Za-z]+) (?P<slot>{NUMBER})",
    rf"\b(?P<before>[A-Za-z]+) (?P<slot>{NAME})",
    r"\b(?P<slot>gas|water|phone|rent|tax|internet|insurance)(?P<after> bill)",
    r"(?P<slot>\d+|[一二三四五六七八九十]+)(?P<after>号[楼房线床]|单元|[床楼室栋])",
    r"(?P<before>[老小给])(?P<slot>[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐])",
    r"(?P<slot>水|电|燃气|物业|话|网|学)(?P<after>费)",
)
"""Each has a `slot` that tells one thing from another of its kind."""


def second_try(chat: Chat, written: Message) -> Limits | None:
    """It is made to ask for the reminder in the person's words, so that the tool says there is none."""
    names = chat.choices("reminder") if written.calls or chat.made else []
    alike = {name: words for name in names if (words := _missing(chat, name))}
    picks = [
        str(call.arguments.get("replaces") or call.arguments.get("name"))
        for call in written.calls
        if name_of(call) in CHANGES
    ]
    if not alike:
        return None
    if not any(name_of(made) in CHANGES for made in chat.made):
        return next((Limits(choices={"job": [alike[pick]]}) for pick in picks if pick in alike), None)
    if written.text in (WHEN("en"), WHEN("zh")):  # with nothing to cancel, it turns to setting one
        return Limits(closed=(*CHANGES, "set_reminder"))
    return Limits(closed=CHANGES) if any(pick in alike or pick not in names for pick in picks) else None


def _missing(chat: Chat, picked: str) -> str:
    """The words for a thing of the picked one's kind that has no reminder, if nobody has spoken of the picked one."""
    spoken, listed = f"{chat.before}\n{chat.newest}", "\n".join(chat.choices("reminder"))
    pairs = (
        pair
        for pattern in FRAMES
        for pair in product(_filled(pattern, picked), _filled(pattern, order_in(chat.newest)))
    )
    for (frame, own, _), (its_frame, other, words) in pairs:
        is_short_for_it = own.isalpha() and own[:3] == other[:3]  # Ann for Anna
        is_spelt_otherwise = own.isascii() != other.isascii()  # 3 for 三
        if frame == its_frame and not (
            is_spelt_otherwise or _has(own, spoken) or _has(other, listed) or is_short_for_it
        ):
            return "" if chat.says(SPARES_IT) else words
    return ""


def _filled(pattern: str, text: str) -> Iterator[tuple[str, str, str]]:
    """Each frame, what fills it, and the two together."""
    for found in re.finditer(f"(?=({pattern}))", text):
        before, after = (found.groupdict().get(side) or "" for side in ("before", "after"))
        is_whole = not (found["slot"][0].isnumeric() and text[: found.start("slot")][-1:].isnumeric())
        if is_whole and not any(re.fullmatch(NO_FRAME, part) for part in (before, found["slot"])):
            yield f"{before}|{after}".casefold(), found["slot"].casefold(), found[1]


def _has(word: str, text: str) -> bool:
    """A number counts only whole."""
    return word in (re.findall(FIGURES, text.casefold()) if word[0].isnumeric() else text.casefold())
