"""Real Whisper. Run with `-s` to see what it heard."""

import re
import subprocess
from hashlib import sha1
from importlib.util import find_spec

import pytest

from office.models.speech import WHISPER
from tests.fakes.server import Answer, FakeServer, json_answer
from tests.media.samples import attached, ffmpeg, silk, words_in
from tests.media.whisper_model import convert
from tests.needs import need, need_program

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]

SENTENCE = "Please remind me to call my mother tomorrow morning."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    need(find_spec("faster_whisper"), "the speech extra")
    return convert("openai/whisper-tiny", tmp_path_factory.mktemp("whisper") / "tiny")


@pytest.fixture
def note(tmp_path):
    subprocess.run(
        [need_program("espeak-ng"), "-v", "en-us", "-s", "140", "-w", tmp_path / "a.wav", SENTENCE], check=True
    )
    ffmpeg("-i", tmp_path / "a.wav", "-ar", 24_000, "-f", "s16le", tmp_path / "a.pcm")
    return attached("voice", "note.silk", silk((tmp_path / "a.pcm").read_bytes()))


def test_a_spoken_clip_encoded_as_silk_comes_out_as_text(unstarted, model, note):
    office = unstarted.start(asr={"model": str(model)})
    office.say(attachments=note)
    heard = office.store.value("SELECT text FROM messages WHERE source = 'person'")
    print(f"Said: {SENTENCE}\nHeard: {heard}")
    said, got = (set(re.findall(r"\w+", text.lower())) for text in (SENTENCE, heard))
    assert len(said - got) <= 1 and heard in words_in(office.last_request)


def test_silence_gives_no_invented_words(unstarted, model):
    office = unstarted.start(asr={"model": str(model)})
    office.say(attachments=attached("voice", "note.silk", silk(bytes(96_000))))
    assert office.sent("I heard no words")
    assert "ok: Speech is transcribed by local Whisper" in office.call("asr_check")


class Hub(FakeServer):
    """Serves one folder as the default model, on the routes that the hub's own client uses."""

    def __init__(self, folder):
        self.files, self.open = {file.name: file.read_bytes() for file in folder.iterdir()}, False
        super().__init__()

    def handle(self, request):
        commit, name = "a" * 40, request.path.rpartition("/")[2]
        if not self.open or WHISPER not in request.path:
            return json_answer({}, 404)
        if "/tree/" in request.path:
            return json_answer(
                [{"type": "file", "path": n, "size": len(d), "oid": sha1(d).hexdigest()} for n, d in self.files.items()]
            )
        if request.path.startswith("/api/"):
            return json_answer({"id": WHISPER, "sha": commit, "siblings": [{"rfilename": n} for n in self.files]})
        return Answer(self.files[name], 200, {"X-Repo-Commit": commit, "ETag": sha1(self.files[name]).hexdigest()})


def test_the_default_model_is_downloaded_once_with_a_notice(unstarted, model, note, monkeypatch, tmp_path):
    with Hub(model) as hub:
        for name, value in [("HF_ENDPOINT", hub.url), ("HF_HOME", tmp_path / "hf"), ("XDG_CACHE_HOME", tmp_path)]:
            monkeypatch.setenv(name, str(value))
        office = unstarted.start(asr={})
        office.say(attachments=note)
        assert office.sent("Set HF_ENDPOINT to a mirror")
        hub.open = True
        office.restart(asr={}).say(attachments=note)
    office.say(attachments=note)
    assert len(office.sent("downloading a speech model", since_restart=True)) == 1
    assert words_in(office.last_request).count("tomorrow") == 2
