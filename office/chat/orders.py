"""A reply that goes along with an order claims the deed, however it is worded.

There are more ways to say that a reminder is set than to ask for one. So `nudge.py` also goes by the message.
"""

import re

from office.core.text import sentences
from office.toolkit.tool import Deed

LONGEST_ASSENT = 200
"""A longer reply has something of its own to say."""

_PLEASE = (
    r"(?:^|[,;] (?:(?:so|and|then|just) )?)\W*(?:(?:hey|hi|ok|okay|oh|and|also|now|actually|just|please|pls|plz)\W+)*"
    r"(?:(?:can|could|would|will) (?:you|u) (?:please |also |just )?)?"
)
_ASKED_OF = r"\b(?:what|when|where|who|why|how|which|if|whether)\b"
_KEPT = (
    r"\b(?:(?:my|the|our|that) (?:[\w'-]+ ){0,2}(?:\w*list|notes?|notebook|journal|diary|log|file|folder|to-?dos?)\b"
    r"|[\w-]+\.(?:txt|md|csv|json|xlsx|docx|pdf)\b)"
)
_JOB = r"\b(?:reminder|alarm|timer)s?\b"
_WHEN = r"\b(?:(?:at|in|around) (?:\d|an? |half|noon)|\d(?::\d\d| ?[ap]m)|every|tomorrow|tonight|\w+day\b|before\b)"

_PLEASE_ZH = r"(?:^|[，,；\s])(?:请|麻烦|你|能不能|能|可以|[帮给替]我|再|顺便|那|就)*"
_KEPT_ZH = r"(?:清单|[书歌片]单|列表|待办|笔记|备忘录?|日记|文件夹?|账本|\.[a-z]{2,4})"
_JOB_ZH = "(?:提醒|闹[钟铃]|[计定]时器?|倒计时)"
_WHEN_ZH = (
    r"(?:[\d一两二三四五六七八九十](?:点|号|:\d\d)|分钟|小时|[明后每今][天早晚]|(?:周|星期)[一二三四五六日天]|前一天)"
)

ORDERS: dict[Deed, str] = {
    "scheduled": (
        rf"{_PLEASE}(?:[^,]{{0,30}}{_WHEN}[^,]{{0,12}} )?(?:"
        rf"remind me to |don't let me forget|(?:remind|wake|ping|nudge|buzz|poke|nag|alert) me\b"
        rf"(?!(?: again| of)?,? {_ASKED_OF}).*{_WHEN}"
        rf"|(?:set|create|add|start|schedule|put in|turn on) (?:up |me )?(?:[\w:-]+ ){{0,4}}{_JOB})"
        rf"|{_WHEN_ZH}[^，。别不]{{0,12}}(?:提醒|叫醒?|喊|催|通知)(?:一?下)?我(?![了的])"
        rf"|(?<![别要用])提醒(?:一?下)?我[^，。]{{0,6}}{_WHEN_ZH}"
        rf"|{_PLEASE_ZH}(?:[设定订上]置?|[加建来])(?:一?[个下])?[^，。]{{0,14}}{_JOB_ZH}"
    ),
    "saved": (
        rf"{_PLEASE}(?:remember (?:that (?:i|my|we|our)\b|this\W*$|this:|my |i |i')|(?:make|take) a note(?! for| to)"
        r"|(?:write|jot|note|take) (?:\w+ )?down\b|(?:save|bookmark|log) (?:this|that|it|these)\b"
        rf"|(?:add|put|save|append|write|stick) .+ (?:to|in|on|into) {_KEPT})"
        rf"|{_PLEASE_ZH}(?:把[^，。]{{1,20}})?(?:记一?下|记住(?![别不了])|记[一个]?笔?账|保?存一?下|存起来|收藏一?下)"
        rf"|(?:[帮给替]我|把)[^，。]{{0,24}}[加写存记放][到进入在][^，。]{{0,12}}{_KEPT_ZH}"
    ),
    "sent": (
        rf"{_PLEASE}(?:send|forward|e-?mail|share) (?!me\b|us\b).+ (?:to|with) (?!me\b)\w"
        rf"|(?:把[^，。]{{1,20}}|{_PLEASE_ZH})(?:转?发送?|转|分享)给(?!我[^妈爸姐哥弟妹老同])"
    ),
    "changed": (
        rf"{_PLEASE}(?:cancel|delete|remove|clear|move|push|snooze|rename|reschedule|change|pause|stop"
        rf"|turn off|get rid of) (?:.*(?:{_JOB}|(?:from|off) {_KEPT})|{_KEPT})"
        rf"|(?:把[^，。]{{0,16}}(?:{_JOB_ZH}|{_KEPT_ZH})|{_JOB_ZH})[^，。]{{0,12}}(?:取消|删|清空|[关停撤去]掉|[改挪移推][到成为名])"
        rf"|{_PLEASE_ZH}(?:取消|删[掉除了]|关[掉闭]|清空)[^，。]{{0,16}}(?:{_JOB_ZH}|{_KEPT_ZH})"
    ),
}
"""In lower case, for one sentence. A cancelling counts as a change."""

_NO_ORDER = (
    r"^\W*(?:(?:how|what|why|did|does|translate|if)\b|remember.*\?)|[\"“「]"
    r"|什么|怎么|多少|哪|来着|是不是|有没有|了[吗没]|翻译|如果|[他她]说"
)
_NO_ASSENT = (
    r"[?？]|n't\b(?! (?:worry|forget|miss|let you|bother))|\b(?:not|no(?! (?:problem|worries))|never|nothing|none"
    r"|neither|cannot|unable|failed|sorry|afraid|unfortunately|already|but|only|if|once|need|first|which"
    r"|can|could|would|beyond|outside|missing|after you)\b"
    r"|\b(?:tell|give|send|let) me\b|\b(?:please|just) (?:tell|say|give|send|paste)"
    r"|没(?!问题)|不(?!会[忘错漏再]|用[担操盯])|未|[缺别]|等[你您]|无法|失败|抱歉|可惜|吗|哪|请|告诉我|发给?我|需要|先(?!忙)|可以|只能|如果|的话|已经?[有在过]"
)
"""It asks, declines, or tells of a snag."""


def is_assent(draft: str) -> bool:
    return 0 < len(draft.strip()) <= LONGEST_ASSENT and not re.search(_NO_ASSENT, _plain(draft))


def orders(deed: Deed, said: str) -> bool:
    parts = [sentence.strip()[:300] for sentence in sentences(_plain(said[:2000]))]
    return deed in ORDERS and any(re.search(ORDERS[deed], part) and not re.search(_NO_ORDER, part) for part in parts)


def _plain(text: str) -> str:
    return text.lower().replace("’", "'")
