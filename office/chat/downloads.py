"""Fetches the files of stored messages, streaming each to the person's workspace, and tells of those that fail."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial

import msgspec

from office.channels.base import Download, Platform, Refused, RetryLater, Trouble, Unknown
from office.chat.people import Person, channel_of
from office.core.clock import MINUTE
from office.core.errors import Cancelled
from office.core.messages import Attachment
from office.core.store import Row
from office.core.text import shorten
from office.core.words import Phrase
from office.core.workers import RETRY_SECONDS
from office.core.workspace import OutsideWorkspace
from office.daemon import Desk, Office

log = logging.getLogger(__name__)

PARALLEL = 8
PER_CHAT = 3
"""So that one person's album, or three files that hang, leave room for everyone else."""
PAUSES = (1, 4)
LONGEST = 10 * MINUTE
NAMES = {"image": "photo.jpg", "voice": "voice", "video": "video.mp4"}

FAILED = Phrase(
    "I could not download {name}: {reason}. Please send it again.", "没能下载 {name}：{reason}。请重新发送。"
)
TOO_LARGE = Phrase(
    "I could not take {name}: it is over this app's limit of {limit} MB. Please send a smaller one.",
    "没能接收 {name}：它超过了 {limit} MB 的上限。请发送小一些的文件。",
)


class TooLarge(Exception):
    pass


class Downloads:
    def __init__(self, desk: Desk, platforms: Mapping[str, Platform]) -> None:
        self._desk, self._platforms = desk, platforms
        self._stopping = desk.workers.stopping
        self._loop = desk.workers.loop("downloads", self._dispatch)
        self._pool = desk.workers.pool("download", PARALLEL)
        self._running: dict[int, str] = {}
        """The chat of each message that is being fetched."""
        desk.inbox.on_download.append(self._loop.wake)
        desk.on_start.append(self._sweep)
        if isinstance(desk, Office):
            desk.stoppers.append(lambda asked: desk.inbox.abandon_downloads(asked.person.id, asked.chat))

    def _sweep(self) -> None:
        """A crash leaves half a file behind, under the name of a draft."""
        for person_id in {row["person"] for row in self._desk.inbox.fetching()}:
            with suppress(OSError, OutsideWorkspace):
                for draft in self._desk.people.get(person_id).workspace.resolve("received").glob(".*.tmp"):
                    draft.unlink()

    def _dispatch(self) -> None:
        with self._desk.store.locked():
            for row in self._desk.inbox.fetching():
                if row["id"] not in self._running and list(self._running.values()).count(row["chat"]) < PER_CHAT:
                    self._running[row["id"]] = row["chat"]
                    self._pool.submit(partial(self._work, row))

    def _work(self, row: Row) -> None:
        try:
            self._complete(row)
        except Exception:
            if not self._stopping.is_set():  # otherwise the next start takes it up
                log.exception("Cannot record the downloads of message %d", row["id"])
                self._desk.clock.wait(self._stopping, RETRY_SECONDS)
        finally:
            with self._desk.store.locked():
                del self._running[row["id"]]
            self._loop.wake()

    def _complete(self, row: Row) -> None:
        person = self._desk.people.get(row["person"])
        downloads = msgspec.json.decode(row["downloads"], type=list[Download])
        results = [self._obtain(person, row["chat"], download) for download in downloads]
        if self._stopping.is_set() and any(notice for _, notice in results):
            raise Cancelled
        with self._desk.store.transaction():
            if all(other["id"] != row["id"] for other in self._desk.inbox.fetching()):  # /stop came meanwhile
                return
            for notice in filter(None, (notice for _, notice in results)):
                self._desk.outbox.send(person.id, row["chat"], notice, answers=[row["platform_id"]])
            self._desk.inbox.fetched(row, [file for file, _ in results])

    def _obtain(self, person: Person, chat: str, download: Download) -> tuple[Attachment, str]:
        """The file, or what stands for it before the model and the notice for its sender."""
        limit = self._desk.outbox.limits_of(chat).download
        name = shorten(download.name, 100) or NAMES.get(download.kind, "file")
        shown = f"`{name.replace('`', '')}`"
        try:
            return self._persist(person, chat, download, limit), ""
        except TooLarge:
            reason, notice = "it is too large", TOO_LARGE(person.language, name=shown, limit=limit >> 20)
        except Exception as error:
            if self._stopping.is_set():
                raise
            reason = self._desk.redact(_reason(error))
            notice = FAILED(person.language, name=shown, reason=reason)
        log.warning("A download in %s failed: %s", chat, reason)
        return Attachment("failed download", name, details={"reason": f"{reason}; they have been told"}), notice

    def _persist(self, person: Person, chat: str, download: Download, limit: int) -> Attachment:
        if download.size > limit:
            raise TooLarge
        for pause in PAUSES:
            try:
                return self._fetch(person, chat, download, limit)
            except (RetryLater, Unknown):
                if self._desk.clock.sleep(pause, self._stopping):
                    raise
        return self._fetch(person, chat, download, limit)

    def _fetch(self, person: Person, chat: str, download: Download, limit: int) -> Attachment:
        platform = self._platforms.get(channel_of(chat))
        if platform is None:
            raise Refused("its channel is no longer configured")
        with platform.fetch(download) as stream:
            name = download.name or stream.name or NAMES.get(download.kind, "file")
            path = person.workspace.receive(name, self._bounded(stream.chunks, limit))
        return Attachment(download.kind, shorten(name, 100), path)

    def _bounded(self, chunks: Iterable[bytes], limit: int) -> Iterator[bytes]:
        size, deadline = 0, self._desk.clock.monotonic() + LONGEST
        for chunk in chunks:
            if (size := size + len(chunk)) > limit:
                raise TooLarge
            if self._stopping.is_set():
                raise Cancelled
            if self._desk.clock.monotonic() > deadline:
                raise Refused(f"it took over {LONGEST // MINUTE} minutes")
            yield chunk


def _reason(error: Exception) -> str:
    if isinstance(error, Trouble):
        return str(error)
    if isinstance(error, OSError):
        return f"it could not be saved ({error.strerror})"
    log.error("A download broke", exc_info=error)
    return "it did not come in a form that I can read"
