"""What a small model may write next, as a grammar for llama.cpp.

It chooses what to do. A time, a file to read, a link, or a line or fact to change it can only pick from those that are
really there, and a form that has none to pick from is not open to it.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from office.core.loose_json import Json
from office.core.messages import Message, ToolCall
from office.core.text import CHINESE
from office.models.base import Request
from office.models.local.forms import DONE, FORMS, REPLY, Field, Form, form_of, quoted
from office.models.schemas import portable_name

OPEN, MOVE = FORMS["change_file"], FORMS["move_reminder"]
MOST_CHOICES = 200
URL = r"https?://[!#-;=?-~]*[\w/]"
FILE_NAME = r"(?a)(?<![\w/.@:-])[\w-][\w/-]*\.[a-zA-Z]\w{1,3}\b"
RECALLED = r"(?m)^- \d{4}-\d\d-\d\d (.+?)\]?$"
CHART_WORD = (
    r"(?i)\b(?:chart|graph|plot|draw|diagram|visuali[sz]|pies?\b|bars?\b|lines?\b|curve|trend)|[图画]|[折曲]线|可视化"
)
ONE_MORE = (
    r"(?i)(?:^\s*(?:oh,? )?(?:and|also|plus) one|\banother(?: one)?|\bone more|\ba second(?: one)?)"
    r"(?: reminder| alarm| at | for (?!me)| to (?!\d))|再(?:[来加设定]|设置)一?[个条](?!半|小时|钟)"
)
ASKS_MORE = (
    r"(?i)[?？]|\b(?:and|then|also),? (?:tell|give|write|say|explain|suggest|let me know|wh\w+|how)\b"
    r"|吗|什么|怎么|哪|多少|告诉我|顺便|然后|另外|并且|再(?:[给帮]我|[写讲说])"
)

VALUES = r"""
string ::= "\"" ([^"\\\x00-\x1f] | "\\" ["\\/nt])* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,15})?
true ::= "true"
boolean ::= "true" | "false"
array ::= "[" (value ("," " "? value)*)? "]"
object ::= "{" (string ":" " "? value ("," " "? string ":" " "? value)*)? "}"
value ::= string | number | boolean | array | object | "null"
chart ::= "\"bar\"" | "\"line\"" | "\"pie\""
about ::= "\"" detail (("\\n" | ", " | "，") detail){0,2} "\""
detail ::= ("Name: " | "City: " | "Language: " | "名字：" | "城市：" | "语言：") [^"\\\x00-\x1f,，]{1,40}
figures ::= "{" string ": " number (", " string ": " number)* "}"
"""


def grammar(request: Request, forms: list[Form], tools: list[Json], said: str, narrowed: dict[str, list[str]]) -> str:
    """`tools` are called with JSON arguments. `said` is the person's newest message. `narrowed` is a second try's."""
    results = list(takewhile(lambda message: message.role == "tool", reversed(request.messages)))
    made = request.messages[-1 - len(results)].calls if results else []
    went_well = bool(results) and not any(result.text.startswith("Error:") for result in results)
    used = [form_of(call) for call in made] if went_well else []
    names = [form and form.name for form in used]

    choices = _choices(request)
    if opened := _opened(request):
        path, text = opened
        lines = [line for line in text.splitlines(keepends=True) if line.strip()]
        choices |= {"opened": [path], "line": lines, "words": [line.strip() for line in lines]}
    if names == ["use_tools"]:  # or it loads one group after another, until the turn's limit
        choices["more"] = []
    if re.search(ONE_MORE, said):  # right after a reminder, it takes any time for a correction
        choices["new-time"] = []
    owes_call = request.owes_call or names == ["use_tools"]
    if not went_well and (again := _move_to_repeat(request, made)):
        name, choices["new-time"] = again
        forms, tools, narrowed, owes_call = [MOVE], [], {"job": [name]}, True
    wish = [] if names == ["draw_chart"] else _chart_words(request.messages)
    there = choices | {"wish for a chart": wish} | {kind: request.choices(kind) for kind in ("reminder", "newcomer")}
    calls = [_form(form) for form in forms if all(there.get(kind, True) for kind in form.kinds)]
    calls += map(_json_call, tools)

    # One call at a time, or it adds some that nobody asked for. Only a second time in the message opens a second line.
    ways = ["call"] if calls else []
    if (reminder := FORMS["set_reminder"]) in forms and (further := len(choices["later-time"])):
        later = replace(reminder, fields=(reminder.fields[0], replace(reminder.fields[1], rule="later-time")))
        ways.append(rf'{_form(reminder)} ("\n" {_form(later)}){{1,{further}}}')
    if passed_on(request.messages):
        ways.append(quoted(DONE))
    # Left to itself, it repeats a false claim, or makes up what a loaded tool would have said.
    elif not (calls and owes_call):
        # After an English result it drifts into English, and one Chinese character is enough to hold it.
        words = f'"{REPLY} " {CHINESE if re.search(CHINESE, said) else "[^ ]"}'
        # Once all is done it has little to say, and fills the space with promises and inventions.
        if not _all_is_shown(request.messages):
            ways.append(rf"{words} [^\x00]*")
        elif names == ["save_user"]:
            ways.append(rf"{words} [^\x00\n]*")
        else:
            ways.append(rf"{words} [^\x00]*" if re.search(ASKS_MORE, said) else quoted(REPLY))
    # A nudge finds fault with its words. If the deed is done already, any further call is a wrong one.
    if (used and all(form and form.has_receipt for form in used)) or _all_is_shown(request.messages):
        ways.append(quoted(DONE))
    rules = {"root": ways, "call": calls} | {name: _literals(values) for name, values in choices.items()}
    rules |= {kind: _literals(narrowed.get(kind, [])) or ["string"] for kind in ("job", "path")}
    rules["word"] = list(map(quoted, dict.fromkeys(narrowed.get("word", [])[-MOST_CHOICES:])))
    rules["subject"] = [r'"\"" word (" "? word){0,15} "\""' if rules["word"] else "string"]
    return VALUES + "".join(f"{name} ::= {' | '.join(rule)}\n" for name, rule in rules.items() if rule)


def passed_on(messages: list[Message]) -> str:
    """The newest result, if the person is to have it word for word."""
    *_, made, result = [*messages[:1], *messages[-2:]]
    form = form_of(made.calls[0]) if made.calls and result.role == "tool" else None
    return result.text if form and form.is_passed_on and result.text.startswith("- ") else ""


def recalled(messages: list[Message]) -> list[str]:
    return [line for message in messages for line in re.findall(RECALLED, message.text)]


def _this_turn(messages: list[Message]) -> list[Message]:
    return list(takewhile(lambda message: message.source != "person", reversed(messages)))[::-1]


def _all_is_shown(messages: list[Message]) -> bool:
    """Whether the person sees the outcome of each of this turn's calls without the model's words."""
    turn = _this_turn(messages)
    used = [form_of(call) for message in turn for call in message.calls]
    failed = any(message.role == "tool" and message.text.startswith("Error:") for message in turn)
    deeds = [*(form for form in used[:-1] if form is not OPEN), *used[-1:]]
    return bool(deeds) and not failed and all(form and form.has_receipt for form in deeds)


def _move_to_repeat(request: Request, failed: list[ToolCall]) -> tuple[str, list[str]] | None:
    """The reminder, and the times left to try. Told "six is too early, say seven", it tries six first."""
    if not failed or form_of(failed[0]) is not MOVE or failed[0].error:
        return None
    tried = [call.arguments.get("target_time") for message in _this_turn(request.messages) for call in message.calls]
    name, left = failed[0].arguments["replaces"], [time for time in request.choices("new time") if time not in tried]
    return (name, left) if left and name in request.choices("reminder") else None


def _opened(request: Request) -> tuple[str, str] | None:
    """The path and text of the file to change. One that was only read counts once a change to it has been claimed."""
    steps = [message for message in _this_turn(request.messages) if message.calls or message.role == "tool"]
    if len(steps) < 2 or not steps[-2].calls or steps[-1].text.startswith("Error:"):
        return None
    call = steps[-2].calls[0]
    if (form := form_of(call)) and (form is OPEN or (form.name == "read_file" and request.owes_call)):
        return call.arguments["path"], steps[-1].text
    return None


def _choices(request: Request) -> dict[str, list[str]]:
    seen = "\n".join(message.text for message in request.messages)
    times = request.choices("time")
    calls = [call for message in request.messages for call in message.calls]
    saved = [str(call.arguments["fact"]) for call in calls if call.name == "remember" and "fact" in call.arguments]
    return {
        "time": times or [""],
        "later-time": times[1:],
        "new-time": request.choices("new time"),
        "more": request.choices("more tools"),
        "url": re.findall(URL, seen, re.ASCII),
        "file": [*request.choices("file"), *re.findall(FILE_NAME, seen)],
        "fact": [*recalled(request.messages), *saved],
        "opened": [],
        "line": [],
        "words": [],
    }


def _chart_words(messages: list[Message]) -> list[str]:
    """Those of the person's last two messages. Unasked, it draws any figure that it meets, and then draws it again."""
    said = [message.text for message in messages if message.source == "person"][-2:]
    return re.findall(CHART_WORD, "\n".join(said))


def _literals(values: Iterable[str]) -> list[str]:
    return [quoted(quoted(value)) for value in list(dict.fromkeys(values))[-MOST_CHOICES:]]


def _form(form: Form) -> str:
    def labelled(item: Field) -> str:
        pair = f'"{"" if item is form.fields[0] else ", "}{item.name}=" {item.rule}'
        return f"({pair})?" if item.optional else pair

    return f'"{form.name}(" {" ".join(map(labelled, form.fields))} ")"'


def _json_call(tool: Json) -> str:
    shapes = tool["parameters"]["properties"]
    pair = " | ".join(f"{quoted(quoted(key) + ': ')} {_value(shape)}" for key, shape in shapes.items())
    arguments = f'(({pair}) (", " ({pair})){{0,{len(shapes) - 1}}})?' if shapes else ""
    return f'"{portable_name(tool["name"])}({{" {arguments} "}})"'


def _value(shape: Json) -> str:
    return f"({' | '.join(_literals(shape['enum']))})" if "enum" in shape else str(shape["type"])
