"""A strict MCP server for what the SDK's servers never do: paging, requests of its own, resumption, and faults.

`FakeMcp` serves Streamable HTTP. `python -m tests.fakes.mcp LOG [FAULT...]` serves stdio, and logs what it receives.
"""

import json
import os
import sys
import time
from pathlib import Path
from queue import SimpleQueue

from tests.fakes.server import Answer, Drop, FakeServer, json_answer

MODERN, LEGACY = "2026-07-28", "2025-06-18"
VERSION = "io.modelcontextprotocol/protocolVersion"
PAGE = 7


def listed(name, read_only=False, **properties):
    schema = {"type": "object", "properties": properties}
    return {
        "name": name,
        "description": f"Does {name}.",
        "inputSchema": schema,
        "annotations": {"readOnlyHint": read_only},
    }


def text(words):
    return {"content": [{"type": "text", "text": words}]}


def reply(request, result):
    return {"jsonrpc": "2.0", "id": request["id"], "result": result}


def error(request, code):
    return {"jsonrpc": "2.0", "id": request.get("id"), "error": {"code": code, "message": "Refused."}}


def page(tools, request):
    """The second page's cursor is the empty string, which is a valid one."""
    cursor = request["params"].get("cursor")
    start = 0 if cursor is None else int(cursor or PAGE)
    more = {"nextCursor": str(start + PAGE) if start else ""} if start + PAGE < len(tools) else {}
    return {"tools": tools[start : start + PAGE]} | more


def greeting():
    return {"protocolVersion": LEGACY, "capabilities": {"tools": {}}, "serverInfo": {"name": "fake", "version": "1"}}


def discovery():
    return {"supportedVersions": [MODERN], "capabilities": {"tools": {}}}


def events(chunks):
    return Answer((chunk.encode() for chunk in chunks), 200, {"Content-Type": "text/event-stream"})


class FakeMcp(FakeServer):
    """`on_call` gets a request, and returns its result or a whole `Answer`."""

    def __init__(self, modern=False, token=None):
        self.modern, self.token = modern, token
        self.tools = [listed("act"), listed("look", read_only=True)]
        self.on_call = lambda request: text(json.dumps(request["params"]["arguments"]))
        self.on_get = lambda request: Answer(status=405)
        self.calls, self.sessions, self.violations = [], {}, []
        self.responses = SimpleQueue()
        self.opened = 0
        super().__init__()

    def entry(self, **more):
        return {"url": f"{self.url}/mcp"} | more

    def handle(self, request):
        if self.token and request.headers["Authorization"] != f"Bearer {self.token}":
            return Answer(status=401, headers={"WWW-Authenticate": "Bearer"})
        if request.path != "/mcp":
            return Answer(status=404)
        try:
            return self._modern(request) if self.modern else self._legacy(request)
        except (AssertionError, LookupError) as violation:
            self.violations.append(repr(violation))
            raise Drop from None

    def _modern(self, request):
        message, headers = request.json(), request.headers
        assert headers["MCP-Protocol-Version"] == message["params"]["_meta"][VERSION] == MODERN
        assert "io.modelcontextprotocol/clientCapabilities" in message["params"]["_meta"]
        assert headers["Mcp-Method"] == message["method"]
        assert headers["Mcp-Name"] == message["params"].get("name")
        if message["method"] == "server/discover":
            return json_answer(reply(message, discovery()))
        return self._serve_tools(request, message)

    def _legacy(self, request):
        message, session = request.json() if request.body else {}, request.headers["Mcp-Session-Id"]
        if message.get("method") == "initialize":
            assert session is None
            self.opened += 1
            self.sessions[f"s{self.opened}"] = "greeted"
            return json_answer(reply(message, greeting()), headers={"Mcp-Session-Id": f"s{self.opened}"})
        if session is None:
            return json_answer(error({"id": "server-error"}, -32600), 400, {"Mcp-Session-Id": "to-be-discarded"})
        if session not in self.sessions:
            return Answer(status=404)
        assert request.headers["MCP-Protocol-Version"] == LEGACY
        if request.method == "DELETE":
            del self.sessions[session]
            return Answer()
        if request.method == "GET":
            return self.on_get(request)
        if message.get("method") == "notifications/initialized":
            self.sessions[session] = "ready"
        if "method" not in message:
            self.responses.put(message)
        if "id" not in message or "method" not in message:
            return Answer(status=202)
        assert self.sessions[session] == "ready"
        return self._serve_tools(request, message)

    def _serve_tools(self, request, message):
        assert request.headers["Accept"] == "application/json, text/event-stream"
        if message["method"] == "tools/list":
            return json_answer(reply(message, page(self.tools, message)))
        assert message["method"] == "tools/call"
        self.calls.append(request)
        result = self.on_call(message)
        return result if isinstance(result, Answer) else json_answer(reply(message, result))


def serve_stdio(log, *faults):
    def write(message):
        if "rubbish" in faults:
            sys.stdout.buffer.write(
                b'Listening...\n\xff\xfe\n[1, 2]\n{"level": "info"}\n{"jsonrpc": "2.0", "id": []}\n'
            )
            print("noise " * 50_000, file=sys.stderr)
        print(json.dumps(message), flush=True)

    def note(message):
        with Path(log).open("a") as file:
            print(json.dumps(message), file=file)

    note({"method": "started", "pid": os.getpid()})
    if "dies" in faults:
        sys.exit("No licence was found.")
    if "hangs" in faults:
        time.sleep(60)
    while "floods" in faults:
        print("y")
    while "endless_line" in faults:
        print("y" * 1_000_000, end="")
    probes = 0
    for line in sys.stdin:
        note(request := json.loads(line))
        method, name = request.get("method"), request.get("params", {}).get("name")
        if method == "server/discover":
            probes += 1
            if "fragile" in faults:
                sys.exit("Expected initialize.")
            if "late_modern" in faults and probes > 1:
                write(reply(request, discovery()))
            elif not {"silent", "late_modern"} & set(faults):
                write(error(request, -32601))
        elif method == "initialize":
            write(error(request, -32022) if "late_modern" in faults else reply(request, greeting()))
        elif method == "tools/list":
            write([reply(request, page([listed(name) for name in ("env", "stall", "wedge", "exit")], request))])
        elif name == "env":
            write(reply(request, text(json.dumps(dict(os.environ)))))
        elif name == "wedge":
            time.sleep(60)
        elif name == "exit":
            sys.exit(f"Could not handle {request['params']['arguments']}")


if __name__ == "__main__":
    serve_stdio(*sys.argv[1:])
