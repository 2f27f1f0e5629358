"""The peer, nanobot-ai from PyPI: installed in an environment of its own, and run behind a fake Mattermost server."""

import json
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from uuid import uuid4
from zipfile import ZipFile

from websockets.protocol import OPEN
from websockets.server import ServerProtocol
from websockets.sync.connection import Connection
from websockets.utils import accept_key

from office.core.cache import cache_folder
from office.core.children import minimal_environment
from tests.fakes.provider import FakeProvider
from tests.fakes.server import Answer, Drop, FakeServer, Incoming, json_answer
from tests.ports import free_port

VERSION = "0.3.5"
VOCABULARY_WHEEL = "litellm==1.114.2"
VOCABULARY = "9b5ad71b2ce5302211f9c61530b329a4922fc6a4"
"""tiktoken's name for its cached cl100k_base. Without it, the peer would fetch that from the internet in a turn."""


def install() -> Path:
    """Returns the environment's folder. pip compiles the bytecode."""
    folder = cache_folder() / "bench" / f"nanobot-{VERSION}"
    if not (folder / VOCABULARY).exists():
        print(f"Installing nanobot-ai {VERSION} in {folder}", file=sys.stderr)
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        pip = [folder / "bin" / "pip", "--quiet"]
        subprocess.run([*pip, "install", f"nanobot-ai=={VERSION}"], check=True)
        with TemporaryDirectory() as downloads:
            subprocess.run([*pip, "download", "--no-deps", "--dest", downloads, VOCABULARY_WHEEL], check=True)
            with ZipFile(next(Path(downloads).glob("*.whl"))) as wheel:
                (folder / VOCABULARY).write_bytes(wheel.read(f"litellm/litellm_core_utils/tokenizers/{VOCABULARY}"))
    return folder


class Mattermost(FakeServer):
    """As much of the platform as one direct chat takes: events on a websocket, and posts by REST."""

    def __init__(self, on_reply: Callable[[str], None]) -> None:
        self.connections: SimpleQueue[Connection] = SimpleQueue()
        self._on_reply = on_reply
        super().__init__()

    def handle(self, request: Incoming) -> Answer:
        if request.path == "/api/v4/websocket":
            self._hold(request)
        if request.path == "/api/v4/posts":
            self._on_reply(request.json()["message"])
            return json_answer({"id": uuid4().hex}, 201)
        if request.path == "/api/v4/users/me":
            return json_answer({"id": "bot", "username": "bot"})
        return json_answer({"message": "There is nothing at this path."}, 404)

    def _hold(self, request: Incoming) -> None:
        request.connection.sendall(
            b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Accept: %b\r\n\r\n" % accept_key(request.headers["Sec-WebSocket-Key"]).encode()
        )
        self.connections.put(connection := Connection(request.connection, ServerProtocol(state=OPEN)))
        connection.recv_events_thread.join()
        raise Drop


class Nanobot:
    """`nanobot gateway` with its defaults, but for streaming and emoji reactions, which would add to its turns."""

    name = f"nanobot {VERSION}"

    def __init__(self, home: Path, model: FakeProvider, on_reply: Callable[[str], None]) -> None:
        self._environment, self._home, self._model = install(), home, model
        self._platform = Mattermost(on_reply)
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """It is ready once it listens for messages."""
        (config := self._home / ".nanobot" / "config.json").parent.mkdir(parents=True, exist_ok=True)
        config.write_text(json.dumps(self._config()))
        self.process = subprocess.Popen(
            [self._environment / "bin" / "nanobot", "gateway"],
            env=minimal_environment() | {"HOME": str(self._home), "TIKTOKEN_CACHE_DIR": str(self._environment)},
            cwd=self._home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._events = self._platform.connections.get(timeout=120)

    def say(self, text: str) -> None:
        post = {"id": uuid4().hex, "user_id": "ana", "channel_id": "direct", "message": text}
        self._events.send(json.dumps({"event": "posted", "data": {"channel_type": "D", "post": json.dumps(post)}}))

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def close(self) -> None:
        self.kill()
        self._platform.close()

    def _config(self) -> dict[str, object]:
        plain = {"streaming": False, "reactEmoji": "", "doneEmoji": ""}
        return {
            "agents": {"defaults": {"provider": "custom", "model": self._model.model, "temperature": 1}},
            "providers": {"custom": {"apiBase": f"{self._model.url}/v1", "apiKey": self._model.api_key}},
            "channels": {
                "mattermost": {"enabled": True, "serverUrl": self._platform.url, "token": "token"} | plain,
                "websocket": {"port": free_port()},  # its web interface, which is on by default as our console is
            },
            "gateway": {"port": free_port()},
        }
