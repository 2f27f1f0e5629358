"""A session is one person's history in one chat. The model sees its window; the store keeps all of it."""

import json
import logging
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec.structs import replace

from office.chat.journal import Journal, to_message
from office.chat.people import People
from office.chat.turn import NOT_FINISHED, Turn
from office.core.clock import MINUTE, Clock
from office.core.files import slug, write_atomically
from office.core.messages import Message
from office.core.store import Store, is_disk_trouble, to_json
from office.core.text import count_tokens
from office.core.workers import Workers

log = logging.getLogger(__name__)

FOLLOW_UP_DELAY = 0.008
"""Seconds. Telling the listeners and writing the copy at once would compete with the reply on its way out."""
WINDOW = 40
"""Messages. A window that outgrows this, or its tokens, is cut to half, so that the prefix seldom changes."""
REFUSED = NOT_FINISHED.format(cause="moderation")


class Sessions:
    def __init__(self, store: Store, clock: Clock, workers: Workers, people: People, folder: Path) -> None:
        self.listeners: list[Callable[[int], object]] = []
        """Told a session's id, in a transaction, just after its history or window changed. A crash may come between."""
        self._store, self._clock, self._people, self._folder = store, clock, people, folder
        self._stopping = workers.stopping
        self._untold: set[int] = set()
        self._uncopied: set[int] = set()
        self._loop = workers.loop("sessions", self._follow_up)

    def of(self, person_id: str, chat: str) -> int:
        with self._store.locked():
            sql = "SELECT id FROM sessions WHERE person = ? AND chat = ? AND NOT scratch"
            found: int | None = self._store.value(sql, person_id, chat)
            return found or self._store.insert("sessions", person=person_id, chat=chat, scratch=False)

    def scratch(self, person_id: str, chat: str) -> int:
        """A fresh context for background work. What it sends still goes to the chat."""
        return self._store.insert("sessions", person=person_id, chat=chat, scratch=True)

    def window(self, session: int) -> list[Message]:
        """The finished turns that the model still sees."""
        rows = self._store.all(
            "SELECT messages.* FROM turns JOIN messages ON messages.turn = turns.id"
            " WHERE session = ?1 AND turns.id >= (SELECT window_start FROM sessions WHERE id = ?1)"
            " AND ended_at IS NOT NULL AND source NOT IN ('draft', 'hint') ORDER BY turns.id, messages.id",
            session,
        )
        return _without_refused([to_message(row) for row in rows])

    def history(self, turn: Turn, tokens: int) -> list[Message]:
        """The window, cut first if it has outgrown its limits, and then the turn's own messages."""
        earlier, own = self.window(turn.session), turn.journal.messages()
        if earlier and (len(earlier) + len(own) > WINDOW or _size(earlier) > tokens):
            earlier = self.cut(turn.session, min(WINDOW // 2, WINDOW - len(own)), tokens // 2)
        return earlier + own

    def cut(self, session: int, messages: int, tokens: int) -> list[Message]:
        """Evict whole turns, oldest first, until the rest is within both limits. Returns the rest."""
        with self._store.transaction():
            kept = self.window(session)
            for turn_id, group in groupby(list(kept), lambda message: message.turn):
                if len(kept) <= messages and _size(kept) <= tokens:
                    break
                kept = kept[len(list(group)) :]
                self._store.update("sessions", session, window_start=turn_id + 1)
            self.changed(session)
            return kept

    def restart(self, session: int) -> None:
        """Empty the window and unload the tool groups."""
        following = (self._store.value("SELECT max(id) FROM turns") or 0) + 1
        self._store.update("sessions", session, window_start=following, restarted_at=following, tool_groups="[]")
        self.changed(session)

    def note(self, person_id: str, chat: str, *messages: Message, origin: str, ref: str = "") -> None:
        """Put into a chat's history something that was said outside its turns, such as a reminder."""
        with self._store.transaction():
            session, now = self.of(person_id, chat), self._clock.now()
            turn_id = self._store.insert(
                "turns",
                session=session,
                sender="",
                origin=origin,
                ref=ref,
                profile="default",
                state="answered",
                created_at=now,
                ended_at=now,
            )
            Journal(self._store, self._clock, turn_id).add(*messages)
            if len(self.window(session)) > WINDOW:
                self.cut(session, WINDOW // 2, 1 << 30)
            self.changed(session)

    def tool_groups(self, session: int) -> list[str]:
        return msgspec.json.decode(
            self._store.value("SELECT tool_groups FROM sessions WHERE id = ?", session), type=list[str]
        )

    def add_tool_group(self, session: int, group: str) -> None:
        if group not in (groups := self.tool_groups(session)):
            self._store.update("sessions", session, tool_groups=to_json([*groups, group]))

    def unload_tool_groups(self, session: int) -> None:
        self._store.update("sessions", session, tool_groups="[]")

    def changed(self, session: int) -> None:
        with self._store.locked():
            self._untold.add(session)
            self._uncopied.add(session)
        self._loop.wake()

    def tell_listeners(self) -> None:
        """Now, for a caller that is about to read what they keep."""
        with self._store.locked():
            for session in list(self._untold):
                try:
                    with self._store.transaction():
                        for listener in self.listeners:
                            listener(session)
                except Exception as error:
                    if is_disk_trouble(error):
                        raise
                    log.exception("A listener failed on session %d", session)  # it must not fail others' turns
                self._untold.discard(session)

    def write_copy(self, session: int) -> None:
        """The readable copy in `sessions/`. It is never read back."""
        with self._store.locked():  # so that a copy cannot be overwritten by an older one
            row = self._store.one("SELECT person, chat FROM sessions WHERE id = ? AND NOT scratch", session)
            if row is None:
                return
            person = self._people.get(row["person"])
            entries = [
                {"time": person.local(message.time).isoformat(timespec="seconds")} | _readable(message)
                for message in self.window(session)
            ]
            text = json.dumps({"person": row["person"], "chat": row["chat"], "messages": entries}, ensure_ascii=False)
            file = self._folder / f"{slug(row['chat'] + ' ' + row['person'])}.json"
            write_atomically(file, msgspec.json.format(text.encode()), durable=False)

    def _follow_up(self) -> float | None:
        self._stopping.wait(FOLLOW_UP_DELAY)
        self.tell_listeners()
        for session in list(self._uncopied):
            try:
                with self._store.locked():
                    self.write_copy(session)
                    self._uncopied.discard(session)
            except OSError as error:
                log.warning("The copy of session %d will be written later: %s", session, error.strerror)
        return MINUTE if self._uncopied else None


def _without_refused(messages: list[Message]) -> list[Message]:
    """Of a turn whose content was refused, only which tools it called. The rest would get later requests refused."""
    kept = []
    for _, group in groupby(messages, lambda message: message.turn):
        *_, last = turn = list(group)
        if (last.source, last.text) == ("event", REFUSED):
            called = ", ".join(call.name for message in turn for call in message.calls)
            turn = [replace(last, text=f"{REFUSED} (It had called {called}.)") if called else last]
        kept += turn
    return kept


def _readable(message: Message) -> dict[str, object]:
    calls = [{"name": call.name, "arguments": call.arguments} for call in message.calls]
    extra = {"calls": calls, "attachments": [item.path or item.name for item in message.attachments]}
    return {"role": message.role, "content": message.text} | {name: items for name, items in extra.items() if items}


def _size(messages: list[Message]) -> int:
    return sum(count_tokens(message.text + (to_json(message.calls) if message.calls else "")) for message in messages)
