import json
from dataclasses import replace

import pytest

from office.core.errors import OfficeError
from office.pages.shapes import EXAMPLES, parts_of
from tests.fakes.server import Answer, FakeServer
from tests.harness import MEMBER, days, hours
from tests.pages.rig import echarts_file, local_link, render
from tools_page import holds_a_table, presents_a_chart

BAR = json.loads(EXAMPLES["bar"])
FIGURES = "\n".join(f"- Month {n}: {n},200 EUR" for n in range(1, 7))


class Mirror(FakeServer):
    def __init__(self, *answers):
        self.answers = list(answers)
        super().__init__()

    def handle(self, request):
        return self.answers.pop(0)


def files(office):
    return list(office.workspace.glob("pages/*"))


@pytest.mark.parametrize("template", ["bar", "line", "pie"])
def test_plain_labels_and_figures_are_a_chart(office, template):
    page = office.http.get(render(office, template, {"Mon": 4, "x": 2.5})).text
    assert "<td>Mon</td>" in page and "<td>x</td>" in page and "2.5" in page


def test_a_reports_arithmetic_and_file_names_keep_their_marks(office):
    link = render(office, "report", {"sections": [{"content": "**Sum:** 2*3*4, in __init__.py"}]})
    assert "<strong>Sum:</strong> 2*3*4, in __init__.py" in office.http.get(link).text


def test_a_report_keeps_masks_and_signs(office):
    link = render(office, "report", {"sections": [{"content": "王**，李** 138****5678, 139****1234\n+ 5 kg\n- 3 kg"}]})
    page = office.http.get(link).text
    assert (
        "<p>王**，李** 138****5678, 139****1234</p>" in page and "<li>+ 5 kg</li>" in page and "<li>- 3 kg</li>" in page
    )


@pytest.mark.parametrize(
    "table", ["| a | b |\n|---|---|\n| x | 1 | 999 |", "a | b\n--|--\nx | 1 | 999", "> |a|b|\n> |-|-|\n> |x|1|999|"]
)
def test_a_reports_table_keeps_the_cells_beyond_its_headings(office, table):
    page = office.http.get(render(office, "report", {"sections": [{"content": table}]})).text.replace("\n", "")
    assert "<th>a</th><th>b</th><th></th></tr>" in page and "<td>x</td><td>1</td><td>999</td></tr>" in page


@pytest.mark.parametrize(
    ("units", "common", "names", "unit"),
    [
        (["万元", "%"], "", ["a (万元)", "b (%)"], ""),
        ([None, "%"], "kg", ["a (kg)", "b (%)"], ""),
        (["kg", None], "", ["a (kg)", "b"], ""),
        (["kg", "kg"], "", ["a", "b"], "kg"),
    ],
)
def test_a_series_may_have_its_own_unit(units, common, names, unit):
    series = [{"name": name, "values": [1], "unit": own} for name, own in zip("ab", units, strict=True)]
    [part] = parts_of("bar", {"x": ["May"], "series": series, "unit": common})
    assert ([item.name for item in part.figure.series], part.figure.unit, part.left_out) == (names, unit, [])


TOTALLED = {"columns": ["n", "x"], "rows": [["a", 1]], "unit": "万元", "total": ["T", 1], "note": None}


@pytest.mark.parametrize(
    ("template", "data", "keys"),
    [
        ("table", TOTALLED, "unit, total"),
        ("report", {"sections": [{"chart": {"type": "Table", "data": TOTALLED}}] * 2, "end": "x"}, "unit, total, end"),
        ("pie", {"items": [{"name": "a", "value": 1, "colour": "red"}]}, "colour"),
        ("pie", {"a": 1, "b": 2}, ""),
        ("bar", BAR, ""),
    ],
)
def test_the_model_is_told_which_keys_a_page_does_not_show(office, template, data, keys):
    told = office.call("render_page", title="Tea", template=template, data=data)
    assert told.startswith("The page is ready") and told.partition("keys of data: ")[2].partition(".")[0] == keys


@pytest.mark.parametrize(
    ("heading", "shown"),
    [
        *((heading, "100080") for heading in ["Phone", "Zip code", "order_id", "Account No.", "手机号", "邮编"]),
        *((heading, "100,080") for heading in ["Paid", "Hotel", "Phone sales", "Number of people", "手机销量"]),
    ],
)
def test_only_amounts_get_thousands_commas(office, heading, shown):
    link = render(office, "table", {"columns": ["Name", heading], "rows": [["Li", 100080]]})
    assert f">{shown}</td>" in office.http.get(link).text


def test_a_page_is_served_under_a_strict_policy_until_it_expires(office):
    link = render(office, "bar", BAR)
    assert office.sent()[-1].text.endswith("(until 2026-11-19)")
    response = office.http.get(link)
    policy = response.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "sandbox allow-scripts" in policy
    assert response.headers["Content-Encoding"] == "gzip" and "<td>Mon</td>" in response.text
    assert office.http.get(link[:-1]).status_code == 404
    office.clock.advance(days(30))
    gone = office.http.get(link)
    assert gone.status_code == 404 and "It has expired" in gone.text


def test_the_daily_chore_deletes_expired_pages_and_their_files(office):
    office.restart(page_base_url=None, page_days=2).call("render_page", title="Tea", template="bar", data=BAR)
    office.advance(days(1), at_least=hours(6))
    assert len(files(office)) == 1
    office.advance(days(2), at_least=hours(6))
    assert files(office) == [] and office.store.all("SELECT * FROM pages") == []


def test_forgetting_rewrites_only_that_persons_pages_and_their_files(office):
    theirs = render(office, "bar", BAR, title="Secret bar", sender=MEMBER).rpartition("/")[2]
    office.restart(page_base_url=None).call("render_page", title="Secret bar", template="bar", data=BAR)
    for erase in office.daemon.erasers:
        erase(office.daemon.people.get("owner"), lambda text: text.replace("Secret", "[forgotten]").replace("bar", "x"))
    assert "<h1>[forgotten] x</h1>" in files(office)[0].read_text()
    assert office.store.value("SELECT count(*) FROM pages WHERE page LIKE '%Secret%'") == 1
    assert "Secret" in office.http.get(f"{office.url}/p/{theirs}").text


def test_a_pie_whose_only_figure_was_forgotten_still_opens(office):
    link = render(office, "pie", {"items": [{"name": "Salary", "value": 4711}]})
    for erase in office.daemon.erasers:
        erase(office.daemon.people.get("owner"), lambda text: text.replace("4711", "[forgotten]"))
    page = office.http.get(link)
    assert page.status_code == 200 and "<td>Salary</td>" in page.text and "4,711" not in page.text


def test_a_key_never_reaches_a_page(office):
    assert office.model.api_key not in office.http.get(render(office, "bar", BAR, desc=office.model.api_key)).text


def test_a_call_that_runs_again_after_a_crash_makes_no_second_page(office):
    office.say("hi")
    turn, tool = replace(office.daemon.turns.get(1), call_id="call_1"), office.daemon.toolbox.all()["render_page"]
    first, second = (tool.run(turn, {"title": "Tea", "template": "bar", "data": BAR}) for _ in range(2))
    assert first == second


def test_echarts_is_checked_by_its_hash_and_downloaded_once(office):
    script = echarts_file().read_bytes()
    with Mirror(Answer(b"", 429), Answer(script[:-1] + b"!"), Answer(script)) as mirror:
        office.restart(echarts_source=f"{mirror.url}/echarts.min.js")
        for why in ["could not be fetched", "is not the file"]:
            page = office.http.get(render(office, "bar", BAR)).text
            assert "no chart" in office.sent()[-1].text and why in office.sent()[-1].text
            assert "<script>" not in page and "<details open>" in page
        render(office, "bar", BAR)
    assert script in office.http.get(render(office.restart(), "bar", BAR)).content


def test_a_path_that_is_not_echarts_fails_the_health_check(office):
    office.restart(echarts_source="config.json")
    [finding] = [item for check in office.daemon.checks for item in check("en") if item.subject == "pages"]
    assert finding.level == "warning"


@pytest.mark.parametrize("template", EXAMPLES)
def test_the_wrong_shape_gets_an_example_that_works(template):
    with pytest.raises(OfficeError) as error:
        parts_of(template, {"labels": ["a"], "data": [1]})
    assert parts_of(template, json.loads(str(error.value).partition("write it like ")[2]))


@pytest.mark.parametrize(
    ("template", "data", "said"),
    [
        ("line", {"x": [1, 2], "series": [{"name": "a", "values": [1]}]}, "'a' has 1 values for 2 labels"),
        ("line", {"x": [1], "series": [{"values": ["1,200"]}]}, "'1,200' is not a plain number"),
        ("bar", {"x": [1], "series": [{"values": ["NaN"]}]}, "not a plain number"),
        ("bar", {"x": [1], "series": [{"values": [None]}]}, "there are no values"),
        ("bar", {"x": [], "series": []}, "takes 1 to 100 labels"),
        ("pie", {"items": [{"name": "a", "value": -1}]}, "needs positive values"),
        ("radar", {"indicators": [{"name": "a", "max": 5}] * 3, "series": [{"values": [1, 2, 9]}]}, "its max of 5"),
        ("table", {"columns": ["a", "b"], "rows": [[1, 2], [1]]}, "row 2 has 1 cells for 2 columns"),
        ("table", {"columns": ["a"], "rows": [["x" * 300_000]]}, "over the limit"),
        ("report", {"sections": [{"heading": "a", "text": "b"}]}, "unknown field `text`"),
        ("report", {"sections": [{"chart": {"type": "map", "data": {}}}]}, "Use line, bar, pie, radar or table"),
        ("report", {"sections": [{"chart": {"type": "pie", "data": BAR}}]}, "section 1's chart.*For pie"),
    ],
    ids=range(12),
)
def test_bad_data_is_named(template, data, said):
    with pytest.raises(OfficeError, match=said):
        parts_of(template, data)


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (FIGURES, True),
        ("| City | 2024 | 2025 | 2026 |\n|-|-|-|-|\n| Oslo | 1 | 2 | 3 |\n| Bergen | 4.5 | 5 | 6 |", True),
        ("一月：120 万；二月：135 万；三月：150 万；四月：90 万；五月：88 万；六月：160 万", True),
        ("Rent: 900\nFood: 300", False),
        (f"```\n{FIGURES}\n```", False),
        ("\n".join(f"{n}. Step: stir for {n} minutes and then let it rest" for n in range(1, 9)), False),
        ("\n".join(f"- Call {name}: 2026-10-21 09:30" for name in "ABCDEFG"), False),
        ("\n".join(f"- {name}: +49 30 555 0100" for name in "ABCDEFG"), False),
        ("\n".join(f"- {n}00 g flour" for n in range(1, 9)), False),
    ],
    ids=range(9),
)
def test_what_counts_as_a_tables_worth_of_figures(draft, expected):
    assert holds_a_table(draft) == expected


def test_a_draft_full_of_figures_is_sent_back_for_a_page(office):
    office.model.says(FIGURES).calls("render_page", title="Sales", template="bar", data=BAR).says("June was best.")
    reply = office.say("how were sales?")
    assert reply.startswith("June was best.") and office.http.get(local_link(office, reply)).is_success
    assert "render_page" in office.offered()


def test_a_model_that_insists_on_its_figures_is_let_through(office):
    office.model.says(FIGURES).says(FIGURES)
    assert office.say("as plain text, please") == FIGURES


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("Sure: [chart]", True),
        ("[Updated line chart]", True),
        ("Here’s the updated bar chart.", True),
        ("I've redrawn your graph with May in it.", True),
        ("好的，[折线图]", True),
        ("加上五月后的折线图如下", True),
        ("已重新绘制了柱状图", True),
        ("Shall I draw a chart?", False),
        ("A bar chart suits that better than a pie.", False),
        ("Here is the plot of Hamlet, in short.", False),
        ("Here is the chart:\n```\nMay ###\n```", False),
        ("Here is a conversion chart:\n| cups | ml |\n|-|-|\n| 1 | 240 |", False),
        ("Here is the chart again: https://example.com/p/1", False),
        ("折线图适合看走势。", False),
        ("Here's a breakdown of the chart you sent.", False),
        ("这是一张折线图，显示了销量上升。", False),
        ("Click [Insert] then [Chart].", False),
        ("点击【插入】，选择【柱状图】。", False),
        ("Here's a simple chore chart:", False),
        ("I've updated the Helm chart.", False),
        ("I drew the chart with the figures that you gave me earlier.", False),
    ],
    ids=range(21),
)
def test_what_counts_as_presenting_a_chart(draft, expected):
    assert presents_a_chart(draft) == expected


def test_a_chart_that_was_only_talked_of_is_sent_back_to_be_drawn(office):
    said = "Here is your chart."
    office.model.says(said).calls("render_page", title="Sales", template="bar", data=BAR).says(said)
    reply = office.say("draw the sales")
    assert "⚠" not in reply and office.http.get(local_link(office, reply)).is_success


def test_a_chart_that_is_still_not_drawn_is_owned_up_to(office):
    office.model.says("[chart]").says("[chart]")
    assert office.say("draw the sales").endswith("⚠ In fact no chart was drawn.")


@pytest.mark.parametrize(
    ("claim", "is_backed"),
    [
        ("Updated.", True),
        ("I've updated the expenses chart.", True),
        ("已更新图表内容。", True),
        ("I've updated your reminder.", False),
        ("I've moved it to 4pm.", False),
        ("I've updated the CSV and the chart.", False),
    ],
)
def test_a_chart_that_was_drawn_again_may_be_called_updated(office, claim, is_backed):
    office.model.calls("render_page", title="Sales", template="bar", data=BAR).says(claim).says(claim)
    assert ("⚠" not in office.say("I left out May, redo it")) is is_backed
