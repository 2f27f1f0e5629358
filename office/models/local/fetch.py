"""The child that gets a model from Hugging Face: the publisher's GGUF file, or else the original weights, converted."""

import fcntl
import hashlib
import io
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, RepoFile, get_session, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import build_hf_headers, disable_progress_bars, httpx  # type: ignore[attr-defined]

from office.core.errors import OfficeError
from office.models.local.child import Report, work
from office.models.local.convert import DESCRIPTIONS, convert, describe

QUANTS = ("Q4_0", "Q4_K_M", "Q8_0")  # fastest on a processor first
CONVERTED_SHARE = 0.35  # of the 16-bit originals
NOT_SERVED = (401, 403, 404)


def fetch(job: dict[str, Any], report: Report) -> None:
    target = Path(job["file"])
    target.parent.mkdir(parents=True, exist_ok=True)
    disable_progress_bars()
    get_session().timeout = 60
    with target.with_suffix(".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            report(step="wait")
            fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            if not target.exists():
                _build(job["name"], target, report)
        except httpx.HTTPError as error:
            raise OfficeError(
                f"The download from Hugging Face failed: {str(error).rstrip('.')}. Check the network, or set "
                "HF_ENDPOINT to a mirror. The next try goes on from where this one stopped."
            ) from error
    report(result=str(target))


def _build(name: str, target: Path, report: Report) -> None:
    repo, files = _choose(name)
    converting = not files[0].path.endswith(".gguf")
    folder = _parts_folder(target, files)
    total = sum(file.size for file in files)
    _check_room(folder, round(total * (1 + CONVERTED_SHARE * converting)))
    report(step="size", total=total)

    def download(file: RepoFile) -> None:
        _download(repo, file, folder, lambda: report(step="download", total=total, share=_bytes_in(folder) / total))

    if converting:
        for file in files:
            if file.path in DESCRIPTIONS:
                download(file)
        describe(folder)
    for file in files:
        download(file)
    draft = folder / ("draft" if converting else files[0].path)
    if converting:
        convert(folder, draft, lambda share: report(step="convert", share=share))
    with draft.open("rb") as written:
        os.fsync(written.fileno())
    draft.replace(target)
    shutil.rmtree(folder.parent)


def _choose(name: str) -> tuple[str, list[RepoFile]]:
    """The repository, and its files that we need."""
    repo, _, quant = name.partition(":")
    files = _listing(repo)
    if chosen := _gguf_among(files, quant):
        return repo, [chosen]
    if chosen := _gguf_among(_listing(f"{repo}-GGUF"), quant):
        return f"{repo}-GGUF", [chosen]
    if not files:
        raise OfficeError(f"Hugging Face does not serve {repo}. Check the name; a gated model needs HF_TOKEN.")
    weights = [file for file in files if re.fullmatch(r"model[-\w]*\.safetensors", file.path)]
    if not weights or quant.upper() not in ("", "Q4_0"):
        raise OfficeError(f"{repo} has no single GGUF file, and no safetensors weights to convert to Q4_0.")
    return repo, weights + [file for file in files if file.path in DESCRIPTIONS]


def _listing(repo: str) -> list[RepoFile]:
    try:
        return [file for file in HfApi().list_repo_tree(repo) if isinstance(file, RepoFile) and "/" not in file.path]
    except HfHubHTTPError as error:
        if error.response.status_code in NOT_SERVED:
            return []
        raise


def _gguf_among(files: list[RepoFile], quant: str) -> RepoFile | None:
    """An image projector or one part of a split file is not a model."""
    models = [file for file in files if file.path.endswith(".gguf") and not re.search(r"mmproj|-of-\d", file.path)]
    models.sort(key=lambda file: file.size)
    for wanted in [quant] if quant else [*QUANTS, ""]:
        for file in models:
            if wanted.lower() in file.path.lower():
                return file
    if models:
        raise OfficeError(f"No file is called {quant}. There are: {', '.join(file.path for file in models)}.")
    return None


def _parts_folder(target: Path, files: list[RepoFile]) -> Path:
    """Named by the files' contents, so that a download never goes on from another revision's parts."""
    revision = hashlib.sha256(" ".join(file.blob_id for file in files).encode()).hexdigest()[:16]
    folder = target.with_suffix(".parts") / revision
    folder.mkdir(parents=True, exist_ok=True)
    for stale in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(stale)
    (folder / "draft").unlink(missing_ok=True)
    return folder


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())


def _check_room(folder: Path, size: int) -> None:
    needed, free = size - _bytes_in(folder), shutil.disk_usage(folder).free
    if needed > free:
        raise OfficeError(
            f"It needs {needed / 1e9:.1f} GB of disk in {folder.parents[1]}, and {free / 1e9:.1f} GB is free. "
            "Make room, set XDG_CACHE_HOME to a folder on another disk, or choose another model with `xiaowang setup`."
        )


def _download(repo: str, file: RepoFile, folder: Path, grew: Callable[[], None]) -> None:
    """`hf_hub_download` would start again from nothing in each new process, so use the layer below it."""

    class Part(io.BufferedWriter):
        def write(self, data: Any, /) -> int:
            written = super().write(data)
            self.flush()  # progress is read off the disk
            grew()
            return written

    path = folder / file.path
    with Part(io.FileIO(path, "a")) as part:
        if part.tell() < file.size:
            url = hf_hub_url(repo, file.path)
            http_get(url, part, resume_size=part.tell(), expected_size=file.size, headers=build_hf_headers())
    with path.open("rb") as whole:
        damaged = file.lfs and hashlib.file_digest(whole, "sha256").hexdigest() != file.lfs.sha256
    if damaged or path.stat().st_size != file.size:
        path.unlink()
        raise OfficeError(f"{file.path} arrived damaged, and was deleted. Try again.")


if __name__ == "__main__":
    work(fetch)
