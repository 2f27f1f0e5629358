"""`xiaowang login PLATFORM`: the platform's own login, if it has one, and otherwise a try of its credentials."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import TextIO

from office.channels.base import Platform
from office.core.errors import UsageError
from office.daemon import Desk


def log_in(desk: Desk, name: str, out: TextIO | None = None, ask: Callable[[str], str] = input) -> None:
    """For a desk that was built and not started. It works beside a running daemon."""
    out, channel = out or sys.stdout, desk.outbox.channels.get(name)
    if find_spec(own := f"office.channels.{name}_login"):
        import_module(own).log_in(desk, out, ask)
    elif isinstance(channel, Platform):
        print(channel.verify(), file=out)
    else:
        page = f"docs/channels/{name.partition('_')[0]}.md"
        raise UsageError(f"messaging.{name} is not in {desk.home.config_file}. Add it as {page} shows.")
