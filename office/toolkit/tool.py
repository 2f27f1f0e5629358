"""`@tool`: a typed function whose signature and docstring are its schema.

    @tool(everyday=True, effect="store")
    def remove_schedule(turn: Turn, jobs: Scheduler, name: Annotated[str, "Its name or id"]) -> Result:
        '''Cancel a reminder or task.'''

A parameter whose type is JSON's comes from the model. Any other is hidden from it, and filled in by its type.
"""

import inspect
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from office.chat.turn import Turn
from office.core.errors import OfficeError
from office.core.loose_json import TYPES
from office.core.messages import Attachment
from office.core.text import nearest
from office.toolkit.profiles import USUAL, Profile

Effect = Literal["none", "store", "outside"]
"""What a crash means for a call. `none`: it runs again, so it must be safe to. `store`: it runs in one transaction with
its result, so exactly once, and must be quick. `outside`: it never runs again, and its outcome is unknown."""

Deed = Literal["saved", "scheduled", "sent", "changed", "cancelled"]
"""What a reply may claim after this result. `nudge.py` holds claims against these."""


class ToolError(OfficeError):
    """A failure that tells the model what to do differently. Any OfficeError is passed on in the same way."""


class OutcomeUnknown(ToolError):
    """The call may have had its effect. It is recorded as interrupted, so the turn cannot make it again."""


@dataclass(frozen=True)
class Result:
    text: str
    """For the model."""
    receipt: str = ""
    """For the person: a line that the harness adds to the reply."""
    deeds: tuple[Deed, ...] = ()
    say: str = ""
    attachments: Sequence[Attachment] = ()
    """`say` and these go to the turn's chat at once, stored with the result, so exactly once."""
    outside_text: bool = False
    """A stranger could have written it. It is marked as data, and makes risky acts need approval for the turn."""
    final: bool = False
    """The receipt is the whole answer: the turn ends without asking the model again."""


@dataclass(frozen=True)
class Traits:
    group: str
    everyday: bool = False
    effect: Effect = "none"
    owner_only: bool = False
    profiles: tuple[Profile, ...] = USUAL
    for_attachments: tuple[str, ...] = ()
    """An attachment of one of these kinds loads the tool's group."""
    group_summary: str = ""
    """Stands for the whole group in `use_tools`, where its names would cost too much or say too little."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    run: Callable[[Turn, dict[str, Any]], Result]
    traits: Traits

    @property
    def schema(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": self.parameters}


ToolFunction = Callable[..., Result | str]
F = TypeVar("F", bound=ToolFunction)


def tool(
    *,
    everyday: bool = False,
    effect: Effect = "none",
    owner_only: bool = False,
    profiles: tuple[Profile, ...] = USUAL,
    for_attachments: tuple[str, ...] = (),
    group: str = "",
    group_summary: str = "",
) -> Callable[[F], F]:
    """An `everyday` tool is in every request. The others come with their group, by default the module's name."""

    def mark(function: F) -> F:
        name = group or function.__module__.removeprefix("tools_")
        vars(function)["traits"] = Traits(name, everyday, effect, owner_only, profiles, for_attachments, group_summary)
        return function

    return mark


def bind(function: ToolFunction, services: Mapping[type, object], exact: bool = False) -> Tool | None:
    """None if the function needs a service that is not there.

    With `exact`, bare text is not split at a comma that may be a number's.
    """
    declared = inspect.signature(function, eval_str=True).parameters
    shapes = {name: shape for name, item in declared.items() if (shape := schema_of(item.annotation))}
    needs = {name: item.annotation for name, item in declared.items() if name not in shapes}
    if not set(needs.values()) <= {Turn, *services}:
        return None
    required = [name for name in shapes if declared[name].default is inspect.Parameter.empty]
    parameters = {"type": "object", "properties": shapes} | ({"required": required} if required else {})

    def run(turn: Turn, given: dict[str, Any]) -> Result:
        arguments = check_arguments(given, {name: declared[name].annotation for name in shapes}, parameters, exact)
        hidden = {name: turn if kind is Turn else services[kind] for name, kind in needs.items()}
        result = function(**hidden, **arguments)
        return Result(result) if isinstance(result, str) else result

    return Tool(
        function.__name__, " ".join((function.__doc__ or "").split()), parameters, run, vars(function)["traits"]
    )


def schema_of(hint: Any) -> dict[str, Any] | None:
    """Only the subset of JSON Schema that every provider takes. None for a type that is not JSON's."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        shape = schema_of(inner[0])
        notes = [note for note in inner[1:] if isinstance(note, str)]
        return shape | {"description": notes[0]} if shape and notes else shape
    if origin in (Union, UnionType):
        options = [option for option in inner if option is not NoneType]
        return schema_of(float if options == [int, float] else options[0])
    if origin is Literal:
        return {"type": "string", "enum": list(inner)}
    if (origin or hint) is list:
        return {"type": "array", "items": (inner and schema_of(inner[0])) or {"type": "string"}}
    return {"type": TYPES[origin or hint]} if (origin or hint) in TYPES else None


def check_arguments(
    given: dict[str, Any], hints: Mapping[str, Any], parameters: dict[str, Any], exact: bool = False
) -> dict[str, Any]:
    """Arguments as models really write them, as the types that the function declares. Raises ToolError."""
    shapes, required = parameters["properties"], parameters.get("required", [])
    arguments, problems = {}, []
    for name, value in given.items():
        if value is None or (value == "" and name not in required):
            continue
        if name not in shapes:
            guess = nearest(name, shapes)
            problems.append(f"there is no argument {name!r}" + (f" (did you mean {guess!r}?)" if guess else ""))
            continue
        try:
            arguments[name] = msgspec.convert(
                _respell(value, shapes[name], hints[name], exact), hints[name], strict=False
            )
        except (ValueError, RecursionError) as error:
            problems.append(f"{name}: {error}")
    problems += [f"{name} is required" for name in required if given.get(name) is None]
    if problems:
        raise ToolError(f"Bad arguments: {'; '.join(problems)}. The schema is {json.dumps(parameters)}")
    return arguments


def _fits(value: Any, hint: Any) -> bool:
    try:
        msgspec.convert(value, hint)
    except msgspec.ValidationError:
        return False
    return True


def _respell(value: Any, shape: dict[str, Any], hint: Any, exact: bool) -> Any:
    if "enum" in shape and isinstance(value, str):
        alike = [option for option in shape["enum"] if str(option).lower() == value.strip().lower()]
        return alike[0] if len(alike) == 1 else value
    if shape["type"] == "string" and not isinstance(value, str):
        return value if isinstance(value, list | dict) and _fits(value, hint) else json.dumps(value, ensure_ascii=False)
    if shape["type"] in ("array", "object") and isinstance(value, str):
        bare_item = shape["type"] == "array" and not value.lstrip().startswith("[")
        if bare_item and exact and _may_split_a_number(value, shape["items"]["type"]):
            raise ValueError("expected a JSON array, since a comma may be part of a number")
        return [item.strip() for item in value.split(",")] if bare_item else json.loads(value)
    if shape["type"] == "number" and str(value).lower().lstrip("+-") in ("nan", "inf", "infinity"):
        raise ValueError("expected a finite number")
    return value


def _may_split_a_number(text: str, item_type: str) -> bool:
    """1,200 or 3,50. An integer has no decimals."""
    has_decimals = item_type != "integer" and re.search(r"(?<![\d,])\d+,\d\d?(?![\d,])", text)
    return bool(has_decimals or re.search(r"\d,\d{3}(?!\d)", text))
