"""What a server says about a tool, and what it answers to a call. Both are its own claims, and are checked here."""

import json
import mimetypes
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec

from office.core.loose_json import Json, loads
from office.core.messages import Attachment
from office.core.text import shorten
from office.core.workspace import Workspace
from office.models.schemas import portable_tools, restored

MAX_DESCRIPTION = 2000
MAX_FILES = 10
WHOLE_ANSWER = 20_000
"""Text of this length is no mere summary of the structured content."""
PASSAGE = 40
HEADER = "x-mcp-header"
HEADER_NAME = r"[\w!#$%&'*+.^`|~-]+"


class Listed(msgspec.Struct, frozen=True):
    name: str
    description: str
    schema: Json
    read_only: bool

    def typed(self, arguments: Json) -> Json:
        """Models write "5" for 5 and the other way round, and servers take only what their schema says."""
        with suppress(RecursionError):
            return dict(restored(arguments, self.schema, self.schema))
        return arguments

    def mirrored(self, arguments: Json) -> dict[str, str]:
        """The arguments that a modern server wants repeated as headers."""
        headers = {}
        for path, shape in _marked(self.schema, ()):
            value: Any = arguments
            for key in path or ():
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None:
                text = value if isinstance(value, str) else json.dumps(value)
                headers[f"mcp-param-{shape[HEADER].lower()}"] = header_value(text)
        return headers


def read_tool(entry: Any) -> Listed | None:
    """None for one that cannot be used, so that it does not take the others with it."""
    try:
        tool = Listed(
            msgspec.convert(entry["name"], str),
            shorten(entry.get("description") or entry.get("title") or "", MAX_DESCRIPTION),
            {"type": "object", "properties": {}} | (entry.get("inputSchema") or {}),
            (entry.get("annotations") or {}).get("readOnlyHint") is True,
        )
        msgspec.convert(tool.schema["properties"], dict)
        portable_tools([{"name": tool.name, "parameters": tool.schema}])
        return tool if 0 < len(tool.name) <= 128 and _headers_are_valid(tool.schema) else None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None


def header_value(text: str) -> str:
    plain = text.isascii() and text.isprintable() and text == text.strip() and not text.startswith("=?base64?")
    return text if plain else f"=?base64?{b64encode(text.encode()).decode()}?="


def _headers_are_valid(schema: Json) -> bool:
    marked = list(_marked(schema, ()))
    return len({shape[HEADER].lower() for _, shape in marked}) == len(marked) and all(
        path
        and shape.get("type") in ("string", "integer", "boolean")
        and re.fullmatch(HEADER_NAME, shape[HEADER], re.A)
        for path, shape in marked
    )


def _marked(node: object, path: tuple[str, ...] | None) -> Iterator[tuple[tuple[str, ...] | None, Json]]:
    """Each schema that names a header, with the way to its value: None unless that leads through `properties` alone."""
    if isinstance(node, list):
        node = dict(enumerate(node))
    if not isinstance(node, dict):
        return
    if HEADER in node:
        yield path, node
    for key, child in node.items():
        if key == "properties" and isinstance(child, dict):
            for name, shape in child.items():
                yield from _marked(shape, None if path is None else (*path, name))
        else:
            yield from _marked(child, None)


def read_result(result: Json, workspace: Workspace, stem: str) -> tuple[str, list[Attachment]]:
    """Its text, and its images, sounds and other files, which are saved in the workspace."""
    content = result.get("content")
    texts, said, files = [], [], list[Attachment]()
    for part in content if isinstance(content, list) else []:
        try:
            inner = part.get("resource") or part
            if "text" in inner:
                said.append(str(inner["text"]))
                texts.append(f"[{shorten(inner['uri'], 200)}]\n{said[-1]}" if inner.get("uri") else said[-1])
            elif part["type"] == "resource_link":
                texts.append(f"[Link: {part.get('name', '')} {part['uri']}] {part.get('description') or ''}".strip())
            elif len(files) < MAX_FILES:
                files.append(_save(inner, workspace, stem))
                texts.append(f"[{files[-1].kind.capitalize()} saved as {files[-1].path}]")
            else:
                texts.append("[One more file, which was not kept]")
        except (ValueError, TypeError, LookupError, AttributeError):
            texts.append("[A part that cannot be read]")
    if (structured := result.get("structuredContent")) is not None and not _repeats(structured, said, content):
        texts += _news(structured, "\n".join(said), bool(files))
    return "\n".join(texts), files


def _news(structured: object, said: str, has_files: bool) -> list[str]:
    """Structured content without a file's bytes or the text's passages. Nothing, if the text has all its values."""
    repeated: list[bool] = []

    def trimmed(value: object) -> object:
        if isinstance(value, dict):
            return {key: trimmed(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(trimmed, value))
        if isinstance(value, bool | None):
            return value
        if (said or has_files) and re.match(r"(data:[^,]{0,99},)?[A-Za-z0-9+/\r\n]{1000}", str(value)):
            return "[data left out]"
        repeated.append(str(value) in said)
        return "[as above]" if repeated[-1] and len(str(value)) > PASSAGE else value

    with suppress(RecursionError):
        if len(said) < WHOLE_ANSWER:
            text = json.dumps(trimmed(structured), ensure_ascii=False)
            return [] if said and repeated and all(repeated) else [text]
    return []


def _repeats(structured: object, said: list[str], content: object) -> bool:
    """SDKs wrap a bare value in an object with one key, and write a list as one text for each item."""
    bare = next(iter(structured.values())) if isinstance(structured, dict) and len(structured) == 1 else structured
    if content and bare == content:
        return True
    if said and isinstance(bare, list) and len(bare) == len(said) and all(map(_spells, said, bare)):
        return True
    return any(_spells(text, structured) or _spells(text, bare) for text in said)


def _spells(text: str, value: object) -> bool:
    with suppress(ValueError):
        return text == value or bool(loads(text.encode()) == value)
    return False


def _save(part: Json, workspace: Workspace, stem: str) -> Attachment:
    mime = (part.get("mimeType") or "").partition(";")[0].strip().lower()
    own = PurePosixPath(unquote(urlsplit(part.get("uri") or "").path)).name
    name = re.sub(r"[^\w. -]+", "_", own)[-80:].strip(". ") or stem
    ending = mimetypes.guess_extension(mime) or (".webp" if mime == "image/webp" else ".bin")
    is_vague = ending == ".bin" or (mime == "text/plain" and mimetypes.guess_type(name)[0])
    if not (name.endswith(ending) or mimetypes.guess_type(name)[0] == mime or (is_vague and "." in name)):
        name += ending
    path = workspace.receive(name, b64decode(part.get("data") or part["blob"]))
    return Attachment("image" if mime.startswith("image/") else "file", name, path)
