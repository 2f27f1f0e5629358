"""How a workflow is read, checked and saved."""

import codecs
import json

import pytest

from office import CODE_ROOT
from office.plans.workflows import parse
from office.toolkit.tool import ToolError
from tests.plans.rig import ASKING, call, echo, put, run, strangers_mail, tasks


@pytest.fixture
def office(office):
    office.model.respond = echo
    return office


@pytest.mark.parametrize(
    ("steps", "error"),
    [
        ("- {id: a, desc: x, depends_on: b}\n- {id: b, desc: x, depends_on: a}", "cycle: a -> b -> a"),
        ("- {id: a, desc: x, depends_on: a}", "cycle: a -> a"),
        ("- {id: a, desc: x, depends_on: frist}", "'frist', which is no step. Did you mean 'first'?"),
        ("- {id: first, desc: x}", "'first' is used twice"),
        ("- {id: a, desc: x, depend_on: first}", "unknown key 'depend_on'. Did you mean 'depends_on'?"),
        ("- {id: a, desc: x, desc: y}", "line 2 is not valid YAML: desc is given twice"),
        ("- {id: a, desc: '{{first}}'}", "Add it to depends_on"),
        ("- {id: a, desc: x, role: r, tool: message}", "only one of role and tool"),
        ("- {id: a}", "give it a desc"),
        ("- {desc: x}", "Step 2: Object missing required field `id`"),
        ("- just words", "Step 2 must be made of `key: value` lines"),
        ("- {id: a, tool: mesage}", "Did you mean message?"),
        ("- {id: a, tool: message}", "needs content under args"),
        ("- {id: a, tool: message, args: {contents: x}}", "no argument 'contents'"),
        ("- {id: a, tool: run_workflow, args: {name: flow}}", "cannot call run_workflow"),
        ("- {id: a, skill: cooking}", "no skill 'cooking'"),
        ("- {id: a, wait: 5}", "Write it like 30m"),
        ("- {id: a, wait: 900 days}", "a year at most"),
        ("- {id: a, until: 01/02/2027}", "Write it as HH:MM or YYYY-MM-DD HH:MM"),
        ("""- {id: a, tool: exec, depends_on: first, args: {command: 'echo "{{first}}"'}}""", "outside the command's"),
        ("- {id: a, tool: message, args: &x {content: *x}}", "anchor"),
        ("-\t{id: a", "line 2 is not valid YAML"),
        ("".join(f"- {{id: s{n}, desc: x}}\n" for n in range(50)), "1 to 50 steps"),
        ("#" * 70_000, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_workflow_is_refused_by_name_before_anything_runs(office, steps, error):
    assert error in run(office, "- {id: first, tool: message, args: {content: began}}\n" + steps)
    assert not office.sent("began")


CLEAN = "steps:\n  - id: 1\n    desc: 写 a note\n  - id: no\n    desc: Check: twice\n    depends_on: [1]\n"


@pytest.mark.parametrize(
    "text",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace("  ", "\xa0\xa0").replace("id: ", "id:\xa0").encode(),
        CLEAN.replace("depends_on: [1]", "Depends-On: 1\n    role:").replace("steps", "---\nSteps").encode(),
    ],
    ids=["bom-crlf", "utf-16", "no-break-spaces", "spelling"],
)
def test_a_workflow_runs_however_it_was_saved(office, text):
    put(office, text, "Flow.YML")
    call(office, "run_workflow", name="flow")
    assert tasks(office) == ["写 a note", "Check: twice"]


def test_an_unknown_workflow_or_input_is_named(office):
    assert "Did you mean 'weigh-up'?" in call(office, "run_workflow", name="weighup")
    assert 'needs inputs: {"question":"..."}' in call(office, "run_workflow", name="weigh-up")
    office.say("/new")
    assert "no input 'q'" in call(office, "run_workflow", name="weigh-up", inputs={"q": 1})


def test_the_agent_can_write_a_workflow_which_is_checked_and_after_outside_text_approved(office):
    assert "cycle" in call(office, "create_workflow", name="Trip", yaml="- {id: a, desc: x, depends_on: a}")
    office.model.calls("read_file", path=strangers_mail(office)).calls("create_workflow", name="Trip", yaml=ASKING)
    assert "after reading outside text" in office.say("go")
    assert not (office.workspace / "workflows/trip.yaml").exists()
    office.approve()
    assert "run_workflow(name, inputs): trip, weigh-up" in office.last_request["messages"][0]["content"]


def test_the_example_in_the_manual_is_accepted(office):
    example = (CODE_ROOT / "docs/workflows.md").read_text().split("```")[1]
    assert "Saved" in call(office, "create_workflow", name="day-out", yaml=f"```{example}```")


def refusal(step, saved):
    try:
        parse("flow", json.dumps({"inputs": ["note"], "steps": [{"id": "a", **step}]}), saved=saved)
    except ToolError as error:
        return str(error)
    return ""


@pytest.mark.parametrize(
    ("command", "is_saved", "is_run"),
    [
        ("cat > a <<'EOF'\n{{note}}\nEOF\n", False, False),
        ('cat <<- "END" > a\n\tit is {{inputs.note}}\n\tEND', False, False),
        ("cat <<A\nA\ncat <<\\B\n{{note}}\nB", False, False),
        ('cat > a <<EOF\n{"note": {{note}} }\nEOF', False, True),
        ("x={{note}}\ncat > {{note}} <<EOF\n$x\nEOF\necho {{note}}", True, True),
        ("echo $((1 << 2))\necho {{note}}", True, True),
    ],
)
def test_a_placeholder_in_a_heredoc_is_refused_unless_a_saved_file_can_work_with_it(command, is_saved, is_run):
    for saved, accepted in ((False, is_saved), (True, is_run)):
        said = refusal({"tool": "exec", "args": {"command": command}}, saved)
        assert said == "" if accepted else "outside the heredoc" in said


@pytest.mark.parametrize("step", [{"desc": "{{inputs.nte}}"}, {"desc": "x", "role": "{{nte}}"}])
def test_an_unknown_name_with_a_dot_or_in_a_role_is_refused_on_saving_and_stays_text_in_a_saved_file(step):
    assert "Did you mean 'note'?" in refusal(step, saved=False)
    assert refusal(step, saved=True) == ""
