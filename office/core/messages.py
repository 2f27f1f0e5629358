"""What is said: the types that channels, the store and models have in common."""

import secrets
from typing import Any, Literal

import msgspec
from msgspec import Struct


class Attachment(Struct, frozen=True, omit_defaults=True):
    kind: str
    """A file (image, voice, video, file) or a card (link, location, contact)."""
    name: str = ""
    path: str = ""
    """Where the file is, relative to the person's workspace. A card has none."""
    details: dict[str, Any] = {}


def attachments_in(stored: str) -> list[Attachment]:
    return [] if stored == "[]" else msgspec.json.decode(stored, type=list[Attachment])


def new_call_id() -> str:
    return f"call_{secrets.token_hex(8)}"


class ToolCall(Struct, frozen=True, omit_defaults=True):
    name: str
    arguments: dict[str, Any]
    id: str = msgspec.field(default_factory=new_call_id)
    """Ours, and unique in the store: providers repeat their ids or leave them out."""
    error: str = ""
    """Why the model's arguments could not be read. Such a call is answered with this and never run."""
    extras: dict[str, Any] = {}

    def repeats(self, other: "ToolCall") -> bool:
        return (self.name, self.arguments) == (other.name, other.arguments)


Source = Literal["person", "model", "tool", "event", "draft", "hint"]
"""Only `person` is someone's own words. An `event` is the harness speaking. A `draft` and the `hint` that sent it back
are seen by the model for the rest of their turn, and by nobody after it."""


class Message(Struct, frozen=True):
    """One entry of a session's history, in no provider's format."""

    role: Literal["user", "assistant", "tool"]
    text: str
    source: Source = "model"
    calls: list[ToolCall] = []
    call_id: str = ""
    provider: str = ""
    extras: dict[str, Any] = {}
    """Vendor fields such as reasoning, replayed only to the `provider` that wrote them."""
    speaker: str = ""
    attachments: list[Attachment] = []
    images: list[str] = []
    """Data URLs, added to a user message for one request and never stored."""
    time: float = 0
    id: int = 0
    turn: int = 0


def event(text: str) -> Message:
    """Something that the harness tells the model in the user's place."""
    return Message("user", text, source="event")
