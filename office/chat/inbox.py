"""Everything that people say: stored before it is acknowledged, kept once, and gathered into bursts."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from office.channels.base import Incoming
from office.chat.commands import Commands
from office.chat.pairing import Pairing
from office.chat.people import OWNER, People, Person
from office.core.clock import Clock
from office.core.errors import OfficeError
from office.core.messages import Attachment, Message
from office.core.redact import Redactor
from office.core.store import Store, to_json
from office.core.text import shorten

MAX_TEXT = 100_000
MAX_WAITING_PER_CHAT = 200
MAX_WAITING = 10_000
CEILING = 5
"""A burst is answered at the latest this many debounce periods after it began."""


class Flooded(OfficeError):
    pass


@dataclass(frozen=True)
class Burst:
    """The messages that one person has waiting in one chat."""

    person_id: str
    chat: str
    sender: str
    profile: str


class Inbox:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        people: People,
        pairing: Pairing,
        commands: Commands,
        redact: Redactor,
        debounce: float,
    ) -> None:
        self.listeners: list[Callable[[Person, Incoming], object]] = []
        """Told of each new message that is meant for the agent, inside the transaction that stores it. Be quick."""
        self._store, self._clock, self._people, self._pairing = store, clock, people, pairing
        self._commands, self._redact, self._debounce = commands, redact, debounce
        self._timers: dict[tuple[str, str], tuple[float, float]] = {}
        """When each burst is due, and its ceiling. One that is missing, as after a restart, is due now."""

    def accept(self, message: Incoming) -> None:
        """When this returns, the message is on disk and may be acknowledged. If it raises, nothing was kept."""
        if self._has(message):
            return
        person_id = self._people.id_of(message)
        addressed = not message.group or message.mentioned or self._commands.knows(message.text)
        if not self._people.is_admitted(person_id):
            if self._people.is_owner(message.sender) and message.text.startswith("/pair "):
                self._keep(self._people.get(OWNER), message, [], "command")  # the owner, letting in a group from inside
            elif addressed:
                self._pairing.notify(person_id, message)
            return
        person = self._people.get(person_id)
        is_command = not message.uploads and self._commands.claims(message.text)
        state = "overheard" if not addressed else "command" if is_command else "waiting"
        self._refuse_flood(message.chat, state)
        attachments = [
            Attachment(upload.kind, shorten(upload.name, 100), person.workspace.receive(upload.name, upload.data))
            for upload in message.uploads
        ]
        with self._store.transaction():
            if self._keep(person, message, attachments, state) and addressed:
                self._people.hear(person.id, message)
                for listener in self.listeners:
                    listener(person, message)

    def due(self) -> tuple[list[Burst], float | None]:
        """The bursts that are over, oldest first, and the seconds until the next one will be."""
        bursts, pauses = [], []
        for row in self._store.all(
            "SELECT min(id) AS first, person, chat, sender, profile FROM inbox WHERE state = 'waiting'"
            " GROUP BY chat, person ORDER BY first"
        ):
            if (left := self.seconds_left(row["person"], row["chat"])) > 0:
                pauses.append(left)
            else:
                bursts.append(Burst(row["person"], row["chat"], row["sender"], row["profile"]))
        return bursts, min(pauses, default=None)

    def seconds_left(self, person_id: str, chat: str) -> float:
        """Until a burst is over."""
        timer = self._timers.get((person_id, chat))
        return timer[0] - self._clock.monotonic() if timer else 0

    def waiting(self, person_id: str, chat: str) -> list[str]:
        """The platform's ids of a burst's messages."""
        sql = "SELECT platform_id FROM inbox WHERE state = 'waiting' AND chat = ? AND person = ? ORDER BY id"
        return [row[0] for row in self._store.all(sql, chat, person_id)]

    def take(self, person_id: str, chat: str, turn_id: int) -> list[Message]:
        """Hand a burst to a turn. Call it inside the transaction that stores the messages wherever they go next."""
        where = "state = 'waiting' AND chat = ? AND person = ?"
        rows = self._store.all(f"SELECT * FROM inbox WHERE {where} ORDER BY id", chat, person_id)
        self._store.run(f"UPDATE inbox SET state = 'done', turn = ? WHERE {where}", turn_id, chat, person_id)
        self._timers.pop((person_id, chat), None)
        return [
            Message(
                "user",
                row["text"],
                source="person",
                speaker=row["sender_name"] or row["sender"].partition(":")[2],
                attachments=msgspec.json.decode(row["attachments"], type=list[Attachment]),
                time=row["received_at"],
            )
            for row in rows
        ]

    def taken_by(self, turn_id: int) -> list[str]:
        """The platform's ids of the messages that a turn answers."""
        return [row[0] for row in self._store.all("SELECT platform_id FROM inbox WHERE turn = ? ORDER BY id", turn_id)]

    def _has(self, message: Incoming) -> bool:
        sql = "SELECT 1 FROM inbox WHERE chat = ? AND platform_id = ?"
        return bool(self._store.value(sql, message.chat, message.id))

    def _refuse_flood(self, chat: str, state: str) -> None:
        """Commands are counted apart, so that /stop still gets through a flood."""
        if state == "overheard":
            return
        count = "SELECT count(*) FROM inbox WHERE state = ?"
        if self._store.value(f"{count} AND chat = ?", state, chat) >= MAX_WAITING_PER_CHAT:
            raise Flooded(f"{MAX_WAITING_PER_CHAT} messages are waiting in this chat. Send it again later.")
        if self._store.value(count, state) >= MAX_WAITING:
            raise Flooded(f"{MAX_WAITING:,} messages are waiting. Send it again later.")

    def _keep(self, person: Person, message: Incoming, attachments: list[Attachment], state: str) -> bool:
        with self._store.transaction():
            if self._has(message):  # a redelivery got here first
                return False
            self._store.insert(
                "inbox",
                chat=message.chat,
                platform_id=message.id,
                person=person.id,
                sender=message.sender,
                sender_name=shorten(message.sender_name, 64),
                text=self._redact(message.text),
                attachments=to_json(attachments),
                profile="group" if message.group else message.profile,
                received_at=self._clock.now(),
                state=state,
            )
            if state == "command":
                self._commands.wake()
            elif state == "waiting":
                now, key = self._clock.monotonic(), (person.id, message.chat)
                _, ceiling = self._timers.get(key, (now, now + CEILING * self._debounce))
                self._timers[key] = (now if message.complete else min(now + self._debounce, ceiling), ceiling)
            return True
