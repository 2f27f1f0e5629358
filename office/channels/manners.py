"""Timing that platforms expect: sends that keep to their rate limits, and a typing sign while a turn runs."""

import logging
from collections.abc import Callable, Sequence
from threading import Lock

from office.channels.base import RetryLater, Trouble
from office.chat.live import Progress
from office.chat.people import channel_of
from office.daemon import Desk

log = logging.getLogger(__name__)

LONGEST_SLEEP = 3

Rate = tuple[int, float]
"""At most this many sends in that many seconds."""


class Pace:
    def __init__(self, desk: Desk) -> None:
        self._clock, self._stopping = desk.clock, desk.workers.stopping
        self._sends: dict[str, list[float]] = {}
        self._lock = Lock()

    def wait(self, key: str, rates: Sequence[Rate]) -> None:
        """Take the next free moment under a key. A short wait is slept, and a long one is left to the outbox."""
        with self._lock:
            now, longest = self._clock.monotonic(), max(seconds for _, seconds in rates)
            sends = self._sends[key] = [at for at in self._sends.get(key, []) if at > now - longest]
            free = max([now, *(sends[-count] + seconds for count, seconds in rates if len(sends) >= count)])
            if free - now > LONGEST_SLEEP:
                raise RetryLater("the platform's rate limit is reached", free - now)
            sends.append(free)
        if free > now:
            self._clock.sleep(free - now, self._stopping)


class Typing:
    """Calls `show(chat, True)` every few seconds of a turn and `show(chat, False)` after it, off the turn's thread."""

    def __init__(self, desk: Desk, name: str, seconds: float, show: Callable[[str, bool], object]) -> None:
        self._name, self._seconds, self._show, self._clock = name, seconds, show, desk.clock
        self._busy: set[str] = set()
        self._shown: dict[str, float] = {}
        self._loop = desk.workers.loop(f"{name}-typing", self._step)
        desk.live.listeners.append(self._hear)

    def _hear(self, progress: Progress) -> None:
        if channel_of(progress.chat) == self._name and progress.kind in ("started", "held", "ended"):
            (self._busy.add if progress.kind == "started" else self._busy.discard)(progress.chat.partition(":")[2])
            self._loop.wake()

    def _step(self) -> float | None:
        for chat in {*self._busy.copy(), *self._shown}:
            now = self._clock.monotonic()
            if chat not in self._busy:
                if self._shown.pop(chat, None) is not None:
                    self._try(chat, False)
            elif self._shown.get(chat, now) <= now:
                self._shown[chat] = now + self._seconds
                self._try(chat, True)
        return min(self._shown.values()) - self._clock.monotonic() if self._shown else None

    def _try(self, chat: str, on: bool) -> None:
        try:
            self._show(chat, on)
        except Trouble as trouble:
            log.debug("No typing sign on %s: %s", self._name, trouble)
