"""The owner's shell. The rest of the admin group comes with its features: health, the archive, MCP, custom tools."""

from typing import Annotated

from office.chat.turn import Turn
from office.core.text import fenced, shorten
from office.core.words import Phrase
from office.toolkit.limits import MAX_OUTPUT, MAX_SECONDS
from office.toolkit.sandbox import Sandbox
from office.toolkit.tool import OutcomeUnknown, Result, tool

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
        env={"TZ": turn.person.zone.key},
        read_only=turn.workspace.instruction_paths() if turn.journal.read_outside else [],
    )
    output = b"\n".join(filter(None, [finished.stdout, finished.stderr])).decode(errors="replace").rstrip()
    if network:
        turn.journal.mark_read_outside()
    if finished.timed_out:
        raise OutcomeUnknown(
            f"It was stopped after {seconds} s (timeout goes up to {MAX_SECONDS}). Its output:\n{output}"
        )
    if finished.overflowed:
        raise OutcomeUnknown(
            f"It was stopped after printing {MAX_OUTPUT:,} bytes. Send output to a file. It began:\n{output}"
        )
    shown = shorten(command.replace("`", "'"), 60)
    # A status other than 0 is often an answer, as with grep, so it is no failure of the tool. It backs no claim.
    if finished.status:
        receipt = EXITED(turn.language, command=shown, status=finished.status)
        return Result(f"Exit status {finished.status}.\n{output}", receipt, outside_text=network)
    receipt = RAN(turn.language, command=shown)
    return Result(output or "Done, with no output.", receipt, ("saved", "changed"), outside_text=network)
