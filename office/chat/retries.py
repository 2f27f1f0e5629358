"""Whether a failed call was made good, so that the person need not hear of it."""

import re

from office.core.messages import Message, ToolCall
from office.core.text import CHINESE

ABOUT = ("path", "name", "replaces", "message")
"""The arguments that say which thing a call is about."""


def is_retried(failed_id: str, succeeded: set[str], messages: list[Message]) -> bool:
    """By a call of the same tool, made after the error was seen, and not plainly about something else."""
    error = next((message.text for message in messages if message.call_id == failed_id), "")
    steps = [message.calls for message in messages if message.calls]
    return any(
        call.id in succeeded and call.name == failed.name and _may_be_one_thing(failed, call, error)
        for index, step in enumerate(steps)
        for failed in step
        if failed.id == failed_id
        for later in steps[index + 1 :]
        for call in later
    )


def _may_be_one_thing(failed: ToolCall, retry: ToolCall, error: str) -> bool:
    """The error may have offered the right name or id."""
    first, second = _subject(failed), _subject(retry)
    return not (first and second) or bool(first & second) or second <= _words(error)


def _subject(call: ToolCall) -> set[str]:
    return _words(" ".join(str(call.arguments.get(key) or "") for key in ABOUT))


def _words(text: str) -> set[str]:
    plain = re.sub(r"\.[a-z]\w*|\b(?:the|to|my|for)\b", " ", text.casefold())
    return set(re.findall(rf"{CHINESE}|(?:(?!{CHINESE})[^\W_])+", plain))
