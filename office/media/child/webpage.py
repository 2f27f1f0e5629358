"""The readable text of a web page."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from bs4.dammit import EncodingDetector
from bs4.element import PageElement, PreformattedString

from office.core.text import decode
from office.media.child import Refusal
from office.media.child.tables import FROM_ABOVE, FROM_LEFT, MAX_COLUMNS

MAX_MARKUP = 3 << 20
CUT = "\n[The page is too long, and the rest of it was not read.]"

SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso-8859-1": "cp1252", "shift_jis": "cp932", "euc-kr": "cp949"}
"""Pages that name the first are written in the second, and browsers read them so."""
UNREAD = {"script", "style", "noscript", "template", "svg", "iframe", "title", "nav", "aside", "footer"}
UNREAD |= {"button", "select", "dialog"}
MAIN = "main, [role=main]"
READ_ANYWAY = (
    ":is(h1, h2, h3, h4, h5, h6, dt, th) > button, button[aria-expanded]:not([aria-haspopup], header > *),"
    "aside:is([role=note], [class*=note], [class*=warning], [class*=caution]),"
    f":is({MAIN}) > aside:not(:has(a, img, iframe, form))"
)
"""Questions that fold their answers away, and warnings beside the text. Adverts and menus have links or pictures.

Only parents are asked after: unclosed tags give a page thousands of ancestors.
"""
TEASER = 500
BLOCKS = {"p", "div", "section", "article", "header", "blockquote", "table", "tr", "ul", "ol", "dt", "dd", "br", "hr"}
BLOCKS |= {"figcaption", "caption", "summary"}
MARKS = {f"h{level}": f"\n\n{'#' * level} " for level in range(1, 7)} | {"li": "\n- "}
INLINE = {"sup": ("^", ""), "del": ("~~", "~~"), "s": ("~~", "~~"), "td": ("\x1e", "\x1f"), "th": ("\x1e", "\x1f")}
"""Without marks, 10<sup>6</sup> reads 106, and a struck price runs into the new one."""
SHORT_CELL = "\x1e([^\x1e\x1f]{0,400})\x1f"
"""Its paragraphs stay in its row. A longer cell is more likely the layout of a page."""
HEADLINE_BYTES = 24
"""A link with this much text keeps its address. Shorter ones are mostly menus and cross-references."""


def text_of(path: Path, *, url: str, charset: str, is_html: bool, most: int) -> str:
    try:
        whole = _decoded(path.read_bytes(), charset, is_html)
    except ValueError:
        raise Refusal("it is not a web page, a PDF or text") from None
    text = _page_text(whole[:MAX_MARKUP], url) if is_html else whole
    return text[:most] + (CUT if len(text) > most or len(whole) > MAX_MARKUP else "")


def _decoded(body: bytes, charset: str, is_html: bool) -> str:
    """By the HTML standard: its byte order mark, then what the server said, then what the page says."""
    body, marked = EncodingDetector.strip_byte_order_mark(body)
    if name := marked or charset or EncodingDetector.find_declared_encoding(body, is_html):
        with suppress(LookupError):
            return body.decode(SUPERSETS.get(name, name), errors="replace")
    return decode(body)


def _page_text(markup: str, url: str) -> str:
    soup = BeautifulSoup(markup, "html.parser")
    for tag in soup.select(READ_ANYWAY) if soup.find(["aside", "button"]) else []:
        tag.name = "div" if tag.name == "aside" else "span"
    text = "".join(_pieces(_main_part(soup), url))
    text = re.sub(SHORT_CELL, lambda cell: f" | {' '.join(cell[1].split())}", text).replace("\x1e", " | ")
    lines = (line if line.startswith("\t") else " ".join(line.split()).removeprefix("| ") for line in text.split("\n"))
    text = "\n".join(line for line in lines if line.strip("#-| "))
    title = " ".join(soup.title.get_text().split()) if soup.title else ""
    return f"Title: {title}\n{text}" if title and text else text


def _main_part(soup: BeautifulSoup) -> Tag:
    """A page's one article, or its main element, unless that is a mere teaser beside the real text."""
    for selector in ("article", MAIN):
        found = soup.select(selector, limit=2)
        size = len(found[0].get_text(strip=True)) if len(found) == 1 else 0
        if size and size * 4 >= len(soup.get_text(strip=True)) and (selector == MAIN or size > TEASER or found[0].h1):
            return found[0]
    return soup


class _Grid:
    """Follows a table cell by cell, and gives the text for the places that merged cells cover."""

    def __init__(self) -> None:
        self.row = self._column = self._cells = 0
        self._covered: dict[int, tuple[int, int, bool]] = {}
        """By column: the first and last row of the cell that covers it, and whether that holds anything."""

    def start_row(self) -> str:
        rest = self.end_row()  # its closing tag is optional
        self.row, self._column, self._cells = self.row + 1, 0, 0
        return rest

    def end_row(self) -> str:
        """A title across the table needs no marks."""
        return self._skip() if self._cells > 1 else ""

    def start_cell(self, cell: Tag) -> str:
        skipped = self._skip()
        spans = (re.match(r"\s*(\d{1,5})", str(cell.get(name, ""))) for name in ("colspan", "rowspan"))
        across, down = (int(span[1]) if span else 1 for span in spans)
        for column in range(self._column, min(self._column + across, MAX_COLUMNS)):
            self._covered[column] = self.row, self.row + (down or MAX_MARKUP) - 1, bool(cell.contents)
        self._column, self._cells = self._column + 1, self._cells + 1
        return skipped

    def _skip(self) -> str:
        text = ""
        while (cover := self._covered.get(self._column)) and cover[1] >= self.row:
            text += f"\x1e{(FROM_LEFT if cover[0] == self.row else FROM_ABOVE) * cover[2]}\x1f"
            self._column += 1
        return text


def _pieces(root: Tag, url: str) -> Iterator[str]:
    """With a stack of its own: unclosed tags nest deeper than Python recurses."""
    stack: list[tuple[PageElement | str | Callable[[], str], _Grid]] = [(root, _Grid())]
    while stack:
        node, grid = stack.pop()
        if not isinstance(node, PageElement):
            yield node if isinstance(node, str) else node()
        elif not isinstance(node, Tag):
            if not isinstance(node, PreformattedString):  # a comment or a doctype
                yield re.sub(r"\s+", " ", str(node))
        elif node.name == "img" and grid.row and not _is_unread(node):
            yield f" {' '.join(str(node.get('alt', '')).split())} "
        elif node.name == "pre" and not _is_unread(node):
            yield "".join(f"\n\t{line}" for line in node.get_text().splitlines()) + "\n"
        elif not _is_unread(node):
            before, after = _marks(node, url)
            stack.append((after, grid))
            if node.name in ("table", "thead", "tbody", "tfoot"):
                grid = _Grid()
            elif node.name == "tr":
                yield grid.start_row()
                stack.append((grid.end_row, grid))
            elif node.name in ("td", "th"):
                yield grid.start_cell(node)
            yield before
            stack += [(child, grid) for child in reversed(node.contents)]


def _is_unread(tag: Tag) -> bool:
    # Not `visibility: hidden`: WeChat's articles are hidden that way until a script shows them.
    hidden = tag.has_attr("hidden") or re.search(r"(?i)display\s*:\s*none", str(tag.get("style", "")))
    return bool(tag.name in UNREAD or hidden or tag.get("role") in ("navigation", "banner", "contentinfo"))


def _marks(tag: Tag, url: str) -> tuple[str, str]:
    if tag.name == "a" and len(tag.get_text().strip().encode()) >= HEADLINE_BYTES:
        with suppress(ValueError):
            target = urljoin(url, str(tag.get("href", "")))
            if re.fullmatch(r"https?://\S{1,300}", target) and target.partition("#")[0] != url.partition("#")[0]:
                return "", f" <{target}>"
    if tag.name in INLINE:
        return INLINE[tag.name]
    if tag.name in MARKS:
        return MARKS[tag.name], "\n"
    return ("\n", "\n") if tag.name in BLOCKS else ("", "")
