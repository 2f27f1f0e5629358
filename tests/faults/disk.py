"""A disk with no room."""

from contextlib import contextmanager

import psutil


@contextmanager
def no_room(pid=None):
    """The process, by default this one, can write to no file. It needs no privilege, unlike a real full disk."""
    process = psutil.Process(pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
