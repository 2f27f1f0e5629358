"""How a workflow runs: its order, its waits and questions, its failures, and stopping it."""

import sqlite3
from contextlib import closing
from threading import Barrier, Event

import pytest

from office.plans.engine import Engine
from office.toolkit.tool import Result, tool
from tests.fakes.clock import FakeClock
from tests.fakes.provider import calls, fails, says
from tests.harness import MEMBER, TestOffice, days, hours, minutes, wait_until
from tests.needs import need_program
from tests.plans.rig import ASKING, brief, call, echo, put, run, task, tasks


@pytest.fixture
def office(office):
    office.model.respond = echo
    return office


DIAMOND = """
steps:
  - {id: top, tool: exec, args: {command: echo top >> effects; echo seed}}
  - {id: left, role: worker, desc: left, depends_on: top}
  - {id: right, role: worker, desc: right, depends_on: top}
  - {id: pause, wait: 2 days, depends_on: [left, right]}
  - id: bottom
    tool: exec
    args:
      command: echo bottom {{top}} {{left}} {{right}} >> effects
    depends_on: [pause]
"""


def test_a_diamond_runs_its_middle_at_once_and_finishes_across_kills_and_two_days_with_each_effect_once(process):
    need_program("bwrap")
    together, acted, killed = Barrier(2), Barrier(3), Event()

    def respond(body):
        if not (step := task(body)):
            return says("Started.")
        if body["messages"][-1]["role"] != "tool":
            together.wait(30)  # passes only if both steps are asking at the same time
            return calls("exec", command=f"echo {step} >> effects")
        if not killed.is_set():
            acted.wait(30)
            killed.wait(30)
        return says(step.upper())

    process.model.respond = respond
    process.start()
    put(process, DIAMOND)
    process.model.calls("run_workflow", name="flow")
    process.post("go")
    acted.wait(60)
    process.kill()
    killed.set()

    process.start()
    with closing(sqlite3.connect(process.home.store_file)) as db:
        [wake_at] = wait_until(lambda: db.execute("SELECT wake_at FROM steps WHERE state = 'sleeping'").fetchone())
    process.kill()

    effects = process.workspace / "effects"
    with closing(TestOffice(process.home.root)) as later:
        later.clock = FakeClock()
        later.clock.jump(wake_at - days(2) - later.clock.now())
        later.start().advance(hours(47), at_least=hours(1))
        assert "bottom" not in effects.read_text()
        later.restart(after=hours(2))
        assert len(later.sent("✓ Workflow 1 (flow) is finished.")) == 1
        later.restart(after=days(1))
        assert not later.sent(since_restart=True)
    assert sorted(effects.read_text().splitlines()) == ["bottom seed LEFT RIGHT", "left", "right", "top"]


def test_outputs_and_inputs_feed_later_steps_and_the_last_result_reaches_the_chat(office):
    call(office, "run_workflow", name="Weigh up.yaml", inputs='{"question": "move to Oslo"}')
    verdict = brief(office, tasks(office)[-1])
    assert "You are the adviser" in verdict
    assert "[From for]\nResult of Give the three strongest reasons for this: move to Oslo" in verdict
    assert "[From against]" in verdict
    [report] = office.sent("is finished")
    assert "Result of Compare both sides" in report.text
    assert "strongest" not in report.text
    office.say("what did it say?")
    assert "Result of Compare both sides" in str(office.last_request)


def test_a_pause_passes_on_what_came_before_it(office):
    run(office, "- {id: a, desc: draft}\n- {id: b, wait: 1h, depends_on: a}\n- {id: c, desc: send, depends_on: b}")
    office.advance(hours(1))
    assert "[From a]\nResult of draft" in brief(office, "send")


def test_a_tool_step_needs_no_model_and_a_value_stays_text_in_a_command(office):
    need_program("bwrap")
    flow = """
    inputs: {words: unused, file: out.txt}
    steps:
      - id: say
        tool: exec
        args:
          command: printf %s {{words}}
      - id: keep
        tool: write_file
        depends_on: say
        args:
          path: {{file}}
          content: {{say}} was said
    """
    words = """it's "$(touch made)"; `touch made` {{file}} *"""
    run(office, flow, words=words)
    assert (office.workspace / "out.txt").read_text() == f"{words} was said"
    assert not (office.workspace / "made").exists()
    assert len(office.model.requests) == 2


def test_a_skill_step_starts_with_its_skill_loaded(office):
    run(office, "- {id: a, skill: morning-brief}")
    [request] = filter(task, office.model.requests)
    assert "get_weather" in request["messages"][-1]["content"]
    assert office.sent("is finished")


def test_a_failed_step_blocks_only_what_depends_on_it_and_can_be_tried_again(office):
    flow = """
    - {id: read, tool: read_file, args: {path: data.txt}}
    - {id: sum, desc: "sum {{read}}", depends_on: read}
    - {id: other, desc: other, wait: 1h}
    """
    run(office, flow)
    assert "✗ read failed: There is no file data.txt" in office.sent("What does not depend on it goes on")[0].text
    office.advance(hours(1))
    assert tasks(office) == ["other"]
    assert "sum did not run" in office.sent("1 of 3 steps done")[0].text

    (office.workspace / "data.txt").write_text("1 2")
    assert "Nothing more was started" in call(office, "execute_step", plan=1)
    call(office, "execute_step", plan="flow", step="read")
    assert tasks(office) == ["other", "sum 1 2"]
    assert "Nothing more was started" in call(office, "execute_step", plan=1, step="other")


def test_a_step_fails_if_its_command_does_or_its_model_gives_up_or_falls_short(office):
    need_program("bwrap")

    def respond(body):
        if task(body) == "write" and body["messages"][-1]["role"] != "tool":
            return calls("write_file", path="../out", content="x")
        return says("**FAILED:** no data" if task(body) == "try" else "All good.")

    office.model.respond = respond
    run(office, "- {id: a, tool: exec, args: {command: exit 3}}\n- {id: b, desc: try}\n- {id: c, desc: write}")
    report = office.sent("0 of 3 steps done")[0].text
    assert "a failed: Exit status 3." in report
    assert "b failed: no data" in report
    assert "c failed: All good. ✗ write_file failed." in report


def test_a_step_cut_off_in_its_effect_is_not_run_again(process):
    need_program("bwrap")
    process.start()
    put(process, "- {id: a, tool: exec, args: {command: echo x >> effects; sleep 60}}")
    process.model.calls("run_workflow", name="flow")
    process.post("go")
    wait_until(lambda: (process.workspace / "effects").exists() and (process.workspace / "effects").read_text())
    process.kill()
    process.start().wait_for("a failed: ⚠ exec was interrupted; its outcome is unknown.")
    assert (process.workspace / "effects").read_text() == "x\n"


def test_a_step_outlasts_a_short_outage_of_the_model(office):
    office.model.respond = lambda body: fails(503) if task(body) else says("ok")
    run(office, "- {id: a, desc: think, wait: 1m}")
    office.advance(minutes(2))
    assert "a waits until" in office.say("/status")
    office.model.respond = echo
    office.advance(minutes(10))
    assert office.sent("Result of think")


@pytest.mark.parametrize(
    ("delay", "shown"),
    [
        ("until: 8:30", "2026-10-21 08:30"),
        ("until: 2026/10/26 9:00", "2026-10-26 09:00"),
        ("until: 2026-10-22T07:00Z", "2026-10-22 09:00"),
        ("until: '{{when}}'", "2026-11-01 00:00"),
        ("wait: 1 Day 90m", "2026-10-21 10:30"),
        ("wait: 2天", "2026-10-22 09:00"),
    ],
)
def test_a_step_waits_until_its_time_in_the_persons_zone(office, delay, shown):
    run(office, f"inputs: {{when: 2026-11-01}}\nsteps:\n- id: a\n  {delay}")
    assert f"Workflow 1 (flow): 0 of 1 step done.\n- a waits until {shown}" in office.say("/status")


def test_the_engine_says_when_it_must_be_awake_and_notices_a_jump_of_the_clock(office):
    engine = office.daemon.toolbox._services[Engine]
    assert engine.next_due() is None
    run(office, "- {id: a, wait: 2d}")
    assert engine.next_due() == office.clock.now() + days(2)
    office.clock.jump(days(2))
    office.advance(minutes(10))
    assert office.sent("is finished")


def test_a_step_waits_for_an_answer_across_a_restart(office):
    run(office, ASKING)
    assert "/answer Q1" in office.sent("Which city?")[0].text
    office.restart(after=days(3))
    assert "city waits for your answer" in office.say("/status")
    assert "No such question" in office.say("/answer Q1 Rome", sender=MEMBER)
    office.say("/answer Oslo")
    assert tasks(office) == ["go to Oslo"]
    assert "No such question" in office.say("/answer Rome")


def test_an_answer_in_plain_words_is_passed_on_by_the_model(office):
    run(office, ASKING)
    run(office, ASKING)
    assert "Say which" in office.say("/answer Oslo")
    office.say("hm")
    assert "'Which city?' If this message answers that" in office.last_request["messages"][-1]["content"]
    call(office, "answer_step", answer="Rome", question="q3")
    assert office.sent("Workflow 2 (flow) is finished")
    assert tasks(office) == ["go to Rome"]


def answers(office):
    return [output for (output,) in office.query("SELECT output FROM steps WHERE state = 'done' ORDER BY id")]


def test_a_questions_number_is_told_from_the_answer_however_it_is_typed(office):
    typed = {"Q1同意": "同意", "#2 yes": "yes", "Q3, yes": "yes", "q4，好": "好", "Q5. no": "no", "Q6 - no": "no"}
    typed |= {"Q7 -5": "-5", "Q8yes": "yes", "Q9\n- tea\n- jam": "- tea\n- jam", "Q10: #2 pencil": "#2 pencil"}
    typed |= {text: text for text in ("3 boxes", "#ff0000", "#00ff00", "#123456 please", "#2", "#1.5 mm", "Q7X2")}
    for text in typed:
        run(office, "- {id: a, ask: Well}")
        office.say(f"/answer {text}")
    assert answers(office) == list(typed.values())


def test_an_answer_to_a_question_that_is_not_waiting_goes_to_no_other(office):
    run(office, "- {id: a, ask: Coffee}\n- {id: b, ask: Rent}")
    office.say("/answer Q1 no")
    for text in ("Q1同意", "#9 yes", "#1同意", "Q 1 yes", "Q22"):
        assert office.say(f"/answer {text}") == (
            "No such question is waiting for an answer.\nThese are waiting:\n- /answer Q2 …: Rent"
        )
    assert answers(office) == ["no"]


@pytest.mark.parametrize("question", ["Sell flat 14?", "Renew flat 1", "Q1: Sell flat 14?", "Q2: Renew flat 12?", "#2"])
def test_a_question_given_in_other_words_is_not_answered(office, question):
    run(office, "- {id: a, ask: 'Renew flat 12?'}")
    assert "Q1 …: Renew flat 12?" in call(office, "answer_step", answer="yes", question=question)
    assert answers(office) == []


@pytest.mark.parametrize("question", [" q1  BUDGET agreed ", "Q2: Q1 budget agreed？", "2", "#2", "Question 2"])
def test_a_question_is_picked_by_its_own_words_or_its_number(office, question):
    run(office, "- {id: a, ask: 'Renew flat 12?'}\n- {id: b, ask: 'Q1 budget agreed?'}")
    call(office, "answer_step", answer="yes", question=question)
    assert office.query("SELECT state FROM steps ORDER BY id") == [("asking",), ("done",)]


@pytest.mark.parametrize(
    ("words", "left"),
    [
        *[(words, [1, 3]) for words in ("2", "#2", "Workflow 2 please.", "工作流2")],
        ("1, 3", [2]),
        *[(words, [1, 2, 3]) for words in ("9", "2 and 9", "Q2")],
        *[(words, []) for words in ("now", "please", "!!", "sending those 2 mails")],
    ],
)
def test_stop_with_numbers_cancels_only_those_and_with_other_words_everything(office, words, left):
    for _ in range(3):
        run(office, ASKING)
    office.say(f"/stop {words}")
    assert [number for (number,) in office.query("SELECT id FROM plans WHERE running ORDER BY id")] == left
    assert bool(office.sent("Stopped Workflow 2 (flow).")) == (left == [1, 3])
    assert bool(office.sent("Nothing was stopped")) == (left == [1, 2, 3])
    assert not office.sent("did not act on")


def test_a_workflows_number_stops_it_only_for_its_own_person(office):
    run(office, ASKING)
    assert office.sent("/stop 1 cancels it")
    assert "Nothing was stopped" in office.say("/stop 1", sender=MEMBER)
    assert office.query("SELECT running FROM plans") == [(1,)]


def test_stop_cancels_running_and_waiting_steps_and_going_on_repeats_none_that_finished(office):
    reached, release = Event(), Event()

    def respond(body):
        if task(body) == "slow":
            reached.set()
            release.wait(30)
        return echo(body)

    office.model.respond = respond
    put(office, "- {id: a, desc: quick}\n- {id: b, desc: slow, depends_on: a}\n- {id: c, desc: late, wait: 1d}")
    office.model.calls("run_workflow", name="flow")
    office.post("go")
    assert reached.wait(30)
    office.post("/status")
    wait_until(lambda: office.sent("1 of 3 steps done.\n- b is running"))
    office.say("/stop")
    release.set()
    assert office.sent("- b was cancelled\n- c was cancelled")
    office.advance(days(2), at_least=hours(6))
    assert tasks(office) == ["quick", "slow"]
    call(office, "execute_step", plan=1)
    assert sorted(tasks(office)) == ["late", "quick", "slow", "slow"]


@pytest.mark.parametrize("final", [False, True])
def test_a_tool_step_fails_on_a_receipt_with_no_deed_whatever_its_sign(unstarted, final):
    @tool(effect="outside")
    def order(placed: bool) -> Result:
        """Order something."""
        return Result("Said.", "✗ is its logo" if placed else "Sold out", ("sent",) if placed else (), final=final)

    unstarted.plugs.append(lambda daemon: daemon.toolbox.add(order))
    office = unstarted.start()
    run(office, "- {id: a, tool: order, args: {placed: true}}\n- {id: b, tool: order, args: {placed: false}}")
    assert office.sent("1 of 2 steps done.\n- ✗ b failed")


def test_a_receipt_comes_before_the_news_of_what_it_set_going(office):
    run(office, "- {id: a, ask: First}\n- {id: b, ask: Second, depends_on: a}")
    office.say("/answer one")
    call(office, "answer_step", answer="two")
    order = ["has started", "asks: First", "has your answer", "asks: Second", "has your answer", "is finished"]
    assert [words in message.text for words, message in zip(order, office.sent(), strict=True)] == [True] * 6


def test_only_so_many_run_at_once_and_finished_ones_are_cleared_after_a_month(office):
    results = [run(office, "- {id: a, wait: 1d}") for _ in range(21)]
    assert ["under way already" in result for result in results] == [False] * 20 + [True]
    office.restart(after=days(2)).restart(after=days(31)).advance(minutes(6))
    assert office.store.value("SELECT count(*) FROM steps") == 0


RENT = "- {id: a, wait: 2 hours, tool: message, args: {content: pay the rent}}"


def test_a_workflow_follows_the_owner_from_an_address_that_is_no_longer_theirs(office):
    office.restart(owner_ids=["webhook:ana", "webhook:old"])
    put(office, RENT)
    call(office, "run_workflow", "old", name="flow")
    office.restart(owner_ids=["webhook:ana"]).advance(hours(3), at_least=hours(1))
    sent = office.sent(since_restart=True)
    assert {message.chat for message in sent} == {"ana"} and sent[0].text == "pay the rent"
    office.say("which one?")
    assert "is finished" in str(office.last_request["messages"])


def test_a_step_that_was_cancelled_while_its_person_was_shut_out_is_reported_once_they_are_back(office):
    call(office, "create_workflow", MEMBER, name="rent", yaml=RENT)
    call(office, "run_workflow", MEMBER, name="rent")
    office.restart(member_ids=[]).advance(hours(3), at_least=hours(1))
    assert office.sent(since_restart=True) == []
    [news] = office.restart(member_ids=[f"webhook:{MEMBER}"]).sent(since_restart=True)
    assert news.chat == MEMBER and "a was cancelled" in news.text


def test_placeholders_are_filled_with_dots_in_a_role_and_after_a_pause_which_hides_no_result(office):
    flow = """
    inputs: [city]
    steps:
      - {id: a, role: "guide to {{city}}", desc: plan}
      - {id: p, wait: 0s, depends_on: a}
      - id: b
        tool: message
        args: {content: "{{inputs.city}}|{{a.output}}|{{ steps.a.output }}|{{p}}|{{user.name}}|{{job.output}}"}
        depends_on: p
      - {id: c, desc: summary}
      - {id: end, wait: 0s, depends_on: c}
    """
    run(office, flow, city="Kiel")
    assert "You are the guide to Kiel" in brief(office, "plan")
    assert office.sent("Kiel|" + "Result of plan|" * 3 + "{{user.name}}|{{job.output}}")
    assert office.sent("is finished")[0].text.endswith("is finished.\n\nResult of summary")


@pytest.mark.parametrize(("found", "state"), [("OK: db1\nFAILED: db2", "done"), ("db1, db2", "failed")])
def test_a_step_may_repeat_a_failure_that_was_found_before_it(office, found, state):
    office.model.respond = lambda body: says("Backup report\nFAILED: db2" if task(body) == "sum up" else found)
    run(office, "- {id: a, desc: check}\n- {id: b, desc: sum up, depends_on: [a]}")
    assert office.query("SELECT state FROM steps ORDER BY id") == [("done",), (state,)] and office.sent("Backup report")


def test_a_model_that_gives_up_in_its_own_way_fails_and_a_report_of_failures_does_not(office):
    failed = ["Failed: the site is down.", "I tried twice.\n\n**FAILED:** the site is down.", "Failed: nothing loads."]
    failed += ["read I could not read the file.", "read 抱歉，我无法读取这个文件。"]
    done = ["Failed: 0", "Failed: 3 tests", "Failed: none.", "Ran them.\nFAILED: 3 tests", "Jobs:\nFailed: backup"]
    done += ["Failed: login\nPassed: the rest", "OK: db1\nFAILED: db2", "The log:\n```\nFAILED: main.o\n```"]
    done += ["read There is no such file.", "read I could not find such a file.", "I cannot recommend it."]
    done += ["list Two backups are fine.\nFAILED: db2 (disk full)"]
    answers = failed + done

    def respond(body):
        answer = answers[int(task(body))] if task(body) else "ok"
        if answer.startswith(("read ", "list ")) and body["messages"][-1]["role"] != "tool":
            return calls("read_file", path="nope.txt") if answer.startswith("read ") else calls("list_files")
        return says(answer.removeprefix("read ").removeprefix("list "))

    office.model.respond = respond
    run(office, "\n".join(f"- {{id: s{n}, desc: {n}}}" for n in range(len(answers))))
    states = [state for (state,) in office.query("SELECT state FROM steps ORDER BY id")]
    assert dict(zip(answers, states, strict=True)) == dict.fromkeys(failed, "failed") | dict.fromkeys(done, "done")
    assert office.sent("s0 failed: the site is down.") and office.sent("s1 failed: I tried twice.")
