"""Telegram's Bot API: long polling or a webhook in, HTML and multipart uploads out."""

import hmac
import html
import logging
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from office.channels.base import (
    Delivery,
    Download,
    Incoming,
    Limits,
    LogInAgain,
    NeverOpened,
    Outgoing,
    Refused,
    RetryLater,
    Stream,
    Trouble,
    topic_of,
)
from office.channels.line import UPLOAD_SECONDS, Line, answering
from office.channels.manners import Pace, Typing
from office.channels.markup import Dialect, utf16_units
from office.channels.reading import MALFORMED, first, gather, kept_files
from office.channels.sending import divide, has_point, opened, point_of, shown_as
from office.channels.settings import TelegramSettings
from office.channels.telegram_messages import HOUSEKEEPING, addresses, items_of, name_of, replied_to
from office.chat.people import GROUP
from office.core.clock import MINUTE
from office.core.health import Finding
from office.core.loose_json import Json, load_object
from office.core.messages import Attachment
from office.core.store import to_json
from office.core.words import Language, Phrase
from office.daemon import Desk
from office.web.server import HttpError, Request, Response

log = logging.getLogger(__name__)


TEXT = Dialect("html", 4000, utf16_units)
CAPTION = 950
"""Both leave room for the line that marks a possible repeat: the limits are 4096 and 1024."""
CHAT_RATES, GROUP_RATES, BOT_RATES = [(1, 1.0)], [(1, 1.0), (20, 60.0)], [(30, 1.0)]
WEBHOOK_CHECK = 5 * MINUTE

FIX = Phrase(
    "Check messaging.telegram in the config, and that no other program uses this bot. Then restart.",
    "请检查配置中的 messaging.telegram，并确认没有别的程序在使用这个机器人，然后重启。",
)
PRIVACY = Phrase(
    "The Telegram bot is in privacy mode: unless it is a group's admin, it gets no @mentions there and no context.",
    "Telegram 机器人处于隐私模式：除非是群管理员，否则收不到群里的 @ 消息和上下文。",
)
PRIVACY_FIX = Phrase(
    "Send /setprivacy to @BotFather and choose Disable, then remove the bot from the group and add it again.",
    "给 @BotFather 发送 /setprivacy 并选择 Disable，再把机器人移出群后重新加入。",
)


class Telegram:
    name = "telegram"
    deduplicates = False
    limits = Limits(image=10_000_000, video=50_000_000, file=50_000_000, download=20 << 20)

    def __init__(self, desk: Desk, settings: TelegramSettings) -> None:
        self._desk, self._settings = desk, settings
        self._line, self._pace = Line(desk, self.name, "Telegram", FIX), Pace(desk)
        self._secret = hmac.new(settings.token.encode(), b"webhook", "sha256").hexdigest()
        self._bot: Json = {}
        self._ready = False
        self._offset: int | None = None
        """Not stored: what was never acknowledged comes again, and the inbox knows it. Ids can also start afresh."""
        self._albums: deque[tuple[object, Incoming]] = deque(maxlen=50)
        """The latest messages in groups that are part of an album, each with its album's id."""
        desk.redact.add(self._secret)
        desk.checks.append(self._check_privacy)
        Typing(desk, self.name, 4, self._type)
        if settings.webhook_url:
            desk.server.route("POST", "/hooks/telegram", self._hook)
        self._line.listen(self._watch_webhook if settings.webhook_url else self._poll)

    def verify(self) -> str:
        return f"The Telegram bot is @{self._me().get('username')}."

    def split(self, message: Outgoing) -> list[Outgoing]:
        parts = divide(message, TEXT, _is_native)
        file_follows = len(parts) > 1 and parts[0].text and any(item.path for item in parts[1].attachments)
        if file_follows and utf16_units(_plain(parts[0].text)) <= CAPTION:
            parts[:2] = [replace(parts[0], attachments=parts[1].attachments)]
        return parts

    def send(self, part: Outgoing) -> Delivery:
        return self._line.deliver(self._send, part)

    @contextmanager
    def fetch(self, download: Download) -> Iterator[Stream]:
        path = self._call("getFile", download.ticket)["file_path"]
        url = f"{self._settings.api_base.rstrip('/')}/file/bot{self._settings.token}/{path}"
        with self._line.download(url) as (stream, _):
            yield replace(stream, name=path.rpartition("/")[2])

    def _call(self, method: str, fields: Json, files: Json | None = None, timeout: float = 30) -> Any:
        url = f"{self._settings.api_base.rstrip('/')}/bot{self._settings.token}/{method}"
        form = {key: value if isinstance(value, str) else to_json(value) for key, value in fields.items()}
        body: Json = {"data": form, "files": files} if files else {"json": fields}
        repeatable = not method.startswith("send")
        reply = self._line.json(self._line.request("POST", url, repeatable=repeatable, timeout=timeout, **body))
        if reply.get("ok"):
            return reply["result"]
        if moved := reply.get("parameters", {}).get("migrate_to_chat_id"):
            self._remember_move(fields["chat_id"], moved)
        is_person = not str(fields.get("chat_id", "-")).startswith("-")
        if is_person and re.search("chat not found|can't initiate conversation", str(reply.get("description"))):
            raise NeverOpened("they have not pressed Start on this bot, or the id is wrong")
        raise _trouble(reply)

    def _me(self) -> Json:
        if not self._bot:
            self._bot = self._call("getMe", {})
            self._desk.store.put("telegram:privacy", not self._bot.get("can_read_all_group_messages", True))
        return self._bot

    def _poll(self) -> None:
        if not self._ready:
            self._me()
            self._call("deleteWebhook", {})
            self._ready = True
        hold = 1 if self._line.is_deaf else self._settings.poll_seconds  # a short poll shows sooner that it is over
        asked = {"timeout": hold, "allowed_updates": ["message"]} | ({"offset": self._offset} if self._offset else {})
        updates = self._call("getUpdates", asked, timeout=hold + min(self._settings.poll_seconds, 10))
        self._offset = None
        for update in updates:
            self.take(update)
            self._offset = update["update_id"] + 1
        self._line.report("receive", None)

    def _watch_webhook(self) -> float:
        url = self._settings.webhook_url
        if not self._ready:
            self._me()
            self._call("setWebhook", {"url": url, "secret_token": self._secret, "allowed_updates": ["message"]})
            self._ready = True
        info = self._call("getWebhookInfo", {})
        if info.get("url") != url:
            self._ready = False
            raise Refused("another program has changed the webhook")
        stuck = info.get("pending_update_count") and info.get("last_error_message")
        self._line.report("receive", Refused(f"Telegram cannot reach webhook_url ({stuck})") if stuck else None)
        return WEBHOOK_CHECK

    def _hook(self, request: Request) -> Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            raise HttpError(401, "The secret token is wrong.")
        with answering():
            self.take(load_object(request.read(1 << 20)))
        return Response()

    def take(self, update: Json) -> None:
        bot = self._me()
        try:
            message = update["message"]
            chat, group = message["chat"]["id"], message["chat"]["type"] != "private"
            if moved := message.get("migrate_to_chat_id"):
                return self._remember_move(chat, moved)
            if before := message.get("migrate_from_chat_id"):
                return self._remember_move(before, chat)
            if HOUSEKEEPING & message.keys():
                return None
            author = message.get("sender_chat") or message.get("from") or message["chat"]
            topic = message["message_thread_id"] if message.get("is_topic_message") else ""
            message_id = f"{update['update_id']}:{message['message_id']}:{topic}"
            chat = self._known_as(chat)
            items = items_of(message, self._desk.people.zone, self._quoted_files(chat, message))
            incoming = gather(self.name, chat, message_id, author["id"], items)
            incoming = replace(incoming, sender_name=name_of(author), group=group, mentioned=addresses(message, bot))
        except MALFORMED:
            log.info("An update from Telegram holds no message")
            return None
        command = re.match(r"/(\w+)(?:@(\w+))?(?:\s|$)", incoming.text)
        if command and command[2] and command[2].lower() != bot["username"].lower() and group:
            return None  # for another bot
        if re.fullmatch(r"(?a)/start(@\w+)?(\s+[\w-]{1,64})?\s*", incoming.text):  # a deep link adds one word
            incoming = replace(incoming, text="/help")
        if group and (album := message.get("media_group_id")):
            incoming = self._in_album(album, incoming)
        return self._line.keep(incoming)

    def _quoted_files(self, chat: object, message: Json) -> list[Attachment]:
        with suppress(*MALFORMED):  # it is no reply
            quoted = replied_to(message)  # whose id an older message has too, after a new bot or a supergroup
            return kept_files(self._desk, f"{self.name}:{chat}", f"*:{quoted['message_id']}:*", quoted["date"] - MINUTE)
        return []

    def _in_album(self, album: object, incoming: Incoming) -> Incoming:
        """An album comes as a message for each file. Any one may have the caption, which speaks for them all."""
        same = [each for key, each in self._albums.copy() if (key, each.chat) == (album, incoming.chat)]
        earlier = {each.id: each for each in same if each.id != incoming.id}.values()
        self._albums.append((album, incoming))
        if any(each.mentioned for each in earlier):
            return replace(incoming, mentioned=True)
        if incoming.mentioned:
            return replace(incoming, downloads=[file for each in [incoming, *earlier] for file in each.downloads])
        return incoming

    def _remember_move(self, old: object, new: object) -> None:
        """A group that becomes a supergroup gets a new id. Its pairing, memory and jobs stay under the old one."""
        self._desk.store.put(f"telegram:now:{old}", new)
        self._desk.store.put(f"telegram:was:{new}", old)

    def _known_as(self, chat: object) -> object:
        old = self._desk.store.get(f"telegram:was:{chat}")
        return old if old and self._desk.people.is_admitted(f"{GROUP}telegram:{old}") else chat

    def _address(self, chat: str) -> Json:
        now = str(self._desk.store.get(f"telegram:now:{chat}", chat))
        return {"chat_id": int(now) if re.fullmatch(r"-?[0-9]+", now) else now}

    def _type(self, chat: str, on: bool) -> None:
        if on:
            self._call("sendChatAction", self._address(chat) | {"action": "typing"}, timeout=5)

    def _send(self, part: Outgoing) -> None:
        item = part.attachments[0] if part.attachments else None
        if item and item.path:
            return self._upload(part, item)
        if part.text:
            self._post(part, "sendMessage", {"text": part.text, "parse_mode": "HTML"})
        return self._post(part, *_native(item)) if item else None

    def _upload(self, part: Outgoing, item: Attachment) -> None:
        caption: Json = {"caption": part.text, "parse_mode": "HTML"} if part.text else {}
        with opened(part, item, self.limits.file) as (file, name, size):
            kind, upload = shown_as(item, file), (name, file)
            with suppress(Refused):  # such as a picture that is too long and narrow
                if kind == "image" and size <= self.limits.image:
                    return self._post(part, "sendPhoto", caption, {"photo": upload})
                if kind == "video":
                    return self._post(part, "sendVideo", caption | {"supports_streaming": True}, {"video": upload})
                if item.kind == "voice" and name.lower().endswith((".ogg", ".oga", ".mp3", ".m4a")):
                    return self._post(part, "sendVoice", caption, {"voice": upload})
            return self._post(part, "sendDocument", caption, {"document": upload})

    def _post(self, part: Outgoing, method: str, fields: Json, files: Json | None = None) -> None:
        self._pace.wait(part.chat, GROUP_RATES if part.chat.startswith("-") else CHAT_RATES)
        self._pace.wait("", BOT_RATES)
        thread = self._thread(part)
        placed = self._address(part.chat) | thread | fields
        try:
            self._call(method, placed, files, UPLOAD_SECONDS if files else 30)
        except Refused as refusal:
            if "can't parse entities" in refusal.reason and "parse_mode" in fields:
                words = {key: _plain(fields[key]) for key in ("text", "caption") if key in fields}
                self._post(part, method, {key: fields[key] for key in fields if key != "parse_mode"} | words, files)
            elif re.search("thread not found|replied not found|TOPIC_CLOSED", refusal.reason) and thread:
                self._post(replace(part, kind="reply", answers=[]), method, fields, files)  # which has no topic
            else:
                raise

    def _thread(self, part: Outgoing) -> Json:
        """An answer goes to its question's topic, as do the files and notes on the way to it.

        In a group its first part points at the question.
        """
        chat, asked = f"{self.name}:{part.chat}", part.answers[-1] if part.answers else ""
        question = re.fullmatch(r"\d+:(\d+):\d*", asked)
        if not asked and part.chat.startswith("-") and part.kind in ("progress", "notice"):
            asked = self._desk.correspondence.asked_when(chat, part.id.rpartition("-")[0])
        fields: Json = {"message_thread_id": int(topic)} if (topic := topic_of(chat, asked)) else {}
        if question and part.chat.startswith("-") and part.id.endswith("-0"):
            fields["reply_parameters"] = {"message_id": int(question[1]), "allow_sending_without_reply": True}
        return fields

    def _check_privacy(self, language: Language) -> Iterator[Finding]:
        paired = "SELECT 1 FROM pairings WHERE id LIKE 'group:telegram:%' AND paired_at IS NOT NULL"
        listed = any(group.startswith("telegram:") for group in self._desk.settings.group_ids)
        if self._desk.store.get("telegram:privacy") and (listed or self._desk.store.value(paired)):
            yield Finding("channel:telegram:groups", "warning", PRIVACY(language), PRIVACY_FIX(language))


def _trouble(reply: Json) -> Trouble:
    code, parameters = reply.get("error_code"), reply.get("parameters", {})
    if code == 429:
        return RetryLater("Telegram asks for a pause", parameters.get("retry_after", 5))
    if "migrate_to_chat_id" in parameters:
        return RetryLater("the group has a new id", 0)
    if code in (401, 404):
        return LogInAgain("Telegram does not know this token")
    if code == 409:
        return Refused("another program is using this bot")
    return Refused(f"Telegram said: {reply.get('description', code)}")


def _is_native(item: Attachment) -> bool:
    return has_point(item) or (item.kind == "contact" and bool(item.details.get("phone")))


def _native(item: Attachment) -> tuple[str, Json]:
    facts = item.details
    if item.kind == "contact":
        return "sendContact", {"phone_number": str(facts["phone"]), "first_name": str(first(facts, "name", "phone"))}
    point: Json = point_of(item)._asdict()
    if title := first(facts, "label", "address"):
        return "sendVenue", point | {"title": title, "address": first(facts, "address", "label")}
    return "sendLocation", point


def _plain(markup: str) -> str:
    """Our own HTML as bare text."""
    markup = re.sub(r'(?s)<a href="([^"]*)">(.*?)</a>', r"\2 ( \1 )", markup)
    return html.unescape(re.sub(r"<[^>]*>", "", markup))
