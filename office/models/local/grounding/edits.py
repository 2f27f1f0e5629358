"""A file loses or changes only the line that was spoken of, and only in the way that was asked."""

import re
from difflib import SequenceMatcher

from msgspec.structs import replace

from office.core.messages import Message, ToolCall
from office.models.local.grounding.chat import Chat, Limits, has_acted, name_of
from office.models.local.grounding.files import ADD, ASKS_WHAT, CORRECT, REMOVE, THE_FILE, has_to_add, is_spoken_of
from office.models.local.reading import last_step, subject

EDITS = ("remove_line", "replace_line", "overwrite_file")
REPLACE = r"(?i)\b(?:replace|instead|change|swap|put|add|write|now)\b|[改换加写]"
IN_ITS_PLACE = r"(?i)\b(?:instead|in place|over|wrong|not?|undo)\b|n['’]t|[改换替错不撤刚]|移除"
SPARES = r"(?i)\b(?:except|but|keep|leave|stays?|apart|only|everything|all)\b|除了|[留只]|其[他它余]|别的"
THE_REST = "(?:everything else|the rest|the others)"
THE_REST_STAYS = (
    rf"(?i)(?:\b(?:keep|leave) {THE_REST}|(?<=[,.;!] ){THE_REST} stays?)\b"
    r"(?: the same| alone| as (?:it is|is|they are))?|(?<!\w)(?:其[他它余]|别的)的?都?(?:不变|不[用要]?动|别动|照旧)"
)
"""This spares only what was not named. After "coffee and", it spares the coffee too."""
ANY_LINE_HAS = (
    r"(?i)\b(?:new|(?:tele)?phone|number|address|email|price|date|time)s?\b|电话|号码|手机|地址|邮箱|价[格钱]|时间"
)
"""Such a word names no line, though only one may spell it out."""
VAGUE = r"\b(?:one|line|it|them|now|got|have|done|good|okay|make)\b|[那这].|已经|[了吧的把]"
LABEL = r"^\W*(\d{2,})"
"""A number that names its line, such as a flat's or an order's."""
A_HEADING = r"(?i)\b(?:title|head(?:ing|er)|section|name|rename|call)|标题|题目|名[字称]|#"
BY_POSITION = (
    r"(?i)\b(?:first|second|third|(?<!at )last|top|bottom|next|other)(?: (?:one|line|item|entry|row)\b|[,.!]|$)"
    r"|\b(?:(?:one|line|item|entry|row) (?:above|below|after|before)|line \d)"
    r"|第.[行条个项]|最后(?:\w{0,3}[行条个项的]|[面删改]|\W|$)|[上下前后](?:面|一[行条个项])|另"
)
MAY_ORDER = (
    r"(?i)\b(?:remov|delet|cross|strik|take|drop|scrap|off|rid|clear|chang|fix|correct|updat|replac|swap|mark|tick"
    r"|edit|make|set|put|add|sort|tidy|should|instead|now|need|wrong|done|already|bought|got)"
    r"|[删改换划加减清错写标移]|[去拿勾]掉|更[新正]|不[要用]|已经"
)
BECOMES = (
    r"(?i)\b(?:mark \w+(?: \w+)? as|should (?:be|say|read)(?! (?:removed|deleted|dropped|gone|(?:\w+ )?(?:off|out)\b))"
    r"|(?:change|swap|replace) [^.,]+ (?:to|for|with))\b|[改换][成为]"
)
GOES = rf"{REMOVE}|\b(?:drop|scrap|lose|rid|without|no|not)\b|n['’]t|不[要用带买]|[买办做弄][好完到]?了"
LEAVE_BE = r"(?i)不[用要](?:动|改|变|管)|\b(?:don['’]t|do not) (?:touch|change)\b"
"""It has a word of GOES, and removes nothing."""
ADDS = r"(?i)\b(?:add|append)\b|再[加添补]|[加添补][上一个]"
UNDOES = r"(?i)\b(?:never|why|did|ditch|cancel|erase|that)\b|谁让|为[什啥]|怎么|取消|过了"
TWO_ORDERS = r"(?i)\b(?:and|then|also|so)\b|[,;，；、。]|[.!] |[^\x00-\x7f] [^\x00-\x7f]"
LETTER_CASE = r"(?i)capital|caps|case\b|typo|spell|[大小]写"
A_BLANK_LINE = (
    r"(?i)\b(?:blank|spacing|empty (?:line|row)s?|(?:a|some|extra|more|add|leave) (?:gap|space)"
    r"|(?:gap|space) (?:after|below|under|between|before|above|(?:it |them )?out))\b|空[一白]?行"
)
MISSPELT = "错别?字|[写打]错"
NEW_STATE = r"(?i) as \w+"
IT_BECOMES = r"[，, ]就?[改换]成"
"""With no subject of its own, it is about the line that goes."""
POINTS_BACK = r"(?i)\b(?:he|she|him|her|his|(?:change|swap|make) (?:it|that))\b|(?<!其)[他她](?!们)"


def second_try(chat: Chat, written: Message) -> Limits | None:
    if not written.calls or name_of(call := written.calls[0]) not in EDITS:
        return None
    if chat.says(ASKS_WHAT) and not (chat.says(MAY_ORDER) or _names_the_line(chat, call)):
        return Limits(closed=(*EDITS, "add_to_file", "read_file", "change_file"))
    if any(name_of(further) == "replace_line" and _doubles_a_line(chat, further) for further in written.calls[1:]):
        return Limits(closed=("replace_line",))
    match name_of(call):
        case "overwrite_file":
            pass
        case _ if _destroys_in_place_of_adding(chat, call):
            return has_to_add(call.arguments["path"])
        case "remove_line" if _removes_unasked(chat, call):
            return has_to_add(call.arguments["path"])
        case "replace_line" if _rewords_in_place_of_removing(chat, call) or _doubles_a_line(chat, call):
            return Limits(closed=("replace_line",))
        case "remove_line" if lines := _to_be_corrected(chat, call):
            return Limits(only=("replace_line",), choices=_only(lines))
        case _ if lines := _lines_meant_instead(chat, call) or _under(chat, call):
            return Limits(choices=_only(lines))
        case "remove_line" if _removes_in_place_of_rewording(chat, call):
            return Limits(only=("replace_line",), choices=_only([call.arguments["old"]]))
    return None


def is_needless(chat: Chat, call: ToolCall, step: list[ToolCall]) -> bool:
    """It writes out other lines than the one meant, perhaps in capitals, or removes a line that it also rewords."""
    if name_of(call) == "remove_line":
        reworded = [other.arguments for other in step if name_of(other) == "replace_line"]
        return any(edit["old"].strip() == call.arguments["old"].strip() != edit["new"].strip() for edit in reworded)
    if name_of(call) != "replace_line":
        return False
    old, new = call.arguments["old"], call.arguments["new"]
    is_unasked = new not in chat.newest and not chat.says(LETTER_CASE)
    return old == new or (old.lower() == new.lower() and is_unasked)


def is_added_already(chat: Chat, call: ToolCall, step: list[ToolCall]) -> bool:
    """It writes the whole file with its new lines in place of one line, and then adds them as well."""
    if name_of(call) != "add_to_file":
        return False
    edits = [edit for edit in step if name_of(edit) == "replace_line"]
    endings = [_only_goes_on(chat, edit)[1:] for edit in edits if edit.arguments["path"] == call.arguments["path"]]
    return any({*call.arguments["content"].splitlines()} <= {*ending} for ending in endings)


def only_the_changed_line(chat: Chat, call: ToolCall) -> ToolCall:
    """It puts the whole corrected file in place of the first line, which would double the others."""
    if name_of(call) != "replace_line":
        return call
    if ending := _only_goes_on(chat, call):
        return replace(call, arguments=call.arguments | {"old": ending[0], "new": "\n".join(ending)})
    held, written = _held_and_written(chat, call)
    changes = [(old, new) for old, new in zip(held, written, strict=False) if old != new]
    if not (len(held) == len(written) > 2 and len(changes) == 1):
        return call
    return replace(call, arguments=call.arguments | dict(zip(("old", "new"), changes[0], strict=True)))


def with_one_line_end(chat: Chat, call: ToolCall) -> ToolCall:
    """The line is replaced without its end, so a second one would leave a blank line."""
    if name_of(call) != "replace_line" or chat.says(A_BLANK_LINE):
        return call
    return replace(call, arguments=call.arguments | {"new": call.arguments["new"].rstrip("\n")})


def with_its_label(chat: Chat, call: ToolCall) -> ToolCall:
    """In changing a row's figure, it also rewords the first cell, by which the person named that row."""
    if name_of(call) != "replace_line" or not call.arguments["path"].endswith(".csv"):
        return call
    (label, _, old), (written, _, new) = (call.arguments[key].partition(",") for key in ("old", "new"))
    is_near = SequenceMatcher(None, label, written).ratio() >= 0.8 and not re.search(r"\d", label + written)
    is_unasked = written.casefold() not in chat.newest.casefold() and not chat.says(LETTER_CASE, MISSPELT)
    if is_near and is_unasked and label in chat.newest and old != new:
        return replace(call, arguments=call.arguments | {"new": f"{label},{new}"})
    return call


def _held_and_written(chat: Chat, call: ToolCall) -> tuple[list[str], list[str]]:
    return last_step(chat.messages)[2].strip().splitlines(), call.arguments["new"].strip().splitlines()


def _only_goes_on(chat: Chat, call: ToolCall) -> list[str]:
    """The file's last line and the new ones, if it puts the whole file and more in place of a line."""
    held, written = _held_and_written(chat, call)
    return written[len(held) - 1 :] if 1 < len(held) < len(written) and written[: len(held)] == held else []


def _names_the_line(chat: Chat, call: ToolCall) -> bool:
    return "old" in call.arguments and is_spoken_of(chat, call.arguments["old"].strip())


def _may_go(chat: Chat) -> bool:
    return bool(re.search(GOES, re.sub(LEAVE_BE, "", chat.newest)))


def _only(lines: list[str]) -> dict[str, list[str]]:
    return {"line": lines, "words": [line.strip() for line in lines]}


def _to_be_corrected(chat: Chat, call: ToolCall) -> list[str]:
    """The lines spoken of, now or just before, if it removes one though the message says what it is to become."""
    held = last_step(chat.messages)[2]
    has_a_new_figure = {*re.findall(r"\d+", re.sub(THE_FILE, "", chat.newest))} - {*re.findall(r"\d+", held)}
    if _may_go(chat) or chat.says(BY_POSITION) or not (chat.says(CORRECT) and (has_a_new_figure or chat.says(BECOMES))):
        return []
    if _names_the_line(chat, call):
        return [] if chat.says(TWO_ORDERS) else [call.arguments["old"]]
    spoken_of = [line for line in held.splitlines(keepends=True) if is_spoken_of(chat, line)]
    return spoken_of or ([call.arguments["old"]] if subject(call.arguments["old"]) & subject(chat.before) else [])


def _removes_in_place_of_rewording(chat: Chat, call: ToolCall) -> bool:
    said = re.sub(NEW_STATE, "", chat.newest)
    lines = [line for line in last_step(chat.messages)[2].splitlines() if subject(line) & subject(said)]
    has_edited = any(name_of(made) in EDITS for made in chat.made)
    is_plain = chat.says(BECOMES) and (not _may_go(chat) or chat.says(IT_BECOMES))
    return is_plain and not has_edited and lines == [call.arguments["old"].rstrip("\n")]


def _doubles_a_line(chat: Chat, call: ToolCall) -> bool:
    """In place of the line that is to go, it writes another of the file's that nobody spoke of."""
    new = call.arguments["new"].strip()
    is_there = bool(new) and new in last_step(chat.messages)[2].splitlines()
    return is_there and not (is_spoken_of(chat, new) or chat.says(BY_POSITION))


def _destroys_in_place_of_adding(chat: Chat, call: ToolCall) -> bool:
    """It has opened a file that was only to be added to, and gives up a line that nobody spoke of."""
    old, new = call.arguments["old"].strip(), call.arguments["new"]
    if old in new or not chat.says(ADD) or chat.says(REMOVE, CORRECT, IN_ITS_PLACE, BY_POSITION):
        return False
    return not (subject(old) | set(re.findall(r"\d+", old))) & {*subject(chat.newest), *re.findall(r"\d+", chat.newest)}


def _removes_unasked(chat: Chat, call: ToolCall) -> bool:
    """The message's one order is to add, and it has no word of the line."""
    rest, adds = re.subn(ADDS, " ", chat.newest)
    may_order_more = any(re.search(words, rest) for words in (MAY_ORDER, GOES, UNDOES, IN_ITS_PLACE, BY_POSITION))
    return bool(adds) and not (may_order_more or has_acted(chat) or _names_the_line(chat, call))


def _rewords_in_place_of_removing(chat: Chat, call: ToolCall) -> bool:
    old, new = call.arguments["old"], call.arguments["new"]
    has_grown = len(new) > len(old) or {*re.findall(r"\d+", new)} - {*re.findall(r"\d+", old + chat.newest)}
    return chat.says(REMOVE) and not (chat.says(REPLACE) or re.search(REMOVE, old)) and bool(has_grown)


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
    points_back = len(has_own) < 2 or chat.says(POINTS_BACK)
    order = re.sub(THE_REST_STAYS, "", chat.newest)
    is_unclear = re.search(SPARES, order) or (order != chat.newest and chat.says(REMOVE))
    for said in [] if is_unclear else [order, chat.before] if points_back else [order]:
        spoken = subject(re.sub(THE_FILE, "", said))
        named, is_quoted = spoken - shared - (new - old), call.arguments["old"].strip(" -*\n").lower() in said.lower()
        figures = set(re.findall(r"\d+", call.arguments["old"])) & set(re.findall(r"\d+", said))
        if named & old or is_quoted or figures or re.search(BY_POSITION, said):
            break
        numbers = set(re.findall(r"\d+", said)) - set(re.findall(r"\d+", call.arguments.get("new", "")))
        named -= subject(" ".join(re.findall(ANY_LINE_HAS, said)))
        if meant := [line for line in lines if subject(line) & named or set(re.findall(LABEL, line)) & numbers]:
            words = spoken | numbers
            shares = {line: len(words & {*subject(line), *re.findall(LABEL, line)}) for line in meant}
            best = [line for line in meant if shares[line] == max(shares.values())]
            return best if len(best) == 1 else []
        if spoken & old - new:  # a word that the line shares with others may still be what points to it
            break
    return []
