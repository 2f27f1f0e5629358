"""The HTTP server: routes, and the limits that keep a slow, huge or endless request from doing harm."""

import hmac
import io
import logging
import socket
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message as Headers
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from threading import BoundedSemaphore, Thread
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import msgspec

from office.core.errors import OfficeError
from office.core.workers import Pool

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 512
HEAD_SECONDS = 10
"""For the request line and headers together. A body gets as long again, and a second more for each BODY_RATE bytes."""
BODY_RATE = 50_000
SEND_SECONDS = 30
LINGER_SECONDS = 2

T = TypeVar("T")


class CannotListen(OfficeError):
    pass


class HttpError(Exception):
    def __init__(self, status: int, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, dict(headers or {})


@dataclass(frozen=True)
class Response:
    status: int = 200
    body: bytes | Iterable[bytes] = b""
    """An iterable is streamed, and the connection closed after it."""
    headers: Mapping[str, str] = field(default_factory=dict)


def json_response(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(status, msgspec.json.encode(value), {"Content-Type": "application/json", **(headers or {})})


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Headers
    read: Callable[[int], bytes]
    """Reads the body, up to a limit in bytes. Check who is asking first."""
    hung_up: Callable[[], bool] = lambda: False
    """Whether the client has closed its side. A write does not tell: the first one after that still succeeds."""

    def require_bearer(self, secret: str) -> None:
        scheme, _, token = self.headers.get("Authorization", "").strip().partition(" ")
        given = token.strip().encode("latin-1", "replace")
        if not (secret and scheme.lower() == "bearer" and hmac.compare_digest(given, secret.encode())):
            raise HttpError(401, "Send the right token as `Authorization: Bearer`.", {"WWW-Authenticate": "Bearer"})

    def json(self, shape: type[T], limit: int = 1 << 20) -> T:
        try:
            return msgspec.json.decode(self.read(limit).removeprefix(b"\xef\xbb\xbf"), type=shape)
        except RecursionError:
            raise HttpError(400, "The body is nested too deeply.") from None
        except UnicodeDecodeError:
            raise HttpError(400, "The body is not UTF-8.") from None
        except msgspec.DecodeError as error:
            raise HttpError(400, str(error)) from None


Handler = Callable[[Request], Response]


class Server:
    def __init__(self) -> None:
        self.url = ""
        """Where this machine reaches it, once it listens."""
        self._routes: dict[str, dict[str, Handler]] = {}
        self._slots = BoundedSemaphore(MAX_CONNECTIONS)
        self._pool = Pool("request", MAX_CONNECTIONS)
        self._listener: socket.socket | None = None

    def route(self, method: str, path: str, handler: Handler) -> None:
        """A path that ends in `*` matches whatever starts with the rest of it. An exact path comes first."""
        self._routes.setdefault(path, {})[method] = handler

    def listen(self, host: str, port: int) -> None:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._listener = socket.create_server((host, port), family=family, backlog=1024)
        except OSError as error:
            raise CannotListen(f"Cannot listen on {host}:{port}: {error.strerror}. Change `host` or `port`.") from None
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://{f'[{local}]' if ':' in local else local}:{self._listener.getsockname()[1]}"

    def start(self) -> None:
        Thread(target=self._accept, args=[self._listener], name="http", daemon=True).start()

    def stop(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)  # on Linux, closing alone does not wake accept()
            listener.close()

    def respond(self, request: Request) -> Response:
        try:
            return self._find(request)(request)
        except HttpError as error:
            # OpenAI's clients look for the message one level down.
            problem = {"message": str(error)} if request.path.startswith("/v1/") else str(error)
            return json_response({"error": problem}, error.status, error.headers)
        except (sqlite3.OperationalError, OSError) as error:
            log.error("Cannot store a request: %s", error)
            problem = f"Nothing was stored ({getattr(error, 'strerror', None) or error}). Send it again later."
            return json_response({"error": problem}, 503, {"Retry-After": "30"})
        except Exception:
            log.exception("A request failed")
            return json_response({"error": "The daemon failed on this request. Its log has the cause."}, 500)

    def _find(self, request: Request) -> Handler:
        if self._listener is None:
            raise HttpError(503, "The daemon is stopping.", {"Retry-After": "5"})
        prefixes = (path for path in self._routes if path.endswith("*") and request.path.startswith(path[:-1]))
        methods = self._routes.get(request.path) or self._routes.get(max(prefixes, key=len, default=""))
        if not methods:
            raise HttpError(404, "There is nothing at this path.")
        handler = methods.get("GET" if request.method == "HEAD" else request.method)
        if not handler:
            raise HttpError(405, f"Use {' or '.join(methods)}.", {"Allow": ", ".join(methods)})
        return handler

    def _accept(self, listener: socket.socket) -> None:
        while self._listener is listener:
            try:
                connection, address = listener.accept()
            except OSError:  # stopped, or out of descriptors for a moment
                time.sleep(0.05)
                continue
            if not self._hand_over(connection, address):
                with connection, suppress(OSError):
                    connection.send(b"HTTP/1.1 429 Too Many Requests\r\nRetry-After: 5\r\nContent-Length: 0\r\n\r\n")

    def _hand_over(self, connection: socket.socket, address: Any) -> bool:
        if not self._slots.acquire(blocking=False):
            return False
        with suppress(RuntimeError):  # out of threads, as under a container's limit: it waits for the next free one
            self._pool.submit(partial(self._serve, connection, address))
        return True

    def _serve(self, connection: socket.socket, address: Any) -> None:
        try:
            with connection, suppress(OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                _Exchange(connection, address, self)  # type: ignore[arg-type]
                # Closing with a body unread would reset the connection before the client has read our refusal.
                connection.shutdown(socket.SHUT_WR)
                rest = _Deadline(connection, LINGER_SECONDS)
                while rest.read(1 << 16):
                    pass
        finally:
            self._slots.release()


class _Deadline(io.RawIOBase):
    """A socket's timeout starts again with every byte, so a client that drips would never meet it."""

    def __init__(self, connection: socket.socket, seconds: float) -> None:
        self._connection = connection
        self.until = time.monotonic() + seconds

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if (left := self.until - time.monotonic()) <= 0:
            raise TimeoutError
        self._connection.settimeout(left)
        count = self._connection.recv_into(buffer)
        self.until += count / BODY_RATE
        return count


class _Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Any

    def setup(self) -> None:
        self.connection = self.request
        self._deadline = _Deadline(self.connection, HEAD_SECONDS)
        self.rfile = io.BufferedReader(self._deadline)
        self.wfile = self.connection.makefile("wb", buffering=0)

    def handle_one_request(self) -> None:
        self._deadline.until = time.monotonic() + HEAD_SECONDS
        super().handle_one_request()

    def log_message(self, format: str, *args: Any) -> None:
        """Paths can hold secrets, and requests are not worth a line each."""

    def _answer(self) -> None:
        self._unread = "Transfer-Encoding" in self.headers or self.headers.get("Content-Length", "0") != "0"
        url = urlsplit("//host" + self.path if self.path.startswith("/") else "/?")
        query = dict(parse_qsl(url.query))
        request = Request(self.command, url.path, query, self.headers, self._read_body, self._hung_up)
        self._send(self.server.respond(request))

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _answer

    def _hung_up(self) -> bool:
        self.connection.settimeout(0)
        try:
            return not self.connection.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        finally:
            self.connection.settimeout(SEND_SECONDS)

    def _read_body(self, limit: int) -> bytes:
        self._deadline.until = time.monotonic() + HEAD_SECONDS
        try:
            if "Transfer-Encoding" in self.headers:
                body = bytearray()
                while size := int(self.rfile.readline(100).partition(b";")[0], 16):
                    body += self._read_exactly(size, limit, len(body))
                    self.rfile.readline(2)
                self._unread = bool(self.rfile.readline(2).strip())
                return bytes(body)
            whole = self._read_exactly(int(self.headers.get("Content-Length", "0")), limit, 0)
            self._unread = False
            return whole
        except TimeoutError:
            raise HttpError(408, "The body came too slowly.") from None
        except (ValueError, ConnectionError):
            raise HttpError(400, "The body does not match its Content-Length or its chunk sizes.") from None

    def _read_exactly(self, size: int, limit: int, so_far: int) -> bytes:
        if so_far + size > limit:
            raise HttpError(413, f"The body is over the limit of {limit:,} bytes.")
        if size < 0 or len(data := self.rfile.read(size)) < size:
            raise ValueError
        return data

    def _send(self, response: Response) -> None:
        headers = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store", **response.headers}
        if isinstance(response.body, bytes):
            headers["Content-Length"] = str(len(response.body))
        if self._unread or not isinstance(response.body, bytes):
            self.close_connection = True
            headers["Connection"] = "close"
        lines = [f"HTTP/1.1 {response.status} {HTTPStatus(response.status).phrase}"]
        lines += [f"{name}: {' '.join(value.split())}" for name, value in headers.items()]
        head = "\r\n".join([*lines, "", ""]).encode()
        body = b"" if self.command == "HEAD" else response.body
        self.connection.settimeout(SEND_SECONDS)
        if isinstance(body, bytes):
            self.connection.sendall(head + body)
        else:
            self.connection.sendall(head)
            for chunk in body:
                self.connection.sendall(chunk)
