"""Makes a request fit a model's window: older turns go first, then the longest texts of this turn shrink."""

import dataclasses
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from office.core.messages import Message
from office.core.store import to_json
from office.core.text import count_tokens
from office.models.base import Request

MESSAGE_TOKENS = 12
CALL_TOKENS = 32
IMAGE_TOKENS = 1000
SHORTEST_TEXT = 120
USER_SHARE = 4
"""What the person wrote may stay this many times as long as a tool's result."""


def room(window: int) -> int:
    """What the request may take; the rest is for the reply."""
    return window - min(window // 8, 8192)


def size(request: Request) -> int:
    return _fixed_size(request) + sum(map(_size, request.messages))


def fit(request: Request, window: int) -> Request:
    """Where even the shortest form is too long, that is returned: the estimate is cautious, and it may still pass."""
    budget = max(room(window) - _fixed_size(request), window // 8)
    messages = request.messages
    if sum(map(_size, messages)) <= budget:
        return request
    starts = _turn_starts(messages)
    current = starts[-1] if starts else 0
    # Left whole, one long result in the last turn would push out the answer that the person is now asking about.
    limit = max(budget // 4, SHORTEST_TEXT)
    older = [_limited(m, limit) if m.role != "assistant" or m.calls else m for m in messages[:current]]
    messages = older + messages[current:]
    kept = messages[_cut(list(map(_size, messages)), starts, budget) :]
    if sum(map(_size, kept)) > budget:
        kept = _shrunk(kept, budget)
    return dataclasses.replace(request, messages=kept)


def _fixed_size(request: Request) -> int:
    return count_tokens(request.system + to_json(request.tools))


def _size(message: Message) -> int:
    calls = sum(CALL_TOKENS + count_tokens(to_json(call.arguments)) for call in message.calls)
    text = count_tokens(message.text + message.extras.get("reasoning_content", ""))
    return MESSAGE_TOKENS + text + calls + IMAGE_TOKENS * len(message.images)


def _cut(sizes: list[int], starts: list[int], budget: int) -> int:
    """Where the history starts.

    It replays the chat's growth, and drops to half the budget whenever that is passed. So the start stays where it is
    for many turns, and the provider's cache hits, with nothing to remember between calls.
    """
    start = total = 0
    for index, tokens in enumerate(sizes):
        total += tokens
        if total > budget:
            while starts and starts[0] <= index and total > budget // 2:
                total -= sum(sizes[start : starts[0]])
                start = starts.pop(0)
    return start


def _turn_starts(messages: list[Message]) -> list[int]:
    """The user messages that open a turn. A hint, or something typed in the middle of a turn, opens none."""
    return [
        index
        for index, (before, message) in enumerate(pairwise(messages), 1)
        if message.role == "user"
        and message.source != "hint"
        and (message.turn != before.turn if message.turn else before.role == "assistant")
    ]


def _shrunk(messages: list[Message], budget: int) -> list[Message]:
    """With the largest limit on each text that fits."""
    low, high = SHORTEST_TEXT, budget * 3
    while high - low > low // 20:
        middle = (low + high) // 2
        if sum(_size(_limited(message, middle)) for message in messages) <= budget:
            low = middle
        else:
            high = middle
    return [_limited(message, low) for message in messages]


def _limited(message: Message, limit: int) -> Message:
    extras = message.extras
    if "reasoning_content" in extras:
        extras = extras | {"reasoning_content": _clipped(extras["reasoning_content"], limit)}
    return replace(
        message,
        text=_clipped(message.text, limit * USER_SHARE if message.role == "user" else limit),
        calls=[
            replace(call, arguments={key: _argument(value, limit) for key, value in call.arguments.items()})
            for call in message.calls
        ],
        extras=extras,
    )


def _argument(value: Any, limit: int) -> Any:
    text = value if isinstance(value, str) else to_json(value)
    return value if len(text) <= limit else _clipped(text, limit)


def _clipped(text: str, limit: int) -> str:
    """Its start and its end, with a note between them."""
    if len(text) <= limit + SHORTEST_TEXT:
        return text
    tail = limit // 4
    note = f"\n[{len(text) - limit} characters are left out here, to fit the model's window]\n"
    return text[: limit - tail] + note + text[-tail:]
