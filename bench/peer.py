"""Us beside nanobot-ai, in one run: the same messages, the same scripted model, and each measurement taken in turns.

The first run installs the peer and the embedder in the user's cache folder. It reads /proc, so it needs Linux.
"""

import re
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from statistics import median

import psutil

from bench.peer_nanobot import Nanobot
from bench.rig import ANSWER, QUESTION, compile_source, post, scripted, stage, tree_mib
from office.models.embeddings import LocalEmbedder
from office.recall.settings import MemorySettings
from tests.harness import OWNER, Process, wait_until

STARTS, WARM_UP, TURNS = 5, 30, 100
"""The warm-up outgrows our window, so that every measured turn searches memory by keywords and vectors."""
PAUSE = 0.1
"""Seconds after a reply, so that what one side does then is not counted against the other."""
IDLE_SECONDS = 10
"""The only memory setting that is not the default, which would make the run wait five minutes for the child to exit."""


class Xiaowang:
    name = "xiaowang"

    def __init__(self, process: Process, on_reply: Callable[[str], None]) -> None:
        self._stage, self.kill = process, process.kill
        process.config |= {"introduce": True, "memory": {"idle_seconds": IDLE_SECONDS}}
        process.platform.respond = lambda message: on_reply(message.text)

    def start(self) -> None:
        self.process = self._stage.start().process
        self._stage.http.get(f"{self._stage.url}/health").raise_for_status()

    def say(self, text: str) -> None:
        post(self._stage.url, self._stage.platform.secret, OWNER, text)


Side = Xiaowang | Nanobot


class Match:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._replies: SimpleQueue[tuple[str, float]] = SimpleQueue()
        process.model.respond = scripted
        process.model.flavour = "anthropic"  # the default has every provider's rules, and the peer is not told of them
        self.ours = Xiaowang(process, self._hear)
        self.theirs = Nanobot(process.home.root.with_name("peer"), process.model, self._hear)

    def run(self) -> None:
        print(f"{'':<50} {self.ours.name:>10} {self.theirs.name:>14} {'':<6} {'theirs/ours':>11}")
        self._each(self._start)  # the first start also makes the home folder
        self._row("Start to ready, median", "s", [self._each(self._start) for _ in range(STARTS)], least=4)
        time.sleep(3)
        self._row("Idle, after start", "MiB", [self._each(_resident)], least=2.2)
        self._row('First request for "hi"', "bytes", [self._each(self._first_request)], least=5)
        self._row(f"Message in to reply out, first {WARM_UP} turns, median", "ms", self._talk(range(WARM_UP)))
        wait_until(lambda: any(self._process.home.root.glob("memory_db/*/manifest.json")), 120)
        self._row(f"Warm turn, the next {TURNS}, median", "ms", self._talk(range(WARM_UP, WARM_UP + TURNS)), least=5)
        self._row("Peak, children counted", "MiB", [self._each(_peak)])
        self._row("Just after the turns, children counted", "MiB", [self._each(_resident)])
        wait_until(lambda: not psutil.Process(self.ours.process.pid).children(), 90)
        time.sleep(2)
        self._row("Idle, after the turns", "MiB", [self._each(_resident)], least=2.2)

    def close(self) -> None:
        self.theirs.close()

    def _each(self, measure: Callable[[Side], float]) -> tuple[float, float]:
        return measure(self.ours), measure(self.theirs)

    def _start(self, side: Side) -> float:
        side.kill()
        time.sleep(1)  # for the other side to finish what it does once it is ready
        started = time.perf_counter()
        side.start()
        return time.perf_counter() - started

    def _first_request(self, side: Side) -> int:
        before = len(self._process.model.bodies)
        self._turn(side, "hi")
        return len(self._process.model.bodies[before])

    def _talk(self, turns: range) -> list[tuple[float, float]]:
        return [(self._turn(self.ours, text), self._turn(self.theirs, text)) for text in map(QUESTION.format, turns)]

    def _turn(self, side: Side, text: str) -> float:
        started = time.perf_counter()
        side.say(text)
        reply, arrived = self._replies.get(timeout=60)
        assert reply.startswith(ANSWER.strip()), f"{side.name} did not pass on the model's answer: {reply}"
        time.sleep(PAUSE)
        return 1000 * (arrived - started)

    def _hear(self, reply: str) -> None:
        self._replies.put((reply, time.perf_counter()))

    def _row(self, label: str, unit: str, samples: list[tuple[float, float]], least: float | None = None) -> None:
        ours, theirs = map(median, zip(*samples, strict=True))
        digits = {"bytes": 0, "s": 2}.get(unit, 1)
        verdict = f"  target >= {least:g}: {'met' if theirs / ours >= least else 'MISSED'}" if least else ""
        print(f"{label:<50} {ours:>10,.{digits}f} {theirs:>14,.{digits}f} {unit:<6} {theirs / ours:>11.2f}{verdict}")


def _resident(side: Side) -> float:
    return tree_mib(side.process.pid)


def _peak(side: Side) -> float:
    """The kernel's high-water marks of the process and its descendants, added up. Sampling would miss a spike."""
    root = psutil.Process(side.process.pid)
    reports = [Path(f"/proc/{process.pid}/status").read_text() for process in [root, *root.children(recursive=True)]]
    return sum(map(int, re.findall(r"VmHWM:\s*(\d+)", "".join(reports)))) / 1024


def main() -> None:
    compile_source()
    LocalEmbedder(MemorySettings().local_model, Path())  # downloads it, if need be, before anything is timed
    with stage() as process, closing(Match(process)) as match:
        match.run()


if __name__ == "__main__":
    main()
