"""Real Whisper. Run with `-s` to see what it heard."""

import re
import subprocess
from importlib.util import find_spec

import pytest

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
