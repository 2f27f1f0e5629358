"""What chat platforms send: loose JSON, XML, AES, and messages of any shape."""

import json
import logging
from contextlib import suppress
from xml.sax.saxutils import escape

import msgspec
import pytest
from Crypto.Cipher import AES
from Crypto.Util.Padding import pad, unpad
from hypothesis import given
from hypothesis import strategies as st

import xiaowang
from office.channels import aes, wecom
from office.channels.base import Download, Refused
from office.channels.sending import clip
from office.core.loose_json import load_object, loads
from office.core.messages import Attachment
from tests.channels.conftest import app, on
from tests.fakes.telegram import BOT
from tests.properties.strategies import JSON, TEXT, cut_up, damaged, soup

__all__ = ["app"]

KEYS = st.binary(min_size=16, max_size=16) | st.binary(min_size=32, max_size=32)


def library(key):
    return AES.new(key, AES.MODE_ECB) if len(key) == 16 else AES.new(key, AES.MODE_CBC, key[:16])


@given(st.binary(max_size=100), KEYS, st.data())
def test_aes_agrees_with_another_library_wherever_the_chunks_are_cut(plain, key, data):
    sealed = library(key).encrypt(pad(plain, len(key)))
    assert b"".join(aes.decrypt(data.draw(cut_up(sealed)), key)) == plain
    assert b"".join(aes.encrypt(data.draw(cut_up(plain)), key[:16])) == library(key[:16]).encrypt(pad(plain, 16))


@given(st.binary(min_size=32, max_size=32), st.integers(0, 40), st.integers(0, 32), st.binary(max_size=1), KEYS)
def test_padding_is_refused_exactly_where_another_library_refuses_it(start, value, count, extra, key):
    padded = start + (start + bytes([value]) * count)[-32:]
    ours = theirs = None
    with suppress(ValueError):
        theirs = unpad(padded + extra, len(key))
    with suppress(Refused):
        ours = b"".join(aes.decrypt([library(key).encrypt(padded) + extra], key))
    assert ours == theirs


@given(JSON, st.booleans(), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_sound_json_is_read_as_it_is_also_with_raw_line_breaks(value, escaped, encoding):
    assert loads(json.dumps(value, ensure_ascii=escaped).encode(encoding)) == value
    assert loads(f'["a\n\t", {json.dumps(value)}]'.encode()) == ["a\n\t", value]


@given(st.lists(st.sampled_from([b"\\ud83d", b"\\uDE00", b"\\\\", b"\xff", b"\xed\xa0\xbd", b"\0", b"a", b'"', b"\\"])))
def test_any_string_in_json_can_be_stored_or_is_refused(pieces):
    with suppress(json.JSONDecodeError):
        value = load_object(b'{"text": "<%b>"}' % b"".join(pieces))
        assert msgspec.json.decode(msgspec.json.encode(value)) == value


XML_TEXT = soup("<", ">", "&", "&amp;", "]]", "\n", "你", "😀", "\x08", "\0", " ", "<!DOCTYPE")


@given(XML_TEXT.filter(lambda text: "]]>" not in text.replace("\x08", "").replace("\0", "")), st.booleans())
def test_wecoms_xml_keeps_a_text_but_for_its_control_characters(text, as_cdata):
    inner = f"<![CDATA[{text}]]>" if as_cdata else escape(text)
    read = wecom.read_xml(f"<xml><Content>{inner}</Content></xml>".encode())
    assert read == {"Content": text.replace("\x08", "").replace("\0", "")}


@given(soup('<?xml version="1.0"?>', "<!-- -->", " ", "\0", "\ufeff", "<xml>", "</xml>", "<?a ?>", most=3), st.data())
def test_xml_that_declares_an_entity_is_refused_whatever_comes_first(before, data):
    declared = data.draw(st.sampled_from(["<!DOCTYPE", "<!DOC\0TYPE"])) + ' xml [<!ENTITY a "aaaa">]>'
    with pytest.raises(ValueError):
        wecom.read_xml(f"{before}{declared}<xml><Content>&a;</Content></xml>".encode())


@given(TEXT, st.integers(3, 40))
def test_a_clipped_text_fits_and_is_the_start_of_the_text(text, size):
    assert len((clipped := clip(text, size)).encode()) <= size and text.startswith(clipped.removesuffix("…"))


FILE = {"file_id": "f", "file_size": 3, "file_name": "a.txt", "width": 8, "height": 6}
MEDIA = {"media": {"encrypt_query_param": "q", "aes_key": "k"}, "file_name": "a.txt", "len": "3"}
CONTENTS = {
    "telegram": [
        {"text": "😀 @demo_bot hi", "entities": [{"type": "text_link", "offset": 3, "length": 9, "url": "u"}]},
        {"photo": [FILE], "caption": "hi", "forward_origin": {"sender_user": BOT}},
        {"document": FILE, "reply_to_message": {"from": BOT, "text": "hi"}, "quote": {"text": "h"}},
        {"location": {"latitude": 1.5, "longitude": 2.5}, "venue": {"title": "Café"}},
        {"contact": {"phone_number": "1", "first_name": "Ben"}},
    ],
    "wechat": [
        {"item_list": [{"type": 1, "text_item": {"text": "hi"}, "ref_msg": {"svr_id": 7, "title": "t"}}]},
        {"item_list": [{"type": 4, "file_item": MEDIA, "ref_msg": {"message_item": {"type": 2, "image_item": MEDIA}}}]},
        {"item_list": [{"type": 3, "voice_item": {"text": "hi"}}, {"type": 77, "odd_item": {}}]},
    ],
    "wecom_robot": [
        {"msgtype": "text", "text": {"content": "hi"}, "quote": {"msgtype": "voice", "voice": {"content": "hi"}}},
        {"msgtype": "mixed", "mixed": {"msg_item": [{"msgtype": "image", "image": {"url": "u", "aeskey": "k"}}]}},
    ],
    "qiwe": [
        {"msgData": {"content": "hi", "atList": [{"userId": 1}, "2"]}},
        {"msgData": {"fileId": "f", "fileSize": 3, "filename": "a.txt", "content": "hi"}},
        {"msgData": {"latitude": "1.5", "lng": 2.5, "title": "t", "linkUrl": "u", "nickname": "Ben"}},
    ],
}


def envelope(fake, content, number):
    match fake.name:
        case "telegram":
            return fake.update(**content)
        case "wechat":
            return fake.message() | content
        case "qiwe":
            return fake.event([2, 15, 6, 13, 41][number], {}) | content
    return {"headers": {"req_id": "r"}, "body": fake.message("odd", {}) | content}


@pytest.fixture
def hand(app, caplog):
    """Gives one payload to the channel of a daemon that is not running. Returns what the inbox has stored of it."""
    app.office.write_config()
    daemon = xiaowang.build(app.office.home, app.clock)
    daemon.store.run("PRAGMA synchronous = OFF")

    def hand(payload):
        daemon.store.run("DELETE FROM inbox")
        daemon.outbox.channels[app.fake.name].take(load_object(json.dumps(payload).encode()))
        assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
        return daemon.store.all("SELECT * FROM inbox")

    yield hand
    daemon.stop()


@on(*CONTENTS)
@given(data=st.data(), number=st.integers(0, 4))
def test_a_message_with_damaged_content_is_kept_or_described_and_never_dropped(app, hand, data, number):
    [row] = hand(envelope(app.fake, data.draw(damaged(st.sampled_from(CONTENTS[app.fake.name]))), number))
    cards = msgspec.json.decode(row["attachments"], type=list[Attachment])
    assert row["text"] or cards or msgspec.json.decode(row["downloads"], type=list[Download])


@pytest.mark.parametrize(
    ("app", "content"),
    [("telegram", {"text": "hi", "entities": True}), ("qiwe", {"msgData": {"content": "hi", "atList": True}})],
    indirect=["app"],
)
def test_a_message_whose_mentions_cannot_be_read_is_kept(app, hand, content):
    [row] = hand(envelope(app.fake, content, 0))
    assert row["text"] == "hi"


@on(*CONTENTS)
@given(data=st.data())
def test_a_damaged_envelope_is_passed_over_and_never_speaks_for_someone_else(app, hand, data):
    sound = envelope(app.fake, {}, 0)
    assert [row["sender"] for row in hand(data.draw(damaged(st.just(sound))))] in ([], [app.chat])


@on("telegram")
@given(before=TEXT, label=TEXT.filter(str.strip), after=TEXT)
def test_a_telegram_link_covers_its_words_whatever_script_comes_before(app, hand, before, label, after):
    offset, length = (sum(1 + (ord(letter) > 0xFFFF) for letter in text) for text in (before, label))
    link = {"type": "text_link", "offset": offset, "length": length, "url": "https://example.com"}
    [row] = hand(app.fake.update(text=before + label + after, entities=[link]))
    assert json.loads(row["attachments"])[0]["details"]["title"] == label
