"""The generic webhook: messages come in as `POST /`, and go out as POSTs to `reply_url`."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from office.channels.base import Delivery, Incoming, Outgoing, Refused, RetryLater, Sent, Unknown, Upload
from office.channels.posted import MAX_ATTACHMENTS, MAX_BODY, accept
from office.chat.inbox import MAX_TEXT
from office.core.config import Section, Url, doc
from office.core.messages import Attachment
from office.core.workspace import OutsideWorkspace
from office.daemon import Desk
from office.web.client import retry_after
from office.web.server import HttpError, Request, Response, json_response

Id = Annotated[str, Meta(min_length=1, max_length=256, pattern=r"^[^\x00-\x1f]*\Z")]
Name = Annotated[str, Meta(max_length=256)]


class WebhookSettings(Section, frozen=True):
    secret: Annotated[str, doc("The bearer token, in both directions.", secret=True, pattern=r"^[!-~]*$")] = ""
    reply_url: Annotated[Url | None, doc("Where each outgoing message is posted.")] = None
    detailed: Annotated[bool, doc("Each outgoing message also has its `kind`, and the ids that it `answers`.")] = False

    def __post_init__(self) -> None:
        if not self.secret:
            raise ValueError("set `secret` to a long random string, or anyone could write as anyone")


class _File(Struct):
    kind: Literal["image", "voice", "video", "file"]
    data: bytes
    name: Name = ""


class _Card(Struct):
    kind: Annotated[str, Meta(min_length=1, max_length=64)]
    name: Name = ""
    details: dict[str, Any] = {}


class _Body(Struct):
    id: Id
    sender: Id
    text: str | None = None
    sender_name: Name | None = None
    chat: Id | None = None
    group: bool = False
    mentioned: bool = False
    attachments: Annotated[list[_File], Meta(max_length=MAX_ATTACHMENTS)] | None = None
    cards: Annotated[list[_Card], Meta(max_length=MAX_ATTACHMENTS)] | None = None


class Webhook:
    name = "webhook"
    deduplicates = True

    def __init__(self, desk: Desk, settings: WebhookSettings) -> None:
        self._desk, self._settings = desk, settings
        desk.server.route("POST", "/", self._receive)

    def _receive(self, request: Request) -> Response:
        request.require_bearer(self._settings.secret)
        body = request.json(_Body, MAX_BODY)
        text = body.text or ""
        if not (text.strip() or body.attachments or body.cards):
            raise HttpError(400, "One of `text` and `attachments` is required, and must not be empty.")
        if len(text) > MAX_TEXT:
            raise HttpError(413, f"`text` is over the limit of {MAX_TEXT:,} characters. Attach it as a file.")
        if len(msgspec.json.encode(body.cards)) > MAX_TEXT:
            raise HttpError(413, f"`cards` is over the limit of {MAX_TEXT:,} bytes.")
        message = Incoming(
            chat=f"{self.name}:{body.chat or body.sender}",
            id=body.id,
            sender=f"{self.name}:{body.sender}",
            text=text,
            sender_name=body.sender_name or "",
            uploads=[Upload(file.kind, file.name, file.data) for file in body.attachments or []],
            cards=[Attachment(card.kind, card.name, details=card.details) for card in body.cards or []],
            group=body.group,
            mentioned=body.mentioned,
        )
        accept(self._desk.inbox, message)
        return json_response({"accepted": body.id}, 202)

    def split(self, message: Outgoing) -> list[Outgoing]:
        return [message]

    def send(self, part: Outgoing) -> Delivery:
        import httpx

        if not self._settings.reply_url:
            return Refused("messaging.webhook.reply_url is not set")
        try:
            attachments = [
                {"kind": item.kind, "name": item.name, **item.details}
                | ({"data": part.workspace.resolve(item.path).read_bytes()} if item.path else {})
                for item in part.attachments
            ]
        except (OSError, OutsideWorkspace):
            return Refused("an attached file is gone")
        fields = {"id": part.id, "chat": part.chat, "text": part.text, "attachments": attachments}
        body = msgspec.json.encode(
            fields | ({"kind": part.kind, "answers": part.answers} if self._settings.detailed else {})
        )
        headers = {
            "Authorization": f"Bearer {self._settings.secret}",
            "Idempotency-Key": part.id,
            "Content-Type": "application/json",
        }
        try:
            response = self._desk.http.client.post(self._settings.reply_url, content=body, headers=headers)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            return RetryLater("reply_url cannot be reached")
        except httpx.HTTPError as error:
            return Unknown(f"reply_url did not answer ({type(error).__name__})")
        if response.is_success:
            return Sent()
        reason = f"reply_url answered HTTP {response.status_code}"
        if response.is_server_error or response.status_code in (408, 409, 425, 429):
            return RetryLater(reason, retry_after(response.headers, self._desk.clock.now()))
        return Refused(reason)
