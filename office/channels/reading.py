"""Makes an `Incoming` of what a platform sent: its words, its cards and its files."""

from collections.abc import Iterable
from typing import Any

from office.channels.base import Download, Incoming
from office.core.loose_json import Json
from office.core.messages import Attachment
from office.core.text import shorten
from office.daemon import Desk

MALFORMED = (AttributeError, LookupError, OverflowError, TypeError, ValueError)
"""What reading a payload of an unexpected shape raises."""
QUOTE = 2000
"""Room for the whole of one message on WeChat."""
MAX_FILES = 20

Item = str | Attachment | Download
"""Words, a card or a file."""


def gather(channel: str, chat: object, message_id: object, sender: object, items: Iterable[Item]) -> Incoming:
    """Content that cannot be read is described, never dropped. Raises TypeError if an id is missing."""
    if not all(type(value) in (str, int) and value != "" for value in (chat, message_id, sender)):
        raise TypeError("an id is neither a text nor a number")
    read: list[Item] = []
    try:
        read.extend(item for item in items if item)
    except MALFORMED:
        read.append(unreadable("malformed"))
    read = read or [unreadable("empty")]
    files = [item for item in read if isinstance(item, Download)]
    return Incoming(
        chat=f"{channel}:{chat}",
        id=str(message_id),
        sender=f"{channel}:{sender}",
        text="\n".join(item for item in read if isinstance(item, str)),
        cards=[item for item in read if isinstance(item, Attachment)]
        + [unreadable(f"a {file.kind} past the first {MAX_FILES}") for file in files[MAX_FILES:]],
        downloads=files[:MAX_FILES],
    )


def card(kind: str, /, **details: object) -> Attachment:
    return Attachment(kind, details={key: value for key, value in details.items() if value not in (None, "")})


def quote(text: str, speaker: str = "", items: Iterable[Attachment | Download] = ()) -> Attachment:
    """Kept apart from the person's own words, so that a command in reply to a message is still a command."""
    attached = list(map(_facts, items))[:MAX_FILES]
    return card("quote", text=shorten(text, QUOTE), speaker=speaker, attached=attached or None)


def _facts(item: Attachment | Download) -> Json:
    facts = {"kind": item.kind, "name": shorten(item.name, 100)}
    more = {"path": item.path} | item.details if isinstance(item, Attachment) else {}
    return {key: value for key, value in (facts | more).items() if value != ""}


def kept_files(desk: Desk, chat: str, id_glob: str, since: float = 0) -> list[Attachment]:
    """The files that came with an earlier message. A router's paths would mean nothing to its tenant."""
    files = [item for item in desk.correspondence.attached_to(chat, id_glob, since) if item.path]
    return [Attachment(file.kind, file.name, "" if desk.commands.passes_on else file.path) for file in files]


def words_of(item: Item | None) -> str:
    """What was typed, or the platform's transcript of what was spoken."""
    if isinstance(item, Attachment):
        return str(item.details.get("transcript", ""))
    return item if isinstance(item, str) else ""


def unreadable(kind: object, content: object = "") -> Attachment:
    return card("unreadable message", type=str(kind), content=shorten(str(content or ""), 300))


def first(fields: Json, *names: str) -> Any:
    """For a field that goes by several names."""
    return next((fields[name] for name in names if fields.get(name)), None)
