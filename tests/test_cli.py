"""The command line, run as people run it."""

import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from office import CODE_ROOT
from office.core.home import Home
from tests.harness import wait_until
from tests.terminal import Terminal


def test_chat_with_text_prints_one_answer_and_exits(process):
    process.write_config()
    process.model.calls("write_file", path="a.txt", content="x").says("Done.")
    result = process.run("chat", "save", "it")
    assert (result.returncode, result.stdout, result.stderr) == (0, "Done.\n\n✓ Saved a.txt (1 byte)\n", "")
    assert process.run("chat", input="/status").stdout.startswith("Up for")
    assert process.home.root.stat().st_mode & 0o777 == 0o700


def test_chat_uses_the_running_daemon_and_a_second_daemon_is_refused(process):
    process.start()
    assert process.run("chat", "hi").stdout == "ok\n"
    second = process.run("serve")
    assert second.returncode == 1
    assert f"already running on {process.home.root} (process {process.process.pid})" in second.stderr
    assert process.post("hi").status_code == 202


@pytest.mark.full
def test_chat_with_text_neither_waits_for_stdin_nor_eats_it_and_says_when_it_left_some(office):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb", 0) as stdin, os.fdopen(writer, "wb", 0) as script:
        silent = office.run("chat", "hi", input=None, stdin=stdin)
        assert (silent.stdout, silent.stderr) == ("ok\n", "")
        script.write(b"the report")
        piped = office.run("chat", "hi", input=None, stdin=stdin)
        assert (piped.returncode, piped.stdout, "input was not read" in piped.stderr) == (0, "ok\n", True)
        script.close()
        assert stdin.read() == b"the report"


def test_a_conversation_says_when_it_is_cut_off_and_goes_on_once_a_daemon_runs(office):
    with Terminal("--home", office.home.root, "chat") as terminal:
        terminal.expect("> ")
        office.stop()
        terminal.expect("I connect again")
        terminal.type("hello\n")
        terminal.expect("was not sent")
        office.start()
        terminal.expect("Connected again.")
        office.daemon.outbox.send("owner", "terminal:owner", "Take the pills")
        terminal.expect("Take the pills")
        office.model.says("Welcome back.")
        terminal.type("\x1b[A\n")
        terminal.expect("Welcome back.")
    assert office.query("SELECT text FROM inbox") == [("hello",)]


def test_a_chat_that_runs_the_daemon_stays_until_another_has_its_answer(process):
    process.write_config()
    gate = process.model.holds()
    process.model.says("For the second.")
    with Terminal("--home", process.home.root, "chat") as first:
        first.expect("> ")
        with Terminal("--home", process.home.root, "chat", "hi") as second:
            assert gate.reached.wait(20)
            first.type("/quit\n")
            first.expect("I stay until")
            gate.release()
            second.expect("For the second.")
            assert (second.wait(), first.wait()) == (0, 0)
    assert len(process.model.requests) == 1


def test_chats_that_start_together_with_no_daemon_are_all_answered(process):
    process.write_config()
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda word: process.run("chat", word), "abcd"))
    assert [(result.returncode, result.stdout) for result in results] == [(0, "ok\n")] * 4


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_conversation_takes_over_the_daemon_of_a_chat_that_has_left(process, is_killed):
    process.write_config()
    with Terminal("--home", process.home.root, "chat") as first:
        first.expect("> ")
        with Terminal("--home", process.home.root, "chat") as second:
            second.expect("> ")
            first.process.kill() if is_killed else first.type("/quit\n")
            second.expect("Connected again.")
            process.model.says("Still here.")
            second.type("hello\n")
            second.expect("Still here.")
            second.expect("> ")
            assert process.home.announced().pid == second.process.pid
            second.type("/quit\n")
            assert (second.wait(), process.home.announced()) == (0, None)


def test_the_warning_that_a_reminder_will_not_come_says_when_another_chat_takes_over(process):
    process.write_config()
    process.model.calls("schedule", message="Pills", delay_seconds=3600)
    process.run("chat", "remind me")
    with Terminal("--home", process.home.root, "chat") as first:
        first.expect("> ")
        with Terminal("--home", process.home.root, "chat") as second:
            second.expect("> ")
            first.type("/quit\n")
            assert "Once that one is closed too" in first.expect("No daemon is running")
            second.expect("Connected again.")
            second.type("/quit\n")
            assert "takes over" not in second.expect("No daemon is running")


def test_a_conversation_that_cannot_take_over_says_why(process):
    process.write_config()
    with Terminal("--home", process.home.root, "chat") as first:
        first.expect("> ")
        with Terminal("--home", process.home.root, "chat") as second:
            second.expect("> ")
            process.home.config_file.write_text("{")
            first.type("/quit\n")
            assert "not valid JSON" in second.expect("open this chat again")


def test_a_suspended_chat_does_not_keep_the_one_that_runs_the_daemon(process):
    process.write_config()
    gate = process.model.holds()
    with Terminal("--home", process.home.root, "chat") as first:
        first.expect("> ")
        with Terminal("--home", process.home.root, "chat", "hi") as second:
            assert gate.reached.wait(20)
            second.process.send_signal(signal.SIGSTOP)
            first.type("/quit\n")
            gate.release()
            assert first.wait() == 0
            second.process.send_signal(signal.SIGCONT)
            assert second.wait() == 0 and "ok" in second.everything


def test_a_long_paste_during_an_answer_arrives_whole_as_one_message(office):
    paste, gate = "Translate this:\n" + "茶" * 2000 + "\nThanks", office.model.holds()
    office.model.says("First.").says("Second.")
    with Terminal("--home", office.home.root, "chat") as terminal:
        terminal.expect("> ")
        terminal.type("hello\n")
        terminal.expect("\x1b[?2004h")
        assert gate.reached.wait(30)
        terminal.type(f"\x1b[200~{paste}\x1b[201~\n".replace("\n", "\r"))
        gate.release()
        terminal.expect("Second.")
    assert office.query("SELECT text FROM inbox") == [("hello",), (paste,)]


def test_a_taken_port_stops_serve_with_the_fix_and_does_not_stop_chat(process):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process.write_config(port=taken.getsockname()[1])
        refused = process.run("serve")
        assert (refused.returncode, "Change `host` or `port`" in refused.stderr) == (1, True)
        assert process.run("chat", "hi").stdout == "ok\n"


def test_chat_does_not_hang_at_the_daily_cap(process):
    process.write_config(daily_token_limit=1)
    process.run("chat", "one")
    for word in ("two", "three"):
        result = process.run("chat", word)
        assert (result.returncode, "limit" in result.stderr) == (1, True)


@pytest.mark.parametrize("beside_a_daemon", [False, True])
def test_chat_exits_1_and_prints_no_answer_when_the_model_fails(process, beside_a_daemon):
    process.start() if beside_a_daemon else process.write_config()
    process.model.fails(401)
    result = process.run("chat", "hi")
    assert (result.returncode, result.stdout, "refused the API key" in result.stderr) == (1, "", True)


def test_pasted_lines_are_one_message_and_quit_leaves(process):
    process.write_config()
    with Terminal("--home", process.home.root, "chat") as terminal:
        terminal.expect("> ")
        terminal.type("\x1b[200~Dear Ana,\rsee you soon\x1b[201~\n")
        terminal.expect("ok")
        terminal.expect("> ")
        terminal.type("/quit\n")
        assert terminal.wait() == 0
    [request] = process.model.requests
    assert request["messages"][-1]["content"].endswith("\nDear Ana,\nsee you soon")


def test_a_model_cannot_steer_the_terminal(process):
    process.write_config()
    process.model.says("a\x1b[2Jb\x07")
    assert process.run("chat", "hi").stdout == "a[2Jb\n"


def test_a_terminal_shows_markdown_plainly_and_a_pipe_gets_it_as_written(process):
    answer = "# Tea\n\n**Boil it. Then wait.** Run `a*b`.\n\n- green\n- black\n\nEnjoy"
    process.start().model.says(answer).says("2*3*4 is **in** __init__.py").says(answer)
    with Terminal("--home", process.home.root, "chat") as terminal:
        terminal.expect("> ")
        terminal.type("tea?\n")
        shown = terminal.expect("Enjoy")
        assert "Boil it. Then wait. Run a*b.\r\n\r\n• green\r\n• black" in shown
        assert shown.count("Tea") == 1  # only the line whose bold was still open is written again
        terminal.expect("> ")
        terminal.type("sum?\n")
        terminal.expect("2*3*4 is in __init__.py")
        terminal.expect("> ")
    assert process.run("chat", "tea?").stdout == answer + "\n"


def test_a_conversation_on_a_terminal_streams_hides_a_false_draft_and_stops_on_ctrl_c(process):
    process.write_config()
    process.model.says("Sure. I've saved the moon. Bye.").says("I cannot do that.")
    with Terminal("--home", process.home.root, "chat") as terminal:
        terminal.expect("> ")
        terminal.type("savx\x7fe it\n")
        shown = terminal.expect("I cannot do that.")
        assert "Sure." in shown
        assert "moon" not in shown
        assert process.model.requests[0]["messages"][-1]["content"].endswith("\nsave it")
        terminal.expect("> ")
        gate = process.model.holds()
        terminal.type("think hard\n")
        terminal.expect("Thinking")
        assert gate.reached.wait(20)
        terminal.interrupt()
        terminal.expect("Stopped.")
        terminal.expect("> ")
        terminal.type("\x04")
        assert terminal.wait() == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_chat_that_is_ended_mid_answer_restores_the_terminal_and_keeps_the_turn(process, number):
    process.write_config()
    gate = process.model.holds()
    with Terminal("--home", process.home.root, "chat") as terminal:
        terminal.expect("> ")
        terminal.type("think hard\n")
        terminal.expect("Thinking")
        assert gate.reached.wait(20) and not terminal.is_as_a_shell_left_it
        terminal.process.send_signal(number)
        assert terminal.wait() == 128 + number and terminal.is_as_a_shell_left_it
    gate.release()
    process.start()
    wait_until(lambda: process.query("SELECT 1 FROM outbox WHERE kind = 'reply'"))


def test_a_second_signal_does_not_cut_short_the_clean_stop():
    script = (
        "import signal; from office.cli.entry import exit_on_signal\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL); exit_on_signal()\n"
        "try: signal.raise_signal(signal.SIGHUP)\n"
        "finally: signal.raise_signal(signal.SIGHUP); signal.raise_signal(signal.SIGTERM); print('stopped')"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=CODE_ROOT, check=False)
    assert (ended.returncode, ended.stdout) == (128 + signal.SIGHUP, "stopped\n")


def test_an_answer_that_the_terminal_missed_is_shown_when_it_next_opens(process):
    gate = process.start().model.holds()
    process.model.says("The late answer.")
    with Terminal("--home", process.home.root, "chat", "hi"):
        assert gate.reached.wait(20)
    gate.release()
    wait_until(lambda: process.query("SELECT 1 FROM outbox WHERE state = 'parked'"))
    result = process.run("chat", "again")
    assert (result.stdout, result.stderr) == ("ok\n", "The late answer.\n")


def test_the_first_start_on_a_terminal_asks_for_a_model_once(process):
    process.model.calls("write_file", path="test.txt", content="hello").says("Hello from the API.")
    with Terminal("--home", process.home.root, "chat", "hi") as terminal:
        for question, answer in [
            ("Choose a number or a name [local]", f"{process.model.url}/v1"),
            ("API key", process.model.api_key),
            ("[fake-model]", ""),
        ]:
            terminal.expect(question)
            terminal.type(answer + "\n")
        terminal.expect("Hello from the API.")
        assert process.model.api_key not in terminal.everything
    assert process.home.config_file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("words", [["--home", "H", "--config", "C", "chat"], ["chat", "--config", "C", "--home", "H"]])
def test_both_flags_go_before_or_after_the_subcommand(process, tmp_path, words):
    (tmp_path / "C").write_text(json.dumps(process.config))
    command = [sys.executable, CODE_ROOT / "xiaowang.py", *words, "hi"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout == "ok\n"
    assert (tmp_path / "H" / "workspace" / "SOUL.md").exists()


def test_the_environment_names_the_home_and_the_config(tmp_path, monkeypatch):
    (tmp_path / "my.json").write_text("{}")
    monkeypatch.setenv("AGENT_DATA", str(tmp_path / "data"))
    assert Home.locate() == Home(tmp_path / "data", tmp_path / "data" / "config.json")
    monkeypatch.setenv("AGENT_CONFIG", str(tmp_path / "my.json"))
    assert Home.locate(str(tmp_path / "flag")) == Home(tmp_path / "flag", tmp_path / "my.json")


def test_a_bad_config_or_usage_exits_2_with_one_message(process):
    process.write_config(debounce_second=1)
    result = process.run("serve")
    assert result.returncode == 2
    assert result.stderr.endswith("unknown key 'debounce_second'. Did you mean 'debounce_seconds'?\n")
    assert result.stderr.count("\n") == 1
    assert process.run("--config", "missing.json").returncode == 2
    assert process.run("dance").returncode == 2


OVERFILL = """
import sqlite3, sys
from office.cli.entry import CommandLine
script = "PRAGMA max_page_count = 1; CREATE TABLE more (text)"
sys.exit(CommandLine("xiaowang", "", lambda *_: sqlite3.connect(":memory:").executescript(script)).run())
"""


def test_a_full_store_is_one_message_and_no_traceback(tmp_path):
    command = [sys.executable, "-c", OVERFILL, "--home", tmp_path]
    result = subprocess.run(command, cwd=CODE_ROOT, capture_output=True, text=True)
    said = "xiaowang: Cannot write the store: database or disk is full. Check the free disk.\n"
    assert (result.returncode, result.stderr) == (1, said)


def test_a_config_under_an_unknown_users_folder_is_a_usage_error(process):
    result = process.run("--config", "~nobody-here/config.json", "chat", "hi")
    assert result.returncode == 2
    assert "Give a full path" in result.stderr


def test_the_log_holds_neither_secrets_nor_message_text(process):
    process.start(env=os.environ | {"KEY": "sk-wrong-0123456789"}, models=process.model.config(api_key="${KEY}"))
    process.post("my private words")
    process.wait_for("could not get an answer")
    process.process.send_signal(signal.SIGTERM)
    process.process.wait(20)
    log = process.home.log_file.read_text()
    assert "Turn 1 in webhook:ana: failed auth" in log
    assert not any(word in log for word in ("sk-wrong", "private words", process.platform.secret))


def test_a_card_is_shown_in_words_and_a_file_by_its_path(process):
    process.write_config()
    process.model.calls("send_file", path="SOUL.md").says("There.")
    assert f"File: {process.workspace}/" in process.run("chat", "send it").stderr
    process.model.calls("send_link", title="The menu", link_url="https://example.com/menu")
    assert "The menu\n<https://example.com/menu>" in process.run("chat", "send it").stderr
