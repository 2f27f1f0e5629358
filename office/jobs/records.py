"""A job and a run of it, as the store holds them."""

from datetime import time
from typing import Literal

from msgspec import Struct, convert

from office.core.errors import OfficeError
from office.core.store import Row

RunState = Literal["running", "sent", "quiet", "missed", "failed", "stopped"]

TIME_FORMS = 'Write target_time as "HH:MM" or "YYYY-MM-DD HH:MM".'
LAST_SECOND = time(23, 59, 59)
"""An end at this time stands for the whole of its day."""


class JobError(OfficeError):
    """A job that cannot be made or found. It says what to do differently."""


class Job(Struct, frozen=True):
    id: int
    person: str
    chat: str
    sender: str
    name: str
    message: str
    task: bool
    cron: str
    zone: str
    due: float
    state: Literal["waiting", "running", "paused", "blocked"]
    """`paused` is for a person who is away or no longer admitted, and `blocked` for a refused API key."""
    attempts: int
    session: int | None
    created_at: float
    until: float | None = None
    """No firing is later."""

    def reaches(self, due: float) -> bool:
        return self.until is None or due <= self.until


class Run(Struct, frozen=True):
    id: int
    job: int
    person: str
    name: str
    due: float
    time: float
    late: bool
    state: RunState
    output: str


def to_job(row: Row) -> Job:
    return convert(dict(row), Job, strict=False)


def to_run(row: Row) -> Run:
    return convert(dict(row), Run, strict=False)
