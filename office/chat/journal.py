"""One turn's record in the store. Each step is committed as it happens, and a restart reads on from the last."""

from dataclasses import dataclass
from typing import Literal

import msgspec

from office.chat.retries import is_retried
from office.core.clock import Clock
from office.core.messages import Message, ToolCall, attachments_in
from office.core.store import Row, Store, to_json

CallState = Literal["started", "ok", "failed", "refused", "waiting", "interrupted"]
"""A `refused` call never reached its tool. A `waiting` one asked for approval."""


@dataclass(frozen=True)
class Record:
    """What became of one tool call."""

    id: str
    tool: str
    state: CallState
    receipt: str = ""
    deeds: tuple[str, ...] = ()
    final: bool = False


class Journal:
    def __init__(self, store: Store, clock: Clock, turn_id: int) -> None:
        self._store, self._clock, self._turn_id = store, clock, turn_id

    def add(self, *messages: Message) -> None:
        with self._store.transaction():
            for message in messages:
                self._store.insert(
                    "messages",
                    turn=self._turn_id,
                    role=message.role,
                    source=message.source,
                    text=message.text,
                    calls=to_json(message.calls),
                    call_id=message.call_id,
                    provider=message.provider,
                    extras=to_json(message.extras),
                    speaker=message.speaker,
                    attachments=to_json(message.attachments),
                    time=message.time or self._clock.now(),
                )

    def amend(self, message: Message) -> None:
        """Replace the text and the attachments of a stored message."""
        self._store.update("messages", message.id, text=message.text, attachments=to_json(message.attachments))

    def messages(self) -> list[Message]:
        return [
            to_message(row)
            for row in self._store.all("SELECT * FROM messages WHERE turn = ? ORDER BY id", self._turn_id)
        ]

    def said(self) -> list[Message]:
        """The person's own messages."""
        return [message for message in self.messages() if message.source == "person"]

    def calls(self) -> list[ToolCall]:
        return [call for message in self.messages() for call in message.calls]

    def open_calls(self) -> list[ToolCall]:
        """Those that have no result yet."""
        messages = self.messages()
        answered = {message.call_id for message in messages}
        return [call for message in messages for call in message.calls if call.id not in answered]

    def records(self) -> list[Record]:
        return [
            to_record(row)
            for row in self._store.all("SELECT * FROM calls WHERE turn = ? ORDER BY rowid", self._turn_id)
        ]

    def record(self, record: Record, result: str | None = None) -> None:
        """With a `result` for the model, this closes the call."""
        with self._store.transaction():
            self._store.run(
                "INSERT OR REPLACE INTO calls (id, turn, tool, state, receipt, deeds, final, time)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                *(record.id, self._turn_id, record.tool, record.state, record.receipt),
                *(to_json(record.deeds), record.final, self._clock.now()),
            )
            if result is not None:
                self.add(Message("tool", result, source="tool", call_id=record.id))

    def receipts(self) -> list[str]:
        """The lines to add to the reply. A failure that was later made good is left out."""
        records = self.records()
        succeeded = {record.id for record in records if record.state in ("ok", "waiting")}
        lines = [
            record.receipt
            for record in records
            if record.state != "failed" or not is_retried(record.id, succeeded, self.messages())
        ]
        return [line for line in dict.fromkeys(lines) if line]

    def earlier_deeds(self) -> set[str]:
        """What the turns before this one in its session really did."""
        rows = self._store.all(
            "SELECT DISTINCT deeds FROM calls WHERE turn IN"
            " (SELECT id FROM turns WHERE session = (SELECT session FROM turns WHERE id = ?1) AND id < ?1"
            " ORDER BY id DESC LIMIT 40)",
            self._turn_id,
        )
        return {deed for row in rows for deed in msgspec.json.decode(row[0])}

    @property
    def read_outside(self) -> bool:
        return bool(self._store.value("SELECT read_outside FROM turns WHERE id = ?", self._turn_id))

    def mark_read_outside(self) -> None:
        self._store.update("turns", self._turn_id, read_outside=True)


def to_message(row: Row) -> Message:
    """Of a whole row of `messages`. A window has dozens, and few hold any JSON that is worth decoding."""
    row_id, turn, role, source, text, calls, call_id, provider, extras, speaker, attachments, time = row
    return Message(
        role=role,
        text=text,
        source=source,
        calls=[] if calls == "[]" else msgspec.json.decode(calls, type=list[ToolCall]),
        call_id=call_id,
        provider=provider,
        extras=msgspec.json.decode(extras),
        speaker=speaker,
        attachments=attachments_in(attachments),
        time=time,
        id=row_id,
        turn=turn,
    )


def to_record(row: Row) -> Record:
    deeds = tuple(msgspec.json.decode(row["deeds"]))
    return Record(row["id"], row["tool"], row["state"], row["receipt"], deeds, bool(row["final"]))
