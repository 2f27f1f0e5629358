"""The real scripts, around a toy project that installs with no network."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from office import CODE_ROOT
from tests.needs import need_program

PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, *_, **__):
    name = "toy-1-py3-none-any.whl"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.writestr("toy.pth", os.getcwd())
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("toy-1.dist-info/entry_points.txt", "[console_scripts]\\nxiaowang = xiaowang:main\\n")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return name
"""
ENTRY = "import os, sys\ndef main():\n    print(os.getcwd(), sys.argv[1:], sys.stdin.read())\n    return 3\n"


def program(folder, name, script=""):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


def library(root, script, **env):
    return subprocess.run(
        ["/bin/sh", "-euc", f'. "{CODE_ROOT}/scripts/lib.sh"; {script}'],
        env={"ROOT": str(root), **env},
        cwd=root,
        capture_output=True,
        text=True,
    )


def test_start_sets_up_once_and_recovers_from_a_move_and_a_failure(tmp_path):
    root = tmp_path / "a checkout"
    shutil.copytree(CODE_ROOT / "scripts", root / "scripts")
    with (root / "scripts" / "lib.sh").open("a") as lib:
        lib.write("RUN_PROGRAMS=\n")
    for name, text in {"pyproject.toml": PROJECT, "backend.py": BACKEND, "xiaowang.py": ENTRY}.items():
        (root / name).write_text(text)
    (root / "constraints.txt").touch()
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "PIP_NO_INDEX": "1"}

    def start():
        command = [root / "scripts" / "start", "chat", "two words"]
        return subprocess.run(command, cwd=tmp_path, env=env, input="typed", capture_output=True, text=True)

    def started():
        result = start()
        assert (result.returncode, result.stdout) == (3, f"{tmp_path} ['chat', 'two words'] typed\n"), result.stderr
        return result.stderr

    assert "Making" in started()
    assert started() == ""

    root = root.rename(tmp_path / "moved")
    assert "Making" in started()

    (root / "pyproject.toml").write_text("broken")
    failed = start()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "could not be installed" in failed.stderr
    (root / "pyproject.toml").write_text(PROJECT)
    assert library(root, 'set_up local,dev ""', **env).stderr.startswith("Installing")
    assert started() == ""

    sound = "venv_is_sound && echo sound"
    assert library(root, sound, **env).stdout == "sound\n"
    (root / ".venv" / "unfinished").touch()
    assert library(root, sound, **env).stdout == ""


class Machine:
    """A PATH of stand-ins, on which apt-get installs a package by making a program of its name."""

    def __init__(self, root, user, sudo=False, online=True):
        self.root, self.bin = root, root / "bin"
        (root / ".venv").mkdir()
        program(self.bin, "id", f"echo {user}")
        program(self.bin, "sudo", '[ "$1" != -n ] || exit 0; echo sudo >>log; exec "$@"' if sudo else "exit 1")
        install = f'for package; do :; done; [ "$1" = update ] || cp "{self.bin}/id" "{self.bin}/$package"'
        program(self.bin, "apt-get", f'echo "$1" >>log; {install if online else "exit 100"}')
        for name in ("cp", "grep", "rm", "sh", "uname"):
            (self.bin / name).symlink_to(shutil.which(name))
        (root / "log").touch()

    def run(self, script='ensure_programs "sh:dash /bin/sh:dash figlet:figlet"', **env):
        return library(self.root, script, PATH=str(self.bin), **env)

    def log(self):
        return (self.root / "log").read_text().split()


@pytest.mark.parametrize(("user", "log"), [(0, "update install"), (1000, "sudo update sudo install")])
def test_a_missing_program_is_installed_by_root_or_with_sudo(tmp_path, user, log):
    machine = Machine(tmp_path, user, sudo=True)
    result = machine.run(CI="true")
    assert (result.returncode, result.stderr, machine.log()) == (0, "Installing figlet.\n", log.split())


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_anyone_else_is_told_the_command_and_in_ci_that_is_a_failure(tmp_path, ci, status):
    machine = Machine(tmp_path, 1000)
    result = machine.run(CI=ci)
    assert (result.returncode, machine.log()) == (status, [])
    assert "sudo apt-get install -y -qq --no-install-recommends figlet\n" in result.stderr


def test_an_install_that_failed_does_not_slow_every_start(tmp_path):
    machine = Machine(tmp_path, 0, online=False)
    assert all("Not installed: figlet" in machine.run().stderr for _ in range(2))
    assert machine.log() == ["update", "install"]


def test_an_old_python_gets_a_newer_one_through_uv(tmp_path):
    machine = Machine(tmp_path, 1000)
    program(machine.bin, "python3", "exit 1")
    program(machine.bin, "uv", 'echo "$@" >>log')
    assert machine.run("make_venv").returncode == 0
    assert machine.log()[-3:] == ["--python", ">=3.11,<3.15", f"{tmp_path}/.venv"]


@pytest.mark.parametrize(("minor", "found"), [(10, ""), (11, "python3\n"), (14, "python3\n"), (15, "")])
def test_only_a_python_that_the_pins_have_wheels_for_is_used(tmp_path, minor, found):
    machine = Machine(tmp_path, 1000)
    pretend = f"import ensurepip, sys, venv; sys.version_info = (3, {minor}, 1)"
    program(machine.bin, "python3", f'exec "{sys.executable}" -c "{pretend}; $2"')
    assert machine.run("find_python").stdout == found


def test_a_python_with_neither_venv_nor_pip_names_the_package(tmp_path):
    machine = Machine(tmp_path, 1000)
    program(machine.bin, "python3", "exit 1")
    result = machine.run("make_venv")
    assert result.returncode == 1
    assert result.stderr.endswith("--no-install-recommends python3-venv\n")


def test_the_scripts_are_sound_posix_shell():
    scripts = [".ci/run", *(file for file in CODE_ROOT.glob("scripts/[a-z]*") if file.suffix != ".py")]
    result = subprocess.run([need_program("shellcheck"), *scripts], cwd=CODE_ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_every_dependency_has_a_pin_that_fits_and_names_no_host():
    lines = (CODE_ROOT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert not any("://" in line for line in lines)
    project = tomllib.loads((CODE_ROOT / "pyproject.toml").read_text())["project"]
    for group in [project["dependencies"], *project["optional-dependencies"].values()]:
        for wanted in map(Requirement, group):
            versions = [
                spec.version for pin in pins if pin.name == canonicalize_name(wanted.name) for spec in pin.specifier
            ]
            assert versions and all(version in wanted.specifier for version in versions), f"{wanted}: run scripts/pin"
