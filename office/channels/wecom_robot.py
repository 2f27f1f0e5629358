"""A WeCom smart robot over its long connection: messages in one-to-one chats and groups, with no public address."""

import fcntl
import logging
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock, Thread
from typing import TYPE_CHECKING

from office.channels import aes
from office.channels.base import Delivery, Download, LogInAgain, Outgoing, Refused, RetryLater, Stream, Trouble
from office.channels.line import Line
from office.channels.manners import Pace, Typing
from office.channels.markup import Dialect, utf8_bytes
from office.channels.reading import MALFORMED, Item, card, gather, quote, unreadable, words_of
from office.channels.sending import divide, md5_of, opened
from office.channels.settings import RobotSettings
from office.channels.wecom import LIMITS, RATES, media_kind, said
from office.core.clock import MINUTE
from office.core.loose_json import Json
from office.core.messages import Attachment
from office.core.words import Phrase
from office.daemon import Desk

if TYPE_CHECKING:
    from office.channels.robot_socket import RobotSocket

log = logging.getLogger(__name__)


TEXT = Dialect("markdown", 20_400, utf8_bytes)
CHUNK = 512 << 10
STREAM_SECONDS = 5 * MINUTE
"""WeCom ends a stream at six."""
BUSY = (-1, 45009, 846607)
THINKING = "…"

FIX = Phrase(
    "Check messaging.wecom_robot against the robot's settings page, stop any other program that uses it, and restart.",
    "请对照机器人的设置页检查 messaging.wecom_robot，停掉其他在用这个机器人的程序，然后重启。",
)


@dataclass
class Question:
    """Someone's latest message in a chat, until answered. The typing sign is a stream that the answer replaces."""

    request_id: str
    stream: str
    opened_at: float | None = None


class Taken(RetryLater):
    """The robot's only connection is in use."""


class Robot:
    name = "wecom_robot"
    deduplicates = False
    limits = LIMITS

    def __init__(self, desk: Desk, settings: RobotSettings) -> None:
        self._desk, self._settings = desk, settings
        self._line, self._pace = Line(desk, self.name, "WeCom robot", FIX), Pace(desk)
        self._socket: RobotSocket | None = None
        self._started = False
        self._shut_out = ""
        """Why WeCom will not have us, while that is so. Messages then wait, however long it takes."""
        self._listening = Lock()
        self._questions: dict[tuple[str, str], Question] = {}
        """By chat and sender."""
        self._answering = Lock()
        """WeCom wants one frame at a time for each question."""
        desk.on_start.append(self._start)
        desk.on_stop.append(self._stop)
        Typing(desk, self.name, MINUTE, self._type)
        self._line.listen(self._listen)

    def verify(self) -> str:
        try:
            with self._connection():
                return f"The WeCom robot {self._settings.bot_id} can connect."
        except Taken:
            return f"The running daemon is connected as the WeCom robot {self._settings.bot_id}."

    def split(self, message: Outgoing) -> list[Outgoing]:
        return divide(message, TEXT)

    def send(self, part: Outgoing) -> Delivery:
        return self._line.deliver(self._send, part)

    @contextmanager
    def fetch(self, download: Download) -> Iterator[Stream]:
        key = b64decode(f"{download.ticket.get('aeskey') or ''}==")
        with self._line.download(download.ticket["url"]) as (stream, _):
            yield replace(stream, chunks=aes.decrypt(stream.chunks, key)) if key else stream

    def _start(self) -> None:
        self._started = True

    def _stop(self) -> None:
        if socket := self._socket:
            socket.close()
        if self._listening.acquire(timeout=1):  # so that whoever starts next finds the connection free
            self._listening.release()

    @contextmanager
    def _dial(self) -> "Iterator[RobotSocket]":
        """A second connection would evict the first, so a lock keeps this home folder's processes to one."""
        from office.channels.robot_socket import RobotSocket

        with (self._desk.home.root / "wecom_robot.lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Taken("another of our processes holds the robot's only connection", 5) from None
            socket = RobotSocket(self._settings, self.take)
            try:
                yield socket
            finally:
                socket.close()

    @contextmanager
    def _connection(self) -> "Iterator[RobotSocket]":
        """The daemon's own. A process that does not listen, such as the heartbeat, connects for a moment."""
        if self._socket:
            yield self._socket
        elif self._started:
            raise LogInAgain(self._shut_out) if self._shut_out else RetryLater("the robot is not connected", 1)
        else:
            with self._dial() as socket:
                Thread(target=_read_quietly, args=[socket], name=self.name, daemon=True).start()
                yield socket

    def _listen(self) -> float:
        from office.channels.robot_socket import Evicted

        stopping, connected = self._desk.workers.stopping, False
        try:
            with self._listening, self._dial() as socket:
                self._socket, self._shut_out, connected = socket, "", True
                if stopping.is_set():
                    socket.close()
                else:
                    self._line.report("receive", None)
                socket.read()
        except Trouble as trouble:
            self._socket = None
            self._shut_out = trouble.reason if isinstance(trouble, LogInAgain) else ""
            if not connected:
                raise  # for a growing pause
            self._line.report("receive", trouble)
            if isinstance(trouble, Evicted):  # connecting again would start a fight
                stopping.wait()
        finally:
            self._socket = None
        return 1

    def take(self, frame: Json) -> None:
        try:
            body = frame["body"]
            sender, group = body["from"]["userid"], body.get("chattype") == "group"
            incoming = gather(self.name, body["chatid"] if group else sender, body["msgid"], sender, _items(body))
            question = Question(frame["headers"]["req_id"], secrets.token_hex(8))
        except MALFORMED:
            log.info("A frame from WeCom holds no message")
            return
        chat = incoming.chat.partition(":")[2]
        if (before := self._questions.get((chat, incoming.sender))) is None or before.opened_at is None:
            self._questions[chat, incoming.sender] = question
        with self._desk.store.transaction():
            if group:
                self._desk.store.put(f"wecom_robot:group:{chat}", True)
            # In a group, a robot is given only what mentions it.
            self._line.keep(replace(incoming, group=group, mentioned=group), redelivers=False)

    def _type(self, chat: str, on: bool) -> None:
        with self._answering:
            socket, said, now = self._socket, self._desk.correspondence, self._desk.clock.monotonic()
            for key, question in self._questions.copy().items():
                if not socket or key[0] != chat:
                    continue
                if question.opened_at is None:
                    if on and key[1] == said.last_speaker(f"{self.name}:{chat}"):
                        self._pace.wait(chat, RATES)
                        question.opened_at = now
                        _stream(socket, question, THINKING, finish=False)
                elif now - question.opened_at >= STREAM_SECONDS or not (on or said.has_queued(f"{self.name}:{chat}")):
                    del self._questions[key]  # no answer is coming in time to finish it
                    _stream(socket, question, THINKING, finish=True)

    def _send(self, part: Outgoing) -> None:
        with self._connection() as socket:
            if part.text and not self._answer(socket, part):
                self._push(socket, part.chat, "markdown", {"content": part.text})
            for item in part.attachments:
                self._push(socket, part.chat, *self._upload(socket, part, item))

    def _answer(self, socket: "RobotSocket", part: Outgoing) -> bool:
        """Reply to the open question of whom it is for, if there is one and WeCom still knows it."""
        sender = chat = f"{self.name}:{part.chat}"  # the same, but for a group
        if part.answers:
            sender = self._desk.correspondence.sender_of(chat, part.answers[-1])
        with self._answering:
            if (part.chat, sender) not in self._questions:
                return False
            self._pace.wait(part.chat, RATES)
            ack = _stream(socket, self._questions.pop((part.chat, sender)), part.text, finish=True)
        if ack.get("errcode") in BUSY:
            _checked(ack)
        return not ack.get("errcode")

    def _push(self, socket: "RobotSocket", chat: str, kind: str, content: Json) -> None:
        self._pace.wait(chat, RATES)
        chat_type = 2 if self._desk.store.get(f"wecom_robot:group:{chat}") else 1
        _checked(socket.ask("aibot_send_msg", {"chatid": chat, "chat_type": chat_type, "msgtype": kind, kind: content}))

    def _upload(self, socket: "RobotSocket", part: Outgoing, item: Attachment) -> tuple[str, Json]:
        with opened(part, item, self.limits.file) as (file, name, size):
            kind = media_kind(item, file, size)
            facts = {"type": kind, "filename": name, "total_size": size, "total_chunks": -(-size // CHUNK)}
            upload = {"upload_id": _upload_step(socket, "init", facts | {"md5": md5_of(file)})["upload_id"]}
            for index, chunk in enumerate(iter(partial(file.read, CHUNK), b"")):
                _upload_step(socket, "chunk", upload | {"chunk_index": index, "base64_data": b64encode(chunk).decode()})
        return kind, {"media_id": _upload_step(socket, "finish", upload)["media_id"]}


def _read_quietly(socket: "RobotSocket") -> None:
    with suppress(Trouble):  # whoever is asking hears of it
        socket.read()


def _stream(socket: "RobotSocket", question: Question, text: str, *, finish: bool) -> Json:
    body = {"msgtype": "stream", "stream": {"id": question.stream, "content": text, "finish": finish}}
    return socket.ask("aibot_respond_msg", body, question.request_id)


def _upload_step(socket: "RobotSocket", step: str, body: Json) -> Json:
    try:
        ack = socket.ask(f"aibot_upload_media_{step}", body)
    except Trouble as trouble:  # nothing has been shown yet, so there is no doubt
        raise RetryLater(trouble.reason) from None
    return _checked(ack)


def _checked(ack: Json) -> Json:
    """The body of a good acknowledgement."""
    if code := ack.get("errcode"):
        raise RetryLater(said(ack), 5 if code == -1 else MINUTE) if code in BUSY else Refused(said(ack))
    return ack.get("body") or {}


def _items(body: Json) -> Iterator[Item]:
    yield from _content(body)
    if quoted := body.get("quote"):
        items = _content(quoted)
        yield quote(" ".join(item if isinstance(item, str) else words_of(item) or f"({item.kind})" for item in items))


def _content(body: Json) -> Iterator[Item]:
    match kind := body.get("msgtype"):
        case "text":
            yield str(body["text"]["content"])
        case "voice":
            yield card("voice", transcript=body["voice"]["content"])
        case "image" | "file" | "video":
            yield Download(kind, {"url": body[kind]["url"], "aeskey": body[kind].get("aeskey")})
        case "mixed":
            for item in body["mixed"]["msg_item"]:
                yield from _content(item)
        case _:
            yield unreadable(kind, body.get(str(kind)))
