"""Against the official Python SDK's servers: version 1 speaks only the legacy era, and version 2 both."""

import fcntl
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from office.core.cache import cache_folder
from tests.harness import wait_until
from tests.mcp.rig import connect, finding, last_result, tools
from tests.needs import need

LEGACY_SDK = "mcp==1.30.0"
SERVER = str(Path(__file__).with_name("sdk_server.py"))
TIME = {"command": sys.executable, "args": ["-m", "mcp_server_time"]}


@pytest.fixture(scope="session")
def legacy_python():
    """The two versions cannot share an environment. This one is made once, and kept."""
    folder = cache_folder() / "tests" / f"{LEGACY_SDK.replace('==', '-')}-{sys.implementation.cache_tag}"
    python, ready = folder / "bin" / "python", folder / "ready"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with (folder.parent / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (ready.exists() and python.exists()):
            make = ["venv", "--clear", "--python", sys.executable, folder]
            for step in (make, ["pip", "install", "--compile-bytecode", "--python", python, LEGACY_SDK]):
                done = subprocess.run([find_uv_bin(), *step], capture_output=True, text=True)
                need(done.returncode == 0, f"{LEGACY_SDK}, which uv could not install: {done.stderr}")
            ready.touch()
    return str(python)


@pytest.fixture
def sdk(request):
    """Starts a server, and returns its config entry, which never names the transport."""
    started = []

    def start(version, transport):
        python = request.getfixturevalue("legacy_python") if version == 1 else sys.executable
        if transport == "stdio":
            return {"command": python, "args": [SERVER, transport]}
        started.append(subprocess.Popen([python, SERVER, transport], stdout=subprocess.PIPE))
        port = int(started[-1].stdout.readline())
        return {"url": f"http://127.0.0.1:{port}/{'sse' if transport == 'sse' else 'mcp/'}"}

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("transport", ["stdio", "http", "sse"])
@pytest.mark.parametrize("version", [1, 2])
def test_a_server_is_found_called_cancelled_and_outlived(unstarted, sdk, tmp_path, version, transport):
    office = connect(unstarted, s=sdk(version, transport))
    era = "2026-07-28" if version == 2 and transport != "sse" else "2025-11-25"
    assert finding(office).text == f"s: 5 tools, MCP {era}"

    assert office.call("s__add", a=2, b="40").endswith("\n42")
    assert office.call("s__add", a=2, b="many").startswith("Error:")

    assert "[Image saved as received/s__picture-" in office.call("s__picture")
    [image] = office.workspace.glob("received/*.png")
    assert image.stat().st_size == (5 << 20) + 8
    assert [len(message.attachments) for message in office.sent() if message.attachments] == [1]

    office.call("s__grow")
    wait_until(lambda: "s__grown" in tools(office))
    assert "你好\u2028there" in office.call("s__grown")

    log = tmp_path / "stall"
    office.model.calls("s__stall", log=str(log))
    office.post("stall")
    wait_until(log.exists)
    office.clock.advance(30)
    assert "did not answer within 30 s" in last_result(office)
    wait_until(lambda: log.read_text() == "cancelled")
    assert office.call("s__add", a=1, b=1).endswith("\n2")

    log = tmp_path / "crash"
    assert "outcome unknown" in office.call("s__crash", log=str(log))
    if transport == "stdio":
        assert office.call("s__add", a=1, b=2).endswith("\n3")
    else:
        wait_until(lambda: finding(office).level == "failure")
        assert "could not be reached" in office.call("s__add", a=1, b=2)
    assert log.read_text() == "ran\n"


def test_the_time_server_answers_through_its_group(unstarted):
    office = connect(unstarted, time=TIME)
    office.model.calls("use_tools", group="time").calls("time__get_current_time", timezone="Mars/Olympus")
    office.model.calls("time__get_current_time", timezone="Asia/Tokyo").says("Here it is.")
    assert office.say("What time is it in Tokyo?") == "Here it is."
    _, bad, good = office.tool_results()
    assert "+09:00" in good
    assert bad.startswith("Error:")
    assert office.offered()[-2:] == ["time__get_current_time", "time__convert_time"]
