"""Reads one Telegram message: its words, cards and files, what it quotes, and whether it is for the bot."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

from office.channels.base import Download
from office.channels.markup import utf16_units
from office.channels.reading import MALFORMED, Item, card, first, quote, unreadable
from office.core.loose_json import Json
from office.core.messages import Attachment
from office.core.store import to_json

FILES = {"video": "video", "video_note": "video", "animation": "video", "voice": "voice", "audio": "file"}
ENVELOPE = {"message_id", "message_thread_id", "is_topic_message", "date", "chat", "from", "reply_to_message"}
HOUSEKEEPING = {
    *("pinned_message", "message_auto_delete_timer_changed", "chat_background_set", "write_access_allowed"),
    *("forum_topic_created", "forum_topic_edited"),
}
"""Changes to the chat itself, which come as messages of whoever made them."""


def items_of(message: Json, zone: ZoneInfo, quoted_files: list[Attachment]) -> Iterator[Item]:
    """`quoted_files` are our copies of the files in the message that it replies to."""
    if origin := message.get("forward_origin"):  # someone else's words are no command, and no fact about the sender
        yield card("forward", author=_author(origin), written=_date(origin, zone), text=_marked(message))
    item = None
    for item in _content(message):  # one at a time, so that the words are kept if what follows them is malformed
        if not (origin and isinstance(item, str)):
            yield item
    if item is None:
        yield unreadable(", ".join(sorted(message.keys() - ENVELOPE)))
    external = message.get("external_reply")
    if replied := external or replied_to(message):
        items = [item for item in _content(replied) if not isinstance(item, str)]
        kinds = ", ".join(item.kind for item in items) or "a message"
        words = _marked(message.get("quote", {})) or _marked(replied) or f"({kinds})"
        if quoted_files:
            items = [*quoted_files, *(item for item in items if isinstance(item, Attachment))]
        origin = first(replied, "origin", "forward_origin") or {}
        if external or origin:  # first written in another chat, so outside text
            yield card("forward", **quote(words, _author(origin), items).details, written=_date(origin, zone))
        else:
            yield quote(words, name_of(first(replied, "sender_chat", "from") or {}), items)


def _content(message: Json) -> Iterator[Item]:
    if words := _marked(message):
        yield words
    yield from (card("link", title=shown, url=entity["url"]) for entity, shown in _entities(message, "text_link"))
    if sizes := message.get("photo"):
        yield _download("image", max(sizes, key=lambda size: size["width"] * size["height"]))
    elif field := next((field for field in [*FILES, "document"] if field in message), None):
        yield _download(FILES.get(field, "file"), message[field])
    elif point := message.get("location") or message.get("venue", {}).get("location"):
        venue = message.get("venue", {})
        where = {"latitude": point["latitude"], "longitude": point["longitude"], "datum": "wgs84"}
        yield card("location", address=venue.get("address"), label=venue.get("title"), **where)
    elif contact := message.get("contact"):
        who = {"name": name_of(contact), "phone": contact["phone_number"], "contact_id": contact.get("user_id")}
        yield card("contact", **who, vcard=contact.get("vcard"))
    elif sticker := message.get("sticker"):
        yield card("sticker", emoji=sticker.get("emoji"))
    elif poll := message.get("poll"):
        options = [{"text": option["text"], "votes": option.get("voter_count", 0)} for option in poll["options"]]
        yield card("poll", question=poll["question"], options=options, closed=poll.get("is_closed") or None)
    elif checklist := message.get("checklist"):
        tasks = [f"[{'x' if task.get('completion_date') else ' '}] {task['text']}" for task in checklist["tasks"]]
        yield card("checklist", title=checklist["title"], tasks=tasks)
    elif dice := message.get("dice"):
        yield unreadable("dice", to_json(dice))
    for row in message.get("reply_markup", {}).get("inline_keyboard", []):
        yield from (card("link", title=button.get("text"), url=button["url"]) for button in row if "url" in button)


def _download(kind: str, file: Json) -> Download:
    return Download(kind, {"file_id": file["file_id"]}, str(file.get("file_name", "")), int(file.get("file_size", 0)))


def _words(message: Json) -> str:
    return str(first(message, "text", "caption") or "")


def _marked(message: Json) -> str:
    """The words, with those that are struck out between ~~ and ~~, and > before each line of a block quote."""
    with suppress(*MALFORMED):
        struck = [entity for entity, _ in _entities(message, "strikethrough")]
        marks = [(each["offset"] + n, "~~") for each in struck for n in (0, each["length"])]
        for entity, shown in _entities(message, "blockquote", "expandable_blockquote"):
            marks += [
                (entity["offset"] + utf16_units(shown[: at.start()]), "> ") for at in re.finditer("(?m)^.", shown)
            ]
        units = bytearray(_words(message), "utf-16-le")
        for edge, mark in sorted(marks, reverse=True):
            units[2 * edge : 2 * edge] = mark.encode("utf-16-le")
        return units.decode("utf-16-le")
    return _words(message)


def _entities(message: Json, *types: str) -> Iterator[tuple[Json, str]]:
    """Each with the text that it covers. Offsets count UTF-16 units."""
    units = _words(message).encode("utf-16-le")
    for entity in first(message, "entities", "caption_entities") or []:
        if entity["type"] in types:
            start = 2 * entity["offset"]
            yield entity, units[start : start + 2 * entity["length"]].decode("utf-16-le", "replace")


def replied_to(message: Json) -> Json:
    """In a forum, every message is a reply to its topic's first."""
    replied: Json = message.get("reply_to_message", {})
    return {} if "forum_topic_created" in replied else replied


def addresses(message: Json, bot: Json) -> bool:
    with suppress(*MALFORMED):  # the message is kept all the same
        return replied_to(message).get("from", {}).get("id") == bot["id"] or any(
            shown.lower().endswith(f"@{bot['username'].lower()}") or entity.get("user", {}).get("id") == bot["id"]
            for entity, shown in _entities(message, "mention", "text_mention", "bot_command")
        )
    return False


def _author(origin: Json) -> str:
    author = first(origin, "sender_user", "sender_chat", "chat")
    return name_of(author) if author else str(origin.get("sender_user_name") or "")


def _date(origin: Json, zone: ZoneInfo) -> str:
    with suppress(OSError, *MALFORMED):
        return f"{datetime.fromtimestamp(origin['date'], zone):%A %Y-%m-%d %H:%M}, {zone.key}"
    return ""


def name_of(author: Json) -> str:
    return str(author.get("title") or f"{author.get('first_name', '')} {author.get('last_name', '')}".strip())
