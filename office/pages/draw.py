"""Draws a page as one HTML file that loads nothing else, under a policy that lets only our own script run."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path

import msgspec

from office.core.markdown import as_typed
from office.core.words import Language, Phrase
from office.pages.page import Card, Cell, Chart, Page, Part, Table

FIGURES = Phrase("The figures", "数据明细")
VALUE = Phrase("Value", "数值")
SHARE = Phrase("Share", "占比")
OPEN_ROWS = 14
"""A longer table under a chart starts folded, as does every one on a page with several charts."""
CODES = (
    r"(?i)(?:(?<![a-z])(?:(?:tele)?phone|tel|mobile|fax|zip|(?:post|zip)?code|id"
    r"|(?:phone|mobile|account|card|order|invoice|tracking)[ _]?(?:number|no))|电话|手机|邮编|号|号码|编码|代码)\W*$"
)
"""The end of a heading over numbers that are not amounts."""


def draw(page: Page, footer: str, echarts: bytes) -> tuple[bytes, str]:
    """The HTML, and the content security policy that it also names itself. Without ECharts it has only its tables."""
    style = _asset("page.css")
    scripts = [echarts, _asset("charts.js")] if echarts and page.charts else []
    runnable = " ".join(map(_hash, scripts)) or "'none'"
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src {runnable}"
    )
    head = (
        f'<!doctype html>\n<html lang="{page.language}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="referrer" content="no-referrer"><meta name="robots" content="noindex">\n'
        f'<link rel="icon" href="data:,"><title>{escape(page.title)}</title>\n<style>{style.decode()}</style></head>\n'
    )
    tiles = "".join(f"<li><b>{escape(tile.value)}</b>{escape(tile.label)}</li>" for tile in page.tiles)
    body = [
        f"<header><h1>{escape(page.title)}</h1>{_element('p', escape(page.desc))}</header>",
        _element("ul", tiles, "tiles"),
        *(_part(part, page, drawn=bool(scripts)) for part in page.parts),
        _element("footer", escape(footer)),
    ]
    markup = "\n".join([head, "<body><main>", *body, "</main>"]).encode()
    return b"".join([markup, *(b"<script>%b</script>" % script for script in scripts), b"</body></html>\n"]), policy


def _asset(name: str) -> bytes:
    return Path(__file__).with_name(name).read_text(encoding="utf-8").encode()  # a browser hashes it with plain LFs


def _hash(content: bytes) -> str:
    return f"'sha256-{b64encode(sha256(content).digest()).decode()}'"


def _element(tag: str, markup: str, kind: str = "") -> str:
    """Nothing, if there is nothing to put in it."""
    attributes = f' class="{kind}"' if kind else ""
    return f"<{tag}{attributes}>{markup}</{tag}>" if markup else ""


def _part(part: Part, page: Page, drawn: bool) -> str:
    pieces = [_element("h2", escape(part.heading)), _element("div", _prose(part.content), "prose")]
    if isinstance(chart := part.figure, Chart):
        folded = drawn and (len(chart.labels) > OPEN_ROWS or len(page.charts) > 1)
        pieces += [
            f'<figure data-chart="{escape(json.dumps(msgspec.to_builtins(chart)))}" hidden></figure>',
            f"<details{'' if folded else ' open'}><summary>{FIGURES(page.language)}</summary>",
            _table(_figures(chart, page.language), are_amounts=True),
            "</details>",
        ]
    elif isinstance(part.figure, Table):
        pieces.append(_table(part.figure))
    return _element("section", "".join([*pieces, *map(_card, part.cards)]))


def _prose(markdown: str) -> str:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default", {"html": False, "breaks": True}).use(as_typed).disable("image")
    markup: str = parser.render(markdown)
    return markup.replace(' style="text-align:', ' class="')  # the policy allows no style attribute


def _card(card: Card) -> str:
    badge = _element("span", escape(card.badge), "badge good" if card.good else "badge")
    quotes = (
        f"<blockquote>{escape(item.text)} <cite>{escape(item.source)}</cite></blockquote>" for item in card.quotes
    )
    return _element("article", "".join([badge, _element("p", escape(card.text)), *quotes]))


def _figures(chart: Chart, language: Language) -> Table:
    unit = f" ({chart.unit})" if chart.unit else ""
    columns = ["", *((series.name or VALUE(language)) + unit for series in chart.series)]
    values = [series.values for series in chart.series]
    rows: list[list[Cell]] = [list(row) for row in zip(chart.labels, *values, strict=True)]
    if chart.type != "pie":
        return Table(columns, rows)
    total = sum(value or 0 for value in values[0]) or 1  # /forget may have made every figure 0
    shares = [f"{(value or 0) / total:.1%}" for value in values[0]]
    return Table([*columns, SHARE(language)], [[*row, share] for row, share in zip(rows, shares, strict=True)])


def _table(table: Table, are_amounts: bool = False) -> str:
    columns = list(zip(*table.rows, strict=True))
    kinds = [' class="right"' if index and all(map(_is_figure, cells)) else "" for index, cells in enumerate(columns)]
    grouped = [are_amounts or _is_grouped(*column) for column in zip(table.columns, columns, strict=True)]
    head = "".join(f"<th{kind}>{escape(name)}</th>" for kind, name in zip(kinds, table.columns, strict=True))
    rows = (
        "".join(f"<td{kinds[n]}>{escape(_written(cell, grouped[n] and n > 0))}</td>" for n, cell in enumerate(row))
        for row in table.rows
    )
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="scroll" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def _is_grouped(heading: str, cells: tuple[Cell, ...]) -> bool:
    """Years, postcodes and phone numbers are numbers too, and take no commas."""
    is_large = any(isinstance(cell, int | float) and abs(cell) >= 100_000 for cell in cells)
    return is_large and not re.search(CODES, heading)


def _is_figure(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(re.fullmatch(r"[-+−–$€£¥]{0,2}(?:\d[\d.,]*\s?[%€a-zA-Z°]{0,3})?", cell))


def _written(cell: Cell, grouped: bool) -> str:
    if cell is None or isinstance(cell, str):
        return "–" if cell is None else cell
    return format(cell, ("," if grouped else "") + ("d" if isinstance(cell, int) else ".15g"))
