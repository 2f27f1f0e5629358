"""The base of every fake service: a real HTTP/1.1 server on loopback. A fake subclasses it and writes `handle`."""

import json
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Incoming:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes
    connection: socket.socket

    def json(self):
        return json.loads(self.body)

    def hung_up(self):
        """Whether the client has closed the connection without waiting for its answer."""
        try:
            return self.connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT) == b""
        except OSError as error:
            return not isinstance(error, BlockingIOError)


@dataclass
class Answer:
    """A body that is not bytes is sent chunk by chunk, as it is produced."""

    body: bytes | Iterable[bytes] = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Drop(Exception):
    """Raise it in `handle`, or in the middle of a chunked body, to close the connection there."""


def json_answer(value, status=200, headers=None):
    body = json.dumps(value, ensure_ascii=False).encode()
    return Answer(body, status, {"Content-Type": "application/json", **(headers or {})})


def sse_answer(events):
    """Each event is a JSON value, or a string that is sent as it is."""
    texts = (event if isinstance(event, str) else json.dumps(event, ensure_ascii=False) for event in events)
    return Answer((f"data: {text}\n\n".encode() for text in texts), 200, {"Content-Type": "text/event-stream"})


class FakeServer:
    """Serves from the moment it is made. A `handle` that blocks should also wake on `closing`."""

    def __init__(self, port=0):
        self.closing = Event()
        self._server = _Server(("127.0.0.1", port), _Handler)
        self._server.fake, self._server.connections = self, set()
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        self._thread = Thread(target=self._serve, name="fake", daemon=True)
        self._thread.start()

    def handle(self, request: Incoming) -> Answer:
        raise NotImplementedError

    def close(self):
        if self.closing.is_set():
            return
        self.closing.set()
        with suppress(OSError):
            socket.create_connection(("127.0.0.1", self.port), 1).close()  # wakes the accepting thread
        self._thread.join()
        self._server.server_close()
        for connection in list(self._server.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _serve(self):
        while not self.closing.is_set():
            self._server.handle_request()


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        with suppress(Drop, ConnectionError):
            super().handle()
        self.server.connections.discard(self.connection)

    def serve(self):
        url = urlsplit(self.path)
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            raise Drop
        request = Incoming(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body, self.connection)
        answer = self.server.fake.handle(request)
        whole = isinstance(answer.body, bytes)
        headers = {"Content-Length": len(answer.body)} if whole else {"Transfer-Encoding": "chunked"}
        if self.close_connection:
            headers["Connection"] = "close"
        lines = "".join(f"{name}: {value}\r\n" for name, value in (headers | answer.headers).items())
        head = f"HTTP/1.1 {answer.status} {self.responses.get(answer.status, ['Status'])[0]}\r\n{lines}\r\n".encode()
        if self.command == "HEAD":
            self.wfile.write(head)
        elif whole:
            self.wfile.write(head + answer.body)
        else:
            self.wfile.write(head)
            for chunk in filter(None, answer.body):
                self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
            self.wfile.write(b"0\r\n\r\n")

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = serve

    def log_message(self, *_):
        pass
