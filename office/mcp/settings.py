"""The config's `mcp_servers`, and the spellings that other clients have for it."""

import os
import re
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from msgspec import field

from office.core.config import Section, Url, doc
from office.core.errors import UsageError

PASTED = "mcpServers"
RENAMED = {
    **dict.fromkeys(["httpUrl", "serverUrl", "baseUrl"], "url"),
    **dict.fromkeys(["transport", "transportType"], "type"),
    **dict.fromkeys(["excludeTools", "disabledTools"], "exclude_tools"),
    **dict.fromkeys(["includeTools", "tools"], "include_tools"),
    "environment": "env",
}
IGNORED = ("alwaysAllow", "autoApprove", "trust", "name", "source", "gallery", "version")
TYPES = {"streamablehttp": "http", "remote": "http", "local": "stdio"}


class ServerSettings(Section, frozen=True):
    command: Annotated[str, doc("The program to run, for a server on this machine.")] = ""
    args: Annotated[list[str], doc("Its arguments, one to a string.")] = field(default_factory=list)
    env: Annotated[dict[str, str], doc("Its environment variables.", secret=True)] = field(default_factory=dict)
    cwd: Annotated[str, doc("The folder that it runs in; by default the home folder.")] = ""
    url: Annotated[Url | None, doc("The address of a server elsewhere.")] = None
    headers: Annotated[dict[str, str], doc("HTTP headers, such as Authorization.", secret=True)] = field(
        default_factory=dict
    )
    type: Annotated[Literal["stdio", "http", "sse"] | None, doc("The transport; by default it is found out.")] = None
    timeout: Annotated[float, doc("Seconds that one call may take.", gt=0, lt=1000)] = 30
    start_timeout: Annotated[float, doc("Seconds that starting and listing the tools may take.", gt=0, le=3600)] = 120
    description: Annotated[str, doc("What the model is told that it is for; by default its tools' names.")] = ""
    require_approval: Annotated[bool | list[str], doc("true, or the tools whose calls the owner must approve.")] = False
    include_tools: Annotated[list[str], doc("The tools to offer; * stands for any letters.")] = field(
        default_factory=lambda: ["*"]
    )
    exclude_tools: Annotated[list[str], doc("Tools not to offer.")] = field(default_factory=list)
    disabled: Annotated[bool, doc("Keeps the entry, and does not use it.")] = False

    def __post_init__(self) -> None:
        if bool(self.command.strip()) == bool(self.url):
            raise ValueError('give either a command, such as "uvx", or a url')
        if self.type and (self.type == "stdio") == bool(self.url):
            raise ValueError(f"the type {self.type} needs a {'command' if self.url else 'url'}. Remove the type")
        try:
            _ = urlsplit(self.url or "").port
        except ValueError:
            raise ValueError("url has a bad host or port. Write it like http://localhost:8000/mcp") from None
        if not all(
            (text := name + value.strip()).isascii() and text.isprintable() for name, value in self.headers.items()
        ):
            raise ValueError("headers holds a character that HTTP cannot send. Copy it again, as plain text")


Servers = dict[str, ServerSettings]


def respell(config: Any) -> Any:
    """A whole config, with pasted blocks moved into `mcp_servers`. What is malformed is left for the type check."""
    if not isinstance(config, dict) or not isinstance(own := config.get("mcp_servers", {}), dict):
        return config
    servers = {name: entry for name, entry in own.items() if name != PASTED}
    for block in (own.get(PASTED, {}), config.get(PASTED, {})):
        if not isinstance(block, dict):
            raise UsageError(f'{PASTED} must be an object, such as {{"time": {{"command": "uvx"}}}}.')
        if twice := servers.keys() & block.keys():
            raise UsageError(f"The server {min(twice)!r} is given twice, in mcp_servers or {PASTED}. Keep one.")
        servers |= block
    rest = {key: value for key, value in config.items() if key != PASTED}
    return rest | {"mcp_servers": {name: _respell_server(entry) for name, entry in servers.items()}}


def _respell_server(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    entry = {RENAMED.get(key, key): value for key, value in entry.items() if key not in IGNORED and value is not None}
    for key in entry.keys() & {"enabled", "isActive"}:
        entry["disabled"] = not entry.pop(key)
    if isinstance(kind := entry.get("type"), str):
        kind = re.sub("[-_]", "", kind.lower())
        entry["type"] = TYPES.get(kind, kind)
    if isinstance(words := entry.get("command"), list) and words and "args" not in entry:
        entry["command"], *entry["args"] = words
    if isinstance(timeout := entry.get("timeout"), int | float) and timeout >= 1000:
        entry["timeout"] = min(timeout / 1000, 999)  # several clients count milliseconds
    return {key: _strings(value) if key in ("args", "env", "headers", "url") else value for key, value in entry.items()}


def _strings(value: Any) -> Any:
    """Numbers become strings, and each way to name an environment variable becomes ${NAME}."""
    if isinstance(value, dict):
        return {name: _strings(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_strings(item) for item in value]
    if not isinstance(value, str):
        return str(value).lower() if isinstance(value, int | float) else value
    value = re.sub(r"\$\{env:(\w+)\}|^\$([A-Z][A-Z0-9_]*)$", lambda match: f"${{{match[1] or match[2]}}}", value)
    return re.sub(r"\$\{(\w+):-([^}]*)\}", lambda match: f"${{{match[1]}}}" if os.getenv(match[1]) else match[2], value)
