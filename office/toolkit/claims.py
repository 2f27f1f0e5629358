"""Finds the sentences of a reply that state that something has been done. The patterns are in lower case."""

import re
from functools import cache
from typing import NamedTuple

from office.core.text import sentences
from office.toolkit.tool import Deed


class Way(NamedTuple):
    cue: str
    """A word that the claim cannot do without. Most replies have none, and so are spared the pattern."""
    pattern: str


def _way(cue: str, *patterns: str) -> Way:
    return Way(cue, "|".join(patterns))


_I = (
    r"(?:\bi(?:'ve| have)?|\bwe've|^\W*just)"
    r"(?: (?:just|now|also|already|successfully|(?:gone|went) (?:ahead|in) and))* "
)
_I_WILL = r"\bi(?:'ll| will) (?:be sure to |make sure to )?"
_OK = r"(?:ok(?:ay)?|done|sure(?: thing)?|got it|all set|alright|(?:that's )?sorted|no problem)\W+"
_OPENING = rf"^\W*(?:{_OK}|(?:all|right|great|yes|yep|of course|successfully|duly|consider it)\W+)*"
_WE_DID = rf"(?:{_I}|{_OPENING})"
_WORDS = r"(?:[\w:'-]+ ){0,3}"
FILE_NAME = r"\b[\w/-]{1,60}\.[a-z]\w{1,3}"
REMINDER = r"(?:reminder|alarm|timer|countdown|task|briefing|digest|wake-up call)s?"
_SET = "(?:set|scheduled|created|added|started)"
_A_NUDGE = r"an? (?:\w+ )?(?:reminder|nudge|ping|alert|heads-up|shout|notification)"
_WHEN = r"\b(?:at \d|in \d+ ?(?:min|h|day)|\d(?::\d\d| ?[ap]m)|every|each (?:day|morning)|tomorrow|tonight|on \w+day)"
_KEPT = r"(?:file|folder|list|note|job|setting|item|entry|record|profile|preference|calendar)s?|memory|schedule"
THINGS = rf"(?:{_KEPT}|time ?zone|{REMINDER}|{FILE_NAME})"
_HANDLED = (
    rf"\b(?:{THINGS}|(?:e-?mail|message|report|document|draft|photo|pdf|link|invit(?:e|ation)|invoice|form|call"
    r"|meeting|appointment|event|booking|reservation|subscription|recipe|expense|contact|text|spreadsheet)s?|address|summary)\b"
)
"""What tools handle. Of anything else, "has been cancelled" is news."""
_HAS_BEEN = r"(?:(?: has| have|'s|'ve)(?: now| all| both| just| already)? been|(?: is| are|'s) (?:now|all)) "
_WAS = r" (?:was|were) "
_IS = r"(?: is| are|'s) (?:now |all )?"
_NO_NOUN = (
    r"(?! \w)|(?= (?:it|that|this|them|your|the|an?|all|both|to|as|for|from(?! \w+,)|in(?! \d)|down"
    rf"|{FILE_NAME})\b)"
)
_A_THING = rf"{_WORDS}\W?{THINGS}\b(?! below| above| of )"

REMINDER_ZH = "提醒|闹[钟铃]|[计定]时器?|倒计时|任务|播报"
THINGS_ZH = f"文件[夹名]?|[清书歌]单|列表|待办|笔记|备忘|记忆|记录|档案|设置|时区|日[程历]|{REMINDER_ZH}"
_HANDLED_ZH = (
    f"{THINGS_ZH}|内容|[信消]息|邮件|[图照]片|视频|报告|周报|文档|表格|资料|纪要|合同"
    "|会议|预约|订阅|地址|号码|名字|时间"
)
_FOR_YOU = r"(?:[为帮给替][你您]|成功|全部)*(?:[把将从][^，。]{1,30}?)?"
_DONE = (
    rf"(?:(?:^|[\Wa-z我]|好的|[你您]的|这[些个条]|{_HANDLED_ZH})(?:都|也|均|现在?|全部)?(?:已经?|刚刚?|成功)"
    rf"|已经?(?=[为帮给替][你您])){_FOR_YOU}"
)
_OK_ZH = r"^(?:好[的嘞]?|行|搞定|没问题|收到|ok)[，,][^，。你您他她]{0,6}"
_ENDS = r"[了啦][哦哈]?(?:，(?!.*[就再才])|[^\w?？]*$)"
_LE = r"[了啦好](?![这那以之吗])"
_INTO_A_THING = rf"[到入进在][^，。]{{0,14}}(?:{THINGS_ZH}|\.[a-z]{{2,4}})"
_WHEN_ZH = r"(?:[\d两二三四五六七八九十](?:点[半整]?|:\d\d)|(?:分钟|小时)之?后|[明每][天早晚]|今晚)"
_A_DAY_ZH = "(?:一早|(?:周|星期)[一二三四五六日天](?:[早晚]上|[上中下]午)?|前[一两三半十]个?(?:天|小时|分钟))"


def _did(verbs: str) -> Way:
    """The plain past is history, unless it is of a thing that tools handle. "Saved searches" opens with no verb."""
    subjects = [
        rf"{_I}(?:(?:got )?(?:it|that) )?",
        rf"\b(?:it|(?<!s )that|this|they|both|all \w+|everything|your [^.,;]{{1,50}}?){_HAS_BEEN}",
        rf"{_HANDLED}[^,;]{{0,60}}?(?<! that)(?<! which)(?:{_HAS_BEEN}|{_WAS})",
        rf"(?:\byour|{_OPENING}th(?:e|at)) {_WORDS}{_HANDLED}(?: (?:for|to|at|about) [^.,;]{{1,40}})?(?: is|'s) ",
        rf"{_OPENING}(?:(?:it|that)'s |(?:it|that|both|they|everything){_IS}(?=\w+\W*$))",
        rf"\b{_OK}(?:the|that|those|your) {_WORDS}\w+(?:{_IS}(?=\w+\W*$)|{_HAS_BEEN})",
    ]
    return _way(
        verbs,
        rf"(?:{'|'.join(subjects)})(?:{verbs})\b(?! by | no | nothing| when |.* in 1\d{{3}}| in 2\d{{3}})",
        rf"{_OPENING}(?:{_WORDS}{_HANDLED} )??(?:{verbs})\b(?:{_NO_NOUN})",  # "File saved."
        rf"{_OPENING}(?:{verbs}) {_WORDS}(?:(?:from|to|on|in) {_A_THING}|to (?:\d|\w+day))",
        rf"{_I}\w+ [^.;]{{1,60}} and (?:{verbs}) (?:it|them|the|your)\b",
    )


def _did_to_a_thing(verbs: str) -> Way:
    """For verbs with other everyday senses: "I've shared the file" is a claim, and "I've shared my view" is not."""
    return _way(
        verbs,
        rf"{_I}(?:{verbs}) [^.,;:]{{0,40}}{_HANDLED}(?!.*(?:below|above|\())",
        rf"{_I}(?:{verbs}) (?:it|that|them)(?: along| away| to | back| as |\W*$)",
        rf"{_HANDLED}(?:[^,;]{{0,40}}?{_HAS_BEEN}(?:{verbs})\b| (?:{verbs})\W*$)",
        rf"{_OPENING}(?:just )?(?:{verbs}) (?:the|your|that|those) [^.,;:]{{0,40}}{_HANDLED}(?!.*(?:below|above|\())",
    )


def _doing(stems: str) -> Way:
    return _way(
        stems,
        rf"(?:\bi(?:'m| am) (?:now )?|{_OPENING}(?=.* now))(?:{stems})\w?ing (?:it|that|them|{_WORDS}{_HANDLED})\b",
        rf"{_I_WILL}(?:go ahead and )?(?:{stems})e? [^.,;]{{1,40}} (?:now|right away)\W*$",
    )


def _did_zh(verbs: str) -> Way:
    doer = rf"(?:(?<![给让叫对])我(?![们的])|[为帮给替][你您])(?:都|也|已经?|刚刚?|就)?{_FOR_YOU}"
    return _way(
        verbs,
        rf"{_DONE}(?:{verbs})",  # 已保存
        rf"{doer}(?:{verbs})[^，。]{{0,30}}{_LE}",  # 帮你保存了
        # 文件保存了
        rf"(?:^|{_OK_ZH}|(?:{_HANDLED_ZH})[^，。你您他她]{{0,6}})(?:{verbs})[^，。就了]{{0,8}}{_ENDS}",
        rf"(?:{verbs})(?:成功|完[毕成])(?!\w)",
    )


MAY_BE_NEWS = _way("updated|edited|corrected", rf"{_OPENING}the {_WORDS}\w+{_HAS_BEEN}(?:updated|edited|corrected)\W*$")
"""It may as well be a fact or a translation, unless a tool ran or a change was asked for."""
_NO_ADVICE = "[^，。把将请就会要想议应可能需该妨得还]{1,12}"
NEW_VALUE = _way("[改调][为成到]", rf"^(?:好的?，)?{_NO_ADVICE}[改调][为成到]{_NO_ADVICE}。?$")
"""With no word for "done", it is a claim only as the answer to an order to change a file or a reminder."""
ASKS_FOR_A_NEW_VALUE = r"(?:\.[a-z]{2,4}|提醒|闹钟)[^。？?]{0,30}[改调][为成到][^?？吗么哪啥]*$"
CLAIMS: dict[Deed, list[Way]] = {
    "saved": [
        _did(r"saved(?! (?:you\b|time|money))|stored|recorded|logged|bookmarked|memori[sz]ed"),
        _did(r"noted(?! above| below| that \w)|written (?:down|to(?= your| the| \S+\.\w))"),
        _did_to_a_thing("filed|exported|tucked|committed|captured|entered|stashed|scribbled|kept a copy"),
        _doing("sav|add|not"),
        _way(
            "added|appended|writ|wrote|put|popped|jotted|created",
            rf"(?:{_I}put|{_WE_DID}(?:added|appended|written|wrote|popped)) .{{1,80}} "
            rf"(?:to|(?:in|on)(?:to)?) {_A_THING}",
            rf"{_HAS_BEEN}(?:added|appended|put) (?:to|in|on) {_A_THING}|{_WE_DID}added(?: it| that| them)?\W*$",
            rf"{_I}(?:wrote|written|jotted) {_WORDS}(?:\w+ )?down",
            rf"{_I}created {_WORDS}\W?(?:file|{FILE_NAME})\b|(?:\bfile|{FILE_NAME}){_HAS_BEEN}created",
        ),
        _way(
            "now|on file|in my",
            rf"{_IS}(?:(?<=now )(?:in|on) (?:your|my) {_A_THING}|(?:in|on) (?:your|the) {_A_THING} now)",
            rf"{_IS}(?:on file|in my (?:notes|(?:long-term )?memory))",
        ),
        _way(
            "note|down|remember|mind|on file|forget|memory|filed",
            rf"{_WE_DID}(?:made (?:you )?a (?:\w+ )?note|taken (?:a )?note|got that down)",
            rf"{_WE_DID}(?:filed under|committed to memory)",
            rf"{_OPENING}remembered(?:\W*$|:)|\bi won't forget(?: that)?\W*$|\bi have {_WORDS}on file now",
            rf"{_I_WILL}(?:remember\b|make a note|(?:keep|bear) .{{0,40}}(?:in mind|on file))",
        ),
        _did_zh("保存|记[录下住到在入进上好]|写[入到进]|存[入到好进在下为成起]|添加到"),
        _did_zh("[创新]建了?(?:一[篇个份])?(?:文件|笔记)|收藏|备注|登记|导出|录入|记账|建档"),
        _way(
            r"\.[a-z]",
            r"(?:整理|[写弄做])[好完][了啦][，,](?:文件名?|内容)?[都就]?(?:[在是为叫]|放在) ?[\w-]+\.[a-z]{2,4}",
        ),
        _way(
            "[加写存记放添]|创建|整理|不会忘",
            rf"(?:已经?|[为帮给替][你您]){_FOR_YOU}(?:添?加|[写存记放]){_INTO_A_THING}",
            rf"(?:[加写存记添]|整理(?!在)){_INTO_A_THING}」? ?[里中上]?[了啦]|记着[了呢]",
            r"我都?会[^，。]{0,4}(?:记[住得着]|牢记)",
            r"我(?:[帮给替][你您]记着|记在?心里了|不会忘[记的了]*(?!\w))",
            r"(?:记[下住好上]|存[好下])来?[了啦](?![这那以之不])|^加[上好][了啦](?!\w)",
            r"文件已创建|(?<![你您他她们])已经?(?:成功)?(?:保存|记录|存档)(?!了\w)",
        ),
    ],
    "scheduled": [
        _way(
            REMINDER,
            rf"(?:{_I}(?:set|created|added|made|started|put|booked|queued|arranged|lined)|\bi(?:'m| am) setting) "
            rf"(?:up |in |you )*(?:(?!of )[\w:-]+ ){{0,4}}{REMINDER}\b",
            rf"\b{REMINDER}\b.{{0,60}} and set (?:up )?(?:a new one|another)|{_I}got {_WORDS}{REMINDER} set",
            rf"(?:{_I}|^)(?:saved|noted|added) .{{1,60}} and set (?:up )?an? {_WORDS}{REMINDER}\b",
            rf"{_OPENING}{_WORDS}{REMINDER}(?:'s| is)? (?:{_SET}\b(?! off| by| for each)|running(?! \w)|on for)",
            rf"\b{REMINDER}\b[^.]{{0,80}}?{_HAS_BEEN}{_SET}\b",
            rf"\b(?:your|the|both) {_WORDS}{REMINDER}\b[^.]{{0,80}}?"
            rf"(?:(?:{_WAS}|{_IS})(?:set|scheduled|in place|booked|(?<=now )active)\b(?! by)"
            rf"| will (?:go off|ring|fire) {_WHEN})",
        ),
        _way(
            "set|scheduled",
            rf"{_I}scheduled\b|{_OPENING}(?:(?:it|that)'s )?scheduled(?:{_NO_NOUN})",
            rf"(?:{_I}set (?:it|that|one)(?: up)?|{_OPENING}(?:(?:it|that)'s |you're all )?set) for (?:\d|{_WHEN})",
        ),
        _way(
            "'ll|will|expect",
            rf"{_I_WILL}(?:(?:remind|ping|wake|notify|nudge|alert|buzz|bug|poke|nag) you\b(?! that)"
            rf"|(?:send|give) you {_A_NUDGE})",
            rf"(?:{_I_WILL}(?:(?:message|text|send|tell|drop) you|let you know|check|holler)|'ll hear from me)"
            rf"[^.]{{0,40}}{_WHEN}",
            r"(?:you(?:'ll| will) hear|expect a message) from me (?:at|on|in|an?|the|every|tomorrow|tonight)\b",
            rf"\byou(?:'ll| will) (?:(?:get|receive) {_A_NUDGE}|be (?:reminded|woken))|\bexpect {_A_NUDGE}",
        ),
        _way(
            REMINDER_ZH,
            rf"(?:{_DONE}|[为帮给替][你您])(?:设|定|安排|创建|新建|添?加|预约)[^，。]{{0,30}}(?:{REMINDER_ZH})",
            rf"(?:{REMINDER_ZH})[^，。]{{0,20}}已经?(?:[为帮][你您])?(?:设[置定好上]|安排|创建|建好|添加|开[始启]|就位|排上|生效)",
            rf"(?:{REMINDER_ZH})[^，。]{{0,20}}(?:设置成功|(?:[设定建加开]置?[好上]|安排[好上]|开始)[了啦])",
            rf"(?:我|[为帮给替][你您])[设定上建]了一?个[^，。]{{0,20}}(?:{REMINDER_ZH})",
            rf"[你您][将会]+[^，。]{{0,20}}收到[^，。]{{0,4}}提醒|闹钟[将会][^，。]{{0,8}}{_WHEN_ZH}",
        ),
        _way(
            "提个?醒|[叫喊发催戳]|通知|告诉|[设定]置?好|安排|推送|说一声",
            r"(?:我都?会|我将|到时候?|届时|到点|^下次[^，。]{0,8}时会)[^，。让]{0,20}(?:提醒|叫醒?|通知|[喊催戳])[你您]",
            rf"{_WHEN_ZH} ?我?都?就?会?(?:[准按]时)?"
            rf"(?:(?:提醒|[叫喊催]|通知|告诉)[你您](?![的也])|把[^，。]{{1,12}}发给[你您])",
            rf"(?:(?:{_WHEN_ZH}|{_A_DAY_ZH})，?我|^好[的嘞]?，{_A_DAY_ZH})[就会来]*"
            r"(?:(?:提醒|[叫喊催]|通知)[你您]|[给跟][你您](?:推送|提个醒|说一声))",
            rf"(?:^|，)(?:已经?)?(?:[设定]置?好|安排[好上]){_ENDS}",
        ),
    ],
    "sent": [
        _did("(?:re-?)?sent|e-?mailed|texted|messaged|forwarded|attached|notified|informed|submitted|uploaded"),
        _did_to_a_thing("shared|posted|delivered|passed|fired off|shot|dropped (?:him|her|them)"),
        _doing("send|forward|email"),
        _way("know|replied|told", rf"{_I}(?:let (?!you){_WORDS}know|(?:replied to|(?<=ve )told) (?!you|this|that))"),
        _way(" way| out", rf"{_HANDLED}[^.,;]{{0,40}}?(?:{_IS}on (?:its|their) way| (?:has gone|went) out\b)"),
        _did_zh("发[送给出到好]|发过去|转[发告给]|补发|寄出|送达|提交|上传|传给|[分共]享给|发[你您](?=了|邮箱)"),
        _way(
            "发|通知|回复|说",
            r"(?<![你您他她们])已经?(?:发[送给到]|给[^，。]{1,8}发了)",
            rf"{_DONE}(?:通知|回复)(?![你您过])|(?:^已经?|我(?:已经?)?)跟[^，。你您]{{1,6}}说了[你您]",
        ),
    ],
    "changed": [
        _did("changed(?! my mind)|updated|corrected|edited|modified|amended|renamed|switched|replaced"),
        _did("moved(?! on)|rescheduled|pushed back|postponed|deleted|removed|erased|cleared|wiped|overwritten"),
        _did_to_a_thing("fixed|adjusted|revised|swapped|shifted|bumped|pushed|reset|marked|emptied|archived"),
        _did_to_a_thing("reverted|restored|binned|trashed"),
        _did_to_a_thing("stopped|paused|snoozed|scrapped|killed|called off|got(?:ten)? rid of|cleaned (?:up|out)"),
        _doing("delet|remov|updat|cancel"),
        MAY_BE_NEWS,
        NEW_VALUE,
        _way(
            "marked|ticked|crossed",
            rf"{_HAS_BEEN}(?:marked (?:as|off|down)|(?:ticked|crossed) (?:off|out))\b",
            rf"{_WE_DID}(?:marked {_WORDS}(?:as|down)|(?:ticked|crossed) {_WORDS}(?:off|out))\b",
        ),
        _way(
            "from|off|out of",
            rf"{_HAS_BEEN}(?:removed|deleted|taken|crossed) (?:from|off) {_A_THING}|{_IS}off {_A_THING}",
            rf"{_WE_DID}(?:taken|took|crossed|ticked|struck) .{{1,60}}\b(?:off|out of|from) {_A_THING}",
        ),
        _way(
            "now|gone|off|longer|zone",
            rf"\b(?:your|the|that) {_WORDS}{THINGS}{_IS}(?:(?:gone|off)(?! (?!now)\w)|(?<=now )(?:at|set to|for)\b)",
            rf"{_IS}no longer (?:on|in) your (?:{_A_THING}|\w+list\b)|{_I}set your {_WORDS}time ?zone",
        ),
        _did_zh("[修更]改|更[新正]|调整|[改换调挪移推][为成到]|改[好过]|[替切]换|移动|重命名|标记为"),
        _did_zh("对[调换]|[互交调]换|改期|抹掉"),
        _did_zh("推迟|往[后前][推挪]|延[后迟]|提前到|删|移除|清[除空理掉]|[划去拿]掉|暂停"),
        _way(
            "[改调挪]",
            rf"(?<![让要诉叫帮])我[将把][^，。]{{0,20}}(?:{THINGS_ZH})[^，。]{{0,8}}(?:改|调整?|挪)[为成到]",
        ),
        _way("[改删]", r"(?:改好|删掉)[了啦](?![就也以之的])|已经?被删除"),
    ],
    "cancelled": [
        _did("cancell?ed|(?:turned|switched) off|disabled|deactivated|unsubscribed"),
        _way(REMINDER, rf"(?:{_I}(?:dropped|turned|switched)|{_WE_DID}(?:stopped|paused)) {_WORDS}{REMINDER}\b"),
        _did_zh("取消|关[闭掉]|停[掉止用]|撤[销掉]|退[订掉]|[关停退](?=了)"),
    ],
}

_QUOTED = (
    r'(?s)```.*?(?:```|$)|"(?=[^"\n ]* )[^"\n]*"|“[^“”]*”|「[^「」]*」|(?m:^>[^\n]*)'
    r"|(?<!\w)['‘]I [^'’\n]*['’]|[:：]\n[\s*-]{0,20}(?:Subject:|Dear |Hi |Hello |主题|尊敬的).*"
)
"""Code, quotations, and a letter that was drafted for the person."""
_IDIOMS = r"\b(?:to|about) not\b|\b[dw]on't (?:worry|forget)|\bno (?:problem|worries|longer)|没问题|未来|未完成"
"""These deny nothing."""
_CONDITION = r"^\W*(?:if|once|when(?! it)|如果|等)|\b(?:tell me|give me|let me know|say the word)\b|告诉我[^的]|的话"
_HEARSAY = r"\b(?:according to|(?:sounds|looks|seems) like|i hope|says|wrote that)\b|据报道|据说|写着|新闻|看起来"
_NOT_A_CLAIM = (
    r"\?$|\b(?:not|never|nothing|no|neither|cannot|unable|failed|if|once|unless|would|should|could)\b|n't\b"
    r"|\b(?:whether|make sure|ensure|sorry (?:that|to)|as i)\b|^\W*after (?:the|your?)\b"
    r"|没有?|未|不能|无法|失败|如果|是否|要不要|可以|吗|请确[认保]|[他她]们?(?:昨天|今天)?(?:已|刚|把)"
)

_compiled = cache(re.compile)


def claimed(deed: Deed, draft: str) -> list[str]:
    """The sentences that claim a deed. Code, quotations, questions, denials and offers claim nothing."""
    whole = _plain(draft[:20_000])
    if not (ways := [way for way in CLAIMS[deed] if _compiled(way.cue).search(whole)]):
        return []
    prose = re.sub(r"[*`]|(?<=\b[DM][rs])\.", "", re.sub(_QUOTED, " ", draft[:20_000]))
    heads = [sentence[:400].strip() for sentence in sentences(prose)]
    return [
        head for head, plain in zip(heads, map(_plain, heads), strict=True) if any(_states(way, plain) for way in ways)
    ]


def ways_of(deed: Deed, sentence: str) -> list[Way]:
    return [way for way in CLAIMS[deed] if _states(way, _plain(sentence))]


def _plain(text: str) -> str:
    return text.lower().replace("’", "'").replace("*", "").replace(" successfully", "")


def _states(way: Way, sentence: str) -> bool:
    """A denial takes a claim back only from its own clause: "No, I've saved it" is a claim."""
    match = _compiled(way.cue).search(sentence) and _compiled(way.pattern).search(sentence)
    if not match or re.search(_CONDITION, sentence[: match.end()]) or re.search(_HEARSAY, sentence):
        return False
    before = re.split(r"[,;，；—]", sentence[: match.start() + 1])
    asks = re.fullmatch(r"[^,;，；—]*[?？]\W*", sentence[match.end() :])
    clause = before[-1] + sentence[match.start() + 1 : match.end()] + ("?" if asks else "")
    return not re.search(_NOT_A_CLAIM, re.sub(_IDIOMS, "", clause))
