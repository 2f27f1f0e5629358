"""Finds `xiaowang chat` a daemon: the one that runs on the home folder, or else its own, which other chats then share.

`chat.lock` holds the id of the process that last ran a daemon for a chat. Each chat shares that lock while it waits for
an answer, and the host takes it alone to stop. A conversation that would take over from the host shares `heir.lock`.
"""

import fcntl
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock
from typing import IO, Self

from office.core.errors import OfficeError
from office.core.home import AlreadyRunning
from office.core.words import Phrase
from office.daemon import Office
from office.web.server import CannotListen

POLL_SECONDS, IDLE_SECONDS = 0.1, 5
UNANSWERED = (
    "SELECT 1 FROM inbox WHERE state IN ('waiting', 'command') AND chat = 'terminal:owner'"
    " UNION ALL SELECT 1 FROM turns JOIN sessions ON sessions.id = session"
    " WHERE state IN ('queued', 'running') AND chat = 'terminal:owner' LIMIT 1"
)

WAITING = Phrase(
    "Another `xiaowang chat` is waiting for an answer from this one's daemon, so I stay until it has it.",
    "另一个 `xiaowang chat` 正在等待这个守护进程的回答，回答完我再退出。",
)
HEIR = Phrase(
    "Another open chat takes over the daemon. Once that one is closed too:\n{warning}",
    "另一个打开的对话会接替运行守护进程。等它也关闭之后：\n{warning}",
)
NO_TAKEOVER = Phrase(
    "I cannot run a daemon in its place. {why} Mend that, and open this chat again.",
    "我无法接替它运行守护进程。{why} 请解决后重新打开对话。",
)


class Hosting:
    def __init__(self, office: Office, build: Callable[[], Office], *, takes_over: bool) -> None:
        """`build` makes a daemon from the store and the config as they are by then."""
        self._office, self._build, self._takes_over = office, build, takes_over
        self._file, self._heirs = office.home.root / "chat.lock", office.home.root / "heir.lock"
        self._own: Office | None = None
        self._heir: IO[str] | None = None
        """Open in the guest of another chat. One of `serve` never takes its place, since it may only be restarting."""
        self._changing = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """Ctrl-C and other signals do not wait for the guests."""
        with self._changing:
            self._renounce()
        with ExitStack() as last:
            try:
                if self._own and isinstance(error, Exception | None):
                    last.enter_context(self._alone())
                    self._say_farewell(self._own)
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
        """The address of the daemon that runs now, if any does. An heir starts one, or raises OfficeError, once."""
        with self._changing, ExitStack() as unused:
            if self._heir:
                try:
                    unused.callback((office := self._build()).stop)
                    with self.held():
                        self._start_or_find(office)
                    if self._own:
                        unused.pop_all()
                except (OfficeError, OSError, sqlite3.Error) as error:
                    self._renounce()
                    why = self._office.redact(str(error))
                    raise OfficeError(NO_TAKEOVER(self._office.settings.language, why=why)) from None
        running = self._office.home.announced()
        return running.url if running else None

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """A guest that has been suspended would keep its lock for ever, so the wait ends when the work has."""
        with self._file.open("a") as file:
            if not _take(file) and sys.stderr.isatty():
                print(WAITING(self._office.settings.language), file=sys.stderr)
            busy_at = time.monotonic()
            while not _take(file) and time.monotonic() < busy_at + IDLE_SECONDS:
                time.sleep(POLL_SECONDS)
                if self._office.store.value(UNANSWERED):
                    busy_at = time.monotonic()
            yield
            file.truncate(0)

    def _say_farewell(self, own: Office) -> None:
        if warning := "\n".join(filter(None, (say() for say in own.farewells))):
            with self._heirs.open("a") as heirs:
                print(warning if _take(heirs) else HEIR(own.settings.language, warning=warning), file=sys.stderr)

    def _renounce(self) -> None:
        if self._heir:
            self._heir.close()
        self._heir = None

    def _start_or_find(self, office: Office) -> str:
        office.on_start.append(lambda: self._file.write_text(str(os.getpid())))
        home, port = office.home, None
        for _ in range(100):
            try:
                office.start(port)
                self._own = office
                self._renounce()
                return office.server.url
            except CannotListen:
                if port == 0:
                    raise
                port = 0  # nobody needs to find this daemon but us
            except AlreadyRunning:
                if running := home.announced():
                    self._renounce()
                    if self._takes_over and self._file.read_text() == str(running.pid):
                        self._heir = self._heirs.open("a")
                        fcntl.flock(self._heir, fcntl.LOCK_SH)
                    return running.url
                time.sleep(POLL_SECONDS)  # it is starting or stopping
        raise OfficeError(f"A daemon holds {home.root} and does not answer. See {home.log_file}.")


def _take(file: IO[str]) -> bool:
    """Whether the lock is now this process's alone."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
