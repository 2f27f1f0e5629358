"""Many tenants with long-term memory on one small box, against real Docker and an instant model.

    python -m bench.tenants [--tenants 100] [--writers 10] [--seconds 30] [--image NAME]

Each writer is a person who sends a message, waits for the answer, and then gives way to another person.
Without --image it builds one, with no registry, as the tests do.
"""

import itertools
import json
import random
import statistics
import time
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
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


class Scale:
    """Weighs the router and every process of its tenants, the engine's helpers for each container among them."""

    def __init__(self, stage: DockerRouter) -> None:
        self.most_mib, self.most_awake, self.most_indexes = 0.0, 0, 0
        self._stage, self._engine = stage, Docker(TenantSettings(label=stage.tenants["label"]))

    def weigh(self) -> float:
        """Proportional set size: a page that several processes share counts once."""
        running = [name for name, is_up in self._engine.survey().items() if is_up]
        shown = "{{.State.Pid}} {{.GraphDriver.Data.MergedDir}}"
        lines = docker("inspect", "-f", shown, *running, check=False).splitlines() if running else []
        processes = [psutil.Process(self._stage.process.pid)]
        mounts = {line.split()[1] for line in lines}
        for pid in (int(line.split()[0]) for line in lines):
            with suppress(psutil.Error):
                if pid and (shim := psutil.Process(pid).parent()) and shim.pid != 1:
                    processes += [shim, *shim.children(recursive=True)]
        drivers = [item for item in psutil.process_iter(["name"]) if item.info["name"] == "fuse-overlayfs"]
        total = indexes = 0
        for process in [*processes, *drivers]:
            with suppress(psutil.Error):
                command = process.cmdline()
                if process not in drivers or mounts.intersection(command):
                    total += process.memory_full_info().pss
                    indexes += "office.recall.child" in " ".join(command) and process.name().startswith("python")
        self.most_mib, self.most_awake = max(self.most_mib, total / 2**20), max(self.most_awake, len(running))
        self.most_indexes = max(self.most_indexes, indexes)
        return total / 2**20

    @contextmanager
    def watching(self) -> Iterator[None]:
        def watch() -> None:
            while not done.wait(1):
                self.weigh()

        done = Event()
        (thread := Thread(target=watch)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()


@contextmanager
def threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """On Ctrl-C, what has not begun is dropped."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def timed(stage: DockerRouter, who: str, text: str) -> float:
    began = time.monotonic()
    answer = stage.say(text, who, seconds=600)
    assert answer.startswith(("heard", "result")), answer
    return time.monotonic() - began


def introduce(stage: DockerRouter, who: str) -> float:
    return timed(stage, who, f"CALL remember {json.dumps({'fact': f'The locker of {who} is by the pool.'})}")


def ask(stage: DockerRouter, who: str) -> float:
    seconds = timed(stage, who, "Where is my locker?")
    assert f"locker of {who} is" in stage.sent(chat=who)[-1].text, "its memory was not recalled"
    return seconds


def crowd(stage: DockerRouter, people: list[str], writers: int, seconds: float) -> list[float]:
    """The next to write is drawn from all who are not writing, so nine in ten find their tenant asleep."""
    resting, lock, chance, until = list(people), Lock(), random.Random(0), time.monotonic() + seconds

    def write(_: int) -> list[float]:
        waits = []
        while time.monotonic() < until:
            with lock:
                who = resting.pop(chance.randrange(len(resting)))
            waits.append(ask(stage, who))
            with lock:
                resting.append(who)
        return waits

    with threads(writers) as pool:
        return list(itertools.chain(*pool.map(write, range(writers))))


def report_waits(label: str, waits: Iterable[float], most: float | None = None) -> None:
    ordered = sorted(waits)
    report(f"{label}: median of {len(ordered)}", statistics.median(ordered), "s", most=most)
    report(f"{label}: longest", ordered[-1], "s", most=most)


def settle(stage: DockerRouter) -> None:
    """Until everyone is asleep, with no housekeeping to be woken for."""
    owed = "SELECT 1 FROM tenants WHERE awake OR (tidy_at < ? AND NOT visited_at)"
    wait_until(lambda: not stage.query(owed, time.time()), 600)


def measure(stage: DockerRouter, tenants: int, writers: int, seconds: float) -> None:
    people, scale = [f"p{number}" for number in range(tenants)], Scale(stage)
    stage.start({"idle_seconds": 0, "limit": tenants})
    for label, say, most in [("A new tenant answers", introduce, 5), ("A sleeping tenant answers", ask, 3)]:
        waits = []
        for who in people[:ALONE]:
            waits.append(say(stage, who))
            settle(stage)
        report_waits(label, waits, most)
    report("The router, with every tenant asleep", scale.weigh(), "MiB")

    stage.kill()
    stage.start({"idle_seconds": TenantSettings().idle_seconds})
    with scale.watching():
        with threads(writers) as pool:
            report_waits(f"New, {writers} at once", pool.map(lambda who: introduce(stage, who), people[ALONE:]))
        report_waits(f"Any of {tenants}, {writers} at once", crowd(stage, people, writers, seconds))
        with threads(writers) as pool:
            rounds = pool.map(lambda who: [ask(stage, who) for _ in range(10)], people[:writers])
            report_waits(f"The same {writers}, at once", itertools.chain(*rounds))
        time.sleep(20)  # those left awake go on to load their indexes, which is when they weigh most
    report("Tenants", len(stage.query("SELECT 1 FROM tenants")))
    report("Most awake at once", scale.most_awake)
    report("Most with LanceDB running at once", scale.most_indexes)
    report("Most memory, the router included", scale.most_mib, "MiB", most=2048)
    report("Failures that the operator was told of", len(stage.sent(chat="ana")), most=0)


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
    ):
        stage.config |= {"member_ids": ["webhook:*"], "memory": {"embedding_api": embeddings.settings()}}
        measure(stage, given.tenants, given.writers, given.seconds)


if __name__ == "__main__":
    main()
