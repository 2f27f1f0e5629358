"""What was asked of a file is done, to that file and that line, and no other is written."""

import re

from msgspec.structs import replace

from office.core.messages import Message, ToolCall
from office.core.text import nearest
from office.models.local.grounding.chat import (
    DEMURS,
    DOCUMENT,
    LOOK_IT_UP,
    QUESTION,
    Chat,
    Limits,
    evades,
    name_of,
)
from office.models.local.reading import last_step, subject

REMOVE = (
    r"(?i)\b(?:remove|delete|(?:cross|strike) (?:\w+ ){1,3}(?:off|out)|take (?:\w+ ){1,3}(?:off|out of))\b"
    r"|删|[去划拿]掉"
)
CORRECT = (
    r"(?i)(?:^|[,.] |\b(?:please|you|and) )(?:change|fix|correct|update(?! me| on)|replace|swap|mark|tick) "
    r"|[改换][成为到]|改一?下|[修更]改|更正|更新一下"
)
ASKS_ABOUT = (
    r"(?i)\b(?:how|what|why|when|which|who|did|should|if|don['’]t|show|tell|remind\w*)\b|^(?:is|are|was|has|have|do)\b"
    r"|怎么|如何|什么|[哪谁别啥]|不[要用]|有没有|给我|提醒|[了过][吗没]"
)
REPLACE = r"(?i)\b(?:replace|instead|change|swap|put|add|write|now)\b|[改换加写]"
ADD = (
    r"(?i:(?:^|[,.] |\b(?:please|can you|could you) )(?:add|append|stick|pop|tack|jot) [^.,]* |[加添补]到 ?)" + DOCUMENT
)
ONLY_IF = r"(?i)\b(?:if|unless|not|up|together|total|sum)\b|n['’]t|如果|要是|[别不没]"
"""The answer may be that nothing is to be added, as in "add up the costs in trip.txt"."""
ADDED = r"(?i)\badd (?:an? |the |some )?([^.,]+?) (?:to|onto|into|on) |把(.+?)[加添补]到"
IN_ITS_PLACE = r"(?i)\b(?:instead|in place|over|wrong|not?|undo)\b|n['’]t|[改换替错不撤刚]|移除"
WRITE_TO = (
    r"(?:(?i:\b(?:save|put|write|add|jot|tidy)\b[^.]{0,80} (?:to|in|into|as)) |[到进入] ?|建一?个 ?)"
    f"({DOCUMENT})"
)
GOES_ON_IN = rf"(?:接着|继续|[帮给]我)[记写]在 ?({DOCUMENT})"
INTO = "[到进] ?{name}|(?:^|[ ，。在往]){name} ?里面?[再也]?[加添补记写]"
ONTO = r"(?i)(?:\b(?:to|onto|into|on|(?:end|bottom) of) |[加添补]到 ?){name}(?! ?里?面?的)"
ADD_THAT = (
    r"(?i)\b(?:add|append|put|stick|write) (?:that|it|this|them|those)(?: in| on| down| there| at the end)?"
    r"(?: too| as well)?(?:[,.!]|$)|[补加添写记](?:[到在](?:[后里下]面|最后|末尾)|[进上]去|上)[吧啊]?(?:[，。！]|$)"
)
WANTS_WRITING = (
    r"(?i)\b(?:file|list|note|log|record|save|write|put|add|jot|keep|track|store|creat|mak|start|draft|export|doc)"
    r"|[记写存加建列录整]|文[件档]|单|\w\.[a-z]"
)
SPARES = r"(?i)\b(?:except|but|keep|leave|stays?|apart|only|everything|all)\b|除了|[留只]|其[他它余]|别的"
VAGUE = r"\b(?:one|line|it|them|now|got|have|done|good|okay|make)\b|[那这].|已经|[了吧的把]"
LABEL = r"^\W*(\d{2,})"
"""A number that names its line, such as a flat's or an order's."""
ONCE_MORE = r"(?i)\b(?:same|again|another)\b|[再又]|一样"
THE_FILE = rf"(?i){DOCUMENT}|\b(?:list|file)\b|清单|文件"
A_HEADING = r"(?i)\b(?:title|head(?:ing|er)|section|name|rename|call)|标题|题目|名[字称]|#"
BY_POSITION = (
    r"(?i)\b(?:first|second|third|last|top|bottom|next|other)(?: (?:one|line|item|entry|row)\b|[,.!]|$)"
    r"|\b(?:(?:one|line|item|entry|row) (?:above|below|after|before)|line \d)"
    r"|第.[行条个项]|最后(?:\w{0,3}[行条个项的]|[面删改]|\W|$)|[上下前后](?:面|一[行条个项])|另"
)


def second_try(chat: Chat, written: Message) -> Limits | None:
    rereads = chat.made and written.calls and written.calls[0].arguments == chat.made[-1].arguments
    if (change := _change_owed(chat)) and (rereads or evades(written, "use_tools") or _copies_the_file(chat, written)):
        return change
    looks_up_what_to_add = chat.made and written.calls
    if (path := _addition_owed(chat)) and (rereads or (evades(written) and not looks_up_what_to_add)):
        return _has_to_add(path)
    if not written.calls:
        names = [name for name in _files_owed(chat) if name in written.text and not re.search(DEMURS, written.text)]
        return _has_to_add(*names) if names else None
    match name_of(call := written.calls[0]):
        case "read_file" | "change_file" if rereads and name_of(call) in (spent := _spent_reading(chat)):
            return Limits(closed=spent)
        case "add_to_file" if name := _misspelt(chat, call):
            return Limits(choices={"path": [name]})
        case "add_to_file" if name := _passed_over(chat, call):
            return Limits(choices={"path": [name]})
        case "add_to_file" if _is_unasked(chat, call):
            return Limits(closed=("add_to_file",))
        case "save_fact" if names := _files_owed(chat) or _left_out(chat, call) or _continued(chat):
            return _has_to_add(*names)
        case "replace_line" | "remove_line" if _destroys_in_place_of_adding(chat, call):
            return _has_to_add(call.arguments["path"])
        case "replace_line" if _rewords_in_place_of_removing(chat, call) or _doubles_a_line(chat, call):
            return Limits(closed=("replace_line",))
        case "replace_line" | "remove_line" if lines := _lines_meant_instead(chat, call) or _under(chat, call):
            return Limits(choices={"line": lines, "words": [line.strip() for line in lines]})
    return None


def is_owed(chat: Chat) -> bool:
    return bool(_files_owed(chat) or _change_owed(chat) or _addition_owed(chat))


def only_what_is_new(chat: Chat, call: ToolCall) -> ToolCall:
    """Asked to add one more line, it starts with those that it added last time, or has just read."""
    step, opened, held = last_step(chat.messages)
    if (
        name_of(call) == "add_to_file"
        and step
        and step.name == "change_file"
        and opened.get("path") == call.arguments["path"]
    ):
        lines = call.arguments["content"].split("\n")
        new = [line for line in lines if line not in held.splitlines() or _is_spoken_of(chat, line)]
        return replace(call, arguments=call.arguments | {"content": "\n".join(new or lines)})
    if name_of(call) != "add_to_file" or (last := _last_addition(chat)) is None:
        return call
    text = call.arguments["content"].removeprefix(last.arguments["content"] + "\n")
    is_repeated = call.arguments["path"] == last.arguments["path"] and text.strip()
    was_said_again = subject(last.arguments["content"]) & subject(chat.newest) - subject(text) or chat.says(ONCE_MORE)
    return replace(call, arguments=call.arguments | {"content": text}) if is_repeated and not was_said_again else call


def _spent_reading(chat: Chat) -> tuple[str, ...]:
    """The forms that would only show it the same file again. One that was read may still be opened for a change."""
    if last_step(chat.messages)[2].startswith("Error:"):
        return ()
    return ("read_file", "change_file") if name_of(chat.made[-1]) == "change_file" else ("read_file",)


def _has_to_add(*names: str) -> Limits:
    return Limits(only=("add_to_file",), choices={"path": list(names)})


def _files_owed(chat: Chat) -> list[str]:
    """The new files that the person has just asked it to write to."""
    names = [] if chat.made or chat.says(QUESTION) else re.findall(WRITE_TO, chat.newest)
    return [name for name in names if name not in chat.choices("file")]


def _last_addition(chat: Chat) -> ToolCall | None:
    return next((call for call in chat.made_before[-1:] if name_of(call) == "add_to_file"), None)


def _addition_owed(chat: Chat) -> str:
    """The file that it was to add to and has only read, or has just written before an "add that too"."""
    if list(map(name_of, chat.made)) in (["read_file"], ["change_file"]):
        path, result = str(chat.made[0].arguments["path"]), last_step(chat.messages)[2]
        is_plain = not chat.says(QUESTION, ONLY_IF, REMOVE, CORRECT) and not result.startswith("Error:")
        is_asked = is_plain and chat.says(ADD) and chat.says(ONTO.format(name=re.escape(path)))
        return path if is_asked and not _is_a_line_already(chat, result) else ""
    last = None if chat.made or chat.says(LOOK_IT_UP, DOCUMENT, r"(?i)don['’]t|别|不[要用]") else _last_addition(chat)
    return last.arguments["path"] if last and chat.says(ADD_THAT) else ""


def _is_a_line_already(chat: Chat, held: str) -> bool:
    """Then "it is on the list" is a right answer."""
    added = re.search(ADDED, chat.newest)
    lines = {line.strip(" -*").casefold() for line in held.splitlines()}
    return added is not None and (added[1] or added[2]).strip().casefold() in lines and not chat.says(ONCE_MORE)


def _change_owed(chat: Chat) -> Limits | None:
    """The next step of a change that the person asked for: opening the file, and then editing it."""
    names = set(re.findall(DOCUMENT, chat.newest))
    if not chat.says(REMOVE, CORRECT) or chat.says(ASKS_ABOUT, LOOK_IT_UP) or len(names) > 1:
        return None
    if not chat.made and names & set(chat.choices("file")):
        return Limits(only=("change_file",))
    last, _, result = last_step(chat.messages)
    if not last or any(call.name != "read_file" for call in chat.made) or result.startswith("Error:"):
        return None
    is_there = chat.says(CORRECT) or subject(result) & subject(re.sub(THE_FILE, "", chat.newest))
    return Limits(only=("remove_line", "replace_line")) if is_there else None


def _copies_the_file(chat: Chat, written: Message) -> bool:
    """It would append to the file that it has just read nothing but that file's lines."""
    _, read, held = last_step(chat.messages)
    return any(
        call.arguments["path"] == read.get("path") and {*call.arguments["content"].splitlines()} <= {*held.splitlines()}
        for call in written.calls[:1]
        if name_of(call) == "add_to_file"
    )


def _misspelt(chat: Chat, call: ToolCall) -> str | None:
    return None if _is_known(chat, call) else nearest(call.arguments["path"], _files_owed(chat), closeness=0.8)


def _passed_over(chat: Chat, call: ToolCall) -> str:
    """The one file that the message says to add to, if it writes to another. It translates Chinese names."""
    chinese = [name for name in chat.choices("file") if not name.isascii()]
    named = [name for name in chinese if chat.says(INTO.format(name=re.escape(name)))]
    return named[0] if len(named) == 1 and not (chat.made or _is_known(chat, call)) else ""


def _doubles_a_line(chat: Chat, call: ToolCall) -> bool:
    """In place of the line that is to go, it writes another of the file's that nobody spoke of."""
    new = call.arguments["new"].strip()
    is_there = bool(new) and new in last_step(chat.messages)[2].splitlines()
    return is_there and not (_is_spoken_of(chat, new) or chat.says(BY_POSITION))


def _is_spoken_of(chat: Chat, line: str) -> bool:
    return line in chat.newest or bool(subject(line) & subject(chat.newest))


def _is_unasked(chat: Chat, call: ToolCall) -> bool:
    """At a loss for what to do, it makes up a file."""
    return not (_is_known(chat, call) or re.search(WANTS_WRITING, f"{chat.before}\n{chat.newest}"))


def _is_known(chat: Chat, call: ToolCall) -> bool:
    path = call.arguments["path"]
    return path in chat.choices("file") or any(path in message.text for message in chat.messages)


def _left_out(chat: Chat, call: ToolCall) -> list[str]:
    """The new files that the person named. A fact that says nothing of them is what was to go in."""
    names = [] if chat.made or chat.says(QUESTION) else re.findall(DOCUMENT, chat.newest)
    return [name for name in names if name not in call.arguments["fact"] and name not in chat.choices("file")]


def _continued(chat: Chat) -> list[str]:
    """The files that the person has just asked it to go on writing in."""
    return [] if chat.made or chat.says(QUESTION, "记住|以后") else re.findall(GOES_ON_IN, chat.newest)


def _destroys_in_place_of_adding(chat: Chat, call: ToolCall) -> bool:
    """It has opened a file that was only to be added to, and gives up a line that nobody spoke of."""
    old, new = call.arguments["old"].strip(), call.arguments["new"]
    if old in new or not chat.says(ADD) or chat.says(REMOVE, CORRECT, IN_ITS_PLACE, BY_POSITION):
        return False
    return not (subject(old) | set(re.findall(r"\d+", old))) & {*subject(chat.newest), *re.findall(r"\d+", chat.newest)}


def _rewords_in_place_of_removing(chat: Chat, call: ToolCall) -> bool:
    old, new = call.arguments["old"], call.arguments["new"]
    return chat.says(REMOVE) and not (chat.says(REPLACE) or re.search(REMOVE, old)) and len(new) > len(old)


def _under(chat: Chat, call: ToolCall) -> list[str]:
    """The lines that the person spoke of, if it picked a heading that they did not."""
    old = call.arguments["old"].strip()
    if not re.match("#+ ", old) or old.lstrip("# ").lower() in chat.newest.lower() or chat.says(A_HEADING, BY_POSITION):
        return []
    spoken, new = subject(re.sub(THE_FILE, "", chat.newest)), subject(call.arguments["new"])
    if spoken & subject(old) - new:  # it changes the very word that was named
        return []
    lines = last_step(chat.messages)[2].splitlines(keepends=True)
    return [line for line in lines if not line.startswith("#") and subject(line) & spoken - subject(old)]


def _lines_meant_instead(chat: Chat, call: ToolCall) -> list[str]:
    """The one line that the person spoke of, now or else in the message before, if it picked one that they did not."""
    old, new = subject(call.arguments["old"]), subject(call.arguments.get("new", ""))
    lines = [line for line in last_step(chat.messages)[2].splitlines(keepends=True) if line.strip()]
    shared = {word for word in old if sum(word in subject(line) for line in lines) > 1}
    has_own = subject(re.sub(f"{THE_FILE}|{VAGUE}", "", re.sub(REMOVE, "", chat.newest))) - new
    for said in [] if chat.says(SPARES) else [chat.newest] if len(has_own) > 1 else [chat.newest, chat.before]:
        spoken = subject(re.sub(THE_FILE, "", said))
        named, is_quoted = spoken - shared - (new - old), call.arguments["old"].strip(" -*\n").lower() in said.lower()
        figures = set(re.findall(r"\d+", call.arguments["old"])) & set(re.findall(r"\d+", said))
        if named & old or is_quoted or figures or re.search(BY_POSITION, said):
            break
        numbers = set(re.findall(r"\d+", said)) - set(re.findall(r"\d+", call.arguments.get("new", "")))
        if meant := [line for line in lines if subject(line) & named or set(re.findall(LABEL, line)) & numbers]:
            words = spoken | numbers
            shares = {line: len(words & {*subject(line), *re.findall(LABEL, line)}) for line in meant}
            best = [line for line in meant if shares[line] == max(shares.values())]
            return best if len(best) == 1 else []
        if spoken & old - new:  # a word that the line shares with others may still be what points to it
            break
    return []
