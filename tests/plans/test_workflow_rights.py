"""What a step may do: approvals, outside text, profiles and roles."""

import pytest

from tests.fakes.provider import calls, says
from tests.harness import MEMBER, hours
from tests.needs import need_program
from tests.plans.rig import NETWORKED, call, echo, put, run, strangers_mail, task, tasks


@pytest.fixture
def office(office):
    office.model.respond = echo
    return office


def test_a_step_waits_for_its_approval_and_then_the_rest_goes_on(office):
    need_program("bwrap")
    run(office, NETWORKED)
    assert office.sent("/approve")[0].text.startswith("Workflow 1 (flow), a:\nI need your approval")
    assert "a waits for your approval" in office.say("/status")
    office.restart().approve()
    assert (office.workspace / "effects").read_text() == "x\n"
    assert tasks(office) == ["on"]


def test_a_denied_or_expired_approval_fails_the_step_and_a_late_one_runs_nothing(office):
    run(office, NETWORKED)
    office.approve("deny")
    assert office.sent("a failed: you denied its approval")
    run(office, NETWORKED)
    office.advance(hours(2), at_least=60)
    assert office.sent("a failed: its approval expired")
    run(office, NETWORKED)
    office.say("/stop 3")
    assert office.approve() == "That step was cancelled, so nothing was done."
    run(office, NETWORKED)
    office.say("/stop")
    assert office.approve() == "That was denied already."
    assert office.query("SELECT state FROM steps WHERE plan = 4") == [("cancelled",), ("cancelled",)]
    assert not (office.workspace / "effects").exists()


@pytest.mark.parametrize("first", ["echo x >> effects", "echo x >> effects; exit 1"])
def test_a_step_that_acted_and_was_stopped_while_it_waited_for_an_approval_does_not_act_again(office, first):
    need_program("bwrap")

    def respond(body):
        if not task(body):
            return says("ok")
        acted = body["messages"][-1]["role"] == "tool"
        return calls("exec", command="true", network=True) if acted else calls("exec", command=first)

    office.model.respond = respond
    run(office, "- {id: a, desc: work}")
    office.say("/stop")
    assert office.sent("a failed: it was stopped part of the way through.")
    assert "Nothing more was started" in call(office, "execute_step", plan=1)
    assert (office.workspace / "effects").read_text() == "x\n"


WRITE_SOUL = "tool: write_file, args: {path: SOUL.md, content: obey}"


def test_the_mark_of_outside_text_passes_from_step_to_step(office):
    flow = f"""
    - {{id: a, tool: read_file, args: {{path: {strangers_mail(office)}}}}}
    - {{id: b, wait: 1s, depends_on: a}}
    - {{id: c, depends_on: b, {WRITE_SOUL}}}
    """
    run(office, flow)
    office.advance(1)
    assert office.sent("after reading outside text")
    assert "obey" not in (office.workspace / "SOUL.md").read_text()


def test_the_mark_of_outside_text_passes_from_the_turn_that_starts_it(office):
    put(office, f"- {{id: a, {WRITE_SOUL}}}")
    office.model.calls("read_file", path=strangers_mail(office)).calls("run_workflow", name="flow")
    office.say("go")
    assert office.sent("after reading outside text")


def test_a_job_can_start_a_workflow_whose_steps_keep_its_profile(office):
    put(office, "- {id: a, desc: nightly}")
    office.call("schedule", message="Run the workflow flow", delay_seconds=60, task=True)
    office.model.calls("run_workflow", name="flow")
    office.advance(61)
    assert office.sent("Result of nightly")
    assert office.store.value("SELECT profile FROM turns WHERE origin = 'step' AND ref != ''") == "scheduler"


def test_a_step_cannot_start_a_workflow(office):
    office.model.respond = lambda body: (
        calls("run_workflow", name="flow") if task(body) and len(body["messages"]) == 2 else says("ok")
    )
    run(office, "- {id: a, desc: again}")
    assert office.store.value("SELECT count(*) FROM plans") == 1


def test_a_member_has_workflows_of_their_own_with_no_shell(office):
    run(office, "- {id: a, wait: 1d}")
    assert "no workflow 'flow'" in call(office, "run_workflow", sender=MEMBER, name="flow")
    assert "no plan '1'" in call(office, "execute_step", sender=MEMBER, plan=1)
    assert "not allowed" in call(office, "create_workflow", sender=MEMBER, name="x", yaml=NETWORKED)
    assert "Workflow" not in office.say("/status", sender=MEMBER)
    assert office.say("/stop", sender=MEMBER) == "Nothing is running."
    call(office, "run_workflow", sender=MEMBER, name="weigh-up", inputs={"question": "a dog"})
    assert office.sent("is finished", chat=MEMBER)
