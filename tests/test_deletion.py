"""Each feature is really deleted from a copy of the source, and the daemon that is left is run."""

import re
import subprocess
import sys
from contextlib import closing
from unittest.mock import patch

import pytest

from tests.deleting import copy_without, dangling_imports
from tests.fakes.provider import calls
from tests.harness import Process, wait_until

MIGRATE = "office/data/migrate.py"
ROUTER = "router.py office/tenants/"
"""Programs beside the daemon that stand on other features, and go with them."""

FEATURES = {
    # name: (its files, all that the daemon no longer has)
    "nudge": ("nudge.py office/toolkit/claims.py", "nudging"),
    "memory": (
        f"memory.py tools_memory.py office/recall/ office/console/memories.py {MIGRATE} {ROUTER}",
        "search_memory compact_memory compact_guides /memory /forget",
    ),
    "scheduler": (
        f"scheduler.py tools_schedule.py office/jobs/ office/console/jobs.py {MIGRATE}",
        "schedule list_schedules remove_schedule task_history set_timezone /jobs /timezone GET/api/console/jobs",
    ),
    "archive": ("archive.py", "archive daily_digest"),
    "backups": ("office/data/backups.py", ""),
    "health": ("office/health/", "self_check diagnose code_audit /diagnose /repair POST/api/heartbeat"),
    "files": ("tools_files.py", "read_file write_file edit_file list_files make_pdf"),
    "messaging": (
        "tools_messaging.py",
        "message send_image send_file send_video send_link send_location send_namecard",
    ),
    "shell": ("tools_admin.py", "exec"),
    "senses": ("office/media/senses.py", "asr_check"),
    "video": ("tools_video.py office/video/", "trim_video add_bgm generate_video"),
    "search": (f"tools_search.py office/search/ {ROUTER}", "web_search read_url get_weather"),
    "pages": ("tools_page.py", "render_page soul_report"),  # the report is a page
    "mirror": ("tools_mirror.py office/mirror/", "soul_report future_self /back"),
    "pages and mirror": (
        "tools_page.py tools_mirror.py office/pages/ office/mirror/",
        "render_page soul_report future_self /back",
    ),
    "mcp": ("mcp_client.py office/mcp/", "reload_mcp /reload"),
    "custom tools": ("office/toolkit/custom/", "create_tool list_custom_tools remove_tool"),
    "skills": ("office/toolkit/skills.py", "use_skill create_skill"),
    "plans": ("tools_plan.py office/plans/", "make_plan execute_step run_workflow create_workflow answer_step /answer"),
    "codemap": ("office/codemap/", ""),
    "console": ("office/console/", "GET/api/console/about GET/api/console/jobs"),
    "api": ("office/channels/api.py", "GET/v1/models"),
    "router": (ROUTER, ""),
    "telegram": ("office/channels/telegram.py office/channels/telegram_messages.py", ""),
    "wecom": ("office/channels/wecom.py office/channels/wecom_robot.py office/channels/robot_socket.py", ""),
    "wechat": ("office/channels/wechat.py office/channels/wechat_login.py", ""),
    "qiwe": ("office/channels/qiwe.py", ""),
}
WRITE, LIST = calls("write_file", path="list.txt", content="milk"), calls("list_schedules")
ROUTES = ("GET/api/console/about", "GET/api/console/jobs", "GET/v1/models", "POST/api/heartbeat")


def abilities(folder, paths):
    """Runs the daemon without these files, and returns the tools, commands and routes that it has."""
    keys = copy_without(code := folder / "code", paths)
    assert dangling_imports(code) == []
    with closing(Process(folder / "home", quiet=True)) as daemon, patch("tests.harness.CODE_ROOT", code):
        daemon.config["video_api"] = {"api_key": "a-video-key", "api_base": f"{daemon.model.url}/unused"}
        daemon.config = {key: value for key, value in daemon.config.items() if key not in keys}
        daemon.start()

        def say(text):
            before = len(daemon.sent())
            daemon.post(text)
            return wait_until(lambda: daemon.sent()[before:])[0].text

        found = {*re.findall(r"`(\w+)`", say("/tools")), *re.findall(r"(?m)^\W*(/\w+)", say("/help"))}
        assert "Up for" in say("/status")
        daemon.model.raw(WRITE if "write_file" in found else LIST)
        daemon.model.says("I have sent it.")
        found |= set() if say("save milk").startswith("I have sent it.") else {"nudging"}
        assert daemon.query("SELECT state FROM calls") == [("ok",)]
        for route in ROUTES:
            method, _, path = route.partition("/")
            found |= set() if daemon.http.request(method, f"{daemon.url}/{path}").status_code == 404 else {route}
        daemon.process.terminate()
        assert daemon.process.wait() == 0
        assert "Traceback" not in daemon.home.log_file.read_text()
    return found


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    return abilities(tmp_path_factory.mktemp("whole"), [])


@pytest.mark.xdist_group("deletion")
@pytest.mark.parametrize("feature", FEATURES)
def test_without_a_feature_the_daemon_runs_and_has_lost_nothing_else(feature, everything, tmp_path):
    paths, lost = map(str.split, FEATURES[feature])
    assert everything - abilities(tmp_path, paths) == set(lost)


def test_the_command_line_loses_only_the_commands_of_what_was_deleted(tmp_path):
    copy_without(
        tmp_path, [path for name in ("memory", "backups", "health", "codemap") for path in FEATURES[name][0].split()]
    )
    usage = subprocess.run([sys.executable, tmp_path / "xiaowang.py", "-h"], capture_output=True, text=True, check=True)
    assert re.findall(r"(?m)^    (\w+)", usage.stdout) == ["serve", "chat", "setup", "login"]
