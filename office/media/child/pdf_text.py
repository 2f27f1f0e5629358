"""The text of a PDF: its pages, the notes on them, and its form."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from pypdf import PageObject, PdfReader
from pypdf.generic import ArrayObject, DictionaryObject, NameObject

from office.media.child import Refusal

LOOK_ALIKES = "[\u2f00-\u2fdf\ufb00-\ufb06]"
"""Radicals and ligatures, which PDFs give in place of the characters that look the same."""
GAP = "   "
FIGURE = r"[\W\d]*\d[\W\d]*"
PROSE = r"(?:[^\W\d]+\W+){4}[^\W\d]|[\u4e00-\u9fff，。、]{12}"


def pieces(data: bytes) -> Iterator[str]:
    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Refusal("it is locked with a password")
    any_text = False
    for number, page in enumerate(reader.pages, 1):
        text = page.extract_text().strip()
        with suppress(Exception):  # layout mode fails on some pages that plain mode reads
            text = text and (_in_columns(page, text) or text)
        text = "\n".join([text, *_notes(page)]).strip("\n")
        text = re.sub(LOOK_ALIKES, lambda match: unicodedata.normalize("NFKC", match[0]), text)
        any_text |= bool(text)
        yield f"[Page {number}]\n{text or '[No text on this page.]'}\n"
    filled = {name: answer for name, field in (reader.get_fields() or {}).items() if (answer := _answer(field))}
    yield from (f"[Form field] {name}: {answer}\n" for name, answer in filled.items())
    if not (any_text or filled):
        raise Refusal("its pages are pictures with no text, as in a scan. Photos of the pages would do")


def _in_columns(page: PageObject, plain: str) -> str:
    """A page with a table as it is laid out, since an empty cell shows only by position. Empty for other pages."""
    layout = page.extract_text(extraction_mode="layout", layout_mode_space_vertically=False)
    lines = [line.rstrip() for line in layout.splitlines() if line.strip()]
    if not (rows := _table_rows(lines, _solid(plain))):
        return ""
    used = {at + step for row in rows for at, letter in enumerate(row) if letter != " " for step in range(len(GAP) + 1)}
    narrow = [
        "".join(letter for at, letter in enumerate(line) if at in used or line[max(at - 1, 0) : at + 1].strip())
        for line in lines
    ]
    shown = _solid(layout)  # it lacks text that is turned, or is drawn as part of a figure
    text = "\n".join(narrow + [line for line in plain.splitlines() if any(word not in shown for word in line.split())])
    return "" if Counter(_solid(plain)) - Counter(text) else text


def _table_rows(lines: list[str], in_order: str) -> list[str]:
    """Empty for prose in columns, which a layout interleaves. A table is told by rows that read across, or figures."""
    split = [(line, cells) for line in lines if len(cells := re.split(f"{GAP}+", line.strip())) > 1]
    rows = [
        line for line, cells in split if _solid(line) in in_order or any(re.fullmatch(FIGURE, cell) for cell in cells)
    ]
    prose = sum(sum(bool(re.search(PROSE, cell)) for cell in cells) > 1 for line, cells in split if line not in rows)
    is_table = len(rows) >= max(2, len(split) / 3) and any(len(cells) > 2 for _, cells in split)
    return [line for line, _ in split] if is_table and prose <= max(2, len(rows) / 4) else []


def _solid(text: str) -> str:
    return "".join(text.split())


def _notes(page: PageObject) -> Iterator[str]:
    for entry in notes if isinstance(notes := page.annotations, ArrayObject) else []:
        note = entry.get_object()
        is_read = isinstance(note, DictionaryObject) and note.get("/Subtype") not in ("/Link", "/Widget", "/Popup")
        if is_read and "/Contents" in note and isinstance(text := note["/Contents"], str) and text.strip():
            yield f"[Note] {' '.join(text.split())}"


def _answer(field: DictionaryObject) -> str:
    """Empty for a box that is not ticked. A list may store a code for the choice that it shows."""
    value: object = field.get("/V", "")
    if isinstance(value, NameObject):
        return "" if value in ("/Off", "/") else f"ticked ({value[1:]})"
    shown = {pair[0]: pair[-1] for pair in field.get("/_States_", []) if isinstance(pair, list) and pair}
    values = value if isinstance(value, list) else [value]
    return ", ".join(str(shown.get(one, one)) for one in values if isinstance(one, str | int | float))
