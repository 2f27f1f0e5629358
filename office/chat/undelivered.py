"""Tells the owner of messages that do not get through, once for each cause, and takes back what is no longer true."""

from collections.abc import Container
from typing import TYPE_CHECKING

from office.chat.courier import is_untouched
from office.chat.people import OWNER, People, channel_of
from office.core.clock import DAY, HOUR, Clock
from office.core.store import Row, Store
from office.core.words import Phrase

if TYPE_CHECKING:
    from office.chat.outbox import Outbox

WAITING = "state IN ('pending', 'parked')"

UNDELIVERED = Phrase(
    "I could not deliver a message to {chat}: {reason}. It is kept; /retry sends it again.",
    "有一条发往 {chat} 的消息没能送达：{reason}。消息已保留，发送 /retry 可重发。",
)
STILL_TRYING = Phrase(
    "For a day I could not deliver a reminder to {chat}: {reason}. I try it every hour until it arrives.",
    "有一条发往 {chat} 的提醒一整天都没能送达：{reason}。我会每小时重试，直到送达。",
)
LOST_REPLY = Phrase(
    "I could not deliver my last message to you, and have told my owner.", "我的上一条消息没能送达，已告知主人。"
)
LOGGED_OUT = Phrase(
    "Messages on {channel} are waiting until it is logged in again: {reason}",
    "{channel} 需要重新登录，消息会等到登录后再发送：{reason}",
)
UNOPENED = Phrase(
    "Messages to {chat} wait until they write: {reason}", "发给 {chat} 的消息会等到对方先发消息：{reason}"
)


class Undelivered:
    def __init__(self, store: Store, clock: Clock, people: People, outbox: "Outbox") -> None:
        self._store, self._clock, self._people, self._outbox = store, clock, people, outbox
        self._stale: dict[str, set[int]] = {}
        """By chat, the reports to withdraw if the send that is in flight there does not go."""

    def unopened(self, chat: str, reason: str) -> None:
        oldest = f"SELECT public_id FROM outbox WHERE {WAITING} AND chat = ? AND kind != 'report' ORDER BY id LIMIT 1"
        if waiting := self._store.value(oldest, chat):
            text = UNOPENED(self._people.get(OWNER).language, chat=chat, reason=reason)
            self._outbox.tell_owner(text, key=f"unopened:{waiting}", avoid=chat, kind="report")

    def logged_out(self, channel: str, reason: str) -> None:
        text = LOGGED_OUT(self._people.get(OWNER).language, channel=channel, reason=reason)
        key = f"logged-out:{channel}:{self._clock.now() // DAY}"
        self._outbox.tell_owner(text, key=key, avoid=channel, kind="report")

    def still_trying(self, row: Row, reason: str) -> None:
        chat = row["chat"]
        text = STILL_TRYING(self._people.get(row["person"]).language, chat=chat, reason=reason)
        self._outbox.tell_owner(text, key=f"still-trying:{chat}:{row['created_at'] // DAY}", avoid=chat, kind="report")

    def given_up(self, row: Row, reason: str) -> None:
        chat, person = row["chat"], self._people.get(row["person"])
        key = f"undelivered:{chat}:{reason}:{self._clock.now() // HOUR}"
        text = UNDELIVERED(person.language, chat=chat, reason=reason)
        self._outbox.tell_owner(text, key=key, avoid=chat, kind="report")
        # The refusal may have been of this one message, so whoever waits in that chat may still hear of it.
        told = text if person.id == OWNER else LOST_REPLY(person.language)
        self._outbox.send(person.id, chat, told, kind="report", key=key + "+")

    def withdraw(self, sent: Row, busy: Container[str]) -> None:
        """A message has got through at last, and is about to be marked so. `busy` chats have a send in flight."""
        chat = sent["chat"]
        waiting = self._store.all(f"SELECT public_id FROM outbox WHERE {WAITING} AND chat = ?", chat)
        stale = [f"logged-out:{channel_of(chat)}:", *(f"unopened:{row[0]}" for row in waiting)]
        if sent["kind"] == "reminder":
            stale.append(f"still-trying:{chat}:{sent['created_at'] // DAY}")
        for report in self._store.all(f"SELECT * FROM outbox WHERE {WAITING} AND kind = 'report' AND key NOT NULL"):
            if not report["key"].startswith(tuple(stale)):
                continue
            if report["chat"] in busy:
                self._stale.setdefault(report["chat"], set()).add(report["id"])
            elif sent["id"] not in (report["id"], report["merged_into"]):
                self._remove(report["id"])

    def after_send(self, chat: str) -> None:
        """The chat is no longer busy."""
        for report_id in self._stale.pop(chat, ()):
            with self._store.transaction():
                self._remove(report_id)

    def _remove(self, report_id: int) -> None:
        """Unless it may have gone already, alone or merged with other messages."""
        leader = "SELECT coalesce(merged_into, id) FROM outbox WHERE id = ?"
        first = self._store.one(f"SELECT * FROM outbox WHERE id = ({leader}) AND {WAITING}", report_id)
        if first and is_untouched(first):
            self._store.run("UPDATE outbox SET merged_into = NULL WHERE merged_into = ?", first["id"])
            self._store.run("DELETE FROM outbox WHERE id = ?", report_id)
