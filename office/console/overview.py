"""The views that list the daemon's state, each with its one action: people, undelivered messages, token use."""

from datetime import date, timedelta
from functools import partial

from msgspec import Struct

from office.chat.commands import Asked
from office.chat.pairing import CODE_LIFETIME
from office.chat.people import GROUP, OWNER
from office.console.prose import to_tree
from office.console.routes import Nothing, Text, route
from office.daemon import Office

SHOWN = 100
USAGE_DAYS = 30


class _Argument(Struct):
    argument: Text


def plug(office: Office) -> None:
    route(office, "GET", "people", Nothing, lambda _: _people(office))
    for command in ("pair", "unpair"):
        route(office, "POST", f"people/{command}", _Argument, partial(_command, office, command))
    route(office, "GET", "undelivered", Nothing, lambda _: _undelivered(office))
    route(office, "POST", "undelivered/retry", Nothing, lambda _: _retry(office))
    route(office, "GET", "usage", Nothing, lambda _: _usage(office))


def _people(office: Office) -> object:
    people, settings = office.people, office.settings
    fresh = "SELECT * FROM pairings WHERE paired_at IS NOT NULL OR asked_at >= ? ORDER BY asked_at DESC"
    pairings = {row["id"]: row for row in office.store.all(fresh, office.clock.now() - CODE_LIFETIME)}
    names = {row["id"]: row["name"] for row in pairings.values()}
    named = "SELECT person, name FROM chats WHERE name != '' AND person NOT GLOB ? ORDER BY last_heard"
    names |= {row["person"]: row["name"] for row in office.store.all(named, f"{GROUP}*")}
    configured = [*settings.member_ids, *(GROUP + chat for chat in settings.group_ids)]
    return [
        {
            "id": person_id,
            "name": names.get(person_id, ""),
            "role": people.get(person_id).role,
            "admitted": people.is_admitted(person_id),
            "configured": people.is_configured(person_id),
            "heard": people.last_heard(person_id),
            "code": pairings[person_id]["code"] if person_id in pairings else None,
        }
        for person_id in dict.fromkeys([*(person.id for person in people.known()), *configured, *pairings])
    ]


def _command(office: Office, name: str, given: _Argument) -> object:
    """The chat command itself, so that there is one way in and one way out."""
    asked = Asked(office.people.get(OWNER), "console:owner", "console:owner", given.argument.strip())
    with office.store.transaction():
        return {"prose": to_tree(str(office.commands.all[name].run(asked)))}


def _undelivered(office: Office) -> object:
    rows = office.store.all(
        "SELECT id, chat, state, substr(text, 1, 300) AS text, json_array_length(attachments) AS attachments,"
        " created_at AS time, error FROM outbox WHERE state IN ('pending', 'parked', 'failed') ORDER BY id LIMIT ?",
        SHOWN,
    )
    return {"messages": [dict(row) for row in rows], "count": sum(office.outbox.backlog().values())}


def _retry(office: Office) -> object:
    count = office.outbox.backlog()["parked"] + office.outbox.retry_failed()
    office.outbox.release()
    return {"count": count}


def _usage(office: Office) -> object:
    today = date.fromisoformat(office.usage.today())
    days = [(today - timedelta(back)).isoformat() for back in reversed(range(USAGE_DAYS))]
    rows = office.store.all("SELECT * FROM usage WHERE day BETWEEN ? AND ?", days[0], days[-1])
    return {"days": days, "rows": [dict(row) for row in rows], "limit": office.usage.daily_limit}
