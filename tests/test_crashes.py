"""kill -9, on the real process."""

import random
import re
import signal
import time
from collections import Counter
from threading import Event, Thread

import httpx
import pytest

from tests.fakes.provider import calls, says
from tests.harness import wait_until
from tests.needs import need_program


def test_killed_during_the_debounce_the_message_is_answered_after_the_restart(process):
    assert process.start(debounce_seconds=100).post("hi").status_code == 202
    process.kill()
    process.start().wait_for("ok")


def test_killed_during_the_model_call_with_a_second_message_waiting_both_are_answered(process):
    gate = process.start().model.holds()
    process.post("first")
    assert gate.reached.wait(20)
    process.post("second")
    process.kill()
    process.start().wait_for("ok")
    assert re.search(r"(?s)first.*second", process.last_request["messages"][-1]["content"])


def test_killed_while_the_platform_holds_a_send_it_is_resent_under_the_same_id(process):
    killed = Event()
    process.platform.respond = lambda message: killed.wait(20) and None
    process.start().post("hi")
    wait_until(lambda: process.platform.attempts)
    process.kill()
    killed.set()
    process.start()
    first, second = wait_until(lambda: process.platform.attempts[1:] and process.platform.attempts)
    assert (first, len(process.model.requests)) == (second, 1)


def test_killed_during_a_slow_tool_the_call_gets_a_result_and_is_never_run_again(process):
    need_program("bwrap")
    command = "echo ran >> log.txt; sleep 100"
    process.start().model.calls("exec", command=command).calls("exec", command=command)
    process.post("go")
    wait_until(lambda: (process.workspace / "log.txt").exists() and (process.workspace / "log.txt").read_text())
    process.kill()
    process.start().wait_for("outcome is unknown")
    process.model.says("Hello.")
    process.post("hi")
    process.wait_for("Hello.")
    interrupted, repeated = process.tool_results()
    assert "interrupted, outcome unknown" in interrupted
    assert "not run again" in repeated
    assert (process.workspace / "log.txt").read_text() == "ran\n"


def test_a_turn_that_has_crashed_the_daemon_three_times_is_set_aside(process):
    for attempt in range(3):
        gate = process.model.holds()
        process.start()
        if not attempt:
            process.post("poison")
        assert gate.reached.wait(20)
        process.kill()
    process.start().wait_for("set it aside")
    assert len(process.model.requests) == 3


def test_sigterm_stops_it_cleanly_and_the_turn_goes_on_at_the_next_start(process):
    gate = process.start().model.holds()
    process.post("hi")
    assert gate.reached.wait(20)
    process.process.send_signal(signal.SIGTERM)
    assert process.process.wait(20) == 0
    assert [message.text for message in process.start().wait_for()] == ["ok"]


def test_clean_stops_are_not_held_against_a_turn(office):
    gate = office.model.holds()
    office.post("hi")
    for _ in range(4):
        assert gate.reached.wait(20)
        office.stop()
        gate = office.model.holds()
        office.start(settle=False)
    gate.release()
    office.settle()
    assert [message.text for message in office.sent()] == ["ok"]


def worker_model(body):
    """Runs a command for each job that it has not tried yet, then names the jobs that this turn took in."""
    messages = body["messages"]
    answered = [index for index, item in enumerate(messages) if item["role"] == "assistant" and item.get("content")]
    turn = messages[max(answered, default=0) + 1 :]
    jobs = re.findall(r"job\d+", " ".join(item["content"] for item in turn if item["role"] == "user"))
    tried = re.findall(r"job\d+", str([item.get("tool_calls") for item in turn]))
    if untried := [job for job in jobs if job not in tried]:
        return calls("exec", command=f"printf '%s\\n' {' '.join(untried)} >> ran.txt")
    return says("answer to " + " ".join(jobs))


@pytest.mark.parametrize(
    ("seed", "kills"), [(1, 10), pytest.param(2, 100, marks=[pytest.mark.full, pytest.mark.timeout(900)])]
)
def test_random_kills_under_traffic_lose_nothing_and_repeat_nothing(process, seed, kills):
    need_program("bwrap")
    chance, done, acknowledged = random.Random(seed), Event(), {}
    process.model.respond = worker_model
    process.start(debounce_seconds=0.02)

    def traffic(pace):
        number = 0
        while not done.is_set() and number < 5000:
            job, chat = f"job{number}", f"chat{number % 4}"
            try:  # like a platform, it sends the same id again until it is acknowledged
                if process.post(job, id=job, chat=chat).status_code == 202:
                    acknowledged[job], number = chat, number + 1
            except httpx.HTTPError:
                pass
            time.sleep(pace.uniform(0, 0.08))

    sender = Thread(target=traffic, args=[random.Random(seed)])
    sender.start()
    try:
        for _ in range(kills):
            before = len(process.platform.messages)
            wait_until(lambda before=before: len(process.platform.messages) > before)
            time.sleep(chance.uniform(0, 0.4))
            process.kill()
            process.start()
    finally:
        done.set()
        sender.join()

    def at_rest():
        unfinished = "SELECT 1 FROM inbox WHERE state != 'done' UNION SELECT 1 FROM turns WHERE ended_at IS NULL"
        return not process.query(f"{unfinished} UNION SELECT 1 FROM outbox WHERE state != 'sent'")

    wait_until(at_rest, 60)
    replies = {reply.id: reply for reply in process.platform.messages}
    answers = process.query("SELECT value, public_id FROM outbox, json_each(answers)")
    assert len(acknowledged) > kills
    for job, chat in acknowledged.items():
        [reply] = [replies[reply_id] for answered, reply_id in answers if answered == job]
        assert reply.chat == chat
        assert job in reply.text.split("\n")[0].split() or "set it aside" in reply.text
    runs = Counter((process.workspace / "ran.txt").read_text().split())
    assert set(runs.values()) == {1}
