"""What is particular to the QiWe gateway."""

import json
import socket
from base64 import b64encode

import pytest

from office.channels.base import Trouble
from office.core.messages import Attachment
from tests.channels.conftest import on
from tests.fakes.qiwe import BOT, CALLBACK
from tests.fakes.server import Answer, json_answer

pytestmark = on("qiwe")


def test_only_the_secret_path_is_heard(app):
    assert app.start().fake.deliver(app.fake.say("forged"), secret="guess").status_code == 401
    assert app.health(":callback").level == "warning"
    url = f"{app.office.url}/hooks/qiwe/{CALLBACK}"
    assert app.office.http.post(url, content="<html>").status_code == 400
    assert app.office.http.post(url, json={"testMsg": "hello"}).status_code == 200
    assert not app.health(":callback") and not app.turns()


def test_a_config_with_no_callback_secret_gets_one_that_verify_shows(app):
    del app.settings["callback_secret"]
    secret = app.start().channel.verify().rpartition("/hooks/qiwe/")[2]
    assert len(secret) == 32 and app.start().fake.deliver(app.fake.say("hi"), secret).status_code == 200


def test_echoes_notices_and_other_accounts_start_no_turn(app):
    event, said = app.fake.event, app.fake.say("hi")
    others = [said | {"senderId": int(BOT)}, said | {"guid": "other"}, said | {"cmd": 15500}, {"cmd": 15000}, "junk"]
    app.start().hear(event(1011, {"content": "blocked"}), event(2063, {}), *others)
    assert not app.turns() and not app.fake.shown


def test_cards_are_read_under_each_of_their_spellings(app):
    event = app.start().fake.event
    app.hear(
        event(13, {"title": "News", "linkUrl": "https://example.com"}),
        event("49", {"url": "https://example.com"}),
        event(6, {"label": "外滩", "lat": "31.2", "lng": 121.5}),
        event(41, {"nickName": "Ben"}),
        event(29, {}),
    )
    assert [item.get("details") for item in app.attachments()] == [
        {"title": "News", "url": "https://example.com"},
        {"url": "https://example.com"},
        {"label": "外滩", "latitude": 31.2, "longitude": 121.5, "datum": "gcj02"},
        {"name": "Ben"},
        None,
    ]


def test_a_picture_with_words_gives_both_and_its_mention_counts(app):
    fake = app.start().fake
    words = {"content": b64encode("订这个".encode()).decode(), "atList": [{"userId": BOT}]}
    parts = [(14, fake.share("image", b"x")["msgData"]), (2, words), (2, {"content": "for two"})]
    app.hear(fake.event(123, [{"subMsgType": number, "subMsgData": facts} for number, facts in parts], group=True))
    assert "订这个\nfor two" in app.asked() and "[Attached image: received/" in app.asked()


def test_a_file_is_fetched_by_auth_key_or_by_address(app):
    fake = app.start().fake
    by_key = {"fileAuthKey": fake.keep(b"one"), "fileAesKey": "k", "fileBigSize": 3, "fileBigHttpUrl": f"{fake.url}/x"}
    app.hear(fake.event(102, by_key), fake.event(102, {"fileHttpUrl": f"{fake.url}/cloud/{fake.keep(b'two')}"}))
    assert [(app.office.workspace / item["path"]).read_bytes() for item in app.attachments()] == [b"one", b"two"]


def test_a_gps_point_in_china_is_sent_in_the_datum_of_the_map(app):
    app.start().send(
        "", Attachment("location", details={"address": "天安门", "latitude": 39.9073, "longitude": 116.3913})
    )
    fields = app.fake.shown[0].fields
    assert (fields["latitude"], fields["longitude"]) == pytest.approx((39.9087, 116.3975), abs=2e-4)


def test_a_change_in_the_accounts_status_shows_in_health_at_once(app):
    app.start().say("hi")
    app.channel.verify()
    app.fake.logged_out = True
    app.hear({"cmd": 11016, "msgData": {"code": 11017}})
    assert app.health().level == "failure" and "logged out" in app.health().text


def test_half_an_emoji_does_not_cost_the_message(app):
    body = json.dumps({"data": app.fake.say("cut short \ud83d")})
    assert app.start().office.http.post(f"{app.office.url}/hooks/qiwe/{CALLBACK}", content=body).status_code == 200
    app.office.settle()
    assert "cut short" in app.asked()


@pytest.mark.parametrize(
    "answer",
    [
        json_answer({"code": 500, "msg": "no such method"}),
        json_answer({"code": 0, "data": {"userOnlineStatus": 1}}),
        Answer(b"<html>Not found</html>", 404),
        Answer(b"", 403),
        Answer(b"", 500),
    ],
)
def test_a_gateway_that_checks_logins_in_another_way_blocks_nothing(app, answer):
    app.fake.login_answer = answer
    said = app.start().channel.verify()
    assert "did not confirm" in said and said.endswith(CALLBACK) and app.health(":login").level == "warning"
    app.send("banned")
    app.say("hi")
    assert app.fake.texts()[-1] == "ok" and app.office.daemon.outbox.backlog()["failed"] == 1
    assert app.health().level == "ok" and not app.health(":login")


def test_a_message_with_few_of_its_fields_is_kept_once(app):
    bare = {"guid": "", "senderId": app.fake.owner, "msgData": {"content": "bare"}}
    app.start().hear(bare, bare, app.fake.say("upper") | {"guid": "GUID-1"})
    assert app.office.query("SELECT text FROM inbox ORDER BY id") == [("bare",), ("upper",)]
    assert "bare" in app.asked() and "upper" in app.asked()


def test_a_command_follows_the_mention_of_a_name_with_a_space(app):
    event = app.fake.say("", group=True, mention=True)
    event["msgData"]["content"] = "@Xiao Wang\u2005/help"
    app.start().hear(event)
    assert "/stop" in app.fake.texts()[0] and not app.model.requests


def test_the_words_between_two_mentions_are_no_part_of_the_first_name(app):
    event = app.fake.say("", group=True, mention=True)
    event["msgData"]["content"] = "@Demo 这个目录多大 @Bo\u2005/status"
    app.start().hear(event)
    assert "这个目录多大" in app.asked()


def test_an_address_where_nothing_listens_fails_set_up(app):
    with socket.socket() as deaf, pytest.raises(Trouble, match="cannot be reached"):
        deaf.bind(("127.0.0.1", 0))
        app.settings["api_url"] = f"http://127.0.0.1:{deaf.getsockname()[1]}/doApi"
        app.start().channel.verify()
