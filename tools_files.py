"""Tools for the files in the caller's workspace."""

import csv
import re
from collections import Counter
from os.path import commonprefix
from pathlib import Path
from typing import Annotated, Literal

from office.chat.turn import Turn
from office.core.checklist import is_only_ticked
from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.core.redact import MARK
from office.core.text import count_tokens, decode, fenced, shorten
from office.core.words import Phrase, counted
from office.core.workspace import CHECKLIST
from office.daemon import Office
from office.media.documents import extract_text
from office.media.files import existing, keep, kind_of, listed
from office.media.parcels import Parcels
from office.media.scratch import BadMedia, scratch
from office.toolkit.profiles import USUAL
from office.toolkit.runner import put_aside
from office.toolkit.sandbox import Sandbox
from office.toolkit.tool import Result, ToolError, tool

MAX_FILE = 16 << 20
MAX_DOCUMENT = 32 << 20
MAX_MARKDOWN = 200_000
DOCUMENTS = (".pdf", ".docx", ".doc", ".xlsx", ".xlsm", ".xls")
TABLES = (".csv", ".tsv")
LONGEST_LINE = 500
"""A longer line is paged as several, so that a file with no line breaks can be read to its end."""

NOT_TEXT = "is not plain text, and cannot be edited or written. Write a .txt, .md or .csv file, or use make_pdf."

SHORT_FILE = 2000
DROPPED = "It no longer holds what follows. If the user wanted to add to the file, call write_file to append it again:"
PUT_ASIDE = "Most of its lines are gone. If that was not meant, they are in {name}."

WROTE = Phrase("✓ Saved {name} ({size:byte|bytes})", "✓ 已保存 {name}（{size:,} 字节）")
LOST = Phrase(", in place of {count:line|lines}", "，原有的 {count} 行已被替换")
ADDED = Phrase("✓ Added to {name}", "✓ 已添加到 {name}")
EDITED = Phrase("✓ Edited {name}", "✓ 已修改 {name}")
REPLACED = Phrase("✓ Edited {name}: “{old}” is now “{new}”", "✓ 已修改 {name}：「{old}」改为「{new}」")
REMOVED = Phrase("✓ Edited {name}: removed “{old}”", "✓ 已修改 {name}：删除了「{old}」")
INSERTED = Phrase("✓ Edited {name}: added “{new}”", "✓ 已修改 {name}：添加了「{new}」")
QUOTED = 60
"""The characters that a receipt shows of the lines that went, and of those that came."""
INSTRUCT = Phrase(
    "change my instructions in {name}, after reading outside text. It would become:\n{content}",
    "在读过外部内容之后修改我的指令文件 {name}。修改后的内容：\n{content}",
)


@tool(everyday=True, profiles=(*USUAL, "diagnostic"))
def read_file(
    turn: Turn, office: Office, path: str, offset: Annotated[int, "First line"] = 1, limit: int = 0
) -> Result:
    """Read a file: text, PDF, Word, Excel or media."""
    file = existing(turn.workspace, path)
    if reader := office.readers.get(kind_of(file.name)):  # not paged: a long result is kept, so it is paid for once
        return Result(reader(turn, file), outside_text=_is_received(turn, file))
    text = _read(turn, office.sandbox, file)
    lines = [
        line[start : start + LONGEST_LINE]
        for line in text.replace("\r\n", "\n").splitlines(keepends=True)
        for start in range(0, len(line), LONGEST_LINE)
    ]
    first = max(offset, 1) - 1
    if first >= max(len(lines), 1):
        raise ToolError(f"{path} has only {counted(len(lines), 'line')}.")
    end, tokens = first, 0
    for line in lines[first : first + limit if limit > 0 else None]:
        tokens += count_tokens(line)
        if tokens > turn.room - 50 and end > first:
            break
        end += 1
    rest = f"\n[Lines {first + 1}-{end} of {len(lines)}. For more: offset={end + 1}]" if end < len(lines) else ""
    return Result("".join(lines[first:end]) + rest or "[The file is empty.]", outside_text=_is_received(turn, file))


@tool(everyday=True, effect="outside")
def write_file(
    turn: Turn,
    office: Office,
    path: str,
    content: str,
    append: Annotated[bool, "true to add to it and keep the rest"] = False,
) -> Result:
    """Save text to a file, replacing what it held."""
    file = turn.workspace.resolve(path)
    if append and file.is_file():
        if not content:
            raise ToolError("content is empty, so nothing was added.")
        text = _editable(turn, file)
        _check_columns(turn, file, text, content)
        line_break = "\r\n" if "\r\n" in text else "\n"
        lines = [text.removesuffix(line_break)] if text else []
        name = _rewrite(turn, file, text, line_break.join([*lines, *content.strip("\r\n").splitlines(), ""]))
        return Result(f"Added to {name}.", ADDED(turn.language, name=name), ("saved", "changed"))
    before = _replaceable(turn, file)
    if content.count(MARK) > before.count(MARK) and office.redact(before) != before:
        raise ToolError(
            f"Nothing was saved: {MARK} stands for text in {path} that is hidden from you, and would replace it. "
            f"Use edit_file on the text beside {MARK}, or write_file with append."
        )
    name, size = _write(turn, path, content)
    lines, kept = (
        [line.strip() for line in before.splitlines() if line.strip()],
        set(map(str.strip, content.splitlines())),
    )
    lost = sum(line not in kept for line in lines)
    text, receipt = f"Saved {name}.", WROTE(turn.language, name=name, size=size)
    if lost > max(len(lines) / 2, 1):
        receipt += LOST(turn.language, count=lost)
    if lost > len(lines) / 2 and not _is_received(turn, file):
        text += _way_back(turn, before, lines, content)
    return Result(text, receipt, ("saved", "changed"))


@tool(effect="outside")
def edit_file(turn: Turn, office: Office, path: str, old: str, new: str) -> Result:
    """Replace one exact, unique piece of a file's text."""
    file = existing(turn.workspace, path)
    text = _editable(turn, file)
    if "\r\n" in text:  # the model was shown plain line breaks
        old, new = (piece.replace("\r\n", "\n").replace("\n", "\r\n") for piece in (old, new))
    if not old or old not in text:
        tidied = file.suffix.lower() in TABLES and _is_received(turn, file)
        if tidied:
            turn.journal.mark_read_outside()
        fix = f"read_file tidies tables; it is saved as:\n{text}" if tidied else "Read it, and copy the text exactly."
        raise ToolError(f"`old` is not in {path}. {fix}")
    if old == new:
        raise ToolError("`new` is the same as `old`, so nothing has changed. Give the text as it should read.")
    if (count := text.count(old)) == 1:
        start = text.index(old)
    elif len(whole := list(re.finditer(rf"(?m)^[ \t]*({re.escape(old)})(?:(?<=\n)|[ \t\r]*$)", text))) == 1:
        start = whole[0].start(1)  # "milk", beside "oat milk"
    else:
        raise ToolError(f"`old` is in {path} {count} times. Add some of the text around it.")
    before, after = text[:start], text[start + len(old) :]
    head, tail = before.rpartition("\n")[2], after.partition("\n")[0]
    if _is_a_fragment(head, old, tail, new):
        raise ToolError(f"`old` is in {path} only as part of a longer number or word. Read it, and copy that whole.")
    name = _rewrite(turn, file, text, before + new + after)
    gone, come = _difference(*(office.redact(head + piece + tail) for piece in (old, new)))
    receipt = REPLACED if gone and come else REMOVED if gone else INSERTED if come else EDITED
    return Result(f"Edited {name}.", receipt(turn.language, name=name, old=gone, new=come), ("saved", "changed"))


def _is_a_fragment(head: str, old: str, tail: str, new: str) -> bool:
    """Such as "10 mg" of "110 mg", or "- Ann" to be taken from "- Anna". A piece of one word may be meant."""
    edges = [head[-1:] + old[0], old[-1] + tail[:1]]
    cut = r"\d\d" if new else r"\d\d|[A-Za-z][a-z]"
    return len(old.split()) > 1 and any(re.fullmatch(cut, edge) for edge in edges)


def _difference(old: str, new: str) -> list[str]:
    """The lines that went and those that came, by which the person can tell that the wrong one was changed."""
    was, now = (Counter(filter(None, map(str.strip, text.splitlines()))) for text in (old, new))
    texts = [" / ".join(lines) for lines in (was - now, now - was)]
    same = len(commonprefix(texts))  # noqa: RUF071 (not paths)
    start = same - QUOTED // 2 if same > QUOTED - 20 else 0
    return [shorten(f"…{text[start:]}" if start else text, QUOTED) for text in texts]


@tool(profiles=(*USUAL, "diagnostic"))
def list_files(
    turn: Turn, type: Literal["all", "image", "video", "voice", "file", "received"] = "all", limit: int = 30
) -> str:
    """List the workspace's files and those received, newest first."""
    found = [(path.lstat(), turn.workspace.name_of(path)) for path in listed(turn.workspace)]
    found = [(facts, name) for facts, name in found if type in ("all", kind_of(name), name.partition("/")[0])]
    found.sort(key=lambda item: -item[0].st_mtime)
    lines = [
        f"{name}  {counted(facts.st_size, 'byte')}  {turn.person.local(facts.st_mtime):%Y-%m-%d %H:%M}"
        for facts, name in found[: max(limit, 1)]
    ]
    if len(found) > len(lines):
        lines.append(f"[{len(found) - len(lines)} older files are not shown. Raise limit to see them.]")
    return "\n".join(lines) or "There are no such files."


@tool()
def make_pdf(turn: Turn, parcels: Parcels, office: Office, title: str, markdown: str) -> Result:
    """Make a PDF from Markdown (headings, lists, tables), and send it."""
    if not (title.strip() and markdown.strip()):
        raise ToolError("Give a title, and the whole content as markdown.")
    if len(markdown) > MAX_MARKDOWN:
        raise ToolError(f"markdown is over the limit of {MAX_MARKDOWN:,} characters. Make several PDFs.")
    title, date = (
        shorten(office.redact(title), 200),
        f"{turn.person.local(office.clock.now()):%Y-%m-%d}",
    )
    stem = re.sub(r"\W+", "-", title)[:60].strip("-") or "document"
    try:
        with scratch(office.sandbox, turn.cancel) as work:
            made = work.call("pdf.write", [], seconds=120, title=title, markdown=office.redact(markdown), date=date)
            file = keep(turn.workspace, f"documents/{stem}.pdf", work.result("document.pdf"))
    except BadMedia as error:
        raise ToolError(f"The PDF could not be made: {error}.") from None
    parcel = parcels.pack(turn.person, turn.chat, file, "file", turn.cancel)
    text = f"Sent to the user, and kept as {turn.workspace.name_of(file)} ({made['pages']} pages)."
    left_out = f" No font has these, so they were left out: {made['left_out']}" if made["left_out"] else ""
    return Result(text + left_out, deeds=("sent", "saved"), attachments=[parcel])


def _read(turn: Turn, sandbox: Sandbox, file: Path) -> str:
    """A table that someone sent reads the same however it was saved. One of the workspace's own is shown as it is."""
    name = turn.workspace.name_of(file)
    if file.suffix.lower() in DOCUMENTS or _is_received(turn, file):
        return extract_text(turn.workspace.read(name, MAX_DOCUMENT), name, turn.cancel, sandbox)
    return _plain_text(turn, file)


def _plain_text(turn: Turn, file: Path) -> str:
    name = turn.workspace.name_of(file)
    try:
        return decode(turn.workspace.read(name, MAX_FILE))
    except ValueError as error:
        raise ToolError(f"{name} cannot be read: {error}.") from None


def _replaceable(turn: Turn, file: Path) -> str:
    """What a write would replace. Text never takes the place of a document or a picture, nor poses as one."""
    is_read_as_text = file.suffix.lower() in (".doc", ".xls")  # by Word and Excel
    if file.suffix.lower() in DOCUMENTS and not is_read_as_text:
        raise ToolError(f"{file.name} {NOT_TEXT}")
    try:
        return _plain_text(turn, file) if file.is_file() and file.stat().st_size <= MAX_FILE else ""
    except ToolError:
        raise ToolError(f"{file.name} {NOT_TEXT}") from None


def _way_back(turn: Turn, before: str, lines: list[str], content: str) -> str:
    """A model's usual slip is to write only what it was to add."""
    if len(before.encode()) <= SHORT_FILE and not any(line in content for line in lines):
        return f" {DROPPED}\n{before.strip()}"
    name = put_aside(turn, before) if len(lines) > 1 else ""
    return f" {PUT_ASIDE.format(name=name)}" if name else ""


def _check_columns(turn: Turn, file: Path, text: str, added: str) -> None:
    """A row that lacks a value, or has a bare comma in one, would put the rest under the wrong headings."""
    if file.suffix.lower() not in TABLES:
        return
    lines = text.strip("\r\n").splitlines()
    tables = {separator: _widths(lines, separator) for separator in ",;\t"}
    columns = {separator: min(widths) for separator, widths in tables.items() if len(widths) == 1 and widths != {1}}
    if columns and not any(_widths(added.splitlines(), separator) <= {count} for separator, count in columns.items()):
        if _is_received(turn, file):
            turn.journal.mark_read_outside()
        shown = "\n".join(line[:LONGEST_LINE] for line in dict.fromkeys([lines[0], lines[-1]]))
        raise ToolError(
            f"Nothing was added: each row of {file.name} has {max(columns.values())} values, as below. Add it again "
            f"with as many, in that order. Leave one empty if it is not known, and quote one that has a comma.\n{shown}"
        )


def _widths(lines: list[str], separator: str) -> set[int]:
    try:
        return {len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if any(row)}
    except csv.Error:  # a value over its limit
        return set()


def _editable(turn: Turn, file: Path) -> str:
    if file.suffix.lower() in DOCUMENTS:
        raise ToolError(f"{file.name} {NOT_TEXT}")
    return _plain_text(turn, file)


def _rewrite(turn: Turn, file: Path, before: str, after: str) -> str:
    """It is saved as UTF-8, which Excel takes for the system's encoding unless it has a mark."""
    mark = "\ufeff" if file.suffix.lower() in TABLES and file.read_bytes() != before.encode() else ""
    return _write(turn, turn.workspace.name_of(file), mark + after)[0]


def _is_received(turn: Turn, file: Path) -> bool:
    return turn.workspace.name_of(file).startswith("received/")


def _write(turn: Turn, path: str, content: str) -> tuple[str, int]:
    target = turn.workspace.resolve(path)
    name, data = turn.workspace.name_of(target), content.encode()
    if target.is_dir() or path.endswith("/"):
        raise ToolError(f"{path!r} is a folder. Give the name of a file.")
    if turn.journal.read_outside and turn.workspace.instructs(target) and not _only_ticks(turn, target, content):
        turn.require_approval(INSTRUCT(turn.language, name=name, content=fenced(content)))
    write_atomically(target, data)
    return name, len(data)


def _only_ticks(turn: Turn, file: Path, content: str) -> bool:
    """A box that is ticked in the checklist adds no instruction."""
    try:
        return turn.workspace.name_of(file) == CHECKLIST and is_only_ticked(_plain_text(turn, file), content)
    except (OSError, OfficeError):
        return False
