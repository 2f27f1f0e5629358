"""Gets an `Outgoing` ready for a platform: divides it into sends, opens its files, and puts its cards into words."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from io import BufferedReader
from typing import BinaryIO

from office.channels.base import Outgoing, Refused
from office.channels.markup import Dialect, render
from office.core.datum import Point
from office.core.messages import Attachment
from office.core.workspace import OutsideWorkspace

SYNTAX = r"[\\`*_\[\]<~]|&(?=#?\w+;)|^[#>]|^[+-](?= |$)|^[-=|:](?=[-=|: ]*$)"
"""What Markdown would not show. No more is escaped, since WeChat is sent the backslashes too."""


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
        raise Refused("an attached file is gone") from None
    with file:
        if not 0 < size <= limit:
            raise Refused(f"the file has {size:,} bytes, and the platform takes from 1 to {limit:,}")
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
    line = re.sub(SYNTAX, r"\\\g<0>", " ".join(line.split()))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", line)
