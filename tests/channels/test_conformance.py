"""What every platform's channel does, each through a strict fake of its platform."""

import logging
import random
import sqlite3
import subprocess
import sys
from threading import Event

import pytest

import xiaowang
from office import CODE_ROOT
from office.channels.base import Outgoing, Sent, Trouble
from office.chat.inbox import HOLD_SECONDS
from office.core.clock import Clock
from office.core.messages import Attachment
from tests.channels.conftest import on
from tests.fakes.platform import JPEG, MP4
from tests.fakes.server import json_answer
from tests.fakes.telegram import FakeTelegram
from tests.harness import days, minutes, wait_until

DATA = random.Random(1).randbytes(700_001)


@on()
def test_a_message_gets_its_answer(app):
    app.start().model.says("Hello, 世界")
    app.say("hi 你好 😀\nsecond line")
    assert "hi 你好 😀\nsecond line" in app.asked()
    assert [(item.chat, item.text) for item in app.fake.shown] == [(app.fake.owner, "Hello, 世界")]
    assert app.health().level == "ok"


@on()
def test_a_message_that_comes_again_makes_one_turn_also_after_a_restart(app):
    message = app.fake.say("once")
    app.start().hear(message, message)
    app.start(after=5).hear(message)
    assert app.turns() == 1 and len(app.fake.shown) == 1


@on("telegram", "wechat", "wecom", "qiwe")
def test_a_message_that_cannot_be_stored_is_not_acknowledged(app):
    failures = []

    def full_disk(person, message):
        if not failures:
            failures.append(message)
            raise sqlite3.OperationalError("database or disk is full")

    app.start().office.daemon.inbox.listeners.append(full_disk)
    if response := app.fake.deliver(message := app.fake.say("keep me")):
        assert response.status_code == 503
        app.fake.deliver(message)
    app.until(lambda: app.fake.shown)
    assert failures and "keep me" in app.asked()


@on()
def test_a_message_that_can_never_be_stored_is_told_and_holds_nothing_up(app):
    app.start().office.daemon.inbox.listeners.append(lambda person, message: 1 / (message.text != "poison"))
    app.say("poison")
    app.say("hello")
    assert "could not be stored" in app.fake.texts()[0] and app.turns() == 1 and "hello" in app.asked()


@on()
def test_a_stranger_gets_one_notice_and_nothing_of_theirs_is_fetched(app):
    eve = app.fake.stranger
    app.start().hear(app.fake.share("image", JPEG, user=eve), app.fake.say("let me in", user=eve))
    [notice] = app.fake.shown
    assert notice.chat == eve and "/pair" in notice.text
    assert not app.model.requests and not app.fake.fetched


@on()
def test_a_long_answer_arrives_whole_and_in_order(app):
    count = 2500 if app.fake.name == "wecom_robot" else 700
    words = [f"词语😀{number}" for number in range(count)]
    app.start().say("hi")
    app.send(f"**{' '.join(words)}**")
    pieces = app.fake.texts()[1:]
    assert len(pieces) > 1 and " ".join(pieces).replace("**", "").split() == words


@on()
def test_a_kind_that_is_unknown_is_described_to_the_model(app):
    app.start().hear(app.fake.odd())
    assert "unreadable message" in app.asked() and "hologram" in app.asked()


@on()
@pytest.mark.parametrize("kind", ["image", "video", "file"])
def test_a_file_is_stored_as_it_was_sent(app, kind):
    app.start().hear(app.fake.share(kind, DATA, "报告 1.bin"))
    [item] = app.attachments()
    assert item["kind"] == kind and (app.office.workspace / item["path"]).read_bytes() == DATA
    assert kind != "file" or item["name"] == "报告 1.bin"


@on()
def test_a_file_name_cannot_lead_out_of_the_workspace(app):
    app.start().hear(app.fake.share("file", b"not a config", "../../config.json"))
    [item] = app.attachments()
    assert item["path"].startswith("received/config-") and "owner_ids" in app.office.home.config_file.read_text()


@on()
def test_files_and_the_words_after_them_are_one_turn_in_their_order(app):
    app.start(debounce_seconds=3).fake.media_flows.clear()
    app.hand(*(app.fake.share("file", b"some text", f"{name}.txt") for name in "abc"), app.fake.say("compare these"))
    wait_until(lambda: len(app.fake.fetched) == 3)
    app.clock.advance(HOLD_SECONDS - 1)
    app.fake.media_flows.set()
    app.office.settle()
    places = [app.asked().index(words) for words in ("/a-", "/b-", "/c-", "compare these")]
    assert places == sorted(places) and app.turns() == 1 and len(app.fake.shown) == 1


@on()
def test_a_download_that_misses_the_deadline_starts_the_next_turn(app):
    app.start().fake.media_flows.clear()
    app.hand(app.fake.share("file", b"some text", "slow.txt"), app.fake.say("read this"))
    assert app.turns() == 0
    wait_until(lambda: app.turns() or app.clock.advance(1))
    assert app.clock.monotonic() >= HOLD_SECONDS and wait_until(lambda: app.fake.shown)
    assert "still downloading" in app.asked() and "slow" not in app.asked()
    app.fake.media_flows.set()
    app.office.settle()
    assert app.turns() == 2 and "received/slow-" in app.asked()


@on()
def test_a_download_that_a_restart_cut_off_is_taken_up_again(app):
    app.start().fake.media_flows.clear()
    app.hand(app.fake.share("file", b"some text", "big.txt"), app.fake.say("read this"))
    wait_until(lambda: app.fake.fetched)
    app.office.stop()
    app.fake.media_flows.set()
    app.start(after=minutes(2))
    assert app.turns() == 1 and "received/big-" in app.asked() and "read this" in app.asked()


@on()
def test_a_failed_download_is_told_once_and_the_words_after_it_are_kept(app):
    app.start().fake.media_status = 404
    app.hear(app.fake.share("image", JPEG))
    [notice] = app.fake.texts()
    assert "could not download" in notice and "404" in notice and app.turns() == 0
    app.say("what is this?")
    assert "failed download" in app.asked() and "what is this?" in app.asked()


@on()
def test_files_go_out_as_their_kind_after_their_caption(app):
    app.start().say("hi")
    app.send("the *chart*", app.file("image", "a.jpg", JPEG), app.file("video", "b.mp4", MP4))
    app.send("", app.file("file", "数据.bin", DATA), app.file("image", "c.webp", b"RIFF....WEBP"))
    files = [(item.kind, item.data) for item in app.fake.shown if item.data]
    assert files == [("image", JPEG), ("video", MP4), ("file", DATA), ("file", b"RIFF....WEBP")]
    assert app.fake.shown[1].text.replace("*", "") == "the chart" and app.fake.shown[-2].name == "数据.bin"


@on()
def test_a_file_that_is_gone_or_too_large_is_reported_and_holds_nothing_up(app):
    app.start().say("hi")
    large = app.file("file", "large.bin", b"")
    with (app.office.workspace / large.path).open("wb") as file:
        file.truncate(app.office.daemon.outbox.file_limit(app.chat, "file") + 1)
    app.send("", large)
    app.send("", Attachment("file", "gone.txt", "gone.txt"))
    app.send("next")
    assert app.office.sent("the platform takes") and app.office.sent("is gone") and "next" in app.fake.texts()[-1]


@on()
@pytest.mark.parametrize(
    ("card", "native", "facts"),
    [
        (Attachment("link", details={"title": "a_b_ *c*", "url": "https://example.com/a_b_"}), "wecom qiwe", ["/a_b_"]),
        (
            Attachment("location", details={"address": "Pariser Platz", "latitude": 52.5, "longitude": 13.4}),
            "telegram qiwe",
            ["Pariser Platz", "52.5", "13.4"],
        ),
        (Attachment("location", details={"address": "外滩"}), "", ["外滩"]),
        (Attachment("contact", details={"name": "Ben", "phone": "+49 30 1"}), "telegram", ["Ben", "+49 30 1"]),
        (Attachment("contact", details={"contact_id": "7881002"}), "qiwe", ["7881002"]),
    ],
)
def test_a_card_is_native_where_the_platform_has_one_and_otherwise_text(app, card, native, facts):
    app.start().say("hi")
    app.send("", card)
    [shown] = app.fake.shown[1:]
    assert shown.kind == (card.kind if app.fake.name in native.split() else "text")
    assert all(fact in f"{shown.text}{shown.fields}" for fact in facts)


@on("telegram", "wechat", "wecom_robot")
def test_typing_shows_while_the_model_thinks(app):
    think, seen = app.start().office.daemon.turns.think, Event()
    app.office.daemon.turns.think = lambda turn: seen.wait(30) and think(turn)
    app.hand(app.fake.say("hi"))
    assert wait_until(lambda: app.fake.typing) == [app.fake.owner]
    seen.set()
    app.office.settle()
    assert len(app.fake.shown) == 1


@on("telegram", "wecom", "wecom_robot", "qiwe")
def test_forty_messages_at_once_keep_to_the_rate_limit_and_their_order(app):
    app.start().say("hi")
    with app.office.store.transaction():
        for number in range(40):
            app.office.daemon.outbox.send("owner", app.chat, f"n{number}")
    app.office.settle()
    app.office.advance(minutes(2))
    assert app.fake.texts()[1:] == [f"n{number}" for number in range(40)] and app.health().level == "ok"


@on()
def test_a_platform_that_is_down_shows_in_health_while_others_go_on_and_then_catches_up(app):
    app.start().say("hi")
    app.fake.down = True
    if app.fake.name == "wecom_robot":
        app.fake.cut()
    app.send("first")
    app.send("second")
    app.until(lambda: app.health().level == "warning")
    assert app.office.say("are you there?")
    app.office.advance(minutes(3))
    assert app.health().level == "failure" and app.health().fix
    app.fake.down = False
    app.until(lambda: "second" in app.fake.texts()[-1] and app.health().level == "ok")
    assert " ".join(app.fake.texts()[1:]).split() == ["first", "second"]
    app.say("hello again")
    assert "hello again" in app.asked()


@on()
def test_a_lost_login_shows_in_health_and_keeps_messages_for_later(app):
    app.start().say("hi")
    assert app.channel.verify()
    app.fake.logged_out = True
    app.start(after=5).send("kept")
    app.until(lambda: app.health().level == "failure")
    assert "messaging." in app.health().fix or "login wechat" in app.health().fix
    with pytest.raises(Trouble):
        app.channel.verify()
    app.fake.logged_out = False
    app.start(after=minutes(61))
    app.until(lambda: "kept" in app.fake.texts() and app.health().level == "ok")


@on("telegram")
def test_a_send_that_was_taken_for_a_lost_login_is_tried_again_while_polls_work(app):
    call, app.settings["poll_seconds"] = app.fake.serve, 1
    app.start().say("hi")
    app.fake.serve = lambda request: json_answer({"error_code": 404}) if "/send" in request.path else call(request)
    app.send("kept")
    assert app.office.daemon.outbox.backlog()["parked"] == 1
    app.fake.serve = call
    app.clock.advance(minutes(31))
    wait_until(lambda: "kept" in app.fake.texts())


@on("qiwe")
@pytest.mark.parametrize(("kind", "heard"), [("notice", "/retry"), ("reminder", "take the pills")])
def test_an_outage_of_days_does_not_end_in_silence(app, kind, heard):
    app.start(owner_ids=[app.chat]).say("hi")
    app.fake.down = True
    app.send("take the pills", kind=kind)
    for _ in range(2):
        app.office.store.run("UPDATE outbox SET waited = ? WHERE state = 'pending'", days(1))
        app.office.advance(minutes(1))
    app.fake.down = False
    app.office.advance(minutes(61), at_least=60)
    assert any(heard in text for text in app.fake.texts())


@on()
def test_a_send_that_may_have_arrived_says_so_when_it_is_repeated(app):
    app.start().say("hi")
    app.fake.lose_next_answer = True
    app.send("important")
    app.until(lambda: len(app.fake.shown) == 3)
    assert app.fake.texts()[1:] == ["important", "(You may have had this already.)\nimportant"]


@on()
def test_a_channel_that_was_never_started_can_verify_and_send_without_listening(app):
    app.start().say("hi")
    app.office.stop()
    app.clock.advance(5)
    desk = xiaowang.build(app.office.home, app.clock)
    channel = desk.outbox.channels[app.fake.name]
    message = Outgoing("o1", app.fake.owner, "the daemon is down", [], desk.people.get("owner").workspace, "notice", [])
    polls = getattr(app.fake, "polls", 0)
    assert channel.verify()
    assert all(isinstance(channel.send(part), Sent) for part in channel.split(message))
    desk.stop()
    assert app.fake.texts()[-1] == "the daemon is down" and getattr(app.fake, "polls", 0) == polls


@on()
def test_no_secret_and_no_message_text_reaches_the_log_even_before_redaction(app, caplog):
    caplog.set_level(logging.INFO, "office")
    app.start().say("my private words")
    app.fake.media_status = 500
    app.hear(app.fake.share("image", JPEG))
    app.fake.down = True
    app.send("my private words")
    assert "download" in caplog.text
    assert not [secret for secret in [*app.fake.secrets, "private words"] if secret in caplog.text]
    assert all(app.office.daemon.redact(secret) == "[redacted]" for secret in app.fake.secrets)


def test_a_channel_that_is_not_configured_is_not_imported(tmp_path):
    script = (
        "import sys, xiaowang; from office.core.home import Home;"
        f"xiaowang.build(Home.locate({str(tmp_path)!r})).stop(); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", script], cwd=CODE_ROOT, capture_output=True, text=True, check=True)
    heavy = {f"office.channels.{name}" for name in ("telegram", "wechat", "wecom", "wecom_robot", "qiwe", "markup")}
    assert not (heavy | {"markdown_it", "websocket", "cryptography", "segno"}) & set(modules.stdout.split())


def test_a_daemon_that_is_killed_during_a_download_answers_once_after_its_restart(process):
    with FakeTelegram(Clock()) as fake:
        config = {"owner_ids": [f"telegram:{fake.owner}"], "messaging": {"telegram": fake.config()}}
        fake.media_flows.clear()
        for message in (fake.share("file", DATA, "big.bin"), fake.say("what is in it?")):
            fake.deliver(message)
        process.start(**config)
        wait_until(lambda: fake.drained and fake.fetched)
        process.kill()
        (process.workspace / "received").mkdir(exist_ok=True)
        (process.workspace / "received" / ".0a1b.tmp").write_bytes(DATA[:100])
        fake.media_flows.set()
        process.start()
        wait_until(lambda: fake.shown)
    [file] = (process.workspace / "received").iterdir()
    asked = str(process.model.requests[0]["messages"])
    assert file.read_bytes() == DATA and asked.index(file.name) < asked.index("what is in it?")
