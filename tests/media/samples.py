"""Pictures, sounds and clips made on the spot, and ways to measure them."""

import io
import json
import math
import re
import subprocess
from array import array
from base64 import b64decode, b64encode

import pysilk
from PIL import Image

from tests.needs import need_program


def attached(kind, name, data):
    return [{"kind": kind, "name": name, "data": b64encode(data).decode()}]


def picture(size=(64, 48), colour="red", format="JPEG", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def pictures_in(request):
    contents = [message["content"] for message in request["messages"] if isinstance(message["content"], list)]
    urls = [part["image_url"]["url"] for content in contents for part in content if part["type"] == "image_url"]
    return [Image.open(io.BytesIO(b64decode(url.removeprefix("data:image/jpeg;base64,")))) for url in urls]


def words_in(request):
    return json.dumps(request["messages"], ensure_ascii=False)


def tone(seconds, rate=16_000):
    period = array("h", [int(8000 * math.sin(2 * math.pi * n / 40)) for n in range(40)]).tobytes()
    return period * int(seconds * rate / 40)


def silk(pcm, rate=24_000):
    pysilk.encode(io.BytesIO(pcm), file := io.BytesIO(), rate, 24_000, tencent=True)
    return file.getvalue()


def ffmpeg(*arguments):
    command = [need_program("ffmpeg"), "-y", "-nostdin", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stderr


def recording(path, seconds, *options, sound="sine=440"):
    ffmpeg("-f", "lavfi", "-i", sound, "-t", seconds, *options, path)
    return path


def clip(path, seconds, sound="sine=440", look="testsrc2=s=160x120:r=25", options=()):
    """`sound` and `look` are ffmpeg's sources."""
    inputs = [word for source in filter(None, [look, sound]) for word in ("-f", "lavfi", "-i", source)]
    ffmpeg(*inputs, "-t", seconds, *(options or ["-preset", "ultrafast", "-pix_fmt", "yuv420p"]), path)
    return path


def streams(path):
    report = subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", "-show_streams", path])
    return {stream["codec_type"]: stream for stream in json.loads(report)["streams"]}


def durations(path):
    return [float(stream["duration"]) for stream in streams(path).values()]


def loudness(path, start=0, seconds=1, near=None):
    """In dBFS, of all the sound or of the tone `near` a frequency."""
    filters = [f"bandpass={near}:width_type=q:w=4"] * 2 * bool(near) + ["volumedetect"]
    report = ffmpeg("-ss", start, "-t", seconds, "-i", path, "-vn", "-af", ",".join(filters), "-f", "null", "-")
    return float(re.search(r"mean_volume: (\S+) dB", report)[1])
