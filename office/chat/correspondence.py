"""What a channel may ask about the messages of its chats. It only reads, and spares channels the tables."""

from dataclasses import dataclass

from office.core.messages import Attachment, attachments_in
from office.core.store import Store


@dataclass(frozen=True)
class Delivered:
    person_id: str
    text: str
    """With those of the messages that went as one with it."""
    attachments: list[Attachment]
    platform_ids: list[str]
    """In the order of its parts."""


class Correspondence:
    """A `message_id` is the platform's own."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def sender_of(self, chat: str, message_id: str) -> str:
        return self._text("SELECT sender FROM inbox WHERE chat = ? AND platform_id = ?", chat, message_id)

    def words_of(self, chat: str, message_id: str) -> str:
        """What was typed, or the platform's transcript of what was spoken."""
        words = "coalesce(nullif(text, ''), json_extract(attachments, '$[0].details.transcript'))"
        return self._text(f"SELECT {words} FROM inbox WHERE chat = ? AND platform_id = ?", chat, message_id)

    def attached_to(self, chat: str, id_glob: str, since: float) -> list[Attachment]:
        """Of the newest message whose id matches."""
        sql = "SELECT attachments FROM inbox WHERE chat = ? AND platform_id GLOB ? AND received_at >= ?"
        return attachments_in(self._text(f"{sql} ORDER BY id DESC LIMIT 1", chat, id_glob, since) or "[]")

    def last_speaker(self, chat: str) -> str:
        """The sender of the latest message that was taken up."""
        return self._text("SELECT sender FROM inbox WHERE state = 'done' AND chat = ? ORDER BY id DESC LIMIT 1", chat)

    def asked_when(self, chat: str, outgoing_id: str) -> str:
        """The id of the message that was being worked on when one of ours, still to be sent, was queued."""
        return self._text(
            "SELECT platform_id FROM"
            " (SELECT * FROM inbox WHERE state = 'done' AND chat = ?1 ORDER BY id DESC LIMIT 100) AS recent"
            " JOIN turns ON turns.id = turn,"
            " (SELECT created_at AS t FROM outbox WHERE state = 'pending' AND public_id = ?2)"
            " WHERE t BETWEEN turns.created_at AND coalesce(ended_at, t) ORDER BY recent.id DESC LIMIT 1",
            *(chat, outgoing_id),
        )

    def has_queued(self, chat: str) -> bool:
        return bool(self._store.value("SELECT 1 FROM outbox WHERE state = 'pending' AND chat = ?", chat))

    def has_delivered(self, channel: str) -> bool:
        sql = "SELECT 1 FROM outbox WHERE state = 'sent' AND chat GLOB ? LIMIT 1"
        return bool(self._store.value(sql, f"{channel}:*"))

    def delivered_as(self, chat: str, message_id: str) -> Delivered | None:
        """The message of ours that had a part sent under that id."""
        sql = "SELECT * FROM outbox WHERE chat = ? AND instr(' ' || platform_ids, ' ' || ? || ' ')"
        if (row := self._store.one(sql, chat, message_id)) is None:
            return None
        merged = self._store.all("SELECT text FROM outbox WHERE id = ?1 OR merged_into = ?1 ORDER BY id", row["id"])
        text = "\n\n".join(text for [text] in merged)
        return Delivered(row["person"], text, attachments_in(row["attachments"]), row["platform_ids"].split())

    def _text(self, sql: str, *params: object) -> str:
        return str(self._store.value(sql, *params) or "")
