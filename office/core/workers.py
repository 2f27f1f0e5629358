"""The daemon's threads: loops that sleep until they are due, and bounded pools."""

import logging
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread

from office.core.clock import Clock
from office.core.footprint import give_back

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
LINGER_SECONDS = 1.0
"""How long a pool's thread waits for another job. Waking a thread is much quicker than starting one."""

Step = Callable[[], float | None]
"""Does whatever is due. Returns the seconds until more will be, or None to sleep until woken."""


class Loop:
    """One thread that runs a step whenever it is woken or due. A step that raises is logged and tried again."""

    def __init__(self, name: str, step: Step, clock: Clock, stopping: Event) -> None:
        self.name = name
        self.busy_since: float | None = None
        self.thread = Thread(target=self._run, name=name, daemon=True)
        self._step, self._clock, self._stopping = step, clock, stopping
        self._woken = Event()
        self.due: float | None = clock.monotonic()

    def wake(self) -> None:
        self._woken.set()

    @property
    def idle(self) -> bool:
        due = self.due
        waiting = not self._woken.is_set() and (due is None or due > self._clock.monotonic())
        return waiting and self.busy_since is None

    def _run(self) -> None:
        while True:
            self.busy_since = self._clock.monotonic()
            self._woken.clear()
            if self._stopping.is_set():
                return
            try:
                pause = self._step()
            except Exception:
                log.exception("The %s worker failed, and will try again", self.name)
                pause = RETRY_SECONDS
            self.due = None if pause is None else self._clock.monotonic() + pause
            self.busy_since = None
            self._clock.wait(self._woken, None if pause is None else max(pause, 0))


class Pool:
    """Runs jobs on at most `size` threads, which exist only while there is work, and a moment longer."""

    def __init__(self, name: str, size: int) -> None:
        self.name, self.size = name, size
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._threads = self._unfinished = 0
        self._lock = Lock()

    def submit(self, job: Callable[[], object]) -> None:
        with self._lock:
            self._jobs.put(job)
            self._unfinished += 1
            if self._threads < min(self._unfinished, self.size):
                Thread(target=self._drain, name=self.name, daemon=True).start()
                self._threads += 1

    @property
    def idle(self) -> bool:
        return self._unfinished == 0

    def _drain(self) -> None:
        while True:
            try:
                self._run(self._jobs.get(timeout=LINGER_SECONDS))
            except Empty:
                with self._lock:
                    if self._threads > self._unfinished:  # otherwise a job came just now, and counts on this thread
                        self._threads -= 1
                        break
        if not self._threads:
            give_back()

    def _run(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception:
            log.exception("A job in the %s pool failed", self.name)
        with self._lock:
            self._unfinished -= 1


class Workers:
    """Every loop and pool of one daemon, started and stopped together."""

    def __init__(self, clock: Clock) -> None:
        self.stopping = Event()
        self.loops: list[Loop] = []
        self.pools: list[Pool] = []
        self._clock = clock

    def loop(self, name: str, step: Step) -> Loop:
        """Declare a loop while wiring. Its first step runs when the daemon starts."""
        self.loops.append(loop := Loop(name, step, self._clock, self.stopping))
        return loop

    def pool(self, name: str, size: int) -> Pool:
        self.pools.append(pool := Pool(name, size))
        return pool

    @property
    def idle(self) -> bool:
        return all(loop.idle for loop in self.loops) and all(pool.idle for pool in self.pools)

    def start(self) -> None:
        for loop in self.loops:
            loop.thread.start()

    def stop(self, grace: float) -> None:
        """Give work in progress `grace` real seconds. What is cut off goes on from the store at the next start."""
        self.stopping.set()
        for loop in self.loops:
            loop.wake()
        deadline = time.monotonic() + grace
        while time.monotonic() < deadline and (
            any(loop.thread.is_alive() for loop in self.loops) or not all(pool.idle for pool in self.pools)
        ):
            time.sleep(0.005)
