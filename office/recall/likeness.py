"""How two wordings of a fact differ, where vectors and keywords see no difference."""

import re
import unicodedata

from office.core.text import fold
from office.recall.terms import is_pair, stems, words

TURNING_WORDS = (
    r"\d+(?:[:.]\d+)?(?: ?[ap]m\b)?|n['’]t\b"
    r"|\b(?:not|no|never|was|were|had|used|before|after|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|[不没未零一二两三四五六七八九十]|[上下]午"
)
"""Words on which a fact turns, though they hardly move its vector."""
SIGNS = (
    r"\b(?:from|to)(?= \d)|(?<!\w)-(?=\d)|(?<=\w)-(?![\w-])|[#%]|(?<=\d)[!*@&]"
    r"|(?<=\w )[A-HJ-Z]\b|\b[a-zA-Z]*[a-z][A-Z]\w*"
)
"""What search leaves out: from 9, -18, A-, C#, tiger42!, vitamin D, sunFlower."""
NOBODY = r"(?i)\b(?:user|person|now|longer)\b|用户"
SOMEONE_ELSE = (
    r"(?i)(?:(?:the|my|user['’]s) |用户的?|我的?)*(?P<who>(?!user)\w+(?=['’]s)|(?:\w+ )??(?:sister|brother|son|daughter"
    r"|m[ou]m|dad|mother|father|wife|husband|partner|\w*friend|neighbou?r|boss|colleague|aunt|uncle|cousin|niece|nephew"
    r"|grand\w+|parents|kids|children|dog|cat)\b"
    r"|(?!user|now|still|also|\w+(?:ly|s) )\w+(?= (?:is|has|was|\w+[^\Ws]s) )|[小老阿][^\W女儿]|父母|[父母]亲"
    r"|[大小二老]?(?:女儿|儿子|[爸妈爷奶姥哥姐弟妹公婆]|孩子|朋友|同事|邻居|板)|[\u0370-\u06ff]+)"
)
"""At the start of a fact: kin, or a word before a verb. In Greek, Cyrillic, Hebrew or Arabic, any word."""
A_THING = (
    r"(?i)(?:the|our) (?!user|person)|(?:wi-?fi|door|gate|dinner|lunch|meeting|party|rent)\b"
    r"|我们|咱们?|家里|wi-?fi|门禁|[午晚]饭|会议|聚[会餐]|房租"
)


def turning_points(text: str) -> list[str]:
    """Among them are symbols, and the marks that are vowels in Hindi and tones in Thai."""
    text = unicodedata.normalize("NFKC", text)
    signs = [*re.findall(SIGNS, text), *(sign for sign in text if unicodedata.category(sign)[0] in "SM")]
    return turning_words(text) + signs


def turning_words(text: str) -> list[str]:
    return [word.replace(" ", "") for word in re.findall(TURNING_WORDS, fold(text))]


def rest(text: str) -> set[str]:
    """The terms beside its turning points."""
    return stems(re.sub(rf"{NOBODY}|{TURNING_WORDS}", " ", fold(text)))


def differs_in_substance(old: str, new: str) -> bool:
    """Whether either wording has a number, a sign, a negation or a word of its own, or who does what has changed."""
    return turning_points(old) != turning_points(new) or rest(old) != rest(new) or has_other_roles(old, new)


def has_other_roles(old: str, new: str) -> bool:
    """The same words or names in another order, or Anne for Ann, which have one stem."""
    first, second = words(old), words(new)
    names = [[word for word in re.findall(r"\w{2,}", text) if word.istitle()] for text in (old, new)]
    shared = [[name for name in found if name in names[0] and name in names[1]] for found in names]
    is_namesake = any(f"{name}e" in set(names[1 - side]) - set(names[side]) for side in (0, 1) for name in names[side])
    return (first != second and sorted(first) == sorted(second)) or shared[0] != shared[1] or is_namesake


def may_be_corrected(stored: str, wording: str, new: str) -> bool:
    """Whether a fact that is close to `wording` is about the same thing, and not about a sister or another flat.

    What the wording and the new fact share is that thing.
    """
    held, named, stated = (_parts(text) for text in (stored, wording, new))
    about = re.match(SOMEONE_ELSE, stored)
    is_anothers = about and not _parts(about["who"]) <= named | stated
    return named & stated <= held and not is_anothers and not has_other_roles(stored, wording)


def is_shared(old: str, new: str, speaker: str) -> bool:
    """Whether two people's facts can be about one thing: a thing of all of theirs, or the first speaker by name."""
    names_them = bool(words(speaker)) and set(words(speaker)[:1]) <= set(words(new))
    return names_them or bool(re.match(A_THING, old) and re.match(A_THING, new))


def left_unsaid(stored: str, *texts: str) -> int:
    """How many of a fact's words none of the texts has."""
    return len(_parts(stored).difference(*map(_parts, texts)))


def _parts(text: str) -> set[str]:
    plain = re.sub(NOBODY, " ", text)
    return {term for term in stems(plain) if not is_pair(term)} | set(re.findall(SIGNS, plain))
