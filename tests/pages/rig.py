"""Making pages and looking at them."""

import os
import re
from pathlib import Path

from office.pages import echarts
from tests.needs import need

COLOURED_PIXELS = """canvas => {
    const copy = Object.assign(document.createElement("canvas"), {width: canvas.width, height: canvas.height});
    copy.getContext("2d").drawImage(canvas, 0, 0);
    const data = copy.getContext("2d").getImageData(0, 0, copy.width, copy.height).data;
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += data[at + 3] > 200 && Math.abs(data[at] - data[at + 2]) > 80;
    return count;
}"""


def echarts_file():
    need(path := os.environ.get("XIAOWANG_ECHARTS"), f"XIAOWANG_ECHARTS, the path of a copy of {echarts.SOURCE}")
    return Path(path)


def local_link(office, reply):
    """The link in a reply, as a reverse proxy would pass it on."""
    return office.url + re.search(r"https://pages\.example(/p/[0-9a-f]{32}) ", reply)[1]


def render(office, template, data, title="Tea", sender="ana", **more):
    office.call("render_page", sender=sender, title=title, template=template, data=data, **more)
    return local_link(office, office.sent()[-1].text)


def drawn_charts(seen):
    """How many canvases hold more than grey axes and labels."""
    return sum(canvas.evaluate(COLOURED_PIXELS) > 300 for canvas in seen.page.locator("figure canvas").all())
