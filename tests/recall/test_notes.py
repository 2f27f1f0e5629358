"""The tools for notes that are kept as files."""

import re

from office.core.workspace import Workspace
from office.recall import notes

LONG = "A line about the garden.\n" * 30


def test_search_memory_finds_exact_text_by_scope(office):
    (office.workspace / "memory").mkdir()
    (office.workspace / "MEMORY.md").write_bytes("# Notes\r\nThe Wi-Fi is (guest)\r\n".encode("utf-16"))
    (office.workspace / "memory/2026-10-19.md").write_text("Fixed the wi-fi\n")
    long, daily = "MEMORY.md:2: The Wi-Fi is (guest)", "memory/2026-10-19.md:1: Fixed the wi-fi"
    assert office.call("search_memory", query="WI-FI") == f"{long}\n{daily}"
    assert office.call("search_memory", query="wi-fi", scope="daily") == daily
    assert office.call("search_memory", query="is (g", scope="long") == long
    assert "No note" in office.call("search_memory", query=".*")


def test_compacting_moves_long_sections_and_loses_no_text(office):
    text = f"# Notes\nShort.\n## Garden\n{LONG}```\n# not a heading\n```\n## 花园\n{LONG}## Small\nStays.\n"
    (file := office.workspace / "MEMORY.md").write_text(text)
    assert "it is short" in office.call("compact_memory") and file.read_text() == text
    office.call("compact_memory", force=True)

    def expand(pointer):
        return (office.workspace / pointer[1]).read_text()

    assert "garden" not in file.read_text().replace("topics/garden", "")
    assert re.sub(r"## .*\nMoved to (\S+\.md)\. .*\n\n", expand, file.read_text()) == text
    assert "memory/topics/garden" in office.call("search_memory", query="not a heading", scope="long")
    assert "no section is long" in office.call("compact_memory", force=True)


def test_long_guides_are_compacted_without_force(office):
    (office.workspace / "AGENT.md").write_text(f"# Rules\nBe kind.\n## Mail\n{LONG * 5}")
    assert "memory/topics/mail" in office.call("compact_guides")
    assert "Be kind." in (office.workspace / "AGENT.md").read_text()


def test_a_fence_inside_a_code_block_does_not_end_it(tmp_path):
    text = "# Snippets\n````\n```\n# a comment\n````\n" + "long " * 500
    (tmp_path / "MEMORY.md").write_text(text)
    [moved] = notes.compact(Workspace(tmp_path.resolve()), "MEMORY.md", force=True)
    assert (tmp_path / moved).read_text() == text
