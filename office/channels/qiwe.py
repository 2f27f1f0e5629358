"""QiWe, a third party's gateway to a WeCom account: unsigned callbacks under a secret path in, JSON calls out."""

import hashlib
import hmac
import logging
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from office.channels.base import Delivery, Download, Limits, LogInAgain, Outgoing, Refused, RetryLater, Stream, Trouble
from office.channels.line import UPLOAD_SECONDS, Line, Unreachable, answering
from office.channels.manners import Pace
from office.channels.markup import Dialect, utf8_bytes
from office.channels.reading import MALFORMED, Item, card, first, gather, unreadable
from office.channels.sending import divide, has_point, opened, point_of, shown_as
from office.channels.settings import QiWeSettings
from office.core.health import Finding
from office.core.loose_json import Json, load_object
from office.core.messages import Attachment
from office.core.store import to_json
from office.core.words import Language, Phrase
from office.daemon import Desk
from office.web.server import HttpError, Request, Response, json_response

log = logging.getLogger(__name__)


TEXT = Dialect("plain", 1740, utf8_bytes)
RATES = [(1, 0.5)]
MESSAGE, ACCOUNT = "15000", "11016"
FIRST_NOTICE = 1000
"""From here on a `msgType` is the system speaking: a read receipt, a withdrawal, a blocked send."""
KINDS = {
    "text": (0, 2),
    "image": (7, 14, 101),
    "video": (22, 23, 103),
    "file": (15, 20, 102),
    "voice": (16,),
    "link": (13, 49),
    "location": (6,),
    "contact": (41, 42),
    "sticker": (8, 29, 47, 104),
    "mixed": (123,),
}
FILE_TYPES = {"image": 1, "video": 4, "file": 5, "voice": 5}
CALLED, SEEN_ONLINE = "qiwe:called", "qiwe:seen-online"

FIX = Phrase(
    "Check messaging.qiwe, and that the account is logged in on the gateway's console.",
    "请检查 messaging.qiwe，并在网关控制台确认账号仍在线。",
)
UNPROVEN = Phrase(
    "QiWe has not confirmed the login, and nothing has been sent through it yet.",
    "QiWe 还没有确认账号在线，也还没有成功发出过消息。",
)
NO_CALLBACK = Phrase("QiWe has not called back yet.", "还没有收到过 QiWe 的回调。")
SET_CALLBACK = Phrase(
    "`xiaowang login qiwe` shows the callback's path. Set it on the gateway's console.",
    "运行 `xiaowang login qiwe` 可查看回调路径，请把它填到网关控制台。",
)


class QiWe:
    name = "qiwe"
    deduplicates = False
    limits = Limits(image=20 << 20, video=50 << 20, file=50 << 20)

    def __init__(self, desk: Desk, settings: QiWeSettings) -> None:
        self._desk, self._settings = desk, settings
        self._line, self._pace = Line(desk, self.name, "QiWe", FIX), Pace(desk)
        secret = settings.callback_secret or hmac.new(settings.token.encode(), b"callback", "sha256").hexdigest()[:32]
        self.callback_path = f"/hooks/qiwe/{secret}"
        self._names: dict[str, str] = {}
        desk.redact.add(secret)
        self._prober = desk.workers.pool("qiwe", 1)
        desk.checks.append(self._check_set_up)
        desk.server.route("POST", "/hooks/qiwe/*", self._hook)
        self._line.listen(self._probe)

    def verify(self) -> str:
        doubt = self._ask_login()
        login = (
            f"QiWe did not confirm the login ({doubt}); a first answer will show it" if doubt else "QiWe is logged in"
        )
        return f"{login}. Its callback URL is your public address, then {self.callback_path}"

    def split(self, message: Outgoing) -> list[Outgoing]:
        return divide(message, TEXT, _is_native)

    def send(self, part: Outgoing) -> Delivery:
        return self._line.deliver(self._send, part)

    @contextmanager
    def fetch(self, download: Download) -> Iterator[Stream]:
        media = download.ticket
        url = first(media, "fileBigHttpUrl", "fileHttpUrl", "fileUrl", "fileMiddleHttpUrl")
        asked = {"fileAeskey": first(media, "fileAeskey", "fileAesKey"), "fileSize": download.size}
        asked["fileType"] = FILE_TYPES[download.kind]
        if file_id := media.get("fileId"):
            url = self._call("/cloud/wxWorkDownload", asked | {"fileId": file_id}, UPLOAD_SECONDS)["cloudUrl"]
        elif key := first(media, "fileAuthkey", "fileAuthKey"):
            asked |= {"fileAuthkey": key, "fileUrl": url}
            url = self._call("/cloud/wxDownload", asked, UPLOAD_SECONDS)["cloudUrl"]
        with self._line.download(url or "") as (stream, _):
            yield replace(stream, name="")

    def _call(self, method: str, params: Json, timeout: float = 30) -> Json:
        body = {"method": method, "params": {"guid": self._settings.guid, **params}}
        return self._post(self._settings.api_url, repeatable=not method.startswith("/msg/"), json=body, timeout=timeout)

    def _post(self, url: str, **options: Any) -> Json:
        headers = {self._settings.token_header: self._settings.token}
        response = self._line.request("POST", url, headers=headers, **options)
        if response.status_code in (401, 403):
            raise LogInAgain("QiWe refuses the token")
        if response.status_code == 429:
            raise RetryLater("QiWe asks for a pause", 10)
        reply = self._line.json(response)
        if str(reply.get("code")) != "0":
            raise Refused(f"QiWe said {reply.get('code')}: {reply.get('msg', '')}")
        data = reply.get("data")
        return data if isinstance(data, dict) else {}

    def _probe(self) -> float:
        return self._line.probe(self._ask_login)

    def _ask_login(self) -> str:
        """Why the login is in doubt, if it is.

        Not every gateway need have this call. So its no raises Trouble only where it has once said yes.
        """
        store, account = self._desk.store, [self._settings.api_url, self._settings.guid]
        try:
            status = self._call("/login/checkLogin", {}, timeout=10).get("userOnlineStatus")
            if str(status) != "2":
                raise LogInAgain(f"the account seems logged out, with status {status}")
        except Trouble as trouble:
            if isinstance(trouble, Unreachable) or store.get(SEEN_ONLINE) == account:
                raise LogInAgain(trouble.reason) if isinstance(trouble, Refused) else trouble from None
            return trouble.reason
        if store.get(SEEN_ONLINE) != account:
            store.put(SEEN_ONLINE, account)
        return ""

    def _send(self, part: Outgoing) -> None:
        try:
            if part.text:
                self._message(part.chat, "sendText", {"content": part.text})
            for item in part.attachments:
                self._message(part.chat, *(self._upload(part, item) if item.path else _native(item)))
        except Refused:  # its codes do not tell a bad message from a lost login
            self._ask_login()
            raise

    def _message(self, chat: str, method: str, params: Json) -> None:
        self._pace.wait(chat, RATES)
        self._call(f"/msg/{method}", {"toId": chat, **params})

    def _upload(self, part: Outgoing, item: Attachment) -> tuple[str, Json]:
        url = self._settings.file_api_url or f"{self._settings.api_url.rpartition('/')[0]}/doFileApi"
        with opened(part, item, self.limits.file) as (file, name, size):
            kind = shown_as(item, file)
            form = {"method": "/cloud/cdnBigUpload", "guid": self._settings.guid, "fileType": str(FILE_TYPES[kind])}
            got = self._post(url, repeatable=True, data=form, files={"file": (name, file)}, timeout=UPLOAD_SECONDS)
        params = {"fileId": got.get("fileId"), "fileAesKey": got.get("fileAesKey"), "filename": name}
        params["fileSize"] = got.get("fileSize", size)
        if kind == "image":
            return "sendImage", params | {"fileKey": got.get("fileKey"), "fileMd5": got.get("fileMd5")}
        if kind == "video":
            cover = {"coverImageSize": got.get("fileThumbSize", 0), "duration": got.get("durationTime", 0)}
            return "sendVideo", params | cover | {"fileMd5": got.get("fileMd5")}
        return "sendFile", params

    def _hook(self, request: Request) -> Response:
        if not hmac.compare_digest(request.path.encode(errors="replace"), self.callback_path.encode()):
            raise HttpError(401, "The secret in the path is wrong.")
        with answering():
            events = load_object(request.read(4 << 20)).get("data") or []
            for event in events if isinstance(events, list) else [events]:
                self.take(event)
        if not self._desk.store.get(CALLED):
            self._desk.store.put(CALLED, True)
        return json_response({"code": 0})

    def take(self, event: Json) -> None:
        try:
            if (guid := event.get("guid")) and str(guid).lower() != self._settings.guid.lower():
                log.warning("A callback from QiWe is for another account than messaging.qiwe.guid")
                return
            if (command := str(event.get("cmd") or MESSAGE)) == ACCOUNT:
                self._prober.submit(self._probe)
            if command != MESSAGE:
                return
            sender, bot, number = event["senderId"], str(event.get("userId")), int(event.get("msgType") or 0)
            if number >= FIRST_NOTICE:
                log.info("QiWe sent a notice of type %d", number)
            if number >= FIRST_NOTICE or str(sender) == bot:
                return
            room, facts = str(event.get("fromRoomId") or 0), event.get("msgData") or {}
            digest = hashlib.sha256(to_json([sender, event.get("timestamp"), facts]).encode()).hexdigest()
            message_id = first(event, "msgUniqueIdentifier", "msgServerId") or digest
            incoming = gather(self.name, sender if room == "0" else room, message_id, sender, _items(number, facts))
            incoming = replace(incoming, group=room != "0", mentioned=bot in _mentioned(facts))
        except MALFORMED:
            log.info("A callback from QiWe holds no message")
            return
        known = self._desk.people.is_admitted(self._desk.people.id_of(incoming))
        name = event.get("senderName") or (self._name_of(str(sender)) if known and incoming.group else "")
        self._line.keep(replace(incoming, sender_name=str(name)))

    def _name_of(self, user: str) -> str:
        """Asked once, and briefly: the gateway is waiting for its answer."""
        if user not in self._names:
            self._names[user] = ""
            with suppress(Trouble, *MALFORMED):
                contact = self._call("/contact/batchGetUserinfo", {"userIdList": [user]}, timeout=1.5)["contactList"][0]
                self._names[user] = first(contact, "remark", "nickname") or ""
        return self._names[user]

    def _check_set_up(self, language: Language) -> Iterator[Finding]:
        if not (self._desk.store.get(SEEN_ONLINE) or self._desk.correspondence.has_delivered(self.name)):
            yield Finding("channel:qiwe:login", "warning", UNPROVEN(language), FIX(language))
        if not self._desk.store.get(CALLED):
            yield Finding("channel:qiwe:callback", "warning", NO_CALLBACK(language), SET_CALLBACK(language))


def _mentioned(facts: object) -> list[str]:
    match facts:
        case {"atList": list(entries)}:
            return [str(first(entry, "userId", "wxid") if isinstance(entry, dict) else entry) for entry in entries]
        case {"subMsgData": inner}:
            return _mentioned(inner)
        case list(parts):
            return [user for part in parts for user in _mentioned(part)]
    return []


def _items(number: int, facts: Any) -> Iterator[Item]:
    match kind := next((kind for kind, numbers in KINDS.items() if number in numbers), None):
        case "text":
            yield str(facts["content"])
        case "image" | "video" | "file" | "voice":
            name = "voice.silk" if kind == "voice" else first(facts, "filename", "fileName") if kind == "file" else ""
            yield Download(kind, facts, str(name or ""), int(first(facts, "fileSize", "fileBigSize") or 0))
        case "link":
            yield card("link", title=facts.get("title"), url=first(facts, "linkUrl", "url"), desc=facts.get("desc"))
        case "location":
            point = {"latitude": first(facts, "latitude", "lat"), "longitude": first(facts, "longitude", "lng")}
            place = {"address": facts.get("address"), "label": first(facts, "label", "title")}
            yield card("location", **place, **{key: float(at) for key, at in point.items() if at}, datum="gcj02")
        case "contact":
            yield card(
                "contact", name=first(facts, "nickname", "nickName"), contact_id=first(facts, "shared_id", "sharedId")
            )
        case "sticker":
            yield card("sticker")
        case "mixed":
            for part in facts:
                yield from map(_decoded, _items(int(part["subMsgType"]), part["subMsgData"]))
        case _:
            yield unreadable(number, first(facts, "content", "title"))


def _decoded(item: Item) -> Item:
    """The words of a mixed message come in base64. Any that do not are kept as they are."""
    with suppress(ValueError):
        return b64decode(item, validate=True).decode() if isinstance(item, str) else item
    return item


def _is_native(item: Attachment) -> bool:
    return item.kind == "link" or has_point(item) or (item.kind == "contact" and bool(item.details.get("contact_id")))


def _native(item: Attachment) -> tuple[str, Json]:
    facts = item.details
    if item.kind == "link":
        link = {"title": first(facts, "title", "url"), "desc": facts.get("desc", "")}
        return "sendLink", link | {"linkUrl": facts["url"], "iconUrl": ""}
    if item.kind == "contact":
        return "sendPersonalCard", {"sharedId": str(facts["contact_id"])}
    latitude, longitude = (round(degrees, 6) for degrees in point_of(item).gcj02())
    place = {"title": first(facts, "label", "address") or "", "address": facts.get("address", "")}
    return "sendLocation", place | {"latitude": latitude, "longitude": longitude}
