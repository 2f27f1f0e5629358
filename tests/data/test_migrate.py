"""`xiaowang migrate`, on an installation made up from the description of the original's files."""

import json
import os
from argparse import Namespace

import pytest

from office.core.clock import Clock
from office.core.config import load
from office.data import migrate
from office.data.original_config import convert
from xiaowang import Config, build

NOW = Clock().now()
CALL = {"id": "c1", "type": "function", "function": {"name": "exec", "arguments": '{"command": "ls"}'}}
FILES = {
    "config.json": {
        "port": 8099,
        "workspace": "./workspace",
        "owner_ids": [7881, "7882"],
        "messaging": {"token": "qiwe-token-123", "guid": "g1", "api_url": "http://127.0.0.1:9/api/qw/doApi"},
        "models": {
            "default": "local",
            "fallback": "gone",
            "providers": {"local": {"api_base": "http://127.0.0.1:9/v1", "model": "m", "colour": "red"}, "half": {}},
        },
        "memory": {"enabled": True, "retrieve_top_k": 7},
        "xfyun": {"app_id": "a1", "api_key": "xf-key-123", "api_secret": "xf-secret-123"},
        "tavily_api_key": "tvly-123456",
        "gaode_key": "amap-123456",
        "bocha_api_key": "",
        "moon_phase": True,
    },
    "sessions/wecom_dm_7881.json": [
        {"role": "system", "content": "old prompt"},
        {"role": "tool", "tool_call_id": "lost", "content": "an orphan"},
        {"role": "user", "content": [{"type": "text", "text": "我的猫叫年糕"}, {"type": "image_url", "image_url": {}}]},
        {"role": "assistant", "content": None, "tool_calls": [CALL]},
        {"role": "tool", "tool_call_id": "c1", "content": "a.txt"},
        {"role": "assistant", "content": "好名字"},
    ],
    "sessions/wecom_dm_7882.json": [{"role": "user", "content": "a member's words"}],
    "sessions/wecom_dm_9999.json": [{"role": "user", "content": "a stranger's words"}],
    "sessions/wecom_group_555.json": [{"role": "user", "content": "hello all"}],
    "sessions/scheduler.json": [],
    "jobs.json": [
        {
            "name": "水",
            "message": "喝水",
            "type": "cron",
            "cron_expr": "0 9 * * *",
            "owner_id": 7881,
            "status": "active",
        },
        {"name": "late", "message": "overdue", "type": "once", "trigger_at": NOW - 500, "owner_id": "7882"},
        {"name": "one", "message": "only once", "type": "once_cron", "cron_expr": "30 8 * * *", "group_id": "555"},
        {"name": "old", "message": "x", "type": "once", "trigger_at": 5, "owner_id": 7881, "status": "done"},
        {"name": "bad", "message": "x", "type": "cron", "cron_expr": "whenever", "owner_id": 7881},
    ],
}


def install(folder, encoding="utf-8", newline="\n"):
    for name, content in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content, ensure_ascii=False, indent=1), encoding, newline=newline)
    (folder / "sessions" / "wecom_group_556.json").write_text("[{")
    (folder / "workspace").mkdir()
    (folder / "workspace" / "SOUL.md").write_text("我是小王")
    return folder


def contents(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


def test_everything_comes_over_and_the_source_is_left_as_it_is(unstarted, tmp_path):
    import lancedb

    source, office = install(tmp_path / "old"), unstarted
    db = lancedb.connect(source / "memory_db")
    fact = {"vector": [0.5] * 4, "persons": '["年糕"]', "topic": "pets", "timestamp": "2026-03-01 08:00"}
    for user, text in [("7881", "用户的猫对鱼过敏"), ("7882", "The member plays the cello"), ("4", "Nobody's")]:
        db.create_table(f"memories_{user}", [fact | {"fact": text}])
    before = contents(source)
    result = office.run("migrate", source)
    assert result.returncode == 0, result.stderr
    assert contents(source) == before

    assert "6 messages, 3 jobs, 2 facts" in result.stdout
    left = ["moon_phase", "local.colour", "providers.half", "'gone'", "dm_9999", "group_556", "scheduler.json"]
    assert [word for word in [*left, "(old): it has ended", "(bad)", "memories_4"] if word not in result.stdout] == []
    assert ":8099/hooks/qiwe/" in result.stdout
    assert "-123" not in result.stdout

    config = json.loads(office.home.config_file.read_text())
    assert office.home.config_file.stat().st_mode & 0o777 == 0o600
    assert [config[key] for key in ("owner_ids", "member_ids", "group_ids")] == [
        ["qiwe:7881"],
        ["qiwe:7882"],
        ["qiwe:555", "qiwe:556"],
    ]
    assert config["search"] == {"tavily": {"api_key": "tvly-123456"}, "amap": {"api_key": "amap-123456"}}
    assert (config["messaging"]["qiwe"]["guid"], config["asr"]["app_id"]) == ("g1", "a1")
    assert (config["models"]["default"], config["timezone"]) == ("local_api", "Asia/Shanghai")
    assert (office.workspace / "SOUL.md").read_text() == "我是小王"

    daily, overdue, once = office.query("SELECT person, chat, cron, zone, due FROM jobs ORDER BY id")
    assert (*daily[:4], daily[4] % 86400) == ("owner", "qiwe:7881", "0 9 * * *", "Asia/Shanghai", 3600)
    assert (overdue[0], overdue[4]) == ("qiwe:7882", NOW - 500)
    assert (once[0], once[2], once[4] % 86400) == ("group:qiwe:555", "", 1800)

    def facts(*person):
        return office.run("memory", "list", *person).stdout

    assert ("过敏" in facts(), "cello" in facts(), "2026-03-01" in facts()) == (True, False, True)
    assert "cello" in facts("--person", "qiwe:7882")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("gbk", "\r\n"), ("utf-16", "\n")])
def test_the_old_chat_goes_on_however_its_files_were_saved(unstarted, tmp_path, encoding, newline):
    assert unstarted.run("migrate", install(tmp_path / "old", encoding, newline)).returncode == 0
    office = unstarted.start()
    office.store.run("UPDATE sessions SET chat = 'webhook:ana' WHERE chat = 'qiwe:7881'")
    office.say("hi")
    assert [message["content"] for message in office.last_request["messages"][1:5:3]] == [
        "我的猫叫年糕\n[image]",
        "好名字",
    ]
    assert office.tool_results() == ["a.txt"]
    assert office.query("SELECT message FROM jobs WHERE name = '水'") == [("喝水",)]


def test_it_refuses_a_folder_that_is_no_installation_and_a_home_that_is_in_use(office, tmp_path):
    for source, message in [(tmp_path, "has no config.json"), (install(tmp_path / "old"), "is not empty")]:
        result = office.run("migrate", source)
        assert (result.returncode, message in result.stderr) == (2, True)


def test_one_odd_job_costs_no_other(unstarted, tmp_path):
    daily = {"message": "water", "type": "Cron ", "cron_expr": "0 9 * * *", "trigger_at": "", "group_id": ""}
    jobs = [None, {"message": "in milliseconds", "type": "once", "trigger_at": 1_800_000_000_000}, daily]
    (install(tmp_path / "old") / "jobs.json").write_text(json.dumps(jobs))
    report = unstarted.run("migrate", tmp_path / "old").stdout
    assert ("job 1:" in report, "job 2: its trigger_at, 1800000000000, is not" in report) == (True, True)
    assert unstarted.query("SELECT message FROM jobs") == [("water",)]


def test_an_empty_config_is_no_installation(unstarted, tmp_path):
    (install(tmp_path / "old") / "config.json").write_text("")
    assert "has no config.json with settings" in unstarted.run("migrate", tmp_path / "old").stderr


def bring_over(stage, source, capsys, **changes):
    (source / "config.json").write_text(json.dumps(FILES["config.json"] | changes))
    migrate.run(stage.home, Namespace(source=source, jobs_as_tasks=False), Config, build)
    return capsys.readouterr().out


def test_the_workspace_that_the_config_names_comes_over_but_for_a_pipe(unstarted, tmp_path, capsys):
    (files := tmp_path / "files").mkdir()
    (files / "notes.txt").write_text("mine")
    os.mkfifo(files / "pipe")
    report = bring_over(unstarted, install(tmp_path / "old"), capsys, workspace="../files")
    assert [path.name for path in unstarted.workspace.iterdir()] == ["notes.txt"]
    assert all(line in report for line in ("the workspace, as", "workspace/pipe: ", "workspace/: not read")), report


@pytest.mark.parametrize(
    ("named", "line", "copied"), [("gone", "there is no folder", ["SOUL.md"]), (".", "holds the old config", [])]
)
def test_a_workspace_that_cannot_be_taken_is_reported(unstarted, tmp_path, capsys, named, line, copied):
    assert line in bring_over(unstarted, install(tmp_path / "old"), capsys, workspace=named)
    assert [path.name for path in unstarted.workspace.glob("*")] == copied


def test_what_was_switched_off_stays_off(unstarted, tmp_path, capsys):
    job = {"message": "water", "type": "cron", "cron_expr": "0 9 * * *", "enabled": False}
    (install(tmp_path / "old") / "jobs.json").write_text(json.dumps([job]))
    report = bring_over(unstarted, tmp_path / "old", capsys, mcp_servers={"x": {"command": "true", "enabled": False}})
    assert ("job 1: it is switched off" in report, unstarted.query("SELECT id FROM jobs")) == (True, [])
    assert load(unstarted.home.config_file, Config).mcp_servers["x"].disabled


def test_every_role_follows_a_renamed_provider_and_another_zone_is_reported():
    models = FILES["config.json"]["models"] | {"vision": "local", "deep": "half"}
    config, left = convert({"models": models, "timezone": "Europe/Berlin"}, Config)
    assert (config["models"]["vision"], "deep" in config["models"]) == ("local_api", False)
    assert left[0].startswith("timezone: it is Asia/Shanghai")
