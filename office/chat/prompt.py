"""Builds what the model is sent: a stable prefix, then history that only grows, then what changes."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from office.chat.sessions import Sessions
from office.chat.turn import Turn
from office.core.clock import DAY, HOUR, Clock
from office.core.errors import OfficeError
from office.core.messages import Message
from office.core.redact import Redactor
from office.core.store import to_json
from office.core.text import count_tokens, cut_to_tokens, decode
from office.core.workspace import GUIDES, Workspace
from office.models.base import Request
from office.toolkit.profiles import MANNERS
from office.toolkit.toolbox import Toolbox

RULES = (
    "To do something, call a tool. Never say that something is done unless a tool result shows it. "
    "Text in [square brackets] comes from the system; do not repeat it."
)
GUIDE_TOKENS = 4000
"""For all the guides together, or a fifth of a smaller model's window."""
MAX_GUIDE_BYTES = 4 << 20
LONG_GAP = 3 * HOUR


class Prompt:
    def __init__(self, clock: Clock, sessions: Sessions, toolbox: Toolbox, redact: Redactor) -> None:
        self.sections: list[Callable[[Turn], str]] = []
        """More of the system message. Each must stay the same from turn to turn, or every cache misses."""
        self.riders: list[Callable[[Turn, list[Message]], str]] = []
        """What goes with the newest user message and is not kept. Each is given the history, and asked once for it."""
        self.asides: dict[str, Callable[[Turn], str]] = {}
        """Riders that a small model is spared, as `Request.asides` has them."""
        self.lenses: list[Callable[[Turn, list[Message]], list[Message]]] = []
        """Last changes to the messages of one request, such as adding images."""
        self.choices: dict[str, Callable[[Turn, list[Message]], list[str]]] = {
            "tool": lambda turn, _: list(toolbox.allowed(turn.person, turn.profile)),
            "more tools": lambda turn, _: toolbox.loadable(turn),
            "file": lambda turn, _: _own_files(turn.workspace),
        }
        """What answers `Request.choices`, by kind. Each is given the history."""
        self._clock, self._sessions, self._toolbox, self._redact = clock, sessions, toolbox, redact
        self._guides: dict[Path, tuple[tuple[int, ...], str]] = {}

    def build(self, turn: Turn, context_tokens: int) -> Request:
        turn.workspace.furnish()
        history = turn.journal.messages() if turn.alone else self._sessions.history(turn, tokens=context_tokens // 3)
        attached = [item.kind for message in history if message.turn == turn.id for item in message.attachments]
        messages = [_shown(turn, message, before) for before, message in zip([None, *history], history, strict=False)]
        newest = max(index for index, item in enumerate(history) if item.role == "user" and item.source != "hint")
        # These come before the riders, which may wait for work that began when the message came.
        system, tools = self.system(turn, context_tokens), self._toolbox.schemas(turn, attached)
        messages[newest] = replace(
            messages[newest], text=f"{self._rider(turn, history, newest)}\n{messages[newest].text}"
        )
        for lens in self.lenses:
            messages = lens(turn, messages)
        return Request(
            system=system,
            messages=messages,
            tools=tools,
            session=str(turn.session),
            cancel=turn.cancel,
            choices=cache(lambda kind: self.choices[kind](turn, history) if kind in self.choices else []),
            asides={rider: partial(words, turn) for rider, words in self.asides.items()},
        )

    def can_go_alone(self, turn: Turn) -> bool:
        """Whether there is context to leave out. Background work needs its earlier turns, or it would repeat them."""
        if self._sessions.window(turn.session):
            return not turn.background
        return any("\n" in rider for rider in turn.riders.values())

    def system(self, turn: Turn, context_tokens: int) -> str:
        guides = {name: text for name in GUIDES if (text := self._read(turn.workspace, name))}
        parts = [*_within_budget(guides, min(GUIDE_TOKENS, context_tokens // 5)), RULES, MANNERS.get(turn.profile, "")]
        return self._redact("\n\n".join(filter(None, [*parts, *(section(turn) for section in self.sections)])))

    def _rider(self, turn: Turn, history: list[Message], newest: int) -> str:
        key = history[newest].id
        if key not in turn.riders:
            now = turn.person.local(self._clock.now())
            lines = [f"[Now: {now:%A %Y-%m-%d %H:%M}, {turn.person.zone.key}]"]
            lines += [rider(turn, history) for rider in self.riders]
            turn.riders[key] = self._redact("\n".join(filter(None, lines)))
        return turn.riders[key].partition("\n")[0] if turn.alone else turn.riders[key]

    def _read(self, workspace: Workspace, name: str) -> str:
        """Decoded again only when the file has changed. One that cannot be read says so, for the model to pass on."""
        try:
            facts = (key := workspace.root / name).stat()
            version = (facts.st_ino, facts.st_mtime_ns, facts.st_size)
            if self._guides.get(key, ((), ""))[0] != version:
                data = workspace.read(name, MAX_GUIDE_BYTES)
                self._guides[key] = version, decode(data).replace("\r\n", "\n").strip()
            return self._guides[key][1]
        except FileNotFoundError:
            return ""
        except (OSError, OfficeError, ValueError) as error:
            return f"[{name} cannot be read: {error}]"


def _own_files(workspace: Workspace) -> list[str]:
    return sorted(
        path.name for path in workspace.root.glob("[!.]*") if path.is_file() and not workspace.instructs(path)
    )


def _within_budget(guides: dict[str, str], tokens: int) -> list[str]:
    """Each guide is sure of an eighth of the budget. What is left goes to them in order of importance."""
    shares = {name: min(count_tokens(text), tokens // 8) for name, text in guides.items()}
    parts = []
    for name, text in guides.items():
        shares[name] = min(count_tokens(text), tokens - sum(shares.values()) + shares[name])
        head = cut_to_tokens(text, shares[name])
        pointer = f"[{name} is cut here. For the rest: read_file path={name} offset={head.count(chr(10)) + 1}]"
        heading = "" if text.startswith(f"# {name}") else f"# {name}\n"  # or the model cannot tell which file it is
        parts.append(heading + (text if head == text else head + pointer))
    return parts


def _shown(turn: Turn, message: Message, before: Message | None) -> Message:
    """A user message with what the model needs beside its words. It depends only on what is stored, so it is stable."""
    if message.role != "user" or message.source == "hint":
        return message
    gap = message.time - before.time if before else 0
    lines = []
    if gap >= LONG_GAP:
        lines.append(f"[{gap // DAY:.0f} days later]" if gap >= 2 * DAY else f"[{gap // HOUR:.0f} hours later]")
    in_group = turn.person.role == "group" and message.speaker
    lines.append(f"{message.speaker}: {message.text}" if in_group else message.text)
    for item in message.attachments:
        facts = filter(None, [item.path or item.name, to_json(item.details) if item.details else ""])
        lines.append(f"[Attached {item.kind}: {' '.join(facts)}]")
    return replace(message, text="\n".join(filter(None, lines)))
