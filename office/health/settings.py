"""The `heartbeat` section of the config."""

from typing import Annotated

from office.core.config import Section, doc


class HeartbeatSettings(Section, frozen=True):
    interval_seconds: Annotated[float, doc("The time between two looks at the daemon.", gt=0)] = 30
    patience_seconds: Annotated[float, doc("How long it may fail to answer before it is replaced.", gt=0)] = 120
