"""ffmpeg and ffprobe on files from outside. Pictures and sound go from file to file, never through the daemon."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from office.core.clock import MINUTE
from office.core.errors import OfficeError
from office.media.scratch import BadMedia, Scratch

CONTAINERS = "mov,matroska,avi,flv,asf,mpegts,mpeg,gif,ogg,mp3,aac,wav,flac,amr,amrnb,amrwb,aiff,caf"
"""Only formats that hold their own data. A playlist could name other files, or addresses."""
THREADS = ("-threads", "4")
"""Each thread costs memory, and by default their number grows with the machine."""
MISSING = "ffmpeg is not installed. Run `sudo apt-get install ffmpeg`, or `brew install ffmpeg`."
SPEECH_RATE = 16_000
FRAME_SIDE = 768
LEAST_BITRATE = 80_000

SOUND = ("-c:a", "aac", "-ac", "2", "-b:a", "128k")
PICTURE = ("-c:v", "libx264", "-preset", "veryfast", "-crf", "23", "-pix_fmt", "yuv420p")
"""With SOUND in an MP4, what every phone plays."""


@dataclass(frozen=True)
class Clip:
    path: Path
    seconds: float
    video: str
    """The codec, or empty if there is no picture. So is `audio`."""
    audio: str
    frame_rate: float
    plays_on_phones: bool
    track: int
    """Which of the sound tracks a player would choose."""

    def fits(self, limit: int) -> bool:
        """ffprobe has one name for MP4 and QuickTime, but the platforms take only the first."""
        return self.plays_on_phones and self.path.suffix.lower() == ".mp4" and self.path.stat().st_size <= limit


class _Stream(msgspec.Struct):
    codec_type: str = ""
    codec_name: str = ""
    pix_fmt: str = ""
    avg_frame_rate: str = "0/0"
    disposition: dict[str, int] = {}


class _Format(msgspec.Struct):
    format_name: str
    duration: float = 0


class _Probed(msgspec.Struct):
    streams: list[_Stream]
    format: _Format


def probe(work: Scratch, path: Path) -> Clip:
    try:
        report = _run(work, "ffprobe", ["-of", "json", "-show_format", "-show_streams", *source(path)], [path], MINUTE)
        probed = msgspec.json.decode(report, type=_Probed, strict=False)
    except (BadMedia, msgspec.DecodeError):
        raise BadMedia("it is damaged, or is not a video or a recording") from None
    streams = [stream for stream in probed.streams if not stream.disposition.get("attached_pic")]
    video = next((stream for stream in streams if stream.codec_type == "video"), _Stream())
    sounds = [stream for stream in streams if stream.codec_type == "audio"] or [_Stream()]
    track = next((number for number, stream in enumerate(sounds) if stream.disposition.get("default")), 0)
    audio = sounds[track]
    frames, seconds = map(int, video.avg_frame_rate.split("/"))
    usual = (video.codec_name, video.pix_fmt) in [("h264", "yuv420p"), ("h264", "yuvj420p")]
    plays = usual and audio.codec_name in ("", "aac") and "mp4" in probed.format.format_name
    length = probed.format.duration or _length_of_packets(work, path)
    return Clip(path, length, video.codec_name, audio.codec_name, frames / (seconds or 1), plays, track)


def probe_video(work: Scratch, path: Path) -> Clip:
    if not (clip := probe(work, path)).video or clip.seconds <= 0:
        raise BadMedia("it is not a video")
    return clip


def source(path: Path, *options: str) -> list[str]:
    return [*options, *THREADS, "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS, "-i", f"file:{path}"]


def scale(side: int) -> str:
    """A filter that scales down to a longest side, and to the even sizes that H.264 needs."""
    factor = f"min(1,{side}/max(iw,ih))"
    return f"scale='max(2,trunc(iw*{factor}/2)*2)':'max(2,trunc(ih*{factor}/2)*2)'"


def render(work: Scratch, arguments: Sequence[str], reads: Sequence[Path], seconds: float, name: str) -> Path:
    """An MP4 of about `seconds`, without the sources' metadata, which may say where they were filmed."""
    output = [*THREADS, "-map_metadata", "-1", "-movflags", "+faststart", "-y", name]
    _run(work, "ffmpeg", ["-filter_threads", "2", *arguments, *output], reads, 2 * MINUTE + 10 * seconds)
    return work.result(name)


def fitted(work: Scratch, clip: Clip, limit: int) -> Path:
    """The video itself if phones play it and it is small enough, or else a copy that is."""
    if clip.fits(limit):
        return clip.path
    for share in (0.92, 0.75, 0.5):
        bitrate = min(int(limit * 8 * share / (clip.seconds + 1)), 20_000_000)  # the buffer holds a second more
        if bitrate < LEAST_BITRATE:
            break
        sound = min(bitrate // 4, 128_000)
        side = 1920 if bitrate > 3_000_000 else 1280 if bitrate > 900_000 else 854 if bitrate > 300_000 else 480
        arguments = [*source(clip.path), "-map", "0:V:0", "-map", f"0:a:{clip.track}?"]
        arguments += ["-vf", scale(side), *PICTURE, *SOUND]
        arguments += ["-b:a", str(sound), "-maxrate", str(bitrate - sound), "-bufsize", str(bitrate - sound)]
        if (smaller := render(work, arguments, [clip.path], clip.seconds, "fitted.mp4")).stat().st_size <= limit:
            return smaller
    raise BadMedia(f"at {clip.seconds:.0f} s it is too long for this chat's limit of {limit:,} bytes; trim it first")


def frames(work: Scratch, clip: Clip, count: int) -> list[Path]:
    """JPEGs from even steps through a video. There are fewer if its picture ends before its sound."""
    output = ["-map", "0:V:0", "-frames:v", "1", "-vf", scale(FRAME_SIDE), "-pix_fmt", "yuvj420p", "-q:v", "4"]
    step, found = clip.seconds / count, []
    try:
        for number in range(count):
            seek, name = ["-ss", f"{number * step + min(step / 2, 1):.3f}"], f"frame{number}.jpg"
            _run(work, "ffmpeg", [*source(clip.path, *seek), *output, name], [clip.path], MINUTE)
            found.append(work.result(name))
    except BadMedia:
        if not found:
            raise
    return found


def sound(work: Scratch, path: Path, seconds: float, start: float = 0, track: int = 0) -> Path:
    """Up to `seconds` of any recording, as mono 16-bit PCM at SPEECH_RATE."""
    with path.open("rb") as file:
        is_silk = b"#!SILK_V3" in file.read(10)
    if is_silk:
        work.call("sound.decode_silk", [path], rate=SPEECH_RATE, most_seconds=int(seconds))
    else:
        output = ["-map", f"0:a:{track}", "-t", f"{seconds:.3f}", "-ac", "1", "-f", "s16le"]
        output += ["-af", f"aresample={SPEECH_RATE}:async=1:first_pts=0", "-y", "sound.pcm"]
        try:
            _run(work, "ffmpeg", [*source(path, "-ss", f"{start:.3f}"), *output], [path], MINUTE + seconds)
        except BadMedia:
            raise BadMedia("it is damaged, or is not a recording") from None
    return work.result("sound.pcm")


def _length_of_packets(work: Scratch, path: Path) -> float:
    """What a browser records states no length."""
    arguments = [*source(path), "-c", "copy", "-progress", "pipe:1", "-f", "null", "-"]
    microseconds = _run(work, "ffmpeg", arguments, [path], MINUTE).rpartition(b"out_time_us=")[2].partition(b"\n")[0]
    return int(microseconds) / 1e6 if microseconds.isdigit() else 0


def _run(work: Scratch, program: str, arguments: Sequence[str], reads: Sequence[Path], seconds: float) -> bytes:
    if not (found := shutil.which(program)):
        raise OfficeError(MISSING)
    command = Path(found).resolve()
    libraries = command.parent.parent / "lib"  # for one that is installed outside /usr, as by conda
    return work.run([str(command), "-v", "error", *arguments], [*reads, command, libraries], seconds)
