"""A turn, as the loop and the tools see it, and how one can end."""

from dataclasses import dataclass, field
from threading import Event
from typing import Literal

from office.chat.journal import Journal
from office.chat.people import Person
from office.core.messages import Message
from office.core.words import Language
from office.core.workspace import Workspace
from office.models.base import Reply

CHAT = "chat"
"""The origin of a turn that answers someone's message."""
NOT_FINISHED = "(Not finished: {cause}.)"
"""The last line in the history of a turn that has no answer."""


class NeedsApproval(Exception):
    def __init__(self, what: str) -> None:
        super().__init__(what)
        self.what = what


@dataclass(frozen=True)
class Turn:
    id: int
    session: int
    person: Person
    chat: str
    sender: str
    profile: str
    origin: str
    ref: str
    """The id that the feature named by `origin` has for this work."""
    background: bool
    """It has a fresh context of its own, and runs beside the chat."""
    journal: Journal
    cancel: Event = field(default_factory=Event)
    """Set by /stop and at shutdown. Long work watches it and raises Cancelled."""
    riders: dict[int, str] = field(default_factory=dict)
    """What rides with the newest user message, by its id. Made once, so that each step repeats the same prefix."""
    alone: bool = False
    """Its requests go without earlier turns and riders, since the provider has refused one with them."""

    # The rest is set for one tool call.
    call_id: str = ""
    granted: tuple[str, ...] = ()
    room: int = 0
    """The tokens that the result may take before it is cut."""

    @property
    def language(self) -> Language:
        return self.person.language

    @property
    def workspace(self) -> Workspace:
        return self.person.workspace

    def require_approval(self, what: str) -> None:
        """A tool calls this before it acts. It returns only if the person approved this call, shown `what`."""
        if what not in self.granted:
            raise NeedsApproval(what)


@dataclass(frozen=True)
class Outcome:
    kind: Literal["answered", "waiting", "stopped", "failed"]
    """`waiting` is for an approval: a later turn with the same origin and ref goes on, or this one ends again."""
    text: str
    """For the person, receipts included. Nothing is sent for an empty one."""
    cause: str = ""
    """Why it stopped or failed: a model's Fault, or limit, empty, asked, denied, expired, crashed, restored, error."""
    message: Message | None = None
    """What history keeps as the assistant's last words."""
    reply: Reply | None = None
    """The model call that ended the turn, to be accounted for in the same commit."""
