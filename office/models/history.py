"""Turns stored history into a request that a given provider accepts. One bad message would fail every later turn."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from office.core.loose_json import Json
from office.core.messages import Message, ToolCall, event
from office.core.store import to_json
from office.models.base import Request
from office.models.presets import Quirks
from office.models.schemas import portable_name, portable_tools
from office.models.settings import ProviderSettings

OPENING = "(The conversation begins.)"
GO_ON = "(Go on.)"
NO_RESULT = "Error: this call was interrupted, and its outcome is unknown."
NO_OUTPUT = "(no output)"
NO_IMAGE = "[An image was here. This model cannot see it.]"
FOREIGN_SIGNATURE = "skip_thought_signature_validator"
MAX_CALL_ID = 40


def request_body(request: Request, provider: str, settings: ProviderSettings, quirks: Quirks) -> Json:
    """What changes least comes first, so that one request is a prefix of the next."""
    vision = settings.vision and "no_images" not in quirks
    author = None if "no_old_reasoning" in quirks else provider
    messages = _paired([_readable(message, author, vision) for message in request.messages])
    history = _in_turns(map(_as_text, messages) if "alternate" in quirks else messages)
    form = _responses_body if "responses" in quirks else _chat_body
    return form(request, history, settings, quirks) | settings.extra_body


def _readable(message: Message, provider: str | None, vision: bool) -> Message:
    """Without another provider's extras, and without images where they cannot go."""
    if message.provider != provider and (message.extras or message.calls):
        message = replace(message, extras={}, calls=[replace(call, extras={}) for call in message.calls])
    if message.images and not (vision and message.role == "user"):
        message = replace(message, images=[], text=_joined(message.text, NO_IMAGE))
    return message


def _paired(messages: list[Message]) -> Iterator[Message]:
    """Each call is followed at once by one result, under an id of its own. A result with no call is dropped."""
    results: defaultdict[str, deque[Message]] = defaultdict(deque)
    for message in messages:
        if message.role == "tool":
            results[message.call_id].append(message)
    used: set[str] = set()
    for message in messages:
        if message.role == "assistant" and message.calls:
            calls, answers = [], []
            for call in message.calls:
                text = results[call.id].popleft().text if results[call.id] else call.error or NO_RESULT
                if call.id in used or not 0 < len(call.id) <= MAX_CALL_ID:
                    call = replace(call, id=f"call_renamed_{len(used)}")
                used.add(call.id)
                calls.append(call)
                answers.append(Message("tool", text if text.strip() else NO_OUTPUT, call_id=call.id))
            yield replace(message, calls=calls)
            yield from answers
        elif message.role != "tool" and (message.text.strip() or message.images):
            yield message


def _as_text(message: Message) -> Message:
    if message.role == "tool":
        return event(f"[Tool result]\n{message.text}")
    calls = [f"[Called {call.name} with {to_json(call.arguments)}]" for call in message.calls]
    return replace(message, text=_joined(message.text, *calls), calls=[])


def _in_turns(messages: Iterator[Message]) -> list[Message]:
    """The user speaks first, the assistant not last, and neither twice in a row."""
    turns: list[Message] = []
    for message in messages:
        if not turns and message.role != "user":
            turns.append(event(OPENING))
        if turns and turns[-1].role == message.role != "tool":
            earlier = turns.pop()
            message = replace(message, text=_joined(earlier.text, message.text), images=earlier.images + message.images)
        turns.append(message)
    if not turns or turns[-1].role == "assistant":
        turns.append(event(GO_ON))
    return turns


def _joined(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text.strip())


def _chat_body(request: Request, history: list[Message], settings: ProviderSettings, quirks: Quirks) -> Json:
    body: Json = {"model": settings.model}
    if request.tools:
        body["tools"] = [{"type": "function", "function": tool} for tool in portable_tools(request.tools)]
    system = [{"role": "system", "content": request.system}] if request.system.strip() else []
    body["messages"] = system + [_chat_message(message, quirks) for message in history]
    if settings.thinking is not None:
        body |= settings.known.thinking(settings.thinking)
    if request.tools and "effort_none" in quirks:
        body["reasoning_effort"] = "none"
    if settings.max_tokens:
        body["max_completion_tokens" if "completion_cap" in quirks else "max_tokens"] = settings.max_tokens
    if request.json_schema and "json_schema" in quirks:
        shape = {"name": "reply", "schema": request.json_schema}
        body["response_format"] = {"type": "json_schema", "json_schema": shape}
    if request.watcher or "stream" in quirks:
        body["stream"] = True
        if "no_stream_options" not in quirks:
            body["stream_options"] = {"include_usage": True}
    return body


def _chat_message(message: Message, quirks: Quirks) -> Json:
    if message.role == "tool":
        return {"role": "tool", "tool_call_id": message.call_id, "content": message.text}
    if message.role == "user":
        images = [{"type": "image_url", "image_url": {"url": url}} for url in message.images]
        return {"role": "user", "content": _parts("text", message.text) + images if images else message.text}
    wire: Json = {"role": "assistant", "content": message.text if message.text.strip() else None}
    if "echo_reasoning" in quirks:
        wire["reasoning_content"] = message.extras.get("reasoning_content") or " "
    if "reasoning_details" in message.extras:
        wire["reasoning_details"] = message.extras["reasoning_details"]
    if message.calls:
        wire["tool_calls"] = [
            {"id": call.id, "type": "function", "function": _function(call)} | _only(call.extras, "extra_content")
            for call in message.calls
        ]
        if "signatures" in quirks:
            wire["tool_calls"][0].setdefault("extra_content", {"google": {"thought_signature": FOREIGN_SIGNATURE}})
    return wire


def _responses_body(request: Request, history: list[Message], settings: ProviderSettings, quirks: Quirks) -> Json:
    body: Json = {"model": settings.model}
    if request.tools:
        body["tools"] = [{"type": "function", **tool, "strict": False} for tool in portable_tools(request.tools)]
    body["instructions"] = request.system
    body["input"] = [item for message in history for item in _items(message)]
    body |= {"store": False, "include": ["reasoning.encrypted_content"]}
    if settings.max_tokens:
        body["max_output_tokens"] = settings.max_tokens
    if request.watcher or "stream" in quirks:
        body["stream"] = True
    return body


def _items(message: Message) -> Iterator[Json]:
    if message.role == "tool":
        yield {"type": "function_call_output", "call_id": message.call_id, "output": message.text}
    elif message.role == "user":
        images = [{"type": "input_image", "image_url": url} for url in message.images]
        yield {"role": "user", "content": _parts("input_text", message.text) + images if images else message.text}
    else:
        # Reasoning must be followed by an item that came with it, so text merged in from elsewhere goes before.
        content = [part | {"annotations": []} for part in _parts("output_text", message.text)]
        said = {"type": "message", "role": "assistant", "status": "completed", "content": content}
        own = _only(message.extras, "id")
        if content and not own:
            yield {"role": "assistant", "content": message.text}
        yield from message.extras.get("reasoning_items", [])
        if content and own:
            yield said | own
        for call in message.calls:
            yield {"type": "function_call", "call_id": call.id} | _function(call) | _only(call.extras, "id")


def _function(call: ToolCall) -> Json:
    return {"name": portable_name(call.name), "arguments": to_json(call.arguments)}


def _parts(kind: str, text: str) -> list[Any]:
    return [{"type": kind, "text": text}] if text.strip() else []


def _only(extras: Json, key: str) -> Json:
    return {key: extras[key]} if key in extras else {}
