"""A home folder as one zip file, and back."""

import json
import os
import shutil
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from office import __version__
from office.core.config import read_json
from office.core.errors import OfficeError, UsageError
from office.core.home import Home
from office.core.loose_json import Json
from office.core.store import Store

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MANIFEST = "xiaowang-backup.json"
LEFT_OUT = ("backups", "logs", "memory_db", "config.json", "office.db", "office.db-wal", "office.db-shm")
"""The index is rebuilt from the store. The config and the store are added apart."""
DRAFT = ".xiaowang-draft-"
LOST = "lost+found"
"""A volume's own folder, which only root may read."""
RESTORED_LIVE = "restored-live"
"""Set in a restored store whose daemon went on running after the backup."""


def write(home: Home, target: Path) -> list[str]:
    """Returns what it was not allowed to read, and so left out.

    Safe beside a running daemon. The store is copied first, so every file that it names is there to be copied.
    """
    from zipfile import ZIP_DEFLATED, ZipFile

    if not home.store_file.exists():
        raise UsageError(f"There is nothing to back up in {home.root}. Check --home.")
    if target.is_dir():
        raise UsageError(f"{target} is a folder. Name the file to write, such as {target / 'xiaowang.zip'}.")
    if target.exists() and not (target.is_file() and (not target.stat().st_size or _is_backup(target))):
        raise UsageError(f"{target} exists, and is not an earlier backup. Name another, such as xiaowang.zip.")
    target.parent.mkdir(parents=True, exist_ok=True)
    unread: list[str] = []
    manifest = {"version": __version__, "live": home.announced() is not None, "unread": unread}
    workspace = workspace_of(home)
    manifest["workspace"] = str(workspace.relative_to(home.root)) if workspace.is_relative_to(home.root) else None

    def leave_out(error: OSError) -> None:
        is_gone = isinstance(error, FileNotFoundError)  # the daemon has just removed it
        if not is_gone and Path(error.filename).name != LOST:
            unread.append(legible(Path(error.filename).relative_to(home.root)))

    with TemporaryDirectory(dir=target.parent, prefix=DRAFT) as folder:
        store, draft = Path(folder, "office.db"), Path(folder, "draft.zip")
        _copy_store(home.store_file, store)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(store, "office.db")
            if home.config_file.exists():
                archive.write(home.config_file, "config.json")
            for path in _contents(home.root, leave_out):
                try:
                    if path != target:
                        _add(archive, path, path.relative_to(home.root))
                except (FileNotFoundError, PermissionError) as error:
                    leave_out(error)
            archive.writestr(MANIFEST, json.dumps(manifest))
        draft.chmod(0o600)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    return unread


def restore(source: Path, home: Home) -> Json:
    """Returns the manifest. Nothing appears in the home folder until all has been read and the store has opened."""
    from zipfile import BadZipFile, ZipFile
    from zlib import error as BadCompression

    if home.root.exists() and any(path.name != LOST for path in home.root.iterdir()):
        raise UsageError(f"{home.root} is not empty. Move it aside, or name another folder with --home.")
    try:
        with ZipFile(source) as archive:
            manifest: Json = json.loads(archive.read(MANIFEST))
            live = manifest["live"]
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
                    if not (home.root / path.name).exists():  # the new volume keeps its own lost+found
                        path.rename(home.root / path.name)
    except FileNotFoundError:
        raise UsageError(f"There is no file {source}.") from None
    except (BadZipFile, BadCompression, EOFError, KeyError, ValueError, TypeError, RuntimeError):
        raise UsageError(f"{source} is damaged, or is not a backup made by `xiaowang backup`.") from None
    home.create()
    return manifest


def workspace_of(home: Home) -> Path:
    """Where it really is. A backup is wanted most when the config does not load, so that is not required."""
    named = Path("workspace")
    with suppress(UsageError, LookupError, TypeError, RuntimeError):
        named = Path(os.path.expandvars(read_json(home.config_file)["workspace"])).expanduser()
    return Path(os.path.realpath(home.root / named))


def legible(name: Path | str) -> str:
    """With an escape for each byte that is not UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")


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


def _contents(root: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    for folder, folders, files in os.walk(root, onerror=on_error):
        folders[:] = [name for name in folders if not name.startswith(DRAFT)]
        if folder == str(root):
            folders[:] = [name for name in folders if name not in LEFT_OUT]
            files = [name for name in files if name not in LEFT_OUT and not name.endswith(".lock")]
        yield from (Path(folder, name) for name in [*folders, *files])


def _add(archive: "ZipFile", path: Path, name: Path) -> None:
    """A link is kept as a link, and never followed: a command may have pointed it anywhere.

    A zip file's names are UTF-8, so the bytes of any other name go in the entry's comment.
    """
    from zipfile import ZipInfo

    mode = path.lstat().st_mode
    if stat.S_ISLNK(mode):
        entry = ZipInfo(legible(name))
        entry.external_attr = mode << 16
        archive.writestr(entry, os.fsencode(path.readlink()))
    elif stat.S_ISREG(mode) or stat.S_ISDIR(mode):
        archive.write(path, legible(name))
    else:
        return
    if legible(name).encode() != os.fsencode(name):
        archive.infolist()[-1].comment = os.fsencode(name) + (b"/" if stat.S_ISDIR(mode) else b"")


def _unpack(archive: "ZipFile", root: Path) -> None:
    """Links are made last, from files that hold their targets, so nothing is ever written through one."""
    links, folders = [], []
    for entry in archive.infolist():
        if entry.filename != MANIFEST:
            entry.filename = os.fsdecode(entry.comment) or entry.filename
            path = Path(archive.extract(entry, root))
            if stat.S_ISLNK(entry.external_attr >> 16):
                links.append(path)
            elif entry.is_dir():
                folders.append((path, entry))
            else:
                _stamp(path, entry)
    for path in links:
        destination = os.fsdecode(path.read_bytes())
        path.unlink()
        path.symlink_to(destination)
    for path, entry in folders:  # filling one changes its date
        _stamp(path, entry)


def _stamp(path: Path, entry: "ZipInfo") -> None:
    """Its mode and date. A folder stays open to its owner, who could not otherwise move it into place."""
    mode, changed = (entry.external_attr >> 16) & 0o777, time.mktime((*entry.date_time, 0, 0, -1))
    path.chmod(mode | 0o700 if entry.is_dir() else mode or 0o600)
    os.utime(path, (changed, changed))
