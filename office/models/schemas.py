"""Cuts tool names and schemas down to what every provider takes. The registry still validates the real arguments."""

import re
from functools import lru_cache
from typing import Any
from zlib import crc32

from msgspec import json

from office.core.loose_json import Json

MAX_TOOLS = 128
MAX_DEPTH = 8
TYPES = {str: "string", bool: "boolean", int: "integer", float: "number"}
KEYWORDS: dict[str, type] = {"properties": dict, "$ref": str, "description": str}
KEYWORDS |= dict.fromkeys(["enum", "required", "anyOf", "oneOf", "allOf"], list)
KINDS = ("string", "integer", "number", "boolean", "array", "object")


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


def _parameters(root: Json) -> Json:
    """A choice between forms at the root becomes one object that has the properties of them all."""
    root = _keywords(root)
    properties = dict(root.get("properties", {}))
    for form in [*root.pop("anyOf", []), *root.pop("oneOf", [])]:
        properties = _flatten(form, root, ())[0].get("properties", {}) | properties
    return _node(root | {"type": "object", "properties": properties}, root, (), 0)


def _node(schema: object, root: Json, inside: tuple[str, ...], depth: int) -> Json:
    node, inside = _flatten(schema, root, inside)
    values = [value for value in node.get("enum", [node.get("const")]) if value is not None]
    stated = node["type"] if isinstance(node.get("type"), list) else [node.get("type")]
    kind = next((name for name in stated if name in KINDS), None) or _implied_type(node, values)
    safe: Json = {"type": kind}
    description = node.get("description", "")
    if values and kind == "string":
        safe["enum"] = [str(value) for value in values]
    elif values:
        description = f"{description} One of: {', '.join(map(str, values))}.".lstrip()
    if description:
        safe["description"] = description
    if kind == "array":
        safe["items"] = _node(node.get("items") if depth < MAX_DEPTH else {}, root, inside, depth + 1)
    if kind == "object" and "properties" in node and depth < MAX_DEPTH:
        safe["properties"] = {key: _node(child, root, inside, depth + 1) for key, child in node["properties"].items()}
        if required := [key for key in safe["properties"] if key in node.get("required", [])]:
            safe["required"] = required
    return safe


def _implied_type(node: Json, values: list[Any]) -> str:
    if values:
        return TYPES.get(type(values[0]), "string")
    return "object" if "properties" in node else "array" if "items" in node else "string"


def _flatten(schema: object, root: Json, inside: tuple[str, ...]) -> tuple[Json, tuple[str, ...]]:
    """One plain node: references inlined, `allOf` merged, and the first real alternative of a choice."""
    if isinstance(schema, list) and schema:  # the items of a tuple
        schema = schema[0]
    node = _keywords(schema)
    choices = [*node.pop("anyOf", []), *node.pop("oneOf", [])]
    choices = [choice for choice in choices if isinstance(choice, dict) and choice.get("type") != "null"]
    if choices and all("const" in choice for choice in choices):
        choices = [{"enum": [choice["const"] for choice in choices]}]
    parts = [*node.pop("allOf", []), *choices[:1]]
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


def _keywords(schema: object) -> Json:
    """A copy without the keywords whose value is of the wrong kind. One bad tool must not fail every request."""
    items = schema.items() if isinstance(schema, dict) else ()
    return {key: value for key, value in items if isinstance(value, KEYWORDS.get(key, object))}


def _lookup(reference: str, root: Json) -> object:
    target: object = root
    for key in reference.split("/")[1:]:
        target = target.get(key) if isinstance(target, dict) else None
    return target
