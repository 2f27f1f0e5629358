"""Reads a JSON config into typed sections, with errors that name the key and the fix.

A feature declares its section beside its code, as a `Section` whose fields are `Annotated[type, doc(...)]`.
"""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from office.core.errors import UsageError
from office.core.files import write_atomically
from office.core.text import decode, suggest


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A check across fields goes in `__post_init__`, and raises ValueError with the key and the fix."""

    @classmethod
    def respell(cls, data: Any) -> Any:
        """For a whole config to accept other spellings: it gets the JSON before it is checked. Raises UsageError."""
        return data


S = TypeVar("S", bound=Section)


def doc(description: str, *, secret: bool = False, **limits: Any) -> msgspec.Meta:
    """Describes a key for the reference. Strings under a `secret` key are redacted everywhere."""
    return msgspec.Meta(description=description, extra={"secret": secret}, **limits)


Url = Annotated[str, msgspec.Meta(pattern=r"^https?://[^\s/]\S*$", extra={"example": "https://example.com/path"})]


def load(path: Path, section: type[S]) -> S:
    """A missing or empty file is the default config."""
    return parse(read_json(path) if path.exists() else {}, section, str(path))


def read_json(path: Path) -> Any:
    try:
        return json.loads(decode(path.read_bytes()).strip() or "{}", object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise UsageError(
            f"{path} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            "Look there for a missing or extra comma, a comment, or a quote that is not a plain double quote."
        ) from None
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"Cannot read {path}: {error}.") from None


def write_json(path: Path, data: Any) -> None:
    """For people to edit. A link is followed, not replaced."""
    write_atomically(path.resolve(), f"{json.dumps(data, indent=2, ensure_ascii=False)}\n".encode())


def parse(data: Any, section: type[S], source: str = "config") -> S:
    try:
        data = section.respell(data)
        return msgspec.convert(_expand(data, ""), section, strict=False)
    except ValueError as error:
        raise UsageError(f"{source}: {_explain(str(error), data, section)}") from None


def secrets_in(config: Section) -> Iterator[str]:
    for _, value, shape in _walk(msgspec.to_builtins(config), inspect.type_info(type(config))):
        if extra_of(shape).get("secret"):
            for text in value.values() if isinstance(value, dict) else [value]:
                if isinstance(text, str):
                    yield text.removeprefix("Bearer ")


def drop_unknown(data: Any, section: type[Section]) -> list[str]:
    """Removes the keys that the section does not have, and returns their names."""
    unknown = list(_unknown_keys(data, section))
    for _, holder, name, _ in unknown:
        del holder[name]
    return [key for key, *_ in unknown]


def _unknown_keys(data: Any, section: type[Section]) -> Iterator[tuple[str, dict[str, Any], str, list[str]]]:
    """Each one's dotted key, the object that holds it, its name there, and the names that belong there."""
    for key, value, shape in _walk(data, inspect.type_info(section)):
        struct = bare_type(shape)
        if isinstance(value, dict) and isinstance(struct, inspect.StructType) and struct.forbid_unknown_fields:
            known = [field.encode_name for field in struct.fields]
            yield from ((_join(key, name), value, name, known) for name in value if name not in known)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for key, value in pairs:
        if key in seen:
            raise ValueError(f"the key {key!r} is given twice; keep one")
        seen[key] = value
    return seen


def _expand(value: Any, key: str) -> Any:
    """Replace each ${NAME} with the environment's value."""

    def lookup(match: re.Match[str]) -> str:
        if match[1] not in os.environ:
            raise ValueError(f"{key} reads the environment variable {match[1]}, which is not set. Export it first.")
        return os.environ[match[1]]

    if isinstance(value, dict):
        return {name: _expand(item, _join(key, name)) for name, item in value.items()}
    if isinstance(value, list):
        return [_expand(item, key) for item in value]
    return re.sub(r"\$\{(\w+)\}", lookup, value) if isinstance(value, str) else value


def _explain(problem: str, data: Any, section: type[Section]) -> str:
    """msgspec writes `[...]` for a dictionary's keys and suggests nothing, so find the place again and say more."""
    for key, _, name, known in _unknown_keys(data, section):
        return f"unknown key {key!r}. {suggest(name, known)}"
    places = list(_walk(data, inspect.type_info(section)))
    message, _, path = problem.partition(" - at `$.")
    pattern = re.escape(re.sub(r"\[\d+\]", "", path.rstrip("`"))).replace(re.escape("[...]"), r"\..+")
    sound = [key for key, value, shape in places if key and _is_sound(value, shape)]
    matches: list[tuple[str, inspect.Type]] = []
    for key, _, shape in places:
        ruled_out = tuple(f"{other}." for other in [*sound, *(found for found, _ in matches)])
        if path and re.fullmatch(pattern, key) and not f"{key}.".startswith(ruled_out):
            matches.append((key, shape))
    if not matches:
        return message if "`" not in message else f"{message}. The config is one JSON object, such as {{}}."
    shape = matches[0][1]
    if example := extra_of(shape).get("example"):
        message = f"expected something like {example}"
    elif isinstance(literal := bare_type(shape), inspect.LiteralType):
        message = f"expected one of {', '.join(map(str, literal.values))}"
    about = (shape.extra_json_schema or {}).get("description", "") if isinstance(shape, inspect.Metadata) else ""
    return f"{' or '.join(dict.fromkeys(key for key, _ in matches))}: {message.rstrip('.')}. {about}".strip()


def _is_sound(value: Any, shape: inspect.Type) -> bool:
    """Whether it is a section with nothing wrong in it."""
    if not isinstance(struct := bare_type(shape), inspect.StructType):
        return False
    try:
        msgspec.convert(_expand(value, ""), struct.cls, strict=False)
    except ValueError:
        return False
    return True


def _walk(value: Any, shape: inspect.Type, key: str = "") -> Iterator[tuple[str, Any, inspect.Type]]:
    """Every value in the config, with its dotted key and its declared type."""
    yield key, value, shape
    inner = bare_type(shape)
    if isinstance(value, dict) and isinstance(inner, inspect.StructType):
        for field in inner.fields:
            if field.encode_name in value:
                yield from _walk(value[field.encode_name], field.type, _join(key, field.encode_name))
    elif isinstance(value, dict) and isinstance(inner, inspect.DictType):
        for name, item in value.items():
            yield from _walk(item, inner.value_type, _join(key, name))
    elif isinstance(value, list) and isinstance(inner, inspect.ListType):
        for item in value:
            yield from _walk(item, inner.item_type, key)


def bare_type(shape: inspect.Type) -> inspect.Type:
    """A type without its annotations and its `| None`."""
    if isinstance(shape, inspect.Metadata):
        return bare_type(shape.type)
    if isinstance(shape, inspect.UnionType):
        return bare_type(shape.types[0])
    return shape


def extra_of(shape: inspect.Type) -> dict[str, Any]:
    if isinstance(shape, inspect.Metadata):
        return extra_of(shape.type) | (shape.extra or {})
    return extra_of(shape.types[0]) if isinstance(shape, inspect.UnionType) else {}


def _join(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name
