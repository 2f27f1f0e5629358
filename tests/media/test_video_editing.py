import re

import psutil
import pytest

from tests.harness import wait_until
from tests.media.samples import clip, durations, ffmpeg, loudness, recording, streams


@pytest.fixture
def edit(office, tmp_path):
    """Calls a tool, and returns the video that reached the chat."""

    def run(tool, **arguments):
        result = office.call(tool, **arguments)
        assert "Sent to the user" in result, result
        (file := tmp_path / "sent.mp4").write_bytes(office.sent()[-2].file())
        return file

    return run


def beeps(when):
    return f"aevalsrc='0.3*sin(2*PI*440*t)*({when})':s=16000"


@pytest.mark.parametrize(
    ("start", "end", "length"), [(2, "0:03.5", 1.5), ("00:00:04", "", 2), ("", "2s", 2), (4, 0, 2), (5, 99, 1)]
)
def test_a_range_is_kept_to_the_frame(office, edit, start, end, length):
    clip(office.workspace / "a.mp4", 6, beeps("between(t,2,3.5)"))
    result = edit("trim_video", input_path="a.mp4", start=start, end=end)
    assert durations(result) == pytest.approx([length, length], abs=0.07)
    assert (loudness(result) > -20) == (start == 2)
    assert office.sent()[-1].text == f"ok\n\n✓ Cut from 6.0 s to {durations(result)[0]:.1f} s"
    assert (office.workspace / "videos/a-cut.mp4").exists()


def test_silences_are_cut_and_short_pauses_are_kept(office, edit):
    clip(office.workspace / "a.mp4", 9, beeps("between(t,1,2)+between(t,2.3,3)+between(t,6,7)"))
    result = edit("trim_video", input_path="a.mp4", auto_cut=True)
    assert durations(result) == pytest.approx([3.4, 3.4], abs=0.1)
    assert loudness(result, 2.4, 0.8) == pytest.approx(loudness(office.workspace / "a.mp4", 6.1, 0.8), abs=3.5)
    result = edit("trim_video", input_path="a.mp4", auto_cut=True, start=5)
    assert durations(result) == pytest.approx([1.2, 1.2], abs=0.1)


def test_after_very_many_cuts_sound_and_picture_are_still_in_step(office, edit):
    flashes = "color=white:s=32x32:r=30000/1001,drawbox=c=black:t=fill:enable='gte(mod(t,0.83),0.3)'"
    clip(office.workspace / "a.mp4", 100, beeps("lt(mod(t,0.83),0.3)"), flashes)
    result = edit("trim_video", input_path="a.mp4", auto_cut=True, min_silence=400)
    report = ffmpeg("-i", result, "-vf", "blackdetect=d=0.1", "-af", "silencedetect=d=0.1:n=-30dB", "-f", "null", "-")
    dark, quiet = (
        [float(time) for time in re.findall(rf"{kind}_start: ?(\S+)", report)] for kind in ("black", "silence")
    )
    assert len(dark) >= 119 and dark[:119] == pytest.approx(quiet[:119], abs=0.07)
    assert office.sent()[0].text == "Working on the video. /stop ends it."


def test_a_phones_upright_video_stays_upright(office, edit):
    ffmpeg(
        "-i",
        clip(office.workspace / "flat.mp4", 2),
        "-c",
        "copy",
        "-metadata:s:v",
        "rotate=90",
        office.workspace / "a.mov",
    )
    turned = "side_data_list" in streams(office.workspace / "a.mov")["video"]  # newer ffmpegs ignore that option
    video = streams(edit("trim_video", input_path="a.mov", end=1))["video"]
    assert (video["width"], video["height"]) == ((120, 160) if turned else (160, 120))


def test_a_recording_that_states_no_length_can_be_trimmed(office, edit):
    clip(office.workspace / "a.webm", 3, options=["-live", 1, "-c:v", "libvpx", "-deadline", "realtime"])
    assert durations(edit("trim_video", input_path="a.webm", start=1)) == pytest.approx([2, 2], abs=0.15)


@pytest.mark.parametrize(
    ("sound", "arguments", "answer"),
    [
        ("sine", {}, "Give start or end"),
        ("sine", {"start": 5}, "which is 2.0 s long"),
        ("sine", {"end": "soon"}, "is not a time"),
        ("sine", {"auto_cut": True}, "Nothing was cut"),
        ("anullsrc", {"auto_cut": True}, "Try silence_thresh=-55"),
        (None, {"auto_cut": True}, "has no sound"),
        (None, {"input_path": "SOUL.md", "end": 1}, "SOUL.md cannot be used: it is damaged, or is not a video"),
    ],
)
def test_a_cut_that_makes_no_sense_says_what_to_do(office, sound, arguments, answer):
    clip(office.workspace / "a.mp4", 2, sound)
    assert answer in office.call("trim_video", **{"input_path": "a.mp4"} | arguments)
    assert not any(message.attachments for message in office.sent())


@pytest.mark.parametrize(("music", "music_seconds"), [("m.mp3", 1), ("m.m4a", 20)], ids=["looped", "cut"])
def test_music_lasts_the_whole_video_and_leaves_its_sound_as_loud(office, edit, music, music_seconds):
    video = clip(office.workspace / "a.mp4", 6, "sine=300,pan=stereo|c0=c0|c1=c0")
    tune = recording(office.workspace / music, music_seconds, sound="sine=3000,pan=stereo|c0=c0|c1=c0")
    result = edit("add_bgm", video_path="a.mp4", audio_path=music)
    assert durations(result) == pytest.approx([6, 6], abs=0.1)
    assert loudness(result, 3, near=300) == pytest.approx(loudness(video, 3, near=300), abs=0.5)
    assert loudness(result, 3, near=3000) == pytest.approx(loudness(tune, near=3000) - 10.5, abs=1)
    assert loudness(result, 5.7, near=3000) < loudness(result, 3, near=3000) - 10


def test_a_silent_video_gets_the_music_alone(office, edit):
    clip(office.workspace / "a.avi", 4, sound=None, options=["-q:v", 5])
    tune = recording(office.workspace / "m.wav", 1.5, sound="sine,pan=stereo|c0=c0|c1=c0")
    result = edit("add_bgm", video_path="a.avi", audio_path="m.wav", volume="0.5")
    assert durations(result) == pytest.approx([4, 4], abs=0.1)
    assert loudness(result, 2) == pytest.approx(loudness(tune) - 6, abs=0.5)


def test_music_that_is_no_music_is_named(office):
    clip(office.workspace / "a.mp4", 1, sound=None)
    assert "SOUL.md cannot be used" in office.call("add_bgm", video_path="a.mp4", audio_path="SOUL.md")
    assert "give 0.3" in office.call("add_bgm", video_path="a.mp4", audio_path="a.mp4", volume=30)


def test_a_result_is_shrunk_for_the_chat_and_kept_whole(cramped):
    clip(cramped.workspace / "a.mp4", 4, look="testsrc2=s=640x360:r=25")
    cramped.call("trim_video", input_path="a.mp4", end=3)
    assert len(cramped.sent()[-2].file()) <= 100_000 < (cramped.workspace / "videos/a-cut.mp4").stat().st_size


def test_long_work_says_that_it_has_started_and_stop_ends_it(office):
    second = clip(office.workspace / "second.mp4", 1, None, "color=s=1280x720:r=30")
    ffmpeg("-stream_loop", 900, "-i", second, "-c", "copy", office.workspace / "a.mp4")

    def encoders():
        return [child for child in psutil.Process().children(recursive=True) if child.name() == "ffmpeg"]

    office.model.calls("trim_video", input_path="a.mp4", start=1)
    office.post("trim it")
    wait_until(lambda: office.sent("/stop ends it"))
    [encoder] = wait_until(encoders)
    assert office.say("/stop") == "Stopped."
    wait_until(lambda: not encoder.is_running() or encoder.status() == psutil.STATUS_ZOMBIE)
    assert not (office.workspace / "videos").exists()


@pytest.mark.parametrize(
    ("script", "complaint"), [(None, "apt-get install ffmpeg"), ("#!/no/such/loader", "ffprobe cannot be started")]
)
def test_a_missing_or_broken_ffmpeg_is_blamed_and_not_the_video(office, monkeypatch, tmp_path, script, complaint):
    clip(office.workspace / "a.mp4", 1)
    (programs := tmp_path / "bin").mkdir()
    if script:
        (programs / "ffprobe").write_text(script)
        (programs / "ffprobe").chmod(0o755)
    monkeypatch.setenv("PATH", str(programs))
    assert complaint in office.call("trim_video", input_path="a.mp4", end=1)
