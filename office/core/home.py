"""The home folder: where it is, and the lock that keeps a second daemon out of it."""

import fcntl
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

from office import CODE_ROOT
from office.core.errors import OfficeError, UsageError
from office.core.files import write_atomically


class AlreadyRunning(OfficeError):
    pass


@dataclass(frozen=True)
class Running:
    """What a daemon writes into its lock file once it listens."""

    pid: int
    url: str


@dataclass(frozen=True)
class Home:
    root: Path
    config_file: Path

    @classmethod
    def locate(cls, home: str | None = None, config: str | None = None) -> Self:
        """From the flags, then the environment, then the defaults."""
        home, config = home or os.environ.get("AGENT_DATA"), config or os.environ.get("AGENT_CONFIG")
        root = _expanded(home or "~/.xiaowang")
        if config:
            file = _expanded(config)
            if not file.is_file():
                raise UsageError(f"There is no config file at {file}. Check --config and AGENT_CONFIG.")
        elif not home and (CODE_ROOT / "config.json").exists():
            file = CODE_ROOT / "config.json"
        else:
            file = root / "config.json"
        return cls(root, file)

    @property
    def store_file(self) -> Path:
        return self.root / "office.db"

    @property
    def log_file(self) -> Path:
        return self.root / "logs" / "xiaowang.log"

    def create(self) -> None:
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            if self.root.stat().st_uid == os.getuid():  # a mounted volume may belong to someone else
                self.root.chmod(0o700)
            self.log_file.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise UsageError(f"Cannot use {self.root} as the home folder: {error.strerror}. Check --home.") from None

    @contextmanager
    def opening(self) -> Iterator[None]:
        """One process at a time makes the token and opens the store. SQLite does not queue for its change to WAL."""
        folder = os.open(self.root, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    def console_token(self) -> str:
        """The token for a config that sets none. It is made on first use."""
        file = self.root / "console_token"
        if not file.exists():
            write_atomically(file, secrets.token_urlsafe(24).encode())
        return file.read_text().strip()

    def lock(self) -> IO[str]:
        """Held until the file is closed or the process ends, however it ends."""
        file = (self.root / "daemon.lock").open("a+")
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            process = f" (process {running.pid})" if (running := self.announced()) else ""
            raise AlreadyRunning(
                f"A daemon is already running on {self.root}{process}. Stop it, or choose another folder with --home."
            ) from None
        file.truncate(0)
        return file

    def announce(self, lock: IO[str], url: str) -> None:
        json.dump({"pid": os.getpid(), "url": url}, lock)
        lock.flush()

    def announced(self) -> Running | None:
        """The daemon that last held the lock and did not stop cleanly, or that holds it now."""
        try:
            return Running(**json.loads((self.root / "daemon.lock").read_text()))
        except (OSError, ValueError):
            return None


def _expanded(name: str) -> Path:
    try:
        return Path(name).expanduser().resolve()
    except RuntimeError as error:
        raise UsageError(f"Cannot use {name}: {error} Give a full path with --home or --config.") from None
