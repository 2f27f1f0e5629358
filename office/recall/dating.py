"""Pins a fact to the calendar, since "tomorrow" will mean another day tomorrow.

Only a word that plainly stands for one day is replaced. Any other stays, with its date beside it, so that a wrong
reading loses nothing: Chinese has no spaces, and 目前年薪 holds 前年.
"""

import re
from datetime import date

from office.recall.dates import Mention, mentions

NO_DATE = (
    r"(?:\S*[@/_=#]|\w[.-])⟦|⟧(?:[@/_=]|[.-][A-Za-z\d])"  # in an address or a code
    r"|(?i:password|passphrase|密码) ?(?:is|[:：是为]) ?\S*⟦"
    r"|《[^》]*⟦|[\"“「]⟦|[A-Za-z] ⟦[A-Z]"  # a title or a name
    r"|(?i:\b(?:my|your|his|her|our|their|very)|['’]s) ⟦(?:last|next) (?!\w+day)|⟦(?:last|next) \w+⟧ of |⟦\w+ day⟧"
    r"|(?i:每个?[月年]|every (?:month|year)|monthly)[^.。]*⟦[^⟧]*(?:[月年]|month|year)⟧"
    r"|[目之以提当从婚]⟦前|[休然之最背婚饭]⟦后天|[昆聪透黎]⟦明|[基成]⟦本|[线网楼]⟦[上下]|[过失]⟦去年"
    r"|[天年月]⟧[薪龄性]"
    r"|⟧ ?[(（](?:[A-Z][a-z]+ )?\d{4}[-)）]"  # it has its date already
)
"""The words in question stand between ⟦ and ⟧."""
STANDS_FOR_A_DAY = r"(?<!\bin )⟦[a-z\d][ -~]*⟧|(?:^|[\s，。；：、我他她们在是于从到])⟦[^⟧a-zA-Z]*(?<!后)⟧"
"""Not "in 30 days" or 3天后, which may be a rule and not a date."""
AROUND = 60


def resolve(text: str, today: date) -> str:
    for mention in reversed(mentions(text, today)):
        before, words, after = text[: mention.start], text[mention.start : mention.end], text[mention.end :]
        marked = f"{before[-AROUND:]}⟦{words}⟧{after[:AROUND]}"
        if mention.relative and not re.search(NO_DATE, marked):
            text = f"{before}{_dated(mention, words, marked)}{after}"
    return text


def _dated(mention: Mention, words: str, marked: str) -> str:
    period = mention.period
    if period.first == period.last and re.search(STANDS_FOR_A_DAY, marked):
        return f"{period} " if re.search(r"⟧\d", marked) else str(period)
    return f"{words} ({period})" if words.isascii() else f"{words}（{period}）"
