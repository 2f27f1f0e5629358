"""The daily black box: every message, tool call and job run, as JSON Lines in one folder per local day.

Each row of the store is copied once, in the order of its id, and never read from the store again. Digests and diaries
are made from the copies. So what is erased from the archive stays erased, and a wrong clock skips no row.
"""

import logging
import re
import shutil
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import msgspec

from office.chat.people import Person
from office.chat.turn import Turn
from office.core.config import Section, doc
from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.core.health import Finding
from office.core.messages import event
from office.core.store import Row
from office.core.text import decode, rewritten, shorten
from office.core.words import Language, Phrase
from office.daemon import Office
from office.toolkit.tool import Result, ToolError, tool

log = logging.getLogger(__name__)

Entry = dict[str, Any]

BATCH = 500
LARGEST_SESSION = 100_000
RECENT_MESSAGES, RECENT_TOKENS = 10, 4000
DIARY_MARK = "<!-- diary -->"
DIARY_LINES = 200
MAX_DIARY = 16 << 20
A_DAY = r"\d{4}-\d\d-\d\d"

_HISTORY = "messages m JOIN turns ON turns.id = m.turn JOIN sessions ON sessions.id = session"
STREAMS = {
    "received": "SELECT id, received_at AS time, person, chat, sender, text, attachments FROM inbox WHERE id > ?"
    " AND state != 'overheard'",  # what a group says among itself is not ours to keep
    "sent": "SELECT id, created_at AS time, person, chat, kind, text, attachments FROM outbox WHERE id > ?",
    "messages": "SELECT m.id AS id, time, person, chat, turn, origin, role, source, speaker, text,"
    f" CASE text WHEN '' THEN nullif(attachments, '[]') END AS attachments FROM {_HISTORY}"
    " WHERE m.id > ? AND role != 'tool' AND (text != '' OR calls = '[]')",
    "calls": "SELECT m.id AS id, m.time, person, chat, m.turn, nullif(m.calls, '[]') AS calls, c.id AS call, tool,"
    f" c.state, receipt, CASE role WHEN 'tool' THEN text END AS result FROM {_HISTORY}"
    " LEFT JOIN calls c ON c.id = call_id WHERE m.id > ? AND (role = 'tool' OR m.calls != '[]')",
    "jobs": "SELECT id, time, person, job, name, due, late, state, output FROM job_runs WHERE id > ?"
    " AND id < coalesce((SELECT min(id) FROM job_runs WHERE state = 'running'), 1e18)",
}
WORDS = ("text", "attachments", "calls", "receipt", "result", "name", "output")
"""The fields that can hold what someone said."""

DIARY = Phrase("## Diary of {day}", "## {day} 日记")
TOTALS = Phrase(
    "{said:message|messages} from you, {calls:tool call|tool calls} of which {failed} failed, "
    "and {runs:job run|job runs}.",
    "你发了 {said} 条消息；调用工具 {calls} 次，其中 {failed} 次失败；执行提醒或任务 {runs} 次。",
)
SPEAKERS = {"person": Phrase("You", "你"), "model": Phrase("Me", "我")}
RAN = Phrase("Job “{name}”: {state}", "定时事项「{name}」：{state}")
MORE = Phrase("- … and {count} more in the archive.", "- ……另有 {count} 条，见存档。")
ARCHIVED = Phrase("The archive holds {days:day|days}.", "存档中有 {days} 天的记录。")
LARGE = Phrase("{count:conversation is|conversations are} over 100 KB.", "有 {count} 个对话超过 100 KB。")
TONIGHT = Phrase(
    "They are archived and shortened tonight. /new does it now.", "今晚会自动存档并缩短，也可以发送 /new。"
)


class ArchiveSettings(Section, frozen=True):
    keep_days: Annotated[int, doc("Days that the archive keeps; 0 is for ever.", ge=0, le=100_000)] = 365
    diary: Annotated[bool, doc("Whether each day with conversation gets an entry in memory/<date>.md.")] = True


def plug(office: Office, settings: ArchiveSettings) -> None:
    box = Archive(office, settings)
    office.toolbox.provide(box)
    office.toolbox.add(archive, daily_digest)
    office.chores.daily("archive", box.run)
    office.erasers.append(box.erase)
    office.checks.append(box.check)


class Archive:
    def __init__(self, office: Office, settings: ArchiveSettings) -> None:
        self._office, self._settings, self._store = office, settings, office.store
        self.folder = office.home.root / "archive"

    def run(self) -> int:
        """The night's work, which is safe at any time. Returns the number of new entries."""
        count = self.catch_up()
        for session in self._large_sessions():
            self._start_afresh(session)
        self._write_diaries()
        oldest = self.today() - timedelta(days=self._settings.keep_days)
        for folder in self._days():
            if self._settings.keep_days and folder.name < oldest.isoformat():
                shutil.rmtree(folder)
        return count

    def catch_up(self) -> int:
        count = 0
        for stream in STREAMS:
            while copied := self._copy_batch(stream):
                count += copied
        return count

    def today(self, person: Person | None = None) -> date:
        return datetime.fromtimestamp(self._office.clock.now(), (person or self._office.people).zone).date()

    def digest(self, person: Person, day: date) -> str:
        """One person's day, by their own clock. Empty if nothing happened."""
        language = person.language
        said, calls, runs = (list(self._entries(stream, person, day)) for stream in ("messages", "calls", "jobs"))
        said = [entry for entry in said if entry["origin"] == "chat" and entry["source"] in SPEAKERS]
        calls = [entry for entry in calls if "tool" in entry]
        events = [(entry, f"{_speaker(entry, person)}: {entry['text'] or _attached(entry)}") for entry in said]
        events += [(entry, entry["receipt"]) for entry in calls if entry["receipt"]]
        events += [(entry, RAN(language, name=entry["name"], state=entry["state"])) for entry in runs]
        events.sort(key=lambda item: (_time(item[0]), item[0]["id"]))
        lines = [f"- {_time(entry).astimezone(person.zone):%H:%M} {shorten(text, 300)}" for entry, text in events]
        if len(lines) > DIARY_LINES:
            lines[DIARY_LINES:] = [MORE(language, count=len(lines) - DIARY_LINES)]
        totals = TOTALS(
            language,
            said=sum(entry["source"] == "person" for entry in said),
            calls=sum(entry["state"] != "waiting" for entry in calls),  # once approved, it is a call of its own
            failed=sum(entry["state"] == "failed" for entry in calls),
            runs=len(runs),
        )
        return "\n".join([totals, *lines]) if lines else ""

    def erase(self, person: Person, rewrite: Callable[[str], str]) -> None:
        """What has yet to be archived is copied first, so that it is erased here too."""
        self.catch_up()
        for file in self.folder.glob("*/*.jsonl"):
            changed = {
                entry["id"]: clean
                for entry in _read(file)
                if entry["person"] == person.id
                and (clean := entry | {key: rewritten(entry[key], rewrite) for key in WORDS if key in entry}) != entry
            }
            if changed:
                with self._store.locked():  # only now, as rewriting is slow and reminders wait for the lock
                    entries = [changed.get(entry["id"], entry) for entry in _read(file)]
                    write_atomically(file, msgspec.json.Encoder().encode_lines(entries))
        for file in (person.workspace.root / "memory").glob("*.md"):
            if re.fullmatch(A_DAY, file.stem):
                _edit_diary(person, file.stem, lambda text: "\n".join(map(rewrite, text.split("\n"))))

    def check(self, language: Language) -> Iterator[Finding]:
        yield Finding("archive", "ok", ARCHIVED(language, days=len(self._days())))
        if large := self._large_sessions():
            yield Finding("session:size", "warning", LARGE(language, count=len(large)), TONIGHT(language))

    def _days(self) -> list[Path]:
        return [folder for folder in self.folder.glob("*/") if re.fullmatch(A_DAY, folder.name)]

    def _copy_batch(self, stream: str) -> int:
        """The files are written first. If a crash comes before the cursor moves, `_append` drops the repeats."""
        with self._store.locked():
            rows = self._store.all(
                f"{STREAMS[stream]} ORDER BY 1 LIMIT {BATCH}", self._store.get(f"archive:{stream}", 0)
            )
            days: dict[str, list[Entry]] = {}
            for entry in map(self._entry, rows):
                days.setdefault(entry["time"][:10], []).append(entry)
            for day, entries in days.items():
                _append(self.folder / day / f"{stream}.jsonl", entries)
            if rows:
                with self._store.transaction():
                    self._owe_diaries([row for row in rows if stream == "messages" and row["source"] == "person"])
                    self._store.put(f"archive:{stream}", rows[-1]["id"])
            return len(rows)

    def _entry(self, row: Row | Entry) -> Entry:
        entry = {key: value for key, value in dict(row).items() if value is not None}
        for key in entry.keys() & {"time", "due"}:
            entry[key] = datetime.fromtimestamp(entry[key], self._office.people.zone).isoformat(timespec="seconds")
        for key in entry.keys() & {"attachments", "calls"}:
            entry[key] = msgspec.json.decode(entry[key])
        for call in entry.get("calls", []):
            call.pop("extras", None)
        return entry

    def _entries(self, stream: str, person: Person, day: date) -> Iterator[Entry]:
        for offset in (-1, 0, 1):  # their day may overlap two of the archive's
            for entry in _read(self.folder / str(day + timedelta(days=offset)) / f"{stream}.jsonl"):
                if entry["person"] == person.id and _time(entry).astimezone(person.zone).date() == day:
                    yield entry

    def _owe_diaries(self, rows: list[Row]) -> None:
        owed = {tuple(pair) for pair in self._store.get("archive:diaries", [])}
        for row in rows:
            day = datetime.fromtimestamp(row["time"], self._office.people.get(row["person"]).zone).date()
            owed.add((row["person"], str(day)))
        self._store.put("archive:diaries", sorted(owed))

    def _write_diaries(self) -> None:
        for person_id, day in self._store.get("archive:diaries", []):
            person = self._office.people.get(person_id)
            if day < self._first_open_day(person):
                with self._store.locked():
                    if self._settings.diary:
                        self._write_diary(person, day)
                    owed = self._store.get("archive:diaries")
                    self._store.put("archive:diaries", [pair for pair in owed if pair != [person_id, day]])

    def _first_open_day(self, person: Person) -> str:
        """Today, or that of a run which is not copied yet because it, or an earlier one, is still going on."""
        sql = "SELECT min(time) FROM job_runs WHERE id > ? AND person = ?"
        now, oldest = self._office.clock.now(), self._store.value(sql, self._store.get("archive:jobs", 0), person.id)
        return str(person.local(min(now, oldest or now)).date())

    def _write_diary(self, person: Person, day: str) -> None:
        if digest := self.digest(person, date.fromisoformat(day)):
            entry = f"{DIARY_MARK}\n{DIARY(person.language, day=day)}\n{digest}\n"
            _edit_diary(person, day, lambda text: text if DIARY_MARK in text else text + _gap(text) + entry)

    def _large_sessions(self) -> list[Row]:
        return self._store.all(
            "SELECT sessions.id, person, chat, min(m.id) AS first, max(m.id) AS last,"
            " sum(length(CAST(text || calls || extras AS BLOB))) AS bytes FROM sessions"
            " CROSS JOIN turns ON session = sessions.id AND turns.id >= window_start CROSS JOIN messages m"
            " ON m.turn = turns.id WHERE NOT scratch AND ended_at IS NOT NULL GROUP BY sessions.id HAVING bytes > ?",
            LARGEST_SESSION,
        )

    def _start_afresh(self, session: Row) -> None:
        """Its messages are in the archive already, so the entry only says which they were."""
        sessions, facts = self._office.sessions, dict(session)
        with self._store.transaction():
            entry = self._entry(facts | {"id": facts["last"], "session": facts["id"], "time": self._office.clock.now()})
            _append(self.folder / str(self.today()) / "sessions.jsonl", [entry])
            spoken = [item for item in sessions.window(facts["id"]) if item.text and item.role != "tool"]
            if not sessions.cut(facts["id"], RECENT_MESSAGES, RECENT_TOKENS):  # its last turn alone is too large
                recap = "\n".join(f"{item.role}: {shorten(item.text, 500)}" for item in spoken[-RECENT_MESSAGES:])
                note = event(f"[The conversation so far was archived. It ended like this.]\n{recap}")
                sessions.note(facts["person"], facts["chat"], note, origin="archive")


@tool(owner_only=True, profiles=("default", "scheduler"), group="admin")
def archive(box: Archive) -> Result:
    """Bring the archive of messages, tool calls and job runs up to date."""
    return Result(f"Archived {box.run()} new entries. The archive is in {box.folder}.", deeds=("saved",))


@tool(profiles=("default", "scheduler", "diagnostic"), group="admin")
def daily_digest(turn: Turn, box: Archive, day: Annotated[str, "today, yesterday or YYYY-MM-DD"] = "today") -> str:
    """What the user and you said and did in one day."""
    today = box.today(turn.person)
    try:
        chosen = {"today": today, "yesterday": today - timedelta(days=1)}.get(day.lower()) or date.fromisoformat(day)
    except ValueError:
        raise ToolError(f"Give day as today, yesterday or YYYY-MM-DD. Today is {today}.") from None
    box.catch_up()
    return f"{chosen}: {(date.min < chosen <= today and box.digest(turn.person, chosen)) or 'nothing is on record.'}"


def _append(file: Path, entries: list[Entry]) -> None:
    new = {entry["id"]: entry for entry in entries}
    for known in _read(file):
        new.pop(known["id"], None)
    if new:
        old = (line.rstrip() + b"\n" for line in _lines(file) if line.strip())
        write_atomically(file, chain(old, [msgspec.json.Encoder().encode_lines(new.values())]))


def _lines(file: Path) -> Iterator[bytes]:
    """One at a time: a busy day's file is megabytes, and the daemon would keep the memory that held it."""
    if file.exists():
        with file.open("rb") as lines:
            yield from lines


def _read(file: Path) -> Iterator[Entry]:
    for number, line in enumerate(_lines(file), 1):
        try:
            if line.strip():
                yield msgspec.json.decode(line, type=Entry)
        except ValueError:
            raise OfficeError(f"Line {number} of {file} is not JSON. Mend that line, or move the file away.") from None


def _edit_diary(person: Person, day: str, edit: Callable[[str], str]) -> None:
    """One that cannot be read, or that links out of the workspace, is left alone and does not hold up the others."""
    name = f"memory/{day}.md"
    try:
        file = person.workspace.resolve(name)
        before = decode(person.workspace.read(name, MAX_DIARY)) if file.exists() else ""
    except (OfficeError, ValueError) as error:
        log.error("Cannot update a diary of %s: %s", person.id, error)
        return
    if (after := edit(before)) != before:
        write_atomically(file, after.encode())


def _gap(text: str) -> str:
    return "" if not text else "\n" if text.endswith("\n") else "\n\n"


def _attached(entry: Entry) -> str:
    """What names each card or file. Its content may be a stranger's words, which do not belong in a diary."""
    labels = []
    for item in entry.get("attachments", []):
        facts = map(item.get("details", {}).get, ("name", "title", "url", "label", "address", "emoji"))
        labels.append(" ".join(str(fact) for fact in (item["kind"], item.get("name"), *facts) if fact))
    return " ".join(f"({label})" for label in labels)


def _speaker(entry: Entry, person: Person) -> str:
    return (person.role == "group" and entry["speaker"]) or SPEAKERS[entry["source"]](person.language)


def _time(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry["time"])
