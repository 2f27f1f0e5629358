"""`xiaowang backup` and `restore`, the nightly backup, and the first start after a restore."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from os.path import expandvars
from pathlib import Path

from office.chat.turn import Outcome
from office.core.clock import DAY
from office.core.config import read_json
from office.core.errors import UsageError
from office.core.health import Finding
from office.core.home import Home
from office.core.words import Language, Phrase
from office.daemon import Office
from office.data import snapshot

KEPT_DAYS = 7
AUTOMATIC = r"\d{4}-\d\d-\d\d-(nightly|format-\d+)\.zip"

HELD_BACK = Phrase(
    "I have been restored from a backup, and have not sent {count:message that was|messages that were} "
    "on the way then and may have arrived since. /retry sends what is held.",
    "我已从备份恢复。备份时有 {count} 条消息正在发送，可能已经送达，所以没有重发。发送 /retry 可重发。",
)
NOT_RESUMED = Phrase(
    "I have been restored from a backup made while I was working on your message. It may have been done since, "
    "so I am not doing it again. Ask again if you still need it.",
    "我已从备份恢复，备份时正在处理你的消息。那件事可能已经做过，所以没有重做。如果还需要，请再告诉我一次。",
)
FRESH = Phrase("The last nightly backup is from {day}.", "最近一次夜间备份：{day}。")
STALE = Phrase("There has been no nightly backup since {day}.", "自 {day} 起没有夜间备份。")
FIX = Phrase("Look for the cause in the log; it is most often a full disk.", "请查看日志，最常见的原因是磁盘已满。")


def plug(office: Office) -> None:
    nightly = Nightly(office)
    office.chores.daily("backup", nightly.make)
    office.checks.append(nightly.check)
    office.on_start.append(lambda: _settle_restored(office))


def backup(home: Home, arguments: Namespace) -> None:
    target = Path(arguments.file).expanduser().resolve()
    snapshot.write(home, target)
    print(f"Wrote {target} ({target.stat().st_size:,} bytes). It holds the config's keys: keep it private.")
    if not (workspace := _workspace(home)).is_relative_to(home.root):
        print(f"The workspace {workspace} is outside the home folder, so copy that yourself.", file=sys.stderr)


def restore(home: Home, arguments: Namespace) -> None:
    snapshot.restore(Path(arguments.file).expanduser(), home)
    print(f"Restored into {home.root}. Stop the old daemon before you start this one.")


class Nightly:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._folder = office.home.root / "backups"

    def make(self) -> None:
        """The old ones go only once there is a new one."""
        snapshot.write(self._office.home, self._folder / f"{self._day(0)}-nightly.zip")
        for file in self._folder.iterdir():
            if re.fullmatch(AUTOMATIC, file.name) and file.name[:10] <= self._day(KEPT_DAYS):
                file.unlink()

    def check(self, language: Language) -> Iterator[Finding]:
        if day := self._office.store.get("chore:backup"):
            if day > self._day(3):
                yield Finding("backup", "ok", FRESH(language, day=day))
            else:
                yield Finding("backup", "warning", STALE(language, day=day), FIX(language))

    def _day(self, ago: int) -> str:
        return datetime.fromtimestamp(self._office.clock.now() - ago * DAY, self._office.people.zone).date().isoformat()


def _workspace(home: Home) -> Path:
    """Where it really is. A backup is wanted most when the config does not load, so that is not required."""
    named = Path("workspace")
    with suppress(UsageError, LookupError, TypeError, RuntimeError):
        named = Path(expandvars(read_json(home.config_file)["workspace"])).expanduser()
    return (home.root / named).resolve()


def _settle_restored(office: Office) -> None:
    """The old daemon ran on after the backup, so what was under way then is neither sent nor done a second time."""
    store = office.store
    if not store.get(snapshot.RESTORED_LIVE):
        return
    with store.transaction():
        store.put(snapshot.RESTORED_LIVE, None)
        store.run("UPDATE approvals SET expires_at = 0 WHERE state = 'pending'")
        held = store.run("UPDATE outbox SET state = 'failed', error = 'restored from a backup' WHERE state = 'pending'")
        if held:
            office.outbox.tell_owner(HELD_BACK(office.settings.language, count=held))
        store.run("UPDATE inbox SET state = 'waiting', downloads = '[]' WHERE state = 'fetching'")
        for row in store.all("SELECT DISTINCT person, chat FROM inbox WHERE state = 'waiting'"):
            office.turns.stop_chat(row["person"], row["chat"])
        for turn in office.turns.unfinished():
            office.turns.end(
                turn, Outcome("stopped", "" if turn.background else NOT_RESUMED(turn.language), "restored")
            )
