"""Pictures as a model or a platform takes them."""

from base64 import b64encode
from pathlib import Path

from office.media.scratch import BadMedia, Scratch

MODEL_PIXELS = 1280 * 960
SENDING_PIXELS = (12_000_000, 4_000_000, 1_500_000, 400_000, 100_000)


def for_model(work: Scratch, path: Path) -> tuple[str, int]:
    """Its first page, and how many it has."""
    pages = work.call("pictures.to_jpeg", [path], pixels=MODEL_PIXELS)
    return data_url(work.result("picture.jpg")), pages


def data_url(jpeg: Path) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg.read_bytes()).decode()}"


def fitted(work: Scratch, path: Path, limit: int) -> Path:
    """The picture itself if every platform shows its format and it is small enough, or else a JPEG that is."""
    if work.call("pictures.format_of", [path]) in ("JPEG", "PNG", "GIF") and path.stat().st_size <= limit:
        return path
    for pixels in SENDING_PIXELS:
        if (pages := work.call("pictures.to_jpeg", [path], pixels=pixels)) > 1:
            raise BadMedia(f"it has {pages} pages, and a picture would show only the first. send_file sends them all")
        if (smaller := work.result("picture.jpg")).stat().st_size <= limit:
            return smaller
    raise BadMedia(f"it cannot be shrunk to this chat's limit of {limit:,} bytes")
