"""Turns a picture upright and scales it down."""

from math import sqrt
from pathlib import Path

from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from office.media.child import Refusal

FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")
"""Not all that Pillow knows: for some it would start other programs."""
LONGEST_SIDE = 4096
SUBFILE_TYPE = 254
"""A TIFF tag, whose lowest bit marks a preview."""


def format_of(path: Path) -> str:
    """Of a picture that decodes to its end."""
    with _open(path) as picture:
        picture.draft("RGB", (64, 64))
        picture.load()
        return picture.format or ""


def to_jpeg(path: Path, *, pixels: int) -> int:
    """Writes the first page to picture.jpg, with no metadata, and returns the number of pages.

    The limit is on the area, so that a long screenshot stays legible.
    """
    with _open(path) as picture:
        scale = min(1, sqrt(pixels / (picture.width * picture.height)), LONGEST_SIDE / max(picture.size))
        size = max(int(picture.width * scale), 1), max(int(picture.height * scale), 1)
        picture.draft("RGB", size)
        levels = picture.point(lambda level: level / 256) if picture.mode == "I;16" else picture
        small = ImageOps.exif_transpose(levels.convert("RGBA").resize(size, Image.Resampling.LANCZOS))
        pages = 1
        if picture.format == "TIFF":
            pages = sum(not frame.getexif().get(SUBFILE_TYPE, 0) & 1 for frame in ImageSequence.Iterator(picture))
    paper = Image.new("RGB", small.size, "white")
    paper.paste(small, mask=small)
    paper.save("picture.jpg", quality=85)
    return pages


def _open(path: Path) -> Image.Image:
    try:
        return Image.open(path, formats=FORMATS)
    except Image.DecompressionBombError:
        raise Refusal("it has too many pixels") from None
    except UnidentifiedImageError:
        raise Refusal("it is damaged, or is not a JPEG, PNG, GIF, WebP, AVIF, BMP or TIFF picture") from None
