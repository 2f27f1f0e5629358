from contextlib import closing

import lancedb
import msgspec
import numpy as np
import pytest

from office.models.embeddings import Embedded, EmbeddingApi
from office.recall import child, manifest, ranking, scan
from office.recall.settings import MemorySettings

SIZE = 20


def table_of(folder, tokens):
    embedded = Embedded(np.ones((len(tokens), SIZE), np.float32), list(tokens.values()))
    return lancedb.connect(folder).create_table("vectors", scan.to_rows(list(tokens), [False] * len(tokens), embedded))


def test_an_echo_is_each_word_s_best_likeness_in_or_near_a_message(tmp_path):
    chance = np.random.default_rng(0)
    tokens = {key: chance.normal(size=(key % 7 * 9, SIZE)) for key in [*range(256, 290), 518, 770, 771]}
    query, known = chance.normal(size=(3, SIZE)).astype(np.float32), [771, 256, 259, 270, 518, 289]

    def best(key, word):
        near = [(share, token) for step, share in scan.ECHO.items() for token in tokens.get(key + step, [])]
        return max([0, *(share * np.sign(token) @ word / SIZE**0.5 for share, token in near)])

    means = np.array([np.mean([best(key, word) for word in query]) for key in known])
    expected = dict(zip(known, scan.ECHO_SCALE * (means - np.median(means)), strict=True))
    held = scan.Scan(table_of(tmp_path, tokens), SIZE)
    assert held.echoes(query, [*known, 9999]) == pytest.approx(expected, abs=1e-4)
    assert held.echoes(query, [518]) == held.echoes(query, [9999]) == {}


@pytest.mark.parametrize(("count", "room", "opened"), [(6, 6 * SIZE, 6), (6, 3 * SIZE, 12), (9, 9 * SIZE, 18)])
def test_the_tables_of_a_few_people_stay_open_while_they_are_small(
    tmp_path, embeddings, monkeypatch, count, room, opened
):
    settings, scans = MemorySettings(embedding_api=msgspec.convert(embeddings.settings(), EmbeddingApi)), []
    people = [f"person{number}" for number in range(count)]
    for person in people:
        table_of(folder := manifest.folder_of(tmp_path, person), {256: np.ones((1, SIZE))})
        manifest.write(folder, manifest.Manifest(settings.embedder, SIZE, "vectors"))
    monkeypatch.setattr(child, "LARGE", room)
    monkeypatch.setattr(child, "Scan", lambda *given: scans.append(scan.Scan(*given)) or scans[-1])
    index = child.Index(settings, tmp_path, tmp_path / "office.db")
    with closing(index._embedder._http):
        for person in people * 2:
            index.warm(person)
    assert len(scans) == opened


@pytest.mark.parametrize(
    ("echoes", "first"), [({"256": 1, "512": -1}, "i0"), ({"256": -1, "512": 1}, "i1"), (None, "i1")]
)
def test_echoes_decide_between_equal_matches_and_may_fail_to_come(plain, echoes, first):
    plain.knows("The key is in the shed", "The key is in the car")
    answers = {"search": [{"256": 0.5, "512": 0.5}, 0, "tokens"], "echoes": echoes}
    query = ranking.understand("key", (), plain.owner.day(0))
    found = ranking.Ranking(plain.memory.records, plain.owner, query, lambda name, **_: lambda: answers[name], 5)
    assert [match.item.name for match in found.best()] == [first, {"i0": "i1", "i1": "i0"}[first]]
