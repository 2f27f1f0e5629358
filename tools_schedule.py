"""Tools for the caller's reminders and scheduled tasks."""

import re
from dataclasses import asdict
from functools import partial
from typing import Annotated

from office.chat.nudges import Rule
from office.chat.people import Person
from office.chat.turn import Turn
from office.core.clock import Clock
from office.core.messages import Message
from office.core.text import fenced, shorten
from office.core.words import Phrase
from office.daemon import Office
from office.jobs import cron, names, wording
from office.jobs.book import Jobs
from office.jobs.records import Job
from office.toolkit.profiles import USUAL, Profile
from office.toolkit.tool import Result, ToolError, tool
from scheduler import Scheduler

ATTENDED: tuple[Profile, ...] = ("default", "voice", "group")
"""A scheduled turn makes no jobs, or they could breed."""
JOBS_SHOWN = 6

ORDERS_ONE = (
    r"(?i)\W*(?:(?:hey|hi|ok|and|also|please|pls|(?:can|could|would|will) (?:you|u))\W+)*"
    r"(?:(?:remind|wake|ping|nudge) me (?:up )?(?:to |at \d|in (?:\d|an hour|half)|tomorrow|tonight|every |on \w+day)"
    r"|set (?:up |me )?an? (?:[\w:-]+ ){0,2}(?:reminder|alarm|timer)\b(?! (?:in|to|on) (?!\d)))"
    r"|(?:请|麻烦你?|记得|[明后每今][天早晚]|每?周.|[早晚]上|[上中下]午|[\d:：一两二三四五六七八九十半点个]"
    r"|分钟|小时|[之以]?后){0,12}(?:(?<=.)提醒|^提醒(?=我.{0,4}[点后])|(?<=[点半后\d])[叫喊]醒?)"
    r"(?:一?下)?我(?![了的]|.*(?:什么|几|来着))"
)
"""At the start of a message."""
LONGEST_ASSENT = 120
NO_ASSENT = (
    r"(?i)[?？]|n['’]t\b(?! worry| forget)|\b(?:not|cannot|unable|sorry|already|still|passed|need|if|time|when)\b"
    r"|没(?!问题)|不(?!会[忘错漏]|用担心)|无法|抱歉|[吗呢哪请]|几点|时间|告诉我|需要|已经?[有过]"
)

AFTER_OUTSIDE = Phrase(
    "set a task ({when}), after reading outside text. It would be:\n{task}",
    "在读过外部内容之后设置任务（{when}）。任务内容：\n{task}",
)
INSTEAD = Phrase("In place of {job}", "原为{job}")
GOES_ON = Phrase("The repeat goes on: {job}", "重复的提醒照常：{job}")
STILL_SET = Phrase("Still set too: {job}", "另有{job}")
ANOTHERS = Phrase("Someone else had set it.", "它原本是群里其他人设置的。")
IF_THEY_STAY = "It has lost some weekdays. If those were to keep their time, set a reminder for them."
IF_MOVED = "If the user wanted it moved and not added, call remove_schedule with the old one's id."


@tool(everyday=True, effect="store", profiles=ATTENDED)
def schedule(
    turn: Turn,
    office: Office,
    scheduler: Scheduler,
    message: Annotated[str, "What to remind of"],
    repeat: Annotated[str, "Only if it recurs: daily, weekdays, weekly or monthly"] = "",
    target_time: Annotated[str, "Copy the user's words, such as: in 5 minutes, tomorrow 3pm"] = "",
    delay_seconds: int | float | str = "",
    replaces: Annotated[str, "If this moves a reminder, its name or id"] = "",
    name: str = "",
    cron_expr: Annotated[str, "Rarely needed"] = "",
    task: Annotated[bool, "true if you must do work then, such as a search"] = False,
    until: Annotated[str, "Only if a repeat ends, such as: Friday, 7 days, forever"] = "",
) -> Result:
    """Set or move a reminder."""
    from office.jobs import ends, moves, times

    now, person, jobs = office.clock.now(), turn.person, scheduler.jobs
    is_snooze = not (repeat or cron_expr) and moves.is_snooze(person.local(now), str(delay_seconds), target_time)
    has_fired = bool(replaces) and is_snooze and jobs.has_just_fired(person.id, replaces)
    if has_fired and not message:
        raise ToolError(f"{replaces!r} has been sent, and is gone. To set it again, give its words as message.")
    old = _meant(turn, jobs, replaces, new_message=message) if replaces and not has_fired else None
    if replaces and not (old or message):
        raise _no_such_job(person, jobs, replaces, "Move")
    if old:
        message, name = message or old.message, name or ("" if message else old.name)
        task = task or old.task
    was = times.When(old.due, old.cron, old.until) if old else None
    when = ends.read(person.local(now), str(delay_seconds), target_time, repeat, cron_expr, until, old=was)
    if task and turn.journal.read_outside:
        written = " ".join(filter(None, [repeat, target_time, f"{delay_seconds}", cron_expr, until]))
        turn.require_approval(AFTER_OUTSIDE(turn.language, when=written, task=fenced(message)))
    add = partial(jobs.add, person, message=message, name=name, task=task, sender=turn.sender, **asdict(when))
    job = add(chat=old.chat if old and not is_snooze else turn.chat, is_a_move=bool(old))
    if old == job:  # then it is the chat that is to change
        job = add(chat=turn.chat, is_a_move=True)
    if old == job:
        raise ToolError("That is the time that it has already. Give the new time, copying the user's own words.")
    kept = old if old and old.cron and not (job.cron or repeat) else None
    if kept and not moves.is_from_now(target_time):
        kept = jobs.give_way(kept, job.due)
    if old and old.id != job.id and not kept:
        jobs.cancel(old, successor=job)

    line = wording.line(job, person, now)
    others = [other for other in jobs.of(person.id) if other not in (job, kept) and not _is_anothers(turn, other)]
    twins = [
        other
        for other in others
        if other.name.lower() == job.name.lower() or (other.message, other.due) == (job.message, job.due)
    ]
    notes = [(GOES_ON if kept else INSTEAD)(turn.language, job=wording.line(kept or old, person, now))] if old else []
    notes += [ANOTHERS(turn.language)] if old and _is_anothers(turn, old) else []
    notes += [STILL_SET(turn.language, job=wording.line(twin, person, now)) for twin in twins[:3]]
    receipt = "\n".join([f"✓ {line} ({person.zone.key})", *notes, office.outbox.caveat(job.chat, job.due)]).strip()
    if has_fired:
        return Result("\n".join([f"Set. {line}", *notes]), receipt, ("scheduled", "changed"))
    if replaces and not old and others:
        notes.append(f"No job is called {replaces!r}, so these are all still set:\n{jobs.describe(person, others)}")
    if old and _loses_days_unasked(old.cron, job.cron):
        notes.append(IF_THEY_STAY)
    text = "\n".join([f"Set. {line}", *notes, IF_MOVED if notes and not old else ""]).strip()
    if old and not kept:
        return Result(text, receipt, ("scheduled", "changed", "cancelled"))
    is_a_change = kept or not notes  # a snooze is one
    return Result(text, receipt, ("scheduled", "changed") if is_a_change else ("scheduled",))


@tool(everyday=True, profiles=(*USUAL, "voice"))
def list_schedules(turn: Turn, scheduler: Scheduler) -> Result:
    """List reminders and tasks."""
    listing = scheduler.jobs.describe(turn.person)
    return Result(listing, deeds=("scheduled",)) if listing else Result("There are no reminders or tasks.")


@tool(everyday=True, effect="store", profiles=(*USUAL, "voice"))
def remove_schedule(turn: Turn, scheduler: Scheduler, name: Annotated[str, "Its name or id"]) -> Result:
    """Cancel a reminder or task."""
    job = _meant(turn, scheduler.jobs, name)
    if job is None:
        raise _no_such_job(turn.person, scheduler.jobs, name, "Cancel")
    whose = f"\n{ANOTHERS(turn.language)}" if _is_anothers(turn, job) else ""
    return Result(f"Cancelled {job.name}.{whose}", scheduler.cancel(turn.person, job) + whose, ("cancelled",))


@tool(profiles=(*USUAL, "voice"))
def task_history(turn: Turn, scheduler: Scheduler, name: Annotated[str, "A job's name or id"] = "") -> str:
    """Past runs of reminders and tasks, and what they sent."""
    lines = [
        f"{turn.person.local(run.due):%Y-%m-%d %H:%M} #{run.job} {run.name}: "
        f"{run.state}{' late' if run.late and run.state == 'sent' else ''}. {shorten(run.output, 400)}".strip()
        for run in scheduler.jobs.history(turn.person.id, name)
    ]
    return "\n".join(lines) or ("No such job has run. Leave out name to see all runs." if name else "No job has run.")


@tool(effect="store", profiles=ATTENDED)
def set_timezone(turn: Turn, scheduler: Scheduler, zone: Annotated[str, "Such as Asia/Shanghai"]) -> Result:
    """Change the user's time zone."""
    receipt = scheduler.change_zone(turn.person, zone)
    return Result(receipt, f"✓ {receipt}", ("changed", "saved"))


def plug(office: Office, scheduler: Scheduler) -> None:
    office.toolbox.add(schedule, list_schedules, remove_schedule, task_history, set_timezone)
    office.prompt.riders.append(partial(_newest_jobs, scheduler.jobs))
    hint = "No reminder is set yet. If the user wants one, call schedule, or ask for what is missing."
    office.nudges.rules.append(Rule("ordered", _only_goes_along, hint, tool="schedule"))
    office.prompt.choices["reminder"] = lambda turn, _: [job.name for job in scheduler.jobs.of(turn.person.id)]
    office.prompt.choices["time"] = partial(_times_to_choose, office.clock, moving=False)
    office.prompt.choices["new time"] = partial(_times_to_choose, office.clock, moving=True)


def _only_goes_along(turn: Turn, draft: str) -> bool:
    """Whether it answers "remind me to…" with "You bet" or the like. There are too many such words to list."""
    if len(draft) > LONGEST_ASSENT or not draft.strip() or re.search(NO_ASSENT, draft):
        return False
    said = [message.text for message in turn.journal.said()]
    return any(re.match(ORDERS_ONE, text[:300]) for text in said[-1:]) and not turn.journal.records()


def _newest_jobs(jobs: Jobs, turn: Turn, history: list[Message]) -> str:
    """Without their names, "the dentist is on Friday now" does not look like a reminder to move.

    Each is whole: the model has to give it back, and of one that is cut it makes up the end.
    """
    own = sorted(jobs.of(turn.person.id), key=lambda job: job.id) if turn.profile in ATTENDED else []
    shown = [*["…"][: len(own) > JOBS_SHOWN], *(job.name for job in own[-JOBS_SHOWN:])]
    return f"[Reminders: {'; '.join(shown)}]" if shown else ""


def _times_to_choose(clock: Clock, turn: Turn, history: list[Message], moving: bool) -> list[str]:
    from office.jobs import choices  # only the local model asks

    return (choices.for_a_move if moving else choices.for_a_new_job)(clock, turn, history)


def _loses_days_unasked(old: str, new: str) -> bool:
    """A move to another hour on other days may have been meant for those days alone."""
    if not (old and new) or old.split()[:2] == new.split()[:2]:
        return False
    before, after = ({day for part in each.split(";") for day in cron.weekdays(part)} for each in (old, new))
    return len(before) > 1 and bool(after and before - after)


def _no_such_job(person: Person, jobs: Jobs, name: str, verb: str) -> ToolError:
    listing = jobs.describe(person) or "none"
    return ToolError(f"No job is called {name!r}. {verb} no other unless it is clearly meant. Current jobs:\n{listing}")


def _meant(turn: Turn, jobs: Jobs, name: str, new_message: str | None = None) -> Job | None:
    """A move, which has a `new_message`, may name its job more loosely, since its words live on."""
    person, own = turn.person, jobs.of(turn.person.id)
    if number := re.match(names.WITH_ITS_ID, name):  # "#2 Pills" is no job if the two disagree
        own = [job for job in own if str(job.id) == number[1]]
    found = (
        jobs.named(person.id, name, whole_words=True)
        or [job for job in own if names.is_described(job, name)]
        or [job for job in own if new_message is not None and names.is_renamed(job, name, new_message)]
    )
    found = [job for job in found if not _is_anothers(turn, job)] or found
    if len(found) > 1:
        raise ToolError(f"Several jobs match {name!r}. Give the id of one:\n{jobs.describe(person, found)}")
    return found[0] if found else None


def _is_anothers(turn: Turn, job: Job) -> bool:
    return turn.person.role == "group" and job.sender not in ("", turn.sender)
