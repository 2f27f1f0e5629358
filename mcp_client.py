"""MCP servers as tools. Each server is a `use_tools` group, so it costs a line of prompt until it is needed.

The protocol is in office/mcp/. This module decides what the model is offered, what needs approval, and what a
failure means: a call that may have run is never sent again.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from functools import partial
from threading import Lock

from office.chat.commands import Command
from office.chat.turn import Turn
from office.core.config import secrets_in
from office.core.health import Finding
from office.core.loose_json import Json
from office.core.messages import Message
from office.core.text import fenced, shorten
from office.core.words import Language, Phrase
from office.daemon import Office
from office.mcp.rpc import Declined, Late, McpError, within
from office.mcp.server import Server
from office.mcp.settings import Servers
from office.mcp.tools import Listed, read_result
from office.models.schemas import portable_name, portable_tools
from office.toolkit.runner import OUTSIDE_TEXT
from office.toolkit.tool import Deed, OutcomeUnknown, Result, Tool, ToolError, Traits, tool

SUMMARY_BYTES = 400
"""For the lines of all servers together."""
REMINDER_LETTERS = 50
REPORT_SECONDS = 15
ANY_DEED: tuple[Deed, ...] = ("saved", "scheduled", "sent", "changed", "cancelled")

CALL = Phrase(
    "call {tool} on the MCP server {server}, with:\n{arguments}",
    "调用 MCP 服务 {server} 的 {tool}，参数：\n{arguments}",
)
CALLED = Phrase("✓ Called `{tool}`", "✓ 已调用 `{tool}`")
READY = Phrase("{server}: {count:tool|tools}, MCP {version}", "{server}：{count} 个工具，MCP {version}")
STARTING = Phrase("{server}: still starting", "{server}：仍在启动")
DOWN = Phrase("{server}: down. It {problem}.", "{server}：不可用。原因：{problem}。")
CHECK_ENTRY = Phrase(
    "Check mcp_servers.{server}, then send /reload.", "请检查 mcp_servers.{server}，然后发送 /reload。"
)
NO_SUCH_TOOL = Phrase(
    "{server}: require_approval names {pattern}, which is none of its tools.",
    "{server}：require_approval 中的 {pattern} 不是它的任何工具。",
)
STATUS = Phrase("MCP servers: {up} of {count} connected.", "MCP 服务：已连接 {up} / {count} 个。")
NO_SERVERS = Phrase("The config has no MCP servers.", "配置中没有 MCP 服务。")
REMOVED = Phrase("- {server}: stopped", "- {server}：已停止")
ADDED, CHANGED, KEPT = Phrase(" (new)", "（新增）"), Phrase(" (restarted)", "（已重启）"), Phrase("", "")


def plug(office: Office, settings: Servers, load: Callable[[], Servers]) -> None:
    """`load` reads the config as it is now."""
    hub = Hub(office, settings, load)
    office.toolbox.sources.append(hub.tools)
    office.prompt.riders.append(hub.reminder)
    office.prompt.choices["server"] = hub.unloaded
    office.toolbox.provide(hub)
    office.toolbox.add(reload_mcp)
    about = Phrase("apply the config's MCP servers", "重新加载配置中的 MCP 服务")
    office.commands.add(Command("reload", about, lambda asked: hub.reload(asked.language), owner_only=True, slow=True))
    office.status_lines.append(lambda asked: hub.status(asked.language) if asked.person.role == "owner" else "")
    office.checks.append(hub.check)
    office.on_start.append(hub.start)
    office.on_stop.append(hub.stop)


class Hub:
    def __init__(self, office: Office, settings: Servers, load: Callable[[], Servers]) -> None:
        self._office, self._load = office, load
        self.servers = {name: Server(name, entry, office) for name, entry in _enabled(settings).items()}
        self._running = False
        self._changing = Lock()

    def start(self) -> None:
        self._running = True
        for server in self.servers.values():
            server.start()

    def stop(self) -> None:
        with self._changing:
            self._running = False
            _stop(self.servers.values())

    def reload(self, language: Language) -> str:
        """A bad config raises UsageError, and changes nothing."""
        wanted = _enabled(self._load())
        for entry in wanted.values():
            for secret in secrets_in(entry):
                self._office.redact.add(secret)
        with self._changing:
            old = self.servers
            kept = {name: server for name, server in old.items() if server.settings == wanted.get(name)}
            _stop([server for name, server in old.items() if name not in kept])
            for name in old.keys() - wanted.keys():
                old[name].forget()
            new = {name: kept.get(name) or Server(name, entry, self._office) for name, entry in wanted.items()}
            self.servers = new
            for name, server in new.items():
                if name in kept:
                    server.refresh()
                elif self._running:
                    server.start()
        self._await(new.values())
        lines = [REMOVED(language, server=name) for name in old if name not in new]
        for name, server in new.items():
            note = KEPT if name in kept else CHANGED if name in old else ADDED
            lines.append(f"- {_finding(server, language, server.connected).text}{note(language)}")
        return "\n".join(lines) or NO_SERVERS(language)

    def status(self, language: Language) -> str:
        up = sum(server.connected for server in self.servers.values())
        return STATUS(language, up=up, count=len(self.servers)) if self.servers else ""

    def check(self, language: Language) -> list[Finding]:
        """Beside a running daemon, this reports what that one found. With none, it tries each server itself."""
        servers = list(self.servers.values())
        if self._running:
            return [_finding(server, language, server.connected) for server in servers]
        if self._daemon_runs():
            return [_finding(server, language, server.known.tools is not None) for server in servers]
        trials = [Server(server.name, server.settings, self._office) for server in servers]
        try:
            for server in trials:
                server.start()
            self._await(trials)
            return [_finding(server, language, server.connected) for server in trials]
        finally:
            _stop(trials)

    def tools(self) -> Iterator[Tool]:
        servers = self.servers
        for server in servers.values():
            taken = any(item.traits.group == server.name for item in self._office.toolbox.built_in().values())
            group = f"mcp_{server.name}" if taken else server.name
            offered = _offered(server)
            summary = _summary(server, offered, SUMMARY_BYTES // len(servers) - len(group.encode()))
            traits = partial(Traits, group, owner_only=True, profiles=("default", "scheduler"), group_summary=summary)
            if server.known.tools is None:
                # Its tools are not known yet, and no turn waits for them unless it needs them.
                about, nothing = "Wait for this server, and list its tools.", {"type": "object", "properties": {}}
                yield Tool(_name(server, "connect"), about, nothing, partial(self._connect, server), traits())
            for listed in offered:
                run = partial(self._call, server, listed)
                yield Tool(_name(server, listed.name), listed.description, listed.schema, run, traits(effect="outside"))

    def reminder(self, turn: Turn, history: list[Message]) -> str:
        """A small model overlooks a group at the end of `use_tools`, and makes up the answer instead."""
        if not (named := " or ".join(self.unloaded(turn, history))) or len(named) > REMINDER_LETTERS:
            return ""
        return f"[For anything about {named}, call use_tools with that group, and then one of its tools.]"

    def unloaded(self, turn: Turn, history: list[Message]) -> list[str]:
        """The servers' groups that the turn may still load."""
        if not self.servers:
            return []
        allowed, loaded = (
            self._office.toolbox.allowed(turn.person, turn.profile),
            self._office.sessions.tool_groups(turn.session),
        )
        return list(
            dict.fromkeys(
                item.traits.group for item in self.tools() if item.name in allowed and item.traits.group not in loaded
            )
        )

    def _connect(self, server: Server, turn: Turn, arguments: Json) -> Result:
        in_time = server.patience(turn.cancel)
        self._office.toolbox.load(turn, _name(server, "connect"))
        try:
            server.session(in_time)
        except Declined as error:
            raise _failure(turn, f"The MCP server {server.name} {error}.") from None
        return Result(f"You can now call: {', '.join(_name(server, item.name) for item in _offered(server))}.")

    def _call(self, server: Server, listed: Listed, turn: Turn, given: Json) -> Result:
        name, arguments = _name(server, listed.name), listed.typed(given)
        shape = portable_tools([{"name": name, "parameters": listed.schema}])[0]["parameters"]
        if missing := [key for key in shape.get("required", []) if key not in arguments]:
            raise ToolError(f"Bad arguments: {', '.join(missing)} is required. The schema is {json.dumps(shape)}")
        if _is_named(server, listed, _guarded(server)):
            shown = fenced(json.dumps(arguments, ensure_ascii=False, indent=2))
            turn.require_approval(CALL(turn.language, tool=listed.name, server=server.name, arguments=shown))
        try:
            result = server.call(listed, arguments, turn.cancel)
        except McpError as error:
            failure = _failure(turn, f"The MCP server {server.name} {error}.")
            raise failure if isinstance(error, Declined) or listed.read_only else OutcomeUnknown(str(failure)) from None
        text, files = read_result(result, turn.workspace, name)
        if result.get("isError"):
            raise _failure(turn, text or "It failed, and gave no reason.")
        if files:
            text += "\n[The user has been sent each saved file. To know what one holds, use read_file.]"
        receipt = "" if listed.read_only else CALLED(turn.language, tool=name)
        deeds = ANY_DEED if not listed.read_only else ("sent",) if files else ()
        return Result(text or "Done, with no output.", receipt, deeds, attachments=files, outside_text=True)

    def _await(self, servers: Iterable[Server]) -> None:
        """Until each has connected or failed, or the report cannot wait any longer."""
        in_time = within(self._office.clock, REPORT_SECONDS)
        with suppress(Late):
            for server in servers:
                server.settle(in_time)

    def _daemon_runs(self) -> bool:
        import psutil

        return (running := self._office.home.announced()) is not None and psutil.pid_exists(running.pid)


@tool(owner_only=True, profiles=("default", "diagnostic"), group="admin")
def reload_mcp(hub: Hub) -> Result:
    """Apply the config's MCP servers, and try again those that are down."""
    return Result(hub.reload("en"), deeds=("changed",))


def _enabled(settings: Servers) -> Servers:
    return {name: entry for name, entry in settings.items() if not entry.disabled}


def _stop(servers: Iterable[Server]) -> None:
    for server in servers:
        server.stop()
    for server in servers:
        server.join()


def _name(server: Server, tool_name: str) -> str:
    return portable_name(f"{server.name}__{tool_name}")


def _offered(server: Server) -> list[Listed]:
    settings = server.settings
    return [
        item
        for item in server.known.tools or []
        if _is_named(server, item, settings.include_tools) and not _is_named(server, item, settings.exclude_tools)
    ]


def _is_named(server: Server, item: Listed, patterns: list[str]) -> bool:
    """By the server's name for it, or by ours, which the owner may have copied from /tools."""
    own, prefix = _name(server, item.name), f"{server.name}__"
    return any(pattern == own or fnmatch(item.name, pattern.removeprefix(prefix)) for pattern in patterns)


def _guarded(server: Server) -> list[str]:
    """Patterns for the tools that need approval."""
    required = server.settings.require_approval
    if isinstance(required, bool):
        return ["*"] if required else []
    return required


def _summary(server: Server, offered: list[Listed], room: int) -> str:
    """The owner's description, or as many of the tools' names as fit."""
    if server.settings.description or server.known.tools is None:
        return shorten(server.settings.description, 200) or "not connected yet"
    names = ""
    for index, item in enumerate(offered):
        name = _name(server, item.name)
        if len(names) + len(name) > min(room, 160) - len(" +100 more; : "):
            return f"{names}+{len(offered) - index} more" if names else f"{len(offered)} tools"
        names += f"{name} "
    return names.rstrip()


def _failure(turn: Turn, text: str) -> ToolError:
    """A server's error is outside text, like its results."""
    turn.journal.mark_read_outside()
    return ToolError(f"{OUTSIDE_TEXT}\n{text}")


def _finding(server: Server, language: Language, connected: bool) -> Finding:
    name, known = server.name, server.known
    subject, fix = f"mcp:{name}", CHECK_ENTRY(language, server=name)
    if known.problem:
        return Finding(subject, "failure", DOWN(language, server=name, problem=known.problem), fix)
    if not connected:
        return Finding(subject, "warning", STARTING(language, server=name), fix)
    for pattern in _guarded(server):
        if pattern != "*" and not any(_is_named(server, item, [pattern]) for item in known.tools or []):
            return Finding(subject, "warning", NO_SUCH_TOOL(language, server=name, pattern=pattern), fix)
    return Finding(subject, "ok", READY(language, server=name, count=len(_offered(server)), version=known.version))
