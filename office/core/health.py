"""What a feature says about its own health. One set of checks serves chat, tools and the command line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from office.core.words import Language


@dataclass(frozen=True)
class Finding:
    subject: str
    """What was checked, such as `store` or `channel:telegram`. A failure is reported once per subject."""
    level: Literal["ok", "warning", "failure"]
    text: str
    fix: str = ""
    """What to do about it. Everything but `ok` has one."""


Check = Callable[[Language], Iterable[Finding]]
"""Makes no model call, and also works in a process that is not the running daemon."""
