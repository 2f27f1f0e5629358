"""The subcommands `doctor`, `heartbeat` and `service`."""

import sqlite3
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from office.cli.entry import CommandLine
from office.cli.setup_model import try_provider
from office.core.errors import OfficeError, UsageError
from office.core.health import Finding
from office.core.home import Home
from office.core.words import Phrase
from office.daemon import Office
from office.health import heartbeat, service
from office.health.checks import RESTORE, STORE_BAD
from office.health.doctor import examine, report
from office.health.process import ask, holder
from office.health.settings import HeartbeatSettings

Build = Callable[[Home], Office]

ANSWER_SECONDS = 60

RUNNING = Phrase("The daemon is running at {url}.", "守护进程正在运行：{url}")
NOT_RUNNING = Phrase("The daemon is not running.", "守护进程没有运行。")
CRASHED = Phrase("The daemon is not running, and did not stop cleanly.", "守护进程没有运行，而且上次是异常退出。")
SILENT = Phrase("The daemon (process {pid}) does not answer.", "守护进程（进程 {pid}）没有响应。")
START = Phrase(
    "Start it with `xiaowang`. `xiaowang service` keeps it running.",
    "请运行 `xiaowang` 启动它。`xiaowang service` 能让它保持运行。",
)
RESTART = Phrase("Restart it. `xiaowang heartbeat` does that by itself.", "请重启它。`xiaowang heartbeat` 会自动处理。")
TRIAL_PASSED = Phrase("The model provider {name} passed its trial.", "模型服务 {name} 通过了测试。")
TRIAL_FAILED = Phrase("The model provider {name} failed its trial.", "模型服务 {name} 没有通过测试。")
ONLY_HERE = Phrase(
    "The model provider {name} passed its trial, but is failing in the daemon.",
    "模型服务 {name} 通过了测试，但在守护进程中仍然出错。",
)
CATCH_UP = Phrase(
    "If its settings have changed, restart the daemon. Otherwise send /model {name}, and write again.",
    "如果改过它的设置，请重启守护进程；否则请发送 /model {name} 后再试。",
)


def add(cli: CommandLine, build: Build, settings: Callable[[Home], HeartbeatSettings]) -> None:
    def watch(home: Home, arguments: Namespace) -> None:
        heartbeat.watch(build(home), partial(build, home), settings(home), arguments.supervised)

    def install(home: Home, arguments: Namespace) -> None:
        service.install(home, arguments.name, arguments.dir, arguments.system)

    check = cli.add("doctor", "check its health; exits 1 on a failure", partial(_doctor, build))
    check.add_argument("--json", action="store_true", help="print the findings as JSON")
    check.add_argument("--try-models", action="store_true", help="also send one request to each model provider")
    beat = cli.add("heartbeat", "watch the daemon, and replace it if it dies or hangs", watch)
    beat.add_argument("--supervised", action="store_true", help="leave starting it to systemd or another supervisor")
    units = cli.add("service", "write the systemd units of the daemon and the heartbeat", install)
    units.add_argument("--system", action="store_true", help="system units, not the user's own")
    units.add_argument("--dir", type=Path, help="where to write them")
    units.add_argument("--name", default="xiaowang", help="the daemon's unit, for a second home folder")


def _doctor(build: Build, home: Home, arguments: Namespace) -> int:
    try:
        office = build(home)
    except UsageError:
        raise
    except OfficeError as error:
        problem, _, fix = str(error).partition(". ")
        findings = [Finding("store", "failure", f"{problem}.", fix)]
    except sqlite3.DatabaseError as error:
        findings = [Finding("store", "failure", STORE_BAD("en", problem=error), RESTORE("en"))]
    else:
        findings = _findings(office)
        if arguments.try_models:
            findings = _with_trials(office, findings)
        office.stop()
    well = all(finding.level != "failure" for finding in findings)
    document = msgspec.json.encode({"ok": well, "findings": findings})
    print(msgspec.json.format(document).decode() if arguments.json else report(findings))
    return 0 if well else 1


def _findings(office: Office) -> list[Finding]:
    """A running daemon is asked, as only it knows how its providers and connections are doing."""
    language, running = office.settings.language, office.home.announced()
    if running is None:
        daemon = Finding("daemon", "warning", NOT_RUNNING(language), START(language))
    elif holder(office.home, running) is None:
        daemon = Finding("daemon", "failure", CRASHED(language), START(language))
    elif (response := ask(running, office.token, "/api/checks", ANSWER_SECONDS)) and response.is_success:
        findings = msgspec.json.decode(response.content, type=list[Finding])
        return [Finding("daemon", "ok", RUNNING(language, url=running.url)), *findings]
    else:
        daemon = Finding("daemon", "failure", SILENT(language, pid=running.pid), RESTART(language))
    return [daemon, *examine(office, language)]


def _with_trials(office: Office, findings: list[Finding]) -> list[Finding]:
    """The trials are of the config as it is now, which a running daemon may not have read."""
    language, found = office.settings.language, {finding.subject: finding for finding in findings}
    trials = []
    for name in office.models.names:
        subject = f"provider:{name}"
        try:
            try_provider(name, office.settings.models, office.home.root, language)
        except OfficeError as error:
            trials.append(Finding(subject, "failure", TRIAL_FAILED(language, name=name), office.redact(str(error))))
        else:
            if subject in found and found[subject].level == "failure":
                trials.append(
                    Finding(subject, "failure", ONLY_HERE(language, name=name), CATCH_UP(language, name=name))
                )
            else:
                trials.append(Finding(subject, "ok", TRIAL_PASSED(language, name=name)))
    tried = {trial.subject for trial in trials}
    return [*(finding for finding in findings if finding.subject not in tried), *trials]
