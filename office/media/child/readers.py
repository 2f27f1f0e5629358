"""The text of PDF, Word, Excel and CSV files. The format is told from the content, since names lie."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any
from zipfile import ZipFile

from office.core.text import decode
from office.media.child import Refusal, word
from office.media.child.tables import table

MAX_UNPACKED = 256 << 20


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
        from office.media.child import pdf_text

        return pdf_text.pieces(data)
    try:
        text = decode(data)
    except ValueError:
        raise Refusal("it is damaged, or is not PDF, Word, Excel, CSV or text") from None
    return _csv(text) if name.endswith((".csv", ".tsv")) else [text]


def _zipped(data: bytes) -> Iterator[str]:
    archive = ZipFile(io.BytesIO(data))
    names = archive.namelist()
    if sum(item.file_size for item in archive.infolist() if item.filename.endswith(".xml")) > MAX_UNPACKED:
        raise Refusal(f"it unpacks to more than {MAX_UNPACKED >> 20} MiB")
    if "xl/workbook.xml" in names:
        yield from _excel(data)
    elif any(re.fullmatch(word.BODY, name) for name in names):
        yield from word.pieces(archive)
    else:
        raise Refusal("it is an archive, or a kind of document other than Word (.docx) and Excel (.xlsx)")


def _excel(data: bytes) -> Iterator[str]:
    """A formula gives its value, or itself if the file was saved without computing it."""
    from openpyxl import load_workbook

    def value(cell: Any, formula: Any) -> object:
        if cell.value is None and cell.data_type != "str":  # that type marks a result of ""
            return formula if isinstance(formula, str | None) else getattr(formula, "text", "=TABLE()")
        with suppress(IndexError):  # exporters name styles that the file lacks
            return _as_shown(cell.value, cell.number_format) if type(cell.value) in (int, float) else cell.value
        return cell.value

    values, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
        sheet.reset_dimensions()  # exporters often state the wrong size
        written.reset_dimensions()
        yield f"[Sheet {sheet.title}]\n"
        yield from table(
            [value(cell, formula) for cell, formula in zip(*rows, strict=True)]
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
        yield from table(list(map(value, row)) for row in sheet.get_rows())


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
    yield from table(rows(io.StringIO(text, None)))
