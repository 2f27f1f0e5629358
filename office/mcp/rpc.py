"""JSON-RPC over any transport: ids, replies that come in any order, and what the server asks of us.

The text of each error completes a sentence that starts with the server's name.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from threading import Event
from typing import Protocol

from office.core.clock import Clock
from office.core.loose_json import Json, loads
from office.core.text import shorten
from office.core.workers import Pool
from office.models.transport import CHECK_SECONDS

MAX_MESSAGE_BYTES = 32 << 20
CHANGES = ("notifications/tools/list_changed", "notifications/subscriptions/acknowledged")

Check = Callable[[], None] | None
"""Called while waiting, and raises to give up. With None, the wait lasts as long as the connection."""


class McpError(Exception):
    """The request got no answer, and may or may not have run."""


class Late(McpError):
    pass


class Declined(McpError):
    """The request was turned down."""


class NotSent(Declined):
    """The connection was over before the request was taken, so it is safe to send on the next one."""


class Unreached(Declined):
    """No connection could be made, so the request was not sent."""


class RpcError(Declined):
    def __init__(self, error: object) -> None:
        fields = error if isinstance(error, dict) else {"message": error}
        self.code = fields.get("code")
        super().__init__(shorten(f"answered with error {self.code}: {fields.get('message')}", 1000).rstrip("."))


def within(clock: Clock, seconds: float, check: Check = None) -> Callable[[], None]:
    """A check that also raises Late, once the time is up."""
    deadline = clock.monotonic() + seconds

    def in_time() -> None:
        if check:
            check()
        if clock.monotonic() >= deadline:
            raise Late(f"did not answer within {seconds:g} s")

    return in_time


class Wire(Protocol):
    """A transport. It hands whatever arrives to its `Peer`."""

    def send(self, message: Json, headers: Mapping[str, str], check: Check) -> None: ...

    def close(self) -> None: ...


class Peer:
    """One connection. `changed` is called when the tools may have changed, or the connection has ended."""

    def __init__(self, open_wire: Callable[["Peer"], Wire], changed: Callable[[], None]) -> None:
        self.changed = changed
        self.headers: dict[str, str] = {}
        """Go with every message, where the transport has headers."""
        self.ended = Event()
        self.why = ""
        self._ids = count(1)
        self._asides = Pool("mcp-aside", 2)
        self._waiting: dict[int, SimpleQueue[Json | None]] = {}
        self.wire = open_wire(self)

    def new_id(self) -> int:
        return next(self._ids)

    def request(self, number: int, method: str, params: Json, check: Check, headers: Mapping[str, str]) -> Json:
        replies = self._waiting[number] = SimpleQueue()
        try:
            if self.ended.is_set():
                raise NotSent(self.why)
            message = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            self.wire.send(message, self.headers | dict(headers), check)
            reply = _next(replies, check)
        finally:
            del self._waiting[number]
        if reply is None:
            raise McpError(self.why)
        if reply.get("error") is not None:
            raise RpcError(reply["error"])
        if not isinstance(result := reply.get("result"), dict):
            raise McpError("sent a reply with no result")
        return result

    def tell(self, message: Json, check: Check) -> None:
        """A notification or a response."""
        self.wire.send({"jsonrpc": "2.0"} | message, self.headers, check)

    def tell_later(self, message: Json) -> None:
        """Nobody waits for it, or hears if it fails."""

        def send() -> None:
            with suppress(McpError):
                self.tell(message, None)

        self._asides.submit(send)

    def answered(self, number: int) -> bool:
        return not self._waiting[number].empty()

    def receive(self, data: bytes) -> bool:
        """False for what is not JSON-RPC."""
        messages = decode(data)
        for message in messages:
            number, method = message.get("id"), message.get("method")
            if method in CHANGES:
                self.changed()
            elif method and number is not None:
                refusal = {"error": {"code": -32601, "message": "This client offers no such method."}}
                self.tell_later({"id": number} | ({"result": {}} if method == "ping" else refusal))
            elif not method and type(number) is int and (replies := self._waiting.get(number)):
                replies.put(message)
        return bool(messages)

    def end(self, why: str) -> None:
        """Fails whatever is waiting. The first reason stands."""
        self.why = self.why or why
        self.ended.set()
        for replies in list(self._waiting.values()):
            replies.put(None)
        self.changed()


def decode(data: bytes) -> list[Json]:
    """The messages in a line or a body."""
    try:
        value = loads(data)
    except ValueError:
        return []
    batch = value if isinstance(value, list) else [value]
    return [item for item in batch if isinstance(item, dict) and "jsonrpc" in item]


def _next(replies: SimpleQueue[Json | None], check: Check) -> Json | None:
    while True:
        with suppress(Empty):
            return replies.get(timeout=check and CHECK_SECONDS)
        if check:
            check()
