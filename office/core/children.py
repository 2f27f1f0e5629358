"""Child processes that take their whole process group with them, and die with the daemon."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread
from typing import IO

from office import CODE_ROOT
from office.core.errors import Cancelled, OfficeError

INHERITED = ("HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "USER")
FOR_MODELS = r"(?i)HF_\w+|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|XDG_CACHE_HOME|LD_LIBRARY_PATH|CUDA_\w+|GGML_\w+"
NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
"""Otherwise ONNX Runtime, which runs the embedder and Whisper's voice filter, reports its use to Microsoft."""

# A watcher in the child's group blocks on a pipe that only the daemon holds open. When the pipe closes, because the
# child ended or the daemon did (even by kill -9), it kills the group. PR_SET_PDEATHSIG would reach only one process,
# only on Linux, and would fire when the spawning thread ends. The watcher is forked twice, or a program that waits
# for all of its children would wait for it too.
_LIFELINE = '(trap "" HUP INT TERM; (read _; kill -KILL 0) <"/dev/fd/$0" &) >/dev/null 2>&1; exec "$@"'


class MissingProgram(OfficeError):
    pass


def minimal_environment() -> dict[str, str]:
    """Enough to run a program, and none of the daemon's keys."""
    return {name: os.environ[name] for name in INHERITED if name in os.environ}


def model_environment() -> dict[str, str]:
    """What a child also needs in order to download a model and run it."""
    return {name: value for name, value in os.environ.items() if re.fullmatch(FOR_MODELS, name)} | NO_TELEMETRY


def python_module(module: str, *arguments: str) -> list[str]:
    """The command that runs one of our own modules, from a checkout or an installation, in any folder."""
    ours_first = f"sys.path.insert(0, {str(CODE_ROOT)!r})"  # another version may be installed in this environment
    start = f"import runpy, sys; {ours_first}; runpy.run_module({module!r}, run_name='__main__')"
    return [sys.executable, "-P", "-c", start, *arguments]


class Child:
    """A running program. `env` is added to the minimal environment."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
        stdin: int | IO[bytes] = subprocess.DEVNULL,
        stdout: int | IO[bytes] = subprocess.DEVNULL,
        stderr: int | IO[bytes] = subprocess.DEVNULL,
    ) -> None:
        env = minimal_environment() | dict(env or {})
        program = command[0] if cwd is None or "/" not in command[0] else str(cwd / command[0])
        if not shutil.which(program, path=env.get("PATH")):
            raise MissingProgram(f"The program {command[0]!r} is not installed, or is not on the PATH.")
        watched, lifeline = os.pipe()
        try:
            self.process = subprocess.Popen(
                ["/bin/sh", "-c", _LIFELINE, str(watched), *command],
                env=env,
                cwd=cwd,
                pass_fds=[watched],
                start_new_session=True,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
            )
        except (OSError, ValueError) as error:  # no such folder, too long a command, a NUL in it
            os.close(lifeline)
            raise OfficeError(f"The command could not be started: {error}.") from error
        finally:
            os.close(watched)
        self.ended = Event()
        Thread(target=self._reap, args=[lifeline], name="child", daemon=True).start()

    def stop(self, grace: float = 0) -> None:
        """End it and all that it started: by SIGTERM for `grace` seconds, then by SIGKILL."""
        if grace:
            self._signal(signal.SIGTERM)
            self.ended.wait(grace)
        self._signal(signal.SIGKILL)
        self.ended.wait()

    def _signal(self, number: int) -> None:
        if not self.ended.is_set():
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, number)

    def _reap(self, lifeline: int) -> None:
        self.process.wait()
        self._signal(signal.SIGKILL)
        self.ended.set()
        os.close(lifeline)


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: bytes
    stderr: bytes
    timed_out: bool
    overflowed: bool
    """It wrote more than `max_output`, and was ended for it."""


def run(
    command: Sequence[str],
    *,
    seconds: float,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    cancel: Event | None = None,
    max_output: int = 16 << 20,
    excess: Callable[[int], str | None] | None = None,
) -> Finished:
    """Run a program to its end, or to a limit. Raises Cancelled.

    `excess` is asked about the process id as it runs. A reason from it ends the program, and is added to its stderr.
    """
    if cancel and cancel.is_set():
        raise Cancelled
    child = Child(command, env=env, cwd=cwd, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    stdout, stderr = bytearray(), bytearray()

    def feed(pipe: IO[bytes]) -> None:
        with suppress(BrokenPipeError), pipe:
            pipe.write(stdin)

    def collect(pipe: IO[bytes], into: bytearray) -> None:
        with pipe:
            while len(into) <= max_output and (chunk := os.read(pipe.fileno(), 1 << 16)):
                into += chunk
            if len(into) > max_output:
                child.stop()

    pumps = [
        Thread(target=feed, args=[child.process.stdin], daemon=True),
        Thread(target=collect, args=[child.process.stdout, stdout], daemon=True),
        Thread(target=collect, args=[child.process.stderr, stderr], daemon=True),
    ]
    for pump in pumps:
        pump.start()
    deadline = time.monotonic() + seconds
    timed_out, reason = False, None
    try:
        while not (timed_out or reason or child.ended.wait(0.1)):
            if cancel and cancel.is_set():
                raise Cancelled
            timed_out = time.monotonic() > deadline
            reason = excess(child.process.pid) if excess else None
    finally:
        child.stop()
    for pump in pumps:
        pump.join(1)  # a process that left the group may hold a pipe open for ever
    overflowed = max(len(stdout), len(stderr)) > max_output
    errors = bytes(stderr[:max_output]) + (f"\nStopped: {reason}.\n".encode() if reason else b"")
    return Finished(child.process.returncode, bytes(stdout[:max_output]), errors, timed_out, overflowed)
