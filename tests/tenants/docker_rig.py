"""A real Docker Engine: the image that the tests run, and a router whose containers have a label of their own."""

import fcntl
import json
import secrets
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir

from office import CODE_ROOT
from office.tenants.engine import LABEL
from tests.harness import wait_until
from tests.tenants.rig import RouterStage

BASE = "xiaowang-base"
BUILD_ARGUMENTS = {"BASE": BASE, "EXTRAS": "", "PACKAGES": ""}


def docker(*arguments, check=True):
    done = subprocess.run(["docker", *map(str, arguments)], capture_output=True, text=True)
    assert not (check and done.returncode), f"{done.stdout[-2000:]}\n{done.stderr[-2000:]}"
    return done.stdout.strip()


def has_engine():
    return bool(shutil.which("docker") and docker("version", "--format", "{{.Server.Version}}", check=False))


def build_image():
    """With no registry. The base and the dependencies take minutes the first time, and are reused after that."""
    tag = f"xiaowang-test:{sha256(str(CODE_ROOT).encode()).hexdigest()[:8]}"
    with Path(gettempdir(), "xiaowang-image.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not docker("images", "-q", BASE):
            subprocess.run([CODE_ROOT / "scripts" / "base-image", BASE], check=True, stdout=subprocess.DEVNULL)
        arguments = [f"--build-arg={name}={value}" for name, value in BUILD_ARGUMENTS.items()]
        docker("build", "--force-rm", "-f", CODE_ROOT / "Dockerfile.example", *arguments, "-t", tag, CODE_ROOT)
    return tag


def new_label():
    return f"test-{secrets.token_hex(4)}"


def labelled(kind, label):
    return docker(kind, "ls", "-q", *(["-a"] if kind == "container" else []), "--filter", f"label={label}").split()


def remove_labelled(label):
    for kind in ("container", "network", "volume"):
        if found := labelled(kind, label):
            docker(kind, "rm", *(["-f"] if kind == "container" else []), *found, check=False)


def inspect(name):
    return json.loads(docker("container", "inspect", name))[0]


class DockerRouter(RouterStage):
    """The router as its own process, so that it can be killed."""

    def __init__(self, folder, image, quiet=False):
        super().__init__(folder)
        self.tenants |= {"image": image, "label": new_label()}
        self.label = f"{LABEL}={self.tenants['label']}"
        self.process, self._stderr = None, subprocess.DEVNULL if quiet else None

    def start(self, tenants=None, **config):
        self.tenants |= tenants or {}
        self.write_config(**config)
        command = [sys.executable, CODE_ROOT / "router.py", "--home", self.home.root]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=self._stderr)

        def announced():
            assert self.process.poll() is None, "the router exited"
            running = self.home.announced()
            return running and running.pid == self.process.pid and running.url

        self.url = wait_until(announced)
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def close(self):
        self.kill()
        remove_labelled(self.label)
        remove_labelled(self.label)  # whatever the engine was still making for the router when that was killed
        super().close()
