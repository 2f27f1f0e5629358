"""Splits text into the terms that the keyword index holds. Stemming is left to SQLite.

Chinese, Japanese and Korean are indexed by characters and by pairs of them, which needs no dictionary.
"""

import re

from office.core.text import UNSPACED, fold

FILLERS = """
a about after again all also am an and any anything are as at be because been before being both but by can could d did
didn do does doesn doing don during each ever for from had has have having he her here hers herself him himself his how
i if in into is isn it its just kind likely ll m many me might much my myself no nor not of on or our ours please re s
she should so some something such t than that the their theirs them themselves then there these they this those to too
type us ve very was wasn we were what when where which while who whom whose why will with would you your yours
hello hey hi oh ok okay thank thanks wow yeah yes
"""
CHINESE_FILLERS = (
    "为什么|什么|怎么样?|时候|哪里|哪儿|哪个|多少|请问|告诉|记得|知道|一下|我们|你们|他们|你好|您好|谢谢"
    "|[的了吗呢吧啊呀哦嗯我你您他她它是在有和与这那谁哪几个也都就还很请]"
)

CHATTER = """
afternoon awesome bye cool down evening fine get go good great haha know let lol make morning nice night now out really
right say sound sounds sure take tell think time up want well
好 好的 哈 哈哈 早 上 早上 上好 晚 安 晚安 行 对 不 一 说 要
"""
"""Terms that help to order matches, but do not make one relevant."""
CHINESE_CHATTER = (
    "来着|东西|地方|事情|觉得|用户|[今明昨每]天|每周|最近|现在|正在|平时|一般|经常|上次|[早晚]上|可以|能不能|有没有|没有"
    "|需要|应该|已经|比较|非常|一[些家只次]|想想|看看|[帮给啥]"
)
"""The same for words, which must be taken out whole, or the pairs that they form with their neighbours would stay."""

IRREGULAR = """
ate:eat became:become began:begin bought:buy broke:break broken:break brought:bring built:build came:come caught:catch
children:child chose:choose chosen:choose drank:drink drawn:draw drew:draw driven:drive drove:drive eaten:eat fell:fall
felt:feel flew:fly flown:fly forgot:forget fought:fight found:find gave:give given:give gone:go got:get gotten:get
grew:grow grown:grow heard:hear held:hold kept:keep knew:know known:know led:lead left:leave lent:lend lost:lose
made:make meant:mean men:man met:meet paid:pay ran:run rode:ride said:say sang:sing sat:sit saw:see seen:see sent:send
shot:shoot slept:sleep sold:sell spent:spend spoke:speak spoken:speak stole:steal stolen:steal swam:swim taken:take
taught:teach thought:think threw:throw told:tell took:take went:go woke:wake women:woman won:win wore:wear worn:wear
written:write wrote:write
"""
"""The forms that a suffix stemmer cannot join to their verb or noun."""

_FILLERS = frozenset(FILLERS.split())
_CHATTER = frozenset(CHATTER.split())
_BASE_FORMS = dict(pair.split(":") for pair in IRREGULAR.split())


def words(text: str) -> list[str]:
    """Each word, and each run of characters in a script that has no spaces."""
    return re.findall(rf"[{UNSPACED}]+|[^\W_{UNSPACED}]+", fold(text).replace("won't", "will not"))


def is_unspaced(word: str) -> bool:
    return word >= "\u3040" and re.match(f"[{UNSPACED}]", word) is not None


def is_pair(term: str) -> bool:
    """Two characters of a script that has no spaces, which may be a word."""
    return len(term) > 1 and is_unspaced(term)


def is_question(text: str) -> bool:
    """Whether it is one question, with nothing said before it."""
    return re.fullmatch(r"[^.!,;。！，；\n]*[?？]\s*", text) is not None


def terms(text: str) -> list[str]:
    """What is worth searching by, in order and with repeats. No term holds a character of the query syntax."""
    found = []
    for word in words(text):
        if is_unspaced(word):
            for run in re.split(CHINESE_FILLERS, word):
                found += [*run, *(run[start : start + 2] for start in range(len(run) - 1))]
        elif word not in _FILLERS:
            found.append(_BASE_FORMS.get(word, word))
    return found


def subjects(text: str) -> list[str]:
    """The terms that say what a text is about. Small talk has none."""
    return [term for term in terms(re.sub(CHINESE_CHATTER, " ", text)) if term not in _CHATTER]


def stems(text: str) -> set[str]:
    """Terms without their commonest endings, for comparing two texts without the index."""
    return {re.sub(r"(?<=[a-z]{3})(?:ies|ied|ing|ed|es|ic|s|y|e)$", "", term) for term in terms(text)}
