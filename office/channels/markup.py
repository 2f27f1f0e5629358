"""Markdown, parsed once, then written in a platform's dialect and cut to its limit.

The parse becomes plain characters, each under its marks (bold, a link, a code block). A cut falls between
characters, and each piece opens and closes its own marks, so formatting survives the cuts and no markup is torn.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Literal

from office.core.markdown import as_typed, extra_cells

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

MAX_NESTING = 40
MAX_MARKUP = 300
"""A longer address or table head is not repeated in each piece, where it could leave no room for the text."""
MAX_RAW_BYTES = 30_000
BREAKS = (r"\n\n", r"\n", r"[.!?]\s|[。！？；]", r"\s|[，、]")


def utf8_bytes(text: str) -> int:
    return len(text.encode())


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


@dataclass(frozen=True)
class Dialect:
    syntax: Literal["plain", "html", "markdown", "wechat"]
    """`wechat` is Markdown without links and italics, and with no bare `<`."""
    limit: int
    measure: Callable[[str], int]
    """In `html` it is taken of what is shown, and elsewhere of what is sent."""


@dataclass(frozen=True)
class Mark:
    open: str
    close: str
    code: bool = False
    reopen: str = ""
    """What opens it at the start of a piece, if that differs."""


def render(markdown: str, dialect: Dialect) -> list[str]:
    """The pieces to send. Only white space at a cut is left out."""
    page = _Page(dialect)
    if tree := _parse(markdown):
        page.blocks(tree.children)
    if not page.characters or tree is None:
        page.write(markdown)
    return list(page.pieces())


def _parse(markdown: str) -> "Node | None":
    """None for what is nested so deeply that the parser would drop text."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    class Verbatim(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            return url

        def normalizeLinkText(self, link: str) -> str:
            return link

    parser = Verbatim("js-default", {"maxNesting": MAX_NESTING}).use(as_typed).disable("text_join")
    tokens, lines = parser.parse(markdown), re.split(r"\r\n?|\n", markdown)
    tables = [lines[token.map[0] : token.map[1]] for token in tokens if token.type == "table_open" and token.map]
    if any(map(extra_cells, tables)):  # a chat has no columns to line up, so it goes as it was typed
        tokens = parser.disable("table").parse(markdown)
    deepest = max((each.level for token in tokens for each in [token, *(token.children or [])]), default=0)
    return SyntaxTreeNode(tokens) if deepest < MAX_NESTING - 2 else None


class _Page:
    def __init__(self, dialect: Dialect) -> None:
        self.characters: list[str] = []
        self._marks: list[tuple[Mark, ...]] = []
        """For each character, outermost first."""
        self._dialect = dialect
        self._html, self._markdown = dialect.syntax == "html", dialect.syntax in ("markdown", "wechat")
        self._open: tuple[Mark, ...] = ()
        self._margin = ""

    def write(self, text: str) -> None:
        self.characters += text
        self._marks += [self._open] * len(text)

    def blocks(self, nodes: "list[Node]", gap: int = 2) -> None:
        for index, node in enumerate(nodes):
            if index:
                pair = {(each.type, each.markup) for each in nodes[index - 1 : index + 1]}
                self._break(1 if pair == {("bullet_list", "+"), ("bullet_list", "-")} else gap)
            self._block(node)

    def pieces(self) -> Iterator[str]:
        text, start = "".join(self.characters), 0
        while solid := re.compile(r"\S").search(text, start):
            indent = max(text.rfind("\n", start, solid.start()) + 1, start)
            start = indent if solid.start() - indent < 80 and text[indent - 1 : indent] in "\n" else solid.start()
            end = self._cut(text, start)
            yield self._render(text, start, start + len(text[start:end].rstrip()))
            start = end

    def _break(self, count: int = 1) -> None:
        self.write(f"\n{self._margin.rstrip()}" * (count - 1) + f"\n{self._margin}")

    @contextmanager
    def _under(self, mark: Mark | None, margin: str = "") -> Iterator[None]:
        before = self._open, self._margin
        self._open += (mark,) if mark and mark not in self._open else ()
        self._margin += margin
        yield
        self._open, self._margin = before

    def _style(self, tag: str, markdown: str) -> Mark | None:
        if self._html:
            return Mark(f"<{tag}>", f"</{tag}>")
        return Mark(markdown, markdown) if self._markdown and markdown else None

    def _block(self, node: "Node") -> None:
        match node.type:
            case "heading":
                self.write("#" * min(int(node.tag[1]), 4) + " " if self._markdown else "")
                with self._under(self._style("b", "")):
                    self._inlines(node)
            case "blockquote":
                self.write(margin := "" if self._html else "> ")
                with self._under(self._style("blockquote", ""), margin):
                    self.blocks(node.children)
            case "bullet_list" | "ordered_list":
                self.blocks(node.children, gap=1)
            case "list_item":
                bullet = f"{node.info}. " if node.info else "- " if self._markdown else "• "
                self.write("" if node.meta.get("signed") else bullet)
                with self._under(None, " " * len(bullet)):
                    self.blocks(node.children, gap=1)
            case "fence" | "code_block":
                self._code_block(node.info.strip(), node.content.removesuffix("\n"))
            case "table":
                self._table([row for section in node.children for row in section.children])
            case "hr":
                self.write("---" if self._markdown else "———")
            case _:
                self._inlines(node)

    def _code_block(self, language: str, code: str) -> None:
        if not re.fullmatch(r"[A-Za-z0-9+#_-]{0,20}", language) or not code.strip():
            language, code = "", f"{language}\n{code}".lstrip("\n")
        mark = None
        if self._html:
            mark = Mark(f'<pre><code class="language-{language}">', "</code></pre>") if language else None
            mark = mark or Mark("<pre>", "</pre>")
        elif self._markdown:
            self.write("\n" if self._margin else "")  # a fence starts its line
            fence = _ticks(code, least=3)
            mark = Mark(f"{fence}{language}\n", f"\n{fence}", code=True)
        with self._under(mark):
            self.write(code)

    def _table(self, rows: "list[Node]") -> None:
        start = len(self.characters)
        with self._under(self._style("b", "")):
            self._row(rows[0])
        if self._markdown:
            self._break()
            self.write("|" + " --- |" * len(rows[0].children))
        head = self._render("".join(self.characters), start, len(self.characters)) + "\n"
        with self._under(Mark("", "", reopen=head) if self._markdown and utf8_bytes(head) < MAX_MARKUP else None):
            for row in rows[1:]:
                self._break()
                self._row(row)

    def _row(self, row: "Node") -> None:
        self.write("| " if self._markdown else "")
        for index, cell in enumerate(row.children):
            self.write(" | " if index else "")
            start = len(self.characters)
            self._inlines(cell)
            for at in range(len(self.characters) - 1, start - 1, -1):
                if self._markdown and self.characters[at] == "|":  # it was escaped, or it would have ended the cell
                    self.characters.insert(at, "\\")
                    self._marks.insert(at, self._marks[at])
        self.write(" |" if self._markdown else "")

    def _inlines(self, parent: "Node") -> None:
        for node in parent.children:
            match node.type:
                case "text":
                    self.write(node.content)
                case "text_special":
                    self.write(node.markup if self._markdown else node.content)
                case "softbreak" | "hardbreak":
                    self._break()
                case "code_inline":
                    self._code(node.content)
                case "link" | "image":
                    self._link(node, str(node.attrs.get("href") or node.attrs.get("src") or ""))
                case _:
                    italic = "*" if self._dialect.syntax == "markdown" else ""
                    style = {"strong": ("b", "**"), "em": ("i", italic), "s": ("s", "~~")}.get(node.type)
                    struck = Mark("~~", "~~") if node.type == "s" else None  # shown bare, it would say the opposite
                    with self._under((self._style(*style) if style else None) or struck):
                        self._inlines(node)

    def _code(self, code: str) -> None:
        ticks, pad = _ticks(code, least=1), " " if "`" in code else ""
        mark = Mark(ticks + pad, pad + ticks, code=True) if self._markdown else self._style("code", "")
        with self._under(mark):
            self.write(code)

    def _link(self, node: "Node", url: str) -> None:
        """An address that cannot hide behind its label is written out."""
        mark, start = None, len(self.characters)
        inside_link = any(outer.close == "</a>" or outer.open == "[" for outer in self._open)
        if re.fullmatch(r"https?://[^\s()<>]+", url) and utf8_bytes(url) < MAX_MARKUP and not inside_link:
            if self._html:
                mark = Mark(f'<a href="{escape(url)}">', "</a>")
            elif self._dialect.syntax == "markdown":
                mark = Mark("[", f"]({url})")
        with self._under(mark):
            self._inlines(node)
        label = "".join(self.characters[start:])
        if not label.strip():
            self.write(url)
        elif url and not mark and label != url.removeprefix("mailto:"):
            self.write(f" ( {url} )")  # the spaces keep the bracket out of the link that the app makes
        if title := node.attrs.get("title"):
            self.write(f' "{title}"')

    def _cut(self, text: str, start: int) -> int:
        """The end of the longest piece that fits, moved back to the best break in its second half, or before a URL."""
        longest = min(len(text), start + self._dialect.limit)
        end = longest
        if not self._fits(text, start, end):
            end = start + bisect_left(range(start + 1, longest), True, key=lambda at: not self._fits(text, start, at))
        if end == len(text):
            return end
        middle = (start + end) // 2
        for pattern in BREAKS:
            if breaks := [found.end() for found in re.compile(pattern).finditer(text, middle, end)]:
                return breaks[-1]
        for url in re.compile(r"https?://[!-~]+").finditer(text, start, end + self._dialect.limit):
            if url.start() < end < url.end() and text[start : url.start()].strip() and self._fits(text, *url.span()):
                return url.start()
        return next((at for at in range(end, middle, -1) if not _joined(text, start, at)), max(end, start + 1))

    def _fits(self, text: str, start: int, end: int) -> bool:
        sent = self._render(text, start, end)
        counted = text[start:end] if self._html else sent
        return self._dialect.measure(counted) <= self._dialect.limit and utf8_bytes(sent) <= MAX_RAW_BYTES

    def _render(self, text: str, start: int, end: int) -> str:
        out: list[str] = []
        before: tuple[Mark, ...] = ()
        for marks, run in groupby(self._marks[start:end]):
            kept = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(before, marks, strict=False))))
            opening = [mark.open if out else mark.reopen or mark.open for mark in marks[kept:]]
            words = text[start : (start := start + len(list(run)))]
            if self._html:
                words = escape(words, quote=False)
            elif self._dialect.syntax == "wechat" and not any(mark.code for mark in marks):
                words = words.replace("<", "＜")
            out += [*(mark.close for mark in reversed(before[kept:])), *opening, words]
            before = marks
        return "".join([*out, *(mark.close for mark in reversed(before))])


def _ticks(code: str, least: int) -> str:
    return "`" * min(max([least, *(len(run) + 1 for run in re.findall("`+", code))]), 20)


def _joined(text: str, start: int, at: int) -> bool:
    """Whether a cut here would part a letter from its accent, or tear an emoji or a flag."""
    letters = sum(1 for _ in takewhile(lambda before: "🇦" <= text[before] <= "🇿", range(at - 1, start - 1, -1)))
    return (
        unicodedata.category(text[at]).startswith("M")
        or "\u200d" in text[at - 1 : at + 1]
        or "\U0001f3fb" <= text[at] <= "\U0001f3ff"
        or ("🇦" <= text[at] <= "🇿" and letters % 2 == 1)
    )
