"""The part of a Markdown file that a program keeps, between two marks, and the table of files that it may hold.

Every byte outside the marks is someone else's, and stays as it is.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from office.core.errors import OfficeError
from office.core.files import write_atomically

BEGIN, END = "<!-- codemap:begin -->", "<!-- codemap:end -->"
MAP_FILE = ".anti_bot_map.md"


def read_marked(path: Path) -> str:
    """Empty if the file or its marks are not there yet. Raises OfficeError."""
    return _split(path)[1].replace("\r\n", "\n").strip()


def write_marked(path: Path, text: str) -> None:
    """A file with no marks gets them at its end. One that would not change is not written. Raises OfficeError."""
    before, old, after = _split(path)
    newline = "\r\n" if "\r\n" in before + old + after else "\n"
    lines = re.sub(r"<(?=!--\s*codemap:)", "&lt;", text).strip().splitlines()
    new = newline.join(["", *lines, ""])
    if new != old:
        write_atomically(path, f"{before}{new}{after}".encode())


def read_map(path: Path) -> dict[str, str]:
    """What each file does, by its name."""
    rows = re.findall(r"(?m)^\|\s*`(.+?)`\s*\|(.*)\|\s*$", read_marked(path))
    return {name.replace(r"\|", "|"): does.strip().replace(r"\|", "|") for name, does in rows}


def write_map(path: Path, rows: Mapping[str, str]) -> None:
    lines = [f"| `{_cell(name)}` | {_cell(' '.join(does.split()))} |" for name, does in sorted(rows.items())]
    write_marked(path, "\n".join(["| File | What it does |", "|---|---|", *lines]))


def _cell(text: str) -> str:
    return " ".join(text.replace("|", r"\|").splitlines())


def _split(path: Path) -> tuple[str, str, str]:
    """Up to and with the first mark, between the two, and from the second."""
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise OfficeError(f"{path} is not a plain file, so it is left alone.")
    try:
        text = path.read_bytes().decode() if path.exists() else ""
    except UnicodeDecodeError:
        raise OfficeError(f"{path} is not in UTF-8, so it is left alone. Save it as UTF-8.") from None
    # A mark counts on a line of its own, so that the prose around it can name it.
    marks = list(re.finditer(rf"(?m)^\ufeff?[ \t]*({BEGIN}|{END})(?=[ \t]*\r?$)", text))
    if not marks:
        newline = "\r\n" if "\r\n" in text else "\n"
        gap = "" if not text else newline if text.endswith("\n") else newline * 2
        return f"{text}{gap}{BEGIN}", "", f"{END}{newline}"
    if [mark[1] for mark in marks] != [BEGIN, END]:
        raise OfficeError(f"{path} needs one {BEGIN} line and then one {END} line. Mend them, or remove both.")
    return text[: marks[0].end()], text[marks[0].end() : marks[1].start(1)], text[marks[1].start(1) :]
