"""A home folder as one zip file, and back."""

import json
import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from office import __version__
from office.core.errors import OfficeError, UsageError
from office.core.home import Home
from office.core.store import Store

if TYPE_CHECKING:
    from zipfile import ZipFile

MANIFEST = "xiaowang-backup.json"
LEFT_OUT = ("backups", "logs", "memory_db", "config.json", "office.db", "office.db-wal", "office.db-shm")
"""The index is rebuilt from the store. The config and the store are added apart."""
RESTORED_LIVE = "restored-live"
"""Set in a restored store whose daemon went on running after the backup."""


def write(home: Home, target: Path) -> None:
    """Safe beside a running daemon. The store is copied first, so every file that it names is there to be copied."""
    from zipfile import ZIP_DEFLATED, ZipFile

    if not home.store_file.exists():
        raise UsageError(f"There is nothing to back up in {home.root}. Check --home.")
    if target.is_dir():
        raise UsageError(f"{target} is a folder. Name the file to write, such as {target / 'xiaowang.zip'}.")
    if target.exists() and not (target.is_file() and (not target.stat().st_size or _is_backup(target))):
        raise UsageError(f"{target} exists, and is not an earlier backup. Name another, such as xiaowang.zip.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        store, draft = Path(folder, "office.db"), Path(folder, "draft.zip")
        _copy_store(home.store_file, store)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, json.dumps({"version": __version__, "live": home.announced() is not None}))
            archive.write(store, "office.db")
            if home.config_file.exists():
                archive.write(home.config_file, "config.json")
            for path in _contents(home.root):
                if path != target:
                    _add(archive, path, os.fsencode(path.relative_to(home.root)).decode(errors="replace"))
        draft.chmod(0o600)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def restore(source: Path, home: Home) -> None:
    """Nothing appears in the home folder until the whole backup has been read and its store has opened."""
    from zipfile import BadZipFile, ZipFile
    from zlib import error as BadCompression

    if home.root.exists() and any(home.root.iterdir()):
        raise UsageError(f"{home.root} is not empty. Move it aside, or name another folder with --home.")
    try:
        with ZipFile(source) as archive:
            live = json.loads(archive.read(MANIFEST))["live"]
            archive.getinfo("office.db")  # or an empty store would be made, and called restored
            home.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            if sum(entry.file_size for entry in archive.infolist()) > shutil.disk_usage(home.root).free:
                raise OfficeError(f"There is not enough free disk in {home.root} to restore {source}.")
            with TemporaryDirectory(dir=home.root) as folder:
                _unpack(archive, Path(folder))
                with closing(Store(Path(folder, "office.db"))) as store:
                    if live:  # never cleared: this may be a backup of a restored home that has not run yet
                        store.put(RESTORED_LIVE, True)
                for path in Path(folder).iterdir():
                    path.rename(home.root / path.name)
    except FileNotFoundError:
        raise UsageError(f"There is no file {source}.") from None
    except (BadZipFile, BadCompression, EOFError, KeyError, ValueError, TypeError, RuntimeError):
        raise UsageError(f"{source} is damaged, or is not a backup made by `xiaowang backup`.") from None
    home.create()


def _is_backup(file: Path) -> bool:
    """Being a zip file is not enough: so is a .docx."""
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        return False


def _copy_store(file: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
    except sqlite3.DatabaseError as error:
        raise OfficeError(f"Cannot copy the store {file}: {error}. Check the file, and the free disk.") from None


def _contents(root: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".backup-")]
        if folder == str(root):
            folders[:] = [name for name in folders if name not in LEFT_OUT]
            files = [name for name in files if name not in LEFT_OUT and not name.endswith(".lock")]
        yield from (Path(folder, name) for name in [*folders, *files])


def _add(archive: "ZipFile", path: Path, name: str) -> None:
    """A link is kept as a link, and never followed: a command may have pointed it anywhere."""
    from zipfile import ZipInfo

    with suppress(FileNotFoundError):  # the daemon has just removed it
        mode = path.lstat().st_mode
        if stat.S_ISLNK(mode):
            entry = ZipInfo(name)
            entry.external_attr = mode << 16
            archive.writestr(entry, os.fsencode(path.readlink()))
        elif stat.S_ISREG(mode) or stat.S_ISDIR(mode):
            archive.write(path, name)


def _unpack(archive: "ZipFile", root: Path) -> None:
    """Links are made last, from files that hold their targets, so nothing is ever written through one."""
    links = []
    for entry in archive.infolist():
        if entry.filename != MANIFEST:
            path, mode = Path(archive.extract(entry, root)), entry.external_attr >> 16
            if stat.S_ISLNK(mode):
                links.append(path)
            elif not entry.is_dir():
                path.chmod(mode & 0o777 or 0o600)
    for path in links:
        destination = os.fsdecode(path.read_bytes())
        path.unlink()
        path.symlink_to(destination)
