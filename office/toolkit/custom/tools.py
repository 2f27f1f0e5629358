"""`create_tool`, `list_custom_tools` and `remove_tool`: check, try, show the owner, and only then keep."""

import keyword
import re
import unicodedata
from typing import Annotated, Any

import msgspec

from office.chat.turn import Turn
from office.core.store import to_json
from office.core.text import fenced, shorten, unfenced
from office.core.words import Language, Phrase
from office.daemon import Office
from office.toolkit.custom.repair import Repairs
from office.toolkit.custom.shelf import Code, CustomToolSettings, Definition, Shelf, Version
from office.toolkit.profiles import Profile
from office.toolkit.tool import Result, ToolError, tool
from office.toolkit.toolbox import USE_TOOLS

PROFILES: tuple[Profile, ...] = ("default", "diagnostic")
MAX_CODE = 12_000
MAX_SCHEMA = 2000
MAX_TOOLS = 50

ADD = Phrase("add the tool {name}.", "添加工具 {name}。")
REPLACE = Phrase("replace version {number} of the tool {name}.", "替换工具 {name} 的第 {number} 版。")
ACCESS = Phrase(
    "Access: your workspace. Network: {network}. Secrets: {secrets}.",
    "权限：你的工作区。联网：{network}。密钥：{secrets}。",
)
YES, NO, NONE = Phrase("YES", "是"), Phrase("no", "否"), Phrase("none", "无")
PASSED = Phrase("It passed a trial in the sandbox.", "已通过沙箱试运行。")
UNPROVEN = Phrase(
    "It loads, but its trial failed, perhaps for want of real input, files or the network.",
    "代码可以加载，但试运行没有成功，可能是因为缺少真实的输入、文件或网络。",
)
UNTRIED = Phrase(
    "There is no sandbox here, so it will be tried UNSANDBOXED: it can reach the network and every file that I can.",
    "这里没有沙箱，它将在【没有沙箱】的情况下试运行：能联网，也能访问我能访问的所有文件。",
)
ADDED = Phrase("✓ The tool {name} is ready (version {number})", "✓ 工具 {name} 已就绪（第 {number} 版）")
REMOVE = Phrase("remove the tool {name}, after reading outside text.", "在读过外部内容之后删除工具 {name}。")
REMOVED = Phrase("✓ Removed the tool {name}", "✓ 已删除工具 {name}")


def plug(office: Office, settings: CustomToolSettings) -> None:
    shelf = Shelf(office, settings)
    office.toolbox.provide(shelf)
    office.toolbox.add(create_tool, list_custom_tools, remove_tool)
    office.toolbox.sources.append(shelf.tools)
    Repairs(office, shelf).plug()


@tool(group="admin", effect="outside", owner_only=True, profiles=PROFILES)
def create_tool(
    turn: Turn,
    office: Office,
    shelf: Shelf,
    name: str,
    code: Annotated[str, 'Python, such as: @tool()\ndef add(a: int, b: int) -> str:\n """Add."""\n return str(a + b)'],
    example: Annotated[dict[str, Any] | None, "Arguments to try it with"] = None,
    network: bool = False,
    secrets: Annotated[list[str] | None, "Names of keys that it reads from os.environ"] = None,
) -> Result:
    """Make a new tool, or replace one of yours. It is tried, and then the owner approves it."""
    asked = Code(name.strip(), unfenced(code), network, tuple(sorted(set(secrets or []))))
    _check(office, shelf, asked)
    version = shelf.current().get(asked.name)
    if version and version.code == asked:
        shelf.restore(version)
    else:
        if not office.sandbox.available:
            turn.require_approval(_question(turn.language, asked, version, UNTRIED))
        definition, verdict = _tried(turn, shelf, asked, example)
        if office.sandbox.available:
            turn.require_approval(_question(turn.language, asked, version, verdict))
        version = shelf.add(definition)
    office.toolbox.load(turn, asked.name)
    receipt = ADDED(turn.language, name=asked.name, number=version.number)
    return Result(f"{asked.name} is ready to call.", receipt, ("saved", "changed"))


@tool(group="admin", owner_only=True, profiles=PROFILES)
def list_custom_tools(turn: Turn, shelf: Shelf, name: Annotated[str, "Shows its code"] = "", version: int = 0) -> str:
    """List the tools that you made."""
    if not name:
        lines = [f"{item.code.name}: {item.definition.description} {_facts(item)}" for item in shelf.current().values()]
        secrets = ", ".join(shelf.settings.secrets) or "none"
        return "\n".join([*(lines or ["There are no custom tools."]), f"Secrets that a tool can ask for: {secrets}."])
    if not (versions := shelf.versions(name.strip())):
        raise _no_such_tool(shelf, name)
    if not 0 <= version <= len(versions):
        raise ToolError(f"{name} has versions 1 to {len(versions)}.")
    lines = [f"{turn.person.day(item.created_at)} {_facts(item)}" for item in versions[-10:]]
    shown = versions[version - 1]
    return "\n".join([*lines, f"The code of version {shown.number}:", shown.code.text])


@tool(group="admin", effect="outside", owner_only=True, profiles=PROFILES)
def remove_tool(turn: Turn, shelf: Shelf, name: str) -> Result:
    """Remove a tool that you made."""
    if (name := name.strip()) not in shelf.current():
        raise _no_such_tool(shelf, name)
    if turn.journal.read_outside:
        turn.require_approval(REMOVE(turn.language, name=name))
    shelf.remove(name)
    shelf.update_map()
    return Result(
        f"Removed {name}. Its versions are kept.", REMOVED(turn.language, name=name), ("changed", "cancelled")
    )


def _check(office: Office, shelf: Shelf, code: Code) -> None:
    name, own = code.name, shelf.current()
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,47}", name) or "__" in name or keyword.iskeyword(name):
        raise ToolError(
            "name must be the function's name, in small letters and single underscores, such as word_count."
        )
    if name == USE_TOOLS or any(name == function.__name__ for function in office.toolbox.functions):
        raise ToolError(f"{name} is a built-in tool. Choose another name.")
    if name not in own and len(own) >= MAX_TOOLS:
        raise ToolError(f"There are {MAX_TOOLS} custom tools, which is the limit. Remove one first.")
    if len(code.text) > MAX_CODE:
        raise ToolError(f"The owner must read the code, so keep it under {MAX_CODE:,} characters.")
    for character in set(code.text) - {"\n", "\t"}:
        if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp"):
            raise ToolError(f"The owner would not see the character {character!a} in the code. Write it as an escape.")
    if office.redact(code.text) != code.text:
        raise ToolError("The code holds a key. Name it in `secrets`, and read it from os.environ.")
    if unknown := [secret for secret in code.secrets if secret not in shelf.settings.secrets]:
        raise ToolError(
            f"There is no secret {unknown[0]!r}. There are: {', '.join(shelf.settings.secrets) or 'none'}. "
            "The owner adds one under custom_tools.secrets in the config, and restarts."
        )


def _tried(turn: Turn, shelf: Shelf, code: Code, example: dict[str, Any] | None) -> tuple[Definition, Phrase]:
    """A failure goes back to the model, unless what the trial lacks may be its cause."""
    answer = shelf.trial(turn, code, example)
    made_up = example is None and answer.parameters and answer.parameters.required
    excused = answer.kind == "no file" or (answer.kind == "other" and (made_up or code.network or code.secrets))
    if answer.parameters is None or answer.parameters.type != "object" or (answer.error and not excused):
        hint = "" if code.network else " If it needs the network, set network to true."
        raise ToolError(f"The trial failed:\n{answer.error}\nFix the code and call create_tool again.{hint}")
    if len(to_json(answer.parameters)) > MAX_SCHEMA:
        raise ToolError("It has too many parameters, or their notes are too long. Make them fewer and shorter.")
    definition = Definition(code, shorten(answer.description, 300), msgspec.to_builtins(answer.parameters))
    return definition, UNPROVEN if answer.error else PASSED


def _question(language: Language, code: Code, old: Version | None, verdict: Phrase) -> str:
    act = REPLACE(language, name=code.name, number=old.number) if old else ADD(language, name=code.name)
    return "\n".join([act, fenced(code.text.rstrip()), _access(language, code), verdict(language)])


def _access(language: Language, code: Code) -> str:
    network = (YES if code.network else NO)(language)
    return ACCESS(language, network=network, secrets=", ".join(code.secrets) or NONE(language))


def _facts(version: Version) -> str:
    return f"(Version {version.number}{'' if version.current else ', not in use'}. {_access('en', version.code)})"


def _no_such_tool(shelf: Shelf, name: str) -> ToolError:
    return ToolError(f"There is no custom tool {name!r}. There are: {', '.join(shelf.current()) or 'none'}.")
