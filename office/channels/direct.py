"""A channel whose client connects to the daemon itself, as the terminal and the console do. It speaks as the owner.

POST /api/NAME/messages   {"id", "text", "attachments"}; 202 once stored
GET  /api/NAME/events     server-sent events: each outgoing message, and the progress of turns
POST /api/NAME/seen       {"id"} of a message that was shown. Until then it stays in the outbox.
"""

from collections.abc import Callable, Iterator
from queue import Empty, SimpleQueue
from threading import Event
from typing import Annotated, Literal

from msgspec import Meta, Struct

from office.channels import posted
from office.channels.base import Delivery, Incoming, Outgoing, Sent, Upload, WaitForUser
from office.chat.inbox import MAX_TEXT
from office.chat.live import Progress
from office.core.messages import Attachment
from office.daemon import Office
from office.web.server import Request, Response, json_response

SEEN_SECONDS = 5


class _File(Struct):
    kind: Literal["image", "voice", "video", "file"]
    name: Annotated[str, Meta(max_length=256)]
    data: bytes


class _Said(Struct):
    id: Annotated[str, Meta(min_length=1, max_length=256)]
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    attachments: Annotated[list[_File], Meta(max_length=posted.MAX_ATTACHMENTS)] = []

    def __post_init__(self) -> None:
        if not (self.text.strip() or self.attachments):
            raise ValueError("One of `text` and `attachments` is required, and must not be empty.")


class _Seen(Struct):
    id: str


class Direct:
    deduplicates = True

    def __init__(self, office: Office, name: str, present: Callable[[Progress], object] = lambda same: same) -> None:
        """`present` gives progress the form that this client wants. It runs on the client's thread, not the turn's."""
        self.name = name
        self.chat = f"{name}:owner"
        self._office, self._present = office, present
        self._clients: list[SimpleQueue[object]] = []
        self._offered = "", Event()
        """The id of the message that went out last, and whether it has been shown."""
        office.people.trust(name)
        office.live.listeners.append(self._relay)
        office.api("POST", f"/api/{name}/messages", self._receive)
        office.api("GET", f"/api/{name}/events", lambda request: posted.event_stream(self._stream()))
        office.api("POST", f"/api/{name}/seen", self._seen)
        office.on_stop.append(lambda: self._broadcast(None))

    def split(self, message: Outgoing) -> list[Outgoing]:
        return [message]

    def send(self, part: Outgoing) -> Delivery:
        files = [str(part.workspace.root / item.path) for item in part.attachments if item.path]
        if self._offered[0] != part.id:
            self._offered = part.id, Event()
        _, seen = self._offered
        if seen.is_set():
            return Sent()
        text = "\n\n".join([part.text, *(_card(item) for item in part.attachments if not item.path)]).strip()
        self._broadcast({"kind": "message", "id": part.id, "text": text, "files": files, "answers": part.answers})
        shown = bool(self._clients) and seen.wait(SEEN_SECONDS)
        return Sent() if shown or seen.is_set() else WaitForUser(f"the {self.name} is not open")

    def _receive(self, request: Request) -> Response:
        said = request.json(_Said, posted.MAX_BODY)
        uploads = [Upload(file.kind, file.name, file.data) for file in said.attachments]
        message = Incoming(self.chat, said.id, self.chat, said.text, uploads=uploads, complete=True)
        posted.accept(self._office.inbox, message)
        return json_response({"accepted": said.id}, 202)

    def _seen(self, request: Request) -> Response:
        shown = request.json(_Seen).id
        offered, seen = self._offered
        if shown == offered:
            seen.set()
            self._office.outbox.release(self.chat)  # a slow client's word comes after the message was parked
        return json_response({})

    def _stream(self) -> Iterator[bytes]:
        queue: SimpleQueue[object] = SimpleQueue()
        queue.put({"kind": "open"})  # before anything can be broadcast to it
        self._clients.append(queue)
        try:
            with self._office.live.watching(self.chat):
                self._office.outbox.release(self.chat)
                while True:
                    try:
                        if (event := queue.get(timeout=posted.KEEP_ALIVE_SECONDS)) is None:
                            return
                        yield posted.event(self._present(event) if isinstance(event, Progress) else event)
                    except Empty:
                        yield posted.KEEP_ALIVE
        finally:
            self._clients.remove(queue)

    def _relay(self, progress: Progress) -> None:
        if progress.chat == self.chat:
            self._broadcast(progress)

    def _broadcast(self, event: object) -> None:
        for queue in list(self._clients):
            queue.put(event)


def _card(item: Attachment) -> str:
    from office.channels.sending import in_words  # which a daemon with no chat app need not carry

    return in_words(item)
