"""Who is who: roles, workspaces, time zones, and where each person can be reached."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from office.channels.base import Incoming
from office.core.clock import Clock
from office.core.files import slug
from office.core.store import Store
from office.core.words import Language
from office.core.workspace import Workspace
from office.settings import Settings

OWNER = "owner"
GROUP = "group:"
PAIRED_OWNERS = "paired-owners"


@dataclass(frozen=True)
class Person:
    """Whose memory, files and jobs these are. A group is a person of its own, whoever speaks in it."""

    id: str
    role: Literal["owner", "member", "group"]
    workspace: Workspace
    zone: ZoneInfo
    language: Language

    def local(self, time: float) -> datetime:
        return datetime.fromtimestamp(time, self.zone)

    def day(self, time: float) -> date:
        return self.local(time).date()


class People:
    def __init__(self, settings: Settings, home: Path, store: Store, clock: Clock) -> None:
        self.zone = settings.zone
        self.channels: Container[str] = ()
        """The names of those that are configured."""
        self._settings, self._home, self._store, self._clock = settings, home, store, clock
        self._owner_root = (home / Path(settings.workspace).expanduser()).resolve()
        self._trusted: dict[str, bool] = {}

    def trust(self, channel: str, reachable: bool = True) -> None:
        """A channel behind the token, where whoever writes is the owner. If `reachable`, notices may wait there."""
        self._trusted[channel] = reachable

    def get(self, person_id: str) -> Person:
        chosen = self._store.value("SELECT timezone FROM people WHERE id = ?", person_id)
        zone, language = ZoneInfo(chosen) if chosen else self.zone, self._settings.language
        if person_id == OWNER:
            return Person(OWNER, "owner", Workspace(self._owner_root), zone, language)
        workspace = Workspace(self._home / "people" / slug(person_id))
        return Person(person_id, "group" if person_id.startswith(GROUP) else "member", workspace, zone, language)

    def id_of(self, message: Incoming) -> str:
        """The person that a message is from, or would be once they are let in."""
        if message.group:
            return GROUP + message.chat
        return OWNER if self.is_owner(message.sender) else message.sender

    def is_owner(self, sender: str) -> bool:
        configured = channel_of(sender) in self._trusted or _listed(sender, self._settings.owner_ids)
        return configured or sender in self.paired_owners

    @property
    def paired_owners(self) -> list[str]:
        """Those who became the owner by set-up's code, and are not in the config."""
        return list(self._store.get(PAIRED_OWNERS, []))

    def set_paired_owner(self, sender: str, is_owner: bool) -> None:
        others = [entry for entry in self.paired_owners if entry != sender]
        self._store.put(PAIRED_OWNERS, [*others, sender] if is_owner else others)

    def is_configured(self, person_id: str) -> bool:
        if person_id.startswith(GROUP):
            return _listed(person_id.removeprefix(GROUP), self._settings.group_ids)
        return person_id == OWNER or _listed(person_id, self._settings.member_ids)

    def is_admitted(self, person_id: str) -> bool:
        paired = "SELECT 1 FROM pairings WHERE id = ? AND paired_at IS NOT NULL"
        return self.is_configured(person_id) or bool(self._store.value(paired, person_id))

    def set_zone(self, person_id: str, zone: ZoneInfo) -> None:
        upsert = "INSERT INTO people (id, timezone) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET timezone = ?2"
        self._store.run(upsert, person_id, zone.key)

    def hear(self, person_id: str, message: Incoming) -> None:
        self._store.run(
            "INSERT OR REPLACE INTO chats (person, chat, sender, name, last_heard) VALUES (?, ?, ?, ?, ?)",
            *(person_id, message.chat, message.sender, message.sender_name, self._clock.now()),
        )

    def last_heard(self, person_id: str) -> float | None:
        heard: float | None = self._store.value("SELECT max(last_heard) FROM chats WHERE person = ?", person_id)
        return heard

    def known(self) -> list[Person]:
        """The owner, and everyone else who has written."""
        others = self._store.all("SELECT DISTINCT person FROM chats WHERE person != ? ORDER BY person", OWNER)
        return [self.get(OWNER), *(self.get(row["person"]) for row in others)]

    def chats(self, person_id: str) -> list[str]:
        """Where to reach someone, best first: by when they were last heard, with chats that may be closed last."""
        rows = self._store.all("SELECT chat, sender FROM chats WHERE person = ? ORDER BY last_heard DESC", person_id)
        if person_id != OWNER:
            return [row["chat"] for row in rows]
        chats = [row["chat"] for row in rows if self.is_owner(row["sender"])]
        chats += [entry for entry in self._settings.owner_ids if not entry.endswith(":*")]
        chats += [f"{channel}:owner" for channel in self._trusted]
        chats = [chat for chat in dict.fromkeys(chats) if self._trusted.get(channel_of(chat), True)]
        chats = [chat for chat in chats if channel_of(chat) in self.channels]
        return sorted(chats, key=lambda chat: channel_of(chat) in self._trusted)

    def address(self, person_id: str, chat: str) -> str:
        """That chat, unless it is no longer the owner's or its channel is gone: then their best one, or empty."""
        if person_id != OWNER or (self.is_owner(chat) and channel_of(chat) in self.channels):
            return chat
        chats = self.chats(OWNER)
        return chat if chat in chats else next(iter(chats), "")


def channel_of(chat: str) -> str:
    return chat.partition(":")[0]


def _listed(address: str, entries: list[str]) -> bool:
    return address in entries or f"{channel_of(address)}:*" in entries
