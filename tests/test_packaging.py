"""Installs the project as a user would, into an empty environment, and runs it far from the checkout.

pip fetches the dependencies, so one that is used but not declared shows up here.
"""

import json
import os
import shutil
import subprocess
import sys
import venv
from contextlib import suppress

import httpx
import pytest

from office import CODE_ROOT, __version__
from tests.harness import wait_until
from tests.needs import need, need_program
from tests.ports import free_port


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_") or "SSL" in name}
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.fixture
def source(tmp_path):
    """A repository of the checkout as it stands, changes that are not yet committed included."""
    git = need_program("git")
    need((CODE_ROOT / ".git").exists(), "a git checkout")
    source = tmp_path / "source"
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CODE_ROOT).split("\0"):
        if (CODE_ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CODE_ROOT / name, source / name)
    run(git, "init", cwd=source)
    run(git, "add", ".", cwd=source)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    run(git, *author, "commit", "--no-gpg-sign", "--no-verify", "--message=All", cwd=source)
    return source


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)  # by way of the sdist, which tests that too
    [built] = source.glob("dist/*.whl")
    return built


def git_url(source):
    return f"git+{source.as_uri()}"


def healthy(port):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).status_code == 200


@pytest.mark.parametrize("package", [wheel, pytest.param(git_url, marks=pytest.mark.full)])
def test_an_installation_is_whole_and_serves_outside_the_checkout(package, source, tmp_path):
    environment, home = tmp_path / "environment", tmp_path / "home"
    venv.create(environment, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    run(*pip, "install", "--no-compile", "-c", source / "constraints.txt", package(source), cwd=tmp_path)
    [installed] = environment.glob("lib/python*/site-packages")
    assert files_in(installed / "office") == files_in(source / "office")
    assert {path.name for path in installed.glob("*.py")} >= {path.name for path in source.glob("*.py")}
    starters = files_in(source / "workspace")
    shutil.rmtree(source)

    xiaowang = environment / "bin" / "xiaowang"
    assert __version__ in run(xiaowang, "--version", cwd=tmp_path)

    doctor = subprocess.run([xiaowang, "doctor", "--home", tmp_path / "bare"], capture_output=True, text=True)
    assert (doctor.returncode, "✗ The local model cannot run" in doctor.stdout) == (1, True)

    port = free_port()
    models = {"default": "main", "providers": {"main": {"api_base": f"http://127.0.0.1:{port}/v1", "model": "unused"}}}
    home.mkdir()
    (home / "config.json").write_text(json.dumps({"port": port, "models": models}))
    with subprocess.Popen([xiaowang, "serve", "--home", home], cwd=tmp_path, stdin=subprocess.DEVNULL) as daemon:
        try:
            wait_until(lambda: daemon.poll() is not None or healthy(port))
        finally:
            daemon.terminate()
    assert daemon.returncode == 0
    assert starters and starters <= files_in(home / "workspace")
