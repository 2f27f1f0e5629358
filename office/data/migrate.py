"""`xiaowang migrate DIR`: brings over an installation of the original 7/24 Office, and leaves it as it is."""

import json
import re
import shutil
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import msgspec

from office.chat.people import GROUP, OWNER, Person
from office.core.config import Section, read_json, write_json
from office.core.errors import OfficeError, UsageError
from office.core.files import write_atomically
from office.core.home import Home
from office.core.loose_json import Json
from office.core.messages import Message, ToolCall
from office.core.text import shorten
from office.core.words import counted
from office.daemon import Office
from office.data.original_config import CHANNEL, convert
from office.data.snapshot import legible
from office.jobs import cron
from office.jobs.book import Jobs, JobSettings
from office.recall.records import Item, Records

ENDED = {"done", "completed", "finished", "fired", "cancelled", "canceled", "deleted", "removed", "expired"}
LIVE = {"", "active", "pending", "enabled", "scheduled", "running", "waiting"}
LAST_SECOND = 1e11
"""In the year 5138. A larger number is not in seconds."""


class OldJob(msgspec.Struct):
    message: str
    type: Literal["once", "cron", "once_cron"]
    name: str | None = None
    trigger_at: float | None = None
    cron_expr: str | None = None
    owner_id: str | int | None = None
    group_id: str | int | None = None
    status: str | None = None
    enabled: bool | None = None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="DIR", help="the folder with its config.json")
    parser.add_argument("--jobs-as-tasks", action="store_true", help="have the model act on each job's message")


def run(home: Home, arguments: Namespace, shape: type[Section], build: Callable[[Home], Office]) -> None:
    """The new home is made in a folder of its own, and moved into place only when it is whole."""
    source = Path(arguments.source).expanduser().resolve()
    original = read_json(source / "config.json") if (source / "config.json").is_file() else None
    if not (original and isinstance(original, dict)):
        raise UsageError(f"{source} has no config.json with settings in it. Name the original's own folder.")
    if home.root.is_relative_to(source) or (home.root.exists() and any(home.root.iterdir())):
        raise UsageError(f"{home.root} is not empty, or is inside {source}. Name a new folder with --home.")
    config, left = convert(original, shape)
    home.root.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=home.root) as folder:
        draft = Home(Path(folder), Path(folder, "config.json"))
        write_atomically(draft.config_file, json.dumps(config).encode())
        office = build(draft)
        try:
            move = Move(source, office, left)
            move.everything(str(original.get("workspace") or "workspace"), arguments.jobs_as_tasks)
            callback = getattr(office.outbox.channels.get(CHANNEL), "callback_path", None)
        finally:
            office.stop()
        config |= {"group_ids": sorted(move.groups)} if move.groups else {}
        write_json(draft.config_file, config)
        for path in draft.root.iterdir():
            path.rename(home.root / path.name)
    home.create()
    print("\n".join(_report(home, office, move, callback)))


class Move:
    def __init__(self, source: Path, office: Office, left: list[str]) -> None:
        self.left, self.moved, self.groups = left, Counter[str](), set[str]()
        self._source, self._office = source, office

    def everything(self, named: str, as_tasks: bool) -> None:
        workspace = self._source / "workspace"  # the one named may be a path in a container, or on another machine
        with self._noting("workspace"):
            if (folder := self._source / Path(named).expanduser()) != workspace and not folder.is_dir():
                raise ValueError(f"there is no folder {folder}, which the config names")
            workspace = folder
        if workspace.is_dir():
            with self._noting("workspace/"):
                self._workspace(workspace.resolve())
        for file in sorted(self._source.glob("sessions/*.json")):
            with self._noting(f"sessions/{file.name}"):
                self._session(file)
        if (self._source / "jobs.json").exists():
            with self._noting("jobs.json"):
                self._jobs(msgspec.convert(read_json(self._source / "jobs.json") or [], list[Any]), as_tasks)
        if (self._source / "memory_db").is_dir():
            with self._noting("memory_db/"):
                self._memories()
        known = ("config.json", "sessions", "jobs.json", "memory_db", "__pycache__")
        folders = [path for path in self._source.iterdir() if path.is_dir() and path.resolve() != workspace.resolve()]
        others = [path.name for path in folders if path.name not in known]
        self.left += [f"{name}/: not read" for name in sorted(others) if not name.startswith(".")]

    @contextmanager
    def _noting(self, what: str) -> Iterator[None]:
        """What cannot be mapped is reported, and costs nothing else."""
        try:
            yield
        except (OfficeError, OSError, ValueError, OverflowError, RuntimeError) as error:
            self.left.append(f"{what}: {shorten(str(error), 200)}")

    def _workspace(self, folder: Path) -> None:
        if self._source.is_relative_to(folder) or self._office.home.root.is_relative_to(folder):
            raise ValueError(f"{folder} holds the old config or the new home folder. Copy your files from it yourself")
        try:
            shutil.copytree(folder, self._office.people.get(OWNER).workspace.root, symlinks=True)
        except shutil.Error as error:  # raised once all the rest has been copied
            self.left += [
                legible(f"workspace/{Path(file).relative_to(folder)}: {why}") for file, _, why in error.args[0]
            ]
        self.moved["workspace"] += 1

    def _whose(self, sender: object = None, group: object = None) -> tuple[Person, str]:
        people = self._office.people
        if group not in (None, "", 0, "0"):
            self.groups.add(chat := f"{CHANNEL}:{group}")
            return people.get(GROUP + chat), chat
        chat = f"{CHANNEL}:{sender}" if sender else next(iter(self._office.settings.owner_ids), "terminal:owner")
        if not (people.is_owner(chat) or people.is_configured(chat)):
            raise ValueError(f"{sender} is not in owner_ids")
        return people.get(OWNER if people.is_owner(chat) else chat), chat

    def _session(self, file: Path) -> None:
        if not (named := re.fullmatch(r"wecom_(dm|group)_(.+)", file.stem)):
            raise ValueError("it is neither a direct chat nor a group")
        person, chat = self._whose(named[2]) if named[1] == "dm" else self._whose(group=named[2])
        turns = _turns(msgspec.convert(read_json(file) or [], list[Json]), file.stat().st_mtime)
        with self._office.store.transaction():
            for turn in turns:
                self._office.sessions.note(person.id, chat, *turn, origin="chat")
        self._office.sessions.write_copy(self._office.sessions.of(person.id, chat))
        self.moved["messages"] += sum(map(len, turns))

    def _jobs(self, entries: list[Any], as_tasks: bool) -> None:
        """The limits on new jobs do not apply to those that people have already."""
        jobs = Jobs(self._office, JobSettings(max_per_person=len(entries) + 1, min_interval_minutes=1), lambda: None)
        for number, entry in enumerate(entries, 1):
            name = entry.get("name") if isinstance(entry, dict) else None
            with self._noting(f"jobs.json, job {number}" + (f" ({name})" if name else "")):
                old = _old_job(msgspec.convert(entry, Json))
                if old.enabled is False:
                    raise ValueError("it is switched off")
                if (status := (old.status or "").lower()) in LIVE:
                    self._job(jobs, old, as_tasks)
                else:
                    raise ValueError("it has ended" if status in ENDED else f"its status is {status!r}")

    def _job(self, jobs: Jobs, old: OldJob, task: bool) -> None:
        (person, chat), now = self._whose(old.owner_id, old.group_id), self._office.clock.now()
        if old.type == "cron":
            jobs.add(person, chat, old.message, cron=cron.checked(old.cron_expr or ""), name=old.name or "", task=task)
        else:
            if old.type == "once" and not old.trigger_at:
                raise ValueError("it has no trigger_at")
            if not 0 <= (old.trigger_at or 0) < LAST_SECOND:
                raise ValueError(f"its trigger_at, {old.trigger_at:.0f}, is not a time in epoch seconds")
            due = old.trigger_at or cron.following(cron.checked(old.cron_expr or ""), person.zone, now)
            job = jobs.add(person, chat, old.message, due=max(due, now + 3600), name=old.name or "", task=task)
            self._office.store.update("jobs", job.id, due=due, wake_at=due)  # one that is overdue arrives marked late
        self.moved["jobs"] += 1

    def _memories(self) -> None:
        import lancedb

        with TemporaryDirectory(dir=self._office.home.root) as folder:  # opening a table may write to it
            copy = shutil.copytree(self._source / "memory_db", Path(folder, "db"))
            for name in sorted(path.stem for path in copy.glob("*.lance")):
                with self._noting(f"memory_db/{name}"):
                    self._facts(name, lancedb.connect(copy).open_table(name).to_arrow())

    def _facts(self, table: str, rows: Any) -> None:
        if not (named := re.fullmatch(r"memories_(?:wecom_)?(dm_|group_)?(.+)", table)):
            raise ValueError("its name does not say whose it is")
        is_group = named[1] == "group_" or f"{CHANNEL}:{named[2]}" in self.groups
        person, _ = self._whose(group=named[2]) if is_group else self._whose(named[2])
        records, store = Records(self._office.store), self._office.store
        wanted = [column for column in ("fact", "persons", "topic", "timestamp") if column in rows.column_names]
        with store.transaction():
            for row in rows.select(wanted).to_pylist():
                if text := self._office.redact(str(row.get("fact") or "")).strip():
                    time = _instant(row.get("timestamp"), person) or self._office.clock.now()
                    people, topic = _names(row.get("persons")), str(row.get("topic") or "")
                    records.add(person, Item("fact", text, time, people=people, topic=topic))
                    self.moved["facts"] += 1


def _old_job(entry: Json) -> OldJob:
    """The file may have been edited by hand."""
    given = {key: value.strip() if isinstance(value, str) else value for key, value in entry.items()}
    given["type"] = str(given.get("type", "")).lower()
    return msgspec.convert({key: value for key, value in given.items() if value != ""}, OldJob, strict=False)


def _turns(entries: list[Json], time: float) -> list[list[Message]]:
    """OpenAI-style messages, which have no times of their own, as turns that each begin with what someone said."""
    turns: list[list[Message]] = []
    ids: dict[str, str] = {}
    for entry in entries:
        role, content = entry.get("role"), entry.get("content") or ""
        if isinstance(content, list):
            content = "\n".join(
                str(part.get("text", "[image]") if isinstance(part, dict) else part) for part in content
            )
        if role == "user" or not turns:
            turns.append([])
        if role == "user":
            turns[-1].append(Message("user", str(content), "person", time=time))
        elif role == "assistant":
            calls = {
                str(call.get("id")): _call(call) for call in msgspec.convert(entry.get("tool_calls") or [], list[Json])
            }
            ids |= {old: call.id for old, call in calls.items()}
            turns[-1].append(Message("assistant", str(content), calls=list(calls.values()), time=time))
        elif role == "tool" and (call_id := ids.pop(str(entry.get("tool_call_id")), None)):
            turns[-1].append(Message("tool", str(content), "tool", call_id=call_id, time=time))
    return [turn for turn in turns if turn]


def _call(call: Json) -> ToolCall:
    function, arguments = msgspec.convert(call.get("function") or {}, Json), {}
    with suppress(ValueError):
        arguments = msgspec.json.decode(str(function.get("arguments")), type=Json)
    return ToolCall(str(function.get("name") or "unknown"), arguments)


def _instant(stamp: object, person: Person) -> float | None:
    with suppress(ValueError):
        if re.fullmatch(r"[\d.]{9,}", str(stamp)):
            return seconds if (seconds := float(str(stamp))) < LAST_SECOND else None
        moment = datetime.fromisoformat(str(stamp).replace("/", "-"))
        return moment.replace(tzinfo=moment.tzinfo or person.zone).timestamp()
    return None


def _names(persons: object) -> list[str]:
    """A list, its JSON, or names between commas."""
    if isinstance(persons, str) and persons.startswith("["):
        with suppress(ValueError):
            persons = json.loads(persons)
    names = persons if isinstance(persons, list) else re.split("[,，、]", str(persons or ""))
    return [str(name).strip() for name in names if str(name).strip()]


def _report(home: Home, office: Office, move: Move, callback: str | None) -> Iterator[str]:
    settings, moved = office.settings, move.moved
    yield f"Brought over to {home.root}:"
    owner = ", ".join(settings.owner_ids) or "(none)"
    yield f"  the owner {owner}, {counted(len(settings.member_ids), 'member')}, {counted(len(move.groups), 'group')}"
    yield "  " + ", ".join(counted(moved[f"{kind}s"], kind) for kind in ("message", "job", "fact"))
    if moved["workspace"]:
        yield "  the workspace, as the owner's. Look through its guides for tools that had other names."
    if move.left:
        yield "\nNot brought over:"
        yield from (f"  {line}" for line in move.left)
    if callback:
        yield f"\nSet QiWe's callback URL to http://YOUR-PUBLIC-ADDRESS:{settings.port}{callback}"
        if settings.host == "127.0.0.1":
            yield 'The daemon listens on loopback only: put a reverse proxy in front, or set "host": "0.0.0.0".'
    if home.config_file != home.root / "config.json":
        yield f"\nStart it with --home {home.root} and no --config, or it will read {home.config_file} instead."
    yield "\nStop the original before you start this one, or both will send the reminders."
