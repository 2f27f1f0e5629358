"""What the benchmarks share."""

import compileall
import json
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from office import CODE_ROOT
from tests.fakes.provider import says
from tests.harness import Process

QUESTION = "Turn {}: what would you cook tonight, given what I told you before?"
ANSWER = "I would make a lentil soup with carrots and cumin: it takes half an hour, and keeps well for tomorrow. " * 2


@contextmanager
def stage() -> Iterator[Process]:
    """A fresh home folder between a fake model and a fake platform. `start` runs the real daemon on it."""
    with TemporaryDirectory() as folder, closing(Process(Path(folder).resolve() / "home", quiet=True)) as process:
        yield process


def compile_source() -> None:
    """As an installation has it."""
    compileall.compile_dir(CODE_ROOT, maxlevels=0, quiet=1)
    compileall.compile_dir(CODE_ROOT / "office", quiet=1)


def scripted(request: dict[str, Any]) -> dict[str, Any]:
    """The model's answer. A request with no tools is memory's, which asks for facts."""
    return says(ANSWER if "tools" in request else '{"facts": []}')


def post(url: str, secret: str, sender: str, text: str) -> int:
    connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
    body = json.dumps({"id": secrets.token_hex(8), "sender": sender, "text": text}).encode()
    connection.request("POST", "/", body, {"Authorization": f"Bearer {secret}"})
    status = connection.getresponse().status
    connection.close()
    return status


def tree_mib(pid: int) -> float:
    """The resident memory of a process and all of its descendants."""
    root, total = psutil.Process(pid), 0
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / (1 << 20)


def report(label: str, value: float, unit: str = "", *, most: float | None = None, least: float | None = None) -> bool:
    """Whether the figure meets its target."""
    line = f"{label:<58} {value:>10,.{0 if isinstance(value, int) else 2}f} {unit:<6}"
    if most is not None:
        line += f" target <= {most:,g}: {'met' if value <= most else 'MISSED'}"
    if least is not None:
        line += f" target >= {least:,g}: {'met' if value >= least else 'MISSED'}"
    print(line.rstrip(), flush=True)
    return (most is None or value <= most) and (least is None or value >= least)
