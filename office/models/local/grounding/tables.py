"""A table of names and figures that it has just read is drawn as it stands, and the harness finds its highest row."""

import json
import re

from msgspec.structs import replace

from office.core.messages import ToolCall
from office.core.text import CHINESE
from office.core.words import Phrase
from office.models.local.grounding.charts import NUMBER, WORKS_OUT, figures_in
from office.models.local.grounding.chat import DOCUMENT, Chat, name_of

OTHER_FIGURES = (
    r"(?i)%|\b(?:zero|none|same|swap\w*|wrong|mixed|per|percent\w*|shares?|cumul\w+|running|average|rank\w*|convert\w*"
    r"|change\w*|growth|difference|round\w*|in (?!an? |the )\w+\b(?!\.\w))\b|[零换调反错比率累均排差增]|一样|单位|百分"
)
"""The chart may be of others than the table's own."""
HIGHEST = r"(?i)\b(?:most(?: expensive)?|highest|busiest|biggest|largest)\b|最[多高大贵]"
LOWEST = r"(?i)\b(?:least|fewest|lowest|quietest|smallest|cheapest)\b|最(?:[少低小]|便宜)"
ONLY_ASKS = (
    r"(?i)\b(?:wh(?:ich|o|at)|is|was|has|had|did|got|the|one|in|from|look|at|check|please|s)\b"
    r"|[哪个谁是的了里中在看下帮我一有啊呢份天项]|\W"
)
EXTREMES = {
    max: Phrase("The highest is {name}, with {figure}.", "最高的是{name}：{figure}。"),
    min: Phrase("The lowest is {name}, with {figure}.", "最低的是{name}：{figure}。"),
}


def as_in_the_table(chat: Chat, call: ToolCall) -> ToolCall:
    """It gives the first heading a figure of its own, and the rows each other's, or their places."""
    if name_of(call) != "draw_chart" or list(map(name_of, (chat.made or chat.made_before)[-1:])) != ["read_file"]:
        return call
    table = next(message.text for message in reversed(chat.messages) if message.role == "tool")
    heading, _, rows = table.partition("\n")
    label, data, held = heading.partition(",")[0], dict(call.arguments["data"]), _rows(table)
    has_rows = any(other in rows and not re.fullmatch(NUMBER, other) for other in data)
    if "," in heading and has_rows and not re.search(r"\d", heading) and label not in rows:
        data.pop(label, None)
    asked = chat.newest if chat.made else f"{chat.before}\n{chat.newest}"
    if data.keys() <= held.keys() and not (figures_in(asked) or chat.says(WORKS_OUT, OTHER_FIGURES)):
        data = {name: held[name] for name in data}
    return replace(call, arguments=call.arguments | {"data": data})


def asks_for_an_extreme(chat: Chat) -> bool:
    """Of the whole table: the question has no word beyond its headings, such as "in summer"."""
    if chat.messages[-1].role != "tool" or name_of(chat.made[-1]) != "read_file":
        return False
    table = chat.messages[-1].text
    heading = table.partition("\n")[0].lower()
    rest = re.sub(HIGHEST, " ", re.sub(LOWEST, " ", re.sub(DOCUMENT, " ", chat.newest)))
    words = re.findall(rf"{CHINESE}|[^\W\u4e00-\u9fff]+", re.sub(ONLY_ASKS, " ", rest).lower())
    is_plain = all(word.removesuffix("s") in heading for word in words)
    return is_plain and chat.says(HIGHEST) != chat.says(LOWEST) and len(_rows(table)) > 1


def with_the_right_row(chat: Chat, answer: str) -> str:
    """In place of an answer that names rows, and not the one that was asked for."""
    if not asks_for_an_extreme(chat):
        return answer
    held, pick = _rows(chat.messages[-1].text), max if chat.says(HIGHEST) else min
    figure = pick(held.values())
    right, named = [name for name in held if held[name] == figure], [name for name in held if name in answer]
    if not named or {*right} & {*named}:
        return answer
    return EXTREMES[pick]("zh" if chat.says(CHINESE) else "en", name=", ".join(right), figure=figure)


def _rows(table: str) -> dict[str, float]:
    """Empty unless each line under the heading is a name of its own and one figure, and none is a total."""
    lines = table.strip().split("\n")[1:]
    pairs = [pair for line in lines if (pair := re.fullmatch(rf"([^,]+),({NUMBER})", line))]
    held = {pair[1]: json.loads(pair[2]) for pair in pairs}
    is_whole = len(held) == len(lines) and not re.search(r"(?i)\A.*\d|^(?:total|sum|[合总共]计),", table, re.MULTILINE)
    return held if is_whole else {}
