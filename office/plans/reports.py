"""How a plan is put into words: for its person, for the model, and in TODO.json."""

import msgspec

from office.chat.people import Person
from office.core.text import shorten
from office.core.words import Language, Phrase
from office.plans.book import Plan, Step
from office.plans.spec import fill

LONGEST_RESULT = 6000

NAMES = {
    "plan": Phrase("Plan {id} ({title})", "计划 {id}（{title}）"),
    "workflow": Phrase("Workflow {id} ({title})", "工作流 {id}（{title}）"),
}
RISKS = {
    "low": Phrase("low risk", "低风险"),
    "medium": Phrase("medium risk", "中风险"),
    "high": Phrase("HIGH RISK", "高风险"),
}
STATES = {
    "held": Phrase("{step} has not been started", "{step} 尚未开始"),
    "pending": Phrase("{step} waits for earlier steps", "{step} 在等前面的步骤"),
    "sleeping": Phrase("{step} waits until {time}", "{step} 等到 {time}"),
    "asking": Phrase("{step} waits for your answer (/answer Q{id} TEXT)", "{step} 在等你的回答（/answer Q{id} 内容）"),
    "approving": Phrase("{step} waits for your approval", "{step} 在等你批准"),
    "running": Phrase("{step} is running", "{step} 正在运行"),
    "done": Phrase("✓ {step}", "✓ {step}"),
    "failed": Phrase("✗ {step} failed: {why}", "✗ {step} 失败：{why}"),
    "blocked": Phrase(
        "{step} did not run, as a step before it did not finish", "{step} 没有运行，因为前面的步骤没有完成"
    ),
    "cancelled": Phrase("{step} was cancelled", "{step} 已取消"),
}
PROGRESS = Phrase("{name}: {done} of {count:step|steps} done.", "{name}：已完成 {done}/{count} 步。")
FINISHED = Phrase("✓ {name} is finished.", "✓ {name}已完成。")
TRY_AGAIN = Phrase("Ask me to run a step again, and I go on from there.", "可以让我重跑某一步，我会从那里继续。")
GOES_ON = Phrase("What does not depend on it goes on.", "不依赖它的步骤会继续。")
QUESTION = Phrase(
    "{name} asks: {question}\nReply here, or send /answer Q{id} TEXT",
    "{name}想问你：{question}\n直接回复，或发送 /answer Q{id} 内容",
)


def name(plan: Plan, language: Language) -> str:
    return NAMES[plan.kind](language, id=plan.id, title=shorten(plan.title, 60))


def outline(plan: Plan, language: Language) -> str:
    """Each step in full, since this is what a person approves."""
    lines = []
    for step in plan.steps.values():
        risk = RISKS[step.risk](language) + (f": {step.reason}" if step.reason and step.risk != "low" else "")
        after = f" ← {', '.join(step.spec.depends_on)}" if step.spec.depends_on else ""
        lines.append(f"- {step.spec.id}{after}: {step.spec.desc} ({risk})")
    return "\n".join(lines)


def state(step: Step, person: Person, approving: bool = False) -> str:
    time = f"{person.local(step.wake_at or 0):%Y-%m-%d %H:%M}"
    phrase = STATES["approving" if approving else step.state]
    return phrase(person.language, step=step.spec.id, id=step.id, time=time, why=shorten(step.shown, 400))


def progress(plan: Plan, language: Language) -> str:
    return PROGRESS(language, name=name(plan, language), done=len(plan.having("done")), count=len(plan.steps))


def question(plan: Plan, step: Step, language: Language) -> str:
    return QUESTION(language, name=name(plan, language), question=fill(step.spec.ask, plan.values), id=step.id)


def setback(plan: Plan, step: Step, person: Person) -> str:
    return f"{name(plan, person.language)}: {state(step, person)}\n{GOES_ON(person.language)}"


def closing(plan: Plan, person: Person) -> str:
    """What became of it, then the results that no later step has used."""
    language, done = person.language, plan.having("done")
    rest = [f"- {state(step, person)}" for step in plan.steps.values() if step.state != "done"]
    head = [progress(plan, language), *rest] if rest else [FINISHED(language, name=name(plan, language))]
    used = {source for step in done if not step.spec.only_waits for source in plan.sources(step)}
    results = [step.shown for step in done if step.spec.id not in used and step.shown]
    results = [text if len(text) <= LONGEST_RESULT else text[:LONGEST_RESULT] + "…" for text in results]
    return "\n\n".join(["\n".join(head), *results, *([TRY_AGAIN(language)] if plan.having("failed") else [])])


def todo(plan: Plan) -> bytes:
    steps = [
        {"id": step.spec.id, "desc": step.spec.desc, "depends_on": step.spec.depends_on}
        | {"risk": step.risk, "reason": step.reason, "state": step.state, "result": shorten(step.shown, 500)}
        for step in plan.steps.values()
    ]
    whole = {"plan": plan.id, "goal": plan.title, "needs_approval": plan.needs_approval, "steps": steps}
    return msgspec.json.format(msgspec.json.encode(whole)) + b"\n"
