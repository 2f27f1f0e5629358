"""Tools that cut videos and put music under them, on ffmpeg, and that order new ones from a video service.

A result is kept at full quality in the workspace's videos/ folder. What goes to the chat is shrunk to fit it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from office.chat.turn import Turn
from office.core.errors import OfficeError
from office.core.words import Phrase
from office.daemon import Office
from office.media import ffmpeg
from office.media.ffmpeg import PICTURE, SOUND, Clip
from office.media.files import existing, keep
from office.media.parcels import Parcels
from office.media.scratch import BadMedia, Scratch, scratch
from office.toolkit.profiles import Profile
from office.toolkit.sandbox import Sandbox
from office.toolkit.tool import Result, ToolError, tool
from office.video.api import LONGEST_PROMPT, SIZES, NotNow, VideoSettings
from office.video.jobs import VideoJobs

PROFILES: tuple[Profile, ...] = ("default", "group")
LONGEST_CLIP = 3600
LONGEST_SIDE = 1920
SAMPLE_RATE = 48_000
BREATH_SECONDS = 0.1
"""Kept on each side of a cut, so that no word loses its start or its end."""
MAX_PIECES = 2000
FADE_SECONDS = 1.5
SHAPES = {"landscape": "1280x720", "16x9": "1280x720", "portrait": "720x1280", "9x16": "720x1280"}
SHAPES |= {"square": "1024x1024", "1x1": "1024x1024", "720p": "1280x720", "1080p": "1920x1080"}

TRIMMED = Phrase("✓ Cut from {before:.1f} s to {after:.1f} s", "✓ 已从 {before:.1f} 秒剪到 {after:.1f} 秒")
SCORED = Phrase("✓ Added the music", "✓ 已加上背景音乐")
ORDERED = Phrase(
    "✓ Ordered the video. It will come here in a few minutes; /stop drops it.",
    "✓ 视频已开始生成，几分钟后会发到这里；发送 /stop 可取消。",
)
IN_DOUBT = Phrase(
    "⚠ The video service did not confirm the order: {why}. It may still charge for it, so I have not ordered again.",
    "⚠ 视频服务没有确认这次请求：{why}。它仍可能计费，所以我没有重新提交。",
)


def plug(office: Office, settings: VideoSettings) -> None:
    office.toolbox.add(trim_video, add_bgm, generate_video)
    if settings.api_key:
        jobs = VideoJobs(office, settings)
        office.toolbox.provide(jobs)
        office.stoppers.append(jobs.stop)
        office.status_lines.append(jobs.status)
        office.on_stop.append(jobs.suspend)


@tool(profiles=PROFILES, for_attachments=("video",))
def trim_video(
    turn: Turn,
    sandbox: Sandbox,
    parcels: Parcels,
    input_path: str,
    start: Annotated[str, "Seconds, or MM:SS"] = "",
    end: Annotated[str, "Seconds, or MM:SS"] = "",
    auto_cut: Annotated[bool, "Remove the silences"] = False,
    silence_thresh: Annotated[float, "dB, default -40"] = -40,
    min_silence: Annotated[int, "Milliseconds, default 500"] = 500,
) -> Result:
    """Keep a video from start to end, or remove its silences, and send the result."""
    first, last = _seconds(start or "0"), _seconds(end or "0")  # models fill in 0 for what they mean to leave out
    if not ((is_range := first or last) or auto_cut):
        raise ToolError("Give start or end, or set auto_cut to remove the silences.")
    with scratch(sandbox, turn.cancel) as work, _reading(input_path):
        clip = ffmpeg.probe_video(work, existing(turn.workspace, input_path))
        last = min(last or clip.seconds, clip.seconds)
        if last - first < 0.1:
            raise ToolError(f"start must be before end, and inside the video, which is {clip.seconds:.1f} s long.")
        _begin(turn, parcels, last - first)
        arguments = ffmpeg.source(clip.path, "-ss", f"{first:.3f}", "-t", f"{last - first:.3f}")
        filters = ["-vf", ffmpeg.scale(LONGEST_SIDE)]
        if auto_cut:
            ranges = _spoken(work, clip, first, last - first, -abs(silence_thresh), min_silence)
            if len(ranges) == 1 and ranges[0][1] - ranges[0][0] > last - first - 0.2 and not is_range:
                return Result(f"It has no silence of {min_silence} ms. Nothing was cut. Try silence_thresh=-30.")
            filters = _keeping(ranges, clip.frame_rate)
        arguments += ["-map", "0:V:0", "-map", f"0:a:{clip.track}?", *filters, *PICTURE, *SOUND]
        made = ffmpeg.render(work, arguments, [clip.path], last - first, "cut.mp4")
        receipt = TRIMMED(turn.language, before=clip.seconds, after=ffmpeg.probe_video(work, made).seconds)
        return _deliver(turn, parcels, made, f"{clip.path.stem}-cut", receipt)


@tool(profiles=PROFILES)
def add_bgm(
    turn: Turn,
    sandbox: Sandbox,
    parcels: Parcels,
    video_path: str,
    audio_path: str,
    volume: Annotated[float, "Of the music, 0 to 1, default 0.3"] = 0.3,
) -> Result:
    """Put music under a video's own sound, and send the result."""
    if not 0 < volume <= 2:
        raise ToolError("volume must be above 0 and at most 2. For 30 percent, give 0.3.")
    with scratch(sandbox, turn.cancel) as work, _reading(video_path):
        clip = ffmpeg.probe_video(work, existing(turn.workspace, video_path))
        with _reading(audio_path):
            if not (music := ffmpeg.probe(work, existing(turn.workspace, audio_path))).audio or music.seconds < 0.1:
                raise BadMedia("it has no sound")
        _begin(turn, parcels, clip.seconds)
        fade = min(FADE_SECONDS, clip.seconds / 4)
        stereo = f"aresample={SAMPLE_RATE}:async=1:first_pts=0,aformat=channel_layouts=stereo"
        graph = f"[1:a:{music.track}]asetpts=N/SR/TB,{stereo},volume={volume}"
        graph += f",afade=out:st={clip.seconds - fade:.3f}:d={fade:.3f}"
        if clip.audio:
            # amix halves each input while both last, and old versions have no option to prevent it.
            graph += f"[music];[0:a:{clip.track}]{stereo},apad[own];[own][music]amix=inputs=2,volume=2"
        graph += f",alimiter=level=false,atrim=0:{clip.seconds:.3f}[sound]"
        picture = ["-c:v", "copy"] if clip.plays_on_phones else ["-vf", ffmpeg.scale(LONGEST_SIDE), *PICTURE]
        arguments = [*ffmpeg.source(clip.path), *ffmpeg.source(music.path, "-stream_loop", "-1", "-vn")]
        arguments += ["-filter_complex", graph, "-map", "0:V:0", "-map", "[sound]", *picture, *SOUND]
        made = ffmpeg.render(
            work, [*arguments, "-t", f"{clip.seconds:.3f}"], [clip.path, music.path], clip.seconds, "mix.mp4"
        )
        return _deliver(turn, parcels, made, f"{clip.path.stem}-music", SCORED(turn.language))


@tool(profiles=PROFILES, effect="outside")
def generate_video(
    turn: Turn, jobs: VideoJobs, prompt: str, size: Annotated[str, "1280x720, 720x1280 or 1024x1024"] = ""
) -> Result:
    """Order a short AI-made video. It reaches the user by itself, minutes later."""
    if not 0 < len(prompt.strip()) <= LONGEST_PROMPT:
        raise ToolError(f"prompt must describe the scene in 1 to {LONGEST_PROMPT} characters.")
    size = re.sub(r"\s*[x×*:]\s*", "x", size.strip().lower())
    if (size := SHAPES.get(size, size)) and size not in SIZES:
        raise ToolError(f"size must be one of {', '.join(SIZES)}.")
    try:
        if not jobs.order(turn, prompt.strip(), size or None):
            return Result("That video is being made already, and will be sent by itself.", deeds=("scheduled",))
    except NotNow as error:  # the turn ends here, or the model would order and pay again
        return Result("The order may or may not have been taken.", IN_DOUBT(turn.language, why=error), final=True)
    except OfficeError as error:
        raise ToolError(f"The video service did not take the order: {error}.") from None
    return Result("Ordered. It is not ready yet, and will be sent by itself.", ORDERED(turn.language), ("scheduled",))


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except BadMedia as error:
        raise ToolError(f"{name} cannot be used: {error}.") from None


def _seconds(text: str) -> float:
    if not (match := re.fullmatch(r"(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d+)?) ?[s秒]?", text.strip().replace("：", ":"))):
        raise ToolError(f"{text!r} is not a time. Give seconds from the start, such as 75, or 1:15.")
    return int(match[1] or 0) * 3600 + int(match[2] or 0) * 60 + float(match[3])


def _begin(turn: Turn, parcels: Parcels, seconds: float) -> None:
    if seconds > LONGEST_CLIP:
        raise ToolError(f"That is {seconds / 60:.0f} minutes of video, over the limit of {LONGEST_CLIP // 60}.")
    parcels.announce(turn, seconds)


def _spoken(
    work: Scratch, clip: Clip, start: float, seconds: float, threshold: float, shortest_silence: int
) -> list[tuple[float, float]]:
    """The parts to keep, in seconds from `start`."""
    if not clip.audio:
        raise ToolError("The video has no sound, so there are no silences to find. Give start and end instead.")
    if not 100 <= shortest_silence <= 10_000:
        raise ToolError("min_silence is in milliseconds, from 100 to 10000.")
    ranges = work.call(
        "sound.loud_ranges",
        [ffmpeg.sound(work, clip.path, seconds, start, clip.track)],
        seconds=60 + seconds,
        rate=ffmpeg.SPEECH_RATE,
        threshold=threshold,
        shortest_silence=shortest_silence,
    )
    if not ranges:
        raise ToolError(f"All of it is quieter than {threshold:g} dB. Try silence_thresh={threshold - 15:g}.")
    if len(ranges) > MAX_PIECES:
        raise ToolError(f"That would make over {MAX_PIECES} cuts. Raise min_silence.")
    breath = min(BREATH_SECONDS, shortest_silence / 4000)
    return [(max(first - breath, 0), last + breath) for first, last in ranges]


def _keeping(ranges: Sequence[tuple[float, float]], frame_rate: float) -> list[str]:
    """Sound is split into blocks as long as a frame and cut by the same numbers, so that it never drifts."""
    rate = round(frame_rate) if round(frame_rate) in (24, 25, 30, 50, 60) else 30
    kept = _is_in([(round(first * rate), round(last * rate) - 1) for first, last in ranges])
    blocks = f"aresample={SAMPLE_RATE}:async=1:first_pts=0,asetnsamples={SAMPLE_RATE // rate}"
    return [
        *("-vf", f"fps={rate}:start_time=0,select='{kept}',setpts=N/{rate}/TB,{ffmpeg.scale(LONGEST_SIDE)}"),
        *("-af", f"{blocks},aselect='{kept}',asetpts=N/SR/TB", "-r", str(rate)),
    ]


def _is_in(ranges: Sequence[tuple[int, int]]) -> str:
    """A binary search over frame numbers. A plain sum of hundreds of terms is too deep for ffmpeg's parser."""
    if not (half := len(ranges) // 2):
        return f"between(n,{ranges[0][0]},{ranges[0][1]})"
    return f"if(lt(n,{ranges[half][0]}),{_is_in(ranges[:half])},{_is_in(ranges[half:])})"


def _deliver(turn: Turn, parcels: Parcels, made: Path, stem: str, receipt: str) -> Result:
    path = keep(turn.workspace, f"videos/{stem[-60:]}.mp4", made)
    parcel = parcels.pack(turn.person, turn.chat, path, "video", turn.cancel)
    text = f"{receipt}. Sent to the user, and kept as {turn.workspace.name_of(path)}."
    return Result(text, receipt, ("sent", "saved", "changed"), attachments=[parcel])
