"""One HTTP exchange that its caller can leave at any moment.

A blocked socket cannot watch an event, so the exchange runs on a thread of its own and hands over what it reads.
"""

import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from office.web.client import Http

if TYPE_CHECKING:
    import httpx

MAX_REPLY_BYTES = 4 << 20
MAX_STREAM_BYTES = 64 << 20  # each token comes wrapped in some 300 bytes
CHECK_SECONDS = 0.05


class Broken(Exception):
    """No usable answer came. The text completes a sentence that starts with the provider's name."""


class Silent(Broken):
    """Nothing came for too long."""


class Exchange:
    """`check` is called while waiting, and raises to give up; with None, only `close` does. Always `close` it.

    Only with a jar of `cookies` are any sent or kept.
    """

    def __init__(
        self,
        http: Http,
        check: Callable[[], None] | None,
        max_bytes: int = MAX_REPLY_BYTES,
        cookies: "httpx.Cookies | None" = None,
    ) -> None:
        self.began = False
        """Whether any of the request may have left this machine."""
        self.status = 0
        self.headers: Mapping[str, str] = {}
        self._http, self._check, self._max_bytes, self._cookies = http, check, max_bytes, cookies
        self._chunks: SimpleQueue[bytes | Broken | None] = SimpleQueue()
        self._stream: Any = None
        self._closed = False

    @property
    def streamed(self) -> bool:
        return self.status == 200 and "text/event-stream" in self.headers.get("content-type", "")

    def send(self, method: str, url: str, headers: dict[str, str], body: bytes, silence: float) -> None:
        """Returns once the status and the headers are there."""
        if self._check:
            self._check()
        self._http.threads.submit(partial(self._run, method, url, headers, body, silence))
        self._next()

    def read(self) -> bytes:
        return b"".join(iter(self._next, None))

    def events(self) -> Iterator[bytes]:
        """The data of each server-sent event."""
        return (line[5:].strip() for line in self.lines() if line.startswith(b"data:"))

    def lines(self) -> Iterator[bytes]:
        pending = bytearray()
        for chunk in iter(self._next, None):
            pending += chunk
            if b"\n" in chunk:
                *lines, pending = pending.split(b"\n")
                yield from (bytes(line.removesuffix(b"\r")) for line in lines)
        yield bytes(pending)

    def close(self) -> None:
        """Hanging up is what tells a provider to stop generating."""
        self._closed = True
        self._chunks.put(Broken("was hung up on"))
        if stream := self._stream:
            with suppress(OSError):
                socket.socket.shutdown(stream.get_extra_info("socket"), socket.SHUT_RDWR)

    def _next(self) -> bytes | None:
        while True:
            if self._check:
                self._check()
            with suppress(Empty):
                chunk = self._chunks.get(timeout=self._check and CHECK_SECONDS)
                if isinstance(chunk, Broken):
                    raise chunk
                return chunk

    def _run(self, method: str, url: str, headers: dict[str, str], body: bytes, silence: float) -> None:
        import httpx

        outcome = None
        try:
            with self._http.client.stream(
                method,
                url,
                headers=headers,
                content=body,
                cookies=self._cookies,
                timeout=httpx.Timeout(silence, connect=min(silence, 10)),
                extensions={"trace": self._trace},
            ) as response:
                self._hold(response.extensions.get("network_stream"))
                self.status, self.headers = response.status_code, response.headers
                if self._cookies is not None:
                    self._cookies.extract_cookies(response)
                self._chunks.put(b"")
                self._pass_on(response.iter_bytes())
        except Broken as broken:
            outcome = broken
        except httpx.TimeoutException:
            outcome = Silent("did not answer in time")
        except Exception as error:  # the caller is waiting, and must hear of anything
            cause = "its certificate is not trusted" if "CERTIFICATE" in str(error) else type(error).__name__
            outcome = Broken(f"{'broke off its answer' if self.status else 'could not be reached'} ({cause})")
        self._chunks.put(outcome)

    def _pass_on(self, chunks: Iterator[bytes]) -> None:
        left = MAX_STREAM_BYTES if self.streamed else self._max_bytes
        for chunk in chunks:
            if (left := left - len(chunk)) < 0:
                raise Broken("sent too large an answer")
            self._chunks.put(chunk)

    def _trace(self, step: str, details: dict[str, Any]) -> None:
        """A new connection is known from the start; one from the pool, only once its answer begins."""
        self.began |= step.endswith("send_request_headers.started")
        if step.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._hold(details["return_value"])
        elif step.endswith("response_closed.started"):
            self._stream = None  # it goes back to the pool, and is no longer ours to shut

    def _hold(self, stream: Any) -> None:
        self._stream = stream
        if self._closed:
            self.close()
