"""What a person sees in a file is what is read from it."""

import io
from zipfile import ZipFile

import openpyxl
import pytest
from fpdf import FPDF
from openpyxl.worksheet.formula import ArrayFormula
from pypdf import PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

from office.media.child import pdf_text, readers, word
from tests.media.samples import ffmpeg, loudness
from tests.media.test_documents import pdf, saved


@pytest.fixture
def read(tmp_path):
    def run(data):
        (path := tmp_path / "file").write_bytes(data)
        return readers.text_of(path, name="file", most=99_999, patience=600).splitlines()

    return run


def page(*columns):
    """Each column is its left edge and its lines, and is drawn whole before the next."""
    (document := FPDF()).add_page()
    document.set_font("helvetica", size=10)
    for x, lines in columns:
        for number, line in enumerate(lines):
            document.text(x, 20 + 6 * number, line)
    return document


def test_a_pdfs_table_keeps_its_columns_and_the_turned_text_beside_it(read):
    document = page((10, ["Name", "Ann", "Bob"]), (90, ["Out", "250.00", ""]), (170, ["In", "", "250.00"]))
    with document.rotation(90, 10, 200):
        document.text(10, 200, "Draft copy")
    assert read(bytes(document.output()))[1:] == [
        "Name   Out      In",
        "Ann    250.00",
        f"Bob{' ' * 13}250.00",
        "Draft copy",
    ]


def test_prose_in_columns_is_read_a_column_at_a_time(read):
    columns = [(x, [f"the words of column {x} go on in line {n}" for n in range(6)]) for x in (5, 75, 145)]
    assert read(bytes(page(*columns).output()))[1:] == [line for _, lines in columns for line in lines]


def test_tables_drawn_out_of_order_are_each_given_once(read):
    rows = ["Day Out In", "Mon 12 30", "Tue 45 60", "", "", "", "", "Day Out In", "Mon 21 30", "Tue 54 60"]
    document = page()
    for number, row in enumerate(rows):
        for x, cell in sorted(zip((10, 90, 170), row.split() or ["so"], strict=False), key=lambda at: at[0] == 90):
            document.text(x, 20 + 6 * number, cell)
    assert [line.split() for line in read(bytes(document.output()))[1:]] == [row.split() or ["so"] for row in rows]


def test_a_sidebar_is_not_a_column_of_a_table(read):
    side, jobs = ["Jane Doe", "Python", "SQL", "2012", "Leeds"], ["Experience", "Acme", "Beta", "Gamma"]
    document = page((10, side), (70, jobs), (170, ["", "2021", "2018", "2016"]))
    assert read(bytes(document.output()))[1:6] == side


@pytest.mark.parametrize(("text", "number"), [("כיסא 4 300", 1), ("Intro . . . . . . . . 4\n" * 9, 1), ("Prose\n7", 9)])
def test_hebrew_contents_and_later_prose_are_not_laid_out(text, number):
    assert not pdf_text._may_hold_table(text, number)
    assert pdf_text._may_hold_table("Rent 900.00\n" * 4, number)


def test_a_pdfs_form_gives_its_ticks_choices_and_notes(read):
    writer, text = PdfWriter(clone_from=io.BytesIO(pdf("Form"))), TextStringObject

    def field(name, **entries):
        entries = {NameObject(f"/{key}"): value for key, value in (entries | {"T": text(name)}).items()}
        return writer._add_object(DictionaryObject(entries))

    spouse, options = field("spouse"), ArrayObject([ArrayObject([text("2"), text("Vegan")])])
    spouse.get_object()[NameObject("/Kids")] = ArrayObject([field("phone", V=text("222"), Parent=spouse)])
    meal = field("meal", FT=NameObject("/Ch"), V=text("2"), Opt=options)
    fields = [field("nuts", V=NameObject("/Yes")), field("eggs", V=NameObject("/Off")), meal, spouse]
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): ArrayObject(fields)})
    writer.add_annotation(0, FreeText(text="Pay by May", rect=(50, 500, 200, 550)))
    assert read(saved(writer.write))[2:] == [
        "[Note] Pay by May",
        *(f"[Form field] {answer}" for answer in ("nuts: ticked (Yes)", "meal: Vegan", "spouse.phone: 222")),
    ]


def docx(**parts):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, body in parts.items():
            archive.writestr(
                f"word/{name}.xml", f'<x xmlns:w="{word.WORD[1:-1]}" xmlns:m="{word.MATH[1:-1]}">{body}</x>'
            )
    return file.getvalue()


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def test_words_cells_keep_their_columns(read):
    def cell(text, style=""):
        return f"<w:tc><w:tcPr>{style}</w:tcPr><w:p>{run(text)}</w:p></w:tc>"

    def control(inner):
        return f"<w:sdt><w:sdtContent>{inner}</w:sdtContent></w:sdt>"

    wide, late = cell("a", '<w:gridSpan w:val="2"/>'), '<w:trPr><w:gridBefore w:val="2"/></w:trPr>'
    rows = f"<w:tr>{wide}{cell('b')}</w:tr><w:tr>{cell('', '<w:vMerge/>')}{control(cell('c'))}{cell('d')}</w:tr>"
    rows += control(f"<w:tr>{late}<w:customXml>{cell('e')}</w:customXml></w:tr>")
    assert read(docx(document=f"<w:tbl>{rows}</w:tbl>")) == ["a,[merged ←],b", "[merged ↑],c,d", ",,e"]


def test_word_keeps_marks_equations_ticks_margins_and_comments(read):
    raised, one, two = '<w:vertAlign w:val="superscript"/>', "<m:t>1</m:t>", "<m:t>2</m:t>"
    paragraphs = {
        run("10") + run("1", raised) + run("2", raised): "10^12",
        run("9", "<w:strike/>") + run("0", "<w:strike/>") + run("95", '<w:strike w:val="0"/>'): "~~90~~95",
        f"<m:d><m:e><m:f><m:num>{one}</m:num><m:den>{two}</m:den></m:f></m:e></m:d>": "((1)/(2))",
        '<w:sym w:font="Wingdings" w:char="F0FE"/><w:checkBox><w:default w:val="0"/></w:checkBox>': "☑☐",
        run("Pay") + '<w:commentReference w:id="4"/>': "Pay[Comment 4]",
    }
    body, note = "".join(f"<w:p>{runs}</w:p>" for runs in paragraphs), f"<w:p>{run('x')}</w:p>"
    comments = f'<w:comment w:id="4" w:author="Ann">{note}</w:comment>'
    assert read(docx(document=body, header1=note, header2=note, footer1=note, comments=comments)) == [
        *paragraphs.values(),
        *("[Page header] x", "[Page footer] x", "[Comment 4] Ann: x"),
    ]


def test_a_formula_that_came_to_nothing_is_empty_and_an_array_formula_is_itself(read):
    (book := openpyxl.Workbook()).active.append(['=IF(1,"","LATE")', ArrayFormula("B1", "=SUM(C1:C2)")])
    with ZipFile(io.BytesIO(saved(book.save))) as fresh, ZipFile(file := io.BytesIO(), "w") as computed:
        for name in fresh.namelist():
            computed.writestr(name, fresh.read(name).replace(b'<c r="A1"', b'<c r="A1" t="str"'))
    assert read(file.getvalue())[1:] == [",=SUM(C1:C2)"]


@pytest.mark.full
def test_a_videos_default_sound_track_is_the_one_that_is_kept(office):
    sources = [word for source in ("color=s=32x32", "anullsrc", "sine") for word in ("-f", "lavfi", "-i", source)]
    tracks = ["-map", 0, "-map", 1, "-map", 2, "-disposition:a:0", 0, "-disposition:a:1", "default"]
    ffmpeg(*sources, *tracks, "-t", 1, office.workspace / "a.mp4")
    office.call("trim_video", input_path="a.mp4", end="0.8", auto_cut=True)
    office.call("add_bgm", video_path="a.mp4", audio_path="a.mp4", volume=1)
    cut, mixed = (loudness(office.workspace / f"videos/a-{name}.mp4") for name in ("cut", "music"))
    assert -30 < cut < mixed - 2
