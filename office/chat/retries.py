"""Whether a failed call was made good, so that the person need not hear of it."""

import re

from office.core.messages import Message, ToolCall
from office.core.text import WORD, fold

ABOUT = ("path", "name", "replaces", "message")
"""The arguments that say which thing a call is about."""
SAYS_LITTLE = r"\.[a-z]\w*|\b(?:the|to|my|for|call|ring|buy|pay|take|book)\b|[给打电话买]"


def is_retried(failed_id: str, succeeded: set[str], messages: list[Message]) -> bool:
    """By a call of the same tool, made after the error was seen, and not plainly about something else."""
    error = next((message.text for message in messages if message.call_id == failed_id), "")
    for index, message in enumerate(messages):
        if failed := next((call for call in message.calls if call.id == failed_id), None):
            later = [call for step in messages[index + 1 :] for call in step.calls if call.id in succeeded]
            return any(call.name == failed.name and _may_be_one_thing(failed, call, error) for call in later)
    return False


def _may_be_one_thing(failed: ToolCall, retry: ToolCall, error: str) -> bool:
    """An id, or a name in another script, may stand for anything. The error may have offered the right name."""
    first, second = _subject(failed), _subject(retry)
    if not (first and second) or min(first).isascii() != min(second).isascii():
        return True
    return bool(first & second) or second <= _starts(error)


def _subject(call: ToolCall) -> set[str]:
    return _starts(" ".join(str(call.arguments.get(key) or "") for key in ABOUT))


def _starts(text: str) -> set[str]:
    """Of its words, so that "dental" is "dentist"."""
    return {word[:4] for word in re.findall(WORD, re.sub(SAYS_LITTLE, " ", fold(text)))}
