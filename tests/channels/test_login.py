"""`xiaowang login`."""

import io
import json

import pytest

import xiaowang
from office.channels.login import log_in
from office.core.errors import OfficeError
from tests.channels.conftest import on

pytestmark = on("wechat")


def scan(app, *statuses, digits=()):
    app.office.write_config()
    app.fake.scan, out, typed = list(statuses), io.StringIO(), iter(digits)
    desk = xiaowang.build(app.office.home, app.clock)
    try:
        log_in(desk, "wechat", out, lambda prompt: out.write(prompt) and next(typed))
    finally:
        desk.stop()
    return out.getvalue()


def test_login_shows_a_code_and_makes_whoever_scans_it_the_owner(app):
    app.office.plugs.clear()
    app.office.config["owner_ids"] = []
    statuses = ["wait", "expired", "scaned_but_redirect", "need_verifycode", "need_verifycode", "scaned", "confirmed"]
    shown = scan(app, *statuses, digits=["11", "22"])
    assert "▀" in shown and "/q/2" in shown and "not the digits" in shown and app.fake.token not in shown
    assert app.fake.verify_codes == [None, None, None, None, "11", "22", None]
    app.start(**json.loads(app.office.home.config_file.read_text())).say("/tools")
    assert "exec" in app.fake.texts()[0]


def test_login_gives_up_after_three_codes(app):
    with pytest.raises(OfficeError, match="login wechat"):
        scan(app, "expired", "verify_code_blocked", "expired")


def test_a_running_daemon_rests_on_a_stale_token_and_takes_up_a_new_login(app):
    app.start().say("hi")
    app.fake.token = "a-newer-token-0123456789"
    app.send("kept")
    calls = app.fake.calls.count("sendmessage")
    app.office.advance(60)
    assert app.office.sent("login wechat") and app.fake.calls.count("sendmessage") == calls
    scan(app, "confirmed")
    app.until(lambda: "kept" in app.fake.texts())


def test_the_login_command_runs_from_a_terminal(app):
    app.office.write_config()
    app.fake.scan = ["confirmed"]
    result = app.office.run("login", "wechat")
    assert result.returncode == 0 and "Logged in" in result.stdout
    result = app.office.run("login", "telegram")
    assert result.returncode == 2 and "messaging.telegram" in result.stderr


def test_health_says_that_there_is_no_login_before_the_daemon_has_ever_run(app):
    app.office.write_config()
    app.office.daemon = xiaowang.build(app.office.home, app.clock)
    assert app.health().level == "failure" and "login wechat" in app.health().fix
