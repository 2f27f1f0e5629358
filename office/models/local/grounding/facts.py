"""What the person asks it to remember, or corrects just after that, is saved."""

import re

from office.core.messages import Message
from office.models.local.grounding.chat import DOCUMENT, LOOK_IT_UP, QUESTION, Chat, Limits, name_of
from office.models.local.grounding.reminders import WHEN

KEEP_THIS = (
    r"(?i)(?:^|[,.;!] |\b(?:please|so) )(?:remember|make a note|note down)[:,]? (?!to\b|wh|how\b|me\b)\w"
    r"|(?:^|[，。！]|[帮给替]我)记(?:住|着|下|一下)(?![了啦吗没])"
    r"|\bupdate your (?:notes|memory|records)\b|你(?:那[边里儿])?记的[^，。]{0,3}(?:改|更新)"
)
ELSEWHERE = r"(?i)\b(?:remind\w*|list|file|calendar|diary)\b|提醒|[叫喊]我|闹钟|清单|文件|日[程历记]"
TAKES_IT_BACK = r"(?i)^\W*(?:no|nope|oops|sorry|actually|wait)[,.!]|不对|[说记搞看]错"
SAVING = ("save_fact", "correct_fact", "save_user")


def second_try(chat: Chat, written: Message) -> Limits | None:
    name = name_of(written.calls[0]) if written.calls else ""
    is_idle = name in ("recall", "search_web") or not (written.calls or re.search("[?？]", written.text))
    if is_idle and _is_corrected(chat):
        return Limits(only=("correct_fact",))
    if not _is_asked_for(chat):
        return None
    if written.text in (WHEN("en"), WHEN("zh")) and not chat.choices("new time"):
        return Limits(only=SAVING)
    # "Make a note: dentist on Friday at 3" may well be a reminder.
    return Limits(only=(*SAVING, "set_reminder") if chat.choices("time") else SAVING) if is_idle else None


def is_owed(chat: Chat) -> bool:
    return _is_asked_for(chat) or _is_corrected(chat)


def _is_asked_for(chat: Chat) -> bool:
    return not chat.made and chat.says(KEEP_THIS) and not chat.says(QUESTION, ELSEWHERE, DOCUMENT, LOOK_IT_UP)


def _is_corrected(chat: Chat) -> bool:
    """It has just saved a figure, and the person takes it back with another."""
    saved = [call.arguments["fact"] for call in chat.made_before[-1:] if name_of(call) in SAVING[:2]]
    if chat.made or not saved or not chat.says(TAKES_IT_BACK) or chat.says(QUESTION, ELSEWHERE, DOCUMENT, LOOK_IT_UP):
        return False
    old, new = (set(re.findall(r"\d+", text)) for text in (saved[0], chat.newest))
    return any(len(figure) == len(was) for figure in new - old for was in old)
