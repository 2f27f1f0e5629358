"""One version of one person's LanceDB table, held ready for queries. Only the child imports it."""

from statistics import median
from typing import Any

import numpy as np
import pyarrow as pa

from office.models.embeddings import Embedded, Matrix

LARGE = 8_000_000
"""Numbers in a table's vectors (32 MB). Fewer are scanned in memory, exactly. More get an index."""
PROBES = 40
MAX_TOKENS = 64
ECHO = {0: 1.0, -1: 0.95, 1: 0.9, -2: 0.9, 2: 0.85, -3: 0.8, -4: 0.8}
"""What a word's likeness counts for, by how many messages away it stands."""
ECHO_SCALE = 5
"""Brings echoes to the size of the ranking's other clues."""
PIECE = 128
"""The tokens that are compared at once. So many stay in the processor's cache and, unpacked at 384
dimensions, below the size from which the child maps each block afresh."""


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
        self.numbers = table.count_rows() * size
        small = self.numbers <= LARGE
        self._table: Any = None if small else table
        self._size = size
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

    def echoes(self, tokens: Matrix, among: list[int]) -> dict[int, float]:
        """How well each of the query's words finds its like in or near each candidate, on average.

        One vector for a whole message blurs a detail that it mentions in passing. Word by word, the detail stands out.
        """
        candidates = [key for key in among if key in self._tokens]
        near = np.add.outer(list(ECHO), candidates)
        read = sorted(filter(self._tokens.get, set(near.ravel().tolist())))
        if not read:
            return {}
        likeness, keys = self._likeness(tokens, read), np.array(read)
        rows = keys[:-1].searchsorted(near)
        shares = np.array(list(ECHO.values()))[:, None] * (keys[rows] == near)
        means = (likeness[rows] * shares[:, :, None]).max(axis=0, initial=0).mean(axis=1)
        return dict(zip(candidates, (ECHO_SCALE * (means - median(means.tolist()))).tolist(), strict=True))

    def _likeness(self, tokens: Matrix, keys: list[int]) -> Matrix:
        """For each of these messages, and each token, how close the message's closest token is."""
        signs, width = [self._tokens[key] for key in keys], (self._size + 7) // 8
        packed = np.frombuffer(b"".join(signs), np.uint8).reshape(-1, width)
        columns = tokens.T.copy()  # of a transposed view, BLAS would make a copy for every piece
        bits, sums = np.empty((PIECE, self._size), np.float32), []
        for piece in (packed[start : start + PIECE] for start in range(0, len(packed), PIECE)):
            bits[: len(piece)] = np.unpackbits(piece, axis=1, count=self._size)
            sums.append(bits[: len(piece)] @ columns)
        starts = np.cumsum([0, *map(len, signs[:-1])]) // width
        closest = np.maximum.reduceat(np.concatenate(sums), starts)
        likeness: Matrix = (2 * closest - tokens.sum(axis=1)) / self._size**0.5
        return likeness
