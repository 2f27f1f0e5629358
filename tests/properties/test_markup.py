"""Markdown on its way to a platform or to the console, and HTML on its way to the model."""

from collections import Counter
from dataclasses import replace
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from office.channels import telegram, wecom
from office.channels.markup import render
from office.channels.sending import in_words
from office.console.prose import to_tree
from office.core.messages import Attachment
from office.media.child import webpage
from tests.channels.test_markup import DIALECTS, shown
from tests.properties.strategies import PHRASES, soup

INLINE = ["**", "*", "_", "~~", "`", "``", "\\", "|", "<", ">", "<b>", "[", "]", "(", ")", "![", "](", '"']
SPACE = [" ", "    ", "\t", "\n", "\n\n", "\r\n"]
BLOCKS = ["\n```", "\n```\n", "\n~~~", "\n# ", "\n###### ", "\n> ", "\n- ", "\n  - ", "\n1. ", "\n---\n", "\n===\n"]
ODD = ["&", "&amp;", "\n|é|ü|\n|-|-|\n", "](https://例え.jp/é)", "<https://例え.jp>", "]: ", "：", "👨‍👩‍👧", "🇩🇪"]
PROSE = st.text(st.characters(categories=["L", "M", "N", "S", "P"], min_codepoint=0xA1), min_size=1, max_size=12)
SYNTAX = st.sampled_from([*INLINE, *SPACE, *BLOCKS, *ODD])
MARKDOWN = st.lists(SYNTAX | PROSE | st.text(max_size=8), max_size=60).map("".join)


def letters(text):
    """Every character that cannot be Markdown's own syntax."""
    return Counter(character for character in text if ord(character) > 0xA0 and not character.isspace())


@pytest.mark.parametrize("name", DIALECTS)
@given(markdown=MARKDOWN, small=st.booleans(), times=st.integers(1, 40))
def test_any_markdown_splits_within_the_limit_and_loses_no_text(name, markdown, small, times):
    dialect = replace(DIALECTS[name], limit=400) if small else DIALECTS[name]
    markdown *= times
    pieces = render(markdown, dialect)
    for piece in pieces:
        assert shown(piece, dialect).strip() and dialect.measure(shown(piece, dialect)) <= dialect.limit
        assert len(piece.encode()) <= 32768
    assert not letters(markdown) - letters("".join(pieces))


@pytest.mark.parametrize("name", ["telegram", "wecom"])
@given(markdown=MARKDOWN, limit=st.integers(8, 60))
def test_cutting_changes_nothing_but_white_space(name, markdown, limit):
    def visible(dialect):
        return "".join("".join(shown(piece, dialect) for piece in render(markdown, dialect)).split()).replace("~", "")

    assert visible(replace(DIALECTS[name], limit=limit)) == visible(replace(DIALECTS[name], limit=10**6))


CARD_LINE = soup(*INLINE, "&lt;", " ", "# ", "- ", "1) ", "1. ", "---", "===", "+", "a", "é", most=4).filter(str.strip)


@given(CARD_LINE, CARD_LINE)
def test_a_card_that_goes_as_text_is_shown_as_it_was_written(label, address):
    markdown = in_words(Attachment("location", details={"label": label, "address": address}))
    lines = [" ".join(line.split()) for line in dict.fromkeys([label, address])]
    for dialect in (telegram.TEXT, wecom.TEXT):
        assert [shown(piece, dialect) for piece in render(markdown, dialect)] == ["\n".join(lines)]


def nodes(tree):
    for entry in tree:
        yield entry
        yield from () if isinstance(entry, str) else nodes(entry[2:])


TAGS = "p h1 h2 h3 h4 h5 h6 blockquote ul ol li pre code hr br strong em s a table thead tbody tr th td"


@given(soup(*INLINE, *BLOCKS, *ODD, "<script>", "[a](javascript:a)", "![a](data:image/png;a)", "[a](/b)", "a"))
def test_the_console_gets_only_known_tags_and_links_to_the_web(markdown):
    for tag, attributes, *_ in (node for node in nodes(to_tree(markdown)) if not isinstance(node, str)):
        assert tag in TAGS.split() and attributes.keys() <= {"href", "start", "class"}
        assert attributes.get("href", "https://").lower().startswith(("https://", "http://", "mailto:"))


def elements(tags):
    def wrap(inner):
        return st.tuples(st.sampled_from(tags), st.lists(inner, min_size=1, max_size=3))

    return st.recursive(PHRASES, wrap, max_leaves=8)


def page(node):
    """Its HTML, and the words that a reader sees."""
    if isinstance(node, str):
        return f" {escape(node)} ", node.split()
    tag, (markup, words) = node[0], zip(*map(page, node[1]), strict=True)
    is_read = tag not in ("nav", "footer", "div hidden")
    return f"<{tag}><!-- no -->{''.join(markup)}</{tag.split()[0]}>", [
        word for some in words for word in some
    ] * is_read


@given(elements(["div", "p", "li", "h2", "b", "td", "tr", "blockquote", "nav", "footer", "div hidden"]))
def test_a_web_page_keeps_its_words_in_order_and_none_that_are_not_for_reading(tmp_path, node):
    markup, words = page(node)
    (path := tmp_path / "page.html").write_bytes(markup.encode())
    text = webpage.text_of(path, url="https://example.com", charset="utf-8", is_html=True, most=10**6)
    assert [word for word in text.split() if word.strip("#-|")] == words
