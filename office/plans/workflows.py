"""Workflow files: YAML under `workflows/` in a person's workspace."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from office.core.store import to_json
from office.core.text import rewritten, suggest
from office.core.workspace import Workspace
from office.plans.spec import Spec, check
from office.toolkit.own_files import plain_name, read_instructions
from office.toolkit.tool import ToolError
from office.toolkit.yaml_text import read_yaml

FOLDER = "workflows"
MAX_BYTES = 64 << 10
DOTTED = r"\{\{\s*(?:inputs?\.([\w-]+)|(?:steps\.)?([\w-]+)\.(?:output|result))\s*\}\}"
"""A placeholder as other workflow tools spell it."""


@dataclass(frozen=True)
class Workflow:
    name: str
    inputs: dict[str, str]
    """Each with its default. One with none is required."""
    specs: list[Spec]

    def values(self, given: Mapping[str, Any]) -> dict[str, str]:
        """Raises ToolError."""
        for name in given:
            if name not in self.inputs:
                raise ToolError(f"{self.name} has no input {name!r}. {suggest(name, self.inputs)}")
        texts = {name: item if isinstance(item, str) else to_json(item) for name, item in given.items() if item != ""}
        values = self.inputs | {name: text for name, text in texts.items() if given[name] is not None}
        if missing := [name for name, value in values.items() if not value]:
            raise ToolError(f"{self.name} needs inputs: {to_json(dict.fromkeys(missing, '...'))}")
        return values


def files(workspace: Workspace) -> dict[str, Path]:
    """By `plain_name`."""
    with suppress(OSError):
        paths = sorted(path for path in (workspace.root / FOLDER).iterdir() if path.name.isprintable())
        return {_name(path.name): path for path in paths if re.fullmatch(r"(?i)[^.].*\.ya?ml", path.name)}
    return {}


def load(workspace: Workspace, name: str) -> Workflow:
    """Raises OfficeError."""
    known = files(workspace)
    if (path := known.get(_name(name))) is None:
        raise ToolError(f"There is no workflow {name!r}. {suggest(name, known)}")
    place = workspace.name_of(path)
    try:
        return parse(path.stem, read_instructions(workspace, place, MAX_BYTES), saved=True)
    except (ToolError, ValueError) as error:
        raise ToolError(f"{place}: {str(error).rstrip('.')}. Nothing was run.".replace("?.", "?")) from None


def parse(name: str, text: str, *, saved: bool = False) -> Workflow:
    """Raises ToolError. A file that is `saved` already is checked more leniently than one that is about to be."""
    try:
        data = read_yaml(text)
    except ValueError as error:
        raise ToolError(f"{error}.") from None
    data = _keyed({"steps": data} if isinstance(data, list) else data, ["name", "description", "inputs", "steps"], "It")
    if not isinstance(steps := data.get("steps"), list):
        raise ToolError("It needs `steps:`, and under that a list, each item starting with `- id:`.")
    inputs = data.get("inputs", {})
    try:
        inputs = inputs if isinstance(inputs, dict) else dict.fromkeys(_names(inputs), "")
        inputs = msgspec.convert(inputs, dict[str, str])
    except (TypeError, msgspec.ValidationError):
        raise ToolError("inputs is a list of names, or names with their default texts.") from None
    specs = [_spec(step, number) for number, step in enumerate(steps, 1)]
    ids = [spec.id for spec in specs]

    def undotted(match: re.Match[str]) -> str:
        is_ours = match[1] in inputs or match[2] in ids or not saved
        return f"{{{{{match[1] or match[2]}}}}}" if is_ours else match[0]

    specs = msgspec.convert(rewritten(msgspec.to_builtins(specs), partial(re.sub, DOTTED, undotted)), list[Spec])
    check(specs, inputs, saved=saved)
    return Workflow(name, inputs, specs)


def _spec(step: object, number: int) -> Spec:
    fields = _keyed(step, Spec.__struct_fields__, f"Step {number}")
    try:
        return msgspec.convert(fields | {"depends_on": _names(fields.get("depends_on", []))}, Spec)
    except msgspec.ValidationError as error:
        raise ToolError(f"Step {number}: {str(error).replace('$.', '')}.") from None


def _keyed(data: object, known: list[str] | tuple[str, ...], what: str) -> dict[str, Any]:
    """Keys in any letter case, and none that is unknown: a misspelt depends_on would run a step too early."""
    if not isinstance(data, dict):
        raise ToolError(f"{what} must be made of `key: value` lines, with the keys {', '.join(known)}.")
    fields = {plain_name(key).replace("-", "_"): value for key, value in data.items()}
    for key in fields:
        if key not in known:
            raise ToolError(f"{what} has the unknown key {key!r}. {suggest(key, known)}")
    return {key: value for key, value in fields.items() if value not in ("", "~", "null")}


def _names(value: Any) -> Any:
    return re.findall(r"[^\s,，]+", value) if isinstance(value, str) else value


def _name(file: str) -> str:
    return plain_name(re.sub(r"(?i)^workflows/|\.ya?ml$", "", file.strip()))
