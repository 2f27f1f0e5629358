"""The WeCom smart robot's one websocket: subscribing, pinging, and matching each request with its acknowledgement."""

import json
import secrets
import selectors
import socket
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event

import websocket

from office.channels.base import LogInAgain, RetryLater, Unknown
from office.channels.settings import RobotSettings
from office.channels.wecom import said
from office.core.loose_json import Json, load_object

ACK_SECONDS = 10
BROKEN = (websocket.WebSocketException, OSError)


class Evicted(LogInAgain):
    pass


class RobotSocket:
    """One connection, from its subscription to its end. One thread runs `read`; any other may `ask`."""

    def __init__(self, settings: RobotSettings, on_message: Callable[[Json], object]) -> None:
        import httpx

        self.closed = Event()
        self._on_message, self._ping_seconds = on_message, settings.ping_seconds
        self._waiting: dict[str, SimpleQueue[Json | None]] = {}
        try:
            secure = {"context": httpx.create_ssl_context()} if settings.ws_url.startswith("wss:") else None
            self._socket = websocket.create_connection(
                settings.ws_url, ACK_SECONDS, sslopt=secure, suppress_origin=True
            )
        except BROKEN:
            raise RetryLater("WeCom cannot be reached") from None
        try:
            self._subscribe(settings)
        except BaseException:
            self._release()
            raise

    def ask(self, command: str, body: Json, request_id: str = "") -> Json:
        """The acknowledgement, whatever its `errcode`."""
        request_id = request_id or _new_id(command)
        answer = self._waiting[request_id] = SimpleQueue()
        try:
            self._write(command, request_id, body)
            with suppress(Empty):
                if ack := answer.get(timeout=ACK_SECONDS):
                    return ack
            raise Unknown("WeCom did not acknowledge it")
        finally:
            self._waiting.pop(request_id, None)

    def read(self) -> None:
        """Until it is closed. Raises Trouble if the connection breaks, or goes quiet for two pings."""
        unanswered, next_ping = 0, time.monotonic() + self._ping_seconds
        try:
            while not self.closed.is_set():
                if time.monotonic() >= next_ping:
                    if unanswered == 2:
                        raise RetryLater("WeCom stopped answering")
                    self._write("ping", _new_id("ping"))
                    unanswered, next_ping = unanswered + 1, time.monotonic() + self._ping_seconds
                if frame := self._receive(next_ping - time.monotonic()):
                    unanswered = 0
                    self._route(frame)
        finally:
            self._release()

    def close(self) -> None:
        """Wakes the reader, which releases the socket: closing it under the reader could leave that asleep."""
        self.closed.set()
        with suppress(*BROKEN):
            if raw := self._socket.sock:
                raw.shutdown(socket.SHUT_RDWR)
        for answer in list(self._waiting.values()):
            answer.put(None)

    def _release(self) -> None:
        self.close()
        self._socket.shutdown()  # type: ignore[no-untyped-call]

    def _subscribe(self, settings: RobotSettings) -> None:
        request_id = _new_id("aibot_subscribe")
        self._write("aibot_subscribe", request_id, {"bot_id": settings.bot_id, "secret": settings.secret})
        while (frame := self._receive(ACK_SECONDS)).get("cmd"):
            self._route(frame)
        if not frame:
            raise RetryLater("WeCom did not answer the subscription")
        if code := frame.get("errcode"):
            raise (RetryLater if code in (-1, 45009) else LogInAgain)(said(frame))

    def _route(self, frame: Json) -> None:
        match frame:
            case {"cmd": "aibot_msg_callback"}:
                self._on_message(frame)
            case {"cmd": "aibot_event_callback", "body": {"event": {"eventtype": "disconnected_event"}}}:
                raise Evicted("another program has connected as this robot")
            case {"headers": {"req_id": str(request_id)}} if not frame.get("cmd"):
                if answer := self._waiting.get(request_id):
                    answer.put(frame)

    def _write(self, command: str, request_id: str, body: Json | None = None) -> None:
        frame = {"cmd": command, "headers": {"req_id": request_id}} | ({"body": body} if body else {})
        try:
            self._socket.send(json.dumps(frame, ensure_ascii=False))
        except BROKEN:
            self.close()  # half a frame may have gone
            raise RetryLater("the connection to WeCom broke") from None

    def _receive(self, seconds: float) -> Json:
        """Empty if nothing that can be read came in time."""
        try:
            # The socket's own timeout also bounds other threads' sends, so a short wait is not set on it.
            if not self._readable(seconds):
                return {}
            kind, data = self._socket.recv_data(control_frame=True)
        except websocket.WebSocketTimeoutException:  # half a frame; the library keeps it
            return {}
        except (*BROKEN, ValueError):
            kind, data = websocket.ABNF.OPCODE_CLOSE, b""
        if kind == websocket.ABNF.OPCODE_CLOSE and not self.closed.is_set():
            raise RetryLater("the connection to WeCom broke")
        with suppress(ValueError):
            return load_object(data)
        return {}

    def _readable(self, seconds: float) -> bool:
        if (raw := self._socket.sock) is None:
            raise OSError
        if isinstance(raw, ssl.SSLSocket) and raw.pending():
            return True
        with selectors.DefaultSelector() as selector:
            selector.register(raw, selectors.EVENT_READ)
            return bool(selector.select(max(seconds, 0)))


def _new_id(command: str) -> str:
    return f"{command}_{secrets.token_hex(8)}"
