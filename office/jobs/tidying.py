"""Takes out of a message what has no bearing on its times, so that the patterns need not allow for it."""

import re
import unicodedata

from office.core.text import CHINESE

SIGN_OFF = (
    r"\b(?:please|pl[sz]|thanks|thank you|thx|ty|cheers)\b|谢谢[你啦]?|[:;]-?\)"
    r"|[ ,.!?~。\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"
)
TIDYINGS = {
    r"(?<![a-z])([ap])\.m\b\.?": r"\1m",
    r"(?m)^ ?(?:(?:hey|hi)[,!] |麻烦[你您]?)?": "",
    rf"(?m)(?<=\w)(?:{SIGN_OFF}){{1,12}}$": "",
    # Many put a space on each side of figures. After 点 it may part the hour from a room or an amount.
    r"(?<=点) (?=\d\d? ?分(?!钟))|(?<=\d 点) (?=[0-5]\d\b)": "",
    rf"(?<=\d) (?={CHINESE})|(?<={CHINESE})(?<![点时]) (?=\d)": "",
}


def tidied(text: str) -> str:
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).replace("’", "'"))
    for untidy, tidy in TIDYINGS.items():
        text = re.sub(untidy, tidy, text, flags=re.IGNORECASE)
    return text
