"""Runs one errand through the real daemon, in a fresh home, with a fake chat platform and a fake search engine."""

from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from bench.errands.errand import Errand, Left, Reminder
from memory import Memory
from office.core.workspace import STARTER
from office.pages.page import Page
from scheduler import Scheduler
from tests.fakes.search import FakeServices
from tests.harness import OWNER, TestOffice, wait_until

TURN_SECONDS = 1800
PAUSE = 0.25
"""A busier wait takes the processor from the model."""


@dataclass(frozen=True)
class Run:
    right: bool
    nudged: bool
    """A nudge sent a draft back, or added a correction."""
    transcript: str


def run(errand: Errand, models: dict[str, Any], nudges: bool = True) -> Run:
    with TemporaryDirectory() as folder, FakeServices() as engine, closing(TestOffice(Path(folder) / "home")) as office:
        engine.found["tavily"], office.clock.pause = list(errand.found), PAUSE
        if not nudges:
            office.plugs.append(lambda daemon: daemon.nudges.rules.clear())
        office.start(models=models, language=errand.language, memory={}, search=engine.config())
        _furnish(office, errand)
        for text in errand.says:
            before = len(office.sent())
            office.post(text)
            wait_until(lambda: office.sent()[before:] and office.daemon.workers.idle, TURN_SECONDS, PAUSE)  # noqa: B023
            office.settle()
        answer = "\n".join(message.text for message in office.sent()[before:])
        left = _left(office, len(engine.requests["tavily"]), answer)
        nudged = bool(office.query("SELECT 1 FROM messages WHERE source = 'hint' OR text LIKE '%⚠%'"))
        return Run(errand.is_right(left), nudged, _transcript(office))


def _furnish(office: TestOffice, errand: Errand) -> None:
    toolbox, owner = office.daemon.toolbox, office.daemon.people.get("owner")
    jobs, chat = toolbox.service(Scheduler).jobs, f"webhook:{OWNER}"
    for item in errand.reminders:
        if "*" in item.when:
            jobs.add(owner, chat, item.about, cron=item.when)
        else:
            jobs.add(
                owner,
                chat,
                item.about,
                due=datetime.fromisoformat(f"2026-{item.when}").replace(tzinfo=owner.zone).timestamp(),
            )
    memory = toolbox.service(Memory)
    with office.store.transaction():
        for fact in errand.facts:
            memory.remember(owner, fact)
        office.store.run("DELETE FROM memory_queue")  # they were settled long ago
    if errand.facts:
        memory.vectors.sync(owner.id)
    office.workspace.mkdir(exist_ok=True)
    for name, text in errand.files.items():
        (office.workspace / name).write_text(text, encoding="utf-8")


def _left(office: TestOffice, searches: int, answer: str) -> Left:
    zone = office.daemon.people.get("owner").zone
    texts = {path.name: path.read_text(encoding="utf-8") for path in office.workspace.glob("[!.]*") if path.is_file()}
    starters = {path.name: path.read_text(encoding="utf-8") for path in STARTER.glob("*.md")}
    pages = [msgspec.json.decode(page, type=Page) for [page] in office.query("SELECT page FROM pages ORDER BY rowid")]
    return Left(
        reminders=[
            # A task in place of a reminder is wrong, and so it has no words to match.
            Reminder("" if task else message, _when(zone, *times))
            for message, task, *times in office.query("SELECT message, task, cron, due, until FROM jobs")
        ],
        facts=[
            text for [text] in office.query("SELECT text FROM memories WHERE kind = 'fact' AND replaced_at IS NULL")
        ],
        files={name: text for name, text in texts.items() if starters.get(name) != text},
        charts=[chart for page in pages for chart in page.charts],
        searches=searches,
        tools=[tool for [tool] in office.query("SELECT tool FROM calls")],
        answer=answer,
    )


def _when(zone: ZoneInfo, cron: str, due: float, until: float | None) -> str:
    if not cron:
        return f"{datetime.fromtimestamp(due, zone):%m-%d %H:%M}"
    return f"{cron} until {datetime.fromtimestamp(until, zone):%m-%d}" if until else cron


def _transcript(office: TestOffice) -> str:
    lines = []
    for source, text, calls in office.query("SELECT source, text, calls FROM messages ORDER BY id"):
        made = [f"{call['name']} {call['arguments']}" for call in msgspec.json.decode(calls)]
        lines.append(f"  {source:>6}: {' '.join([text, *made]).strip()}".replace("\n", "\n          "))
    return "\n".join(lines)
