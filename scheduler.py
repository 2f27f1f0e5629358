"""Fires jobs, once each, through crashes, downtime, clock changes and a dead model.

A reminder is claimed, sent and put in the chat's history in one transaction, and needs no model. A task is claimed in
the transaction that queues its turn, and moves on in the one that ends it. So the store always says what is owed.
"""

import logging
import re
from collections.abc import Iterator
from itertools import takewhile

from office.chat import unattended
from office.chat.commands import Asked, Command
from office.chat.people import OWNER, Person
from office.chat.turn import Outcome, Turn
from office.core.clock import DAY, HOUR, MINUTE
from office.core.errors import OfficeError
from office.core.health import Finding
from office.core.messages import Message, event
from office.core.store import is_disk_trouble
from office.core.text import shorten
from office.core.words import Language, Phrase
from office.core.zones import find_zone
from office.daemon import Office
from office.jobs import cron, wording
from office.jobs.book import ORIGIN, Jobs, JobSettings
from office.jobs.records import Job, RunState, to_run

log = logging.getLogger(__name__)

LONGEST_SLEEP = MINUTE
"""A sleep is measured in elapsed time, so this is how soon a jump of the wall clock is noticed."""
BATCH = 100
SLOW_TASK = 10 * MINUTE
"""A task that began on time is late too if its answer takes this long, as after a crash or a wait for approval."""
RETRY_PAUSES = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 8 * HOUR, 12 * HOUR)
WORTH_RETRYING = ("busy", "auth", "quota", "capped", "rejected", "empty")
TOLD_PROMOTED = "jobs:told-promoted"

REMINDER = Phrase("⏰ {message}", "⏰ {message}")
LATE = Phrase("{text}\n(Sorry, this is late: it was due {due}.)", "{text}\n（抱歉，这条迟到了，原定时间：{due}。）")
LAST = Phrase("{text}\n(This was the last time.)", "{text}\n（这是最后一次。）")
MISSED = Phrase(
    "I was not running when these were due, so they were missed:", "以下事项到点时我没有在运行，所以错过了："
)
MISSED_ONE = Phrase("- “{name}”, from {due}", "- 「{name}」，自 {due} 起")
PAUSED = Phrase(
    "I have not heard from you for {days:day|days}, so your recurring tasks are paused until you write again. "
    "Reminders still arrive.",
    "已经 {days:g} 天没有收到你的消息，重复任务先暂停，你再发消息就会恢复。普通提醒不受影响。",
)
PROMOTED = Phrase(
    "You are an owner now, so what you set as a member is held. Ask me to set again any that you still want:",
    "你现在是主人了，作为成员时设置的以下事项已暂停。仍然需要的话，请让我重新设置：",
)
ENDED = Phrase("“{name}” reached its end while it was paused.", "「{name}」在暂停期间已到期结束。")
SKIPPED = Phrase(
    "“{name}” was paused when it was due {due}. It is next due {next}; tell me if you want it now.",
    "「{name}」原定 {due}，当时处于暂停中，没有执行。下一次是 {next}；需要现在做的话请告诉我。",
)
DID_NOT_RUN = Phrase(
    "The task “{name}”, due {due}, did not finish. {why}", "任务「{name}」（原定 {due}）没能完成。{why}"
)
WILL_RETRY = Phrase("I will try it again.", "我会再试。")
NEEDS_KEY = Phrase(
    "I will try it again when you next write, or when I restart.", "等你下次发消息或我重启后，我会再试。"
)
GAVE_UP = Phrase("I have stopped trying. It was: {message}", "我不再重试了。任务内容：{message}")
NO_JOBS = Phrase("You have no reminders or tasks.", "你没有提醒或任务。")
CANCELLED = Phrase("✓ Cancelled: {job}", "✓ 已取消：{job}")
WHICH = Phrase("To cancel one, send /jobs cancel and its number.", "要取消某一项，请发送 /jobs cancel 加上编号。")
ZONE = Phrase("Your time zone is {zone}, where it is now {now:%H:%M}.", "你的时区是 {zone}，现在是 {now:%H:%M}。")
MOVED = Phrase(
    "Recurring jobs keep their time of day, now in this zone. One-off jobs keep their moment:",
    "重复的事项按新时区的同一钟点执行；一次性的事项仍在原来的时刻执行：",
)
STATUS = Phrase("{count:job|jobs}. Next: {job}", "共 {count} 项提醒或任务。下一项：{job}")
NO_DAEMON = Phrase(
    "⚠ No daemon is running, so this will not arrive on time: {job}\n"
    "Start one with `xiaowang`. `xiaowang service` keeps it running.",
    "⚠ 守护进程没有运行，这一项不会按时送达：{job}\n请运行 `xiaowang` 启动它。`xiaowang service` 能让它保持运行。",
)
ON_TIME = Phrase("{count:job|jobs}, and none is overdue.", "共 {count} 项提醒或任务，没有逾期的。")
OVERDUE = Phrase("{count:job is|jobs are} overdue.", "有 {count} 项提醒或任务已逾期。")
RESTART = Phrase("Start or restart the daemon: it catches up by itself.", "请启动或重启守护进程，它会自动补上。")
LOST = Phrase(
    "In the last day {missed:job was|jobs were} missed and {failed} failed.",
    "过去一天错过 {missed} 项，失败 {failed} 项。",
)
KEEP_UP = Phrase(
    "Ask for the task history to see why. `xiaowang service` keeps the daemon running.",
    "查看任务历史可知原因。`xiaowang service` 能让守护进程保持运行。",
)


def plug(office: Office, settings: JobSettings) -> "Scheduler":
    scheduler = Scheduler(office, settings)
    office.toolbox.provide(scheduler)
    office.turns.endings[ORIGIN] = scheduler.end_task
    office.inbox.listeners.append(lambda person, message: scheduler.resume(person))
    office.pairing.listeners.append(scheduler.resume)
    office.on_start.append(scheduler.recover)
    office.chores.daily("job-history", scheduler.jobs.prune)
    office.erasers.append(scheduler.jobs.erase)
    office.promises.append(scheduler.jobs.words)
    office.checks.append(scheduler.check)
    office.status_lines.append(scheduler.status)
    office.alarms.append(scheduler.next_due)
    office.farewells.append(scheduler.farewell)
    office.commands.add(
        Command("jobs", Phrase("your reminders and tasks", "查看提醒和任务"), scheduler.show_jobs, "[cancel NUMBER]"),
        Command("timezone", Phrase("show or change your time zone", "查看或更改时区"), scheduler.show_zone, "[ZONE]"),
    )
    return scheduler


class Scheduler:
    def __init__(self, office: Office, settings: JobSettings) -> None:
        self._office, self._settings = office, settings
        self._store, self._clock, self._people = office.store, office.clock, office.people
        self._loop = office.workers.loop("scheduler", self._step)
        self.jobs = Jobs(office, settings, self._loop.wake)
        self._started = self._last_look = self._clock.now()

    def next_due(self) -> float | None:
        """When the daemon next has to be running for a job's sake."""
        due: float | None = self._store.value("SELECT min(wake_at) FROM jobs WHERE state = 'waiting'")
        return due

    def is_away(self, person_id: str, since: float = 0) -> bool:
        """The inactivity guard: whether they have been silent for too long, counted from `since` at the earliest."""
        silence = self._clock.now() - max(self._people.last_heard(person_id) or 0, since)
        return 0 < self._settings.inactive_days * DAY <= silence

    def resume(self, person: Person) -> None:
        for job in self.jobs.where("person = ? AND state IN ('paused', 'blocked')", person.id):
            if job.cron and job.state == "paused":
                self._unpause(job, person)
            else:
                self._store.update("jobs", job.id, state="waiting", wake_at=self._clock.now())
                self._loop.wake()

    def _unpause(self, job: Job, person: Person) -> None:
        """A firing within the catch-up window is still made. An older one is named, unless the job is daily."""
        now = self._clock.now()
        # Before this start, the daemon that a backup was taken from may have made it.
        after = max(job.due - 1, now - self._settings.catch_up_seconds, self._started)
        if (due := self.jobs.following(job, person.zone, after)) is None:
            self._say(job, ENDED(person.language, name=job.name))
        elif due > now and cron.shortest_gap(job.cron, now) > DAY:
            held, following = self._moment(job.due, person), self._moment(due, person)
            self._say(job, SKIPPED(person.language, name=job.name, due=held, next=following))
        self.jobs.plan(job, person.zone, after)

    def recover(self) -> None:
        """At start. The key, the zone, who is admitted and the clock may all have changed."""
        with self._store.transaction():
            self._store.run(
                "UPDATE job_runs SET state = 'stopped' WHERE state = 'running' AND id NOT IN (SELECT ref + 0"
                " FROM turns WHERE state IN ('queued', 'running', 'waiting') AND origin = ?)",
                ORIGIN,
            )
            self._store.run(
                "UPDATE jobs SET state = 'waiting' WHERE state = 'blocked'"
                " OR (state = 'paused' AND NOT (task AND cron != ''))"
                " OR (state = 'running' AND id NOT IN (SELECT job FROM job_runs WHERE state = 'running'))"
            )
            for row in self._store.all("SELECT DISTINCT person, zone FROM jobs WHERE cron != ''"):
                if (person := self._people.get(row["person"])).zone.key != row["zone"]:
                    self.jobs.follow_zone(person)
            for row in self._store.all("SELECT DISTINCT person FROM jobs WHERE state = 'paused'"):
                if self._people.is_admitted(row["person"]) and not self.is_away(row["person"]):
                    self.resume(self._people.get(row["person"]))
            self._tell_promoted()
            self._rewind(self._clock.now())

    def _tell_promoted(self) -> None:
        """A member's jobs are not handed to the owner, whose files, zone and chats are others."""
        told, promoted = self._store.get(TOLD_PROMOTED, []), []
        for row in self._store.all("SELECT person, chat, max(id) FROM jobs GROUP BY person"):
            if self._people.is_owner(row["person"]) and not self._people.is_admitted(row["person"]):
                promoted.append((person := self._people.get(row["person"])).id)
                if person.id not in told:
                    held = wording.listing(self.jobs.of(person.id), person, self._clock.now(), held=True)
                    self._office.outbox.send(person.id, row["chat"], f"{PROMOTED(person.language)}\n{held}")
        self._store.put(TOLD_PROMOTED, promoted or None)

    # Firing

    def _step(self) -> float | None:
        with self._store.transaction():
            now = self._clock.now()
            if now < self._last_look:
                self._rewind(now)
            self._last_look = now
            missed: dict[tuple[str, str], list[Job]] = {}
            for job in self.jobs.where("state = 'waiting' AND wake_at <= ? ORDER BY wake_at LIMIT ?", now, BATCH):
                if self._fire_alone(job, now):
                    missed.setdefault((job.person, job.chat), []).append(job)
            for jobs in missed.values():
                self._tell_missed(jobs)
            due = self.next_due()
        return None if due is None else min(due - self._clock.now(), LONGEST_SLEEP)

    def _rewind(self, now: float) -> None:
        """Take back what was planned while the clock was ahead. One from before the job was made is itself wrong."""
        for job in self.jobs.where("state = 'waiting' AND cron != '' AND planned_at > ?1 AND created_at <= ?1", now):
            self.jobs.plan(job, self._people.get(job.person).zone, now)

    def _fire_alone(self, job: Job, now: float) -> bool:
        """A job that breaks is put off, so that it cannot hold up the others."""
        try:
            with self._store.transaction():
                return self._fire(job, now)
        except Exception as error:
            if is_disk_trouble(error):
                raise
            log.exception("Job %d could not be fired", job.id)
            self._store.update("jobs", job.id, wake_at=now + HOUR)
            return False

    def _fire(self, job: Job, now: float) -> bool:
        """Returns whether a firing was missed."""
        person = self._people.get(job.person)
        if not self._people.is_admitted(person.id):
            self._store.update("jobs", job.id, state="paused")
            return False
        if job.task and job.cron and self.is_away(person.id, job.created_at):
            self._pause(job, person)
            return False
        due = self._owed(job, person, now)
        missed = bool(job.cron) and not job.attempts and now - job.due > self._settings.catch_up_seconds
        if missed:
            self._record(job, job.due, "missed")
        if due is None:
            self.jobs.plan(job, person.zone, now)
        elif job.task:
            self._start_task(job, person, due)
        else:
            text = self._marked_last(REMINDER(person.language, message=job.message), job, person, now)
            text = self._marked_late(text, person, due) if self._is_late(due) else text
            self._record(job, due, "sent", text)
            self._say(job, text)
            self.jobs.plan(job, person.zone, now)
        return missed

    def _owed(self, job: Job, person: Person, now: float) -> float | None:
        """The one firing to make now: of several that have gone by, the latest within the catch-up window."""
        if not job.cron:
            return None if self.jobs.has_run(job, job.due) else job.due
        oldest = now - self._settings.catch_up_seconds
        firings = cron.firings(job.cron, person.zone, max(job.due, oldest - 1))
        later = takewhile(lambda due: due <= now and job.reaches(due), firings)
        due = max(later, default=job.due)
        return due if (due >= oldest or job.attempts) and not self.jobs.has_run(job, due) else None

    def _pause(self, job: Job, person: Person) -> None:
        if not self.jobs.where("person = ? AND state = 'paused' AND task", person.id):
            self._say(job, PAUSED(person.language, days=self._settings.inactive_days))
        self._store.update("jobs", job.id, state="paused")

    def _tell_missed(self, jobs: list[Job]) -> None:
        person = self._people.get(jobs[0].person)
        lines = [MISSED_ONE(person.language, name=job.name, due=self._moment(job.due, person)) for job in jobs]
        self._say(jobs[0], "\n".join([MISSED(person.language), *lines]))

    # Tasks

    def _start_task(self, job: Job, person: Person, due: float) -> None:
        """A try that had run tools goes on in the same context, so that the model does not run them twice."""
        resumed = job.session if due == job.due else None
        session = resumed or self._office.sessions.scratch(person.id, self._chat(job))
        opening = unattended.opening("A task that the user scheduled is due", job.message, resumed=bool(resumed))
        self._store.update("jobs", job.id, state="running", due=due, session=resumed)
        run = self._record(job, due, "running")
        self._office.turns.start(session, opening, origin=ORIGIN, ref=str(run), profile="scheduler", sender=job.sender)

    def end_task(self, turn: Turn, outcome: Outcome) -> str:
        [run] = map(to_run, self._store.all("SELECT * FROM job_runs WHERE id = ?", turn.ref))
        job = next(iter(self.jobs.where("id = ? AND due = ?", run.job, run.due)), None)  # none, once it is moved
        text = "" if unattended.is_quiet(outcome) else outcome.text
        if job and outcome.kind == "failed":
            text = self._failed(job, turn, outcome, run.time)
        elif job and outcome.kind != "waiting":
            self.jobs.plan(job, turn.person.zone, run.time)
        if job and text and outcome.kind == "answered":
            text = self._marked_last(text, job, turn.person, run.time)
        late = run.late or self._clock.now() - run.due > SLOW_TASK
        if text and late and outcome.kind == "answered":
            text = self._marked_late(text, turn.person, run.due)
        said = unattended.deliver(self._office, turn, text, f"The task {run.name!r} ran")
        states: dict[str, RunState] = {"answered": "sent" if said else "quiet", "waiting": "running"}
        output = said or (outcome.text if outcome.kind == "failed" else "")
        self._store.update("job_runs", run.id, state=states.get(outcome.kind, outcome.kind), output=output, late=late)
        return ""

    def _failed(self, job: Job, turn: Turn, outcome: Outcome, started: float) -> str:
        """Plan the next try. Returns what to tell the person, who hears of each outage once."""
        now, person, language = self._clock.now(), turn.person, turn.language
        told = job.attempts or self._store.value(
            "SELECT state = 'failed' AND due > ? FROM job_runs WHERE job = ? AND id < ? ORDER BY id DESC LIMIT 1",
            *(job.due - 12 * HOUR, job.id, int(turn.ref)),
        )
        news = DID_NOT_RUN(language, name=job.name, due=self._moment(job.due, person), why=outcome.text)
        blocked = outcome.cause == "auth"
        if outcome.cause not in WORTH_RETRYING or (job.attempts >= len(RETRY_PAUSES) and not blocked):
            self.jobs.plan(job, person.zone, started)
            return "" if told and job.cron else f"{news}\n{GAVE_UP(language, message=shorten(job.message, 500))}"
        retry = now if blocked else now + RETRY_PAUSES[job.attempts]
        following = self.jobs.following(job, person.zone, started)
        if following and not blocked and following <= retry:
            self.jobs.plan(job, person.zone, started)
        else:
            session = turn.session if turn.journal.records() else job.session
            state = "blocked" if blocked else "waiting"
            self._store.update("jobs", job.id, state=state, wake_at=retry, attempts=job.attempts + 1, session=session)
            self._loop.wake()
        return "" if told else f"{news}\n{(NEEDS_KEY if blocked else WILL_RETRY)(language)}"

    # What every firing does

    def _record(self, job: Job, due: float, state: RunState, output: str = "") -> int:
        facts = {"job": job.id, "person": job.person, "name": job.name, "due": due, "late": self._is_late(due)}
        return self._store.insert("job_runs", time=self._clock.now(), state=state, output=output, **facts)

    def _say(self, job: Job, text: str) -> None:
        chat = self._chat(job)
        self._office.outbox.send(job.person, chat, text, kind="reminder")
        said = event("[A scheduled job came due.]"), Message("assistant", text, "event")
        self._office.sessions.note(job.person, chat, *said, origin=ORIGIN)

    def _chat(self, job: Job) -> str:
        """The owner's jobs do not go on arriving at an address that is no longer theirs."""
        return self._people.address(job.person, job.chat) or job.chat

    def _is_late(self, due: float) -> bool:
        now = self._clock.now()
        return due < self._started <= now or now - due > MINUTE

    def _marked_last(self, text: str, job: Job, person: Person, after: float) -> str:
        """So that an end which was misread does not pass in silence."""
        is_last = job.until is not None and self.jobs.following(job, person.zone, after) is None
        return LAST(person.language, text=text) if is_last else text

    def _marked_late(self, text: str, person: Person, due: float) -> str:
        return LATE(person.language, text=text, due=self._moment(due, person))

    def _moment(self, instant: float, person: Person) -> str:
        return wording.moment(instant, person, self._clock.now())

    # Commands and health

    def cancel(self, person: Person, job: Job) -> str:
        """Returns the receipt."""
        self.jobs.cancel(job)
        return CANCELLED(person.language, job=f"#{job.id} {job.name}")

    def change_zone(self, person: Person, name: str) -> str:
        """Returns the receipt, which says what became of their jobs."""
        try:
            self._people.set_zone(person.id, find_zone(name))
        except ValueError as error:
            raise OfficeError(str(error)) from None
        person = self._people.get(person.id)
        self.jobs.follow_zone(person)
        listing = self.jobs.describe(person)
        return self._zone(person) + (f"\n{MOVED(person.language)}\n{listing}" if listing else "")

    def show_zone(self, asked: Asked) -> str:
        return self.change_zone(asked.person, asked.argument) if asked.argument else self._zone(asked.person)

    def _zone(self, person: Person) -> str:
        return ZONE(person.language, zone=person.zone.key, now=person.local(self._clock.now()))

    def show_jobs(self, asked: Asked) -> str:
        if wanted := re.fullmatch(r"(?is)(?:cancel|remove|delete|取消)\s*(.+)", asked.argument):
            jobs = self.jobs.named(asked.person.id, wanted[1], whole_words=True)
            if len(jobs) == 1:
                return self.cancel(asked.person, jobs[0])
        listing = self.jobs.describe(asked.person)
        return f"{listing}\n\n{WHICH(asked.language)}" if listing else NO_JOBS(asked.language)

    def status(self, asked: Asked) -> str:
        if not (jobs := self.jobs.of(asked.person.id)):
            return ""
        return STATUS(asked.language, count=len(jobs), job=wording.line(jobs[0], asked.person, self._clock.now()))

    def farewell(self) -> str:
        """A warning for a daemon that ends with the owner's conversation. Empty if they have no job."""
        owner = self._people.get(OWNER)
        if not (jobs := self.jobs.of(OWNER)):
            return ""
        return NO_DAEMON(owner.language, job=wording.line(jobs[0], owner, self._clock.now()))

    def check(self, language: Language) -> Iterator[Finding]:
        now, count = self._clock.now(), self._store.value
        if overdue := count("SELECT count(*) FROM jobs WHERE state = 'waiting' AND wake_at < ?", now - 5 * MINUTE):
            yield Finding("jobs", "failure", OVERDUE(language, count=overdue), RESTART(language))
        else:
            yield Finding("jobs", "ok", ON_TIME(language, count=count("SELECT count(*) FROM jobs")))
        recent = "SELECT count(DISTINCT job) FROM job_runs WHERE state = ? AND time > ?"
        lost = {state: count(recent, state, now - DAY) for state in ("missed", "failed")}
        if any(lost.values()):
            yield Finding("jobs:runs", "warning", LOST(language, **lost), KEEP_UP(language))
