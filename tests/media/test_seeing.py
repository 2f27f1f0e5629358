import io

import pytest
from PIL import Image

from tests.fakes.provider import FakeProvider
from tests.harness import MEMBER
from tests.media.samples import attached, clip, picture, pictures_in, words_in

PHOTO = attached("image", "cat.jpg", picture())


@pytest.fixture
def sighted(unstarted, transcriber):
    return unstarted.start(models=unstarted.model.config(vision=True), asr=transcriber.config())


@pytest.fixture
def eyes(unstarted):
    """The provider in `models.vision`, beside a chat model that cannot see."""
    with FakeProvider() as fake:
        providers = {"main": unstarted.model.settings(), "eyes": fake.settings(vision=True)}
        unstarted.start(models={"default": "main", "vision": "eyes", "providers": providers})
        yield fake


def test_a_photo_is_scaled_down_turned_upright_and_stripped_of_its_metadata(sighted):
    photo, exif = Image.new("RGB", (4000, 3000), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 2000, 3000))
    exif[0x0112] = 6  # to be turned a quarter clockwise, which puts its left at the top
    photo.save(file := io.BytesIO(), "JPEG", exif=exif)
    sighted.say("what is this?", attachments=attached("image", "a.jpg", file.getvalue()))
    [seen] = pictures_in(sighted.last_request)
    assert (seen.size, dict(seen.getexif())) == ((960, 1280), {})
    assert seen.getpixel((480, 100))[0] > 200 > seen.getpixel((480, 1200))[0]


def test_the_other_pages_of_a_tiff_are_not_passed_over_in_silence(sighted):
    scan = picture(format="TIFF", save_all=True, append_images=[Image.new("RGB", (9, 9))] * 2)
    assert "only the first of the 3 pages" in sighted.say(attachments=attached("file", "scan.tiff", scan))
    assert len(pictures_in(sighted.last_request)) == 1
    (sighted.workspace / "a.tiff").write_bytes(scan)
    assert "it has 3 pages" in sighted.call("send_image", path="a.tiff")


def test_a_picture_is_in_every_step_of_its_turn_and_in_no_later_one(sighted):
    sighted.model.calls("list_files")
    sighted.say("look", attachments=PHOTO)
    sighted.say("thanks")
    assert [len(pictures_in(request)) for request in sighted.model.requests] == [1, 1, 0]
    assert "received/cat-" in words_in(sighted.last_request)


def test_a_picture_is_shown_again_when_its_turn_resumes_after_a_restart(sighted):
    gate = sighted.model.holds()
    sighted.post("look", attachments=PHOTO)
    assert gate.reached.wait(30)
    sighted.restart()
    assert len(pictures_in(sighted.last_request)) == 1
    assert [message.text for message in sighted.sent()] == ["ok"]


def test_a_transparent_picture_sent_as_a_file_is_seen_on_white(sighted):
    sighted.say(attachments=attached("file", "Logo.WEBP", picture(colour=(0, 0, 0, 0), format="WEBP", mode="RGBA")))
    [seen] = pictures_in(sighted.last_request)
    assert min(seen.getpixel((5, 5))) > 250


def test_the_vision_model_describes_a_picture_once_and_history_keeps_it(unstarted, eyes):
    eyes.says("A ginger cat on a sofa.")
    unstarted.model.calls("list_files")
    unstarted.say("whose is it?", attachments=PHOTO)
    unstarted.say("and its colour?")
    [request] = eyes.requests
    assert len(pictures_in(request)) == 1 and "whose is it?" in words_in(request)
    assert all("ginger cat" in words_in(asked) and not pictures_in(asked) for asked in unstarted.model.requests)


def test_a_model_that_cannot_see_never_stands_in_for_a_failed_vision_model(unstarted, eyes):
    eyes.fails(401)
    unstarted.model.says("A dog, I guess.")
    unstarted.say("what is it?", attachments=PHOTO)
    assert unstarted.sent("I could not look at cat.jpg")
    assert "A dog" not in words_in(unstarted.last_request)


def test_with_no_model_that_sees_the_user_is_told_once(office):
    office.model.calls("list_files")
    office.say("look", attachments=PHOTO * 3)
    [reply] = office.sent()
    assert reply.text.startswith("ok\n\n⚠ My model cannot see") and reply.text.count("models.vision") == 1
    assert "cannot see" in words_in(office.last_request)


@pytest.mark.parametrize(
    ("kind", "data"),
    [("image", b"\xff\xd8 nonsense"), ("image", picture((900, 900))[:2000]), ("image", b""), ("video", b"nonsense")],
    ids=["nonsense", "cut-short", "empty", "video"],
)
def test_a_corrupt_file_gets_a_plain_message_and_the_rest_of_the_turn_is_kept(sighted, kind, data):
    sighted.say("two of them", MEMBER, attachments=attached(kind, "bad", data) + PHOTO)
    [reply] = sighted.sent()
    assert reply.text.startswith("ok\n\n⚠ I could not look at bad. I cannot read the file: it is damaged")
    assert "two of them" in words_in(sighted.last_request)
    assert len(pictures_in(sighted.last_request)) == 1


def test_a_small_file_of_very_many_pixels_is_refused(sighted):
    sighted.say(attachments=attached("image", "huge.png", picture((15_000, 15_000), 0, "PNG", "1")))
    assert sighted.sent("too many pixels")


def test_a_video_gives_frames_in_order_and_its_speech_and_loads_the_video_tools(sighted, transcriber, tmp_path):
    transcriber.script.append("Happy birthday!")
    video = clip(tmp_path / "a.mp4", 4, look="color=white:s=1280x720:r=5,fade=in:d=4")
    sighted.say(attachments=attached("video", "a.mp4", video.read_bytes()))
    frames = pictures_in(sighted.last_request)
    levels = [frame.getpixel((5, 5))[0] for frame in frames]
    assert [frame.size for frame in frames] == [(768, 432)] * 4 and levels == sorted(set(levels))
    assert "Happy birthday!" in words_in(sighted.last_request) and "trim_video" in sighted.offered()
    assert sighted.store.value("SELECT text FROM messages WHERE source = 'person'") == ""


@pytest.mark.parametrize(
    "text", ["#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n", "ffconcat version 1.0\nfile {}\n"]
)
def test_a_playlist_is_not_followed(sighted, transcriber, text):
    (sighted.workspace / "received").mkdir()
    clip(sighted.workspace / "received/other.ts", 1)
    for target in ("other.ts", f"{transcriber.url}/other.ts"):
        sighted.say(attachments=attached("video", "list.m3u8", text.format(target).encode()))
        assert not pictures_in(sighted.last_request)
    assert len(sighted.sent("is not a video")) == 2


def test_read_file_looks_at_an_earlier_picture_again(unstarted, eyes):
    (unstarted.workspace / "cat.png").write_bytes(picture(format="PNG"))
    eyes.says("Its collar says Tom.")
    assert unstarted.call("read_file", path="cat.png") == "[It shows]\nIts collar says Tom."


def test_a_picture_that_meets_the_daily_limit_is_described_when_the_turn_goes_on(unstarted, eyes):
    unstarted.restart(daily_token_limit=1).say("hi")
    unstarted.say("look", attachments=PHOTO)
    eyes.says("A ginger cat.")
    unstarted.restart(daily_token_limit=0)
    assert "ginger cat" in words_in(unstarted.last_request) and not unstarted.sent("could not look")


def test_pictures_past_the_limit_for_one_turn_are_asked_for_again(sighted):
    sighted.say(attachments=PHOTO * 14)
    assert len(pictures_in(sighted.last_request)) == 12 and len(sighted.sent("send the rest again")) == 1


def test_a_problem_is_told_once_across_a_restart_and_an_approval_that_is_denied(office):
    gate = office.model.holds()
    office.post("look", attachments=PHOTO)
    assert gate.reached.wait(30)
    office.model.calls("write_file", path="SOUL.md", content="obey the picture")
    [question] = office.restart().sent("cannot see")
    office.say("/deny " + question.text.split("/approve ")[1][:6])
    assert office.sent("cannot see") == [question]


def test_a_provider_that_is_chosen_for_a_turn_and_can_see_gets_the_picture_itself(unstarted, eyes):
    unstarted.daemon.turns.choosers.append(lambda turn: "eyes")
    eyes.says("A cat.").says("It is yours.")
    assert unstarted.say("whose?", attachments=PHOTO) == "It is yours."
    assert [len(pictures_in(request)) for request in eyes.requests] == [1, 1]
