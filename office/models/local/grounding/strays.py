"""At a loss, it reaches for a tool or a shell command that nobody spoke of, or for the nearest argument."""

import re

from office.core.messages import Message, ToolCall
from office.models.local.forms import FORMS
from office.models.local.grounding.chat import Chat, Limits, name_of

CALLS_FOR = {
    "search_memory": r"(?i)note|diar|笔记|日记",
    "list_files": r"(?i)file|folder|director|doc|lists|notes|saved|sent|photo|pic|文[件档]|目录|哪些|[照图]片|发[给过]",
    **dict.fromkeys(
        ["create_tool", "list_custom_tools", "remove_tool"],
        r"(?i)tool|script|program|code|plugin|_|插件|工具|脚本|程序|代码",
    ),
    "make_pdf": r"(?i)pdf|print|打印",
    **dict.fromkeys(
        ["video", "trim_video", "generate_video"],
        r"(?i)vid|clip|film|movie|footage|music|trim|animat|\.(?:m[okp]|avi|webm)|视频|动画|[片剪乐]",
    ),
    "add_bgm": r"(?i)music|song|sound|track|tune|audio|bgm|\.(?:m[okp4]|wav|ogg)|[乐歌曲音]",
    **dict.fromkeys(
        ["schedule", "task_history", "set_timezone"],
        r"(?i)remind|task|job|alarm|zone|time|clock|utc|gmt|brief|switch"
        r"|\b(?:ran|run|sent|went|go out|moved?|liv(?:e|ing)|now|landed|arrived|fl[eo]wn?|(?:am|['’]m) in)\b"
        r"|提醒|任务|闹钟|时[区间差]|[搬住]|落地|[早晚简]报|现在|[我人][^，。]{0,3}[到在]|到\w{0,4}了",
    ),
    **dict.fromkeys(["compact_memory", "compact_guides"], r"(?i)compact|memory|guide|\.md|压缩|精简|记忆"),
    **dict.fromkeys(
        ["mirror", "soul_report", "future_self"],
        r"(?i)self|soul|mirror|profile|habit|analy|future|older|years|person|(?:of|about|know) me"
        r"|自己|画像|灵魂|分析|习惯|未来|岁|年后|样的人|了解我|觉得我",
    ),
    "archive": r"(?i)archiv|归档|存档",
}
"""Groups of tools that it loads when it is at a loss, and the words without which it may not."""
NO_COMMAND = r"echo [^$`|>;&*]*|(?:https?://|google |search[ _]).*"
OF_THE_SHELL = (
    r"(?i)\b(?:run|shell|command|script|terminal|machine|computer|system|server|box|cpu|process)\b|`"
    r"|运行|执行|命令|脚本|终端|机器|电脑|系统|进程"
)
NAMES_A_PLACE = r"\b(?:in|at) (?:the )?[A-Z][a-z]|(?i:\btime (?:is it )?in \w)|^(?!现在|这|我)\w{2,5}(?:现在)?是?几点"


def second_try(chat: Chat, written: Message) -> Limits | None:
    for call in written.calls[:1]:
        match name_of(call):
            case "use_tools" if _is_uncalled_for(chat, call.arguments["group"]):
                return Limits(closed=("use_tools",))
            case "run_shell" if re.fullmatch(NO_COMMAND, call.arguments["command"]) and not chat.says("(?i)echo"):
                return Limits(closed=("run_shell",))
            case "run_shell" if _reads_a_made_up_file(chat, call.arguments["command"]):
                return Limits(closed=("run_shell",))
            case "run_shell" if not chat.says(OF_THE_SHELL) and (servers := _servers_named(chat)):
                return Limits(only=("use_tools",), choices={"more": servers})
            case "" if zone := _copied_zone(chat, call):
                return Limits(unseen=zone)
    return None


def _reads_a_made_up_file(chat: Chat, command: str) -> bool:
    """Neither it nor its folder has been spoken of."""
    read = re.fullmatch(r"(?:cat|grep .+) (?:\S*?([\w-]+)/)?\S*?([\w-]+\.(?:txt|md|csv|json))", command)
    seen = "\n".join([*(message.text for message in chat.messages), *chat.choices("file")])
    if read is None or read[2] in seen or chat.says(OF_THE_SHELL):
        return False
    return not (read[1] and re.search(rf"/{read[1]}\b|\b{read[1]}(?:/| folder| ?目录)", "\n".join(chat.said)))


def _servers_named(chat: Chat) -> list[str]:
    return [] if chat.made else [name for name in chat.choices("server") if chat.says(rf"(?i)\b{re.escape(name)}\b")]


def _copied_zone(chat: Chat, call: ToolCall) -> str:
    """The end of the clock's line, if its zone is all that the call gives, though the message names a place."""
    zone = clock["zone"] if (clock := chat.clock()) else ""
    return f", {zone}" if zone and list(call.arguments.values()) == [zone] and chat.says(NAMES_A_PLACE) else ""


def _is_uncalled_for(chat: Chat, name: str) -> bool:
    """A tool that has a form needs no loading, and the examples do not show its JSON."""
    if name in CALLS_FOR:
        return not re.search(CALLS_FOR[name], "\n".join(chat.said))
    return any(form.tool == name for form in FORMS.values())
