"""Time, passed in so that tests can move it."""

import time
from threading import Event

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Clock:
    def now(self) -> float:
        """Seconds since the epoch. It can jump either way: a Jetson boots with the wrong time."""
        return time.time()

    def monotonic(self) -> float:
        """For durations within one run of the daemon."""
        return time.monotonic()

    def wait(self, event: Event, seconds: float | None) -> bool:
        """Idle until the event is set (True) or the time is up (False)."""
        return event.wait(seconds)

    def sleep(self, seconds: float, cancel: Event) -> bool:
        """A short pause in the middle of work, such as a backoff. True if it was cancelled. A test's clock skips it."""
        return cancel.wait(seconds)
