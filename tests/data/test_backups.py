import shutil
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from office.core import store
from office.core.errors import OfficeError, UsageError
from office.core.home import Home
from office.data import snapshot
from tests.fakes.server import Answer
from tests.harness import days, hours, minutes, wait_until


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
