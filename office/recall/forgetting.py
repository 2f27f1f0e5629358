"""Erases something from everywhere that a person's words are kept.

The plan is stored first and removed last, and each step can be repeated, so a crash half way is finished at the next
start. SQLite zeroes what it frees (`secure_delete`), which leaves only its write-ahead log to empty.
"""

import logging
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from office.chat.people import Person
from office.core.clock import MINUTE
from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.core.messages import ToolCall
from office.core.store import Row, to_json
from office.core.text import decode
from office.daemon import Office
from office.recall import notes
from office.recall.records import Item, Records
from office.recall.terms import stems
from office.recall.traces import MARK, Traces, codes_in, is_only_codes, key_sentences, lines_of, rare_words
from office.recall.vectors import Vectors
from office.toolkit.runner import LONG_RESULTS

log = logging.getLogger(__name__)

TOOL = "forget"
PENDING = "forgetting:"
RETRY_SECONDS = 10 * MINUTE
"""Each try rewrites the vectors and unloads the local model."""
LOG_TRIES = 30

_THEIRS = "turn IN (SELECT turns.id FROM turns JOIN sessions ON sessions.id = session WHERE person = ?)"
COPIES = {
    "inbox": ("person = ?", ["text", "attachments"]),
    "outbox": ("person = ?", ["text", "attachments", "error"]),
    "calls": (_THEIRS, ["receipt"]),
    "approvals": (_THEIRS, ["arguments", "grants"]),
}


Change = tuple[str, object, dict[str, str]]
"""A table, a row's id, and its new values."""


class Plan(Struct, frozen=True):
    traces: Traces
    items: list[Item] = []
    """The person's own facts and messages that go."""
    turns: set[int] = set()
    """Where those were said. All that the assistant said and did in these turns goes too."""
    notes: list[str] = []
    """The lines of their notes that go."""
    copies: int = 0
    """The other messages that hold a trace."""
    requests: set[int] = set()
    """The turns that asked for this."""
    whole: set[int] = set()
    """The rows of `messages` that go whole."""
    lines: set[str] = set()
    """What those said. Copies of it go too, but not from notes: a reply may only have been quoting one."""
    promised: list[str] = []
    """The reminders and steps still to come whose words go, since they name the thing."""
    spared: list[list[str]] = []
    """The texts of each one that only shares a word with it. A copy would go for that, but these are still needed."""

    @property
    def is_empty(self) -> bool:
        return not (self.items or self.notes or self.copies or self.promised)


class Forgetting:
    def __init__(self, office: Office, records: Records, vectors: Vectors) -> None:
        self._office, self._store, self._records, self._vectors = office, office.store, records, vectors
        self._lock = Lock()
        self._wake = office.workers.loop("forgetting", lambda: None if self.finish() else RETRY_SECONDS).wake

    def plan(self, person: Person, query: str) -> Plan:
        """What would be erased. Nothing is changed."""
        self._office.sessions.tell_listeners()
        everything = self._records.where(person.id, "own")
        named = {item.id: item.text for item in everything if Traces(query).names(item.text)}
        sentences = key_sentences(query, named.values())
        sentences += [item.text for item in everything if item.id - 1 in named and is_only_codes(item.text)]
        traces = Traces(query, codes_in(sentences))
        going = self._with_ties(everything, traces, sentences)
        staying = {term for item in everything if item.id not in going for term in stems(item.text)}
        traces = _widened(traces, sentences, list(going.values()), staying)

        rows, asked = self._messages(person), self._requests(person)
        requests = {turn for turn, words in asked.items() if traces.betrays(words)}
        turns = {item.turn for item in going.values() if item.turn}
        own = {item.message for item in going.values() if item.session}
        whole = [row for row in rows if row["turn"] in requests or row["id"] in own or _answers(row, turns)]
        receipts = self._store.all(
            "SELECT receipt AS text, 'model' AS source FROM calls WHERE turn IN (SELECT value FROM json_each(?))",
            to_json(requests),
        )
        lines = lines_of((row["text"] for row in whole + receipts if row["source"] in ("person", "model")), staying)
        at_stake = replace(traces, lines=traces.lines | lines).betrays
        promises = [
            texts for listing in self._office.promises for texts in listing(person) if any(map(at_stake, texts))
        ]
        return Plan(
            traces,
            sorted(going.values(), key=lambda item: (item.kind, -item.time)),
            turns,
            [line for _, text in self._files(person) for line in text.splitlines() if traces.betrays(line)],
            self._count_copies(person, traces, [row for row in rows if row["turn"] not in asked]),
            requests,
            {row["id"] for row in whole},
            lines,
            [next(filter(traces.names, texts)) for texts in promises if any(map(traces.names, texts))],
            [texts for texts in promises if not any(map(traces.names, texts))],
        )

    def erase(self, person: Person, plan: Plan) -> bool:
        """False if some part could not be done yet. It is then tried again until it is."""
        self._store.put(key := f"{PENDING}{secrets.token_hex(4)}:{person.id}", plan)
        if not self.finish():
            self._wake()
        return self._store.get(key) is None

    def finish(self) -> bool:
        """Carry out every stored plan. Returns whether all are done; one that fails does not stop the others."""
        done = True
        with self._lock:
            for key, value in self._store.all("SELECT key, value FROM state WHERE key GLOB ?", f"{PENDING}*"):
                try:
                    if value != "0":
                        self._erase(
                            self._office.people.get(key.split(":", 2)[2]), msgspec.json.decode(value, type=Plan)
                        )
                        self._store.put(key, 0)  # the plan holds the words too, and must not be left in the log
                    self._empty_log()
                    self._store.put(key, None)
                except Exception:
                    log.exception("Forgetting is not finished")
                    done = False
        return done

    def _empty_log(self) -> None:
        """In short tries, because nothing can be written while one waits for a reader, such as a backup."""
        with closing(sqlite3.connect(self._store.path, timeout=0.2)) as db:
            for _ in range(LOG_TRIES):
                if not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    return
                if self._office.workers.stopping.wait(0.8):
                    break
        raise OfficeError("Another process is reading the store, so its log cannot be emptied.")

    def _count_copies(self, person: Person, traces: Traces, rows: list[Row]) -> int:
        others = self._store.all(
            "SELECT text FROM inbox WHERE person = ?1 AND state = 'overheard'"
            " UNION ALL SELECT text FROM memories WHERE person = ?1 AND NOT own AND session IS NULL",
            person.id,
        )
        return len(list(_journal_changes(rows, traces, set()))) + sum(traces.betrays(text) for [text] in others)

    def _with_ties(self, everything: list[Item], traces: Traces, sentences: list[str]) -> dict[int, Item]:
        """A fact takes its messages with it. A message takes the facts drawn from it, unless one of them was meant."""
        going = {item.id: item for item in everything if traces.names(" ".join([item.text, *item.people]))}
        facts = {item.id: item for item in everything if item.kind == "fact"}
        said = {item.message: item for item in everything if item.session}
        ties = [
            (facts[fact], said[row])
            for fact, row in self._store.all("SELECT * FROM sources")
            if fact in facts and row in said
        ]
        explained = {message.id for fact, message in ties if fact.id in going}
        gist = {term for sentence in sentences for term in stems(sentence)}
        for fact, message in ties:
            if message.id in going and message.id not in explained and stems(fact.text) & gist:
                going[fact.id] = fact
        return going | {message.id: message for fact, message in ties if fact.id in going}

    def _erase(self, person: Person, plan: Plan) -> None:
        office, traces = self._office, replace(plan.traces, lines=plan.traces.lines | plan.lines)
        self._erase_rows(person, plan, traces)
        for [session] in self._store.all("SELECT id FROM sessions WHERE person = ? AND NOT scratch", person.id):
            office.sessions.write_copy(session)
        for path, text in self._files(person):
            if (clean := plan.traces.blank(text)) != text:
                write_atomically(
                    path, "".join(line for line in clean.splitlines(True) if line.strip() != MARK).encode()
                )
        self._vectors.purge(person.id)
        spared = {text for texts in plan.spared for text in texts}
        for eraser in office.erasers:
            eraser(person, lambda text: text if text in spared else traces.blank(text))

    def _erase_rows(self, person: Person, plan: Plan, traces: Traces) -> None:
        """Worked out first and written after, because reminders wait for the store."""
        rows = self._messages(person)
        changes = [*_journal_changes(rows, traces, plan.whole), *self._copy_changes(person, traces)]
        replies = self._records.where(person.id, "NOT own")
        replies = [item for item in replies if item.turn in plan.turns or traces.betrays(item.text)]
        with self._store.transaction():
            for row in (row for row in rows if row["id"] in plan.whole):
                self._store.run("UPDATE inbox SET text = ? WHERE turn = ? AND text = ?", MARK, row["turn"], row["text"])
            for table, row_id, clean in changes:
                self._store.update(table, row_id, **clean)
            for turn in plan.requests:
                self._store.run("UPDATE inbox SET text = ? WHERE turn = ?", MARK, turn)
                self._store.run("UPDATE approvals SET grants = ? WHERE turn = ?", to_json([MARK]), turn)
            self._records.remove(person.id, [item.id for item in [*plan.items, *replies]])
            self._records.compact(person.id)

    def _copy_changes(self, person: Person, traces: Traces) -> Iterator[Change]:
        for table, (theirs, columns) in COPIES.items():
            for row in self._store.all(f"SELECT id, {', '.join(columns)} FROM {table} WHERE {theirs}", person.id):
                clean = {column: traces.blank(row[column]) for column in columns}
                if any(row[column] != text for column, text in clean.items()):
                    yield table, row["id"], clean

    def _messages(self, person: Person) -> list[Row]:
        return self._store.all(f"SELECT * FROM messages WHERE {_THEIRS}", person.id)

    def _requests(self, person: Person) -> dict[int, str]:
        """What each turn that called the tool asked to forget."""
        rows = self._store.all(f"SELECT turn, calls FROM messages WHERE instr(calls, ?) AND {_THEIRS}", TOOL, person.id)
        return {
            row["turn"]: str(call.arguments.get("query"))
            for row in rows
            for call in msgspec.json.decode(row["calls"], type=list[ToolCall])
            if call.name == TOOL
        }

    def _files(self, person: Person) -> Iterator[tuple[Path, str]]:
        workspace = person.workspace
        results = [f"{LONG_RESULTS}/{path.name}" for path in (workspace.root / LONG_RESULTS).glob("call_*")]
        for name in [*notes.names(workspace), *results]:
            with suppress(FileNotFoundError, OfficeError, ValueError):
                yield workspace.resolve(name), decode(workspace.read(name, notes.MAX_BYTES))


def _widened(traces: Traces, sentences: list[str], going: list[Item], staying: set[str]) -> Traces:
    """Adds what would give the thing away in a copy, and is not among the terms of the memories that stay."""
    texts = [item.text for item in going]
    sentences = sentences + [item.text for item in going if item.kind == "fact"]
    gists = [stems(sentence) for sentence in sentences]
    telling = set().union(*gists) - staying
    codes = sorted({*traces.codes, *(code for code in codes_in(texts) if stems(code) - staying)})
    return Traces(traces.query, codes, gists, telling, rare_words(sentences) & telling, lines_of(texts, staying))


def _journal_changes(rows: list[Row], traces: Traces, whole: set[int]) -> Iterator[Change]:
    for row in rows:
        calls = [
            replace(call, arguments=traces.blank_value(call.arguments), error=traces.blank(call.error))
            for call in msgspec.json.decode(row["calls"], type=list[ToolCall])
        ]
        clean = {column: traces.blank(row[column]) for column in ("text", "attachments", "extras")}
        clean |= {"calls": to_json(calls)} | ({"text": MARK} if row["id"] in whole and row["text"] else {})
        if row["id"] in whole or any(row[column] != text for column, text in clean.items()):
            yield "messages", row["id"], clean | {"extras": "{}", "provider": ""}  # its reasoning, which may be sealed


def _answers(row: Row, turns: set[int]) -> bool:
    return row["turn"] in turns and row["role"] != "user"
