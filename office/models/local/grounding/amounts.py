"""Told of so many more or fewer, it changes that amount in the file. Left to itself, it often removes the line."""

import re
from decimal import Decimal

from office.core.messages import Message, ToolCall
from office.models.local.grounding.chat import DO_NOT, DOCUMENT, FIGURE, Chat, Limits, evades, has_acted, name_of
from office.models.local.grounding.files import REMOVE
from office.models.local.grounding.sums import AMOUNT
from office.models.local.reading import subject

IN_ENGLISH = "one two three four five six seven eight nine ten eleven twelve"
IN_WORDS = {
    word: count for words in (IN_ENGLISH.split(), "一二三四五六七八九十") for count, word in enumerate(words, 1)
}
IN_WORDS["两"] = 2
NO_AMOUNT = rf"(?i){DOCUMENT}|\b(?:that|this|the \w+) one\b|一[下共直起]|[这那]一"
NEEDS_MORE_THAN_A_SUM = (
    r"(?i)%|#[a-z]|-#|\b(?:couple|pair|dozen|grand|each|per|times|twice|double|triple|percent|quarter|third|both|too"
    r"|also|and an?|hours?|hrs?|days?|weeks?|months?|years?|cents?|box\w*|packs?|cases?|crates?)\b|round"
    r"|\bwith #|[倍折半每各打俩仨毛角也]|#个?(?:成|小时|钟头|天|周|星期|月|年|公斤)"
)
"""A share, a further amount without a figure, or a unit that may not be the line's. A # stands for the figure."""
TAKE_IT_OFF = r"[帮给]我[减扣][掉去]|[减扣]掉(?:[吧，。]|$)"
RAISES = r"(?i)\badd (?:those|them|that) on\b|加上去"
LOWERS = rf"(?i)\b(?:subtract|deduct) \W?#|\bknock (?:\W?#|that|those) off\b|\btake \W?# off|{TAKE_IT_OFF}"
"""Only an order gives the sign. A rent that "went up by 50" lowers what is left of a budget."""
SURELY_BY = (
    r"(?i)\b(?:another|just (?:sold|used)|(?:paid|gave me) back|(?:up|down|(?:increase|raise|reduce|lower)d?) by) \W?#"
    r"|# (?:\w+ )?(?:more|back)\b|又\w{1,3}#|刚[卖用吃]了#|还了我?#|(?:涨|增加|降|减[去少]?|[减扣]掉)了?#"
)
PERHAPS_BY = (
    r"(?i)\b(?:sold|used|ate|drank|spent|bought|paid|add) \W?#"
    r"|[进买来收存卖用吃喝花划扣加补充借多少](?:[掉去出]?了|[掉出])#|加#"
)
IS_LEFT = r"(?i)\bonly \W?# (?:\w+ )?left\b|[只还就]剩下?#"
OUT_OF = r"(?i)\d ?(?:/|(?:out )?of )|\b(?:sold|used|read|spent)\b|[共已]"
"""Such a line counts what has gone, and not what is left."""
MAY_BE_THE_TOTAL = (
    r"(?i)\b(?:to \W?#|(?:now|total|altogether|in all|so far|should|actually|not|wrong|meant|need|to go|to pay)\b)"
    r"|[一总]共|总数|[改换变][成为]|现在|应该|不是|错|[到成至有]#"
)
UPDATE_IT = (
    r"(?i)(?:^|[,.;!] |\b(?:please|pls|you|so|and) )"
    r"(?:(?:update|adjust)\b(?!:| my\b)|(?:knock|take) \S+ off\b|add \w+ on\b)"
    rf"|更新(?!了)|改一?下|加上去|{TAKE_IT_OFF}"
)
NOT_NOW = (
    r"(?i)\b(?:how|wh\w+|if|would|should I|did you|don['’]t|not|no need|myself|later|rem(?:ind|ember)\w*|memory)\b"
    rf"|多少|几|如果|要是|提醒|自己|回头|记[忆住]|{DO_NOT}"
)
IS_TO_GO = (
    r"(?i)\b(?:drop|scrap|lose|rid|tick|clear|cancel\w*|square|settled|done|all|last|rest|gone|no longer|any ?more"
    r"|(?:cross|take|strike) (?:off|out)|erase|scratch|(?:not|don['’]t) need)\b"
    r"|[勾销]掉|勾销|不[要用买]|[清完光没]了|取消|移除|全|最后"
)
IS_A_PLACE = (
    r"(?i)\b(?:number|no\.?|line|item|row|at|on|the) #|#(?:st|nd|rd|th| ?[ap]m|[:/点号月日楼])|[第周期]#|# \w+ ago"
)
"""In a list, or in time."""
GAINS = r"\banother\b|# (?:\w+ )?more\b|又|[进加补]\w?了?#"
NO_PLAIN_COUNT = r"(?i)\d[, ]\d{3}|\b0\d|\d ?(?:k?g|ml|km)\b|[克米升]\W*$"
MEASURE = "[个只件本张条瓶盒箱袋包罐斤两克盆轴支根块元次节份套双台位人颗粒片卷桶把杯碗棵]"
OPENS = ("read_file", "change_file")


def second_try(chat: Chat, written: Message) -> Limits | None:
    if has_acted(chat) or len(written.calls) > 1:
        return None
    if evades(written, "save_fact") and (path := _file_owed(chat)):
        return Limits(only=("replace_line",) if chat.made else ("change_file",), choices={"file": [path]})
    if not written.calls or name_of(call := written.calls[0]) not in ("remove_line", "replace_line"):
        return None
    old = call.arguments["old"].strip()
    if name_of(call) == "remove_line":
        return Limits(only=("replace_line",), choices={"words": [old]}) if _is_only_to_change(chat, old) else None
    lines = _with_the_right_sum(chat, old, call.arguments["new"])
    return Limits(only=("replace_line",), choices={"words": [old], "new-line": lines}) if lines else None


def is_owed(chat: Chat) -> bool:
    return bool(_file_owed(chat))


def is_counted_in(chat: Chat, call: ToolCall, step: list[ToolCall]) -> bool:
    """It has worked out a line's new amount, and adds the difference as a line of its own too."""
    edits = [other.arguments for other in step if name_of(other) == "replace_line"]
    for was, becomes in filter(None, (_change(edit["old"], edit["new"]) for edit in edits)):
        said = [*map(_value, _figures(chat, becomes.string[: becomes.start()]))]
        if name_of(call) == "add_to_file" and said == [Decimal(becomes[0]) - was]:
            return bool(call.arguments["content"].strip() == _with(becomes, Decimal(becomes[0]) - was))
    return False


def _file_owed(chat: Chat) -> str:
    """The file that it has read, now or in the turn before, if one amount in it was spoken of and is to change."""
    calls = chat.made or chat.made_before
    if not (len(calls) == 1 and name_of(calls[0]) in OPENS and chat.says(UPDATE_IT)) or chat.says(NOT_NOW):
        return ""
    path = str(calls[0].arguments["path"])
    held = next((message.text for message in reversed(chat.messages) if message.role == "tool"), "")
    if held.startswith("Error:") or {*re.findall(DOCUMENT, chat.newest)} - {path}:
        return ""
    spoken = subject(re.sub(DOCUMENT, "", f"{chat.before}\n{chat.newest}"))
    shares = {line: len(subject(line) & spoken) for line in held.splitlines() if re.search(AMOUNT, line)}
    lines = [line for line, share in shares.items() if 0 < share == max(shares.values())]
    return path if len(lines) == 1 and _outcomes(chat, lines[0], _amount_of(lines[0])) else ""


def _is_only_to_change(chat: Chat, line: str) -> bool:
    """The message has a figure and no word of removing, and something may be left of the line's amount."""
    amounts = [Decimal(amount) for amount in re.findall(AMOUNT, line)]
    label = line[: _amount_of(line).start()] if amounts else ""
    figures, said = _figures(chat, label), _shape(chat, label)
    if not (amounts and len(figures) == 1) or chat.says(REMOVE, IS_TO_GO) or re.search(IS_A_PLACE, said):
        return False
    step = _value(figures[0])
    return step is None or step < max(amounts) or bool(re.search(f"{RAISES}|{GAINS}", said))


def _with_the_right_sum(chat: Chat, old: str, new: str) -> list[str]:
    """None if its own sum is right, perhaps in another unit."""
    if not (change := _change(old, new)):
        return []
    was, becomes = change
    place = next(found for found in re.finditer(AMOUNT, old) if found.start() == becomes.start())
    amounts = _outcomes(chat, old, place)
    steps = {(amount - was) * Decimal(10) ** power for amount in amounts for power in (-3, -2, 0, 2, 3)}
    return [] if Decimal(becomes[0]) - was in steps else [_with(place, amount) for amount in amounts if amount >= 0]


def _outcomes(chat: Chat, line: str, place: re.Match[str]) -> list[Decimal]:
    """What the amount at this place may become. None unless the message has one figure, and says what it does."""
    was, said = Decimal(place[0]), _shape(chat, line[: place.start()])
    figures = _figures(chat, line[: place.start()])
    step = _value(figures[0]) if len(figures) == 1 else None
    if step is None or was < 0 or re.search(NEEDS_MORE_THAN_A_SUM, said) or re.search(NO_PLAIN_COUNT, line):
        return []
    if not _counts_the_same(figures[0], said, line[place.end() :]):
        return []
    raises, lowers, is_left = (re.search(cue, said) for cue in (RAISES, LOWERS, IS_LEFT))
    is_by = re.search(SURELY_BY, said) or ((raises or lowers) and figures[0] not in IN_WORDS)
    if not (is_by or is_left or re.search(PERHAPS_BY, said)):
        return []
    if is_left:
        return [] if re.search(OUT_OF, line) else [step]
    sums = [was + step] * (not lowers or bool(raises)) + [was - step] * (not raises or bool(lowers))
    is_sure = (is_by or raises or lowers) and not re.search(MAY_BE_THE_TOTAL, said)
    return sums if is_sure else [*sums, step]


def _counts_the_same(figure: str, said: str, after_the_amount: str) -> bool:
    """两盒 is not two of the line's 个, and the 三 of 张三 counts nothing."""
    spoken, written = re.search(f"#({MEASURE})", said), re.match(f" ?({MEASURE})", after_the_amount)
    if not spoken:
        return figure.isascii()
    return not written or spoken[1] == written[1] or {spoken[1], written[1]} == {"块", "元"}


def _value(figure: str) -> Decimal | None:
    digits = str(IN_WORDS.get(figure.lower(), figure))
    return Decimal(digits) if re.fullmatch(r"\d+(?:\.\d+)?", digits) else None


def _figures(chat: Chat, label: str) -> list[str]:
    """The message's, apart from those that name the line."""
    return [figure for figure in re.findall(FIGURE, re.sub(NO_AMOUNT, " ", chat.newest)) if not _names(figure, label)]


def _shape(chat: Chat, label: str) -> str:
    """The message with a # for each of those."""
    return re.sub(FIGURE, lambda found: "" if _names(found[0], label) else "#", re.sub(NO_AMOUNT, " ", chat.newest))


def _names(figure: str, label: str) -> bool:
    return figure in re.findall(FIGURE, label)


def _amount_of(line: str) -> re.Match[str]:
    return [*re.finditer(AMOUNT, line)][-1]


def _change(old: str, new: str) -> tuple[Decimal, re.Match[str]] | None:
    """The one amount that differs, before and after, in a line that is otherwise the same."""
    if re.split(AMOUNT, old) != re.split(AMOUNT, new):
        return None
    pairs = zip(re.findall(AMOUNT, old), re.finditer(AMOUNT, new), strict=True)
    changes = [(Decimal(was), becomes) for was, becomes in pairs if was != becomes[0]]
    return changes[0] if len(changes) == 1 else None


def _with(place: re.Match[str], amount: Decimal) -> str:
    return f"{place.string[: place.start()]}{amount}{place.string[place.end() :]}"
