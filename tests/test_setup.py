"""`xiaowang setup`, through a real terminal and unattended, and the banner."""

import json
import os
import re
import socket
from argparse import ArgumentParser

import pytest

import xiaowang
from office import CODE_ROOT
from office.cli.banner import banner
from office.cli.questions import Questions
from office.cli.setup import Setup, add_arguments
from office.cli.setup_model import choose_model
from office.core.clock import Clock
from office.models.local.default import LARGE, SMALL
from tests.fakes.qiwe import FakeQiWe
from tests.fakes.server import json_answer
from tests.fakes.telegram import TOKEN, FakeTelegram
from tests.harness import minutes, wait_until
from tests.terminal import Terminal


@pytest.fixture
def telegram():
    with FakeTelegram(Clock()) as telegram:
        yield telegram
    # On the real clock a busy machine can bunch two paced sends. The channel's own tests hold it to the pace.
    assert set(telegram.violations) <= {"over the rate limit"}


@pytest.fixture
def stage(process):
    process.model.calls("write_file", path="test.txt", content="hello")
    return process


def setup(stage, *arguments):
    return Terminal("--home", stage.home.root, "setup", *arguments, env={"LANG": "C.UTF-8", "LC_ALL": ""})


def answer(terminal, *pairs):
    for question, typed in pairs:
        terminal.expect(question)
        terminal.type(typed + "\n")


def model_flags(stage):
    return ["--provider", f"{stage.model.url}/v1", "--api-key", stage.model.api_key]


def saved(stage):
    return json.loads(stage.home.config_file.read_text())


def test_the_whole_path_with_a_wrong_key_a_wrong_token_and_a_misspelt_zone(stage, telegram):
    stage.home.root.mkdir()
    stage.home.config_file.write_text('{"port": 0, "memory": {"enabled": false}}')
    url = f"{stage.model.url}/v1"
    with setup(stage, "--set", f"api_base={telegram.url}") as terminal:
        answer(terminal, ("[local]", url), ("API key", "sk-wrong-key"), (f"[{url}]", ""))
        assert "refused that key" in terminal.everything
        answer(terminal, ("API key", stage.model.api_key), ("1  fake-model", "1"))
        terminal.expect("✓ The model answers and calls tools.")
        answer(terminal, ("[none]", "Telegram"), ("@BotFather: ", "1:wrong"), ("[telegram]", ""))
        answer(terminal, ("@BotFather: ", TOKEN))
        terminal.expect("@Demo_bot")
        answer(terminal, ("Time zone", "Berln"), ("Did you mean 'Europe/Berlin'?", "europe/berlin"))
        code = re.search(r"/pair (\w+)", terminal.expect("Waiting for it"))[1]
        telegram.deliver(telegram.say("/pair WRONG", telegram.stranger))
        telegram.deliver(telegram.say(f"/pair {code.lower()}"))
        terminal.expect("✓ The owner is telegram:5550001")
        terminal.expect("Ready.")
        assert terminal.wait() == 0
        assert stage.model.api_key not in terminal.everything
        assert TOKEN not in terminal.everything
        assert (terminal.everything.count("Which model"), terminal.everything.count("Which chat app")) == (1, 1)
    assert saved(stage) == {
        "port": 0,
        "memory": {"enabled": False},
        "language": "en",
        "models": stage.model.config(),
        "messaging": {"telegram": telegram.config()},
        "timezone": "Europe/Berlin",
        "owner_ids": ["telegram:5550001"],
    }
    assert stage.home.config_file.stat().st_mode & 0o777 == 0o600


def test_ctrl_c_leaves_the_config_as_it_was(stage):
    stage.write_config()
    before = stage.home.config_file.read_bytes()
    with setup(stage) as terminal:
        answer(terminal, ("[keep]", ""))
        terminal.expect("[none]")
        terminal.interrupt()
        assert terminal.wait() == 130
        assert "Traceback" not in terminal.everything
    assert stage.home.config_file.read_bytes() == before


def test_ctrl_c_while_pairing_does_not_say_ready(stage, telegram):
    stage.write_config(messaging={"telegram": telegram.config()})
    with setup(stage, "--provider", "keep", "--channel", "telegram", "--timezone", "UTC") as terminal:
        answer(terminal, ("@BotFather: ", ""))
        terminal.expect("Waiting for it")
        terminal.interrupt()
        terminal.expect("Not finished: telegram has no owner yet")
        terminal.wait()
        assert "Ready" not in terminal.everything


def test_running_it_again_and_accepting_everything_changes_nothing(stage):
    stage.write_config(language="en")
    with setup(stage) as terminal:
        answer(terminal, ("[keep]", ""), ("[none]", ""), ("[Europe/Berlin]", ""))
        terminal.expect("Ready.")
    assert saved(stage) == stage.config


def test_unattended_it_takes_flags_and_the_code_pairs_the_owner_once_the_daemon_runs(stage, telegram):
    channel = ["--channel", "telegram", "--set", f"token={TOKEN}", "--set", f"api_base={telegram.url}"]
    result = stage.run("setup", *model_flags(stage), *channel, "--timezone", "Asia/Shanghai", "--language", "en")
    assert (result.returncode, "Not finished" in result.stderr, "Ready" in result.stderr) == (0, True, False)
    stage.start(**saved(stage), owner_ids=[])
    for user in (telegram.owner, telegram.stranger):
        telegram.deliver(telegram.say(re.search(r"/pair \w+", result.stderr)[0], user))
        telegram.deliver(telegram.say("/people", user))
    wait_until(lambda: len(telegram.shown) == 3)
    assert "owner" in [shown.text for shown in telegram.shown if shown.chat == telegram.owner][1]
    assert "private assistant" in next(shown.text for shown in telegram.shown if shown.chat == telegram.stranger)


def test_the_owners_code_expires(office):
    code = office.daemon.pairing.invite_owner()
    office.advance(minutes(31), at_least=600)
    assert "private assistant" in office.say(f"/pair {code}", "eve")


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--api-key", "sk-wrong-key"], "refused that key"),
        (["--model", "no-such-model"], "404"),
        (["--channel", "telegram"], "give --set token=..."),
        (["--channel", "icq"], "'icq' is not one of"),
        (["--timezone", "Mars"], "not a time zone"),
    ],
)
def test_unattended_a_wrong_answer_fails_and_writes_no_config(stage, more, message):
    result = stage.run("setup", "--language", "en", *model_flags(stage), *more)
    assert (result.returncode in (1, 2), message in result.stderr) == (True, True), result.stderr
    assert not stage.home.config_file.exists()


def test_a_default_port_that_is_in_use_is_passed_over(stage):
    add_arguments(parser := ArgumentParser())
    with socket.create_server(("127.0.0.1", 0)) as taken:

        class Crowded(xiaowang.Config, frozen=True):
            port: int = taken.getsockname()[1]

        Setup(stage.home, parser.parse_args([*model_flags(stage), "--yes"]), Crowded, xiaowang.build).run()
        assert saved(stage)["port"] > taken.getsockname()[1]


def test_a_model_that_does_not_call_the_tool_is_not_called_ready(process):
    result = process.run("setup", "--language", "en", *model_flags(process))
    assert (result.returncode, "did not call the tool" in result.stderr) == (1, True)


def test_the_banner_says_what_is_on_what_is_off_and_why_and_where_the_console_is(unstarted):
    office = unstarted.start(owner_ids=[])
    text = banner(office.daemon)
    assert "On:  the model fake-model, webhook" in text
    assert "Off: memory: memory.enabled is false" in text
    assert "Off: an owner on webhook" in text
    assert f"Console: {office.url}/  (the token is in {office.home.root}/console_token)" in text
    assert office.daemon.token not in text


def test_the_banner_names_no_console_where_there_is_none(unstarted):
    assert "Console" not in banner(unstarted.start(console=False).daemon)


def test_the_banner_in_chinese_has_chinese_punctuation(unstarted):
    text = banner(unstarted.start(language="zh").daemon)
    assert "已开启：模型 fake-model、webhook" in text
    assert "未开启：记忆：memory.enabled 为 false" in text


def test_it_says_what_to_run_where_xiaowang_is_not_on_the_path(stage):
    said = stage.run("setup", "--language", "en", *model_flags(stage), env=os.environ | {"PATH": "/nowhere"}).stderr
    assert f"Where I say `xiaowang`, run {CODE_ROOT}/scripts/start" in said


def test_it_is_not_ready_while_a_chat_app_from_an_earlier_run_has_no_owner(stage, telegram):
    stage.write_config(messaging={"telegram": telegram.config()})
    said = stage.run("setup", "--language", "en").stderr
    assert ("Not finished: there is no owner on telegram" in said, "Ready" in said) == (True, False)


def test_a_login_that_qiwe_did_not_confirm_gets_no_tick_and_is_not_ready(stage):
    with FakeQiWe(Clock()) as qiwe:
        qiwe.login_answer = json_answer({"code": 404, "msg": "no such method"})
        stage.write_config(messaging={"qiwe": qiwe.config()}, language="en")
        said = stage.run("setup", "--channel", "qiwe", "--owner", qiwe.owner).stderr
    assert "\nQiWe did not confirm" in said
    assert ("Not proven yet" in said, "Ready" in said) == (True, False)


def test_an_owner_who_paired_with_the_daemon_is_not_asked_to_pair_again(unstarted):
    unstarted.start(owner_ids=[], language="en")
    unstarted.say(f"/pair {unstarted.daemon.pairing.invite_owner()}")
    assert "only while a terminal" not in unstarted.say("/diagnose")
    unstarted.stop()
    unstarted.model.calls("write_file", path="test.txt", content="hello")
    said = unstarted.run("setup", "--channel", "webhook").stderr
    assert ("Ready" in said, "/pair" in said) == (True, False)


def test_choosing_the_same_provider_again_keeps_its_key_and_options(stage):
    stage.config["models"]["providers"]["main"]["context_tokens"] = 9000
    stage.write_config(language="en")
    assert stage.run("setup", "--provider", f"{stage.model.url}/v1").returncode == 0
    assert saved(stage) == stage.config


def test_a_new_provider_does_not_replace_an_old_one(stage):
    old = {"api_base": f"{stage.model.url}/other", "api_key": "sk-old-key", "model": "eyes"}
    stage.write_config(models={"vision": "main", "providers": {"main": old}})
    assert stage.run("setup", *model_flags(stage)).returncode == 0
    models = saved(stage)["models"]
    assert (models["default"], models["vision"], models["providers"]["main"]) == ("main2", "main", old)


@pytest.mark.parametrize(
    "fault", [{"models": {"providers": []}}, {"messaging": None}, {"owner_ids": 5}, {"language": "fr"}, {"prot": 1}]
)
def test_a_fault_that_no_answer_can_mend_is_named_before_any_question(stage, fault):
    stage.write_config(**fault)
    result = stage.run("setup")
    assert (result.returncode, next(iter(fault)) in result.stderr, stage.model.requests) == (2, True, [])


@pytest.mark.parametrize(("flag", "needed"), [("--api-key", "--provider"), ("--owner", "--channel")])
def test_a_flag_that_would_be_passed_over_is_refused(stage, flag, needed):
    stage.write_config()
    result = stage.run("setup", flag, "12345")
    assert (result.returncode, f"need {needed}" in result.stderr) == (2, True)


@pytest.mark.parametrize(("choice", "model"), [("local-small", SMALL), ("local-large", LARGE)])
def test_either_local_model_can_be_chosen_and_the_other_settings_stay(choice, model):
    current = {"default": "main", "providers": {"main": {"preset": "ollama", "model": "m"}}, "local": {"threads": 3}}
    chosen = choose_model(Questions("en", {"provider": choice}, interactive=False), current)
    assert chosen == current | {"default": "local", "local": {"threads": 3, "model": model}}
    assert choose_model(Questions("en", {"provider": "local"}, interactive=False), chosen)["local"]["model"] == "auto"


def chosen_again(monkeypatch, current, provider, model):
    monkeypatch.setattr("office.cli.setup_model._offered", lambda ask, provider: [])
    return choose_model(Questions("en", {"provider": provider, "api-key": "new", "model": model}, False), current)


@pytest.mark.parametrize("default", ["mine", "other"])
@pytest.mark.parametrize(
    ("address", "choice"),
    [
        ({"api_base": "http://127.0.0.1:9/v1/"}, "http://127.0.0.1:9/v1"),
        ({"api_base": "https://api.deepseek.com/v1"}, "deepseek"),
        ({"preset": "DeepSeek"}, "https://api.deepseek.com/"),
    ],
)
def test_a_new_key_replaces_the_old_one_wherever_that_api_used_it(monkeypatch, address, choice, default):
    def providers(key):
        return {
            "other": {"preset": "openai", "api_key": "old", "model": "m"},
            "mine": address | {"api_key": key, "model": "m", "context_tokens": 9000},
            "eyes": address | {"api_key": key, "model": "v", "vision": True},
            "spare": address | {"api_key": "another account's", "model": "m"},
        }

    chosen = chosen_again(monkeypatch, {"default": default, "providers": providers("old")}, choice, "m")
    assert chosen == {"default": "mine", "providers": providers("new")}


def test_another_model_does_not_replace_one_that_is_not_the_default(monkeypatch):
    eyes = {"preset": "openai", "api_key": "old", "model": "v", "vision": True}
    chosen = chosen_again(monkeypatch, {"default": "local", "providers": {"eyes": eyes}}, "openai", "m")
    main = {"preset": "openai", "api_key": "new", "model": "m"}
    assert chosen == {"default": "main", "providers": {"eyes": eyes | {"api_key": "new"}, "main": main}}


def test_an_edit_made_while_it_waits_is_kept(stage):
    stage.write_config(language="en", owner_ids=["webhook:old"])
    add_arguments(parser := ArgumentParser())
    flags = ["--yes", "--timezone", "UTC", "--channel", "webhook", "--owner", "new"]
    waiting = Setup(stage.home, parser.parse_args(flags), xiaowang.Config, xiaowang.build)
    edited = saved(stage) | {"owner_ids": ["webhook:eve"], "daily_token_limit": 5}
    del edited["member_ids"]
    stage.home.config_file.write_text(json.dumps(edited))
    waiting.run()
    assert saved(stage) == edited | {"timezone": "UTC", "owner_ids": ["webhook:eve", "webhook:new"]}


RELAY = {"preset": "openai", "api_base": "http://127.0.0.1:9/v1", "api_key": "old", "model": "m"}


def test_a_key_for_a_presets_own_address_does_not_reach_a_relay_with_that_preset(monkeypatch):
    chosen = chosen_again(monkeypatch, {"default": "local", "providers": {"relay": RELAY}}, "openai", "m")
    main = {"preset": "openai", "api_key": "new", "model": "m"}
    assert chosen == {"default": "main", "providers": {"relay": RELAY, "main": main}}


def test_the_menu_shows_the_defaults_own_address_and_the_key_goes_only_there(monkeypatch, capsys):
    monkeypatch.setattr("office.cli.setup_model._offered", lambda ask, provider: [])
    monkeypatch.setattr("builtins.input", lambda: "openai")
    direct = {"preset": "openai", "api_key": "old", "model": "m"}
    ask = Questions("en", {"api-key": "new", "model": "m"}, interactive=True)
    chosen = choose_model(ask, {"providers": {"relay": RELAY, "direct": direct}})
    assert chosen == {"default": "relay", "providers": {"relay": RELAY | {"api_key": "new"}, "direct": direct}}
    assert f"openai {RELAY['api_base']}" in " ".join(capsys.readouterr().err.split())


def test_a_model_that_is_chosen_in_setup_outranks_an_earlier_model_command(stage):
    providers = {"main": stage.model.settings(), "spare": stage.model.settings(api_base=f"{stage.model.url}/nowhere")}
    stage.write_config(models={"providers": providers})
    stage.run("chat", "/model spare")
    assert stage.run("setup", *model_flags(stage)).returncode == 0
    assert stage.run("chat", "hi").stdout == "ok\n"
