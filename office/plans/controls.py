"""Plans in the chat: /status, /stop, /answer, and what the model is told about them."""

import re
from dataclasses import replace

from office.chat.commands import Asked, Command, Handover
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
NUMBERED = re.compile(
    r"""(?: Q\ ?(\d{1,9}) (?![a-z]*\d)                        # not a reference such as Q7X2
          | [#＃]([1-9]\d{0,4}) (?![a-z]|[.,]?\d|[.。]?$) )    # not #00ff00, #1.5, or #2 as the whole answer
        (?: \s*[,:;，：；、。] | \ *[.)–—-](?=\s|$) )? \s*(.*)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
ONLY_NUMBERS = r"(?i)(?:[\d\WQ]|plans?|workflows?|number|and|only|please|now|计划|工作流|和|号)*"

ABOUT_STOP = Phrase("stop what I am doing, or one plan or workflow", "停止正在做的事，或只停止一个计划或工作流")
STOPPED = Phrase("Stopped {name}.", "已停止{name}。")
NOT_UNDER_WAY = Phrase(
    "Nothing was stopped: {number} is not a plan or workflow under way. /status lists them, and /stop alone stops all.",
    "没有停止任何事：{number} 不是进行中的计划或工作流。/status 可查看编号，只发 /stop 会全部停止。",
)
ABOUT_ANSWER = Phrase("answer a workflow's question", "回答工作流的提问")
NO_QUESTION = Phrase("No such question is waiting for an answer.", "没有这样一个等待回答的问题。")
WHICH = Phrase(
    "Several questions are waiting. Say which:\n{questions}", "有多个问题在等待回答，请指明是哪一个：\n{questions}"
)
WAITING = Phrase("These are waiting:\n{questions}", "正在等待回答的有：\n{questions}")
NO_ANSWER = Phrase("The answer is empty. Write it after the number.", "回答是空的，请写在编号后面。")
ANSWERED = Phrase("✓ {name} has your answer", "✓ {name}已收到你的回答")


class Controls:
    def __init__(self, office: Office, engine: Engine) -> None:
        self._office, self._engine = office, engine
        office.status_lines.append(self._status)
        office.stoppers.append(self._stop)
        self._brake = office.commands.all["stop"]
        office.commands.add(replace(self._brake, about=ABOUT_STOP, run=self._stop_command, argument="[NUMBER]"))
        office.commands.add(Command("answer", ABOUT_ANSWER, self._answer_command, "TEXT"))
        office.prompt.sections.append(self._listing)
        office.prompt.riders.append(self._rider)

    def answer(self, person: Person, question: str, text: str, read_outside: bool = False) -> str:
        """`question` is a number such as Q7, its words, or both. It may be empty if one waits. Returns the receipt."""
        waiting = self._questions(person)
        meant = [(plan, step) for plan, step in waiting if not question or _is_meant(plan, step, question)]
        if not meant:
            others = WAITING(person.language, questions=_listed(waiting)) if waiting else ""
            raise OfficeError(f"{NO_QUESTION(person.language)}\n{others}".strip())
        if len(meant) > 1:
            raise OfficeError(WHICH(person.language, questions=_listed(meant)))
        if not text.strip():
            raise OfficeError(NO_ANSWER(person.language))
        [(plan, step)] = meant
        self._engine.answer(plan, step, text.strip(), read_outside)
        return ANSWERED(person.language, name=reports.name(plan, person.language))

    def _answer_command(self, asked: Asked) -> str:
        return self.answer(asked.person, *_split(asked.argument))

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

    def _stop_command(self, asked: Asked) -> str | Handover:
        """Numbers stop only what they name. With any other words, /stop is still the brake on everything."""
        numbers = dict.fromkeys(re.findall(r"(?i)Q?\d+", asked.argument))
        if not numbers or not re.fullmatch(ONLY_NUMBERS, asked.argument):
            return self._brake.run(asked)
        plans = {str(plan.id): plan for plan in self._engine.book.running(asked.person)}
        if unknown := [number for number in numbers if number not in plans]:
            return NOT_UNDER_WAY(asked.language, number=unknown[0])
        for number in numbers:
            self._engine.cancel(plans[number])
        return "\n".join(STOPPED(asked.language, name=reports.name(plans[n], asked.language)) for n in numbers)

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


def _listed(questions: list[tuple[Plan, Step]]) -> str:
    return "\n".join(f"- /answer Q{step.id} …: {_question(plan, step)}" for plan, step in questions)


def _split(text: str) -> tuple[str, str]:
    """The question's number that a text starts with, as Q7 or empty, and the rest."""
    found = NUMBERED.fullmatch(text)
    return (f"Q{int(found[1] or found[2])}", found[3]) if found else ("", text)


def _is_meant(plan: Plan, step: Step, question: str) -> bool:
    """The words of a long question may be whole, or cut as they were shown."""
    wordings = _plain(fill(step.spec.ask, plan.values)), _plain(_question(plan, step))
    number, words = _split(question)
    return _plain(question) in wordings or (number == f"Q{step.id}" and _plain(words) in ("", *wordings))


def _plain(words: str) -> str:
    return "".join(words.casefold().split()).strip(".?!:…。？！：'\"“”")
