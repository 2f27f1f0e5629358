"""The routing table: who has a tenant, what state it should be in, and what it has used."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Literal

from office.daemon import Desk
from office.tenants.settings import TenantSettings


@dataclass(frozen=True)
class Tenant:
    """A row of `tenants`, whose migration explains each column."""

    id: str
    person: str
    chat: str
    token: str
    state: Literal["active", "suspended", "removing", "removed", "erasing"]
    awake: bool
    revive: bool
    image: str
    due_at: float | None
    tidy_at: float | None
    visited_at: float

    @property
    def page_key(self) -> str:
        """Its part of a page's address. Nobody without a link can wake it."""
        return sha256(f"pages:{self.token}".encode()).hexdigest()[:16]

    @property
    def keeps_place(self) -> bool:
        return self.state in ("active", "suspended")


class Roster:
    def __init__(self, desk: Desk, settings: TenantSettings) -> None:
        self.limit = settings.limit
        self._desk, self._store, self._label = desk, desk.store, settings.label

    def all(self) -> list[Tenant]:
        return [Tenant(**row) for row in map(dict, self._store.all("SELECT * FROM tenants ORDER BY rowid"))]

    def find(self, column: Literal["id", "person", "token"], value: str) -> Tenant | None:
        row = self._store.one(f"SELECT * FROM tenants WHERE {column} = ?", value)
        return Tenant(**dict(row)) if row else None

    def is_full(self) -> bool:
        return sum(tenant.keeps_place for tenant in self.all()) >= self.limit

    def enrol(self, person_id: str, chat: str) -> None:
        """The name follows from the person, so a router that lost its table finds each volume again."""
        name = f"{self._label}-{sha256(person_id.encode()).hexdigest()[:16]}"
        self._store.insert("tenants", id=name, person=person_id, chat=chat, token=secrets.token_urlsafe(32))

    def update(self, tenant: Tenant, **columns: object) -> None:
        self._store.update("tenants", tenant.id, **columns)

    def may_run(self, tenant: Tenant) -> bool:
        return tenant.state == "active" and self._desk.people.is_admitted(tenant.person)

    def charge(self, tenant: Tenant, *, tokens: int = 0, calls: int = 0) -> None:
        self._store.run(
            "INSERT INTO tenant_usage VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT DO UPDATE SET tokens = tokens + ?3, calls = calls + ?4",
            *(self.day(), tenant.id, tokens, calls),
        )

    def used(self, tenant: Tenant, days: int = 1) -> dict[str, int]:
        """`tokens` and `calls`, over today and the `days - 1` before."""
        sql = "SELECT total(tokens), total(calls) FROM tenant_usage WHERE tenant = ? AND day > ?"
        [(tokens, calls)] = self._store.all(sql, tenant.id, self.day(ago=days))
        return {"tokens": int(tokens), "calls": int(calls)}

    def day(self, ago: int = 0) -> str:
        today = datetime.fromtimestamp(self._desk.clock.now(), self._desk.people.zone).date()
        return (today - timedelta(ago)).isoformat()
