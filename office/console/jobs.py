"""The jobs view: what is scheduled, what has run, and cancelling."""

from functools import partial

from office.console.overview import SHOWN
from office.console.routes import Nothing, Numbered, route
from office.console.site import Console
from office.core.errors import OfficeError
from office.core.words import Phrase
from office.daemon import Office
from office.jobs import wording
from office.jobs.book import Jobs

NO_JOB = Phrase("That job has run or been cancelled meanwhile.", "这一项已经执行或已被取消。")


def plug(console: Console, jobs: Jobs) -> None:
    office, console.views["jobs"] = console.office, True
    route(office, "GET", "jobs", Nothing, lambda _: _jobs(office, jobs))
    route(office, "POST", "jobs/cancel", Numbered, partial(_cancel, office, jobs))


def _jobs(office: Office, jobs: Jobs) -> object:
    language, now = office.settings.language, office.clock.now()
    listed = [{"job": job, "rule": job.cron and wording.repeat(job, language, now)} for job in jobs.of()]
    return {"jobs": listed, "runs": jobs.history(limit=SHOWN)}


def _cancel(office: Office, jobs: Jobs, asked: Numbered) -> object:
    if not (found := jobs.where("id = ?", asked.id)):
        raise OfficeError(NO_JOB(office.settings.language))
    jobs.cancel(found[0])
    return {}
