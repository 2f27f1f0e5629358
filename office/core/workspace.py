"""One person's files. Every path that a model or a platform names goes through `resolve`."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from office import CODE_ROOT
from office.core.errors import OfficeError
from office.core.files import write_atomically

STARTER = CODE_ROOT / "workspace"
GUIDES = ("SOUL.md", "AGENT.md", "USER.md", "MEMORY.md")
"""The files that make the system prompt, most important first."""
CHECKLIST = "HEARTBEAT.md"
INSTRUCTIONS = (*GUIDES, CHECKLIST, "skills", "workflows")
"""What steers later turns. A turn that has read outside text needs approval to change these."""


class OutsideWorkspace(OfficeError):
    pass


@dataclass(frozen=True)
class Workspace:
    root: Path

    def furnish(self) -> None:
        """Copy in the starter files, unless it has been done before. What is there already is kept."""
        if any(os.path.lexists(self.root / name) for name in GUIDES):
            return
        for source in sorted(STARTER.rglob("*"), key=lambda path: path.name in GUIDES):
            target = self.resolve(str(source.relative_to(STARTER)))
            if source.is_file() and not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, target)

    def resolve(self, name: str) -> Path:
        """The real path, with symlinks followed. `~` is the workspace, as it is in the sandbox."""
        try:
            path = (self.root / re.sub(r"^~(/|$)", "", name.strip())).resolve()
        except (OSError, RuntimeError, ValueError):
            raise OutsideWorkspace(f"{name!r} is not a usable path.") from None
        if not path.is_relative_to(self.root):
            raise OutsideWorkspace(f"{name!r} is outside the workspace. Use a relative path, such as notes/todo.txt.")
        return path

    def read(self, name: str, limit: int) -> bytes:
        """A whole regular file: opening a named pipe would block for ever. Raises OSError or OfficeError."""
        path = self.resolve(name)
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise OfficeError(f"{name} is not a file.")
        if facts.st_size > limit:
            raise OfficeError(f"{name} is {facts.st_size:,} bytes, over the limit of {limit:,}.")
        return path.read_bytes()

    def name_of(self, path: Path) -> str:
        return str(path.relative_to(self.root))

    def instruction_paths(self) -> list[Path]:
        """For a sandbox to make read-only. Missing ones are made, empty, or a command could create them."""
        paths = [self.root / name for name in INSTRUCTIONS]
        for path in paths:
            if path.exists():
                continue
            path.unlink(missing_ok=True)  # a link to nowhere
            if path.suffix:
                path.touch()
            else:
                path.mkdir()
        return paths

    def instructs(self, path: Path) -> bool:
        """Whether a resolved path is one of the INSTRUCTIONS, or what one of them links to."""
        folded = Path(str(path).lower())  # macOS ignores letter case
        return any(folded.is_relative_to(os.path.realpath(self.root / name).lower()) for name in INSTRUCTIONS)

    def receive(self, name: str, data: bytes | Iterable[bytes]) -> str:
        """Keep a file that someone sent, under a harmless name of its own. Returns its path in the workspace."""
        plain = Path(re.sub(r"[^\w.-]+", "_", re.split(r"[/\\]", name)[-1]).strip("._-") or "file")
        path = self.resolve(f"received/{plain.stem[:50]}-{secrets.token_hex(3)}{plain.suffix[:10]}")
        write_atomically(path, data)
        return self.name_of(path)
