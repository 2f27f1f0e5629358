"""10,000 jobs in a real daemon: its processor time while it waits, and how late they arrive.

One daemon waits while a second one fires, so both figures come from the same two minutes.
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
LEAD_SECONDS = 8


def start(process: Process, count: int, dues: list[float]) -> psutil.Process:
    """With one-shots at `dues`, or else daily jobs half a day away. One is made, and the rest are copies of its row."""
    process.write_config(member_ids=["webhook:*"], timezone="UTC")
    office = xiaowang.build(process.home)
    cron = "" if dues else f"0 {(time.gmtime().tm_hour + 12) % 24} * * *"
    with office.store.transaction():
        jobs = Jobs(office, JobSettings(), lambda: None)
        first = jobs.add(office.people.get("webhook:p0"), "webhook:p0", "job 0", due=min(dues, default=None), cron=cron)
        row = dict(office.store.all("SELECT * FROM jobs")[0])
        for number in range(1, count):
            person, due = f"webhook:p{number % (count // PER_PERSON)}", dues[number] if dues else first.due
            own = {"id": None, "person": person, "chat": person, "message": f"job {number}", "due": due, "wake_at": due}
            office.store.insert("jobs", **row | own)
    office.stop()
    began = time.monotonic()
    daemon = psutil.Process(process.start().process.pid)
    label = f"Start to ready with {count:,} {'one-shot' if dues else 'recurring'} jobs"
    report(label, time.monotonic() - began, "s", most=0.5)
    report("  of which processor time", processor_seconds(daemon), "s")
    return daemon


def processor_seconds(daemon: psutil.Process) -> float:
    return float(sum(daemon.cpu_times()[:2]))


def lateness(process: Process, count: int, seconds: float) -> None:
    arrived: dict[int, float] = {}

    def receive(message: Received) -> None:
        arrived.setdefault(int(message.text.split()[2]), time.time())

    process.platform.respond = receive
    first = time.time() + LEAD_SECONDS
    dues = sorted(first + random.uniform(0, seconds) for _ in range(count))
    daemon = start(process, count, dues)
    before = processor_seconds(daemon)
    time.sleep(max(first + seconds - time.time(), 0))
    wait_until(lambda: len(arrived) == count, seconds=120)
    late = [(arrived[number] - due) * 1000 for number, due in enumerate(dues)]
    report(f"{count:,} reminders in {seconds:.0f} s: delivered", len(process.platform.messages), least=count)
    report("Processor time for each", (processor_seconds(daemon) - before) / count * 1000, "ms")
    report("Lateness, median", statistics.median(late), "ms")
    report("Lateness, 99th percentile", statistics.quantiles(late, n=100)[98], "ms", most=1000)
    report("Lateness, worst", max(late), "ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=10_000, help=f"a multiple of {PER_PERSON}")
    parser.add_argument("--seconds", type=float, default=100, help="the span over which they all come due")
    arguments = parser.parse_args()
    with stage() as waiting, stage() as busy:
        idle = start(waiting, arguments.jobs, [])
        time.sleep(2)
        before, began = processor_seconds(idle), time.monotonic()
        lateness(busy, arguments.jobs, arguments.seconds)
        span = time.monotonic() - began
        report(f"Idle processor time over {span:.0f} s", (processor_seconds(idle) - before) / span * 100, "%", most=0.1)
        report("Idle memory", tree_mib(idle.pid), "MiB")


if __name__ == "__main__":
    main()
