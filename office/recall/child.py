"""The child process that holds LanceDB and the embedder. It reads the store, and keeps each person's vectors in step.

It is sent its settings and then requests, as JSON lines, and answers each request under its id.
"""

import fcntl
import json
import os
import secrets
import shutil
import sqlite3
import sys
from base64 import b64decode
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import lancedb
import msgspec
import numpy as np
import pyarrow as pa
from lancedb.index import IvfSq
from msgspec.structs import replace

from office.core.errors import OfficeError
from office.models.embeddings import ApiEmbedder, LocalEmbedder
from office.recall import manifest as manifests
from office.recall.manifest import Manifest
from office.recall.scan import LARGE, Scan, schema, to_rows
from office.recall.settings import MemorySettings
from office.recall.terms import terms

BATCH = 1024
MAX_FRAGMENTS = 8
MAX_QUERY_TOKENS = 24
OPEN_TABLES, OPEN_SMALL_TABLES = 4, 8
"""The second holds while all together are no larger than one LARGE table. Opening one means reading all of it."""
READERS = 4
UNRELATED = (
    "The train to the coast leaves at noon.",
    "My sister is allergic to peanuts.",
    "Which bank has the lowest interest rate?",
    "He plays the violin on weekends.",
)


class Index:
    def __init__(self, settings: MemorySettings, home: Path, store: Path) -> None:
        self._name, self._home, self._store = settings.embedder, home, store
        api = settings.embedding_api
        self._embedder = ApiEmbedder(api) if api else LocalEmbedder(settings.local_model, home, counts=terms)
        samples = self._embedder.embed(UNRELATED).vectors
        self._size = samples.shape[1]
        self._unrelated = min(float((samples @ samples.T)[np.triu_indices(len(samples), 1)].mean()), 0.9)
        self._scans: dict[Path, tuple[Manifest, Scan]] = {}
        self._opening = Lock()

    def search(self, person: str, text: str, limit: int, facts: bool) -> list[object] | None:
        """None if the vectors are missing or damaged, and need a `sync`."""
        folder = manifests.folder_of(self._home, person)
        if (manifest := manifests.read(folder, self._name)) is None:
            return None
        [vector], [tokens] = self._embedder.embed([text])
        try:
            nearest = self._scan(folder, manifest).nearest(vector, limit, facts)
        except Exception:
            with suppress(BlockingIOError), self._writing(fcntl.LOCK_NB):
                if manifests.read(folder, self._name) == manifest:  # otherwise it was only being rewritten
                    shutil.rmtree(folder)
            return None
        return [nearest, self._unrelated, tokens[:MAX_QUERY_TOKENS].tobytes()]

    def echoes(self, person: str, tokens: str, among: list[int]) -> dict[int, float] | None:
        """Follows a `search`, which gave the `tokens`."""
        folder = manifests.folder_of(self._home, person)
        if (manifest := manifests.read(folder, self._name)) is None:
            return None
        rows = np.frombuffer(b64decode(tokens), np.float32).reshape(-1, self._size)
        return self._scan(folder, manifest).echoes(rows, among)

    def warm(self, person: str) -> None:
        folder = manifests.folder_of(self._home, person)
        if manifest := manifests.read(folder, self._name):
            with suppress(Exception):  # the search that follows deals with damage
                self._scan(folder, manifest)

    def sync(self, person: str, purge: bool) -> None:
        """Add and remove vectors until they match the store. `purge` leaves no old version of a removed one."""
        folder = manifests.folder_of(self._home, person)
        with self._writing(), closing(sqlite3.connect(f"{self._store.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
            [contents] = db.execute(manifests.CONTENTS, [person]).fetchone()
            wanted = {row[0] for row in db.execute("SELECT id FROM memories WHERE person = ?", [person])}
            table, manifest, held = self._table(folder, wanted, purge)
            if extra := held - wanted:
                table.delete(f"id IN ({', '.join(map(str, extra))})")
            missing = sorted(wanted - held)
            for start in range(0, len(missing), BATCH):
                sql = "SELECT id, kind = 'fact', text FROM memories WHERE id IN (SELECT value FROM json_each(?))"
                if rows := db.execute(sql, [json.dumps(missing[start : start + BATCH])]).fetchall():
                    ids, facts, texts = zip(*rows, strict=True)
                    table.add(to_rows(list(ids), list(map(bool, facts)), self._embedder.embed(texts)))
                    manifests.write(folder, replace(manifest, version=table.version))
            self._tidy(table)
            manifests.write(folder, replace(manifest, version=table.version, contents=contents))
        if folder in self._scans:
            self.warm(person)
        pa.default_memory_pool().release_unused()  # or what a write has freed stays with the process

    def _table(self, folder: Path, wanted: set[int], purge: bool) -> tuple[Any, Manifest, set[int]]:
        """The table to add to, and the ids in it. One that cannot be read or is another model's is begun again."""
        manifest, kept = manifests.read(folder, self._name), schema(self._size).empty_table()
        if manifest and manifest.size == self._size:
            with suppress(Exception):
                table = lancedb.connect(folder).open_table(manifest.table)
                if not purge:
                    held = table.search().select(["id"]).limit(None).to_arrow()["id"].to_pylist()
                    return table, replace(manifest, contents=""), set(held)
                rows = table.to_arrow()
                kept = rows.filter(np.isin(rows["id"].to_numpy(), list(wanted)))
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
        manifest = Manifest(self._name, self._size, f"vectors-{secrets.token_hex(4)}")
        return lancedb.connect(folder).create_table(manifest.table, kept), manifest, set(kept["id"].to_pylist())

    def _tidy(self, table: Any) -> None:
        """Many small writes make every query slow until they are merged."""
        if table.stats()["fragment_stats"]["num_fragments"] > MAX_FRAGMENTS:
            table.optimize(cleanup_older_than=timedelta(0))
        if (count := table.count_rows()) * self._size > LARGE and not table.list_indices():
            table.create_index("vector", config=IvfSq("dot", int(count**0.5 / 2), max_iterations=10, sample_rate=64))

    def _scan(self, folder: Path, manifest: Manifest) -> Scan:
        with self._opening:
            opened, scan = self._scans.pop(folder, (None, None))
            if scan is None or opened != manifest:
                scan = Scan(lancedb.connect(folder).open_table(manifest.table), manifest.size)
            self._scans[folder] = manifest, scan
            while len(self._scans) > self._room():
                del self._scans[next(iter(self._scans))]
            return scan

    def _room(self) -> int:
        return OPEN_TABLES if sum(scan.numbers for _, scan in self._scans.values()) > LARGE else OPEN_SMALL_TABLES

    @contextmanager
    def _writing(self, flags: int = 0) -> Iterator[None]:
        """The daemon's child and a command's child take turns."""
        (self._home / "memory_db").mkdir(exist_ok=True)
        with (self._home / "memory_db" / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | flags)
            yield


def main() -> None:
    answers, lock = os.fdopen(os.dup(1), "wb"), Lock()
    os.dup2(2, 1)  # whatever a library prints must not pass for an answer

    def answer(request_id: int, work: Callable[..., object], **arguments: Any) -> Any:
        result = problem = None
        try:
            result = work(**arguments)
        except Exception as error:
            problem = str(error) if isinstance(error, OfficeError | OSError) else f"{type(error).__name__}: {error}"
        with lock:
            answers.write(msgspec.json.encode([request_id, result if request_id else None, problem]) + b"\n")
            answers.flush()
        return result

    settings, home, store = msgspec.json.decode(sys.stdin.readline(), type=tuple[MemorySettings, str, str])
    if index := answer(0, Index, settings=settings, home=Path(home), store=Path(store)):
        readers, writer = ThreadPoolExecutor(READERS), ThreadPoolExecutor(1)
        for line in sys.stdin:
            request_id, name, arguments = msgspec.json.decode(line)
            work = partial(answer, request_id, getattr(index, name), **arguments)
            (writer if name == "sync" else readers).submit(work)


if __name__ == "__main__":
    main()
