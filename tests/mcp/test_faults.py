"""A server that hangs, crashes or prints rubbish harms nothing else."""

import pytest

from tests.fakes.mcp import error
from tests.fakes.server import Answer, Drop, json_answer
from tests.harness import wait_until
from tests.mcp.rig import connect, finding, last_result, received, scripted, tools


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


def test_a_server_that_stalls_at_start_holds_up_neither_chat_nor_other_servers(unstarted, mcp, log):
    office = unstarted.start(mcp_servers={"s": scripted(log, "hangs"), "good": mcp.entry()})
    assert office.say("hi") == "ok"
    assert b"s: not connected yet" in office.model.bodies[-1]
    wait_until(lambda: "good__act" in tools(office))
    assert office.call("good__act").endswith("{}")

    office.model.calls("s__connect")
    office.post("use it")
    wait_until(lambda: office.daemon.sessions.tool_groups(1))
    office.clock.advance(30)
    assert "s is still starting" in last_result(office)
    office.clock.advance(120)
    wait_until(lambda: finding(office).text == "s: down. It did not answer within 120 s.")


def test_the_model_can_wait_for_a_server_that_is_still_starting(unstarted, log):
    office = unstarted.start(mcp_servers={"s": scripted(log, "silent")})
    wait_until(lambda: received(log, "server/discover"))
    office.model.calls("s__connect")
    office.post("use it")
    wait_until(lambda: office.daemon.sessions.tool_groups(1))
    office.clock.advance(10)
    assert last_result(office).startswith("You can now call: s__env")
    assert "s__env" in office.offered()


def test_rubbish_between_the_messages_is_skipped(unstarted, log):
    assert "PATH" in connect(unstarted, s=scripted(log, "rubbish")).call("s__env")


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ("dies", "exited with status 1 (No licence was found.)"),
        ("floods", "keeps printing what is not MCP"),
        ("endless_line", "sent a message of over 32 MiB"),
    ],
)
def test_a_server_that_cannot_start_is_reported_with_the_cause(unstarted, log, fault, why):
    office = connect(unstarted, s=scripted(log, fault))
    assert finding(office).text == f"s: down. It {why}."
    assert office.say("hi") == "ok"


def test_tries_to_reconnect_come_ever_more_slowly_and_then_succeed(unstarted, mcp):
    tries, serve = [], mcp.handle

    def failing(request):
        if b"initialize" in request.body:
            tries.append(unstarted.clock.monotonic())
        return Answer(status=503)

    mcp.handle = failing
    office = connect(unstarted, s=mcp.entry())
    wait_until(lambda: office.clock.advance(0.5) or len(tries) >= 7)
    assert all(tries[index + 1] - tries[index] >= 2**index for index in range(6))
    mcp.handle = serve
    wait_until(lambda: office.clock.advance(1) or finding(office).level == "ok")


def test_a_call_that_crashed_its_server_is_repeated_by_neither_client_nor_model(unstarted, log, caplog):
    office = connect(unstarted, s=scripted(log))
    office.model.calls("s__exit", words="private").calls("s__exit", words="private").calls("s__env")
    assert "s__exit was interrupted; its outcome is unknown" in office.say("go")
    first, second, third = office.tool_results()
    assert ("exited with status 1" in first, "not run again" in second, "PATH" in third) == (True, True, True)
    assert [call["params"]["name"] for call in received(log, "tools/call")] == ["exit", "env"]
    assert "exited with status 1" in caplog.text
    assert "private" not in caplog.text


@pytest.mark.parametrize("answer", [Drop, Answer(b"<html>"), Answer(status=502)])
def test_an_http_call_with_no_reply_is_not_sent_again(unstarted, mcp, answer):
    def fail(request):
        if answer is Drop:
            raise Drop
        return answer

    mcp.on_call = fail
    office = connect(unstarted, s=mcp.entry())
    assert "outcome unknown" in office.call("s__act")
    assert "outcome unknown" not in office.call("s__look")
    assert len(mcp.calls) == 2


def test_a_call_that_the_server_timed_out_may_have_run(unstarted, mcp):
    mcp.on_call = lambda request: json_answer(error(request, -32001))
    assert "outcome unknown" in connect(unstarted, s=mcp.entry()).call("s__act")


def test_a_call_that_could_not_connect_has_not_run(unstarted, mcp):
    office = connect(unstarted, s=mcp.entry())
    mcp.close()
    assert office.call("s__act").endswith("could not be reached (ConnectError), so nothing was sent.")
    assert office.query("SELECT state FROM calls") == [("failed",)]


def test_stop_cancels_a_call_and_tells_the_server(unstarted, log):
    office = connect(unstarted, s=scripted(log))
    office.model.calls("s__stall")
    office.post("go")
    [call] = wait_until(lambda: received(log, "tools/call"))
    office.say("/stop")
    [notice] = wait_until(lambda: received(log, "notifications/cancelled"))
    assert notice["params"] == {"requestId": call["id"]}


def test_a_server_that_is_stuck_for_good_is_replaced(unstarted, log):
    office = connect(unstarted, s=scripted(log))
    office.model.calls("s__wedge")
    office.post("go")
    wait_until(lambda: received(log, "tools/call"))
    office.clock.advance(30)
    assert "did not answer within 30 s" in last_result(office)
    wait_until(lambda: office.clock.advance(2) or finding(office).level == "failure")
    assert "PATH" in office.call("s__env")
    assert len(received(log, "started")) == 2
