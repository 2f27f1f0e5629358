"""One configured server's life, on a thread of its own: connect, keep the tools listed, reconnect with backoff."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256
from threading import Event, Thread
from typing import TYPE_CHECKING

import msgspec

from office.core.clock import MINUTE
from office.core.errors import Cancelled
from office.core.loose_json import Json
from office.daemon import Office
from office.mcp.rpc import Declined, Late, McpError, NotSent, within
from office.mcp.settings import ServerSettings
from office.mcp.tools import Listed
from office.models.transport import CHECK_SECONDS

if TYPE_CHECKING:
    from office.mcp.session import Session

log = logging.getLogger(__name__)

LONGEST_PAUSE = 5 * MINUTE
STEADY_SECONDS = MINUTE
FRESH_SECONDS = 5 * MINUTE
RELIST_GAP_SECONDS = 0.2


class Known(msgspec.Struct, frozen=True):
    """What was last found out. It is stored, so that tools are offered from the first request after a restart."""

    settings: str
    """A hash of the settings that it holds for."""
    tools: list[Listed] | None = None
    version: str = ""
    problem: str = ""


class Server:
    def __init__(self, name: str, settings: ServerSettings, office: Office) -> None:
        self.name, self.settings = name, settings
        self._office, self._clock = office, office.clock
        self._session: Session | None = None
        self._was_connected = False
        self._listed_at = 0.0
        self._failed_starts = 0
        self._stopped, self._relist, self._hurry = Event(), Event(), Event()
        self._thread = Thread(target=self._run, name="mcp", daemon=True)
        fresh = Known(sha256(msgspec.json.encode(settings)).hexdigest())
        stored = msgspec.convert(office.store.get(self._key, fresh), Known)
        self.known = stored if stored.settings == fresh.settings else fresh

    @property
    def connected(self) -> bool:
        session = self._session
        return session is not None and not session.peer.ended.is_set()

    def start(self) -> None:
        self._thread.start()

    def refresh(self) -> None:
        """List the tools again or, if it is down, try it now."""
        self._relist.set()
        self._hurry.set()

    def stop(self) -> None:
        """Returns at once; `join` waits."""
        self._stopped.set()
        self.refresh()

    def join(self) -> None:
        if self._thread.is_alive():
            self._thread.join()

    def forget(self) -> None:
        self._office.store.put(self._key, None)

    def patience(self, cancel: Event) -> Callable[[], None]:
        return within(self._clock, self.settings.timeout, lambda: _unless_set(cancel))

    def settle(self, check: Callable[[], None]) -> None:
        """Wait until it is connected, or has failed to start. One that is down is tried now, whatever its backoff."""
        before = self._failed_starts
        while not (self.connected or self._stopped.is_set()) and self._failed_starts == before:
            self._hurry.set()
            check()
            self._stopped.wait(CHECK_SECONDS)

    def session(self, check: Callable[[], None]) -> "Session":
        """Raises Declined or Cancelled."""
        try:
            self.settle(check)
        except Late:
            raise Declined("is still starting") from None
        if (session := self._session) is None:
            raise Declined(self.known.problem or "was stopped")
        return session

    def call(self, tool: Listed, arguments: Json, cancel: Event) -> Json:
        """Sent a second time only if the server certainly did not take it. Raises McpError or Cancelled."""
        check = self.patience(cancel)
        try:
            try:
                return self.session(check).call(tool, arguments, check)
            except NotSent:
                return self.session(check).call(tool, arguments, check)
        except McpError:
            self._relist.set()  # listing the tools shows whether the whole server is stuck or gone
            raise
        finally:
            if self._clock.monotonic() - self._listed_at > FRESH_SECONDS:  # not every server announces changes
                self._relist.set()

    @property
    def _key(self) -> str:
        return f"mcp:{self.name}"

    def _run(self) -> None:
        pause = 0.0
        while not self._stopped.is_set():
            began = self._clock.monotonic()
            try:
                self._serve()
            except Cancelled:
                break
            except McpError as error:
                self._learn(problem=self._office.redact(str(error)))
            except Exception:
                log.exception("The MCP server %r broke its client", self.name)
                self._learn(problem="sent something unexpected; the log has the cause")
            self._failed_starts += not self._was_connected
            pause = self._after(began, pause)
            self._hurry.clear()
            if not self._stopped.is_set():
                self._clock.wait(self._hurry, pause)

    def _serve(self) -> None:
        """One connection, from its start to its end, which is always raised."""
        from office.mcp.session import connect

        office, settings = self._office, self.settings
        self._was_connected = False
        check = self._patience(settings.start_timeout)
        with closing(connect(settings, office.home.root, office.http, self._clock, self._relist.set, check)) as session:
            try:
                self._relist.clear()
                self._list(session, check)
                self._session, self._was_connected = session, True
                Thread(target=self._listen, args=[session], name="mcp-listen", daemon=True).start()
                while not self._stopped.is_set():
                    self._relist.wait()
                    self._stopped.wait(RELIST_GAP_SECONDS)
                    self._relist.clear()
                    _unless_set(self._stopped)
                    # A server that does one thing at a time may be in the middle of a call.
                    self._list(session, self._patience(max(settings.start_timeout, settings.timeout)))
                raise Cancelled
            finally:
                self._session = None

    def _patience(self, seconds: float) -> Callable[[], None]:
        return within(self._clock, seconds, lambda: _unless_set(self._stopped))

    def _list(self, session: "Session", check: Callable[[], None]) -> None:
        tools = session.list_tools(check)
        if session.peer.ended.is_set():
            raise McpError(session.peer.why)
        self._learn(tools=tools, version=session.version, problem="")
        self._listed_at = self._clock.monotonic()

    def _listen(self, session: "Session") -> None:
        pause, began = 0.0, self._clock.monotonic()
        while session.listen():
            pause = self._after(began, pause)
            if self._clock.wait(session.peer.ended, pause):
                return
            began = self._clock.monotonic()

    def _after(self, began: float, pause: float) -> float:
        """The pause before the next try doubles, unless the last one held for a good while."""
        steady = self._was_connected and self._clock.monotonic() - began > STEADY_SECONDS
        return 1 if steady or not pause else min(pause * 2, LONGEST_PAUSE)

    def _learn(self, **facts: object) -> None:
        known = msgspec.structs.replace(self.known, **facts)
        if known.problem not in ("", self.known.problem):
            log.warning("The MCP server %r %s", self.name, known.problem)
        if known != self.known:
            self.known = known
            try:
                self._office.store.put(self._key, known)
            except sqlite3.Error as error:
                log.warning("Could not store the tools of the MCP server %r: %s", self.name, error)


def _unless_set(cancel: Event) -> None:
    if cancel.is_set():
        raise Cancelled
