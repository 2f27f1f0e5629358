import json
import os
from datetime import UTC, datetime
from threading import Event

import pytest

import xiaowang
from office.channels.base import Sent
from office.core.health import Finding
from office.health import checks, log_errors
from office.health.doctor import examine
from office.toolkit.tool import tool
from tests.fakes.server import json_answer
from tests.harness import MEMBER, days, hours, minutes, wait_until

MIB = 1 << 20


def findings(office, level):
    return {item["subject"]: item for item in office.api("GET", "/api/checks").json() if item["level"] == level}


def log_lines(office, *lines):
    stamp = f"{datetime.fromtimestamp(office.clock.now(), UTC):%Y-%m-%dT%H:%M:%S%z}"
    with office.home.log_file.open("a") as file:
        file.writelines(f"{stamp} {line}\n" for line in lines)


class Pager:
    name, deduplicates = "pager", True

    def __init__(self):
        self.texts = []

    def split(self, message):
        return [message]

    def send(self, part):
        self.texts.append(part.text)
        return Sent()


def test_a_well_daemon_says_nothing_and_calls_no_model(office):
    office.advance(days(3), at_least=hours(1))
    assert office.sent() == [] and office.model.requests == [] and findings(office, "failure") == {}
    subjects = {"store", "turns", "outbox", "channel:webhook", "provider:main", "jobs", "sessions", "ram", "errors"}
    assert subjects <= findings(office, "ok").keys()


def test_one_finding_reaches_every_way_of_asking(unstarted):
    finding = Finding("kettle", "failure", "The kettle is dry.", "Fill it.")
    unstarted.plugs.append(lambda office: office.checks.append(lambda language: [finding]))
    office = unstarted.start()
    answers = [office.say("/status"), office.say("/diagnose")]
    assert office.model.requests == []
    answers += [office.call("self_check"), office.call("diagnose", target="all"), office.run("doctor").stdout]
    assert all("✗ The kettle is dry. Fill it." in answer for answer in answers)
    assert "kettle" not in office.say("/status", MEMBER) + office.say("/diagnose", MEMBER)
    assert office.http.get(f"{office.url}/api/checks").status_code == 401


def test_a_failure_is_told_once_and_again_only_if_it_comes_back(unstarted):
    state = [Finding("kettle", "failure", "The kettle is dry.", "Fill it.")]
    unstarted.plugs.append(lambda office: office.checks.append(lambda language: state))
    office = unstarted.start()
    office.advance(days(2), at_least=hours(3))
    office.restart().advance(days(2), at_least=hours(3))
    assert len(office.sent("kettle")) == 1
    failure, state[0] = state[0], Finding("kettle", "warning", "The kettle is low.", "Fill it.")
    office.advance(days(1), at_least=hours(3))
    state[0] = failure
    office.advance(days(1), at_least=hours(3))
    assert len(office.sent("kettle")) == 2


def test_a_broken_channel_is_reported_through_another(unstarted):
    pager = Pager()
    unstarted.plugs.append(lambda office: office.outbox.add_channel(pager))
    office = unstarted.start(owner_ids=["webhook:ana", "pager:7"])
    office.platform.respond = lambda message: json_answer({}, 503)
    office.say("hello")
    office.advance(hours(16), at_least=minutes(10))
    [notice] = pager.texts
    assert "webhook is not delivering: reply_url answered HTTP 503" in notice
    assert "outbox" in findings(office, "warning")
    office.platform.respond = lambda message: None
    office.advance(minutes(11), at_least=60)
    assert findings(office, "failure") == {}


def test_a_refused_key_and_a_failing_conversation_are_found(office):
    office.model.fails(401)
    for _ in range(3):
        office.say("hello")
    assert "api_key" in findings(office, "failure")["provider:main"]["fix"]
    assert "/new" in findings(office, "warning")["session:webhook:ana"]["fix"]


def test_a_check_that_breaks_hides_no_other(unstarted):
    unstarted.plugs.append(lambda office: office.checks.insert(0, lambda language: 1 / 0))
    reply = unstarted.start().say("/diagnose")
    assert "could not run (ZeroDivisionError)" in reply and "The store is sound" in reply


def test_missed_and_overdue_jobs_are_found(office):
    office.call("schedule", message="pills", target_time="10:00", repeat="daily")
    office.clock.jump(hours(5))
    assert "jobs" in findings(office, "failure")
    office.advance(60)
    assert "1 job was missed" in findings(office, "warning")["jobs:runs"]["text"]


def test_errors_are_grouped_by_cause_without_an_exceptions_words(office):
    trace = '\nTraceback (most recent call last):\n  File "/x/llm.py", line 7, in run\n    go()\nKeyError: my secret'
    log_lines(office, "ERROR a: Long ago")
    office.clock.jump(days(2))
    log_lines(office, *(f"ERROR office.chat: Turn {n} failed{trace}" for n in range(12)), "ERROR a: Odd", "INFO a: Hi")
    causes = log_errors.causes(office.home.log_file, office.clock.now() - days(1))
    assert causes == [("Turn N failed (KeyError at llm.py:7)", 12), ("Odd", 1)]
    assert office.call("diagnose", target="errors").startswith("- ✗ 12 times in the last day: Turn N failed")


@pytest.mark.parametrize(("free", "level"), [(5000, "ok"), (500, "warning"), (50, "failure")])
def test_disk_and_memory_have_levels(free, level):
    assert checks.disk(free * MIB, "zh").level == level
    assert (checks.memory(40 * MIB, free * MIB, "en").level == "ok") == (free > 100)


def test_self_check_mends_permissions_and_leftovers(office):
    draft = office.home.root / ".0123456789ab.tmp"
    draft.touch()
    os.utime(draft, (0, 0))
    office.home.config_file.chmod(0o644)
    assert "Made config.json private." in office.call("self_check")
    assert office.home.config_file.stat().st_mode & 0o777 == 0o600 and not draft.exists()


def test_repair_hands_the_findings_to_the_model_under_the_diagnostic_profile(office):
    office.model.says("All is well.")
    assert office.say("/repair replies are slow") == "All is well."
    assert "The store is sound" in office.tool_results()[0]
    assert "code_audit" in office.offered() and "exec" not in office.offered()


def test_diagnose_shows_a_conversations_failed_calls(office):
    office.call("read_file", path="nothing.txt")
    assert "Recently failed: read_file. Error: There is no file" in office.call("diagnose", target="session")


def test_a_long_turn_is_left_alone_and_a_stuck_one_is_stopped_then_reported(unstarted):
    entered, release = Event(), Event()

    @tool()
    def hang() -> str:
        """Never returns, and ignores /stop."""
        entered.set()
        release.wait(60)
        return "done"

    unstarted.plugs.append(lambda office: office.toolbox.add(hang))
    office = unstarted.start()

    def stuck_after(seconds):
        office.clock.advance(seconds)
        return office.api("POST", "/api/heartbeat", json={}).json()["stuck"]

    office.model.calls("hang")
    office.post("go")
    assert entered.wait(10)
    office.clock.jump(days(1))
    assert stuck_after(minutes(19)) == [] and not office.daemon.turns.get(1).cancel.is_set()
    assert stuck_after(minutes(2)) == []
    wait_until(lambda: office.sent("I got stuck"))
    assert stuck_after(minutes(5)) == ["turn 1"] and "turns" in findings(office, "failure")
    release.set()
    office.settle()
    assert stuck_after(0) == [] and len(office.sent("I got stuck")) == 1


def test_a_hung_worker_is_reported_and_one_that_waits_on_a_socket_is_not(unstarted):
    release = Event()
    office = unstarted.start()
    for name in ("scheduler", "long-poll"):
        loop = office.daemon.workers.loop(name, lambda: release.wait(60) and None)
        loop.thread.start()
        wait_until(lambda loop=loop: loop.busy_since is not None)
    office.clock.advance(minutes(6))
    assert office.api("POST", "/api/heartbeat", json={}).json()["stuck"] == ["scheduler"]
    release.set()


def test_doctor_tells_a_crashed_daemon_and_a_damaged_store(process):
    assert json.loads(process.start().run("doctor", "--json").stdout)["findings"][0]["level"] == "ok"
    process.kill()
    done = process.run("doctor", "--json")
    assert done.returncode == 1 and "did not stop cleanly" in done.stdout
    data = bytearray(process.home.store_file.read_bytes())
    data[8192:16384] = b"\xff" * 8192
    process.home.store_file.write_bytes(data)
    done = process.run("doctor", "--json")
    report = json.loads(done.stdout)
    assert not report["ok"] and all(item["fix"] for item in report["findings"] if item["level"] != "ok")
    assert any(item["subject"] == "store" and item["level"] == "failure" for item in report["findings"])


def provider_findings(done):
    found = [item for item in json.loads(done.stdout)["findings"] if item["subject"].startswith("provider:")]
    return {item["subject"].removeprefix("provider:"): (item["level"], item["fix"]) for item in found}


def test_doctor_with_no_daemon_finds_a_missing_program_and_model_file_without_a_call(process):
    providers = {"api": process.model.settings(), "cli": {"cli": "plain", "command": ["no-such-program"]}}
    process.write_config(models={"providers": providers, "fallback": ["local"], "local": {"model": "gone.gguf"}})
    found = provider_findings(done := process.run("doctor", "--json"))
    assert (done.returncode, found["api"], process.model.requests) == (1, ("ok", ""), [])
    assert found["cli"][0] == "failure" and "'no-such-program', which is not installed" in found["cli"][1]
    assert found["local"][0] == "failure" and "gone.gguf" in found["local"][1]


@pytest.mark.parametrize("beside_a_daemon", [False, True])
def test_doctor_can_try_each_provider(process, beside_a_daemon):
    good, wrong_key = process.model.settings(), process.model.settings(api_key="sk-wrong-0123456789")
    models = {"providers": {"main": good, "talks": good, "eyes": good, "locked": wrong_key}, "vision": "eyes"}
    (process.start if beside_a_daemon else process.write_config)(models=models)
    process.model.calls("write_file", path="test.txt", content="hello")
    found = provider_findings(done := process.run("doctor", "--json", "--try-models"))
    assert (done.returncode, found["main"], found["eyes"]) == (1, ("ok", ""), ("ok", ""))
    assert "did not call the tool" in found["talks"][1] and "refused the API key" in found["locked"][1]
    assert "sk-wrong" not in done.stdout + done.stderr and not (process.workspace / "test.txt").exists()


def test_a_trial_of_a_mended_config_does_not_hide_that_the_daemon_still_fails(process):
    good, wrong_key = process.model.settings(), process.model.settings(api_key="sk-wrong-0123456789")
    assert process.start(models={"providers": {"main": wrong_key}}).run("chat", "hi").returncode == 1
    process.write_config(models={"providers": {"main": good, "new": wrong_key}})
    process.model.calls("write_file", path="test.txt", content="hello")
    found = provider_findings(process.run("doctor", "--json", "--try-models"))
    assert found["main"][0] == found["new"][0] == "failure" and "restart the daemon" in found["main"][1]


def test_the_audit_finds_what_was_planted(office):
    tools = office.home.root / "custom_tools"
    tools.mkdir(exist_ok=True)
    (tools / "broken.py").write_text("def f(:\n")
    (tools / "fine.py").write_text("\ufeffimport re\nre.compile('eval(x)')  # os.system\n")
    (tools / "wild.py").write_text(
        "from os import system as s\ns('x')\nrun('x', shell=True)\nK = 'sk-" + "a" * 20 + "'"
    )
    old = office.workspace / "received/old.jpg"
    old.parent.mkdir(exist_ok=True)
    old.touch()
    os.utime(old, (0, 0))
    office.write_config(prot=1)
    office.home.config_file.chmod(0o644)
    audit = office.call("code_audit")
    for expected in (
        *("broken.py does not compile", "wild.py:2 runs a shell", "wild.py:3 hands text", "wild.py:4 holds what"),
        *("Did you mean 'port'", "chmod go-rwx", "1 received file", "tools are registered", "threads"),
        *("git:\n", "No conversation keeps failing", "none is overdue", "The home folder is"),
    ):
        assert expected in audit
    assert "fine.py" not in audit and "sk-a" not in audit


def test_the_audit_measures_growth_and_names_its_checks(office):
    office.advance(minutes(6), at_least=minutes(6))
    with (office.workspace / "big").open("wb") as file:
        file.truncate(300 * MIB)
    assert office.call("code_audit", checks="Disk").startswith("disk:\n- ⚠")
    assert "The checks are: syntax, config" in office.call("code_audit", checks=["speed"])


def test_an_office_can_be_built_and_checked_beside_a_daemon_frozen_in_a_write(office):
    with office.store.transaction():
        beside = xiaowang.build(office.home, office.clock)
        assert [item for item in examine(beside, "en") if item.level == "failure"] == []
        beside.stop(0)


def test_a_daemon_in_its_own_process_measures_itself(process):
    process.start()
    assert "✓ This process uses" in process.run("doctor").stdout


def test_a_daemon_that_has_grown_large_is_a_warning(office, monkeypatch):
    monkeypatch.setattr(checks, "gauges", lambda folder: (5000 * MIB, 600 * MIB, 5000 * MIB))
    assert "600" in findings(office, "warning")["ram"]["text"]
