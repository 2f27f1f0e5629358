import signal
import subprocess
import sys
from threading import Event, Thread

import psutil
import pytest

from office import CODE_ROOT
from office.core import children
from office.core.children import Child, MissingProgram
from office.core.errors import Cancelled, OfficeError
from tests.harness import wait_until
from tests.processes import sleepers, unique_seconds


def shell(script, **options):
    return children.run(["sh", "-c", script], **{"seconds": 30, **options})


def test_a_run_gives_back_the_status_and_both_streams():
    finished = shell("cat; echo oops >&2; exit 3", stdin=b"x" * 300_000)
    assert finished == children.Finished(3, b"x" * 300_000, b"oops\n", timed_out=False, overflowed=False)


def test_input_that_is_never_read_is_no_error():
    assert shell("echo done", stdin=b"x" * 1_000_000).stdout == b"done\n"


def test_a_child_gets_its_own_variables_and_none_of_the_daemons(monkeypatch):
    monkeypatch.setenv("API_KEY", "daemon's")
    assert shell('echo "$API_KEY|$OWN"', env={"OWN": "its"}).stdout == b"|its\n"


def test_a_group_dies_with_its_leader():
    mark = unique_seconds()
    child = Child(["sh", "-c", f"sleep {mark} & read _"], stdin=subprocess.PIPE)
    wait_until(lambda: sleepers(mark))
    child.process.stdin.close()
    assert child.ended.wait(20)
    wait_until(lambda: not sleepers(mark))


@pytest.mark.parametrize("first", ["", "trap '' TERM INT HUP; kill 0; kill -INT 0; kill -HUP 0;"])
def test_a_group_dies_with_a_parent_that_is_killed(first):
    mark = unique_seconds()
    command = ["sh", "-c", f"{first} sleep {mark} & sleep {mark}"]
    script = f"from office.core.children import Child; Child({command!r}).ended.wait()"
    with subprocess.Popen([sys.executable, "-c", script], cwd=CODE_ROOT) as parent:
        wait_until(lambda: len(sleepers(mark)) == 2)
        parent.kill()
    wait_until(lambda: not sleepers(mark))


def test_a_child_outlives_the_thread_that_started_it():
    started = []
    thread = Thread(target=lambda: started.append(Child(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)))
    thread.start()
    thread.join()
    assert started[0].process.communicate(b"alive")[0] == b"alive"


def test_a_program_that_waits_for_all_its_children_does_not_wait_for_the_watcher():
    assert b"ChildProcessError" in children.run([sys.executable, "-c", "import os; os.wait()"], seconds=20).stderr


@pytest.mark.parametrize(("on_term", "grace", "status"), [("exit 7", 20, 7), ("", 0.1, -signal.SIGKILL)])
def test_stopping_asks_first_and_then_kills(on_term, grace, status):
    mark = unique_seconds()
    child = Child(["sh", "-c", f"trap '{on_term}' TERM; sleep {mark} & wait"])
    wait_until(lambda: sleepers(mark))
    child.stop(grace)
    assert child.process.returncode == status
    wait_until(lambda: not sleepers(mark))


def test_a_run_ends_at_its_time_limit():
    assert shell("sleep 59", seconds=0.2).timed_out


@pytest.mark.parametrize(("script", "overflowed"), [("yes", True), ("yes | head -c 1000", False)])
def test_a_run_ends_past_its_output_limit(script, overflowed):
    finished = shell(script, max_output=1000)
    assert (finished.stdout, finished.overflowed, finished.timed_out) == (b"y\n" * 500, overflowed, False)


def test_cancelling_ends_the_group():
    mark, cancel = unique_seconds(), Event()
    Thread(target=lambda: (wait_until(lambda: sleepers(mark)), cancel.set())).start()
    with pytest.raises(Cancelled):
        shell(f"sleep {mark} & wait", cancel=cancel)
    wait_until(lambda: not sleepers(mark))


def test_what_is_already_cancelled_never_starts(tmp_path):
    cancel = Event()
    cancel.set()
    with pytest.raises(Cancelled):
        shell("touch ran", cwd=tmp_path, cancel=cancel)
    assert not (tmp_path / "ran").exists()


def test_a_missing_program_is_named():
    with pytest.raises(MissingProgram, match="no-such-program"):
        Child(["no-such-program"])


@pytest.mark.parametrize("script", ["echo \0", "x" * 5_000_000], ids=["NUL", "long"])
def test_a_command_that_cannot_start_is_a_readable_error(script):
    with pytest.raises(OfficeError, match="could not be started"):
        shell(script)


def test_runs_leave_no_descriptors_open():
    before = psutil.Process().num_fds()
    for _ in range(5):
        shell("true")
    wait_until(lambda: psutil.Process().num_fds() <= before)


def test_our_own_modules_run_from_any_folder(tmp_path):
    (tmp_path / "office.py").write_text("raise SystemExit('the wrong office')")
    assert children.run(children.python_module("office.core.errors"), cwd=tmp_path, seconds=30).status == 0


def test_our_own_modules_come_before_another_installed_version(tmp_path):
    (tmp_path / "office.py").write_text("raise SystemExit('the wrong office')")
    command = children.python_module("office.core.errors")
    assert children.run(command, env={"PYTHONPATH": str(tmp_path)}, seconds=30).status == 0
