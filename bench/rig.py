"""What the benchmarks share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.harness import Process


@contextmanager
def stage() -> Iterator[Process]:
    """A fresh home folder between a fake model and a fake platform. `start` runs the real daemon on it."""
    with TemporaryDirectory() as folder, closing(Process(Path(folder).resolve() / "home", quiet=True)) as process:
        yield process


def tree_mib(pid: int) -> float:
    """The resident memory of a process and all of its descendants."""
    root, total = psutil.Process(pid), 0
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / (1 << 20)


def report(label: str, value: float, unit: str = "", *, most: float | None = None, least: float | None = None) -> None:
    line = f"{label:<58} {value:>10,.{0 if isinstance(value, int) else 2}f} {unit:<6}"
    if most is not None:
        line += f" target <= {most:,g}: {'met' if value <= most else 'MISSED'}"
    if least is not None:
        line += f" target >= {least:,g}: {'met' if value >= least else 'MISSED'}"
    print(line.rstrip(), flush=True)
