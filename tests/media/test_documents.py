import io
from datetime import date, time
from threading import Event
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import openpyxl
import pytest
import xlwt
from fpdf import FPDF
from pypdf import PdfWriter

from office.core.errors import Cancelled, OfficeError
from office.media.documents import extract_text
from office.toolkit.runner import OUTSIDE_TEXT
from office.toolkit.sandbox import Sandbox
from tests.media.samples import attached

TABLE = '品名,数量,备注\n苹果,3,"红, 甜"\n香蕉,12\n'


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def pdf(*pages):
    document = FPDF()
    document.set_font("helvetica")
    for text in pages:
        document.add_page()
        document.cell(100, text=text)
    return bytes(document.output())


def locked(password):
    writer = PdfWriter(clone_from=io.BytesIO(pdf("Salary")))
    writer.encrypt(password, "owner", algorithm="AES-128")
    return saved(writer.write)


def zipped(name, *chunks):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive, archive.open(name, "w") as part:
        part.writelines(chunks)
    return file.getvalue()


def read_sent(office, name, data):
    office.say(attachments=attached("file", name, data))
    [file] = office.workspace.glob("received/*")
    result = office.call("read_file", path=f"received/{file.name}")
    assert result.startswith(OUTSIDE_TEXT)
    return result.removeprefix(OUTSIDE_TEXT + "\n")


def test_a_pdf_is_read_page_by_page_whatever_it_is_called(office):
    assert read_sent(office, "download", pdf("Rent: 900", "Due on the 1st")) == (
        "[Page 1]\nRent: 900\n[Page 2]\nDue on the 1st\n"
    )


def test_a_pdf_that_opens_without_a_password_is_read():
    assert "Salary" in extract_text(locked(""), "a.pdf", Event(), Sandbox([]))


def test_word_keeps_its_headings_lists_and_tables_in_order(office):
    document = docx.Document()
    document.add_heading("合同", 2)
    document.add_paragraph("Pay ").add_run("on time.").bold = True
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Rent", "1,200"], strict=True):
        cell.text = text
    document.add_paragraph("Signed")._p.get_or_add_pPr().get_or_add_numPr()
    assert read_sent(office, "A.DOCX", saved(document.save)) == '## 合同\nPay on time.\nRent,"1,200"\n- Signed\n'


def test_excel_gives_every_sheet_with_dates_and_formulas(office):
    book = openpyxl.Workbook()
    for row in [["日期", "金额"], [], [date(2026, 3, 1), 0.1 + 0.2], ["Sum", "=SUM(B2:B3)"]]:
        book.active.append(row)
    book.create_sheet("备注")["B2"] = 12345678901234
    assert read_sent(office, "a.xlsx", saved(book.save)) == (
        "[Sheet Sheet]\n日期,金额\n2026-03-01,0.3\nSum,=SUM(B2:B3)\n[Sheet 备注]\n,12345678901234\n"
    )


def test_old_excel_reads_like_new():
    sheet = (book := xlwt.Workbook()).add_sheet("账")
    sheet.write(0, 0, date(2026, 3, 1), xlwt.easyxf(num_format_str="YYYY-MM-DD"))
    sheet.write(0, 1, 42)
    sheet.write(0, 2, time(9, 30), xlwt.easyxf(num_format_str="hh:mm"))
    sheet.write(0, 3, True)
    sheet.row(0).set_cell_error(4, "#DIV/0!")
    assert (
        extract_text(saved(book.save), "a.xls", Event(), Sandbox([]))
        == "[Sheet 账]\n2026-03-01,42,09:30:00,True,#DIV/0!\n"
    )


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.replace("\n", "\r\n").encode("gbk"),
        "品名\t数量\t备注\r\n苹果\t3\t红, 甜\r\n香蕉\t12\t\r\n".encode("utf-16"),
        "品名;数量;备注\n;;\n\n苹果; 3;红, 甜\n香蕉;12;\n".encode(),
        "sep=|\n品名|数量|备注\n苹果|3|红, 甜\n香蕉|12".encode(),
    ],
    ids=["bom", "gbk", "utf-16-tabs", "semicolons", "sep-line"],
)
def test_a_table_reads_the_same_however_it_was_saved(office, data):
    assert read_sent(office, "Fruit.CSV", data) == TABLE


def test_the_lines_of_a_quoted_cell_do_not_choose_the_separator(office):
    data = b'Item,Note\ntea,"hot; sweet\ngreen; loose\nfresh; cheap"\n'
    assert read_sent(office, "a.csv", data) == "Item,Note\ntea,hot; sweet green; loose fresh; cheap\n"


@pytest.mark.parametrize("text", ['name\tnote\tqty\nA\t"quoted start\t1\nB\tok\t2', 'A,"open,1\nB,"x y",2\n'])
def test_a_quote_that_is_never_closed_is_named(text):
    note, *rows = extract_text(text.encode(), "a.csv", Event(), Sandbox([])).splitlines()
    assert "never closed" in note and "B" in rows[-1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [('pizza,12",2\npie,9,1\n', 'pizza,"12""",2\npie,9,1\n'), ("tea;1,50\njam;2,75\n", 'tea,"1,50"\njam,"2,75"\n')],
)
def test_a_tables_cells_keep_their_inch_marks_and_decimal_commas(text, expected):
    assert extract_text(text.encode(), "a.csv", Event(), Sandbox([])) == expected


FORMATTED = [
    (2134, "00000", "02134"),
    (21340001, r"00000\-0000", "02134-0001"),
    (123456, "000", "123456"),
    (1.5, "00", "1.5"),
    (0.125, "0.0%", "12.5%"),
    (-0.0712, "0%;[Red]-0%", "-7.12%"),
    (12.5, '0.0"%"', "12.5"),
    (12.5, "0.0_%", "12.5"),
    (37.5 / 24, "[h]:mm", "37:30:00"),
    (-1.5 / 24, "[h]:mm:ss", "-1:30:00"),
    (1200.456, '"€"#,##0.00', "1200.456"),
    (True, "00000", "True"),
]


def test_excel_shows_leading_zeros_percentages_and_hours():
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("Sheet")
    for row, (value, style, _) in enumerate(FORMATTED):
        new.active.cell(row + 1, 1, value).number_format = style
        sheet.write(row, 0, value, xlwt.easyxf(num_format_str=style))
    for book in (new, old):
        text = extract_text(saved(book.save), "a.xls", Event(), Sandbox([]))
        assert text.splitlines()[1:] == [shown for *_, shown in FORMATTED]


def test_a_workbook_that_lacks_its_styles_gives_plain_numbers():
    (book := openpyxl.Workbook()).active.cell(1, 1, 0.5).number_format = "0%"
    with ZipFile(io.BytesIO(saved(book.save))) as whole, ZipFile(file := io.BytesIO(), "w") as bare:
        for name in set(whole.namelist()) - {"xl/styles.xml"}:
            bare.writestr(name, whole.read(name))
    assert extract_text(file.getvalue(), "a.xlsx", Event(), Sandbox([])) == "[Sheet Sheet]\n0.5\n"


def test_a_failed_edit_of_a_tidied_table_shows_how_it_is_saved(office):
    (office.workspace / "received").mkdir()
    (office.workspace / "received/a.csv").write_text("tea;3\n")
    assert "tea;3" in office.call("edit_file", path="received/a.csv", old="tea,3", new="tea,4")
    assert office.store.value("SELECT max(read_outside) FROM turns") == 1


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: pdf("Rent")[:300], "damaged"),
        (lambda: pdf(""), "as in a scan"),
        (lambda: locked("secret"), "password"),
        (lambda: bytes(range(256)), "is not PDF, Word"),
        (lambda: zipped("photo.jpg", b"x"), "an archive"),
        (lambda: zipped("word/document.xml", *[bytes(1 << 20)] * 257), "unpacks to more than"),
        (lambda: zipped("word/document.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e10;</a>'.encode()), "dam"),
    ],
    ids=["cut-short", "scan", "locked", "binary", "zip", "zip-bomb", "xml-bomb"],
)
def test_what_cannot_be_read_is_named_with_its_cause(make, complaint):
    with pytest.raises(OfficeError, match=f"^a.docx cannot be read: .*{complaint}"):
        extract_text(make(), "a.docx", Event(), Sandbox([]))


def test_a_very_long_text_is_cut_and_says_so():
    assert extract_text(b"word " * 500_000, "a.txt", Event(), Sandbox([])).endswith("beyond this point.]")


def test_reading_can_be_cancelled():
    (cancel := Event()).set()
    with pytest.raises(Cancelled):
        extract_text(pdf("Rent"), "a.pdf", cancel, Sandbox([]))


@pytest.mark.parametrize("name", ["go.mod", "app.ts", "logo.svg", "notes.txt"])
def test_text_is_not_taken_for_media_or_for_a_pdf(office, name):
    assert read_sent(office, name, b"Such files all start with %PDF-1.7") == "Such files all start with %PDF-1.7"
