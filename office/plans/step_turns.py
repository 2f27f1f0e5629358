"""The turn that carries out one step: what it opens with, and what its end means for the step."""

import re
from typing import NamedTuple

from office.chat.journal import Record
from office.chat.turn import Outcome, Turn
from office.core.messages import Message, ToolCall, event
from office.core.text import count_tokens, cut_to_tokens
from office.core.words import Language, Phrase
from office.plans.book import Plan, State, Step
from office.plans.spec import arguments, fill
from office.toolkit.runner import INTERRUPTED, OUTSIDE_TEXT

BRIEF = (
    "[You are the {role} for one step of the {kind} {title!r}. Nobody can answer a question now. Do only this step, "
    "then reply with its result in full: later steps see nothing else. If it cannot be done, reply FAILED: and why.]"
)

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
    lines = [BRIEF.format(role=spec.role or "assistant", kind=plan.kind, title=plan.title)]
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
    gave_up = None if step.spec.tool else re.match(r"\W*FAILED\b[\s*:：]*", outcome.text)
    fell_short = _is_excuse(last) and (last.state == "failed" or last.final)
    if outcome.kind == "failed" or gave_up or fell_short:
        return Verdict("failed", shown=outcome.text[gave_up.end() if gave_up else 0 :])
    return Verdict("done", (outcome.message and outcome.message.text) or outcome.text, outcome.text)


def stopped(records: list[Record], language: Language) -> Verdict:
    """What is merely cancelled runs again unasked when the plan goes on, so it must have had no effect."""
    acts = [record for record in records if record.state != "waiting" and (record.deeds or record.receipt)]
    shown = " ".join([HALF_DONE(language), *(record.receipt for record in acts)])
    return Verdict("failed", shown=shown) if acts else Verdict("cancelled")


def _is_excuse(record: Record) -> bool:
    """A receipt with no deed behind it says why something was not done, as for a command that exits with an error."""
    return bool(record.receipt) and not record.deeds


def _within(text: str, tokens: int) -> str:
    return text if count_tokens(text) <= tokens else f"{cut_to_tokens(text, tokens)}\n[The rest is cut.]"
