"""Holds what a small model wrote against what the person said, and narrows its second try where the two part.

A wrong check forces a wrong deed, so each fires only on a plain case, and leaves any doubtful one to the model.
"""

import re
from dataclasses import dataclass, field

from office.core.messages import Message, ToolCall
from office.core.text import CHINESE, nearest
from office.models.base import Request
from office.models.local.forms import form_of
from office.models.local.grammar import OPEN, READ, last_step, recalled, this_turn

RIDER = r"(?ms)^\[[A-Z](?:(?!\n\[).)*?\]$"
FILLERS = r"\b(?:the|and|for|out|off|you|your|that|this|with|about|from|remind\w*|please)\b|提醒"
FIGURE = (
    r"(?i)\d+(?:\.\d+|,\d{3}\b)*|[一二两三四五六七八九十百千万]+"
    r"|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|hundred|thousand"
    r"|(?:twen|thir|four?|for|fif|six|seven|eigh|nine)(?:ty|teen))\b"
)
POINTS_BACK = (
    r"(?i)\b(?:make|move|push|change|shift|cancel|delete|drop|scrap|remove) (?:it|that(?: one)?)"
    r"(?= (?:to|at|for|back)\b| \d|[,.!]|$)"
    r"|(?:^|[，。 ])把?(?:它|[那这]个?)?就?(?:(?:[改换挪]|推迟|提前)[到成为]|(?:删[掉除]?|取消)[它了吧]*$)"
)
SAYS_WHAT_FOR = r"(?i)\b(?:to(?! be\b)|about|so|for) \w|(?:提醒|叫|喊)我\w\w"
THE_SAME = r"(?i)\b(?:again|same|snooze|too|as well)\b|再(?:提醒|叫|喊)|一[次遍]|同样|也"
REMOVE = r"(?i)\b(?:remove|delete|(?:cross|strike|take) (?:\w+ ){1,3}(?:off|out))\b|删|[去划拿]掉"
CORRECT = (
    r"(?:^|[,.] |\b(?:please|you|and) )(?:change|fix|correct|update(?! me| on)|replace|swap) "
    r"|[改换][成为到]|改一?下|[修更]改|更正|更新一下"
)
ASKS_ABOUT = (
    r"(?i)\b(?:how|what|why|when|which|who|did|should|if|don['’]t|show|tell|remind\w*)\b|^(?:is|are|was|has|have|do)\b"
    r"|怎么|如何|什么|[哪谁别啥]|不[要用]|有没有|给我|提醒|[了过][吗没]"
)
DEMURS = r"(?i)[?？]|\b(?:not?|nothing|cannot|already|sorry)\b|n['’]t|[没未不无]|请(?:告诉|提供|[问给说])|抱歉|本来"
FEW_WORDS = 120
REPLACE = r"(?i)\b(?:replace|instead|change|swap|put|add|write|now)\b|[改换加写]"
LOOK_IT_UP = r"(?i)\b(?:search|look|google|find|online|web)\b|[搜查]|网上"
DOCUMENT = r"(?<![a-zA-Z\d_/-])[a-zA-Z\d_/-]+\.(?:txt|md|csv|json)(?![a-z])"
WRITE_TO = rf"(?:(?i:\b(?:save|put|write|add|jot|tidy)\b[^.]{{0,80}} (?:to|in|into|as)) |[到进入] ?)({DOCUMENT})"
QUESTION = r"(?i)[?？]|^\W*(?:how|what|why|where|should)\b|怎么|如何"
CALLS_FOR = {"search_memory": r"(?i)note|diar|笔记|日记", "make_pdf": r"(?i)pdf|print|打印"}
"""It takes the first for recalling or the web, and the second, which an example shows, for any document."""


@dataclass(frozen=True)
class Limits:
    closed: tuple[str, ...] = ()
    """Forms that it may not use."""
    only: tuple[str, ...] = ()
    """If there are any, it has to use one of these forms."""
    choices: dict[str, list[str]] = field(default_factory=dict)
    """By kind, for values that are otherwise free."""


def second_try(request: Request, written: Message) -> Limits | None:
    said = said_in(request)
    before, newest = ["", "", *said][-2:]
    if (change := change_owed(request)) and _evades(written, change):
        return change
    if not written.calls:
        names = [name for name in files_owed(request) if name in written.text and not re.search(DEMURS, written.text)]
        return Limits(only=("add_to_file",), choices={"path": names}) if names else None
    call = written.calls[0]
    match (form := form_of(call)) and not call.error and form.name:
        case "set_reminder" if any(_copies_a_reminder(request, made, before, newest) for made in written.calls):
            return Limits(choices={"word": _pieces(newest)})
        case "move_reminder" | "cancel_reminder" if meant := _meant_instead(request, call, before, newest):
            return Limits(choices={"job": [meant]})
        case "add_to_file" if name := _misspelt_file(request, call):
            return Limits(choices={"path": [name]})
        case "save_fact" if names := files_owed(request):
            return Limits(only=("add_to_file",), choices={"path": names})
        case "replace_line" if _rewords_in_place_of_removing(call, newest):
            return Limits(closed=("replace_line",))
        case "recall" | "search_web" as name if _was_just_tried(request, call):
            return Limits(closed=(name,))
        case "recall" | "search_web" if _passes_over_a_file(request, call, newest):
            return Limits(closed=("recall", "search_web"))
        case "search_web" if _searches_for_a_memory(request, call, newest):
            return Limits(closed=("search_web",))
        case "use_tools" if not re.search(CALLS_FOR.get(call.arguments["group"], ""), "\n".join(said)):
            return Limits(closed=("use_tools",))
    return None


def files_owed(request: Request) -> list[str]:
    """The new files that the person has just asked it to write to."""
    newest, has_acted = ["", *said_in(request)][-1], any(message.calls for message in this_turn(request.messages))
    names = [] if has_acted or re.search(QUESTION, newest) else re.findall(WRITE_TO, newest)
    return [name for name in names if name not in request.choices("file")]


def change_owed(request: Request) -> Limits | None:
    """The next step of a change that the person asked for: opening the file, and then editing it."""
    newest, (last, _, result) = ["", *said_in(request)][-1], last_step(request.messages)
    if not re.search(f"{REMOVE}|{CORRECT}", newest) or re.search(ASKS_ABOUT, newest) or re.search(LOOK_IT_UP, newest):
        return None
    made = [call for message in this_turn(request.messages) for call in message.calls]
    if not made and any(name in request.choices("file") for name in re.findall(DOCUMENT, newest)):
        return Limits(only=("change_file",))
    if made and all(call.name == "read_file" for call in made) and last and not result.startswith("Error:"):
        return Limits(only=("remove_line", "replace_line"))
    return None


def has_figures(messages: list[Message]) -> bool:
    """Asked for a chart before it is given any, it makes some up."""
    given = [own_words(message) if message.role == "user" else message.text for message in messages]
    return len(re.findall(FIGURE, re.sub("一[个张下幅]", "", "\n".join(given + recalled(messages))))) > 1


def own_words(message: Message) -> str:
    """Without the clock, the recalled memories and whatever else rides with it."""
    return re.sub(RIDER, "", message.text).strip()


def said_in(request: Request) -> list[str]:
    return [own_words(message) for message in request.messages if message.source == "person"]


def _evades(written: Message, change: Limits) -> bool:
    """It looks something up, reads the file once more, or says in a few words that all is well."""
    idle = {"recall", "web_search", *(["read_file"] if "remove_line" in change.only else [])}
    if written.calls:
        return written.calls[0].name in idle
    return len(written.text) < FEW_WORDS and not re.search(DEMURS, written.text)


def _copies_a_reminder(request: Request, call: ToolCall, before: str, newest: str) -> bool:
    """It takes the first reminder that it sees for the words of a new one."""
    what, rest = _subject(call.arguments.get("message", "")), newest.replace(call.arguments.get("target_time", ""), "")
    if not (what and any(what <= _subject(name) for name in request.choices("reminder"))):
        return False
    answers = any(message.role == "assistant" and message.text[-1:] in ("?", "？") for message in request.messages[-2:])
    if what & _subject(f"{before}\n{rest}" if answers else rest) or re.search(THE_SAME, newest):
        return False
    return bool(re.search(SAYS_WHAT_FOR, rest)) and len(_subject(rest)) > 1


def _meant_instead(request: Request, call: ToolCall, before: str, newest: str) -> str:
    """The one reminder that the message before was about, if this one only points back and another was picked."""
    names, picked = request.choices("reminder"), call.arguments.get("replaces") or call.arguments.get("name")
    rest = newest.replace(call.arguments.get("target_time", ""), "").replace("that one", "")
    if picked not in names or not re.search(POINTS_BACK, newest) or re.search(f"{FIGURE}|other|另|别的", rest):
        return ""
    if any(_subject(name) & _subject(newest) for name in names):
        return ""
    just_set = {made.arguments.get("message") for message in request.messages[-5:] for made in message.calls}
    about = [name for name in names if _subject(name) & _subject(before) or name in just_set]
    return about[0] if len(about) == 1 and about != [picked] else ""


def _misspelt_file(request: Request, call: ToolCall) -> str | None:
    path = call.arguments["path"]
    is_known = path in request.choices("file") or any(path in message.text for message in request.messages)
    return None if is_known else nearest(path, files_owed(request), closeness=0.8)


def _rewords_in_place_of_removing(call: ToolCall, newest: str) -> bool:
    old, new = call.arguments["old"], call.arguments["new"]
    asks_for_removal = re.search(REMOVE, newest) and not (re.search(REPLACE, newest) or re.search(REMOVE, old))
    return bool(asks_for_removal) and len(new) > len(old)


def _was_just_tried(request: Request, call: ToolCall) -> bool:
    made = request.messages[-2].calls if request.messages[-1].role == "tool" else []
    return any((earlier.name, earlier.arguments) == (call.name, call.arguments) for earlier in made)


def _passes_over_a_file(request: Request, call: ToolCall, newest: str) -> bool:
    """It looks elsewhere for one of the person's files, or when it owes a change to the file that it has just read."""
    if request.owes_call and last_step(request.messages)[0] in (READ, OPEN):
        return True
    if call.name == "recall" and last_step(request.messages)[0] is None:
        return any(name in request.choices("file") for name in re.findall(DOCUMENT, newest))
    return any(name in request.choices("file") for name in re.findall(DOCUMENT, call.arguments["query"]))


def _searches_for_a_memory(request: Request, call: ToolCall, newest: str) -> bool:
    """It has been shown the answer, and would give that to a search engine."""
    query = _subject(call.arguments["query"])
    is_recalled = any(query and query <= _subject(line) for line in recalled(request.messages[-1:]))
    return is_recalled and not (query & _subject(newest) or re.search(LOOK_IT_UP, newest))


def _subject(text: str) -> set[str]:
    """The starts of its words, and each pair of Chinese characters."""
    plain = re.sub(FILLERS, " ", text.casefold())
    starts = {word.removesuffix("s")[:5] for word in re.findall("[a-z]{3,}", plain)}
    return starts | set(re.findall(f"(?=({CHINESE}{{2}}))", plain))


def _pieces(text: str) -> list[str]:
    words = re.findall(rf"{CHINESE}|(?:(?!{CHINESE})[\w'’])+", text)
    return [*words, *map(str.capitalize, words)]
