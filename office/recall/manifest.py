"""A small file beside each person's vectors, from which the daemon knows their state without loading LanceDB."""

from pathlib import Path

import msgspec

from office.core.files import slug, write_atomically

CONTENTS = "SELECT count(*) || ':' || coalesce(sum(id), 0) FROM memories WHERE person = ?"
"""Changes whenever a memory is added or removed. A memory's text never changes."""


class Manifest(msgspec.Struct, frozen=True):
    embedder: str
    size: int
    table: str
    version: int = 0
    contents: str = ""


def folder_of(home: Path, person_id: str) -> Path:
    return home / "memory_db" / slug(person_id)


def read(folder: Path, embedder: str) -> Manifest | None:
    """None unless there are vectors by this embedder."""
    try:
        manifest = msgspec.json.decode((folder / "manifest.json").read_bytes(), type=Manifest)
    except (OSError, ValueError):
        return None
    return manifest if manifest.embedder == embedder and (folder / f"{manifest.table}.lance").is_dir() else None


def write(folder: Path, manifest: Manifest) -> None:
    write_atomically(folder / "manifest.json", msgspec.json.encode(manifest))
