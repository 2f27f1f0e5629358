"""Housekeeping that runs once in each local day, soon after midnight or after downtime."""

import logging
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from office.core.clock import HOUR, MINUTE, Clock
from office.core.footprint import give_back
from office.core.store import Store
from office.core.workers import Workers

log = logging.getLogger(__name__)

FIRST_AFTER = 5 * MINUTE
"""A daemon that has only just started, or runs for one `xiaowang chat`, has better things to do."""


class Chores:
    def __init__(self, store: Store, clock: Clock, workers: Workers, zone: ZoneInfo) -> None:
        self._store, self._clock, self._zone = store, clock, zone
        self._chores: dict[str, Callable[[], object]] = {}
        self._not_before = clock.monotonic() + FIRST_AFTER
        self._loop = workers.loop("chores", self._step)

    def daily(self, name: str, chore: Callable[[], object]) -> None:
        """One that fails is tried again within the hour, and one cut off by a crash runs again: make it idempotent."""
        self._chores[name] = chore

    def hurry(self) -> None:
        """Do not wait for FIRST_AFTER: this daemon may never be up for that long."""
        self._not_before = self._clock.monotonic()
        self._loop.wake()

    def next_due(self) -> float:
        """In the past while any of today's is still to do."""
        today = self._today()
        is_done = all(self._store.get(f"chore:{name}") == today.isoformat() for name in self._chores)
        return self._start_of(today + timedelta(days=is_done))

    def _step(self) -> float:
        if (early := self._not_before - self._clock.monotonic()) > 0:
            return early
        today = self._today()
        for name, chore in self._chores.items():
            if self._store.get(f"chore:{name}") != today.isoformat():
                try:
                    chore()
                    self._store.put(f"chore:{name}", today.isoformat())
                except Exception:
                    log.exception("The daily chore %s failed", name)
        give_back()  # what reading the whole store has left on the heap
        midnight = self._start_of(today + timedelta(days=1))
        return min(midnight - self._clock.now() + 1, HOUR)  # the clock may jump meanwhile

    def _today(self) -> date:
        return datetime.fromtimestamp(self._clock.now(), self._zone).date()

    def _start_of(self, day: date) -> float:
        return datetime.combine(day, time(), self._zone).timestamp()
