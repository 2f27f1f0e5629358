"""What a small model may write next, as a grammar for llama.cpp.

It chooses what to do. A time, a file to read, a link, or a line or fact to change it can only pick from those that are
really there, and a form that has none to pick from is not open to it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from office.core.loose_json import Json
from office.core.messages import Message
from office.core.text import CHINESE
from office.core.words import Phrase
from office.models.base import Request
from office.models.local.forms import DONE, FORMS, REPLY, Field, Form, form_of, quoted
from office.models.local.reading import last_step, order_in, own_words, recalled, subject, this_turn
from office.models.schemas import portable_name

READ, OPEN, SET, MOVE = (FORMS[name] for name in ("read_file", "change_file", "set_reminder", "move_reminder"))
MOST_CHOICES, MOST_FURTHER = 200, 20
URL = r"https?://[!#-;=?-~]*[\w/]"
FILE_NAME = r"(?a)(?<![\w/.@:-])[\w-][\w/-]*\.[a-zA-Z]\w{1,3}\b"
CHART_WORD = (
    r"(?i)\b(?:chart|graph|plot|draw|red(?:raw|o\b)|diagram|visuali[sz]|pies?\b|bars?\b|lines?\b|curve|trend)"
    r"|[图画]|[折曲]线|可视化"
)
CHART_KINDS = {
    "bar": r"(?i)\bbars?\b|\bcolumns?\b|柱|条形",
    "line": r"(?i)\b(?:lines?|curve)\b|线",
    "pie": r"(?i)\bpies?\b|饼|扇形",
}
ASKS_FOR_A_KIND = r"(?i)\b(?:bar|line|pie) (?:chart|graph)\b|(?:柱[状形]?|条形|[折曲]线|饼状?|扇形)图"
REJECTS = (
    r"(?i)\b(?:not?|instead|than|other|different|else|(?:the|that|this|your) (?:bar|line|pie))\b|n['’]t"
    r"|[不别换]|[把这那][个张]?\w{1,2}图|图.*改"
)
"""The kind that is named may be the one to leave."""
ONE_MORE = (
    r"(?i)(?:^\s*(?:oh,? )?(?:and|also|plus) one|\banother(?: one)?|\bone more|\ba second(?: one)?)"
    r"(?: reminder| alarm| at | for (?!me)| to (?!\d))"
    r"|再(?:[来加设定]|设置)一?[个条](?!半|小时|钟)"
)
REMINDER_WORD = (
    r"(?i)\b(?:remind|forg[eo]t|remember|ping|nudge|nag|shout|poke|al[ae]r[mt]|wake|timer|notif|schedul|(?:tell|let) me"
    r"|later on|every|each)|提醒|[叫喊催]|忘|闹钟|记[得着]|通知|[定计]时|告诉我|每"
)
MAY_ASK_MORE = (
    r"(?i)[?？]|[.!;]\s+\w|[。！；\n]\w|\b(?:and|then|also|plus|tell|give|explain|suggest|wh\w+|how)\b"
    r"|吗|什么|怎么|哪|多少|告诉我|顺便|然后|另外|并|[，, ][再还]"
)
"""A question, or a second sentence or clause, to which a receipt may not be the whole answer."""
OTHER_LANGUAGE = "(?:[英日韩法德俄泰]|西班牙|意大利|葡萄牙)[语文]"
IN_ANOTHER_LANGUAGE = (
    rf"(?i)[用成为]{OTHER_LANGUAGE}|{OTHER_LANGUAGE}(?:(?:怎么|咋)[说写讲拼]|是[什啥]|邮件|名)|的{OTHER_LANGUAGE}\W*$"
    r"|^(?!.*(?:中文|汉语)).*(?:翻译(?!工作|[员官家]|软件|专业)|translate)|in english"
)
ADDS_TOO = r"(?i)\b(?:add|append)\b|\b(?:and|then|also) (?:put|stick|pop)\b|[加添补]"
A_LIST = r"(?i)\b(?:and|both|too|plus)\b|[&和跟与、都也]|还有"
SAME_TIME = "Error: That is the time that it has already"
SUMMANDS, EQUALS = Phrase("I have added up these lines:", "我把这几行加了起来："), "\n="

VALUES = r"""
string ::= "\"" ([^"\\\x00-\x1f] | "\\" ["\\/nt])* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,15})?
true ::= "true"
boolean ::= "true" | "false"
array ::= "[" (value ("," " "? value)*)? "]"
object ::= "{" (string ":" " "? value ("," " "? string ":" " "? value)*)? "}"
value ::= string | number | boolean | array | object | "null"
about ::= "\"" detail (("\\n" | ", " | "，") detail){0,2} "\""
detail ::= ("Name: " | "City: " | "Language: " | "名字：" | "城市：" | "语言：") [^"\\\x00-\x1f,，]{1,40}
"""


def grammar(request: Request, forms: list[Form], tools: list[Json], said: str, narrowed: dict[str, list[str]]) -> str:
    """`tools` are called with JSON arguments. `said` is the person's newest message. `narrowed` is a second try's."""
    results = list(takewhile(lambda message: message.role == "tool", reversed(request.messages)))
    made = request.messages[-1 - len(results)].calls if results else []
    went_well = bool(results) and not any(result.text.startswith("Error:") for result in results)
    used = [form_of(call) for call in made] if went_well else []
    names = [form and form.name for form in used]

    choices = _choices(request)
    last, arguments, result = last_step(request.messages)
    # A file that was only read counts as opened once a change to it has been claimed.
    if (last is OPEN or (last is READ and request.owes_call)) and not result.startswith("Error:"):
        lines = [line for line in result.splitlines(keepends=True) if line.strip()]
        choices |= {"opened": [arguments["path"]], "line": lines, "words": [line.strip() for line in lines]}
        choices |= {kind: narrowed[kind] for kind in ("line", "words") if kind in narrowed}
    choices |= {kind: narrowed[kind] for kind in ("more", "file") if kind in narrowed}
    if names == ["use_tools"]:  # or it loads one group after another, until the turn's limit
        choices["more"] = []
    may_owe_one = request.owes_call and last not in (READ, OPEN)
    if choices["time"] == [""] and not (may_owe_one or _words(REMINDER_WORD, request.messages)):
        choices["time"] = []  # or it answers anything that it is unsure of by asking when
    if re.search(ONE_MORE, said):  # right after a reminder, it takes any time for a correction
        choices["new-time"] = []
    # Having set a reminder it would move it to the same time, and having moved one it would set it again.
    spent = {call.arguments.get("target_time"): form_of(call) for call in made if went_well}
    choices["new-time"] = [time for time in narrowed.get("new-time", choices["new-time"]) if time not in spent]
    choices["time"] = [time for time in narrowed.get("time", choices["time"]) if spent.get(time) is not MOVE]
    if last is SET and result.startswith("Error:"):  # or it tries a time that cannot be set until the turn is stopped
        choices["time"] = [time for time in choices["time"] if time != arguments.get("target_time")]
    if last is MOVE and result.startswith(SAME_TIME):  # told "six is too early, say seven", it tries six first
        choices["new-time"] = [time for time in choices["new-time"] if time != arguments["target_time"]]
        forms, tools, narrowed = [MOVE], [], {"job": [arguments["replaces"]]}
    # Unasked, it draws any figure that it meets, and then draws it again.
    wish = [] if names == ["draw_chart"] else _words(CHART_WORD, request.messages)
    there = choices | {"wish for a chart": wish} | {kind: request.choices(kind) for kind in ("reminder", "newcomer")}
    forms = [form for form in forms if all(there.get(kind, True) for kind in form.kinds)]
    calls = [*map(_form, forms), *map(_json_call, tools)]

    # One call at a time, or it adds some that nobody asked for. Only more in the message opens a second line.
    ways = ["call"] if calls else []
    choices |= {f"named-{kind}": _by_themselves(_named(there[kind], said), said) for kind in ("line", "words")}
    choices["named-reminder"] = _named(there["reminder"], order_in(said))
    ways += _several(forms, choices, said)
    if passed_on(request.messages):
        ways.append(quoted(DONE))
    # Left to itself, it repeats a false claim, or makes up what a loaded tool would have said.
    elif not (calls and (request.owes_call or names == ["use_tools"])):
        # After an English result it drifts into English, and one Chinese character is enough to hold it.
        is_chinese = re.search(CHINESE, said) and not re.search(IN_ANOTHER_LANGUAGE, said)
        words = f'"{REPLY} " {CHINESE if is_chinese else "[^ ]"}'
        # Once all is done it has little to say, and fills the space with promises and inventions.
        if clocks := " | ".join(map(quoted, narrowed.get("clock", []))):
            ways.append(rf"{words} [^\x00:]* ({clocks}) [^\x00:]*")
        elif summands := narrowed.get("summand"):
            ways = [_total(said, summands)]
        elif not _all_is_shown(request.messages):
            ways.append(rf"{words} [^\x00]*")
        elif names == ["save_user"]:
            ways.append(rf"{words} [^\x00\n]*")
        else:
            ways.append(rf"{words} [^\x00]*" if re.search(MAY_ASK_MORE, said) else quoted(REPLY))
    # A nudge finds fault with its words. If the deed is done already, any further call is a wrong one.
    is_done = (used and all(form and form.has_receipt for form in used)) or _all_is_shown(request.messages)
    if is_done and not ("time" in narrowed and calls):
        ways.append(quoted(DONE))
    rules = {"root": ways, "call": calls} | {name: _literals(values) for name, values in choices.items()}
    rules |= {kind: _literals(narrowed.get(kind, [])) or ["string"] for kind in ("job", "path", "text", "new-line")}
    rules["chart"] = _literals(_chart_kinds(said))
    rules["figure"] = list(map(quoted, dict.fromkeys(narrowed.get("figure", [])))) or ["number"]
    pairs = ' ", " '.join(f'string ": " {quoted(figure)}' for figure in narrowed.get("figures", []))
    rules["figures"] = ['"{" ' + (pairs or 'string ": " figure (", " string ": " figure)*') + ' "}"']
    rules["word"] = list(map(quoted, dict.fromkeys(narrowed.get("word", [])[-MOST_CHOICES:])))
    rules["subject"] = [r'"\"" word (" "? word){0,15} "\""' if rules["word"] else "string"]
    return VALUES + "".join(f"{name} ::= {' | '.join(rule)}\n" for name, rule in rules.items() if rule)


def _several(forms: list[Form], choices: dict[str, list[str]], said: str) -> Iterator[str]:
    """Further reminders for further times, and further changes to the lines or reminders that the message names."""

    def written(names: Iterable[str], **rules: str) -> str:
        held = [_held_to(FORMS[name], rules) for name in names if FORMS[name] in forms]
        return " | ".join(map(_form, held))

    edits, lines, jobs = ("remove_line", "replace_line"), _named(choices["line"], said), choices["named-reminder"]
    further_edits = written(edits, line="named-line", words="named-words") if len(lines) > 1 else ""
    addition = written(["add_to_file"], path="opened") if re.search(ADDS_TOO, said) else ""
    cancel = written(["cancel_reminder"], job="named-reminder")
    for first, further, count in (
        (written(["set_reminder"]), written(["set_reminder"], time="later-time"), len(choices["later-time"])),
        (written(edits), " | ".join(filter(None, [further_edits, addition])), max(len(lines) - 1, 0) + bool(addition)),
        (cancel, cancel, len(jobs) - 1 if re.search(A_LIST, said) else 0),
    ):
        if first and further and count > 0:
            yield rf'({first}) ("\n" ({further})){{1,{min(count, MOST_FURTHER)}}}'


def _total(said: str, lines: list[str]) -> str:
    """Some of the lines, each once and in order, up to an equals sign."""
    items = [quoted(f"\n- {line}") for line in lines]
    lists = (" ".join([item, *(f"({later})?" for later in items[place + 1 :])]) for place, item in enumerate(items))
    opening = f"{REPLY} {SUMMANDS('zh' if re.search(CHINESE, said) else 'en')}"
    return f"{quoted(opening)} ({' | '.join(lists)}) {quoted(EQUALS)}"


def _chart_kinds(said: str) -> list[str]:
    """The one that is asked for, or else all."""
    named = [kind for kind, word in CHART_KINDS.items() if re.search(word, said)]
    is_plain = len(named) == 1 and re.search(ASKS_FOR_A_KIND, said) and not re.search(REJECTS, said)
    return named if is_plain else list(CHART_KINDS)


def _held_to(form: Form, rules: dict[str, str]) -> Form:
    return replace(form, fields=tuple(replace(item, rule=rules.get(item.rule, item.rule)) for item in form.fields))


def _named(things: list[str], said: str) -> list[str]:
    """Those with a word that the message has too, and that few of the others have."""
    spoken, words = subject(re.sub(FILE_NAME, "", said)), {thing: subject(thing) for thing in things}
    counts = Counter(word for held in words.values() for word in held & spoken)
    return [thing for thing, held in words.items() if any(0 < counts[word] <= 2 for word in held)]


def _by_themselves(lines: list[str], said: str) -> list[str]:
    """Without those that only share a word with a line which the message names more fully."""

    def words(text: str) -> set[str]:
        return subject(text) | {*re.findall(r"\d+", text)}

    shared = {line: words(line) & words(said) for line in lines}
    return [
        line for line, own in shared.items() if own == words(line) or not any(own < more for more in shared.values())
    ]


def passed_on(messages: list[Message]) -> str:
    """The newest result, if the person is to have it word for word."""
    *_, made, result = [*messages[:1], *messages[-2:]]
    form = form_of(made.calls[0]) if made.calls and result.role == "tool" else None
    return result.text if form and form.is_passed_on and result.text.startswith("- ") else ""


def _all_is_shown(messages: list[Message]) -> bool:
    """Whether the person sees the outcome of each of this turn's calls without the model's words."""
    turn = this_turn(messages)
    used = [form_of(call) for message in turn for call in message.calls]
    failed = any(message.role == "tool" and message.text.startswith("Error:") for message in turn)
    deeds = [*(form for form in used[:-1] if form is not OPEN), *used[-1:]]
    return bool(deeds) and not failed and all(form and form.has_receipt for form in deeds)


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


def _words(pattern: str, messages: list[Message]) -> list[str]:
    """Those of the person's last two messages."""
    said = [own_words(message) for message in messages if message.source == "person"][-2:]
    return re.findall(pattern, "\n".join(said))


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
