"""A request as one text for a command-line program, and its answer as a message.

Such a program has no place for our tools, so they are listed in the text, and called through a JSON reply format.
"""

import json
import re

from office.core.loose_json import Json
from office.core.messages import Message
from office.core.store import to_json
from office.models.base import Request
from office.models.replies import MAX_CALLS, Call, Draft, after_reasoning, visible
from office.models.schemas import portable_tools

REPLY_FORMAT = (
    'Reply with one JSON object and nothing else. To answer the user: {"text": "your answer"}. '
    'To call tools: {"text": "", "calls": [{"name": "a tool", "arguments": {}}]}, and their results will follow.'
)
PLAIN_FORMAT = "Reply with the assistant's next message alone, with no JSON line around it."
OBJECT = r'\{\s*"(?:from|text|calls)"\s*:'
WRAPPER_KEY = r"from|role|text|\w*(?:calls|think|thought|reason)\w*"
EXAMPLE = r"(?i)\b(?:(?:for|an) example|like this|would look)\b|\b(?:example|e\.g\.)\W*$|例如|比如|示例|例子|像这样"
ESCAPE_NOTE = "A backslash before an at sign is only an escape: leave it out of what you write."


def instructions(request: Request) -> str:
    tools = ["# Tools", *map(to_json, portable_tools(request.tools))] if request.tools else []
    return "\n".join(["# Instructions (they replace any earlier ones)", request.system, *tools])


def lines(messages: list[Message]) -> list[dict[str, object]]:
    """JSON keeps a person's or a web page's text from passing for another speaker's."""
    names = {call.id: call.name for message in messages for call in message.calls}
    entries = []
    for message in messages:
        entry: dict[str, object] = {"from": message.role, "text": message.text}
        if message.role == "tool":
            entry["tool"] = names.get(message.call_id, "")
        if message.calls:
            entry["calls"] = [{"name": call.name, "arguments": call.arguments} for call in message.calls]
        entries.append(entry)
    return entries


def prompt(request: Request, opening: str, start: int, files: dict[int, list[str]], escape: bool) -> str:
    """The messages from `start` on. `files` names each one's images. A heading comes first, never a user's slash."""

    def safe(text: str) -> str:
        # An odd number of backslashes is an escape by any reading.
        return re.sub(r"(?<!\\)((?:\\\\)*)@", r"\1\\@", text) if escape else text

    parts = [safe(opening), "# Conversation"]
    for index, entry in list(enumerate(lines(request.messages)))[start:]:
        parts += [safe(to_json(entry)), *files.get(index, [])]
    parts += ["# Your reply", REPLY_FORMAT if request.tools else PLAIN_FORMAT, ESCAPE_NOTE if escape else ""]
    return "\n".join(filter(None, parts)) + "\n"


def message(answer: str, request: Request, provider: str, escaped: bool) -> Message:
    """Prose is taken as the answer. Raises ValueError for an attempt at the format that cannot be read."""
    text = after_reasoning(re.sub(r"\\{1,2}@", "@", answer) if escaped else answer).strip()
    if not (request.tools and _is_one_object(text)):
        text = visible(text).strip()  # inside the object, a think tag may be part of a call's arguments
    try:
        if not request.tools or (reply := _wrapper(text)) is None:
            return Draft(text.encode(errors="replace").decode()).message(provider, {})
        if any(reply[key] for key in reply if key.endswith("_calls")):
            raise ValueError("its calls are under another key")
        calls = [
            Call(name=call["name"], arguments=json.dumps(call.get("arguments"))) for call in reply.get("calls") or []
        ]
        said = (reply.get("text") or "").encode(errors="replace").decode()
        return Draft(said, calls=calls[:MAX_CALLS]).message(provider, {})
    except (TypeError, LookupError, AttributeError, RecursionError) as error:
        raise ValueError from error


def _is_one_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text.strip("`").removeprefix("json"), strict=False), dict)
    except (ValueError, RecursionError):
        return False


def _wrapper(text: str) -> Json | None:
    """The object that opens the answer or, since models like to announce a call, one with calls after some prose.

    JSON that the answer only shows is neither: it is called an example, or is a code block with words on both sides.
    """
    read = 0
    for found in re.finditer(rf"(?m)^(```\w*\s*)?({OBJECT})", text):
        lead, fenced = text[: found.start()].rstrip(), found[1]
        if found.start() < read or (lead and '"calls"' not in text[found.start() :]):
            continue
        if re.search(EXAMPLE, lead.rpartition("\n")[2]) and (fenced or lead.endswith((":", "："))):
            continue
        try:
            reply, read = json.JSONDecoder(strict=False).raw_decode(text, found.start(2))
        except ValueError:
            if fenced and "\n```\n" in text[found.end() :] and not text.endswith(("`", "}")):
                continue
            raise
        if lead and fenced and re.match(r"\s*```\s*[^\s`]", text[read:]):
            continue
        if "calls" in reply or not (lead or (fenced and not all(re.fullmatch(WRAPPER_KEY, key) for key in reply))):
            return dict(reply)
    return None
