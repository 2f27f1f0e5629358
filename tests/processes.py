"""Finding the processes that a test started, by a mark among their arguments."""

import time
import uuid

import psutil


def unique_seconds():
    """An argument for `sleep` that no other process has, and that ends it within a minute whatever happens."""
    return f"59.{uuid.uuid4().int % 10**12}"


def sleepers(seconds):
    return [process for process in psutil.process_iter(["cmdline"]) if process.info["cmdline"] == ["sleep", seconds]]


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
