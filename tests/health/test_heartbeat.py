"""The heartbeat and the daemon as real processes."""

import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event, Timer

import psutil
import pytest

import xiaowang
from office.core.errors import UsageError
from office.core.home import Home, Running
from office.health import service
from office.health.heartbeat import Heartbeat
from office.health.process import ask, command, holder
from office.health.settings import HeartbeatSettings
from tests.fakes.server import json_answer
from tests.harness import wait_until
from tests.needs import need_program


@pytest.fixture
def watch(process):
    """Starts the daemon. Calling it starts a heartbeat, and waits until that is watching."""
    process.start(heartbeat={"interval_seconds": 0.1, "patience_seconds": 2})
    started = []

    def start(*flags):
        started.append(subprocess.Popen(command(process.home, "heartbeat", *flags)))
        log = process.home.root / "logs/heartbeat.log"
        wait_until(lambda: log.exists() and "Watching" in log.read_text())
        return started[-1]

    yield start
    for heartbeat in started:
        heartbeat.send_signal(signal.SIGSTOP)
        with suppress(psutil.NoSuchProcess):
            for daemon in psutil.Process(heartbeat.pid).children():
                daemon.kill()
        heartbeat.kill()
        heartbeat.wait()


def answers(process):
    process.url = process.home.announced().url
    process.post("/help")
    return process.wait_for("Commands:")


def test_a_frozen_daemon_is_replaced_and_the_owner_hears_of_it(process, watch):
    process.process.send_signal(signal.SIGSTOP)
    watch()
    [news] = process.wait_for("I had stopped responding. I have been restarted")
    assert news.chat == "ana" and process.process.wait(10) == -signal.SIGKILL
    assert answers(process)


def test_one_unanswered_look_ends_no_daemon_however_long_ago_the_last_one_was(process):
    process.start()
    office = xiaowang.build(process.home)
    heartbeat = Heartbeat(office, lambda: office, HeartbeatSettings(patience_seconds=0.1), True, Event())
    time.sleep(0.2)
    process.process.send_signal(signal.SIGSTOP)
    heartbeat._beat()
    process.process.send_signal(signal.SIGCONT)
    office.stop()
    assert process.process.poll() is None and answers(process)


def test_the_daemon_is_not_asked_through_a_proxy(process, monkeypatch):
    running = process.start().home.announced()
    monkeypatch.setenv("http_proxy", process.platform.url)
    monkeypatch.setenv("no_proxy", "")
    assert ask(running, "any", "/health", 30).json() == {"status": "ok"}


def test_a_long_turn_is_not_a_hang_and_a_clean_stop_is_told_but_respected(process, watch):
    heartbeat = watch()
    gate = process.model.holds()
    process.post("think hard")
    assert gate.reached.wait(10)
    time.sleep(3)  # longer than its patience
    assert process.process.poll() is None and process.sent() == []
    assert "already watching" in process.run("heartbeat").stderr
    gate.release()
    process.wait_for("ok")
    process.process.terminate()
    process.wait_for("I have been stopped")
    assert psutil.Process(heartbeat.pid).children() == []
    heartbeat.terminate()
    assert heartbeat.wait(10) == 0


def test_the_owner_hears_why_a_dead_daemon_cannot_start_and_when_it_can(process, watch):
    watch()
    good = process.home.config_file.read_text()
    process.home.config_file.write_text('{"prot": 1}')
    process.kill()
    [news] = process.wait_for("I could not be started again")
    assert "unknown key 'prot'" in news.text
    process.home.config_file.write_text(good)
    process.wait_for("I had crashed. I have been restarted")
    assert len(process.sent()) == 2 and answers(process)


def test_a_first_start_that_fails_is_told_and_tried_again(process, monkeypatch):
    process.write_config()
    office, stop = xiaowang.build(process.home), Event()
    settings = HeartbeatSettings(interval_seconds=0.1)
    heartbeat = Heartbeat(office, lambda: xiaowang.build(process.home), settings, False, stop)
    outcomes = [None, None, Running(1, process.platform.url)]

    def start(before):
        if len(outcomes) == 1:
            stop.set()
        return outcomes.pop(0)

    monkeypatch.setattr(heartbeat, "_start", start)
    deadline = Timer(30, stop.set)
    deadline.start()
    heartbeat.run()
    deadline.cancel()
    heartbeat._office.stop()
    down, back = (message.text for message in process.sent())
    assert "I was not running. I could not be started" in down and "I have been restarted" in back


def test_under_a_supervisor_it_only_ends_the_frozen_daemon(process, watch):
    heartbeat = watch("--supervised")
    process.process.send_signal(signal.SIGSTOP)
    assert process.process.wait(30) == -signal.SIGKILL
    process.start().wait_for("I had stopped responding. I have been restarted")
    assert psutil.Process(heartbeat.pid).children() == []


def test_crashes_that_a_supervisor_mends_between_two_beats_are_told_once(process, watch):
    heartbeat = watch("--supervised")
    for _ in range(2):
        heartbeat.send_signal(signal.SIGSTOP)
        process.kill()
        process.start()
        heartbeat.send_signal(signal.SIGCONT)
        process.wait_for("I had crashed. I have been restarted")
    time.sleep(1)  # ten beats
    assert len(process.sent()) == 1


def test_news_that_no_channel_takes_arrives_later(process, watch):
    watch()
    process.platform.respond = lambda message: json_answer({}, 503)
    process.kill()
    wait_until(lambda: len({message.id for message in process.platform.attempts}) == 2)  # its own, and the outbox's
    process.platform.respond = lambda message: None
    assert len(process.wait_for("I had crashed")) == 1


def test_a_process_that_has_inherited_the_daemons_id_is_not_the_daemon(process):
    running = process.start().home.announced()
    assert holder(process.home, running).pid == process.process.pid
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        assert holder(process.home, type(running)(other.pid, running.url)) is None
        other.communicate(b"\n")


@pytest.mark.parametrize("flags", [[], ["--system"]])
def test_the_units_pass_systemd_analyze(process, tmp_path, flags):
    need_program("systemd-analyze")
    process.home = Home(tmp_path / "my 100% $HOME", tmp_path / "my 100% $HOME/config.json")
    process.write_config(console_token="${TOKEN}")
    done = process.run("service", "--dir", tmp_path / "units", *flags)
    assert done.returncode == 0 and "verify accepts both" in done.stdout and "The config reads TOKEN" in done.stdout
    assert (
        f'heartbeat --supervised --home "{tmp_path}/my 100%% $$HOME"'
        in (tmp_path / "units/xiaowang-heartbeat.service").read_text()
    )
    assert ("User=" in (tmp_path / "units/xiaowang.service").read_text()) == bool(flags)


@pytest.mark.parametrize(("first", "second"), [("home2", "home"), ("home", "home2"), ("my 100% $HOME", "my")])
def test_the_units_of_another_home_are_replaced_only_once_they_are_removed(tmp_path, first, second):
    def install(home, name="xiaowang", config="config.json"):
        service.install(Home(tmp_path / home, tmp_path / home / config), name, tmp_path / "units", system=False)
        return {file: file.read_text() for file in (tmp_path / "units").iterdir()}

    install(first, config="other.json")
    written = install(first)
    assert "other.json" not in str(written)
    for file in sorted(written, reverse=True):
        with pytest.raises(UsageError, match=f"{file.name} exists.*--name, or remove that file"):
            install(second)
        assert {file: file.read_text() for file in (tmp_path / "units").iterdir()} == written
        file.unlink()
        del written[file]
    assert len(install(second)) == 2
    assert len(install(first, "other")) == 4


def test_a_proxy_that_the_units_would_lose_is_named_without_its_value(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("https_proxy", "http://ana:secret@127.0.0.1:9")
    service.install(Home(tmp_path / "home", tmp_path / "home/config.json"), "xiaowang", tmp_path / "units", False)
    said = capsys.readouterr().out
    assert "will not inherit" in said and "https_proxy" in said and "secret" not in said


def test_a_config_outside_the_home_folder_is_named_in_both_units(tmp_path):
    units = service.units(Home(tmp_path / "home", tmp_path / "office.json"), "second", system=False)
    assert [f"--config {tmp_path}/office.json" in text for text in units.values()] == [True, True]
