"""Writes docs/reference/ from the code. With --check it only says whether those pages are up to date."""

import re
import sys
from argparse import ArgumentParser, _HelpAction, _SubParsersAction
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_type_hints

import msgspec
from msgspec import inspect

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import xiaowang  # noqa: E402
from office.core.config import bare_type, extra_of  # noqa: E402
from office.core.home import Home  # noqa: E402
from office.core.store import to_json  # noqa: E402
from office.daemon import Office  # noqa: E402
from office.toolkit.tool import Tool, ToolFunction, bind  # noqa: E402

NOTICE = "<!-- Written by scripts/reference.py from the code. Do not edit. -->"


def row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def table(*heads: str) -> str:
    return row(*heads) + "\n" + "|---" * len(heads) + "|"


def config_rows(section: inspect.StructType, prefix: str = "") -> Iterator[str]:
    for field in section.fields:
        key, shape = prefix + field.encode_name, bare_type(field.type)
        about = (getattr(field.type, "extra_json_schema", None) or {}).get("description", "")
        if isinstance(shape, inspect.LiteralType):
            about += f" One of {', '.join(f'`{value}`' for value in shape.values)}."
        if extra_of(field.type).get("secret"):
            about += " Secret."
        plain = field.default not in (msgspec.NODEFAULT, None, "") and not isinstance(shape, inspect.StructType)
        yield row(f"`{key}`", f"`{to_json(field.default)}`" if plain else "", about.strip())
        if isinstance(shape, inspect.DictType):
            key, shape = f"{key}.NAME", bare_type(shape.value_type)
        if isinstance(shape, inspect.StructType):
            yield from config_rows(shape, f"{key}.")


def config_page() -> Iterator[str]:
    yield "# Config keys\n\n[Configuration](../configuration.md) says where the file is and how it is read.\n"
    yield table("Key", "Default", "Meaning")
    section = inspect.type_info(xiaowang.Config)
    assert isinstance(section, inspect.StructType)
    yield from config_rows(section)


def describe(function: ToolFunction) -> Tool:
    """The tool as it is where every service that it needs is configured."""
    described = bind(function, dict.fromkeys(get_type_hints(function).values()))
    assert described
    return described


def tools_page(office: Office) -> Iterator[str]:
    yield "# Tool reference\n\n`*` marks a required argument, and **bold** an everyday tool. See [Tools](../tools.md)."
    tools = [describe(function) for function in office.toolbox.functions]
    for group in sorted({tool.traits.group for tool in tools}):
        yield f"\n## {group}\n\n" + table("Tool", "Arguments", "Does", "Profiles")
        for tool in (tool for tool in tools if tool.traits.group == group):
            arguments = [
                f"`{name}`{'*' * (name in tool.parameters.get('required', []))}"
                + (f" ({note})" if (note := shape.get("description") or ", ".join(shape.get("enum", []))) else "")
                for name, shape in tool.parameters["properties"].items()
            ]
            name = f"**`{tool.name}`**" if tool.traits.everyday else f"`{tool.name}`"
            profiles = ", ".join(tool.traits.profiles) + ("; owner only" if tool.traits.owner_only else "")
            yield row(name, ", ".join(arguments), tool.description, profiles)


def command_rows(parser: ArgumentParser) -> Iterator[str]:
    branches = [action for action in parser._actions if isinstance(action, _SubParsersAction)]
    if not branches:
        own = [
            item
            for item in parser._actions
            if not isinstance(item, _HelpAction) and item.dest not in ("home", "config")
        ]
        names = [
            " ".join(filter(None, [*item.option_strings[-1:], str(item.metavar or "")])) or item.dest for item in own
        ]
        options = "<br>".join(f"`{name}` {item.help or ''}".strip() for name, item in zip(names, own, strict=True))
        yield row(f"`{re.sub(r'^usage: ', '', parser.prog)}`", parser.description or "", options)
    for branch in branches:
        for child in branch.choices.values():
            yield from command_rows(child)


def commands_page(office: Office) -> Iterator[str]:
    yield "# Command reference\n\n## In chat\n\n" + table("Command", "Does", "Who")
    for command in sorted(office.commands.all.values(), key=lambda command: command.owner_only):
        spelling = f"/{command.name} {command.argument}".strip()
        yield row(f"`{spelling}`", command.about.en, "owner" if command.owner_only else "anyone")
    yield "\n## On the command line\n\n`--home DIR` and `--config FILE` go before or after any of these.\n"
    yield table("Command", "Does", "Arguments")
    yield from command_rows(xiaowang.add_commands(xiaowang.command_line()).parser)


def main() -> int:
    with TemporaryDirectory() as folder:
        office = xiaowang.build(Home(Path(folder), Path(folder, "config.json")))
        pages = {"config": config_page(), "tools": tools_page(office), "commands": commands_page(office)}
        texts = {
            ROOT / "docs" / "reference" / f"{name}.md": "\n".join([NOTICE, *page, ""]) for name, page in pages.items()
        }
        office.stop()
    stale = [path for path, text in texts.items() if not path.exists() or path.read_text() != text]
    if "--check" in sys.argv:
        for path in stale:
            print(f"{path.relative_to(ROOT)} is out of date. Run: .venv/bin/python scripts/reference.py")
        return bool(stale)
    for path in stale:
        path.parent.mkdir(exist_ok=True)
        path.write_text(texts[path])
    return 0


if __name__ == "__main__":
    sys.exit(main())
