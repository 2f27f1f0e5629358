"""The daemon as another process sees it: which process it is, how to ask it, and how to start one."""

import sys
from typing import TYPE_CHECKING

from office import CODE_ROOT
from office.core.home import Home, Running

if TYPE_CHECKING:
    import httpx
    import psutil


def command(home: Home, *arguments: str) -> list[str]:
    config = ["--config", str(home.config_file)] if home.config_file != home.root / "config.json" else []
    return [sys.executable, str(CODE_ROOT / "xiaowang.py"), *arguments, "--home", str(home.root), *config]


def holder(home: Home, running: Running) -> "psutil.Process | None":
    """None if it has ended. Its id may since have gone to another program, which must get no signal and no token."""
    import psutil

    lock = str((home.root / "daemon.lock").resolve())
    try:
        process = psutil.Process(running.pid)
        return process if any(file.path == lock for file in process.open_files()) else None
    except psutil.Error:
        return None


def ask(running: Running, token: str, path: str, seconds: float, body: bytes | None = None) -> "httpx.Response | None":
    """None if it does not answer. Never through a proxy, whose failure would look like the daemon's."""
    import httpx

    method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
    try:
        return httpx.request(
            method, running.url + path, content=body, headers=headers, timeout=seconds, trust_env=False
        )
    except httpx.HTTPError:
        return None
