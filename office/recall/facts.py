"""Takes facts from what people said, and settles each new one against the old: the same, an update, or new.

Both jobs wait in one durable queue, and run only while the person has no turn under way.
"""

import logging
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from office.chat.people import Person
from office.core.clock import DAY, MINUTE
from office.core.errors import Cancelled, OfficeError
from office.core.messages import Message
from office.core.store import Row, to_json
from office.core.text import count_tokens, cut_to_tokens, fold, json_in, shorten
from office.daemon import Office
from office.models.base import ModelError, Request, object_schema
from office.models.settings import LOCAL
from office.recall import dates, dating
from office.recall.likeness import differs_in_substance, has_other_roles, is_shared, rest, turning_points, turning_words
from office.recall.prompts import CONFIRM, EXTRACT, JUDGE, NO_TOPICS, TOPICS
from office.recall.ranking import Nearest
from office.recall.records import Item, Records
from office.recall.settings import MemorySettings
from office.recall.terms import is_question, is_unspaced, stems, subjects, terms, words
from office.recall.vectors import Vectors

log = logging.getLogger(__name__)

BATCH, BATCH_TOKENS = 16, 1200
MAX_FACT = 500
PATIENCE = 5
"""After this many failures, work is tried again only when its person has written since."""
CLOSE = 0.5
COMPARED = 3

TEXT = {"type": "string"}
FACT = {
    "message": {"type": "integer"},
    "topic": TEXT | {"enum": TOPICS + NO_TOPICS},
    "text": TEXT,
    "people": {"type": "array", "items": TEXT},
    "date": TEXT,
}


class Found(Struct):
    text: str
    message: int = 0
    people: list[str] | None = None
    topic: str | None = None
    date: str | None = None


class Extraction(Struct):
    facts: list[Found]


class Judgement(Struct):
    verdict: str


class Unreadable(OfficeError):
    pass


T = TypeVar("T")


class Facts:
    def __init__(self, office: Office, settings: MemorySettings, records: Records, vectors: Vectors) -> None:
        self._office, self._store, self._settings = office, office.store, settings
        self._records, self._vectors = records, vectors
        self._dues: dict[str, float] = {}
        """By person: when their part of the queue is next looked at, so that a turn does not read everyone's."""
        self._loop = office.workers.loop("memory-facts", self._step)

    def wake(self, person_id: str) -> None:
        """Some of their work may be due sooner than it was."""
        self._dues[person_id] = 0
        self._loop.wake()

    def enqueue(self, person: Person, item: Item) -> None:
        """A message that is a bare question or a greeting states nothing, and would only tempt the model to answer."""
        if item.kind == "fact" or (item.own and subjects(item.text[:MAX_FACT]) and not is_question(item.text)):
            self._store.insert("memory_queue", memory=item.id)
            self.wake(person.id)

    def add(self, person: Person, fact: Item, sources: Iterable[int] = ()) -> Item:
        """It is stored and searchable at once. One that is known already, word for word, is returned instead."""
        said = person.day(fact.time)
        text = dating.resolve(" ".join(self._office.redact(fact.text).split()), said)
        written = (found.period for found in dates.mentions(text, said) if not found.relative)
        days = [str(period) for period in written if period.first == period.last]
        fact = msgspec.structs.replace(fact, text=text, date=days[0] if days else fact.date)
        with self._store.transaction():
            known = self._records.where(person.id, "kind = 'fact' AND replaced_at IS NULL AND text = ?", text)
            if known := [item for item in known if item.speaker == fact.speaker or person.role != "group"]:
                fact = msgspec.structs.replace(known[0], time=max(known[0].time, fact.time))
            else:
                self.enqueue(person, fact := self._records.add(person, fact))
            for message in sources:
                self._store.run("INSERT OR IGNORE INTO sources VALUES (?, ?)", fact.id, message)
        return fact

    def supersede(self, old: Item, new: Item) -> None:
        self._store.update("memories", old.id, replaced_at=new.time, replaced_by=new.id)

    def closest(self, person: Person, text: str, cosines: dict[int, float], least: float = CLOSE) -> list[Item]:
        """The current facts that may be about the same thing, closest first, by meaning or by shared words."""
        own, shared = stems(text), set(cosines).union(*self._records.matching(person.id, set(terms(text))).values())
        scored = []
        for item in self._records.get(person.id, shared):
            if item.kind == "fact" and item.replaced_at is None:
                other = stems(item.text)
                overlap = len(own & other) / max(min(len(own), len(other)), 1)
                scored.append((max(overlap, cosines.get(item.id, 0)), len(own & other), item.id, item))
        return [item for closeness, *_, item in sorted(scored, reverse=True) if closeness >= least]

    def next_due(self) -> float | None:
        return min((due for group in self._waiting() if (due := self._due(group)) is not None), default=None)

    def _step(self) -> float | None:
        clock = self._office.clock
        for person_id in [key for key, due in self._dues.copy().items() if due <= clock.now()]:
            due: float | None = self._dues.pop(person_id)
            try:
                due = self._attend(person_id)
            finally:
                if due is not None:
                    self._dues.setdefault(person_id, due)  # a wake in the meantime comes first
        return min((due - clock.now() for due in self._dues.copy().values()), default=None)

    def _attend(self, person_id: str) -> float | None:
        """Do one piece of a person's work, if any is due. Returns when to look again."""
        later = []
        for group in self._waiting(person_id):
            if (due := self._due(group)) is not None and due > self._office.clock.now():
                later.append(due)
            elif due is not None and all(turn.person.id != person_id for turn in self._office.turns.unfinished()):
                self._work(group)
                return 0
        return min(later, default=None)

    def _waiting(self, person_id: str | None = None) -> list[Row]:
        """One person's part of the queue, or all of it, in groups that fall due together."""
        return self._store.all(
            "SELECT memories.person, kind, session, failures, max(failed_at) AS failed_at,"
            " turn < window_start AS evicted, json_group_array(memory) AS ids"
            " FROM memory_queue CROSS JOIN memories ON memories.id = memory"
            " LEFT JOIN sessions ON sessions.id = session WHERE memories.person = coalesce(?, memories.person)"
            " GROUP BY 1, 2, 3, 4, 6 ORDER BY kind, failures, min(memory)",
            person_id,
        )

    def _due(self, group: Row) -> float | None:
        """None for work that waits for its person to write again."""
        office, person_id = self._office, group["person"]
        heard = min(office.people.last_heard(person_id) or 0, office.clock.now())
        if group["failures"] >= PATIENCE and heard <= group["failed_at"]:
            return None
        due = 0 if group["kind"] == "fact" or group["evicted"] else heard + self._settings.quiet_seconds
        if group["failures"]:
            due = max(due, group["failed_at"] + min(MINUTE * 4 ** min(group["failures"] - 1, 6), DAY))
        return float(due)

    def _work(self, group: Row) -> None:
        person, ids = self._office.people.get(group["person"]), sorted(msgspec.json.decode(group["ids"]))
        # Smaller batches after a failure, so that one message which the model chokes on is soon alone.
        # The local model misses facts in a batch, and costs nothing to ask often.
        size = (
            1 if group["kind"] == "fact" or self._office.models.default == LOCAL else max(BATCH >> group["failures"], 1)
        )
        items = _within_budget(self._records.get(person.id, ids[:size]))
        self._vectors.sync_soon(person.id)
        try:
            if items:
                self._settle(person, items[0]) if group["kind"] == "fact" else self._extract(person, items)
        except Cancelled:
            return
        except OfficeError as error:
            fault = error.fault if isinstance(error, ModelError) else "unreadable"
            log.warning("The model could not work on memory just now (%s). It is kept for later.", fault)
            self._store.run(
                "UPDATE memory_queue SET failures = failures + 1, failed_at = ?"
                " WHERE memory IN (SELECT value FROM json_each(?))",
                self._office.clock.now(),
                to_json([item.id for item in items] if fault in ("unreadable", "moderation") else ids),
            )

    def _extract(self, person: Person, said: list[Item]) -> None:
        lines = [f"{number}. {_shown(person, item)}" for number, item in enumerate(said, 1)]
        shape = {"facts": {"type": "array", "items": object_schema(FACT)}}
        found = self._ask(person, EXTRACT, "\n".join(lines), shape, Extraction).facts

        def store() -> None:
            for fact in found:
                fact = _untranslated(fact, said)
                if fact.topic not in NO_TOPICS and (source := _source(person, fact, said)):
                    self.add(person, _to_item(person, fact, source), [source.message])

        self._finish(person, said, store)

    def _settle(self, person: Person, fact: Item) -> None:
        nearest, verdict, old = Nearest(), "new", fact
        if self._records.where(person.id, "kind = 'fact' AND replaced_at IS NULL AND id < ? LIMIT 1", fact.id):
            try:
                self._vectors.sync(person.id)
                nearest = Nearest.of(self._vectors.insist(person.id, "search", text=fact.text, limit=50, facts=True)())
            except OfficeError:
                log.info("A fact is compared by its words alone")
        fact = self._as_last_said(fact)
        others = [
            self._as_last_said(item)
            for item in self.closest(person, fact.text, nearest.similarities())
            if item.id < fact.id and fact.replaced_at is None and _may_be_one(person, item, fact)
        ]
        for old in others[:COMPARED]:
            if (verdict := self._judge(person, old, fact, nearest.cosines.get(old.id, 0))) != "new":
                break

        def store() -> None:
            if verdict == "same" and self._records.get(person.id, [old.id]):
                self._store.run("UPDATE OR IGNORE sources SET fact = ? WHERE fact = ?", old.id, fact.id)
                self._store.run("UPDATE memories SET replaced_by = ? WHERE replaced_by = ?", old.id, fact.id)
                self._records.remove(person.id, [fact.id])
            elif verdict == "update":
                self.supersede(*sorted([old, fact], key=lambda item: item.time))

        self._finish(person, [fact], store)

    def _as_last_said(self, fact: Item) -> Item:
        """After "3pm", "4pm" and "3pm after all", the first fact is the latest word."""
        last = self._store.value("SELECT max(time) FROM sources JOIN messages ON id = message WHERE fact = ?", fact.id)
        return msgspec.structs.replace(fact, time=max(fact.time, last or fact.time))

    def _judge(self, person: Person, old: Item, new: Item, cosine: float) -> str:
        similar = cosine >= self._settings.similarity_threshold or words(old.text) == words(new.text)
        if similar and not differs_in_substance(old.text, new.text):
            return "same"
        pair = sorted([old, new], key=lambda item: item.time)
        first, second = (f"{item.speaker}: {item.text}" if person.role == "group" else item.text for item in pair)
        verdict = self._choose(person, JUDGE, f"A: {first}\nB: {second}", ["same", "contradicts", "different"])
        # A small model calls "at 3pm" and "at 4pm" the same. Taking it at its word would throw the correction away.
        turned = turning_points(old.text) != turning_points(new.text)
        only_turned = turned and rest(old.text) == rest(new.text)
        if only_turned and turning_words(old.text) != turning_words(new.text) and verdict != "different":
            return "update"
        says_more = turned or rest(new.text) - rest(old.text) or has_other_roles(old.text, new.text)
        if verdict != "contradicts" and not (says_more and verdict == "same"):
            return "same" if verdict == "same" else "new"
        # A wrong update hides a true fact, and a wrong "same" deletes one, so it is asked again in other words.
        # The two ways seldom err together.
        again = f"Old: {_shown(person, pair[0])}\nLater: {_shown(person, pair[1])}"
        confirmed = self._choose(person, CONFIRM, again, ["same", "update", "new"])
        has_new_number = set(re.findall(r"\d+", new.text)) - set(re.findall(r"\d+", old.text))
        if verdict == confirmed == "same" and not (has_new_number or only_turned):
            return "same"
        return "update" if confirmed == "update" and (turned or verdict == "contradicts") else "new"

    def _choose(self, person: Person, system: str, text: str, verdicts: list[str]) -> str:
        try:
            return self._ask(person, system, text, {"verdict": TEXT | {"enum": verdicts}}, Judgement).verdict.lower()
        except Unreadable:
            return ""

    def _finish(self, person: Person, items: list[Item], store: Callable[[], None]) -> None:
        """Store the outcome and leave the queue together, unless something was forgotten while the model worked."""
        with self._store.transaction():
            if len(self._records.get(person.id, [item.id for item in items])) == len(items):
                store()
                for item in items:
                    self._store.run("DELETE FROM memory_queue WHERE memory = ?", item.id)

    def _ask(self, person: Person, system: str, text: str, shape: dict[str, Any], kind: type[T]) -> T:
        message, stopping = Message("user", text, "event"), self._office.workers.stopping
        request = Request(system, [message], cancel=stopping, json_schema=object_schema(shape))
        answer = self._office.models.ask(person.id, request).message.text
        try:
            return msgspec.convert(json_in(answer), kind, strict=False)
        except ValueError:
            raise Unreadable from None


def _may_be_one(person: Person, old: Item, new: Item) -> bool:
    """In a group, "Takes 10 mg" is about whoever said it. "The wifi code is 4417" is about nobody."""
    return person.role != "group" or old.speaker == new.speaker or is_shared(old.text, new.text, old.speaker)


def _untranslated(fact: Found, said: list[Item]) -> Found:
    """A small model turns Chinese into English and garbles the names. The person's own words serve better."""
    text = said[fact.message - 1].text if 0 < fact.message <= len(said) else ""
    translated = any(map(is_unspaced, words(text))) and fact.text and not any(map(is_unspaced, words(fact.text)))
    return msgspec.structs.replace(fact, text=text) if translated else fact


def _source(person: Person, fact: Found, said: list[Item]) -> Item | None:
    """The message that a fact came from. Models miscount, and make things up: it must share the fact's words."""
    own = stems(fact.text)
    shared = [len(own & stems(_dated(person, item))) for item in said]
    best = max(range(len(said)), key=lambda index: (shared[index] + (index + 1 == fact.message), index))
    return said[best] if own and shared[best] >= len(own) / 4 else None


def _to_item(person: Person, fact: Found, source: Item) -> Item:
    """Models name people whom the message does not, and give the message's own date for want of another."""
    said = str(person.day(source.time))
    return Item(
        "fact",
        shorten(fact.text, MAX_FACT),
        source.time,
        speaker=source.speaker,
        people=[name for name in fact.people or [] if fold(name) in fold(f"{source.speaker} {source.text}")],
        topic=shorten(fact.topic or "", 40),
        date=fact.date if fact.date and re.fullmatch(r"\d{4}-\d\d-\d\d", fact.date) and fact.date != said else "",
    )


def _dated(person: Person, item: Item) -> str:
    return dating.resolve(cut_to_tokens(item.text, BATCH_TOKENS), person.day(item.time))


def _shown(person: Person, item: Item) -> str:
    speaker = f"{item.speaker}: " if person.role == "group" and item.speaker else ""
    return f"[{person.day(item.time):%A %Y-%m-%d}] {speaker}{' '.join(_dated(person, item).split())}"


def _within_budget(items: list[Item]) -> list[Item]:
    while len(items) > 1 and sum(count_tokens(item.text) for item in items) > BATCH_TOKENS:
        items.pop()
    return items
