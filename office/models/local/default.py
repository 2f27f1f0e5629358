"""Which model serves when the config names none: the larger is right more often, and the smaller fits a small box."""

import os
from contextlib import suppress
from pathlib import Path

from office.core.cache import cache_folder
from office.core.files import slug

AUTO = "auto"
LARGE, SMALL = "ibm-granite/granite-3.3-8b-instruct", "HuggingFaceTB/SmolLM3-3B"
ROOM_FOR_LARGE = 12e9
"""Bytes of memory. It takes about half of that."""
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def default_model() -> str:
    """One that is in the cache goes on serving, so that an upgrade starts no download."""
    fitting = [LARGE, SMALL] if memory_bytes() >= ROOM_FOR_LARGE else [SMALL]
    return next((name for name in fitting if cached_file(name).is_file()), fitting[0])


def cached_file(name: str) -> Path:
    return cache_folder() / "models" / f"{slug(name)}.gguf"


def memory_bytes() -> int:
    total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError):  # without a limit, the file is missing or says "max"
        return min(total, int(CONTAINER_LIMIT.read_bytes()))
    return total
