"""Counts tokens by day, person and provider, and holds the count against the daily cap."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from office.core.clock import Clock
from office.core.store import Row, Store, to_json
from office.core.text import count_tokens
from office.models.base import Reply


class Usage:
    def __init__(self, store: Store, clock: Clock, zone: ZoneInfo, daily_limit: int) -> None:
        """A `daily_limit` of 0 is no cap."""
        self.daily_limit = daily_limit
        self._store, self._clock, self._zone = store, clock, zone

    def record(self, person: str, reply: Reply) -> None:
        """What the provider did not count is estimated, so that the cap holds for it too."""
        message, tokens = reply.message, reply.tokens
        self._store.run(
            """INSERT INTO usage VALUES (?, ?, ?, 1, ?, ?, ?) ON CONFLICT (day, person, provider) DO UPDATE SET
               calls = calls + 1, prompt = prompt + excluded.prompt,
               completion = completion + excluded.completion, cached = cached + excluded.cached""",
            self.today(),
            person,
            message.provider,
            tokens.prompt or count_tokens(reply.sent.decode()),
            tokens.completion or count_tokens(message.text + to_json(message.calls)),
            tokens.cached,
        )

    def today(self) -> str:
        return datetime.fromtimestamp(self._clock.now(), self._zone).date().isoformat()

    def spent(self) -> int:
        """Everyone's prompt and completion tokens today."""
        return int(self._store.value("SELECT total(prompt + completion) FROM usage WHERE day = ?", self.today()))

    def exhausted(self) -> bool:
        return self.daily_limit > 0 and self.spent() >= self.daily_limit

    def totals(self, days: int, person: str | None = None) -> list[Row]:
        """`provider, calls, prompt, completion, cached` for each provider, over today and the `days - 1` before."""
        return self._store.all(
            """SELECT provider, sum(calls) AS calls, sum(prompt) AS prompt, sum(completion) AS completion,
               sum(cached) AS cached FROM usage WHERE day > ? AND person = coalesce(?, person)
               GROUP BY provider ORDER BY provider""",
            (date.fromisoformat(self.today()) - timedelta(days)).isoformat(),
            person,
        )
