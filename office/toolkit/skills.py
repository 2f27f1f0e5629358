"""Skills: folders with a `SKILL.md`, in the Agent Skills format, under `skills/` in a person's workspace.

The prompt holds only their names and descriptions. `use_skill` loads the rest.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated

from msgspec.structs import replace

from office.chat.people import OWNER
from office.chat.turn import Turn
from office.core.clock import DAY
from office.core.errors import OfficeError
from office.core.health import Finding
from office.core.messages import Message
from office.core.text import cut_to_tokens, shorten, suggest
from office.core.words import Language, Phrase
from office.core.workspace import Workspace
from office.daemon import Office
from office.toolkit.own_files import PROFILES, may_use, plain_name, read_instructions, save_instructions, update_map
from office.toolkit.tool import Result, ToolError, tool
from office.toolkit.yaml_text import read_yaml

FOLDER = "skills"
MAX_BYTES = 256 << 10
MAX_FOLDERS, MAX_DEPTH = 2000, 4
MAX_DESCRIPTION, MAX_KEYS = 1024, 30
LISTING_CHARACTERS = 6000
FILES_SHOWN = 30
KEPT = 2
"""How many of the skills that a chat loaded in the last day outlive a cut of its window."""

UNREADABLE = Phrase("The skill in {path} is skipped: {why}.", "{path} 中的技能已被跳过：{why}。")
MEND = Phrase(
    "Begin the file with a --- line, then name: and description: lines, then another --- line.",
    "文件开头应为一行 ---，接着是 name: 和 description: 两行，再接一行 ---。",
)
SAME_NAME = Phrase(
    "The skill in {path} is hidden by {other}, of the same name.", "{path} 被同名的技能 {other} 遮住了。"
)
RENAME = Phrase("Change the name: line of one of them.", "请修改其中一个的 name: 行。")


@dataclass(frozen=True)
class Skill:
    name: str
    path: str
    """Of its SKILL.md, in the workspace."""
    description: str = ""
    body: str = ""
    needs: str = ""
    deep: bool = False
    problem: str = ""
    """Why it cannot be used."""


def plug(office: Office) -> "Skills":
    skills = Skills(office)
    office.toolbox.provide(skills)
    office.toolbox.add(use_skill, create_skill)
    office.prompt.sections.append(skills.listing)
    office.prompt.lenses.append(skills.keep_loaded)
    office.turns.choosers.append(skills.provider)
    office.checks.append(skills.check)
    office.chores.daily("skills", skills.tidy)
    return skills


class Skills:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._scans: dict[Path, dict[tuple[object, ...], Skill]] = {}
        """By workspace, then by each file's path and version, so that only a changed file is read again."""

    def scan(self, workspace: Workspace) -> list[Skill]:
        before = self._scans.get(workspace.root, {})
        found = {key: before.get(key) or _read(workspace, path) for path, key in _skill_files(workspace)}
        self._scans[workspace.root] = found
        if found != before:
            update_map(workspace, FOLDER, {skill.path: skill.description or skill.problem for skill in found.values()})
        return list(found.values())

    def usable(self, workspace: Workspace) -> dict[str, Skill]:
        """By `plain_name`. Of two with one name, the first by path counts."""
        skills: dict[str, Skill] = {}
        for skill in self.scan(workspace):
            if not skill.problem:
                skills.setdefault(plain_name(skill.name), skill)
        return skills

    def find(self, workspace: Workspace, name: str) -> Skill:
        """By its own name or its folder's. Raises ToolError."""
        usable = self.usable(workspace)
        folders = {plain_name(Path(skill.path).parent.name): skill for skill in self.scan(workspace)}
        if skill := (folders | usable).get(plain_name(name)):
            if skill.problem:
                raise ToolError(f"{skill.path} cannot be used: {skill.problem}.")
            return skill
        raise ToolError(f"There is no skill {name!r}. {suggest(name, [skill.name for skill in usable.values()])}")

    def listing(self, turn: Turn) -> str:
        if not may_use(turn) or not (skills := self.usable(turn.workspace).values()):
            return ""
        share = LISTING_CHARACTERS // len(skills)
        lines = [f"- {skill.name}: {shorten(skill.description, max(share - len(skill.name), 40))}" for skill in skills]
        shown = lines[: LISTING_CHARACTERS // 40]
        rest = [f"- and {len(lines) - len(shown)} more in {FOLDER}/"] if shown != lines else []
        return "\n".join(["Skills. When one fits, first call use_skill(name).", *shown, *rest])

    def load(self, turn: Turn, name: str) -> str:
        office, skill = self._office, self.find(turn.workspace, name)
        office.store.run(
            "INSERT OR REPLACE INTO loaded_skills VALUES (?, ?, ?, ?)",
            *(turn.session, skill.name, turn.id, office.clock.now()),
        )
        text = _instructions(turn, skill)
        if any(message.text == text for message in [*office.sessions.window(turn.session), *turn.journal.messages()]):
            return f"The skill {skill.name} is loaded above. Follow it now."
        return text

    def keep_loaded(self, turn: Turn, messages: list[Message]) -> list[Message]:
        """A skill whose text was cut from the window goes at its head, which changes only at a cut anyway."""
        results = [message.text for message in messages if message.role == "tool"]
        lost = [skill for skill in self._loaded(turn) if not any(text.startswith(_title(skill)) for text in results)]
        if not lost:
            return messages
        tokens = self._office.models.context_tokens // 5 // len(lost)
        kept = "\n\n".join(self._office.redact(cut_to_tokens(_instructions(turn, skill), tokens)) for skill in lost)
        first = next(index for index, message in enumerate(messages) if message.role == "user")
        head = replace(messages[first], text=f"{kept}\n[End of the skills loaded earlier.]\n{messages[first].text}")
        return [*messages[:first], head, *messages[first + 1 :]]

    def provider(self, turn: Turn) -> str:
        """A skill that asks for the deep model has it for the rest of the turn that loaded it."""
        deep = self._office.settings.models.deep
        return deep if deep and any(skill.deep for skill in self._loaded(turn, since=turn.id)) else ""

    def check(self, language: Language) -> Iterator[Finding]:
        first: dict[str, Skill] = {}
        for skill in self.scan(self._office.people.get(OWNER).workspace):
            if skill.problem:
                text = UNREADABLE(language, path=skill.path, why=skill.problem)
                yield Finding(f"skill:{skill.name}", "warning", text, MEND(language))
            elif (namesake := first.setdefault(plain_name(skill.name), skill)) is not skill:
                text = SAME_NAME(language, path=skill.path, other=namesake.path)
                yield Finding(f"skill:{skill.path}", "warning", text, RENAME(language))

    def tidy(self) -> None:
        self._office.store.run("DELETE FROM loaded_skills WHERE time < ?", self._office.clock.now() - DAY)

    def _loaded(self, turn: Turn, since: int = 0) -> list[Skill]:
        rows = self._office.store.all(
            "SELECT name FROM loaded_skills WHERE session = ?1 AND time >= ?2"
            " AND turn >= max(?3, (SELECT restarted_at FROM sessions WHERE id = ?1)) ORDER BY turn DESC LIMIT ?4",
            *(turn.session, self._office.clock.now() - DAY, since, KEPT),
        )
        usable = self.usable(turn.workspace) if rows and may_use(turn) else {}
        return [usable[name] for row in rows if (name := plain_name(row["name"])) in usable]


@tool(group="plan", profiles=PROFILES)
def use_skill(turn: Turn, skills: Skills, name: str) -> str:
    """Load a skill's instructions, to follow them."""
    return skills.load(turn, name)


@tool(group="plan", effect="outside", profiles=("default",))
def create_skill(
    turn: Turn,
    skills: Skills,
    name: str,
    description: Annotated[str, "What it does and when to use it"],
    instructions: Annotated[str, "The steps, in Markdown"],
) -> Result:
    """Save a way of doing something as a skill, or replace one."""
    name, description = plain_name(name), " ".join(description.split())
    if not re.fullmatch(r"[a-z0-9-]{1,64}", name):
        raise ToolError("name must be 1 to 64 letters a-z, digits and hyphens, such as trip-packing.")
    if not 0 < len(description) <= MAX_DESCRIPTION or not instructions.strip():
        raise ToolError(f"Give a description of up to {MAX_DESCRIPTION} characters, and instructions.")
    old = skills.usable(turn.workspace).get(name)
    facts = [f"name: {old.name if old else name}", f"description: {json.dumps(description, ensure_ascii=False)}"]
    facts += ["metadata:", "  model: deep"] if old and old.deep else []
    content = "\n".join(["---", *facts, "---", instructions.strip(), ""])
    if len(content.encode()) > MAX_BYTES:
        raise ToolError(f"A skill can be {MAX_BYTES:,} bytes at most. Put long material in files beside it.")
    path = old.path if old else f"{FOLDER}/{name}/SKILL.md"
    for other in (skill for skill in skills.scan(turn.workspace) if skill.path == path and not old):
        if other.problem:
            raise ToolError(f"{path} is there, but {other.problem}. Read and mend it, or choose another name.")
        raise ToolError(f"{path} holds the skill {other.name}. Give that name to replace it, or choose another.")
    receipt = save_instructions(turn, path, content)
    skills.scan(turn.workspace)
    return Result(f"Saved {path}. Scripts for it go in {Path(path).parent}/scripts/.", receipt, ("saved", "changed"))


def _skill_files(workspace: Workspace) -> Iterator[tuple[Path, tuple[object, ...]]]:
    """Each with its version. A cloned collection of skills is searched too. Links to folders are not followed."""
    top = str(workspace.root / FOLDER)
    for place, folders, names in islice(os.walk(top), MAX_FOLDERS):
        files = [Path(place, name) for name in sorted(names) if name.lower() == "skill.md"]
        search = (place == top or not files) and place.removeprefix(top).count(os.sep) < MAX_DEPTH
        folders[:] = sorted(name for name in folders if search and _is_shown(name))
        for path in files[:1]:
            with suppress(OSError):
                facts = path.stat()
                yield path, (path, facts.st_ino, facts.st_mtime_ns, facts.st_size)


def _is_shown(name: str) -> bool:
    """Not hidden, and not in bytes that no request can carry, as names from an old zip file can be."""
    return "/." not in f"/{name}" and name.isprintable()


def _read(workspace: Workspace, path: Path) -> Skill:
    place = workspace.name_of(path)
    try:
        return _parse(place, read_instructions(workspace, place, MAX_BYTES))
    except (OSError, OfficeError, ValueError) as error:
        return Skill(path.parent.name, place, problem=str(error).rstrip("."))


def _parse(path: str, text: str) -> Skill:
    """As lenient as the format advises: only the description is required."""
    match = re.match(r"(?s)(\s*)---[ \t]*(\n.*?)\n---[ \t]*(?:\n(.*)|$)", re.sub(r"\r\n?", "\n", text))
    facts = _front_matter(match[1] + match[2]) if match else None
    if not match or not isinstance(facts, dict):
        raise ValueError("it does not begin with front matter between two --- lines")
    fields = {key.lower(): " ".join(value.split()) for key, value in facts.items() if isinstance(value, str)}
    if not fields.get("description"):
        raise ValueError("its front matter has no description")
    metadata = facts.get("metadata")
    return Skill(
        name=shorten(fields.get("name") or Path(path).parent.name, 64),
        path=path,
        description=shorten(fields["description"], MAX_DESCRIPTION),
        body=(match[3] or "").strip(),
        needs=fields.get("compatibility", ""),
        deep=isinstance(metadata, dict) and metadata.get("model") == "deep",
    )


def _front_matter(text: str) -> object:
    """Other agents take what is not quite YAML, such as `globs: *.py`. A value that is not stays as it was typed."""
    try:
        return read_yaml(text)
    except ValueError:
        entries = re.findall(r"(?m)^([\w-]+):(.*(?:\n(?![\w-]+:).*)*)", text)
        if not 0 < len(entries) == len(facts := dict(entries)) <= MAX_KEYS:
            raise
    for key, value in entries:
        with suppress(ValueError):
            facts[key] = read_yaml(f"{key}: {value}")[key]
    return facts


def _title(skill: Skill) -> str:
    return f"[The skill {skill.name}. Follow it.]"


def _instructions(turn: Turn, skill: Skill) -> str:
    own = turn.workspace.root / skill.path
    beside = islice((path for path in own.parent.rglob("*") if path != own and path.is_file()), MAX_FOLDERS)
    files = sorted(name for path in beside if _is_shown(name := str(path.relative_to(own.parent))))
    lines = [_title(skill), skill.body, f"[It needs: {skill.needs}]" if skill.needs else ""]
    if files:
        folder = Path(skill.path).parent
        scripts = "Run a script with exec." if turn.person.role == "owner" else "Scripts cannot be run in this chat."
        names = ", ".join(str(folder / name) for name in files[:FILES_SHOWN])
        lines.append(f"[Its paths are inside {folder}/. Its files, for read_file: {names}. {scripts}]")
    return "\n".join(filter(None, lines))
