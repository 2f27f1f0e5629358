"""Fits the weights in office/recall/ranking.py on three LoCoMo conversations, and checks them on two others.

    python -m bench.recall_fit locomo.json

See bench/recall.py for the file. The clues that LoCoMo never shows, "fact" and "assistant", are set by hand.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import xiaowang
from bench.recall import FITTED, LIMIT, messages_of, questions_of, samples_in
from memory import Memory
from office.core.home import Home
from office.models.embeddings import Matrix
from office.recall import ranking, transfer

Case = tuple[Matrix, Matrix]
"""One question: each candidate's clues, and its share of the evidence."""


def cases_of(sample: dict[str, Any], folder: Path) -> Iterator[Case]:
    office = xiaowang.build(Home(folder, folder / "config.json"))
    memory, person, messages = office.toolbox.service(Memory), office.people.get("owner"), messages_of(sample)
    assert memory
    memory.take_in(person, transfer.read("\n".join(map(json.dumps, messages)), person)[0])
    memory.vectors.sync(person.id)
    speakers, today = memory.records.speakers(person.id), datetime.now(person.zone).date()
    for question in questions_of(sample, {message["id"] for message in messages}):
        query, look = ranking.understand(question.text, speakers, today), partial(memory.vectors.insist, person.id)
        found = ranking.Ranking(memory.records, person, query, look, LIMIT).candidates()
        clues = np.array([[row[name] for name in ranking.WEIGHTS] for _, row in found], dtype=float)
        yield clues, np.array([question.share_in([item.name]) for item, _ in found])
    office.stop()


def fit(cases: list[Case]) -> Matrix:
    """Newton's method on the softmax loss, with a pull toward zero."""
    weights = np.zeros(cases[0][0].shape[1])
    for _ in range(12):
        slope, curve = weights.copy(), np.eye(len(weights))
        for clues, evidence in cases:
            chances = np.exp((scores := clues @ weights) - scores.max())
            chances /= chances.sum()
            centred = clues - chances @ clues
            slope -= evidence @ centred
            curve += evidence.sum() * (centred.T * chances) @ centred
        step = np.linalg.solve(curve, slope)
        weights -= step / max(np.abs(step).max(), 1)
    return weights.round(1)


def share(cases: list[Case], weights: Matrix) -> float:
    return fmean(evidence[np.argsort(-(clues @ weights))[:LIMIT]].sum() for clues, evidence in cases)


def main() -> None:
    parser = ArgumentParser(description="Fit the ranking's weights.")
    parser.add_argument("file", type=Path)
    fitted: list[Case] = []
    held_out: list[Case] = []
    for number, sample in enumerate(samples_in(parser.parse_args().file)):
        with TemporaryDirectory() as folder:
            (fitted if number < FITTED else held_out).extend(cases_of(sample, Path(folder)))
    weights = fit(fitted)
    print(json.dumps(dict(zip(ranking.WEIGHTS, weights.tolist(), strict=True)), indent=4))
    print(f"Fitted: {share(fitted, weights):.3f}. Held out: {share(held_out, weights):.3f}.")


if __name__ == "__main__":
    main()
