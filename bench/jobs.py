"""10,000 jobs in a real daemon: its processor time while it waits, and how late they arrive.

Lateness is taken where the message is received, so it includes the commit, the outbox and HTTP.
"""

import argparse
import random
import statistics
import time

import psutil

import xiaowang
from bench.rig import report, stage, tree_mib
from office.jobs.book import Jobs, JobSettings
from tests.fakes.receiver import Received
from tests.harness import Process, wait_until

PER_PERSON = 100
IDLE_SECONDS = 65
"""Longer than the scheduler's longest sleep, so that it wakes at least once."""
LEAD_SECONDS = 15


def fill(process: Process, count: int, dues: list[float]) -> None:
    """One-shots at `dues`, and daily jobs half a day away for the rest."""
    office = xiaowang.build(process.home)
    jobs, hour = Jobs(office, JobSettings(), lambda: None), (time.gmtime().tm_hour + 12) % 24
    with office.store.transaction():
        for number in range(count):
            person = office.people.get(f"webhook:p{number % (count // PER_PERSON)}")
            if number < len(dues):
                jobs.add(person, person.id, f"job {number}", due=dues[number])
            else:
                jobs.add(person, person.id, f"job {number}", cron=f"{number % 60} {hour} * * *")
    office.stop()


def idle(count: int) -> None:
    with stage() as process:
        process.write_config(member_ids=["webhook:*"], timezone="UTC")
        fill(process, count, [])
        began = time.monotonic()
        daemon = psutil.Process(process.start().process.pid)
        report(f"Start to ready with {count:,} recurring jobs", time.monotonic() - began, "s")
        time.sleep(2)
        before = sum(daemon.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        report("Idle processor time", (sum(daemon.cpu_times()[:2]) - before) / IDLE_SECONDS * 100, "%", most=0.1)
        report("Idle memory", tree_mib(daemon.pid), "MiB")


def lateness(count: int, seconds: float) -> None:
    with stage() as process:
        arrived: dict[int, float] = {}

        def receive(message: Received) -> None:
            arrived.setdefault(int(message.text.split()[2]), time.time())
            process.platform.attempts.clear()  # the fake compares each post with all before it

        process.platform.respond = receive
        process.write_config(member_ids=["webhook:*"], timezone="UTC")
        first = time.time() + LEAD_SECONDS
        dues = [first + random.uniform(0, seconds) for _ in range(count)]
        fill(process, count, dues)
        daemon = psutil.Process(process.start().process.pid)
        before = sum(daemon.cpu_times()[:2])
        time.sleep(max(first + seconds - time.time(), 0))
        wait_until(lambda: len(arrived) == count, seconds=120)
        late = [(arrived[number] - due) * 1000 for number, due in enumerate(dues)]
        report(f"{count:,} reminders in {seconds:.0f} s: delivered", len(process.platform.messages), least=count)
        report("Processor time for each", (sum(daemon.cpu_times()[:2]) - before) / count * 1000, "ms")
        report("Lateness, median", statistics.median(late), "ms")
        report("Lateness, 99th percentile", statistics.quantiles(late, n=100)[98], "ms", most=1000)
        report("Lateness, worst", max(late), "ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=10_000, help=f"a multiple of {PER_PERSON}")
    parser.add_argument("--seconds", type=float, default=150, help="the span over which they all come due")
    parser.add_argument("--only", choices=["idle", "lateness"])
    arguments = parser.parse_args()
    if arguments.only != "lateness":
        idle(arguments.jobs)
    if arguments.only != "idle":
        lateness(arguments.jobs, arguments.seconds)


if __name__ == "__main__":
    main()
