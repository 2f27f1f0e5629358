"""The text of a PDF: its pages, the notes on them, and its form."""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from pypdf import PageObject, PdfReader
from pypdf.generic import ArrayObject, DictionaryObject, NameObject

from office.media.child import Refusal

LOOK_ALIKES = "[\u2f00-\u2fdf\ufb00-\ufb06]"
"""Radicals and ligatures, which PDFs give in place of the characters that look the same."""
GAP = "   "
FIGURE = r"[\W\d]*\d[\W\d]*"
FIRST_PAGES = 3
MAX_LINES = 120
LAYOUT_BYTES = 1 << 20
"""Laying a page out takes longer than reading it, so a document gets a few seconds' worth."""


def pieces(data: bytes) -> Iterator[str]:
    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Refusal("it is locked with a password")
    any_text, allowance = False, LAYOUT_BYTES
    for number, page in enumerate(reader.pages, 1):
        text = page.extract_text().strip()
        with suppress(Exception):  # layout mode fails on some pages that plain mode reads
            if _may_hold_table(text, number) and (drawing := page.get_contents()) is not None:
                allowance -= len(drawing.get_data())
                text = _with_tables(page, text) if allowance > 0 else text
        text = "\n".join([text, *_notes(page)]).strip("\n")
        text = re.sub(LOOK_ALIKES, lambda match: unicodedata.normalize("NFKC", match[0]), text)
        any_text |= bool(text)
        yield f"[Page {number}]\n{text or '[No text on this page.]'}\n"
    filled = {name: answer for name, field in (reader.get_fields() or {}).items() if (answer := _answer(field))}
    yield from (f"[Form field] {name}: {answer}\n" for name, answer in filled.items())
    if not (any_text or filled):
        raise Refusal("its pages are pictures with no text, as in a scan. Photos of the pages would do")


def _may_hold_table(plain: str, number: int) -> bool:
    """Not a list of contents, nor writing from right to left, which a layout reverses."""
    if not plain or _solid(plain).count("." * 8) > 8 or {"R", "AL"} & set(map(unicodedata.bidirectional, set(plain))):
        return False
    return number <= FIRST_PAGES or len(re.findall(r"(?m)(?:^| )[^\w\s]?\d[\d.,:/-]*(?<=\d)(?: ?[%€])? *$", plain)) > 3


def _with_tables(page: PageObject, plain: str) -> str:
    """Lines up each table, since an empty cell shows only by position.

    A table takes the place of a run of lines with just the same letters, so none is lost or doubled. Text that only
    stands side by side, as a sidebar does, is not such a run.
    """
    layout = page.extract_text(extraction_mode="layout", layout_mode_space_vertically=False)
    laid, lines = [line.rstrip() for line in layout.splitlines() if line.strip()], plain.split("\n")
    widths = "".join(str(min(len(_cells(line)), 3)) for line in laid[:MAX_LINES])
    laid_sums, sums = _sums(laid), {total: at for at, total in enumerate(_sums(lines))}
    kept, done = dict(enumerate(lines)), 0
    free = set(kept)
    for rows in re.finditer("(?=(3(?:1{0,3}[23])+1{0,3}))", widths):
        start = rows.start()
        for end in range(rows.end(1), start + 1, -1) if start >= done else ():
            letters = laid_sums[end] - laid_sums[start]
            runs = (range(at, sums[total + letters]) for total, at in sums.items() if total + letters in sums)
            run = next(filter(free.issuperset, runs), None)
            if not run or (widths[end - 1] == "1" and lines[run[-1]].split() == laid[end - 1].split()):
                continue  # it takes in more than the table
            if table := _table(laid[start:end], _solid(plain)):
                kept = {at: line for at, line in kept.items() if at not in run[1:]} | {run[0]: table}
            free, done = free.difference(run), end
            break
    return "\n".join(kept.values())


def _table(lines: list[str], in_order: str) -> str:
    """Empty unless it has three straight columns, and figures or rows that read across, which prose has not."""
    rows = [line for line in lines if len(_cells(line)) > 1]
    used = {at + step for row in rows for at, letter in enumerate(row) if letter != " " for step in range(len(GAP))}
    figured = [row for row in rows if any(re.fullmatch(FIGURE, cell) for cell in _cells(row))]
    if len(rows) < 3 and not figured:  # two justified lines
        return ""
    telling = sum(row in figured or _solid(row) in in_order for row in rows)
    if sum(at - 1 not in used for at in used) < 3 or telling < max(2, len(rows) / 3):
        return ""
    used |= {at + 1 for at in used}
    return "\n".join(
        "".join(letter for at, letter in enumerate(line) if at in used or line[max(at - 1, 0) : at + 1].strip())
        for line in lines
    )


def _cells(line: str) -> list[str]:
    return re.split(f"{GAP}+", line.strip())


def _sums(lines: list[str]) -> list[int]:
    """Running totals, which grow by the same for the same letters in any order."""
    return list(accumulate((sum(map(hash, _solid(line))) for line in lines), initial=0))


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
