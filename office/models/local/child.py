"""How the daemon talks to the children that fetch and serve the model: a job in, JSON lines out."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from threading import Event, Thread
from typing import IO, Any

from office.core.children import Child, model_environment, python_module
from office.core.errors import Cancelled, OfficeError
from office.core.text import shorten

Report = Callable[..., None]


def require(*packages: str) -> None:
    if missing := [package for package in packages if not find_spec(package)]:
        raise OfficeError(
            f"It needs {', '.join(missing)}. Run scripts/start, or: {sys.executable} -m pip install {' '.join(missing)}"
        )


def start(
    module: str, job: dict[str, Any], cancel: Event, heard: Callable[[dict[str, Any]], None]
) -> tuple[Child, Any]:
    """Run one of this package's modules until it reports its result. Its other reports go to `heard`."""
    env = model_environment()
    with TemporaryFile() as errors:
        command = python_module(f"{__package__}.{module}")
        child = Child(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors)
        try:
            assert child.process.stdin and child.process.stdout
            with suppress(BrokenPipeError), child.process.stdin as pipe:
                pipe.write(json.dumps(job).encode())
            for report in _reports(child.process.stdout, cancel):
                if "error" in report:
                    raise OfficeError(report["error"])
                if "result" in report:
                    return child, report["result"]
                heard(report)
            child.ended.wait()
            errors.seek(0)
            last_words = shorten(" ".join(errors.read().decode(errors="replace").splitlines()[-8:]), 800)
            raise OfficeError(f"Its process ended with status {child.process.returncode}. {last_words}")
        except BaseException:
            child.stop()
            raise


def work(do: Callable[[dict[str, Any], Report], None]) -> None:
    """The child's side. Whatever its libraries print goes to stderr, so that stdout holds only reports."""
    reports = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def report(**fields: object) -> None:
        print(json.dumps(fields), file=reports, flush=True)

    try:
        do(json.load(sys.stdin), report)
    except (OfficeError, OSError, ValueError) as error:
        report(error=str(error))


def _reports(pipe: IO[bytes], cancel: Event) -> Iterator[dict[str, Any]]:
    lines: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        with pipe:
            for line in pipe:
                lines.put(line)
        lines.put(b"")

    Thread(target=read, name="local-reports", daemon=True).start()
    while not cancel.is_set():
        with suppress(Empty):
            if not (line := lines.get(timeout=0.1)):
                return
            yield json.loads(line)
    raise Cancelled
