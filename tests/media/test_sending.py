import io
import os

import pytest
from PIL import Image

from tests.fakes.server import Answer
from tests.harness import MEMBER, days
from tests.media.samples import clip, durations, picture, streams


def parcels(office):
    return [message for message in office.sent() if message.attachments]


def test_a_file_arrives_with_its_name_and_caption_before_the_reply(office):
    (office.workspace / "报告 1.txt").write_bytes(b"figures")
    assert office.call("send_file", path="报告 1.txt", caption="Here") == "Sent 报告 1.txt."
    parcel, reply = office.sent()
    assert (parcel.text, parcel.attachments[0]["name"], parcel.file()) == ("Here", "报告 1.txt", b"figures")
    assert reply.text == "ok"


def test_what_is_delivered_later_is_the_file_as_it_was_and_its_copy_goes_after_a_week(office):
    (file := office.workspace / "a.txt").write_text("first")
    office.platform.respond = lambda message: Answer(status=400)
    office.call("send_file", path="a.txt")
    file.write_text("second")
    office.advance(days(9), at_least=days(1))
    office.platform.respond = lambda message: None
    office.say("/retry")
    assert [parcel.file() for parcel in parcels(office)] == [b"first"]
    office.advance(days(2), at_least=days(1))
    assert list(office.workspace.glob(".sent/*")) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
@pytest.mark.parametrize("padding", [0, (1 << 18) - 12])
def test_a_file_that_holds_a_configured_secret_does_not_leave(office, encoding, padding):
    (office.workspace / "keys.png").write_bytes(f"{'.' * padding}密钥{office.model.api_key}".encode(encoding))
    assert "holds a key" in office.call("send_file", path="keys.png")
    assert "was not sent" in office.call("send_image", path="keys.png")
    assert parcels(office) == [] and not any(path.is_file() for path in office.workspace.glob(".sent/*/*"))


def test_only_the_callers_own_regular_files_can_be_sent(office):
    (office.workspace / "link").symlink_to(office.home.config_file)
    (office.workspace / "empty").touch()
    assert "outside the workspace" in office.call("send_file", path="link")
    assert "it is empty" in office.call("send_file", path="empty")
    assert "outside the workspace" in office.call("send_file", MEMBER, path=str(office.workspace / "USER.md"))
    assert parcels(office) == []


def test_a_file_over_the_platforms_limit_is_refused_with_both_sizes(cramped):
    (cramped.workspace / "big.bin").write_bytes(bytes(100_001))
    assert "100,001 bytes, over this chat's limit of 100,000" in cramped.call("send_file", path="big.bin")


def test_a_picture_goes_as_it_is_unless_it_is_too_large_or_of_a_rare_format(cramped):
    (cramped.workspace / "small.png").write_bytes(small := picture(format="PNG"))
    (cramped.workspace / "rare.bmp").write_bytes(picture(format="BMP"))
    Image.frombytes("L", (800, 600), os.urandom(480_000)).save(cramped.workspace / "large.png")
    for name in ("small.png", "rare.bmp", "large.png"):
        cramped.call("send_image", path=name)
    sent = parcels(cramped)
    assert [parcel.attachments[0]["name"] for parcel in sent] == ["small.png", "rare.jpg", "large.jpg"]
    assert sent[0].file() == small and len(sent[2].file()) <= 100_000
    assert Image.open(io.BytesIO(sent[2].file())).format == "JPEG"


def test_a_video_is_shrunk_to_fit_and_made_playable(cramped, tmp_path):
    source = clip(cramped.workspace / "a.avi", 3, look="testsrc2=s=641x361:r=25", options=["-q:v", 2])
    assert source.stat().st_size > 500_000
    cramped.call("send_video", path="a.avi")
    [parcel] = parcels(cramped)
    (result := tmp_path / parcel.attachments[0]["name"]).write_bytes(parcel.file())
    assert result.name == "a.mp4" and 30_000 < result.stat().st_size <= 100_000
    assert [stream["codec_name"] for stream in streams(result).values()] == ["h264", "aac"]
    assert durations(result) == pytest.approx([3, 3], abs=0.15)


def test_an_iphones_quicktime_video_is_sent_as_an_mp4(office):
    clip(office.workspace / "a.MOV", 1)
    office.call("send_video", path="a.MOV")
    [parcel] = parcels(office)
    assert (parcel.attachments[0]["name"], parcel.file()[4:12]) == ("a.mp4", b"ftypisom")


def test_a_video_that_cannot_be_made_to_fit_says_what_to_do(cramped):
    clip(cramped.workspace / "a.mp4", 30)
    assert "too long for this chat's limit of 100,000 bytes; trim it" in cramped.call("send_video", path="a.mp4")


@pytest.mark.parametrize(
    ("tool", "arguments", "card"),
    [
        (
            "send_link",
            {"title": "Menu", "link_url": " https://example.com/?a=1 "},
            {"kind": "link", "title": "Menu", "url": "https://example.com/?a=1"},
        ),
        (
            "send_location",
            {"address": "西湖", "latitude": "30.25", "longitude": 0, "datum": "GCJ02"},
            {"kind": "location", "address": "西湖", "latitude": 30.25, "longitude": 0, "datum": "gcj02"},
        ),
        ("send_location", {"address": "Main St 1"}, {"kind": "location", "address": "Main St 1"}),
        ("send_namecard", {"name": "Vet", "phone": 5550100}, {"kind": "contact", "name": "Vet", "phone": "5550100"}),
    ],
)
def test_cards_go_through_the_outbox(office, tool, arguments, card):
    office.call(tool, **arguments)
    assert parcels(office)[0].attachments == [{"name": ""} | card]


@pytest.mark.parametrize(
    ("tool", "arguments", "complaint"),
    [
        ("send_link", {"title": "x", "link_url": "javascript:alert(1)"}, "https://"),
        ("send_location", {"address": "x", "latitude": 120.1, "longitude": 30.2}, "swapped"),
        ("send_location", {"address": "x", "latitude": 30.2}, "both"),
        ("send_namecard", {"name": "Vet"}, "phone number"),
    ],
)
def test_a_bad_card_is_refused(office, tool, arguments, complaint):
    assert complaint in office.call(tool, **arguments)
    assert parcels(office) == []
