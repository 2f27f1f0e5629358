"""One attempt at one message of the outbox: what goes with it, how it is marked, and how far it got."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event

import msgspec

from office.channels.base import (
    Channel,
    Delivery,
    Outgoing,
    Sent,
    Unknown,
)
from office.chat.people import People, Person
from office.core.clock import MINUTE, Clock
from office.core.messages import attachments_in
from office.core.store import Row, Store, is_disk_trouble
from office.core.words import Phrase
from office.core.workers import RETRY_SECONDS

log = logging.getLogger(__name__)

LATE_AFTER = 5 * MINUTE

MAYBE_REPEAT = Phrase("(You may have had this already.)", "（这条可能已经发过。）")
HELD_UP = Phrase("(This is late: I could not get it to you at {time}.)", "（这条迟到了：{time} 时没能送达。）")


class Courier:
    def __init__(
        self, store: Store, clock: Clock, stopping: Event, people: People, address: Callable[[Row], str]
    ) -> None:
        """`address` says where a message may go now."""
        self._store, self._clock, self._stopping, self._people, self._address = store, clock, stopping, people, address

    def carry(self, row: Row, channel: Channel, *, rationed: bool) -> tuple[Delivery, bool]:
        """How it went, and whether a part may have arrived unconfirmed. It goes on from the last part that was sent."""
        person = self._people.get(row["person"])
        attachments = attachments_in(row["attachments"])
        chat, answers = row["chat"].partition(":")[2], msgspec.json.decode(row["answers"])
        rows, kind = (self._merge(row), self._weight(row)) if rationed else ([row], row["kind"])
        may_change = is_untouched(row) and not channel.deduplicates
        text = "\n\n".join(self._mark_late(each, person) if may_change else each["text"] for each in rows)
        message = Outgoing(row["public_id"], chat, text, attachments, person.workspace, kind, answers)
        in_doubt = bool(row["in_doubt"])
        delivery: Delivery = Sent()
        try:
            for number, part in list(enumerate(channel.split(message)))[row["parts_sent"] :]:
                if in_doubt and not channel.deduplicates:
                    part = replace(part, text=f"{MAYBE_REPEAT(person.language)}\n{part.text}".strip())
                if number or not channel.deduplicates:
                    self.insist(partial(self._store.update, "outbox", row["id"], parts_sent=number, in_doubt=True))
                delivery = channel.send(part)
                if not isinstance(delivery, Sent):
                    break
                in_doubt = False
                if delivery.id:
                    before = "platform_ids" if number else "''"  # one that starts over may split differently
                    sql = f"UPDATE outbox SET platform_ids = {before} || ? WHERE id = ?"
                    self.insist(partial(self._store.run, sql, f"{delivery.id} ", row["id"]))
        except Exception as error:
            log.exception("The %s channel failed on message %d", channel.name, row["id"])
            delivery = Unknown(f"the channel failed ({type(error).__name__})")
        return delivery, in_doubt or isinstance(delivery, Unknown)

    def insist(self, write: Callable[[], object]) -> None:
        """Wait out a full disk. Starting over would send again what has arrived, for as long as the disk stays full."""
        while True:
            try:
                write()
                return
            except Exception as error:
                if not is_disk_trouble(error) or self._stopping.is_set():
                    raise
                log.error("A delivery waits, because the store cannot be written: %s", error)
                self._clock.wait(self._stopping, RETRY_SECONDS)

    def overdue(self, row: Row, person: Person) -> str:
        """When a reminder should have gone, if that is long past."""
        late = row["kind"] == "reminder" and self._clock.now() - row["created_at"] > LATE_AFTER
        return f"{person.local(row['created_at']):%Y-%m-%d %H:%M}" if late else ""

    def _merge(self, first: Row) -> list[Row]:
        """A message and the texts that wait right behind it. Once any of it may have gone, the company is fixed."""
        with self._store.transaction():
            if is_untouched(first) and first["attachments"] == "[]":
                queued = "SELECT * FROM outbox WHERE state IN ('pending', 'parked') AND chat = ? AND id > ?"
                for row in self._store.all(f"{queued} ORDER BY id", first["chat"], first["id"]):
                    if row["attachments"] != "[]" or not is_untouched(row) or self._address(row) != row["chat"]:
                        break
                    self._store.update("outbox", row["id"], merged_into=first["id"])
            return [first, *self._store.all("SELECT * FROM outbox WHERE merged_into = ? ORDER BY id", first["id"])]

    def _weight(self, first: Row) -> str:
        """The kind that a message goes as. Progress is given few sends, unless it would hold up something more."""
        more = "SELECT kind FROM outbox WHERE state IN ('pending', 'parked') AND chat = ? AND kind != 'progress'"
        return str(self._store.value(f"{more} ORDER BY id LIMIT 1", first["chat"]) or "progress")

    def _mark_late(self, row: Row, person: Person) -> str:
        """Its text. A reminder that was held up says so, and that is stored so that it splits alike on a retry."""
        text: str = row["text"]
        if (due := self.overdue(row, person)) and not text.endswith(note := HELD_UP(person.language, time=due)):
            self._store.update("outbox", row["id"], text=(text := f"{text}\n{note}"))
        return text


def is_untouched(row: Row) -> bool:
    return not (row["parts_sent"] or row["in_doubt"])
