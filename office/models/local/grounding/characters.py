"""A Chinese reminder that it copies, from the person's words or from the list, keeps its characters.

The model spells a rare one byte by byte, and can get the last byte wrong: 拔枪 comes out as 拔枣. Common ones share
their first bytes too, as 一 and 三 do, so nothing is touched that it may have worded or worked out itself.
"""

import re

from msgspec.structs import replace

from office.core.messages import ToolCall
from office.core.text import CHINESE
from office.models.local.grounding.chat import FIGURE, Chat, name_of

WORKED_OUT = f"{FIGURE}|[今明昨上下]"


def as_written(chat: Chat, call: ToolCall) -> ToolCall:
    text = call.arguments["message"] if name_of(call) == "set_reminder" else ""
    seen = {*"".join(message.text for message in chat.messages)}
    strange = [character for character in text if character not in seen]
    if len(text) < 2 or len(strange) != 1 or not re.match(CHINESE, strange[0]) or re.match(WORKED_OUT, strange[0]):
        return call
    before, _, after = text.partition(strange[0])
    for meant in re.findall(f"{re.escape(before)}(.){re.escape(after)}", chat.newest):
        if meant.encode()[:-1] == strange[0].encode()[:-1]:
            return replace(call, arguments=call.arguments | {"message": before + meant + after})
    return call


def as_listed(chat: Chat, call: ToolCall) -> ToolCall:
    key = {"move_reminder": "replaces", "cancel_reminder": "name"}.get(name_of(call), "")
    name, names = call.arguments.get(key, ""), chat.choices("reminder") if key else []
    said = "".join(chat.said)
    meant = [listed for listed in names if _is_one_byte_off(name, listed, said)]
    return replace(call, arguments=call.arguments | {key: meant[0]}) if len(meant) == 1 and name not in names else call


def _is_one_byte_off(written: str, listed: str, said: str) -> bool:
    """In a character that the person did not write: if they did, they may mean a reminder that is not there."""
    slips = [(own, right) for own, right in zip(written, listed, strict=False) if own != right]
    if len(written) != len(listed) or len(written) < 2 or len(slips) != 1:
        return False
    [(own, right)] = slips
    is_strange = re.match(CHINESE, own) and own not in said and not re.match(WORKED_OUT, own)
    return bool(is_strange) and own.encode()[:-1] == right.encode()[:-1]
