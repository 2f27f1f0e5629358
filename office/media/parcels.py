"""Packs a file for the outbox: checked for secrets, fitted to the platform, and copied so that it cannot change."""

import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from threading import Event

from office.chat.people import Person
from office.chat.turn import Turn
from office.core.clock import DAY
from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.core.messages import Attachment
from office.core.words import Phrase
from office.daemon import Office
from office.media import ffmpeg, pictures
from office.media.files import chunks
from office.media.scratch import BadMedia, scratch

FOLDER = ".sent"
KEPT_FOR = 7 * DAY
LONGEST_SECRET = 8192
LONG_CLIP_SECONDS = 20

STARTED = Phrase("Working on the video. /stop ends it.", "正在处理视频，发送 /stop 可停止。")


def plug(office: Office) -> None:
    parcels = Parcels(office)
    office.toolbox.provide(parcels)
    office.chores.daily("sent-files", parcels.sweep)
    office.erasers.append(lambda person, rewrite: parcels.remove_delivered(person, before=float("inf")))


class Parcels:
    def __init__(self, office: Office) -> None:
        self._office = office

    def pack(self, person: Person, chat: str, path: Path, kind: str, cancel: Event, turn_id: int = 0) -> Attachment:
        """`kind` is image, video or file. With a turn, a long wait is announced. Raises OfficeError or Cancelled."""
        limit, name = self._office.outbox.file_limit(chat, kind), person.workspace.name_of(path)
        try:
            with scratch(self._office.sandbox, cancel) as work:
                if kind == "image":
                    fit = pictures.fitted(work, path, limit)
                elif kind == "video":
                    clip = ffmpeg.probe_video(work, path)
                    if turn_id and not clip.fits(limit):
                        self.announce(self._office.turns.get(turn_id), clip.seconds)
                    fit = ffmpeg.fitted(work, clip, limit)
                elif not 0 < (size := (fit := path).stat().st_size) <= limit:
                    raise BadMedia(
                        f"it is {size:,} bytes, over this chat's limit of {limit:,}" if size else "it is empty"
                    )
                copy = person.workspace.resolve(f"{FOLDER}/{self._office.clock.now():.0f}-{secrets.token_hex(4)}")
                copy /= path.with_suffix(fit.suffix).name
                write_atomically(copy, self._without_secrets(fit))
        except BadMedia as error:
            raise OfficeError(f"{name} was not sent: {error}.") from None
        return Attachment(kind, copy.name, person.workspace.name_of(copy))

    def announce(self, turn: Turn, seconds: float) -> None:
        """Say that work on a clip of this length has started, if that will be a wait."""
        if seconds >= LONG_CLIP_SECONDS:
            text, key = STARTED(turn.language), f"video-started:{turn.id}"
            self._office.outbox.send(turn.person.id, turn.chat, text, kind="progress", key=key)

    def sweep(self) -> None:
        for person in self._office.people.known():
            self.remove_delivered(person, before=self._office.clock.now() - KEPT_FOR)

    def remove_delivered(self, person: Person, before: float) -> None:
        """The copies that were packed before a time, but for those that are still to be delivered."""
        unsent = self._office.store.all("SELECT attachments FROM outbox WHERE state != 'sent'")
        waiting = " ".join(row[0] for row in unsent)
        if (folder := person.workspace.root / FOLDER).is_symlink():
            return
        for parcel in folder.glob("*-*"):
            packed = parcel.name.partition("-")[0]
            if packed.isdecimal() and int(packed) < before and parcel.name not in waiting:
                shutil.rmtree(parcel, ignore_errors=True)

    def _without_secrets(self, path: Path) -> Iterator[bytes]:
        """The very bytes that are copied are the ones checked. Without its NULs, UTF-16 reads like the rest."""
        tail = b""
        for chunk in chunks(path):
            text = (tail + chunk).replace(b"\0", b"").decode(errors="ignore")
            if self._office.redact(text) != text:
                raise BadMedia("it holds a key or a password from the config, and those never leave this machine")
            tail = chunk[-LONGEST_SECRET:]
            yield chunk
