import json
import os
import shutil
import sqlite3
import zipfile
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from office.core import store
from office.core.errors import OfficeError, UsageError
from office.core.home import Home
from office.data import backups, snapshot
from tests.fakes.server import Answer
from tests.harness import days, hours, minutes, wait_until
from tests.plans.rig import call, echo, run, tasks


def move_house(stage, backup):
    """Throw the home folder away and restore it, through the command line."""
    shutil.rmtree(stage.home.root)
    restored = stage.run("restore", backup)
    assert restored.returncode == 0, restored.stderr


def test_a_backup_under_traffic_has_every_acknowledged_message_and_resends_nothing(process, tmp_path):
    process.start().model.calls("schedule", message="take the pills", delay_seconds=9000)
    process.post("remind me")
    process.wait_for("ok")
    acknowledged, done = [], Event()

    def traffic():
        for number in range(3000):
            if done.wait(0.005):
                break
            assert process.post(f"n{number}", id=f"n{number}", chat=f"c{number % 5}").status_code == 202
            acknowledged.append(f"n{number}")

    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(traffic)
        before = set(wait_until(lambda: len(acknowledged) > 20 and list(acknowledged)))
        made = process.run("backup", tmp_path / "b.zip")
        done.set()
        sending.result()
    assert made.returncode == 0, made.stderr
    assert (tmp_path / "b.zip").stat().st_mode & 0o777 == 0o600
    process.kill()
    old_ids, attempts = {message.id for message in process.platform.attempts}, len(process.platform.attempts)
    move_house(process, tmp_path / "b.zip")
    process.start().post("/jobs")
    wait_until(lambda: process.sent("take the pills", since_restart=True))
    assert before <= {row[0] for row in process.query("SELECT platform_id FROM inbox")}
    assert not old_ids & {message.id for message in process.platform.attempts[attempts:]}


def test_what_was_under_way_in_a_live_backup_is_neither_sent_nor_done_again_and_people_are_told(office, tmp_path):
    office.platform.respond = lambda message: Answer(status=503)
    office.model.says("An old reply.")
    office.say("one")
    gate = office.model.holds()
    office.post("two")
    assert gate.reached.wait(20)
    snapshot.write(office.home, tmp_path / "b.zip")
    office.stop()
    office.platform.respond = lambda message: None
    move_house(office, tmp_path / "b.zip")
    office.start()
    held, not_resumed = office.sent()
    assert "1 message that was on the way" in held.text
    assert "not doing it again" in not_resumed.text
    assert len(office.model.requests) == 2
    office.say("/retry")
    assert office.sent("An old reply.")


def test_a_backup_of_a_stopped_daemon_carries_on_where_it_was(unstarted, tmp_path):
    office = unstarted.start(debounce_seconds=3)
    office.say("hi")
    office.stop()
    snapshot.write(office.home, tmp_path / "b.zip")
    move_house(office, tmp_path / "b.zip")
    assert [message.text for message in office.start().sent()] == ["ok"]


def test_files_modes_links_and_the_config_come_back_and_a_link_is_not_followed(office, tmp_path):
    (tmp_path / "outside.txt").write_text("not ours")
    (office.workspace / "link").symlink_to(tmp_path / "outside.txt")
    (office.workspace / "空").mkdir()
    (script := office.workspace / "脚本.sh").write_text("echo hi")
    script.chmod(0o755)
    snapshot.write(office.home, office.workspace / "b.zip")
    snapshot.restore(office.workspace / "b.zip", new := Home(tmp_path / "new", tmp_path / "new" / "config.json"))
    assert new.config_file.read_text() == office.home.config_file.read_text()
    assert (new.root / "workspace" / "脚本.sh").stat().st_mode & 0o777 == 0o755
    assert (new.root / "workspace" / "link").readlink() == tmp_path / "outside.txt"
    assert (new.root / "workspace" / "空").is_dir()
    assert (new.root.stat().st_mode & 0o777, new.console_token()) == (0o700, office.daemon.token)


def test_restore_refuses_a_full_home_and_a_bad_file_and_leaves_nothing_behind(office, tmp_path):
    good, new = tmp_path / "b.zip", Home(tmp_path / "new", tmp_path / "new" / "config.json")
    snapshot.write(office.home, good)
    with pytest.raises(UsageError, match="not empty"):
        snapshot.restore(good, office.home)
    data = good.read_bytes()
    for bad in (b"hello", data[:-100], data[:400] + bytes(50) + data[450:]):
        (tmp_path / "bad.zip").write_bytes(bad)
        with pytest.raises(UsageError, match="damaged, or is not a backup"):
            snapshot.restore(tmp_path / "bad.zip", new)
    office.store.run("PRAGMA user_version = 999")
    snapshot.write(office.home, good)
    with pytest.raises(OfficeError, match="newer version"):
        snapshot.restore(good, new)
    assert list(new.root.iterdir()) == []


def test_a_nightly_backup_is_kept_for_a_week(office):
    office.advance(minutes(6), at_least=60)
    office.advance(days(9), at_least=hours(12))
    names = sorted(file.name for file in (office.home.root / "backups").iterdir())
    assert names == [f"2026-10-{day}-nightly.zip" for day in range(23, 30)]


def test_a_backup_is_made_before_a_migration(office, tmp_path, monkeypatch):
    office.say("hi")
    old_format = office.store.value("PRAGMA user_version")
    shutil.copytree(store.MIGRATIONS, tmp_path / "migrations")
    (tmp_path / "migrations" / "900_later.sql").write_text("CREATE TABLE later (x);\n")
    monkeypatch.setattr(store, "MIGRATIONS", tmp_path / "migrations")
    assert office.restart().store.value("SELECT count(*) FROM later") == 0
    with zipfile.ZipFile(office.home.root / "backups" / f"2026-10-20-format-{old_format}.zip") as archive:
        archive.extract("office.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "office.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (old_format,)
        assert db.execute("SELECT text FROM inbox").fetchall() == [("hi",)]


@pytest.mark.parametrize("name", ["office.db", "config.json"])
def test_a_backup_never_replaces_a_file_of_another_kind(office, name):
    with pytest.raises(UsageError, match="is not an earlier backup"):
        snapshot.write(office.home, office.home.root / name)
    assert not zipfile.is_zipfile(office.home.root / name)


@pytest.mark.parametrize("name", ["thesis.docx", "photos.zip"])
def test_a_backup_never_replaces_a_zip_file_that_is_not_a_backup(office, tmp_path, name):
    with zipfile.ZipFile(file := tmp_path / name, "w") as archive:
        archive.writestr("word/document.xml", "Chapter 1")
    before = file.read_bytes()
    with pytest.raises(UsageError, match="is not an earlier backup"):
        snapshot.write(office.home, file)
    assert file.read_bytes() == before


def test_a_backup_replaces_an_empty_file_or_an_earlier_backup(office, tmp_path):
    (file := tmp_path / "b.zip").touch()
    for text in ("first", "second"):
        (office.workspace / "a.txt").write_text(text)
        snapshot.write(office.home, file)
        with zipfile.ZipFile(file) as archive:
            assert archive.read("workspace/a.txt").decode() == text


def test_a_damaged_store_is_named(tmp_path):
    (tmp_path / "office.db").write_text("not a store" * 100)
    with pytest.raises(OfficeError, match="Cannot copy the store"):
        snapshot.write(Home(tmp_path, tmp_path / "config.json"), tmp_path / "b.zip")


def test_a_backup_with_no_store_is_not_restored(tmp_path):
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr(snapshot.MANIFEST, '{"live": false}')
    with pytest.raises(UsageError, match="damaged"):
        snapshot.restore(tmp_path / "b.zip", Home(tmp_path / "new", tmp_path / "new" / "config.json"))


def test_a_live_backup_that_is_moved_twice_still_resends_nothing(office, tmp_path):
    office.platform.respond = lambda message: Answer(status=503)
    office.say("one")
    for _ in range(2):
        snapshot.write(office.home, tmp_path / "b.zip")
        office.stop()
        move_house(office, tmp_path / "b.zip")
    office.platform.respond = lambda message: None
    [held] = office.start().sent()
    assert "1 message that was on the way" in held.text


def test_a_workspace_that_is_left_out_is_named(office, tmp_path):
    office.restart(workspace=str(tmp_path / "elsewhere"))
    assert "elsewhere is outside the home folder" in office.run("backup", tmp_path / "b.zip").stderr


def test_a_backup_made_by_hand_is_not_pruned(office):
    snapshot.write(office.home, mine := office.home.root / "backups" / "2020-01-01-mine.zip")
    office.advance(minutes(6), at_least=60)
    assert sorted(file.name for file in mine.parent.iterdir()) == [mine.name, "2026-10-20-nightly.zip"]


def test_steps_and_tasks_that_may_have_run_since_a_live_backup_wait_to_be_asked_for(office, tmp_path):
    office.model.respond = echo
    run(office, "- {id: a, desc: draft}\n- {id: b, wait: 1h, depends_on: a}\n- {id: c, desc: order, depends_on: b}")
    run(office, "- {id: later, wait: 5h, desc: follow up}")
    office.call("schedule", message="pay the rent", delay_seconds=1800, task=True)
    office.call("schedule", message="read the meter", cron_expr="30 * * * *", task=True)
    office.call("schedule", message="book a table", delay_seconds=hours(5), task=True)
    office.call("schedule", message="send the invoice", cron_expr="45 9 20 * *", task=True)
    snapshot.write(office.home, tmp_path / "b.zip")
    office.stop()
    shutil.rmtree(office.home.root)
    snapshot.restore(tmp_path / "b.zip", office.home)
    asked = len(office.model.requests)
    office.restart(after=hours(2))
    plan, task, monthly = (message.text for message in office.sent(since_restart=True))
    assert "holding them: b, c. To run them, tell me to go on with plan 1." in plan
    assert task.endswith("pay the rent") and monthly.endswith("send the invoice")
    assert office.model.requests[asked:] == []
    assert office.query("SELECT id FROM plans WHERE running") == [(2,)]
    [(meter, due), (table, _), _] = office.query("SELECT message, due FROM jobs ORDER BY id")
    assert (meter, table, 0 < due - office.clock.now() <= hours(1)) == ("read the meter", "book a table", True)
    call(office, "execute_step", plan="1")
    assert tasks(office) == ["draft", "order"]


def test_a_step_and_a_task_that_were_running_in_a_live_backup_are_held_too(office, tmp_path):
    run(office, "- {id: a, wait: 10m, desc: order}\n- {id: b, desc: pay, depends_on: a}")
    office.call("schedule", message="read the meter", cron_expr="*/10 * * * *", task=True)
    gates = [office.model.holds(), office.model.holds()]
    office.clock.advance(minutes(10))
    assert all(gate.reached.wait(20) for gate in gates)
    snapshot.write(office.home, tmp_path / "b.zip")
    office.stop()
    shutil.rmtree(office.home.root)
    snapshot.restore(tmp_path / "b.zip", office.home)
    asked = len(office.model.requests)
    [held] = office.restart(after=hours(1)).sent(since_restart=True)
    assert ("holding them: a, b." in held.text, office.model.requests[asked:]) == (True, [])


@pytest.fixture
def old(tmp_path):
    """A home folder with no daemon."""
    (tmp_path / "old" / "workspace").mkdir(parents=True)
    store.Store(tmp_path / "old" / "office.db").close()
    return Home(tmp_path / "old", tmp_path / "old" / "config.json")


def restore_beside(home, file):
    new = Home(home.root.with_name("new"), home.root.with_name("new") / "config.json")
    backups.restore(new, Namespace(file=file))
    return new


def test_names_in_any_encoding_dates_and_folder_modes_come_back(old, tmp_path):
    folder = old.root / "workspace" / os.fsdecode("资料".encode("gbk"))
    folder.mkdir(0o710)
    for name in ("张三", "李四", "王五"):
        (folder / os.fsdecode(name.encode("gbk"))).write_text(name)
    (old.root / "workspace" / ".backup-20250101").mkdir()
    for path in old.root.glob("workspace/**/*"):
        os.utime(path, (1.6e9, 1.6e9))

    def contents(home):
        return {
            path.relative_to(home.root): (
                path.stat().st_mode,
                path.stat().st_mtime,
                path.is_file() and path.read_text(),
            )
            for path in home.root.glob("workspace/**/*")
        }

    snapshot.write(old, tmp_path / "b.zip")
    assert contents(restore_beside(old, tmp_path / "b.zip")) == contents(old)


def forbid(monkeypatch, owner, function, name):
    """As root, no mode would do it."""
    real = getattr(owner, function)

    def guarded(*arguments, **options):
        if path := next((given for given in arguments if str(given).endswith(name)), None):
            raise PermissionError(13, "Permission denied", str(path))
        return real(*arguments, **options)

    monkeypatch.setattr(owner, function, guarded)


def test_what_cannot_be_read_is_named_and_costs_nothing_else(office, tmp_path, monkeypatch, capsys):
    (office.workspace / "shut").mkdir()
    for name in ("locked.txt", "open.txt"):
        (office.workspace / name).write_text(name)
    with monkeypatch.context() as patch:
        forbid(patch, os, "scandir", "/shut")
        forbid(patch, zipfile.ZipFile, "write", "/locked.txt")
        with pytest.raises(OfficeError, match=r"not whole.*\n  workspace/locked.txt\n  workspace/shut$"):
            backups.backup(office.home, Namespace(file=tmp_path / "b.zip"))
        office.advance(minutes(6), at_least=60)
    [finding] = backups.Nightly(office.daemon).check("en")
    assert (finding.level, "workspace/locked.txt, workspace/shut" in finding.text) == ("warning", True)
    assert (restore_beside(office.home, tmp_path / "b.zip").root / "workspace" / "open.txt").exists()
    assert "workspace/shut" in capsys.readouterr().err


def test_a_workspace_named_by_its_full_path_follows_the_restore(old, tmp_path):
    old.config_file.write_text(json.dumps({"port": 1, "workspace": str(old.root / "workspace")}))
    snapshot.write(old, tmp_path / "b.zip")
    new = restore_beside(old, tmp_path / "b.zip")
    assert json.loads(new.config_file.read_text()) == {"port": 1, "workspace": "workspace"}


def test_a_backup_with_the_first_manifest_restores_and_warns_of_a_workspace_elsewhere(old, tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr(snapshot.MANIFEST, '{"version": "1.0.0", "live": true}')
        archive.write(old.store_file, "office.db")
        archive.writestr("config.json", json.dumps({"workspace": str(old.root / "workspace")}))
    assert restore_beside(old, tmp_path / "b.zip").store_file.exists()
    assert f"{old.root}/workspace, outside this home folder" in capsys.readouterr().err


def test_a_volumes_lost_and_found_hinders_neither_backup_nor_restore(old, tmp_path, monkeypatch):
    for folder in (old.root, old.root / "workspace", tmp_path / "new"):
        (folder / "lost+found").mkdir(parents=True)
    (kept := tmp_path / "new/lost+found/#12").touch()
    with monkeypatch.context() as patch:
        forbid(patch, os, "scandir", "/lost+found")
        assert snapshot.write(old, tmp_path / "b.zip") == []
    assert restore_beside(old, tmp_path / "b.zip").store_file.exists() and kept.exists()


def test_a_workspace_that_always_lay_outside_stays_without_a_warning(old, tmp_path, capsys):
    old.config_file.write_text(config := json.dumps({"workspace": str(tmp_path / "elsewhere")}))
    snapshot.write(old, tmp_path / "b.zip")
    assert (restore_beside(old, tmp_path / "b.zip").config_file.read_text(), capsys.readouterr().err) == (config, "")
