"""The AI Mirror: a report on a person's own messages, and a talk with their imagined older self.

Every figure is counted. A model only interprets, and what it cannot pin on the evidence is dropped.
"""

import re
from functools import partial
from typing import Annotated

import msgspec
from msgspec import Struct

from office.chat.commands import Asked, Command
from office.chat.nudges import Rule
from office.chat.turn import CHAT, Turn
from office.core.messages import event
from office.core.text import json_in, sentences, shorten
from office.core.words import Phrase
from office.daemon import Office
from office.mirror.history import Said, own_words, speakers
from office.mirror.talks import ENDED, QUIET, Talks
from office.models.base import ModelError, Request, object_schema
from office.pages.page import Card, Quote
from office.pages.shelf import Shelf
from office.toolkit.tool import Result, ToolError, schema_of, tool

USUAL_DAYS = 30
TALK_DAYS = 365
MIN_MESSAGES, MIN_DAYS = 20, 3
MAX_INSIGHTS = 4

INTERPRET = (
    "You help a person see their own habits. From the numbered evidence, write 3 short insights in {language}, "
    'addressed to them as "you". Be kind and specific, and diagnose nothing. Use no figure that the evidence lacks. '
    'Answer only with JSON: {{"insights": [{{"text": "...", "evidence": [1, 4]}}]}}'
)
INSIGHT_SCHEMA = object_schema({"text": schema_of(str), "evidence": schema_of(list[int])})
REPLY_SCHEMA = object_schema({"insights": {"type": "array", "items": INSIGHT_SCHEMA}})

LANGUAGE = Phrase("English", "Chinese")
READING = Phrase("Reading {count:,} of your messages for the report…", "正在阅读你的 {count:,} 条消息，生成报告……")
TOO_LITTLE = Phrase(
    "There is too little to go on: {count:message|messages} on {active:day|days} in the last {days:day|days}. "
    f"An honest report needs {MIN_MESSAGES} messages on {MIN_DAYS} different days.",
    "数据还太少：最近 {days} 天里，你只在 {active} 天发过共 {count} 条消息。"
    f"至少要有 {MIN_DAYS} 天、{MIN_MESSAGES} 条消息，报告才靠得住。",
)
WHICH_IS_YOU = Phrase(
    "Imported chat was left out, because I do not know which speaker you are ({names}). Tell me, and ask again.",
    "导入的聊天记录没有计入，因为我不知道哪位是你（{names}）。告诉我之后可以重新生成。",
)
BEGUN = Phrase(
    f"This is imagined, not a prediction. It ends with /back, or after {QUIET // 60} quiet minutes.",
    f"这只是想象，不是预测。发送 /back 或 {QUIET // 60} 分钟不说话即可结束。",
)
THIN = Phrase(" I know little about you so far, so most of it is made up.", "我对你的了解还很少，所以大部分是虚构的。")
ABOUT_BACK = Phrase("end the talk with your future self", "结束与未来自己的对话")
NO_TALK = Phrase("You are not talking with your future self.", "现在没有在和未来的你对话。")
TALKING = Phrase(
    "You are talking with your imagined self at {age}; /back ends it.",
    "正在与想象中 {age} 岁的你对话，发送 /back 结束。",
)


def plug(office: Office) -> None:
    talks = Talks(office)
    office.toolbox.provide(talks)
    office.toolbox.add(soul_report, future_self)
    office.prompt.sections.append(talks.role)
    office.labels.append(talks.label)
    office.turns.finishers.append(talks.finish)
    office.inbox.listeners.append(lambda person, message: talks.hear(person, message.chat))
    office.commands.add(
        Command("back", ABOUT_BACK, lambda asked: (ENDED if talks.leave(asked) else NO_TALK)(asked.language))
    )
    office.stoppers.append(talks.leave)
    office.status_lines.append(partial(_status, talks))
    office.erasers.append(lambda person, rewrite: talks.erase(person))
    hint = "It analyses the user's habits without data. Call soul_report, which counts them, and go by what it finds."
    office.nudges.rules.append(Rule("habits", partial(_analyses_from_nothing, office, talks), hint, "soul_report"))


def _status(talks: Talks, asked: Asked) -> str:
    talk = talks.open_in(asked.person, asked.chat)
    return TALKING(asked.language, age=talk["age"]) if talk else ""


@tool(profiles=("default",))
def soul_report(
    turn: Turn,
    office: Office,
    shelf: Shelf,
    days: int = USUAL_DAYS,
    speaker: Annotated[str, "The user's name in imported chat, if they gave it"] = "",
) -> Result:
    """A page on the user's own habits, topics and follow-through, counted from their messages of the last days."""
    from office.mirror import report
    from office.mirror.portrait import portray

    days = min(max(days, 1), 3650)
    history, left_out = own_words(office, turn.person, days, speaker), _left_out(office, turn, speaker)
    if not _is_enough(history):
        active = len({said.at.date() for said in history})
        why = TOO_LITTLE(turn.language, count=len(history), active=active, days=days)
        return Result("Too little data.", f"{why}\n{left_out}".strip(), final=True)
    started = READING(turn.language, count=len(history))
    office.outbox.send(turn.person.id, turn.chat, started, kind="progress", key=f"soul-report:{turn.call_id}")
    portrait = portray(history, turn.person.local(office.clock.now()), turn.cancel)
    evidence = report.evidence(portrait, turn.language)
    page = report.page(portrait, _insights(office, turn, evidence), turn.language)
    sent = shelf.publish(turn, page, distilled=True)
    text = f"{sent.text} Sum it up in two sentences, from these findings only:\n{_numbered(evidence)}"
    return Result(text, f"{sent.receipt}\n{left_out}".strip(), sent.deeds, attachments=sent.attachments)


@tool(profiles=("default",))
def future_self(turn: Turn, office: Office, talks: Talks, age: Annotated[int, "0 ends the talk"]) -> Result:
    """Start a talk in which you play the user's older self, at this age."""
    from office.mirror import report
    from office.mirror.portrait import portray

    if age == 0:
        talks.end(turn.session, last_turn=turn.id - 1)
        return Result("The talk is over.", ENDED(turn.language), final=True)
    if not 10 <= age <= 120:
        raise ToolError("age is the age of the older self, from 10 to 120. Ask the user which age they want.")
    if turn.origin != CHAT:
        raise ToolError("Only the user can start this talk, in their chat.")
    history = own_words(office, turn.person, TALK_DAYS)
    if enough := _is_enough(history):
        portrait = portray(history, turn.person.local(office.clock.now()), turn.cancel)
        grounds = _numbered(report.evidence(portrait, turn.language))
    else:
        grounds = "\n".join(f"{said.at.date()}: “{shorten(said.text, 150)}”" for said in history[-8:])
    talks.begin(turn, age, grounds)
    receipt = BEGUN(turn.language) + ("" if enough else THIN(turn.language))
    return Result(f"You are now the user at {age}. Greet your younger self, and bring up one of the facts.", receipt)


def _left_out(office: Office, turn: Turn, name: str) -> str:
    own, others = speakers(office, turn.person, name)
    return WHICH_IS_YOU(turn.language, names=shorten(", ".join(others), 120)) if others and not own else ""


def _is_enough(history: list[Said]) -> bool:
    return len(history) >= MIN_MESSAGES and len({said.at.date() for said in history}) >= MIN_DAYS


def _numbered(evidence: list[Quote]) -> str:
    return "\n".join(f"{number}. {item.text} ({item.source})" for number, item in enumerate(evidence, 1))


class _Insight(Struct):
    text: str
    evidence: list[int] = []


class _Reading(Struct):
    insights: list[_Insight]


def _insights(office: Office, turn: Turn, evidence: list[Quote]) -> list[Card]:
    """Only those that cite real evidence, and hold no figure that it lacks. The report does without a failing model."""
    system = INTERPRET.format(language=LANGUAGE(turn.language))
    request = Request(system, [event(_numbered(evidence))], cancel=turn.cancel, json_schema=REPLY_SCHEMA)
    try:
        text = office.models.ask(turn.person.id, request).message.text
        reading = msgspec.convert(json_in(text), _Reading, strict=False)
    except (ModelError, ValueError):
        return []
    cards = []
    for insight in reading.insights:
        cited = [item for number, item in enumerate(evidence, 1) if number in insight.evidence][:3]
        known = _figures(" ".join(f"{item.text} {item.source}" for item in cited))
        if cited and insight.text.strip() and _figures(insight.text) <= known:
            cards.append(Card(shorten(insight.text, 400), cited))
    return cards[:MAX_INSIGHTS]


def _figures(text: str) -> set[float]:
    return set(map(float, re.findall(r"\d+(?:\.\d+)?", text)))


_OUR_CHATS = r"(?:our|your) (?:\w+ )?(?:conversations|chats|(?:chat|message) history|messages)"
_VERDICT = (
    r"\byou (?:tend to|have a (?:habit of|tendency)|strike me as|come across as|keep (?:putting|postponing|skipping))\b"
    r"|\byou(?: are|['’]re| (?:seem|appear)(?: to be| like)?) (?:\w+ly )?"
    r"(?:someone who|most (?:active|productive|focused)|(?:an? |the (?:kind|type|sort) of )(?!good|kind)[\w -]{0,20}"
    r"(?:person|owl|bird|riser|perfectionist|procrastinator|planner|thinker)\b)"
    rf"|\b(?:the way|from how) you (?:write|talk|work)\b|\bmost of {_OUR_CHATS}"
    rf"|\b(?:your (?:\w+ )?(?:habits|patterns?|personality|tendency|behaviou?r|routine)|{_OUR_CHATS})"
    r" (?:show|suggest|reveal|point)"
    rf"|\b(?:based on|from|looking [\w ]{{2,12}}|judging by|across) {_OUR_CHATS}[^.]{{0,20}}\byou\b"
    r"(?! (?:\w+ed|said|told|can|should|need|have)\b)"
    r"|[你您](?:这个人|是(?:一?个|那种)(?:[^，。]{2,15}的人|夜猫)|是典型的|属于[^，。]{0,8}型|倾向于|给我的印象)"
    r"|[你您](?:的(?:习惯|性格|作息|行为模式)[很比偏是不有]|有[^，。]{1,10}的(?:习惯|倾向)|[聊提问][得到]最多)"
)
_GROUNDS = (
    rf"{_OUR_CHATS}|\byour history|\bi(?:['’]ve| have)? (?:noticed?|observed)\b|\bwhat i(?:['’]ve| have)? see"
    r"|\bover the (?:past|last) (?:\w+ )?(?:day|week|month)|\ba (?:\w+ )?pattern\b"
    r"|(?:根据|从)[^，。]{0,10}(?:对话|聊天|记录)|我(?:发现|[注留]意到|观察到)|看得出"
)
_HABITS = (
    r"\byou(?:['’]re|['’]ve)? (?:seem to|often|usually|always|rarely|mostly|typically|generally|frequently|consistently"
    r"|procrastinate|do your best|been \w+ing)\b(?! (?:need|have|can|must|want|get|pay)\b)"
    r"|\byou [^.,]{1,30} (?:a lot|every day)\b"
    r"|\byour (?:\w+ )?(?:habits?|patterns?|personality|tendency|behaviou?r|sleep schedule|most \w+)\b"
    r"|[你您](?:最近)?(?:[总老]是|经常|常常|往往|通常|平时|一般|很少|习惯|似乎|做事|最[关常爱])(?![需可要得])"
    r"|[你您]的(?:习惯|性格|作息|行为模式)|，[^，。不别]{0,4}(?:很少|总是|经常|容易)|最活跃"
)


def analyses_habits(draft: str) -> bool:
    """A verdict is an analysis. So is a habit with its grounds, or with another. Questions and conditions are not."""
    if not re.search("you|你|您", text := draft[:20_000].lower()):
        return False
    unsure = r"[?？]|\b(?:if|whether|can['’]t|cannot)\b|^when you|如果"
    claims = " ".join(sentence for sentence in sentences(text) if not re.search(unsure, sentence))
    habits = len(re.findall(_HABITS, claims))
    return bool(re.search(_VERDICT, claims) or habits > 1 or (habits and re.search(_GROUNDS, claims)))


def _analyses_from_nothing(office: Office, talks: Talks, turn: Turn, draft: str) -> bool:
    if not analyses_habits(draft) or talks.of(turn):
        return False
    seen = [*office.sessions.window(turn.session), *turn.journal.messages()]
    reported = any(call.name == "soul_report" for message in seen for call in message.calls)
    return not reported and _is_enough(own_words(office, turn.person, USUAL_DAYS))
