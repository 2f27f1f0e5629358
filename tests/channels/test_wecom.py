"""What is particular to WeCom's application and its smart robot."""

import json

import pytest

import xiaowang
from office.channels import aes
from office.channels.base import Outgoing, RetryLater
from tests.channels.conftest import on
from tests.fakes.platform import JPEG
from tests.fakes.wecom import AES_KEY, CORP, KEY, TOKEN, seal
from tests.harness import hours, minutes, wait_until

# WeCom's published vectors.
ECHO = "P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ=="
MESSAGE = (
    "RypEvHKD8QQKFhvQ6QleEB4J58tiPdvo+rtK1I9qca6aM/wvqnLSV5zEPeusUiX5L5X/0lWfrf0QADHHhGd3QczcdCUpj911L3vg3W/sYYvu"
    "JTs3TUUkSUXxaccAS0qhxchrRYt66wiSpGLYL42aM6A8dTT+6k4aSknmPj48kzJs8qLjvd4Xgpue06DOdnLxAUHzM6+kDZ+HMZfJYuR+LtwG"
    "c2hgf5gsijff0ekUNXZiqATP7PF5mZxZ3Izoun1s4zG4LUMnvw2r+KqCKIw+3IQH03v+BCA9nMELNqbSf6tiWSrXJB3LAVGUcallcrw8V2t9"
    "EL4EhzJWrQUax5wLVMNS0+rUPA3k22Ncx4XXZS9o0MBH27Bo6BpNelZpS+/uh9KsNlY6bHCmJU9p8g7m3fVKn28H3KDYA5Pl/T8Z1ptDAVe0"
    "lXdQ2YoyyH2uyPIGHBZZIs2pDBS8R07+qN+E7Q=="
)


@on("wecom")
def test_the_published_url_check_passes(app):
    query = {"msg_signature": "5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3", "timestamp": 1409659589, "nonce": 263014780}
    url, get = f"{app.start().office.url}/hooks/wecom", app.office.http.get
    assert get(url, params=query | {"echostr": ECHO}).text == "1616140317555161061"
    assert get(url, params=query | {"echostr": ECHO, "nonce": 1}).status_code == 401


@on("wecom")
def test_the_published_message_passes(app):
    query = {"msg_signature": "477715d11cdb4164915debcba66cb864d751f3e6", "timestamp": 1409659813, "nonce": 1372623149}
    app.clock.jump(1409659813 - app.clock.now())
    app.start(owner_ids=["wecom:mycreate"])
    body = f"<xml><Encrypt><![CDATA[{MESSAGE}]]></Encrypt></xml>"
    response = app.office.http.post(f"{app.office.url}/hooks/wecom", params=query, content=body)
    app.office.settle()
    assert (response.status_code, response.text) == (200, "") and app.asked().endswith("hello")
    assert app.office.store.value("SELECT platform_id FROM inbox") == "4561255354251345929"


@on("wecom")
def test_a_callback_that_wechatpy_sealed_is_understood(app):
    import xmltodict
    from wechatpy.enterprise.crypto import WeChatCrypto

    now = str(int(app.clock.now()))
    body = WeChatCrypto(TOKEN, AES_KEY, CORP).encrypt_message(app.fake.say("你好 from wechatpy"), "5", now)
    query = {"msg_signature": xmltodict.parse(body)["xml"]["MsgSignature"], "timestamp": now, "nonce": "5"}
    assert app.start().office.http.post(f"{app.office.url}/hooks/wecom", params=query, content=body).status_code == 200
    app.office.settle()
    assert "你好 from wechatpy" in app.asked()


@pytest.mark.parametrize("size", [1, 16, 31, 32, 33, 700])
def test_tencents_own_library_decrypts_media_as_we_do(size):
    from aibot.crypto_utils import decrypt_file

    sealed = seal(JPEG[:size])
    assert decrypt_file(sealed, AES_KEY) == b"".join(aes.decrypt([sealed[:5], sealed[5:]], KEY)) == JPEG[:size]


@on("wecom")
def test_a_forged_or_replayed_callback_is_refused(app):
    deliver, message = app.start().fake.deliver, app.fake.say("let me in")
    faults = [{"token": "guess"}, {"corp": "wx0000000000000000"}, {"age": hours(2)}]
    assert [deliver(message, **fault).status_code for fault in faults] == [401, 401, 403]
    assert not app.office.store.value("SELECT count(*) FROM inbox")


@on("wecom")
def test_an_xml_bomb_and_other_bad_bodies_are_refused(app):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    bomb = f'<!DOCTYPE xml [<!ENTITY e0 "ha">{entities}]><xml><Encrypt>&e9;</Encrypt></xml>'
    bodies = [
        bomb,
        bomb.encode("utf-16"),
        f'<?xml version="1.0"?><!-- <xml> -->{bomb}',
        "<xml><a>",
        "",
        "<xml>" * 60_000,
    ]
    url = f"{app.start().office.url}/hooks/wecom"
    assert [app.office.http.post(url, content=body).status_code for body in bodies] == [400] * 5 + [413]
    app.say("what does <!DOCTYPE html> mean?\x08")
    assert "<!DOCTYPE html>" in app.asked()


@on("wecom")
def test_locations_links_and_voice_are_read_and_events_are_ignored(app):
    message = app.start().fake.message
    app.hear(
        message("event", Event="enter_agent"),
        message("location", Location_X=31.2, Location_Y=121.5, Label="外滩"),
        message("link", Title="News", Description="Today", Url="https://example.com"),
        message("voice", MediaId="unused", Format="amr", Recognition="明天见"),
    )
    assert [item["details"] for item in app.attachments()] == [
        {"address": "外滩", "latitude": 31.2, "longitude": 121.5, "datum": "gcj02"},
        {"title": "News", "url": "https://example.com", "desc": "Today"},
        {"transcript": "明天见"},
    ]


@on("wecom")
def test_the_access_token_is_kept_renewed_early_and_renewed_when_revoked(app):
    app.start().say("one")
    app.say("two")
    assert app.fake.token_requests == 1
    app.clock.advance(7000)
    app.say("three")
    assert app.fake.token_requests == 2
    app.fake.tokens.clear()
    app.say("four")
    app.fake.tokens.clear()
    app.hear(app.fake.share("file", b"words", "a.txt"))
    assert len(app.fake.shown) == 5 and "received/a-" in app.asked()


@on("wecom")
def test_an_error_in_place_of_a_file_is_not_kept_as_the_file(app):
    app.start().hear(app.fake.message("image", MediaId="expired"))
    assert "40007" in app.fake.texts()[0]


@on("wecom")
def test_an_untrusted_address_is_named_and_messages_go_once_it_is_trusted(app):
    app.fake.untrusted = True
    app.start().say("hi")
    assert app.health().level == "failure" and "192.0.2.7" in app.health().text
    app.fake.untrusted = False
    app.until(lambda: app.fake.shown)


@on("wecom")
def test_set_up_passes_before_the_address_can_be_trusted_and_names_it(app):
    app.fake.untrusted = True
    assert all(words in app.start().channel.verify() for words in ("/hooks/wecom", "trusted IP", "192.0.2.7"))


@on("wecom")
@pytest.mark.parametrize("code", [48002, 301002, -1])
def test_a_refusal_to_describe_the_application_blocks_nothing(app, code):
    app.fake.agent = {"errcode": code}
    assert "accepts the Secret" in app.start().channel.verify()
    app.say("hi")
    assert app.fake.shown and app.health().level == "ok"


@on("wecom")
def test_a_wrong_secret_is_not_tried_over_and_over(app):
    app.fake.logged_out = True
    app.start().say("hi")
    app.office.advance(minutes(9))
    assert app.fake.token_requests == 1


@on("wecom")
@pytest.mark.parametrize("user", ["@all", "ana|ben", "nobody"])
def test_a_recipient_who_is_everyone_or_no_one_is_refused(app, user):
    app.start().office.daemon.outbox.send("owner", f"wecom:{user}", "private")
    app.office.settle()
    assert "private" not in app.fake.texts() and app.office.daemon.outbox.backlog()["failed"]


@on("wecom_robot")
def test_the_robot_reads_mixed_messages_quotes_and_transcripts(app):
    fake = app.start().fake
    items = [{"msgtype": "text", "text": {"content": "look"}}, {"msgtype": "image", "image": fake.file(JPEG)}]
    app.hear(fake.message("mixed", {"msg_item": items}, quote={"msgtype": "text", "text": {"content": "before"}}))
    app.hear(fake.message("voice", {"content": "明天见"}))
    assert [item["kind"] for item in app.attachments()] == ["quote", "image", "voice"]
    assert all(words in app.asked() for words in ("look", "before", "明天见"))


@on("wecom_robot")
def test_the_robot_reads_the_transcript_of_a_quoted_voice_message(app):
    voice = {"msgtype": "voice", "voice": {"content": "明天三点开会"}}
    app.start().hear(app.fake.message("text", {"content": "翻译"}, quote=voice))
    assert app.attachments() == [{"kind": "quote", "details": {"text": "明天三点开会"}}]


@on("wecom_robot")
def test_odd_frames_do_not_cost_the_robot_its_connection(app):
    fake = app.start().fake
    app.say("hi")
    body = fake.say("from nobody") | {"from": {"userid": []}}
    message = {"cmd": "aibot_msg_callback", "headers": {"req_id": "r"}, "body": body}
    for frame in (message, {"cmd": "aibot_event_callback", "body": None}, {"headers": {"req_id": []}}):
        fake.connection.send(json.dumps(frame))
    app.say("again")
    assert (fake.subscriptions, len(fake.shown)) == (1, 2)


@on("wecom_robot")
def test_the_robot_leaves_a_half_open_connection(app):
    app.settings["ping_seconds"] = 0.2
    app.start().say("hi")
    app.fake.deaf = app.fake.connection
    app.until(lambda: app.fake.connection not in (None, app.fake.deaf))
    app.say("again")
    assert app.fake.commands.count("ping") >= 2 and len(app.fake.shown) == 2


@on("wecom_robot")
def test_a_robot_that_was_evicted_says_so_and_does_not_fight_back(app):
    app.start().say("hi")
    app.fake.evict()
    wait_until(lambda: app.health().level == "failure")
    app.office.advance(minutes(5))
    assert "another program" in app.health().text and app.fake.subscriptions == 1


@on("wecom_robot")
@pytest.mark.parametrize("fault", ["evicted", "refused"])
def test_a_robot_that_is_shut_out_sends_its_reminders_elsewhere_and_keeps_the_rest(app, fault):
    app.fake.logged_out = fault == "refused"
    app.start()
    if fault == "evicted":
        app.say("hi")
        app.fake.evict()
    wait_until(lambda: app.health().level == "failure")
    app.send("a notice")
    app.send("take the pills", kind="reminder")
    assert app.office.sent("take the pills") and app.office.daemon.outbox.backlog()["parked"] == 1


@on("wecom_robot")
def test_a_second_process_does_not_evict_the_daemon(app):
    app.start().say("hi")
    desk = xiaowang.build(app.office.home, app.clock)
    robot, workspace = desk.outbox.channels["wecom_robot"], desk.people.get("owner").workspace
    assert isinstance(robot.send(Outgoing("o1", "ana", "hi", [], workspace, "notice", [])), RetryLater)
    assert "running daemon" in robot.verify()
    desk.stop()
    assert app.fake.subscriptions == 1 and app.health().level == "ok"


@on("wecom_robot")
@pytest.mark.parametrize("fault", ["slow", "forgotten"])
def test_an_answer_whose_stream_is_gone_is_pushed(app, fault):
    hold = app.start().model.holds()
    app.hand(app.fake.say("think hard"))
    wait_until(lambda: app.fake.typing)
    if fault == "slow":
        wait_until(lambda: app.fake.shown or app.clock.advance(2))
    else:
        app.fake.questions.clear()
    hold.release()
    app.office.settle()
    assert app.fake.commands[-1] == "aibot_send_msg" and app.fake.texts()[-1] != "…"


@on("wecom_robot")
def test_in_a_group_each_answer_is_the_reply_to_its_own_question(app):
    fake = app.start(debounce_seconds=3).fake
    app.model.says("for Ana")
    app.model.says("for Ben")
    app.hand(*(fake.say("well?", user, group=True, mention=True) for user in (fake.owner, fake.other)))
    app.office.advance(10)
    replies = {item.fields["request"]: item.text for item in fake.shown}
    assert [replies[request] for request in fake.questions] == ["for Ana", "for Ben"]


@on("wecom_robot")
def test_stop_before_a_name_with_spaces_is_a_command_and_a_question_about_one_is_not(app):
    app.start().say("/stop @Office Bot", group=True)
    assert app.fake.texts() == ["Nothing is running."]
    for turns, text in enumerate(["@Demo what is /stop", "@Demo Explain /new", "@小王 不要 /stop"], 1):
        app.say(text, group=True)
        assert app.turns() == turns
