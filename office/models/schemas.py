"""Cuts tool names and schemas down to what every provider takes, and gives arguments the types that were cut."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any
from zlib import crc32

from msgspec import json

from office.core.loose_json import TYPES, Json

MAX_TOOLS = 128
MAX_DEPTH = 8
KEYWORDS: dict[str, type] = {"properties": dict, "$ref": str, "description": str, "$forms": tuple}
KEYWORDS |= dict.fromkeys(["enum", "required", "anyOf", "oneOf", "allOf"], list)
NESTED = {"array", "object"}


def portable_tools(tools: list[Json]) -> list[Json]:
    """The same tools go with every request, so the last few answers are kept. Do not change what is returned."""
    return _portable(json.encode(tools[:MAX_TOOLS]))


@lru_cache(maxsize=8)
def _portable(tools: bytes) -> list[Json]:
    return [
        {
            "name": portable_name(tool["name"]),
            "description": tool.get("description", ""),
            "parameters": _parameters(tool.get("parameters") or {}),
        }
        for tool in json.decode(tools)
    ]


def portable_name(name: str) -> str:
    """The checksum keeps apart names that differ only in what is dropped."""
    if re.fullmatch(r"[A-Za-z][\w-]{0,63}", name, re.ASCII):
        return name
    return f"t_{re.sub(r'[^A-Za-z0-9_-]', '_', name)[:53]}_{crc32(name.encode()):08x}"


def restored(value: Any, schema: object, root: Json) -> Any:
    """A value that a model wrote for the portable form of `schema`, in the types that `schema` itself asks for."""
    node = _flatten(schema, root, ())[0]
    kinds = _kinds(node)
    if isinstance(value, str) and kinds != ["string"]:
        with suppress(ValueError):
            value = _unless_text(value, kinds) if _takes_text(node, value) else json.decode(value)
    elif type(value) in (int, float) and "string" in kinds and not {"integer", "number"} & set(kinds):
        return str(value)
    if isinstance(value, list) and isinstance(node.get("items"), dict) and "prefixItems" not in node:
        return [restored(item, node["items"], root) for item in value]
    if isinstance(value, dict) and (shapes := node.get("properties")):
        return {key: restored(item, shapes[key], root) if key in shapes else item for key, item in value.items()}
    return value


def _takes_text(node: Json, text: str) -> bool:
    if forms := node.get("$forms"):
        if re.fullmatch(r"0|-?[1-9][0-9]*", text) and {"integer", "number"} & set(_kinds(node)):
            forms = [form for form in forms if not form.keys() & {"pattern", "format"}]  # the number is sure to fit
        return any(_takes_text(form, text) for form in forms)
    if values := _values(node):
        return text in values
    kinds = _kinds(node)
    return not kinds or "string" in kinds


def _unless_text(text: str, kinds: list[str]) -> Any:
    """Text stays text unless it spells an array or an object that is allowed too. Quotes keep it from that."""
    value = json.decode(text)
    if isinstance(value, str):
        return text if isinstance(_unless_text(value, kinds), str) else value
    return value if TYPES.get(type(value)) in NESTED.intersection(kinds or NESTED) else text


def _parameters(root: Json) -> Json:
    """A choice between forms at the root becomes one object that has the properties of them all."""
    root = _keywords(root)
    forms = [_flatten(form, root, ())[0] for form in [*root.pop("anyOf", []), *root.pop("oneOf", [])]]
    return _node(root | {"type": "object", "properties": _pooled(forms) | root.get("properties", {})}, root, (), 0)


def _node(schema: object, root: Json, inside: tuple[str, ...], depth: int) -> Json:
    node, inside = _flatten(schema, root, inside)
    values, kinds = _values(node), _kinds(node)
    kind = _widest(kinds)
    safe: Json = {"type": kind}
    description = node.get("description", "")
    if values and kind == "string":
        safe["enum"] = [str(value) for value in values]
    elif values:
        description = f"{description} One of: {', '.join(map(str, values))}.".lstrip()
    elif kind == "string" and kinds != ["string"]:
        others = " or ".join(name for name in kinds if name != "string") or "array or object"
        quoting = " Quote text that looks like one." if NESTED.issuperset({*kinds} - {"string"}) else ""
        description = f"{description} Write any {others} as JSON.{quoting}".lstrip()
    if description:
        safe["description"] = description
    if kind == "array":
        items = node["items"] if "items" in node and depth < MAX_DEPTH else {"type": "string"}
        safe["items"] = _node(items, root, inside, depth + 1)
    if kind == "object" and "properties" in node and depth < MAX_DEPTH:
        safe["properties"] = {key: _node(child, root, inside, depth + 1) for key, child in node["properties"].items()}
        if required := [key for key in safe["properties"] if key in node.get("required", [])]:
            safe["required"] = required
    return safe


def _values(node: Json) -> list[Any]:
    return [value for value in node.get("enum", [node.get("const")]) if value is not None]


def _kinds(node: Json) -> list[str]:
    """The types that it states or implies, but for null. With none, it takes anything."""
    stated: list[Any] = node["type"] if isinstance(node.get("type"), list) else [node.get("type")]
    kinds = [name for name in stated if name in TYPES.values()] or [TYPES[type(value)] for value in _values(node)]
    return list(dict.fromkeys(kinds)) or (["object"] if "properties" in node else ["array"] if "items" in node else [])


def _widest(kinds: list[str]) -> str:
    """Only one type is offered. Text can spell any other, but an array or an object has a shape worth showing."""
    if kinds and kinds[0] in NESTED:
        return kinds[0]
    return next((name for name in ("string", "number", *kinds) if name in kinds), "string")


def _flatten(schema: object, root: Json, inside: tuple[str, ...]) -> tuple[Json, tuple[str, ...]]:
    """One plain node: references inlined, and `allOf` and the alternatives of a choice merged."""
    if isinstance(schema, list) and schema:  # the items of a tuple
        schema = schema[0]
    node = _keywords(schema)
    choices = [*node.pop("anyOf", []), *node.pop("oneOf", [])]
    choices = [choice for choice in choices if isinstance(choice, dict) and choice.get("type") != "null"]
    parts = list(node.pop("allOf", []))
    if choices:
        either, inside = _either([_flatten(choice, root, inside) for choice in choices])
        parts.append(either)
    if reference := node.pop("$ref", None):
        parts.append({"type": "object"} if reference in inside else _lookup(reference, root))
        inside = (*inside, reference)
    for part in parts:
        other, inside = _flatten(part, root, inside)
        if "properties" in other and "properties" in node:
            node["properties"] = other["properties"] | node["properties"]
            node["required"] = [*other.get("required", []), *node.get("required", [])]
        node = other | node
    return node, inside


def _either(choices: list[tuple[Json, tuple[str, ...]]]) -> tuple[Json, tuple[str, ...]]:
    """The types of them all, and the details of those that are built like the first."""
    first = choices[0][0]
    alike = [(form, seen) for form, seen in choices if NESTED & {*_kinds(form)} == NESTED & {*_kinds(first)}]
    forms = [form for form, _ in alike]
    node = dict(first) if len(forms) == 1 else _merged(forms)
    node["$forms"] = tuple(form for form, _ in choices)
    if kinds := [kind for form, _ in choices for kind in _kinds(form)]:
        node["type"] = kinds
    return node, tuple({reference for _, seen in alike for reference in seen})


def _merged(forms: list[Json]) -> Json:
    node: Json = {}
    notes = [form["description"] for form in forms if form.get("description")]
    values = list({repr(value): value for form in forms for value in _values(form)}.values())
    if all(map(_values, forms)):
        node["enum"] = values
    elif values:
        notes.append(f"Such as: {', '.join(map(str, values))}.")
    if notes:
        node["description"] = " Or: ".join(dict.fromkeys(notes))
    if items := [form["items"] for form in forms if "items" in form]:
        node["items"] = {"anyOf": items}
    if properties := _pooled(forms):
        required = [key for key in properties if all(key in form.get("required", []) for form in forms)]
        node |= {"properties": properties, "required": required}
    return node


def _pooled(forms: list[Json]) -> Json:
    """The properties of them all. One that several have, such as the tag that tells them apart, is a choice."""
    pooled: Json = {}
    for form in forms:
        for key, shape in form.get("properties", {}).items():
            pooled.setdefault(key, {"anyOf": []})["anyOf"].append(shape)
    return pooled


def _keywords(schema: object) -> Json:
    """A copy without the keywords whose value is of the wrong kind. One bad tool must not fail every request."""
    items = schema.items() if isinstance(schema, dict) else ()
    return {key: value for key, value in items if isinstance(value, KEYWORDS.get(key, object))}


def _lookup(reference: str, root: Json) -> object:
    target: object = root
    for key in reference.split("/")[1:]:
        target = {str(index): item for index, item in enumerate(target)} if isinstance(target, list) else target
        target = target.get(key) if isinstance(target, dict) else None
    return target
