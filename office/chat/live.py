"""What a turn is doing right now, for whoever is looking. None of it is stored, and it may be missed."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from office.core.redact import Redactor

log = logging.getLogger(__name__)


class Progress(Struct, frozen=True):
    chat: str
    kind: Literal["started", "text", "status", "tool", "held", "ended"]
    """`text` replaces the text before it. `held` says why nothing will come for a while."""
    text: str = ""
    answers: list[str] = []
    """With `held` and `ended`: the platform's ids of messages for which no reply is on its way."""


class Live:
    def __init__(self, redact: Redactor) -> None:
        self.listeners: list[Callable[[Progress], object]] = []
        """Called on the turn's own thread, so they must not block."""
        self._redact = redact
        self._watched: list[str] = []

    def publish(self, progress: Progress) -> None:
        safe = Progress(progress.chat, progress.kind, self._redact(progress.text), progress.answers)
        for listener in list(self.listeners):
            try:
                listener(safe)
            except Exception:  # the turn may have ended already, and must not fail and be answered again
                log.exception("A listener failed on the progress of %s", progress.chat)

    @contextmanager
    def watching(self, chat: str) -> Iterator[None]:
        """Replies are streamed only to a chat that someone is watching."""
        self._watched.append(chat)
        try:
            yield
        finally:
            self._watched.remove(chat)

    def is_watched(self, chat: str) -> bool:
        return chat in self._watched


class Narrator:
    """Streams a draft a sentence at a time, so that a secret is redacted whole and a doubtful claim is never shown."""

    def __init__(
        self, live: Live, chat: str, doubtful: Callable[[str], bool], label: Callable[[str], str] = str
    ) -> None:
        self._live, self._chat, self._doubtful, self._label = live, chat, doubtful, label
        self._judged = ""

    def text(self, so_far: str) -> None:
        """Each judgement reads the whole draft, so a long one waits until it has grown by a twentieth."""
        whole = re.match(r"(?s).*(?:[.!?:](?=\s)|[。！？：\n])", so_far)
        if whole and (len(whole[0]) > len(self._judged) * 1.05 or not whole[0].startswith(self._judged)):
            self._judged = whole[0]
            if not self._doubtful(whole[0]):
                self._live.publish(Progress(self._chat, "text", self._label(whole[0])))

    def status(self, doing: str) -> None:
        self._live.publish(Progress(self._chat, "status", doing))
