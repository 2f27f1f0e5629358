"""The notes that are kept as files: USER.md, MEMORY.md, and the topic files and diaries in memory/."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import pairwise
from typing import Literal

from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.core.text import count_tokens, decode, fold, shorten
from office.core.workspace import Workspace

Scope = Literal["all", "long", "daily"]

MAX_BYTES = 16 << 20
LONG_FILE, LONG_SECTION = 1000, 150
"""In tokens."""


def names(workspace: Workspace, scope: Scope = "all") -> list[str]:
    """A diary is a file in memory/ with a date for its name. The newest comes first."""
    files = sorted(map(workspace.name_of, (workspace.root / "memory").rglob("*.md")), reverse=True)
    diaries = [name for name in files if re.search(r"/\d{4}-\d\d-\d\d[^/]*$", name)]
    lasting = ["USER.md", "MEMORY.md", *(name for name in files if name not in diaries)]
    return {"all": lasting + diaries, "long": lasting, "daily": diaries}[scope]


def search(workspace: Workspace, query: str, scope: Scope) -> Iterator[str]:
    wanted = fold(query.strip())
    for name in names(workspace, scope):
        with suppress(OSError, OfficeError, ValueError):
            for number, line in enumerate(decode(workspace.read(name, MAX_BYTES)).splitlines(), 1):
                if (place := fold(line).find(wanted)) >= 0:
                    yield f"{name}:{number}: {shorten(line[max(place - 150, 0) :], 300)}"


def compact(workspace: Workspace, name: str, force: bool) -> list[str]:
    """Move a file's long sections into topic files, and return their names. Each is written before it is taken out."""
    if not workspace.resolve(name).exists():
        return []
    text = decode(workspace.read(name, MAX_BYTES)).replace("\r\n", "\n")
    if count_tokens(text) < LONG_FILE and not force:
        return []
    kept, moved = [], []
    for heading, body in _sections(text):
        if not heading or count_tokens(body) < LONG_SECTION:
            kept.append(heading + body)
            continue
        title = "-".join(re.findall(r"[^\W_]+", fold(heading)))[:40]
        moved.append(f"memory/topics/{title or 'notes'}-{sha256(body.encode()).hexdigest()[:6]}.md")
        write_atomically(workspace.resolve(moved[-1]), (heading + body).encode())
        kept.append(f"{heading}Moved to {moved[-1]}. Use read_file when it is needed.\n\n")
    if moved:
        write_atomically(workspace.resolve(name), "".join(kept).encode())
    return moved


def _sections(text: str) -> list[tuple[str, str]]:
    """Each heading with what stands under it. A `#` in a code block is no heading."""
    from markdown_it import MarkdownIt

    tokens, lines = MarkdownIt("js-default").parse(text), io.StringIO(text, newline="").readlines()
    starts = [token.map[0] for token in tokens if token.markup in ("#", "##") and token.map and not token.level]
    headed = [(lines[start], "".join(lines[start + 1 : end])) for start, end in pairwise([*starts, len(lines)])]
    return [("", "".join(lines[: min(starts, default=len(lines))])), *headed]
