"""What messages hold, apart from any platform: gathering an incoming one, and dividing an outgoing one into sends."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from io import BufferedReader
from typing import Any, BinaryIO

from office.channels.base import Download, Incoming, Outgoing, Refused, Trouble
from office.channels.markup import Dialect, render
from office.core.datum import Point
from office.core.messages import Attachment
from office.core.text import shorten
from office.core.workspace import OutsideWorkspace

MALFORMED = (AttributeError, IndexError, KeyError, TypeError, ValueError)
"""What reading a payload of an unexpected shape raises."""
QUOTE = 1000
MAX_FILES = 20

Item = str | Attachment | Download
"""Words, a card or a file."""


def gather(channel: str, chat: object, message_id: object, sender: object, items: Iterable[Item]) -> Incoming:
    """A message from whatever could be read of it. One that cannot be read is described, never dropped."""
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


def quote(text: str, speaker: str = "") -> Attachment:
    """Kept apart from the person's own words, so that a command in reply to a message is still a command."""
    return card("quote", text=shorten(text, QUOTE), speaker=speaker)


def unreadable(kind: object, content: object = "") -> Attachment:
    return card("unreadable message", type=str(kind), content=shorten(str(content or ""), 300))


def first(fields: dict[str, Any], *names: str) -> Any:
    """For a field that goes by several names."""
    return next((fields[name] for name in names if fields.get(name)), None)


def divide(
    message: Outgoing, dialect: Dialect, native: Callable[[Attachment], bool] = lambda _: False
) -> list[Outgoing]:
    """The text in pieces, then each file or native card alone. Any other card is written into the text."""
    apart = [item for item in message.attachments if item.path or native(item)]
    markdown = "\n\n".join([message.text, *(in_words(item) for item in message.attachments if item not in apart)])
    parts = [replace(message, text=piece, attachments=[]) for piece in render(markdown, dialect)]
    parts += [replace(message, text="", attachments=[item]) for item in apart]
    return [replace(part, id=f"{message.id}-{number}") for number, part in enumerate(parts)]


def has_point(item: Attachment) -> bool:
    return item.kind == "location" and None not in (item.details.get("latitude"), item.details.get("longitude"))


def point_of(item: Attachment) -> Point:
    facts = item.details
    return Point.of(float(facts["latitude"]), float(facts["longitude"]), facts.get("datum", "wgs84"))


@contextmanager
def opened(part: Outgoing, item: Attachment, limit: int) -> Iterator[tuple[BufferedReader, str, int]]:
    """An attached file to stream from, with its name and size."""
    try:
        path = part.workspace.resolve(item.path)
        if not path.is_file():  # opening a named pipe would block for ever
            raise FileNotFoundError
        size, file = path.stat().st_size, path.open("rb")
    except (OSError, OutsideWorkspace):
        raise Trouble(Refused("an attached file is gone")) from None
    with file:
        if not 0 < size <= limit:
            raise Trouble(Refused(f"the file has {size:,} bytes, and the platform takes from 1 to {limit:,}"))
        yield file, item.name or path.name, size


def shown_as(item: Attachment, file: BinaryIO) -> str:
    """`image`, `video` or `file`. Platforms show JPEG, PNG and MP4, so anything else goes as a file."""
    head = file.read(12)
    file.seek(0)
    shown = {"image": head.startswith((b"\xff\xd8\xff", b"\x89PNG")), "video": head[4:8] == b"ftyp"}
    return item.kind if shown.get(item.kind) else "file"


def md5_of(file: BufferedReader) -> str:
    digest = hashlib.file_digest(file, partial(hashlib.md5, usedforsecurity=False))
    file.seek(0)
    return digest.hexdigest()


def clip(text: str, size: int) -> str:
    """At most `size` bytes of UTF-8."""
    return text if len(text.encode()) <= size else text.encode()[: size - 3].decode(errors="ignore") + "…"


def in_words(item: Attachment) -> str:
    facts = item.details
    keys = {"link": ["title", "desc", "url"], "location": ["label", "address"]}.get(item.kind, list(facts))
    lines = [str(facts[key]) for key in keys if facts.get(key)]
    if has_point(item):
        latitude, longitude = facts["latitude"], facts["longitude"]
        amap = f"https://uri.amap.com/marker?position={longitude},{latitude}"
        osm = f"https://www.openstreetmap.org/?mlat={latitude}&mlon={longitude}&zoom=17"
        lines.append(amap if facts.get("datum") == "gcj02" else osm)
    return "\n".join(map(_literal, dict.fromkeys(lines)))


def _literal(line: str) -> str:
    """Markdown that shows a line as it is."""
    if re.fullmatch(r"https?://[^\s<>]+", line):
        return f"<{line}>"
    return re.sub(r"[\\`*_\[\]<~]|^[#>]|^[+-](?=\s)", r"\\\g<0>", " ".join(line.split()))
