"""`code_audit`: a deeper look at the installation than the daily checks take. It reads, and runs no custom tool."""

import ast
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from office import CODE_ROOT
from office.core import children, config
from office.core.clock import DAY
from office.core.errors import OfficeError
from office.core.health import Finding
from office.core.home import Home
from office.core.words import counted
from office.daemon import Office
from office.health.checks import MIB

SIZES = "health:sizes"
FAST_GROWTH = 100 * MIB
STALE_DAYS = 90
RISKY_CALLS = {
    r"eval|exec|compile|__import__": "runs text as code",
    r"os\.(system|popen|exec\w+)|subprocess\.get(status)?output": "runs a shell or replaces the process",
    r"(pickle|marshal)\.loads?|yaml\.(unsafe_)?load": "runs what it deserialises",
    r"shutil\.rmtree": "deletes a whole folder",
    r"ctypes\..+": "calls native code",
}
RISKY_KEYWORDS = {"shell=True": "hands text to a shell", "verify=False": "does not check certificates"}
KEY = r"\b(sk-[\w-]{16,}|gh[pousr]_\w{20,}|AKIA[A-Z0-9]{16}|\d{8,}:[\w-]{30,})"

Audit = Callable[[Office], Iterator[Finding]]


def audits() -> dict[str, Audit]:
    """Each yields only what is worth saying. `sessions` and `jobs` come from the health checks."""
    return {
        "syntax": _syntax,
        "config": _config,
        "permissions": _permissions,
        "tools": _tools,
        "disk": _disk,
        "processes": _processes,
        "git": _git,
        "stale": _stale,
        "risky": _risky,
    }


def exposed(home: Home) -> list[Path]:
    """What holds keys and can be opened by other users."""
    private = (home.root, home.config_file, home.root / "console_token")
    return [file for file in private if file.exists() and file.stat().st_mode & 0o077]


def is_ours(file: Path) -> bool:
    return file.stat().st_uid == os.getuid() and os.access(file, os.W_OK) and not file.is_symlink()


def leftovers(home: Home, before: float) -> list[Path]:
    """The drafts of atomic writes that a crash cut off."""
    drafts = (item for item in _files(home.root) if re.fullmatch(r"\.[0-9a-f]{12}\.tmp", item[0].name))
    return [file for file, facts in drafts if facts.st_mtime < before]


def record_size(office: Office) -> None:
    """One point a day, for a week."""
    sample = [office.clock.now(), sum(facts.st_size for _, facts in _files(office.home.root))]
    office.store.put(SIZES, [*office.store.get(SIZES, [])[-6:], sample])


def _syntax(office: Office) -> Iterator[Finding]:
    for file in _custom_tools(office):
        try:
            compile(file.read_bytes(), file.name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, OSError, RecursionError) as error:
            yield Finding("syntax", "failure", f"{file.name} does not compile: {error}.", "Rewrite it, or remove it.")


def _risky(office: Office) -> Iterator[Finding]:
    for file in _custom_tools(office):
        with suppress(SyntaxError, ValueError, OSError, RecursionError):
            for line, risk in sorted(_risks(ast.parse(file.read_bytes()))):
                yield Finding("risky", "warning", f"{file.name}:{line} {risk}.", "Read it, and rewrite it if in doubt.")


def _risks(tree: ast.Module) -> Iterator[tuple[int, str]]:
    origins = {
        alias.asname or alias.name: f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            first, dot, rest = ast.unparse(node.func).partition(".")
            name = origins.get(first, first) + dot + rest
            yield from ((node.lineno, f"{risk} ({name})") for c, risk in RISKY_CALLS.items() if re.fullmatch(c, name))
        elif isinstance(node, ast.keyword) and (written := ast.unparse(node)) in RISKY_KEYWORDS:
            yield node.lineno, f"{RISKY_KEYWORDS[written]} ({written})"
        elif isinstance(node, ast.Constant) and re.search(KEY, str(node.value)):
            yield node.lineno, "holds what looks like a key"


def _config(office: Office) -> Iterator[Finding]:
    try:
        on_disk = config.load(office.home.config_file, type(office.settings))
    except OfficeError as error:
        yield Finding("config", "failure", str(error), "Mend it before the next restart, which would fail.")
        return
    if on_disk != office.settings:
        yield Finding("config", "warning", "The config has changed since the start.", "Restart to apply it.")


def _permissions(office: Office) -> Iterator[Finding]:
    for file in exposed(office.home):
        yield Finding("permissions", "warning", f"Other users have access to {file}.", f"Run: chmod go-rwx {file}")


def _tools(office: Office) -> Iterator[Finding]:
    toolbox = office.toolbox
    tools = [*toolbox.built_in().values(), *(item for source in toolbox.sources for item in source())]
    for name, count in Counter(item.name for item in tools).items():
        if count > 1:
            yield Finding(
                "tools", "warning", f"{count} tools are called {name}; only one is used.", "Rename the others."
            )
    for item in tools:
        if not re.fullmatch(r"[\w-]{1,64}", item.name, re.ASCII) or not item.description:
            yield Finding("tools", "warning", f"{item.name} has a bad name or no description.", "Give it both.")
    yield Finding("tools", "ok", f"{len(tools)} tools are registered.")


def _disk(office: Office) -> Iterator[Finding]:
    root = office.home.root
    sizes: Counter[str] = Counter()
    for file, facts in _files(root):
        sizes[file.relative_to(root).parts[0]] += facts.st_size
    largest = ", ".join(f"{name} {size / MIB:,.1f}" for name, size in sizes.most_common(4))
    then, before = office.store.get(SIZES, [[office.clock.now(), sizes.total()]])[0]
    growth = (sizes.total() - before) / max((office.clock.now() - then) / DAY, 1)
    text = f"The home folder is {sizes.total() / MIB:,.1f} MiB ({largest}), and grows {growth / MIB:,.1f} MiB a day."
    yield (
        Finding("disk", "warning", text, "Clear out the largest.")
        if growth > FAST_GROWTH
        else Finding("disk", "ok", text)
    )


def _processes(office: Office) -> Iterator[Finding]:
    import psutil

    daemon, lines = psutil.Process(), []
    for child in daemon.children(recursive=True):
        with suppress(psutil.Error):
            if child.status() in (psutil.STATUS_ZOMBIE, psutil.STATUS_STOPPED):
                text = f"The child {child.name()} ({child.pid}) is {child.status()}."
                yield Finding("processes", "warning", text, "If it stays so, restart the daemon.")
            lines.append(f"{child.name()} {child.memory_info().rss / MIB:.0f} MiB")
    own = f"{daemon.num_threads()} threads and {daemon.num_fds()} open files"
    yield Finding("processes", "ok", f"The daemon has {own}. Its children: {', '.join(lines) or 'none'}.")


def _git(office: Office) -> Iterator[Finding]:
    if not (CODE_ROOT / ".git").exists():
        yield Finding("git", "ok", "This is an installed copy, not a git checkout.")
        return
    try:
        status = children.run(["git", "--no-optional-locks", "status", "-sb"], cwd=CODE_ROOT, seconds=20)
    except children.MissingProgram as error:
        yield Finding("git", "warning", str(error), "Install git.")
        return
    branch, *changed = status.stdout.decode(errors="replace").splitlines() or [""]
    if status.status:
        yield Finding("git", "warning", "git cannot read the checkout.", f"Run git status in {CODE_ROOT}.")
    elif changed:
        names = ", ".join(line[3:] for line in changed[:5])
        text = f"The checkout has {counted(len(changed), 'uncommitted change')}: {names}."
        yield Finding("git", "warning", text, "Commit or discard them before an update.")
    else:
        yield Finding("git", "ok", f"The checkout is clean, on {branch[3:]}.")


def _stale(office: Office) -> Iterator[Finding]:
    now = office.clock.now()
    if drafts := leftovers(office.home, now - DAY):
        text = f"{counted(len(drafts), 'half-written file')} left."
        yield Finding("stale", "warning", text, "self_check removes them.")
    folders = [person.workspace.root / "received" for person in office.people.known()]
    old = [
        facts.st_size for folder in folders for _, facts in _files(folder) if facts.st_mtime < now - STALE_DAYS * DAY
    ]
    if old:
        text = f"Over {STALE_DAYS} days old: {counted(len(old), 'received file')}, of {sum(old) / MIB:,.1f} MiB."
        yield Finding("stale", "warning", text, "Delete those that nobody needs from received/.")


def _custom_tools(office: Office) -> list[Path]:
    return sorted((office.home.root / "custom_tools").glob("*.py"))


def _files(root: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Links are not followed."""
    for folder, _, names in os.walk(root):
        for name in names:
            with suppress(FileNotFoundError):
                yield (file := Path(folder, name)), file.lstat()
