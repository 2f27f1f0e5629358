"""Lets `python3 xiaowang.py` work on a bare Python. It runs before anything is installed: stdlib only."""

import os
import sys
from importlib.util import find_spec

from office import CODE_ROOT


def ensure_environment(script: str = "start") -> None:
    """In a checkout, hand over to that one of `scripts/` if this Python lacks the dependencies."""
    start = CODE_ROOT / "scripts" / script
    if not all(map(find_spec, ("msgspec", "httpx", "tzlocal", "charset_normalizer", "psutil"))) and start.exists():
        os.execv(start, [str(start), *sys.argv[1:]])
