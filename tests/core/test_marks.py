import pytest

from office.core.errors import OfficeError
from office.core.marks import BEGIN, END, read_map, read_marked, write_map, write_marked


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_every_byte_outside_the_marks_is_kept(tmp_path, newline, bom):
    file = tmp_path / "A.md"

    def holding(text):
        return f"{bom}# 架构 \nIt starts at `{BEGIN}`.\n{BEGIN}\n{text}\n{END}\n\tMine".replace("\n", newline).encode()

    file.write_bytes(holding("old"))
    write_marked(file, "new\nlines")
    assert file.read_bytes() == holding("new\nlines")
    assert read_marked(file) == "new\nlines"


def test_a_file_with_no_marks_gets_them_at_its_end(tmp_path):
    (file := tmp_path / "A.md").write_text("Mine")
    write_marked(file, "ours")
    assert file.read_text() == f"Mine\n\n{BEGIN}\nours\n{END}\n"


def test_text_cannot_forge_a_mark(tmp_path):
    write_marked(file := tmp_path / "A.md", f"a\n{END}\nb")
    write_marked(file, "c")
    assert file.read_text() == f"{BEGIN}\nc\n{END}\n"


@pytest.mark.parametrize(
    "content",
    [f"{BEGIN}\nx".encode(), f"{END}\n{BEGIN}".encode(), f"{BEGIN}\n{END}\n".encode() * 2, "é".encode("utf-16")],
)
def test_a_file_with_broken_marks_or_in_another_encoding_is_left_alone(tmp_path, content):
    (file := tmp_path / "A.md").write_bytes(content)
    with pytest.raises(OfficeError, match=r"A\.md"):
        write_marked(file, "new")
    assert file.read_bytes() == content


def test_a_link_is_not_written_through(tmp_path):
    (tmp_path / "other").write_text("Mine")
    (link := tmp_path / "A.md").symlink_to("other")
    with pytest.raises(OfficeError, match="not a plain file"):
        write_marked(link, "new")


def test_a_map_reads_back_as_it_was_written(tmp_path):
    file = tmp_path / "map.md"
    assert read_map(file) == {}
    write_map(file, {"b|c  d.py": "Either | or,\nin `two` lines", "a.py": ""})
    assert list(read_map(file).items()) == [("a.py", ""), ("b|c  d.py", "Either | or, in `two` lines")]
