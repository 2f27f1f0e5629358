"""How much of the evidence for a question is in the top 10, through `xiaowang memory import` and `memory search`.

    python -m bench.recall locomo.json

The file is data/locomo10.json from github.com/snap-research/LoCoMo (Maharana et al., 2024; CC BY-NC 4.0). Only its
first five conversations are read. The ranking's weights were fitted on the first three, so the other two are the check.
"""

import json
import re
import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from bench.rig import report
from office import CODE_ROOT
from office.models.embeddings import LocalEmbedder
from office.recall.settings import MemorySettings

LIMIT, CONVERSATIONS, FITTED = 10, 5, 3
CATEGORIES = {1: "several messages", 2: "time", 3: "inference", 4: "one message"}


class Question(NamedTuple):
    text: str
    evidence: set[str]
    category: int

    def share_in(self, found: list[str]) -> float:
        return len(self.evidence.intersection(found)) / len(self.evidence)


def samples_in(file: Path) -> list[dict[str, Any]]:
    return list(json.loads(file.read_bytes())[:CONVERSATIONS])


def messages_of(sample: dict[str, Any]) -> list[dict[str, str]]:
    """Only the text: the captions of shared pictures are left out."""
    talk, messages = sample["conversation"], []
    for session in (key for key in talk if re.fullmatch(r"session_\d+", key)):
        time = datetime.strptime(f"{talk[f'{session}_date_time']} Z", "%I:%M %p on %d %B, %Y %z").replace(tzinfo=None)
        messages += [
            {"id": said["dia_id"], "time": time.isoformat(), "speaker": said["speaker"], "text": said["text"]}
            for said in talk[session]
        ]
    return messages


def questions_of(sample: dict[str, Any], ids: set[str]) -> list[Question]:
    questions = [
        Question(item["question"], set(re.findall(r"D\d+:\d+", " ".join(item["evidence"]))) & ids, item["category"])
        for item in sample["qa"]
    ]
    return [question for question in questions if question.evidence and question.category in CATEGORIES]


def by_the_product(messages: list[dict[str, str]], questions: list[Question]) -> list[list[str]]:
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "chat.jsonl").write_text("\n".join(map(json.dumps, messages)))
        command = [sys.executable, str(CODE_ROOT / "xiaowang.py"), "--home", f"{folder}/home", "memory"]
        subprocess.run([*command, "import", str(file)], check=True, stdout=subprocess.DEVNULL)
        queries = "\n".join(" ".join(question.text.split()) for question in questions)
        output = subprocess.check_output([*command, "search", "--json", "--limit", str(LIMIT)], input=queries.encode())
    return [[item["id"] for item in json.loads(line)] for line in output.splitlines()]


def by_vectors(messages: list[dict[str, str]], questions: list[Question]) -> list[list[str]]:
    embedder = LocalEmbedder(MemorySettings().local_model, Path())
    said = embedder.embed([f"{message['speaker']}: {message['text']}" for message in messages]).vectors
    cosines = embedder.embed([question.text for question in questions]).vectors @ said.T
    return [[messages[index]["id"] for index in row.argsort()[::-1][:LIMIT]] for row in cosines]


def measure(number: int, sample: dict[str, Any]) -> list[tuple[int, int, float, float]]:
    """For each question: its conversation, its category, and the share found by the product and by vectors alone."""
    messages = messages_of(sample)
    questions = questions_of(sample, {message["id"] for message in messages})
    answers = zip(questions, by_the_product(messages, questions), by_vectors(messages, questions), strict=True)
    return [(number, item.category, item.share_in(ours), item.share_in(plain)) for item, ours, plain in answers]


def main() -> None:
    parser = ArgumentParser(description="Recall at 10 on LoCoMo.")
    parser.add_argument("file", type=Path)
    samples = samples_in(parser.parse_args().file)
    names = [sample["sample_id"] for sample in samples]
    print(f"The weights were fitted on {', '.join(names[:FITTED])}. Held out: {', '.join(names[FITTED:])}.", flush=True)
    with ThreadPoolExecutor(CONVERSATIONS) as pool:
        rows = [row for found in pool.map(measure, range(len(samples)), samples) for row in found]
    report(f"Evidence in the top {LIMIT}, {len(rows)} questions", 100 * fmean(row[2] for row in rows), "%", least=77)
    report("  the same, against the aim", 100 * fmean(row[2] for row in rows), "%", least=90)
    report("  on the conversations that it was fitted on", 100 * fmean(row[2] for row in rows if row[0] < FITTED), "%")
    report("  on those that were held out", 100 * fmean(row[2] for row in rows if row[0] >= FITTED), "%")
    for category, name in CATEGORIES.items():
        report(f"  category {category}, {name}", 100 * fmean(row[2] for row in rows if row[1] == category), "%")
    report("Vectors alone", 100 * fmean(row[3] for row in rows), "%")


if __name__ == "__main__":
    main()
