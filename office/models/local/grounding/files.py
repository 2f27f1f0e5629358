"""What was asked of a file is done, to that file, and no other is written. `edits.py` checks the line."""

import re

from msgspec.structs import replace

from office.core.messages import Message, ToolCall
from office.core.text import nearest
from office.models.local.grounding.chat import (
    DEMURS,
    DO_NOT,
    DOCUMENT,
    KEEP,
    LOOK_IT_UP,
    QUESTION,
    Chat,
    Limits,
    evades,
    name_of,
    unread,
)
from office.models.local.reading import last_step, subject, this_turn

REMOVE = (
    r"(?i)\b(?:remove|delete|(?:cross|strike) (?:\w+ ){1,3}(?:off|out))\b"
    r"|\btake (?!(?:\d+|two|three) off the (?!list))(?:\w+ ){1,3}(?:off|out of)\b|删|[去划拿]掉"
)
CORRECT = (
    r"(?i)(?:^|[,.] |\b(?:please|you|and) )(?:change|fix|correct|update(?! me| on)|replace|swap|mark|tick) "
    r"|\bneeds to go (?:up|down) to [\d.]+(?:[.,!]|$)|[改换][成为到]|换掉|改一?下|[修更]改|更正|更新一下"
)
ASKS_ABOUT = (
    r"(?i)\b(?:how|what|why|when|which|who|did|should|if|don['’]t|show|tell|remind\w*)\b|^(?:is|are|was|has|have|do)\b"
    rf"|怎么|如何|什么|[哪谁啥]|{DO_NOT}|有没有|给我|提醒|[了过][吗没]"
)
ADD = (
    r"(?i:(?:^|[,.] |\b(?:please|can you|could you) )(?:add|append|stick|pop|tack|jot) [^.,]* |[加添补]到 ?)" + DOCUMENT
)
ONLY_IF = rf"(?i)\b(?:if|unless|not|up|together|total|sum)\b|n['’]t|如果|要是|{DO_NOT}|[不没](?![动变])"
"""The answer may be that nothing is to be added, as in "add up the costs in trip.txt"."""
ADDED = r"(?i)\badd (?:an? |the |some )?([^.,]+?) (?:to|onto|into|on) |把(.+?)[加添补]到"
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
OF_MEMORY = r"你(?:那[边里儿])?记|记[住着]"
"""Once a fact is saved, these ask for nothing more."""
ONCE_MORE = r"(?i)\b(?:same|again|another)\b|[再又]|一样"
ONCE_MORE_AS_IT_IS = r"(?i)\b(?:same|again|another|copy|duplicate|repeat|twice)\b|一样|同样|复制|重复"
AND_A_FIGURE = (
    r"(?i)^\W*(?:(?:oh,? )?(?:and|also|plus) (?!my\b|i\b)|(?:对了，)?还有(?!，?我|.*[码号]))\D{1,20}\d+\W{0,2}\w?$"
)
WILL_LOOK = (
    r"(?i)\b(?:i['’]ll|i will|let me) (?:check|look|read|open|search|find)"
    r"|(?:我[会来将去]|让我|正在)[^，。]{0,4}[查看读找翻]"
)
ASKS_WHAT = r"(?i)\b(?:what|which|who|when|where|how|show|read)\b|什么|[哪谁啥]|多少|[看念读]一?[看下]|有没有"
NOT_NOW = (
    r"(?i)\b(?:(?:don['’]t|do not|never|no need to) (?:\w+ )?(?:read|open|look|check|show)"
    r"|remind me (?!wh|how|of\b|again|the\b))"
    rf"|(?:{DO_NOT}|不[许准必])[去再]?(?:[看念读查翻]|打开)|提醒我(?!.*(?:什么|[哪谁啥]|多少))"
)
TO_SEE = r"(?i)\b(?:read|show|open|check|i (?:put|saved|wrote))\b|[看念读查]|打开"
PUTS_IN = r"(?i)\b(?:add|append|stick|pop|tack|jot|put|write|log|note)\b|[记写加添补]"
ALSO_WRITES = r"(?i)\b(?:record|enter|insert|include|create|goes|needs?|(?:how|what) about)\b|[存录放填]"
OOPS = (
    r"(?i)\W*(?:(?:wh)?oops|(?:sorry, )?(?:typo|i meant)|不对|[打写说看]错了)"
    r"(?:\W|fat fingers?|typo|sorry|i meant|it['’]?s|should be|make that|[打写说看]错了|应该|是)*(\d{3,})\W*"
)
"""With any other word, the figure may be of something else."""
A_PLAIN_LIST = (
    rf"(?i)(?:(?:make|create|start) (?:a (?:new )?file (?:called |named )?)?{DOCUMENT}(?: with)?: "
    rf"|(?:新?建一?个?|[记写存]到) ?{DOCUMENT} ?(?:，写上：?|：))(?P<items>[^:：.。，\n]+)[.。]?"
)
"""With any other words before it, some of its items may be meant to stay out."""
BETWEEN_ITEMS = r",? and |, ?|[、和]"
NO_ITEM = r"(?i) |^(?:please|oh|um+|hm+|also|plus|maybe|too|then|well|sorry|actually|wait|no|yes|ok)$"
THE_FILE = rf"(?i){DOCUMENT}|\b(?:list|file)\b|清单|文件"


def second_try(chat: Chat, written: Message) -> Limits | None:
    rereads = chat.made and written.calls and written.calls[0].arguments == chat.made[-1].arguments
    is_idle = evades(written, "use_tools") or _echoes(chat, written)
    adds_again = _is_mistyped(chat) and "add_to_file" in map(name_of, written.calls)
    if (change := _change_owed(chat)) and (rereads or is_idle or adds_again or _copies_the_file(chat, written)):
        return change
    if _copies_the_file(chat, written) and (instead := _in_place_of_a_copy(chat, written.calls[0])):
        return instead
    looks_up_what_to_add = chat.made and written.calls
    if (path := _addition_owed(chat)) and (rereads or (evades(written) and not looks_up_what_to_add)):
        return has_to_add(path, is_afresh=True)
    if (path := _opened_for_a_change(chat)) and (rereads or is_idle):
        return Limits(only=("remove_line", "replace_line", "add_to_file"), choices={"path": [path]})
    if not written.calls:
        names = [name for name in _files_owed(chat) if name in written.text and not re.search(DEMURS, written.text)]
        return has_to_add(*names) if names else _reading_owed(chat, written)
    match name_of(call := written.calls[0]):
        case "read_file" | "change_file" if rereads and name_of(call) in (spent := _spent_reading(chat)):
            return Limits(closed=spent)
        case "read_file" | "change_file" if call.arguments["path"] in _files_owed(chat) and not chat.says(TO_SEE):
            return has_to_add(*_files_owed(chat))
        case "recall" | "search_web" if _goes_on_changing(chat):
            return Limits(only=("change_file",))
        case "add_to_file" if _is_only_asked_about(chat, call):
            return Limits(only=("read_file",)) if unread(chat) else Limits(closed=("add_to_file",))
        case "add_to_file" if name := _misspelt(chat, call):
            return Limits(choices={"path": [name]})
        case "add_to_file" if name := _passed_over(chat, call):
            return Limits(choices={"path": [name]})
        case "add_to_file" if _is_unasked(chat, call):
            return Limits(closed=("add_to_file",))
        case "save_fact" if (
            names := _files_owed(chat) or _left_out(chat, call) or _continued(chat) or _one_more_figure(chat)
        ):
            return has_to_add(*names)
    return None


def is_owed(chat: Chat) -> bool:
    return any(owed(chat) for owed in (unread, _files_owed, _change_owed, _addition_owed, _opened_for_a_change))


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
        new = [line for line in lines if line not in held.splitlines() or is_spoken_of(chat, line)]
        return replace(call, arguments=call.arguments | {"content": "\n".join(new or lines)})
    if name_of(call) != "add_to_file" or (last := _last_addition(chat)) is None:
        return call
    text = call.arguments["content"].removeprefix(last.arguments["content"] + "\n")
    is_repeated = call.arguments["path"] == last.arguments["path"] and text.strip()
    was_said_again = subject(last.arguments["content"]) & subject(chat.newest) - subject(text) or chat.says(ONCE_MORE)
    return replace(call, arguments=call.arguments | {"content": text}) if is_repeated and not was_said_again else call


def with_every_item(chat: Chat, call: ToolCall) -> ToolCall:
    """Copying out a list, it skips an item in the middle."""
    if not (name_of(call) == "add_to_file" and (listed := re.fullmatch(A_PLAIN_LIST, chat.newest))) or chat.made:
        return call
    items, lines = re.split(BETWEEN_ITEMS, listed["items"]), call.arguments["content"].splitlines()
    places = [place for place, item in enumerate(items) if item.casefold() in map(str.casefold, lines)]
    if len(places) < 3 or len(places) != len(lines) or len(items) != len(lines) + 1:
        return call
    skipped = next((place for place in range(places[0], places[-1]) if place not in places), None)
    if skipped is None or re.search(NO_ITEM, items[skipped]):
        return call
    lines.insert(skipped, items[skipped])
    return replace(call, arguments=call.arguments | {"content": "\n".join(lines)})


def with_the_date(chat: Chat, call: ToolCall) -> ToolCall:
    """In a table it writes "today" as it was said, which is wrong from tomorrow on."""
    if not (name_of(call) == "add_to_file" and call.arguments["path"].endswith(".csv") and (clock := chat.clock())):
        return call
    row = re.sub(r"(?im)^(?:today|今[天日])(?=[,，])", clock["date"], call.arguments["content"])
    return replace(call, arguments=call.arguments | {"content": row})


def _spent_reading(chat: Chat) -> tuple[str, ...]:
    """The forms that would only show it the same file again. One that was read may still be opened for a change."""
    if last_step(chat.messages)[2].startswith("Error:"):
        return ()
    return ("read_file", "change_file") if name_of(chat.made[-1]) == "change_file" else ("read_file",)


def has_to_add(*names: str, is_afresh: bool = False) -> Limits:
    return Limits(only=("add_to_file",), choices={"path": list(names)}, is_afresh=is_afresh)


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
    last = None if chat.made or chat.says(LOOK_IT_UP, DOCUMENT, r"(?i)don['’]t", DO_NOT) else _last_addition(chat)
    return last.arguments["path"] if last and chat.says(ADD_THAT) else ""


def _is_a_line_already(chat: Chat, held: str) -> bool:
    """Then "it is on the list" is a right answer."""
    added = re.search(ADDED, chat.newest)
    lines = {line.strip(" -*").casefold() for line in held.splitlines()}
    return added is not None and (added[1] or added[2]).strip().casefold() in lines and not chat.says(ONCE_MORE)


def _change_owed(chat: Chat) -> Limits | None:
    """The next step of a change that the person asked for: opening the file, and then editing it."""
    if _is_mistyped(chat):
        return Limits(only=("replace_line",) if chat.made else ("change_file",))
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


def _opened_for_a_change(chat: Chat) -> str:
    """It takes the opening of a file for the change. Its own choice shows that one was wanted, in whatever words."""
    _, opened, held = last_step(chat.messages)
    if list(map(name_of, chat.made)) != ["change_file"] or held.startswith("Error:"):
        return ""
    if chat.says(QUESTION, ASKS_WHAT, ASKS_ABOUT, TO_SEE, r"(?i)\b(?:keep|leave)\b|[吗留]"):
        return ""
    is_about_a_line = subject(held) & subject(re.sub(THE_FILE, "", chat.newest))
    return opened["path"] if is_about_a_line and not (chat.says(ADD) and _is_a_line_already(chat, held)) else ""


def _is_mistyped(chat: Chat) -> bool:
    """It has just added a long figure to a file, and the person takes that back with another as long."""
    last, new = _last_addition(chat), re.fullmatch(OOPS, chat.newest)
    if not (last and new) or any(call.name != "read_file" for call in chat.made):
        return False
    old = re.findall(r"\d+", last.arguments["content"])
    return new[1] not in old and any(len(figure) == len(new[1]) and figure in chat.before for figure in old)


def _goes_on_changing(chat: Chat) -> bool:
    """The turn before was about a file, and this message takes something off it or corrects it."""
    if not any("path" in call.arguments for call in chat.made_before[-1:]):
        return False
    held = [call.arguments.get("content", "") for call in chat.made_before]
    held += [message.text for message in this_turn(chat.messages[:-1]) if message.role == "tool"]
    is_in_it = bool(subject("\n".join(held)) & subject(chat.newest))
    return is_in_it and not chat.made and chat.says(REMOVE, CORRECT) and not chat.says(ASKS_ABOUT, LOOK_IT_UP)


def _echoes(chat: Chat, written: Message) -> bool:
    """It only says the person's words back."""
    words = subject(written.text)
    return bool(words) and words <= subject(chat.newest) and not re.search("[?？]", written.text)


def _reading_owed(chat: Chat, written: Message) -> Limits | None:
    """It answers a question about a file that it has not read, or says that it will look, which would end the turn."""
    is_blind = (chat.says(QUESTION, TO_SEE, ASKS_WHAT) and not chat.says(NOT_NOW)) or re.search(WILL_LOOK, written.text)
    forms = ("read_file", "change_file") if chat.says(REMOVE, CORRECT) or not chat.says(ASKS_WHAT) else ("read_file",)
    return Limits(only=forms) if unread(chat) and is_blind else None


def _one_more_figure(chat: Chat) -> list[str]:
    """The file that it has just written figures to, if the person goes on with another."""
    last = None if chat.made or chat.says(KEEP, QUESTION) else _last_addition(chat)
    is_alike = last and chat.says(AND_A_FIGURE) and re.search(r"\d", last.arguments["content"])
    return [last.arguments["path"]] if last and is_alike else []


def _copies_the_file(chat: Chat, written: Message) -> bool:
    """It would append to the file that it has just read nothing but that file's lines."""
    _, read, held = last_step(chat.messages)
    return any(
        call.arguments["path"] == read.get("path") and {*call.arguments["content"].splitlines()} <= {*held.splitlines()}
        for call in written.calls[:1]
        if name_of(call) == "add_to_file"
    )


def _in_place_of_a_copy(chat: Chat, call: ToolCall) -> Limits | None:
    """None if the person did ask for those lines again."""
    lines = call.arguments["content"].casefold().splitlines()
    if chat.says(ONCE_MORE_AS_IT_IS) or all(line.strip(" -*") in chat.newest.casefold() for line in lines):
        return None
    if chat.says(PUTS_IN) and all(made.name == "read_file" for made in chat.made):
        return has_to_add(call.arguments["path"], is_afresh=True)
    return Limits(closed=("add_to_file",))


def _misspelt(chat: Chat, call: ToolCall) -> str | None:
    return None if _is_known(chat, call) else nearest(call.arguments["path"], _files_owed(chat), closeness=0.8)


def _passed_over(chat: Chat, call: ToolCall) -> str:
    """The one file that the message says to add to, if it writes to another. It translates Chinese names."""
    chinese = [name for name in chat.choices("file") if not name.isascii()]
    new = [] if chat.says(DO_NOT) else re.findall(rf"[记写存放加添补][到进] ({DOCUMENT})", chat.newest)
    named = [name for name in chinese if chat.says(INTO.format(name=re.escape(name)))] or new
    return named[0] if len(named) == 1 and not (chat.made or _is_known(chat, call)) else ""


def is_spoken_of(chat: Chat, line: str) -> bool:
    return line in chat.newest or bool(subject(line) & subject(chat.newest))


def _is_only_asked_about(chat: Chat, call: ToolCall) -> bool:
    """It writes its answer to a question, or a guess at one, into the file that the question is about."""
    path = call.arguments["path"]
    is_a_question = chat.says(QUESTION, "什么|[哪谁啥]|多少") and chat.says(ASKS_WHAT)
    is_about_it = path in chat.choices("file") and path in chat.newest
    is_dictated = {*re.findall(r"\d+", call.arguments["content"])} & {*re.findall(r"\d+", chat.newest)}
    is_asked = is_dictated or chat.says(PUTS_IN, KEEP, CORRECT, ALSO_WRITES, rf"\b(?:on|in)?to {re.escape(path)}")
    return is_a_question and is_about_it and not is_asked


def _is_unasked(chat: Chat, call: ToolCall) -> bool:
    """At a loss for what to do, it makes up a file."""
    has_saved = any(made.name == "remember" for made in chat.made)
    said = f"{chat.before}\n{re.sub(OF_MEMORY, '', chat.newest, count=1) if has_saved else chat.newest}"
    return not (_is_known(chat, call) or re.search(WANTS_WRITING, said))


def _is_known(chat: Chat, call: ToolCall) -> bool:
    """The tail of another file's name does not count."""
    path, names = call.arguments["path"], chat.choices("file")
    longer = "|".join(re.escape(name) for name in names if name.endswith(path))
    return path in names or any(path in re.sub(longer, "", message.text) for message in chat.messages)


def _left_out(chat: Chat, call: ToolCall) -> list[str]:
    """The new files that the person named. A fact that says nothing of them is what was to go in."""
    names = [] if chat.made or chat.says(QUESTION) else re.findall(DOCUMENT, chat.newest)
    return [name for name in names if name not in call.arguments["fact"] and name not in chat.choices("file")]


def _continued(chat: Chat) -> list[str]:
    """The files that the person has just asked it to go on writing in."""
    return [] if chat.made or chat.says(QUESTION, "记住|以后") else re.findall(GOES_ON_IN, chat.newest)
