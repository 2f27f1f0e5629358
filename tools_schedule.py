"""Tools for the caller's reminders and scheduled tasks."""

from datetime import datetime
from typing import Annotated

from office.chat.turn import Turn
from office.core.text import fenced, shorten
from office.core.words import Phrase
from office.daemon import Office
from office.jobs import times, wording
from office.toolkit.profiles import USUAL, Profile
from office.toolkit.tool import Result, ToolError, tool
from scheduler import Scheduler

ATTENDED: tuple[Profile, ...] = ("default", "voice", "group")
"""A scheduled turn makes no jobs, or they could breed."""

AFTER_OUTSIDE = Phrase(
    "set a task ({when}), after reading outside text. It would be:\n{task}",
    "在读过外部内容之后设置任务（{when}）。任务内容：\n{task}",
)


@tool(everyday=True, effect="store", profiles=ATTENDED)
def schedule(
    turn: Turn,
    office: Office,
    scheduler: Scheduler,
    message: Annotated[str, "What to remind of"],
    # llama.cpp admits arguments only in this order, and small models write them in the order of "every day at 8".
    repeat: Annotated[str, "Only if it recurs: daily, weekdays, weekly or monthly"] = "",
    target_time: Annotated[str, "In the user's words, such as tomorrow 3pm, or YYYY-MM-DD HH:MM"] = "",
    delay_seconds: Annotated[int | float | str, 'For "in 5 minutes": 300'] = "",
    name: str = "",
    cron_expr: Annotated[str, "Rarely needed"] = "",
    task: Annotated[bool, "true if you must do work then, such as a search"] = False,
) -> Result:
    """Set a reminder. Give delay_seconds or target_time."""
    now, person = office.clock.now(), turn.person
    when = times.read(datetime.fromtimestamp(now, person.zone), str(delay_seconds), target_time, repeat, cron_expr)
    if task and turn.journal.read_outside:
        written = " ".join(filter(None, [repeat, target_time, f"{delay_seconds}", cron_expr]))
        turn.require_approval(AFTER_OUTSIDE(turn.language, when=written, task=fenced(message)))
    job = scheduler.jobs.add(
        person, turn.chat, message, due=when.due, cron=when.cron, name=name, task=task, sender=turn.sender
    )
    line = wording.line(job, person, now)
    receipt = f"✓ {line} ({person.zone.key})\n{office.outbox.caveat(turn.chat, job.due)}".strip()
    return Result(f"Set. {line}", receipt, ("scheduled",))


@tool(everyday=True, profiles=(*USUAL, "voice"))
def list_schedules(turn: Turn, scheduler: Scheduler) -> Result:
    """List reminders and tasks."""
    listing = scheduler.jobs.describe(turn.person)
    return Result(listing, deeds=("scheduled",)) if listing else Result("There are no reminders or tasks.")


@tool(everyday=True, effect="store", profiles=(*USUAL, "voice"))
def remove_schedule(turn: Turn, scheduler: Scheduler, name: Annotated[str, "Its name or id"]) -> Result:
    """Cancel a reminder or task."""
    jobs = scheduler.jobs.named(turn.person.id, name)
    if len(jobs) > 1:
        raise ToolError(
            f"Several jobs match {name!r}. Give the id of one:\n{scheduler.jobs.describe(turn.person, jobs)}"
        )
    if not jobs:
        raise ToolError(f"No job is called {name!r}. Current jobs:\n{scheduler.jobs.describe(turn.person) or 'none'}")
    return Result(f"Cancelled {jobs[0].name}.", scheduler.cancel(turn.person, jobs[0]), ("cancelled",))


@tool(profiles=(*USUAL, "voice"))
def task_history(turn: Turn, scheduler: Scheduler, name: Annotated[str, "A job's name or id"] = "") -> str:
    """Past runs of reminders and tasks, and what they sent."""
    lines = [
        f"{datetime.fromtimestamp(run.due, turn.person.zone):%Y-%m-%d %H:%M} #{run.job} {run.name}: "
        f"{run.state}{' late' if run.late and run.state == 'sent' else ''}. {shorten(run.output, 400)}".strip()
        for run in scheduler.jobs.history(turn.person.id, name)
    ]
    return "\n".join(lines) or ("No such job has run. Leave out name to see all runs." if name else "No job has run.")


@tool(effect="store", profiles=ATTENDED)
def set_timezone(turn: Turn, scheduler: Scheduler, zone: Annotated[str, "Such as Asia/Shanghai"]) -> Result:
    """Change the user's time zone."""
    receipt = scheduler.change_zone(turn.person, zone)
    return Result(receipt, f"✓ {receipt}", ("changed", "saved"))
