"""The real local model, through a real MCP server, by the real command line. Run it with -s to read the answer."""

import re
import sqlite3
import sys
from contextlib import closing
from datetime import datetime

import pytest


@pytest.mark.full
@pytest.mark.usefixtures("large_model")
@pytest.mark.timeout(3600)
def test_the_local_model_tells_the_time_in_tokyo_from_the_time_server(process):
    servers = {"time": {"command": sys.executable, "args": ["-m", "mcp_server_time"]}}
    process.write_config(models={}, memory={}, introduce=True, mcpServers=servers)
    answer = process.run("chat", "What time is it in Tokyo?", timeout=3500).stdout
    with closing(sqlite3.connect(process.home.store_file)) as store:
        results = "".join(text for (text,) in store.execute("SELECT text FROM messages WHERE role = 'tool'"))
    print(f"Tool results: {results}\nAnswer: {answer}")
    told = datetime.fromisoformat(re.findall(r"[\d-]+T[\d:]+\+09:00", results)[-1])
    assert re.search(rf"\b0?({told.hour}|{told.hour % 12 or 12}):{told.minute:02}", answer)
