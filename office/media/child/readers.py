"""The text of PDF, Word, Excel and CSV files. The format is told from the content, since names lie."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from office.core.text import decode
from office.media.child import Refusal

MAX_UNPACKED = 256 << 20
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
WORD_MARKS = {f"{WORD}tab": "\t", f"{WORD}br": "\n", f"{WORD}cr": "\n", f"{WORD}noBreakHyphen": "-"}
LOOK_ALIKES = "[\u2f00-\u2fdf\ufb00-\ufb06]"
"""Radicals and ligatures, which PDFs give in place of the characters that look the same."""


def text_of(path: Path, *, name: str, most: int, patience: float) -> str:
    """After `most` characters or `patience` seconds, the start is better than nothing."""
    text, deadline = io.StringIO(), monotonic() + patience
    for piece in _pieces(path.read_bytes(), name.lower()):
        text.write(piece)
        if text.tell() > most or monotonic() > deadline:
            return f"{text.getvalue()[:most]}\n[The file is too long to be read beyond this point.]"
    return text.getvalue()


def _pieces(data: bytes, name: str) -> Iterable[str]:
    if data.startswith(b"PK\x03\x04"):
        return _zipped(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return _old_excel(data)
    if b"%PDF-" in data[: 1024 if name.endswith(".pdf") else 16]:
        return _pdf(data)
    try:
        text = decode(data)
    except ValueError:
        raise Refusal("it is damaged, or is not PDF, Word, Excel, CSV or text") from None
    return _csv(text) if name.endswith((".csv", ".tsv")) else [text]


def _pdf(data: bytes) -> Iterator[str]:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Refusal("it is locked with a password")
    any_text = False
    for number, page in enumerate(reader.pages, 1):
        text = re.sub(LOOK_ALIKES, lambda match: unicodedata.normalize("NFKC", match[0]), page.extract_text().strip())
        any_text |= bool(text)
        yield f"[Page {number}]\n{text or '[No text on this page.]'}\n"
    filled = {name: value for name, value in (reader.get_form_text_fields() or {}).items() if value}
    yield from (f"[Form field] {name}: {value}\n" for name, value in filled.items())
    if not (any_text or filled):
        raise Refusal("its pages are pictures with no text, as in a scan. Photos of the pages would do")


def _zipped(data: bytes) -> Iterator[str]:
    archive = ZipFile(io.BytesIO(data))
    names = archive.namelist()
    if sum(item.file_size for item in archive.infolist() if item.filename.endswith(".xml")) > MAX_UNPACKED:
        raise Refusal(f"it unpacks to more than {MAX_UNPACKED >> 20} MiB")
    if "xl/workbook.xml" in names:
        yield from _excel(data)
    elif parts := [name for name in names if re.fullmatch(r"word/(document\d*|footnotes|endnotes)\.xml", name)]:
        for part in sorted(parts):
            yield from _word(fromstring(archive.read(part)))
    else:
        raise Refusal("it is an archive, or a kind of document other than Word (.docx) and Excel (.xlsx)")


def _word(parent: Element) -> Iterator[str]:
    for item in parent:
        if item.tag == f"{WORD}tbl":
            rows = item.findall(f"{WORD}tr")
            yield from _table([" ".join(_word(cell)) for cell in row.findall(f"{WORD}tc")] for row in rows)
        elif item.tag != f"{WORD}p":
            yield from _word(item)
        elif text := _paragraph(item).strip():
            style = item.find(f"{WORD}pPr/{WORD}pStyle")
            heading = re.fullmatch(r"(?:heading ?)?([1-6])", "" if style is None else style.get(f"{WORD}val", ""), re.I)
            listed = item.find(f"{WORD}pPr/{WORD}numPr") is not None
            yield f"{'#' * int(heading[1]) + ' ' if heading else '- ' if listed else ''}{text}\n"


def _paragraph(item: Element) -> str:
    """Without what tracked changes removed, and without the second copy that Word keeps of a text box."""
    if item.tag.rpartition("}")[2] in ("pPr", "del", "moveFrom", "Fallback"):
        return ""
    own = item.text or "" if item.tag == f"{WORD}t" else WORD_MARKS.get(item.tag, "")
    return own + "".join(map(_paragraph, item)) + "\n" * (item.tag == f"{WORD}p")


def _excel(data: bytes) -> Iterator[str]:
    """A formula gives its value, or itself if the file was saved without computing it."""
    from openpyxl import load_workbook

    def value(cell: Any) -> object:
        with suppress(IndexError):  # exporters name styles that the file lacks
            return _as_shown(cell.value, cell.number_format) if type(cell.value) in (int, float) else cell.value
        return cell.value

    values, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
        sheet.reset_dimensions()  # exporters often state the wrong size
        written.reset_dimensions()
        yield f"[Sheet {sheet.title}]\n"
        yield from _table(
            [formula if cell.value is None else value(cell) for cell, formula in zip(*rows, strict=True)]
            for rows in zip(sheet.rows, written.values, strict=True)
        )


def _old_excel(data: bytes) -> Iterator[str]:
    import xlrd

    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal("it is locked with a password")
    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), formatting_info=True)
    except xlrd.biffh.XLRDError:
        raise Refusal("it is in an old Office format, or is locked. Saved as .docx, .xlsx or PDF it would do") from None

    def value(cell: Any) -> object:
        """The format stores dates, truth values and errors as numbers: #DIV/0! is 7."""
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            style = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
            if re.search(r"(?i)\[(h+|m+|s+)\]", style):
                return timedelta(days=cell.value)
            if cell.ctype == xlrd.XL_CELL_NUMBER:
                return _as_shown(cell.value, style)
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment if cell.value >= 1 else moment.time()
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    for sheet in book.sheets():
        yield f"[Sheet {sheet.name}]\n"
        yield from _table(list(map(value, row)) for row in sheet.get_rows())


def _as_shown(number: float, style: str) -> object:
    """A percentage, or a code with its leading zeros. Nothing is rounded."""
    if "%" in re.sub(r'"[^"]*"|[\\_*].|\[[^]]*\]', "", style):  # elsewhere it is only a label
        return f"{number * 100:.15g}%"
    code = re.sub(r'[\\"]|;.*', "", style)
    if re.fullmatch(r"0[0 -]*0", code) and 0 <= number < 10 ** code.count("0") and number % 1 == 0:
        return code.replace("0", "{}").format(*str(int(number)).zfill(code.count("0")))
    return number


def _csv(text: str) -> Iterator[str]:
    """The separator is the one that Excel's `sep=` line names, or that splits the most rows to one width."""
    csv.field_size_limit(len(text) + 1)
    named = re.match(r'"?sep=(.)"?\r?\n', text)
    text = text[named.end() :] if named else text

    def evenness(separator: str) -> float:
        """A share, since the wrong separator takes each line of a quoted cell for a row."""
        widths = [len(row) for row in csv.reader(io.StringIO(text[:20_000], None), delimiter=separator)]
        return max((widths.count(width) / len(widths) for width in set(widths) if width > 1), default=0)

    separator = named[1] if named else max("\t;,|", key=evenness)  # in a tie, the comma is a decimal one: tea;1,50
    rows = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    if text.count('"') % 2 and any("\n" in cell for row in rows(io.StringIO(text, None)) for cell in row):
        yield "[A quotation mark in this file is never closed, so some of its rows may have run together.]\n"
    yield from _table(rows(io.StringIO(text, None)))


def _table(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Every table reads the same way: comma-separated, with no empty rows and no empty cells at a row's end."""
    for row in rows:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(map(_cell, row))
        if (text := line.getvalue().rstrip(",")) not in ("", '""'):
            yield text + "\n"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else " ".join(str(value).split())
