"""A chart that was asked for is drawn, and only from figures that were given."""

import re

from msgspec.structs import replace

from office.core.messages import Message, ToolCall
from office.core.text import nearest
from office.core.words import Phrase
from office.models.local.grammar import ASKS_FOR_A_KIND, CHART_WORD
from office.models.local.grounding.chat import (
    DO_NOT,
    DOCUMENT,
    FIGURE,
    LOOK_IT_UP,
    Chat,
    Limits,
    evades,
    name_of,
    unread,
)
from office.models.local.grounding.reminders import WHEN
from office.models.local.reading import own_words, recalled

WHICH_FIGURES = Phrase("Which figures shall I draw?", "要画哪些数据？")
A_NEW_ONE = ASKS_FOR_A_KIND + r"|(?<!路)[状形线]图|[画做出][个张成]\w{0,3}图"
ONCE_MORE = r"(?i)\b(?:(?:re)?draw|redo|(?:add|put|update)\b.* (?:chart|graph))\b|(?:重新?|再)画|画[进上下一]"
REDO_IT = (
    r"(?i)(?:^|[,.!] |\b(?:please|c(?:an|ould) you) )re(?:do|draw) (?:it|that|the (?:chart|graph))\W*$"
    r"|(?:^|[，。]|帮我)重新?画一?[下遍次]?吧?\W*$"
)
YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
NUMBER = r"(?<![\d.])(?:0|[1-9]\d{0,14})(?:\.\d{1,9})?(?!\d)"
WORKS_OUT = (
    r"(?i)\d ?k\b|\d,\d|-\d|\b(?:total|sum|rest|more|less|fewer|up|down|half|twice|times|minus|plus|dozen|million)\b"
    r"|[万千亿半倍多少负剩共涨降]|其[余他]"
)
UNWRITTEN = (
    r"(?i)\b(?:no(?:ne|body|thing)?|zero|same|each|both|too|also|tied?|rest)\b|n['’]t|[零没都各也]|一样|同样|其[余他]"
)
"""There may be more values than figures."""
ONE_MORE = r"(?i)\b(?:add|forgot|missed|left (?:off|out))\b|[补添加][上进个]|[漏忘]了"
ONE_FIGURE_MORE = r"(?i)^(?:(?:and|also|now) )?add \w+: ?[\d.]+$"
FEWER = (
    r"(?i)\b(?:only|just the|instead|without|remove|drop|replace|swap|new|another|separate|other|take|delete|rid)\b"
    r"|[只删换另]|去掉|不要|单独|新的"
)
NO_ORDER = rf"(?i)\b(?:how|why|which|should|don['’]t|remind\w*|remember|save)\b|怎么|如何|什么|{DO_NOT}|提醒|记"
MORE_THAN_A_CHART = (
    r"(?i)(?:^|[,.:] )(?:wh\w+|is)\b|\b(?:add|append|put(?!.* (?:in|on|into) an? \w+ (?:chart|graph))|change|fix|update"
    r"|remove)\b|有没有|[哪谁啥加添改删]"
)
"""Beside a file's name, these make it a question about the file, or a change to it."""
SO_MANY_WEEKS = "(?:[这近前]|过去|连续)([3-7三四五六七])个?(?:周|星期)(?![年岁前后])"
A_WEEKDAY, BY_THE_DAY = "(?:周|星期)[一二三四五六日天1-7]", "[天日]|礼拜|平均"


def second_try(chat: Chat, written: Message) -> Limits | None:
    draws = "draw_chart" in map(name_of, written.calls) or written.text in (WHICH_FIGURES("en"), WHICH_FIGURES("zh"))
    looks_elsewhere = {"search_web", "recall"} & {*map(name_of, written.calls)} and not chat.says(LOOK_IT_UP)
    if (draws or (looks_elsewhere and chat.says(A_NEW_ONE))) and unread(chat):  # the figures are in the file
        return Limits(only=("read_file",))
    if written.calls and name_of(written.calls[0]) == "draw_chart" and (given := _miscopied(chat, written.calls[0])):
        return Limits(only=("draw_chart",), choices={"figure": given})
    if written.calls and name_of(written.calls[0]) == "draw_chart" and (given := _padded(chat, written.calls[0])):
        return Limits(only=("draw_chart",), choices={"figures": given})
    if written.calls and name_of(written.calls[0]) == "draw_chart" and (given := _passed_over(chat, written.calls[0])):
        return Limits(only=("read_file",), choices={"file": given})
    if written.text in (WHEN("en"), WHEN("zh")) and is_owed(chat):  # "I forgot one" sounded like a reminder
        return Limits(only=("draw_chart",))
    is_for_a_list = chat.says(ONE_FIGURE_MORE) and any(
        call.arguments.get("path") in chat.choices("file") for call in written.calls
    )
    idle = ["save_fact", *["add_to_file"] * (not is_for_a_list), *["use_tools"] * chat.says(REDO_IT)]
    return Limits(only=("draw_chart",)) if is_owed(chat) and evades(written, *idle) else None


def is_owed(chat: Chat) -> bool:
    """The person has just asked for a chart, and given figures for it, in a file too, or for the last one again."""
    figures = re.findall(r"\d+", re.sub(YEAR, "", chat.newest))
    if list(map(name_of, chat.made)) == ["read_file"] and len(re.findall(NUMBER, chat.messages[-1].text)) > 2:
        has_failed = chat.messages[-1].text.startswith("Error:")
        return chat.says(A_NEW_ONE) and not (has_failed or chat.says(NO_ORDER, MORE_THAN_A_CHART))
    if chat.made or chat.says(NO_ORDER, LOOK_IT_UP, DOCUMENT):
        return False
    if "draw_chart" in map(name_of, chat.made_before) and chat.says(ONCE_MORE, ONE_FIGURE_MORE):
        return bool(figures) or chat.says(REDO_IT)
    return chat.says(A_NEW_ONE) and len(figures) > 2


def with_the_old_figures(chat: Chat, call: ToolCall) -> ToolCall:
    """Told of a figure that was left out, it draws only that one."""
    drawn = [made.arguments["data"] for made in chat.made_before if name_of(made) == "draw_chart"]
    if name_of(call) != "draw_chart" or not drawn or not chat.says(ONE_MORE) or chat.says(FEWER):
        return call
    old = drawn[-1]  # beside a lone figure it makes up a zero
    new = {label: value for label, value in call.arguments["data"].items() if value or label in chat.newest}
    is_given = all(f"{value:g}" in chat.newest for value in new.values())
    is_addition = is_given and 0 < len(new) < len(old) and not new.keys() & old.keys()
    return replace(call, arguments=call.arguments | {"data": old | new}) if is_addition else call


def _padded(chat: Chat, call: ToolCall) -> list[str]:
    """The figures that were given, if it drew them all, and then a zero or one of them again."""
    goes_on = "draw_chart" in map(name_of, chat.made_before) or not re.search(r"\d", chat.newest)
    said = f"{chat.before}\n{chat.newest}" if goes_on else chat.newest
    given, drawn = re.findall(NUMBER, re.sub(YEAR, "", said)), list(call.arguments["data"].values())
    is_padded = len(drawn) > len(given) > 2 and set(drawn) | {0} == set(map(float, given)) | {0}
    labels, words = call.arguments["data"], f"{chat.before}\n{chat.newest}".casefold()
    has_made_one_up = any(label.casefold()[:3] not in words or re.search(CHART_WORD, label) for label in labels)
    return given if is_padded and has_made_one_up and not re.search(UNWRITTEN, said) else []


def _miscopied(chat: Chat, call: ToolCall) -> list[str]:
    """The message's figures, if it has one for each value, and all but one were copied rightly.

    A round figure in its place is more likely a change of unit.
    """
    given, drawn = re.findall(NUMBER, re.sub(YEAR, "", chat.newest)), list(call.arguments["data"].values())
    wrong = [f"{value:g}" for value in drawn if value not in map(float, given)]
    unused = [figure for figure in given if float(figure) not in drawn]
    is_a_slip = len(wrong) == len(unused) == 1 and nearest(wrong[0], unused, closeness=0.4) and wrong[0][-1] != "0"
    return given if is_a_slip and len(given) == len(drawn) > 2 and not chat.says(WORKS_OUT) else []


def _passed_over(chat: Chat, call: ToolCall) -> list[str]:
    """The file that it read in the turn before, if it draws labels and figures that stand nowhere in the chat."""
    read = [made.arguments["path"] for made in chat.made_before if name_of(made) == "read_file"]
    seen = "\n".join(own_words(message) for message in chat.messages).casefold()
    data, figures = call.arguments["data"], set(map(float, re.findall(NUMBER, seen)))
    is_made_up = not any(label.casefold() in seen for label in data) and not figures.issuperset(data.values())
    return read[-1:] if is_made_up and not chat.made and figures_in(chat.newest) < 2 else []


def has_figures(chat: Chat) -> bool:
    """Asked for a chart before it is given any, it makes some up."""
    given = [own_words(message) if message.role == "user" else message.text for message in chat.messages]
    return figures_in("\n".join(given + recalled(chat.messages))) > 1


def figures_in(text: str) -> int:
    return len(re.findall(FIGURE, re.sub("一[个张下幅]", "", text)))


def by_the_week(chat: Chat, call: ToolCall) -> ToolCall:
    """It reads 五周, five weeks, as Monday to Friday, or counts them on into next week."""
    if name_of(call) != "draw_chart" or not (weeks := re.search(SO_MANY_WEEKS, chat.newest)):
        return call
    if chat.says(BY_THE_DAY):
        return call
    data, count = call.arguments["data"], int(weeks[1]) if weeks[1].isdigit() else "三四五六七".index(weeks[1]) + 3
    seen = "\n".join([*chat.said, *(message.text for message in chat.messages if message.role == "tool")])
    are_days = not re.search(A_WEEKDAY, seen) and all(re.fullmatch(A_WEEKDAY, label) for label in data)
    if len(data) != count or not (are_days or ("下周" in data and not re.search("下个?(?:周|星期)", seen))):
        return call
    by_week = {f"第{week}周": figure for week, figure in enumerate(data.values(), 1)}
    return replace(call, arguments=call.arguments | {"data": by_week})
