"""The `heartbeat` section of the config."""

import re
from datetime import time
from typing import Annotated

from office.core.config import Section, doc
from office.core.text import fold

SPAN = r"(\d\d?)(?:[:.](\d\d))?(?:[-–—~]|to|到|至)(\d\d?)(?:[:.](\d\d))?"


class HeartbeatSettings(Section, frozen=True):
    interval_seconds: Annotated[float, doc("The time between two looks at the daemon.", gt=0)] = 30
    patience_seconds: Annotated[float, doc("How long it may fail to answer before it is replaced.", gt=0)] = 120
    quiet_hours: Annotated[
        str, doc("When HEARTBEAT.md is left alone, on the owner's 24-hour clock, such as `22:00-07:00`.")
    ] = ""

    def __post_init__(self) -> None:
        self.is_quiet(time())

    def is_quiet(self, now: time) -> bool:
        if not (text := "".join(fold(self.quiet_hours).split())):
            return False
        span = re.fullmatch(SPAN, text)
        parts = [int(part or 0) for part in span.groups()] if span else [0] * 4
        start, end = ((parts[at] * 60 + parts[at + 1]) for at in (0, 2))
        if max(parts[1::2]) > 59 or max(start, end) > 24 * 60 or not (length := (end - start) % (24 * 60)):
            raise ValueError('quiet_hours must be two different times on a 24-hour clock, such as "22:00-07:00"')
        return (now.hour * 60 + now.minute - start) % (24 * 60) < length
