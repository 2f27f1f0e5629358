"""What the rest of the daemon knows about a language model."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Literal, Protocol

from office.core.errors import OfficeError
from office.core.messages import Message


class Watcher(Protocol):
    """Follows a reply while it is being made."""

    def text(self, so_far: str) -> None:
        """The whole visible text up to now. After a retry it starts again from the beginning."""

    def status(self, doing: str) -> None:
        """A few words on a long wait, such as a download."""


@dataclass(frozen=True)
class Request:
    system: str
    messages: list[Message]
    tools: list[dict[str, Any]] = field(default_factory=list)
    """Each is `{"name", "description", "parameters"}`."""
    session: str = ""
    cancel: Event = field(default_factory=Event)
    seconds: float = 300
    """For the whole answer, retries and fallbacks included."""
    watcher: Watcher | None = None
    """With one, the reply is streamed."""
    on_send: Callable[[str, bytes], object] = lambda provider, body: None
    """Told of each attempt, so that one which gets no answer can still be looked at."""
    json_schema: dict[str, Any] | None = None
    """The shape that the reply's text should have. Enforced only by models that can, so ask for it in words too."""
    choices: Callable[[str], list[str]] = lambda kind: []
    """The values of a kind that make sense just now, such as each "time" that the person wrote. A model whose decoding
    is constrained asks, and is held to them."""
    asides: dict[str, Callable[[], str]] = field(default_factory=dict)
    """Instructions that may ride with the newest message and would distract a small model from it. Such a model is not
    shown one, and its answer ends with the words given here instead."""
    owes_call: bool = False
    """Its draft claimed a deed that no tool did. A model whose decoding is constrained now has to call one."""
    on_delay: Callable[[str], object] = lambda doing: None
    """Told, once and from another thread, that a local model has been reading its instructions for a minute."""


def object_schema(fields: dict[str, Any]) -> dict[str, Any]:
    """For `json_schema`: an object with exactly these fields."""
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


@dataclass(frozen=True)
class Tokens:
    prompt: int = 0
    completion: int = 0
    cached: int = 0


@dataclass(frozen=True)
class Reply:
    message: Message
    tokens: Tokens
    sent: bytes = b""
    """The request body, exactly as the model got it."""
    cut_off: bool = False
    """The model ran out of output tokens."""
    untimed: bool = False
    """A local model first had to read its instructions, which is not the turn's own time."""
    filtered: bool = False
    """The provider's content filter ended it."""


Fault = Literal["busy", "overflow", "auth", "quota", "moderation", "rejected", "capped"]
"""Only `busy` is worth another try as it is, and `overflow` with less history. `capped` is our own daily limit."""


class ModelError(OfficeError):
    def __init__(self, fault: Fault, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.fault = fault
        self.retry_after = retry_after


class Model(Protocol):
    """One provider. Retrying and falling back are written once, in `chain.py`."""

    name: str
    context_tokens: int
    vision: bool

    def prepare(self, cancel: Event, status: Callable[[str], None]) -> None:
        """Block until it can answer: download, load. This wait does not count against a turn's time limit."""

    def complete(self, request: Request) -> Reply:
        """One attempt. Raises ModelError or Cancelled."""

    def erase(self) -> None:
        """Drop any copy of conversations that it keeps. It does not wait for a request that is running."""

    def close(self) -> None: ...
