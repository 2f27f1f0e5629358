"""Holds a draft reply against what really ran.

A rule that fires sends the draft back to the model with a hint, once per rule and turn; the person sees neither.
If a claim is still unbacked after that, the reply says that the thing was not done. Other features add their own rules.
"""

import re
from collections.abc import Callable
from functools import cache

from office.chat.nudges import Rule
from office.chat.turn import Turn
from office.core.text import CHINESE, sentences
from office.core.words import Phrase
from office.daemon import Office
from office.toolkit.tool import Deed


def plug(office: Office) -> None:
    office.nudges.rules += RULES


# A claim is a sentence that states that something has been done. These patterns are about how that is said.

_I = r"(?:\bI(?:['’]ve| have)?|^\W*just)(?: (?:just|now|also|already|successfully|gone ahead and|went ahead and))* "
_I_WILL = r"\bI(?:['’]ll| will) (?:be sure to |make sure to )?"
_FILE_NAME = r"\b[\w/-]{1,60}\.[a-z]\w{1,3}"
_REMINDER = r"(?:reminder|alarm|timer|countdown|task)s?"
_SET = "(?:set|scheduled|created|added|started)"
_A_NUDGE = r"an? (?:\w+ )?(?:reminder|nudge|ping|alert|heads-up)"
_KEPT = r"(?:file|folder|list|note|job|setting|item|entry|record|profile|preference)s?|memory|schedule|time ?zone"
_THINGS = rf"(?:{_KEPT}|{_REMINDER}|{_FILE_NAME})"
_HANDLED = rf"\b(?:{_THINGS}|(?:email|message|report|document|draft|photo|PDF)s?)\b"
_THE_THING = rf"{_HANDLED}[^.,;]{{0,60}}?"
_HAS_BEEN = r"(?:(?: has| have|['’]s|['’]ve)(?: now| all)? been|(?: is| are|['’]s) (?:now|all))(?: successfully)? "
_WAS = r" (?:was|were)(?: successfully)? "
_OPENING = r"^\W*(?:(?:ok(?:ay)?|done|sure|got it|all|alright|right|successfully)\W+)*"
_NO_NOUN = (
    r"(?! \w)|(?= (?:it|that|this|them|your|the|an?|all|both|to|as|for|from|in(?! \d)|down|successfully"
    rf"|{_FILE_NAME})\b)"
)
_A_THING = rf"(?:[\w'’-]+ ){{0,3}}\W?{_THINGS}\b(?! below| above)"

_REMINDER_ZH = "提醒|闹钟|计时器?|任务"
_THINGS_ZH = f"文件夹?|清单|列表|待办|笔记|备忘|记忆|记录|档案|设置|时区|{_REMINDER_ZH}"
_OURS = rf"(?:^|[\Wa-z我]|好的|[你您]的|这[些个条]|{_THINGS_ZH}|内容|信息|消息|邮件|[图照]片|视频|报告)"
_FOR_YOU = r"(?:[为帮给替][你您]|成功|全部)*(?:[把将][^，。]{1,30}?)?"
_DONE = rf"(?:{_OURS}(?:都|也|均|现在?|全部)?(?:已经?|刚刚?|成功)|已经?(?=[为帮给替][你您])){_FOR_YOU}"
"""Only of the speaker or of what it keeps: a flight that 已取消 is news."""
_LE = r"[了啦好](?![这那以之吗])"
_INTO_A_THING = rf"[到入进在][^，。]{{0,14}}(?:{_THINGS_ZH}|\.[a-z]{{2,4}})"


def _did(verbs: str) -> str:
    """The plain past is history, unless it is of a thing that tools handle. "Saved searches" opens with no verb."""
    subjects = [
        _I,
        rf"\b(?:it|that|this|they|everything|your [^.,;]{{1,50}}?){_HAS_BEEN}",
        rf"{_THE_THING}(?:{_HAS_BEEN}|{_WAS})",
        rf"\byour (?:[\w:]+ ){{0,2}}{_THINGS} is ",
        rf"{_OPENING}(?:(?:it|that)['’]s|the (?:[\w:]+ ){{0,2}}{_THE_THING} is) ",
    ]
    return _only_with(
        verbs,
        rf"(?:{'|'.join(subjects)})(?:{verbs})\b(?! by | in \d{{4}})",
        rf"{_OPENING}(?:(?:[\w:-]+ ){{0,2}}{_HANDLED} )??(?:{verbs})\b(?:{_NO_NOUN})",  # "File saved."
    )


def _did_zh(verbs: str) -> str:
    doer = rf"(?:(?<![给让叫对])我(?![们的])|[为帮给替][你您])(?:都|也|已经?|刚刚?|就)?{_FOR_YOU}"
    return _only_with(
        verbs,
        rf"{_DONE}(?:{verbs})",  # 已保存
        rf"{doer}(?:{verbs})[^，。]{{0,30}}{_LE}",  # 帮你保存了
        rf"(?:{_THINGS_ZH})[^，。你您他她]{{0,6}}(?:{verbs})[掉好]?[了啦]\W*$",  # 文件保存了
        rf"(?:{verbs})(?:成功|完[毕成])",
    )


def _only_with(verbs: str, *ways: str) -> str:
    """Looking for the verb first spares most sentences the rest. The claim itself is the one group."""
    return rf"^(?=.*(?:{verbs})).*?({'|'.join(ways)})"


CLAIMS: dict[Deed, list[str]] = {
    "saved": [
        _did(r"saved(?! (?:you\b|time|money))|stored|recorded|logged"),
        _did(r"noted(?! above| below| that \w)|written (?:down|to)"),
        rf"(?:{_I}|{_OPENING})(?:added|appended|written|wrote|put|popped) .{{1,80}} (?:to|in|into|on|onto) {_A_THING}",
        rf"{_HAS_BEEN}(?:added|appended|put) (?:to|in|on) {_A_THING}",
        rf"(?: is| are) now (?:in|on) (?:your|my) {_A_THING}",
        r"(?: is| are|['’]s) (?:now )?(?:on file|in my (?:notes|memory)|on (?:your|the) [\w -]{0,20}list now)",
        rf"{_I}(?:made a note|taken (?:a )?note|got that down|(?:wrote|written|jotted) (?:\w+ ){{0,4}}down)",
        rf"{_I_WILL}(?:remember\b|(?:keep|bear) .{{0,40}}in mind)",
        rf"{_I}created (?:\w+ ){{0,3}}\W?(?:file|{_FILE_NAME})\b|(?:\bfile|{_FILE_NAME}){_HAS_BEEN}created",
        _did_zh("保存|记录|记[下住到在入进上好]|写[入到进]|存[入到好进在下为成]|添加到|[创新]建了?文件"),
        rf"(?:已经?|[为帮给替][你您]){_FOR_YOU}(?:添?加|[写存记放]){_INTO_A_THING}",
        rf"[加写存记]{_INTO_A_THING} ?[里中上]?[了啦]",
        r"(?:记下|记住|记好|记上|存好|存下|保存好)来?[了啦](?![这那以之不])|记着[了呢]|我都?会[^，。]{0,4}记[住得着]",
        r"文件已创建|(?<![你您他她们])已经?(?:成功)?(?:保存|记录|存档)(?!了\w)",
    ],
    "scheduled": [
        rf"(?:{_I}(?:set|created|added|made|started|put in)|\bI(?:['’]m| am) setting) (?:up |you )*"
        rf"(?:(?!of )[\w:-]+ ){{0,4}}{_REMINDER}\b",
        rf"{_I}scheduled\b|{_OPENING}(?:(?:it|that)['’]s )?scheduled(?:{_NO_NOUN})",
        rf"\b{_REMINDER}\b.{{0,60}} and set (?:up )?(?:a new one|another)",
        rf"{_OPENING}(?:[\w:-]+ ){{0,2}}{_REMINDER}(?:['’]s| is)? {_SET}\b(?! off| by| for each)",
        rf"\b{_REMINDER}\b[^.]{{0,80}}?{_HAS_BEEN}{_SET}\b",
        rf"\b(?:your|the|both) (?:[\w:-]+ ){{0,3}}{_REMINDER}\b[^.]{{0,80}}?(?:{_WAS}| is | are )"
        r"(?:now |all )?(?:set|scheduled|in place|booked)\b(?! by)",
        rf"{_I_WILL}(?:(?:remind|ping|wake|notify|nudge|alert|buzz) you\b(?! that)|(?:send|give) you {_A_NUDGE})",
        rf"{_I_WILL}(?:message you|let you know|check in|send you)[^.]{{0,40}}\b(?:at \d|in \d|every|tomorrow)",
        rf"\byou(?:['’]ll| will) (?:(?:get|receive) {_A_NUDGE}|be (?:reminded|woken))|\bexpect {_A_NUDGE}",
        rf"(?:{_DONE}|[为帮给替][你您])(?:设|定|安排|创建|新建|加)[^，。]{{0,30}}(?:{_REMINDER_ZH})",
        rf"{_DONE}添加[^，。]{{0,30}}(?:{_REMINDER_ZH})",
        rf"(?:{_REMINDER_ZH})[^，。]{{0,20}}已经?(?:[为帮][你您])?(?:设[置定好]|安排|创建|添加|开[始启]|生效)",
        rf"(?:{_REMINDER_ZH})[^，。]{{0,20}}(?:设置成功|(?:[设定建加]置?好|安排[好上]|开始)[了啦])",
        r"(?:我都?会|我将|到时候?|届时|到点)[^，。让]{0,20}(?:提醒|叫醒?|通知|喊)[你您]",
        r"(?:[\d两二三四五六七八九十](?:点半?|:\d\d)|(?:分钟|小时)之?后) ?我?都?就?会?(?:[准按]时)?"
        r"(?:提醒|叫|喊|通知|告诉)[你您]",
        r"[你您][将会]+[^，。]{0,20}收到[^，。]{0,4}提醒",
    ],
    "sent": [
        _did("sent|emailed|texted|messaged|forwarded|attached"),
        _did_zh("发送|发给|发出|发到|发过去|转发"),
        rf"(?:{_OURS}|我{_FOR_YOU})发(?:送|给?[你您]|过去|出去)[了啦]|(?<![你您他她们])已经?发送",
    ],
    "changed": [
        _did("changed|updated|corrected|edited|renamed|moved|rescheduled|pushed back|postponed|switched|replaced"),
        _did("deleted|removed|erased|cleared|wiped"),
        rf"{_HAS_BEEN}(?:removed|deleted|taken|crossed) (?:from|off) {_A_THING}",
        rf"{_I}(?:taken|took|crossed|ticked|struck) .{{1,60}}\b(?:off|out of|from) {_A_THING}",
        _did_zh("修改|更新|更改|更正|调整|[改换调挪移推][为成到]|推迟|重命名|删|移除|清[除空理]|划掉|去掉"),
        rf"从[^，。]{{0,8}}(?:{_THINGS_ZH})[里中上]?(?:[划去删]掉|删除|移除)[了啦]|(?:改好|删掉)[了啦]",
    ],
    "cancelled": [
        _did("cancell?ed|(?:turned|switched) off|disabled"),
        rf"{_I}(?:stopped|paused|dropped|turned|switched) (?:[\w:'’-]+ ){{0,4}}{_REMINDER}\b",
        _did_zh("取消|关闭|关掉|停[掉止用]|撤销"),
    ],
}

_QUOTED = (
    r'(?s)```.*?(?:```|$)|"(?=[^"\n ]* )[^"\n]*"|“[^“”]*”|「[^「」]*」|(?m:^>[^\n]*)'
    r"|(?<!\w)['‘]I [^'’\n]*['’]|[:：]\n[\s*-]{0,20}(?:Subject:|Dear |Hi |Hello |主题|尊敬的).*"
)
"""Code, quotations, and a letter that was drafted for the person."""
_IDIOMS = r"(?i)\b(?:to|about) not\b|\bdon['’]t (?:worry|forget)|\bno (?:problem|worries)|没问题|未来|未完成"
"""These deny nothing."""
_CONDITION = (
    r"(?i)^\W*(?:if|once|when(?! it)|如果|等)|\b(?:tell me|give me|let me know|say the word)\b|告诉我[^的]|的话"
)
_NOT_A_CLAIM = (
    r"(?i)\?$|\b(?:not|never|nothing|no|cannot|unable|failed|if|once|unless|would|should|could)\b|n['’]t\b"
    r"|\b(?:whether|make sure|ensure|sorry (?:that|to)|as I)\b|^\W*after (?:the|your?)\b"
    r"|没有?|未|不能|无法|失败|如果|是否|要不要|可以|吗|请确[认保]|[他她]们?(?:已|刚|把)"
)
_HANDS_OVER = r"(?is)(?<!\d)[:：]|\n|[\"“「]|\b(?:here|below|above)\b|如下|.{200}"
_LOOKS_BACK = r"\b(?:earlier|already|before|previously|yesterday|still|yes|last time)\b|之前|刚才|早些|昨天|上次|是的"


def claimed(deed: Deed, draft: str) -> list[str]:
    """The sentences that claim a deed. Code, quotations, questions, denials and offers claim nothing."""
    prose = re.sub(r"[*`]|(?<=\b[DM][rs])\.", "", re.sub(_QUOTED, " ", draft[:20_000]))
    heads = [sentence[:400].strip() for sentence in sentences(prose)]
    ways = _ways(deed, bool(re.search(CHINESE, prose)))
    return [sentence for sentence in heads if any(_states(way, sentence) for way in ways)]


@cache
def _ways(deed: Deed, chinese: bool) -> list[re.Pattern[str]]:
    """Every reply pays for these, so one with no Chinese is spared the patterns that need some."""
    return [re.compile(way, re.IGNORECASE) for way in CLAIMS[deed] if chinese or not re.search(CHINESE, way)]


def _states(way: re.Pattern[str], sentence: str) -> bool:
    """A denial takes a claim back only from its own clause: "No, I've saved it" is a claim."""
    match = way.search(sentence)
    if match is None or re.search(_CONDITION, sentence[: match.end()]):
        return False
    start = match.start(match.lastindex or 0)
    before = re.split(r"[,;，；—]", sentence[: start + 1])
    asks = re.fullmatch(r"[^,;，；—]*[?？]\W*", sentence[match.end() :])
    clause = before[-1] + sentence[start + 1 : match.end()] + ("?" if asks else "")
    return not re.search(_NOT_A_CLAIM, re.sub(_IDIOMS, "", clause))


def unbacked(*deeds: Deed) -> Callable[[Turn, str], bool]:
    """Fires on a claim of one of these deeds that no tool result of the turn backs."""

    def fires(turn: Turn, draft: str) -> bool:
        return any(not _backed(turn, deed, sentence, draft) for deed in deeds for sentence in claimed(deed, draft))

    return fires


def _backed(turn: Turn, deed: Deed, sentence: str, draft: str) -> bool:
    records = turn.journal.records()
    done = {item for record in records for item in record.deeds}
    if re.search(_LOOKS_BACK, sentence, re.IGNORECASE):
        done |= turn.journal.earlier_deeds()
    if deed == "changed":
        # "I've changed the wording" may be about a text that the reply itself hands over.
        stored = re.search(rf"\b{_THINGS}\b|{_THINGS_ZH}", sentence, re.IGNORECASE)
        in_reply = re.search(_HANDS_OVER, draft) and not stored and all(item.state == "ok" for item in records)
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
