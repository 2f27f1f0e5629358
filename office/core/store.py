"""The one SQLite file that is the record, and its numbered migrations."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

import msgspec

from office.core.errors import OfficeError

Row = sqlite3.Row
Joined = Callable[[], Callable[[], object]]
"""Writes as the last part of someone else's transaction, and returns what to do once that is on disk."""

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 30
PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "secure_delete = ON",
    "foreign_keys = ON",
    "cache_size = -256",  # KiB. The kernel caches the file too, and not at the cost of our idle memory.
)


class Store:
    """One connection behind one lock. A write outside `transaction()` is a transaction of its own."""

    def __init__(self, path: Path, before_migrating: Callable[[int], object] | None = None) -> None:
        """`before_migrating` gets the format of an existing store that is about to be upgraded."""
        self.path = path
        self._lock = RLock()
        self._joined: list[Joined] = []
        try:
            self._db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            self._db.row_factory = Row
            self._open(before_migrating)
        except sqlite3.DatabaseError as error:
            raise OfficeError(
                f"Cannot open the store {path}: {error}. Check the disk and the file's owner, or restore a backup."
            ) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on disk when it ends. It nests. Everyone else waits for it, so make no network call."""
        with self._lock:
            nested = self._db.in_transaction
            self._db.execute("SAVEPOINT nested" if nested else "BEGIN IMMEDIATE")
            try:
                yield
                sequels = [] if nested else [write() for write in dict.fromkeys(self._joined)]
                self._db.execute("RELEASE nested" if nested else "COMMIT")
            except BaseException:
                if self._db.in_transaction:  # a full disk has rolled it back already
                    self._db.execute("ROLLBACK TO nested" if nested else "ROLLBACK")
                    if nested:
                        self._db.execute("RELEASE nested")
                raise
            finally:
                if not nested:
                    self._joined.clear()
            for sequel in sequels:
                sequel()

    def join(self, write: Joined) -> None:
        """Call it inside a transaction. It saves work that would follow at once a commit, and a sync, of its own."""
        self._joined.append(write)

    def locked(self) -> AbstractContextManager[object]:
        """Keeps the daemon's other threads out, for state in memory that must agree with what is read."""
        return self._lock

    def all(self, sql: str, *params: object) -> list[Row]:
        with self._lock:
            return self._db.execute(sql, params).fetchall()

    def one(self, sql: str, *params: object) -> Row | None:
        rows = self.all(sql, *params)
        return rows[0] if rows else None

    def value(self, sql: str, *params: object) -> Any:
        """The first column of the first row, or None."""
        row = self.one(sql, *params)
        return row[0] if row else None

    def pairs(self, sql: str, *params: object) -> dict[Any, Any]:
        """The second column by the first."""
        with self._lock, closing(self._db.cursor()) as cursor:
            cursor.row_factory = None
            return dict(cursor.execute(sql, params))

    def run(self, sql: str, *params: object) -> int:
        """Returns the number of rows changed."""
        with self._lock:
            return self._db.execute(sql, params).rowcount

    def insert(self, table: str, /, **columns: object) -> int:
        """Returns the new row's id."""
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        with self._lock:
            return self._db.execute(sql, tuple(columns.values())).lastrowid or 0

    def update(self, table: str, row_id: object, /, **columns: object) -> None:
        self.run(f"UPDATE {table} SET {', '.join(f'{c} = ?' for c in columns)} WHERE id = ?", *columns.values(), row_id)

    def get(self, key: str, default: Any = None) -> Any:
        """A small JSON value that needs no table of its own, such as a cursor."""
        stored = self.value("SELECT value FROM state WHERE key = ?", key)
        return default if stored is None else msgspec.json.decode(stored)

    def put(self, key: str, value: object) -> None:
        """Storing None removes the key."""
        if value is None:
            self.run("DELETE FROM state WHERE key = ?", key)
        else:
            self.run("INSERT OR REPLACE INTO state VALUES (?, ?)", key, to_json(value))

    def is_writable(self) -> bool:
        try:
            with self.transaction():
                self.put("probe", secrets.token_hex(8192))
                self.put("probe", None)
        except sqlite3.OperationalError:
            return False
        return True

    @contextmanager
    def reader(self) -> Iterator[sqlite3.Connection]:
        """A read-only connection of its own, for a long read that must not hold up the daemon."""
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS)) as db:
            db.row_factory = Row
            yield db

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _open(self, before_migrating: Callable[[int], object] | None) -> None:
        scripts = {int(script.name[:3]): script for script in sorted(MIGRATIONS.glob("*.sql"))}
        version: int = self.value("PRAGMA user_version")
        if version > max(scripts):
            self._db.close()
            raise OfficeError(
                f"{self.path} was written by a newer version (format {version}; this one reads up to {max(scripts)}). "
                "It was left untouched: upgrade xiaowang."
            )
        for pragma in PRAGMAS:
            self._db.execute(f"PRAGMA {pragma}")
        if version == max(scripts):
            return
        if version and before_migrating:
            before_migrating(version)
        with self.transaction():
            version = self.value("PRAGMA user_version")  # another process may have migrated meanwhile
            for number, script in scripts.items():
                if number > version:
                    for statement in _statements(script.read_text(encoding="utf-8")):
                        self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {max(scripts)}")


def is_disk_trouble(error: BaseException) -> bool:
    """The store cannot be written just now, through no fault of the work: keep the work and try again."""
    passing = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY)
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in passing


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the open transaction, so a migration runs statement by statement."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
