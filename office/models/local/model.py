"""The embedded model as the daemon sees it: fetched and loaded on demand, one request at a time, unloaded when idle."""

import logging
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any

import msgspec

from office.core.children import Child
from office.core.clock import MINUTE, Clock
from office.core.errors import Cancelled, OfficeError
from office.core.loose_json import Json
from office.core.words import Language, Phrase
from office.models.base import ModelError, Reply, Request
from office.models.local import child
from office.models.local.default import AUTO, cached_file, default_model
from office.models.local.prompts import SavedPrompts, delete_saved, prompt_folder
from office.models.local.settings import LocalSettings
from office.models.local.steering import Steering
from office.models.provider import Provider
from office.models.settings import ProviderSettings
from office.web.client import Http

log = logging.getLogger(__name__)

HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(:\w+)?")
BAR_WIDTH = 20
READING_SECONDS = 480
"""The extra time for reading a new prompt. It is less than what a turn may overrun before it counts as stuck."""

FETCHING = {
    "wait": Phrase("Waiting for another process to fetch {name}", "正在等待另一个进程下载 {name}"),
    "size": Phrase("{name} is a one-time download of {size}", "{name} 只需下载一次，共 {size}"),
    "download": Phrase("Downloading the local model, {size} {bar}", "正在下载本地模型，共 {size} {bar}"),
    "convert": Phrase("Converting the local model {bar}", "正在转换本地模型 {bar}"),
}
LOADING = Phrase("Loading the local model", "正在加载本地模型")
READING = Phrase(
    "The local model is reading its instructions, which takes a few minutes the first time",
    "本地模型正在阅读指令，第一次需要几分钟",
)


@dataclass(frozen=True)
class _Server:
    child: Child
    provider: Callable[[Json], Provider]
    """Given what to add to the request's body."""
    prompts: SavedPrompts
    steered: bool

    def answer(self, request: Request, steering: Steering | None = None) -> Reply:
        """A provider's advice, to check the address and the network, would mislead here."""
        try:
            return steering.complete(self.provider) if steering else self.provider({}).complete(request)
        except ModelError as error:
            if error.fault == "busy" and self.child.ended.wait(0.2):
                raise ModelError("busy", "The local model's process ended. It may have run out of memory.") from error
            if error.fault == "busy":
                log.warning("%s", error)
                raise ModelError("busy", "The local model did not finish its answer. Ask for less at once.") from error
            raise


class LocalModel:
    """A relative GGUF path is relative to `home`."""

    name = "local"
    vision = False

    def __init__(
        self, settings: LocalSettings, http: Http, clock: Clock, home: Path = Path(), language: Language = "en"
    ) -> None:
        if settings.model == AUTO:
            settings = msgspec.structs.replace(settings, model=default_model())
        self.context_tokens = settings.context_tokens
        self._settings, self._http, self._clock, self._language = settings, http, clock, language
        own_file = home / Path(settings.model).expanduser()
        named = HUB_NAME.fullmatch(settings.model) and own_file.suffix.lower() != ".gguf"
        self._from_hub = bool(named) and not own_file.is_file()
        self.file = cached_file(settings.model) if self._from_hub else own_file.absolute()
        self._lock = Lock()  # held to fetch, load, answer or unload
        self._server: _Server | None = None
        self._closed = Event()
        self._background: Event | None = None
        self._last_used = 0.0
        self._doing = ""

    @property
    def loaded(self) -> bool:
        server = self._server
        return server is not None and not server.child.ended.is_set()

    @property
    def lack(self) -> str:
        if self._from_hub or self.file.is_file():
            return ""
        return f"There is no file {self.file}. Set models.local.model to a GGUF file or to owner/name."

    def prepare(self, cancel: Event, status: Callable[[str], None]) -> None:
        self._last_used = self._clock.monotonic()
        if not self.loaded:
            with self._alone(cancel, status):
                self._load(cancel, status)

    def warm(self) -> None:
        """Start loading a model that is already on disk, and return at once."""

        def load() -> None:
            with suppress(ModelError, Cancelled):  # the turn will try again, and tell its sender
                self.prepare(self._closed, lambda _: None)

        if not self.loaded and not self._lock.locked() and self.file.exists():
            Thread(target=load, name="local-warm", daemon=True).start()

    def complete(self, request: Request) -> Reply:
        """A request with a `json_schema` is background work: it fails as `busy` as soon as a chat wants the model."""
        status = request.watcher.status if request.watcher else lambda _: None
        deadline = self._clock.monotonic() + request.seconds
        with self._alone(request.cancel, status, deadline, urgent=request.json_schema is None):
            server = self._load(request.cancel, status)
            request = replace(request, seconds=deadline - self._clock.monotonic())
            if request.json_schema is not None:
                return self._in_background(server, request)
            steering = Steering(request) if server.steered and request.tools else None
            prefix = steering.prefix if steering else [request.system, request.tools]
            answered = Event()
            if is_new := not server.prompts.switch_to(prefix):
                status(READING(self._language))
                request = replace(request, seconds=request.seconds + READING_SECONDS)
                steering = steering and Steering(request)
                Thread(target=self._tell_if_slow, args=[request, answered], name="local-reading", daemon=True).start()
            try:
                return replace(server.answer(request, steering), untimed=is_new)
            finally:  # also when it was cut off, or a machine too slow to read it in one turn would never get further
                answered.set()
                if self.loaded:
                    server.prompts.used()

    def erase(self) -> None:
        """A saved prompt holds the conversation that followed it, and so does the loaded model."""

        def unload() -> None:
            with self._lock:
                if self._server is server:
                    self._unload()
                delete_saved()  # one may have been on its way to the disk

        if server := self._server:
            server.prompts.forbidden = True
            Thread(target=unload, name="local-erase", daemon=True).start()
        delete_saved()

    def close(self) -> None:
        self._closed.set()
        if self._lock.acquire(timeout=0.5):
            self._unload()
            self._lock.release()
        elif server := self._server:
            server.child.stop()

    @contextmanager
    def _alone(
        self, cancel: Event, status: Callable[[str], None], deadline: float | None = None, urgent: bool = False
    ) -> Iterator[None]:
        """Wait for the model, and meanwhile pass on the progress of whoever is fetching or loading it."""
        said = ""
        while not self._lock.acquire(timeout=0.1):
            if cancel.is_set():
                raise Cancelled
            if deadline is not None and self._clock.monotonic() > deadline:
                raise ModelError("busy", "The local model was busy with other requests until the time ran out.")
            if urgent and (background := self._background):
                background.set()
            if (doing := self._doing) not in ("", said):
                status(said := doing)
        try:
            yield
        finally:
            self._doing, self._last_used = "", self._clock.monotonic()
            self._lock.release()

    def _tell_if_slow(self, request: Request, answered: Event) -> None:
        if not self._clock.wait(answered, MINUTE):
            request.on_delay(READING(self._language))

    def _in_background(self, server: _Server, request: Request) -> Reply:
        server.prompts.set_aside()
        self._background = give_way = Event()
        try:
            return server.answer(replace(request, cancel=_Either(request.cancel, give_way)))
        except Cancelled:
            if request.cancel.is_set():
                raise
            raise ModelError("busy", "The local model was needed for a chat.") from None
        finally:
            self._background = None

    def _load(self, cancel: Event, status: Callable[[str], None]) -> _Server:
        def say(doing: str) -> None:
            if doing != self._doing:
                self._doing = doing
                status(doing)

        if self._server and self.loaded:
            return self._server
        if self._server:
            log.warning("The local model's process ended with status %s", self._server.child.process.returncode)
            self._server = None
        cancel = _Either(cancel, self._closed)
        try:
            child.require("xllamacpp")
            if not self.file.is_file():
                self._fetch(cancel, say)
            log.info("Loading the local model %s", self._settings.model)
            say(LOADING(self._language))
            self._server = server = self._serve(cancel)
        except (OfficeError, OSError) as error:
            raise ModelError("rejected", f"The local model {self._settings.model} cannot start. {error}") from error
        self._doing = ""
        Thread(target=self._unload_when_idle, args=[server], name="local-idle", daemon=True).start()
        return server

    def _fetch(self, cancel: Event, say: Callable[[str], None]) -> None:
        def heard(report: dict[str, Any]) -> None:
            size, bar = _size(report.get("total", 0)), _bar(report.get("share", 0))
            say(FETCHING[report["step"]](self._language, name=self._settings.model, size=size, bar=bar))

        if self.lack:
            raise OfficeError(self.lack)
        child.require("huggingface_hub", "gguf", "numpy")
        fetcher, _ = child.start("fetch", {"name": self._settings.model, "file": str(self.file)}, cancel, heard)
        fetcher.stop()

    def _serve(self, cancel: Event) -> _Server:
        folder, key = prompt_folder(), secrets.token_urlsafe(24)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        job = msgspec.to_builtins(self._settings) | {"file": str(self.file), "key": key, "prompts": str(folder)}
        process, (address, steered) = child.start("serve", job, cancel, lambda _: None)
        settings = partial(ProviderSettings, preset="llama.cpp", api_base=f"{address}/v1", api_key=key, model=self.name)

        def provider(extra_body: Json) -> Provider:
            return Provider(self.name, settings(extra_body=extra_body), self._http, self._clock)

        return _Server(process, provider, SavedPrompts(folder, self.file, address, key, self._http), steered)

    def _unload_when_idle(self, server: _Server) -> None:
        def time_left() -> float:
            return self._last_used + self._settings.idle_seconds - self._clock.monotonic()

        while not self._clock.wait(server.child.ended, max(time_left(), 0)):
            with self._lock:
                if time_left() <= 0 and self._server is server:
                    self._unload()

    def _unload(self) -> None:
        server, self._server = self._server, None
        if server:
            if not server.child.ended.is_set():
                server.prompts.save()
            server.child.stop()


class _Either(Event):
    """Set when either event is. Only for code that polls `is_set`."""

    def __init__(self, *events: Event) -> None:
        super().__init__()
        self._events = events

    def is_set(self) -> bool:
        return any(event.is_set() for event in self._events)


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"


def _bar(share: float) -> str:
    return f"[{'#' * int(share * BAR_WIDTH):-<{BAR_WIDTH}}] {int(share * 100)}%"
