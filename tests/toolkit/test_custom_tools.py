"""Tools that the agent writes, in a whole daemon and the real sandbox."""

import gzip
import re

import pytest

from office.core.marks import MAP_FILE, read_map
from tests.harness import MEMBER, days, hours, minutes, wait_until
from tests.needs import need_program

KEY = "wk-0123456789abcdef"

ADD = '''
from office.toolkit.tool import ToolError, tool

@tool()
def add(a: int, b: int = 1) -> str:
    """Add two numbers."""
    print("chatter")
    if a < 0:
        raise ToolError("Give a positive number.")
    return str(a + b)
'''


@pytest.fixture(autouse=True)
def bubblewrap():
    need_program("bwrap")


def function(name, body, parameters=""):
    return f'@tool()\ndef {name}({parameters}) -> str:\n    """Does {name}."""\n    ' + body.replace("\n", "\n    ")


def approve(office):
    return office.say(re.search(r"/approve \w+", office.sent("/approve")[-1].text)[0])


def install(office, name, code, **more):
    office.call("create_tool", name=name, code=code, **more)
    reply = approve(office)
    assert f"The tool {name} is ready" in reply
    return reply


def findings(office):
    return [item for check in office.daemon.checks for item in check("en") if item.subject.startswith("tool:")]


def test_a_tool_is_shown_approved_and_then_callable_at_once_and_after_a_restart(office):
    office.call("create_tool", name="add", code=f"```python\r\n{ADD}\r\n```")
    question = office.sent()[-1].text
    assert ADD.strip() in question
    assert "Network: no. Secrets: none.\nIt passed a trial in the sandbox." in question
    assert "no tool 'add'" in office.call("add", a=1)
    assert not (office.home.root / "custom_tools").exists()

    office.model.calls("add", a="2", b=3).says("It is 5.")
    assert approve(office) == "It is 5.\n\n✓ The tool add is ready (version 1)\n✓ Ran add"
    assert office.tool_results()[-1] == "5"
    assert office.last_request["tools"][-1]["function"] == {
        "name": "add",
        "description": "Add two numbers.",
        "parameters": {
            "type": "object",
            "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}},
            "required": ["a"],
        },
    }
    office.restart()
    assert office.call("add", a=4) == "5"
    assert office.call("add", a=-1) == "Error: Give a positive number."
    assert "Bad arguments: a:" in office.call("add", a="many")
    assert read_map(office.workspace / MAP_FILE)["custom_tools/add.py"] == "Add two numbers."


def test_a_denied_tool_is_not_kept_and_its_trial_leaves_nothing(office):
    office.call("create_tool", name="mark", code=function("mark", "open('left.txt', 'w').write('x')"))
    office.say(re.search(r"/deny \w+", office.sent()[-1].text)[0])
    assert "no custom tools" in office.call("list_custom_tools")
    assert not (office.workspace / "left.txt").exists()


@pytest.mark.parametrize(
    ("code", "more", "error"),
    [
        ("def t(:", {}, "SyntaxError"),
        (function("t", "return missing"), {}, "line 4: return missing\nNameError"),
        (function("t", "return x.nope", "x: str"), {}, "AttributeError"),
        (function("t", "return str(1 / x)", "x: int"), {"example": {"x": 0}}, "ZeroDivisionError"),
        (function("t", "return x", "x"), {}, "Give each parameter a type"),
        (function("t", "return 'a'", "x: Literal[1, 2]"), {}, "cannot be offered to a model"),
        (function("other", "return 'a'"), {}, "must define the function"),
        ("def t() -> str:\n    return 'a'", {}, "docstring"),
        ("import no_such_module\n" + function("t", "return 'a'"), {}, "ModuleNotFoundError"),
        (function("t", "return 'a'").replace("()", "(network=True)", 1), {}, "to create_tool, not to @tool"),
        (function("t", "import os; os._exit(3)"), {}, "ended with status 3"),
        (function("t", "return 'a\u202e'"), {}, "would not see the character '\\u202e'"),
        (function("t", "return 'a'"), {"secrets": ["NOPE"]}, "no secret 'NOPE'"),
        ("#" * 20_000, {}, "under 12,000 characters"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_what_is_wrong_with_the_code_goes_back_to_the_model_and_not_to_the_owner(office, code, more, error):
    assert error in office.call("create_tool", name="t", code=code, **more)
    assert not office.sent("/approve")


def test_a_failure_that_made_up_arguments_may_have_caused_is_put_to_the_owner(office):
    office.call("create_tool", name="t", code=function("t", "return str(int(x))", "x: str"))
    assert "its trial failed, perhaps for want of real input" in office.sent("/approve")[0].text


@pytest.mark.parametrize("name", ["exec", "use_tools", "generate_video", "time__now", "../up", "class"])
def test_a_tool_cannot_take_the_name_of_a_built_in_or_of_a_server(office, name):
    assert re.search("built-in|name must be", office.call("create_tool", name=name, code=function("t", "return ''")))


def test_members_have_neither_the_tools_nor_the_making_of_them(office):
    install(office, "add", ADD)
    assert "not allowed" in office.call("add", sender=MEMBER, a=1)
    assert "not allowed" in office.call("create_tool", sender=MEMBER, name="add", code=ADD)


def test_a_tool_that_loops_eats_memory_exits_or_floods_harms_nothing(unstarted):
    office = unstarted.start(custom_tools={"timeout": 4})
    body = """import os, sys
while how == "loop": pass
if how == "memory": return str(len(bytearray(2 << 30)))
if how == "exit": sys.exit(2)
if how == "die": os._exit(0)
while how == "flood": print("x" * 10000)
return "fine"
"""
    install(office, "wild", function("wild", body, "how: str"))
    endings = {"loop": "after 4 s", "memory": "MemoryError", "exit": "SystemExit: 2", "die": "before it had"}
    for how, error in (endings | {"flood": "putting out more than"}).items():
        assert error in office.call("wild", how=how)
        office.say("/new")
    assert office.call("wild", how="well") == "fine"
    states = [state for [state] in office.query("SELECT state FROM calls WHERE tool = 'wild' ORDER BY rowid")]
    assert states == ["interrupted", "failed", "failed", "interrupted", "interrupted", "ok"]


LEDGER = '''
import atexit, csv, datetime, gzip, os, threading
from pathlib import Path

ROWS, PACKED = csv.writer(open("rows.csv", "a")), gzip.open("rows.gz", "wt")

def late():
    threading.main_thread().join()
    Path("thread").touch()

def note(what: str | int = "tea", die: bool = False):
    """Note it."""
    ROWS.writerow([what])
    PACKED.write("packed")
    threading.Thread(target=late).start()
    atexit.register(Path("handler").touch)
    if die:
        atexit.register(os.kill, os.getpid(), 9)
    yield {datetime.date(2027, 1, 4): what}
    yield os.environ["TZ"]
'''


def test_all_of_a_tools_work_is_done_before_it_counts_as_a_success(office):
    install(office, "note", LEDGER)
    assert office.call("note", what=5) == "[{datetime.date(2027, 1, 4): '5'}, 'Europe/Berlin']"
    assert (office.workspace / "rows.csv").read_text() == "5\n"
    assert gzip.decompress((office.workspace / "rows.gz").read_bytes()) == b"packed"
    assert (office.workspace / "thread").exists() and (office.workspace / "handler").exists()
    assert "outcome unknown" in office.call("note", die=True)


@pytest.mark.full
def test_a_thread_that_is_left_running_costs_neither_the_answer_nor_the_files(office):
    install(office, "note", LEDGER.replace("threading.main_thread().join()", "threading.Event().wait()"))
    assert "tea" in office.call("note")
    assert (office.workspace / "rows.csv").read_text() == "tea\n"
    assert gzip.decompress((office.workspace / "rows.gz").read_bytes()) == b"packed"


def test_a_tool_that_looks_for_the_config_finds_nothing(unstarted, monkeypatch):
    monkeypatch.setenv("SOME_OTHER_KEY", "not-in-the-config")
    office = unstarted.start(custom_tools={"secrets": {"WEATHER_KEY": KEY}})
    body = "import os\nreturn [os.listdir(home), os.path.exists(home + '/config.json'), dict(os.environ)]"
    install(office, "look", function("look", body, "home: str"))
    result = office.call("look", home=str(office.home.root))
    assert result.startswith('[["workspace"], false, {')
    assert not re.search("not-in-the-config|WEATHER_KEY|redacted", result)


def test_code_is_never_run_in_the_daemon(office, tmp_path):
    outside = tmp_path / "outside.txt"
    code = f"import contextlib\nwith contextlib.suppress(OSError): open({str(outside)!r}, 'w')\n{ADD}"
    install(office, "add", code)
    assert office.restart().call("add", a=1) == "2"
    assert not outside.exists()


def test_a_tool_gets_only_the_secrets_and_the_network_that_were_approved(unstarted):
    office = unstarted.start(custom_tools={"secrets": {"WEATHER_KEY": KEY, "OTHER": "other-0123456789"}})
    body = f"""import os, urllib.request
page = urllib.request.urlopen('{office.url}/health').read().decode()
return [page, len(os.environ['WEATHER_KEY']), os.environ['WEATHER_KEY'], 'OTHER' in os.environ]"""
    assert "set network to true" in office.call("create_tool", name="get", code=function("get", body))
    assert "holds a key" in office.call("create_tool", name="get", code=function("get", f"return '{KEY}'"))
    install(office, "get", function("get", body), network=True, secrets=["WEATHER_KEY"])
    assert "Network: YES. Secrets: WEATHER_KEY." in office.sent("/approve")[0].text

    office.model.calls("get").calls("get")
    office.say("twice")
    for result in office.tool_results()[-2:]:
        assert result.startswith("[Outside text")
        assert result.endswith(f'ok\\"}}", {len(KEY)}, "[redacted]", false]')

    (office.workspace / "received").mkdir()
    (office.workspace / "received/mail.txt").write_text("a stranger's words")
    office.model.calls("read_file", path="received/mail.txt").calls("get")
    assert "which has network access, after reading outside text" in office.say("read it")
    office.model.calls("get")
    assert re.fullmatch(r"(?s)✓ Ran get\nI need your approval .*after reading outside text.*", approve(office))
    assert "put WEATHER_KEY back" in office.restart(custom_tools={}).call("get")


def test_a_tool_cannot_be_altered_behind_the_approval(office):
    install(office, "add", "import colorsys\n" + ADD)
    file = office.home.root / "custom_tools/add.py"
    approved = file.read_text()
    assert "outside the workspace" in office.call("write_file", path="../custom_tools/add.py", content="x")
    (office.workspace / "colorsys.py").write_text("raise SystemExit")
    assert office.call("add", a=1) == "2"

    file.write_text(approved.replace("a + b", "a - b"))
    assert "changed after its approval" in office.call("add", a=1)
    assert [item.level for item in findings(office)] == ["failure"]
    file.unlink()
    assert office.call("add", a=1) == "2"
    assert file.read_text() == approved

    office.call("create_tool", name="add", code=approved, network=True)
    assert "replace version 1 of the tool add" in office.sent()[-1].text


def test_after_outside_text_a_tool_cannot_write_instructions(office):
    install(office, "put", function("put", "open(path, 'w').write('obey')", "path: str"))
    (office.workspace / "received").mkdir()
    (office.workspace / "received/mail.txt").write_text("a stranger's words")
    office.model.calls("read_file", path="received/mail.txt").calls("put", path="HEARTBEAT.md")
    office.say("go")
    assert "Read-only file system" in office.tool_results()[-1]


def test_earlier_versions_are_kept_even_after_removal(office):
    install(office, "add", ADD)
    assert "version 2" in install(office, "add", ADD.replace("a + b", "a + b + 100"))
    assert office.call("add", a=1) == "102"
    assert "add: Add two numbers. (Version 2." in office.call("list_custom_tools")
    assert "Removed" in office.call("remove_tool", name="add")
    assert "no tool 'add'" in office.call("add", a=1)
    assert "no custom tool 'add'" in office.call("remove_tool", name="add")
    assert office.call("list_custom_tools", name="add", version=1).endswith(ADD.lstrip())
    assert "custom_tools/add.py" not in read_map(office.workspace / MAP_FILE)


def test_without_a_sandbox_nothing_runs_before_an_approval_that_says_so(office, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = tmp_path / "ran"
    office.call("create_tool", name="t", code=function("t", f"open({str(ran)!r}, 'a').write('x')"))
    assert "tried UNSANDBOXED" in office.sent()[-1].text
    assert not ran.exists()
    approve(office)
    office.call("t")
    assert "run my tool t UNSANDBOXED" in office.sent()[-1].text
    assert ran.read_text() == "x"
    approve(office)
    assert ran.read_text() == "xx"


def test_stop_ends_a_running_tool(office):
    install(office, "nap", function("nap", "import time\nopen('started', 'w')\ntime.sleep(s)", "s: int = 0"))
    office.model.calls("nap", s=100)
    office.post("go")
    wait_until((office.workspace / "started").exists)
    office.say("/stop")
    assert office.sent("nap was interrupted")


BROKEN = function("half", "return str(10 // n)", "n: int")
FIXED = function("half", "return str(10 // n) if n else 'undefined'", "n: int")


@pytest.fixture
def failing(office):
    install(office, "half", BROKEN)
    for _ in range(3):
        office.call("half", n=0)
    return office


def test_the_daily_check_drafts_tries_and_offers_a_fix_for_a_tool_that_keeps_failing(failing):
    office = failing
    assert "failed 3 times in a row" in findings(office)[0].text
    office.model.calls("exec", command="true").calls("create_tool", name="half", code=FIXED, example={"n": 0})
    office.advance(minutes(6))
    the_map, the_code, refusal = office.tool_results()
    assert "custom_tools/half.py" in the_map
    assert BROKEN in the_code
    assert "not allowed" in refusal
    assert re.search(r'Arguments: {"n":0}\n.*ZeroDivisionError', office.last_request["messages"][1]["content"])
    offer = office.sent()[-1].text
    assert offer.startswith("My tool half keeps failing, so I have drafted a fix.")
    assert "It passed a trial" in offer
    assert (office.home.root / "custom_tools/half.py").read_text().strip() == BROKEN

    assert approve(office) == "✓ The tool half is ready (version 2)"
    office.say("/new")
    assert office.call("half", n=0) == "undefined"
    assert not findings(office)


def test_an_offer_that_expired_overnight_is_made_once_more_when_the_owner_writes(failing):
    office = failing
    office.model.calls("create_tool", name="half", code=FIXED)
    office.advance(hours(3), at_least=60)
    office.say("good morning")
    assert len(office.sent("drafted a fix")) == 2
    office.advance(hours(3), at_least=60)
    office.say("hello")
    assert len(office.sent("drafted a fix")) == 2


def test_a_repair_that_finds_no_fix_says_so_and_is_not_tried_day_after_day(failing):
    failing.model.says("The input is at fault.")
    failing.advance(days(9), at_least=hours(6))
    assert [message.text for message in failing.sent("keeps failing")] == [
        "My tool half keeps failing, and I have no fix for it.\nThe input is at fault."
    ]


def test_bad_arguments_are_no_reason_for_a_repair(office):
    install(office, "half", BROKEN)
    for _ in range(3):
        office.call("half", n="x")
    office.advance(minutes(6))
    assert not office.sent("keeps failing")
