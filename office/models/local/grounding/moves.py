"""Only the reminder that is meant is moved or cancelled, and only in the way that was asked."""

import re

from office.core.messages import Message, ToolCall
from office.core.text import CHINESE
from office.models.local.grammar import A_LIST, SAME_TIME
from office.models.local.grounding.chat import FIGURE, Chat, Limits, evades, name_of
from office.models.local.grounding.reminders import (
    ADDS_ONE,
    KEEPS_THE_OLD,
    OF_AN_OLD_ONE,
    REMIND_OF,
    WHAT_FOR,
    has_asked_when,
    is_in,
    without_the_time,
)
from office.models.local.reading import order_in, own_words, subject, this_turn

POINTS_BACK = (
    r"(?i)\b(?:make|move|push|change|shift|cancel|delete|drop|scrap|remove) (?:it|that(?: one)?)"
    r"(?= (?:to|at|for|back)\b| \d|[,.!]|$)|\btake (?:it|that(?: one)?) off(?=[,.!]|$)"
    r"|(?:^|[，。 ])把?(?:它|[那这]个?)?就?(?:(?:[改换挪]|推迟|提前)[到成为]|(?:删[掉除]?|取消)[它了吧]*$)"
    r"|^(?!.*[那这][个条]).*那就(?:提前|推迟|延后)"
)
BARE_SHIFT = (
    r"(?i)\b(?:make|move|push|shift|bump|bring|postpone) (?:it|that(?: one)?) "
    r"(?:forward|by|(?:\w+ ){0,3}(?:earlier|later|sooner))\b"
    r"|(?:^|[，。 ])就?(?:[帮给]我)?(?:提前|推迟|延后|往[前后][挪推])"
)
TURNS_TO_ANOTHER = r"(?i)\b(?:and|about|for) (?:the|my)\b|\bmy \w|[那这][个条件事]|的提醒|改期|还有"
DONE_TO_THEM = r"(?i)\b\w+ing (?:them|it)\b"
"""After a question about one reminder, "the shop is delivering them" names no other by its verb."""
A_LENGTH = r"[\d一两三四五六七八九十半]+个?(?:天|周|星期|小时|分钟)(?![之以]?[前后])"
NEW_ONE = rf"(?i)\b(?:remind|ping|nudge|tell) me\b.*\b(?:to|about){WHAT_FOR}"
AS_WELL = (
    r"(?i)^\W*(?:oh,? )?(?:and|also|plus)\b.*\b(?:too|as well)(?:[,.!]|$)"
    r"|(?<!我)也(?:要[，。]|要$)|也(?:要?提醒|叫我|喊我|来一|[加设定]一?个)"
)
AND_FOR = rf"(?i)^\W*(?:oh,? )?(?:and|also|plus)\W+to(?! \d| (?:give me|match|allow|leave (?:some )?time)\b){WHAT_FOR}"
"""With its time taken out, as of "and Friday at 2 to return the drill"."""
CHANGES_ONE = (
    r"(?i)\b(?:move|push|change|shift|switch|resched\w+|postpone|cancel|delete|drop|scrap|remove|instead|later|earlier"
    r"|again|(?:my|the|that) (?:\w+ ){0,2}(?:reminder|one))\b|[改换挪推删调延再]|[早晚]一?点|提前|取消|的提醒|那[个条]"
)
SPARES = (
    r"(?i)\b(?:other|keep|leave|except|but|not|after|before|same|all)\b|n['’]t"
    r"|另(?!外[今明后下周])|别的|除了|留|照旧|其[他它余]|[前后]面"
)
HAS_MOVED = r"(?i)(\w+)(?:['’]s| has| have| is| got)?(?: been| now)? (?:switched|moved|changed|shifted|cancell?ed)\b"
SAME_HOUR = r"(?i)\b(?:same (?:time|hour)|keep the (?:same )?time|time (?:has|does|is)(?:n['’]t| not| the same))"
END_OR_PAUSE = r"^(?:until|for|starting|直到|连续|except) |开始$|^除了"
CANCEL_IT = r"(?i)\b(?:cancel|delete|remove|scrap) (?:it|that|the|my)\b|删[掉除了]|取消[掉吧]|提醒[^，。]{0,4}取消"
MOVE_IT = (
    r"(?i)(?:^|[,.;!] |\b(?:please|you|so|just|then) )"
    r"(?:move|push|shift|bump|postpone|bring) (?:it|that|th(?:e|at) reminder)"
    r" (?:back|forward|by|to (?:\d|next|tom|then\b|\w+day))"
    r"|(?:那就|[帮给]我|提醒也?|把它|^|[，。])(?:提前|推迟|延后|往[前后][挪推]|[改挪][到成])到?"
    r"(?:[\d一两三四五六七八九十半今明后上下周晚早]|[那当]天)(?!\w*了(?:\W|$))"
)
ENDS_ONE = (
    r"(?i)\b(?:cancel|delet|remov|scrap|drop|bin|ditch|clear|kill|rid|forget|stop|skip|never|no(?!w)|off)|n['’]t"
    r"|[删撤销消别]|不(?![变动])|[去关停拿清]掉|移除|作废|算了|没用|[完好过关]了"
)
CANNOT = r"(?i)\bcan['’]t\b"
"""It gives the reason for a move, and ends nothing."""
KEEPS_ONE = (
    r"(?i)\b(?:instead|move|make|push|change|set|put|new|another|remind me|rather|but|not|and)\b|n['’]t"
    r"|[改换挪推调别再延]|提前|重新|提醒我|叫我|不[要用][删取]"
)
SEVERAL = (
    r"(?i)\b(?:all|th[eo]se|them|every\w*|each|any\w*|rest|others?|ones|reminders|alarms|also|then|two|three)\b"
    r"|\d.*\d|[全些两俩几另再]|所有|其[他它余]|剩下|清空|三[个条]"
    r"|(?:(?:\b(?:cancel|delete|drop|scrap|remove|bin|move|push|change|shift|make)\b|取消|提前|[删改挪推]).*?){2}"
)
JUST_ONE = (
    r"(?i)\b(?:th(?:e|at|is) (?:\w+ )?(?:reminder|one)|(?:cancel|delete|move) it)\b|[那这][个条]|[，。]提醒[删取]"
)
MOVE_TO = r"(?i)(?:提醒[改挪换调推][到成为]|\b(?:move|change|push|shift) (?:the|my) reminder to )([^,，。;!！]{1,30})"


def second_try(chat: Chat, written: Message) -> Limits | None:
    if chat.messages[-1].text.startswith(SAME_TIME) and len(chat.choices("new time")) > 1 and not written.calls:
        return Limits(only=("move_reminder",)) if evades(written) else None
    for call in written.calls:
        match name_of(call):
            case "move_reminder" | "cancel_reminder" if _answers_when(chat, call):
                return Limits(closed=("move_reminder", "cancel_reminder"))
            case "move_reminder" | "cancel_reminder" if _goes_on_to_another(chat, call):
                return Limits(closed=("move_reminder", "cancel_reminder"))
            case "cancel_reminder" if _is_only_to_stop_later(chat):
                return Limits(only=("move_reminder",), choices={"job": [call.arguments["name"]]})
            case "cancel_reminder" if _is_only_to_move(chat, call):
                return Limits(closed=("cancel_reminder", "set_reminder"))
            case "move_reminder" if _is_to_go(chat, call):
                return Limits(only=("cancel_reminder",))
            case "move_reminder" if later := _moved_to(chat, call):
                return Limits(choices={"new-time": later, "job": [call.arguments["replaces"]]})
            case "move_reminder" | "cancel_reminder" if _asks_for_a_new_one(chat, call):
                return Limits(closed=("move_reminder", "cancel_reminder"))
            case "move_reminder" | "cancel_reminder" if len(written.calls) > 1:
                pass  # the grammar holds each to one that the message names
            case "move_reminder" | "cancel_reminder" if meant := _meant_instead(chat, call) or _named(chat, call):
                return Limits(choices={"job": [meant]})
            case "move_reminder" | "cancel_reminder" if ids := _ids_to_choose_from(chat):
                others = {"move_reminder", "cancel_reminder"} - {name_of(chat.made[-1])}
                return Limits(closed=tuple(others), choices={"job": ids})
    return None


def _goes_on_to_another(chat: Chat, call: ToolCall) -> bool:
    """It has dealt with the one reminder that was spoken of, and starts on the next that it sees."""
    results = [message.text for message in this_turn(chat.messages) if message.role == "tool"]
    steps = zip(map(name_of, chat.made), results, strict=False)
    has_dealt = any(
        name in ("move_reminder", "cancel_reminder") and not text.startswith("Error:") for name, text in steps
    )
    picked = call.arguments.get("replaces") or call.arguments.get("name", "")
    is_unspoken = picked in chat.choices("reminder") and not subject(picked) & subject(chat.newest)
    first = "".join(str(made.arguments.get("replaces") or made.arguments.get("name", "")) for made in chat.made[:1])
    is_about_one = chat.says(JUST_ONE) or bool(subject(first) & subject(chat.newest))
    return has_dealt and is_about_one and is_unspoken and not chat.says(A_LIST, SEVERAL)


def _is_only_to_stop_later(chat: Chat) -> bool:
    """The message's one time is an end, a pause or days off, as in "skip it until Friday"."""
    times = chat.choices("new time")
    start = times[0].rpartition("除了")[2].split()[-1][:2].lower() if len(times) == 1 and times[0] else ""
    is_one = start and re.search(END_OR_PAUSE, times[0]) and start in chat.newest.lower()
    return bool(is_one) and not (chat.made or chat.says("(?i)starting|开始"))


def _is_only_to_move(chat: Chat, call: ToolCall) -> bool:
    """The message moves a reminder, ends none, and names no other that the move could be for."""
    others = [name for name in chat.choices("reminder") if name != call.arguments["name"]]
    names_another = any(subject(name) & subject(chat.newest) for name in others)
    return chat.says(MOVE_IT) and not (re.search(ENDS_ONE, re.sub(CANNOT, "", chat.newest)) or names_another)


def _is_to_go(chat: Chat, call: ToolCall) -> bool:
    """It takes the day by which the person names a reminder for the one to move it to."""
    target, verb = call.arguments["target_time"], re.search(CANCEL_IT, chat.newest)
    is_a_day = verb and target in chat.newest[: verb.start()] and not re.search(r"\d|点", target)
    return bool(is_a_day) and not (chat.made or chat.says(KEEPS_ONE))


def _moved_to(chat: Chat, call: ToolCall) -> list[str]:
    """The one time that follows "move the reminder to", if it took another that the message only mentions."""
    after = re.findall(MOVE_TO, chat.newest)
    times = [time for time in chat.choices("new time") if after and re.search(r"\d|点", time)]
    meant = [time for time in times if is_in(re.findall(r"\S*[\d点]\S*", time)[-1], after[-1])]
    return meant if len(after) == len(meant) == 1 and meant != [call.arguments["target_time"]] else []


def _answers_when(chat: Chat, call: ToolCall) -> bool:
    """It asked when a new reminder is to be, and gives that time to an old one that nobody has spoken of."""
    picked, said = call.arguments.get("replaces") or call.arguments.get("name", ""), f"{chat.before}\n{chat.newest}"
    is_new = re.search(REMIND_OF, chat.before) and not re.search(CHANGES_ONE, said)
    rest = without_the_time(chat, call)
    orders_nothing = len(subject(rest)) < 2 or not any(
        re.search(more, rest) for more in (OF_AN_OLD_ONE, SEVERAL, A_LIST)
    )
    return bool(has_asked_when(chat) and is_new and orders_nothing) and not subject(picked) & subject(said)


def _asks_for_a_new_one(chat: Chat, call: ToolCall) -> bool:
    """Right after one reminder, or told to keep one, it takes the next for a change to the first."""
    rest, keeps = re.subn(KEEPS_THE_OLD, "", without_the_time(chat, call))
    if keeps and re.search(ADDS_ONE, rest) and not re.search(OF_AN_OLD_ONE, rest):
        return True
    if re.search(OF_AN_OLD_ONE, rest) or any(subject(name) & subject(rest) for name in chat.choices("reminder")):
        return False
    follows_one = [name_of(made) for made in chat.made_before[-1:]] == ["set_reminder"]
    return bool(re.search(NEW_ONE, rest)) or (follows_one and bool(chat.says(AS_WELL) or re.search(AND_FOR, rest)))


def _meant_instead(chat: Chat, call: ToolCall) -> str:
    """The one reminder that the message before was about, if this one only points back and another was picked."""
    names, picked = chat.choices("reminder"), call.arguments.get("replaces") or call.arguments.get("name")
    rest = without_the_time(chat, call).replace("that one", "")
    if name_of(call) == "move_reminder":
        rest = re.sub(A_LENGTH, "", rest)
    # A shift may follow a clause that names a reminder in other words, so only its usual slip is overruled: the first.
    is_a_slip = [picked] == names[:1] and chat.says(BARE_SHIFT) and not chat.says(TURNS_TO_ANOTHER, HAS_MOVED)
    if picked not in names or not (is_a_slip or chat.says(POINTS_BACK)) or re.search(f"{FIGURE}|other|另|别的", rest):
        return ""
    answer = "".join(message.text for message in chat.messages[-2:] if message.role == "assistant")
    if [name for name in names if name in answer] == [picked]:
        return ""
    has_asked = [*map(name_of, chat.made_before)] == ["list_reminders"]
    said = re.sub(DONE_TO_THEM, "", chat.newest) if has_asked else chat.newest
    if any(subject(name) & subject(said) for name in names):
        return ""
    just_set = {str(made.arguments.get("message")) for message in chat.messages[-5:] for made in message.calls}
    about = [name for name in names if subject(name) & subject(chat.before) or name in just_set]
    return about[0] if len(about) == 1 and about != [picked] else ""


def _named(chat: Chat, call: ToolCall) -> str:
    """The one reminder that the message names, if it picked one that the chat has no word of."""
    names, picked = chat.choices("reminder"), call.arguments.get("replaces") or call.arguments.get("name")
    if picked not in names or chat.made or re.search(SPARES, re.sub(SAME_HOUR, "", chat.newest)):
        return ""
    if any(subject(picked) & subject(own_words(message)) for message in chat.messages[-3:]):
        return ""
    shared = {name: len(subject(name) & subject(order_in(chat.newest))) for name in names}
    named = [name for name, count in shared.items() if count > 1 or (count and _is_plainly_named(chat, name))]
    return named[0] if len(named) == 1 else ""


def _is_plainly_named(chat: Chat, name: str) -> bool:
    """By all of its words in any order, or by one that is said to have moved.

    Beside a time, which may be what names the reminder, one word says too little.
    """
    parts = re.findall(rf"{CHINESE}|[a-z]{{3,}}", name.casefold())
    is_named = all(part in chat.newest.casefold() for part in parts) or any(
        subject(name) & subject(what) for what in re.findall(HAS_MOVED, chat.newest)
    )
    return is_named and not re.search(r"\d|点", order_in(chat.newest))


def _ids_to_choose_from(chat: Chat) -> list[str]:
    """Told that several have the name, it gives the name again, though the person's day or hour tells them apart."""
    result = chat.messages[-1]
    is_told = result.role == "tool" and result.text.startswith("Error: Several jobs")
    return re.findall(r"(?m)^- \D+#(\d+)", result.text) if is_told and chat.choices("new time") else []
