"""One conversation with a server: finding its transport and era, then listing and calling its tools.

A legacy server (to 2025-11-25) has a handshake and a session. A modern one (2026-07-28) has neither: each request
says who is asking, in its `_meta` and its headers.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from office import __version__
from office.core.clock import Clock
from office.core.errors import Cancelled
from office.core.loose_json import Json
from office.mcp.remote import BadStatus, Remote, Sse, Streamable, Unauthorised
from office.mcp.rpc import Check, Declined, Late, McpError, NotSent, Peer, RpcError, Unreached, Wire, within
from office.mcp.settings import ServerSettings
from office.mcp.stdio import Stdio
from office.mcp.tools import Listed, header_value, read_tool
from office.web.client import Http

MODERN = "2026-07-28"
LEGACY = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
UNSUPPORTED_VERSION = -32022
TIMED_OUT = -32001
"""The server, or a proxy before it, gave up waiting for work that may go on."""
CLIENT = {"name": "xiaowang", "version": __version__}
META = {
    "io.modelcontextprotocol/protocolVersion": MODERN,
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": CLIENT,
}
PROBE_SECONDS = 10
MAX_TOOLS = 2000
MAX_ROUNDS = 10


class Session:
    def __init__(self, peer: Peer, clock: Clock) -> None:
        self.peer = peer
        self.version = ""
        self._clock = clock
        self._capabilities: Json = {}

    def greet(self, check: Check, probe: bool) -> None:
        if probe and self._discover(check):
            return
        try:
            self._initialize(check)
        except RpcError as error:
            # A modern server that was slow to start has read the probe by now, and keeps to its era.
            if error.code != UNSUPPORTED_VERSION or not self._discover(check):
                raise

    def list_tools(self, check: Check) -> list[Listed]:
        entries: list[object] = []
        cursors: list[object] = []
        while "tools" in self._capabilities and len(entries) + len(cursors) < MAX_TOOLS:
            page = self._request("tools/list", {"cursor": cursors[-1]} if cursors else {}, check)
            if not isinstance(page.get("tools"), list):
                raise McpError("sent a list of tools that cannot be read")
            entries += page["tools"]
            if page.get("nextCursor") in [None, *cursors]:
                break
            cursors.append(page["nextCursor"])
        return list({tool.name: tool for tool in map(read_tool, entries[:MAX_TOOLS]) if tool}.values())

    def call(self, tool: Listed, arguments: Json, check: Check) -> Json:
        params = {"name": tool.name, "arguments": arguments}
        headers = {"mcp-name": header_value(tool.name)} | tool.mirrored(arguments)
        for attempt in range(MAX_ROUNDS):
            try:
                result = self._request("tools/call", params, check, headers)
            except Declined as error:  # once a round has been taken, the call has begun and cannot be sent anew
                begun = attempt or (isinstance(error, RpcError) and error.code == TIMED_OUT)
                raise (McpError(str(error)) if begun else error) from None
            if result.get("resultType") != "input_required":
                return result
            if result.get("inputRequests") or "requestState" not in result:
                raise Declined("asks for input from a person, which this client cannot give")
            params["requestState"] = result["requestState"]
            if self._clock.sleep(attempt / 10, self.peer.ended):
                raise McpError(self.peer.why)
        raise McpError(f"had no result after {MAX_ROUNDS} rounds")

    def listen(self) -> bool:
        """Hear of changed tools, until that stream ends. False if it is no use to ask again."""
        tools, wire = self._capabilities.get("tools"), self.peer.wire
        try:
            if self.version == MODERN and isinstance(tools, dict) and tools.get("listChanged"):
                self._request("subscriptions/listen", {"notifications": {"toolsListChanged": True}}, None)
            elif self.version != MODERN and isinstance(wire, Streamable):
                wire.listen()
            else:
                return False
        except McpError as error:
            if isinstance(error, Declined) and not isinstance(error, Unreached):
                return False
            self.peer.changed()  # listing the tools shows whether the server has gone
        return True

    def close(self) -> None:
        self.peer.end("was disconnected")
        self.peer.wire.close()

    def _discover(self, check: Check) -> bool:
        self.version = MODERN
        try:
            found = self._request("server/discover", {}, within(self._clock, PROBE_SECONDS, check))
        except McpError as error:
            if isinstance(error, Unauthorised):
                raise
            return False
        self._take_capabilities(found)
        return isinstance(versions := found.get("supportedVersions"), list) and MODERN in versions

    def _initialize(self, check: Check) -> None:
        self.version = ""
        offer = {"protocolVersion": LEGACY[0], "capabilities": {}, "clientInfo": CLIENT}
        result = self._request("initialize", offer, check)
        if result.get("protocolVersion") not in LEGACY:
            raise Declined(f"speaks a version of MCP that is unknown here ({result.get('protocolVersion')!s:.20})")
        self.version = self.peer.headers["mcp-protocol-version"] = result["protocolVersion"]
        self._take_capabilities(result)
        self.peer.tell({"method": "notifications/initialized"}, check)

    def _take_capabilities(self, result: Json) -> None:
        self._capabilities = result["capabilities"] if isinstance(result.get("capabilities"), dict) else {}

    def _request(self, method: str, params: Json, check: Check, modern_headers: Mapping[str, str] = {}) -> Json:
        number, headers = self.peer.new_id(), {}
        if self.version == MODERN:
            params = params | {"_meta": META}
            headers = {"mcp-protocol-version": MODERN, "mcp-method": method, **modern_headers}
        try:
            return self.peer.request(number, method, params, check, headers)
        except (Late, Cancelled):
            hung_up = self.version == MODERN and isinstance(self.peer.wire, Streamable)
            if method == "tools/call" and not hung_up:
                self.peer.tell_later({"method": "notifications/cancelled", "params": {"requestId": number}})
            raise


def connect(
    settings: ServerSettings, home: Path, http: Http, clock: Clock, changed: Callable[[], None], check: Check
) -> Session:
    """Raises McpError, or what `check` raises."""

    def attempt(open_wire: Callable[[Peer], Wire], probe: bool) -> Session:
        session = Session(Peer(open_wire, changed), clock)
        try:
            session.greet(check, probe)
        except BaseException:
            session.close()
            raise
        return session

    if settings.command:
        with suppress(NotSent):  # some older servers exit on a first message that they do not know
            return attempt(partial(Stdio, settings, home), probe=True)
        return attempt(partial(Stdio, settings, home), probe=False)
    if settings.type != "sse":
        try:
            return attempt(partial(Streamable, Remote(settings, http), clock), probe=True)
        except BadStatus as error:
            if error.status not in (400, 404, 405):
                raise
    return attempt(partial(Sse, Remote(settings, http)), probe=False)
