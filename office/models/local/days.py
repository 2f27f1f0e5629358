"""Tells a small model which day "tomorrow" is, beside what it has just read. By itself it picks today's line."""

import re
from datetime import date, timedelta

from msgspec.structs import replace

from office.core.messages import Message
from office.core.near_days import DAYS_AWAY
from office.models.local.grounding.chat import Chat, name_of

ANY_DAY = "|".join(DAYS_AWAY)
SPELLINGS = {
    r"\btmrw?\b": "tomorrow",
    r"(?<!the )\b(?=day (?:after tomorrow|before yesterday))": "the ",
    rf"\b(?:(?:weeks?|fortnight)(?: from| ago)?|(?:day|month|year)s? (?:from|ago)) (?:{ANY_DAY})": "",
    r"\b(?:the|my|our|your|his|her|their) (?:very )?last night|\blast night of\b": "",
    "(?<![小说证])明后天": "明天后天",
    "(?<![小说证])明[早晚儿]": "明天",
    "昨晚": "昨天",
    "[目以之然今最当提午饭雨][前后]天|[前后]天(?=津|天(?!气))|先天.*后天": "",
}
"""Other ways to write those words, and what only looks like one."""
READS = ("read_file", "search_web", "open_link", "recall")


def with_the_days(chat: Chat, shown: list[Message]) -> list[Message]:
    last = shown[-1]
    if not (last.role == "tool" and name_of(chat.made[-1]) in READS and (clock := chat.clock())):
        return shown
    said, today = chat.newest.lower(), date.fromisoformat(clock["date"])
    for spelling, usual in SPELLINGS.items():
        said = re.sub(spelling, usual, said)
    notes = [_note(word, today + timedelta(DAYS_AWAY[word])) for word in re.findall(ANY_DAY, said)]
    return [*shown[:-1], replace(last, text="\n".join([last.text, *dict.fromkeys(notes)]))]


def _note(word: str, day: date) -> str:
    if word.isascii():
        return f"[{word.capitalize()} is {day:%A}, {day.day} {day:%B}.]"
    return f"[{word}是周{'一二三四五六日'[day.weekday()]}，{day.month}月{day.day}日。]"
