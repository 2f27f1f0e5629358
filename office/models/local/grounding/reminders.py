"""The right reminder is set, moved or cancelled, and only its receipt tells when it is."""

import re

from office.core.messages import Message, ToolCall
from office.core.text import CHINESE
from office.core.words import Phrase
from office.models.local.grammar import A_LIST, SAME_TIME
from office.models.local.grounding.chat import DEMURS, FIGURE, KEEP, Chat, Limits, evades, name_of
from office.models.local.reading import order_in, own_words, pieces, subject, this_turn

WHEN = Phrase("When shall I remind you?", "要在什么时间提醒你？")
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
WHAT_FOR = r"(?! (?:be|(?:do )?(?:it|that|this))\b) \w|(?:提醒|叫|喊)我(?!就[行好可]|一[下声]\W*$|这[个事件])\w\w"
SAYS_WHAT_FOR = rf"(?i)\b(?:to|about|so|for){WHAT_FOR}"
THE_SAME = r"(?i)\b(?:again|same|snooze|too|as well)\b|再(?:提醒|叫|喊)(?!我\w{6})|一[次遍]|同样|也"
MAY_POINT = rf"(?i)\b(?:it|th(?:at|is|em|ose)|ones?|also)\b|{CHINESE}"
"""It may point to an old reminder. In Chinese, that takes no word at all."""
NEW_ONE = rf"(?i)\b(?:remind|ping|nudge|tell) me\b.*\b(?:to|about){WHAT_FOR}"
REMIND_OF = (
    r"(?i)\bremind(?: me|er)\b.*\b(?:to|about) (?!be\b|do\b|it\b|th(?:at|is)\b|some|a thing)\w"
    r"|提醒我?(?![我一下吧好可行呗吗个件事点些明今后周每])\w\w"
)
AS_WELL = (
    r"(?i)^\W*(?:oh,? )?(?:and|also|plus)\b.*\b(?:too|as well)(?:[,.!]|$)"
    r"|(?<!我)也(?:要[，。]|要$)|也(?:要?提醒|叫我|喊我|来一|[加设定]一?个)"
)
AND_FOR = rf"(?i)^\W*(?:oh,? )?(?:and|also|plus)\W+to(?! \d| (?:give me|match|allow|leave (?:some )?time)\b){WHAT_FOR}"
"""With its time taken out, as of "and Friday at 2 to return the drill"."""
KEEPS_THE_OLD = (
    r"(?i)\b(?:keep|leave) (?:the|my|that) (?:\w+ )?(?:one|reminder)|\b(?:one|reminder) stays|照旧|不[变动]|保留"
)
ADDS_ONE = r"(?i)\b(?:add|another|second|too(?! \w)|as well|also remind)\b|也(?:要?提醒|[叫喊]我)|[再也][加设定来]"
OF_AN_OLD_ONE = (
    r"(?i)\b(?:instead|actually|rather|no|not|never|stop|move|push|change|make|cancel|delete|drop|scrap|remove"
    r"|switch|shift|earlier|later|done|sorry|meant)\b|n['’]t|[改换挪推删别不错]|调[到成]|提前|取消|算了|还是|[早晚]一?点"
)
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
ASKS_FOR_ONE = (
    r"(?i)(?:^|[,.;!] |(?:\d|\d ?[ap]m|day|ongoing): |\b(?:please|can you|could you|so) )"
    r"(?:(?:remind|ping|nudge|wake) me (?!of\b)"
    r"|set (?:a reminder|an alarm))|(?:提醒|叫醒?|喊)我(?!了)"
)
NO_REQUEST = (
    r"(?i)\b(?:wh(?:at|ich|o|en|ere|y)|how|if|did|stop|not?|never|used to|thanks?|translat\w+)\b|n['’]t|[\"“「]"
    r"|什么|怎么|[哪谁啥别没谢]|不(?!然)|如果|翻译|[他她妈爸婆公儿师板友事][^，。]{0,8}[叫喊醒]我|[了过]吗"
)
A_FURTHER_ONE = r"(?i)(?:[.,;!] (?:oh,? )?(?:and|also|then)\b|[。，；！](?:另外|还有|顺便|然后))[^.。；;]+"
ASKS_AT_ONCE = r"(?i)\b(?:and|also|then|please) remind me (?!is\b)|(?:提醒|叫|喊)我\w"
SO_MANY = r"(?i)(?:(?P<two>\b(?:two|2)|两)|\b(?:three|3)|三)(?: (?:reminders|alarms)\b|[个条](?:提醒|闹钟))"
END_OR_PAUSE = r"^(?:until|for|starting|直到|连续|except) |开始$|^除了"
CANCEL_IT = r"(?i)\b(?:cancel|delete|remove|scrap) (?:it|that|the|my)\b|删[掉除了]|取消[掉吧]|提醒[^，。]{0,4}取消"
MOVE_IT = (
    r"(?i)(?:^|[,.;!] |\b(?:please|you|so|just|then) )"
    r"(?:move|push|shift|bump|postpone|bring) (?:it|that|th(?:e|at) reminder)"
    r" (?:back|forward|by|to (?:\d|next|tom|then\b|\w+day))"
    r"|(?:那就|[帮给]我|提醒也?|把它|^|[，。])(?:提前|推迟|延后|往[前后][挪推]|[改挪][到成])到?"
    r"(?:[\d一两三四五六七八九十半今明后上下周晚早]|[那当]天)(?!\w*了(?:\W|$))"
)
MOVE_THERE = r"(?i)\breminder\W+(?:move|shift|change) to\b"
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
ONLY_A_CALL = (
    r"(?i)\b(?:remind|ping|nudge|wake) me\b(?:(?! (?:of|about|with) )[^,.?!])*? to (?:(?! and at |if | when )[^,.?!])+"
    r"|(?:提醒|叫醒?|喊)我(?:[去查搜看](?:(?!告诉|发给?我)[^，。])*)?|到[点时]\w{0,4}说一声"
)
"""With what the person is then to do, even if that is to look something up."""
WANTS_A_REPORT = (
    r"(?i)\b(?:(?:tell|send|give|let) me|wh(?:at|ether)|if|unless|with|summar\w+|report|look|search|check|find|see|get"
    r"|weather|forecast|news)\b|告诉我|发给?我|[汇播]报|总结|如果|要是|的话|[查搜看价率吗几]|天气|新闻|会不会|多少|什么"
    r"|比分|气温|空气|路况|指数|限行"
)
AS_IF_SET = r"(?i)\breminder|提醒"
MOCK_REMINDER = r"(?:notify|remind|alarm|timer|sleep|at )"
MOVE_TO = r"(?i)(?:提醒[改挪换调推][到成为]|\b(?:move|change|push|shift) (?:the|my) reminder to )([^,，。;!！]{1,30})"
RETELLS = r"(?i)\b(?:set (?:for|to)|moved|(?:re)?scheduled|remind\w*)\b|提醒|[改挪推调定]到|设[置定为]"
A_TIME = r"(?i)\d(?::\d\d| ?[ap]\.?m\b|st\b|nd\b|rd\b|th\b|[点号日])|\bat \d"
ANOTHER_DEED = r"(?i)\b(?:cancel|delet|remov|saved|noted)|取消|删|记[住下]"
ITEM_END = r"[,.;!?，。；！？\n再]|\bthen\b|然后|顺便"
A_REMINDER = r"(?i)\breminder\b|提醒$"
SENTENCE = r"(?s).+?(?:[.!?]\s+(?![a-z])|[。！？\n]\s*|$)"
"""Unlike `sentences`, it keeps the space that follows, and does not end at the "p.m." of "6 p.m. on Monday"."""


def second_try(chat: Chat, written: Message) -> Limits | None:
    if is_owed(chat) and (_stands_in(chat, written.calls[0]) if written.calls else _passes_it_off(written)):
        return Limits(only=("set_reminder", "move_reminder"))
    if chat.messages[-1].text.startswith(SAME_TIME) and len(chat.choices("new time")) > 1 and not written.calls:
        return Limits(only=("move_reminder",)) if evades(written) else None
    if not written.calls and evades(written) and (times := _further_one_owed(chat) or _rest_of_the_count(chat)):
        return Limits(only=("set_reminder",), choices={"time": times})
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
            case "look_up_later" if len(written.calls) == 1 and _is_only_a_call(chat):
                return Limits(only=("set_reminder",))
            case "set_reminder" if name := _move_left_open(chat, call):
                return Limits(only=("move_reminder",), choices={"job": [name]})
            case "set_reminder" if _is_to_be_moved(chat, call):
                return Limits(only=("move_reminder",), choices={"job": [call.arguments["message"]]})
            case "set_reminder" if _copies_an_old_one(chat, call):
                return Limits(choices={"word": pieces(chat.newest)})
            case "set_reminder" if words := _beside_the_time(chat, call):
                return Limits(choices={"word": words})
            case "set_reminder" if _forgets_what_for(chat, call):
                return Limits(choices={"word": pieces(chat.before)})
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


def is_owed(chat: Chat) -> bool:
    """The person has just asked to be reminded, and said when."""
    asks = not chat.made and chat.says(ASKS_FOR_ONE) and not chat.says(NO_REQUEST)
    return asks and any(_is_in(time.split()[-1][-3:], chat.newest) for time in chat.choices("time"))


def was_just_set(chat: Chat) -> bool:
    result = chat.messages[-1]
    return result.role == "tool" and chat.made[-1].name == "schedule" and not result.text.startswith("Error:")


def without_retelling(text: str) -> str:
    """In its own words for a receipt, it gets the weekday or the hour wrong."""

    def retells(sentence: str) -> bool:
        return bool(
            re.search(RETELLS, sentence) and re.search(A_TIME, sentence) and not re.search(ANOTHER_DEED, sentence)
        )

    return "".join(sentence for sentence in re.findall(SENTENCE, text) if not retells(sentence)).strip()


def is_padding(chat: Chat, call: ToolCall, step: list[ToolCall]) -> bool:
    """Once it has begun a further line, it fills that with a time that it has used, and nothing new to say."""
    if name_of(call) != "set_reminder":
        return False
    earlier = [made.arguments for made in step[: step.index(call)] if name_of(made) == "set_reminder"]
    twins = [subject(made["message"]) for made in earlier if made["target_time"] == call.arguments["target_time"]]
    words, calls_itself_one = re.subn(A_REMINDER, "", call.arguments["message"])
    if not (twins and calls_itself_one):
        return False
    clauses = [subject(clause) for clause in re.split(rf"{A_LIST}|{ITEM_END}", f"{chat.before}\n{chat.newest}")]
    is_of_one = subject(words) and any(subject(words) | twin <= clause for twin in twins for clause in clauses)
    return bool(is_of_one) or not any(map(str.isalpha, words))


def _is_in(words: str, text: str) -> bool:
    """A time is offered without the stops of "a.m.", and without the spaces around figures in Chinese."""
    return re.sub("[ .]", "", words) in re.sub("[ .]", "", text)


def _further_one_owed(chat: Chat) -> list[str]:
    """The time of a reminder that a later sentence asks for, if it would stop after the first deed."""
    further = re.search(A_FURTHER_ONE, chat.newest)
    if not (further and chat.made) or any(call.name == "schedule" for call in chat.made):
        return []
    is_plain = re.search(ASKS_AT_ONCE, further[0]) and not re.search(NO_REQUEST, further[0])
    times = [time for time in chat.choices("time") if _is_in(time.split()[-1], further[0])]
    return times if is_plain and not re.search(OF_AN_OLD_ONE, further[0]) else []


def _rest_of_the_count(chat: Chat) -> list[str]:
    """The times that are left, if the person has counted the reminders and it stops short of them."""
    counted, times = re.search(SO_MANY, chat.newest), chat.choices("time")
    set_for = [call.arguments["target_time"] for call in chat.made if name_of(call) == "set_reminder"]
    is_as_many = counted and len(times) == (2 if counted["two"] else 3)
    return [time for time in times if time not in set_for] if is_as_many and set_for and was_just_set(chat) else []


def _passes_it_off(written: Message) -> bool:
    """In a few words, or at any length by speaking of the reminder as if it were set."""
    return evades(written) or bool(re.search(AS_IF_SET, written.text) and not re.search(DEMURS, written.text))


def _stands_in(chat: Chat, call: ToolCall) -> bool:
    """In place of the reminder, it saves a fact or makes up a command."""
    if name_of(call) == "run_shell":
        return bool(re.match(MOCK_REMINDER, call.arguments["command"]))
    return name_of(call) == "save_fact" and not chat.says(KEEP)


def _is_only_a_call(chat: Chat) -> bool:
    rest, calls = re.subn(ONLY_A_CALL, "", chat.newest)
    return bool(calls) and not re.search(WANTS_A_REPORT, rest)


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
    meant = [time for time in times if _is_in(re.findall(r"\S*[\d点]\S*", time)[-1], after[-1])]
    return meant if len(after) == len(meant) == 1 and meant != [call.arguments["target_time"]] else []


def _move_left_open(chat: Chat, call: ToolCall) -> str:
    """It asked where to move a reminder to, and takes the answer for a second one of that name."""
    tried = [made.arguments["replaces"] for made in chat.made_before[-1:] if name_of(made) == "move_reminder"]
    has_failed = [message.text.startswith("Error:") for message in chat.messages if message.role == "tool"][-1:] == [
        True
    ]
    name = call.arguments["message"]
    return name if tried == [name] and name in chat.choices("reminder") and has_failed and not chat.made else ""


def _is_to_be_moved(chat: Chat, call: ToolCall) -> bool:
    """Told to move a reminder, it sets a second one of that name."""
    name = call.arguments["message"]
    is_named = name in chat.choices("reminder") and bool(subject(name) & subject(chat.newest))
    return is_named and chat.says(MOVE_THERE) and not (chat.made or chat.says(ADDS_ONE, KEEPS_THE_OLD, ASKS_FOR_ONE))


def _copies_an_old_one(chat: Chat, call: ToolCall) -> bool:
    """It takes the first reminder that it sees for the words of a new one."""
    what, rest = subject(call.arguments["message"]), _without_the_time(chat, call)
    own = [what - old for old in map(subject, chat.choices("reminder")) if len(what & old) > len(what) / 2]
    if all(words & subject(chat.before) for words in own):
        return False
    answers = any(message.role == "assistant" and message.text[-1:] in ("?", "？") for message in chat.messages[-2:])
    if what & subject(f"{chat.before}\n{rest}" if answers else rest) or chat.says(THE_SAME):
        return False
    is_unspoken = not any(what & subject(own_words(message)) for message in chat.messages)
    size, is_exact = len(subject(rest)), call.arguments["message"] in chat.choices("reminder")
    has_its_own = size > 5 or (size > 2 and is_exact and len(chat.said) == 1 and not chat.says(ADDS_ONE, MAY_POINT))
    return (size > 1 and bool(re.search(SAYS_WHAT_FOR, rest))) or (has_its_own and is_unspoken)


def _beside_the_time(chat: Chat, call: ToolCall) -> list[str]:
    """The message's other words, if it took the time for what the reminder is about."""
    what, rest = call.arguments["message"], _without_the_time(chat, call)
    when = call.arguments["target_time"]
    starts, of_the_time = ({word[:3] for word in subject(text)} for text in (what, when))  # "fri" is "Friday"
    retells_it = re.search(r"\d", what) and starts and starts <= of_the_time and not subject(what) & subject(rest)
    return pieces(rest) if ((what and what in when) or retells_it) and len(subject(rest)) > 2 else []


def _has_asked_when(chat: Chat) -> bool:
    return any(message.text in (WHEN("en"), WHEN("zh")) for message in chat.messages[-2:-1])


def _answers_when(chat: Chat, call: ToolCall) -> bool:
    """It asked when a new reminder is to be, and gives that time to an old one that nobody has spoken of."""
    picked, said = call.arguments.get("replaces") or call.arguments.get("name", ""), f"{chat.before}\n{chat.newest}"
    is_new = re.search(REMIND_OF, chat.before) and not re.search(CHANGES_ONE, said)
    rest = _without_the_time(chat, call)
    orders_nothing = len(subject(rest)) < 2 or not any(
        re.search(more, rest) for more in (OF_AN_OLD_ONE, SEVERAL, A_LIST)
    )
    return bool(_has_asked_when(chat) and is_new and orders_nothing) and not subject(picked) & subject(said)


def _forgets_what_for(chat: Chat, call: ToolCall) -> bool:
    """Having asked when, it words the reminder from the answer, though the request said what it is for."""
    if not _has_asked_when(chat) or subject(call.arguments["message"]) & subject(chat.before):
        return False
    return bool(re.search(REMIND_OF, chat.before)) and not chat.says(SAYS_WHAT_FOR)


def _asks_for_a_new_one(chat: Chat, call: ToolCall) -> bool:
    """Right after one reminder, or told to keep one, it takes the next for a change to the first."""
    rest, keeps = re.subn(KEEPS_THE_OLD, "", _without_the_time(chat, call))
    if keeps and re.search(ADDS_ONE, rest) and not re.search(OF_AN_OLD_ONE, rest):
        return True
    if re.search(OF_AN_OLD_ONE, rest) or any(subject(name) & subject(rest) for name in chat.choices("reminder")):
        return False
    follows_one = [name_of(made) for made in chat.made_before[-1:]] == ["set_reminder"]
    return bool(re.search(NEW_ONE, rest)) or (follows_one and bool(chat.says(AS_WELL) or re.search(AND_FOR, rest)))


def _meant_instead(chat: Chat, call: ToolCall) -> str:
    """The one reminder that the message before was about, if this one only points back and another was picked."""
    names, picked = chat.choices("reminder"), call.arguments.get("replaces") or call.arguments.get("name")
    rest = _without_the_time(chat, call).replace("that one", "")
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


def _without_the_time(chat: Chat, call: ToolCall) -> str:
    """Its parts may stand apart in the message."""
    parts = ["[ .]?".join(map(re.escape, part)) for part in call.arguments.get("target_time", "").split()]
    return re.sub("|".join(rf"(?<![a-z]){part}(?![a-z])" for part in parts), "", chat.newest)
