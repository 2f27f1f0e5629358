"""A throwaway folder in which programs work on files from outside: under limits, and in the sandbox if there is one."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from office import CODE_ROOT
from office.core import children
from office.core.errors import OfficeError
from office.core.text import shorten
from office.toolkit.sandbox import Sandbox

CANNOT_START = (126, 127)


class BadMedia(OfficeError):
    """The file is at fault, not the set-up. The text completes "it cannot be read: ..."."""


@dataclass(frozen=True)
class Scratch:
    folder: Path
    sandbox: Sandbox
    cancel: Event

    def run(self, command: Sequence[str], reads: Sequence[Path], seconds: float, stdin: bytes = b"") -> bytes:
        """What the program printed. It sees this folder and `reads`. Raises BadMedia or Cancelled."""
        finished = self.sandbox.run(
            command, self.folder, seconds=seconds, cancel=self.cancel, stdin=stdin, read_only=reads
        )
        if finished.timed_out:
            raise BadMedia("it takes too long to process")
        if finished.status:
            last_words = finished.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            for path in reads:
                last_words = last_words.replace(str(path), path.name)
            if finished.status in CANNOT_START:
                raise OfficeError(f"{Path(command[0]).name} cannot be started: {shorten(last_words, 300)}")
            raise BadMedia(shorten(last_words, 300).rstrip(".") or "it is damaged, or too large to process")
        return finished.stdout

    def call(self, function: str, reads: Sequence[Path], *, seconds: float = 60, **arguments: object) -> Any:
        """Call `module.function` of `office.media.child` in a child, with `reads` first. The rest is JSON."""
        request = json.dumps([function, [str(path) for path in reads], arguments]).encode()
        command = children.python_module("office.media.child.main")
        self.run(command, [CODE_ROOT / "office", *reads], seconds, request)
        return json.loads(self.result("result.json").read_bytes())

    def result(self, name: str) -> Path:
        """A file that a child wrote. One that a hostile file took over could have left a link to anywhere."""
        path = self.folder / name
        if path.is_symlink() or not path.is_file():
            raise BadMedia("nothing could be made of it")
        return path


@contextmanager
def scratch(sandbox: Sandbox, cancel: Event) -> Iterator[Scratch]:
    with TemporaryDirectory(prefix="xiaowang-") as folder:
        yield Scratch(Path(folder).resolve(), sandbox, cancel)
