"""What is particular to each command-line program that can be the model: its flags, its files and its output."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from office.core.children import Finished
from office.models.base import Tokens

SYSTEM = (
    "You are the model of an assistant program, and have no tools of your own. Follow the program's instructions. "
    "Its conversation comes as one JSON object to a line."
)
DENY_EVERY_TOOL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
}


@dataclass(frozen=True)
class Answer:
    text: str
    tokens: Tokens = field(default_factory=Tokens)
    failed: bool = False
    """Then `text` is what it said about that."""
    status: int = 0
    """The HTTP status that its failure stands for, if that is known."""


@dataclass(frozen=True)
class Kind:
    """`{state}` is a folder of the conversation's own, and `{id}` and `{model}` are its id and the model's name."""

    read: Callable[[Finished], Answer]
    """Raises ValueError, TypeError, LookupError or AttributeError for output that is not in its format."""
    flags: dict[str, list[str]] = field(default_factory=dict)
    env: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    """Written into `{state}`."""
    key_variable: str = ""
    reads_at: bool = False
    """It reads the file that an `@path` in the prompt names."""


def _plain(finished: Finished) -> Answer:
    output = finished.stderr if finished.status else finished.stdout
    return Answer(output.decode(errors="replace"), failed=finished.status != 0)


def _gemini(finished: Finished) -> Answer:
    if code := finished.status:
        # It exits with an API error's status, modulo 256.
        status = 401 if code == 41 else code + 256 if code >= 144 else 0
        return Answer(finished.stderr[-4000:].decode(errors="replace"), failed=True, status=status)
    output = _last_object(finished.stdout)
    if output.get("error"):
        return Answer(json.dumps(output["error"]), failed=True)
    counts = [model.get("tokens", {}) for model in output.get("stats", {}).get("models", {}).values()]
    prompt, said, thought, cached = (
        sum(int(count.get(key, 0)) for count in counts) for key in ("prompt", "candidates", "thoughts", "cached")
    )
    return Answer(str(output["response"] or ""), Tokens(prompt, said + thought, cached))


def _claude(finished: Finished) -> Answer:
    if finished.status and not finished.stdout.strip():
        return _plain(finished)
    output = _last_object(finished.stdout)
    text = str(output.get("result") or "")
    if output["is_error"] or finished.status:
        return Answer(text, failed=True, status=int(output.get("api_error_status") or (401 if "/login" in text else 0)))
    fresh, written, cached, said = (
        int(output.get("usage", {}).get(f"{key}_tokens") or 0)
        for key in ("input", "cache_creation_input", "cache_read_input", "output")
    )
    return Answer(text, Tokens(fresh + written + cached, said, cached))


def _last_object(stdout: bytes) -> Any:
    """A launcher may print notices before it."""
    text = stdout.decode(errors="replace")
    return json.JSONDecoder().raw_decode(text, text.rfind("\n{") + 1)[0]


_CONVERSATION = {"model": ["--model", "{model}"], "start": ["--session-id", "{id}"], "resume": ["--resume", "{id}"]}

KINDS = {
    "gemini": Kind(
        _gemini,
        {"always": ["--output-format", "json", "--skip-trust", "--policy", "{state}/no-tools.toml"], **_CONVERSATION},
        {"GEMINI_CLI_HOME": "{state}", "GEMINI_SYSTEM_MD": "{state}/system.md"},
        {"no-tools.toml": DENY_EVERY_TOOL, "system.md": SYSTEM, ".gemini/settings.json": json.dumps(GEMINI_SETTINGS)},
        "GEMINI_API_KEY",
        reads_at=True,
    ),
    "claude": Kind(
        _claude,
        {
            "always": ["-p", "--bare", "--output-format", "json", "--tools", "", "--system-prompt", SYSTEM],
            **_CONVERSATION,
        },
        {"CLAUDE_CONFIG_DIR": "{state}"},
        key_variable="ANTHROPIC_API_KEY",
        reads_at=True,
    ),
    "plain": Kind(_plain),
}
