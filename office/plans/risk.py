"""The fixed rules for a step's risk. The security role can raise what they say, and never lower it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from office.core.words import Language, Phrase
from office.toolkit.tool import Tool

LEVELS = ("low", "medium", "high")
REMOVERS = ("forget", "remove_schedule")

WORDS = {
    Phrase("it deletes or overwrites something", "会删除或覆盖内容"): (
        r"\b(?:delet|remov|eras|wip(?=e|ing)|overwrit|purg|uninstall|truncat)\w*|\brm\b|删除|删掉|清空|清除|覆盖|卸载"
    ),
    Phrase("it spends money", "涉及花钱"): r"\b(?:pay|buy|purchase|transfer)\b|付款|支付|购买|转账|下单",
    Phrase(
        "it handles a secret", "涉及密钥或密码"
    ): r"\b(?:password|credential|(?:api|private|ssh)[ _-]key)s?\b|密码|密钥",
    Phrase("it touches my instructions", "涉及我的指令文件"): r"(?:SOUL|AGENT|HEARTBEAT|SKILL)\.md|skills/|workflows/",
}
USES = Phrase("it uses {tool}", "会使用 {tool}")
OUTSIDE = Phrase("it was planned after reading outside text", "是在读过外部内容之后制定的")


class Rating(NamedTuple):
    risk: str
    reason: str = ""


def is_risky(tool: Tool) -> bool:
    """The shell, custom and MCP tools and the rest of the owner's own, and whatever removes or instructs."""
    acts = tool.traits.effect != "none"
    return tool.name in REMOVERS or tool.name.startswith("create_") or (acts and tool.traits.owner_only)


def by_rules(desc: str, tools: Iterable[Tool], read_outside: bool, language: Language) -> Rating:
    ratings = [Rating("low"), *(Rating("high", why(language)) for why, words in WORDS.items() if _says(words, desc))]
    for tool in tools:
        if is_risky(tool) or tool.traits.effect != "none":
            ratings.append(Rating("high" if is_risky(tool) else "medium", USES(language, tool=tool.name)))
    return highest(*ratings, *([Rating("high", OUTSIDE(language))] if read_outside else []))


def highest(*ratings: Rating) -> Rating:
    """Of equals, the first."""
    return max(ratings, key=lambda rating: LEVELS.index(rating.risk))


def _says(words: str, text: str) -> bool:
    return bool(re.search(words, text, re.IGNORECASE))
