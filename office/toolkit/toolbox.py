"""The registry: which tools exist, which of them a turn may call, and which schemas its request carries."""

from collections.abc import Callable, Iterable
from functools import partial
from types import ModuleType
from typing import Any, TypeVar

from office.chat.people import Person
from office.chat.sessions import Sessions
from office.chat.turn import Turn
from office.core.text import nearest
from office.models.schemas import MAX_TOOLS
from office.toolkit.profiles import EVERYWHERE
from office.toolkit.tool import Result, Tool, ToolError, ToolFunction, Traits, bind, check_arguments

USE_TOOLS = "use_tools"
TOO_MANY = f"a request holds only {MAX_TOOLS} tools. /new unloads all groups, and include_tools trims an MCP server."

T = TypeVar("T")


class Toolbox:
    def __init__(self, sessions: Sessions) -> None:
        self.sources: list[Callable[[], Iterable[Tool]]] = []
        """Tools that come and go, asked for at each step. None can take the name of a built-in."""
        self.functions: list[ToolFunction] = []
        self._sessions = sessions
        self._services: dict[type, object] = {}
        self._bound: dict[str, Tool] | None = None

    def add(self, *items: ModuleType | ToolFunction) -> None:
        """A module stands for all of its `@tool` functions."""
        for item in items:
            candidates = vars(item).values() if isinstance(item, ModuleType) else [item]
            self.functions += [value for value in candidates if isinstance(getattr(value, "traits", None), Traits)]
        self._bound = None

    def provide(self, *services: object) -> None:
        """Tools get these by type. A tool that needs one which nobody provided is not offered."""
        self._services.update({type(service): service for service in services})
        self._bound = None

    def service(self, kind: type[T]) -> T | None:
        found = self._services.get(kind)
        return found if isinstance(found, kind) else None

    def built_in(self) -> dict[str, Tool]:
        if self._bound is None:
            self._bound = {item.name: item for function in self.functions if (item := bind(function, self._services))}
        return self._bound

    def all(self) -> dict[str, Tool]:
        tools = dict(self.built_in())
        for source in self.sources:
            for item in source():
                tools.setdefault(item.name, item)
        return tools

    def allowed(self, person: Person, profile: str) -> dict[str, Tool]:
        profiles = {profile, "group"} if person.role == "group" else {profile}
        tools = {
            name: item
            for name, item in self.all().items()
            if profiles <= set(item.traits.profiles) and (person.role == "owner" or not item.traits.owner_only)
        }
        if groups := _groups(tools.values()):
            tools[USE_TOOLS] = self._use_tools(groups)
        return tools

    def find(self, turn: Turn, name: str) -> Tool:
        """An allowed tool runs whether or not its schema was loaded. Raises ToolError."""
        tools = self.allowed(turn.person, turn.profile)
        if name in tools:
            return tools[name]
        if name in self.all():
            raise ToolError(f"{name} is not allowed in this chat. Tell the user that you cannot do that here.")
        guess = nearest(name, tools)
        raise ToolError(f"There is no tool {name!r}. " + (f"Did you mean {guess}?" if guess else "Use those listed."))

    def schemas(self, turn: Turn, attached: Iterable[str] = ()) -> list[dict[str, Any]]:
        """Everyday tools, then each loaded group in the order of loading, so that the list only grows at its end."""
        tools, kinds = self.allowed(turn.person, turn.profile).values(), set(attached)
        for item in tools:
            if kinds.intersection(item.traits.for_attachments):
                self._sessions.add_tool_group(turn.session, item.traits.group)
        offered = [item for item in tools if item.traits.everyday]
        for group in self._sessions.tool_groups(turn.session):
            offered += [item for item in tools if item.traits.group == group and not item.traits.everyday]
        return [item.schema for item in offered]

    def loadable(self, turn: Turn) -> list[str]:
        """What `use_tools` takes: each group, and each tool in one."""
        groups = _groups(self.allowed(turn.person, turn.profile).values())
        return [*groups, *(item.name for items in groups.values() for item in items)]

    def load(self, turn: Turn, name: str) -> None:
        """Put a tool's schema in the session's requests from now on, with the rest of its group."""
        item = self.allowed(turn.person, turn.profile).get(name)
        if item and not item.traits.everyday:
            self._sessions.add_tool_group(turn.session, item.traits.group)

    def _use_tools(self, groups: dict[str, list[Tool]]) -> Tool:
        listing = "; ".join(
            f"{name}: {items[0].traits.group_summary or ' '.join(item.name for item in items)}"
            for name, items in groups.items()
        )
        parameters = {"type": "object", "properties": {"group": {"type": "string"}}, "required": ["group"]}
        traits = Traits("tools", everyday=True, profiles=EVERYWHERE)
        run = partial(self._load_group, groups, parameters)
        return Tool(USE_TOOLS, f"Load a group of more tools. {listing}", parameters, run, traits)

    def _load_group(
        self, groups: dict[str, list[Tool]], parameters: dict[str, Any], turn: Turn, given: dict[str, Any]
    ) -> Result:
        asked = check_arguments(given, {"group": str}, parameters)["group"].strip()
        by_name = {item.name: group for group, items in groups.items() for item in items}  # models mix the two up
        spellings = by_name | {name: name for name in groups}
        group = spellings.get(nearest(asked, spellings, closeness=1) or "")
        if group is None and asked in self.allowed(turn.person, turn.profile):
            raise ToolError(f"{asked} is a tool that you have already, and needs no loading.")
        if group is None:
            raise ToolError(f"There is no group {asked!r}. The groups are: {', '.join(groups)}.")
        self._sessions.add_tool_group(turn.session, group)
        sent = {schema["name"] for schema in self.schemas(turn)[:MAX_TOOLS]}
        names = [item.name for item in groups[group] if item.name in sent]
        if not names:
            raise ToolError(f"{group} is not loaded. Tell the user that {TOO_MANY}")
        left_out = len(groups[group]) - len(names)
        loaded = f"Loaded all but {left_out}: {TOO_MANY}" if left_out else "Loaded."
        # Given milder words, a small model makes up the answer in place of calling the tool.
        return Result(f"{loaded} There is no answer yet. Respond with a tool call to {' or '.join(names)}.")


def _groups(tools: Iterable[Tool]) -> dict[str, list[Tool]]:
    groups: dict[str, list[Tool]] = {}
    for item in tools:
        if not item.traits.everyday:
            groups.setdefault(item.traits.group, []).append(item)
    return groups
