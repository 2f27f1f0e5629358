"""Tools for the files in the caller's workspace."""

import os
from collections.abc import Iterator
from datetime import datetime
from mimetypes import guess_type
from pathlib import Path
from typing import Annotated, Literal

from office.chat.turn import Turn
from office.core.files import write_atomically
from office.core.text import count_tokens, decode, fenced, nearest
from office.core.words import Phrase
from office.toolkit.profiles import USUAL
from office.toolkit.tool import Result, ToolError, tool

MAX_FILE = 16 << 20
MAX_LISTED = 20_000
LONGEST_LINE = 500
"""A longer line is paged as several, so that a file with no line breaks can be read to its end."""

WROTE = Phrase("✓ Saved {name} ({size:,} bytes)", "✓ 已保存 {name}（{size:,} 字节）")
EDITED = Phrase("✓ Edited {name}", "✓ 已修改 {name}")
INSTRUCT = Phrase(
    "change my instructions in {name}, after reading outside text. It would become:\n{content}",
    "在读过外部内容之后修改我的指令文件 {name}。修改后的内容：\n{content}",
)


@tool(everyday=True, profiles=(*USUAL, "diagnostic"))
def read_file(turn: Turn, path: str, offset: Annotated[int, "First line"] = 1, limit: int = 0) -> Result:
    """Read a file."""
    text = _read(turn, path)
    lines = [
        line[start : start + LONGEST_LINE]
        for line in text.replace("\r\n", "\n").splitlines(keepends=True)
        for start in range(0, len(line), LONGEST_LINE)
    ]
    first = max(offset, 1) - 1
    if first >= max(len(lines), 1):
        raise ToolError(f"{path} has only {len(lines)} lines.")
    end, tokens = first, 0
    for line in lines[first : first + limit if limit > 0 else None]:
        tokens += count_tokens(line)
        if tokens > turn.room - 50 and end > first:
            break
        end += 1
    rest = f"\n[Lines {first + 1}-{end} of {len(lines)}. For more: offset={end + 1}]" if end < len(lines) else ""
    received = turn.workspace.name_of(turn.workspace.resolve(path)).startswith("received/")
    return Result("".join(lines[first:end]) + rest or "[The file is empty.]", outside_text=received)


@tool(everyday=True, effect="outside")
def write_file(turn: Turn, path: str, content: str) -> Result:
    """Save text to a file, replacing what it held."""
    name, size = _write(turn, path, content)
    return Result(f"Saved {name}.", WROTE(turn.language, name=name, size=size), ("saved", "changed"))


@tool(effect="outside")
def edit_file(turn: Turn, path: str, old: str, new: str) -> Result:
    """Replace one exact, unique piece of a file's text."""
    text = _read(turn, path)
    if "\r\n" in text:  # the model was shown plain line breaks
        old, new = (piece.replace("\r\n", "\n").replace("\n", "\r\n") for piece in (old, new))
    if not old or old not in text:
        raise ToolError(f"`old` is not in {path}. Read the file, and copy the text exactly.")
    if (count := text.count(old)) > 1:
        raise ToolError(f"`old` is in {path} {count} times. Add some of the text around it.")
    name, _ = _write(turn, path, text.replace(old, new))
    return Result(f"Edited {name}.", EDITED(turn.language, name=name), ("saved", "changed"))


@tool(profiles=(*USUAL, "diagnostic"))
def list_files(
    turn: Turn, type: Literal["all", "image", "video", "voice", "file", "received"] = "all", limit: int = 30
) -> str:
    """List the workspace's files and those received, newest first."""
    found = [(path.lstat(), turn.workspace.name_of(path)) for path in _files(turn.workspace.root)]
    found = [(facts, name) for facts, name in found if type in ("all", _kind(name), name.partition("/")[0])]
    found.sort(key=lambda item: -item[0].st_mtime)
    lines = [
        f"{name}  {facts.st_size:,} bytes  {datetime.fromtimestamp(facts.st_mtime, turn.person.zone):%Y-%m-%d %H:%M}"
        for facts, name in found[: max(limit, 1)]
    ]
    if len(found) > len(lines):
        lines.append(f"[{len(found) - len(lines)} older files are not shown. Raise limit to see them.]")
    return "\n".join(lines) or "There are no such files."


def _read(turn: Turn, path: str) -> str:
    try:
        return decode(turn.workspace.read(path, MAX_FILE))
    except FileNotFoundError:
        guess = nearest(path, map(turn.workspace.name_of, _files(turn.workspace.root)))
        fix = f"Did you mean {guess}?" if guess else "list_files shows what there is."
        raise ToolError(f"There is no file {path}. {fix}") from None
    except ValueError as error:
        raise ToolError(f"{path} cannot be read: {error}.") from None


def _write(turn: Turn, path: str, content: str) -> tuple[str, int]:
    target = turn.workspace.resolve(path)
    name, data = turn.workspace.name_of(target), content.encode()
    if target.is_dir() or path.endswith("/"):
        raise ToolError(f"{path!r} is a folder. Give the name of a file.")
    if turn.journal.read_outside and turn.workspace.instructs(target):
        turn.require_approval(INSTRUCT(turn.language, name=name, content=fenced(content)))
    write_atomically(target, data)
    return name, len(data)


def _files(root: Path) -> Iterator[Path]:
    """Hidden files are left out, and links are not followed."""
    count = 0
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(folder, name) for name in names if not name.startswith("."))
        if (count := count + len(names)) > MAX_LISTED:
            return


def _kind(name: str) -> str:
    family = (guess_type(name)[0] or "").partition("/")[0]
    return {"image": "image", "video": "video", "audio": "voice"}.get(family, "file")
