"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import os
import re
import secrets
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path


def write_atomically(path: Path, data: bytes | Iterable[bytes], *, durable: bool = True) -> None:
    """A new file gets mode 0600. `durable=False` skips the syncs, for a copy that can be made again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            if path.exists():
                os.fchmod(file.fileno(), path.stat().st_mode & 0o777)
            file.writelines([data] if isinstance(data, bytes) else data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    if durable:
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def slug(name: str) -> str:
    """A readable file name for any id. The hash keeps ids apart that differ only in what is dropped."""
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', name)[:48]}-{sha256(name.encode()).hexdigest()[:12]}"
