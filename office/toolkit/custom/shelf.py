"""The approved custom tools: their versions, their files, and running one in the sandbox."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Struct, field

from office import CODE_ROOT
from office.chat.people import OWNER
from office.chat.turn import Turn
from office.core.children import python_module
from office.core.config import Section, doc
from office.core.files import write_atomically
from office.core.store import Row, to_json
from office.core.text import fenced
from office.core.words import Phrase
from office.core.workspace import Workspace
from office.daemon import Office
from office.toolkit.limits import MAX_OUTPUT, MAX_SECONDS
from office.toolkit.own_files import update_map
from office.toolkit.tool import Deed, OutcomeUnknown, Result, Tool, ToolError, Traits

FOLDER = "custom_tools"
TRIAL_SECONDS = 20
TRAITS = Traits("custom", effect="outside", owner_only=True, profiles=("default", "scheduler"))

UNSANDBOXED = Phrase(
    "run my tool {name} UNSANDBOXED. It can reach the network and every file that I can. Its arguments:\n{arguments}",
    "在【没有沙箱】的情况下运行我的工具 {name}，它能联网，也能访问我能访问的所有文件。参数：\n{arguments}",
)
AFTER_OUTSIDE_TEXT = Phrase(
    "run my tool {name}, which has network access, after reading outside text. Its arguments:\n{arguments}",
    "在读过外部内容之后运行可联网的工具 {name}。参数：\n{arguments}",
)
RAN = Phrase("✓ Ran {name}", "✓ 已运行 {name}")


class CustomToolSettings(Section, frozen=True):
    secrets: Annotated[
        dict[Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")], str],
        doc("Keys that a custom tool may ask for, by names such as WEATHER_KEY.", secret=True),
    ] = field(default_factory=dict)
    timeout: Annotated[float, doc("The seconds that one call may take.", gt=0, le=MAX_SECONDS)] = 60


class Shape(Struct, omit_defaults=True):
    """A schema comes from the tool's own process, and one that a provider refuses would break every request."""

    type: Literal["string", "integer", "number", "boolean", "array", "object"]
    description: str = ""
    enum: list[str] = []
    items: "Shape | None" = None
    properties: "dict[str, Shape] | None" = None
    required: list[str] = []


class Code(Struct, frozen=True):
    """What the owner approves."""

    name: str
    text: str
    network: bool = False
    secrets: tuple[str, ...] = ()


class Answer(Struct):
    """What the child says."""

    description: str = ""
    parameters: Shape | None = None
    text: str = ""
    error: str = ""
    kind: Literal["mistake", "no file", "stopped", "other"] = "mistake"


class Definition(Struct, frozen=True):
    code: Code
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Version:
    id: int
    number: int
    current: bool
    created_at: float
    definition: Definition

    @property
    def code(self) -> Code:
        return self.definition.code

    @property
    def path(self) -> str:
        """In the home folder."""
        return f"{FOLDER}/{self.code.name}.py"


class Shelf:
    def __init__(self, office: Office, settings: CustomToolSettings) -> None:
        self.settings = settings
        self._office = office
        self._current: dict[str, Version] | None = None

    def current(self) -> dict[str, Version]:
        with self._office.store.locked():
            if self._current is None:
                rows = self._office.store.all("SELECT * FROM custom_tools WHERE current ORDER BY id")
                self._current = {row["name"]: _version(row) for row in rows}
            return self._current

    def versions(self, name: str) -> list[Version]:
        rows = self._office.store.all("SELECT * FROM custom_tools WHERE name = ? ORDER BY version", name)
        return [_version(row) for row in rows]

    def tools(self) -> Iterator[Tool]:
        for name, version in self.current().items():
            about = version.definition
            yield Tool(name, about.description, about.parameters, partial(self._call, version), TRAITS)

    def add(self, definition: Definition) -> Version:
        """The old file goes first, so a crash leaves none, and the next call writes it again."""
        store, name = self._office.store, definition.code.name
        with store.transaction():
            self.remove(name)
            store.insert(
                "custom_tools",
                name=name,
                version=len(self.versions(name)) + 1,
                current=True,
                definition=to_json(definition),
                created_at=self._office.clock.now(),
            )
            self._current = None
        self.restore(version := self.current()[name])
        self.update_map()
        return version

    def remove(self, name: str) -> None:
        """Its versions are kept."""
        with self._office.store.locked():
            (self._office.home.root / FOLDER / f"{name}.py").unlink(missing_ok=True)
            self._office.store.run("UPDATE custom_tools SET current = 0 WHERE name = ?", name)
            self._current = None

    def restore(self, version: Version) -> None:
        write_atomically(self._office.home.root / version.path, version.code.text.encode())

    def is_altered(self, version: Version) -> bool:
        with suppress(FileNotFoundError):
            return (self._office.home.root / version.path).read_bytes() != version.code.text.encode()
        return False

    def update_map(self) -> None:
        rows = {version.path: version.definition.description for version in self.current().values()}
        update_map(self._office.people.get(OWNER).workspace, FOLDER, rows)

    def trial(self, turn: Turn, code: Code, arguments: dict[str, Any] | None) -> Answer:
        """In an empty folder, with no network and placeholders for secrets. None has the child make arguments up."""
        secrets, seconds = dict.fromkeys(code.secrets, "placeholder"), min(TRIAL_SECONDS, self.settings.timeout)
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            return self._run(turn, code, arguments, secrets, Path(folder).resolve(), seconds, network=False)

    def _call(self, version: Version, turn: Turn, arguments: dict[str, Any]) -> Result:
        """What runs is the approved text from the store. The file is only held against it."""
        code, secrets = version.code, self.settings.secrets
        if self.is_altered(version):
            raise ToolError(f"{version.path} was changed after its approval, so it is not run. Use create_tool again.")
        if not (self._office.home.root / version.path).exists():
            self.restore(version)
        if missing := [name for name in code.secrets if name not in secrets]:
            raise ToolError(f"The owner must put {', '.join(missing)} back in custom_tools.secrets in the config.")
        self._get_leave(turn, code, arguments)
        granted = {name: secrets[name] for name in code.secrets}
        answer = self._run(turn, code, arguments, granted, turn.workspace.root, self.settings.timeout, code.network)
        if answer.error:
            if code.network:
                turn.journal.mark_read_outside()
            raise (OutcomeUnknown if answer.kind == "stopped" else ToolError)(answer.error)
        deeds: tuple[Deed, ...] = ("saved", "changed", "sent") if code.network else ("saved", "changed")
        receipt = RAN(turn.language, name=code.name)
        return Result(answer.text or "Done, with no output.", receipt, deeds, outside_text=code.network)

    def _get_leave(self, turn: Turn, code: Code, arguments: dict[str, Any]) -> None:
        """A tool's own last answer is not held against it, or asking about two cities would need an approval.

        If that call needed one itself, the turn has read other outside text, and so each call does.
        """
        shown = {"name": code.name, "arguments": fenced(json.dumps(arguments, ensure_ascii=False))}
        ran = [record for record in turn.journal.records() if record.state in ("ok", "failed", "interrupted")]
        follows_itself = ran and ran[-1].tool == code.name and not self._office.approvals.granted(ran[-1].id)
        if not self._office.sandbox.available:
            turn.require_approval(UNSANDBOXED(turn.language, **shown))
        elif code.network and turn.journal.read_outside and not follows_itself:
            turn.require_approval(AFTER_OUTSIDE_TEXT(turn.language, **shown))

    def _run(
        self,
        turn: Turn,
        code: Code,
        arguments: dict[str, Any] | None,
        secrets: dict[str, str],
        folder: Path,
        seconds: float,
        network: bool,
    ) -> Answer:
        request = {"name": code.name, "code": code.text, "arguments": arguments, "secrets": secrets}
        guarded = Workspace(folder).instruction_paths() if network or turn.journal.read_outside else []
        finished = self._office.sandbox.run(
            python_module("office.toolkit.custom.child"),
            folder,
            seconds=seconds,
            network=network,
            cancel=turn.cancel,
            stdin=json.dumps(request | {"language": turn.language}).encode(),
            # HOME is the workspace, and nothing that a command leaves there may be imported.
            env={"PYTHONNOUSERSITE": "1", "PYTHONUNBUFFERED": "1", "TZ": turn.person.zone.key},
            read_only=[CODE_ROOT / "office", *guarded],
        )
        printed = finished.stderr.decode(errors="replace").strip()
        if finished.timed_out:
            return Answer(error=f"It was stopped after {seconds:g} s.", kind="stopped")
        if finished.overflowed:
            return Answer(error=f"It was stopped for putting out more than {MAX_OUTPUT:,} bytes.", kind="stopped")
        cut_short = f"It ended with status {finished.status} before it had finished. {printed[-500:]}".strip()
        if finished.status:
            return Answer(error=cut_short, kind="stopped")
        try:
            answer = msgspec.json.decode(finished.stdout, type=Answer)
        except msgspec.ValidationError as error:
            return Answer(error=f"Its parameters cannot be offered to a model ({error}). Use plainer types.")
        except (ValueError, RecursionError):
            return Answer(error=cut_short, kind="stopped")
        answer.text = answer.text or printed
        return answer


def _version(row: Row) -> Version:
    definition = msgspec.json.decode(row["definition"], type=Definition)
    return Version(row["id"], row["version"], bool(row["current"]), row["created_at"], definition)
