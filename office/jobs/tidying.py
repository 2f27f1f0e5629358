"""Takes out of a message what has no bearing on its times, and spells the rest in the usual way.

The patterns that follow then need not allow for each manner of typing.
"""

import re
import unicodedata

from office.jobs import grammar
from office.jobs.figures import DAY, HOUR_ZH
from office.jobs.grammar import WEEK_ZH, WEEKDAY, WEEKDAY_ZH

CHARACTERS = str.maketrans("’–週點後鐘個時間號禮這兩從開記頭過遲", "'-周点后钟个时间号礼这两从开记头过迟")
SIGN_OFF = (
    r"\b(?:please|pl[sz]|thanks|thank you|thx|ty|cheers)\b|谢谢[你啦]?|[:;]-?\)"
    r"|[ ,.!?~。\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"
)
NO_GREETING = "(?<!^morning)(?<!^afternoon)(?<!^evening)(?<!^night)"
"""Alone on its line, such a word answers "when?". With a mark after it, it does not."""
NOISE = {
    r"(?<![a-z])([ap])\.m\b\.?": r"\1m",
    r"(?<!the )\b(mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\.(?= (?:(?-i:at) )?\d| and |[,-])": r"\1",
    r"^ ?(?:(?:hey|hi)[,!] |麻烦[你您]?)?": "",
    rf"(?<=\w){NO_GREETING}(?:{SIGN_OFF}){{1,12}}$": "",
    rf"(?<![周期拜十])一下(?=下|个?{WEEK_ZH})": "",  # or 提醒我一下周三 is next week's
    # Many put a space on each side of figures. It goes only inside a time: elsewhere it may stand for a comma.
    r"(?<=点) (?=\d\d? ?分(?![钟钱]))|(?<=\d 点) (?=[0-5]\d ?(?:$|[,。]|提醒|[叫喊]我))": "",
    r"(?<=\d)(?<!:\d\d) (?=[点号日月年个天分秒次]|小时|周(?![末一二三四五六日天]))": "",
    r"(?<=[上午晨早晚月年隔每过到至续共的号]) (?=\d)|(?<=每周) (?=[1-7][,、到至-])": "",
}
BEFORE_A_REPEAT = r"(\b(?:remind me (?:at \w+ )?(?:on )?|every |make it |it to ))"
ENGLISH = {
    r"(?<=remind me )tomo\b|\b(?:tomor+w|2mor+ow?|2mrw)\b|(?<=this time )tmrw?\b": "tomorrow",
    r"(?<=remind me )(?:evry|evey|everry)\b": "every",
    rf"\b(tomorrow|tmrw?|{WEEKDAY}|every) ?nite\b|\b(every)night\b": r"\1\2 night",
    rf"\b(tomorrow|tmrw?|{WEEKDAY}|this) eve(?= at | \d)": r"\1 evening",
    r"\b((?:remind me|on) (?:week|work)) (?=days\b)": r"\1",
    rf"(?<=every )single (?={WEEKDAY}\b)": "",
    rf"{BEFORE_A_REPEAT}m-f\b": r"\1mon-fri",
    rf"{BEFORE_A_REPEAT}mwf\b": r"\1mon/wed/fri",
    r"(?<=\d) ?wk(s?)\b": r" week\1",
    r"\bin 1/2 (?:an )?(?:hour|hr)\b": "in half an hour",
    r"\b(hours?|hrs?) and half\b(?! an?\b)": r"\1 and a half",
    r"\b(in (?:an|\d\d?) ?(?:hour|hr)s?),(?= \d\d? ?min)": r"\1",
    r"\banother (?=hour and \w)": "another 1 ",
    r"\b(in \d)(hrs?)\b": r"\1 \2",
    r"\b(in \d) ?h(?= (?:[0-5]\d|5)\b)": r"\1 hr",
    r"\bin ?ste[ae]?d of\b": "instead of",
}
IN_CHINESE = {
    rf"(?<=下)一(?=个?{WEEK_ZH}[一二三四五六日天]|个月\d+[号日])": "",
    rf"([下这本]个?){WEEK_ZH}[的 ]?(?={WEEKDAY_ZH}|周末)": r"\1",
    rf"(?<=月)份?的(?={grammar.NUMBER_ZH}[号日、])": "",
    rf"(?<![\d月第])(?<!日[至到])({DAY})日(?:{HOUR_ZH}|(?={WEEKDAY_ZH}|[、和]\d))": r"\1号",
    rf"^({DAY})日(?=[发是要有])": r"\1号",
    r"(?:(?<=[半一两三\d]个)|(?<=个半))钟(?=[,。后叫喊提]|$)": "小时",
    r"(?<=\d点)(?=\d\d?点)": "、",
}


def tidied(text: str) -> str:
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).translate(CHARACTERS))
    for untidy, tidy in (NOISE | ENGLISH | IN_CHINESE).items():
        text = re.sub(untidy, tidy, text, flags=re.IGNORECASE | re.MULTILINE)
    return text
