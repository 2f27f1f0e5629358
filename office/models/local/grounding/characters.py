"""A rare Chinese character is copied as the person wrote it.

The model spells one byte by byte, and can get the last byte wrong: 拔枪 comes out as 拔枣.
"""

import re
from functools import partial

from msgspec.structs import replace

from office.core.messages import ToolCall
from office.core.text import CHINESE
from office.models.local.grounding.chat import Chat, name_of

FREE_TEXT = ("message", "fact", "content", "new", "query", "title")


def as_written(chat: Chat, call: ToolCall) -> ToolCall:
    texts = {key: text for key in FREE_TEXT if isinstance(text := call.arguments.get(key), str) and name_of(call)}
    meant = partial(_meant, chat.newest, {*"".join(message.text for message in chat.messages)})
    return replace(call, arguments=call.arguments | {key: re.sub(CHINESE, meant, text) for key, text in texts.items()})


def _meant(said: str, seen: set[str], character: re.Match[str]) -> str:
    """For one that stands nowhere in the chat: one that it left out, with the same first bytes and neighbours."""
    text, place = character.string, character.start()
    if character[0] in seen:
        return character[0]
    before, after = text[max(place - 1, 0) : place].strip(), text[place + 1 : place + 2].strip()
    for other in re.findall(f"{re.escape(before)}(.){re.escape(after)}", said) if before or after else []:
        if other.encode()[:-1] == character[0].encode()[:-1] and other not in text:
            return str(other)
    return character[0]
