"""The real daemon in a process that kills itself, with SIGKILL, just before or just after a chosen commit.

The product has no hook for this: the process swaps the class of its SQLite connection. A commit is named by its thread
and the tables that it changes, and numbered among its namesakes, so that the order of threads does not matter.
"""

import multiprocessing
import os
import re
import signal
import sqlite3
from collections import Counter
from functools import partial
from threading import Thread, current_thread, local

import xiaowang
from office.cli import running
from tests.fakes.clock import FakeClock
from tests.harness import Stage, wait_until

IMPORTED_LATE = ("httpx", "httpcore", "yaml", "markdown_it", "office.channels.telegram", "pytest")
WRITE = r"(?is)\s*(?:INSERT.*?INTO|UPDATE(?: OR \w+)?|DELETE FROM)\s+([a-z_]+?)(?:_[0-9a-f]{8,})?\b"


class SharedClock(FakeClock):
    """One that a test moves for another process."""

    def __init__(self, cell):
        self._cell, elapsed = cell, cell.value
        super().__init__()
        self._elapsed, self._thread = elapsed, local()

    @property
    def _elapsed(self):
        return self._cell.value

    @_elapsed.setter
    def _elapsed(self, seconds):
        self._cell.value = seconds

    def wait(self, event, seconds):
        """It ends at any move since this thread's last wait, so that one made during a worker's step is not missed."""
        while seconds is None or (seconds > 0 and getattr(self._thread, "seen", None) == self._elapsed):
            if event.wait(None if seconds is None else 0.01):
                break
        self._thread.seen = self._elapsed
        return event.is_set()


def _disk_full():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    return error


def _connection_class(doom, clock, log):
    seen = Counter()

    class Connection(sqlite3.Connection):
        tables = frozenset()

        def execute(self, sql, params=()):
            if sql == "COMMIT":
                return self._commit()
            if sql == "ROLLBACK":
                self.tables = frozenset()
            write = re.match(WRITE, sql)
            if alone := write and not self.in_transaction:  # it is a transaction of its own, which is spelt out here
                super().execute("BEGIN")
            cursor = super().execute(sql, params)
            if write and cursor.rowcount:
                self.tables |= {write[1]}
            if sql.startswith("PRAGMA user_version ="):
                self.tables = {"schema"}
            if alone:
                self._commit()
            return cursor

        def _commit(self):
            tables, self.tables = self.tables, frozenset()
            if not tables:
                return super().execute("COMMIT")
            # A finished turn is taken into memory by its own worker, or by the next turn if that comes first.
            thread = "sessions" if {"memories", "state", "words"} <= tables else current_thread().name
            name = f"{thread}: {' '.join(sorted(tables))}"
            seen[name] += 1
            print(commit := f"{name} #{seen[name]}", file=log, flush=True)
            if doom == f"before {commit}":
                _die()
            if doom == f"instead of {commit}":
                super().execute("ROLLBACK")
                clock.advance(0.001)  # which ends the wait before the next try
                raise _disk_full()
            cursor = super().execute("COMMIT")
            if doom == f"after {commit}":
                _die()
            return cursor

    return Connection


def _die():
    os.kill(os.getpid(), signal.SIGKILL)


def _serve(home, cell, doom):
    Thread(target=lambda: multiprocessing.parent_process().join() or _die(), daemon=True).start()  # with the test
    clock = SharedClock(cell)
    with (home.root.parent / "commits").open("a") as log:
        sqlite3.connect = partial(sqlite3.connect, factory=_connection_class(doom, clock, log))
        running.serve(xiaowang.build(home, clock))


class Doomed(Stage):
    """`doom` is "before", "after" or "instead of", then a commit, such as "turn: calls #2". Instead of a commit, the
    disk is full. A daemon that has died is started again, as by a supervisor."""

    def __init__(self, folder, doom=""):
        super().__init__(folder)
        self._forks = multiprocessing.get_context("forkserver")  # so that the imports are paid for once
        self._forks.set_forkserver_preload([__name__, *IMPORTED_LATE])
        self._cell = self._forks.RawValue("d")
        self.clock = SharedClock(self._cell)
        self.doom, self.died, self._process = doom, False, None
        self.cut_off = []
        """The calls with outside effects that were under way at its death."""

    def start(self, **config):
        self.write_config(**config)
        self._fork(self.doom)
        return self

    def until(self, condition):
        """Returns its first true value."""
        return wait_until(lambda: self._is_up() and condition())

    def commits(self):
        return (self.home.root.parent / "commits").read_text().splitlines()

    def close(self):
        if self._process:
            self._process.kill()
            self._process.join()
        super().close()

    def _fork(self, doom):
        self._process = self._forks.Process(target=_serve, args=[self.home, self._cell, doom])
        self._process.start()

    def _is_up(self):
        self._process.join(0.015)
        if (status := self._process.exitcode) is not None:
            assert status == -signal.SIGKILL and not self.died, "the daemon died of something else"
            self.died = True
            self.cut_off = self.query("SELECT tool FROM calls WHERE state = 'started'") if self.url else []
            self.clock.advance(2)
            self._fork("")
        announced = self.home.announced()
        self.url = announced.url if announced and announced.pid == self._process.pid else ""
        return self.url
