"""How far the daemon's memory rises while it sends a 45 MB file through Telegram, and receives one of 19 MB.

The daemon runs as its own process, on a fake of Telegram. Run it as `python -m bench.media_memory`.
"""

import os
import time
from collections.abc import Callable
from threading import Event, Thread

from bench.rig import report, stage, tree_mib
from office.core.clock import Clock
from tests.fakes.telegram import FakeTelegram
from tests.harness import Process, wait_until

TARGET_MIB = 10


def rise(pid: int, work: Callable[[], object]) -> float:
    """The peak of the process tree's memory during some work, over what it was before."""
    samples, done = [tree_mib(pid)], Event()

    def sample() -> None:
        while not done.wait(0.002):
            samples.append(tree_mib(pid))

    sampler = Thread(target=sample)
    sampler.start()
    try:
        work()
    finally:
        done.set()
        sampler.join()
    return max(samples) - samples[0]


def converse(process: Process, telegram: FakeTelegram, update: object) -> None:
    process.model.says(answer := f"answer {len(telegram.shown)}")
    telegram.deliver(update)
    wait_until(lambda: any(answer in text for text in telegram.texts()), 120)


def send(process: Process, telegram: FakeTelegram, size: int) -> float:
    (process.workspace / f"{size}.bin").write_bytes(data := os.urandom(size))
    process.model.calls("send_file", path=f"{size}.bin")

    def work() -> None:
        converse(process, telegram, telegram.say("send me the file"))
        wait_until(lambda: any(item.data == data for item in telegram.shown), 120)

    return rise(process.process.pid, work)


def receive(process: Process, telegram: FakeTelegram, size: int) -> float:
    update = telegram.share("file", data := os.urandom(size), f"{size}.bin")
    risen = rise(process.process.pid, lambda: converse(process, telegram, update))
    [stored] = (process.workspace / "received").glob(f"{size}-*")
    assert stored.read_bytes() == data
    return risen


def main() -> None:
    for label, move, size in [("Sending 45 MB", send, 45_000_000), ("Receiving 19 MB", receive, 19_000_000)]:
        with stage() as process, FakeTelegram(Clock()) as telegram:
            process.start(
                owner_ids=[f"telegram:{telegram.owner}"],
                messaging={"telegram": telegram.config()},
                memory={"enabled": False},  # its child process starts on a turn, and is no part of this figure
            )
            converse(process, telegram, telegram.say("hi"))
            time.sleep(1)
            report(f"{label} through Telegram raises memory by", move(process, telegram, size), "MiB", most=TARGET_MIB)


if __name__ == "__main__":
    main()
