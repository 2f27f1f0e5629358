"""The owner's tools for the machine that the daemon runs on."""

from typing import Annotated, Literal

from office.chat.turn import Turn
from office.core.health import Finding
from office.core.text import fenced, shorten
from office.core.words import Phrase
from office.daemon import Office
from office.health.audit import audits
from office.health.doctor import Doctor, examine, report
from office.toolkit.limits import MAX_OUTPUT, MAX_SECONDS
from office.toolkit.profiles import Profile
from office.toolkit.sandbox import Sandbox
from office.toolkit.tool import Result, ToolError, tool

HEALTH: tuple[Profile, ...] = ("default", "scheduler", "diagnostic")
FROM_CHECKS = {"sessions": "session", "jobs": "jobs"}
"""The audits that are health checks, and how their subjects begin."""

WITH_NETWORK = Phrase(
    "run this in the sandbox, with network access, for up to {seconds} s:\n{command}",
    "在沙箱中联网运行以下命令（最多 {seconds} 秒）：\n{command}",
)
UNSANDBOXED = Phrase(
    "run this UNSANDBOXED, for up to {seconds} s. It can reach the network and every file that I can:\n{command}",
    "在【没有沙箱】的情况下运行以下命令（最多 {seconds} 秒），它能联网，也能访问我能访问的所有文件：\n{command}",
)
RAN = Phrase("✓ Ran `{command}`", "✓ 已运行 `{command}`")
EXITED = Phrase("✗ `{command}` exited with status {status}", "✗ `{command}` 退出码 {status}")


@tool(everyday=True, effect="outside", owner_only=True, profiles=("default", "scheduler"))
def exec(
    turn: Turn, sandbox: Sandbox, command: str, timeout: Annotated[int, "Seconds"] = 60, network: bool = False
) -> Result:
    """Run a shell command in the workspace."""
    seconds = min(max(timeout, 1), MAX_SECONDS)
    if network or not sandbox.available:
        question = WITH_NETWORK if sandbox.available else UNSANDBOXED
        turn.require_approval(question(turn.language, seconds=seconds, command=fenced(command)))
    finished = sandbox.run(
        ["/bin/sh", "-c", command],
        turn.workspace.root,
        seconds=seconds,
        network=network,
        cancel=turn.cancel,
        read_only=turn.workspace.instruction_paths() if turn.journal.read_outside else [],
    )
    output = b"\n".join(filter(None, [finished.stdout, finished.stderr])).decode(errors="replace").rstrip()
    if finished.timed_out:
        raise ToolError(f"It was stopped after {seconds} s (timeout can be up to {MAX_SECONDS}). Its output:\n{output}")
    if finished.overflowed:
        raise ToolError(
            f"It was stopped after printing {MAX_OUTPUT:,} bytes. Send output to a file. It began:\n{output}"
        )
    shown = shorten(command.replace("`", "'"), 60)
    # A status other than 0 is often an answer, as with grep, so it is no failure of the tool. It backs no claim.
    if finished.status:
        receipt = EXITED(turn.language, command=shown, status=finished.status)
        return Result(f"Exit status {finished.status}.\n{output}", receipt, outside_text=network)
    receipt = RAN(turn.language, command=shown)
    return Result(output or "Done, with no output.", receipt, ("saved", "changed"), outside_text=network)


@tool(owner_only=True, profiles=HEALTH)
def self_check(office: Office, doctor: Doctor) -> Result:
    """Check your own health, and mend what is safe to mend."""
    mended = doctor.mend()
    return Result("\n".join([*mended, report(examine(office, "en"))]), deeds=("changed",) if mended else ())


@tool(owner_only=True, profiles=HEALTH)
def diagnose(turn: Turn, office: Office, target: Literal["session", "mcp", "errors", "all"]) -> str:
    """Look closely at this conversation, the MCP servers, or the log's errors."""
    findings = [item for item in examine(office, "en") if target == "all" or item.subject.startswith(target)]
    details = _session(turn, office) if target in ("session", "all") else []
    return "\n".join([report(findings) or "No MCP server is configured.", *details])


@tool(owner_only=True, profiles=HEALTH)
def code_audit(office: Office, checks: Annotated[list[str] | None, "Which to run; all by default"] = None) -> str:
    """Audit: syntax, config, permissions, tools, sessions, disk, processes, git, stale, risky, jobs."""
    known = [*audits(), *FROM_CHECKS]
    wanted = [name.strip().lower() for name in checks or []]
    if unknown := [name for name in wanted if name not in (*known, "all")]:
        raise ToolError(f"There is no check {unknown[0]!r}. The checks are: {', '.join(known)}.")
    chosen = known if not wanted or "all" in wanted else wanted
    health = examine(office, "en") if FROM_CHECKS.keys() & chosen else []
    sections = []
    for name in chosen:
        if name in FROM_CHECKS:
            findings = [item for item in health if item.subject.startswith(FROM_CHECKS[name])]
        else:
            findings = list(audits()[name](office))
        sections.append(f"{name}:\n{report(findings or [Finding(name, 'ok', 'Nothing is wrong.')])}")
    return "\n".join(sections)


def _session(turn: Turn, office: Office) -> list[str]:
    session = office.sessions.of(turn.person.id, turn.chat)
    window = office.sessions.window(session)
    size, groups = sum(len(message.text.encode()) for message in window), office.sessions.tool_groups(session)
    failures = office.store.all(
        "SELECT tool, calls.state, text FROM turns JOIN calls ON calls.turn = turns.id"
        " JOIN messages ON messages.turn = turns.id AND call_id = calls.id"
        " WHERE session = ? AND calls.state NOT IN ('ok', 'waiting') ORDER BY messages.id DESC LIMIT 5",
        session,
    )
    return [
        f"This conversation: {len(window)} messages, {size:,} bytes. Loaded tools: {', '.join(groups) or 'none'}.",
        *(f"Recently {row['state']}: {row['tool']}. {shorten(row['text'], 200)}" for row in failures),
    ]
