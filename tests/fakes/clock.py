"""A clock that moves only when a test moves it."""

from datetime import datetime

from office.core.clock import Clock


class FakeClock(Clock):
    pause = 0.003
    """How often a waiting thread looks at the time."""

    def __init__(self, start="2026-10-20T09:00:00+02:00"):
        self._wall = datetime.fromisoformat(start).timestamp()
        self._elapsed = 0.0
        self.sleeps = []

    def now(self):
        return self._wall + self._elapsed

    def monotonic(self):
        return self._elapsed

    def advance(self, seconds):
        self._elapsed += seconds

    def jump(self, seconds):
        """Set the wall clock forward or back, as NTP does. No time passes."""
        self._wall += seconds

    def wait(self, event, seconds):
        if seconds is None:
            return event.wait()
        until = self._elapsed + seconds
        while self._elapsed < until:
            if event.wait(self.pause):
                return True
        return event.is_set()

    def sleep(self, seconds, cancel):
        self.sleeps.append(seconds)
        self.advance(seconds)
        return cancel.is_set()
