"""Everyone's jobs and their past runs: making, finding, cancelling and moving them. `scheduler.py` fires them."""

import math
from collections.abc import Callable
from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from office.chat.people import Person
from office.core.clock import DAY, HOUR, MINUTE
from office.core.config import Section, doc
from office.core.text import shorten
from office.core.words import counted
from office.daemon import Office
from office.jobs import cron as crons
from office.jobs import names, wording
from office.jobs.records import LAST_SECOND, Job, JobError, Run, to_job, to_run

ORIGIN = "job"
"""Of a task's turn, whose `ref` is the id of the run."""
MAX_MESSAGE = 4000
HISTORY_SECONDS = 90 * DAY
CLOCK_IS_SET = 1_700_000_000
"""In 2023. A board with no battery starts in 1970, and a job set then would be missed when the clock jumps."""
SNOOZE_WITHIN = 2 * HOUR


class JobSettings(Section, frozen=True):
    catch_up_hours: Annotated[float, doc("How late a recurring job may still run.", ge=0, le=168)] = 3
    inactive_days: Annotated[float, doc("Recurring tasks pause after this much silence; 0 is never.", ge=0)] = 3
    max_per_person: Annotated[int, doc("How many jobs one person may have.", ge=1)] = 100
    min_interval_minutes: Annotated[int, doc("The shortest gap between two firings of a job.", ge=1)] = 5

    @property
    def catch_up_seconds(self) -> float:
        return max(self.catch_up_hours * HOUR, 2 * MINUTE)


class Jobs:
    def __init__(self, office: Office, settings: JobSettings, wake: Callable[[], object]) -> None:
        self._office, self._settings, self._wake = office, settings, wake
        self._store, self._clock = office.store, office.clock

    def add(
        self,
        person: Person,
        chat: str,
        message: str,
        *,
        due: float | None = None,
        cron: str = "",
        name: str = "",
        task: bool = False,
        sender: str = "",
        until: float | None = None,
        is_a_move: bool = False,
    ) -> Job:
        """A one-shot at `due`, or by `cron` from `due` to `until`. Raises JobError.

        The same job twice is one job, which takes the newer end if one is given. Infinity lifts an end.
        Under two unlike names, such as Mum and Dad, or from two people in a group, they are two.
        """
        now, message = self._clock.now(), message.strip()
        if now < CLOCK_IS_SET:
            raise JobError("This machine's clock is not set yet, so nothing can be scheduled. Tell the user.")
        if not 0 < len(message) <= MAX_MESSAGE:
            raise JobError(f"message must be the words to send, or the task to do: 1 to {MAX_MESSAGE:,} characters.")
        if cron:
            cron = self._checked(cron)
            due = crons.first(cron, person.zone, now, due)
            if until is not None and until < due:
                last, first = (wording.moment(instant, person, now) for instant in (until, due))
                raise JobError(f"It would end ({last}) before it first fires ({first}). Ask the user for a later end.")
        elif due is None or due <= now:
            then, present = (f"{person.local(t):%Y-%m-%d %H:%M}" for t in (due or now, now))
            raise JobError(f"{then} is in the past: it is now {present}. Give a later date and time.")
        end = until if cron and until != math.inf else None
        with self._store.transaction():
            jobs = self.of(person.id)
            for job in jobs:
                alike = (job.chat, job.message, job.task, job.cron) == (chat, message, task, cron)
                is_another = (
                    bool(name.strip()) and shorten(message, 60) != job.name and not names.is_alike(job.name, name)
                )
                is_another |= person.role == "group" and job.sender != sender
                if alike and not is_another and abs(job.due - due) < 1:
                    if until is not None:
                        self._store.update("jobs", job.id, until=end)
                    return self.where("id = ?", job.id)[0]
            if len(jobs) - is_a_move >= (limit := self._settings.max_per_person):
                raise JobError(f"There are {len(jobs)} jobs, and the limit is {limit}. Ask the user which to remove.")
            job_id = self._store.insert(
                "jobs",
                person=person.id,
                chat=chat,
                sender=sender,
                name=shorten(name.strip() or message, 60),
                message=message,
                task=task,
                cron=cron,
                zone=person.zone.key,
                due=due,
                planned_at=now,
                wake_at=due,
                state="waiting",
                created_at=now,
                until=end,
            )
            self._wake()
            return self.where("id = ?", job_id)[0]

    def of(self, person_id: str | None = None) -> list[Job]:
        """One person's, or everyone's, soonest first."""
        return self.where("person = ? ORDER BY due, id", person_id) if person_id else self.where("1 ORDER BY due, id")

    def where(self, condition: str, *params: object) -> list[Job]:
        return [to_job(row) for row in self._store.all(f"SELECT * FROM jobs WHERE {condition}", *params)]

    def named(self, person_id: str, name: str, *, whole_words: bool = False) -> list[Job]:
        """By id, or else by name, or else by a part of the name or the message."""
        jobs, wanted = self.of(person_id), name.strip(" \"'“”「」").casefold()
        if wanted.lstrip("#").isdigit():
            return [job for job in jobs if wanted.lstrip("#") == str(job.id)] or _called(jobs, wanted)
        partly = [job for job in jobs if wanted and wanted in f"{job.name}\n{job.message}".casefold()]
        return _called(jobs, wanted) or [job for job in partly if not whole_words or names.has_whole(job, wanted)]

    def cancel(self, job: Job, *, successor: Job | None = None) -> None:
        """A run that is under way stops too. So does one that waits for approval, unless a repeat is only moved.

        The job that takes its place takes over its runs.
        """
        with self._store.transaction():
            self._store.run("DELETE FROM jobs WHERE id = ?", job.id)
            runs = self._store.all("SELECT id FROM job_runs WHERE job = ? AND state = 'running'", job.id)
            own = {(ORIGIN, str(run["id"])) for run in runs}
            for turn in self._office.turns.unfinished():
                if (turn.origin, turn.ref) in own:
                    self._office.turns.stop(turn)
            if successor:
                self._store.run("UPDATE job_runs SET job = ? WHERE job = ?", successor.id, job.id)
            if not (successor and job.cron):
                self._office.approvals.withdraw(lambda turn: (turn.origin, turn.ref) in own)

    def give_way(self, job: Job, due: float) -> Job | None:
        """A repeat skips its next firing, if a single one at `due` stands in for that. None if it had no other."""
        zone, gap = ZoneInfo(job.zone), crons.shortest_gap(job.cron, job.due)
        is_that_day = len({datetime.fromtimestamp(instant, zone).date() for instant in (due, job.due)}) == 1
        reach = min(gap / 2, 3.5 * DAY if gap > DAY else 4 * HOUR)
        if job.state == "waiting" and (abs(due - job.due) < reach or (is_that_day and gap >= DAY)):
            self.plan(job, zone, job.due)
            self._store.update("jobs", job.id, planned_at=job.created_at)  # a clock set back does not undo the skip
        return next(iter(self.where("id = ?", job.id)), None)

    def history(self, person_id: str | None = None, name: str = "", limit: int = 20) -> list[Run]:
        """Newest first. `name` is a job's id or a part of its name."""
        rows = self._store.all(
            "SELECT * FROM job_runs WHERE person = coalesce(?1, person)"
            " AND (job = ltrim(?2, '#') OR instr(lower(name), lower(?2))) ORDER BY id DESC LIMIT ?3",
            *(person_id, name.strip(), limit),
        )
        return [to_run(row) for row in rows]

    def describe(self, person: Person, jobs: list[Job] | None = None) -> str:
        return wording.listing(self.of(person.id) if jobs is None else jobs, person, self._clock.now())

    def plan(self, job: Job, zone: ZoneInfo, after: float) -> None:
        """Move a job on to its first firing after that time which has not been made, or end it if there is none."""
        if (due := self.following(job, zone, after)) is None:
            self._store.run("DELETE FROM jobs WHERE id = ?", job.id)
            return
        times = {"due": due, "wake_at": due, "until": job.until, "planned_at": self._clock.now(), "zone": zone.key}
        self._store.update("jobs", job.id, state="waiting", attempts=0, session=None, **times)
        self._wake()

    def following(self, job: Job, zone: ZoneInfo, after: float) -> float | None:
        if not job.cron:
            return None
        due = next(due for due in crons.firings(job.cron, zone, after) if not self.has_run(job, due))
        return due if job.reaches(due) else None

    def has_run(self, job: Job, due: float) -> bool:
        sql = "SELECT 1 FROM job_runs WHERE job = ? AND due = ? AND state IN ('sent', 'quiet', 'stopped')"
        return bool(self._store.value(sql, job.id, due))

    def follow_zone(self, person: Person) -> None:
        """Recurring jobs keep their time on the wall. One-shots keep their instant, as does a firing that is owed."""
        moved = "person = ? AND zone != ? AND cron != '' AND state = 'waiting' AND due > ?"
        with self._store.transaction():
            for job in self.where(moved, person.id, person.zone.key, self._clock.now()):
                self._take_to(person.zone, job)

    def _take_to(self, zone: ZoneInfo, job: Job) -> None:
        """No firing is made twice because the new clock is behind, or dropped because it is ahead."""
        now, old_zone, wall = self._clock.now(), ZoneInfo(job.zone), _on_the_wall(job.due, job, zone)
        gap, is_put_off = crons.shortest_gap(job.cron, now), job.due > crons.following(job.cron, old_zone, now)
        after = now
        if is_put_off or self._store.value("SELECT 1 FROM job_runs WHERE job = ?", job.id):
            # One that fires all day does not wait for the new clock to catch up.
            after = max(now, wall - 1 if is_put_off or gap >= DAY else min(wall - 1, job.due - gap / 2))
        there = replace(job, until=_end_in(zone, job))
        is_carried = job.due != crons.following(job.cron, old_zone, job.due - 1)  # over from a zone before that
        if (due := self.following(there, zone, after)) is None:
            self._store.update("jobs", job.id, zone=zone.key, until=job.due)
        elif is_carried or (wall <= now and job.due < due):
            self._store.update("jobs", job.id, zone=zone.key, until=there.until)
        else:
            self.plan(there, zone, after)

    def has_just_fired(self, person_id: str, name: str) -> bool:
        """Whether `name` is that of a one-shot which has lately fired, and has not been set again since."""
        since = self._clock.now() - SNOOZE_WITHIN
        lives_on = "person = ? AND (id = ? OR (name = ? AND (cron != '' OR created_at >= ?)))"
        is_live = bool(_called(self.of(person_id), wanted := name.strip().casefold()))
        for run in self.history(person_id):
            is_meant = run.name.casefold() == wanted if is_live else names.is_part_of(name, run.name)
            if is_meant and run.state == "sent" and run.time > since:
                return not self.where(lives_on, person_id, run.job, run.name, run.time)
        return False

    def words(self, person: Person) -> list[list[str]]:
        return [[job.message, job.name] for job in self.of(person.id)]

    def erase(self, person: Person, rewrite: Callable[[str], str]) -> None:
        with self._store.transaction():
            for table, column in (("jobs", "message"), ("job_runs", "output")):
                for row in self._store.all(f"SELECT id, name, {column} FROM {table} WHERE person = ?", person.id):
                    clean = {"name": rewrite(row["name"]), column: rewrite(row[column])}
                    if any(row[key] != text for key, text in clean.items()):
                        self._store.update(table, row["id"], **clean)

    def prune(self) -> None:
        """Old runs go, but for the latest thousand, which a clock that is far ahead would otherwise take too."""
        self._store.run(
            "DELETE FROM job_runs WHERE time < ? AND id < (SELECT max(id) FROM job_runs) - 1000",
            self._clock.now() - HISTORY_SECONDS,
        )

    def _checked(self, written: str) -> str:
        cron, least = crons.checked(written), self._settings.min_interval_minutes
        if (gap := crons.shortest_gap(cron, self._clock.now())) < least * MINUTE:
            raise JobError(
                f"That would fire {counted(round(gap / MINUTE), 'minute')} apart, and the least is {least}. "
                "Repeat it less often, or for a single reminder give only delay_seconds or target_time."
            )
        return cron


def _on_the_wall(instant: float, job: Job, zone: ZoneInfo) -> float:
    """When the clocks of another zone show what the job's own did."""
    return datetime.fromtimestamp(instant, ZoneInfo(job.zone)).replace(tzinfo=zone).timestamp()


def _end_in(zone: ZoneInfo, job: Job) -> float | None:
    """A last day stays that day, and a last hour keeps its instant."""
    if job.until and datetime.fromtimestamp(job.until, ZoneInfo(job.zone)).time() == LAST_SECOND:
        return _on_the_wall(job.until, job, zone)
    return job.until


def _called(jobs: list[Job], name: str) -> list[Job]:
    return [job for job in jobs if job.name.casefold() == name]
