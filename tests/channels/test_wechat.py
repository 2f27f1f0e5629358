"""What is particular to WeChat: its budget of sends, its 24 hours and its quotes."""

import asyncio

import pytest

from office.channels import aes
from office.channels.base import NeverOpened
from tests.channels.conftest import on
from tests.fakes.platform import JPEG
from tests.fakes.server import Answer
from tests.fakes.telegram import FakeTelegram, Refusal
from tests.fakes.wechat import KEY
from tests.harness import days, hours, wait_until

pytestmark = on("wechat")


def alone(app):
    """WeChat is the owner's only channel, but for the terminal."""
    return app.start(after=5, owner_ids=[app.chat])


def test_the_vector_passes_and_an_independent_library_agrees(app):
    from wechatbot import crypto

    assert b"".join(aes.encrypt([b"hello ", b"wechat"], KEY)).hex() == "2c7a167d0fbcc0fa829c3a02b4f9c9fc"
    assert crypto.decode_aes_key("MDAwMTAyMDMwNDA1MDYwNzA4MDkwYTBiMGMwZDBlMGY=") == KEY
    for size in (0, 15, 16, 17, 32, 33, 1000):
        data, sealed = (JPEG * 2)[:size], crypto.encrypt_aes_ecb((JPEG * 2)[:size], KEY)
        assert crypto.decrypt_aes_ecb(b"".join(aes.encrypt([data], KEY)), KEY) == data
        assert b"".join(aes.decrypt((sealed[at : at + 7] for at in range(0, len(sealed), 7)), KEY)) == data
    app.start().say("hi")
    app.send("", app.file("file", "a.txt", b"hello wechat"))
    [upload] = app.fake.uploads.values()
    assert (upload["rawsize"], upload["filesize"], upload["rawfilemd5"]) == (12, 16, "4d9f5c5031db18c09123d04c610139ad")


def test_an_independent_client_can_talk_to_the_fake(app):
    from wechatbot.protocol import ILinkApi

    async def talk(api, fake):
        [message] = (await api.get_updates(fake.url, fake.token, ""))["msgs"]
        await api.send_message(fake.url, fake.token, api.build_text_message(fake.owner, message["context_token"], "hi"))

    app.fake.deliver(app.fake.say("hello"))
    asyncio.run(talk(ILinkApi(), app.fake))
    assert app.fake.texts() == ["hi"]


def test_what_is_over_the_budget_waits_for_the_next_message_and_the_person_is_told(app):
    paragraphs = [f"{number:02}" + "字" * 1500 for number in range(12)]
    app.start().model.says("\n\n".join(paragraphs))
    app.say("tell me everything")
    assert app.fake.texts()[:8] == paragraphs[:8] and "Write anything" in app.fake.texts()[8]
    app.office.advance(hours(2))
    assert len(app.fake.shown) == 9
    app.start().say("go on")
    assert [text[:1502] for text in app.fake.texts()[9:13]] == paragraphs[8:]


def test_texts_that_wait_together_go_as_one(app):
    alone(app)
    for number in range(20):
        app.send(f"note {number}.")
    app.say("/stop")
    assert len(app.fake.shown) <= 2 and all(" ".join(app.fake.texts()).count(f"note {n}.") == 1 for n in range(20))
    assert not any(app.office.daemon.outbox.backlog().values())


def test_progress_leaves_room_for_the_answer_and_is_not_lost(app):
    app.start().say("hi")
    for number in range(9):
        app.send(f"step {number}", kind="progress")
    assert len(app.fake.shown) == 4
    app.send("the answer", kind="reply")
    assert app.fake.texts()[4] == "\n\n".join([*(f"step {number}" for number in range(3, 9)), "the answer"])


def test_a_refusal_to_take_more_is_not_tried_again_until_the_person_writes(app):
    app.fake.allowance = 1
    alone(app).say("hi")
    app.send("refused")
    app.send("behind it")
    app.office.advance(hours(1))
    assert app.fake.calls.count("sendmessage") == 2
    app.fake.allowance = 10
    app.say("again")
    assert app.fake.texts()[1].startswith("refused\n\nbehind it")


def test_the_receipt_for_a_reminder_after_24_hours_warns_of_it(app):
    app.start().say("hi")
    caveat, now = app.office.daemon.outbox.caveat, app.clock.now()
    assert caveat(app.chat, now + hours(23)) == caveat("webhook:ana", now + days(9)) == ""
    assert "come on webhook" in caveat(app.chat, now + hours(25))
    alone(app).model.calls("schedule", message="pills", delay_seconds=days(2))
    app.say("remind me in two days")
    assert "wait for your next message" in app.fake.texts()[-1]


def test_a_reminder_that_wechat_would_refuse_goes_through_the_other_channel(app):
    app.start().say("hi")
    app.start(after=hours(25)).send("a notice that waits")
    app.send("take the pills", kind="reminder")
    assert [message.text for message in app.office.sent()] == ["take the pills"]
    app.say("back")
    assert "a notice that waits" in app.fake.texts()[1] and "pills" not in str(app.fake.texts())


def test_a_reminder_that_the_other_channel_refuses_comes_back_and_waits(app):
    app.start().say("hi")
    app.office.platform.respond = lambda message: Answer(status=404)
    app.start(after=hours(25)).send("take the pills", kind="reminder")
    app.say("back")
    assert len(app.office.platform.attempts) == 1 and "take the pills" in app.fake.texts()[1]


def test_a_reminder_is_not_left_on_a_channel_that_was_never_opened(app):
    app.start().say("hi")
    app.start(after=hours(25)).office.daemon.outbox.channels["webhook"].send = lambda part: NeverOpened("not started")
    app.send("take the pills", kind="reminder")
    app.say("back")
    assert "take the pills" in str(app.fake.texts())


@pytest.mark.parametrize("refusal", [(400, "Bad Request: chat not found"), (401, "Unauthorized")])
def test_a_diverted_reminder_comes_back_from_behind_a_message_that_waits(app, refusal):
    def refuse(method, _):
        if method == "sendMessage":
            raise Refusal(*refusal)

    with FakeTelegram(app.office.clock) as telegram:
        telegram.refuse = refuse
        both = {"wechat": app.settings, "telegram": telegram.config()}
        app.start(messaging=both, owner_ids=[app.chat, "telegram:5550001"], member_ids=[]).say("hi")
        app.start(after=hours(25))
        app.office.daemon.outbox.send("owner", "telegram:5550001", "a notice")
        app.office.settle()
        app.send("take the pills", kind="reminder")
        app.say("back")
        app.office.stop()
    assert sum("take the pills" in text for text in app.fake.texts()) == 1


@pytest.mark.parametrize("left", [["telegram:5550001"], []])
def test_a_diverted_reminder_comes_back_from_a_channel_that_is_removed(app, left):
    wechat = {"wechat": app.settings}
    with FakeTelegram(app.office.clock) as telegram:
        both = wechat | {"telegram": telegram.config()}
        app.start(messaging=both, owner_ids=[app.chat, "telegram:5550001"], member_ids=[]).say("hi")
        telegram.down = True
        app.start(after=hours(25)).send("take the pills", kind="reminder")
        assert app.office.query("SELECT chat FROM outbox WHERE kind = 'reminder'") == [("telegram:5550001",)]
        app.start(after=60, messaging=wechat, owner_ids=[app.chat, *left]).say("back")
    assert sum("take the pills" in text for text in app.fake.texts()) == 1


def test_a_parked_reminder_never_expires(app):
    alone(app).say("hi")
    app.start(after=hours(25)).send("take the pills", kind="reminder")
    app.office.advance(days(3), at_least=hours(6))
    app.start(after=days(90)).say("back")
    assert "take the pills" in app.fake.texts()[1]


def test_a_quote_is_resolved_from_its_text_or_from_an_id_alone(app):
    app.start().model.says("It is 42.")
    app.hear(asked := app.fake.say("what is it?"))
    ids = [asked["message_id"], app.fake.shown[0].fields["id"], 5]
    quotes = [{"message_item": {"type": 1, "text_item": {"text": "older"}}}, *({"svr_id": each} for each in ids)]
    app.hear(*(app.fake.say("this", ref_msg=quote) for quote in quotes))
    texts = [item["details"]["text"] for item in app.attachments()]
    assert texts == ["older", "what is it?", "It is 42.", "(an earlier message)"]


def test_a_quote_gives_the_very_piece_or_file(app):
    app.start().hear(theirs := app.fake.share("file", b"x", "jan.pdf"))
    options = [f"Option {name}:" + " so" * 500 for name in "AB"]
    app.send("\n\n".join(options), app.file("file", "plan.txt", b"x"))
    ids = app.office.store.value("SELECT platform_ids FROM outbox ORDER BY id DESC").split()
    app.hear(*(app.fake.say("this", ref_msg={"svr_id": each}) for each in [*ids, theirs["message_id"]]))
    file, *quotes = app.attachments()
    assert [item["details"] for item in quotes] == [
        *({"text": option} for option in options),
        {"text": "(file)", "attached": [{"kind": "file", "name": "plan.txt"}]},
        {"text": "(file)", "attached": [file]},
    ]


def test_a_quoted_voice_message_gives_its_transcript(app):
    voice = {"type": 3, "voice_item": {"text": "明天三点开会"}}
    app.start().hear(spoken := app.fake.message(voice))
    quotes = [{"message_item": voice}, {"svr_id": spoken["message_id"]}]
    app.hear(*(app.fake.say("翻译", ref_msg=quote) for quote in quotes))
    assert [item["details"]["text"] for item in app.attachments() if item["kind"] == "quote"] == ["明天三点开会"] * 2


def test_wechats_own_transcript_spares_the_download(app):
    spoken = app.fake.share("voice", b"\x02#!SILK_V3")
    spoken["item_list"][0]["voice_item"]["text"] = "明天见"
    app.start().hear(spoken)
    assert "明天见" in app.asked() and not app.fake.fetched


def test_a_file_with_the_wrong_key_is_told_and_not_kept(app):
    message = app.fake.share("image", JPEG)
    message["item_list"][0]["image_item"]["aeskey"] = "ab" * 16
    app.start().hear(message)
    assert "wrong key" in app.fake.texts()[0] and not list((app.office.workspace / "received").iterdir())


def test_a_poll_that_is_never_answered_is_given_up(app):
    app.fake.hold_ms = 200
    app.start().say("hi")
    app.fake.hang_polls = 1
    wait_until(lambda: not app.fake.hang_polls)
    app.say("still there?")
    assert app.turns() == 2


def test_a_lost_login_on_the_owners_only_channel_is_not_tried_in_a_loop(app):
    alone(app).say("hi")
    app.fake.logged_out = True
    app.send("kept")
    assert app.office.store.value("SELECT state FROM outbox WHERE text = 'kept'") == "parked"


def test_progress_that_waits_does_not_hold_up_a_file_and_the_answer(app):
    app.start().say("hi")
    for number in range(4):
        app.send(f"step {number}", kind="progress")
    app.send("", app.file("image", "a.jpg", JPEG), kind="progress")
    app.send("the answer", kind="reply")
    assert [item.text or item.kind for item in app.fake.shown[4:]] == ["step 3", "image", "the answer"]


def test_a_reminder_that_waited_says_once_that_it_is_late(app):
    alone(app).say("hi")
    app.start(after=hours(25)).send("take the pills", kind="reminder")
    app.start(after=days(1)).start(after=days(1)).say("back")
    assert app.fake.texts()[1].startswith("take the pills\n(This is late") and str(app.fake.texts()).count("late") == 1


def test_a_refused_courtesy_call_after_an_empty_poll_is_no_fault(app, caplog):
    app.fake.hold_ms, app.fake.courtesy = 200, {"ret": -1}
    app.start().say("hi")
    app.fake.hang_polls = 2
    wait_until(lambda: not app.fake.hang_polls)
    assert "cannot receive" not in caplog.text
