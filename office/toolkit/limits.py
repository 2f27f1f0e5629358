"""How much of the machine a command may take, in the sandbox or out of it."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

MAX_SECONDS = 300
MAX_MEMORY = 1 << 30
MAX_FILE = 1 << 30
MAX_TMP = 128 << 20
MAX_OUTPUT = 1 << 20
MAX_PROCESSES = 128
MAX_THREADS = 512

# Python, because shells disagree on ulimit's letters and units, and preexec_fn is unsafe beside threads.
_LAUNCHER = """
import os, resource, signal, sys
for name, most in {limits}.items():
    try:
        resource.setrlimit(getattr(resource, name), (most, most))
    except (ValueError, OSError):
        pass  # it is lower already, or macOS does not take this one
for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
    signal.signal(ignored_by_python, signal.SIG_DFL)
os.closerange(3, 1 << 16)  # the lifeline, which a command could otherwise hold open
os.nice(10)
try:
    os.execvp(sys.argv[1], sys.argv[1:])
except OSError as error:
    print(sys.argv[1] + ":", error.strerror, file=sys.stderr)
    sys.exit(127)
"""


def limited(command: Sequence[str]) -> list[str]:
    """The command, under the limits that the kernel keeps for each process."""
    limits = {
        "RLIMIT_CORE": 0,
        "RLIMIT_DATA": MAX_MEMORY,
        "RLIMIT_FSIZE": MAX_FILE,
        "RLIMIT_NPROC": _threads_of_this_user() + MAX_THREADS,  # the kernel may count the user's other programs too
    }
    return [sys.executable, "-I", "-S", "-c", _LAUNCHER.format(limits=limits), *command]


def excess(pid: int) -> str | None:
    """What a process and its descendants have too much of, together.

    The kernel's limits are not enough: they do not add memory up, count no processes for root, and no memory on macOS.
    """
    import psutil

    try:
        leader = psutil.Process(pid)
        family = [leader, *leader.children(recursive=True)]
    except psutil.Error:
        return None
    if len(family) > MAX_PROCESSES:
        return f"it ran more than {MAX_PROCESSES} processes"
    memory = 0
    for process in family:
        with suppress(psutil.Error):
            memory += process.memory_info().rss
    return f"it used more than {MAX_MEMORY >> 20} MiB of memory" if memory > MAX_MEMORY else None


def _threads_of_this_user() -> int:
    import psutil

    threads = 0
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            threads += process.num_threads() if process.uids().real == os.getuid() else 0
    return threads
