"""Many tenants with long-term memory on one small box, against real Docker and an instant model. It needs root.

    python -m bench.tenants [--tenants 100] [--writers 10] [--seconds 30] [--image NAME]

Each writer is a person who sends a message, waits for the answer, and then gives way to another person.
Without --image it builds one, with no registry, as the tests do. However it ends, it removes what it made.
"""

import json
import random
import signal
import statistics
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Event, Lock, Thread

import psutil

from bench.rig import report
from office.tenants.docker import Docker
from office.tenants.settings import TenantSettings
from tests.fakes.embeddings import FakeEmbeddings
from tests.harness import wait_until
from tests.tenants.docker_rig import DockerRouter, build_image, docker

ALONE = 3
"""How many are timed one by one, with room in the budget."""
PATIENCE = 180
WEIGH_EVERY = 2
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Scale:
    """Weighs the router and every process of its tenants, the engine's helpers for each container among them."""

    def __init__(self, stage: DockerRouter) -> None:
        self.most_mib, self.most_awake, self.most_indexes = 0.0, 0, 0
        self._stage, self._engine = stage, Docker(TenantSettings(label=stage.tenants["label"]))

    def weigh(self) -> float:
        """Proportional set size: a page that several processes share counts once."""
        running = [name for name, is_up in self._engine.survey().items() if is_up]
        containers = json.loads(docker("container", "inspect", *running)) if running else []
        processes, mounts = {psutil.Process(self._stage.process.pid)}, set()
        for container in containers:
            mounts.add(((container.get("GraphDriver") or {}).get("Data") or {}).get("MergedDir"))
            with suppress(psutil.NoSuchProcess):
                if (pid := container["State"]["Pid"]) and (shim := psutil.Process(pid).parent()) and shim.pid != 1:
                    processes |= {shim, *shim.children(recursive=True)}
        for process in psutil.process_iter(["name"]):
            with suppress(psutil.NoSuchProcess):
                if process.info["name"] == "fuse-overlayfs" and mounts.intersection(process.cmdline()):
                    processes.add(process)
        total = indexes = 0
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_full_info().pss
                indexes += process.name().startswith("python") and "office.recall.child" in " ".join(process.cmdline())
        self.most_mib, self.most_awake = max(self.most_mib, total / 2**20), max(self.most_awake, len(running))
        self.most_indexes = max(self.most_indexes, indexes)
        return total / 2**20

    @contextmanager
    def watching(self) -> Iterator[None]:
        """If weighing fails, so does the run: a peak that was missed must not pass for a low one."""

        def watch() -> None:
            while not done.wait(WEIGH_EVERY):
                self.weigh()

        done = Event()
        finish = at_once([watch])
        try:
            yield
        finally:
            done.set()
        finish()


class Writers:
    """The people. They wait on a queue, since polling for answers would take CPU from what is measured."""

    def __init__(self, stage: DockerRouter, count: int) -> None:
        self._stage, self._count = stage, count
        self._answers: defaultdict[str, SimpleQueue[str]] = defaultdict(SimpleQueue)
        self._seen: set[str] = set()
        stage.platform.respond = self._hear

    def introduce(self, who: str) -> float:
        fact = {"fact": f"The locker of {who} is by the pool."}
        return self._timed(who, f"CALL remember {json.dumps(fact)}", "result")

    def ask(self, who: str) -> float:
        return self._timed(who, "Where is my locker?", f"The locker of {who} is")

    def each_once(self, say: Callable[[str], float], people: list[str]) -> list[float]:
        waits, left = [], iter(people)

        def write() -> None:
            for who in left:
                waits.append(say(who))

        at_once([write] * self._count)()
        return waits

    def any_of(self, people: list[str], seconds: float) -> list[float]:
        """The next to write is drawn from all who are not writing."""
        waits, resting, until = [], list(people), time.monotonic() + seconds
        chance, drawing = random.Random(0), Lock()

        def write() -> None:
            while time.monotonic() < until:
                with drawing:
                    who = resting.pop(chance.randrange(len(resting)))
                waits.append(self.ask(who))
                resting.append(who)

        at_once([write] * self._count)()
        return waits

    def _timed(self, who: str, text: str, expected: str) -> float:
        answers, began = self._answers[who], time.monotonic()
        assert self._stage.post(text, who).status_code == 202
        try:
            answer = answers.get(timeout=PATIENCE)
        except Empty:
            answer = f"nothing in {PATIENCE} s; the operator was told {self._stage.sent(chat='ana')}"
        assert expected in answer, f"{who} got {answer!r}"
        return time.monotonic() - began

    def _hear(self, message) -> None:
        if message.id not in self._seen:
            self._seen.add(message.id)
            self._answers[message.chat].put(message.text)


def at_once(jobs: list[Callable[[], object]]) -> Callable[[], None]:
    """Starts them, and returns the wait for their end. That raises the first failure, and a signal breaks it off."""
    endings: SimpleQueue[Exception | None] = SimpleQueue()

    def run(job: Callable[[], object]) -> None:
        try:
            job()
            endings.put(None)
        except Exception as error:
            endings.put(error)

    def finish() -> None:
        for _ in jobs:
            if error := endings.get():
                raise error

    for job in jobs:
        Thread(target=run, args=[job], daemon=True).start()
    return finish


def report_waits(label: str, waits: list[float], most: float | None = None) -> None:
    report(f"{label}: median of {len(waits)}", statistics.median(waits), "s", most=most)
    report(f"{label}: longest", max(waits), "s", most=most)


def settle(stage: DockerRouter) -> None:
    """Until everyone is asleep, with no housekeeping to be woken for."""
    owed = "SELECT 1 FROM tenants WHERE awake OR (tidy_at < ? AND NOT visited_at)"
    wait_until(lambda: time.sleep(0.2) or not stage.query(owed, time.time()), PATIENCE)


def measure(stage: DockerRouter, scale: Scale, tenants: int, count: int, seconds: float) -> None:
    people, writers, began = [f"p{number}" for number in range(tenants)], Writers(stage, count), time.monotonic()
    stage.start({"idle_seconds": 0, "limit": tenants})
    for label, say, most in [("A new tenant answers", writers.introduce, 5), ("A sleeping one", writers.ask, 3)]:
        waits = []
        for who in people[:ALONE]:
            waits.append(say(who))
            settle(stage)
        report_waits(label, waits, most)
    report("The router, with every tenant asleep", scale.weigh(), "MiB")

    stage.kill()
    stage.start({"idle_seconds": TenantSettings().idle_seconds})
    with scale.watching():
        report_waits(f"New, {count} at once", writers.each_once(writers.introduce, people[ALONE:]))
        report_waits(f"Any of {tenants}, {count} at once", writers.any_of(people, seconds))
        report_waits(f"The same {count}, at once", writers.any_of(people[:count], seconds / 2))
        time.sleep(seconds / 2)  # those left awake go on to load their indexes, which is when they weigh most
    report("Tenants", len(stage.query("SELECT 1 FROM tenants")))
    report("Most awake at once", scale.most_awake)
    report("Most with LanceDB running at once", scale.most_indexes)
    report("Most memory, the router included", scale.most_mib, "MiB", most=2048)
    report("Failures that the operator was told of", len(stage.sent(chat="ana")), most=0)
    report("The run took", time.monotonic() - began, "s")


@contextmanager
def until_signalled() -> Iterator[None]:
    """The first signal ends the block. None is heeded after it, so the clean-up is never cut short."""

    def on_signal(handler) -> None:
        for number in SIGNALS:
            signal.signal(number, handler)

    on_signal(lambda *_: sys.exit("Interrupted."))
    try:
        yield
    finally:
        on_signal(signal.SIG_IGN)
        print("Removing the containers...", file=sys.stderr, flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    for flag, default in [("--tenants", 100), ("--writers", 10), ("--seconds", 30)]:
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--image")
    given = parser.parse_args()
    if given.tenants <= max(given.writers, ALONE):
        parser.error(f"--tenants must be more than --writers, and than {ALONE}")
    with (
        TemporaryDirectory() as folder,
        FakeEmbeddings() as embeddings,
        closing(DockerRouter(Path(folder).resolve() / "home", given.image or build_image(), quiet=True)) as stage,
        until_signalled(),
    ):
        stage.config |= {"member_ids": ["webhook:*"], "memory": {"embedding_api": embeddings.settings()}}
        measure(stage, Scale(stage), given.tenants, given.writers, given.seconds)


if __name__ == "__main__":
    main()
