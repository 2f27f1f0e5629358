"""One version of one person's LanceDB table, held ready for queries. Only the child imports it."""

from typing import Any

import numpy as np
import pyarrow as pa

from office.models.embeddings import Embedded, Matrix
from office.recall.ranking import NEARBY, SEEDS

LARGE = 8_000_000
"""Numbers in a table's vectors (32 MB). Fewer are scanned in memory, exactly. More get an index."""
PROBES = 40
MAX_TOKENS, MAX_QUERY_TOKENS = 64, 24
ECHO = {0: 1.0, -1: 0.95, 1: 0.9, -2: 0.9, 2: 0.85, -3: 0.8, -4: 0.8}
"""What a word's likeness counts for, by how many messages away it stands."""
ECHO_SCALE = 5
"""Brings echoes to the size of the ranking's other clues."""


def schema(size: int) -> Any:
    vector = pa.list_(pa.float32(), size)
    return pa.schema({"id": pa.int64(), "fact": pa.bool_(), "vector": vector, "tokens": pa.binary()})


def to_rows(ids: list[int], facts: list[bool], embedded: Embedded) -> Any:
    """Of each token's vector only the signs are kept, which ranks as well at a 32nd of the size."""
    size = embedded.vectors.shape[1]
    vectors = pa.FixedSizeListArray.from_arrays(embedded.vectors.ravel(), size)
    tokens = [np.packbits(rows[:MAX_TOKENS] > 0, axis=1).tobytes() for rows in embedded.tokens]
    return pa.table([ids, facts, vectors, tokens], schema=schema(size))


class Scan:
    def __init__(self, table: Any, size: int) -> None:
        self._table, self._size = table, size
        small = table.count_rows() * size <= LARGE
        rows = table.search().select(["id", "fact", "tokens", *["vector"] * small]).limit(None).to_arrow()
        self._ids, self._is_fact = rows["id"].to_numpy(), rows["fact"].to_numpy()
        self._tokens = dict(zip(self._ids.tolist(), rows["tokens"].to_pylist(), strict=True))
        self._matrix = rows["vector"].combine_chunks().flatten().to_numpy().reshape(-1, size) if small else None

    def nearest(self, vector: Matrix, limit: int, facts: bool) -> dict[int, float]:
        """Cosines by id, best first."""
        if self._matrix is None:
            query = self._table.search(vector).distance_type("dot").nprobes(PROBES).limit(limit)
            found = (
                (query.where("fact").bypass_vector_index() if facts else query).select(["id", "_distance"]).to_arrow()
            )
            ids, cosines = found["id"].to_numpy(), 1 - found["_distance"].to_numpy()
        else:
            every = (self._matrix @ vector) * (self._is_fact if facts else 1)
            best = np.argsort(-every)[:limit]
            ids, cosines = self._ids[best], every[best]
        return {key: cosine for key, cosine in zip(ids.tolist(), cosines.tolist(), strict=True) if cosine > 0}

    def echoes(self, tokens: Matrix, among: list[int], nearest: dict[int, float]) -> dict[int, float]:
        """How well each of the query's words finds its like in or near each candidate, on average.

        One vector for a whole message blurs a detail that it mentions in passing. Word by word, the detail stands out.
        """
        around = {key + step for key in list(nearest)[:SEEDS] for step in NEARBY}
        candidates = np.array([key for key in around.union(among) if key in self._tokens], dtype=np.int64)
        read = [key for key in np.unique(np.add.outer(candidates, list(ECHO))).tolist() if self._tokens.get(key)]
        if not (read and len(tokens)):
            return {}
        tokens, width = tokens[:MAX_QUERY_TOKENS], (self._size + 7) // 8
        packed = np.frombuffer(b"".join(self._tokens[key] for key in read), np.uint8).reshape(-1, width)
        bits = np.unpackbits(packed, axis=1, count=self._size)
        # In pieces that stay in the processor's cache.
        sums = np.concatenate(
            [bits[start : start + 256].astype(np.float32) @ tokens.T for start in range(0, len(bits), 256)]
        )
        starts = np.cumsum([0, *(len(self._tokens[key]) // width for key in read[:-1])])
        likeness = (2 * np.maximum.reduceat(sums, starts) - tokens.sum(axis=1)) / self._size**0.5
        keys, best = np.array(read), np.zeros((len(candidates), len(tokens)))
        for step, share in ECHO.items():
            rows = np.searchsorted(keys, candidates + step).clip(max=len(keys) - 1)
            best = np.maximum(best, likeness[rows] * share * (keys[rows] == candidates + step)[:, None])
        means = best.mean(axis=1)
        return dict(zip(candidates.tolist(), (ECHO_SCALE * (means - np.median(means))).tolist(), strict=True))
