"""Everything that the agent says: stored first, then delivered in order per chat until it arrives or never can."""

import logging
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Literal

from office.channels.base import (
    Channel,
    Delivery,
    Limits,
    LogInAgain,
    NeverOpened,
    Refused,
    RetryLater,
    Sent,
    WaitForUser,
)
from office.chat.courier import Courier, is_untouched
from office.chat.people import OWNER, People, channel_of
from office.chat.undelivered import Undelivered
from office.core.clock import DAY, HOUR, MINUTE, Clock
from office.core.messages import Attachment
from office.core.redact import Redactor
from office.core.store import Row, Store, to_json
from office.core.text import shorten
from office.core.words import Phrase
from office.core.workers import RETRY_SECONDS, Workers

log = logging.getLogger(__name__)

Kind = Literal["reply", "progress", "reminder", "notice", "report"]
"""A `report` is about a failed delivery. Its own failure is not reported, so reports cannot breed."""

FIRST_PAUSES = (2, 4, 8)
LONGEST_PAUSE = 10 * MINUTE
GIVE_UP_AFTER = DAY
REMINDER_PAUSE = HOUR
"""A reminder is never given up. After its day it steps out of its chat's queue, and is tried this often."""
SENDERS = 32
"""Retries may use half of them, so that chats which hang leave room for those that work."""
SHUT_OUT = "this address is no longer let in"
"""The error of a message that is withheld. It counts as failed, so that it holds up no pairing notice."""

WAS_HELD_UP = Phrase(
    "(“{text}” is late: I could not get it to you at {time}.)", "（「{text}」迟到了：{time} 时没能送达。）"
)
WILL_WAIT = Phrase(
    "Note: this app lets me write only for {hours} hours after your last message. "
    "Unless you write to me in the {hours} hours before it is due, it will wait for your next message.",
    "注意：这个应用只允许我在你上一条消息之后的 {hours} 小时内发消息。"
    "如果到期前 {hours} 小时内你没有给我发过消息，它会等到你下次发消息时才送达。",
)
WILL_GO_ELSEWHERE = Phrase(
    "Note: this app lets me write only for {hours} hours after your last message. "
    "Unless you write to me in the {hours} hours before it is due, it will come on {channel}.",
    "注意：这个应用只允许我在你上一条消息之后的 {hours} 小时内发消息。"
    "如果到期前 {hours} 小时内你没有给我发过消息，它会改从 {channel} 发给你。",
)


class Outbox:
    def __init__(self, store: Store, clock: Clock, workers: Workers, people: People, redact: Redactor) -> None:
        self.channels: dict[str, Channel] = {}
        self._limits: dict[str, Limits] = {}
        self._store, self._clock, self._people, self._redact = store, clock, people, redact
        self._stopping, self._started = workers.stopping, clock.now()
        self._courier = Courier(store, clock, workers.stopping, people, self._address)
        self._undelivered = Undelivered(store, clock, people, self)
        self._loop = workers.loop("outbox", self._dispatch)
        self._pool = workers.pool("sender", SENDERS)
        self._sending: dict[str, bool] = {}
        """The chats with a send in flight, and whether each was released meanwhile."""

    def add_channel(self, channel: Channel, limits: Limits | None = None) -> None:
        """A channel without `limits`, such as the terminal, is no place to divert a reminder to."""
        self.channels[channel.name] = channel
        if limits:
            self._limits[channel.name] = limits

    def limits_of(self, chat: str) -> Limits:
        return self._limits.get(channel_of(chat), Limits())

    def file_limit(self, chat: str, kind: str) -> int:
        """The largest `image`, `video` or `file`, in bytes, that a chat's platform takes."""
        limits = self.limits_of(chat)
        return {"image": limits.image, "video": limits.video}.get(kind, limits.file)

    def caveat(self, chat: str, when: float) -> str:
        """A warning for the receipt of a reminder that the platform may refuse at that time. Otherwise empty."""
        window = self.limits_of(chat).window
        heard = self._store.one("SELECT person, last_heard FROM chats WHERE chat = ? ORDER BY last_heard DESC", chat)
        if window is None or heard is None or when < heard["last_heard"] + window:
            return ""
        other = self._other_chat(heard["person"], chat)
        language, hours = self._people.get(heard["person"]).language, round(window / HOUR)
        return (WILL_GO_ELSEWHERE if other else WILL_WAIT)(language, hours=hours, channel=channel_of(other))

    def send(
        self,
        person_id: str,
        chat: str,
        text: str,
        attachments: Sequence[Attachment] = (),
        *,
        kind: Kind = "notice",
        key: str | None = None,
        answers: Sequence[str] = (),
    ) -> None:
        """Call it inside the transaction that it belongs with. A `key` that was used before sends nothing."""
        added = self._store.run(
            "INSERT INTO outbox (public_id, key, chat, person, kind, text, attachments, answers, created_at, state)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'pending') ON CONFLICT (key) DO NOTHING",
            *(_new_id(), key, chat, person_id, kind, self._redact(text)),
            *(self._redact.in_json(to_json(attachments)), to_json(answers), self._clock.now()),
        )
        if added and (kind == "reminder" or self.limits_of(chat).rationed):
            self.release(chat)  # it may go where those before it could not, or else through another channel
        self._loop.wake()

    def tell_owner(self, text: str, *, key: str | None = None, avoid: str = "", kind: Kind = "notice") -> None:
        """Where the owner is most likely to see it. `avoid` names a channel or a chat that is known to be broken."""
        chats = [chat for chat in self._people.chats(OWNER) if channel_of(chat) in self.channels]
        for chat in sorted(chats, key=lambda chat: avoid in (chat, channel_of(chat)))[:1]:
            self.send(OWNER, chat, text, kind=kind, key=key)

    def release(self, where: str = "") -> None:
        """Try again what is parked or withheld for a chat, for a whole channel, or everywhere."""
        held = "(state = 'parked' OR (state = 'failed' AND error = ?))"
        with self._store.transaction():
            parked = [
                row["chat"] for row in self._store.all(f"SELECT DISTINCT chat FROM outbox WHERE {held}", SHUT_OUT)
            ]
            for chat in {*parked, *self._sending}:
                if where in ("", chat, channel_of(chat)):
                    self._store.run(f"UPDATE outbox SET state = 'pending' WHERE {held} AND chat = ?", SHUT_OUT, chat)
                    if chat in self._sending:
                        self._sending[chat] = True
                    self._loop.wake()

    def heard_in(self, person_id: str, chat: str) -> None:
        """Someone has written there, so it is open: to what waits in it, and to reminders that it could not take."""
        self.release(chat)
        if channel_of(chat) not in self._limits:
            return
        moved = "SELECT DISTINCT chat FROM outbox WHERE state IN ('pending', 'parked') AND moved_from NOT NULL"
        for [stuck] in self._store.all(f"{moved} AND person = ? AND chat != ?", person_id, chat):
            if stuck not in self._sending:
                origins = (chat, stuck) if self._other_chat(person_id, stuck) == chat else (chat,)
                for row in self._movable_reminders(stuck):
                    if row["person"] == person_id and row["moved_from"] in origins:
                        self._move(row, chat)
                        self._loop.wake()

    def retry_failed(self) -> int:
        with self._store.transaction():
            rows = [row for row in self._store.all("SELECT * FROM outbox WHERE state = 'failed'") if self._address(row)]
            for row in rows:
                self._store.update("outbox", row["id"], state="pending", attempts=0, pause=0, waited=0)
        self._loop.wake()
        return len(rows)

    def backlog(self, person_id: str | None = None) -> dict[str, int]:
        """How many messages are pending, parked and failed."""
        rows = self._store.all(
            "SELECT state, count(*) FROM outbox WHERE state IN ('pending', 'parked', 'failed')"
            " AND person = coalesce(?, person) GROUP BY state",
            person_id,
        )
        return {"pending": 0, "parked": 0, "failed": 0} | {row[0]: row[1] for row in rows}

    def _other_chat(self, person_id: str, chat: str) -> str:
        """Where else a person can be written to, if anywhere."""
        for other in self._people.chats(person_id):
            if channel_of(other) in self._limits and channel_of(other) != channel_of(chat):
                return other
        return ""

    def _dispatch(self) -> float | None:
        """Start a send for each chat whose oldest undelivered message, or long overdue reminder, is due."""
        pauses = []
        with self._store.locked():
            now = self._clock.now()
            for row in self._store.all(
                "SELECT id, chat, state, attempts, tried_at, pause FROM outbox WHERE state != 'parked' AND id IN"
                " (SELECT min(id) FROM outbox WHERE state IN ('pending', 'parked') GROUP BY chat UNION ALL"
                "  SELECT id FROM outbox WHERE state = 'failed' AND pause AND waited >= ?) ORDER BY id",
                GIVE_UP_AFTER,
            ):
                if row["chat"] in self._sending:
                    continue
                if row["tried_at"] <= now < row["tried_at"] + row["pause"]:  # a clock set back makes it due
                    pauses.append(row["tried_at"] + row["pause"] - now)
                elif len(self._sending) < (SENDERS // 2 if row["attempts"] else SENDERS):
                    if row["state"] == "failed":
                        self._store.update("outbox", row["id"], state="pending")
                    self._sending[row["chat"]] = False
                    self._pool.submit(partial(self._work, row["id"], row["chat"]))
        return min(pauses, default=None)

    def _work(self, row_id: int, chat: str) -> None:
        try:
            with self._store.locked():  # so that a /pair cannot come between the check and the withholding
                row = self._store.one("SELECT * FROM outbox WHERE id = ? AND state = 'pending'", row_id)
                if row and (address := self._address(row)) != row["chat"]:
                    return self._turn_aside(row, address)
            if row:
                self._deliver(row)
        except Exception:
            log.exception("Cannot record the delivery of message %d", row_id)
            self._clock.wait(self._stopping, RETRY_SECONDS)
        finally:
            with self._store.locked():
                del self._sending[chat]
                self._loop.wake()
                self._undelivered.after_send(chat)

    def _address(self, row: Row) -> str:
        """Where a message may go now, as access may have changed since it was stored. Empty if nowhere."""
        person_id, is_answer = row["person"], row["answers"] != "[]"
        chat: str = row["chat"]
        if not (self._people.is_admitted(person_id) or self._people.is_owner(person_id)):
            turns_away = row["kind"] == "notice" and is_answer
            has_code = "SELECT 1 FROM pairings WHERE id = ? AND instr(?, '/pair ' || code)"
            return chat if turns_away or self._store.value(has_code, person_id, row["text"]) else ""
        address = self._people.address(person_id, chat)
        unpairs = "SELECT 1 FROM inbox WHERE chat = ? AND json_array(platform_id) = ? AND text LIKE '/unpair %'"
        if address == chat or self._store.value(unpairs, chat, row["answers"]):  # they are told that it worked
            return chat
        wrote_from = "SELECT 1 FROM chats WHERE person = ? AND chat = ?"
        if row["moved_from"] or self._people.is_owner(chat) or self._store.value(wrote_from, person_id, chat):
            return address
        # The owner never wrote from it: a group that they paired from inside, or an id from an earlier config.
        return chat if is_answer or row["created_at"] >= self._started else ""

    def _turn_aside(self, row: Row, address: str) -> None:
        with self._store.transaction():
            if address:
                self._move(row, address)
                # To the platform it is another message, and a refusal must not send it back.
                self._store.update("outbox", row["id"], public_id=_new_id(), moved_from=None)
            else:
                self._set_failed(row)
                self._store.update("outbox", row["id"], error=SHUT_OUT, tried_at=0, pause=0)

    def _deliver(self, row: Row) -> None:
        if (channel := self.channels.get(channel_of(row["chat"]))) is None:
            return self._settle(row, Refused(f"the channel {channel_of(row['chat'])} is not configured"), False)
        delivery, in_doubt = self._courier.carry(row, channel, rationed=self.limits_of(row["chat"]).rationed)
        return self._courier.insist(partial(self._settle, row, delivery, in_doubt))

    def _own_up(self, row: Row) -> None:
        """A platform that deduplicates must get the same text on every try, so there the news follows it."""
        person = self._people.get(row["person"])
        if due := self._courier.overdue(row, person):
            text = shorten(row["text"].removeprefix("⏰ "), 40)
            self.send(person.id, row["chat"], WAS_HELD_UP(person.language, text=text, time=due))

    def _settle(self, row: Row, delivery: Delivery, in_doubt: bool) -> None:
        if isinstance(delivery, Sent):
            sent = "UPDATE outbox SET state = 'sent', tried_at = ?1, error = '' WHERE id = ?2 OR merged_into = ?2"
            with self._store.transaction():
                if row["error"]:
                    self._undelivered.withdraw(row, busy=self._sending.keys() - {row["chat"]})
                self._store.run(sent, self._clock.now(), row["id"])
                if row["kind"] == "reminder" and self.channels[channel_of(row["chat"])].deduplicates:
                    self._own_up(row)
            return
        reason = self._redact(delivery.reason)
        log.log(
            logging.INFO if isinstance(delivery, WaitForUser) else logging.WARNING,
            *("Message %d to %s did not go: %s", row["id"], row["chat"], reason),
        )
        with self._store.transaction():
            self._store.update(
                "outbox", row["id"], tried_at=self._clock.now(), error=reason, in_doubt=in_doubt, pause=0
            )
            patient = row["kind"] == "report" and isinstance(delivery, RetryLater)  # or a long outage ends in silence
            hopeless = isinstance(delivery, Refused) or (row["waited"] >= GIVE_UP_AFTER and not patient)
            if row["moved_from"] not in (None, row["chat"]) and (
                hopeless or isinstance(delivery, LogInAgain | NeverOpened)
            ):
                # Once part of it has arrived, it says that it may be a repeat, and is not moved again.
                self._store.run("UPDATE outbox SET in_doubt = 1 WHERE id = ? AND parts_sent", row["id"])
                self._move(row, row["moved_from"])  # no better here, so it waits where it was asked for
            elif isinstance(delivery, WaitForUser | LogInAgain):
                self._park(row, delivery)
            elif hopeless:
                self._give_up(row, reason, refused=isinstance(delivery, Refused))
            else:
                self._postpone(row, delivery.seconds if isinstance(delivery, RetryLater) else None)
            # Pressing Start brings a reminder, unless it has been taken elsewhere.
            if isinstance(delivery, WaitForUser | LogInAgain) and not isinstance(delivery, NeverOpened):
                self._divert_reminders(row["person"], row["chat"])

    def _divert_reminders(self, person_id: str, chat: str) -> None:
        """Those that cannot go now go to the person's other channel, once."""
        if not (other := self._other_chat(person_id, chat)):
            return
        for row in self._movable_reminders(chat):
            if row["person"] == person_id and not row["moved_from"]:
                self._move(row, other)
                self.release(other)  # if that chat is stuck too, its refusal sends the reminder back

    def _movable_reminders(self, chat: str) -> list[Row]:
        """Those that wait in a chat. One that has partly gone stays."""
        rows = self._store.all("SELECT * FROM outbox WHERE state IN ('pending', 'parked') AND chat = ?", chat)
        begun = {row["id"] for row in rows if not is_untouched(row)}
        return [row for row in rows if row["kind"] == "reminder" and begun.isdisjoint([row["id"], row["merged_into"]])]

    def _move(self, row: Row, chat: str) -> None:
        self._store.run("UPDATE outbox SET merged_into = NULL WHERE id = ?1 OR merged_into = ?1", row["id"])
        afresh = {"state": "pending", "parts_sent": 0, "attempts": 0, "pause": 0, "waited": 0, "answers": "[]"}
        self._store.update("outbox", row["id"], chat=chat, moved_from=row["moved_from"] or row["chat"], **afresh)

    def _postpone(self, row: Row, asked: float | None) -> None:
        attempts = row["attempts"]
        growing = min(FIRST_PAUSES[-1] * 1.5 ** min(attempts - 2, 20), LONGEST_PAUSE)
        pause = max(FIRST_PAUSES[attempts] if attempts < len(FIRST_PAUSES) else growing, min(asked or 0, DAY))
        self._store.update("outbox", row["id"], attempts=attempts + 1, pause=pause)
        self._store.run(
            "UPDATE outbox SET waited = waited + ? WHERE state = 'pending' AND chat = ?", pause, row["chat"]
        )

    def _park(self, row: Row, delivery: WaitForUser | LogInAgain) -> None:
        if not self._sending[row["chat"]]:  # otherwise the person came back during the send
            self._store.update("outbox", row["id"], state="parked")
        if isinstance(delivery, NeverOpened | LogInAgain):
            for behind in self._movable_reminders(row["chat"]):
                if behind["moved_from"] not in (None, row["chat"]):
                    self._move(behind, behind["moved_from"])
        if isinstance(delivery, NeverOpened):
            self._undelivered.unopened(row["chat"], delivery.reason)
        elif isinstance(delivery, LogInAgain):
            self._undelivered.logged_out(channel_of(row["chat"]), delivery.reason)

    def _set_failed(self, row: Row) -> None:
        self._store.update("outbox", row["id"], state="failed")
        if self._store.run("UPDATE outbox SET merged_into = NULL WHERE merged_into = ?", row["id"]):
            self._store.update("outbox", row["id"], parts_sent=0)  # alone, it splits differently

    def _give_up(self, row: Row, reason: str, refused: bool) -> None:
        self._set_failed(row)
        if row["kind"] == "report" or not self._people.is_admitted(row["person"]):
            return
        if row["kind"] == "reminder" and not refused:
            self._store.update("outbox", row["id"], pause=REMINDER_PAUSE)
            self._undelivered.still_trying(row, reason)
        else:
            self._undelivered.given_up(row, reason)


def _new_id() -> str:
    return f"o{secrets.token_hex(8)}"
