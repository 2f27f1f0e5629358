"""Holds what a small model wrote against what the person said, and narrows its second try where the two part.

It tends to take the first reminder that it sees, whichever is meant. A check errs on the side of leaving it alone.
"""

import re
from dataclasses import dataclass, field

from office.core.messages import Message, ToolCall
from office.core.text import CHINESE
from office.models.base import Request
from office.models.local.forms import form_of
from office.models.local.grammar import recalled

FILLERS = r"\b(?:the|and|for|out|off|you|your|that|this|with|about|from|remind\w*|please)\b|提醒"
POINTS_BACK = r"(?i)\b(?:it|that|this)\b|[它那这]|^\W*(?:改|换|挪|推|提前|删|取消)"
POINTS_ELSEWHERE = r"(?i)\b(?:other|rest|first|second|third|last|next|all|both)\b|另|别的|其[他它余]|第|[前后]面|都"
THE_SAME = r"(?i)\b(?:again|same|snooze|too|as well)\b|再(?:提醒|叫|喊)|一[次遍]|同样|也"
REMOVE = r"(?i)\b(?:remove|delete|drop|(?:cross|strike|take) (?:\w+ ){0,3}(?:off|out))\b|删|[去划拿]掉"
REPLACE = r"(?i)\b(?:replace|instead|change|swap|put|add|write)\b|[改换加写]"
LOOK_IT_UP = r"(?i)\b(?:search|look|google|find|online|web)\b|[搜查]|网上"
DOCUMENT = r"(?a)[\w/-]+\.(?:txt|md|csv|json)\b"
FIGURE = (
    r"(?i)\d+(?:[.,]\d+)*|[一二两三四五六七八九十百千万]+"
    r"|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|\w+teen|(?:twen|thir|for|fif)ty)\b"
)


@dataclass(frozen=True)
class Limits:
    closed: str = ""
    """A form that it may not use."""
    owes_call: bool = False
    choices: dict[str, list[str]] = field(default_factory=dict)
    """By kind, for values that are otherwise free."""


def second_try(request: Request, written: Message) -> Limits | None:
    said = [own_words(message) for message in request.messages if message.source == "person"]
    before, newest = ["", "", *said][-2:]
    if not written.calls:
        return Limits(owes_call=True) if _speaks_of_an_unwritten_file(request, newest, written.text) else None
    call = written.calls[0]
    match (form := form_of(call)) and not call.error and form.name:
        case "set_reminder" if any(_copies_a_reminder(request, made, newest) for made in written.calls):
            return Limits(choices={"word": _pieces(newest)})
        case "move_reminder" | "cancel_reminder" if meant := _meant_instead(request, call, before, newest):
            return Limits(choices={"job": [meant]})
        case "add_to_file" if named := _misspelt_files(request, call, newest):
            return Limits(choices={"path": named})
        case "replace_line" if _rewords_in_place_of_removing(call, newest):
            return Limits(closed="replace_line")
        case "search_web" if _searches_for_a_memory(request, call, newest):
            return Limits(closed="search_web")
        case "use_tools" if _loads_in_vain(call, f"{before}\n{newest}"):
            return Limits(closed="use_tools")
    return None


def has_figures(messages: list[Message]) -> bool:
    """Asked for a chart before it is given any, it makes some up."""
    given = [own_words(message) if message.role == "user" else message.text for message in messages]
    return len(re.findall(FIGURE, re.sub("一[个张下幅]", "", "\n".join(given + recalled(messages))))) > 1


def own_words(message: Message) -> str:
    """Without the clock, the recalled memories and whatever else rides with it."""
    return re.sub(r"(?ms)^\[.*?\]$", "", message.text)


def _speaks_of_an_unwritten_file(request: Request, newest: str, reply: str) -> bool:
    if request.messages[-1].source != "person" or re.search("[?？]", reply):
        return False
    return any(name in reply and name not in request.choices("file") for name in re.findall(DOCUMENT, newest))


def _copies_a_reminder(request: Request, call: ToolCall, newest: str) -> bool:
    what, when = call.arguments.get("message", ""), call.arguments.get("target_time", "")
    subject = _subject(newest.replace(when, ""))
    is_copy = any(_subject(what) and _subject(what) <= _subject(name) for name in request.choices("reminder"))
    return is_copy and len(subject) > 1 and not (subject & _subject(what) or re.search(THE_SAME, newest))


def _meant_instead(request: Request, call: ToolCall, before: str, newest: str) -> str:
    """The one reminder that the message before was about, if this one only points back and another was picked."""
    names, picked = request.choices("reminder"), call.arguments.get("replaces") or call.arguments.get("name")
    if not re.search(POINTS_BACK, newest.strip()) or re.search(POINTS_ELSEWHERE, newest):
        return ""
    if picked not in names or any(_subject(name) & _subject(newest) for name in names):
        return ""
    just_set = {made.arguments.get("message") for message in request.messages[-5:] for made in message.calls}
    about = [name for name in names if _subject(name) & _subject(before) or name in just_set]
    return about[0] if len(about) == 1 and about != [picked] else ""


def _misspelt_files(request: Request, call: ToolCall, newest: str) -> list[str]:
    """The files that the message names, if it wrote to one that is neither there nor named anywhere."""
    path = call.arguments["path"]
    is_known = path in request.choices("file") or any(path in message.text for message in request.messages)
    return [] if is_known else re.findall(DOCUMENT, newest)


def _rewords_in_place_of_removing(call: ToolCall, newest: str) -> bool:
    is_longer = len(call.arguments["new"]) > len(call.arguments["old"])
    return is_longer and bool(re.search(REMOVE, newest)) and not re.search(REPLACE, newest)


def _searches_for_a_memory(request: Request, call: ToolCall, newest: str) -> bool:
    """It has been shown the answer, and would give that to a search engine."""
    query = _subject(call.arguments["query"])
    is_recalled = any(query and query <= _subject(line) for line in recalled(request.messages[-1:]))
    return is_recalled and not (query & _subject(newest) or re.search(LOOK_IT_UP, newest))


def _loads_in_vain(call: ToolCall, said: str) -> bool:
    """It takes the one tool for recalling or the web, and the other, which an example shows, for any document."""
    tool = call.arguments["group"]
    return tool == "search_memory" or (tool == "make_pdf" and not re.search("(?i)pdf|print|打印", said))


def _subject(text: str) -> set[str]:
    """The starts of its words, and each pair of Chinese characters."""
    plain = re.sub(FILLERS, " ", text.casefold())
    starts = {word.removesuffix("s")[:5] for word in re.findall("[a-z]{3,}", plain)}
    return starts | set(re.findall(f"(?=({CHINESE}{{2}}))", plain))


def _pieces(text: str) -> list[str]:
    words = re.findall(rf"{CHINESE}|(?:(?!{CHINESE})[\w'’])+", text)
    return [*words, *map(str.capitalize, words)]
