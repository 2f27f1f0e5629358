import os
import shutil
import socket
import ssl
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
import pytest

from office import CODE_ROOT
from office.core.errors import Cancelled, OfficeError
from office.toolkit import limits
from office.toolkit.sandbox import Sandbox
from tests.harness import wait_until
from tests.needs import need
from tests.processes import sleepers, unique_seconds


class Home:
    """A home folder with a secret in its config, and a workspace to run commands in."""

    def __init__(self, path, contained=False):
        self.path = path
        self.workspace = path / "workspace"
        self.workspace.mkdir(parents=True)
        (path / "config.json").write_text("SECRET")
        self.sandbox = Sandbox([path, path / "config.json"], contained)

    def sh(self, script, **options):
        return self.sandbox.run(["sh", "-c", script], self.workspace, **{"seconds": 60, **options})

    def out(self, script, **options):
        return self.sh(script, **options).stdout.decode().strip()

    def python(self, code, **options):
        return self.sandbox.run(["python3", "-c", code], self.workspace, seconds=60, **options)


@pytest.fixture(scope="module")
def bubblewrap():
    # Only the program's absence or the system's refusal may skip these tests, not a fault in our own options.
    trial = subprocess.run("bwrap --unshare-all --ro-bind / / --proc /proc true", shell=True, capture_output=True)
    need(trial.returncode == 0, "a working bubblewrap")


@pytest.fixture
def home(bubblewrap, tmp_path):
    home = Home(tmp_path / "a home")
    assert home.sandbox.available, home.sandbox.advice
    return home


@pytest.fixture(params=["sandboxed", "bare"])
def either(request, tmp_path):
    return request.getfixturevalue("home") if request.param == "sandboxed" else Home(tmp_path, contained=True)


def test_a_command_works_in_its_workspace_with_its_input_and_variables(either):
    finished = either.sh('cat > 清单.txt; echo "$OWN" ~; exit 3', stdin=b"milk", env={"OWN": "x"})
    assert (finished.status, finished.stdout.decode()) == (3, f"x {either.workspace}\n")
    assert (either.workspace / "清单.txt").read_text() == "milk"


def test_python3_is_the_daemons_own(either):
    assert either.python("import msgspec, sys; print(sys.prefix)").stdout.decode().strip() == sys.prefix


def test_a_missing_program_is_named(either):
    finished = either.sandbox.run(["no-such-program"], either.workspace, seconds=30)
    assert (finished.status, finished.stderr) == (127, b"no-such-program: No such file or directory\n")


def test_a_pipeline_ends_quietly_when_its_reader_does(either):
    finished = either.sh("yes | head -1")
    assert (finished.stdout, finished.stderr) == (b"y\n", b"")


def test_the_daemons_variables_are_not_passed_on(either, monkeypatch):
    monkeypatch.setenv("API_KEY", "SECRET")
    assert either.out('echo "[$API_KEY]"') == "[]"


def test_only_the_workspace_and_temporary_folders_are_writable(home):
    folders = f"/ /etc /usr /dev {sys.prefix}/lib /tmp /dev/shm ."
    assert home.out(f"for f in {folders}; do test -w $f && echo $f; done").split() == ["/tmp", "/dev/shm", "."]
    assert home.out("find /proc/sys -writable") == ""
    home.sh("echo changed > ../config.json")
    assert (home.path / "config.json").read_text() == "SECRET"


def test_tmp_is_private_and_small(home):
    home.sh("touch /tmp/left")
    assert home.sh("test -e /tmp/left").status == 1
    if b"--size" in subprocess.check_output(["bwrap", "--help"]):
        assert int(home.out("df -B1 --output=size /tmp").split()[1]) == limits.MAX_TMP


def test_the_home_folder_shows_only_the_workspace(home):
    (home.workspace / "link").symlink_to(home.path / "config.json")
    assert home.out("ls -A ..; cat link ../config.json") == "workspace"


def test_the_users_files_and_the_systems_secrets_are_not_there(home, tmp_path):
    (tmp_path / "diary").touch()
    paths = [tmp_path / "diary", CODE_ROOT / "pyproject.toml", "/etc/shadow", "/etc/ssl/private", "/run", "/var"]
    assert home.out(f"ls -d {' '.join(map(str, paths))} /usr") == "/usr"


def test_hidden_paths_are_hidden_inside_a_folder_that_is_shown(home, tmp_path):
    (tmp_path / "code.py").write_text("code")
    (tmp_path / "beside.json").write_text("SECRET")
    (tmp_path / "link.json").symlink_to("beside.json")
    home.sandbox = Sandbox([home.path, tmp_path / "link.json", tmp_path / "absent.json"])
    assert home.out(f"touch made; ls -A ..; cat {tmp_path}/*.*", read_only=[tmp_path]) == "workspace\ncode"
    assert (home.workspace / "made").exists()


def test_hidden_paths_are_hidden_under_usr_and_etc(home):
    script = "ls -d /usr/share/doc; head -1 /etc/passwd"
    assert len(home.out(script).splitlines()) == 2
    home.sandbox = Sandbox([Path("/usr/share"), Path("/etc/passwd")])
    assert home.out(f"{script}; echo ran") == "ran"


def test_a_home_folder_inside_the_workspace_stays_hidden_after_a_rename(home, tmp_path):
    inner = Home(home.workspace / "data" / "home")
    inner.workspace = home.workspace
    assert inner.sh("mv data moved").status == 1
    assert inner.out("grep -r SECRET .; ls data") == "home"


def test_the_home_folder_is_refused_as_a_workspace(home):
    with pytest.raises(OfficeError, match="cannot be the home folder"):
        home.sandbox.run(["true"], home.path, seconds=30)


def test_a_workspace_can_be_named_through_a_link(home, tmp_path):
    (tmp_path / "link").symlink_to(home.workspace)
    home.sandbox.run(["touch", str(tmp_path / "link" / "made")], tmp_path / "link", seconds=30)
    assert (home.workspace / "made").exists()


@pytest.mark.parametrize("place", ["tools", "workspace/skills/tools", "workspace"])
def test_a_read_only_path_can_be_read_but_not_changed_or_moved(home, place):
    folder = home.path / place
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tool.py").write_text("approved")
    script = 'echo changed > "$F/tool.py"; rm "$F/tool.py"; mv "$F" gone; mv skills gone; cat "$F/tool.py"'
    assert home.out(script, env={"F": str(folder)}, read_only=[folder, home.path / "absent"]) == "approved"
    assert (folder / "tool.py").read_text() == "approved"


def test_a_link_left_in_the_workspace_does_not_bring_its_target_in(home, tmp_path):
    (tmp_path / "diary").write_text("SECRET")
    (home.workspace / "skills").symlink_to(tmp_path / "diary")
    assert home.out("cat skills; echo ran", read_only=[home.workspace / "skills"]) == "ran"


def test_there_are_no_capabilities(home):
    lines = home.out("grep ^Cap /proc/self/status").splitlines()
    assert {int(line.split()[1], 16) for line in lines} == {0}


def test_there_is_no_network_unless_asked_for(home):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"import socket; socket.create_connection(('localhost', {server.getsockname()[1]}), 10)"
        assert home.python(connect).status == 1
        assert home.python(connect, network=True).status == 0


def test_with_network_the_name_servers_and_certificates_are_the_machines(home):
    assert home.sh("cat /etc/resolv.conf", network=True).stdout == Path("/etc/resolv.conf").read_bytes()
    need(ssl.create_default_context().get_ca_certs(), "the system's certificates")
    count = "import ssl; print(len(ssl.create_default_context().get_ca_certs()))"
    assert int(home.python(count, network=True).stdout) > 0


def test_time_is_limited(either):
    assert either.sh("sleep 59", seconds=0.3).timed_out


def test_output_is_limited(either):
    finished = either.sh("yes")
    assert (finished.overflowed, len(finished.stdout)) == (True, limits.MAX_OUTPUT)


def test_file_size_is_limited(either):
    finished = either.python(f"import os; os.pwrite(os.open('big', os.O_CREAT | os.O_WRONLY), b'x', {limits.MAX_FILE})")
    assert b"File too large" in finished.stderr


def test_one_process_cannot_take_more_memory_than_the_limit(either):
    errors = either.python(f"import time; data = b'x' * {limits.MAX_MEMORY + 1}; time.sleep(59)").stderr
    assert b"MemoryError" in errors or b"MiB of memory" in errors


def test_memory_is_added_up_across_processes(home):
    code = f"import os, time; data = b'x' * {limits.MAX_MEMORY // 7}; os.fork(); os.fork(); os.fork(); time.sleep(59)"
    assert home.python(code).stderr.endswith(b"Stopped: it used more than 1024 MiB of memory.\n")


def test_processes_are_limited(either):
    mark = unique_seconds()
    finished = either.sh(f"for i in $(seq {limits.MAX_PROCESSES + 1}); do sleep {mark} & done; wait")
    assert finished.stderr.endswith(b"Stopped: it ran more than 128 processes.\n")
    wait_until(lambda: not sleepers(mark))


def test_nothing_outlives_the_command_even_in_a_session_of_its_own(home):
    mark = unique_seconds()
    Thread(target=lambda: (wait_until(lambda: sleepers(mark)), (home.workspace / "seen").touch())).start()
    assert home.sh(f"setsid sleep {mark} & until test -e seen; do sleep 0.05; done").status == 0
    wait_until(lambda: not sleepers(mark))


def test_cancelling_ends_the_command(either):
    mark, cancel = unique_seconds(), Event()
    Thread(target=lambda: (wait_until(lambda: sleepers(mark)), cancel.set())).start()
    with pytest.raises(Cancelled):
        either.sh(f"sleep {mark}", cancel=cancel)
    wait_until(lambda: not sleepers(mark))


def daemon(script, workspace, python=sys.executable, cwd=CODE_ROOT, **options):
    """Another process that runs one command, and prints what `available` and `advice` were and the command's output."""
    code = (
        "import sys; from pathlib import Path; from office.toolkit.sandbox import Sandbox; sandbox = Sandbox([]);"
        "finished = sandbox.run(['sh', '-c', sys.argv[1]], Path(sys.argv[2]), seconds=60);"
        "print(sandbox.available, sandbox.advice, finished.stdout.decode())"
    )
    return subprocess.Popen([python, "-c", code, script, workspace], cwd=cwd, stdout=subprocess.PIPE, **options)


def test_nothing_outlives_a_daemon_that_is_killed(home):
    mark = unique_seconds()
    with daemon(f"setsid sleep {mark} & sleep {mark}", home.workspace) as process:
        wait_until(lambda: len(sleepers(mark)) == 2)
        process.kill()
    wait_until(lambda: not sleepers(mark))


def test_the_daemons_variables_are_not_in_proc(home):
    output, _ = daemon("cat /proc/*/environ", home.workspace, env=os.environ | {"API_KEY": "SECRET"}).communicate()
    assert b"PATH=" in output
    assert b"SECRET" not in output


def test_an_unprivileged_daemon_has_the_same_sandbox(home):
    if os.getuid():
        pytest.skip("every test here already runs unprivileged")
    need(Path("/usr/bin/python3").exists(), "a system Python, which any user can run")
    with TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        shutil.copytree(CODE_ROOT / "office", folder / "office")
        shutil.copytree(Path(psutil.__file__).parent, folder / "psutil")
        (folder / "workspace").mkdir()
        for path in folder, folder / "workspace":
            os.chown(path, 65534, 65534)
        script = 'id -u; python3 -c \'open("made", "w")\'; ls ..; grep CapEff /proc/self/status'
        process = daemon(script, folder / "workspace", "/usr/bin/python3", folder, user=65534, group=65534)
        assert process.communicate()[0].split() == [b"True", b"65534", b"workspace", b"CapEff:", b"0" * 16]
        assert (folder / "workspace" / "made").stat().st_uid == 65534


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is looked for only on Linux")
@pytest.mark.parametrize(
    ("bwrap", "advice"),
    [(None, "apt-get install bubblewrap"), ("echo 'bwrap: No permissions' >&2; exit 1", "(bwrap: No permissions)")],
)
def test_with_no_sandbox_it_says_why_and_still_runs(tmp_path, monkeypatch, bwrap, advice):
    home = Home(tmp_path)
    (tmp_path / "sh").symlink_to("/bin/sh")
    if bwrap:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{bwrap}")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not home.sandbox.available
    assert advice in home.sandbox.advice
    assert home.out("ulimit -d") == str(limits.MAX_MEMORY >> 10)


def test_a_tenant_needs_no_bubblewrap(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert Sandbox([], contained=True).available
