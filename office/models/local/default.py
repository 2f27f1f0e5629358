"""Which model serves when the config names none: the larger is right more often, and the smaller fits a small box."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from office.core.cache import cache_folder
from office.core.files import slug

AUTO = "auto"
LARGE, SMALL = "ibm-granite/granite-3.3-8b-instruct", "HuggingFaceTB/SmolLM3-3B"
MEMORY_FOR_LARGE, DISK_FOR_LARGE = 12e9, 23e9
"""In bytes. It takes about half of that memory, and that disk while its original weights are converted."""
CGROUPS, OWN_CGROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
LIMIT_FILES = {"": ("memory.max", "memory.high"), "memory": ("memory.limit_in_bytes",)}
"""By controller: cgroup v2 names none, and v1 has a tree for each."""


def default_model() -> str:
    """One that is in the cache, or on its way there, is kept to, so that an upgrade starts no other download."""
    if memory_bytes() < MEMORY_FOR_LARGE:
        return SMALL
    for suffix in (".gguf", ".parts"):
        for name in (LARGE, SMALL):
            if cached_file(name).with_suffix(suffix).exists():
                return name
    on_that_disk = next(folder for folder in cached_file(LARGE).parents if folder.is_dir())
    return LARGE if shutil.disk_usage(on_that_disk).free >= DISK_FOR_LARGE else SMALL


def cached_file(name: str) -> Path:
    return cache_folder() / "models" / f"{slug(name)}.gguf"


def memory_bytes() -> int:
    """The machine's, or the lowest limit of a container, a systemd unit or a slice around this process."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    with suppress(OSError):
        for file in _limit_files():
            with suppress(OSError, ValueError):  # without a limit, the file is missing or says "max"
                limits.append(int(file.read_bytes()))
    return min(limits)


def _limit_files() -> Iterator[Path]:
    for line in OWN_CGROUPS.read_bytes().splitlines():
        _, controller, path = os.fsdecode(line).split(":", 2)
        group = Path(path.lstrip("/"))
        for name in LIMIT_FILES.get(controller, ()):
            yield from (CGROUPS / controller / folder / name for folder in (group, *group.parents))
