"""What a channel gives and takes. Queueing, retrying and deduplicating are the inbox's and the outbox's job."""

from dataclasses import dataclass, field
from typing import Protocol

from office.core.messages import Attachment
from office.core.workspace import Workspace


@dataclass(frozen=True)
class Upload:
    kind: str
    name: str
    data: bytes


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
    pass


@dataclass(frozen=True)
class RetryLater:
    """It certainly did not arrive, and may next time."""

    reason: str
    seconds: float | None = None


@dataclass(frozen=True)
class WaitForUser:
    """It can go only after the person's next message."""

    reason: str


@dataclass(frozen=True)
class LogInAgain:
    reason: str


@dataclass(frozen=True)
class Refused:
    """For good."""

    reason: str


@dataclass(frozen=True)
class Unknown:
    """It may have arrived."""

    reason: str


Delivery = Sent | RetryLater | WaitForUser | LogInAgain | Refused | Unknown


@dataclass(frozen=True)
class Limits:
    """What a platform allows, as far as anyone outside its channel needs to know."""

    image: int = 20 << 20
    video: int = 20 << 20
    file: int = 20 << 20
    window: float | None = None
    """It takes sends for only this many seconds after the person's last message."""


class Channel(Protocol):
    name: str
    deduplicates: bool
    """Whether the platform drops a repeat of the same id. If not, a resend that may be a repeat says so."""

    def split(self, message: Outgoing) -> list[Outgoing]:
        """The sends that make up a message: the same ones every time, each with room for a short line in front."""

    def send(self, part: Outgoing) -> Delivery: ...
