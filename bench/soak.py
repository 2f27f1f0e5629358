"""Thousands of turns through the real daemon, with a flaky model and platform, random kills and a full disk.

The run has ten stretches. The first two fill the chats' windows, the next three have the kills and the full disk, and
the last five are one process with no kill, in which a leak would show. The home folder is on a tmpfs of its own where
mounting is allowed; otherwise a limit on file sizes stands in for the full disk.

A shared machine's speed drifts by more than history could add. So at the end the daemon takes turns with a young one,
which has had only the first two stretches.
"""

import random
import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from statistics import fmean, median
from threading import Event, Semaphore
from typing import NamedTuple

import psutil

from bench.rig import report, stage, tree_mib
from office.core.chores import FIRST_AFTER
from office.core.clock import HOUR
from office.web.server import HEAD_SECONDS
from tests.fakes.embeddings import FakeEmbeddings
from tests.fakes.provider import fails
from tests.fakes.server import Answer, Drop
from tests.faults.disk import no_room
from tests.faults.orders import GAVE_UP, NOT_AT_REST, Orders, obey
from tests.harness import OWNER, Process, wait_until

STRETCHES = ("", "", "kills", "full disk", "kills", "", "", "", "", "")
YOUNG, BASELINE = 2, 6
"""The stretches that the young daemon gets, and the one from whose end growth is counted."""
ROUNDS, ROUND_TURNS = 10, 100
FULL_SECONDS = 30
AT_ONCE = 6
FLAKY = 0.02
"""The share of model calls, of deliveries and of incoming messages that go wrong or come twice."""
KINDS = {"chat": 65, "edit": 25, "remind": 5, "note": 5}
PATIENCE = 600
BACKED_UP = "SELECT 1 FROM state WHERE key = 'chore:backup'"
"""The backup is the last of the chores that read the whole store."""
MIB = 1 << 20

NAMES = ["sister", "brother", "neighbour", "landlord", "dentist", "colleague", "cousin", "coach", "aunt", "teacher"]
DOINGS = ["collects", "sells", "repairs", "paints", "dislikes", "borrows", "photographs", "imports"]
THINGS = ["clocks", "bicycles", "violins", "teapots", "maps", "kites", "lamps", "boats", "stamps", "carpets", "radios"]


class Pace(NamedTuple):
    """Of one turn, in milliseconds."""

    turn: float
    """The median, from a message's first offer to its reply."""
    cpu: float
    children_cpu: float


class Holdings(NamedTuple):
    mib: float
    children_mib: float
    threads: int
    descriptors: int
    children: int


class Soak:
    """Starts the daemon. Close it."""

    def __init__(self, process: Process, people: int, seed: int) -> None:
        self.process = process
        self.orders = Orders(process, [OWNER, *(f"person{number}" for number in range(1, people))])
        self.faults: Counter[str] = Counter()
        self._chance, self._flaky, self._numbers = random.Random(seed), random.Random(-seed - 1), count()
        self._answered: dict[str, Event] = defaultdict(Event)
        self._cpu_of_the_killed = (0.0, 0.0)
        self._free: SimpleQueue[str] = SimpleQueue()
        for person in self.orders.people:
            self._free.put(person)
        self._embeddings, self._pool, self._over = FakeEmbeddings(), ThreadPoolExecutor(AT_ONCE + 1), Event()
        process.model.respond, process.platform.respond = self._model, self._platform
        memory = {"embedding_api": self._embeddings.settings(), "idle_seconds": HOUR}  # a new child would hide a leak
        process.start(memory=memory, daily_token_limit=0)

    def traffic(self, turns: int, kills: int = 0, full_seconds: float = 0) -> list[float]:
        """Give kills or a full disk, not both. Returns the seconds that each turn took."""
        kill_at, waits = self._chance.sample(range(turns), kills), []
        spell = self._pool.submit(self._fill_disk, full_seconds) if full_seconds else None
        room = Semaphore(AT_ONCE)
        for number in range(turns):
            room.acquire()
            waits.append(self._pool.submit(self._converse, *self._order()))
            waits[-1].add_done_callback(lambda _: room.release())
            if number in kill_at:
                self._kill()
        if spell:
            spell.result()
        return [wait.result() for wait in waits]

    def rest(self) -> None:
        with suppress(AssertionError):  # what is still unfinished is then named among the broken promises
            wait_until(lambda: time.sleep(0.1) or not self.process.query(NOT_AT_REST), 60)

    def pace(self, turns: int, kills: int = 0, full_seconds: float = 0) -> Pace:
        before = self._cpu()
        seconds = median(self.traffic(turns, kills, full_seconds))
        self.rest()
        own, others = ((now - then) * 1000 / turns for now, then in zip(self._cpu(), before, strict=True))
        return Pace(seconds * 1000, own, others)

    def await_chores(self) -> None:
        """Their first run loads code, once. That is a step and no leak, so it must come before the baseline."""
        wait_until(lambda: self.process.query(BACKED_UP), FIRST_AFTER + PATIENCE, pause=1)

    def holdings(self) -> Holdings:
        # Connections that are kept alive are as many as were last needed at once. Let them expire, and be cleared away.
        time.sleep(HEAD_SECONDS + 1)
        self.process.post("/help")
        self.rest()
        readings = [time.sleep(0.2) or self.reading() for _ in range(10)]
        return Holdings(*map(min, zip(*readings, strict=True)))

    def reading(self) -> Holdings:
        daemon = psutil.Process(self.process.process.pid)
        own = daemon.memory_info().rss / MIB
        others = max(tree_mib(daemon.pid) - own, 0)
        return Holdings(own, others, daemon.num_threads(), daemon.num_fds(), len(daemon.children(recursive=True)))

    def close(self) -> None:
        self._over.set()
        self._pool.shutdown()
        self._embeddings.close()

    def broken_promises(self) -> list[str]:
        said = self.process.query("SELECT text FROM memories WHERE kind = 'message' AND own")
        kept = Counter(text.split()[-1] for [text] in said)
        forgotten = [order for order in self.orders.acknowledged if kept[order] != 1]
        return self.orders.broken_promises() + [f"{order} is in memory {kept[order]} times" for order in forgotten]

    # The people

    def _order(self) -> tuple[str, str]:
        order = f"{self._chance.choices(list(KINDS), list(KINDS.values()))[0]}{next(self._numbers)}"
        name, doing, thing = map(self._chance.choice, (NAMES, DOINGS, THINGS))
        return order, f"My {name} {doing} {thing}. {order}"

    def _converse(self, order: str, text: str) -> float:
        """Returns the seconds until the reply. Like a platform, it offers a message until that is acknowledged."""
        person, answered, started = self._free.get(), self._answered[order], time.perf_counter()
        while (status := self.orders.offer(order, person, text)) != 202 or self._goes_wrong("messages redelivered"):
            self.faults["messages refused for the full disk"] += status == 503
            assert not self._over.wait(0.1)
        while not answered.wait(1):
            assert time.perf_counter() < started + PATIENCE and not self._over.is_set(), f"{order} got no answer"
        self._free.put(person)
        return time.perf_counter() - started

    # The model and the platform

    def _goes_wrong(self, fault: str) -> bool:
        wrong = self._flaky.random() < FLAKY
        self.faults[fault] += wrong
        return wrong

    def _model(self, body: dict) -> object:
        model = self.process.model
        for record in (model.requests, model.bodies, model.headers, self._embeddings.texts):  # gigabytes, if kept
            record.clear()
        if self._goes_wrong("model calls failed"):
            return self._flaky.choice([fails(500), fails(429, headers={"Retry-After": "1"}), b"<html>", Drop])
        return obey(body)

    def _platform(self, message) -> Answer | None:
        trouble = self._goes_wrong("deliveries failed") and self._flaky.choice(["busy", "lost", "unconfirmed"])
        if trouble == "busy":
            return Answer(status=503)
        if trouble == "unconfirmed":
            self.process.platform.accepted.append(message)
        if trouble:
            raise Drop
        for order in message.answers:
            self._answered[order].set()
        return None

    # The machine

    def _kill(self) -> None:
        time.sleep(self._chance.uniform(0, 0.05))
        self._cpu_of_the_killed = self._cpu()
        self.process.kill()
        self.faults["kills"] += 1
        self.process.start()

    def _fill_disk(self, seconds: float) -> None:
        """The store's log has room of its own for a while, so the time counts from the first refusal."""
        disk = self.process.home.root.parent
        with _filled(disk) if disk.is_mount() else no_room(self.process.process.pid):
            while self.orders.offer(f"chat{next(self._numbers)}") == 202:
                time.sleep(0.5)
            until = time.monotonic() + seconds
            while True:  # the six who write may all be waiting for replies, so it goes on offering
                self.faults["messages refused for the full disk"] += (
                    self.orders.offer(f"chat{next(self._numbers)}") == 503
                )
                if time.monotonic() >= until:
                    break
                time.sleep(min(seconds, 0.5))

    def _cpu(self) -> tuple[float, float]:
        """Seconds so far, of the daemon and of its children."""
        daemon = psutil.Process(self.process.process.pid)
        times, (own, children) = daemon.cpu_times(), self._cpu_of_the_killed
        for child in daemon.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                children += sum(child.cpu_times()[:2])
        return own + times.user + times.system, children + times.children_user + times.children_system


@contextmanager
def _filled(disk: Path) -> Iterator[None]:
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file, suppress(OSError):
        while True:
            file.write(bytes(MIB))
    try:
        yield
    finally:
        ballast.unlink()


@contextmanager
def _own_disk(folder: Path) -> Iterator[None]:
    """Makes the folder a file system of its own, if that is allowed."""
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1g", "tmpfs", folder], capture_output=True)
    try:
        yield
    finally:
        if folder.is_mount():
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def _staged(people: int, seed: int) -> Iterator[Soak]:
    with stage() as process, _own_disk(process.home.root.parent), closing(Soak(process, people, seed)) as soak:
        yield soak


def _run(soak: Soak, size: int, kills: int) -> list[Holdings]:
    print("  turns   turn ms   CPU ms  children's     MiB  children's  threads  descriptors  children")
    readings, kills = [], kills // STRETCHES.count("kills")
    for number, trouble in enumerate(STRETCHES, 1):
        if number == BASELINE:
            soak.await_chores()
        pace = soak.pace(size, kills * (trouble == "kills"), FULL_SECONDS * ("disk" in trouble))
        readings.append(held := soak.holdings())
        print(
            f"{number * size:>7,} {pace.turn:>9.0f} {pace.cpu:>8.1f} {pace.children_cpu:>11.1f}"
            f" {held.mib:>7.1f} {held.children_mib:>11.1f} {held.threads:>8} {held.descriptors:>12}"
            f" {held.children:>9}  {trouble}".rstrip(),
            flush=True,
        )
    return readings


def _report_growth(first: Holdings, last: Holdings) -> Iterator[bool]:
    yield report("Memory gained, last stretch to sixth", last.mib - first.mib, "MiB", most=2)
    yield report("  by the children", last.children_mib - first.children_mib, "MiB", most=2)
    for name in ("threads", "descriptors", "children"):
        yield report(f"{name.capitalize()} gained", getattr(last, name) - getattr(first, name), most=0)


def _report_ageing(old: Soak, young: Soak) -> Iterator[bool]:
    rounds = [(old.pace(ROUND_TURNS), young.pace(ROUND_TURNS)) for _ in range(ROUNDS)]
    aged, fresh = (Pace(*map(fmean, zip(*paces, strict=True))) for paces in zip(*rounds, strict=True))
    yield report("Turn time, beside the young daemon's", aged.turn / fresh.turn, "times", most=1.25)
    yield report("CPU time for a turn, the same", aged.cpu / fresh.cpu, "times", most=1.25)
    report("  of the children", aged.children_cpu / fresh.children_cpu, "times")


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    for name, default in {"turns": 10_000, "people": 50, "kills": 40, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    size = given.turns // len(STRETCHES)
    with _staged(given.people, given.seed) as soak:
        process = soak.process
        is_real = process.home.root.parent.is_mount()
        print(f"The full disk is {'a real one, on tmpfs' if is_real else 'a limit on file sizes'}.")
        readings = _run(soak, size, given.kills)
        met = [*_report_growth(readings[BASELINE - 1], readings[-1])]
        with _staged(given.people, given.seed) as young:
            young.pace(YOUNG * size)
            met += _report_ageing(soak, young)
        for fault, times in sorted(soak.faults.items()):
            report(fault.capitalize(), times)
        report("Messages acknowledged", len(soak.orders.acknowledged), least=given.turns)
        report("Replies that say that an outcome is unknown", len(process.sent("outcome is unknown")))
        report("Replies that give up", sum(bool(re.search(GAVE_UP, message.text)) for message in process.sent()))
        report("Promises broken", len(broken := soak.broken_promises()), most=0)
        print(*broken[:20], sep="\n")
    return bool(broken) or not all(met)


if __name__ == "__main__":
    sys.exit(main())
