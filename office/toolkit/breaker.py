"""The circuit breaker: a tool that keeps failing in a session is switched off there for a while.

It keeps no state of its own. It reads the record of calls, so a restart does not close it and /new does.
"""

from office.core.clock import MINUTE, Clock
from office.core.store import Store

FAILURES = 3
COOL_DOWN = 10 * MINUTE
TRIED = (
    "(calls.state IN ('ok', 'failed')"
    " OR calls.state = 'interrupted' AND NOT (SELECT stop_asked FROM turns WHERE turns.id = calls.turn))"
)
"""The calls that say something about their tool. One that hung counts as a failure, unless /stop ended it."""


class Breaker:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    def is_open(self, session: int, tool: str, failing_now: bool = False) -> bool:
        """`failing_now` counts a failure that is about to be recorded."""
        rows = self._store.all(
            f"SELECT state, time FROM calls WHERE tool = ?2 AND {TRIED} AND turn IN"
            " (SELECT id FROM turns WHERE session = ?1 AND id >= (SELECT restarted_at FROM sessions WHERE id = ?1)"
            " ORDER BY id DESC LIMIT 100) ORDER BY rowid DESC LIMIT ?3",
            *(session, tool, FAILURES - failing_now),
        )
        if sum(row["state"] != "ok" for row in rows) + failing_now < FAILURES:
            return False
        return failing_now or 0 <= self._clock.now() - rows[0]["time"] < COOL_DOWN
