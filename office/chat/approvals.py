"""Asks a person before a risky act. An approval is durable, expires, and lets one exact call through once."""

import re
from collections.abc import Callable

import msgspec

from office.chat.commands import Asked, Command, Commands, Handover
from office.chat.journal import Record
from office.chat.people import People
from office.chat.turn import Outcome, Turn
from office.chat.turns import Turns
from office.core.clock import MINUTE, Clock
from office.core.errors import OfficeError
from office.core.messages import Message, ToolCall, event
from office.core.store import Row, Store, to_json
from office.core.text import new_code
from office.core.words import Phrase
from office.core.workers import RETRY_SECONDS, Workers

LIFETIME = 60 * MINUTE

ASK = Phrase(
    "I need your approval to {what}\nSend /approve {code} or /deny {code} within {minutes} minutes.",
    "需要你批准：{what}\n请在 {minutes} 分钟内发送 /approve {code} 或 /deny {code}",
)
APPROVED = Phrase("Approved.", "已批准。")
DENIED = Phrase("Denied. It will not be done.", "已拒绝，不会执行。")
CODE_ALONE = Phrase(
    "Nothing was approved, as I cannot take conditions. Send /approve {code} alone, or /deny {code} and ask anew.",
    "尚未批准：批准不能附带条件。请只发送 /approve {code}，或发送 /deny {code} 后重新告诉我。",
)
NOT_YOURS = Phrase("Nothing is waiting for your approval under that code.", "这个编号下没有等待你批准的事项。")
OVER = {
    "approved": Phrase("That was approved already.", "这件事已经批准过了。"),
    "denied": Phrase("That was denied already.", "这件事已经拒绝过了。"),
    "expired": Phrase("That has expired. Ask me again if you still want it.", "已过期。如果还需要，请重新告诉我。"),
}


class Approvals:
    def __init__(
        self, store: Store, clock: Clock, workers: Workers, people: People, turns: Turns, commands: Commands
    ) -> None:
        self._store, self._clock, self._people, self._turns = store, clock, people, turns
        self._loop = workers.loop("approvals", self._expire)
        commands.add(
            Command("approve", Phrase("let me do what I asked about", "批准我请示的操作"), self._approve, "CODE"),
            Command("deny", Phrase("refuse it", "拒绝该操作"), self._deny, "CODE"),
        )

    def ask(self, turn: Turn, call: ToolCall, what: str) -> None:
        """Close the call unrun. Its receipt is the question, and ends the turn."""
        code = new_code()
        question = ASK(turn.language, what=what, code=code, minutes=LIFETIME // MINUTE)
        with self._store.transaction():
            self._store.insert(
                "approvals",
                id=code,
                turn=turn.id,
                tool=call.name,
                arguments=to_json(call.arguments),
                grants=to_json([*turn.granted, what]),
                expires_at=self._clock.now() + LIFETIME,
                state="pending",
            )
            record = Record(call.id, call.name, "waiting", question, final=True)
            turn.journal.record(record, "Not run yet: the user has been asked to approve it.")
        self._loop.wake()

    def granted(self, call_id: str) -> tuple[str, ...]:
        grants = self._store.value("SELECT grants FROM approvals WHERE call_id = ?", call_id)
        return tuple(msgspec.json.decode(grants or "[]"))

    def deny_all(self, asked: Asked) -> bool:
        """Deny what waits for the asker in this chat. Returns whether there was anything."""
        return self.withdraw(lambda turn: turn.chat == asked.chat and self._may_answer(asked, turn))

    def withdraw(self, is_meant: Callable[[Turn], bool]) -> bool:
        """Deny what certain turns wait for. Returns whether there was anything."""
        asking = {turn.id for turn in self._turns.unfinished()}  # these are yet to send their question, and to end
        denied = False
        for row in self._store.all("SELECT * FROM approvals WHERE state = 'pending'"):
            if row["turn"] not in asking and is_meant(self._turns.get(row["turn"])):
                self._close(row, "denied")
                denied = True
        return denied

    def _approve(self, asked: Asked) -> str | Handover:
        row, turn = self._pending(asked)
        if asked.argument[len(row["id"]) :].strip(" .!。！"):
            return CODE_ALONE(asked.language, code=row["id"])
        call = ToolCall(row["tool"], msgspec.json.decode(row["arguments"]))
        self._store.update("approvals", row["id"], state="approved", call_id=call.id)
        opening = event("[The user approved the call. It runs now.]"), Message("assistant", "", "event", [call])
        following = self._turns.start(
            turn.session, *opening, origin=turn.origin, ref=turn.ref, profile=turn.profile, sender=turn.sender
        )
        if turn.journal.read_outside:
            self._turns.get(following).journal.mark_read_outside()
        here = asked.chat == turn.chat and not turn.background
        return Handover(following, APPROVED(asked.language)) if here else APPROVED(asked.language)

    def _deny(self, asked: Asked) -> str:
        row, _ = self._pending(asked)
        self._close(row, "denied")
        return DENIED(asked.language)

    def _pending(self, asked: Asked) -> tuple[Row, Turn]:
        code = re.split(r"[^A-Za-z0-9]", asked.argument)[0]
        row = self._store.one("SELECT * FROM approvals WHERE id = ?", code.upper())
        turn = self._turns.get(row["turn"]) if row else None
        if row is None or turn is None or not self._may_answer(asked, turn):
            raise OfficeError(NOT_YOURS(asked.language))
        state = "expired" if row["state"] == "pending" and row["expires_at"] <= self._clock.now() else row["state"]
        if state != "pending":
            raise OfficeError(OVER[state](asked.language))
        return row, turn

    def _may_answer(self, asked: Asked, turn: Turn) -> bool:
        """Only the person whose turn asked may answer. In a group that is whoever spoke, or the owner."""
        if turn.person.id != asked.person.id:
            return False
        return turn.person.role != "group" or asked.sender == turn.sender or self._people.is_owner(asked.sender)

    def _close(self, row: Row, state: str) -> None:
        """The turn that waited ends a second time, so that the model and its feature learn that nothing was done."""
        with self._store.transaction():
            if self._store.run("UPDATE approvals SET state = ? WHERE id = ? AND state = 'pending'", state, row["id"]):
                note = Message("assistant", f"(Not done: the approval was {state}.)", "event")
                self._turns.end(self._turns.get(row["turn"]), Outcome("stopped", "", state, note))

    def _expire(self) -> float | None:
        for row in self._store.all("SELECT * FROM approvals WHERE state = 'pending' ORDER BY expires_at"):
            if (left := float(row["expires_at"]) - self._clock.now()) > 0:
                return left
            if any(turn.id == row["turn"] for turn in self._turns.unfinished()):
                return RETRY_SECONDS  # a crash came before the question was sent, and the person must hear something
            self._close(row, "expired")
        return None
