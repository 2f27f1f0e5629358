"""Start-up, idle memory, latency, a crowd, and the size and stability of requests, beside a bare durable relay."""

import os
import subprocess
import sys
import time
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from threading import Barrier

import psutil

from bench.rig import QUESTION, compile_source, post, report, scripted, stage, tree_mib
from tests.harness import OWNER, Process, wait_until

STARTS, TURNS, CROWD = 7, 100, 200
FILE_MIB = (8, 6, 3)
MEMORY = {"With memory on, as by default": {"idle_seconds": 3}, "With memory off": {"enabled": False}}


@contextmanager
def relay_beside(process: Process) -> Iterator[tuple[int, str]]:
    """Its process id and its address."""
    process.model.respond = scripted
    command = [sys.executable, Path(__file__).with_name("relay.py"), process.home.config_file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as relay:
        try:
            assert relay.stdout
            yield relay.pid, relay.stdout.readline().strip()
        finally:
            relay.kill()


def round_trips(process: Process, urls: list[str]) -> list[float]:
    """Median milliseconds from message in to reply out at each address. They take turns, so noise hits all alike."""
    arrivals: SimpleQueue[float] = SimpleQueue()
    process.platform.respond = lambda message: arrivals.put(time.perf_counter())
    samples: list[list[float]] = [[] for _ in urls]
    for turn in range(TURNS):
        for url, times in zip(urls, samples, strict=True):
            started = time.perf_counter()
            post(url, process.platform.secret, OWNER, QUESTION.format(turn))
            times.append(arrivals.get(timeout=30) - started)
            time.sleep(0.02)  # for what follows a delivery to finish
    return [median(times) * 1000 for times in samples]


def start_up(process: Process) -> None:
    times = []
    for _ in range(STARTS):
        process.kill()
        started = time.perf_counter()
        process.start()
        process.http.get(f"{process.url}/health").raise_for_status()
        times.append(time.perf_counter() - started)
    report("Start to ready, median", median(times), "s", most=0.5)
    time.sleep(2)
    report("Idle, after start", tree_mib(process.process.pid), "MiB", most=45)


def conversation(process: Process) -> None:
    post(process.url, process.platform.secret, OWNER, "hi")
    process.wait_for()
    report('First request for "hi"', len(process.model.bodies[0]), "bytes", most=6300)

    started = time.perf_counter()
    with relay_beside(process) as (pid, url):
        report("The relay: start to ready", time.perf_counter() - started, "s")
        ours, theirs = round_trips(process, [process.url, url])
        report("The relay: idle", tree_mib(pid), "MiB")
    report("The relay: message in to reply out, median", theirs, "ms")
    report("Message in to reply out, median", ours, "ms")
    report("  as a multiple of the relay's", ours / theirs, "times", most=3)

    bodies = [body for body in process.model.bodies if b'"tools"' in body][-TURNS:]
    repeated = sum(len(os.path.commonprefix(pair)) for pair in pairwise(bodies))  # noqa: RUF071 (not paths)
    share = 100 * repeated / sum(map(len, bodies[1:]))
    report(f"Request bytes that repeat the previous prefix, {TURNS} turns", share, "%", least=85)
    time.sleep(2)
    wait_until(lambda: not psutil.Process(process.process.pid).children(), 90)
    report(f"Idle, after {TURNS} turns", tree_mib(process.process.pid), "MiB", most=45)


def with_vectors(process: Process) -> None:
    """In a chat's first 100 turns the memory child is mostly starting. In these, each turn waits for its vectors."""
    process.start(memory={})
    with relay_beside(process) as (_, url):
        round_trips(process, [process.url])
        wait_until(lambda: any(process.home.root.glob("memory_db/*/manifest.json")), 90)
        time.sleep(2)
        ours, theirs = round_trips(process, [process.url, url])
    report("Message in to reply out, median", ours, "ms")
    report("  as a multiple of the relay's", ours / theirs, "times", most=3)


def files(process: Process) -> None:
    process.start()
    for number, size in enumerate(FILE_MIB, 1):
        file = {"kind": "file", "name": "noise.bin", "data": b64encode(os.urandom(size << 20)).decode()}
        process.post("Keep this.", attachments=[file]).raise_for_status()
        wait_until(lambda count=number: len(process.sent()) >= count)
    time.sleep(2)
    report(f"Idle, after files of {sum(FILE_MIB)} MiB in all", tree_mib(process.process.pid), "MiB", most=45)


def crowd(process: Process) -> None:
    process.start(member_ids=["webhook:*"])
    together = Barrier(CROWD)

    def write(number: int) -> int:
        together.wait()
        return post(process.url, process.platform.secret, f"person{number}", "hi")

    started = time.perf_counter()
    with ThreadPoolExecutor(CROWD) as pool:
        accepted = list(pool.map(write, range(CROWD))).count(202)
    wait_until(lambda: len(process.platform.messages) >= accepted, 120)
    report(f"{CROWD} people at once: accepted", accepted, least=CROWD)
    report(f"{CROWD} people at once: answered", len({message.chat for message in process.sent()}), least=CROWD)
    report(f"{CROWD} people at once: until the last answer", time.perf_counter() - started, "s")


def main() -> None:
    compile_source()
    for heading, memory in MEMORY.items():
        print(f"\n{heading}")
        with stage() as process:
            process.config |= {"introduce": True, "memory": memory}
            start_up(process)
            conversation(process)
        for measure in (files, crowd):
            with stage() as process:
                process.config |= {"memory": memory}
                measure(process)
    print("\nWith a search by vectors in every turn")
    with stage() as process:
        with_vectors(process)


if __name__ == "__main__":
    main()
