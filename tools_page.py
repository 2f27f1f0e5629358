"""Charts, tables and reports as pages for a phone: the tool that makes them, and the route that serves them."""

import re
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from office.chat.nudges import Rule
from office.chat.turn import Turn
from office.core.health import Finding
from office.core.text import CHINESE, shorten
from office.core.words import Language, Phrase
from office.daemon import Office
from office.pages.draw import draw
from office.pages.echarts import VERSION, ECharts
from office.pages.page import Page
from office.pages.shapes import parts_of
from office.pages.shelf import Shelf
from office.toolkit.tool import Result, ToolError, tool
from office.web.server import Request, Response

SHAPES = (
    "line, bar: {x: [labels], series: [{name, values}], unit}. pie: {items: [{name, value}]}. "
    "radar: {indicators: [{name, max}], series}. table: {columns, rows}. "
    "report: {sections: [{heading, content, chart: {type, data}}]}"
)
SHOWS_ITS_OWN = {
    "render_page",
    "soul_report",
    "make_pdf",
    "get_weather",
    "search_nearby",
    "list_schedules",
    "list_files",
}
"""After one of these, figures in a reply need no page."""

GONE = Phrase("This page is not here", "找不到这个页面")
GONE_WHY = Phrase(
    "It has expired, or the link is incomplete. Ask for it again.", "页面已过期，或链接不完整。请重新生成。"
)
AT_HAND = Phrase("ECharts {version} is at hand.", "ECharts {version} 已就绪。")
NOT_YET = Phrase("ECharts {version} is fetched for the first chart.", "ECharts {version} 将在首次画图时下载。")
MISSING = Phrase(
    "echarts_source is not ECharts {version}, so pages have no charts.",
    "echarts_source 不是 ECharts {version}，页面将没有图表。",
)
POINT_AT_IT = Phrase("Point it at that release's dist/echarts.min.js.", "请指向该版本的 dist/echarts.min.js。")


def plug(office: Office, base_url: str | None, echarts_source: str, days: float) -> None:
    echarts = ECharts(echarts_source, office.home.root, office.http)
    shelf = Shelf(office, echarts, base_url, days)
    office.toolbox.provide(shelf)
    office.toolbox.add(render_page)
    office.server.route("GET", "/p/*", partial(_serve, shelf, office.settings.language))
    office.chores.daily("pages", shelf.expire)
    office.erasers.append(shelf.erase)
    office.checks.append(partial(_check, echarts))
    office.nudges.rules += NUDGES


@tool(group_summary="render_page (draws charts and tables)")
def render_page(
    turn: Turn,
    shelf: Shelf,
    title: str,
    template: Literal["line", "bar", "pie", "radar", "table", "report"],
    data: Annotated[dict[str, Any], SHAPES],
    desc: str = "",
) -> Result:
    """Show figures to the user as a chart, table or report."""
    if not title.strip():
        raise ToolError("title is empty. Say in a few words what the page shows.")
    return shelf.publish(turn, Page(shorten(title, 200), shorten(desc, 1000), turn.language, parts_of(template, data)))


def _serve(shelf: Shelf, language: Language, request: Request) -> Response:
    found = shelf.open(request.path.removeprefix("/p/"))
    body, policy = found or draw(Page(GONE(language), GONE_WHY(language), language, []), "", b"")
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        # The sandbox gives the page an origin of its own, away from the console's token.
        "Content-Security-Policy": f"{policy}; frame-ancestors 'none'; sandbox allow-scripts",
        "Referrer-Policy": "no-referrer",
        "X-Robots-Tag": "noindex",
    }
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = zlib.compress(body, 3, wbits=31), "gzip"
    return Response(200 if found else 404, body, headers)


def _check(echarts: ECharts, language: Language) -> Iterator[Finding]:
    if (at_hand := echarts.at_hand()) or echarts.is_remote:
        yield Finding("pages", "ok", (AT_HAND if at_hand else NOT_YET)(language, version=VERSION))
    else:
        yield Finding("pages", "warning", MISSING(language, version=VERSION), POINT_AT_IT(language))


_NO_FIGURES = (
    r"(?s:```.*?(?:```|$))|https?://\S+|(?m:^[ \t]*\d+[.)、]\s)"  # code, links, and the numbers of a list
    r"|\d{4}-\d\d-\d\d|\d\d?:\d\d(?: ?[ap]m)?|\d\d? ?[ap]m\b|\+?(?:\d{2,4}[ -]){2,3}\d{4,8}"  # dates, times, phones
)
_AFTER_LABEL = rf"[:：|=]| [-–—] |(?<=[A-Za-z]{{2}}|.{CHINESE}) ?(?=[$€£¥]?\d)"
_FIGURE = r"(?<![A-Za-z\d.,])\d+(?:[.,]\d+)*"


def holds_a_table(draft: str) -> bool:
    """Whether many rows are mostly figures, each after its label: "May: 980", "May €980", a table's row."""
    if len(re.findall(r"\d", draft[:20_000])) < 6:
        return False
    counts = []
    for row in re.split(r"[\n;；，、]|, (?=\w+:? \W?\d)| and ", re.sub(_NO_FIGURES, " ", draft[:20_000])):
        label_and_rest = re.split(_AFTER_LABEL, row.strip("|-*• \t"), maxsplit=1)
        rest = label_and_rest[-1] if len(label_and_rest) == 2 else ""
        figures, words = len(re.findall(_FIGURE, rest)), len(re.findall(rf"[A-Za-z]+|{CHINESE}{{1,2}}", rest))
        if figures and words <= 2 * figures:
            counts.append(figures)
    return len(counts) >= 6 or (len(counts) >= 3 and sum(counts) >= 9)


def _figures_without_a_page(turn: Turn, draft: str) -> bool:
    return holds_a_table(draft) and not any(record.tool in SHOWS_ITS_OWN for record in turn.journal.records())


_CHART = r"(?:(?:updated|new|revised|bar|line|pie) )*(?:chart|graph)"
_CHART_ZH = "(?:图表|(?:柱状|条形|折线|曲线|饼状?|雷达|走势|趋势)图)"
_PRESENTS_A_CHART = (
    rf"(?im)(?:^|[:：，])\s?[\[【](?:{_CHART}|{_CHART_ZH})[\]】]$"  # a placeholder for one
    rf"|\b(?:here['’]s|here is|below is|I(?:['’]ve| have)? (?:re)?(?:drawn|drew)) (?:your|the|an?) {_CHART}"
    r"(?:[.!:]|$| of your | with | showing )"
    rf"|{_CHART_ZH}(?:如下|已经?(?:生成|更新|绘制|画好))|(?:已经?|[为帮给][你您])(?:重新)?(?:画|绘制)好?了\w{{0,12}}{_CHART_ZH}"
)
_IS_ELSEWHERE = r"(?im)```|https?://|[█▇▓■]|\|.+\||^- |\b(?:earlier|yesterday|you sent)\b|之前|刚才|昨天|上次"
"""It is in the text itself, behind a link, or in an earlier message."""


def presents_a_chart(draft: str) -> bool:
    head = draft[:20_000].lower()
    if not any(word in head for word in ("chart", "graph", "图")):  # most replies are spared the pattern
        return False
    return bool(re.search(_PRESENTS_A_CHART, head)) and not re.search(_IS_ELSEWHERE, head)


def _chart_without_a_page(turn: Turn, draft: str) -> bool:
    """What a tool sent or saved may be the chart, and so may what a command made."""
    return presents_a_chart(draft) and not any(item.deeds or item.tool == "exec" for item in turn.journal.records())


NUDGES = (
    Rule(
        "chart",
        _chart_without_a_page,
        "It presents a chart, but no tool drew one. Call render_page now if you have it, or do not say so.",
        "render_page",
        Phrase("⚠ In fact no chart was drawn.", "⚠ 实际上并没有画图。"),
    ),
    Rule(
        "figures",
        _figures_without_a_page,
        "It holds a table's worth of figures, which is hard to read on a phone. "
        "Unless the user wants plain text, call render_page with them, and keep only the main point for the reply.",
        "render_page",
    ),
)
