"""The memories in the store, and each person's keyword index of them. Every query names its person."""

import math
import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct

from office.chat.people import Person
from office.core.clock import HOUR
from office.core.messages import Message
from office.core.store import Row, Store, to_json
from office.recall.dates import mentions
from office.recall.terms import terms

EPISODE = 256
"""The ids that an episode has. The last few stay unused, so that no message is the neighbour of another episode's."""
LONGEST_EPISODE = 250
PAUSE = 2 * HOUR
POSTINGS = 1000
"""A term in more memories than this says little, and counts only in the newest of them."""
COMMON, FEW = 1 / 8, 10
"""A term in over this share of the memories, and in more than a few, is slow to score in each. All score its rarity."""
LEAST = 0.5
"""By itself, BM25 gives nothing for a term in half of a small store."""
MAX_SPEAKERS = 500


class Traits(Struct, frozen=True, array_like=True):
    """What ranking needs to know of a text, whatever the query."""

    size: int = 0
    asks: bool = False
    ends_asking: bool = False
    first_person: int = 0
    names: bool = False
    days: list[tuple[int, int]] = []
    """The periods that it speaks of, as ordinals."""


class Item(Struct, frozen=True):
    """One memory."""

    kind: Literal["fact", "message"]
    text: str
    time: float
    name: str = ""
    """The id that people see."""
    speaker: str = ""
    own: bool = True
    """False for what the assistant said."""
    session: int | None = None
    turn: int | None = None
    people: list[str] = []
    topic: str = ""
    date: str = ""
    replaced_at: float | None = None
    replaced_by: int | None = None
    traits: Traits = Traits()
    id: int = 0

    @property
    def message(self) -> int:
        """Its row in `messages`, for what was said in a chat."""
        return int(self.name[1:])


_COLUMNS = ", ".join(f"memories.{name}" for name in Item.__struct_fields__)
_TRAITS = msgspec.json.Decoder(Traits)


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, person: Person, item: Item, after: Item | None = None) -> Item:
        """A message goes on from the one that it comes `after`, unless there was a long pause."""
        with self._store.transaction():
            if after and abs(item.time - after.time) < PAUSE and after.id % EPISODE < LONGEST_EPISODE:
                item_id = after.id + 1
            else:
                item_id = self._store.insert("episodes", session=item.session) * EPISODE
            found, name = terms(item.text), item.name or f"f{item_id // EPISODE}"
            item = msgspec.structs.replace(item, id=item_id, name=name, traits=_traits(person, item, len(found)))
            encoded = {"people": to_json(item.people), "traits": to_json(item.traits)}
            self._store.insert("memories", person=person.id, **msgspec.structs.asdict(item) | encoded)
            index = _index(person.id)
            if not self._is_indexed(person.id):
                self._store.run(f"CREATE VIRTUAL TABLE {index} USING fts5(terms, tokenize = 'porter unicode61')")
            self._store.insert(index, rowid=item_id, terms=" ".join([*found, *terms(item.topic)]))
        return item

    def remove(self, person_id: str, ids: Iterable[int]) -> None:
        with self._store.transaction():
            items = self.get(person_id, ids)
            for item in items:
                self._store.run("DELETE FROM memories WHERE id = ?", item.id)
                self._store.run(f"DELETE FROM {_index(person_id)} WHERE rowid = ?", item.id)
            for session in {item.session for item in items} - {None}:
                self._store.insert("episodes", session=session)  # so that no id is given out twice

    def compact(self, person_id: str) -> None:
        """FTS5 only marks a removed term. Merging its segments is what drops it."""
        if self._is_indexed(person_id):
            self._store.insert(_index(person_id), **{_index(person_id): "optimize"})

    def reindex(self, person_id: str) -> None:
        """Make the keyword index again from the memories."""
        with self._store.transaction():
            if self._is_indexed(person_id):
                self._store.run(f"DELETE FROM {_index(person_id)}")
                self._store.insert(_index(person_id), **{_index(person_id): "rebuild"})
            for item in self.where(person_id, "1"):
                self._store.insert(_index(person_id), rowid=item.id, terms=" ".join(terms(f"{item.text} {item.topic}")))

    def where(self, person_id: str, condition: str, *params: object) -> list[Item]:
        rows = self._store.all(f"SELECT {_COLUMNS} FROM memories WHERE person = ? AND {condition}", person_id, *params)
        return [_to_item(row) for row in rows]

    def get(self, person_id: str, ids: Iterable[int]) -> list[Item]:
        sql = f"SELECT {_COLUMNS} FROM json_each(?) CROSS JOIN memories ON memories.id = value WHERE person = ?"
        return [_to_item(row) for row in self._store.all(sql, to_json(list(ids)), person_id)]

    def wordings(self, person_id: str, ids: list[int]) -> list[Row]:
        """The id, speaker and text of each, in the order given. A fact that was replaced is left out."""
        found = "json_each(?) CROSS JOIN memories ON memories.id = value WHERE person = ? AND replaced_at IS NULL"
        return self._store.all(f"SELECT memories.id, speaker, text FROM {found}", to_json(ids), person_id)

    def facts(self, person_id: str, history: bool = False) -> list[Item]:
        """Newest first."""
        current = "" if history else "AND replaced_at IS NULL"
        return sorted(self.where(person_id, f"kind = 'fact' {current}"), key=lambda fact: (-fact.time, -fact.id))

    def fact_ids(self, person_id: str) -> set[int]:
        sql = "SELECT id FROM memories WHERE person = ? AND kind = 'fact' AND replaced_at IS NULL"
        return {row[0] for row in self._store.all(sql, person_id)}

    def last_said(self, person_id: str, session: int) -> Item | None:
        episode = self._store.value("SELECT max(id) FROM episodes WHERE session = ?", session) or 0
        last = self._store.value("SELECT max(id) FROM memories WHERE id < ?", (episode + 1) * EPISODE) or 0
        return next(iter(self.get(person_id, [last] if last // EPISODE == episode else [])), None)

    def between(self, person_id: str, start: float, end: float, limit: int) -> list[int]:
        sql = "SELECT id FROM memories WHERE person = ? AND time BETWEEN ? AND ? ORDER BY time LIMIT ?"
        return [row[0] for row in self._store.all(sql, person_id, start, end, limit)]

    def in_window(self, person_id: str, history: list[Message]) -> set[int]:
        sql = "SELECT id FROM memories WHERE person = ? AND time >= ? AND turn IN (SELECT value FROM json_each(?))"
        since, turns = min(message.time for message in history), {message.turn for message in history}
        return {row[0] for row in self._store.all(sql, person_id, since, to_json(turns))}

    def speakers(self, person_id: str) -> tuple[str, ...]:
        """Steps from each name to the next in the index, where DISTINCT would read every memory."""
        following = "SELECT min(speaker) FROM memories WHERE person = ? AND speaker > ?"
        names = [""]
        while len(names) <= MAX_SPEAKERS and (name := self._store.value(following, person_id, names[-1])):
            names.append(name)
        return tuple(names[1:])

    def matching(self, person_id: str, wanted: Iterable[str]) -> dict[str, dict[int, float]]:
        """For each of these `terms.terms`, the BM25 score of each memory that holds it."""
        if not self._is_indexed(person_id):
            return {term: {} for term in wanted}
        index = _index(person_id)
        total = self._store.value(f"SELECT count(*) FROM {index}_docsize")
        return {term: self._postings(index, f'"{term}"', total) for term in wanted}

    def _postings(self, index: str, phrase: str, total: int) -> dict[int, float]:
        every = f"FROM {index} WHERE {index} MATCH ?"
        holders = f"{every} ORDER BY rowid DESC LIMIT {POSTINGS}"
        listed = self._store.value(f"SELECT json_group_array(rowid) FROM (SELECT rowid {holders})", phrase)
        ids = msgspec.json.decode(listed)
        count = len(ids) if len(ids) < POSTINGS else self._store.value(f"SELECT count(*) {every}", phrase)
        if count > max(FEW, COMMON * total):
            rarity = math.log((max(total - count, 0) + 0.5) / (count + 0.5))
            return dict.fromkeys(ids, max(rarity, LEAST))
        return self._store.pairs(f"SELECT rowid, max(-bm25({index}), {LEAST}) {holders}", phrase) if ids else {}

    def _is_indexed(self, person_id: str) -> bool:
        return bool(self._store.value("SELECT 1 FROM sqlite_schema WHERE name = ?", _index(person_id)))


def _index(person_id: str) -> str:
    """A table for each person, so that not even a word's frequency crosses over."""
    return f"words_{sha256(person_id.encode()).hexdigest()[:16]}"


def _traits(person: Person, item: Item, size: int) -> Traits:
    text = item.text[:2000].strip()
    periods = [mention.period for mention in mentions(text, person.day(item.time))] if item.own else []
    return Traits(
        size=size,
        asks=bool(re.search("[?？]", text)),
        ends_asking=text.endswith(("?", "？")),
        first_person=len(re.findall(r"(?i)\b(?:i|my|me|we|our)\b|我", text)),
        names=bool(re.search(r"[a-z] [\"'“]?[A-Z][a-z]|《", text)),
        days=[(period.first.toordinal(), period.last.toordinal()) for period in periods],
    )


def _to_item(row: Row) -> Item:
    kind, text, time, name, speaker, own, session, turn, people, topic, date, replaced_at, replaced_by, traits, id = row
    return Item(
        *(kind, text, time, name, speaker, bool(own), session, turn, msgspec.json.decode(people), topic, date),
        *(replaced_at, replaced_by, _TRAITS.decode(traits), id),
    )
