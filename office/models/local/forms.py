"""The short commands that a small model writes in place of tool calls, and their translation both ways.

A form is one use of one tool, with only the arguments that this use needs:

    move_reminder(name="Dentist", when="Friday 11am")    schedule {"replaces": "Dentist", "target_time": ...}

Any other tool is written with its JSON arguments: make_pdf({"title": ...}).
"""

import json
import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from office.core.loose_json import Json
from office.core.messages import ToolCall
from office.models.replies import CUT_OFF
from office.models.schemas import portable_name

REPLY, DONE = "reply:", "done()"


@dataclass(frozen=True)
class Field:
    name: str
    argument: str
    """The tool's name for it."""
    rule: str = "string"
    """Its values, in `grammar.py`."""
    optional: bool = False


@dataclass(frozen=True)
class Form:
    name: str
    tool: str
    fields: tuple[Field, ...] = ()
    note: str = ""
    fixed: Json = field(default_factory=dict)
    has_receipt: bool = False
    """The person is shown what it did, so the model need not retell it."""
    is_passed_on: bool = False
    """Its result is the answer as it stands. Retold, a list loses items and gains others."""
    needs: str = ""
    """A kind of thing, in `grammar.py`, without which it is not open."""

    @property
    def kinds(self) -> list[str]:
        return [self.needs, *(item.rule for item in self.fields)]

    @property
    def listing(self) -> str:
        return f"{self.name}({', '.join(item.name for item in self.fields)}){self.note and ': '}{self.note}"


def _same(name: str, rule: str = "string", optional: bool = False) -> Field:
    return Field(name, name, rule, optional)


_LINE = (_same("path", "opened"), Field("line", "old", "line"))
_REWORDING = (Field("line", "old", "words"), _same("new", "new-line"))
_TEXT = (_same("path", "path"), Field("text", "content", "text"))
_JOB = (Field("what", "message", "subject"), Field("when", "target_time", "time"))
_QUERY = _same("query", "subject")
_OFFSET = _same("offset", "integer", optional=True)

FORMS = {
    form.name: form
    for form in [
        Form("set_reminder", "schedule", _JOB, "a new reminder or alarm, once or recurring", has_receipt=True),
        Form("look_up_later", "schedule", _JOB, "search at that time, and report", {"task": True}, has_receipt=True),
        Form(
            "move_reminder",
            "schedule",
            (Field("name", "replaces", "job"), Field("when", "target_time", "new-time")),
            "give one of the reminders another time",
            {"message": ""},
            has_receipt=True,
            needs="reminder",
        ),
        Form("cancel_reminder", "remove_schedule", (_same("name", "job"),), has_receipt=True, needs="reminder"),
        Form("list_reminders", "list_schedules", note="what is planned, and when", is_passed_on=True),
        Form("save_fact", "remember", (_same("fact"),), "keep a new fact about the user's life", has_receipt=True),
        Form(
            "save_user",
            "write_file",
            (Field("about", "content", "about"),),
            "keep the user's own name, city and language",
            {"path": "USER.md", "append": True},
            has_receipt=True,
            needs="newcomer",
        ),
        Form(
            "correct_fact",
            "remember",
            (Field("old", "replaces", "fact"), Field("new", "fact")),
            "a fact was wrong, or has changed",
            has_receipt=True,
        ),
        Form("recall", "recall", (_same("query"),), "find what the user once told you"),
        Form("search_web", "web_search", (_QUERY,), "news, prices, opening hours and other current facts"),
        Form("open_link", "read_url", (_same("url", "url"), _OFFSET)),
        Form("read_file", "read_file", (_same("path", "file"), _OFFSET)),
        Form("add_to_file", "write_file", _TEXT, "write to a new or old file", {"append": True}, has_receipt=True),
        Form("change_file", "read_file", (_same("path", "file"),), "open a file, to remove or correct something"),
        Form("remove_line", "edit_file", _LINE, fixed={"new": ""}, has_receipt=True),
        Form("replace_line", "edit_file", (_LINE[0], *_REWORDING), has_receipt=True),
        Form("overwrite_file", "write_file", (_LINE[0], _TEXT[1]), has_receipt=True),
        Form(
            "draw_chart",
            "render_page",
            (Field("kind", "template", "chart"), _same("title"), Field("values", "data", "figures")),
            "kind is bar, line or pie",
            has_receipt=True,
            needs="wish for a chart",
        ),
        Form("run_shell", "exec", (_same("command"), _same("network", "true", optional=True))),
        Form("use_tools", "use_tools", (Field("name", "group", "more"),)),
    ]
}


def form_of(call: ToolCall) -> Form | None:
    """None for a call that was made with JSON arguments, or by another model."""
    return FORMS.get(call.extras.get("form", ""))


def write(call: ToolCall) -> str:
    if (form := form_of(call)) is None:
        return f"{portable_name(call.name)}({quoted(call.arguments)})"
    given = [item for item in form.fields if item.argument in call.arguments]
    return f"{form.name}({', '.join(f'{item.name}={quoted(call.arguments[item.argument])}' for item in given)})"


def read(line: str, tool_names: dict[str, str]) -> ToolCall:
    """The grammar has vouched for the line, so it can only have been cut off."""
    name, _, rest = line.strip().partition("(")
    form = None if rest.startswith("{") else FORMS.get(name)
    call = ToolCall(form.tool, {}, extras={"form": name}) if form else ToolCall(tool_names.get(name, name), {})
    try:
        if form is None:
            return replace(call, arguments=json.loads(rest[:-1]))
        arguments = dict(form.fixed)
        for item in form.fields:
            if label := re.match(rf"(?:, )?{item.name}=", rest):
                arguments[item.argument], end = json.JSONDecoder().raw_decode(rest, label.end())
                rest = rest[end:]
        return replace(call, arguments=arguments) if rest == ")" else replace(call, error=CUT_OFF)
    except ValueError:
        return replace(call, error=CUT_OFF)


def quoted(value: object) -> str:
    """JSON and the grammar quote a string alike."""
    return json.dumps(value, ensure_ascii=False)
