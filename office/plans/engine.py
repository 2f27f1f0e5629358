"""Runs plans and workflows. Each step is a durable turn, so a restart needs no code here.

A step's end and the start of those that waited for it are one transaction. That is why none is lost or repeated.
What a person sets going moves only once their turn has ended, so that its receipt comes before any news of it.
"""

import logging
from collections.abc import Callable, Sequence

from office.chat.people import Person
from office.chat.turn import Outcome, Turn
from office.core.clock import HOUR, MINUTE
from office.core.files import write_atomically
from office.core.messages import Message, ToolCall, event
from office.core.store import to_json
from office.core.text import fenced
from office.core.words import Phrase
from office.core.workspace import Workspace
from office.daemon import Office
from office.plans import reports, step_turns
from office.plans.book import UNDER_WAY, Book, Plan, Step
from office.plans.risk import is_risky
from office.plans.spec import ancestors, wake_time
from office.toolkit.runner import OUTSIDE_TEXT
from office.toolkit.tool import Tool, ToolError

log = logging.getLogger(__name__)

ORIGIN = "step"
STARTERS = ("make_plan", "execute_step", "run_workflow", "answer_step")
"""No step may call these, so plans cannot breed."""
TODO = "TODO.json"
MAX_RUNNING = 20
"""For one person."""
LONGEST_SLEEP = 10 * MINUTE
"""The wall clock may jump meanwhile."""
RETRY_AFTER = {"busy": [5 * MINUTE, 30 * MINUTE], "capped": [6 * HOUR] * 4}
"""For a step that got no answer from the model, and so has done nothing yet."""

UNFORESEEN = Phrase(
    "use {tool}, which this plan's review did not foresee:\n{arguments}",
    "使用 {tool}（审查这个计划时没有预料到）：\n{arguments}",
)
OVER = Phrase("That step was cancelled, so nothing was done.", "那一步已经取消，没有执行任何操作。")


class Engine:
    def __init__(self, office: Office) -> None:
        self.book = Book(office.store, office.clock)
        self._office = office
        self._timer = office.workers.loop("plans", self._tick)
        self.find_skill: Callable[[Workspace, str], object] = _no_skills
        """Raises ToolError if there is no such skill."""
        office.turns.shortcuts[ORIGIN] = self._shortcut
        office.turns.endings[ORIGIN] = self._ended
        office.turns.finishers.append(self._follow)
        office.runner.gates.append(self._gate)
        office.erasers.append(self._erase)
        office.promises.append(self.book.words)
        office.chores.daily("plans", self.book.prune)

    def next_due(self) -> float | None:
        """When, by the wall clock, the daemon must next be awake for a step."""
        return self.book.next_due()

    def release(self, turn: Turn, plan: Plan, steps: Sequence[Step]) -> None:
        """Let steps run when the turn has ended. What their failure had blocked follows them. Raises ToolError."""
        if not plan.running and len(self.book.running(turn.person)) >= MAX_RUNNING:
            raise ToolError(f"{MAX_RUNNING} plans and workflows are under way already. /stop cancels them.")
        for step in [*steps, *plan.having("blocked")]:
            marked = step.read_outside or turn.journal.read_outside
            self.book.change(step, state="pending", tries=0, shown="", read_outside=marked)
        self.book.change(plan, running=True, chat=turn.chat, profile=turn.profile)

    def answer(self, plan: Plan, step: Step, text: str, read_outside: bool = False) -> None:
        self.book.change(step, state="done", output=text, read_outside=step.read_outside or read_outside)
        self._timer.wake()

    def cancel(self, plan: Plan) -> None:
        """A step whose turn is under way keeps its state until that ends, so that one which finishes stays done."""
        turns = {turn.ref: turn for turn in self._office.turns.unfinished() if turn.origin == ORIGIN}
        for step in plan.having(*UNDER_WAY):
            if turn := turns.get(str(step.id)):
                self._office.turns.stop(turn)
            if step.state != "running":
                self.book.change(step, state="cancelled")
            elif not turn:  # it waits for an approval
                language = self._office.people.get(plan.person).language
                self.book.change(step, **step_turns.stopped(self.book.records(step), language)._asdict())
        self._advance(plan)

    def write_todo(self, plan: Plan) -> None:
        """A readable copy of the plan that changed last. It is never read back, so editing it changes nothing."""
        try:
            if plan.kind == "plan":
                path = self._office.people.get(plan.person).workspace.root / TODO
                write_atomically(path, self._office.redact(reports.todo(plan).decode()).encode(), durable=False)
        except OSError as error:
            log.warning("%s was not written: %s", TODO, error.strerror)

    def _advance(self, plan: Plan, failed: Sequence[Step] = ()) -> None:
        """Start all that can start. `failed` steps are reported now if the end may be a long way off."""
        person, failed = self._office.people.get(plan.person), list(failed)
        for name in ancestors([step.spec for step in plan.steps.values()]):
            if (step := plan.steps[name]).state == "pending":
                self._consider(plan, step, person)
                failed += [step] if plan.steps[name].state == "failed" else []
        if plan.having(*UNDER_WAY):
            for step in failed:
                self._tell(plan, reports.setback(plan, step, person))
        elif plan.running:
            self.book.change(plan, running=False)
            self._tell(plan, reports.closing(plan, person))
        self.write_todo(plan)

    def _consider(self, plan: Plan, step: Step, person: Person) -> None:
        needs, now = plan.needs(step), self._office.clock.now()
        if any(need.state not in ("done", *UNDER_WAY) for need in needs):
            return self.book.change(step, state="blocked")
        if any(need.state != "done" for need in needs):
            return None
        self.book.change(step, read_outside=step.read_outside or any(need.read_outside for need in needs))
        try:
            wake_at = step.wake_at or wake_time(step.spec, plan.values, now, person.zone)  # a retry does not wait anew
        except ToolError as error:
            return self.book.change(step, state="failed", shown=str(error))
        self.book.change(step, state="sleeping", wake_at=wake_at)
        return self._timer.wake() if wake_at > now else self._begin(plan, step)

    def _begin(self, plan: Plan, step: Step) -> None:
        office = self._office
        if not office.people.is_admitted(plan.person):
            self.book.change(step, state="cancelled")
        elif step.spec.only_waits:
            outputs = [plan.steps[name].output for name in plan.sources(step)]
            self.book.change(step, state="done", output="\n\n".join(filter(None, outputs)))
        elif step.spec.ask:
            self.book.change(step, state="asking")
            self._tell(plan, reports.question(plan, step, office.people.get(plan.person).language))
        else:
            session = office.sessions.scratch(plan.person, self._chat(plan))
            opening = step_turns.opening(plan, step, office.models.context_tokens // 3)
            turn_id = office.turns.start(
                session, *opening, origin=ORIGIN, ref=str(step.id), profile=plan.profile, sender=plan.sender
            )
            if step.read_outside:
                office.turns.get(turn_id).journal.mark_read_outside()
            self.book.change(step, state="running", session=session)

    def _tick(self) -> float | None:
        """Move each plan that has been set going, or has a step whose wait is over."""
        office, now = self._office, self._office.clock.now()
        with office.store.locked():
            untold = {turn.person.id for turn in office.turns.unfinished() if _sets_going(turn)}
            for plan in self.book.where("running"):
                woken = [step for step in plan.having("sleeping") if (step.wake_at or 0) <= now]
                if woken or (plan.can_move and plan.person not in untold):
                    with office.store.transaction():
                        for step in woken:
                            self._begin(plan, step)
                        self._advance(plan)
        due = self.next_due()
        return None if due is None else min(due - now, LONGEST_SLEEP)

    def _follow(self, turn: Turn, outcome: Outcome) -> Outcome:
        if _sets_going(turn):
            self._timer.wake()
        return outcome

    def _step_of(self, turn: Turn) -> tuple[Plan, Step] | None:
        """None if the step has been cancelled or tried anew since, as it may have while an approval waited."""
        found = self.book.of_step(int(turn.ref))
        return found if found and (found[1].state, found[1].session) == ("running", turn.session) else None

    def _gate(self, turn: Turn, tool: Tool, call: ToolCall) -> None:
        """A plan that passed for harmless does not get to use a risky tool unasked."""
        if turn.origin != ORIGIN:
            return
        if (found := self._step_of(turn)) is None:
            raise ToolError("This step was cancelled.")
        if is_risky(tool) and not found[0].approved:
            turn.require_approval(UNFORESEEN(turn.language, tool=tool.name, arguments=fenced(to_json(call.arguments))))

    def _shortcut(self, turn: Turn) -> Outcome | None:
        found = self._step_of(turn)
        return step_turns.shortcut(turn, found[1]) if found else Outcome("stopped", OVER(turn.language), "asked")

    def _ended(self, turn: Turn, outcome: Outcome) -> str:
        if (found := self._step_of(turn)) is None:
            return outcome.text
        plan, step = found
        self.book.change(step, read_outside=step.read_outside or turn.journal.read_outside)
        if outcome.kind == "waiting":
            if not turn.cancel.is_set():
                return f"{reports.name(plan, turn.language)}, {step.spec.id}:\n{outcome.text}"
            outcome = Outcome("stopped", "", "asked")
        pauses, records = RETRY_AFTER.get(outcome.cause, [])[step.tries :], self.book.records(step)
        if pauses and not turn.cancel.is_set() and all(record.tool == "use_skill" for record in records):
            self.book.change(step, state="sleeping", wake_at=self._office.clock.now() + pauses[0], tries=step.tries + 1)
            self._timer.wake()
            return ""
        self.book.change(step, **step_turns.verdict(turn, outcome, step, records)._asdict())
        self._advance(plan, [step] if step.state == "failed" else [])
        return ""

    def _tell(self, plan: Plan, text: str) -> None:
        """The chat's history gets it too, so that the person can reply to it. For someone shut out, it waits."""
        office, chat = self._office, self._chat(plan)
        office.outbox.send(plan.person, chat, text)
        news = f"[News of the {plan.kind} {plan.id}.]" + (OUTSIDE_TEXT if plan.read_outside else "")
        said = event(news), Message("assistant", office.redact(text), "event")
        office.sessions.note(plan.person, chat, *said, origin=ORIGIN)

    def _chat(self, plan: Plan) -> str:
        return self._office.people.address(plan.person, plan.chat) or plan.chat

    def _erase(self, person: Person, rewrite: Callable[[str], str]) -> None:
        self.book.erase(person, rewrite)
        for plan in self.book.where("person = ? AND kind = 'plan'", person.id)[-1:]:
            self.write_todo(plan)


def _sets_going(turn: Turn) -> bool:
    return any(record.tool in STARTERS and record.state == "ok" for record in turn.journal.records())


def _no_skills(workspace: Workspace, name: str) -> None:
    raise ToolError("There are no skills here.")
