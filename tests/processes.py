"""Finding the processes that a test started, by a mark among their arguments."""

import uuid

import psutil


def unique_seconds():
    """An argument for `sleep` that no other process has, and that ends it within a minute whatever happens."""
    return f"59.{uuid.uuid4().int % 10**12}"


def sleepers(seconds):
    return [process for process in psutil.process_iter(["cmdline"]) if process.info["cmdline"] == ["sleep", seconds]]
