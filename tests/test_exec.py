"""The `exec` tool in a whole daemon. tests/toolkit/test_sandbox.py has the sandbox itself."""

import re

import pytest

from tests.harness import wait_until
from tests.needs import need_program


@pytest.fixture(autouse=True)
def bubblewrap():
    need_program("bwrap")


def test_a_command_runs_in_the_workspace_with_no_approval(office):
    assert office.call("exec", command="echo hi > made.txt; cat made.txt; echo oops >&2") == "hi\n\noops"
    assert (office.workspace / "made.txt").exists()
    assert office.sent()[-1].text.endswith("✓ Ran `echo hi > made.txt; cat made.txt; echo oops >&2`")
    assert office.call("exec", command="echo $TZ") == "Europe/Berlin"


def test_a_failing_command_gives_its_status_and_backs_no_claim(office):
    office.model.calls("exec", command="exit 3").says("I've saved it.").says("I've saved it.")
    assert office.say("go") == "I've saved it.\n\n⚠ In fact nothing was saved.\n\n✗ `exit 3` exited with status 3"


def test_a_command_finds_neither_the_config_nor_the_daemons_environment(unstarted, monkeypatch):
    monkeypatch.setenv("SOME_OTHER_KEY", "not-in-the-config")
    office = unstarted.start()
    result = office.call("exec", command=f"ls {office.home.root}; cat ../config.json; env; cat /proc/*/environ")
    assert "No such file" in result
    assert not re.search(r"office\.db|owner_ids|not-in-the-config|redacted", result)


def test_time_and_output_are_limited(office):
    assert "stopped after 1 s" in office.call("exec", command="sleep 30", timeout="1")
    assert "Send output to a file" in office.call("exec", command="yes")


def test_a_command_that_was_cut_off_may_have_had_its_effect_and_is_not_run_again(office):
    slow = {"command": "sleep 60", "timeout": 1}
    office.model.calls("exec", **slow).calls("exec", **slow)
    assert office.say("go").endswith("⚠ exec was interrupted; its outcome is unknown.")
    assert office.query("SELECT state FROM calls") == [("interrupted",), ("refused",)]


def test_commands_that_keep_being_cut_off_open_the_breaker(office):
    results = [office.call("exec", command="yes") for _ in range(4)]
    assert ["switched off" in result for result in results] == [False, False, False, True]


def test_what_a_command_fetched_is_outside_text_even_if_it_was_cut_off(office):
    office.call("exec", command="yes", network=True)
    office.say(re.search(r"/approve \w+", office.sent()[-1].text)[0])
    assert office.query(
        "SELECT read_outside FROM turns JOIN calls ON turn = turns.id WHERE calls.state = 'interrupted'"
    ) == [(1,)]


def test_the_network_needs_approval(office):
    fetch = f"python3 -c \"import urllib.request as r; print(r.urlopen('{office.url}/health').read())\""
    assert "Connection refused" in office.call("exec", command=fetch)
    office.call("exec", command=fetch, network=True)
    question = office.sent()[-1].text
    assert "with network access" in question
    assert fetch in question
    office.say(re.search(r"/approve \w+", question)[0])
    assert '{"status":"ok"}' in office.tool_results()[-1]


def test_without_a_sandbox_each_run_needs_an_approval_that_says_so(office, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    office.call("exec", command="echo x > made")
    question = office.sent()[-1].text
    assert "UNSANDBOXED" in question
    assert not (office.workspace / "made").exists()
    office.say(re.search(r"/approve \w+", question)[0])
    assert (office.workspace / "made").exists()


def test_stop_ends_a_running_command(office):
    office.model.calls("exec", command="touch started; sleep 100")
    office.post("go")
    wait_until((office.workspace / "started").exists)
    office.say("/stop")
    assert [message.text for message in office.sent()] == [
        "Stopped.",
        "⚠ exec was interrupted; its outcome is unknown.",
    ]
