"""The line to one platform: its HTTP calls, the thread that listens to it, and what its health check says."""

import json
import logging
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.message import Message as Headers
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import unquote

from office.channels.base import (
    Delivery,
    Failure,
    Incoming,
    LogInAgain,
    Refused,
    RetryLater,
    Sent,
    Stream,
    Trouble,
    Unknown,
)
from office.chat.inbox import Flooded
from office.core.clock import HOUR, MINUTE
from office.core.health import Finding
from office.core.words import Language, Phrase
from office.daemon import Desk
from office.web.client import retry_after
from office.web.server import HttpError

if TYPE_CHECKING:
    import httpx

log = logging.getLogger(__name__)

Side = Literal["receive", "send"]

PAUSES = (1, 2, 4, 8, 15, 30)
DOWN_AFTER = 2 * MINUTE
"""Trouble that may pass by itself is a warning for this long, and then a failure."""
FLOOD_PATIENCE = 30
"""A flooded chat holds up its platform's queue for this long. After that its messages are refused, in words."""
UPLOAD_SECONDS = 120
PROBE_EVERY = 30 * MINUTE

WORKING = Phrase("{name} shows no trouble.", "{name} 没有异常。")
CANNOT = {
    "receive": Phrase("{name} cannot receive: {reason}.", "{name} 无法收消息：{reason}。"),
    "send": Phrase("{name} cannot send: {reason}.", "{name} 无法发消息：{reason}。"),
}
KEEPS_TRYING = Phrase("It keeps trying. Check this machine's network.", "会自动重试。请检查这台机器的网络。")
FLOODED = Phrase(
    "Too many messages are waiting here, so I did not keep your latest. Please send them again once I have answered.",
    "等待处理的消息太多，最新的几条我没有保存。请等我回复后再重新发送。",
)
UNKEPT = Phrase(
    "Something in your latest message could not be stored, so I have not read it. The log has the cause.",
    "你最新的一条消息没能保存，所以我没有读到。原因已写入日志。",
)


class Line:
    def __init__(self, desk: Desk, name: str, title: str, fix: Phrase) -> None:
        """`fix` says what to do when the platform will not have us, as opposed to being out of reach."""
        self._desk, self._name, self._title, self._fix = desk, name, title, fix
        self.requires: Callable[[], object] = lambda: None
        """Raises Trouble for what is known to be wrong without asking the platform, such as a missing login."""
        self._stopping = desk.workers.stopping
        self._flooded_since: dict[str, float] = {}
        desk.checks.append(self._check)
        desk.on_start.append(lambda: self.report("send", None))  # what still waits will say so again

    @property
    def is_deaf(self) -> bool:
        return bool(self._desk.store.get(f"{self._name}:cannot-receive"))

    def request(self, method: str, url: str, *, repeatable: bool = False, **options: Any) -> "httpx.Response":
        """`repeatable` is for a call that shows the person nothing, and so leaves no doubt when it is cut off."""
        with self._reaching(repeatable):
            return self._served(self._desk.http.client.request(method, url, **options), repeatable)

    def json(self, response: "httpx.Response") -> dict[str, Any]:
        try:
            return read_json(response.content)
        except ValueError:
            reason = f"{self._title} answered HTTP {response.status_code}, and not in JSON"
            raise Trouble(Unknown(reason) if response.is_success else RetryLater(reason)) from None

    @contextmanager
    def download(self, url: str, **options: Any) -> "Iterator[tuple[Stream, httpx.Response]]":
        client, plain = self._desk.http.client, {"Accept-Encoding": "identity"}
        with self._reaching(True), client.stream("GET", url, headers=plain, follow_redirects=True, **options) as reply:
            if not self._served(reply, True).is_success:
                failure = RetryLater if reply.status_code in (408, 429) else Refused
                raise Trouble(failure(f"{self._title} answered HTTP {reply.status_code}"))
            headers = Headers()
            headers["Content-Disposition"] = reply.headers.get("Content-Disposition", "")
            yield Stream(unquote(headers.get_filename("")), reply.iter_bytes()), reply

    def deliver(self, send: Callable[[], str | None]) -> Delivery:
        """Run a send, which may return the platform's id for it, and give its outcome."""
        try:
            sent = Sent(send() or "")
        except Trouble as trouble:
            failure = trouble.failure
            paced = isinstance(failure, RetryLater) and failure.seconds is not None
            if isinstance(failure, LogInAgain | RetryLater | Unknown) and not paced:
                self.report("send", failure)
            return failure
        self.report("send", None)
        return sent

    def keep(self, message: Incoming, *, redelivers: bool = True) -> None:
        """Store a message. If it raises, the platform should offer the message again later."""
        desk = self._desk
        try:
            desk.inbox.accept(message)
            self._flooded_since.pop(message.chat, None)
        except Flooded:
            since = self._flooded_since.setdefault(message.chat, desk.clock.monotonic())
            if redelivers and desk.clock.monotonic() - since < FLOOD_PATIENCE:
                raise
            self._decline(message, FLOODED, f"flooded:{message.chat}:{desk.clock.now() // HOUR}")
        except (sqlite3.OperationalError, OSError):
            raise
        except Exception:  # it would fail again each time, and hold up all that is behind it
            log.exception("Cannot store a message from %s", self._title)
            self._decline(message, UNKEPT, f"unkept:{message.chat}:{message.id}")

    def listen(self, step: Callable[[], float | None]) -> None:
        """Once the daemon starts, run a step that may block, over and over. It may return a pause.

        The thread is no worker: a daemon that only listens is idle, and a stop does not wait for a long poll.
        """
        self._desk.on_start.append(Thread(target=self._listen, args=[step], name=self._name, daemon=True).start)

    def probe(self, verify: Callable[[], object]) -> float:
        """A step for a platform that calls us, where nothing else shows a lost login before someone is waiting."""
        try:
            verify()
        except Trouble as trouble:
            self.report("send", trouble.failure)
            return MINUTE
        self.report("send", None)
        return PROBE_EVERY

    def report(self, side: Side, failure: Failure | None) -> None:
        """Kept in the store, where a check in another process finds it, and written only when it changes."""
        store, key = self._desk.store, f"{self._name}:cannot-{side}"
        before = store.get(key)
        if failure is None:
            if before:
                log.info("%s can %s again", self._title, side)
                store.put(key, None)
                self._desk.outbox.release(self._name)
            elif side == "receive" and self._is_overdue(store.get(f"{self._name}:cannot-send")):
                self.report("send", None)  # the login works, so what was parked for the lack of one gets another try
            return
        reason = self._desk.redact(failure.reason)
        if not before or before["reason"] != reason:
            log.warning("%s cannot %s: %s", self._title, side, reason)
            since = before["since"] if before else self._desk.clock.now()
            store.put(key, {"reason": reason, "since": since, "lasting": isinstance(failure, LogInAgain | Refused)})

    def _is_overdue(self, trouble: dict[str, Any] | None) -> bool:
        return bool(trouble and trouble["lasting"] and self._desk.clock.now() - trouble["since"] >= PROBE_EVERY)

    def _decline(self, message: Incoming, why: Phrase, key: str) -> None:
        people = self._desk.people
        if people.is_admitted(person_id := people.id_of(message)):
            self._desk.outbox.send(person_id, message.chat, why(people.get(person_id).language), key=key)

    def _listen(self, step: Callable[[], float | None]) -> None:
        failures = 0
        while not self._stopping.is_set():
            try:
                pause, failures = self._step(step, PAUSES[min(failures, len(PAUSES) - 1)], failures)
            except Exception:
                if self._stopping.is_set():
                    return
                log.exception("Cannot record what %s said", self._title)
                pause = PAUSES[-1]
            if pause:
                self._desk.clock.wait(self._stopping, pause)

    def _step(self, step: Callable[[], float | None], backoff: float, failures: int) -> tuple[float | None, int]:
        """The pause before the next step, and the count of failures in a row."""
        try:
            return step(), 0
        except Flooded:
            return PAUSES[1], 0
        except Exception as error:
            if self._stopping.is_set():
                raise
            if not isinstance(error, Trouble):
                log.exception("Listening to %s failed", self._title)
            failure = error.failure if isinstance(error, Trouble) else Unknown(f"it failed ({type(error).__name__})")
            self.report("receive", failure)
            asked = failure.seconds if isinstance(failure, RetryLater) else None
            return max(backoff, min(asked or 0, HOUR)), failures + 1

    def _check(self, language: Language) -> Iterator[Finding]:
        subject = f"channel:{self._name}"
        try:
            self.requires()
        except Trouble as lack:
            yield Finding(
                subject, "failure", CANNOT["receive"](language, name=self._title, reason=lack), self._fix(language)
            )
            return
        for side in CANNOT:
            if trouble := self._desk.store.get(f"{self._name}:cannot-{side}"):
                down = trouble["lasting"] or self._desk.clock.now() - trouble["since"] >= DOWN_AFTER
                text = CANNOT[side](language, name=self._title, reason=trouble["reason"])
                fix = self._fix if trouble["lasting"] else KEEPS_TRYING
                yield Finding(subject, "failure" if down else "warning", text, fix(language))
                return
        yield Finding(subject, "ok", WORKING(language, name=self._title))

    @contextmanager
    def _reaching(self, repeatable: bool) -> Iterator[None]:
        """httpx's own messages can hold the URL, and so a token. Only their kind is passed on."""
        import httpx

        try:
            yield
        except (httpx.UnsupportedProtocol, httpx.InvalidURL, httpx.TooManyRedirects):
            raise Trouble(Refused(f"{self._title} gave an address that cannot be used")) from None
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.WriteTimeout):
            raise Unreachable(RetryLater(f"{self._title} cannot be reached")) from None
        except httpx.HTTPError as error:
            failure = (RetryLater if repeatable else Unknown)(f"{self._title} broke off ({type(error).__name__})")
            raise (Silence if isinstance(error, httpx.ReadTimeout) else Trouble)(failure) from None

    def _served(self, response: "httpx.Response", repeatable: bool) -> "httpx.Response":
        if not response.is_server_error:
            return response
        reason = f"{self._title} answered HTTP {response.status_code}"
        if response.status_code == 504 and not repeatable:  # a gateway gave up, but what is behind it may not have
            raise Trouble(Unknown(reason))
        raise Trouble(RetryLater(reason, retry_after(response.headers, self._desk.clock.now())))


class Unreachable(Trouble):
    """No connection was made, so it says nothing about the call itself."""


class Silence(Trouble):
    """The connection was made, and no answer came in time."""


def read_json(data: bytes | str) -> dict[str, Any]:
    """An object, as platforms really write them: with raw control characters, or half an emoji. Raises ValueError."""
    text = data if isinstance(data, str) else data.decode("utf-8-sig", errors="replace")
    try:
        value = json.loads(text, strict=False)
        if re.search(r"(?i)\\ud[89a-f]", text):
            value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(value, dict):
        raise ValueError("it is not an object")
    return value


@contextmanager
def answering() -> Iterator[None]:
    """Around a callback: turns what can go wrong with it into the HTTP status that makes a platform do right."""
    try:
        yield
    except (Flooded, Trouble) as error:
        raise HttpError(429 if isinstance(error, Flooded) else 503, str(error), {"Retry-After": "10"}) from None
    except ValueError:
        raise HttpError(400, "The body is not what this platform sends.") from None
