"""Holds a draft reply against what really ran.

A rule that fires sends the draft back to the model with a hint, once per rule and turn; the person sees neither.
If a claim is still unbacked after that, the reply says that the thing was not done. Other features add their own rules.
"""

import re
from collections.abc import Callable

from office.chat.nudges import Rule
from office.chat.retelling import is_retold
from office.chat.turn import Turn
from office.core.store import to_json
from office.core.words import Phrase
from office.daemon import Office
from office.toolkit import claims
from office.toolkit.claims import claimed
from office.toolkit.tool import Deed

_HANDS_OVER = r"(?is)(?<!\d)[:：]|\n|[\"“「]|\b(?:here|below|above)\b|如下|.{200}"
_LOOKS_BACK = r"\b(?:earlier|already|before|previously|yesterday|still|yes|last time)\b|之前|刚才|早些|昨天|上次|是的"

_INTO = {"saved": r"\b(?:to|in|into|as)|[到入进在]", "changed": r"\b(?:from|off|in|updated|edited|changed)|[从了]"}
"""What stands before the file that a deed was done to."""
_PLAIN = ("write_file", "edit_file", "remember", "schedule", "remove_schedule", "self_check")
"""These tools touch no file but one that their call or their result names."""


def plug(office: Office) -> None:
    office.nudges.rules += RULES


def unbacked(*deeds: Deed) -> Callable[[Turn, str], bool]:
    """Fires on a claim of one of these deeds that no tool result of the turn backs."""

    def fires(turn: Turn, draft: str) -> bool:
        return any(
            not _backed(turn, deed, sentence, draft) and not is_retold(sentence, draft, turn.journal.messages())
            for deed in deeds
            for sentence in claimed(deed, draft)
        )

    return fires


def _backed(turn: Turn, deed: Deed, sentence: str, draft: str) -> bool:
    records = turn.journal.records()
    done = {item for record in records for item in record.deeds}
    if re.search(_LOOKS_BACK, sentence, re.IGNORECASE):
        done |= turn.journal.earlier_deeds()
    elif done and deed in _INTO and all(record.tool in _PLAIN for record in records if record.deeds):
        names = re.findall(rf"(?:{_INTO[deed]}) ?([a-z\d_/-]+\.(?:txt|md|csv|json))(?![a-z])", sentence.lower())
        if names and _are_untouched(turn, names):
            return False
    if deed == "changed":
        ways = claims.ways_of(deed, sentence)
        if ways == [claims.MAY_BE_NEWS] and not (records or _asks_for_a_change(turn)):
            return True
        if ways == [claims.NEW_VALUE] and not re.search(claims.ASKS_FOR_A_NEW_VALUE, _asked(turn)):
            return True
        if any(record.tool == "render_page" and record.deeds for record in records) and _is_of_a_chart(turn, sentence):
            return True
        # "I've changed the wording" may be about a text that the reply itself hands over.
        stored = re.search(rf"\b{claims.THINGS}\b|{claims.THINGS_ZH}", sentence, re.IGNORECASE)
        in_reply = re.search(_HANDS_OVER, draft) and not stored and all(item.state == "ok" for item in records)
        # Not so when it has a file open and says again, with more words, what it was sent back for.
        if in_reply and any(record.tool == "read_file" for record in records):
            in_reply = not any(item.source == "draft" and sentence in item.text for item in turn.journal.messages())
        return bool(in_reply or done & {"changed", "saved", "cancelled"})
    return deed in done or (deed == "saved" and "scheduled" in done)


RULES = (
    Rule(
        "saved",
        unbacked("saved"),
        "It says that something was saved or noted, but no tool saved anything. "
        "Call the tool that saves it now, or do not say so.",
        correction=Phrase("⚠ In fact nothing was saved.", "⚠ 实际上并没有保存任何内容。"),
    ),
    Rule(
        "scheduled",
        unbacked("scheduled"),
        "It says that a reminder or task is set, but no tool set one. Call schedule now if you have it, "
        "or say that it is not set.",
        correction=Phrase("⚠ In fact no reminder or task was set.", "⚠ 实际上并没有设置提醒或任务。"),
    ),
    Rule(
        "done",
        unbacked("sent", "changed", "cancelled"),
        "It says that something was sent, changed or cancelled, but that tool failed or never ran. "
        "Call it now, or say that it was not done.",
        correction=Phrase("⚠ In fact that was not sent, changed or cancelled.", "⚠ 实际上并没有发送、修改或取消。"),
    ),
)


def _is_of_a_chart(turn: Turn, sentence: str) -> bool:
    """It names a chart and nothing beside, or names nothing when nothing else was asked for."""
    if re.fullmatch(r"(?i)(?:updated|已更新)\W*", sentence):
        return not re.search(
            rf"{claims.FILE_NAME}|{claims.REMINDER}|{claims.REMINDER_ZH}|\band\b|[再并]|顺便", _asked(turn)
        )
    return bool(re.fullmatch(r"(?i)(?!.*(?:\band\b|[,，和与及并])).*(?:\b(?:chart|graph)\W*|图.*)", sentence))


def _asks_for_a_change(turn: Turn) -> bool:
    return bool(re.search(rf"{claims.FILE_NAME}|\b(?:change|update|edit|set|raise|lower)\b", _asked(turn)))


def _asked(turn: Turn) -> str:
    return " ".join(item.text for item in turn.journal.said()).lower()


def _are_untouched(turn: Turn, names: list[str]) -> bool:
    """Whether the person named these files, and no call of the turn did."""
    messages = turn.journal.messages()
    handled = " ".join(item.text if item.role == "tool" else to_json(item.calls) for item in messages).lower()
    return all(name in _asked(turn) and name not in handled for name in names)
