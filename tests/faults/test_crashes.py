"""kill -9 and SIGTERM in the middle of a wait, where no commit is near and so the sweep does not reach."""

import re
import signal
from threading import Event

from tests.harness import wait_until
from tests.needs import need_program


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
