"""Personal WeChat, through Tencent's ClawBot (iLink) API: a long poll in, and a few sends for each message out."""

import logging
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from office import __version__
from office.channels import aes
from office.channels.base import (
    Delivery,
    Download,
    Limits,
    LogInAgain,
    Outgoing,
    Refused,
    RetryLater,
    Stream,
    Trouble,
    WaitForUser,
)
from office.channels.line import UPLOAD_SECONDS, Line, Silence
from office.channels.manners import Pace, Typing
from office.channels.markup import Dialect, utf16_units
from office.channels.reading import MALFORMED, Item, card, first, gather, kept_files, quote, unreadable, words_of
from office.channels.sending import divide, md5_of, opened, shown_as
from office.channels.settings import WeChatSettings
from office.core.clock import DAY, HOUR
from office.core.loose_json import Json
from office.core.messages import Attachment
from office.core.words import Phrase
from office.daemon import Desk

if TYPE_CHECKING:
    import httpx

log = logging.getLogger(__name__)


LOGIN, CURSOR = "wechat:login", "wechat:cursor"
CLIENT = {"iLink-App-Id": "bot", "iLink-App-ClientVersion": "132105"}
BASE_INFO = {"channel_version": "2.4.9", "bot_agent": f"xiaowang/{__version__}"}
TEXT = Dialect("wechat", 1800, utf16_units)
BUDGET = 8
"""Sends for each inbound message. WeChat allows about ten, and one more is for saying that the rest waits."""
KEPT_FOR_ANSWERS = 4
"""Progress does not use these."""
RATES = [(1, 1.5)]
LOGIN_CHECK = 5
RECOVERY_POLL = 3
"""After trouble a poll is given up early, which shows sooner that the trouble is over."""
STALE = "its login has expired; run `xiaowang login wechat`"
ITEMS = {2: "image", 3: "voice", 4: "file", 5: "video"}
UPLOADS = {"image": (1, 2, "mid_size"), "video": (2, 5, "video_size"), "file": (3, 4, "")}
"""For each kind: its number in an upload, its number as an item, and the field for the size of its ciphertext."""

FIX = Phrase("Run `xiaowang login wechat`, and scan the code.", "请运行 `xiaowang login wechat` 并扫码。")
MORE = Phrase(
    "(There is more, but WeChat limits how much I may send. Write anything, and I will go on.)",
    "（还有内容没发完，但微信限制了连续发送的条数。随便回我一句，我就接着发。）",
)


def headers(token: str = "") -> dict[str, str]:
    uin = b64encode(str(secrets.randbits(32)).encode()).decode()
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    return CLIENT | {"AuthorizationType": "ilink_bot_token", "X-WECHAT-UIN": uin} | bearer


class WeChat:
    name = "wechat"
    deduplicates = False
    limits = Limits(image=20 << 20, video=50 << 20, file=50 << 20, rationed=True, window=DAY)

    def __init__(self, desk: Desk, settings: WeChatSettings) -> None:
        self.settings, self.line = settings, Line(desk, self.name, "WeChat", FIX)
        self._desk, self._store, self._pace = desk, desk.store, Pace(desk)
        self._hold = 35.0
        self._announced = ""
        """The token that WeChat was told has started."""
        self._tickets: dict[str, tuple[str, float]] = {}
        desk.redact.add(desk.store.get(LOGIN, {}).get("bot_token", ""))
        desk.on_stop.append(self._take_leave)
        self.line.requires = self._login
        Typing(desk, self.name, 5, self._type)
        self.line.listen(self._poll)

    def verify(self) -> str:
        self._call("msg/notifystart", {})
        return f"WeChat is logged in, by wechat:{self._login()['ilink_user_id']}."

    def split(self, message: Outgoing) -> list[Outgoing]:
        return divide(message, TEXT)

    def send(self, part: Outgoing) -> Delivery:
        return self.line.deliver(self._send, part)

    @contextmanager
    def fetch(self, download: Download) -> Iterator[Stream]:
        media = download.ticket
        query = urlencode({"encrypted_query_param": media.get("encrypt_query_param", "")})
        key = bytes.fromhex(media["aeskey"]) if media.get("aeskey") else b64decode(media.get("aes_key") or "")
        key = bytes.fromhex(key.decode()) if len(key) == 32 else key
        with self.line.download(media.get("full_url") or f"{self.settings.cdn_base}/download?{query}") as (stream, _):
            yield Stream("", aes.decrypt(stream.chunks, key) if key else stream.chunks)

    def _login(self) -> Json:
        """Read anew each time, so that a login in another process takes effect. A stale token rests for an hour."""
        login: Json = self._store.get(LOGIN, {})
        if not login:
            raise LogInAgain("it is not logged in; run `xiaowang login wechat`")
        if 0 <= self._desk.clock.now() - login.get("stale_at", 0) < HOUR:
            raise LogInAgain(STALE)
        self._desk.redact.add(login["bot_token"])
        return login

    def _request(self, login: Json, method: str, body: Json, timeout: float = 15) -> "httpx.Response":
        url = f"{(login.get('baseurl') or self.settings.api_base).rstrip('/')}/ilink/bot/{method}"
        options: Json = {"json": body | {"base_info": BASE_INFO}, "headers": headers(login["bot_token"])}
        return self.line.request("POST", url, repeatable=method != "sendmessage", timeout=timeout, **options)

    def _call(self, method: str, body: Json, timeout: float = 15) -> Json:
        login = self._login()
        response = self._request(login, method, body, timeout)
        reply = self.line.json(response) if response.is_success else {}
        code = first(reply, "errcode", "ret")
        if -14 in (code, reply.get("ret")) or response.status_code == 401:
            with self._store.transaction():
                if self._store.get(LOGIN) == login:  # otherwise there has been a new login meanwhile
                    self._store.put(LOGIN, login | {"stale_at": self._desk.clock.now()})
            raise LogInAgain(STALE)
        if not response.is_success:
            raise RetryLater(f"WeChat answered HTTP {response.status_code}")
        if code == -2:
            raise WaitForUser("WeChat takes no more until the person writes again")
        if code:
            raise (Refused if code == -3 else RetryLater)(f"WeChat said {code}: {reply.get('errmsg', '')}")
        return reply

    def _poll(self) -> float | None:
        try:
            token = self._login()["bot_token"]
        except Trouble as trouble:
            self.line.report("receive", trouble)
            return LOGIN_CHECK
        if token != self._announced:
            self._announced = token
            self.line.report("send", None)  # what waited for a login may go
            with suppress(Trouble):  # a courtesy
                self.verify()
        try:
            patience = RECOVERY_POLL if self.line.is_deaf else self._hold * 1.15
            reply = self._call("getupdates", {"get_updates_buf": self._store.get(CURSOR, "")}, patience)
        except Silence:  # an empty poll or a dead connection; any answer on a fresh one tells which
            self._request(self._login(), "msg/notifystart", {})
            reply = {}
        self._hold = min(float(reply.get("longpolling_timeout_ms") or 0) / 1000 or self._hold, 120)
        for message in reply.get("msgs") or []:
            self.take(message)
        with self._store.transaction():
            cursor = reply.get("get_updates_buf")
            if cursor and cursor != self._store.get(CURSOR) and self._store.get(LOGIN)["bot_token"] == token:
                self._store.put(CURSOR, cursor)
        self.line.report("receive", None)
        return None

    def _take_leave(self) -> None:
        if self._announced:
            with suppress(Trouble):
                self._call("msg/notifystop", {}, timeout=1)

    def take(self, message: Json) -> None:
        try:
            if message.get("message_type") == 2:
                return
            user, items = message["from_user_id"], message.get("item_list") or []
            message_id = message.get("message_id") or items[0].get("msg_id") or message["seq"]
            incoming = gather(self.name, user, message_id, user, self._items(user, items))
        except MALFORMED:
            log.info("An update from WeChat holds no message")
            return
        contact = self._contact(user)
        if contact.get("message") != incoming.id:
            contact |= {"message": incoming.id, "heard": self._desk.clock.now(), "left": BUDGET}
        with self._store.transaction():  # the budget is there by the time that the message releases what is parked
            token = message.get("context_token") or contact.get("token", "")
            self._store.put(f"wechat:contact:{user}", contact | {"token": token})
            self.line.keep(incoming)

    def _items(self, user: str, items: list[Json]) -> Iterator[Item]:
        for item in items:
            yield _content(item)
            if quoted := item.get("ref_msg"):
                yield self._quote(f"wechat:{user}", quoted)

    def _quote(self, chat: str, quoted: Json) -> Attachment:
        """Newer phones give only an id, of one of the person's messages or of one of ours."""
        inner = _content(quoted["message_item"]) if quoted.get("message_item") else None
        message_id = str(quoted.get("svr_id"))
        theirs = self._desk.correspondence.words_of(chat, message_id)
        ours, our_files = self._sent_as(chat, message_id)
        named = [inner] if isinstance(inner, Download) else []
        files = kept_files(self._desk, chat, message_id) or our_files or named
        kind = f"({files[0].kind})" if files else "(an earlier message)"
        return quote(str(words_of(inner) or theirs or ours or quoted.get("title") or kind), items=files)

    def _sent_as(self, chat: str, message_id: str) -> tuple[str, list[Attachment]]:
        """The text or the file of one send."""
        if ours := self._desk.correspondence.delivered_as(chat, message_id):
            workspace = self._desk.people.get(ours.person_id).workspace
            whole = Outgoing("", "", ours.text, ours.attachments, workspace, "", [])
            for part, sent_id in zip(self.split(whole), ours.platform_ids, strict=False):
                if sent_id == message_id:
                    return part.text, [Attachment(file.kind, file.name) for file in part.attachments]
        return "", []

    def _contact(self, user: str) -> Json:
        """The newest context token of someone who has written, when that was, and the sends that are left."""
        contact: Json = self._store.get(f"wechat:contact:{user}", {})
        return contact

    def _send(self, part: Outgoing) -> str:
        self._login()
        sent = ""
        if part.text:
            self._afford(part)
            sent = self._post(part.chat, f"{part.id}-text", _text(part.text))
        for item in part.attachments:
            self._afford(part)
            sent = self._post(part.chat, f"{part.id}-file", self._upload(part, item))
        return sent

    def _afford(self, part: Outgoing) -> None:
        contact = self._contact(part.chat)
        if not contact or self._desk.clock.now() - contact["heard"] >= DAY:
            raise WaitForUser("WeChat takes messages only for 24 hours after the person's last")
        if contact["left"] == 0 and part.kind != "progress":
            self._post(part.chat, f"more-{secrets.token_hex(8)}", _text(MORE(self._desk.settings.language)))
        if contact["left"] <= (KEPT_FOR_ANSWERS if part.kind == "progress" else 0):
            raise WaitForUser("the sends that WeChat allows for one message are used up")

    def _post(self, user: str, client_id: str, item: Json) -> str:
        self._pace.wait(user, RATES)
        contact = self._contact(user)
        message = {"from_user_id": "", "to_user_id": user, "client_id": client_id, "context_token": contact["token"]}
        message |= {"message_type": 2, "message_state": 2, "item_list": [item]}
        left = contact["left"] - 1
        try:
            return str(self._call("sendmessage", {"msg": message}).get("message_id", ""))
        except WaitForUser:
            left = -1  # trying again is what gets a bot blocked
            raise
        except (RetryLater, LogInAgain):
            left += 1
            raise
        finally:
            with self._store.transaction():
                if (now := self._contact(user)).get("message") == contact["message"]:
                    self._store.put(f"wechat:contact:{user}", now | {"left": left})

    def _upload(self, part: Outgoing, item: Attachment) -> Json:
        key, filekey = secrets.token_bytes(16), secrets.token_hex(16)
        with opened(part, item, self.limits.file) as (file, name, size):
            kind = shown_as(item, file)
            (media_type, item_type, size_field), padded = UPLOADS[kind], (size // 16 + 1) * 16
            asked = {"filekey": filekey, "media_type": media_type, "to_user_id": part.chat, "aeskey": key.hex()}
            asked |= {"rawsize": size, "rawfilemd5": md5_of(file), "filesize": padded, "no_need_thumb": True}
            place = self._call("getuploadurl", asked)
            query = urlencode({"encrypted_query_param": place.get("upload_param", ""), "filekey": filekey})
            response = self.line.request(
                "POST",
                place.get("upload_full_url") or f"{self.settings.cdn_base}/upload?{query}",
                repeatable=True,
                timeout=UPLOAD_SECONDS,
                headers={"Content-Type": "application/octet-stream", "Content-Length": str(padded)},
                content=aes.encrypt(iter(partial(file.read, 1 << 16), b""), key),
            )
        if not (handle := response.headers.get("x-encrypted-param")):
            reason = f"WeChat did not take the file: {response.headers.get('x-error-message', response.status_code)}"
            raise Refused(reason) if response.is_client_error else RetryLater(reason)
        media = {"encrypt_query_param": handle, "aes_key": b64encode(key.hex().encode()).decode(), "encrypt_type": 1}
        facts = {size_field: padded} if size_field else {"file_name": name, "len": str(size)}
        return {"type": item_type, f"{kind}_item": {"media": media, **facts}}

    def _type(self, user: str, on: bool) -> None:
        ticket, until = self._tickets.get(user, ("", 0.0))
        if until <= self._desk.clock.now():
            asked = {"ilink_user_id": user, "context_token": self._contact(user).get("token", "")}
            ticket = self._call("getconfig", asked, timeout=5).get("typing_ticket", "")
            self._tickets[user] = ticket, self._desk.clock.now() + HOUR
        if ticket:
            self._call("sendtyping", {"ilink_user_id": user, "typing_ticket": ticket, "status": 1 if on else 2}, 5)


def _text(text: str) -> Json:
    return {"type": 1, "text_item": {"text": text}}


def _content(item: Json) -> Item:
    if item.get("type") == 1:
        return str(item["text_item"]["text"])
    if not (kind := ITEMS.get(item.get("type", 0))):
        return unreadable(item.get("type"), next((item[key] for key in item if key.endswith("_item")), ""))
    facts = item.get(f"{kind}_item") or {}
    if kind == "voice" and facts.get("text"):
        return card("voice", transcript=facts["text"])
    ticket = (facts.get("media") or {}) | {"aeskey": facts.get("aeskey")}
    name = facts.get("file_name") or ("voice.silk" if kind == "voice" else "")
    return Download(kind, ticket, str(name), int(first(facts, "len", "video_size") or 0))
