"""Keeps an idle daemon small."""

import sys
from collections.abc import Callable
from functools import cache

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def keep_small() -> None:
    """Process-wide settings. An entry point applies them once."""
    # httpx can do without its own command line and its async half, but imports them wherever they are installed.
    # PyYAML does the same with its C parser.
    for unused in ("httpx._main", "anyio", "trio", "yaml.cyaml"):
        sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
    if mallopt := _glibc("mallopt"):
        # glibc gives each thread a heap of its own, and each keeps its high-water mark. The GIL makes one enough.
        mallopt(M_ARENA_MAX, 1)
        # Left alone, this rises to the largest block ever freed, and the next file's memory is not given back.
        mallopt(M_MMAP_THRESHOLD, 128 << 10)


def give_back() -> None:
    """Return the heap's free pages to the system. By itself, glibc returns only those at its end."""
    if malloc_trim := _glibc("malloc_trim"):
        malloc_trim(0)


@cache
def _glibc(name: str) -> Callable[..., object] | None:
    import ctypes

    return getattr(ctypes.CDLL(None), name, None) if sys.platform == "linux" else None
