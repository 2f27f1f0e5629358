"""Warm recall at 10,000 and 100,000 memories, and what memory costs at start-up, on each turn and when idle.

    python -m bench.recall_speed locomo.json [--sizes 500 2000]

See bench/recall.py for the file. Its messages are repeated to fill the store, each time with noise on the real
embedder's vectors, because embedding 100,000 takes minutes. Queries go the whole way, through that embedder.
"""

import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import lancedb
import numpy as np
import psutil

import xiaowang
from bench.daemon import STARTS, round_trips
from bench.recall import LIMIT, messages_of, questions_of, samples_in
from bench.rig import report, scripted, stage, tree_mib
from memory import Memory
from office.models.embeddings import Embedded, LocalEmbedder
from office.recall import manifest, scan
from office.recall.records import Item
from office.recall.settings import MemorySettings
from office.recall.terms import terms
from tests.harness import Process, wait_until

TARGETS = {10_000: 25, 100_000: 100}
IDLE_SECONDS = 3
PER_DAY = 25


def fill(memory: Memory, process: Process, said: list[dict[str, str]], embedded: Embedded, count: int) -> None:
    """The store through the import's own path, and the table by hand. The product then compacts and indexes it."""
    embedder, folder = MemorySettings().embedder, manifest.folder_of(process.home.root, "owner")
    ids = [row[0] for row in process.query("SELECT id FROM memories ORDER BY id")]
    picks = np.arange(count) % len(said)
    vectors = embedded.vectors[picks] + np.random.default_rng(0).normal(0, 0.02, (count, 384)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    rows = scan.to_rows(ids, [False] * count, Embedded(vectors, [embedded.tokens[pick] for pick in picks]))
    lancedb.connect(folder).create_table("vectors", rows)
    manifest.write(folder, manifest.Manifest(embedder, 384, "vectors"))
    memory.vectors.sync("owner")


def warm_recall(
    process: Process, said: list[dict[str, str]], embedded: Embedded, queries: list[str], count: int
) -> None:
    process.write_config(memory={})
    office = xiaowang.build(process.home)
    memory, person = office.toolbox.service(Memory), office.people.get("owner")
    assert memory
    lines = ((number, said[number % len(said)]) for number in range(count))
    items = [Item("message", line["text"], 1.4e9 + n // PER_DAY * 86400, str(n), line["speaker"]) for n, line in lines]
    memory.take_in(person, items)
    fill(memory, process, said, embedded, count)
    times = []
    helped = 0
    memory.search(person, "warming up", 1, strict=True)
    for query in queries:
        started = time.perf_counter()
        matches = memory.search(person, query, LIMIT)
        times.append(1000 * (time.perf_counter() - started))
        helped += any(match.similarity for match in matches)
    office.stop()
    assert helped > len(queries) / 3, "the vectors took no part"  # copies of a few messages can fill their list
    report(f"Warm recall at {count:,} memories, median", median(times), "ms", most=TARGETS.get(count))
    report("  95th percentile", quantiles(times, n=20)[-1], "ms")


def start_up(process: Process) -> None:
    times: dict[bool, list[float]] = {False: [], True: []}
    for enabled in [False, True] * STARTS:
        process.kill()
        started = time.perf_counter()
        process.start(memory={"enabled": enabled, "idle_seconds": IDLE_SECONDS})
        times[enabled].append(time.perf_counter() - started)
    report("Start to ready with memory off, median", median(times[False]), "s")
    report("  with memory on, and that store", median(times[True]), "s", most=0.5)


def idle_again(process: Process, queries: list[str], enabled: bool) -> None:
    process.kill()
    process.start(memory={"enabled": enabled, "idle_seconds": IDLE_SECONDS})
    most = 0.0
    for query in queries[:20]:
        process.post(query)
        time.sleep(0.5 if enabled else 0.1)
        most = max(most, tree_mib(process.process.pid))
    report(f"The process tree in a chat, with memory {'on' if enabled else 'off'}", most, "MiB")
    wait_until(lambda: not psutil.Process(process.process.pid).children(), 60)
    time.sleep(2)
    report("  idle again", tree_mib(process.process.pid), "MiB", most=45)


def each_turn(**memory: Any) -> float:
    with stage() as process:
        process.model.respond = scripted
        process.start(memory=memory)
        round_trips(process, [process.url])  # fills a small store, and lets the child start
        time.sleep(0 if memory else 8)
        return round_trips(process, [process.url])[0]


def main() -> None:
    parser = ArgumentParser(description="Memory's speed and size.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=list(TARGETS), help="numbers of memories")
    arguments = parser.parse_args()
    samples, largest = samples_in(arguments.file), max(arguments.sizes)
    said = [message for sample in samples for message in messages_of(sample)][:largest]
    ids = {message["id"] for message in said}
    queries = [question.text for sample in samples for question in questions_of(sample, ids)][::5][: largest // 10]
    embedded = LocalEmbedder(MemorySettings().local_model, Path(), terms).embed([line["text"] for line in said])
    for count in arguments.sizes:
        with stage() as process:
            warm_recall(process, said, embedded, queries, count)
            if count == largest:
                start_up(process)
                idle_again(process, queries, enabled=True)
                idle_again(process, queries, enabled=False)
    report("Message in to reply out with memory off, median", each_turn(enabled=False), "ms")
    report("  with keywords alone, and a recall on every turn", each_turn(vectors=False), "ms")
    report("  with vectors too", each_turn(), "ms")


if __name__ == "__main__":
    main()
