"""What a channel gives and takes. Queueing, retrying and deduplicating are the inbox's and the outbox's job."""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from office.core.errors import OfficeError
from office.core.loose_json import Json
from office.core.messages import Attachment
from office.core.workspace import Workspace


@dataclass(frozen=True)
class Upload:
    kind: str
    name: str
    data: bytes


@dataclass(frozen=True)
class Download:
    """A file that is still on the platform. It is fetched only for someone who is let in and wrote to the agent."""

    kind: str
    ticket: Json
    """What its channel needs to fetch it, also after a restart."""
    name: str = ""
    size: int = 0
    """As declared, which need not be true."""


@dataclass(frozen=True)
class Stream:
    name: str
    chunks: Iterable[bytes]


@dataclass(frozen=True)
class Incoming:
    chat: str
    """`channel:id`, like `sender`."""
    id: str
    """The platform's id for the message, the same when it is redelivered."""
    sender: str
    text: str
    sender_name: str = ""
    uploads: list[Upload] = field(default_factory=list)
    group: bool = False
    mentioned: bool = False
    profile: str = "default"
    complete: bool = False
    """Nothing more is expected to follow it, so it does not wait out the debounce."""
    cards: list[Attachment] = field(default_factory=list)
    """What came with it and is no file: a location, a quote, a kind that we cannot read."""
    downloads: list[Download] = field(default_factory=list)


def topic_of(chat: str, message_id: str) -> str:
    """The forum topic that a message is in, if any. Only Telegram has topics, and its ids end in them."""
    on_telegram = chat.startswith(("telegram:", "webhook:telegram:"))  # the second is how a tenant knows it
    found = on_telegram and re.fullmatch(r"\d+:\d+:(\d+)", message_id)
    return found[1] if found else ""


@dataclass(frozen=True)
class Outgoing:
    id: str
    """The same on every retry."""
    chat: str
    """The platform's own id, without the channel's name."""
    text: str
    """Markdown, until `split` has rendered it."""
    attachments: list[Attachment]
    workspace: Workspace
    kind: str
    answers: list[str]
    """The platform's ids of the messages that this is the answer to."""


@dataclass(frozen=True)
class Sent:
    id: str = ""
    """The platform's id for it, where a later quote names nothing else."""


class Trouble(OfficeError):
    """A call to a platform failed. Inside a channel it is raised, and `send` returns it."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class RetryLater(Trouble):
    """It certainly did not arrive, and may next time."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


class WaitForUser(Trouble):
    """It can go only after the person's next message."""


class NeverOpened(WaitForUser):
    """They have yet to write at all, or the address is wrong. So the owner is told, and nothing is diverted here."""


class LogInAgain(Trouble):
    pass


class Refused(Trouble):
    """For good."""


class Unknown(Trouble):
    """It may have arrived."""


Delivery = Sent | Trouble


@dataclass(frozen=True)
class Limits:
    """What a platform allows, as far as anyone outside its channel needs to know."""

    image: int = 20 << 20
    video: int = 20 << 20
    file: int = 20 << 20
    download: int = 100 << 20
    rationed: bool = False
    """It counts sends, so texts that wait together go as one."""
    window: float | None = None
    """It takes sends for only this many seconds after the person's last message."""


class Channel(Protocol):
    name: str
    deduplicates: bool
    """Whether the platform drops a repeat of the same id. If not, a resend that may be a repeat says so."""

    def split(self, message: Outgoing) -> list[Outgoing]:
        """The sends that make up a message: the same ones every time, each with room for a short line in front."""

    def send(self, part: Outgoing) -> Delivery: ...


@runtime_checkable
class Platform(Channel, Protocol):
    """The channel of a chat app. All of it also works in a daemon that was built and never started."""

    limits: Limits

    def fetch(self, download: Download) -> AbstractContextManager[Stream]:
        """Raises Trouble, also while the chunks are read."""

    def verify(self) -> str:
        """Try the credentials. Returns who they belong to and what is left to set up, or raises Trouble."""
