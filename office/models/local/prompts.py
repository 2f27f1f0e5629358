"""Keeps on disk what llama.cpp has read, so that neither a restart nor another prompt makes it read it all again."""

import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from office.core.cache import cache_folder
from office.core.files import slug
from office.web.client import Http

log = logging.getLogger(__name__)

KEPT_FILES = 4


def prompt_folder() -> Path:
    return cache_folder() / "prompts"


def delete_saved() -> None:
    for file in prompt_folder().glob("*.slot"):
        file.unlink(missing_ok=True)


class SavedPrompts:
    """The server has one slot. It is saved under its prefix's key, with the conversation that followed the prefix.

    A saved slot is only ever a head start: llama.cpp uses it as far as its tokens match the request's.
    """

    def __init__(self, folder: Path, model_file: Path, address: str, key: str, http: Http) -> None:
        stat = model_file.stat()
        self._model = slug(f"{model_file.stem} {model_file} {stat.st_size} {stat.st_mtime_ns}")
        self._folder, self._address, self._key, self._http = folder, address, key, http
        self._held: Path | None = None
        self._unsaved = False
        self.forbidden = False
        """The slot holds words that were to be forgotten, so it is never saved again."""

    def switch_to(self, prefix: Sequence[object]) -> bool:
        """Get ready for a request that starts with this prefix. False if the server has yet to read it.

        A new one starts from one that differs only in its last part, such as the guides, or else from any.
        """
        family = f"{self._model}.{_key(prefix[:-1])}"
        file = self._folder / f"{family}.{_key(prefix)}.slot"
        if file == self._held:
            return True
        self.save()
        known = file.exists() and self._restore(file)
        if not (known or (self._held and self._held.name.startswith(family))):
            others = [] if self._held else _newest_first(self._folder, f"{self._model}.*.slot")
            for start in [*_newest_first(self._folder, f"{family}.*.slot"), *others][:1]:
                self._restore(start)
        self._held = file
        return known

    def used(self) -> None:
        """A new prefix is saved at once. What follows it can wait for the next switch or the unloading."""
        self._unsaved = True
        if self._held and not self._held.exists():
            self.save()

    def set_aside(self) -> None:
        """The slot is about to hold something that is not worth keeping."""
        self.save()
        self._held = None

    def save(self) -> None:
        if self.forbidden or not (self._held and self._unsaved):
            return
        self._unsaved = False
        draft = self._folder / f"{secrets.token_hex(6)}.tmp"
        try:
            if self._ask("save", draft):
                draft.replace(self._held)
            for old in [draft, *_newest_first(self._folder, "*")[KEPT_FILES:]]:
                old.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Could not keep the local model's prompt: %s", error)

    def _restore(self, file: Path) -> bool:
        restored = self._ask("restore", file)
        self._held = file if restored else None
        with suppress(OSError):
            if not restored:
                file.unlink()
        return restored

    def _ask(self, action: str, file: Path) -> bool:
        import httpx

        try:
            self._http.client.post(
                f"{self._address}/slots/0",
                params={"action": action},
                json={"filename": file.name},
                headers={"Authorization": f"Bearer {self._key}"},
                timeout=120,
            ).raise_for_status()
        except httpx.HTTPError as error:
            log.warning("Could not %s the local model's prompt: %s", action, type(error).__name__)
            return False
        return True


def _key(parts: Sequence[object]) -> str:
    return sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    ages = {}
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):  # another home has just pruned it
            ages[path] = path.stat().st_mtime_ns
    return sorted(ages, key=ages.__getitem__, reverse=True)
