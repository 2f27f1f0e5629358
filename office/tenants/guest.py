"""A tenant's side of the arrangement: it tells the router whether it may sleep, and when it must be woken.

GET  /tenant/state   a `State`
POST /tenant/tidy    run the daily chores now, since it may never be awake for long enough to start them itself
"""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Annotated

from msgspec import Struct

from office.channels.base import Limits
from office.chat.turn import Outcome, Turn
from office.core.config import Section, Url, doc
from office.core.errors import Cancelled
from office.daemon import Due, Office
from office.web.server import Request, Response, json_response

OPERATORS_COMMANDS = ("pair", "unpair", "people")
KNOCK_SECONDS = 2


class GuestSettings(Section, frozen=True):
    url: Annotated[Url, doc("Where the router listens to its tenants.")]
    limits: Annotated[Limits, doc("What the platform behind the router allows.")] = Limits()


class State(Struct, frozen=True):
    busy: bool = True
    """It is in mid-turn, or has messages to answer or to deliver."""
    due: float | None = None
    tidy: float | None = None
    """Like `due`, for work that nobody is waiting for."""


def plug(office: Office, settings: GuestSettings | None) -> None:
    if settings is None:
        return
    office.outbox.add_channel(office.outbox.channels["webhook"], settings.limits)
    office.turns.think = partial(_outlast_outages, office, settings.url, office.turns.think)
    for name in OPERATORS_COMMANDS:
        office.commands.all.pop(name, None)
    office.api("GET", "/tenant/state", partial(_state, office))
    office.api("POST", "/tenant/tidy", partial(_tidy, office))


def _outlast_outages(office: Office, url: str, think: Callable[[Turn], Outcome], turn: Turn) -> Outcome:
    """A turn that lost its model because the router is down waits for it, and goes on from the journal."""
    while (outcome := think(turn)).cause == "busy" and not _answers(office, url):
        while not _answers(office, url):
            if office.clock.sleep(KNOCK_SECONDS, turn.cancel):
                raise Cancelled
    return outcome


def _answers(office: Office, url: str) -> bool:
    import httpx

    try:
        office.http.client.get(url, timeout=KNOCK_SECONDS)
    except httpx.HTTPError:
        return False
    return True


def _state(office: Office, request: Request) -> Response:
    """Under the store's lock, so that work which moves from one table to the next is always seen in one."""
    with office.store.locked():
        waiting = office.store.value(
            "SELECT 1 FROM turns WHERE state = 'queued' UNION ALL SELECT 1 FROM inbox WHERE state = 'waiting' LIMIT 1"
        )
        working = office.store.value(
            "SELECT 1 FROM turns WHERE state = 'running' UNION ALL SELECT 1 FROM inbox WHERE state = 'command'"
            " UNION ALL SELECT 1 FROM outbox WHERE state = 'pending' LIMIT 1"
        )
        held = waiting and office.usage.exhausted()  # until midnight, which it need not stay up for
        due = _earliest([*office.alarms, lambda: _midnight(office) if held else None])
        return json_response(State(bool(working or (waiting and not held)), due, _earliest(office.housekeeping)))


def _tidy(office: Office, request: Request) -> Response:
    office.chores.hurry()
    return json_response({})


def _earliest(dues: Sequence[Due]) -> float | None:
    return min((when for due in dues if (when := due()) is not None), default=None)


def _midnight(office: Office) -> float:
    tomorrow = date.fromisoformat(office.usage.today()) + timedelta(1)
    return datetime.combine(tomorrow, time(), office.people.zone).timestamp()
