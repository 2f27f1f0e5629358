"""It picks the lines of a total, and the harness adds them up. In its head it gets most sums wrong."""

import re
from decimal import Decimal

from office.core.messages import Message
from office.models.local.grammar import EQUALS
from office.models.local.grounding.chat import DOCUMENT, Chat, Limits, name_of

IN_DIGITS = r"\d+(?:,\d{3}\b)*(?:\.\d+)?"
A_FIRST_DATE = r"^[0-3]?\d (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec),"
AMOUNT = r"(?<![\d.])(?<!\d[:/-])(?:(?<!\w)-)?\d+(?:\.\d+)?(?![\d年月日号]|[.:/-]\d)"
"""Not a part of a date or a time of day."""
A_TOTAL = (
    r"(?i)\b(?:total|altogether|in all|sum(?! up)|comes? to|add(?:s|ed)? (?:\w+ ){0,2}up)\b"
    r"|[一总]共|[合总共]计|加起来|总[数额和]|加一下"
)
MORE_THAN_A_SUM = r"(?i) \d+\b(?![./-])|\b(?:per|each|split|average|mean|half|left)\b|人均|每|平[均摊分]|剩"
NO_AMOUNTS = r"(?i)\A.*\b20\d\d$|\dk\b|\d[万千]|total|[合总共]计"
"""A year in the heading, a figure in thousands, or a total of its own."""
ALL_LINES = (
    r"(?i)\b(?:except|without|but|besides|apart|other\w*|every\w*|all(?<!in all)|rest|[ei][xn]clud\w+|not|minus"
    r"|out|ignor\w+|non|grand|and|still|me the)\b|n['’]t|[除不别全含括掉和跟]|其[他它余]|所有|大家|们|算上"
)
"""A name in such a question does not pick the lines."""
MOST_LINES, MOST_TRIED = 40, 14
"""Of a longer file, only the whole and the choices among its first lines are tried."""


def second_try(chat: Chat, written: Message) -> Limits | None:
    """Its figure stands if some of the lines add up to it, or if it may be a count of them."""
    if written.calls or EQUALS in written.text or not (amounts := _amounts(chat)):
        return None
    held, totals = chat.messages[-1].text, {Decimal(0)}
    for _, amount in amounts[:MOST_TRIED]:
        totals |= {total + amount for total in totals}
    totals.add(sum((amount for _, amount in amounts), Decimal(0)))
    given = _figures(written.text) - _figures(f"{held} {chat.newest}") - totals
    is_wrong = any(figure > len(held.splitlines()) for figure in given)
    return Limits(choices={"summand": _rows_named(chat, [line for line, _ in amounts])}) if is_wrong else None


def is_owed(chat: Chat) -> bool:
    return bool(_amounts(chat))


def added_up(chat: Chat, text: str) -> str:
    """The grammar ends such an answer at its equals sign."""
    amounts = dict(_amounts(chat)) if text.endswith(EQUALS) else {}
    picked = [amounts[line[2:]] for line in text.split("\n") if line[2:] in amounts]
    return f"{text} {sum(picked)}" if picked else text


def _amounts(chat: Chat) -> list[tuple[str, Decimal]]:
    """By line, of the file that it has just read for a total. None if a line has two, which may be to multiply."""
    if not (chat.messages[-1].role == "tool" and name_of(chat.made[-1]) == "read_file" and chat.says(A_TOTAL)):
        return []
    if chat.says(MORE_THAN_A_SUM) or re.search(NO_AMOUNTS, chat.messages[-1].text, re.MULTILINE):
        return []
    found = [re.sub("^[-*] ", "", line.strip()) for line in chat.messages[-1].text.splitlines()]
    figures = [(line, amounts) for line in found if (amounts := re.findall(AMOUNT, re.sub(A_FIRST_DATE, "", line)))]
    is_plain = 1 < len(figures) <= MOST_LINES and all(len(amounts) == 1 for _, amounts in figures)
    return [(line, Decimal(amounts[0])) for line, amounts in figures] if is_plain else []


def _rows_named(chat: Chat, rows: list[str]) -> list[str]:
    """Those with a cell that the question has too, or else all. Left the choice, it picks them all."""
    asked = re.sub(DOCUMENT, "", chat.newest).casefold()

    def is_named(cell: str) -> bool:
        return len(cell) > 1 and bool(re.search(rf"(?<![a-z]){re.escape(cell.casefold())}(?![a-z])", asked))

    named = [row for row in rows if any(map(is_named, row.split(",")))]
    return named if len(named) > 1 and not chat.says(ALL_LINES) else rows


def _figures(text: str) -> set[Decimal]:
    return {Decimal(figure.replace(",", "")) for figure in re.findall(IN_DIGITS, text)}
