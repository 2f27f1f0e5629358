"""Process-wide settings that keep an idle daemon small. An entry point applies them once."""

import sys

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def keep_small() -> None:
    # httpx can do without its own command line and its async half, but imports them wherever they are installed.
    # PyYAML does the same with its C parser.
    for unused in ("httpx._main", "anyio", "trio", "yaml.cyaml"):
        sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            # glibc gives each thread a heap of its own, and each keeps its high-water mark. The GIL makes one enough.
            mallopt(M_ARENA_MAX, 1)
            # Left alone, this rises to the largest block ever freed, and the next file's memory is not given back.
            mallopt(M_MMAP_THRESHOLD, 128 << 10)
