"""Finds `xiaowang chat` a daemon: the one that runs on the home folder, or else its own, which other chats then share.

`chat.lock` holds the id of the process that last ran a daemon for a chat. Each chat shares that lock while it waits for
an answer, and the host takes it alone to stop.
"""

import fcntl
import logging
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock
from typing import Self

from office.core.errors import OfficeError
from office.core.home import AlreadyRunning
from office.core.words import Phrase
from office.daemon import Office
from office.web.server import CannotListen

log = logging.getLogger(__name__)

WAITING = Phrase(
    "Another `xiaowang chat` is waiting for an answer from this one's daemon, so I stay until it has it.",
    "另一个 `xiaowang chat` 正在等待这个守护进程的回答，回答完我再退出。",
)


class Hosting:
    def __init__(self, office: Office, build: Callable[[], Office]) -> None:
        """`build` makes a daemon from the store and the config as they are by then."""
        self._office, self._build = office, build
        self._file = office.home.root / "chat.lock"
        self._own: Office | None = None
        self._is_guest = False
        """Of another chat. One of `serve` never takes its place, since it may only be restarting."""
        self._changing = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """Ctrl-C and other signals do not wait for the guests."""
        with self._changing:
            self._is_guest = False
        with ExitStack() as last:
            try:
                if self._own and isinstance(error, Exception | None):
                    last.enter_context(self._alone())
                    if warning := "\n".join(filter(None, (say() for say in self._own.farewells))):
                        print(warning, file=sys.stderr)
            finally:
                for office in dict.fromkeys([self._own or self._office, self._office]):
                    office.stop()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Meanwhile, another chat that is done does not stop its daemon."""
        with self._file.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_SH)
            yield

    def connect(self) -> str:
        """The daemon's address."""
        return self._start_or_find(self._office)

    def reconnect(self) -> str | None:
        """The address of the daemon that runs now, if any does. A guest whose host has left becomes the host."""
        with self._changing, ExitStack() as unused:
            if self._is_guest:
                try:
                    unused.callback((office := self._build()).stop)
                    with self.held():
                        self._start_or_find(office)
                    if self._own:
                        unused.pop_all()
                except (OfficeError, OSError, sqlite3.Error) as error:
                    log.error("This chat cannot run a daemon of its own: %s", error)
                    self._is_guest = False
        running = self._office.home.announced()
        return running.url if running else None

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self._file.open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if sys.stderr.isatty():
                    print(WAITING(self._office.settings.language), file=sys.stderr)
                fcntl.flock(file, fcntl.LOCK_EX)
            yield
            file.truncate(0)

    def _start_or_find(self, office: Office) -> str:
        office.on_start.append(lambda: self._file.write_text(str(os.getpid())))
        home, port = office.home, None
        for _ in range(100):
            try:
                office.start(port)
                self._own, self._is_guest = office, False
                return office.server.url
            except CannotListen:
                if port == 0:
                    raise
                port = 0  # nobody needs to find this daemon but us
            except AlreadyRunning:
                if running := home.announced():
                    self._is_guest = self._file.read_text() == str(running.pid)
                    return running.url
                time.sleep(0.1)  # it is starting or stopping
        raise OfficeError(f"A daemon holds {home.root} and does not answer. See {home.log_file}.")
