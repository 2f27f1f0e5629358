"""Holds a draft reply against what really ran.

A rule that fires sends the draft back to the model with a hint, once per rule and turn; the person sees neither.
If a claim is still unbacked after that, the reply says that the thing was not done. Other features add their own rules.
"""

import re
from collections.abc import Callable

from office.chat.nudges import Rule
from office.chat.turn import Turn
from office.core.words import Phrase
from office.daemon import Office
from office.toolkit.tool import Deed


def plug(office: Office) -> None:
    office.nudges.rules += RULES


# A claim is a sentence that states that something has been done. These patterns are about how that is said.

_I = r"\bI(?:['’]ve| have)?(?: (?:just|now|also|already|successfully|gone ahead and|went ahead and))* "
_I_WILL = r"\bI(?:['’]ll| will) (?:be sure to )?"
_FILE_NAME = r"\b[\w/-]{1,60}\.[a-z]\w{1,3}"
_REMINDER = r"(?:reminder|alarm|timer|task)s?"
_THINGS = rf"(?:(?:file|list|note|job|setting)s?|{_REMINDER}|memory|schedule|time ?zone|{_FILE_NAME})"
_THE_THING = rf"\b(?:{_THINGS}|(?:email|message|report|document|PDF)s?)\b[^.,;]{{0,60}}?"
_HAS_BEEN = r"(?:(?: has| have|['’]s|['’]ve)(?: now)? been|(?: is| are|['’]s) (?:now|all))(?: successfully)? "
_WAS = r" (?:was|were)(?: successfully)? "
_OPENING = r"^\W*(?:(?:ok(?:ay)?|done|sure|got it|all|successfully)\W+)*"
_NO_NOUN = rf"(?! \w)|(?= (?:it|that|this|them|your|the|an?|to|as|for|in(?! \d)|down|successfully|{_FILE_NAME})\b)"
_TO_A_THING = rf"(?:to|in|into|on) (?:[\w'’-]+ ){{0,3}}\W?{_THINGS}\b(?! below| above)"

_THINGS_ZH = "文件|清单|列表|笔记|记忆|提醒|闹钟|任务|设置|时区"
_OURS = rf"(?:^|[\Wa-z我]|好的|[你您]的|这[些个条]|{_THINGS_ZH}|内容|信息|消息|邮件|图片|视频|报告)"
_FOR_YOU = r"(?:[为帮给][你您]|成功)*(?:[把将][^，。]{1,30}?)?"
_DONE = rf"{_OURS}(?:都|也|均|现在?|全部)?(?:已经?|刚刚?|成功){_FOR_YOU}"
"""Only of the speaker or of what it keeps: a flight that 已取消 is news."""


def _did(verbs: str) -> str:
    """The plain past is history, unless it is of a thing that tools handle. "Saved searches" opens with no verb."""
    someone = rf"{_I}|\b(?:it|that|this|they|everything|your [\w'’ -]{{1,40}}?){_HAS_BEEN}"
    something = rf"{_THE_THING}(?:{_HAS_BEEN}|{_WAS})|\byour (?:[\w:]+ ){{0,2}}{_THINGS} is |^it['’]s "
    curt = rf"{_OPENING}(?:(?:\w+ )?{_THINGS} )?(?:{verbs})\b(?:{_NO_NOUN})"
    return rf"(?:{someone}|{something})(?:{verbs})\b(?! by | in \d{{4}})|{curt}"


CLAIMS: dict[Deed, str] = {
    "saved": _did(r"saved(?! (?:you\b|time|money))|stored|recorded|noted(?! above| below| that \w)|written (?:down|to)")
    + rf"|(?:{_I}|{_OPENING})(?:added|written|wrote|put) .{{1,80}} {_TO_A_THING}|{_HAS_BEEN}added {_TO_A_THING}"
    + rf"|{_I}(?:made a note|(?:wrote|written|jotted) (?:\w+ )?down)|{_I_WILL}remember\b"
    + rf"|{_I}created (?:\w+ ){{0,3}}\W?(?:file|{_FILE_NAME})\b|(?:\bfile|{_FILE_NAME}){_HAS_BEEN}created"
    + rf"|{_DONE}(?:保存|记录|记下|记住|写入|写到|存入|存到|存好|添加到|创建了?文件)"
    + rf"|{_DONE}加[到入进][^，。]{{0,10}}(?:{_THINGS_ZH})"
    + rf"|(?:记下|记住|记好|存好|保存好)(?:来)?[了啦](?![这那以之])|我{_FOR_YOU}(?:记住|记下|保存)[^，。]{{0,30}}了"
    + r"|我会记住|保存成功|文件已创建|(?<![你您他她们])已经?(?:成功)?(?:保存|记录)(?!了\w)",
    "scheduled": rf"(?:{_I}(?:set|created|added|made)|\bI(?:['’]m| am) setting)"
    + rf" (?:up )?(?:(?!of )[\w:-]+ ){{0,4}}{_REMINDER}\b"
    + rf"|{_I}scheduled\b"
    + rf"|{_OPENING}(?:\w+ )?{_REMINDER}(?:['’]s| is)? (?:set|scheduled|created)\b(?! off| by| for each)"
    + rf"|\b{_REMINDER}\b[^.]{{0,80}}?{_HAS_BEEN}(?:set|scheduled|created)\b"
    + rf"|\b(?:your|the|both) (?:[\w:-]+ ){{0,3}}{_REMINDER}\b[^.]{{0,80}}?"
    + rf"(?:{_WAS}| is | are )(?:set|scheduled)\b(?! by)"
    + rf"|{_I_WILL}(?:(?:remind|ping|wake|notify) you\b(?! that)|send you a reminder)|\byou['’]ll get a reminder"
    + rf"|{_DONE}(?:设|定|安排|创建|添加)[^，。]{{0,30}}(?:提醒|闹钟|任务)"
    + r"|(?:提醒|闹钟|任务)[^，。]{0,20}(?:已经?(?:[为帮][你您])?(?:设置|设定|设好|安排|创建)|设置成功|[设定]置?好了)"
    + r"|(?:我会|我将|到时候?)[^，。让]{0,20}(?:提醒|叫醒)[你您]"
    + r"|(?:[\d两二三四五六七八九十]点半?|(?:分钟|小时)后)我?就?(?:提醒|叫)[你您]",
    "sent": _did(r"sent|emailed|forwarded|attached")
    + rf"|{_DONE}(?:发送|发给|发出|转发)|(?:{_OURS}|我{_FOR_YOU})发(?:送|给[你您])了"
    + r"|发送成功|(?<![你您他她们])已经?发送",
    "changed": _did(r"changed|updated|edited|renamed|moved|rescheduled|deleted|removed")
    + rf"|{_DONE}(?:修改|更新|更改|改为|改成|改到|删除|删掉|移除|重命名)|(?:改好|删掉)了",
    "cancelled": _did(r"cancell?ed|turned off") + rf"|{_DONE}取消|(?:[帮为][你您]|{_THINGS_ZH})取消了|取消成功",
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
    r"|没有?|未|不能|无法|失败|如果|是否|要不要|可以|吗|请确[认保]"
)
_LOOKS_BACK = r"\b(?:earlier|already|before|previously|yesterday|still|yes|last time)\b|之前|刚才|早些|昨天|上次|是的"


def claimed(deed: Deed, draft: str) -> list[str]:
    """The sentences that claim a deed. Code, quotations, questions, denials and offers claim nothing."""
    prose = re.sub(r"[*`]|(?<=\b[DM][rs])\.", "", re.sub(_QUOTED, " ", draft[:20_000]))
    sentences = re.split(r"(?<=[.!?])\s+|(?<=[。！？\n])", prose)
    return [sentence for sentence in sentences if _states(CLAIMS[deed], sentence[:400].strip())]


def _states(pattern: str, sentence: str) -> bool:
    """A denial takes a claim back only from its own clause: "No, I've saved it" is a claim."""
    match = re.search(pattern, sentence, re.IGNORECASE)
    if match is None or re.search(_CONDITION, sentence[: match.end()]):
        return False
    before = re.split(r"[,;，；—]", sentence[: match.start() + 1])
    asks = re.fullmatch(r"[^,;，；—]*[?？]\W*", sentence[match.end() :])
    clause = before[-1] + match[0][1:] + ("?" if asks else "")
    return not re.search(_NOT_A_CLAIM, re.sub(_IDIOMS, "", clause))


def unbacked(*deeds: Deed) -> Callable[[Turn, str], bool]:
    """Fires on a claim of one of these deeds that no tool result of the turn backs."""

    def fires(turn: Turn, draft: str) -> bool:
        return any(not _backed(turn, deed, sentence) for deed in deeds for sentence in claimed(deed, draft))

    return fires


def _backed(turn: Turn, deed: Deed, sentence: str) -> bool:
    records = turn.journal.records()
    done = {item for record in records for item in record.deeds}
    if re.search(_LOOKS_BACK, sentence, re.IGNORECASE):
        done |= turn.journal.earlier_deeds()
    if deed == "changed":
        # "I've changed the wording" may be about the reply itself. A stored thing or a failed call makes it a deed.
        stored = re.search(rf"\b{_THINGS}\b|{_THINGS_ZH}", sentence, re.IGNORECASE)
        about_stored = stored or any(item.state != "ok" for item in records)
        return not about_stored or bool(done & {"changed", "saved", "scheduled", "cancelled"})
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
