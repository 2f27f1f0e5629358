"""The corners of the protocol that the SDK's servers do not reach."""

import json

from tests.fakes.mcp import FakeMcp, events, listed, reply, text
from tests.fakes.server import Answer
from tests.harness import minutes, wait_until
from tests.mcp.rig import connect, finding, received, scripted, tools


def test_a_server_that_exits_on_the_probe_is_greeted_without_it(unstarted, tmp_path):
    assert finding(connect(unstarted, s=scripted(tmp_path / "log", "fragile"))).level == "ok"


def test_a_modern_server_that_missed_the_probe_is_still_found_to_be_modern(unstarted, tmp_path):
    office = unstarted.start(mcp_servers={"s": scripted(tmp_path / "log", "late_modern")})
    wait_until(lambda: received(tmp_path / "log", "server/discover"))
    office.clock.advance(10)
    wait_until(lambda: finding(office).text == "s: 4 tools, MCP 2026-07-28")


def test_a_forgotten_session_is_opened_again_and_ended_at_shutdown(unstarted, mcp):
    office = connect(unstarted, s=mcp.entry())
    mcp.sessions.clear()
    assert office.call("s__act").endswith("{}")
    assert (len(mcp.calls), list(mcp.sessions)) == (1, ["s2"])
    office.stop()
    assert mcp.sessions == {}


def test_the_servers_own_requests_are_answered_even_under_our_ids(unstarted, mcp):
    def asking(request):
        answers = []
        for method in ("ping", "sampling/createMessage"):
            yield f"data: {json.dumps({'jsonrpc': '2.0', 'id': request['id'], 'method': method})}\n\n"
            answer = mcp.responses.get(timeout=30)
            answers.append(answer["error"]["code"] if "error" in answer else answer["result"])
        lines = json.dumps(reply(request, text(f"{answers} \ud83d")), indent=1).splitlines()
        yield ": comment\r\n" + "".join(f"data:{line}\r\n" for line in lines) + "\r\n"

    mcp.on_call = lambda request: events(asking(request))
    assert connect(unstarted, s=mcp.entry()).call("s__act").endswith("[{}, -32601] ?")


def test_a_stream_that_closes_early_is_resumed_and_the_call_is_not_repeated(unstarted, mcp):
    def resume(request):
        if request.headers["Last-Event-ID"] != "e1":
            return Answer(status=405)
        return events([f"id: e2\ndata: {json.dumps(reply(mcp.calls[0].json(), text('late')))}\n\n"])

    mcp.on_call, mcp.on_get = lambda request: events(["id: e1\nretry: 2000\ndata:\n\n"]), resume
    office = connect(unstarted, s=mcp.entry())
    assert office.call("s__act").endswith("late")
    assert (len(mcp.calls), round(sum(office.clock.sleeps))) == (1, 2)


def test_a_change_that_was_not_announced_is_found_after_a_later_call(unstarted, mcp):
    office = connect(unstarted, s=mcp.entry())
    mcp.tools = [listed("act"), listed("fresh")]
    office.clock.advance(minutes(6))
    office.call("s__act")
    wait_until(lambda: tools(office) == {"s__act", "s__fresh"})


def test_a_redirect_to_another_origin_is_not_followed(unstarted, mcp):
    with FakeMcp() as other:
        mcp.handle = lambda request: Answer(status=307, headers={"Location": f"{other.url}/mcp"})
        assert "points to another host" in finding(connect(unstarted, s=mcp.entry())).text
        assert other.opened == 0


def test_an_sse_endpoint_at_another_origin_is_refused(unstarted, mcp):
    with FakeMcp() as other:
        mcp.handle = lambda request: events([f"event: endpoint\ndata: {other.url}/mcp\n\n"])
        assert "points to another host" in finding(connect(unstarted, s=mcp.entry(type="sse"))).text
        assert other.opened == 0


def test_a_wrong_path_says_to_check_the_url(unstarted, mcp):
    assert finding(connect(unstarted, s={"url": mcp.url})).text == "s: down. It answered HTTP 404. Check its url."


def test_marked_arguments_are_mirrored_into_headers_and_bad_marks_drop_their_tool(unstarted, mcp):
    def marked(kind, header):
        return {"type": kind, "x-mcp-header": header}

    mcp.modern = True
    nested = {"type": "object", "properties": {"on": marked("boolean", "On")}}
    mcp.tools = [
        listed("act", city=marked("string", "City"), more=nested, left_out=marked("integer", "Out")),
        listed("number", a=marked("number", "A")),
        listed("twice", a=marked("string", "A"), b=marked("string", "a")),
        listed("spaced", a=marked("string", "A B")),
        listed("listed", a={"type": "array", "items": marked("string", "A")}),
    ]
    office = connect(unstarted, s=mcp.entry())
    assert tools(office) == {"s__act"}
    office.call("s__act", city="北京", more={"on": True})
    mirrored = {name: value for name, value in mcp.calls[0].headers.items() if name.startswith("mcp-param")}
    assert mirrored == {"mcp-param-city": "=?base64?5YyX5Lqs?=", "mcp-param-on": "true"}


def test_a_call_that_is_turned_down_in_a_later_round_may_have_run_and_is_not_made_again(unstarted, mcp):
    again = {"resultType": "input_required", "requestState": "opaque"}
    mcp.modern = True
    mcp.on_call = lambda request: Answer(status=404) if "requestState" in request["params"] else again
    office = connect(unstarted, s=mcp.entry())
    office.model.calls("s__act").calls("s__act")
    assert "outcome is unknown" in office.say("do it")
    assert len(mcp.calls) == 2


def test_a_modern_call_goes_on_with_its_state_for_a_limited_number_of_rounds(unstarted, mcp):
    again = {"resultType": "input_required", "requestState": "opaque"}
    mcp.modern = True
    mcp.on_call = lambda request: text("done") if request["params"].get("requestState") == "opaque" else again
    office = connect(unstarted, s=mcp.entry())
    assert office.call("s__act").endswith("done")
    assert len({call.json()["id"] for call in mcp.calls}) == 2
    mcp.on_call = lambda request: again
    assert "no result after 10 rounds" in office.call("s__act")
    mcp.on_call = lambda request: again | {"inputRequests": {"a": {"method": "elicitation/create"}}}
    assert "asks for input" in office.call("s__act")


class Sticky(FakeMcp):
    """As behind a load balancer."""

    def __init__(self):
        self.cookies = []
        super().__init__()

    def handle(self, request):
        self.cookies.append(request.headers["Cookie"])
        answer = super().handle(request)
        answer.headers["Set-Cookie"] = f"machine={self.port}"
        return answer


def test_each_server_on_a_host_gets_back_its_own_cookie_and_no_other(unstarted):
    with Sticky() as one, Sticky() as two:
        office = connect(unstarted, one=one.entry(), two=two.entry())
        office.call("one__act")
        office.call("two__act")
        for server in (one, two):
            assert set(server.cookies[1:]) == {f"machine={server.port}"}
            assert server.cookies[0] is None
