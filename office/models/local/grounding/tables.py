"""A table of names and figures that it has just read is drawn as it stands, where the chart is plainly a slip."""

import json
import re

from msgspec.structs import replace

from office.core.messages import ToolCall
from office.models.local.grounding.charts import NUMBER, figures_in
from office.models.local.grounding.chat import Chat, name_of

OTHER_FIGURES = r"(?i)\b(?:zero|none|same|swap\w*|wrong|mixed|rank\w*|place\w*)\b|[零换调反错排]|一样|名次"
"""The person may want the figures on other rows, or the rows' places."""


def as_in_the_table(chat: Chat, call: ToolCall) -> ToolCall:
    """It gives the headings a figure of their own or a row's, and the rows each other's, or their places."""
    if name_of(call) != "draw_chart" or list(map(name_of, (chat.made or chat.made_before)[-1:])) != ["read_file"]:
        return call
    table = next(message.text for message in reversed(chat.messages) if message.role == "tool")
    heading, _, rows = table.partition("\n")
    label, data, held = heading.partition(",")[0], dict(call.arguments["data"]), _figures(rows)
    is_of_headings = {label.casefold()} <= {*map(str.casefold, data)} <= {*heading.casefold().split(",")}
    if held and is_of_headings and _has_no_other_figures(chat):
        data = dict(held)
    if held and list(data.values()) == list(held.values()) and _has_no_other_figures(chat):
        first, *others = data
        if first.casefold() == label.casefold() and first not in held and {*others} <= held.keys():
            data = dict(held)
    has_rows = any(other in rows and not re.fullmatch(NUMBER, other) for other in data)
    if "," in heading and has_rows and not re.search(r"\d", heading) and label not in rows:
        data.pop(label, None)
    drawn = list(data.values())
    is_a_slip = {*drawn} <= {0, *held.values()} or (len(drawn) > 2 and drawn == list(range(len(drawn))))
    if is_a_slip and data.keys() == held.keys() and _has_no_other_figures(chat):
        data = {name: held[name] for name in data}
    return replace(call, arguments=call.arguments | {"data": data})


def _has_no_other_figures(chat: Chat) -> bool:
    asked = chat.newest if chat.made else f"{chat.before}\n{chat.newest}"
    files = {made.arguments["path"] for made in [*chat.made_before, *chat.made] if name_of(made) == "read_file"}
    return len(files) == 1 and not (figures_in(asked) or re.search(OTHER_FIGURES, asked))


def _figures(rows: str) -> dict[str, float]:
    """Empty unless each row is a name of its own and one figure."""
    pairs = re.findall(rf"(?m)^([^,\n]+),({NUMBER})$", rows)
    held = {name: json.loads(figure) for name, figure in pairs}
    return held if len(held) == len(rows.strip().splitlines()) else {}
