"""The two transports to a server at a URL: Streamable HTTP, and the older HTTP+SSE."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread
from urllib.parse import urljoin, urlsplit

import httpx
import msgspec

from office.core.clock import DAY, Clock
from office.core.loose_json import Json
from office.mcp.rpc import MAX_MESSAGE_BYTES, Check, Declined, McpError, NotSent, Peer, RpcError, Unreached, decode
from office.mcp.settings import ServerSettings
from office.models.transport import CHECK_SECONDS, Broken, Exchange
from office.web.client import Http

SESSION = "mcp-session-id"
EVENTS = "text/event-stream"
POSTING = {"content-type": "application/json", "accept": f"application/json, {EVENTS}"}
MAX_REDIRECTS = 3


class BadStatus(Declined):
    def __init__(self, status: int) -> None:
        super().__init__(f"answered HTTP {status}. Check its url")
        self.status = status


class Unauthorised(Declined):
    pass


@dataclass
class EventReader:
    """Reads server-sent events, and keeps what is needed to resume them."""

    last_id: str = ""
    retry_seconds: float = 1

    def events(self, exchange: Exchange) -> Iterator[tuple[bytes, bytes]]:
        """Each event's type and data."""
        kind, data = b"", list[bytes]()
        for line in exchange.lines():
            name, _, value = line.partition(b":")
            value = value.removeprefix(b" ")
            if not line:
                if any(data):
                    yield kind or b"message", b"\n".join(data)
                kind, data = b"", []
            elif name == b"data":
                data.append(value)
            elif name == b"event":
                kind = value
            elif name == b"id":
                self.last_id = value.decode("ascii", errors="ignore")
            elif name == b"retry" and value.isdigit():
                self.retry_seconds = max(int(value[:8]) / 1000, CHECK_SECONDS)


class Remote:
    """Requests to one origin, which are all hung up together. No error names the URL, which may hold a key."""

    def __init__(self, settings: ServerSettings, http: Http) -> None:
        self.url = settings.url or ""
        self._http = http
        # Only a fresh connection can be hung up before its answer starts, and none can be stale when a call is sent.
        self._headers = {name.strip().lower(): value.strip() for name, value in settings.headers.items()}
        self._headers["connection"] = "close"
        self._cookies = httpx.Cookies()  # by one, a load balancer finds the machine that holds the session
        self._open: set[Exchange] = set()
        self._closed = False

    @contextmanager
    def exchange(
        self, method: str, url: str, headers: Mapping[str, str], check: Check, body: bytes = b""
    ) -> Iterator[Exchange]:
        for _ in range(MAX_REDIRECTS + 1):
            with closing(Exchange(self._http, check, MAX_MESSAGE_BYTES, self._cookies)) as exchange:
                self._open.add(exchange)
                try:
                    if self._closed:
                        raise NotSent("was disconnected")
                    exchange.send(method, url, self._headers | dict(headers), body, DAY)
                    if exchange.status not in (307, 308):
                        yield exchange
                        return
                except Broken as broken:
                    if exchange.began or self._closed:
                        raise McpError(str(broken)) from None
                    raise Unreached(f"{broken}, so nothing was sent") from None
                finally:
                    self._open.discard(exchange)
            url = self.resolve(url, exchange.headers.get("location", ""))
        raise Declined("redirects in circles. Check its url")

    def resolve(self, base: str, reference: str) -> str:
        """The headers hold this server's key, so they go to no other."""
        with suppress(ValueError):
            if _origin(url := urljoin(base, reference)) == _origin(self.url):
                return url
        raise Declined("points to another host, port or scheme, which is not followed. Check its url")

    def close(self) -> None:
        self._closed = True
        for exchange in list(self._open):
            exchange.close()


class Streamable:
    def __init__(self, remote: Remote, clock: Clock, peer: Peer) -> None:
        self._remote, self._clock, self._peer = remote, clock, peer

    def send(self, message: Json, headers: Mapping[str, str], check: Check) -> None:
        """For a request, returns once the peer has its reply."""
        remote, reader, body = self._remote, EventReader(), msgspec.json.encode(message)
        number = message.get("id") if "method" in message else None
        with remote.exchange("POST", remote.url, POSTING | dict(headers), check, body) as exchange:
            if exchange.status == 404 and SESSION in headers:
                self._peer.end("forgot the session")
                raise NotSent(self._peer.why)
            _require_success(exchange)
            if message.get("method") == "initialize" and SESSION in exchange.headers:
                self._peer.headers[SESSION] = exchange.headers[SESSION]
            if number is None:
                return
            self._take(exchange, reader, number)
        while not self._peer.answered(number):
            if not reader.last_id or "mcp-method" in headers:  # the modern era resumes nothing
                raise McpError("sent no MCP reply")
            self._resume(reader, number, check)

    def listen(self) -> None:
        """Take in what a legacy server says unasked, until that stream ends."""
        with self._remote.exchange("GET", self._remote.url, self._peer.headers | {"accept": EVENTS}, None) as exchange:
            if not exchange.streamed:
                raise BadStatus(exchange.status)
            self._peer.changed()  # nobody was listening until now
            self._take(exchange, EventReader(), None)

    def close(self) -> None:
        if SESSION in self._peer.headers:
            goodbye = Thread(target=self._end_session, name="mcp-goodbye", daemon=True)
            goodbye.start()
            goodbye.join(1)
        self._remote.close()

    def _end_session(self) -> None:
        with suppress(McpError), self._remote.exchange("DELETE", self._remote.url, self._peer.headers, None):
            pass

    def _take(self, exchange: Exchange, reader: EventReader, number: int | None) -> None:
        if not exchange.streamed:
            self._peer.receive(exchange.read())
            return
        try:
            for _, data in reader.events(exchange):
                self._peer.receive(data)
                if number is not None and self._peer.answered(number):
                    return
        except Broken:
            if not reader.last_id:
                raise

    def _resume(self, reader: EventReader, number: int, check: Check) -> None:
        """This fetches the rest of the reply, and does not repeat the call."""
        for _ in range(round(reader.retry_seconds / CHECK_SECONDS)):
            if not self._clock.sleep(CHECK_SECONDS, self._peer.ended) and check:
                check()
        headers = self._peer.headers | {"accept": EVENTS, "last-event-id": reader.last_id}
        with suppress(Declined), self._remote.exchange("GET", self._remote.url, headers, check) as exchange:
            if exchange.streamed:
                return self._take(exchange, reader, number)
        raise McpError("broke off its answer")


class Sse:
    """Replies come on one long stream, whose first event says where to post."""

    def __init__(self, remote: Remote, peer: Peer) -> None:
        self._remote, self._peer = remote, peer
        self._endpoint, self._opened = "", Event()
        Thread(target=self._read, name="mcp-sse", daemon=True).start()

    def send(self, message: Json, headers: Mapping[str, str], check: Check) -> None:
        while not self._opened.wait(CHECK_SECONDS):
            if check:
                check()
        if self._peer.ended.is_set():
            raise NotSent(self._peer.why)
        with self._remote.exchange("POST", self._endpoint, POSTING, check, msgspec.json.encode(message)) as exchange:
            _require_success(exchange)

    def close(self) -> None:
        self._remote.close()

    def _read(self) -> None:
        remote, why = self._remote, "closed its event stream"
        try:
            with remote.exchange("GET", remote.url, {"accept": EVENTS}, None) as exchange:
                _require_success(exchange)
                if not exchange.streamed:
                    raise Declined("sent no event stream. Check its url")
                for kind, data in EventReader().events(exchange):
                    if kind == b"endpoint":
                        self._endpoint = remote.resolve(remote.url, data.decode(errors="replace"))
                        self._opened.set()
                    elif self._opened.is_set():
                        self._peer.receive(data)
        except McpError as error:
            why = str(error)
        finally:
            self._peer.end(why)
            self._opened.set()


def _require_success(exchange: Exchange) -> None:
    """An error body belongs to this request, whatever id it has."""
    status = exchange.status
    if status in (401, 403):
        raise Unauthorised(f"refused access (HTTP {status}). Put a valid token in its headers; OAuth is not supported")
    if status >= 500:
        raise McpError(f"failed with HTTP {status}")
    if status >= 300:
        errors = [message["error"] for message in decode(exchange.read()) if "error" in message]
        raise RpcError(errors[0]) if errors else BadStatus(status)


def _origin(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
