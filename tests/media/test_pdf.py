"""Poppler, which shares no code with what writes the PDFs, says what is on their pages."""

import re
import subprocess

import pytest
from PIL import Image

from tests.needs import need_program

REPORT = """# 三月账单

**注意：**房租 due on *Friday*. See [the bank](https://example.com/bank). 🦩

## Costs

1. Rent
   - 水电费
2. Food

| Item | 金额 |
|---|---|
| 苹果 | 1,200.50 |

> Pay on time.

    total = 3
"""


@pytest.fixture
def make(office, tmp_path):
    def run(markdown, title="Notes"):
        result = office.call("make_pdf", title=title, markdown=markdown)
        assert result.startswith("Sent"), result
        (file := tmp_path / "made.pdf").write_bytes(office.sent()[-2].file())
        return file

    return run


def poppler(file, *options):
    return subprocess.check_output([need_program("pdftotext"), *options, file, "-"], text=True)


def assert_inside_the_margins(file):
    boxes = re.findall(r'xMin="(\S+)" yMin="\S+" xMax="(\S+)" yMax="(\S+)"', poppler(file, "-bbox"))
    assert boxes and all(float(left) > 50 and float(right) < 552 and float(foot) < 815 for left, right, foot in boxes)


def test_arithmetic_file_names_and_sources_keep_their_marks(make):
    text = poppler(make("**Sum:** 2*3*4, in __init__.py\n\n[1]: https://example.com/sum"))
    assert "Sum: 2*3*4, in __init__.py" in text and "[1]: https://example.com/sum" in text


def test_a_sign_at_the_start_of_a_line_is_no_heading_or_quotation(make):
    text = poppler(make("# of guests: 4\n\n> 5 kg costs extra"))
    assert "# of guests: 4" in text and "> 5 kg costs extra" in text


def test_a_pdf_has_its_headings_lists_tables_and_chinese(office, make):
    file = make(REPORT, "三月账单")
    lines = [" ".join(line.split()) for line in poppler(file, "-layout").splitlines() if line.strip()]
    assert lines == [
        *(
            "三月账单",
            "2026-10-20",
            "注意：房租 due on Friday. See the bank.",
            "Costs",
            "1. Rent",
            "– 水电费",
            "2. Food",
        ),
        *("Item 金额", "苹果 1,200.50", "Pay on time.", "total = 3"),
    ]
    assert (
        office.sent()[-2].attachments[0]["name"] == "三月账单.pdf" and b"https://example.com/bank" in file.read_bytes()
    )
    assert "left out: 🦩" in office.tool_results()[-1]
    assert "房租" in office.call("read_file", path="documents/三月账单.pdf")


def test_chinese_is_drawn_and_not_only_extractable(make):
    file = make("鑫" * 400, ".")
    subprocess.run(
        [need_program("pdftoppm"), "-gray", "-r", "72", "-singlefile", file, file.parent / "page"], check=True
    )
    body = Image.open(file.parent / "page.pgm").crop((56, 140, 530, 250))
    assert sum(body.histogram()[:160]) > body.width * body.height * 0.1


def test_a_long_table_repeats_its_header_and_loses_no_row(make):
    rows = "".join(f"| row{n}x | {'很长的说明，' * (n % 9)} |\n" for n in range(80))
    file = make(f"| Name | Note |\n|---|---|\n{rows}| last | {'word ' * 1500} |")
    pages = poppler(file, "-layout").split("\f")[:-1]
    assert all("Name" in page for page in pages if "row" in page) and f"{len(pages)} / {len(pages)}" in pages[
        -1
    ].replace("/", " / ").replace("  ", " ")
    assert re.findall(r"row(\d+)x", "".join(pages)) == list(map(str, range(80)))
    assert "".join(pages).count("word") == 1500
    assert_inside_the_margins(file)


def test_nothing_runs_off_the_page_and_no_line_starts_with_punctuation(make):
    wide = "|" + "Heading|" * 14 + "\n|" + "-|" * 14 + "\n|" + "1234567|" * 14
    file = make(f"{'x' * 400}\n\n{'你好，' * 90}\n\n```\n{'y' * 300}\n```\n\n{'> - ' * 9}deep\n\n{wide}", "T" * 80)
    text = poppler(file, "-layout")
    assert (text.count("x"), text.count("y"), text.count("好")) == (400, 300, 90) and not re.search(r"\n\s*，", text)
    assert_inside_the_margins(file)


def test_markup_stays_text_and_no_file_or_address_is_read(office, make):
    markdown = f'<img src="{office.platform.url}/a.png"> ![a plan]({office.platform.url}/b.png) [x](file:///a) {{nb}}'
    text = " ".join(poppler(make(markdown)).split())
    assert "<img src=" in text and "a plan [x](file:///a) {nb}" in text


def test_a_title_cannot_choose_the_folder_or_replace_an_earlier_pdf(office, make):
    make("one", "../../a/b")
    make("two", "../../a/b")
    assert sorted(file.name for file in office.workspace.glob("documents/*")) == ["a-b-2.pdf", "a-b.pdf"]


def test_what_cannot_be_set_is_refused_rather_than_garbled(office):
    assert "right-to-left" in office.call("make_pdf", title="x", markdown="שלום")
    assert "no font here has" in office.call("make_pdf", title="x", markdown="𓀀")
