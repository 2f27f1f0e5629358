"""An answer is looked for where it is: in memory, in a file or on the web."""

import re

from msgspec.structs import replace

from office.core.messages import Message, ToolCall
from office.core.text import CHINESE
from office.core.words import Language, Phrase
from office.models.local.grammar import A_LIST, OPEN, OTHER_LANGUAGE, READ, REMINDER_WORD
from office.models.local.grounding.chat import DOCUMENT, KEEP, LOOK_IT_UP, QUESTION, Chat, Limits, name_of, unread
from office.models.local.grounding.files import ALSO_WRITES, CORRECT, PUTS_IN
from office.models.local.grounding.moves import CANCEL_IT, MOVE_IT
from office.models.local.grounding.reminders import WHEN
from office.models.local.reading import FACT_OPENING, last_step, pieces, recalled, subject

ASKS_OF_THEMSELVES = (
    r"(?i)\b(?:wh(?:at|ich|o|ere|en)|how (?:old|many|much))\b[^.,?]*\b(?:my|our|I|we)\b"
    r"|[我咱][^，。？]*(?:什么|[哪谁啥几]|多[少大])"
)
ASKS_OF_THEIR_OWN = (
    r"(?i)\bwh(?:at|ich|o|ere|en)\b(?: \w+){0,3}(?:(?:['’]s| is| was| are| were) (?:my|our)|(?: am| was| did) I"
    r"|(?: are| were| did) we)\b|来着|我(?:跟你|和你)?(?:说|讲|提|告诉)过"
)
DO_YOU_REMEMBER = (
    r"(?i)(?<!how do )(?:(?<!can )|(?=\w+ remember (?:wh|how)))\b(?:you|u) remember (?!.*\bif I tell\b)"
    r"(?:(?:wh\w+|how)\b[^.!?]*\b(?:I|we|my|our)|my|our)\b[^.!]*$"
    r"|(?:^|[你您还，。])记(?:不记)?得(?:我|咱)[^，。]*(?:什么|[哪谁啥几吗嘛么]|多[少大])\W*$"
)
"""After "can you", only a question word shows that it is not being asked to save something."""
AT_A_LOSS = (
    r"(?i)^[^.,!。，！]*[?？]$|\b(?:don['’]t|do not) (?:know|have|recall|remember)\b"
    r"|不(?:知道|清楚|记得)|没有?(?:记录|告诉)"
)
IS_WHEN = r"是(?:\w{0,4}几[点号]|(?:什么|啥)时[候间]|哪天|周几|星期几)"
DO_YOU_REMIND = r"\b(?:when|wh(?:at|ich) (?:time|days?|date)) (?:do|will|are) you (?:going to )?remind(?:ing)? me\b"
ASKS_AGAIN = r"(?:什么|[啥几哪谁多])\w{0,6}来着[呢啊呀]?\W*$"
ASKS_OF_A_REMINDER = (
    r"(?i)\b(?:when|what time|did I|have I|is there)\b[^.,?]*\breminder\b"
    r"|\bI set a reminder\b(?!.*\b(?:need|another|too|also)\b)"
    r"[^.?]*\b(?:wh(?:ich|at) (?:day|time|date)|(?:remember|recall|think|forget) when)\b"
    rf"|{DO_YOU_REMIND}"
    r"|(?:是不是|有没有)[^，。？]*提醒|提醒(?:现在)?[是在设定的]{0,3}(?:几[点月号]|(?:什么|啥)时[候间]|哪天)"
    rf"|{IS_WHEN}提醒(?:我|\W*$)|^(?!.*(?:取消|提前|[删改挪推])).*提醒.*[，。 ][定设]的{IS_WHEN}"
)
WHICH_TIME = (
    rf"(?i)(?:^\W*(?:when|what time)(?:['’]s| is)\b|{IS_WHEN}|^\W*{DO_YOU_REMIND})"
    r"(?:(?!\b(?:move|push|make|change|cancel|delete) (?:it|that)\b|[改挪推删]|提前|取消)[^?？,，.。])*\W*$"
)
"""Nothing follows the question, so no new reminder and no change is asked for."""
HAS_SET_ONE = r"(?i)(?<!did )(?<!have )(?<!if )\bI set a reminder\b"
MAY_WANT_ONE = (
    r"(?i)\b(?:if|add|also|another|new|one|set|make|move|push|change|remind me|else|otherwise"
    r"|resched\w*|postpone|delay|shift|bump|earlier|later|create|second)\b|[再加设没改挪推换延调]|提前|另外|还有|[叫喊醒]我"
)
ONLY_ASKS = rf"(?i)\b(?:when|what time|set|again|are|will|going)\b|{IS_WHEN}|来着|提醒我?|[我的]|那个"
NOT_BY_ITS_WORDS = r"(?i:\b(?:next|first|last)\b)|[下上第]一[个条]|\b[A-Z]{2}\b"
"""It is picked by its place in the list, or by a word as short as "TV", which `subject` passes over."""
OTHER_REMINDERS = Phrase("Other reminders: {count}.", "另有 {count} 个提醒。")
THE_USER, ITS_OPENING = r"(?i)user|用户", r"^(?:The user(?:['’]s)? |用户(?!名)的?)"
CURRENT = r"(?i)\b(?:today|tomorrow|now|price|news|weather|latest)\b|[今明][天日]|现在|最新|价|新闻|天气"
NOT_ONLY_CHINESE = r"[A-Za-z]|\d\.\d|外[文网]"
THEIR_CITY = r"(?im)^\W*(?:city|城市)[:：](.+)"
BLANK = r"\[[^\]]+\]"
OF_A_FILE = ("read_file", "change_file", "add_to_file")
CLOCK = r"(?<![\d:])\d\d?:[0-5]\d(?![\d:])"
ANOTHER_SPEAKER = r"(?<![:：\s])\s*\n\n(?:(?P<user>User|用户)[:：]|\w{2,3}[:：](?=[^\n]{0,10}谢谢))"
THE_USER_S_TURN = r"(?<![:：\s])\s*\n\nuser: .*\s*$"
"""What is left of a made-up chat once it has been stopped at its own next turn."""
AN_ASIDE = r"(?<=[.!。！])\s*\n\n\[([^\]\n]+\.)\]$"
"""A sentence in the brackets that only the system uses."""
THANKS = r"(?i)thank|谢"
WANTS_A_DIALOGUE = r"(?i)\b(?:dialog|conversation|script|draft|write|reply|example|translat)|对话|写|回复|例|译"
GIVES_A_TIME = (
    r"(?i)\d|[一二两三四五六七八九十]点(?![也都儿])|[今明后每]天|(?:周|星期)[一二三四五六日天]"
    r"|\b(?:\w+day|tomorrow|noon)\b"
)
WANTS_OTHER_WORDS = r"(?i)\b(?:should|best|better|translate)\b|[较最]好|合适|建议|应该|翻译"
SHORT_ANSWER, MOST_CLOCKS = 200, 40
RECKON = (
    r"(?i)\b(?:should|need to|have to|leave|arrive|get there|before|after|earl|late|zone|(?:my|our|local) time|how"
    r"|end|finish|over)|结束|出发|出门|提前|之[前后]|时[区差]|北京时间|多[少久]|[该得]几点"
)
"""The answer may be a time that has to be worked out."""
OTHER_TIMES = (
    r"(?i)(?<![\d:])\d\d?(?:\.\d\d| ?[ap]\.?m\b)|\b(?:noon|midday|midnight|hours?|hrs?|min\w*|utc|gmt|[ecmp][sd]?t)\b"
    r"|[\d一二两三四五六七八九十]点|小时|分钟|[半午]夜|中午"
)
"""What it read has times that a grammar of clocks would leave out."""


def second_try(chat: Chat, written: Message) -> Limits | None:
    if not written.calls and (clocks := _clocks_found(chat, written.text)):
        return Limits(choices={"clock": clocks})
    if not written.calls and _guesses_at_a_reminder(chat, written.text):
        return Limits(only=("list_reminders",))
    if written.text in (WHEN("en"), WHEN("zh")) and _has_listed(chat) and _only_asks_when(chat):
        return Limits(closed=("set_reminder", "move_reminder", "cancel_reminder", "recall", "search_web"))
    if not written.calls and _asks_of_their_own(chat) and re.search(AT_A_LOSS, written.text):
        return Limits(only=("recall", "list_reminders"))
    if not written.calls and _answers_from_nothing(chat, written.text):
        return Limits(only=("recall",))
    for call in written.calls[:1]:
        match name_of(call):
            case "recall" | "search_web" if _asks_after_a_reminder(chat) and not _may_need_the_web(chat, call):
                return Limits(only=("list_reminders",))
            case "move_reminder" | "cancel_reminder" if _asks_after_a_reminder(chat) and chat.says(WHICH_TIME):
                return Limits(only=("list_reminders",))
            case "move_reminder" | "cancel_reminder" if _is_only_about_a_file(chat):
                return Limits(only=OF_A_FILE)
            case "recall" | "search_web" as name if _was_just_tried(chat, call):
                return Limits(closed=(name,))
            case "recall" | "search_web" if _passes_over_a_file(chat, call):
                return Limits(closed=("recall", "search_web"), only=() if chat.made else OF_A_FILE)
            case "search_web" if _searches_for_a_memory(chat, call) or _has_a_blank(chat, call):
                return Limits(closed=("search_web",))
            case "search_web" if _may_be_remembered(chat, call):
                return Limits(only=("recall",))
            case "search_web" if _is_translated(chat, call):
                return Limits(only=("search_web",), choices={"word": _words_to_search_by(chat)})
            case "save_fact" if chat.says(QUESTION, ASKS_AGAIN) and _is_an_answer(chat, call):
                return Limits(closed=("save_fact",))
            case "correct_fact" if call.arguments["fact"] == call.arguments["replaces"]:
                return Limits(closed=("correct_fact",))
    return None


def is_owed(chat: Chat) -> bool:
    return _asks_of_their_own(chat) or _asks_after_a_reminder(chat) or _tests_its_memory(chat)


def without_made_up_turns(chat: Chat, answer: str) -> str:
    """Having answered, most often from what it read, it goes on to write what the system or a person says back."""
    if "```" not in answer and not chat.says(WANTS_A_DIALOGUE) and "user: " not in chat.messages[-1].text:
        answer = re.sub(THE_USER_S_TURN, "", answer)
    if chat.messages[-1].role == "tool" and not chat.says(WANTS_A_DIALOGUE) and (aside := re.search(AN_ASIDE, answer)):
        answer = answer if aside[1] in chat.messages[-1].text else answer[: aside.start()]
    turn = re.search(ANOTHER_SPEAKER, answer)
    if not turn or chat.messages[-1].role != "tool" or chat.says(WANTS_A_DIALOGUE):
        return answer
    is_retold = re.search(THE_USER if turn["user"] else THANKS, chat.messages[-1].text)
    return answer if is_retold else answer[: turn.start()]


def only_what_was_asked(chat: Chat, listing: str, language: Language) -> str:
    """The model passes on the whole list. It is cut only to a name that has every word which the question turns on."""
    if not (chat.says(ASKS_OF_A_REMINDER) and chat.says(WHICH_TIME)) or chat.says(A_LIST, NOT_BY_ITS_WORDS):
        return listing
    words = subject(re.sub(ONLY_ASKS, " ", chat.newest))
    lines, names = listing.splitlines(), [name for name in chat.choices("reminder") if words and words <= subject(name)]
    asked = [line for line in lines if any(name in line for name in names)]
    others = len(lines) - len(asked)
    return "\n".join([*asked, "", OTHER_REMINDERS(language, count=others)]) if asked and others > 1 else listing


def in_the_person_s_words(chat: Chat, call: ToolCall) -> ToolCall:
    """Having copied a recalled line for its query, date and all, it answers from that line, whatever was asked."""
    query = call.arguments["query"] if name_of(call) == "recall" else ""
    is_copied = re.match(r"\d{4}-\d\d-\d\d ", query) and query[:10] not in chat.newest
    return replace(call, arguments={"query": chat.newest}) if is_copied and _is_recalled(chat, query) else call


def without_the_user(chat: Chat, call: ToolCall) -> ToolCall:
    """What is to be forgotten must match word for word, and the person never called themselves "the user"."""
    if call.name == "forget" and isinstance(words := call.arguments.get("query"), str) and not chat.says(THE_USER):
        return replace(call, arguments={"query": re.sub(ITS_OPENING, "", words)})
    return call


def _asks_of_their_own(chat: Chat) -> bool:
    """It may not hand such a question back before it has looked."""
    return not chat.made and "recall" in chat.choices("tool") and chat.says(ASKS_OF_THEIR_OWN)


def _tests_its_memory(chat: Chat) -> bool:
    return not chat.made and "recall" in chat.choices("tool") and chat.says(DO_YOU_REMEMBER)


def _answers_from_nothing(chat: Chat, answer: str) -> bool:
    """Asked whether it remembers, it answers without looking, in words that stand nowhere before it."""
    seen = "\n".join([chat.system, *(message.text for message in chat.messages[:-1]), *recalled(chat.messages)])
    words = subject(answer) - subject(chat.newest)
    was_said = words & subject("\n".join(chat.said))
    return _tests_its_memory(chat) and not was_said and len(words & subject(seen)) < len(words) / 2


def _guesses_at_a_reminder(chat: Chat, answer: str) -> bool:
    """It is shown only their names. It knows a time only from a result that is still in the window."""
    if not _asks_after_a_reminder(chat) or chat.says(WANTS_OTHER_WORDS):
        return False
    if answer in (WHEN("en"), WHEN("zh")) and not chat.says(WHICH_TIME, HAS_SET_ONE):  # "did I set one? If not, do"
        return False
    results = "\n".join(message.text for message in chat.messages if message.role == "tool")
    has_seen_it = any(name in results for name in _reminders_named(chat))
    return not has_seen_it and bool(re.search(GIVES_A_TIME, answer) or re.search(AT_A_LOSS, answer))


def _has_listed(chat: Chat) -> bool:
    return list(map(name_of, chat.made)) == ["list_reminders"]


def _only_asks_when(chat: Chat) -> bool:
    return chat.says(WHICH_TIME) or (_asks_of_one_that_is_set(chat) and not chat.says(MAY_WANT_ONE))


def _asks_of_one_that_is_set(chat: Chat) -> bool:
    return chat.says(ASKS_OF_A_REMINDER) and bool(_reminders_named(chat))


def _reminders_named(chat: Chat) -> list[str]:
    return [name for name in chat.choices("reminder") if subject(name) & subject(chat.newest)]


def _clocks_found(chat: Chat, answer: str) -> list[str]:
    """The times of day that it has just read, if it gives one that stands nowhere in the chat."""
    if chat.messages[-1].role != "tool" or name_of(chat.made[-1]) not in ("search_web", "read_file", "open_link"):
        return []
    known = _on_the_dial("\n".join(message.text for message in chat.messages))
    is_made_up = _on_the_dial(answer) - known and len(answer) < SHORT_ANSWER and not chat.says(RECKON)
    found = chat.messages[-1].text
    clocks = list(dict.fromkeys(re.findall(CLOCK, found)))[:MOST_CLOCKS]
    return clocks if is_made_up and len(clocks) > 1 and not re.search(OTHER_TIMES, found) else []


def _on_the_dial(text: str) -> set[tuple[int, int]]:
    return {(int(clock[:-3]) % 12, int(clock[-2:])) for clock in re.findall(CLOCK, text)}


def _was_just_tried(chat: Chat, call: ToolCall) -> bool:
    made = chat.messages[-2].calls if chat.messages[-1].role == "tool" else []
    return any((earlier.name, earlier.arguments) == (call.name, call.arguments) for earlier in made)


def _passes_over_a_file(chat: Chat, call: ToolCall) -> bool:
    """It looks elsewhere for one of the person's files, or when it owes a change to the file that it has just read."""
    last = last_step(chat.messages)[0]
    is_only_about_it = unread(chat) and not chat.says(LOOK_IT_UP, PUTS_IN, KEEP, ALSO_WRITES)
    if is_only_about_it or (chat.owes_call and last in (READ, OPEN)):
        return True
    asked = chat.newest if call.name == "recall" and last is None else call.arguments["query"]
    return any(name in chat.choices("file") for name in re.findall(DOCUMENT, asked))


def _is_only_about_a_file(chat: Chat) -> bool:
    """The message asks for a change to one, and has no word of a reminder."""
    follows_one = any("reminder" in name_of(call) for call in chat.made_before)
    is_a_change = bool(unread(chat)) and chat.says(CORRECT) and not follows_one
    return is_a_change and not (chat.says(REMINDER_WORD, CANCEL_IT, MOVE_IT, A_LIST) or _reminders_named(chat))


def _searches_for_a_memory(chat: Chat, call: ToolCall) -> bool:
    """It has been shown the answer, and would give that to a search engine."""
    query = call.arguments["query"]
    return _is_recalled(chat, query) and bool(subject(query) - subject(chat.newest)) and not chat.says(LOOK_IT_UP)


def _has_a_blank(chat: Chat, call: ToolCall) -> bool:
    """Asked for a name in what it has found, it searches for "[store name]"."""
    has_searched = "search_web" in map(name_of, chat.made_before)
    return has_searched and any(blank not in chat.newest for blank in re.findall(BLANK, call.arguments["query"]))


def _is_translated(chat: Chat, call: ToolCall) -> bool:
    """In putting a Chinese question into English, it swaps a place for another, or adds one that nobody named."""
    query = call.arguments["query"]
    if chat.made or not chat.says(CHINESE) or re.search(CHINESE, query) or chat.says(OTHER_LANGUAGE, NOT_ONLY_CHINESE):
        return False
    return len(subject(query) - subject("\n".join(message.text for message in chat.messages))) > 1


def _words_to_search_by(chat: Chat) -> list[str]:
    """The person's own, what was recalled or answered for them, and their city."""
    answer = [message.text for message in chat.messages[-2:] if message.role == "assistant"]
    known = [*re.findall(THEIR_CITY, chat.system), *recalled(chat.messages[-1:]), *answer]
    return pieces("\n".join([*known, chat.before, chat.newest]))


def _is_an_answer(chat: Chat, call: ToolCall) -> bool:
    """The fact has come from memory just now, and not from the person."""
    if list(map(name_of, chat.made)) == ["recall"]:
        return not chat.says(KEEP)
    return _is_recalled(chat, call.arguments["fact"])


def _is_recalled(chat: Chat, text: str) -> bool:
    words = subject(text)
    return any(words and words <= subject(line) for line in recalled(chat.messages[-1:]))


def _asks_after_a_reminder(chat: Chat) -> bool:
    """Memory does not hold reminders, so it would report that there is none."""
    return not chat.made and _asks_of_one_that_is_set(chat)


def _may_need_the_web(chat: Chat, call: ToolCall) -> bool:
    return name_of(call) == "search_web" and chat.says(LOOK_IT_UP, WANTS_OTHER_WORDS)


def _may_be_remembered(chat: Chat, call: ToolCall) -> bool:
    """The person asks about their own life. If memory has nothing, the web is open at the next step."""
    if chat.made or chat.says(LOOK_IT_UP) or "recall" not in chat.choices("tool"):
        return False
    words = subject(call.arguments["query"])
    facts = [line for line in recalled(chat.messages[-1:]) if re.match(FACT_OPENING, line)]
    if len(words) > 2 and any(words <= subject(fact) for fact in facts) and not chat.says(CURRENT):
        return True
    is_near = any(subject(line) & subject(chat.newest) for line in recalled(chat.messages[-1:]))
    return chat.says(ASKS_OF_THEIR_OWN) or (is_near and chat.says(ASKS_OF_THEMSELVES))
