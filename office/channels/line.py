"""The line to one platform: its HTTP calls, the thread that listens to it, and what its health check says."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.message import Message as Headers
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import unquote

from office.channels.base import (
    Delivery,
    Incoming,
    LogInAgain,
    Outgoing,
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
from office.core.loose_json import Json, load_object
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
        self._pauses = iter(PAUSES)
        self._flooded_since: dict[str, float] = {}
        desk.checks.append(self._check)
        desk.on_start.append(lambda: self.report("send", None))  # what still waits will say so again

    @property
    def is_deaf(self) -> bool:
        return bool(self._noted("receive"))

    def request(self, method: str, url: str, *, repeatable: bool = False, **options: Any) -> "httpx.Response":
        """`repeatable` is for a call that shows the person nothing, and so leaves no doubt when it is cut off."""
        with self._reaching(repeatable):
            return self._served(self._desk.http.client.request(method, url, **options), repeatable)

    def json(self, response: "httpx.Response") -> Json:
        try:
            return load_object(response.content)
        except ValueError:
            reason = f"{self._title} answered HTTP {response.status_code}, and not in JSON"
            raise Unknown(reason) if response.is_success else RetryLater(reason) from None

    @contextmanager
    def download(self, url: str, **options: Any) -> "Iterator[tuple[Stream, httpx.Response]]":
        client, plain = self._desk.http.client, {"Accept-Encoding": "identity"}
        with self._reaching(True), client.stream("GET", url, headers=plain, follow_redirects=True, **options) as reply:
            if not self._served(reply, True).is_success:
                kind = RetryLater if reply.status_code in (408, 429) else Refused
                raise kind(f"{self._title} answered HTTP {reply.status_code}")
            headers = Headers()
            headers["Content-Disposition"] = reply.headers.get("Content-Disposition", "")
            yield Stream(unquote(headers.get_filename("")), reply.iter_bytes()), reply

    def deliver(self, send: Callable[[Outgoing], str | None], part: Outgoing) -> Delivery:
        """Run a send, which may return the platform's id for it, and give its outcome."""
        try:
            sent = Sent(send(part) or "")
        except Trouble as trouble:
            paced = isinstance(trouble, RetryLater) and trouble.seconds is not None
            if isinstance(trouble, LogInAgain | RetryLater | Unknown) and not paced:
                self.report("send", trouble)
            return trouble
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
            self.report("send", trouble)
            return MINUTE
        self.report("send", None)
        return PROBE_EVERY

    def report(self, side: Side, trouble: Trouble | None) -> None:
        """Kept in the store, where a check in another process finds it, and written only when it changes."""
        store, key = self._desk.store, f"{self._name}:cannot-{side}"
        before = self._noted(side)
        if trouble is None:
            if before:
                log.info("%s can %s again", self._title, side)
                store.put(key, None)
                self._desk.outbox.release(self._name)
            elif side == "receive" and self._is_overdue(self._noted("send")):
                self.report("send", None)  # the login works, so what was parked for the lack of one gets another try
            return
        reason = self._desk.redact(trouble.reason)
        if not before or before["reason"] != reason:
            log.warning("%s cannot %s: %s", self._title, side, reason)
            since = before["since"] if before else self._desk.clock.now()
            store.put(key, {"reason": reason, "since": since, "lasting": isinstance(trouble, LogInAgain | Refused)})

    def _noted(self, side: str) -> Json | None:
        noted: Json | None = self._desk.store.get(f"{self._name}:cannot-{side}")
        return noted

    def _is_overdue(self, noted: Json | None) -> bool:
        return bool(noted and noted["lasting"] and self._desk.clock.now() - noted["since"] >= PROBE_EVERY)

    def _decline(self, message: Incoming, why: Phrase, key: str) -> None:
        people = self._desk.people
        if people.is_admitted(person_id := people.id_of(message)):
            self._desk.outbox.send(person_id, message.chat, why(people.get(person_id).language), key=key)

    def _listen(self, step: Callable[[], float | None]) -> None:
        while not self._stopping.is_set():
            try:
                pause = self._try(step)
            except Exception:
                if not self._stopping.is_set():
                    log.exception("Cannot record what %s said", self._title)
                pause = PAUSES[-1]
            if pause:
                self._desk.clock.wait(self._stopping, pause)

    def _try(self, step: Callable[[], float | None]) -> float | None:
        """The pause before the next step, which grows with each failure in a row."""
        try:
            pause = step()
        except Flooded:
            pause = PAUSES[1]
        except Exception as error:
            if self._stopping.is_set():
                raise
            if not isinstance(error, Trouble):
                log.exception("Listening to %s failed", self._title)
            trouble = error if isinstance(error, Trouble) else Unknown(f"it failed ({type(error).__name__})")
            self.report("receive", trouble)
            asked = error.seconds if isinstance(error, RetryLater) else None
            return max(next(self._pauses, PAUSES[-1]), min(asked or 0, HOUR))
        self._pauses = iter(PAUSES)
        return pause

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
            if noted := self._noted(side):
                down = noted["lasting"] or self._desk.clock.now() - noted["since"] >= DOWN_AFTER
                text = CANNOT[side](language, name=self._title, reason=noted["reason"])
                fix = self._fix if noted["lasting"] else KEEPS_TRYING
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
            raise Refused(f"{self._title} gave an address that cannot be used") from None
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.WriteTimeout):
            raise Unreachable(f"{self._title} cannot be reached") from None
        except httpx.HTTPError as error:
            harmless = Silence if isinstance(error, httpx.ReadTimeout) else RetryLater
            raise (harmless if repeatable else Unknown)(f"{self._title} broke off ({type(error).__name__})") from None

    def _served(self, response: "httpx.Response", repeatable: bool) -> "httpx.Response":
        if not response.is_server_error:
            return response
        reason = f"{self._title} answered HTTP {response.status_code}"
        if response.status_code == 504 and not repeatable:  # a gateway gave up, but what is behind it may not have
            raise Unknown(reason)
        raise RetryLater(reason, retry_after(response.headers, self._desk.clock.now()))


class Unreachable(RetryLater):
    """No connection was made, so it says nothing about the call itself."""


class Silence(RetryLater):
    """The connection was made, and no answer came in time."""


@contextmanager
def answering() -> Iterator[None]:
    """Around a callback: turns what can go wrong with it into the HTTP status that makes a platform do right."""
    try:
        yield
    except (Flooded, Trouble) as error:
        raise HttpError(429 if isinstance(error, Flooded) else 503, str(error), {"Retry-After": "10"}) from None
    except ValueError:
        raise HttpError(400, "The body is not what this platform sends.") from None
