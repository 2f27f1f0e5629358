"""Idle memory once a chat and the daily chores are over, which is how a daemon spends its day. It takes six minutes."""

import time

from bench.daemon import TURNS, round_trips
from bench.rig import compile_source, report, scripted, stage, tree_mib
from office.core.chores import FIRST_AFTER
from tests.harness import wait_until


def main() -> None:
    compile_source()
    with stage() as process:
        process.start(memory={"idle_seconds": 3})
        process.model.respond = scripted
        round_trips(process, [process.url])
        wait_until(lambda: process.query("SELECT 1 FROM state WHERE key LIKE 'chore:%'"), FIRST_AFTER + 30, pause=1)
        time.sleep(10)
        report(f"Idle, after {TURNS} turns and the daily chores", tree_mib(process.process.pid), "MiB", most=45)


if __name__ == "__main__":
    main()
