"""Whether "it has been cancelled" is the agent's own word, or text that it translates, drafts or passes on."""

import re

from office.core.messages import Message
from office.core.text import CHINESE

ORDERS = (
    r"\b(?:save|note|keep|remember|send|forward|remind|schedule|set|add|put|cancel|delete|remove|change|update|move|mark)\b"
    r"|[存记删改加挪设]|发给|发送|转发|提醒|取消"
)
AND_THEN = (
    r"\b(?:and|then|also) (?:save|send|remind|put|add)\b|(?:并|然后|再)[^，。]{0,6}(?:存|发|提醒)|\.(?:txt|md|csv)\b"
)
REWORDS = r"\b(?:translate|proofread|rephrase|reword|fix the grammar|what does .* mean)\b|翻译|润色|什么意思"
LETTER = r"\s*(?:(?:Dear|Hi|Hello) [^\n,]{1,40},\n|(?:尊敬的)?\w{1,6}[您你]好[，：！])"
DRAFTS = r"\b(?:write|draft)\b|[写拟]"
OWN_DEED = r"\b(?:i|we)\b|for you\b|我|[帮为替给][你您]"


def is_retold(sentence: str, draft: str, messages: list[Message]) -> bool:
    """Never when the person has ordered a deed, since then the same words may well pass for it."""
    asked = " ".join(message.text[:2000] for message in messages if message.source == "person").lower()
    order = re.split(r"[:：\n]", asked)[0]
    wants_words = re.search(REWORDS, order) or (re.search(DRAFTS, order) and re.match(LETTER, draft))
    if wants_words and not (re.search(ORDERS, order) or re.search(AND_THEN, asked)):
        return True
    if re.search(ORDERS, asked) or re.search(OWN_DEED, sentence.lower()):
        return False
    read = _words(" ".join(message.text for message in messages if message.role == "tool"))
    return len(own := _words(sentence)) > 2 and len(own & read) >= 0.75 * len(own)


def _words(text: str) -> set[str]:
    return set(re.findall(rf"{CHINESE}|[a-z]{{4,}}", text.lower())) - {"been", "have", "your", "wrote", "的", "已"}
