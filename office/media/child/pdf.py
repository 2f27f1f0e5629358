"""Lays Markdown out on A4 pages: headings, paragraphs, lists, quotations, code and tables."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fpdf import FPDF
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from office.core.markdown import as_typed
from office.media.child.typeset import Colour, Line, Span, Style, Typesetter, width_of

MARGIN, LEADING, GAP, INDENT, PADDING = 56, 1.6, 8, 18, 7
ACCENT: Colour = (23, 92, 140)
MUTED: Colour = (107, 114, 128)
RULE: Colour = (217, 223, 230)
TINT: Colour = (243, 246, 249)
WHITE: Colour = (255, 255, 255)
HEADING_SIZES = {"h1": 17, "h2": 14, "h3": 12}
FIGURE = re.compile(r"[-+−]?[$€£¥￥]?\s?\d[\d,. ]*\s?[%€元万亿kKM]?|[-–—]?")


def write(*, title: str, markdown: str, date: str) -> dict[str, object]:
    """Writes document.pdf."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).use(as_typed)
    blocks = Node(parser.parse(markdown)).children
    if blocks and blocks[0].type == "heading" and _plain(blocks[0]).casefold() == title.casefold():
        blocks = blocks[1:]
    document = Document()
    document.title(title, date)
    for block in blocks:
        document.block(block, MARGIN, Style())
    document.number_pages()
    document.pdf.output("document.pdf")
    return {"pages": document.pdf.pages_count, "left_out": "".join(sorted(document.type.left_out))}


class Document:
    def __init__(self) -> None:
        self.pdf = FPDF(unit="pt", format="A4")
        self.pdf.set_auto_page_break(False)
        self.pdf.add_page()
        self.type = Typesetter(self.pdf)
        self._y: float = MARGIN
        self._right, self._bottom = self.pdf.w - MARGIN, self.pdf.h - MARGIN - 8
        self._bars: list[float] = []
        """Where the open quotations' bars stand."""

    def title(self, title: str, date: str) -> None:
        self.pdf.set_title(title)
        self._fill(0, 0, self.pdf.w, 8, ACCENT)
        self._text([(title, Style(22, "bold"))], MARGIN, 22 * 1.35)
        self._text([(date, Style(9.5, colour=MUTED))], MARGIN, 20)
        self._fill(MARGIN, self._y + GAP, 40, 2.5, ACCENT)
        self._y += 3.5 * GAP

    def block(self, node: Node, x: float, style: Style) -> None:
        x = min(x, self.pdf.w / 2)
        if node.type == "heading":
            size = HEADING_SIZES.get(node.tag, 11)
            self._y += size * 0.7
            self._make_room(size * LEADING + 60)  # never alone at the foot of a page
            self._text(_spans(node, Style(size, "bold", ACCENT if size > 12 else style.colour)), x, size * 1.4)
            self._y += GAP * 0.7
        elif node.type == "paragraph":
            self._text(_spans(node, style), x, style.size * LEADING)
            self._y += GAP / 3 if node.hidden else GAP
        elif node.type in ("bullet_list", "ordered_list"):
            self._list(node, x, style)
        elif node.type == "blockquote":
            self._bars.append(x)
            for child in node.children:
                self.block(child, x + INDENT - 4, replace(style, colour=MUTED))
            self._bars.pop()
        elif node.type in ("fence", "code_block"):
            lines = self.type.wrap([(node.content.rstrip("\n"), Style(9, "mono"))], self._right - x - 2 * PADDING)
            self._row([lines], [self._right - x], [0], x, 9, TINT)
            self._y += 1.5 * GAP
        elif node.type == "table":
            self._table([row.children for part in node.children for row in part.children], x)
        elif node.type == "hr":
            self._fill(x, self._y + GAP, self._right - x, 0.6, RULE)
            self._y += 2.5 * GAP

    def number_pages(self) -> None:
        count = self.pdf.pages_count
        for page in range(1, count + 1 if count > 1 else 0):
            self.pdf.page = page
            [line] = self.type.wrap([(f"{page} / {count}", Style(8.5, colour=MUTED))], self.pdf.w)
            self.type.draw(line, (self.pdf.w - width_of(line)) / 2, self.pdf.h - 34)

    def _text(self, spans: list[Span], x: float, height: float) -> None:
        for line in self.type.wrap(spans, self._right - x):
            self._make_room(height)
            for bar in self._bars:
                self._fill(bar, self._y, 2.5, height + 0.3, RULE)
            self.type.draw(line, x, self._y + height * 0.72)
            self._y += height

    def _list(self, node: Node, x: float, style: Style) -> None:
        height, first = style.size * LEADING, int(node.attrs.get("start", 1))
        numbered = node.type == "ordered_list"
        indent = INDENT + (len(str(first + len(node.children) - 1)) - 1) * 7 * numbered
        for number, item in enumerate(node.children, first):
            mark = f"{number}." if numbered else "–" if node.level else "•"
            opening = next((leaf for leaf in item.walk() if leaf.token and leaf.type == "text"), None)
            if opening and opening.token and (task := re.match(r"\[([ xX])\] ", opening.content)):
                mark, opening.token.content = "□" if task[1] == " " else "✓", opening.content[4:]
            self._make_room(height)
            [line] = self.type.wrap([(mark, replace(style, colour=ACCENT))], self.pdf.w)
            self.type.draw(line, x + indent - 6 - width_of(line), self._y + height * 0.72)
            self._y += 0 if item.children else height
            for child in item.children:
                self.block(child, x + indent, style)
        self._y += 0 if node.level else GAP * 0.7

    def _table(self, rows: list[list[Node]], x: float) -> None:
        """The header is repeated on each page. A column of figures is set to the right."""
        size = 9.5 if len(rows[0]) <= 5 else 8 if len(rows[0]) <= 8 else 6.5
        head, *body = [
            [_spans(cell, Style(size, "bold", WHITE) if row is rows[0] else Style(size)) for cell in row]
            for row in rows
        ]
        widths = self._widths([head, *body], self._right - x, size * 0.75)
        aligns = [_alignment(column) for column in zip(*rows, strict=True)]

        def wrapped(row: list[list[Span]]) -> list[list[Line]]:
            return [self.type.wrap(spans, width - size * 1.5) for spans, width in zip(row, widths, strict=True)]

        self._y += GAP / 2
        self._make_room(size * 9)
        self._row(wrapped(head), widths, aligns, x, size, ACCENT)
        for number, cells in enumerate(map(wrapped, body)):
            if self._make_room(min(max(map(len, cells)), 12) * size * 1.45 + size * 1.2):
                self._row(wrapped(head), widths, aligns, x, size, ACCENT)
            self._row(cells, widths, aligns, x, size, TINT if number % 2 else WHITE)
        self._fill(x, self._y, self._right - x, 0.8, RULE)
        self._y += 2 * GAP

    def _widths(self, rows: list[list[list[Span]]], room: float, padding: float) -> list[float]:
        """Each column gets its longest word, and what is left goes to those with the most to wrap."""
        least, most = [], []
        for column in zip(*rows, strict=True):
            cells = [list(map(width_of, self.type.words(spans))) for spans in column]
            most.append(max(map(sum, cells)) + 2 * padding + 1)
            longest = max(max(words, default=0) for words in cells) + 2 * padding + 1
            least.append(min(max(longest, min(most[-1], room / len(rows[0]) * 0.8)), room / 3))
        if not sum(least) < room < sum(most):
            shares = most if sum(most) <= room else least
            return [share * room / sum(shares) for share in shares]
        spare = (room - sum(least)) / (sum(most) - sum(least))
        return [low + (high - low) * spare for low, high in zip(least, most, strict=True)]

    def _row(
        self, cells: list[list[Line]], widths: list[float], aligns: list[float], x: float, size: float, fill: Colour
    ) -> None:
        """Line by line, so that a cell which is taller than a page goes on to the next."""
        height, edge, padding, count = size * 1.45, size * 0.6, size * 0.75, max(map(len, cells))
        for index in range(count):
            above, below = edge * (index == 0), edge * (index == count - 1)
            self._make_room(above + height + below - 0.01)
            self._fill(x, self._y, sum(widths), above + height + below + 0.4, fill)
            left = x
            for lines, width, align in zip(cells, widths, aligns, strict=True):
                if index < len(lines):
                    slack = width - 2 * padding - width_of(lines[index])
                    self.type.draw(lines[index], left + padding + slack * align, self._y + above + height * 0.74)
                left += width
            self._y += above + height + below

    def _make_room(self, height: float) -> bool:
        """Whether that took a new page."""
        if self._y + height <= self._bottom:
            return False
        self.pdf.add_page()
        self._y = MARGIN
        return True

    def _fill(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        self.pdf.set_fill_color(*colour)
        self.pdf.rect(x, y, width, height, "F")


def _spans(node: Node, style: Style) -> list[Span]:
    return list(_styled(node, style))


def _styled(node: Node, style: Style) -> Iterator[Span]:
    """An image gives its description: nothing is fetched, and no file is read."""
    if node.type in ("softbreak", "hardbreak"):
        yield "\n", style
    elif node.type == "text":
        # CommonMark misses bold that ends in Chinese punctuation, as in **注意：**正文, and models write <br> in cells.
        for index, text in enumerate(re.split(r"\*\*(\S.*?)\*\*", re.sub(r"<br ?/?>", "\n", node.content))):
            yield text, replace(style, face="bold") if index % 2 else style
    elif node.type == "code_inline":
        yield node.content, replace(style, face="mono", size=style.size * 0.92)
    elif node.type == "link" and re.match(r"https?:|mailto:", address := str(node.attrs["href"]), re.IGNORECASE):
        style = replace(style, link=address, colour=WHITE if style.colour == WHITE else ACCENT)
    elif node.type == "strong" or (node.type == "em" and style.face != "bold"):
        style = replace(style, face="bold" if node.type == "strong" else "italic")
    elif node.type == "s":
        style = replace(style, struck=True)
    for child in node.children:
        yield from _styled(child, style)


def _plain(node: Node) -> str:
    return "".join(text for text, _ in _styled(node, Style())).strip()


def _alignment(column: tuple[Node, ...]) -> float:
    """The share of a cell's free room that goes to the left of its text."""
    if asked := str(column[0].attrs.get("style", "")).removeprefix("text-align:"):
        return {"left": 0, "center": 0.5, "right": 1}[asked]
    figures = len(column) > 1 and all(FIGURE.fullmatch(_plain(cell)) for cell in column[1:])
    return float(figures and column[0].previous_sibling is not None)  # the first column labels its row
