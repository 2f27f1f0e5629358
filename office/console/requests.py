"""Keeps exactly what the model was sent in each turn, within a fixed room on disk, and shows it."""

import zlib
from collections.abc import Callable

from msgspec import Struct

from office.chat.people import Person
from office.chat.turn import Turn
from office.console.routes import Number, Numbered, route
from office.core.clock import Clock
from office.core.store import Store
from office.daemon import Office
from office.models.base import Reply
from office.web.server import HttpError, Response

ROOM = 32 << 20
LARGE = 256 << 10
"""Beyond this a request is mostly pictures, which would take long to compress and shrink little."""
PAGE = 50

_TURNS = (
    "SELECT turns.id, person, chat, origin, state, created_at AS time, ended_at - created_at AS seconds,"
    " (SELECT substr(text, 1, 200) FROM messages WHERE turn = turns.id ORDER BY id LIMIT 1) AS text,"
    " (SELECT count(*) FROM requests WHERE turn = turns.id) AS requests"
    " FROM turns JOIN sessions ON sessions.id = session"
)


class _Page(Struct):
    before: Number = 1 << 53


def plug(office: Office) -> None:
    requests = Requests(office.store, office.clock)
    office.turns.reply_listeners.append(requests.keep)
    office.erasers.append(requests.erase)
    route(office, "GET", "turns", _Page, requests.turns)
    route(office, "GET", "turn", Numbered, requests.turn)
    route(office, "GET", "request", Numbered, requests.body)


class Requests:
    def __init__(self, store: Store, clock: Clock, room: int = ROOM) -> None:
        self._store, self._clock, self._room = store, clock, room
        self._erased_up_to: dict[str, int] = {}

    def keep(self, turn: Turn, reply: Reply) -> None:
        if not 0 < len(reply.sent) < self._room // 2 or turn.id <= self._erased_up_to.get(turn.person.id, 0):
            return
        body, tokens = zlib.compress(reply.sent, 1 if len(reply.sent) < LARGE else 0), reply.tokens
        start = self._store.value("SELECT id + length(body) FROM requests ORDER BY id DESC LIMIT 1") or 0
        self._store.run("DELETE FROM requests WHERE id < ?", start + len(body) - self._room)
        self._store.run(
            "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(start, turn.id, turn.person.id, self._clock.now(), reply.message.provider),
            *(tokens.prompt, tokens.completion, tokens.cached, body),
        )

    def erase(self, person: Person, rewrite: Callable[[str], str]) -> None:
        """All of theirs go, since any may hold a recalled memory. So do those that a running turn has yet to bring."""
        with self._store.transaction():
            self._erased_up_to[person.id] = self._store.value("SELECT max(id) FROM turns") or 0
            self._store.run("DELETE FROM requests WHERE person = ?", person.id)

    def turns(self, asked: _Page) -> object:
        rows = self._store.all(f"{_TURNS} WHERE turns.id < ? ORDER BY turns.id DESC LIMIT ?", asked.before, PAGE + 1)
        return {"turns": [dict(row) for row in rows[:PAGE]], "more": len(rows) > PAGE}

    def turn(self, asked: Numbered) -> object:
        if not (turn := self._store.one(f"{_TURNS} WHERE turns.id = ?", asked.id)):
            raise HttpError(404, "There is no such turn.")
        sql = "SELECT id, time, provider, prompt, completion, cached FROM requests WHERE turn = ? ORDER BY id"
        return {"turn": dict(turn), "requests": [dict(row) for row in self._store.all(sql, asked.id)]}

    def body(self, asked: Numbered) -> Response:
        if not (body := self._store.value("SELECT body FROM requests WHERE id = ?", asked.id)):
            raise HttpError(404, "That request is no longer kept.")
        return Response(200, zlib.decompress(body), {"Content-Type": "application/octet-stream"})
