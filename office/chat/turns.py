"""Starts turns, runs them serially per chat and in parallel across chats, and sees each to its end."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from office.channels.base import Incoming
from office.chat.inbox import Inbox
from office.chat.journal import Journal, Record
from office.chat.live import Live, Progress
from office.chat.outbox import Outbox
from office.chat.people import People, Person
from office.chat.sessions import Sessions
from office.chat.turn import CHAT, NOT_FINISHED, Outcome, Turn
from office.core.clock import MINUTE, Clock
from office.core.errors import Cancelled
from office.core.messages import Message
from office.core.store import Row, Store, is_disk_trouble
from office.core.words import Phrase
from office.core.workers import RETRY_SECONDS, Workers
from office.models.base import Reply
from office.models.usage import Usage

log = logging.getLogger(__name__)

PARALLEL = 8
"""Background turns may take half, so that people are always heard."""
MAX_CRASHES = 3

SET_ASIDE = Phrase(
    "I crashed three times while working on this, so I have set it aside. Please try asking in another way.",
    "处理这件事时我连续崩溃了三次，只好先搁置。请换个方式再试。",
)
BROKE = Phrase(
    "Something went wrong on my side, and I could not finish. The log has the cause.",
    "我这边出错了，没能完成。原因已写入日志。",
)
CAPPED = Phrase(
    "Today's token limit (daily_token_limit) is used up. I keep your messages, and will answer after midnight.",
    "今天的 token 额度（daily_token_limit）已用完。你的消息我会保留，午夜后回复。",
)

_TURNS = "SELECT turns.*, person, chat, scratch FROM turns JOIN sessions ON sessions.id = session"
_UNFINISHED = f"{_TURNS} WHERE state IN ('queued', 'running')"

Ending = Callable[[Turn, Outcome], str]
"""Runs in the transaction that ends a turn. Returns what to send to the chat; an empty text sends nothing."""


class Turns:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        workers: Workers,
        people: People,
        inbox: Inbox,
        outbox: Outbox,
        sessions: Sessions,
        live: Live,
        usage: Usage,
    ) -> None:
        self.think: Callable[[Turn], Outcome]
        """The loop in `llm.py`, plugged in by the entry."""
        self.endings: dict[str, Ending] = {}
        """By origin. Without one, the outcome's text is sent."""
        self.preparers: list[Callable[[Turn], object]] = []
        """Slow work on a turn's messages, such as transcribing. Run before each model call, so each is idempotent."""
        self.shortcuts: dict[str, Callable[[Turn], Outcome | None]] = {}
        """By origin. Asked once the open calls have their results; an outcome ends the turn with no model call."""
        self.choosers: list[Callable[[Turn], str]] = []
        """Each may name the provider that a turn's next model call should prefer."""
        self.finishers: list[Callable[[Turn, Outcome], Outcome]] = []
        """Last changes to any turn's outcome, such as a label. They run in the transaction that ends it."""
        self.reply_listeners: list[Callable[[Turn, Reply], object]] = []
        self._store, self._clock, self._people, self._inbox = store, clock, people, inbox
        self._outbox, self._sessions, self._live, self._usage = outbox, sessions, live, usage
        self._stopping = workers.stopping
        self._loop = workers.loop("turns", self._dispatch)
        self._pool = workers.pool("turn", PARALLEL)
        self._running: dict[int, Turn] = {}
        self._held: set[int] = set()
        """Turns that wait for the daily token limit to lift."""
        inbox.listeners.append(self._hear)

    def start(
        self, session: int, *opening: Message, origin: str, ref: str = "", profile: str = "default", sender: str = ""
    ) -> int:
        """Queue a turn, inside the transaction that it belongs with. A tool call in the opening runs first."""
        with self._store.transaction():
            turn_id = self._queue(session, origin, ref, profile, sender)
            Journal(self._store, self._clock, turn_id).add(*opening)
        self._loop.wake()
        return turn_id

    def get(self, turn_id: int) -> Turn:
        [row] = self._store.all(f"{_TURNS} WHERE turns.id = ?", turn_id)
        return self._running.get(turn_id) or self._load(row)

    def unfinished(self) -> list[Turn]:
        return [self._running.get(row["id"]) or self._load(row) for row in self._store.all(_UNFINISHED)]

    def take_in(self, turn: Turn) -> None:
        """Add to a turn what its person has typed since it began, and make its messages ready for the model."""
        where = turn.person.id, turn.chat
        if turn.origin == CHAT and self._inbox.seconds_left(*where) <= 0 and self._inbox.waiting(*where):
            with self._store.transaction():
                turn.journal.add(*self._inbox.take(*where, turn.id, turn.sender))
        for prepare in self.preparers:
            prepare(turn)

    def preferred(self, turn: Turn) -> str | None:
        """The provider that a feature chooses for the turn's next model call."""
        return next(filter(None, (choose(turn) for choose in self.choosers)), None)

    def account(self, turn: Turn, reply: Reply) -> None:
        """Record a model call, inside the transaction that stores what it said."""
        self._usage.record(turn.person.id, reply)
        self.witness(turn, reply)

    def witness(self, turn: Turn, reply: Reply) -> None:
        """Show a model call to the listeners. One that got no answer has an empty reply, and costs nothing."""
        for listener in self.reply_listeners:
            listener(turn, reply)

    def stop(self, turn: Turn) -> None:
        """It ends at its next step, with the outcome `stopped`."""
        self._store.update("turns", turn.id, stop_asked=True)
        self._held.discard(turn.id)
        self._running.get(turn.id, turn).cancel.set()
        self._loop.wake()

    def stop_chat(self, person_id: str, chat: str) -> bool:
        """Stop all that is under way or waiting in a chat. Returns whether there was anything."""
        with self._store.transaction():
            if self._inbox.waiting(person_id, chat):
                self._answer(person_id, chat, "", "default")
            turns = [turn for turn in self.unfinished() if (turn.person.id, turn.chat) == (person_id, chat)]
            for turn in turns:
                self.stop(turn)
            return bool(turns)

    def end(self, turn: Turn, outcome: Outcome) -> None:
        """The turn's last words, its state and its reply are stored together, or not at all."""
        with self._store.transaction():
            outcome = self._finished(turn, outcome)
            started = {record.id for record in turn.journal.records()}
            for call in turn.journal.open_calls():
                if call.id in started:
                    turn.journal.record(Record(call.id, call.name, "interrupted"), "Interrupted, outcome unknown.")
                else:
                    turn.journal.record(Record(call.id, call.name, "refused"), "Not run: the turn ended first.")
            turn.journal.add(outcome.message or Message("assistant", NOT_FINISHED.format(cause=outcome.cause), "event"))
            if outcome.cause == "overflow":  # their schemas would overflow every later request too
                self._sessions.unload_tool_groups(turn.session)
            if outcome.reply:
                self.account(turn, outcome.reply)
            self._store.update("turns", turn.id, state=outcome.kind, ended_at=self._clock.now())
            text = self.endings[turn.origin](turn, outcome) if turn.origin in self.endings else outcome.text
            answers = self._inbox.taken_by(turn.id)
            if text:
                self._outbox.send(turn.person.id, turn.chat, text, kind="reply", answers=answers)
            self._sessions.changed(turn.session)
        if not turn.background:
            self._live.publish(Progress(turn.chat, "ended", answers=[] if text else answers))

    def recover(self) -> None:
        """At start, a turn that is still marked as running was cut off by a crash."""
        self._store.run("UPDATE turns SET state = 'queued', crashes = crashes + 1 WHERE state = 'running'")

    def suspend(self) -> None:
        """At a clean stop, running turns are put back, and no crash is held against them."""
        with self._store.locked():
            for turn in self._running.values():
                turn.cancel.set()
                self._store.run("UPDATE turns SET state = 'queued' WHERE state = 'running' AND id = ?", turn.id)

    def _finished(self, turn: Turn, outcome: Outcome) -> Outcome:
        """A finisher that breaks must not keep the turn from ending, or the model would be asked for ever."""
        for finish in self.finishers:
            try:
                outcome = finish(turn, outcome)
            except Exception as error:
                if is_disk_trouble(error):
                    raise
                log.exception("A finisher failed on turn %d", turn.id)
        return outcome

    def _load(self, row: Row) -> Turn:
        turn = Turn(
            id=row["id"],
            session=row["session"],
            person=self._people.get(row["person"]),
            chat=row["chat"],
            sender=row["sender"],
            profile=row["profile"],
            origin=row["origin"],
            ref=row["ref"],
            background=bool(row["scratch"]),
            journal=Journal(self._store, self._clock, row["id"]),
        )
        if row["stop_asked"] or not self._people.is_admitted(row["person"]):
            turn.cancel.set()
        return turn

    def _queue(self, session: int, origin: str, ref: str, profile: str, sender: str) -> int:
        given = {"session": session, "origin": origin, "ref": ref, "profile": profile, "sender": sender}
        return self._store.insert("turns", state="queued", created_at=self._clock.now(), **given)

    def _answer(self, person_id: str, chat: str, sender: str, profile: str) -> None:
        turn_id = self._queue(self._sessions.of(person_id, chat), CHAT, "", profile, sender)
        Journal(self._store, self._clock, turn_id).add(*self._inbox.take(person_id, chat, turn_id, sender))

    def _hear(self, person: Person, message: Incoming) -> None:
        """A message that ends its burst starts its turn in the commit that stores it."""
        if self._loop.idle and not self._held and self._inbox.seconds_left(person.id, message.chat) <= 0:
            self._store.join(self._dispatch_at_once)
        else:
            self._loop.wake()

    def _dispatch_at_once(self) -> Callable[[], object]:
        try:
            with self._store.transaction():
                self._answer_bursts()
                return partial(self._launch, self._claim())
        except Exception as error:
            if is_disk_trouble(error):
                raise
            return self._loop.wake  # the message is kept all the same; the loop logs the fault and tries again

    def _dispatch(self) -> float | None:
        with self._store.locked():
            if self._held and not self._usage.exhausted():
                self._held.clear()
            with self._store.transaction():
                pause = self._answer_bursts()
                claimed = self._claim()
            self._launch(claimed)
        return min(pause or MINUTE, MINUTE) if self._held else pause

    def _launch(self, claimed: list[tuple[Turn, int]]) -> None:
        for turn, crashes in claimed:
            self._running[turn.id] = turn
            self._pool.submit(partial(self._work, turn, crashes))

    def _answer_bursts(self) -> float | None:
        """A burst stays in the inbox, where it can still grow, until its chat and a worker are free."""
        bursts, pause = self._inbox.due()
        rows = self._store.all(f"{_UNFINISHED} AND NOT scratch") if bursts else []
        busy = {row["chat"] for row in rows}
        held = {row["chat"] for row in rows if row["id"] in self._held}
        for burst in bursts:
            if burst.chat in held:
                text = CAPPED(self._people.get(burst.person_id).language)
                self._live.publish(Progress(burst.chat, "held", text, self._inbox.waiting(burst.person_id, burst.chat)))
            elif burst.chat not in busy and len(busy - held) < PARALLEL:
                self._answer(burst.person_id, burst.chat, burst.sender, burst.profile)
                busy.add(burst.chat)
        return pause

    def _claim(self) -> list[tuple[Turn, int]]:
        """The queued turns that can start now, each with its count of crashes."""
        rows = [
            row for row in self._store.all(f"{_UNFINISHED} ORDER BY scratch, turns.id") if row["id"] not in self._held
        ]
        active = [row for row in rows if row["id"] in self._running]
        claimed = []
        for row in rows:
            if row["id"] not in self._running and _can_start(row, active):
                self._store.update("turns", row["id"], state="running")
                active.append(row)
                claimed.append((self._load(row), row["crashes"]))
        return claimed

    def _work(self, turn: Turn, crashes: int) -> None:
        if not turn.background:
            self._live.publish(Progress(turn.chat, "started"))
        try:
            while not self._attempt(turn, crashes):
                self._wait_for_disk()
        finally:
            with self._store.locked():
                if not self._stopping.is_set():  # or `suspend` would miss it, and it would count as a crash
                    del self._running[turn.id]
            self._loop.wake()

    def _attempt(self, turn: Turn, crashes: int) -> bool:
        """Run a turn from where its journal stands. False if the store could not be written."""
        try:
            outcome = self._outcome(turn, crashes)
            if outcome.cause == "capped" and not turn.background:
                self._hold(turn)
            elif not (outcome.cause == "asked" and self._stopping.is_set()):
                self.end(turn, outcome)
                log.info("Turn %d in %s: %s %s", turn.id, turn.chat, outcome.kind, outcome.cause)
        except Exception as error:
            if self._stopping.is_set():
                return True
            if is_disk_trouble(error):
                log.error("Turn %d waits, because the store cannot be written: %s", turn.id, error)
                return False
            log.exception("Turn %d failed", turn.id)
            self._fail(turn)
        return True

    def _outcome(self, turn: Turn, crashes: int) -> Outcome:
        if crashes >= MAX_CRASHES:
            return _failure(turn, SET_ASIDE, "crashed")
        try:
            return self.think(turn)
        except Cancelled:
            return Outcome("stopped", "\n".join(turn.journal.receipts()), "asked")

    def _fail(self, turn: Turn) -> None:
        outcome = _failure(turn, BROKE, "error")
        try:
            self.end(turn, outcome)
        except Exception:
            log.exception("The %s feature could not end turn %d", turn.origin, turn.id)
            self._clock.wait(self._stopping, RETRY_SECONDS)
            self.end(replace(turn, origin=CHAT), outcome)

    def _hold(self, turn: Turn) -> None:
        text, answers = CAPPED(turn.language), self._inbox.taken_by(turn.id)
        with self._store.transaction():
            self._store.update("turns", turn.id, state="queued")
            self._outbox.send(turn.person.id, turn.chat, text, key=f"capped:{turn.chat}:{self._usage.today()}")
            if not turn.cancel.is_set():
                self._held.add(turn.id)
        self._live.publish(Progress(turn.chat, "held", text, answers))

    def _wait_for_disk(self) -> None:
        """Going on before a write works again would pay for the same model call over and over."""
        while not self._clock.wait(self._stopping, RETRY_SECONDS) and not self._store.is_writable():
            pass


def _failure(turn: Turn, why: Phrase, cause: str) -> Outcome:
    return Outcome("failed", "\n\n".join([why(turn.language), *turn.journal.receipts()]), cause)


def _can_start(row: Row, active: list[Row]) -> bool:
    if len(active) >= PARALLEL or (row["scratch"] and sum(other["scratch"] for other in active) >= PARALLEL // 2):
        return False
    # Turns that were running at the last two crashes go one at a time, so that the third blames only the culprit.
    if row["crashes"] == MAX_CRASHES - 1 and any(other["crashes"] == MAX_CRASHES - 1 for other in active):
        return False
    return _lane(row) not in map(_lane, active)


def _lane(row: Row) -> object:
    return row["session"] if row["scratch"] else row["chat"]
