"""Process-wide settings that keep an idle daemon small. An entry point applies them once."""

import sys

M_ARENA_MAX = -8


def keep_small() -> None:
    # httpx can do without its own command line and its async half, but imports them wherever they are installed.
    # PyYAML does the same with its C parser.
    for unused in ("httpx._main", "anyio", "trio", "yaml.cyaml"):
        sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
    # glibc gives each thread a heap of its own, and each keeps its high-water mark. The GIL makes one enough.
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(M_ARENA_MAX, 1)
