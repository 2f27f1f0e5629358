"""`xiaowang backup` and `restore`, and the nightly backup."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from office.core.clock import DAY
from office.core.config import read_json, write_json
from office.core.errors import OfficeError
from office.core.health import Finding
from office.core.home import Home
from office.core.words import Language, Phrase
from office.daemon import Office
from office.data import restored, snapshot

KEPT_DAYS = 7
AUTOMATIC = r"\d{4}-\d\d-\d\d-(nightly|format-\d+)\.zip"
UNREAD = "backup-unread"
NAMED = 10

FRESH = Phrase("The last nightly backup is from {day}.", "最近一次夜间备份：{day}。")
STALE = Phrase("There has been no nightly backup since {day}.", "自 {day} 起没有夜间备份。")
FIX = Phrase("Look for the cause in the log; it is most often a full disk.", "请查看日志，最常见的原因是磁盘已满。")
PARTIAL = Phrase(
    "The nightly backup of {day} lacks what could not be read: {names}", "{day} 的夜间备份缺少无法读取的内容：{names}"
)
ALLOW = Phrase(
    "Let the daemon's user read them, or move them out of the home folder.",
    "请让守护进程的用户能读取它们，或把它们移出主目录。",
)


def plug(office: Office) -> None:
    nightly = Nightly(office)
    office.chores.daily("backup", nightly.make)
    office.checks.append(nightly.check)
    office.on_start.append(lambda: restored.settle(office))


def backup(home: Home, arguments: Namespace) -> None:
    target = Path(arguments.file).expanduser().resolve()
    unread = snapshot.write(home, target)
    print(f"Wrote {target} ({target.stat().st_size:,} bytes). It holds the config's keys: keep it private.")
    if not (workspace := snapshot.workspace_of(home)).is_relative_to(home.root):
        print(f"The workspace {workspace} is outside the home folder, so copy that yourself.", file=sys.stderr)
    if unread:
        raise OfficeError("\n  ".join(["The backup is not whole. Make these readable, and run it again:", *unread]))


def restore(home: Home, arguments: Namespace) -> None:
    manifest = snapshot.restore(Path(arguments.file).expanduser(), home)
    print(f"Restored into {home.root}. Stop the old daemon before you start this one.")
    if unread := manifest.get("unread"):
        print("These could not be read when the backup was made:", *unread, sep="\n  ", file=sys.stderr)
    if (inside := manifest.get("workspace", "")) is not None:  # None: it lay outside the old home folder too
        _follow_workspace(Home(home.root, home.root / "config.json"), inside)


def _follow_workspace(home: Home, inside: str) -> None:
    """`inside` is where it lay in the old home folder, or empty if the backup does not say."""
    if (workspace := snapshot.workspace_of(home)).is_relative_to(home.root):
        return
    if inside and home.config_file.exists():
        write_json(home.config_file, read_json(home.config_file) | {"workspace": inside})
        print(f"The config's workspace was {workspace}. It is now the restored one, {home.root / inside}.")
    else:
        print(
            f"The config's workspace is {workspace}, outside this home folder. If it was inside the old one, "
            f'it has been restored here: set "workspace" in {home.config_file} to that folder.',
            file=sys.stderr,
        )


class Nightly:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._folder = office.home.root / "backups"

    def make(self) -> None:
        """The old ones go only once there is a new one."""
        unread = snapshot.write(self._office.home, self._folder / f"{self._day(0)}-nightly.zip")
        self._office.store.put(UNREAD, ", ".join(unread[:NAMED]) + (", …" if unread[NAMED:] else ""))
        for file in self._folder.iterdir():
            if re.fullmatch(AUTOMATIC, file.name) and file.name[:10] <= self._day(KEPT_DAYS):
                file.unlink()

    def check(self, language: Language) -> Iterator[Finding]:
        if day := self._office.store.get("chore:backup"):
            if day <= self._day(3):
                yield Finding("backup", "warning", STALE(language, day=day), FIX(language))
            elif names := self._office.store.get(UNREAD):
                yield Finding("backup", "warning", PARTIAL(language, day=day, names=names), ALLOW(language))
            else:
                yield Finding("backup", "ok", FRESH(language, day=day))

    def _day(self, ago: int) -> str:
        return datetime.fromtimestamp(self._office.clock.now() - ago * DAY, self._office.people.zone).date().isoformat()
