"""The manual matches the code, and holds together."""

import re
import subprocess
import sys

from markdown_it import MarkdownIt

from office import CODE_ROOT

PAGES = sorted([*CODE_ROOT.glob("*.md"), *(CODE_ROOT / "docs").rglob("*.md")])


def links(page):
    """Each local link of a page, as the file and the anchor."""
    for block in MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8")):
        for token in block.children or []:
            target = token.attrs.get("href") or token.attrs.get("src")
            if target and "://" not in target:
                name, _, anchor = target.partition("#")
                yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_references_are_those_that_the_code_generates():
    command = [sys.executable, CODE_ROOT / "scripts" / "reference.py", "--check"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_link_leads_somewhere():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert [page.name for page in PAGES if page not in linked] == []
