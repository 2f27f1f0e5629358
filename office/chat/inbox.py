"""Everything that people say: stored before it is acknowledged, kept once, and gathered into bursts."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from office.channels.base import Download, Incoming, Upload, topic_of
from office.chat.commands import Commands
from office.chat.pairing import Pairing
from office.chat.people import GROUP, OWNER, People, Person
from office.core.clock import Clock
from office.core.errors import OfficeError
from office.core.messages import Attachment, Message, attachments_in, event
from office.core.redact import Redactor
from office.core.store import Row, Store, to_json
from office.core.text import shorten

MAX_TEXT = 100_000
MAX_WAITING_PER_CHAT = 200
MAX_WAITING = 10_000
CEILING = 5
"""A burst is answered at the latest this many debounce periods after it began."""
HOLD_SECONDS = 30
"""How long a burst waits for its downloads. A message whose file comes later starts the next turn."""
OVERHEARD = 20
"""How many of a group's other messages are kept."""
UNADDRESSED = "unaddressed"
"""In the router, the profile of a group's message with no mention. A command among them may be another bot's."""

STILL_COMING = "[A file that they sent is still downloading. It will come in a later message.]"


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
        """Told of each new message that is meant for the agent, inside the transaction that stores it. Be quick.
        One with downloads is told of once they are over."""
        self.on_download: list[Callable[[], object]] = []
        """Told that a message has files to fetch."""
        self._store, self._clock, self._people, self._pairing = store, clock, people, pairing
        self._commands, self._redact, self._debounce = commands, redact, debounce
        self._timers: dict[tuple[str, str], tuple[float, float]] = {}
        """When each burst is due, and its ceiling. One that is missing, as after a restart, is due now."""
        self._holds: dict[tuple[str, str], float] = {}
        self._first_hold = clock.monotonic() + HOLD_SECONDS
        """For downloads that a restart cut off."""

    def accept(self, message: Incoming) -> None:
        """When this returns, the message is on disk and may be acknowledged. If it raises, nothing was kept."""
        if self._has(message):
            return
        mention = (
            re.match(r"\s*@([^@\u2005\n]+\u2005|\S+\s)\s*", message.text)
            if message.group and message.mentioned
            else None
        )
        if mention and self._commands.claims(command := message.text[mention.end() :]):
            message = replace(message, text=command)
        person_id = self._people.id_of(message)
        addressed = not message.group or message.mentioned or self._commands.knows(message.text)
        if not self._people.is_admitted(person_id):
            if self._people.is_owner(message.sender) and re.match(r"(?i)\s*[/／]pair(@\w+)?\s", message.text):
                self._keep(self._people.get(OWNER), message, [], "command")  # the owner, letting in a group from inside
            elif addressed:
                self._pairing.notify(person_id, message)
            return
        person = self._people.get(person_id)
        if not addressed:
            self._overhear(person, message)
            return
        is_command = not (message.uploads or message.downloads) and self._commands.claims(message.text)
        state = "command" if is_command else "fetching" if message.downloads else "waiting"
        self._refuse_flood(message.chat, is_command)
        files = [
            Attachment(upload.kind, shorten(upload.name, 100), person.workspace.receive(upload.name, upload.data))
            for upload in message.uploads
        ]
        with self._store.transaction():
            if self._keep(person, message, [*message.cards, *files], state):
                self._people.hear(person.id, message)
                if state != "fetching":
                    self._announce(person, message)

    def fetching(self) -> list[Row]:
        return self._store.all("SELECT * FROM inbox WHERE state = 'fetching' ORDER BY id")

    def abandon_downloads(self, person_id: str, chat: str) -> bool:
        """Messages whose files have not come will get no answer. Returns whether there were any."""
        where = "state = 'fetching' AND chat = ? AND person = ?"
        self._holds.pop((person_id, chat), None)
        return bool(
            self._store.run(f"UPDATE inbox SET state = 'done', downloads = '[]' WHERE {where}", chat, person_id)
        )

    def fetched(self, row: Row, files: list[Attachment]) -> None:
        """A message's downloads are over, well or badly. If nothing of it is left to answer, it starts no turn."""
        cards = attachments_in(row["attachments"])
        state = "waiting" if row["text"] or cards or any(file.path for file in files) else "aside"
        key, group = (row["person"], row["chat"]), row["person"].startswith(GROUP)
        message = Incoming(
            row["chat"],
            row["platform_id"],
            row["sender"],
            row["text"],
            row["sender_name"],
            group=group,
            mentioned=group,
        )
        with self._store.transaction():
            self._store.update("inbox", row["id"], state=state, attachments=to_json([*cards, *files]), downloads="[]")
            if not self._is_fetching(*key):
                self._holds.pop(key, None)
                if not self.waiting(*key):
                    self._timers.pop(key, None)
            self._announce(self._people.get(row["person"]), message)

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
        now = self._clock.monotonic()
        due, _ = self._timers.get((person_id, chat), (now, now))
        if self._is_fetching(person_id, chat):
            due = max(due, self._holds.get((person_id, chat), self._first_hold))
        return due - now

    def waiting(self, person_id: str, chat: str) -> list[str]:
        """The platform's ids of a burst's messages."""
        sql = "SELECT platform_id FROM inbox WHERE state = 'waiting' AND chat = ? AND person = ? ORDER BY id"
        return [row[0] for row in self._store.all(sql, chat, person_id)]

    def take(self, person_id: str, chat: str, turn_id: int, sender: str = "") -> list[Message]:
        """Hand a burst to a turn. Call it inside the transaction that stores the messages wherever they go next.

        In a group a turn has one speaker, since its approvals and jobs are theirs. In a forum it has one topic,
        where its answer goes. The other messages wait.
        """
        where = "state IN ('waiting', 'aside') AND chat = ? AND person = ?"
        rows = self._store.all(f"SELECT * FROM inbox WHERE {where} ORDER BY id", chat, person_id)
        if sender and person_id.startswith(GROUP):
            rows = [row for row in rows if row["state"] == "aside" or row["sender"] == sender]
        if sender:
            asked = self.taken_by(turn_id) + [row["platform_id"] for row in rows if row["state"] == "waiting"]
            rows = [row for row in rows if asked and topic_of(chat, row["platform_id"]) == topic_of(chat, asked[0])]
            if all(row["state"] == "aside" for row in rows):
                return []
        for row in rows:
            self._store.update("inbox", row["id"], state="done", turn=turn_id)
        self._timers.pop((person_id, chat), None)
        late = [event(STILL_COMING)] if self._is_fetching(person_id, chat) else []
        return late + [
            Message(
                "user",
                row["text"],
                source="person",
                speaker=speaker_of(row),
                attachments=attachments_in(row["attachments"]),
                time=row["received_at"],
            )
            for row in rows
        ]

    def taken_by(self, turn_id: int) -> list[str]:
        """The platform's ids of the messages that a turn answers."""
        return [row[0] for row in self._store.all("SELECT platform_id FROM inbox WHERE turn = ? ORDER BY id", turn_id)]

    def overheard(self, chat: str) -> list[Row]:
        """A group's latest messages that were not for the agent, oldest first."""
        return self._store.all("SELECT * FROM inbox WHERE state = 'overheard' AND chat = ? ORDER BY id", chat)

    def _overhear(self, person: Person, message: Incoming) -> None:
        """Its files are named, and neither fetched nor kept."""
        files: list[Upload | Download] = [*message.uploads, *message.downloads]
        named = [Attachment(file.kind, shorten(file.name, 100)) for file in files]
        with self._store.transaction():
            self._keep(person, message, [*message.cards, *named], "overheard")
            for row in self.overheard(message.chat)[:-OVERHEARD]:
                self._store.run("DELETE FROM inbox WHERE id = ?", row["id"])

    def _announce(self, person: Person, message: Incoming) -> None:
        for listener in self.listeners:
            listener(person, message)

    def _is_fetching(self, person_id: str, chat: str) -> bool:
        sql = "SELECT 1 FROM inbox WHERE state = 'fetching' AND chat = ? AND person = ? LIMIT 1"
        return bool(self._store.value(sql, chat, person_id))

    def _has(self, message: Incoming) -> bool:
        sql = "SELECT 1 FROM inbox WHERE chat = ? AND platform_id = ?"
        return bool(self._store.value(sql, message.chat, message.id))

    def _refuse_flood(self, chat: str, is_command: bool) -> None:
        """Commands are counted apart, so that /stop still gets through a flood."""
        states = "'command'" if is_command else "'waiting', 'fetching'"
        count = f"SELECT count(*) FROM inbox WHERE state IN ({states})"
        if self._store.value(f"{count} AND chat = ?", chat) >= MAX_WAITING_PER_CHAT:
            raise Flooded(f"{MAX_WAITING_PER_CHAT} messages are waiting in this chat. Send it again later.")
        if self._store.value(count) >= MAX_WAITING:
            raise Flooded(f"{MAX_WAITING:,} messages are waiting. Send it again later.")

    def _keep(self, person: Person, message: Incoming, attachments: list[Attachment], state: str) -> bool:
        group_profile = UNADDRESSED if self._commands.passes_on and not message.mentioned else "group"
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
                attachments=self._redact.in_json(to_json(attachments)),
                downloads=to_json(message.downloads if state == "fetching" else []),
                profile=group_profile if message.group else message.profile,
                received_at=self._clock.now(),
                state=state,
            )
            if state == "command":
                self._commands.wake()
            elif state != "overheard":
                self._time((person.id, message.chat), message)
            return True

    def _time(self, key: tuple[str, str], message: Incoming) -> None:
        now = self._clock.monotonic()
        _, ceiling = self._timers.get(key, (now, now + CEILING * self._debounce))
        self._timers[key] = (now if message.complete else min(now + self._debounce, ceiling), ceiling)
        if message.downloads:
            if self._holds.get(key, now) <= now:
                self._holds[key] = now + HOLD_SECONDS
            for listener in self.on_download:
                listener()


def speaker_of(row: Row) -> str:
    name: str = row["sender_name"] or row["sender"].partition(":")[2]
    return name
