"""The things that are done to one tenant: start it, hand it messages, look at it, stop it. `fleet.py` decides when."""

import logging
import time
from dataclasses import dataclass, field
from math import inf

import msgspec

from office.core.clock import HOUR, MINUTE
from office.core.errors import Cancelled, OfficeError
from office.core.words import Phrase
from office.daemon import Desk
from office.tenants.blueprint import Blueprint
from office.tenants.engine import GRACE_SECONDS, Engine, EngineError, MissingImage
from office.tenants.guest import State
from office.tenants.relay import Relay, Unreachable
from office.tenants.roster import Roster, Tenant
from office.tenants.settings import TenantSettings

log = logging.getLogger(__name__)

MISSES = 3
"""A running container that fails to answer this many times in a row is unhealthy."""
LONGEST_BACKOFF = 5 * MINUTE
STEADY_AFTER = 5 * MINUTE
REJECTED = "rejected-image"

FAILED = Phrase(
    "The tenant of `{person}` has failed: {why}. I will keep trying to start it; its messages are kept.",
    "`{person}` 的租户出了故障：{why}。我会继续尝试启动，其消息不会丢失。",
)
DELAYED = Phrase(
    "I cannot start your assistant just now. Your message is kept, and the operator has been told.",
    "你的助理暂时无法启动。消息已保留，管理员已收到通知。",
)
ROLLOUT_STOPPED = Phrase(
    "The new image failed for `{person}`: {why}. No other tenant is moved to it. "
    "Build another, or send /tenants restart {person} to try this one again.",
    "新镜像在 `{person}` 上启动失败：{why}。其他租户不会再切换。请重新构建，或发送 /tenants restart {person} 重试。",
)
HOGGING = Phrase(
    "The tenant of `{person}` has been busy for an hour, and cannot sleep. /tenants suspend {person} stops it.",
    "`{person}` 的租户已连续忙碌一小时，一直占用内存。发送 /tenants suspend {person} 可停用。",
)


@dataclass
class Seat:
    """What the router knows of a tenant since its own start. Times are monotonic."""

    url: str = ""
    state: State = field(default_factory=State)
    memory_mb: float = 0
    task: str = ""
    """What is being done to it. One thing at a time, so no message arrives while it is being stopped."""
    touched: float = -inf
    used: float = -inf
    looked: float = -inf
    stirred: float = -inf
    """When it last sent something, after which it may well be idle."""
    weighed: float = -inf
    started: float = -inf
    free: float = 0
    """When it was last seen with nothing to do."""
    queued: float | None = None
    called_until: float = -inf
    """Somebody who has asked for one of its pages wants it awake until then."""
    visited: bool = False
    trial: str = ""
    """A new image to start it on."""
    missing: bool = False
    retry_at: float = -inf
    failures: int = 0
    misses: int = 0


class Keeper:
    def __init__(
        self, desk: Desk, settings: TenantSettings, engine: Engine, roster: Roster, relay: Relay, blueprint: Blueprint
    ) -> None:
        self._desk, self._clock, self._settings = desk, desk.clock, settings
        self._engine, self._roster, self._relay, self._blueprint = engine, roster, relay, blueprint

    def start(self, tenant: Tenant, seat: Seat) -> None:
        """Also adopts one that is running already."""
        image = self._provide(tenant, seat)
        url = self._engine.start(tenant.id)
        seat.state = self._await(tenant, url)
        if image != tenant.image:
            self._roster.update(tenant, image=image)
        seat.started = seat.free = seat.looked = seat.weighed = self._clock.monotonic()
        seat.url, seat.trial, seat.misses = url, "", 0
        if seat.visited:
            self._relay.ask(tenant, "POST", f"{url}/tenant/tidy")
        log.info("%s is awake", tenant.id)

    def rebuild(self, tenant: Tenant, seat: Seat) -> None:
        self._provide(tenant, seat)
        log.info("%s was missing, and has been rebuilt", tenant.id)

    def hand_over(self, tenant: Tenant, seat: Seat) -> None:
        seat.state = msgspec.structs.replace(seat.state, busy=True)
        if not self._relay.hand_over(tenant, seat.url):
            seat.retry_at = self._clock.monotonic() + 2
        seat.used = seat.looked = self._clock.monotonic()

    def look(self, tenant: Tenant, seat: Seat) -> None:
        now = self._clock.monotonic()
        seat.state, seat.looked, seat.misses = self._state(tenant, seat.url), now, 0
        if now - seat.started >= STEADY_AFTER:
            seat.failures = 0
        if not seat.state.busy:
            self._relay.settled(tenant)
        if not (seat.state.busy or self.is_due(seat.state.due)):
            seat.free = now
        elif now - seat.free >= HOUR:
            self.report(HOGGING, f"{tenant.id}:{self._roster.day()}", person=tenant.person)
        if now - seat.weighed >= self._settings.check_seconds:
            seat.memory_mb, seat.weighed = self._engine.memory_mb(tenant.id), now

    def sleep(self, tenant: Tenant, seat: Seat) -> None:
        """Only on its word, taken just now. Housekeeping that is cut short goes on at its next waking."""
        self.look(tenant, seat)
        if not (seat.state.busy or self.is_due(seat.state.due)):
            self._stop(tenant, seat, 1, due_at=seat.state.due, tidy_at=seat.state.tidy)
            seat.failures = 0
            log.info("%s is asleep", tenant.id)

    def halt(self, tenant: Tenant, seat: Seat) -> None:
        """Whatever it is doing. That goes on from its journal, once it may run again."""
        self._stop(tenant, seat, GRACE_SECONDS, revive=True)

    def retire(self, tenant: Tenant, seat: Seat) -> None:
        seat.url, seat.missing = "", False
        self._engine.remove(tenant.id, data=tenant.state == "erasing")
        self._relay.settled(tenant)
        if tenant.state == "erasing":
            self._relay.erase(tenant)
            self._desk.store.run("DELETE FROM tenants WHERE id = ?", tenant.id)
        else:  # unless the operator has had second thoughts meanwhile
            state = "CASE state WHEN 'removing' THEN 'removed' ELSE state END"
            self._desk.store.run(f"UPDATE tenants SET state = {state}, awake = 0, revive = 1 WHERE id = ?", tenant.id)

    def is_due(self, due: float | None) -> bool:
        return due is not None and due - self._settings.lead_seconds <= self._clock.now()

    def recover(self, tenant: Tenant, seat: Seat, error: OfficeError) -> None:
        """After any of the above has failed."""
        why = str(error).rstrip(".")
        try:
            if seat.url and isinstance(error, Unreachable):
                fault, seat.misses = self._engine.fault(tenant.id), seat.misses + 1
                if not fault and seat.misses < MISSES:
                    seat.retry_at, seat.looked = self._clock.monotonic() + 1, -inf
                    return
                why = fault or why
            if tenant.awake:
                self._stop(tenant, seat, 1, revive=True)
        except EngineError as second:
            log.warning("%s could not be stopped: %s", tenant.id, second)
        log.warning("%s has failed: %s", tenant.id, why)
        if seat.trial and seat.task == "start":
            self._desk.store.put(REJECTED, seat.trial)
            self.report(ROLLOUT_STOPPED, f"{seat.trial}:{self._clock.now()}", person=tenant.person, why=why)
            seat.trial = ""
            return
        seat.retry_at = self._clock.monotonic() + min(2 ** min(seat.failures, 10) - 1, LONGEST_BACKOFF)
        seat.failures += 1
        self.report(FAILED, f"{tenant.id}:{why}:{self._roster.day()}", person=tenant.person, why=why)
        if seat.failures >= MISSES:
            self._relay.tell_waiting(tenant, DELAYED)

    def report(self, phrase: Phrase, key: str, **values: object) -> None:
        self._desk.outbox.tell_owner(phrase(self._desk.settings.language, **values), key=f"{phrase.en[:40]}:{key}")

    def _provide(self, tenant: Tenant, seat: Seat) -> str:
        image = seat.trial or tenant.image or self._image_for_newcomers()
        if seat.failures and seat.failures % 2 == 0:
            # The newest may be the cure, or may have upgraded its store already, which the old one then refuses.
            image = self._engine.image()
        try:
            self._engine.provide(tenant.id, image, self._blueprint(tenant))
        except MissingImage:
            self._engine.provide(tenant.id, image := self._engine.image(), self._blueprint(tenant))
        seat.missing = False
        return image

    def _image_for_newcomers(self) -> str:
        newest = self._engine.image()
        if newest != self._desk.store.get(REJECTED):
            return newest
        return next((tenant.image for tenant in self._roster.all() if tenant.image not in ("", newest)), newest)

    def _await(self, tenant: Tenant, url: str) -> State:
        """By the real clock, as the container is. A slow start is asked less often, since it is short of CPU."""
        began = checked = time.monotonic()
        while not self._desk.workers.stopping.wait(min(0.01 + (time.monotonic() - began) / 50, 0.5)):
            try:
                return self._state(tenant, url)
            except Unreachable:
                if (now := time.monotonic()) - began > self._settings.start_seconds:
                    raise Unreachable(f"it was not ready within {self._settings.start_seconds:g} s") from None
                if now - checked > 1:
                    checked = now
                    if fault := self._engine.fault(tenant.id):
                        raise Unreachable(fault) from None
        raise Cancelled

    def _state(self, tenant: Tenant, url: str) -> State:
        response, body = self._relay.ask(tenant, "GET", f"{url}/tenant/state")
        try:
            if response.is_success:
                return msgspec.json.decode(body, type=State)
        except (ValueError, RecursionError):
            pass
        raise Unreachable(f"it does not say how it is (HTTP {response.status_code})")

    def _stop(self, tenant: Tenant, seat: Seat, seconds: int, **columns: object) -> None:
        seat.url, seat.memory_mb = "", 0
        self._engine.stop(tenant.id, seconds)
        self._roster.update(tenant, awake=False, **columns)
        self._relay.settled(tenant)
