"""The turn that carries out one step: what it opens with, and what its end means for the step."""

import re
from typing import NamedTuple

from office.chat.journal import Record
from office.chat.turn import Outcome, Turn
from office.core.messages import Message, ToolCall, event
from office.core.text import count_tokens, cut_to_tokens
from office.core.words import Language, Phrase
from office.plans.book import Plan, State, Step
from office.plans.spec import ancestors, arguments, fill
from office.toolkit.runner import INTERRUPTED, OUTSIDE_TEXT

BRIEF = (
    "[You are the {role} for one step of the {kind} {title!r}. Nobody can answer a question now. Do only this step, "
    "then reply with its result in full: later steps see nothing else. If it cannot be done, reply FAILED: and why.]"
)
GAVE_UP = r"\W*FAILED\b[\s*:：]*"
GAVE_UP_LOOSELY = r"(?m)(?:\A[*# ]*[Ff]ailed|^[*# ]*FAILED)\**[:：][ *]*"
TALLY = (
    r"(?im)^\W*failed\W*(?:\d|(?:none|nothing|zero|n/a|无)\W*$)|"
    r"\b(?:passed|succeeded|successful|skipped|ok)\**[:：]|\d (?:passed|succeeded)\b"
)
"""A report on other things, some of which may have failed."""
COULD_NOT = (
    r"(?i)(?:(?:sorry|unfortunately|I['’]m sorry|抱歉|很抱歉)\W*(?:but )?)?"
    r"(?:I(?: could not| couldn['’]t| cannot| can['’]t|(?: was| am|['’]m) (?:unable|not able) to| wasn['’]t able to)"
    r"(?! (?:find|locate|see)\b)|我?(?:无法|没能|未能)(?!找到))"
)
"""Not that something cannot be found, which may be the very answer."""

NOT_APPROVED = {
    "denied": Phrase("you denied its approval", "你拒绝了它的审批"),
    "expired": Phrase("its approval expired", "它的审批已过期"),
}
HALF_DONE = Phrase("it was stopped part of the way through.", "执行到一半被停止了。")


class Verdict(NamedTuple):
    state: State
    output: str = ""
    shown: str = ""


def opening(plan: Plan, step: Step, tokens: int) -> list[Message]:
    """What earlier steps gave shares `tokens`."""
    spec = step.spec
    if spec.tool:
        call = ToolCall(spec.tool, arguments(spec, plan.values))
        return [event(f"[The step {spec.id} runs now.]"), Message("assistant", "", "event", [call])]
    given = {name: text for name in [*plan.inputs, *plan.sources(step)] if (text := plan.values[name])}
    task = fill(spec.desc, plan.values)
    given = {name: text for name, text in given.items() if f"{{{{{name}}}}}" not in spec.desc.replace(" ", "")}
    known = {*plan.inputs, *ancestors([each.spec for each in plan.steps.values()])[spec.id]}
    role = fill(spec.role, {name: plan.values[name] for name in known})
    lines = [BRIEF.format(role=role or "assistant", kind=plan.kind, title=plan.title)]
    lines += ["[The step's wait is over.]"] if spec.wait or spec.until else []
    lines += [OUTSIDE_TEXT] if step.read_outside and given else []
    lines += [f"[From {name}]\n{_within(text, tokens // len(given))}" for name, text in given.items()]
    messages = [event("\n".join([*lines, "[The step]", task or f"Follow the skill {spec.skill}."]))]
    if spec.skill:
        messages.append(Message("assistant", "", "event", [ToolCall("use_skill", {"name": spec.skill})]))
    return messages


def shortcut(turn: Turn, step: Step) -> Outcome | None:
    """A tool step needs no model, and neither does a step whose skill is gone."""
    results = [message.text for message in turn.journal.messages() if message.role == "tool"]
    records = turn.journal.records()
    if step.spec.tool:
        record, output = records[0], results[0].removeprefix(OUTSIDE_TEXT).strip()
        if record.state != "ok" or _is_excuse(record):
            return Outcome("failed", output.removeprefix("Error: "), "error")
        shown = "" if "sent" in record.deeds and not record.receipt else output
        return Outcome("answered", shown, message=Message("assistant", output, "event"))
    if step.spec.skill and [(record.tool, record.state) for record in records] == [("use_skill", "failed")]:
        return Outcome("failed", results[0].removeprefix("Error: "), "error")
    return None


def verdict(turn: Turn, outcome: Outcome, step: Step, records: list[Record]) -> Verdict:
    """A model's answer does not count if it gave up, or if the last thing that it tried to do failed."""
    if cut_off := next((record for record in records if record.state == "interrupted"), None):
        return Verdict("failed", shown=INTERRUPTED(turn.language, tool=cut_off.tool))
    if outcome.cause in NOT_APPROVED:
        return Verdict("failed", shown=NOT_APPROVED[outcome.cause](turn.language))
    last = records[-1] if records else Record("", "", "refused")
    if outcome.kind == "stopped" and step.spec.tool and last.state == "ok":
        outcome = shortcut(turn, step) or outcome
    if outcome.kind == "stopped":
        return stopped(records, turn.language)
    gave_up = None if step.spec.tool else _why_given_up(outcome.text, records, _was_told_of_failure(turn))
    fell_short = _is_excuse(last) and (last.state == "failed" or last.final)
    if outcome.kind == "failed" or gave_up is not None or fell_short:
        return Verdict("failed", shown=outcome.text if gave_up is None else gave_up)
    return Verdict("done", (outcome.message and outcome.message.text) or outcome.text, outcome.text)


def stopped(records: list[Record], language: Language) -> Verdict:
    """What is merely cancelled runs again unasked when the plan goes on, so it must have had no effect."""
    acts = [record for record in records if record.state != "waiting" and (record.deeds or record.receipt)]
    shown = " ".join([HALF_DONE(language), *(record.receipt for record in acts)])
    return Verdict("failed", shown=shown) if acts else Verdict("cancelled")


def _why_given_up(text: str, records: list[Record], was_told: bool) -> str | None:
    if marker := re.match(GAVE_UP, text):
        return text[marker.end() :]
    states = {record.state for record in records if record.tool not in ("use_skill", "use_tools")}
    prose = re.sub(r"(?s)```.*?```", "", text)  # a quoted log is not the model's own word
    if (marker := re.search(GAVE_UP_LOOSELY, prose)) and not re.search(TALLY, prose):
        if not marker.start():
            return prose[marker.end() :].strip()
        is_finding = "ok" in states if states else was_told  # of its own calls, or of the steps before it
        return None if is_finding else text
    return text if states and "ok" not in states and re.match(COULD_NOT, text) else None


def _was_told_of_failure(turn: Turn) -> bool:
    """By what earlier steps gave, which its opening holds."""
    given = turn.journal.messages()[0].text.partition("\n[From ")[2].rpartition("\n[The step]")[0]
    return "FAILED" in given


def _is_excuse(record: Record) -> bool:
    """A receipt with no deed behind it says why something was not done, as for a command that exits with an error."""
    return bool(record.receipt) and not record.deeds


def _within(text: str, tokens: int) -> str:
    return text if count_tokens(text) <= tokens else f"{cut_to_tokens(text, tokens)}\n[The rest is cut.]"
