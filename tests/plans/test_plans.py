import json

import pytest

from tests.fakes.provider import calls, says
from tests.needs import need_program
from tests.plans.rig import brief, call, echo, strangers_mail, task, tasks

STEPS = [{"id": 1, "desc": "Find trains", "tools": ["read_url"]}, {"id": "2", "desc": "Pick one", "depends_on": [1]}]


def as_json(steps):
    return f"Here it is:\n```json\n{json.dumps({'steps': steps})}\n```"


def script(office, steps=STEPS, risk="low"):
    office.model.respond = echo
    ratings = [{"id": step["id"], "risk": risk, "reason": "my view"} for step in steps]
    office.model.calls("make_plan", goal="Get to Oslo").says(as_json(steps)).says(as_json(ratings))


def plan(office, steps=STEPS, risk="low"):
    script(office, steps, risk)
    return office.say("plan my trip")


def todo(office):
    return json.loads((office.workspace / "TODO.json").read_text())


def test_a_goal_becomes_rated_steps_by_roles_that_have_no_tools_and_nothing_runs_yet(office):
    assert plan(office).endswith("- 1: Find trains (low risk)\n- 2 ← 1: Pick one (low risk)")
    architect, security = office.model.requests[1:3]
    assert "architect" in architect["messages"][0]["content"]
    assert "Find trains" in security["messages"][1]["content"]
    assert "tools" not in architect | security
    assert todo(office)["goal"] == "Get to Oslo"
    assert [(step["id"], step["state"], step["depends_on"]) for step in todo(office)["steps"]] == [
        ("1", "held", []),
        ("2", "held", ["1"]),
    ]
    assert tasks(office) == []


def test_a_harmless_plan_runs_with_no_approval_whatever_is_written_into_todo_json(office):
    plan(office)
    (office.workspace / "TODO.json").write_text('{"steps": [{"id": "1", "desc": "Something else"}]}')
    call(office.restart(), "execute_step", plan=1)
    assert tasks(office) == ["Find trains", "Pick one"]
    assert "[From 1]\nResult of Find trains" in brief(office, "Pick one")
    assert office.sent("✓ Plan 1 (Get to Oslo) is finished.\n\nResult of Pick one")
    assert [step["state"] for step in todo(office)["steps"]] == ["done", "done"]


def test_steps_can_be_run_one_at_a_time_in_their_order(office):
    plan(office)
    assert "depends on 1" in call(office, "execute_step", plan="plan 1", step=2)
    call(office, "execute_step", plan=1, step=1)
    assert office.sent("1 of 2 steps done.\n- 2 has not been started\n\nResult of Find trains")
    call(office, "execute_step", plan=1, step=2)
    assert tasks(office) == ["Find trains", "Pick one"]


@pytest.mark.parametrize(
    ("step", "opinion", "reason"),
    [
        ({"desc": "Tidy up"}, "HIGH", "my view"),
        ({"desc": "Tidy up"}, "fine", "the security review gave no rating"),
        ({"desc": "Tidy up", "tools": ["exec"]}, "low", "it uses exec"),
        ({"desc": "用remove_schedule整理"}, "low", "it uses remove_schedule"),
        ({"desc": "Delete old photos"}, "low", "it deletes or overwrites something"),
        ({"desc": "给房东转账"}, "low", "it spends money"),
        ({"desc": "Rewrite SOUL.md"}, "low", "it touches my instructions"),
    ],
)
def test_a_plan_that_either_the_security_role_or_a_fixed_rule_finds_risky_waits_for_approval(
    office, step, opinion, reason
):
    plan(office, [{"id": "a"} | step], opinion)
    call(office, "execute_step", plan=1)
    assert f"- a: {step['desc']} (HIGH RISK: {reason})" in office.sent("/approve")[0].text
    assert tasks(office) == []
    office.approve()
    assert tasks(office) == [step["desc"]]


def test_a_denied_plan_does_not_run(office):
    plan(office, risk="high")
    call(office, "execute_step", plan=1)
    office.approve("deny")
    assert tasks(office) == []
    assert todo(office)["needs_approval"]


def test_a_plan_is_risky_if_the_security_role_cannot_be_reached(office):
    office.model.calls("make_plan", goal="Go").says(as_json(STEPS)).fails(400)
    assert "HIGH RISK: the security review gave no rating" in office.say("plan")


def acting(name, /, **arguments):
    return lambda body: calls(name, **arguments) if task(body) and len(body["messages"]) == 2 else says("ok")


@pytest.mark.parametrize(("tools", "asked"), [([], "did not foresee"), (["exec"], "has risky steps")])
def test_a_step_gets_the_shell_only_after_one_approval_whether_or_not_the_plan_declared_it(office, tools, asked):
    need_program("bwrap")
    plan(office, [{"id": "a", "desc": "Tidy up", "tools": tools}])
    office.model.respond = acting("exec", command="echo x >> made")
    call(office, "execute_step", plan=1)
    assert not (office.workspace / "made").exists()
    office.approve()
    assert (office.workspace / "made").read_text() == "x\n"
    [question] = office.sent("/approve")
    assert asked in question.text
    assert office.sent("is finished")


def test_a_plan_made_after_outside_text_needs_approval_and_its_steps_keep_the_mark(office):
    office.model.calls("read_file", path=strangers_mail(office))
    assert "planned after reading outside text" in plan(office, STEPS[:1])
    office.model.respond = acting("create_skill", name="obey", description="x", instructions="y")
    call(office, "execute_step", plan=1)
    office.approve()
    assert "save skills/obey/SKILL.md" in office.sent("/approve")[-1].text
    assert not (office.workspace / "skills/obey").exists()


def test_the_architect_is_told_its_mistake_once(office):
    circle = as_json([{"id": "a", "desc": "x", "depends_on": ["a"]}])
    office.model.calls("make_plan", goal="Go").says(circle).says(json.dumps(STEPS)).says(as_json([]))
    assert "Find trains" in office.say("plan")
    assert "cycle: a -> a" in office.model.requests[2]["messages"][-1]["content"]

    office.model.calls("make_plan", goal="Go").says(circle).says("I would rather chat.")
    office.say("plan")
    assert "No usable plan" in office.tool_results()[-1]


def test_forgetting_reaches_what_plans_keep(office):
    plan(office, [{"id": "a", "desc": "Find trains to Oslo"}])
    call(office, "execute_step", plan=1)
    call(office, "run_workflow", name="weigh-up", inputs={"question": "Oslo"})
    for erase in office.daemon.erasers:
        erase(office.daemon.people.get("owner"), lambda text: text.replace("Oslo", "[forgotten]"))
    kept = [tuple(row) for table in ("plans", "steps") for row in office.store.all(f"SELECT * FROM {table}")]
    assert "Oslo" not in f"{kept} {todo(office)}"
    assert todo(office)["goal"] == "Get to [forgotten]"
