"""The stdio transport: a child process that reads and writes one message to a line."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from subprocess import PIPE
from threading import Thread
from typing import IO

import msgspec

from office.core.children import Child
from office.core.errors import OfficeError
from office.core.loose_json import Json
from office.core.text import shorten
from office.mcp.rpc import MAX_MESSAGE_BYTES, Check, Declined, Peer
from office.mcp.settings import ServerSettings

MAX_RUBBISH_LINES = 10_000
GRACE_SECONDS = 1


class Stdio:
    def __init__(self, settings: ServerSettings, home: Path, peer: Peer) -> None:
        command = [
            str(Path(word).expanduser()) if word.startswith("~/") else word
            for word in [settings.command.strip(), *settings.args]
        ]
        folder = home / os.path.expanduser(settings.cwd)  # noqa: PTH111 (it does not raise for an unknown user)
        try:
            self._child = Child(command, env=settings.env, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        except OfficeError as error:
            hint = ". Put its arguments in args" if " " in settings.command else ""
            raise Declined(f"did not start. {str(error).rstrip('.')}{hint}") from None
        self._peer = peer
        self._lines: Queue[bytes | None] = Queue(1000)
        self._stderr = b""
        self._called = False
        process = self._child.process
        self._draining = Thread(target=self._drain, args=[process.stderr], name="mcp-stderr", daemon=True)
        self._draining.start()
        Thread(target=self._write, args=[process.stdin], name="mcp-stdin", daemon=True).start()
        Thread(target=self._read, args=[process.stdout], name="mcp-stdout", daemon=True).start()

    def send(self, message: Json, headers: Mapping[str, str], check: Check) -> None:
        """Through a queue, because writing to a server that has stopped reading would block for ever."""
        self._called |= message.get("method") == "tools/call"
        try:
            self._lines.put_nowait(msgspec.json.encode(message) + b"\n")
        except Full:
            self._peer.end("stopped reading its input")

    def close(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._child.ended.wait(GRACE_SECONDS)
        self._child.stop(GRACE_SECONDS)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for line in iter(self._lines.get, None):
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        rubbish = 0
        with pipe:
            while line := pipe.readline(MAX_MESSAGE_BYTES):
                if len(line) == MAX_MESSAGE_BYTES:
                    return self._peer.end(f"sent a message of over {MAX_MESSAGE_BYTES >> 20} MiB")
                rubbish = 0 if self._peer.receive(line) else rubbish + 1
                if rubbish > MAX_RUBBISH_LINES:
                    return self._peer.end("keeps printing what is not MCP")
        return self._peer.end(self._how_it_ended())

    def _drain(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                self._stderr = (self._stderr + chunk)[-4096:]
                self._child.ended.wait(0.005)  # so that a flood cannot keep the daemon busy

    def _how_it_ended(self) -> str:
        """Its last words explain a failed start. After a call they may quote a person, and this goes to the log."""
        if not self._child.ended.wait(GRACE_SECONDS):
            return "closed its output"
        self._draining.join(GRACE_SECONDS)
        words = " ".join(self._stderr.decode(errors="replace").strip().splitlines()[-3:])
        said = f" ({shorten(words, 400)})" if words and not self._called else ""
        return f"exited with status {self._child.process.returncode}{said}"
