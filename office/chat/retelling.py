"""Whether "it has been cancelled" is the agent's own word, or text that it translates, drafts or passes on."""

import re

from office.core.messages import Message
from office.core.text import WORD, fold

ORDERS = (
    r"\b(?:save|note|keep|remember|send|forward|remind|schedule|set|add|put|cancel|delete|remove|change|update|move|mark"
    r"|(?:e-?mail|text) (?:it|this|that))\b|[存记删改加挪设发]|提醒|取消"
)
GOES_ON = rf"(?:\b(?:and|then|also) |[\n.?!] ?|(?:并|然后|再)[^，。]{{0,6}})(?:{ORDERS})|remind me|\.(?:txt|md|csv)\b"
"""An order that follows the text to be reworded."""
COLON = r"[:：](?!\d)"
REWORDS = r"\b(?:translate|proofread|rephrase|reword|fix the grammar|what does .* mean)\b|翻译|润色|什么意思"
LETTER = r"\s*(?:(?:Dear|Hi|Hello) [^\n,]{1,40},\n|(?:尊敬的)?\w{1,6}[您你]好[，：！])"
DRAFTS = r"\b(?:write|draft)\b|[写拟]"
OWN_DEED = r"\b(?:i|we)\b|for you\b|我|[帮为替给][你您]"
DEEDS = r"\b(?:[a-z]{3,}(?=ed\b)|sent\b)|(?<=已)(?!经)\w|(?<=已经)\w|\w(?=了)"
SAYS_LITTLE = "[a-z]{1,3}|been|have|your|wrote|[的已]"


def is_retold(sentence: str, draft: str, messages: list[Message]) -> bool:
    """Never when the person has ordered a deed, since then the same words may well pass for it."""
    asked = " ".join(message.text[:2000] for message in messages if message.source == "person").lower()
    order, *text = re.split(COLON, asked, maxsplit=1)
    speaks_of_itself = re.search(OWN_DEED, sentence.lower())
    is_reworded = re.search(REWORDS, order) and (text or not speaks_of_itself)
    is_a_letter = re.search(DRAFTS, order) and re.match(LETTER, draft)
    if (is_reworded or is_a_letter) and not (re.search(ORDERS, order) or re.search(GOES_ON, asked)):
        return True
    return not (speaks_of_itself or re.search(ORDERS, asked)) and _was_read(sentence.lower(), messages)


def _was_read(sentence: str, messages: list[Message]) -> bool:
    """Most of its words are in a tool's result, and so is the deed."""
    read = " ".join(message.text for message in messages if message.role == "tool").lower()
    own, deeds = _weighty(sentence), re.findall(DEEDS, sentence)
    is_told = bool(deeds) and all(deed in read for deed in deeds)
    return is_told and len(own) > 2 and len(own & _weighty(read)) >= 0.75 * len(own)


def _weighty(text: str) -> set[str]:
    return {word for word in re.findall(WORD, fold(text)) if not re.fullmatch(SAYS_LITTLE, word)}
