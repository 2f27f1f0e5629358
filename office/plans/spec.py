"""What a step says to do, and the checks that a list of steps must pass before any of them runs."""

import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, time, timedelta
from graphlib import CycleError, TopologicalSorter
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from office.core.clock import DAY, HOUR, MINUTE
from office.core.text import rewritten, suggest
from office.toolkit.tool import ToolError

MAX_STEPS = 50
LONGEST_WAIT = 366 * DAY
PLACEHOLDER = r"\{\{\s*([\w-]+)\s*\}\}"
"""An input's name, or the id of an earlier step."""
HEREDOC = r"""(?ms)(?<!<)<<-?[ \t]*(?P<quote>['"\\]?)([\w.-]+)(?![\w.-])[^\n]*\n(?P<body>.*?)^[ \t]*\2$"""

UNITS = {
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds", "秒"], 1),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes", "分", "分钟"], MINUTE),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours", "小时"], HOUR),
    **dict.fromkeys(["d", "day", "days", "天"], DAY),
    **dict.fromkeys(["w", "week", "weeks", "周"], 7 * DAY),
}


class Spec(Struct, frozen=True, omit_defaults=True):
    id: str
    desc: str = ""
    role: str = ""
    skill: str = ""
    tool: str = ""
    args: dict[str, Any] = {}
    ask: str = ""
    wait: str = ""
    until: str = ""
    depends_on: list[str] = []

    @property
    def is_pause(self) -> bool:
        """It passes on what it was given. If it has a desc, a model still reads that, since it may be work to do."""
        return bool(self.wait or self.until) and not (self.role or self.skill or self.tool or self.ask)

    @property
    def only_waits(self) -> bool:
        return self.is_pause and not self.desc

    @property
    def label(self) -> str:
        return self.desc or self.ask or self.tool or self.skill or self.wait or self.until


def check(specs: Sequence[Spec], inputs: Collection[str] = (), *, saved: bool = False) -> None:
    """Raises ToolError, which names the step. In a `saved` file, what is doubtful but can work is let through."""
    if not 0 < len(specs) <= MAX_STEPS:
        raise ToolError(f"There must be 1 to {MAX_STEPS} steps, and there are {len(specs)}.")
    ids = [spec.id for spec in specs]
    for spec in specs:
        if not re.fullmatch(r"[\w-]{1,40}", spec.id):
            raise ToolError(f"{spec.id!r} cannot be an id. Use up to 40 letters, digits, _ and -.")
        if [*ids, *inputs].count(spec.id) > 1:
            raise ToolError(f"The id {spec.id!r} is used twice, by steps or inputs.")
        for name in spec.depends_on:
            if name not in ids:
                raise ToolError(f"Step {spec.id!r} depends on {name!r}, which is no step. {suggest(name, ids)}")
    needs = ancestors(specs)
    for spec in specs:
        try:
            _check_step(spec, [*inputs, *needs[spec.id]], ids, saved)
        except ToolError as error:
            raise ToolError(f"Step {spec.id!r}: {error}") from None


def ancestors(specs: Sequence[Spec]) -> dict[str, set[str]]:
    """All that each step depends on, in an order in which they can run. Raises ToolError for a cycle."""
    graph = {spec.id: spec.depends_on for spec in specs}
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        raise ToolError(f"These steps depend on each other in a cycle: {' -> '.join(error.args[1])}.") from None
    needs: dict[str, set[str]] = {}
    for name in order:
        needs[name] = set(graph[name]).union(*(needs[other] for other in graph[name]))
    return needs


def wake_time(spec: Spec, values: Mapping[str, str], now: float, zone: ZoneInfo) -> float:
    """When a step that has become ready at `now` may go on. Raises ToolError."""
    if spec.until:
        return now + _bounded(_moment(fill(spec.until, values), datetime.fromtimestamp(now, zone)) - now)
    return now + _bounded(_duration(fill(spec.wait or "0s", values)))


def fill(text: str, values: Mapping[str, str]) -> str:
    """In one pass, so a placeholder inside a value stays text."""
    return re.sub(PLACEHOLDER, lambda match: values.get(match[1], match[0]), text)


def arguments(spec: Spec, values: Mapping[str, str]) -> dict[str, Any]:
    """A value goes into a shell command as a variable, so that it is never read as code."""
    filled: dict[str, Any] = rewritten(spec.args, lambda text: fill(text, values))
    if command := _command(spec):
        variables = {name: f"v{n}_" for n, name in enumerate(dict.fromkeys(re.findall(PLACEHOLDER, command)))}
        settings = [f"{variable}={shlex.quote(values[name])}; " for name, variable in variables.items()]
        filled["command"] = "".join(settings) + fill(command, {name: f'"${v}"' for name, v in variables.items()})
    return filled


def _check_step(spec: Spec, known: list[str], ids: list[str], saved: bool) -> None:
    if len(kinds := [key for key in ("role", "skill", "tool", "ask") if getattr(spec, key)]) > 1:
        raise ToolError(f"give only one of {' and '.join(kinds)}.")
    if spec.wait and spec.until:
        raise ToolError("give only one of wait and until.")
    if spec.args and not spec.tool:
        raise ToolError("args need a tool.")
    if not spec.label:
        raise ToolError("give it a desc, which says what to do.")
    texts = [spec.desc, spec.ask, spec.wait, spec.until, spec.args, "" if saved else spec.role]
    for name in re.findall(PLACEHOLDER, str(texts)):
        if name not in known:
            fix = "Add it to depends_on." if name in ids else suggest(name, known)
            raise ToolError(f"{{{{{name}}}}} is neither an input nor a step that it depends on. {fix}")
    for heredoc in re.finditer(HEREDOC, command := _command(spec)):
        # Under <<'EOF' the value never arrives. Under <<EOF it arrives in double quotes, which suits JSON.
        if (inside := re.search(PLACEHOLDER, heredoc["body"])) and (heredoc["quote"] or not saved):
            raise ToolError(f"write {inside[0]} outside the heredoc: put x={inside[0]} before it, and $x under <<EOF.")
    for match in re.finditer(PLACEHOLDER, command):
        try:
            shlex.split(command[: match.start()])
        except ValueError:
            raise ToolError(f"write {match[0]} outside the command's quotes. It is quoted for you.") from None
    if not re.search(PLACEHOLDER, spec.wait + spec.until):
        _bounded(_duration(spec.wait or "0s"))
        _moment(spec.until or "00:00", datetime.fromtimestamp(0, ZoneInfo("UTC")))


def _command(spec: Spec) -> str:
    return str(spec.args.get("command", "")) if spec.tool == "exec" else ""


def _bounded(seconds: float) -> float:
    if seconds > LONGEST_WAIT:
        raise ToolError("a step can wait a year at most.")
    return max(seconds, 0)


def _duration(text: str) -> float:
    part = r"\s*(\d{1,9}(?:\.\d+)?)\s*([^\W\d]+)[\s,]*"
    parts = re.findall(part, text.lower()) if re.fullmatch(f"(?:{part})+", text[:100]) else []
    if not parts or any(unit not in UNITS for _, unit in parts):
        raise ToolError(f"wait is {text[:100]!r}. Write it like 30m, 2h or 2 days.")
    return sum(float(count) * UNITS[unit] for count, unit in parts)


def _moment(text: str, now: datetime) -> float:
    """A time of day is the next one. A date alone is its start."""
    spelt = re.sub(r"(?<![\d:.])(\d)(?!\d)", r"0\1", text.strip().replace("/", "-").replace("：", ":"))
    try:
        if re.fullmatch(r"\d\d:\d\d(:\d\d)?", spelt):
            moment = datetime.combine(now.date(), time.fromisoformat(spelt), now.tzinfo)
            return (moment if moment >= now else moment + timedelta(days=1)).timestamp()
        moment = datetime.fromisoformat(spelt)
        return moment.replace(tzinfo=moment.tzinfo or now.tzinfo).timestamp()
    except (ValueError, OverflowError):
        raise ToolError(f"until is {text[:100]!r}. Write it as HH:MM or YYYY-MM-DD HH:MM.") from None
