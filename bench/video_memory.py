"""The daemon's peak memory while it trims a 1-minute clip and a 10-minute one: `python -m bench.video_memory`.

Each clip has its silences cut by a fresh daemon, which keeps the result and queues it for the chat. The chat is the
terminal's, which takes a file by its path: what a platform's upload costs is that channel's own figure.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import psutil

from bench.rig import report, stage, tree_mib
from tests.media.samples import clip, durations, ffmpeg

NOISE_MIB = 1.0
SPEECH = "aevalsrc='0.3*sin(2*PI*440*t)*lt(mod(t,5),4)':s=16000"


def peaks(video: Path) -> tuple[float, float, float]:
    """In MiB, of the daemon alone and with its children; and the seconds of video that are left."""
    with stage() as office:
        office.start()
        office.model.says("ok").calls("trim_video", input_path="clip.mp4", auto_cut=True)
        office.run("chat", "hi")
        (office.workspace / "clip.mp4").write_bytes(video.read_bytes())
        daemon, alone, together = psutil.Process(office.process.pid), 0.0, 0.0
        (chat := Thread(target=office.run, args=["chat", "cut the silences"], kwargs={"timeout": 900})).start()
        while chat.is_alive():
            alone, together = max(alone, daemon.memory_info().rss / (1 << 20)), max(together, tree_mib(daemon.pid))
            chat.join(0.02)
        return alone, together, durations(office.workspace / "videos/clip-cut.mp4")[0]


def main() -> None:
    alone = {}
    with TemporaryDirectory() as folder:
        piece = clip(Path(folder, "piece.mp4"), 10, SPEECH, "testsrc2=s=320x240:r=25")
        for minutes in (1, 10):
            ffmpeg("-stream_loop", minutes * 6 - 1, "-i", piece, "-c", "copy", video := Path(folder, "clip.mp4"))
            alone[minutes], together, seconds = peaks(video)
            report(f"{minutes}-minute clip: left after the cuts", seconds, "s")
            report(f"{minutes}-minute clip: the daemon's peak", alone[minutes], "MiB")
            report(f"{minutes}-minute clip: peak with ffmpeg and pydub", together, "MiB")
    report("The daemon's peak, 10 minutes less 1 minute", alone[10] - alone[1], "MiB", most=NOISE_MIB)


if __name__ == "__main__":
    main()
