"""The parts of a daemon, and the places where features plug in.

A `Desk` receives and delivers messages; the router is one. An `Office` is a desk that also answers them.
A feature is a module with a `plug(office, ...)` function, which starts nothing: `xiaowang.py` calls each once.
"""

import logging
import sqlite3
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from office.chat.approvals import Approvals
from office.chat.commands import Asked, Commands
from office.chat.correspondence import Correspondence
from office.chat.inbox import Inbox
from office.chat.live import Live
from office.chat.nudges import Nudges
from office.chat.outbox import Outbox
from office.chat.pairing import Pairing
from office.chat.people import OWNER, People, Person
from office.chat.prompt import Prompt
from office.chat.sessions import Sessions
from office.chat.turn import Turn
from office.chat.turns import Turns
from office.core.chores import Chores
from office.core.clock import Clock
from office.core.config import secrets_in
from office.core.errors import UsageError
from office.core.health import Check
from office.core.home import Home
from office.core.redact import Redactor
from office.core.store import Store
from office.core.words import Phrase
from office.core.workers import Workers
from office.core.workspace import Workspace
from office.data import snapshot
from office.models.chain import build_models
from office.models.usage import Usage
from office.settings import Settings
from office.toolkit.breaker import Breaker
from office.toolkit.runner import Runner
from office.toolkit.sandbox import Sandbox
from office.toolkit.toolbox import Toolbox
from office.web.client import Http
from office.web.origins import require_own_site
from office.web.server import Handler, Request, Response, Server, json_response

log = logging.getLogger(__name__)

GRACE_SECONDS = 3.0

Eraser = Callable[[Person, Callable[[str], str]], None]
"""Rewrites, through the function given, every copy of that person's words that a feature keeps."""

WORKSPACE_GONE = Phrase(
    "Your workspace, {path}, was not there when I started, so I have made an empty one. "
    "If it has moved, set `workspace` in the config; if its disk is not mounted, mount it. Then restart me.",
    "启动时没有找到你的工作区 {path}，所以新建了一个空的。"
    "如果它被移走了，请修改配置中的 `workspace`；如果磁盘没有挂载，请先挂载。然后重启。",
)

Due = Callable[[], float | None]
"""When, by the wall clock, a feature next needs the daemon to be running, if ever."""


class Desk:
    def __init__(self, settings: Settings, home: Home, clock: Clock) -> None:
        home.create()
        self.settings, self.home, self.clock = settings, home, clock
        with home.opening():
            self.token = settings.console_token or home.console_token()
            self.store = store = Store(home.store_file, before_migrating=self._back_up)
        self.redact = Redactor([self.token, *secrets_in(settings)])
        self.workers = workers = Workers(clock)
        self.http = Http()
        self.server = Server()
        self.live = Live(self.redact)
        self.people = people = People(settings, home.root, store, clock)
        self.chores = Chores(store, clock, workers, people.zone)
        self.outbox = Outbox(store, clock, workers, people, self.redact)
        people.channels = self.outbox.channels
        self.commands = Commands(store, workers, people, self.outbox)
        self.pairing = Pairing(store, clock, people, self.outbox, self.commands)
        self.inbox = Inbox(store, clock, people, self.pairing, self.commands, self.redact, settings.debounce_seconds)
        self.correspondence = Correspondence(store)

        self.checks: list[Check] = []
        self.on_start: list[Callable[[], object]] = []
        """Run once the home folder is ours, before any worker. They delay readiness, so slow work goes in a worker."""
        self.on_stop: list[Callable[[], object]] = []
        """Run in reverse, after work in progress has had its grace and before the store closes."""
        self._lock: IO[str] | None = None

        self.inbox.listeners.append(lambda person, message: self.outbox.heard_in(person.id, message.chat))
        self.on_start.append(self.outbox.release)
        self.server.route("GET", "/health", lambda request: json_response({"status": "ok"}))

    def api(self, method: str, path: str, handler: Handler) -> None:
        """A route behind the console token. Loopback is never an identity."""

        def guarded(request: Request) -> Response:
            request.require_bearer(self.token)
            require_own_site(request, self.settings.allowed_hosts)
            return handler(request)

        self.server.route(method, path, guarded)

    def start(self, port: int | None = None) -> None:
        """Until now nothing runs, so a command that only reads the store can build a daemon beside the real one."""
        self._lock = self.home.lock()
        try:
            self.server.listen(self.settings.host, self.settings.port if port is None else port)
            for hook in self.on_start:
                hook()
        except BaseException:
            self._lock.close()
            self._lock = None
            raise
        self.workers.start()
        self.server.start()
        self.home.announce(self._lock, self.server.url)

    def stop(self, grace: float = GRACE_SECONDS) -> None:
        """Also closes a daemon that was never started."""
        self.server.stop()
        self.workers.stop(grace)
        for hook in reversed(self.on_stop):
            try:
                hook()
            except Exception:
                log.exception("A part did not stop cleanly")
        self.workers.stop(1)  # for what the hooks cancelled to unwind
        self.http.close()
        self.store.close()
        if self._lock:
            self._lock.truncate(0)
            self._lock.close()

    def _back_up(self, old_format: int) -> None:
        day = datetime.fromtimestamp(self.clock.now(), self.settings.zone).date()
        snapshot.write(self.home, self.home.root / "backups" / f"{day}-format-{old_format}.zip")


class Office(Desk):
    def __init__(self, settings: Settings, home: Home, clock: Clock) -> None:
        super().__init__(settings, home, clock)
        store, workers, people = self.store, self.workers, self.people
        workspace = people.get(OWNER).workspace
        if home.root.is_relative_to(workspace.root) or home.config_file.is_relative_to(workspace.root):
            raise UsageError(
                f"workspace: {workspace.root} holds the home folder or the config, and so the keys. "
                'Give it a folder of its own, such as "workspace".'
            )
        self.usage = Usage(store, clock, people.zone, settings.daily_token_limit)
        self.models = build_models(settings.models, self.usage, self.http, clock, home.root, settings.language)
        self.sessions = Sessions(store, clock, workers, people, home.root / "sessions")
        self.turns = Turns(store, clock, workers, people, self.inbox, self.outbox, self.sessions, self.live, self.usage)
        self.approvals = Approvals(store, clock, workers, people, self.turns, self.commands)
        self.sandbox = Sandbox([home.root, home.config_file], settings.contained)
        self.toolbox = Toolbox(self.sessions)
        self.runner = Runner(
            store, self.toolbox, Breaker(store, clock), self.approvals, self.outbox, self.live, self.redact
        )
        self.prompt = Prompt(clock, self.sessions, self.toolbox, self.redact)
        self.nudges = Nudges(self.toolbox)

        self.status_lines: list[Callable[[Asked], str]] = []
        """Each adds to /status."""
        self.stoppers: list[Callable[[Asked], bool]] = []
        """Each stops, for /stop, work of its own that is not a turn, and says whether there was any."""
        self.erasers: list[Eraser] = [lambda person, rewrite: self.models.erase()]
        self.promises: list[Callable[[Person], list[list[str]]]] = []
        """Each lists the texts of each thing that is yet to be done for a person, which a forget must show them."""
        self.labels: list[Callable[[Turn, str], str]] = []
        """Each may mark a draft as it is streamed, as one of `turns.finishers` will mark the reply."""
        self.readers: dict[str, Callable[[Turn, Path], str]] = {}
        """By kind of file: what `read_file` makes of an image, a video or a voice note."""
        self.alarms: list[Due] = []
        self.housekeeping: list[Due] = [self.chores.next_due]
        """Like `alarms`, for work that nobody is waiting for."""
        self.farewells: list[Callable[[], str]] = []
        """Each may warn of what will not happen once a daemon that ran for one conversation has stopped."""

        self.inbox.listeners.append(lambda person, message: self.models.warm())
        self.toolbox.provide(self, self.sandbox)
        self.on_start += [self.turns.recover, partial(self._furnish, workspace)]
        self.on_stop += [self.models.close, self.turns.suspend]

    def _furnish(self, workspace: Workspace) -> None:
        """One that was there at the last start may have been moved, or be on a disk that is not mounted."""
        path, was_there = bytes(workspace.root).decode(errors="replace"), workspace.root.exists()
        workspace.furnish()
        if self.store.get("workspace") != path:
            try:
                self.store.put("workspace", path)
            except sqlite3.OperationalError as error:  # it is no reason not to start, and the next start tries again
                log.warning("Cannot record where the workspace is: %s", error)
        elif not was_there:
            self.outbox.tell_owner(WORKSPACE_GONE(self.settings.language, path=path))
