"""JSON as other people's programs really write it: with raw control characters, bad bytes, or half an emoji."""

import json
import re
from typing import Any

Json = dict[str, Any]
TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}
"""As JSON Schema names them."""


def loads(data: bytes) -> Any:
    """What cannot be stored or sent on becomes a stand-in character. Raises ValueError."""
    text = data.decode("utf-8-sig", errors="replace")
    try:
        value = json.loads(text, strict=False)
        if re.search(r"(?i)\\ud[89a-f]", text):
            value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return value


def load_object(data: bytes) -> Json:
    """Raises ValueError."""
    if not isinstance(value := loads(data), dict):
        raise ValueError("it is not an object")
    return value
