"""The tools with which the agent examines itself."""

from typing import Annotated, Literal

from office.chat.turn import Turn
from office.core.health import Finding
from office.core.text import shorten
from office.core.words import counted
from office.daemon import Office
from office.health.audit import audits
from office.health.doctor import Doctor, examine, report
from office.toolkit.profiles import Profile
from office.toolkit.tool import Result, ToolError, tool

HEALTH: tuple[Profile, ...] = ("default", "scheduler", "diagnostic")
FROM_CHECKS = {"sessions": "session", "jobs": "jobs"}
"""The audits that are health checks, and how their subjects begin."""


@tool(group="admin", owner_only=True, profiles=HEALTH)
def self_check(office: Office, doctor: Doctor) -> Result:
    """Check your own health, and mend what is safe to mend."""
    mended = doctor.mend()
    return Result("\n".join([*mended, report(examine(office, "en"))]), deeds=("changed",) if mended else ())


@tool(group="admin", owner_only=True, profiles=HEALTH)
def diagnose(turn: Turn, office: Office, target: Literal["session", "mcp", "errors", "all"]) -> str:
    """Look closely at this conversation, the MCP servers, or the log's errors."""
    findings = [item for item in examine(office, "en") if target == "all" or item.subject.startswith(target)]
    details = _session(turn, office) if target in ("session", "all") else []
    return "\n".join([report(findings) or "No MCP server is configured.", *details])


@tool(group="admin", owner_only=True, profiles=HEALTH)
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
        f"This conversation: {counted(len(window), 'message')}, {size:,} bytes. "
        f"Loaded tools: {', '.join(groups) or 'none'}.",
        *(f"Recently {row['state']}: {row['tool']}. {shorten(row['text'], 200)}" for row in failures),
    ]
