"""The daemon's side of the vector index: starts its child when needed, never lets it hold up a reply, and ends it."""

import itertools
import logging
import shutil
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple

import msgspec

from office.chat.turns import PARALLEL
from office.core.children import Child, model_environment, python_module
from office.core.clock import HOUR, MINUTE
from office.core.errors import OfficeError
from office.core.store import to_json
from office.daemon import Office
from office.recall import manifest
from office.recall.ranking import Look
from office.recall.settings import MemorySettings

log = logging.getLogger(__name__)

LINGER = 30
"""Seconds that the child stays after background work, when no chat needs it."""
PURGE_SECONDS = 120
HUNG_AFTER = MINUTE
TROUBLE = "memory-trouble"
FRUGAL = {
    "OPENBLAS_NUM_THREADS": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_ARENA_MAX": "1",  # each arena keeps its own high-water mark
    # Each table that is read is a little larger than the last. On the heap, none would fit the hole of the one before.
    "MALLOC_MMAP_THRESHOLD_": str(64 << 10),
}


class Link:
    """One run of the child. Threads do the reading and writing, so that no caller blocks on a pipe."""

    def __init__(self, opening: object) -> None:
        env = model_environment() | FRUGAL
        self.child = Child(python_module("office.recall.child"), env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.ready: Future[Any] = Future()
        self.failure = ""
        self._waiting, self._ids, self._lock = {0: self.ready}, itertools.count(1), Lock()
        self._requests: SimpleQueue[object] = SimpleQueue()
        self._requests.put(opening)
        for pump in (self._write, self._read):
            Thread(target=pump, name="memory-child", daemon=True).start()

    def ask(self, name: str, **arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        with self._lock:
            if self.failure:
                future.set_exception(OfficeError(self.failure))
            else:
                self._waiting[request_id := next(self._ids)] = future
                self._requests.put([request_id, name, arguments])
        return future

    def _write(self) -> None:
        assert self.child.process.stdin
        with suppress(OSError), self.child.process.stdin as pipe:
            for request in iter(self._requests.get, None):
                pipe.write(to_json(request).encode() + b"\n")
                pipe.flush()

    def _read(self) -> None:
        assert self.child.process.stdout
        with suppress(ValueError), self.child.process.stdout as pipe:
            for request_id, result, problem in map(msgspec.json.decode, pipe):
                with self._lock:
                    future = self._waiting.pop(request_id)
                future.set_exception(OfficeError(problem)) if problem else future.set_result(result)
        self.child.stop()
        self._requests.put(None)
        with self._lock:
            cause = self.ready.done() and self.ready.exception()
            self.failure = str(cause or f"The index's process ended with status {self.child.process.returncode}.")
            for future in self._waiting.values():
                future.set_exception(OfficeError(self.failure))


class _Ahead(NamedTuple):
    request: object
    answer: Future[Any]


class Vectors:
    def __init__(self, office: Office, settings: MemorySettings) -> None:
        self._office, self._settings, self._clock = office, settings, office.clock
        self._link: Link | None = None
        self._lock = Lock()
        self._keep_until = self._rest_until = self._rest = 0.0
        self._late: tuple[Future[Any], float] | None = None
        """A search that a reply gave up on, and when."""
        self._ahead: deque[_Ahead] = deque(maxlen=PARALLEL)
        self._working = 0
        self._to_warm: set[str] = set()
        self._to_sync: set[str] = set()
        self._loop = office.workers.loop("memory-index", self._step)

    def exist(self, person_id: str) -> bool:
        return self._manifest(person_id) is not None

    def are_current(self, person_id: str) -> bool:
        found = self._manifest(person_id)
        return str(self._office.store.value(manifest.CONTENTS, person_id)) == (found.contents if found else "0:0")

    def expect(self, person_id: str, name: str, **arguments: object) -> None:
        """Ask now what a `glance` will probably want. If the child is not ready, it is made so in the background."""
        if not (self._ready() or self.exist(person_id)):
            self.sync_soon(person_id)
        elif (link := self._warm(person_id)) and not self._is_stuck():
            answer = link.ask(name, person=person_id, **arguments)
            with self._lock:
                self._ahead.append(_Ahead((link, person_id, name, arguments), answer))

    def sync_soon(self, person_id: str) -> None:
        self._to_sync.add(person_id)
        self._loop.wake()

    def next_due(self) -> float | None:
        """When a sync is next owed, by the wall clock."""
        if not (self._working or (self._to_sync and self._rest < HOUR)):
            return None
        return self._clock.now() + min(self._rest, max(self._rest_until - self._clock.monotonic(), 0))

    def sync(self, person_id: str, purge: bool = False) -> None:
        """Returns once the vectors match the store. Raises OfficeError."""
        if self._settings.vectors and (purge or not self.are_current(person_id)):
            self._run("sync", PURGE_SECONDS if purge else None, person=person_id, purge=purge)

    def purge(self, person_id: str) -> None:
        """Leave no trace of removed memories. If the child cannot see to that, all go, and are made again."""
        with self._lock:
            self._ahead.clear()
        try:
            if self.exist(person_id) or self._working:
                return self.sync(person_id, purge=True)
        except (OfficeError, TimeoutError):
            self.close()
        self.discard(person_id)
        return self.sync_soon(person_id)

    def discard(self, person_id: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(manifest.folder_of(self._office.home.root, person_id))

    def insist(self, person_id: str, name: str, **arguments: object) -> Callable[[], object]:
        """A `Look` that waits for the child, and repairs the index if need be. The wait raises OfficeError."""

        def answer() -> object:
            for _ in range(2):
                asked = self._started().ask(name, person=person_id, **arguments) if self.exist(person_id) else None
                if asked and (found := asked.result()) is not None:
                    return found
                self.sync(person_id)
            return None

        return answer

    def glance(self, person_id: str, seconds: float, cold: bool) -> Look:
        """Finds nothing rather than be late or fail. Unless `cold`, it does not wait for the child to start.

        A `cold` one may come long after its message, so it takes no answer that was asked for ahead.
        """
        deadline = time.monotonic() + seconds

        def look(name: str, **arguments: object) -> Callable[[], object]:
            link = self._at_hand(person_id, cold)
            asked = None if cold else self._take_ahead((link, person_id, name, arguments))
            if link and not asked:
                asked = link.ask(name, person=person_id, **arguments)
            return partial(self._in_time, person_id, asked, deadline)

        return look

    def _take_ahead(self, request: object) -> Future[Any] | None:
        """What `expect` asked, once, unless it came to nothing. It lacks the vectors made since, which are few."""
        with self._lock:
            fitting = [ahead for ahead in self._ahead if ahead.request == request]
            for ahead in fitting:
                self._ahead.remove(ahead)
        answer = fitting[-1].answer if fitting else None
        return None if answer and answer.done() and (answer.exception() or answer.result() is None) else answer

    def _at_hand(self, person_id: str, cold: bool) -> Link | None:
        if not (self._ready() or self.exist(person_id)):  # a child that is ready looks for itself
            return None
        link = self._warm(person_id)
        try:
            if cold and self._clock.monotonic() >= self._rest_until:
                link = self._started()
        except OfficeError as error:
            log.warning("Recall used keywords alone: %s", error)
            return None
        return link if link and not self._is_stuck() else None

    def _in_time(self, person_id: str, asked: Future[Any] | None, deadline: float) -> object:
        if asked is None:
            return None
        try:
            if (found := asked.result(deadline - time.monotonic())) is not None:
                return found
            self.sync_soon(person_id)
        except TimeoutError:
            self._late = asked, self._clock.monotonic()
        except OfficeError as error:
            log.warning("Recall did without an answer from the vectors: %s", error)
        return None

    def trouble(self) -> str:
        """Why there are no vectors at present, if there are none."""
        return self._missing() or str(self._office.store.get(TROUBLE, "")) if self._settings.vectors else ""

    def _missing(self) -> str:
        needed = ["lancedb", *([] if self._settings.embedding_api else ["onnxruntime", "tokenizers"])]
        names = ", ".join(name for name in needed if not find_spec(name))
        return names and f"It needs {names}: run `{sys.executable} -m pip install 'xiaowang[local]'`."

    def close(self) -> None:
        with self._lock:
            link, self._link, self._late = self._link, None, None
            self._ahead.clear()
        if link:
            link.child.stop()

    def _manifest(self, person_id: str) -> manifest.Manifest | None:
        folder = manifest.folder_of(self._office.home.root, person_id)
        return manifest.read(folder, self._settings.embedder) if self._settings.vectors else None

    def _warm(self, person_id: str) -> Link | None:
        """The child, if it is ready. If not, it is made ready in the background."""
        self._keep(self._settings.idle_seconds)
        if not (link := self._ready()):
            self._to_warm.add(person_id)
            self._loop.wake()
        return link

    def _ready(self) -> Link | None:
        return link if (link := self._link) and link.ready.done() and not link.failure else None

    def _keep(self, seconds: float) -> None:
        with self._lock:
            seconds = min(seconds, self._settings.idle_seconds)
            self._keep_until = max(self._keep_until, self._clock.monotonic() + seconds)

    def _started(self) -> Link:
        self._keep(LINGER)
        with self._lock:
            if self._link is None or self._link.failure:
                if problem := "It is stopping." if self._office.workers.stopping.is_set() else self._missing():
                    raise OfficeError(problem)
                self._link = Link([self._settings, str(self._office.home.root), str(self._office.store.path)])
                self._loop.wake()
            return self._link

    def _is_stuck(self) -> bool:
        if (late := self._late) is None or late[0].done():
            return False
        if self._clock.monotonic() - late[1] > HUNG_AFTER:
            self.close()
        return True

    def _step(self) -> float | None:
        if self._clock.monotonic() >= self._rest_until:
            self._work()
        now = self._clock.monotonic()
        if now >= self._keep_until and not self._working:
            self.close()
        pauses = [self._keep_until - now] if self._link and not self._working else []
        if self._to_sync and self._rest < HOUR:  # after that, only the next message makes it try again
            pauses.append(self._rest_until - now)
        return min(pauses, default=None)

    def _work(self) -> None:
        with suppress(OfficeError):
            while self._to_warm:
                self._run("warm", None, person=self._to_warm.pop())
        while self._to_sync:
            try:
                self.sync(person_id := self._to_sync.pop())
            except OfficeError:
                return self._to_sync.add(person_id)
        return None

    def _run(self, name: str, seconds: float | None, **arguments: object) -> None:
        """Work that keeps the child alive until it is done. After a failure it is left alone, longer each time."""
        office = self._office
        if self._clock.monotonic() < self._rest_until:
            raise OfficeError(self.trouble())
        with self._lock:
            self._working += 1
        try:
            self._started().ask(name, **arguments).result(seconds)
            self._rest = 0
            office.store.put(TROUBLE, None)
        except OfficeError as error:
            if not office.workers.stopping.is_set():
                log.warning("Memory is searched by keywords alone for now: %s", error)
                office.store.put(TROUBLE, office.redact(str(error)))
                self._rest = min(self._rest * 4 or MINUTE, HOUR)
                self._rest_until = self._clock.monotonic() + self._rest
            raise
        finally:
            self._keep(LINGER)
            with self._lock:
                self._working -= 1
            self._loop.wake()
