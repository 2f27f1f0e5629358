"""Times a cold "hi" through the default local model: a new process, a new home, and the model not in memory.

The first "hi" fills the user's cache folder, which may mean a download of 16 GB. It is timed apart.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ENTRY = Path(__file__).parents[1] / "xiaowang.py"
RUNS = 3
TARGET_SECONDS = 25


def say_hi() -> float:
    with TemporaryDirectory() as home:
        started = time.monotonic()
        command = [sys.executable, str(ENTRY), "--home", home, "chat", "hi"]
        answer = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)
        seconds = time.monotonic() - started
    print(f"{seconds:6.1f} s  {answer.strip()}", flush=True)
    return seconds


def main() -> int:
    print("Filling the cache")
    say_hi()
    print("Cold starts")
    seconds = median(say_hi() for _ in range(RUNS))
    print(f'A cold "hi" takes {seconds:.1f} s (median of {RUNS}; the target is under {TARGET_SECONDS} s)')
    return int(seconds >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
