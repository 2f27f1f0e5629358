import pytest

from tests.browser import tab
from tests.pages.rig import drawn_charts, render

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]
LINE = {
    "x": MONTHS,
    "series": [
        {"name": "This year", "values": [12400, 15100, 14200, 18900, 22300, 21050]},
        {"name": "Last year", "values": [11000, 11800, None, 13900, 15200, 16800]},
    ],
    "unit": "€",
}
BAR = {"x": MONTHS, "series": [{"name": "Distance", "values": [42, 55.5, "61", 38, 74, 90]}], "unit": "km"}
COSTS = {"Rent": 1150, "Groceries": 420, "Eating out": 185, "Transport": 96, "咖啡和茶": 64, "Other": 30}
PIE = {"items": [{"name": name, "value": value} for name, value in COSTS.items()]}
RADAR = {
    "indicators": [
        {"name": name, "max": 10} for name in ["Battery", "Performance", "Screen", "Weight", "Value for money"]
    ],
    "series": [{"name": "Laptop A", "values": [9, 7, 8, 9, 5]}, {"name": "Laptop B", "values": [6, 9, 7, 5, 8]}],
}
TABLE = {
    "columns": ["City", "People", "Founded", "Growth", "Known for"],
    "rows": [
        ["Oslo", 717710, 1040, "+1.2%", "Museums"],
        ["Bergen", 291940, 1070, "+0.9%", "Rain"],
        ["Tromsø", 78745, None, "-0.1%", "Northern lights"],
    ],
}
SIDEWAYS = {"x": list(COSTS), "series": [{"name": "Change", "values": [50, -32, 18, -6, 12, 3]}]}
REPORT = {
    "sections": [
        {
            "heading": "Summary",
            "content": "Spending is **4% down**.\n\n- Rent rose\n- Groceries fell\n\n|A|B|\n|-|-:|\n|x|1|",
        },
        {"heading": "Where it went", "chart": {"type": "pie", "data": PIE}},
        {"heading": "Against last month", "content": "In euros.", "chart": {"type": "Bar", "data": SIDEWAYS}},
    ]
}
PAGES = {
    "line": (LINE, 1),
    "bar": (BAR, 1),
    "pie": (PIE, 1),
    "radar": (RADAR, 1),
    "table": (TABLE, 0),
    "report": (REPORT, 2),
}
HOSTILE = "\"'></script><img src=x onerror=alert(1)>{a|b}{c}"


@pytest.mark.parametrize("template", PAGES)
def test_every_page_is_drawn_on_a_phone_and_follows_it_into_the_dark(office, browser, template):
    data, charts = PAGES[template]
    link = render(office, template, data, title=f"The first half, as a {template}", desc="January to June 2026")
    with tab(browser, device_scale_factor=1.5) as seen:
        seen.page.goto(link)
        for scheme, paper in [("light", "rgb(244, 243, 239)"), ("dark", "rgb(15, 18, 24)")]:
            seen.page.emulate_media(color_scheme=scheme)
            seen.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert seen.page.evaluate("getComputedStyle(document.body).backgroundColor") == paper
            assert drawn_charts(seen) == charts and not seen.scrolls_sideways()
            seen.screenshot(f"{template}-{scheme}")
        assert seen.problems == [] and seen.requests == [link]


def test_a_table_too_wide_for_a_phone_scrolls_by_itself(office, browser):
    wide = {"columns": ["Shop", *MONTHS], "rows": [["Oslo", *LINE["series"][0]["values"]], ["Bergen", *[123456] * 6]]}
    with tab(browser) as seen:
        seen.page.goto(render(office, "table", wide))
        seen.screenshot("wide")
        assert seen.page.locator(".scroll").evaluate("box => box.scrollWidth > box.clientWidth")
        assert not seen.scrolls_sideways()


def test_hostile_labels_stay_text_everywhere_and_in_tooltips(office, browser):
    series = [{"name": HOSTILE, "values": [5, 5, 5]}] * 2
    axes = {"x": [HOSTILE] * 3, "series": series, "unit": HOSTILE}
    figures = {
        "line": axes,
        "bar": axes,
        "pie": {"items": [{"name": HOSTILE, "value": 1}] * 3},
        "radar": {"indicators": [{"name": HOSTILE}] * 3, "series": series},
        "table": {"columns": [HOSTILE], "rows": [[HOSTILE]]},
    }
    content = f"{HOSTILE} [a](javascript:alert(1)) ![b]({office.url}/health)"
    sections = [{"heading": HOSTILE, "content": content, "chart": {"type": t, "data": d}} for t, d in figures.items()]
    link = render(office, "report", {"sections": sections}, title=HOSTILE, desc=HOSTILE)
    # Without the policy, so that it is the escaping that is tested.
    with tab(browser, bypass_csp=True) as seen:
        seen.page.goto(link)
        assert drawn_charts(seen) == 4
        for figure, (x, y) in zip(
            seen.page.locator("figure").all(), [(0.5, 0.4), (0.6, 0.4), (0.53, 0.2), (0.5, 0.4)], strict=True
        ):
            box = figure.locator("canvas").bounding_box()
            figure.locator("canvas").hover(position={"x": box["width"] * x, "y": box["height"] * y})
            assert figure.locator(".tip b").text_content() == HOSTILE
        assert seen.page.title() == HOSTILE == seen.page.locator("td").last.inner_text()
        assert seen.page.locator("img, a[href^=javascript]").count() == 0 and not seen.scrolls_sideways()
        assert seen.problems == [] and seen.requests == [link]


def test_a_tooltip_and_the_legend_work_under_the_policy(office, browser):
    with tab(browser) as seen:
        seen.page.goto(render(office, "line", LINE))
        seen.page.get_by_role("button", name="Last year").click()
        seen.page.locator("canvas").hover(position={"x": 290, "y": 100})
        assert seen.page.locator(".tip").inner_text().split("\n") == ["Jun", "This year: 21,050 €"]
        seen.screenshot("tooltip")
        assert seen.problems == []


def test_a_long_line_of_values_with_gaps_between_them_is_not_blank(office, browser):
    weights = {"x": list(range(60)), "series": [{"name": "Weight", "values": [70, None, 71, None] * 15}]}
    with tab(browser) as seen:
        seen.page.goto(render(office, "line", weights))
        assert drawn_charts(seen) == 1


def test_the_figures_need_no_script(office, browser):
    with tab(browser, java_script_enabled=False) as seen:
        seen.page.goto(render(office, "pie", PIE))
        assert "Rent\t1,150\t59.1%" in seen.text()


def test_without_a_public_address_the_page_is_one_file_that_loads_nothing(office, browser, tmp_path):
    office.restart(page_base_url=None).call("render_page", title="跑步 / km", template="bar", data=BAR)
    [message] = [message for message in office.sent() if message.attachments]
    assert message.attachments[0]["name"] == "跑步-km.html"
    (file := tmp_path / "page.html").write_bytes(message.file())
    with tab(browser, offline=True) as seen:
        seen.page.goto(file.as_uri())
        assert drawn_charts(seen) == 1 and seen.problems == [] and seen.requests == [file.as_uri()]
