"""Reads the YAML that people and models write by hand, for skills and workflows.

Every value stays text, so `09:00` and `no` mean what they say.
"""

import json
import re
from typing import Any

MAX_MENDED_LINES = 50

# Text copied from a web page has no-break spaces here.
_KEY = r"^[\s-]*(?:[\w-]+:\s*)?"
# A value that YAML would misread: it begins with a {{placeholder}}, ! or &, or holds ": ".
_UNQUOTED = r"""(\s*(?:- )?[\w-]+:[ \t]+)(\{\{.*|[!&].*|[^\s"'\[{|>].*:(?:\s.*)?)"""
_NOT_TEXT = ("id", "name", "tool", "skill", "wait", "until", "depends_on")
"""After the value of one of these, #1 is a comment."""
_PROSE = ("description",)
"""And in one of these, #general is not."""


def read_yaml(text: str) -> Any:
    """Raises ValueError, which names the line."""
    import yaml

    lines = [re.sub(_KEY, lambda key: key[0].replace("\xa0", " "), line) for line in re.split(r"\r\n?|\n", text)]
    for _ in range(MAX_MENDED_LINES):
        try:
            node = yaml.compose("\n".join(lines), yaml.BaseLoader)
            return _value(node, set()) if node else {}
        except yaml.MarkedYAMLError as error:
            number, problem = error.problem_mark.line if error.problem_mark else 0, error.problem
        except _BadKey as error:
            number, problem = error.args
        except _Anchor as error:
            raise ValueError(f"the anchor on line {error} is not supported. Write the value out") from None
        except (yaml.YAMLError, ValueError, OverflowError, RecursionError):
            raise ValueError("it holds a control character or a bad escape, or is nested too deeply") from None
        if not (match := re.fullmatch(_UNQUOTED, "".join(lines[number : number + 1]))):
            break
        lines[number] = match[1] + json.dumps(match[2].strip(), ensure_ascii=False)
    raise ValueError(f"line {number + 1} is not valid YAML: {problem}. Put text that holds # or : in quotes")


class _BadKey(Exception):
    pass


class _Anchor(Exception):
    pass


def _value(node: Any, seen: set[int], under: str = "") -> Any:
    if node.id == "scalar":  # JSON's way to write an emoji is two escapes, which the library leaves as two halves
        text = node.value if under in _NOT_TEXT else _whole(node, r"\w" if under.lower() in _PROSE else r"\d")
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if id(node) in seen:  # a few aliases can stand for billions of values
        raise _Anchor(node.start_mark.line + 1)
    seen.add(id(node))
    if node.id == "sequence":
        return [_value(item, seen, under) for item in node.value]
    mapping: dict[str, Any] = {}
    for key, item in node.value:
        if key.id != "scalar":
            raise _BadKey(key.start_mark.line, "put a value that begins with { in quotes")
        if (name := _value(key, seen)) in mapping:
            raise _BadKey(key.start_mark.line, f"{name} is given twice")
        mapping[name] = _value(item, seen, under=name)
    return mapping


def _whole(node: Any, after_hash: str) -> str:
    """With what YAML cuts from unquoted text: the start of `!urgent call` or `&more tea`, the end of `Pay #44`."""
    if node.style:
        return str(node.value)
    source, start, end = node.start_mark.buffer, node.start_mark.pointer, node.end_mark.pointer
    head = re.compile(r"(?!!!(?:str|int|float|bool|null)\b)(?:[!&]\S*\s*)+").match(source, start, end)
    if head and head[0].startswith("&") and f"*{head[0][1:].strip()}" in source:  # an anchor that is used
        head = None
    tail = re.compile(rf" #{after_hash}.*?(?= #\s|[\n\0])").match(source, end)
    text = f"{head[0] if head else ''}{node.value}"
    return (text + tail[0]).strip() if tail else text
