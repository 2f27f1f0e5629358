"""The first start after restoring a backup of a running daemon.

The old daemon ran on after the backup, so what was under way then is neither sent nor done a second time.
Plans and jobs are reached through their tables, since either feature may have been deleted.
"""

from office.chat.turn import Outcome
from office.core.messages import Message, event
from office.core.store import Row
from office.core.text import shorten
from office.core.words import Phrase
from office.daemon import Office
from office.data import snapshot

HELD_BACK = Phrase(
    "I have been restored from a backup, and have not sent {count:message that was|messages that were} "
    "on the way then and may have arrived since. /retry sends what is held.",
    "我已从备份恢复。备份时有 {count} 条消息正在发送，可能已经送达，所以没有重发。发送 /retry 可重发。",
)
NOT_RESUMED = Phrase(
    "I have been restored from a backup made while I was working on your message. It may have been done since, "
    "so I am not doing it again. Ask again if you still need it.",
    "我已从备份恢复，备份时正在处理你的消息。那件事可能已经做过，所以没有重做。如果还需要，请再告诉我一次。",
)
PLAN_HELD = Phrase(
    "I have been restored from a backup made while “{title}” was under way. These steps may have been done since, "
    "so I am holding them: {steps}. To run them, tell me to go on with plan {id}.",
    "我已从备份恢复，备份时「{title}」正在进行。这些步骤可能已经做过，所以先暂停了：{steps}。"
    "如果要执行，请让我继续计划 {id}。",
)
TASK_HELD = Phrase(
    "I have been restored from a backup. This task has come due and may have been done since, so I am not doing it "
    "this time. Tell me to do it if you still need it:\n{message}",
    "我已从备份恢复。下面这个任务已经到点，可能已经做过，所以这次没有执行。如果还需要，请让我执行：\n{message}",
)

UNDER_WAY = "state IN ('pending', 'sleeping', 'asking', 'running')"


def settle(office: Office) -> None:
    store = office.store
    if not store.get(snapshot.RESTORED_LIVE):
        return
    with store.transaction():
        store.put(snapshot.RESTORED_LIVE, None)
        store.run("UPDATE approvals SET expires_at = 0 WHERE state = 'pending'")
        held = store.run("UPDATE outbox SET state = 'failed', error = 'restored from a backup' WHERE state = 'pending'")
        if held:
            office.outbox.tell_owner(HELD_BACK(office.settings.language, count=held))
        _hold_plans(office)  # before their turns end, which would start the steps that follow
        _skip_tasks(office)
        store.run("UPDATE inbox SET state = 'waiting', downloads = '[]' WHERE state = 'fetching'")
        for row in store.all("SELECT DISTINCT person, chat FROM inbox WHERE state = 'waiting'"):
            office.turns.stop_chat(row["person"], row["chat"])
        for turn in office.turns.unfinished():
            office.turns.end(
                turn, Outcome("stopped", "" if turn.background else NOT_RESUMED(turn.language), "restored")
            )


def _hold_plans(office: Office) -> None:
    """One that only waits for a time which is still to come cannot have moved, and goes on."""
    store, now = office.store, office.clock.now()
    for plan in store.all("SELECT * FROM plans WHERE running"):
        unfinished = f"plan = ? AND {UNDER_WAY}"
        steps = store.all(f"SELECT *, json_extract(spec, '$.id') AS name FROM steps WHERE {unfinished}", plan["id"])
        begun = [step for step in steps if step["state"] != "pending"]
        is_asleep = begun and all(step["state"] == "sleeping" and step["wake_at"] > now for step in begun)
        if steps and not is_asleep:
            store.run(f"UPDATE steps SET state = 'held' WHERE {unfinished}", plan["id"])
            store.update("plans", plan["id"], running=False, changed_at=now)
            names = ", ".join(step["name"] for step in steps)
            _tell(office, plan, PLAN_HELD, title=shorten(plan["title"], 60), steps=names, id=plan["id"])


def _skip_tasks(office: Office) -> None:
    """Each that is owed gets a stopped run as of now. The scheduler then ends it, or plans its next time from there."""
    store, now = office.store, office.clock.now()
    store.run("UPDATE job_runs SET time = ? WHERE state = 'running'", now)  # these stop as their turns end
    for job in store.all("SELECT * FROM jobs WHERE task AND state != 'paused' AND wake_at <= ?", now):
        if job["state"] != "running":
            run = {"job": job["id"], "person": job["person"], "name": job["name"], "due": now, "time": now}
            store.insert("job_runs", state="stopped", late=False, output="", **run)
            store.update("jobs", job["id"], due=now)
        if not any(part.split()[2:] == ["*"] * 3 for part in job["cron"].split(";")):  # a daily one soon comes again
            _tell(office, job, TASK_HELD, message=job["message"])


def _tell(office: Office, work: Row, phrase: Phrase, **values: object) -> None:
    """The chat's history gets it too, so that the person can reply to it."""
    person = office.people.get(work["person"])
    chat, text = office.people.address(person.id, work["chat"]) or work["chat"], phrase(person.language, **values)
    office.outbox.send(person.id, chat, text)
    said = event("[Restored from a backup.]"), Message("assistant", office.redact(text), "event")
    office.sessions.note(person.id, chat, *said, origin="restore")
