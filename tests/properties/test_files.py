"""The files that people write and send: config, YAML, skills, workflows, tables, chart data and memory imports."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
from datetime import UTC, datetime, timedelta
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest
import yaml
from hypothesis import assume, given
from hypothesis import strategies as st

from office import CODE_ROOT
from office.chat.people import Person
from office.core import config, marks
from office.core.errors import OfficeError, UsageError
from office.core.text import decode
from office.core.workspace import OutsideWorkspace, Workspace
from office.media.child.readers import text_of
from office.pages import shapes
from office.plans import spec, workflows
from office.recall import transfer
from office.toolkit.skills import Skills
from office.toolkit.tool import ToolError
from office.toolkit.yaml_text import read_yaml
from tests.properties.strategies import PHRASES, TEXT, WORDS, damaged, json_values, soup
from xiaowang import Config

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path.resolve())


# The config

CONFIG = {
    "port": 8080,
    "timezone": "Europe/Berlin",
    "owner_ids": ["webhook:ana"],
    "models": {"default": "main", "providers": {"main": {"api_base": "https://example.com/v1", "model": "m"}}},
    "messaging": {"webhook": {"secret": "s"}, "telegram": {"token": "1:a", "poll_seconds": 5}},
    "memory": {"retrieve_top_k": 5, "embedding_api": {"api_base": "https://example.com/v1", "model": "m"}},
    "mcp_servers": {"time": {"command": "uvx", "args": ["mcp-server-time"], "env": {"A": "b"}, "timeout": 30}},
}
EXPANDABLE = soup("$", "{", "}", "${ONE}", "\\1", "a", " ", "é")


@given(st.lists(soup("$ ", "{", "}", "\\1", "a", "é"), min_size=1, max_size=4), EXPANDABLE)
def test_each_variable_in_the_config_is_replaced_once_and_all_else_is_kept(texts, value):
    with patch.dict(os.environ, ONE=value):
        assert config.parse({"console_token": "x" * 16 + "${ONE}".join(texts)}, Config).console_token == (
            "x" * 16 + value.join(texts)
        )


@given(damaged(st.just(CONFIG)))
def test_a_damaged_config_is_read_or_refused_with_the_name_of_what_was_changed(data):
    try:
        config.parse(data, Config)
    except UsageError as error:
        assert any(key in str(error) for key in CONFIG if json.dumps(data.get(key)) != json.dumps(CONFIG[key]))


@given(st.sampled_from([name for name in Config.__struct_fields__ if len(name) > 6]), st.data())
def test_a_key_that_lacks_a_letter_is_refused_with_its_right_spelling(key, data):
    at = data.draw(st.integers(0, len(key) - 1))
    with pytest.raises(UsageError, match=f"Did you mean '{key}'"):
        config.parse({key[:at] + key[at + 1 :]: 1}, Config)


@given(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.lists(PHRASES, min_size=1, max_size=4).map("\r\n".join))
def test_text_is_read_back_however_it_was_saved(encoding, text):
    assert decode(text.encode(encoding)) == text


# YAML, skills and workflows

LINE = st.text(st.characters(exclude_categories=["Cs", "Cc", "Zl", "Zp", "Cn"]), max_size=12)
YAMLISH = soup("no", "09:00", "~", "1e3", "null", ": ", " #", "- ", "{{a}}", "'", '"', "\n", "*", "&", "|", most=4)


@given(json_values(LINE | YAMLISH, WORDS), st.booleans(), st.sampled_from(["\n", "\r\n"]))
def test_yaml_from_the_library_is_read_back_with_every_value_as_text(value, flow, newline):
    written = yaml.safe_dump(json.loads(json.dumps({"key": value})), default_flow_style=flow, allow_unicode=True)
    assert read_yaml(written.replace("\n", newline)) == {"key": value}


@given(PHRASES, PHRASES)
def test_a_value_that_needs_quotes_is_read_without_them(one, other):
    values = [f"{one}: {other}", f"{{{{name}}}} {one}", f"{one}:"]
    assert read_yaml("".join(f"- desc: {value}\n" for value in values)) == [{"desc": value} for value in values]


YAML_SOUP = soup(
    *("a", ": ", ":", "\n", "  ", "- ", "[", "]", "{", "}", "{{a}}", '"', "'", "&x ", "*x", "!", "? ", "---", "|", "%"),
    *("\t", "\x00", "\x85", '"\\ud83d"', '"\\U99999999"'),
)


@given(YAML_SOUP)
def test_any_yaml_is_text_that_can_be_stored_or_a_plain_error(text):
    try:
        value = read_yaml(text)
    except ValueError as error:
        assert re.search(r"line \d|control character", str(error))
    else:
        assert json.loads(json.dumps(value, ensure_ascii=False).encode()) == value


def scanned(workspace, text):
    (folder := workspace.root / "skills" / "sample").mkdir(parents=True, exist_ok=True)
    (folder / "SKILL.md").write_bytes(text.encode())
    [skill] = Skills(office=None).scan(workspace)
    return skill


@given(PHRASES, YAMLISH, soup("---", "\n", "# Steps", "a: b", " "), st.sampled_from(["\n", "\r\n"]))
def test_a_skill_is_read_back_whatever_its_description_and_body_hold(workspace, words, odd, body, newline):
    facts = yaml.safe_dump({"name": "trip", "description": f"{words} {odd}"}, allow_unicode=True)
    skill = scanned(workspace, f"---\n{facts}---\n{body}".replace("\n", newline))
    assert (skill.name, skill.description, skill.body) == ("trip", " ".join(f"{words} {odd}".split()), body.strip())


@given(YAML_SOUP)
def test_any_front_matter_gives_a_skill_or_says_why_not(workspace, text):
    skill = scanned(workspace, f"---\ndescription: {text}\n---\nSteps")
    assert bool(skill.description) != bool(skill.problem)


@given(st.lists(st.sets(st.integers(0, 4), max_size=2), min_size=1, max_size=5))
def test_a_workflow_is_taken_exactly_when_its_steps_can_be_put_in_order(graph):
    steps = [{"id": f"s{n}", "desc": "go", "depends_on": [f"s{m}" for m in needs]} for n, needs in enumerate(graph)]
    done = set()
    for _ in graph:
        done |= {step for step, needs in enumerate(graph) if needs <= done}
    if len(done) < len(graph):
        with pytest.raises(ToolError, match=r"cycle: s\d|depends on 's\d'"):
            workflows.parse("flow", yaml.safe_dump(steps))
    else:
        order = list(spec.ancestors(workflows.parse("flow", yaml.safe_dump(steps)).specs))
        assert all(order.index(name) < order.index(step["id"]) for step in steps for name in step["depends_on"])


WORKFLOW = {
    "inputs": {"city": "Oslo"},
    "steps": [
        {"id": "a", "tool": "exec", "args": {"command": "echo {{city}}"}, "wait": "2h"},
        {"id": "b", "desc": "Sum up {{a}}", "depends_on": ["a"], "until": "09:00"},
    ],
}


@given(damaged(st.just(WORKFLOW)))
def test_a_damaged_workflow_is_refused_or_each_step_can_start(data):
    try:
        flow = workflows.parse("flow", yaml.safe_dump(data))
    except ToolError as error:
        assert str(error).endswith((".", "?"))
    else:
        values = dict.fromkeys([*flow.inputs, *(step.id for step in flow.specs)], "x")
        for step in flow.specs:
            assert spec.arguments(step, values).keys() == step.args.keys() and spec.wake_time(step, {}, 0, BERLIN) >= 0


@given(st.integers(0, 300), st.integers(0, 23), st.integers(0, 59))
def test_a_step_wakes_after_its_wait_or_at_its_time(days, hours, minutes):
    now = datetime(2026, 10, 20, tzinfo=BERLIN)
    length = timedelta(days, hours=hours, minutes=minutes)
    for wait in (
        f"{days}d{hours}h{minutes}m",
        f"{days} Days, {hours} hours {minutes} min",
        f"{days}天{hours}小时{minutes}分",
    ):
        assert spec.wake_time(spec.Spec("a", wait=wait), {}, 0, BERLIN) == length.total_seconds()
    then = now + length
    for until in (f"{then:%Y-%m-%d %H:%M}", f"{then.year}/{then.month}/{then.day} {hours}：{minutes:02}"):
        assert spec.wake_time(spec.Spec("a", until=until), {}, now.timestamp(), BERLIN) == then.timestamp()


@given(soup("'", '"', "$(echo no)", "`echo no`", "$HOME", ";", "\n", "\\", " ", "*", "{{a}}", "é"))
def test_a_value_reaches_a_shell_command_as_one_word_of_text(value):
    step = spec.Spec("b", tool="exec", args={"command": f"printf {shlex.quote('[%s]')} {{{{a}}}}"})
    command = spec.arguments(step, {"a": value})["command"]
    assert subprocess.run(["sh", "-c", command], capture_output=True, check=True).stdout.decode() == f"[{value}]"


# Tables and charts

CELLS = soup("a", "牛奶", "1.5", " ", ",", ";", '"', "|", "\n", "\t", most=3)


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=5), st.sampled_from(",;\t|"))
def test_a_csv_file_keeps_each_cell_in_its_column(workspace, rows, separator):
    rows, written = [["Item", "Count", "Note"], *rows], io.StringIO()
    csv.writer(written, delimiter=separator).writerows(rows)
    (path := workspace.root / "a.csv").write_bytes(written.getvalue().encode())
    read = csv.reader(io.StringIO(text_of(path, name="a.csv", most=10**6, patience=60)))
    tidy = [[" ".join(cell.split()) for cell in row] for row in rows]
    assert [[*row, "", ""][:3] for row in read] == [row for row in tidy if any(row)]


@given(st.dictionaries(PHRASES, st.integers(-(10**9), 10**9) | st.floats(-1e9, 1e9), min_size=1), st.booleans())
def test_a_chart_has_the_labels_and_the_numbers_that_were_given(points, as_strings):
    values = [str(value) if as_strings else value for value in points.values()]
    [part] = shapes.parts_of("line", {"x": list(points), "series": [{"name": "n", "values": values}]})
    assert (part.figure.labels, part.figure.series[0].values) == (list(points), list(points.values()))


@given(st.sampled_from(sorted(shapes.EXAMPLES)), st.data())
def test_damaged_chart_data_is_drawable_or_refused_with_what_to_write(template, data):
    try:
        parts = shapes.parts_of(template, data.draw(damaged(st.just(json.loads(shapes.EXAMPLES[template])))))
    except OfficeError as error:
        assert "write it like {" in str(error) or "Use line, bar" in str(error)
    else:
        for figure in (part.figure for part in parts):
            assert all(len(series.values) == len(figure.labels) for series in getattr(figure, "series", []))
            assert all(len(row) == len(figure.columns) for row in getattr(figure, "rows", []))


@given(
    st.dictionaries(soup("a", "|", "/", "é", "_", most=4).filter(bool), soup("a", "|", " ", "`", "\n", marks.END)), TEXT
)
def test_a_code_map_is_read_back_and_the_text_around_it_is_untouched(workspace, rows, prose):
    (path := workspace.root / "map.md").write_bytes(prose.encode())
    marks.write_map(path, {"old.py": "gone"})
    marks.write_map(path, rows)
    tidy = {name: " ".join(does.split()).replace("<", "&lt;") for name, does in rows.items()}
    assert marks.read_map(path) == tidy and path.read_bytes().startswith(prose.encode())


# Memory imports, and the names of files

PERSON = Person("owner", "owner", Workspace(CODE_ROOT), BERLIN, "en")
MOMENTS = st.integers(0, 4 * 10**9).map(lambda seconds: datetime.fromtimestamp(seconds, UTC).isoformat())
LINES = st.fixed_dictionaries(
    {"id": WORDS, "time": MOMENTS, "speaker": WORDS, "text": (TEXT | st.just("a\u2028b\x85c")).filter(str.strip)}
)


@given(st.lists(LINES, max_size=4), st.sampled_from(["\n", "\r\n"]))
def test_an_import_keeps_every_line_and_its_export_reads_the_same(lines, newline):
    items, problems = transfer.read(newline.join(json.dumps(line, ensure_ascii=False) for line in lines), PERSON)
    assert not problems
    assert [item.text for item in items] == [line["text"] for line in sorted(lines, key=lambda line: line["time"])]
    exported = "\n".join(json.dumps(transfer.exported(item, PERSON)) for item in items)
    assert transfer.read(exported, PERSON) == (items, [])


@given(LINES, damaged(LINES).map(json.dumps) | soup("{", "}", '"', "[", "x", "\\"))
def test_a_bad_line_is_named_and_takes_no_good_one_with_it(good, bad):
    assume(bad)
    items, problems = transfer.read("\n".join([json.dumps(good), bad, json.dumps(good)]), PERSON)
    assert len(items) + len(problems) == 3 and all(problem.startswith("line 2: ") for problem in problems)


NAMES = TEXT | soup("..", "/", "\\", ".", "~", "\0", "a", "名" * 50, "𠀀" * 50, " ", "-", most=6)


@given(NAMES)
def test_a_received_file_lands_in_its_folder_under_any_name(workspace, name):
    path = workspace.root / workspace.receive(name, b"data")
    assert path.parent == workspace.root / "received" and path.read_bytes() == b"data"


@given(NAMES)
def test_no_path_leads_out_of_the_workspace(workspace, name):
    try:
        assert os.path.commonpath([os.path.realpath(workspace.resolve(name)), workspace.root]) == str(workspace.root)
    except OutsideWorkspace as error:
        assert repr(name) in str(error)
