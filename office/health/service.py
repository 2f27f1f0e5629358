"""`xiaowang service`: writes the systemd units of the daemon and its heartbeat."""

import getpass
import os
import re
import shutil
import subprocess
from pathlib import Path

from office.core.errors import OfficeError, UsageError
from office.core.files import write_atomically
from office.core.home import Home
from office.health.process import command

UNIT = """\
[Unit]
Description={about}
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=0

[Service]
{user}ExecStart={start}
Environment={path}
EnvironmentFile=-{environment}
Restart=always
RestartSec=5
TimeoutStopSec=30
KillMode=mixed
OOMPolicy=continue
UMask=0077

[Install]
WantedBy={target}
"""
HONOURED = r"(?i:(?:https?|all|no)_proxy)|HF_(?:ENDPOINT|TOKEN)|XDG_CACHE_HOME|SSL_CERT_(?:FILE|DIR)"
"""Variables that change what the daemon can reach, and where it keeps its models."""


def install(home: Home, name: str, folder: Path | None, system: bool) -> None:
    """Writes and verifies the units, and prints how to start them. It enables nothing by itself."""
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]*", name, re.ASCII):
        raise UsageError(f"--name {name!r} cannot name a unit. Use letters, digits and hyphens.")
    own = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser() / "systemd/user"
    folder = (folder or (Path("/etc/systemd/system") if system else own)).resolve()
    files = {folder / unit: text for unit, text in units(home, name, system).items()}
    try:
        for file in files:
            _refuse_anothers(file, home)
        for file, text in files.items():
            write_atomically(file, text.encode())
            file.chmod(0o644)
            print(f"Wrote {file}")
    except PermissionError:
        raise OfficeError(
            f"Cannot write to {folder}. Write them elsewhere with --dir, then copy them with sudo."
        ) from None
    print(_verify(list(files)))
    if inherited := sorted(variable for variable in os.environ if re.fullmatch(HONOURED, variable)):
        print(f"The units will not inherit {', '.join(inherited)}. To keep one, put it in {home.root / 'service.env'}.")
    if home.config_file.exists() and (needed := re.findall(rb"\$\{(\w+)\}", home.config_file.read_bytes())):
        names = ", ".join(dict.fromkeys(variable.decode() for variable in needed))
        print(f"The config reads {names}. Put each as NAME=value in {home.root / 'service.env'}, with mode 0600.")
    control = "sudo systemctl" if system else "systemctl --user"
    print(f"\nTo start them now and at every boot:\n  {control} daemon-reload")
    print(f"  {control} enable --now {name} {name}-heartbeat" + ("" if system else "\n  loginctl enable-linger"))


def units(home: Home, name: str, system: bool) -> dict[str, str]:
    """The two are not bound to each other: the heartbeat has to outlive the daemon."""
    common = {
        "user": f"User={getpass.getuser()}\n" if system else "",
        "path": _quoted(f"PATH={os.environ.get('PATH', os.defpath)}"),
        "environment": str(home.root / "service.env").replace("%", "%%"),
        "target": "multi-user.target" if system else "default.target",
    }
    roles = {
        name: ("7/24 Office", "serve"),
        f"{name}-heartbeat": ("7/24 Office heartbeat", "heartbeat", "--supervised"),
    }
    return {
        f"{unit}.service": UNIT.format(about=about, start=_line(command(home, *arguments)), **common)
        for unit, (about, *arguments) in roles.items()
    }


def _refuse_anothers(file: Path, home: Home) -> None:
    ours = rf"(?m)^ExecStart=.* {re.escape(_line(['--home', str(home.root)]))}(?!\S)"
    if file.exists() and not re.search(ours, file.read_text("utf-8", errors="replace")):
        raise UsageError(
            f"{file} exists, and is not for the home folder {home.root}. Give these units another name with --name, "
            "or remove that file to replace it."
        )


def _line(words: list[str]) -> str:
    return " ".join([_quoted(words[0]), *(_quoted(word.replace("$", "$$")) for word in words[1:])])


def _quoted(word: str) -> str:
    if not word.isprintable():
        raise UsageError(f"A unit cannot hold {word!r}. Use a path with no control character.")
    escaped = re.sub(r'(["\\])', r"\\\1", word).replace("%", "%%")
    return escaped if re.fullmatch(r"[\w/.=:-]+", word) else f'"{escaped}"'


def _verify(files: list[Path]) -> str:
    if not shutil.which("systemd-analyze"):
        return (
            "They are not verified, as this machine has no systemd-analyze. Without systemd, run `xiaowang heartbeat`."
        )
    verdict = subprocess.run(["systemd-analyze", "verify", *files], capture_output=True, text=True, check=False)
    ours = [line for line in verdict.stderr.splitlines() if any(file.name in line for file in files)]
    if verdict.returncode or ours:
        raise OfficeError("systemd-analyze verify rejects them:\n" + "\n".join(ours or [verdict.stderr.strip()]))
    return "systemd-analyze verify accepts both."
