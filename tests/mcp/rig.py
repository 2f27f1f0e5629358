"""What the tests of MCP share."""

import json
import sys
from pathlib import Path

from office import CODE_ROOT
from tests.harness import wait_until


def scripted(log, *faults, **more):
    """A config entry for tests/fakes/mcp.py on stdio, which writes what it receives to `log`."""
    return {
        "command": sys.executable,
        "args": ["-m", "tests.fakes.mcp", str(log), *faults],
        "cwd": str(CODE_ROOT),
    } | more


def received(log, method):
    lines = Path(log).read_text().split("\n")[:-1] if Path(log).exists() else []
    return [message for message in map(json.loads, lines) if message.get("method") == method]


def finding(office, name="s"):
    return next(item for check in office.daemon.checks for item in check("en") if item.subject == f"mcp:{name}")


def connect(unstarted, **servers):
    office = unstarted.start(mcp_servers=servers)
    for name in servers:
        wait_until(lambda name=name: "starting" not in finding(office, name).text)
    return office


def tools(office):
    return {name for name in office.daemon.toolbox.all() if "__" in name}


def last_result(office):
    office.settle()
    return office.store.value("SELECT text FROM messages WHERE role = 'tool' ORDER BY id DESC LIMIT 1")
