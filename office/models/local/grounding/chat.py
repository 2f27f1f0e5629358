"""What the checks read in a chat, and the limits that they answer with."""

import re
from dataclasses import dataclass, field

from office.core.messages import Message, ToolCall
from office.models.base import Request
from office.models.local.forms import form_of
from office.models.local.reading import own_words, this_turn

FIGURE = (
    r"(?i)\d+(?:\.\d+|,\d{3}\b)*|[一二两三四五六七八九十百千万]+"
    r"|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|hundred|thousand"
    r"|(?:twen|thir|four?|for|fif|six|seven|eigh|nine)(?:ty|teen))\b"
)
DOCUMENT = r"(?:(?<= )[^\Wa-zA-Z到进在把删]{1,8}|(?<![a-zA-Z\d_/-])[a-zA-Z\d_/-]+)\.(?:txt|md|csv|json)(?![a-z])"
"""Only a space before it shows where a Chinese name begins. With a verb in it, the space stood for a comma."""
LOOK_IT_UP = r"(?i)\b(?:search|look|google|(?<!never )find|online|web)\b|[搜查]|网上"
KEEP = r"(?i)\b(?:remember|note|save|keep)\b|记[住下一着上]"
QUESTION = r"(?i)[?？]|^\W*(?:how|what|why|where|should)\b|怎么|如何"
DEMURS = (
    r"(?i)[?？]|\b(?:not?(?! longer| problem| worries)|nothing|only|cannot|already|sorry|unable|unsupported|fail\w*"
    r"|unfortunately|error)\b|n['’]t|[没未不无](?!问题)|请(?:告诉|提供|[问给说])|只有|抱歉|本来|已经[在有]"
)
DO_NOT = r"(?<![分特个区级类性告])别(?![的人处])|不[要用]"
"""In 别的 and 分别, 别 forbids nothing."""
FEW_WORDS = 120


@dataclass(frozen=True)
class Limits:
    closed: tuple[str, ...] = ()
    """Forms that it may not use."""
    only: tuple[str, ...] = ()
    """If there are any, it has to use one of these forms."""
    choices: dict[str, list[str]] = field(default_factory=dict)
    """By kind, the only values that it may give."""
    is_afresh: bool = False
    """It is not shown the steps of this turn. With a file before it, it copies that in place of the person's words."""
    unseen: str = ""
    """Words beside the person's own that it has copied, and is not shown again."""


class Chat:
    def __init__(self, request: Request) -> None:
        self.messages, self.choices, self.owes_call = request.messages, request.choices, request.owes_call
        self.system = request.system
        self.said = [own_words(message) for message in self.messages if message.source == "person"]
        self.before, self.newest = ["", "", *self.said][-2:]
        turn = this_turn(self.messages)
        self.made = [call for message in turn for call in message.calls]
        """In this turn."""
        self.made_before = [call for message in this_turn(self.messages[: -len(turn) - 1]) for call in message.calls]
        """In the turn before."""

    def clock(self) -> re.Match[str] | None:
        """The line that `office/chat/prompt.py` puts beside the newest message, with its `date` and `zone`."""
        seen = "\n".join(message.text for message in self.messages)
        return re.search(r"(?m)^\[Now: \w+ (?P<date>\S+) \S+, (?P<zone>\S+)\]$", seen)

    def says(self, *patterns: str) -> bool:
        """Whether the person's newest message has any of these."""
        return any(re.search(pattern, self.newest) for pattern in patterns)


def name_of(call: ToolCall) -> str:
    """Its form's, if it has one and was written to its end."""
    return form.name if (form := form_of(call)) and not call.error else ""


def unread(chat: Chat) -> list[str]:
    """The files that the message names, which are there and which nothing in the chat has touched."""
    touched = {call.arguments.get("path") for message in chat.messages for call in message.calls}
    names = [] if chat.made or not chat.says(r"\w\.[a-z]") else chat.choices("file")
    return [name for name in names if chat.says(rf"(?<![a-zA-Z\d_/-]){re.escape(name)}") and name not in touched]


def evades(written: Message, *idle: str) -> bool:
    """It looks something up, uses one of the `idle` forms, or says in a few words that all is well."""
    if written.calls:
        return name_of(written.calls[0]) in ("recall", "search_web", *idle)
    return len(written.text) < FEW_WORDS and not re.search(DEMURS, written.text)


def has_acted(chat: Chat) -> bool:
    """It has tried in this turn to do more than look."""
    return any((form := form_of(call)) and form.has_receipt for call in chat.made)


def has_only_failed(chat: Chat) -> bool:
    """It has tried to do something in this turn, and every try was an error. Whatever it says, nothing was done."""
    results = [message.text for message in this_turn(chat.messages) if message.role == "tool"]
    tries = [text for call, text in zip(chat.made, results, strict=False) if name_of(call) != "change_file"]
    return has_acted(chat) and all(text.startswith("Error:") for text in tries)
