"""Tells a hang from long work. A turn that keeps taking steps is never stuck, however long it has run."""

from threading import Event
from weakref import WeakKeyDictionary

from office.chat.turn import Turn
from office.core.clock import MINUTE
from office.core.words import Phrase
from office.daemon import Office

QUICK_LOOPS = ("turns", "outbox", "commands", "approvals", "scheduler")
"""Their steps make no network call. Other loops may rightly block for hours, on a socket or a model."""
LOOP_SECONDS = 5 * MINUTE
SLACK = 10 * MINUTE
"""Beyond `turn_seconds`, for a tool that began just before the turn's time ran out."""
TO_OBEY = 5 * MINUTE

STOPPED = Phrase(
    "I got stuck on something that I was doing for you, and have stopped it. Please ask again.",
    "我在为你处理一件事时卡住了，已经把它停止。请再说一次。",
)


class Stuck:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._asked: WeakKeyDictionary[Event, float] = WeakKeyDictionary()
        """When each running turn last went to the model. Its cancel event stands for this one run of it."""
        office.turns.preparers.append(self._note_step)

    def _note_step(self, turn: Turn) -> None:
        self._asked[turn.cancel] = self._office.clock.monotonic()

    def turns(self, beyond: float = 0) -> list[Turn]:
        """Those with no step for longer than any may take. Downtime and a model's first download do not count."""
        clock, limit = self._office.clock, self._office.settings.turn_seconds + SLACK + beyond
        return [
            turn
            for turn in self._office.turns.unfinished()
            if (asked := self._asked.get(turn.cancel)) is not None
            and clock.monotonic() - asked > limit
            and not 0 <= clock.now() - turn.journal.messages()[-1].time <= limit
        ]

    def stop_turns(self) -> int:
        office = self._office
        with office.store.transaction():
            turns = [turn for turn in self.turns() if not turn.cancel.is_set()]
            for turn in turns:
                office.turns.stop(turn)
                office.outbox.send(turn.person.id, turn.chat, STOPPED(turn.language))
        return len(turns)

    def parts(self) -> list[str]:
        """What only a restart can free: workers that hang or have died, and turns that do not stop when told to."""
        now = self._office.clock.monotonic()
        hung = [
            loop.name
            for loop in self._office.workers.loops
            if (since := loop.busy_since) is not None
            and (not loop.thread.is_alive() or (loop.name in QUICK_LOOPS and now - since > LOOP_SECONDS))
        ]
        return hung + [f"turn {turn.id}" for turn in self.turns(TO_OBEY) if turn.cancel.is_set()]
