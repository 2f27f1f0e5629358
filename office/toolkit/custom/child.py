"""The child process that loads a custom tool and calls it once. A request comes on stdin, and an answer on stdout.

Nothing here is a defence: the tool's code can do as it likes with this process. The sandbox is around it.
"""

import gc
import inspect
import io
import json
import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from threading import Timer
from types import ModuleType, SimpleNamespace
from typing import Annotated, Any, Literal, cast

from office.chat.turn import Turn
from office.core.errors import OfficeError
from office.core.workspace import Workspace
from office.toolkit import tool as toolkit
from office.toolkit.tool import Result, Tool, ToolError

MISTAKES = (AttributeError, ImportError, MemoryError, NameError, RecursionError, SyntaxError, SystemExit, TypeError)
"""What no argument or missing service excuses."""
MADE_UP = {"string": "example", "integer": 1, "number": 1.5, "boolean": False, "array": [], "object": {}}
GRACE_SECONDS = 2


def main() -> None:
    """It ends as any program does, with the tool's threads and exit handlers, if they take no more than a moment."""
    request = json.load(sys.stdin)
    with os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace") as channel:
        os.dup2(2, 1)  # what the tool prints must not mix with the answer
        os.environ.update(request["secrets"])
        json.dump(_answer(request), channel, ensure_ascii=False)
    for timer in (Timer(GRACE_SECONDS, _end), Timer(GRACE_SECONDS + 1, os._exit, [0])):  # closing a pipe may block
        timer.daemon = True
        timer.start()


def _end() -> None:
    """Closes the open files, each wrapper before what it writes to."""
    plain = (io.BufferedWriter, io.BufferedRandom)
    files = [item for item in gc.get_objects() if issubclass(type(item), io.IOBase) and type(item) is not io.FileIO]
    files.sort(key=lambda file: (isinstance(file, plain), not isinstance(file, io.TextIOBase)))
    for file in files:
        with suppress(Exception):
            if file.writable():
                file.close()
    os._exit(0)


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    name, arguments, answer = request["name"], request["arguments"], {}
    try:
        loaded = _load(name, request["code"])
        answer = {"description": loaded.description, "parameters": loaded.parameters}
        turn = SimpleNamespace(workspace=Workspace(Path.cwd()), language=request["language"])
        result = loaded.run(cast(Turn, turn), _made_up(loaded.parameters) if arguments is None else arguments)
        return answer | {"text": result.text}
    except BaseException as error:
        kind = "mistake" if isinstance(error, MISTAKES) or not answer else "other"
        kind = "no file" if answer and isinstance(error, FileNotFoundError) else kind
        return answer | {"error": _explain(name, error), "kind": kind}


def _load(name: str, code: str) -> Tool:
    module = sys.modules["custom_tool"] = ModuleType("custom_tool")
    vars(module).update(tool=_tool, ToolError=ToolError, Result=Result, Turn=Turn, Annotated=Annotated, Literal=Literal)
    original, vars(toolkit)["tool"] = toolkit.tool, _tool
    linecache.cache[f"{name}.py"] = (len(code), None, code.splitlines(keepends=True), f"{name}.py")
    exec(compile(code, f"{name}.py", "exec"), vars(module))
    function = vars(module).get(name)
    if (
        not inspect.isfunction(function)
        or inspect.iscoroutinefunction(function)
        or inspect.isasyncgenfunction(function)
    ):
        raise ToolError(f'The code must define the function, with no async:\n@tool()\ndef {name}(x: str) -> str: """…')
    if not (function.__doc__ or "").strip():
        raise ToolError(f"Give {name} a one-line docstring that says what it does.")

    @wraps(function)
    def as_text(**arguments: object) -> str:
        value = function(**arguments)
        return _text(list(value) if isinstance(value, Iterator) else value)

    if (loaded := toolkit.bind(original()(as_text), {}, exact=True)) is None:
        raise ToolError("Give each parameter a type: str, int, float, bool, list or dict.")
    return loaded


def _text(value: object) -> str:
    """The call has had its effect by now, so no value may make it a failure."""
    value = value.text if isinstance(value, Result) else "" if value is None else value
    with suppress(Exception):
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    with suppress(Exception):
        return str(value)
    return "Done, but its result cannot be written as text."


def _tool(function: object = None, /, **traits: object) -> object | Callable[[object], object]:
    """`@tool` with or without brackets. A custom tool's traits are not its own to choose."""
    if traits.keys() & {"network", "secrets"}:
        raise ToolError("Give network and secrets to create_tool, not to @tool.")
    return function if callable(function) else lambda decorated: decorated


def _made_up(parameters: dict[str, Any]) -> dict[str, Any]:
    shapes = {name: parameters["properties"][name] for name in parameters.get("required", [])}
    return {name: shape["enum"][0] if "enum" in shape else MADE_UP[shape["type"]] for name, shape in shapes.items()}


def _explain(name: str, error: BaseException) -> str:
    """A traceback of the tool's own lines."""
    if isinstance(error, OfficeError):
        return str(error) or "It failed."
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == f"{name}.py"]
    lines = [f"line {frame.lineno}: {frame.line}\n" for frame in frames[-3:]]
    return "".join([*lines, *traceback.format_exception_only(error)]).strip()


if __name__ == "__main__":
    main()
