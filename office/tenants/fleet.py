"""Decides who is awake. One loop holds the routing table against what is wanted and what fits in the memory budget.

A tenant is woken by a message, a page, its next job, or a visit. Visits are for a new image and for housekeeping,
one tenant at a time. A second loop holds the table against what the engine really has.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf
from threading import Condition

from office.core.clock import HOUR, MINUTE
from office.core.errors import Cancelled, OfficeError
from office.core.words import Phrase
from office.core.workers import RETRY_SECONDS
from office.daemon import Desk
from office.tenants.engine import GRACE_SECONDS, Engine, EngineError
from office.tenants.keeper import REJECTED, Keeper, Seat
from office.tenants.relay import Relay
from office.tenants.roster import Roster, Tenant
from office.tenants.settings import ROUTER_MB, TenantSettings

log = logging.getLogger(__name__)

GLANCE_SECONDS = 0.5
"""How often a tenant is asked whether it has finished, while somebody is waiting for that."""
VISIT_SECONDS = 3 * MINUTE
BETWEEN_VISITS = HOUR
PAGE_SECONDS = 30

ENGINE_FAILED = Phrase("The router cannot check its containers. {why}", "路由器无法检查容器。{why}")
STRAY = Phrase(
    "The container `{name}` has this router's label and is not in its table. It is stopped; nothing was removed.",
    "容器 `{name}` 带有本路由器的标签，却不在路由表中。已将其停止，未删除任何内容。",
)

Task = Callable[[Tenant, Seat], None]


class Fleet:
    def __init__(
        self, desk: Desk, settings: TenantSettings, engine: Engine, roster: Roster, relay: Relay, keeper: Keeper
    ) -> None:
        self.seats: defaultdict[str, Seat] = defaultdict(Seat)
        self._desk, self._store, self._clock, self._settings = desk, desk.store, desk.clock, settings
        self._engine, self._roster, self._relay, self._keeper = engine, roster, relay, keeper
        self._loop = desk.workers.loop("fleet", self._step)
        self._pool = desk.workers.pool("tenant", 64)
        desk.workers.loop("reconcile", self._reconcile)
        self._changed = Condition()
        self._newest = ""
        """The image that is being rolled out, once the engine has named it."""
        self._visit = ""
        self._crowded = False
        """Somebody waits for room, and nobody can make it yet."""

    def wake(self) -> None:
        self._loop.wake()

    def heard_from(self, tenant: Tenant) -> None:
        with self._store.locked():
            seat = self.seats[tenant.id]
            seat.used = seat.stirred = self._clock.monotonic()
        self.wake()

    def reach(self, tenant: Tenant) -> str:
        """Wake it, and return where it listens. Empty if that takes too long."""
        with self._store.locked():
            seat = self.seats[tenant.id]
            seat.called_until = self._clock.monotonic() + PAGE_SECONDS
        self.wake()
        with self._changed:
            return self._changed.wait_for(lambda: seat.url if seat.task != "sleep" else "", PAGE_SECONDS)

    def close(self) -> None:
        """Without the router a tenant can do nothing. They stay awake in the table, and so come back with it."""

        def stop(tenant: Tenant) -> None:
            try:
                self._engine.stop(tenant.id, GRACE_SECONDS)
            except EngineError as error:
                log.warning("%s could not be stopped: %s", tenant.id, error)

        with ThreadPoolExecutor(16) as pool:
            list(pool.map(stop, (tenant for tenant in self._roster.all() if tenant.awake)))

    # Who is awake

    def _step(self) -> float:
        with self._store.locked():
            mail, pause = self._relay.waiting()
            tenants = self._roster.all()
            allowed = [tenant for tenant in tenants if self._roster.may_run(tenant)]
            self._plan_visit(allowed)
            for tenant in tenants:
                if self._is_free(tenant) and (task := self._task_for(tenant, tenant.person in mail)):
                    self._run(task, tenant)
            self._share_memory([tenant for tenant in tenants if tenant.awake], self._queue(allowed, mail))
            pauses = [pause or inf, *(seconds for tenant in tenants for seconds in self._pauses(tenant))]
        return min(self._settings.check_seconds, *(seconds for seconds in pauses if seconds > 0))

    def _task_for(self, tenant: Tenant, has_mail: bool) -> Task | None:
        seat, now, allowed = self.seats[tenant.id], self._clock.monotonic(), self._roster.may_run(tenant)
        if tenant.state in ("removing", "erasing"):
            return self._keeper.retire
        if not tenant.awake:
            return self._keeper.rebuild if seat.missing and allowed and not (has_mail or seat.trial) else None
        if tenant.revive or not allowed:
            return self._keeper.halt
        if not seat.url:
            return self._keeper.start
        if has_mail:
            return self._keeper.hand_over
        if self._may_sleep(tenant) and (seat.trial or now >= seat.used + self._settings.idle_seconds):
            return self._keeper.sleep
        return self._keeper.look if now >= self._next_look(seat) else None

    def _queue(self, allowed: list[Tenant], mail: set[str]) -> list[Tenant]:
        """Those who should be woken: for a job first, since that has a time to keep, and then as they came."""
        now, queue = self._clock.monotonic(), []
        for tenant in allowed:
            seat, due = self.seats[tenant.id], self._keeper.is_due(tenant.due_at)
            wanted = tenant.person in mail or due or tenant.revive or seat.visited or now < seat.called_until
            if tenant.awake or not wanted:
                seat.queued = None
            elif self._is_free(tenant):
                seat.queued = now if seat.queued is None else seat.queued
                queue.append((not due, seat.queued, tenant))
        return [tenant for *_, tenant in sorted(queue, key=lambda entry: entry[:2])]

    def _share_memory(self, awake: list[Tenant], queue: list[Tenant]) -> None:
        """Wake whoever fits. For the rest, put the least recently used to sleep, as soon as they have finished."""
        reserve = self._settings.reserve_mb
        weights = {tenant.id: max(reserve, self.seats[tenant.id].memory_mb) for tenant in awake}
        room: float = self._settings.budget_mb - ROUTER_MB - sum(weights.values())
        for tenant in queue:
            if room >= reserve:
                self._roster.update(tenant, awake=True, revive=False)
                self.wake()
            room -= reserve
        room += sum(weights[tenant.id] for tenant in awake if self.seats[tenant.id].task == "sleep")
        for tenant in sorted(awake, key=lambda tenant: self.seats[tenant.id].used):
            if room >= 0 or not self._may_sleep(tenant):
                continue
            if self._is_free(tenant):
                self._run(self._keeper.sleep, tenant)
                room += weights[tenant.id]
            elif self.seats[tenant.id].task == "look":  # it is free in a moment, so no later one goes in its place
                break
        self._crowded = room < 0

    def _may_sleep(self, tenant: Tenant) -> bool:
        seat = self.seats[tenant.id]
        called = self._clock.monotonic() < seat.called_until or (seat.visited and not seat.trial)
        return bool(seat.url) and not (seat.state.busy or self._keeper.is_due(seat.state.due) or called)

    def _is_free(self, tenant: Tenant) -> bool:
        seat = self.seats[tenant.id]
        return not seat.task and self._clock.monotonic() >= seat.retry_at

    def _next_look(self, seat: Seat) -> float:
        if seat.stirred > seat.looked:
            return seat.stirred + 0.05  # by when it has noted that its message was taken
        occupied = seat.state.busy or self._keeper.is_due(seat.state.due)
        eager = seat.visited or (occupied and (self._crowded or seat.looked - seat.stirred < 1))
        return seat.looked + (GLANCE_SECONDS if eager else self._settings.check_seconds)

    def _pauses(self, tenant: Tenant) -> Iterator[float]:
        """The seconds until each moment at which something may have to be done for it."""
        seat, now = self.seats[tenant.id], self._clock.monotonic()
        yield seat.retry_at - now
        if seat.url:
            yield max(self._next_look(seat) - now, 0 if seat.task else 0.01)
            yield from (seat.called_until - now, seat.used + self._settings.idle_seconds - now)
        elif tenant.due_at is not None:
            yield tenant.due_at - self._settings.lead_seconds - self._clock.now()

    def _run(self, task: Task, tenant: Tenant) -> None:
        self.seats[tenant.id].task = task.__name__
        self._pool.submit(partial(self._work, task, tenant, self.seats[tenant.id]))

    def _work(self, task: Task, tenant: Tenant, seat: Seat) -> None:
        try:
            try:
                task(tenant, seat)
            except OfficeError as error:
                if not self._desk.workers.stopping.is_set():
                    self._keeper.recover(tenant, seat, error)
        except Cancelled:
            pass
        except Exception:
            log.exception("The task %s failed for %s", seat.task, tenant.id)
            seat.retry_at = self._clock.monotonic() + RETRY_SECONDS
        finally:
            with self._store.locked():
                seat.task, seat.touched = "", self._clock.monotonic()
            with self._changed:
                self._changed.notify_all()
            self.wake()

    # Visits

    def _plan_visit(self, allowed: list[Tenant]) -> None:
        if self._visit and self._visit_goes_on(next((t for t in allowed if t.id == self._visit), None)):
            return
        self._visit, now = "", self._clock.now()
        candidates = [tenant for tenant in allowed if self._is_free(tenant) and not self.seats[tenant.id].failures]
        rolling = self._newest and self._newest != self._store.get(REJECTED)
        behind = [t for t in candidates if t.image not in ("", self._newest) and (not t.awake or self._may_sleep(t))]
        owed = [t for t in candidates if not t.awake and _is_owed(t.tidy_at, now) and _may_visit(t, now)]
        if rolling and behind:
            self._visit = behind[0].id
            self.seats[self._visit].trial = self._newest
        elif owed and not self._crowded:  # housekeeping takes no seat that somebody is waiting for
            self._visit = (tenant := min(owed, key=lambda tenant: tenant.visited_at)).id
            self._roster.update(tenant, visited_at=now)
        if self._visit:
            self.seats[self._visit].visited = True

    def _visit_goes_on(self, tenant: Tenant | None) -> bool:
        """Until it is up on the right image and has done its housekeeping, has failed, or has had its time."""
        seat, now = self.seats[self._visit], self._clock.monotonic()
        if tenant and not seat.failures:
            if seat.trial or not seat.url:
                return True
            if _is_owed(seat.state.tidy, self._clock.now()) and now < seat.started + VISIT_SECONDS:
                return True
        seat.visited, seat.trial = False, ""
        return False

    # What the engine has

    def _reconcile(self) -> float:
        began = self._clock.monotonic()
        try:
            found = self._engine.survey()
            with self._store.locked():
                for tenant in self._roster.all():
                    running = found.pop(tenant.id, None)
                    if not self.seats[tenant.id].task and self.seats[tenant.id].touched <= began:
                        self._compare(tenant, running)
            for name in (name for name, running in found.items() if running):
                self._engine.stop(name, GRACE_SECONDS)
                self._keeper.report(STRAY, name, name=name)
            self._newest = self._engine.image()
        except EngineError as error:
            log.warning("%s", error)
            self._keeper.report(ENGINE_FAILED, f"{error}:{self._roster.day()}", why=error)
        self.wake()
        return self._settings.check_seconds

    def _compare(self, tenant: Tenant, running: bool | None) -> None:
        seat = self.seats[tenant.id]
        seat.missing = running is None
        if running and not tenant.awake:
            self._roster.update(tenant, awake=True)
        elif tenant.awake and not running:
            seat.looked = -inf  # the look that follows finds out why


def _is_owed(tidy_at: float | None, now: float) -> bool:
    return tidy_at is not None and tidy_at <= now


def _may_visit(tenant: Tenant, now: float) -> bool:
    """Housekeeping that never succeeds must not keep it awake. A clock that was set back does not count."""
    return not 0 <= now - tenant.visited_at < BETWEEN_VISITS
