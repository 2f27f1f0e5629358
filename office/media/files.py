"""Finding, telling apart and keeping the files in a workspace."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.core.text import nearest
from office.core.workspace import Workspace

MAX_LISTED = 20_000
SUFFIXES = {
    "image": "jpg jpeg jfif png gif webp avif heic bmp tif tiff",
    "video": "mp4 m4v mov mkv webm avi flv wmv mpg mpeg 3gp",
    "voice": "mp3 m4a aac wav flac ogg oga opus amr silk wma aiff caf",
}
"""Not the system's table of types, which differs between machines and takes go.mod for music."""


def existing(workspace: Workspace, name: str) -> Path:
    """A regular file: opening a named pipe would block for ever. Raises OfficeError."""
    path = workspace.resolve(name)
    if path.is_file():
        return path
    if path.exists():
        raise OfficeError(f"{name} is not a file.")
    guess = nearest(name, map(workspace.name_of, listed(workspace)))
    fix = f"Did you mean {guess}?" if guess else "list_files shows what there is."
    raise OfficeError(f"There is no file {name}. {fix}")


def listed(workspace: Workspace) -> Iterator[Path]:
    """Hidden files are left out, and links are not followed."""
    seen = 0
    for folder, folders, names in os.walk(workspace.root):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(folder, name) for name in names if not name.startswith("."))
        if (seen := seen + len(names)) > MAX_LISTED:
            return


def chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(1 << 18), b"")


def keep(workspace: Workspace, name: str, made: Path) -> Path:
    """Copy a result into the workspace, with a number in its name if that is taken."""
    wanted = Path(name)
    names = (wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted for number in count(1))
    path = next(path for path in map(workspace.resolve, map(str, names)) if not path.exists())
    write_atomically(path, chunks(made))
    return path


def kind_of(name: str) -> str:
    """What a file's name says that it is: image, video, voice or file."""
    suffix = Path(name).suffix.lower().removeprefix(".")
    return next((kind for kind, suffixes in SUFFIXES.items() if suffix in suffixes.split()), "file")
