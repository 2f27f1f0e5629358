"""A talk with one's future self: which turns belong to it, its role and its label, and how it ends."""

from dataclasses import replace

from msgspec import structs

from office.chat.commands import Asked
from office.chat.people import Person
from office.chat.turn import CHAT, Outcome, Turn
from office.core.clock import MINUTE
from office.core.messages import Message
from office.core.store import Row
from office.core.words import Phrase
from office.daemon import Office

QUIET = 30 * MINUTE

ROLE = (
    "[Role-play that the user asked for. You are the user's own self at the age of {age}, looking back. Speak as "
    '"I", warmly and frankly, in a few sentences. Use the facts below, and invent none about their past or present. '
    "You are imagined, so the future is only what might be. If they are in distress, drop the role and help. "
    "When they want to stop, call future_self with age 0.\n{grounds}]"
)
LABEL = Phrase("🔮 You at {age} (imagined)", "🔮 {age} 岁的你（想象）")
ENDED = Phrase(
    "The talk with your imagined future self is over. I am myself again.", "与想象中未来的你的对话结束了，我回来了。"
)
FELL_QUIET = Phrase("It has been quiet for {minutes} minutes. ", "已经 {minutes} 分钟没有消息了。")

# A talk from before the last /new is over, whatever its row says.
_TALKS = (
    "SELECT future_talks.*, person, chat FROM future_talks JOIN sessions USING (id) WHERE first_turn >= restarted_at"
)
_OPEN = f"{_TALKS} AND last_turn IS NULL"


class Talks:
    def __init__(self, office: Office) -> None:
        self._office, self._store, self._clock = office, office.store, office.clock
        self._loop = office.workers.loop("future-self", self._end_quiet_ones)

    def begin(self, turn: Turn, age: int, grounds: str) -> None:
        sql = "INSERT OR REPLACE INTO future_talks VALUES (?, ?, ?, ?, NULL, ?)"
        self._store.run(sql, turn.session, age, grounds, turn.id, self._clock.now())
        self._loop.wake()

    def of(self, turn: Turn) -> Row | None:
        """A turn that was under way when its talk ended is still part of it, and so still labelled."""
        sql = f"{_TALKS} AND id = ?1 AND ?2 BETWEEN first_turn AND coalesce(last_turn, ?2)"
        return self._store.one(sql, turn.session, turn.id) if turn.origin == CHAT else None

    def end(self, session: int, last_turn: int | None = None) -> None:
        sql = "UPDATE future_talks SET grounds = '', last_turn = coalesce(?, (SELECT max(id) FROM turns)) WHERE id = ?"
        self._store.run(sql, last_turn, session)

    def open_in(self, person: Person, chat: str) -> Row | None:
        return self._store.one(f"{_OPEN} AND person = ? AND chat = ?", person.id, chat)

    def role(self, turn: Turn) -> str:
        talk = self.of(turn)
        return ROLE.format(age=talk["age"], grounds=talk["grounds"]) if talk else ""

    def label(self, turn: Turn, text: str) -> str:
        if (talk := self.of(turn)) is None:
            return text
        label = LABEL(turn.language, age=talk["age"])
        return f"{label}\n\n{text.replace(label, '').strip()}"  # a model copies it from its history

    def finish(self, turn: Turn, outcome: Outcome) -> Outcome:
        """History gets the label too, so that nothing later takes these words for facts."""
        if self.of(turn) is None or (message := outcome.message) is None or message.source != "model":
            return outcome
        self._store.update("future_talks", turn.session, heard_at=self._clock.now())
        message = structs.replace(message, text=self.label(turn, message.text))
        return replace(outcome, text=self.label(turn, outcome.text), message=message)

    def hear(self, person: Person, chat: str) -> None:
        if (talk := self.open_in(person, chat)) and self._end_if_quiet(talk) > 0:
            self._store.update("future_talks", talk["id"], heard_at=self._clock.now())

    def leave(self, asked: Asked) -> bool:
        if talk := self.open_in(asked.person, asked.chat):
            self._close(talk)
        return talk is not None

    def erase(self, person: Person) -> None:
        sql = "UPDATE future_talks SET grounds = '' WHERE id IN (SELECT id FROM sessions WHERE person = ?)"
        self._store.run(sql, person.id)

    def _close(self, talk: Row) -> None:
        """The model is told as well, or it would go on in the voice that its history shows."""
        self.end(talk["id"])
        note = Message("assistant", ENDED(self._office.people.get(talk["person"]).language), "event")
        self._office.sessions.note(talk["person"], talk["chat"], note, origin="mirror")

    def _end_quiet_ones(self) -> float | None:
        with self._store.locked():
            lefts = [self._end_if_quiet(talk) for talk in self._store.all(_OPEN)]
        return min((left for left in lefts if left > 0), default=None)

    def _end_if_quiet(self, talk: Row) -> float:
        """Returns the seconds that it has left."""
        left: float = min(talk["heard_at"] + QUIET - self._clock.now(), QUIET)
        if left <= 0:
            language = self._office.people.get(talk["person"]).language
            with self._store.transaction():
                self._close(talk)
                text = FELL_QUIET(language, minutes=QUIET // MINUTE) + ENDED(language)
                self._office.outbox.send(talk["person"], talk["chat"], text)
        return left
