"""Runs a command in bubblewrap, where it sees the system's programs and its workspace, and nothing else."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from office.core import children
from office.core.errors import OfficeError
from office.core.text import shorten
from office.toolkit import limits

SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin"
SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
# Not the whole of /etc: root needs no capability to read its own files, such as shadow and private keys.
ETC = (
    *("alternatives", "fonts", "group", "ld.so.cache", "localtime", "mime.types", "os-release", "passwd"),
    *("hosts", "nsswitch.conf", "protocols", "resolv.conf", "services"),
    *("ca-certificates", "crypto-policies", "pki/ca-trust", "pki/tls/cert.pem", "pki/tls/certs"),
    *("ssl/cert.pem", "ssl/certs", "ssl/openssl.cnf"),
)

NOT_LINUX = "The sandbox needs Linux. To get one, run xiaowang in a Linux virtual machine."
NOT_INSTALLED = "bubblewrap is not installed. Run `sudo apt-get install bubblewrap`, or the same with dnf or pacman."
BLOCKED = (
    "bubblewrap does not work here ({reason}). It needs user namespaces. On Ubuntu 24.04 and later, give bwrap an "
    "AppArmor profile that allows `userns`; elsewhere, see that the sysctls user.max_user_namespaces and "
    "kernel.unprivileged_userns_clone are not 0. Most containers block them: run xiaowang on the host instead."
)


class Sandbox:
    """`hidden` paths cannot be read wherever they are, but for a workspace or a `read_only` path inside them.

    `contained` says that the daemon has a container to itself, which is then the sandbox.
    """

    def __init__(self, hidden: Sequence[Path], contained: bool = False) -> None:
        self._hidden = hidden
        self._contained = contained

    @property
    def available(self) -> bool:
        return not self.advice

    @cached_property
    def advice(self) -> str:
        """Why there is no sandbox and how to get one; empty when there is one."""
        if self._contained:
            return ""
        if sys.platform != "linux":
            return NOT_LINUX
        if not shutil.which("bwrap"):
            return NOT_INSTALLED
        with TemporaryDirectory() as folder:
            trial = children.run([*self._bubblewrap(Path(folder).resolve()), sys.executable, "-ISc", ""], seconds=30)
        reason = shorten(trial.stderr.decode(errors="replace"), 200) or f"exit status {trial.status}"
        return BLOCKED.format(reason=reason) if trial.status else ""

    def run(
        self,
        command: Sequence[str],
        workspace: Path,
        *,
        seconds: float,
        network: bool = False,
        cancel: Event | None = None,
        stdin: bytes = b"",
        env: Mapping[str, str] | None = None,
        read_only: Sequence[Path] = (),
    ) -> children.Finished:
        """Where no sandbox is `available` only the limits hold, so get approval first. Raises Cancelled.

        Paths are the same inside as outside. `read_only` paths that do not exist are left out.
        """
        command = limits.limited(command)
        path = os.environ.get("PATH", SYSTEM_PATH)
        own = {"HOME": str(workspace.resolve())}
        if self.available and not self._contained:
            command = [*self._bubblewrap(workspace.absolute(), network, read_only), *command]
            path = SYSTEM_PATH
            own |= {"TMPDIR": "/tmp", "LANG": "C.UTF-8", "LC_ALL": "C.UTF-8"}
        return children.run(
            command,
            cwd=workspace,
            env={**own, "PATH": f"{Path(sys.executable).parent}:{path}", **(env or {})},
            stdin=stdin,
            cancel=cancel,
            seconds=seconds,
            max_output=limits.MAX_OUTPUT,
            excess=limits.excess,
        )

    @cached_property
    def _usage(self) -> bytes:
        """Tells which options this bubblewrap has: Ubuntu 22.04, and so a Jetson, has an old one."""
        return children.run(["bwrap", "--help"], seconds=30).stdout

    def _bubblewrap(self, workspace: Path, network: bool = False, read_only: Sequence[Path] = ()) -> list[str]:
        size = ["--size", str(limits.MAX_TMP)] if b"--size" in self._usage else []
        return [
            *(shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"),
            *(["--unshare-user", "--disable-userns"] if b"--disable-userns" in self._usage else []),
            *(["--share-net"] if network else []),
            *("--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/tmp", *size, "--tmpfs", "/dev/shm"),
            *_mounts(workspace, [*_system(), *read_only], [path.resolve() for path in self._hidden]),
            *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
            *("--chdir", str(workspace.resolve()), "--"),
        ]


def _system() -> Iterator[Path]:
    """What programs need in order to run, the daemon's own Python among them."""
    yield from map(Path, SYSTEM)
    yield from (Path("/etc", name) for name in ETC)
    for prefix in (sys.prefix, sys.base_prefix):  # in parts, since a prefix can be a folder with other things in it
        yield from (
            Path(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg", "ssl/cert.pem", "ssl/cacert.pem")
        )
    python = Path(sys.executable)
    while python.is_symlink():
        python = Path(os.path.normpath(python.parent.resolve() / python.readlink()))
        yield python


def _mounts(workspace: Path, read_only: Sequence[Path], hidden: Sequence[Path]) -> list[str]:
    """Each thing is mounted once, at its real path, so that one cover hides a secret under all of its names."""
    root = workspace.resolve()
    if root in hidden:
        raise OfficeError(f"The workspace cannot be the home folder, {root}. Set `workspace` to a folder of its own.")
    names = [path.absolute() for path in read_only if path.exists()]
    # A command may have left a link in the workspace, and that must not bring its target in.
    names = [name for name in names if not _within(name, [workspace, root]) or _within(name.resolve(), [root])]
    mounts: dict[Path, list[str | Path]] = {path: ["--ro-bind", path, path] for path in map(Path.resolve, names)}
    mounts.setdefault(root, ["--bind", root, root])
    covered = [path for path in hidden if path.exists() and _within(path, list(mounts))]
    for path in covered:
        mounts[path] = ["--tmpfs", path] if path.is_dir() else ["--ro-bind", os.devnull, path]
    # A mount point cannot be renamed. Any other folder could be, taking a protected path out from under its mount.
    protected = [path for path, step in mounts.items() if path.is_relative_to(root) and step[0] != "--bind"]
    for folder in {parent for path in protected for parent in path.parents}:
        if root in folder.parents and not _within(folder, protected):
            mounts[folder] = ["--bind", folder, folder]
    for name in sorted([workspace, *names]):
        if not _within(name, list(mounts)) and ".." not in name.parts:
            mounts[name] = ["--symlink", name.resolve(), name]
    steps = [mounts[path] for path in sorted(mounts)]
    steps += [["--remount-ro", path] for path in covered if path.is_dir()]
    return [str(word) for step in steps for word in step]


def _within(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)
