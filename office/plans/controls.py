"""Plans in the chat: /status, /stop, /answer, and what the model is told about them."""

import re

from office.chat.commands import Asked, Command
from office.chat.people import Person
from office.chat.turn import CHAT, Turn
from office.core.errors import OfficeError
from office.core.messages import Message
from office.core.text import shorten
from office.core.words import Phrase
from office.daemon import Office
from office.plans import reports, workflows
from office.plans.book import Plan, Step
from office.plans.engine import Engine
from office.plans.spec import fill
from office.toolkit.own_files import may_use

WORKFLOWS_LISTED = 30

ABOUT_ANSWER = Phrase("answer a workflow's question", "回答工作流的提问")
NO_QUESTION = Phrase("No such question is waiting for an answer.", "没有这样一个等待回答的问题。")
WHICH = Phrase(
    "Several questions are waiting. Say which:\n{questions}", "有多个问题在等待回答，请指明是哪一个：\n{questions}"
)
NO_ANSWER = Phrase("The answer is empty. Write it after the number.", "回答是空的，请写在编号后面。")
ANSWERED = Phrase("✓ {name} has your answer", "✓ {name}已收到你的回答")


class Controls:
    def __init__(self, office: Office, engine: Engine) -> None:
        self._office, self._engine = office, engine
        office.status_lines.append(self._status)
        office.stoppers.append(self._stop)
        office.commands.add(Command("answer", ABOUT_ANSWER, self._answer_command, "TEXT"))
        office.prompt.sections.append(self._listing)
        office.prompt.riders.append(self._rider)

    def answer(self, person: Person, number: str, text: str, read_outside: bool = False) -> str:
        """`number`, such as Q7, may be left out while only one question waits. Returns the receipt."""
        waiting = [(plan, step) for plan, step in self._questions(person) if number.upper() in ("", f"Q{step.id}")]
        if not waiting:
            raise OfficeError(NO_QUESTION(person.language))
        if len(waiting) > 1:
            lines = [f"- /answer Q{step.id} …: {_question(plan, step)}" for plan, step in waiting]
            raise OfficeError(WHICH(person.language, questions="\n".join(lines)))
        if not text.strip():
            raise OfficeError(NO_ANSWER(person.language))
        [(plan, step)] = waiting
        self._engine.answer(plan, step, text.strip(), read_outside)
        return ANSWERED(person.language, name=reports.name(plan, person.language))

    def _answer_command(self, asked: Asked) -> str:
        numbered = re.fullmatch(r"(?is)(Q\d+)\b[\s:：]*(.*)", asked.argument)
        number, text = numbered.groups() if numbered else ("", asked.argument)
        return self.answer(asked.person, number, text)

    def _questions(self, person: Person) -> list[tuple[Plan, Step]]:
        return [(plan, step) for plan in self._engine.book.running(person) for step in plan.having("asking")]

    def _status(self, asked: Asked) -> str:
        lines = []
        for plan in self._engine.book.running(asked.person):
            steps = plan.having("running", "sleeping", "asking", "failed")
            lines += [reports.progress(plan, asked.language)]
            lines += [f"- {reports.state(step, asked.person, self._awaits_approval(step))}" for step in steps]
        return "\n".join(lines)

    def _awaits_approval(self, step: Step) -> bool:
        last = self._office.store.value("SELECT state FROM turns WHERE session = ? ORDER BY id DESC", step.session)
        return step.state == "running" and last == "waiting"

    def _stop(self, asked: Asked) -> bool:
        plans = self._engine.book.running(asked.person)
        for plan in plans:
            self._engine.cancel(plan)
        return bool(plans)

    def _listing(self, turn: Turn) -> str:
        names = list(workflows.files(turn.workspace))[:WORKFLOWS_LISTED] if may_use(turn) else []
        return f"Workflows, for run_workflow(name, inputs): {', '.join(names)}" if names else ""

    def _rider(self, turn: Turn, history: list[Message]) -> str:
        return "\n".join(
            f"[A workflow has asked the user: {_question(plan, step)!r} If this message answers that, call "
            f"answer_step(answer, question='Q{step.id}').]"
            for plan, step in (self._questions(turn.person) if turn.origin == CHAT and may_use(turn) else [])
        )


def _question(plan: Plan, step: Step) -> str:
    return shorten(fill(step.spec.ask, plan.values), 200)
