"""What the map needs to know from git. Nothing here changes a repository or takes one of its locks."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from office.core import children
from office.core.errors import OfficeError, UsageError

MAX_FILE_BYTES = 1 << 20
IN_PROGRESS = ("rebase-merge", "rebase-apply", "sequencer", "MERGE_HEAD", "CHERRY_PICK_HEAD", "BISECT_LOG")


@dataclass(frozen=True)
class Repository:
    root: Path
    private: Path
    """This work tree's own part of `.git`."""

    @classmethod
    def find(cls, name: str) -> Self:
        folder = Path(name).expanduser().resolve()
        try:
            return cls(_path(folder, "--show-toplevel"), _path(folder, "--git-dir"))
        except children.MissingProgram:
            raise
        except OfficeError as error:
            raise UsageError(f"Cannot use {folder} as a repository. {error}") from None

    @property
    def busy(self) -> bool:
        """A changed file would make the next step of a rebase or the like fail."""
        return any((self.private / name).exists() for name in IN_PROGRESS)

    def branch(self) -> bytes:
        return _git(self.root, "branch", "--show-current")

    def tracks(self, folder: Path) -> bool:
        return folder.is_relative_to(self.root) and bool(_git(self.root, "ls-files", "--", f":(literal){folder}"))

    def hooks(self) -> Path:
        return _path(self.root, "--git-path", "hooks")

    def owns(self, path: Path) -> bool:
        return path.is_relative_to(self.root) or path.is_relative_to(_path(self.root, "--git-common-dir"))

    def files(self) -> dict[str, str]:
        """The id of each file's content at HEAD. Links, submodules and large files are left out."""
        try:
            _git(self.root, "rev-parse", "--verify", "HEAD")
        except OfficeError:
            return {}
        files = {}
        for entry in filter(None, _git(self.root, "ls-tree", "-r", "-l", "-z", "HEAD").split(b"\0")):
            facts, _, name = entry.decode(errors="replace").partition("\t")
            mode, _, blob, size = facts.split()
            if mode.startswith("100") and 0 < int(size) <= MAX_FILE_BYTES and name.isprintable():
                files[name] = blob
        return files

    def content(self, blob: str) -> bytes:
        return _git(self.root, "cat-file", "blob", blob)

    def diff(self, old: str, new: str) -> bytes | None:
        """From its first hunk. None if git no longer has the old content."""
        try:
            patch = _git(self.root, "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--text", old, new)
        except OfficeError:
            return None
        return patch[patch.find(b"\n@@") + 1 :]


def _git(folder: Path, *arguments: str) -> bytes:
    finished = children.run(["git", "-C", str(folder), *arguments], seconds=60)
    if finished.status:
        said = finished.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise OfficeError(f"git {arguments[0]} failed ({said or f'status {finished.status}'}).")
    return finished.stdout


def _path(folder: Path, *question: str) -> Path:
    return (folder / os.fsdecode(_git(folder, "rev-parse", *question).rstrip(b"\n"))).resolve()
