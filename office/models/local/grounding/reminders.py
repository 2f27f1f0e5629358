"""A reminder that is asked for is set, in the right words, and only its receipt tells when it is."""

import re

from office.core.messages import Message, ToolCall
from office.core.text import CHINESE
from office.core.words import Phrase
from office.models.local.grammar import A_LIST
from office.models.local.grounding.chat import DEMURS, KEEP, Chat, Limits, evades, name_of
from office.models.local.reading import own_words, pieces, subject

WHEN = Phrase("When shall I remind you?", "要在什么时间提醒你？")
WHAT_FOR = r"(?! (?:be|(?:do )?(?:it|that|this))\b) \w|(?:提醒|叫|喊)我(?!就[行好可]|一[下声]\W*$|这[个事件])\w\w"
SAYS_WHAT_FOR = rf"(?i)\b(?:to|about|so|for){WHAT_FOR}"
THE_SAME = r"(?i)\b(?:again|same|snooze|too|as well)\b|再(?:提醒|叫|喊)(?!我\w{6})|一[次遍]|同样|也"
MAY_POINT = rf"(?i)\b(?:it|th(?:at|is|em|ose)|ones?|also)\b|{CHINESE}"
"""It may point to an old reminder. In Chinese, that takes no word at all."""
REMIND_OF = (
    r"(?i)\bremind(?: me|er)\b.*\b(?:to|about) (?!be\b|do\b|it\b|th(?:at|is)\b|some|a thing)\w"
    r"|提醒我?(?![我一下吧好可行呗吗个件事点些明今后周每])\w\w"
)
KEEPS_THE_OLD = (
    r"(?i)\b(?:keep|leave) (?:the|my|that) (?:\w+ )?(?:one|reminder)|\b(?:one|reminder) stays|照旧|不[变动]|保留"
)
ADDS_ONE = r"(?i)\b(?:add|another|second|too(?! \w)|as well|also remind)\b|也(?:要?提醒|[叫喊]我)|[再也][加设定来]"
OF_AN_OLD_ONE = (
    r"(?i)\b(?:instead|actually|rather|no|not|never|stop|move|push|change|make|cancel|delete|drop|scrap|remove"
    r"|switch|shift|earlier|later|done|sorry|meant)\b|n['’]t|[改换挪推删别不错]|调[到成]|提前|取消|算了|还是|[早晚]一?点"
)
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
MOVE_THERE = r"(?i)\breminder\W+(?:move|shift|change) to\b"
ANOTHER_THAT_DAY = (
    r"(?i)(?:^|[,.;!] )(?:(?:ok(?:ay)?|oh|thanks|and|also|plus|please|can you|could you|add|set) )*"
    r"another one (?:on )?(?:that|the same) day\b"
)
"""It opens its clause. In "they gave me another one that day", it is no reminder."""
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
    if not written.calls and evades(written) and (times := _further_one_owed(chat) or _rest_of_the_count(chat)):
        return Limits(only=("set_reminder",), choices={"time": times})
    for call in written.calls:
        match name_of(call):
            case "look_up_later" if len(written.calls) == 1 and _is_only_a_call(chat):
                return Limits(only=("set_reminder",))
            case "move_reminder" if chat.says(ANOTHER_THAT_DAY) and not chat.says(OF_AN_OLD_ONE):
                return Limits(closed=("move_reminder",))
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
    return None


def is_owed(chat: Chat) -> bool:
    """The person has just asked to be reminded, and said when."""
    asks = not chat.made and chat.says(ASKS_FOR_ONE) and not chat.says(NO_REQUEST)
    return asks and any(is_in(time.split()[-1][-3:], chat.newest) for time in chat.choices("time"))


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


def is_in(words: str, text: str) -> bool:
    """A time is offered without the stops of "a.m.", and without the spaces around figures in Chinese."""
    return re.sub("[ .]", "", words) in re.sub("[ .]", "", text)


def _further_one_owed(chat: Chat) -> list[str]:
    """The time of a reminder that a later sentence asks for, if it would stop after the first deed."""
    further = re.search(A_FURTHER_ONE, chat.newest)
    if not (further and chat.made) or any(call.name == "schedule" for call in chat.made):
        return []
    is_plain = re.search(ASKS_AT_ONCE, further[0]) and not re.search(NO_REQUEST, further[0])
    times = [time for time in chat.choices("time") if is_in(time.split()[-1], further[0])]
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
    what, rest = subject(call.arguments["message"]), without_the_time(chat, call)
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
    what, rest = call.arguments["message"], without_the_time(chat, call)
    when = call.arguments["target_time"]
    starts, of_the_time = ({word[:3] for word in subject(text)} for text in (what, when))  # "fri" is "Friday"
    retells_it = re.search(r"\d", what) and starts and starts <= of_the_time and not subject(what) & subject(rest)
    return pieces(rest) if ((what and what in when) or retells_it) and len(subject(rest)) > 2 else []


def has_asked_when(chat: Chat) -> bool:
    return any(message.text in (WHEN("en"), WHEN("zh")) for message in chat.messages[-2:-1])


def _forgets_what_for(chat: Chat, call: ToolCall) -> bool:
    """Having asked when, it words the reminder from the answer, though the request said what it is for."""
    if not has_asked_when(chat) or subject(call.arguments["message"]) & subject(chat.before):
        return False
    return bool(re.search(REMIND_OF, chat.before)) and not chat.says(SAYS_WHAT_FOR)


def without_the_time(chat: Chat, call: ToolCall) -> str:
    """Its parts may stand apart in the message."""
    parts = ["[ .]?".join(map(re.escape, part)) for part in call.arguments.get("target_time", "").split()]
    return re.sub("|".join(rf"(?<![a-z]){part}(?![a-z])" for part in parts), "", chat.newest)
