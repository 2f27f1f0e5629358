"""The owner's WeChat is past its 24 hours, and their Telegram fails and then works again."""

import pytest

from tests.channels.conftest import on
from tests.fakes.telegram import FakeTelegram, Refusal
from tests.harness import hours

pytestmark = on("wechat")

TELEGRAM = "telegram:5550001"
UNOPENED, LOGGED_OUT = (400, "Bad Request: chat not found"), (401, "Unauthorized")


@pytest.fixture
def telegram(app):
    with FakeTelegram(app.office.clock) as fake:
        both = {"wechat": app.settings, "telegram": fake.config()}
        app.start(messaging=both, owner_ids=[app.chat, TELEGRAM], member_ids=[]).say("hi")
        app.start(after=hours(25))
        yield fake
        app.office.stop()


def refusing(refusal, containing=""):
    def refuse(method, fields):
        if method == "sendMessage" and containing in str(fields):
            raise Refusal(*refusal)

    return refuse


def send_to_telegram(app, text, kind="notice"):
    app.office.daemon.outbox.send("owner", TELEGRAM, text, kind=kind)
    app.office.settle()


def write_on(telegram, app):
    answered = telegram.texts().count("ok")
    telegram.deliver(telegram.say("hello"))
    app.until(lambda: telegram.texts().count("ok") > answered)
    app.office.advance(10)


@pytest.mark.parametrize("refusal", [UNOPENED, LOGGED_OUT])
def test_it_gets_the_reminder_that_it_sent_back(app, telegram, refusal):
    telegram.refuse = refusing(refusal)
    send_to_telegram(app, "a notice")
    app.send("take the pills", kind="reminder")
    telegram.refuse = lambda *_: None
    write_on(telegram, app)
    app.say("back")
    assert (telegram.texts(), app.fake.texts()) == (["a notice", "take the pills", "ok"], ["ok", "ok"])


def test_it_gets_back_its_own_reminder_from_a_chat_that_is_closed(app, telegram):
    telegram.refuse = refusing(LOGGED_OUT)
    send_to_telegram(app, "take the pills", kind="reminder")
    telegram.refuse = lambda *_: None
    write_on(telegram, app)
    app.say("back")
    assert (telegram.texts(), app.fake.texts()) == (["take the pills", "ok"], ["ok", "ok"])


def test_a_reminder_that_it_took_only_part_of_is_not_offered_again(app, telegram):
    telegram.refuse = refusing((400, "Bad Request: no"), containing="TAIL")
    app.send(f"HEAD {'word ' * 1000}TAIL", kind="reminder")
    write_on(telegram, app)
    app.say("back")
    assert str(telegram.texts()).count("HEAD") == str(app.fake.texts()).count("TAIL") == 1


@pytest.mark.parametrize("by_a_restart", [False, True])
def test_the_reports_of_several_days_are_all_withdrawn(app, telegram, by_a_restart):
    telegram.refuse = refusing(LOGGED_OUT)
    send_to_telegram(app, "a notice")
    app.start(after=hours(25))
    assert len(app.office.query("SELECT 1 FROM outbox WHERE kind = 'report'")) == 2
    telegram.refuse = lambda *_: None
    app.start() if by_a_restart else write_on(telegram, app)
    app.say("back")
    assert (telegram.texts()[0], app.fake.texts()) == ("a notice", ["ok", "ok"])
