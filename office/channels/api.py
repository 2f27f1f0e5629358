"""The open API, for voice devices and OpenAI clients: a channel in which each request waits for its own answer."""

import secrets
from base64 import b64decode
from collections.abc import Generator, Iterator
from queue import Empty, SimpleQueue
from typing import Annotated

from msgspec import Meta, Struct

from office.channels import posted
from office.channels.base import Delivery, Incoming, Outgoing, Sent, Upload, WaitForUser
from office.chat.inbox import MAX_TEXT
from office.chat.live import Progress
from office.chat.people import OWNER
from office.core.loose_json import Json
from office.core.messages import attachments_in
from office.daemon import Office
from office.web.server import HttpError, Request, Response, json_response

MODEL = "xiaowang"
OWED = "api:owed:"
"""In the store's state, before the id of each message that waits to go out in front of an answer."""

SessionKey = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,200}\Z")]


class _Chat(Struct):
    message: str
    session_key: SessionKey = "voice"
    stream: bool = False


class _Image(Struct):
    url: str


class _Part(Struct):
    type: str
    text: str = ""
    image_url: _Image | None = None


class _Message(Struct):
    role: str
    content: str | list[_Part] | None = None


class _Completion(Struct):
    messages: list[_Message]
    user: Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,200}\Z")] | None = None
    stream: bool | None = None


Events = SimpleQueue[Outgoing | Progress | None]


class Api:
    name = "api"
    deduplicates = True

    def __init__(self, office: Office) -> None:
        self._office = office
        self._waiting: dict[str, tuple[str, Events]] = {}
        """The open requests' chats and events, by the id of each one's message."""
        office.people.trust(self.name, reachable=False)
        office.live.listeners.append(self._relay)
        office.on_stop.append(self._hang_up)
        office.api("POST", "/api/chat", self._chat)
        office.api("POST", "/v1/chat/completions", self._complete)
        office.api("GET", "/v1/models", lambda request: json_response({"object": "list", "data": [_listing()]}))
        office.api("GET", f"/v1/models/{MODEL}", lambda request: json_response(_listing()))

    def split(self, message: Outgoing) -> list[Outgoing]:
        return [message]

    def send(self, part: Outgoing) -> Delivery:
        """What answers no open request, such as a reminder, goes out in front of the session's next answer.

        The outbox offers that answer only once this counts as sent, so from here on it is noted as owed.
        """
        here = {
            key: events for key, (chat, events) in list(self._waiting.items()) if chat == f"{self.name}:{part.chat}"
        }
        takers = [events for key, events in here.items() if key in part.answers]
        if here and not takers:
            self._office.store.put(OWED + part.id, True)
            takers = list(here.values())[-1:]
        for events in takers:
            events.put(part)
        return Sent() if takers else WaitForUser("no request is open")

    def _chat(self, request: Request) -> Response:
        body = request.json(_Chat)
        answer = self._ask(request, body.session_key, body.message, [], body.stream)
        return self._stream(answer) if body.stream else json_response({"reply": "".join(answer)})

    def _complete(self, request: Request) -> Response:
        """The agent keeps its own history and has its own tools, so only the last user message is read."""
        body = request.json(_Completion, posted.MAX_BODY)
        content = next((message.content for message in reversed(body.messages) if message.role == "user"), None)
        parts = content if isinstance(content, list) else [_Part("text", content or "")]
        text = "\n".join(part.text for part in parts if part.text)
        images = [_upload(part.image_url.url) for part in parts if part.image_url]
        answer = self._ask(request, body.user or "openai", text, images, bool(body.stream))
        if body.stream:
            return self._stream(answer)
        choice = {"index": 0, "message": {"role": "assistant", "content": "".join(answer)}, "finish_reason": "stop"}
        return json_response(self._envelope("chat.completion") | {"choices": [choice]})

    def _ask(self, request: Request, session_key: str, text: str, uploads: list[Upload], stream: bool) -> Iterator[str]:
        """Stores the message at once, and returns the pieces of its answer."""
        if not (text.strip() or uploads):
            raise HttpError(400, "The user's message is missing or empty.")
        if len(text) > MAX_TEXT:
            raise HttpError(413, f"The message is over the limit of {MAX_TEXT:,} characters.")
        profile = "voice" if session_key.startswith("voice") else "default"
        chat, sender = f"{self.name}:{session_key}", f"{self.name}:owner"
        message = Incoming(chat, secrets.token_hex(8), sender, text, uploads=uploads, profile=profile, complete=True)
        answer = self._answer(request, message, stream)
        next(answer)
        return answer

    def _answer(self, request: Request, message: Incoming, stream: bool) -> Iterator[str]:
        """Yields "" once the message is stored, and again whenever the client should be shown a sign of life."""
        events: Events = SimpleQueue()
        for owed in self._owed(message.chat):
            events.put(owed)
        self._waiting[message.id] = message.chat, events
        try:
            with self._office.live.watching(message.chat if stream else ""):
                posted.accept(self._office.inbox, message)
                yield ""
                carried = yield from _pieces(events, message.id, stream)
        finally:
            del self._waiting[message.id]
        if carried and not request.hung_up():
            for part_id in carried:
                self._office.store.put(OWED + part_id, None)

    def _owed(self, chat: str) -> Iterator[Outgoing]:
        """What earlier requests took, and did not get to their clients."""
        workspace = self._office.people.get(OWNER).workspace
        for row in self._office.store.all(
            "SELECT outbox.* FROM state CROSS JOIN outbox"  # in this order, so that with none owed it reads no outbox
            " WHERE state.key GLOB ?1 || '*' AND state.key = ?1 || public_id AND chat = ?2 ORDER BY id",
            *(OWED, chat),
        ):
            attachments = attachments_in(row["attachments"])
            yield Outgoing(row["public_id"], chat, row["text"], attachments, workspace, row["kind"], [])

    def _stream(self, answer: Iterator[str]) -> Response:
        envelope = self._envelope("chat.completion.chunk")

        def frame(delta: dict[str, str], finish: str | None = None) -> bytes:
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            return posted.event(envelope | {"choices": [choice]})

        def frames() -> Iterator[bytes]:
            yield frame({"role": "assistant", "content": ""})
            try:
                yield from (frame({"content": piece}) if piece else posted.KEEP_ALIVE for piece in answer)
                yield frame({}, "stop") + b"data: [DONE]\n\n"
            except HttpError as error:
                yield posted.event({"error": {"message": str(error)}})

        return posted.event_stream(frames())

    def _envelope(self, kind: str) -> Json:
        created = int(self._office.clock.now())
        return {"id": f"chatcmpl-{secrets.token_hex(8)}", "object": kind, "created": created, "model": MODEL}

    def _relay(self, progress: Progress) -> None:
        for chat, events in list(self._waiting.values()):
            if chat == progress.chat:
                events.put(progress)

    def _hang_up(self) -> None:
        for _, events in list(self._waiting.values()):
            events.put(None)


def _pieces(events: Events, message_id: str, stream: bool) -> Generator[str, None, list[str]]:
    """Text that has gone out cannot be taken back, so a text that does not continue the draft starts a paragraph.

    Returns the ids of the messages that went in front of the answer.
    """
    draft = gap = ""
    carried: list[str] = []
    while True:
        try:
            event = events.get(timeout=posted.KEEP_ALIVE_SECONDS)
        except Empty:
            yield ""
            continue
        if event is None:
            # A client's own retry would make a second turn.
            raise HttpError(503, "The daemon is stopping. The message is kept.", {"X-Should-Retry": "false"})
        is_draft, is_last = isinstance(event, Progress) and event.kind == "text", message_id in event.answers
        text = event.text.strip()
        if isinstance(event, Outgoing):
            text = "\n".join(
                [text, *(f"[{item.kind}: {item.path or item.name}]" for item in event.attachments)]
            ).strip()
        if text and (isinstance(event, Outgoing) or is_last or (is_draft and stream)):
            yield text[len(draft) :] if draft and text.startswith(draft) else gap + text
            draft, gap = text if is_draft else "", "\n\n"
        if is_last:
            return carried
        if isinstance(event, Outgoing):
            carried.append(event.id)


def _upload(url: str) -> Upload:
    head, _, data = url.partition(";base64,")
    try:
        if head.startswith("data:image/"):
            return Upload("image", f"image.{head.removeprefix('data:image/')}", b64decode(data, validate=True))
    except ValueError:
        pass
    raise HttpError(400, "An image must be given as a base64 data URL.")


def _listing() -> Json:
    return {"id": MODEL, "object": "model", "created": 0, "owned_by": "xiaowang"}
