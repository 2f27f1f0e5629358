"""What comes over a connection in pieces: server-sent events, JSON-RPC, what MCP servers claim, and HTTP bodies."""

import json
import socket
from base64 import b64decode
from contextlib import closing
from urllib.parse import urlsplit

import httpx
import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from office.core import config
from office.core.errors import UsageError
from office.core.workspace import Workspace
from office.mcp.remote import EventReader
from office.mcp.rpc import McpError, Peer, decode
from office.mcp.tools import Listed, header_value, read_result, read_tool
from office.models.transport import Exchange
from office.web.client import Http
from office.web.server import Response, Server
from tests.fakes.server import Answer, FakeServer
from tests.properties.strategies import OBJECTS, PHRASES, TEXT, cut_up, damaged, soup
from xiaowang import Config


class Streamer(FakeServer):
    def handle(self, request):
        return Answer(iter(self.chunks), headers={"Content-Type": "text/event-stream"})


@pytest.fixture(scope="module")
def streamed():
    """Reads, with `read`, an exchange whose answer comes in these chunks."""

    def streamed(chunks, read):
        server.chunks = chunks
        with closing(Exchange(http, None)) as exchange:
            exchange.send("GET", server.url, {}, b"", 30)
            return list(read(exchange))

    with Streamer() as server, closing(Http()) as http:
        yield streamed


LINE = soup("data:", ":", " ", "é", "\u2028", "\x85", "\x0b", '{"a": 1}', most=4).filter(bool).map(str.encode)
NEWLINES = st.sampled_from([b"\n", b"\r\n"])


@given(st.lists(st.tuples(st.sampled_from([b"message", b"endpoint"]), st.lists(LINE, min_size=1))), NEWLINES, st.data())
def test_mcp_events_are_the_same_wherever_the_stream_is_cut(streamed, events, newline, data):
    lines = []
    for number, (kind, rows) in enumerate(events):
        lines += [b": alive", b"", b"id: %d" % number, b"event:" + kind, *(b"data: " + row for row in rows), b""]
    reader, stream = EventReader(), b"".join(line + newline for line in lines)
    assert streamed(data.draw(cut_up(stream)), reader.events) == [(kind, b"\n".join(rows)) for kind, rows in events]
    assert reader.last_id == (str(len(events) - 1) if events else "")


@given(st.lists(OBJECTS, max_size=4), NEWLINES, st.sampled_from([b"data:", b"data: "]), st.data())
def test_a_models_events_are_the_same_wherever_the_stream_is_cut(streamed, events, newline, field, data):
    stream = b"".join(b": alive" + newline + field + msgspec.json.encode(event) + newline * 2 for event in events)
    assert list(map(json.loads, streamed(data.draw(cut_up(stream)), Exchange.events))) == events


@given(st.lists(OBJECTS.map(lambda params: {"jsonrpc": "2.0", "method": "m", "params": params}), min_size=1))
def test_a_message_is_one_line_and_is_read_alone_or_in_a_batch(messages):
    assert b"\n" not in msgspec.json.encode(messages)
    assert decode(msgspec.json.encode([7, *messages, {"log": "started"}])) == messages
    assert decode(msgspec.json.encode(messages[0]) + b"\r\n") == messages[:1]


class Scripted:
    """A transport whose server answers a request with these lines."""

    def __init__(self, peer, lines):
        self._peer, self._lines = peer, lines

    def send(self, message, headers, check):
        for line in self._lines if "method" in message else []:
            self._peer.receive(line)


def ask(*lines):
    return Peer(lambda peer: Scripted(peer, lines), lambda: None).request(1, "tools/call", {}, None, {})


OTHERS = [
    {"jsonrpc": "2.0", "id": 2, "result": {"not": "ours"}},
    {"jsonrpc": "2.0", "id": 9, "method": "ping"},
    {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"},
]


@given(st.lists(damaged(st.sampled_from(OTHERS)).map(msgspec.json.encode) | st.binary(), max_size=4), OBJECTS)
@example([b'{"jsonrpc": "2.0", "id": true, "result": {"not": "ours"}}'], {})
def test_a_request_gets_its_own_reply_amid_any_other_lines(noise, result):
    colliding = b'{"jsonrpc": "2.0", "id": 1, "method": "roots/list"}'
    assert ask(*noise, colliding, msgspec.json.encode({"jsonrpc": "2.0", "id": 1, "result": result})) == result


@given(damaged(st.sampled_from([{"result": {"content": []}}, {"error": {"code": -32602, "message": "No."}}])))
def test_a_damaged_reply_is_a_result_or_an_error_in_words(fields):
    try:
        assert ask(msgspec.json.encode({"jsonrpc": "2.0", "id": 1} | fields)) == fields["result"]
    except McpError as error:
        assert str(error).startswith(("answered with error", "sent a reply with no result"))


@given(TEXT | soup("=?base64?", "?=", " ", "a", "\r\n"))
def test_any_value_can_go_in_a_header_and_be_read_back(text):
    value = header_value(text)
    assert value.isascii() and value.isprintable() and value == value.strip()
    assert (b64decode(value[9:-2]).decode() if value.startswith("=?base64?") else value) == text


TOOL = {
    "name": "find",
    "description": "Find it.",
    "annotations": {"readOnlyHint": True},
    "inputSchema": {
        "type": "object",
        "required": ["where"],
        "properties": {"where": {"type": "string", "x-mcp-header": "Where"}, "most": {"type": "integer"}},
    },
}


@given(damaged(st.just(TOOL)), PHRASES)
def test_a_damaged_tool_is_left_out_or_can_be_stored_and_called(entry, where):
    if tool := read_tool(entry):
        assert msgspec.json.decode(msgspec.json.encode(tool), type=Listed) == tool
        arguments = tool.typed({"where": where, "most": "5"})
        assert arguments["where"] == where and arguments["most"] in (5, "5")
        assert all(value == header_value(where) for value in httpx.Headers(tool.mirrored(arguments)).values())


PARTS = [
    {"type": "text", "text": "hi"},
    {"type": "image", "data": "aGk=", "mimeType": "image/png"},
    {"type": "resource_link", "uri": "u", "name": "n"},
    {"type": "resource", "resource": {"uri": "u", "blob": "aGk="}},
]


@given(damaged(st.sampled_from(PARTS)))
def test_a_damaged_part_of_a_result_takes_no_other_with_it(tmp_path, part):
    content = [{"type": "text", "text": "before"}, part, {"type": "text", "text": "after"}]
    text, files = read_result({"content": content}, Workspace(tmp_path.resolve()), "tool")
    assert text.startswith("before\n") and text.endswith("\nafter")
    assert all(file.path in text and (tmp_path / file.path).is_file() for file in files)


PASTED = [
    {"command": ["uvx", "server"], "environment": {"A": 1}, "enabled": True, "timeout": 60000, "type": "local"},
    {"serverUrl": "https://example.com/mcp", "transport": "streamable-http", "headers": {"A": "b"}, "tools": ["*"]},
]


@given(damaged(st.sampled_from(PASTED)))
def test_a_damaged_block_from_another_client_is_usable_or_refused_by_its_name(entry):
    try:
        [server] = config.parse({"mcpServers": {"sample": entry}}, Config).mcp_servers.values()
    except UsageError as error:
        assert "mcp_servers.sample" in str(error)
    else:
        assert bool(server.command) != bool(server.url) and server.timeout < 1000


@pytest.fixture(scope="module")
def echoed():
    """Posts a chunked body, written as it is given, to a route that takes 40 bytes. Returns the status and the body."""

    def echoed(body):
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 30) as connection:
            connection.sendall(b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n" + body)
            connection.shutdown(socket.SHUT_WR)
            head, _, answer = connection.makefile("rb").read().partition(b"\r\n\r\n")
        return int(head.split()[1]), answer

    server = Server()
    server.route("POST", "/", lambda request: Response(body=request.read(40)))
    server.listen("127.0.0.1", 0)
    server.start()
    yield echoed
    server.stop()


@given(st.binary(max_size=60), st.data())
def test_a_chunked_body_is_taken_whole_or_refused_and_never_in_part(echoed, body, data):
    chunks = b"".join(b"%X;a=b\r\n%b\r\n" % (len(piece), piece) for piece in data.draw(cut_up(body)))
    status, answer = echoed(chunks + b"0\r\n\r\n")
    assert (status, answer) == (200, body) if len(body) <= 40 else status == 413
    assert echoed(chunks[: data.draw(st.integers(0, len(chunks)))])[0] in (400, 413)
