"""Puts one line into a repository's post-commit hook, and takes it out. The rest of the hook is not ours."""

import os
import re
import shlex
import sys
from pathlib import Path

from office import CODE_ROOT
from office.codemap.repository import Repository
from office.core.errors import UsageError
from office.core.files import write_atomically
from office.core.home import Home

TAG = b"# xiaowang codemap"
SHEBANG = b"#!/bin/sh\n"
LOG = "codemap.log"
SHARED = "is shared with other repositories (core.hooksPath)"


def install(repository: Repository, home: Home) -> Path:
    file, line = repository.hooks() / "post-commit", _line(home)
    first, *rest = _others(file) or [SHEBANG]
    if not repository.owns(file.parent):
        obstacle = SHARED
    elif repository.tracks(file.parent):
        obstacle = "is in a folder that git tracks, where this machine's paths would reach everyone"
    elif file.is_symlink():
        obstacle = "is a link"
    elif not re.match(rb"#!.*\b(ba|da|z|k)?sh\b", first):
        obstacle = "is not a shell script"
    elif file.exists() and not os.access(file, os.X_OK):
        obstacle = "is switched off (it is not executable)"
    else:
        # Ours goes first, since the others may end with exit or exec.
        write_atomically(file, [first.rstrip(b"\n") + b"\n", line, *rest])
        file.chmod(file.stat().st_mode | 0o100)
        return file
    raise UsageError(f"{file} {obstacle}, so it is left alone. Have it run this:\n{os.fsdecode(line).rstrip()}")


def remove(repository: Repository) -> bool:
    file = repository.hooks() / "post-commit"
    rest = _others(file)
    if not file.exists() or file.is_symlink() or b"".join(rest) == file.read_bytes():
        return False
    if not repository.owns(file.parent):
        raise UsageError(f"{file} {SHARED}, so it is left alone. To stop them all, delete its {TAG.decode()!r} line.")
    if rest == [SHEBANG]:
        file.unlink()
    else:
        write_atomically(file, rest)
    return True


def _others(file: Path) -> list[bytes]:
    lines = file.read_bytes().splitlines(keepends=True) if file.exists() else []
    return [line for line in lines if not line.rstrip().endswith(TAG)]


def _line(home: Home) -> bytes:
    """It runs in the background with none of git's pipes, so that neither git nor an editor waits for it."""
    config = ["--config", str(home.config_file)] if home.config_file != home.root / "config.json" else []
    program = [sys.executable, str(CODE_ROOT / "xiaowang.py")]
    command = [*program, "--home", str(home.root), *config, "codemap", "--update", "."]
    log = f'"$(git rev-parse --git-dir)/{LOG}"'
    return os.fsencode(f"(nohup nice {shlex.join(command)} </dev/null >{log} 2>&1 &) 2>/dev/null ") + TAG + b"\n"
