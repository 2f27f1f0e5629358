"""Plans and workflows: two ways to write down steps, and one engine that runs them.

A plan is made from a goal: an architect writes the steps, a security role and fixed rules rate them, and a risky plan
waits for approval. A workflow is a YAML file of steps that the person keeps. Either runs in the background.
"""

import re
from typing import Annotated, Any

from office.chat.turn import CHAT, Turn
from office.core.store import to_json
from office.core.text import shorten, suggest, unfenced
from office.core.words import Phrase
from office.daemon import Office
from office.plans import reports, roles, workflows
from office.plans.book import UNDER_WAY, Plan, Step
from office.plans.controls import Controls
from office.plans.engine import ORIGIN, STARTERS, TODO, Engine
from office.toolkit.own_files import PROFILES, plain_name, save_instructions
from office.toolkit.tool import Result, ToolError, tool

LONGEST_GOAL = 4000

PLANNED = Phrase("✓ {name} is in {file}:\n{outline}", "✓ {name}已写入 {file}：\n{outline}")
RUN_RISKY = Phrase("run {name}, which has risky steps:\n{outline}", "执行{name}，其中有高风险步骤：\n{outline}")
STARTED = Phrase(
    "✓ {name} has started. /status shows how it goes, and /stop {id} cancels it.",
    "✓ {name}已开始。/status 可查看进度，/stop {id} 可取消。",
)
IN_BACKGROUND = "It runs in the background, and the user gets its result later. Do not do its steps yourself."


def plug(office: Office) -> Engine:
    engine = Engine(office)
    office.toolbox.provide(engine, Controls(office, engine))
    office.toolbox.add(make_plan, execute_step, run_workflow, create_workflow, answer_step)
    office.alarms.append(engine.next_due)
    return engine


@tool(profiles=PROFILES)
def make_plan(turn: Turn, office: Office, engine: Engine, goal: Annotated[str, "With all the details"]) -> Result:
    """Plan a goal that takes several steps. Nothing runs until execute_step."""
    _refuse_in_step(turn)
    if not 0 < len(goal := goal.strip()) <= LONGEST_GOAL:
        raise ToolError(f"Say the goal in 1 to {LONGEST_GOAL:,} characters.")
    plan = next(iter(engine.book.where("call_id = ?", turn.call_id)), None)  # made just before a crash
    if plan is None:
        allowed = office.toolbox.allowed(turn.person, turn.profile)
        tools = {name: item for name, item in allowed.items() if item.traits.group not in ("plan", "tools")}
        steps = roles.design(office, turn, goal, tools)
        ratings = roles.review(office, turn, goal, steps, allowed)
        plan = engine.book.add(turn, goal, [step.spec for step in steps], ratings=ratings)
    engine.write_todo(plan)
    office.toolbox.load(turn, "execute_step")
    outline = reports.outline(plan, turn.language)
    return Result(
        f"{outline}\nThe user is shown these steps. Nothing has run. Unless the user wanted only a plan, "
        f"call execute_step with plan={plan.id}. It asks for approval itself if that is needed.",
        PLANNED(turn.language, name=reports.name(plan, turn.language), file=TODO, outline=outline),
        ("saved",),
    )


@tool(effect="store", profiles=PROFILES)
def execute_step(
    turn: Turn,
    engine: Engine,
    plan: Annotated[str, "Its number"],
    step: Annotated[str, "One step's id; leave out for all"] = "",
) -> Result:
    """Run a plan, go on with a stopped one, or retry a failed step."""
    _refuse_in_step(turn)
    found = _find(turn, engine, plan)
    steps = _named(found, step.strip()) if step.strip() else found.having("held", "cancelled")
    if not steps:
        lines = [f"- {reports.state(item, turn.person)} {_result(item)}".strip() for item in found.steps.values()]
        text = "\n".join(["Nothing more was started. A failed step runs again only if you name it.", *lines])
        return Result(text, outside_text=found.read_outside)
    name = reports.name(found, turn.language)
    if found.needs_approval:
        turn.require_approval(RUN_RISKY(turn.language, name=name, outline=reports.outline(found, turn.language)))
        engine.book.change(found, approved=True)
    engine.release(turn, found, steps)
    return Result(f"Started. {IN_BACKGROUND}", STARTED(turn.language, name=name, id=found.id), ("scheduled",))


@tool(effect="store", profiles=PROFILES)
def run_workflow(turn: Turn, office: Office, engine: Engine, name: str, inputs: dict[str, Any] | None = None) -> Result:
    """Start a saved workflow."""
    _refuse_in_step(turn)
    workflow = workflows.load(turn.workspace, name)
    _check_means(turn, office, engine, workflow)
    plan = engine.book.add(turn, workflow.name, workflow.specs, workflow.values(inputs or {}))
    engine.release(turn, plan, plan.having("held"))
    receipt = STARTED(turn.language, name=reports.name(plan, turn.language), id=plan.id)
    return Result(f"Started as number {plan.id}. {IN_BACKGROUND}", receipt, ("scheduled",))


@tool(effect="outside", profiles=("default",))
def create_workflow(
    turn: Turn,
    office: Office,
    engine: Engine,
    name: str,
    yaml: Annotated[
        str,
        "inputs: [names], and steps: a list with id, desc, depends_on, and one of role, skill, tool (with args) or ask "
        "(a question). wait: 2d or until: YYYY-MM-DD HH:MM delays a step. {{id}} is an input or an earlier result.",
    ],
) -> Result:
    """Check and save a workflow, or replace one."""
    if not re.fullmatch(r"[\w-]{1,64}", name := plain_name(name)):
        raise ToolError("name must be 1 to 64 letters, digits and hyphens, such as weekly-report.")
    if len((yaml := unfenced(yaml)).encode()) >= workflows.MAX_BYTES:
        raise ToolError(f"A workflow must be under {workflows.MAX_BYTES:,} bytes.")
    _check_means(turn, office, engine, workflows.parse(name, yaml))
    old = workflows.files(turn.workspace).get(name)
    path = f"{workflows.FOLDER}/{old.name if old else name + '.yaml'}"
    receipt = save_instructions(turn, path, yaml)
    return Result(f"Saved {path}. run_workflow starts it.", receipt, ("saved", "changed"))


@tool(effect="store", profiles=("default",))
def answer_step(turn: Turn, controls: Controls, answer: str, question: Annotated[str, "Such as Q7"] = "") -> Result:
    """Give a waiting workflow the user's answer to its question."""
    if turn.origin != CHAT:
        raise ToolError("Only the user can answer, in the chat.")
    question = re.sub(r"(?i)^(?:question)?[\s#]*(\d+)$", r"Q\1", question.strip())
    receipt = controls.answer(turn.person, question, answer, turn.journal.read_outside)
    return Result(f"The workflow has the answer. {IN_BACKGROUND}", receipt, ("saved", "sent"))


def _refuse_in_step(turn: Turn) -> None:
    if turn.origin == ORIGIN:
        raise ToolError("A step cannot start a plan or a workflow. Do the step itself.")


def _find(turn: Turn, engine: Engine, asked: str) -> Plan:
    """By its number or its title. A person finds only their own."""
    plans = engine.book.where(
        "id IN (SELECT id FROM plans WHERE person = ? ORDER BY id DESC LIMIT 200)", turn.person.id
    )
    number = re.fullmatch(r"(?i)\s*(?:plan|workflow)?[\s#_-]*(\d+)\s*", asked)
    for plan in reversed(plans):
        if (number and number[1] == str(plan.id)) or plain_name(asked) == plain_name(plan.title):
            return plan
    recent = {plan.id: shorten(plan.title, 60) for plan in plans[-5:]}
    raise ToolError(f"There is no plan {asked!r}. The latest, by number: {to_json(recent)}")


def _named(plan: Plan, name: str) -> list[Step]:
    """Nothing if it is done or under way: no step is repeated."""
    if (step := plan.steps.get(name)) is None:
        raise ToolError(f"There is no step {name!r}. {suggest(name, plan.steps)}")
    if step.state in ("done", *UNDER_WAY):
        return []
    if unmet := [need.spec.id for need in plan.needs(step) if need.state not in ("done", *UNDER_WAY)]:
        raise ToolError(f"Step {name} depends on {', '.join(unmet)}. Run that first, or leave step out to run all.")
    return [step]


def _result(step: Step) -> str:
    return shorten(step.output, 300) if step.state == "done" else ""


def _check_means(turn: Turn, office: Office, engine: Engine, workflow: workflows.Workflow) -> None:
    """A tool or a skill that the caller lacks is found out now, and not two days into the run."""
    for spec in workflow.specs:
        try:
            if spec.skill:
                engine.find_skill(turn.workspace, spec.skill)
            if spec.tool in STARTERS:
                raise ToolError(f"a step cannot call {spec.tool}.")
            if spec.tool:
                _check_arguments(spec.args, office.toolbox.find(turn, spec.tool).parameters)
        except ToolError as error:
            raise ToolError(f"Step {spec.id!r}: {error} Nothing was run.") from None


def _check_arguments(given: dict[str, Any], schema: dict[str, Any]) -> None:
    known = schema.get("properties", {})
    if unknown := [name for name in given if known and name not in known]:
        raise ToolError(f"its tool has no argument {unknown[0]!r}. {suggest(unknown[0], known)}")
    if missing := [name for name in schema.get("required", []) if name not in given]:
        raise ToolError(f"its tool needs {', '.join(missing)} under args.")
