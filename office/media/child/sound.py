"""Decodes WeChat's SILK, and finds where a recording is not silent. Sound is mono 16-bit PCM at `rate`."""

import os
from pathlib import Path

from office.media.child import Refusal

STEP_MS = 10


def decode_silk(path: Path, *, rate: int, most_seconds: int) -> None:
    """Writes sound.pcm."""
    import pysilk

    with path.open("rb") as source, Path("sound.pcm").open("wb") as target:
        try:
            pysilk.decode(source, target, rate)
        except pysilk.SilkError:
            raise Refusal("the recording is damaged or cut short") from None
    os.truncate("sound.pcm", min(Path("sound.pcm").stat().st_size, most_seconds * rate * 2))


def loud_ranges(path: Path, *, rate: int, threshold: float, shortest_silence: int) -> list[list[float]]:
    """In seconds. `threshold` is in dBFS, and `shortest_silence` in milliseconds."""
    from pydub import AudioSegment
    from pydub.silence import detect_nonsilent

    sound = AudioSegment(path.read_bytes(), sample_width=2, frame_rate=rate, channels=1)
    ranges = detect_nonsilent(sound, shortest_silence, threshold, STEP_MS)
    return [[start / 1000, end / 1000] for start, end in ranges if end > start]
