"""Shows one answer in a terminal: a sign of progress, then the text as it streams."""

import re
import shutil
import sys
import time
import unicodedata
from threading import Event, Lock, Thread
from typing import Self

SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
CLEAR_LINE = "\r\x1b[K"
PLAIN_STATUS_SECONDS = 10


class Screen:
    """Answers go to stdout and the rest to stderr. Into a pipe, only whole answers are written."""

    def __init__(self, waiting: str) -> None:
        self._waiting = self._doing = waiting
        self._animated = sys.stderr.isatty()
        self._streams = self._animated and sys.stdout.isatty()
        self._draft = ""
        self._status_at = -float(PLAIN_STATUS_SECONDS)
        self._lock, self._done = Lock(), Event()
        self._spinner = Thread(target=self._spin, daemon=True)

    def __enter__(self) -> Self:
        self._spinner.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._spinner.join()
        self._erase()

    def status(self, doing: str) -> None:
        with self._lock:
            self._erase()
            self._doing = printable(doing)
            if not self._animated and time.monotonic() - self._status_at >= PLAIN_STATUS_SECONDS:
                self._status_at = time.monotonic()
                print(self._doing, file=sys.stderr, flush=True)

    def tool(self, name: str) -> None:
        if self._animated:
            self.aside(f"\x1b[2m· {printable(name)}\x1b[0m")
        self._doing = self._waiting

    def draft(self, text: str) -> None:
        if self._streams:
            with self._lock:
                self._extend(printable(readable(text)))

    def answer(self, text: str) -> None:
        with self._lock:
            self._extend(printable(text) + "\n")
            self._draft = ""

    def aside(self, text: str) -> None:
        with self._lock:
            self._erase()
            print(text, file=sys.stderr, flush=True)

    def _extend(self, text: str) -> None:
        text = text.lstrip()
        if not (self._draft and text.startswith(self._draft)):
            starts = [line.end() for line in re.finditer("\n", self._draft)]
            self._erase(keep=max((start for start in starts if text.startswith(self._draft[:start])), default=0))
        print(text[len(self._draft) :], end="", flush=True)
        self._draft = text

    def _erase(self, keep: int = 0) -> None:
        """Take back the spinner, or a draft that the answer does not continue, from the line that starts at `keep`."""
        if self._animated:
            columns = shutil.get_terminal_size().columns
            rows = sum(max(_width(line) - 1, 0) // columns + 1 for line in self._draft[keep:].split("\n")) - 1
            print(f"\r\x1b[{rows}A\x1b[J" if rows else CLEAR_LINE, end="", file=sys.stderr, flush=True)
        self._draft = self._draft[:keep]

    def _spin(self) -> None:
        started, frame = time.monotonic(), 0
        while self._animated and not self._done.wait(0.1):
            frame += 1
            line = f"{SPINNER[frame % len(SPINNER)]} {self._doing} {time.monotonic() - started:.0f}s"
            while _width(line) >= shutil.get_terminal_size().columns:
                line = line[:-1]
            with self._lock:
                if not self._draft:
                    print(f"{CLEAR_LINE}\x1b[2m{line}\x1b[0m", end="", file=sys.stderr, flush=True)


def readable(markdown: str) -> str:
    """Without its markup on a terminal, and as it is into a pipe."""
    from office.channels.markup import Dialect, render

    return "\n".join(render(markdown, Dialect("plain", sys.maxsize, len))) if sys.stdout.isatty() else markdown


def printable(text: str) -> str:
    """Text from a model or a web page must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def _width(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line.expandtabs())
