from base64 import b64decode
from contextlib import closing
from datetime import UTC, datetime
from threading import Event
from urllib.parse import parse_qs, urlsplit

import pytest

from office.core.config import parse
from office.core.errors import OfficeError, UsageError
from office.core.messages import Attachment, Message
from office.models.speech import Speech
from office.models.speech_iflytek import signed_url
from office.models.speech_settings import SpeechSettings
from office.web.client import Http
from tests.fakes.clock import FakeClock
from tests.fakes.server import Answer, json_answer
from tests.fakes.speech import SECOND, FakeIflytek
from tests.harness import MEMBER, wait_until
from tests.media.samples import attached, recording, silk, tone, words_in

NOTE = attached("voice", "note.amr", silk(tone(2, 24_000)))


@pytest.fixture
def listening(unstarted, transcriber):
    return unstarted.start(asr=transcriber.config())


@pytest.fixture
def iflytek(clock):
    with closing(FakeIflytek(clock)) as fake:
        yield fake
    assert fake.violations == []


@pytest.fixture
def transcribe(tmp_path, clock):
    def run(config, sound=None, clock=clock):
        (path := tmp_path / "sound.pcm").write_bytes(sound or tone(1))
        with closing(Http()) as http:
            return Speech(parse(config, SpeechSettings), http, clock, tmp_path).transcribe(path, Event(), print)

    return run


def own_words(office):
    return [row["text"] for row in office.store.all("SELECT text FROM messages WHERE source = 'person'")]


def test_a_silk_note_becomes_the_persons_own_words_once_whatever_it_is_called(listening, transcriber):
    transcriber.script.append("Buy milk.")
    listening.model.calls("list_files")
    assert listening.say("also:", attachments=NOTE) == "ok"
    listening.restart().say("thanks")
    assert own_words(listening) == ["also:\nBuy milk.", "thanks"]
    assert [len(sound) for sound in transcriber.sounds] == [2 * SECOND]
    assert words_in(listening.last_request).count("Buy milk.") == 1


@pytest.mark.parametrize("suffix", ["ogg", "opus", "mp3", "m4a", "wav", "webm", "amr"])
def test_the_usual_formats_are_heard_at_their_full_length(listening, transcriber, tmp_path, suffix):
    amr = b"#!AMR\n" + (b"\x3c" + bytes(range(31))) * 100  # few builds of ffmpeg can encode it
    data = amr if suffix == "amr" else recording(tmp_path / f"a.{suffix}", 2).read_bytes()
    listening.say(attachments=attached("voice", "voice", data))
    assert len(transcriber.sounds[0]) / SECOND == pytest.approx(2, abs=0.1)


def test_a_platforms_own_transcript_comes_first(listening, transcriber):
    voice = Attachment("voice", details={"transcript": "明天下雨吗"})
    session = listening.daemon.sessions.of("owner", "webhook:ana")
    listening.daemon.turns.start(session, Message("user", "", "person", attachments=[voice]), origin="chat")
    listening.settle()
    assert own_words(listening) == ["明天下雨吗"] and transcriber.sounds == []
    assert words_in(listening.last_request).count("明天下雨吗") == 1


@pytest.mark.parametrize("data", [b"OggS nonsense", silk(tone(1))[:-9], b""], ids=["ogg", "silk", "empty"])
def test_a_corrupt_note_gets_a_plain_message_and_the_rest_of_the_turn_is_kept(listening, data):
    listening.say("and call Bob", attachments=attached("voice", "note", data))
    [reply] = listening.sent()
    assert reply.text.startswith("ok\n\n⚠ I could not make out the speech in note.") and "damaged" in reply.text
    assert "and call Bob" in words_in(listening.last_request)


def test_a_note_with_no_words_is_asked_for_again_in_the_persons_language(listening):
    listening.restart(language="zh").say(attachments=NOTE)
    assert listening.sent("没有听到说话声")


def test_only_the_owner_hears_why_and_the_health_check_and_asr_check_know(listening, transcriber):
    listening.restart(asr=transcriber.config(api_key="sk-wrong-0123456789"))
    listening.say(None, MEMBER, attachments=NOTE)
    listening.say(attachments=NOTE)
    assert [message.chat for message in listening.sent("asr.api_key")] == ["ana"]
    assert listening.sent("could not make out", chat=MEMBER)
    assert "warning: The last transcription by endpoint (whisper-1) failed" in listening.call("asr_check")
    assert "went through.\nok: Speech is" in listening.restart(asr=transcriber.config()).call("asr_check")


def test_with_nothing_set_up_the_owner_is_told_what_to_set(unstarted):
    unstarted.start(asr={"model": "./no-such-folder"}).say(attachments=NOTE)
    assert unstarted.sent("xiaowang[speech]") or unstarted.sent("asr.model names the folder")


def test_stop_ends_a_transcription_that_hangs(listening, transcriber):
    transcriber.script.append(lambda: transcriber.closing.wait() and "")
    listening.post(attachments=NOTE)
    wait_until(lambda: transcriber.sounds)
    assert listening.say("/stop") == "Stopped."
    assert listening.model.requests == []


def test_read_file_hears_a_recording_that_came_as_a_file(listening, transcriber, tmp_path):
    listening.say(attachments=attached("file", "talk.mp3", recording(tmp_path / "a.mp3", 1).read_bytes()))
    assert transcriber.sounds == []
    transcriber.script.append("We agreed on Friday.")
    [file] = listening.workspace.glob("received/*")
    assert listening.call("read_file", path=str(file)).endswith("[Speech]\nWe agreed on Friday.")


def test_an_endpoint_that_limits_its_rate_is_asked_again_when_it_says(transcribe, transcriber, clock):
    transcriber.script += [json_answer({}, 429, {"Retry-After": "7"}), " hello "]
    assert transcribe(transcriber.config(model="gpt-transcribe", language="en")) == "hello"
    assert clock.sleeps == [7] and transcriber.fields[0]["languages[]"] == "en"


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (json_answer({"error": {"message": "No such model"}}, 404), "HTTP 404: No such model"),
        (json_answer({"error": {"message": "Slow down"}}, 429), "HTTP 429: Slow down"),
        (Answer(b"<html>"), "gave no transcript"),
    ],
)
def test_an_endpoints_failure_is_named(transcribe, transcriber, answer, complaint):
    transcriber.script += [answer] * 3
    with pytest.raises(OfficeError, match=complaint):
        transcribe(transcriber.config())


def test_iflyteks_published_signature():
    settings = SpeechSettings("app", "key", "secretxxxxxxxx2df7900c09xxxxxxxx")
    url = signed_url(settings, datetime(2019, 7, 10, 7, 35, 43, tzinfo=UTC).timestamp())
    authorization = b64decode(parse_qs(urlsplit(url).query)["authorization"][0])
    assert b'signature="Hp3Ty4ZkSBmL8jKyOLpQiv9Sr5nvmeYEH7WsL/ZO2Jg="' in authorization


def test_a_note_goes_through_iflytek_at_the_pace_of_speech(unstarted):
    with closing(FakeIflytek(unstarted.clock)) as fake:
        fake.script.append("提醒我买牛奶。")
        unstarted.start(asr=fake.config()).say(attachments=NOTE)
    assert own_words(unstarted) == ["提醒我买牛奶。"] and fake.violations == []
    assert sum(unstarted.clock.sleeps) == pytest.approx(2)


def test_a_long_note_is_cut_in_a_pause_and_nothing_is_lost(transcribe, iflytek):
    sound = tone(42) + bytes(SECOND // 4) + tone(30)
    iflytek.script += ["first half", "second half"]
    assert transcribe(iflytek.config(language="en"), sound) == "first half second half"
    assert b"".join(iflytek.sounds) == sound and 42 < len(iflytek.sounds[0]) / SECOND < 42.25
    assert iflytek.openings[0]["language"] == "en_us"


def test_what_follows_a_long_pause_is_still_heard(transcribe, iflytek):
    class Pacing(FakeClock):
        def sleep(self, seconds, cancel):
            return cancel.wait(seconds / 20)

    iflytek.script += ["before", "after"]
    assert transcribe(iflytek.config(), tone(1) + bytes(12 * SECOND) + tone(20), Pacing()) == "before after"
    assert iflytek.sounds[1].endswith(tone(10))


@pytest.mark.parametrize(
    ("outcome", "complaint"), [(11201, "allowance is used up"), (11202, "Try again later"), (None, "broke off")]
)
def test_iflyteks_failures_are_named(transcribe, iflytek, outcome, complaint):
    iflytek.script.append(outcome)
    with pytest.raises(OfficeError, match=complaint):
        transcribe(iflytek.config())


def test_iflyteks_refusals_name_the_fix_and_hold_no_credential(transcribe, iflytek):
    with pytest.raises(OfficeError, match=r"^iFlytek refused the connection \(HTTP 401\). Check asr.api_key and \S+$"):
        transcribe(iflytek.config(api_secret="wrong"))
    with pytest.raises(OfficeError, match="clock"):
        transcribe(iflytek.config(), clock=FakeClock("1970-01-02T00:00:00+00:00"))
    assert transcribe(iflytek.config()) == ""


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ({"app_id": "a", "api_key": "k"}, "api_secret"),
        ({"api_base": "http://localhost/v1"}, "model is missing"),
        ({"api_base": "http://localhost/v1", "model": "m", "app_id": "a"}, "not both"),
        ({"language": "English"}, "Two letters"),
    ],
)
def test_a_half_made_config_names_what_is_missing(config, complaint):
    with pytest.raises(UsageError, match=complaint):
        parse(config, SpeechSettings)
