"""Idle memory once a chat and the daily chores are over, which is how a daemon spends its day. It takes six minutes."""

import time
from functools import partial
from typing import Any

import psutil

from bench.daemon import TURNS, round_trips
from bench.rig import compile_source, report, scripted, stage, tree_mib
from office.core.chores import FIRST_AFTER
from tests.fakes.provider import calls
from tests.harness import Process, wait_until

ERRANDS = (
    calls("schedule", message="call the dentist", target_time="tomorrow 3pm"),
    calls("schedule", message="take the pills", target_time="every weekday at 8:30"),
    calls("remember", fact="The user is allergic to peanuts."),
    calls("write_file", path="list.txt", content="milk\neggs\n"),
    calls("read_file", path="list.txt"),
    calls("exec", command="wc -l list.txt"),
)


def run_errands(process: Process) -> None:
    """Each kind of tool loads its code at its first use."""
    for errand in ERRANDS:
        process.model.respond = partial(_carry_out, errand)
        turns = process.query("SELECT id FROM turns WHERE ended_at")
        process.post("Please see to this.").raise_for_status()
        wait_until(lambda before=turns: process.query("SELECT id FROM turns WHERE ended_at") != before)
    assert len(process.query("SELECT id FROM calls WHERE state = 'ok'")) == len(ERRANDS)


def _carry_out(errand: object, request: dict[str, Any]) -> object:
    """Memory asks the model too, at any moment, and must not be given the call."""
    return errand if "tools" in request and request["messages"][-1]["role"] == "user" else scripted(request)


def at_rest(process: Process) -> float:
    time.sleep(10)
    wait_until(lambda: not psutil.Process(process.process.pid).children(), 90)
    return tree_mib(process.process.pid)


def main() -> None:
    compile_source()
    with stage() as process:
        process.start(memory={"idle_seconds": 3})
        process.model.respond = scripted
        round_trips(process, [process.url])
        wait_until(lambda: process.query("SELECT 1 FROM state WHERE key LIKE 'chore:%'"), FIRST_AFTER + 30, pause=1)
        report(f"Idle, after {TURNS} turns and the daily chores", at_rest(process), "MiB", most=45)
        run_errands(process)
        report("  and after reminders, a fact, a file and a command", at_rest(process), "MiB", most=45)


if __name__ == "__main__":
    main()
