"""A self-built WeCom application: encrypted XML callbacks in, and calls under an access token out."""

import hashlib
import hmac
import logging
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from threading import Lock
from typing import Any, BinaryIO
from xml.etree.ElementTree import ParseError, fromstring

from office.channels import aes
from office.channels.base import Delivery, Download, Limits, LogInAgain, Outgoing, Refused, RetryLater, Stream, Trouble
from office.channels.line import UPLOAD_SECONDS, Line, Unreachable, answering
from office.channels.manners import Pace
from office.channels.markup import Dialect, utf8_bytes
from office.channels.reading import Item, card, first, gather, unreadable
from office.channels.sending import clip, divide, opened, shown_as
from office.channels.settings import WeComSettings
from office.core.clock import HOUR, MINUTE
from office.core.loose_json import Json, load_object
from office.core.messages import Attachment
from office.core.words import Phrase
from office.daemon import Desk
from office.web.server import HttpError, Request, Response

log = logging.getLogger(__name__)


LIMITS = Limits(image=10 << 20, video=10 << 20, file=20 << 20)
RATES = [(30, 61.0), (1000, HOUR + 1.0)]
"""WeCom drops the excess and says nothing. The second more allows for the time that a request takes."""
TEXT = Dialect("plain", 1980, utf8_bytes)
MAX_BODY = 256 << 10
MAX_AGE = HOUR
"""An older callback is a replay. A younger one that repeats is known by its id."""
STALE_TOKEN = (40014, 42001)
REST = 10 * MINUTE
"""After a refused Secret: asking again and again gets the address blocked."""

FIX = Phrase(
    "Check messaging.wecom against the admin console, and that this machine's address is a trusted IP there.",
    "请对照企业微信管理后台检查 messaging.wecom，并确认本机的出口 IP 已加入企业可信 IP。",
)


class Untrusted(LogInAgain):
    """This machine's address is not among the application's trusted IPs."""


class WeCom:
    name = "wecom"
    deduplicates = False
    limits = LIMITS

    def __init__(self, desk: Desk, settings: WeComSettings) -> None:
        self._desk, self._settings, self._base = desk, settings, settings.api_base.rstrip("/")
        self._line, self._pace = Line(desk, self.name, "WeCom", FIX), Pace(desk)
        self._token = self._refusal = ""
        self._token_until = float("-inf")
        self._renewing = Lock()
        desk.server.route("GET", "/hooks/wecom", self._check_url)
        desk.server.route("POST", "/hooks/wecom", self._hook)
        self._line.listen(lambda: self._line.probe(self._require_access))

    def verify(self) -> str:
        """An untrusted address is no reason to stop: WeCom lets one be added only once the daemon takes callbacks."""
        works = "WeCom accepts the Secret. The application's callback URL ends in /hooks/wecom."
        try:
            self._require_access()
        except Untrusted as trouble:
            return f"{works} Once that is saved, add this machine as a trusted IP. {trouble}"
        return works

    def split(self, message: Outgoing) -> list[Outgoing]:
        return divide(message, TEXT, lambda item: item.kind == "link")

    def send(self, part: Outgoing) -> Delivery:
        if not re.fullmatch(r"[^|@\s][^|\s]*", part.chat):  # these would make it a broadcast
            return Refused(f"{part.chat!r} is not one person's id")
        return self._line.deliver(self._send, part)

    @contextmanager
    def fetch(self, download: Download) -> Iterator[Stream]:
        token = self._access_token()
        with self._line.download(f"{self._base}/media/get", params={"access_token": token, **download.ticket}) as got:
            stream, response = got
            chunks = iter(stream.chunks)
            head = next(chunks, b"")
            if re.match(rb'\s*\{\s*"errcode"', head) and "Content-Disposition" not in response.headers:
                raise self._trouble(load_object(head), token)
            yield Stream(stream.name if download.kind == "file" else "", chain([head], chunks))

    def _require_access(self) -> None:
        """The token proves the Secret. The call after it is only a harmless way to learn of an untrusted address."""
        self._access_token()
        try:
            self._call("GET", "agent/get", {"agentid": self._settings.agent_id}, timeout=10)
        except (Untrusted, Unreachable):
            raise
        except Trouble as trouble:
            log.info("WeCom did not describe the application: %s", trouble)
            self._access_token()  # it may have been revoked, and refused anew

    def _access_token(self) -> str:
        with self._renewing:
            now = self._desk.clock.monotonic()
            if now >= self._token_until:
                asked = {"corpid": self._settings.corp_id, "corpsecret": self._settings.secret}
                reply = self._line.json(
                    self._line.request("GET", f"{self._base}/gettoken", repeatable=True, params=asked)
                )
                if token := reply.get("access_token"):
                    self._desk.redact.add(token)
                    self._token, self._token_until = token, now + 0.9 * reply.get("expires_in", 7200)
                elif reply.get("errcode") in (-1, 45009):
                    raise RetryLater(said(reply))
                else:
                    self._token, self._refusal, self._token_until = "", said(reply), now + REST
            if not self._token:
                raise LogInAgain(self._refusal)
            return self._token

    def _call(self, method: str, path: str, query: Json | None = None, **options: Any) -> Json:
        for _ in range(2):
            params = {"access_token": (token := self._access_token()), **(query or {})}
            url, repeatable = f"{self._base}/{path}", path != "message/send"
            reply = self._line.json(self._line.request(method, url, repeatable=repeatable, params=params, **options))
            if not reply.get("errcode"):
                return reply
            trouble = self._trouble(reply, token)
            if reply["errcode"] not in STALE_TOKEN:
                break
        raise trouble

    def _trouble(self, reply: Json, token: str) -> Trouble:
        code = reply.get("errcode")
        if code in STALE_TOKEN and self._token == token:
            self._token_until = float("-inf")
        if code in (-1, 45009, 45033, *STALE_TOKEN):
            return RetryLater(said(reply), MINUTE if code == 45009 else None)
        if code == 60020:
            return Untrusted(said(reply))
        return (LogInAgain if code in (40001, 40056, 301002) else Refused)(said(reply))

    def _send(self, part: Outgoing) -> None:
        if part.text:
            self._post(part.chat, "text", {"content": part.text})
        for item in part.attachments:
            self._post(part.chat, *(self._upload(part, item) if item.path else _news(item)))

    def _post(self, user: str, kind: str, content: Json) -> None:
        self._pace.wait(user, RATES)
        message = {"touser": user, "agentid": self._settings.agent_id, "msgtype": kind, kind: content}
        reply = self._call("POST", "message/send", json=message)
        if first(reply, "invaliduser", "unlicenseduser"):
            raise Refused(f"{user} is outside the application's visible range, or has no licence")

    def _upload(self, part: Outgoing, item: Attachment) -> tuple[str, Json]:
        with opened(part, item, self.limits.file) as (file, name, size):
            kind, files = media_kind(item, file, size), {"media": (name, file)}
            reply = self._call("POST", "media/upload", {"type": kind}, files=files, timeout=UPLOAD_SECONDS)
        return kind, {"media_id": reply["media_id"]}

    def _check_url(self, request: Request) -> Response:
        with answering():
            echo = self._open(request, request.query.get("echostr", "").replace(" ", "+"))
        return Response(body=echo, headers={"Content-Type": "text/plain"})

    def _hook(self, request: Request) -> Response:
        with answering():
            fields = read_xml(self._open(request, read_xml(request.read(MAX_BODY)).get("Encrypt", "")))
            if abs(self._desk.clock.now() - int(request.query.get("timestamp", ""))) > MAX_AGE:
                log.warning("A WeCom callback is over an hour old: a replay, or this machine's clock is wrong")
                raise HttpError(403, "This callback is too old.")
            user = fields.get("FromUserName")
            if user and fields.get("MsgType") != "event":
                message_id = fields.get("MsgId") or f"at-{fields.get('CreateTime')}"
                self._line.keep(gather(self.name, user, message_id, user, _items(fields)))
        return Response()

    def _open(self, request: Request, sealed: str) -> bytes:
        settings, query = self._settings, request.query
        signed = "".join(sorted([settings.token, query.get("timestamp", ""), query.get("nonce", ""), sealed]))
        signature = hashlib.sha1(signed.encode()).hexdigest()
        if not hmac.compare_digest(signature.encode(), query.get("msg_signature", "").encode()):
            raise HttpError(401, "The signature is wrong. Check messaging.wecom.token.")
        try:
            plain = b"".join(aes.decrypt([b64decode(sealed)], b64decode(settings.encoding_aes_key + "=")))
        except Trouble:
            raise HttpError(400, "It cannot be decrypted. Check messaging.wecom.encoding_aes_key.") from None
        end = 20 + int.from_bytes(plain[16:20])
        if plain[end:] != settings.corp_id.encode():
            raise HttpError(401, "It is for another company. Check messaging.wecom.corp_id.")
        return plain[20:end]


def media_kind(item: Attachment, file: BinaryIO, size: int) -> str:
    """A picture or a video may be only half the size of a file."""
    return shown_as(item, file) if size <= LIMITS.image else "file"


def said(reply: Json) -> str:
    """Without the hint, which differs each time and would make one fault look like many."""
    words = re.sub(r",? *(hint: \[[^]]*\]|more info at \S+)", "", str(reply.get("errmsg", "")))
    return f"WeCom said {reply.get('errcode')}: {words}"


def read_xml(xml: bytes) -> dict[str, str]:
    """Raises ValueError. WeCom passes on control characters that XML does not allow."""
    text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", xml.decode(errors="replace"))
    # With the root first there can be no DTD, whose entities could expand without bound.
    if not re.match(r"\s*(<\?xml\s[^<>?]*\?>\s*)?<xml[\s>]", text):
        raise ValueError("it does not begin with <xml>")
    try:
        return {child.tag: child.text or "" for child in fromstring(text.lstrip())}
    except ParseError as error:
        raise ValueError(error) from None


def _items(fields: dict[str, str]) -> Iterator[Item]:
    match kind := fields.get("MsgType"):
        case "text":
            yield fields["Content"]
        case "voice" if fields.get("Recognition"):
            yield card("voice", transcript=fields["Recognition"])
        case "image" | "voice" | "video" | "file":
            name = f"voice.{fields.get('Format', 'amr')}" if kind == "voice" else first(fields, "FileName", "Title")
            yield Download(kind, {"media_id": fields["MediaId"]}, name or "")
        case "location":
            point = {"latitude": float(fields["Location_X"]), "longitude": float(fields["Location_Y"])}
            yield card("location", address=fields.get("Label"), **point, datum="gcj02")
        case "link":
            yield card("link", title=fields.get("Title"), url=fields.get("Url"), desc=fields.get("Description"))
        case _:
            yield unreadable(kind, first(fields, "Content", "Title"))


def _news(link: Attachment) -> tuple[str, Json]:
    facts = link.details
    article = {"title": clip(first(facts, "title", "url"), 128), "description": clip(facts.get("desc", ""), 512)}
    return "news", {"articles": [article | {"url": facts["url"]}]}
