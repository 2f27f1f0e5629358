"""The views that list the daemon's state, each with its one action: jobs, people, undelivered messages, token use."""

from __future__ import annotations

from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from office.chat.commands import Asked
from office.chat.pairing import CODE_LIFETIME
from office.chat.people import GROUP, OWNER
from office.console.prose import to_tree
from office.console.routes import Nothing, Numbered, Text, route
from office.core.errors import OfficeError
from office.core.words import Phrase
from office.daemon import Office

if TYPE_CHECKING:
    from office.jobs.book import Jobs

SHOWN = 100
USAGE_DAYS = 30

NO_JOB = Phrase("That job has run or been cancelled meanwhile.", "这一项已经执行或已被取消。")


class _Argument(Struct):
    argument: Text


def plug(office: Office, jobs: Jobs | None) -> None:
    if jobs:
        route(office, "GET", "jobs", Nothing, lambda _: _jobs(office, jobs))
        route(office, "POST", "jobs/cancel", Numbered, partial(_cancel, office, jobs))
    route(office, "GET", "people", Nothing, lambda _: _people(office))
    for command in ("pair", "unpair"):
        route(office, "POST", f"people/{command}", _Argument, partial(_command, office, command))
    route(office, "GET", "undelivered", Nothing, lambda _: _undelivered(office))
    route(office, "POST", "undelivered/retry", Nothing, lambda _: _retry(office))
    route(office, "GET", "usage", Nothing, lambda _: _usage(office))


def _jobs(office: Office, jobs: Jobs) -> object:
    from office.jobs import wording

    language = office.settings.language
    listed = [{"job": job, "rule": job.cron and wording.rule(job.cron, language)} for job in jobs.of()]
    return {"jobs": listed, "runs": jobs.history(limit=SHOWN)}


def _cancel(office: Office, jobs: Jobs, asked: Numbered) -> object:
    if not (found := jobs.where("id = ?", asked.id)):
        raise OfficeError(NO_JOB(office.settings.language))
    jobs.cancel(found[0])
    return {}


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
