"""What the person asks it to remember, or corrects just after that, is saved."""

import re
from difflib import SequenceMatcher

from office.core.messages import Message, ToolCall
from office.core.text import CHINESE
from office.models.local.grounding.chat import (
    DOCUMENT,
    FEW_WORDS,
    FIGURE,
    LOOK_IT_UP,
    QUESTION,
    Chat,
    Limits,
    has_acted,
    name_of,
)
from office.models.local.grounding.reminders import WHEN
from office.models.local.reading import FACT_OPENING, recalled, subject, this_turn

UPDATE_IT = (
    r"\bupdate (?:your (?:notes|memory|records)|what you(?:['’]ve| have) got)\b"
    r"|你(?:那[边里儿])?记的(?:那[个条])?也?(?:改|更新)"
)
UPDATE_THAT = r"(?i)\bupdate (?:that|it)\b|[帮给]我更新"
HAS_LEFT = (
    r"(?i)^\W*(?:(?:no|oh|ah|actually)\W+)?I(?:['’]ve|['’]m| have| am)? "
    r"(?:left there|no longer (?:\w+ )?there|(?:not|don['’]t \w+) there any ?more)[,.;!]"
    r"|^(?:我[调转][到去][^，。]+，)?我?(?:已经)?不在(?:原来)?那[儿里边]?了"
)
"""It opens the message, so "there" is the place in the answer. Further on, it may be one that the message names."""
KEEP_THIS = (
    r"(?i)(?:^|[.;!] |\b(?:please|so) )"
    r"(?:(?:remember|note down|for future reference)[:,]? |make a note(?:[:,]| that| of) )(?!to\b|wh|how\b|me\b)\w"
    r"|\b(?:can|could) you (?:please )?remember that (?:the|my|our|I|we)\b"
    r"|(?:^|[，。！])记(?:住|下|一下)[，：我]|[帮给替]我记(?:住|着|下|一下)(?!来?[了啦])"
    rf"|{UPDATE_IT}"
)
DECLINES = r"(?i)\b(?:don['’]t|do not|no need to) update|(?:不[用要必]|别|无需)你?[帮给替]?我?记"
ANOTHER_ERRAND = (
    r"(?i)\b(?:remind\w*|list|file|calendar|diary|write|translate|suggest|(?:tell|give|show) me)\b"
    r"|提醒|[叫喊]我|闹钟|清单|文件|日[程历记]|写|翻译|推荐|告诉我|什么|啥|是不是|有没有|[吗没呢]\W*$"
)
TAKES_IT_BACK = r"(?i)^\W*(?:no|nope|oops|sorry|actually|wait)[,.!]|不对|[说记搞看]错"
IT_IS = r"(?i)(?:\bit['’]?s |\bi meant |\bmake that |[，。](?:应该)?是)(\d+)(?=[,.!，。！]|$)"
GOES_ON = r"(?i)^\W*(?:(?:oh,? )?(?:and|also|plus)\b|(?:对了，?)?(?:还有|另外))"
WAS_WRONG = r"(?i)\b(?:actually|sorry|meant|wrong|spel\w+|make that)\b|(?<![别要])[说记打写搞]错"
HAS_CHANGED = r"(?i)\b(?:not?|instead|now|chang\w+)\b|n['’]t|[不错改换]|其实|现在|应该"
FROM_NOW_ON = r"(?i)\bfrom now on\b|\b(?:is|changed to|now) \d+(?: now)?[,.!]?$|\bchanged\b|[改换]成|[改换]了"
NO_LONGER = r"(?i)\b(?:not?|longer|former\w*|used|left|was|had|ex)\b|n['’]t|[不没再已前曾原]"
OUT_OF_DATE = (
    r"(?i)^\W*(?:(?:no|nope|oh|ah)\W+)?"
    r"(?:not since|not any ?more|no longer|that(?:['’]s| is) (?:out of date|outdated|wrong))"
    r"|^(?:那是以前|早就?不是|已经不是|不对[，。])"
)
WAS_ONCE = (
    r"(?i)^\W*that(?:['’]s| is| was) (?:last (?:year|term|month)|the old (?:one|address|number))\b"
    r"|^那都?是(?:之前|原来|[旧老]的|去年|上个?(?:学期|月))"
)
"""By itself, this may lead to one more fact of the kind."""
GIVES_NO_OTHER = (
    r"(?i)\b(?:for now|some(?:one|thing|where) else|I (?:meant|told you|asked))\b"
    r"|[谁哪几]|多少|不知道|忘了|我[问说]的是"
)
IS_NOW = r"(?i)\b(?:it|s?he)(?:['’]s| is) (?!not\b|no\b)[^,.]+ now\b|[改换][成到为]\w|现在是\w"
IS_OVER = r"(?i)(?:\b(?:not|no longer|instead of) |不再?[在是用去])([^,.，。]+)"
AN_EXCEPTION = r"(?i)\b(?:only|other|except|on \w+days?)\b|照旧|其[他它余]|只有|(?:周|星期)[一二三四五六日天末]"
OF_A_FACT = ("save_fact", "correct_fact")
SAVING = (*OF_A_FACT, "save_user")


def second_try(chat: Chat, written: Message) -> Limits | None:
    if written.calls and name_of(written.calls[0]) == "correct_fact" and _is_one_more(chat, written.calls[0]):
        return Limits(only=("save_fact",))
    if written.calls and name_of(written.calls[0]) == "correct_fact" and _is_made_up(chat, written.calls[0]):
        return Limits(closed=OF_A_FACT)
    if written.calls and name_of(written.calls[0]) == "save_fact" and (limits := _in_place_of_its_answer(chat)):
        return limits
    if written.calls and name_of(written.calls[0]) == "save_fact" and _updates_one(chat):
        return Limits(only=("correct_fact",))
    if written.calls:
        is_idle = name_of(written.calls[0]) in ("recall", "search_web")
    else:
        is_idle = len(written.text) < FEW_WORDS and not re.search("[?？]", written.text)
    if is_idle and (_is_corrected(chat) or _has_a_new_answer(chat)):
        return Limits(only=("correct_fact",))
    if is_idle and _has_a_new_figure(chat):
        return Limits(only=OF_A_FACT)
    if not _is_asked_for(chat):
        return None
    if written.text in (WHEN("en"), WHEN("zh")) and not chat.choices("new time"):
        return Limits(only=SAVING)
    # "Make a note: dentist on Friday at 3" may well be a reminder.
    return Limits(only=(*SAVING, "set_reminder") if chat.choices("time") else SAVING) if is_idle else None


def is_owed(chat: Chat) -> bool:
    return _is_asked_for(chat) or _is_corrected(chat) or _has_a_new_figure(chat) or _has_a_new_answer(chat)


def _is_asked_for(chat: Chat) -> bool:
    return _wants_nothing_else(chat) and chat.says(KEEP_THIS) and not chat.says(DECLINES)


def _is_corrected(chat: Chat) -> bool:
    """It has just saved a figure, and the person takes it back with another as long."""
    saved = [call.arguments["fact"] for call in chat.made_before[-1:] if name_of(call) in OF_A_FACT]
    if not (saved and _wants_nothing_else(chat) and chat.says(TAKES_IT_BACK)):
        return False
    old = re.findall(r"\d+", saved[0])
    return any(new not in old and len(new) in map(len, old) for new in re.findall(IT_IS, chat.newest))


def _has_a_new_figure(chat: Chat) -> bool:
    """The person says that a figure has changed, of which it has just been shown the old one."""
    if not (_wants_nothing_else(chat) and chat.says(FROM_NOW_ON) and (new := {*re.findall(r"\d+", chat.newest)})):
        return False
    about = [] if chat.says(DECLINES) else recalled(chat.messages[-1:])
    about = [line for line in about if len(subject(line) & subject(chat.newest)) > 1]
    return any((old := {*re.findall(r"\d+", line)}) and new - old for line in about)


def _in_place_of_its_answer(chat: Chat) -> Limits | None:
    """Told that its answer is out of date, it keeps both facts. The old one is no longer before it."""
    earlier = chat.messages[: -len(this_turn(chat.messages)) - 1]
    answer = subject("".join(message.text for message in earlier[-1:] if message.role == "assistant"))
    is_outdated = chat.says(OUT_OF_DATE) or (chat.says(WAS_ONCE) and chat.says(IS_NOW))
    is_to_update = chat.says(UPDATE_THAT) and chat.says(HAS_LEFT) and not chat.says(DECLINES)
    if not (answer and (is_outdated or is_to_update)) or has_acted(chat):
        return None
    facts = {line for line in recalled(chat.messages) if re.match(FACT_OPENING, line)}
    if sum(answer <= subject(fact) for fact in facts) == 1:
        return Limits(only=("correct_fact",))
    return Limits(only=("recall",)) if not chat.made and "recall" in chat.choices("tool") else None


def _has_a_new_answer(chat: Chat) -> bool:
    """The person calls the fact that it answered from out of date, and says what holds now."""
    is_told = _wants_nothing_else(chat) and chat.says(IS_NOW) and not chat.says(DECLINES, GIVES_NO_OTHER)
    return is_told and _in_place_of_its_answer(chat) == Limits(only=("correct_fact",))


def _updates_one(chat: Chat) -> bool:
    """The person asks for an update, says what is no longer so, and it has been shown the one fact that has that."""
    if not (_wants_nothing_else(chat) and chat.says(f"(?i){UPDATE_IT}")) or chat.says(AN_EXCEPTION):
        return False
    over = subject(" ".join(re.findall(IS_OVER, chat.newest)))
    facts = {line for line in recalled(chat.messages[-1:]) if re.match(FACT_OPENING, line)}
    return len(facts) == 1 and len(over & subject(*facts)) > len(over) / 3


def _is_one_more(chat: Chat, call: ToolCall) -> bool:
    """It takes a further fact for a correction of the one that it has just saved, which would then be lost."""
    saved = [made.arguments["fact"] for made in chat.made_before if name_of(made) in OF_A_FACT]
    old, new = (re.sub(FACT_OPENING, "", call.arguments[key]) for key in ("replaces", "fact"))
    is_respelled = chat.says(WAS_WRONG) and SequenceMatcher(None, old, new).ratio() >= 0.5
    corrects = is_respelled or (subject(old) & subject(new) and chat.says(WAS_WRONG, HAS_CHANGED))
    return call.arguments["replaces"] in saved and chat.says(GOES_ON) and not corrects


def _is_made_up(chat: Chat, call: ToolCall) -> bool:
    """Shown a fact, it replaces that with words of which the person wrote none. It may have reworded a figure."""

    def stems(text: str) -> set[str]:
        return {word[:4] for word in re.findall(rf"{CHINESE}|\d+|[a-z]+", text.casefold())}

    new = stems(re.sub(FACT_OPENING, "", call.arguments["fact"])) - stems(call.arguments["replaces"])
    said = f"{chat.before}\n{chat.newest}"
    is_reworded = any(map(str.isdigit, new)) and re.search(FIGURE, said)
    is_over = re.search(NO_LONGER, call.arguments["fact"]) and not re.search(NO_LONGER, call.arguments["replaces"])
    return bool(new) and not (new & stems(said) or is_reworded or is_over)


def _wants_nothing_else(chat: Chat) -> bool:
    return not (chat.made or chat.says(QUESTION, ANOTHER_ERRAND, DOCUMENT, LOOK_IT_UP))
