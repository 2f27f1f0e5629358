"""Network calls that their caller can walk away from.

A socket's timeout starts again with every byte, and a DNS look-up has none, so neither gives a deadline or heeds /stop.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Event, Thread
from typing import TypeVar

from office.core.errors import Cancelled

T = TypeVar("T")


def begin(work: Callable[[], T]) -> Future[T]:
    """On a thread that does not hold up the daemon's exit, as an executor's would."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, name="errand", daemon=True).start()
    return future


def within(seconds: float, cancel: Event, work: Callable[[], T]) -> T:
    """What the work returns or raises. Raises TimeoutError or Cancelled, and leaves the work to end by itself."""
    future, deadline = begin(work), time.monotonic() + seconds
    while not wait([future], 0.05).done:
        if cancel.is_set():
            raise Cancelled
        if time.monotonic() > deadline:
            raise TimeoutError
    return future.result()
