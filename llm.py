"""The tool-use loop: ask the model, run the tools that it calls, feed back the results, until it has an answer.

The loop keeps nothing in memory. Each pass reads where the turn stands from its journal and commits one more step, so
after a crash it is simply called again. Features plug in from outside; it does not know their names.
"""

from collections import deque
from dataclasses import replace
from functools import partial, reduce

from msgspec import structs

from office.chat.journal import Record
from office.chat.live import Narrator
from office.chat.turn import Outcome, Turn
from office.core.errors import Cancelled, OfficeError
from office.core.messages import Message, ToolCall
from office.core.words import Phrase
from office.daemon import Office
from office.models.base import ModelError, Reply, Tokens

MAX_STEPS = 20
PATIENCE_SECONDS = 60
REPEATS = 3
"""The third identical call in a row is not run."""

TOO_MANY_STEPS = Phrase(
    f"I stopped after {MAX_STEPS} steps without finishing. Tell me if I should go on.",
    f"做了 {MAX_STEPS} 步还没完成，我先停下了。需要继续请告诉我。",
)
OUT_OF_TIME = Phrase(
    "I ran out of time before finishing. Tell me if I should go on.", "时间到了还没完成。需要继续请告诉我。"
)
GOING_IN_CIRCLES = Phrase(
    "I kept making the same {tool} call and getting nowhere, so I stopped. Could you put it another way?",
    "我反复调用 {tool} 却没有进展，所以停下了。能换个说法吗？",
)
NO_MODEL = Phrase("I could not get an answer from the model. {why}", "没能从模型得到回答。{why}")
GETTING_READY = Phrase("I will answer once my model is ready. {doing}", "模型准备好后我就回复。{doing}")
TRY_LATER = Phrase("Please try again later.", "请稍后再试。")
REFUSED = Phrase(
    "Its provider refused the content. Put it another way, or start afresh with /new.",
    "模型服务商拒绝了这些内容。请换个说法，或发送 /new 重新开始。",
)
ALONE = Phrase(
    "(The model's provider refused something in our earlier chat, my memory or a reminder, so I answered without them. "
    "/new, /forget or /jobs can remove it.)",
    "（模型服务商拒绝了之前的对话、记忆或提醒中的某些内容，这次回答没有参考它们。可用 /new、/forget 或 /jobs 清除。）",
)
EMPTY = Phrase("The model gave an empty answer. Please try again.", "模型返回了空回答，请再试一次。")
CUT_OFF = Phrase("(The answer was cut off at the model's length limit.)", "（回答达到模型的长度上限，被截断了。）")
FILTERED = Phrase(
    "(The answer was cut off by the provider's content filter.)", "（回答被模型服务商的内容过滤截断了。）"
)


class ToolLoop:
    def __init__(self, office: Office) -> None:
        self._office, self._nudges = office, office.nudges

    def run(self, turn: Turn) -> Outcome:
        """Raises Cancelled."""
        try:
            return self._steps(turn)
        except OfficeError as error:
            cause = error.fault if isinstance(error, ModelError) else "error"
            advice = REFUSED if cause == "moderation" else TRY_LATER
            why = str(error) if turn.person.role == "owner" else advice(turn.language)
            return _unfinished(turn, NO_MODEL(turn.language, why=why), cause)

    def _steps(self, turn: Turn) -> Outcome:
        office, journal = self._office, turn.journal
        seconds = office.settings.turn_seconds
        while True:
            started = office.clock.monotonic()
            if ended := self._run_calls(turn, deadline=started + seconds):
                return ended
            if sum(message.source in ("model", "draft") for message in journal.messages()) >= MAX_STEPS:
                return _unfinished(turn, TOO_MANY_STEPS(turn.language), "limit")
            if (seconds := seconds - (office.clock.monotonic() - started)) <= 0:
                return _unfinished(turn, OUT_OF_TIME(turn.language), "limit")

            self._get_ready(turn)
            started = office.clock.monotonic()
            try:
                reply = self._ask(turn, seconds)
            except ModelError as error:
                if office.clock.monotonic() - started >= seconds:
                    return _unfinished(turn, OUT_OF_TIME(turn.language), "limit")
                if error.fault != "moderation" or turn.alone or not office.prompt.can_go_alone(turn):
                    raise
                turn = replace(turn, alone=True)
                continue
            seconds -= 0 if reply.untimed else office.clock.monotonic() - started

            if reply.message.calls:
                self._commit(turn, reply, reply.message)
            elif hint := self._nudges.hint(turn, reply.message.text):
                self._commit(turn, reply, structs.replace(reply.message, source="draft"), Message("user", hint, "hint"))
            else:
                return self._answer(turn, reply)

    def _run_calls(self, turn: Turn, deadline: float) -> Outcome | None:
        """Give each open call its result. Returns an outcome if one of them, or the time, ends the turn."""
        late = False
        while True:
            if turn.cancel.is_set() or self._office.workers.stopping.is_set():
                raise Cancelled
            if last := next((record for record in turn.journal.records() if record.final), None):
                text = "\n".join(turn.journal.receipts())
                if last.state == "waiting":
                    return Outcome("waiting", text, message=Message("assistant", "I have asked for approval.", "event"))
                return Outcome("answered", text, message=Message("assistant", last.receipt, "event"))
            if not (calls := turn.journal.open_calls()):
                shortcut = self._office.turns.shortcuts.get(turn.origin)
                return shortcut(turn) if shortcut else None
            if late:
                return _unfinished(turn, OUT_OF_TIME(turn.language), "limit")
            if _is_repeat(calls[0], turn.journal.calls()):
                return _unfinished(turn, GOING_IN_CIRCLES(turn.language, tool=calls[0].name), "limit")
            self._office.runner.run(turn, calls[0], room=min(self._office.models.context_tokens // 5, 6000))
            late = self._office.clock.monotonic() >= deadline

    def _get_ready(self, turn: Turn) -> None:
        """Loading the model and transcribing are not the turn's own time. Someone who waits long is told once."""
        office = self._office
        patience = office.clock.monotonic() + PATIENCE_SECONDS

        def status(doing: str) -> None:
            if office.live.is_watched(turn.chat):
                self._narrator(turn).status(doing)
            elif office.clock.monotonic() > patience:
                self._tell_of_delay(turn, doing)

        office.models.prepare(turn.cancel, status)
        office.turns.take_in(turn)

    def _tell_of_delay(self, turn: Turn, doing: str) -> None:
        if not (turn.background or self._office.live.is_watched(turn.chat)):
            text = GETTING_READY(turn.language, doing=doing)
            self._office.outbox.send(turn.person.id, turn.chat, text, kind="progress", key=f"getting-ready:{turn.id}")

    def _ask(self, turn: Turn, seconds: float) -> Reply:
        office = self._office
        request = office.prompt.build(turn, office.models.context_tokens)
        watched = not turn.background and office.live.is_watched(turn.chat)
        last_sent: deque[tuple[str, bytes]] = deque(maxlen=1)
        watcher = self._narrator(turn) if watched else None
        request = replace(request, seconds=seconds, watcher=watcher, on_send=lambda *sent: last_sent.append(sent))
        owes_call = self._nudges.is_about_a_claim(request.messages[-1].text)
        request = replace(request, owes_call=owes_call, on_delay=partial(self._tell_of_delay, turn))
        preferred = office.turns.preferred(turn)
        try:
            return office.models.complete(request, preferred)
        except (ModelError, Cancelled):
            for provider, body in last_sent:
                office.turns.witness(turn, Reply(Message("assistant", "", provider=provider), Tokens(), body))
            raise

    def _narrator(self, turn: Turn) -> Narrator:
        def labelled(text: str) -> str:
            return reduce(lambda so_far, label: label(turn, so_far), self._office.labels, text)

        return Narrator(self._office.live, turn.chat, partial(self._nudges.doubts, turn), labelled)

    def _commit(self, turn: Turn, reply: Reply, *messages: Message) -> None:
        with self._office.store.transaction():
            turn.journal.add(*messages)
            self._office.turns.account(turn, reply)

    def _answer(self, turn: Turn, reply: Reply) -> Outcome:
        """The model's words, then what the harness knows: claims that nothing backs, and the tools' receipts."""
        said, receipts = reply.message.text.strip(), "\n".join(turn.journal.receipts())
        cut = CUT_OFF(turn.language) if reply.cut_off else FILTERED(turn.language) if reply.filtered else ""
        if not said and not _speak_for_themselves(turn.journal.records()):
            return replace(_unfinished(turn, _paragraphs(EMPTY(turn.language), cut), "empty"), reply=reply)
        alone = ALONE(turn.language) if turn.alone and not turn.background else ""
        said = _paragraphs(said, *self._nudges.corrections(turn, said), cut, alone)
        return Outcome("answered", _paragraphs(said, receipts), "", structs.replace(reply.message, text=said), reply)


def _is_repeat(call: ToolCall, calls: list[ToolCall]) -> bool:
    before = calls[: calls.index(call)][1 - REPEATS :]
    return len(before) == REPEATS - 1 and all(call.repeats(other) for other in before)


def _speak_for_themselves(records: list[Record]) -> bool:
    """Whether the person has an answer without the model's words: a receipt, or what the last call sent."""
    return any(item.deeds and item.receipt for item in records) or any("sent" in item.deeds for item in records[-1:])


def _unfinished(turn: Turn, why: str, cause: str) -> Outcome:
    return Outcome("failed", _paragraphs(why, "\n".join(turn.journal.receipts())), cause)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
