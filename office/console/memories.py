"""The memory view: searching, where a fact came from, correcting it, and forgetting."""

from hashlib import sha256
from typing import Protocol

from msgspec import Struct

from office.chat.people import OWNER, Person
from office.console.routes import Number, Text, route
from office.console.site import Console
from office.core.errors import OfficeError
from office.core.store import to_json
from office.core.words import Phrase
from office.daemon import Office
from office.recall.forgetting import Forgetting, Plan
from office.recall.ranking import Match
from office.recall.records import Item, Records
from office.recall.terms import terms

PAGE = 50

NO_PERSON = Phrase("There is no such person.", "没有这个人。")
CHANGED = Phrase("That fact has changed or gone meanwhile.", "这条事实已被修改或删除。")
OTHER_MATCHES = Phrase(
    "What matches has changed meanwhile, so nothing was erased. Go back and look again.",
    "匹配的内容已有变化，所以没有删除任何内容。请返回重新查看。",
)
NO_WORDS = Phrase("Give the words that name it.", "请输入能指明它的词。")


class Memory(Protocol):
    """What the console needs of `memory.py`."""

    records: Records
    forgetting: Forgetting

    def search(self, person: Person, text: str, limit: int) -> list[Match]: ...
    def is_relevant(self, match: Match) -> bool: ...
    def sources(self, person: Person, fact: Item) -> list[Item]: ...
    def history(self, person: Person, fact: Item) -> list[Item]: ...
    def remember(self, person: Person, text: str, replaces: Item | None = None) -> Item: ...


class _Words(Struct):
    person: Text = OWNER
    text: Text = ""


class _Search(_Words):
    limit: Number = PAGE


class _Fact(_Words):
    replaces: Number | None = None


class _Forget(_Words):
    digest: Text | None = None
    """Of the matches that were confirmed. Without it, whatever matches now goes."""


def plug(console: Console, memory: Memory) -> None:
    office, console.views["memory"] = console.office, True
    view = Memories(office, memory)
    route(office, "POST", "memory/search", _Search, view.search)
    route(office, "POST", "memory/remember", _Fact, view.remember)
    route(office, "POST", "memory/matches", _Words, view.matches)
    route(office, "POST", "memory/forget", _Forget, view.forget)


class Memories:
    def __init__(self, office: Office, memory: Memory) -> None:
        self._people, self._language, self._memory = office.people, office.settings.language, memory

    def search(self, asked: _Search) -> object:
        """With no words, the current facts, newest first."""
        person, memory = self._person(asked), self._memory
        if asked.text.strip():
            matches = memory.search(person, asked.text, PAGE)
            items = [match.item for match in matches if memory.is_relevant(match) or match.coverage]
        else:
            items = memory.records.facts(person.id)
        shown = [self._traced(person, item) for item in items[: asked.limit]]
        return {"items": shown, "more": len(items) > asked.limit}

    def remember(self, asked: _Fact) -> object:
        person, current = self._person(asked), "id = ? AND kind = 'fact' AND replaced_at IS NULL"
        old = next(iter(self._memory.records.where(person.id, current, asked.replaces)), None)
        if asked.replaces is not None and old is None:
            raise OfficeError(CHANGED(self._language))
        return _brief(self._memory.remember(person, asked.text, old))

    def matches(self, asked: _Words) -> object:
        """What `forget` would erase."""
        return _preview(self._plan(asked))

    def forget(self, asked: _Forget) -> object:
        plan = self._plan(asked)
        if asked.digest not in (None, _preview(plan)["digest"]):
            raise OfficeError(OTHER_MATCHES(self._language))
        return {"finished": self._memory.forgetting.erase(self._person(asked), plan)}

    def _plan(self, asked: _Words) -> Plan:
        if not terms(asked.text):
            raise OfficeError(NO_WORDS(self._language))
        return self._memory.forgetting.plan(self._person(asked), asked.text.strip())

    def _person(self, asked: _Words) -> Person:
        for person in self._people.known():
            if person.id == asked.person:
                return person
        raise OfficeError(NO_PERSON(self._language))

    def _traced(self, person: Person, item: Item) -> object:
        past = self._memory.history(person, item) if item.kind == "fact" else []
        sources = self._memory.sources(person, item) if item.kind == "fact" else []
        return _brief(item) | {"sources": list(map(_brief, sources)), "history": list(map(_brief, past))}


def _preview(plan: Plan) -> dict[str, object]:
    items = [_brief(item) for item in plan.items]
    shown = {"items": items, "notes": plan.notes, "promised": plan.promised, "copies": plan.copies}
    return {**shown, "digest": sha256(to_json(shown).encode()).hexdigest()}


def _brief(item: Item) -> dict[str, object]:
    return {name: getattr(item, name) for name in ("id", "kind", "text", "time", "speaker", "own", "replaced_at")}
