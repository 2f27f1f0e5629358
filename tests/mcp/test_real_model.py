"""The real local model, through a real MCP server, by the real command line."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime

import pytest

from office import CODE_ROOT


@pytest.mark.full
@pytest.mark.timeout(3600)
def test_the_local_model_tells_the_time_in_tokyo_from_the_time_server(tmp_path):
    servers = {"time": {"command": sys.executable, "args": ["-m", "mcp_server_time"]}}
    (tmp_path / "config.json").write_text(json.dumps({"port": 0, "timezone": "Europe/Berlin", "mcpServers": servers}))
    command = [sys.executable, CODE_ROOT / "xiaowang.py", "--home", tmp_path, "chat", "What time is it in Tokyo?"]
    answer = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)
    with closing(sqlite3.connect(tmp_path / "office.db")) as store:
        results = "".join(text for (text,) in store.execute("SELECT text FROM messages WHERE role = 'tool'"))
    told = datetime.fromisoformat(re.findall(r"[\d-]+T[\d:]+\+09:00", results)[-1])
    assert re.search(rf"\b0?({told.hour}|{told.hour % 12 or 12}):{told.minute:02}", answer)
