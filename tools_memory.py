"""Memory in the person's hands: its tools, /memory and /forget."""

import re
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import Annotated

from memory import Memory
from office.chat.commands import Asked, Command, Handover
from office.chat.nudges import Rule
from office.chat.people import Person
from office.chat.turn import Turn
from office.core.messages import Message, ToolCall, event
from office.core.text import shorten
from office.core.words import Phrase
from office.daemon import Office
from office.recall import notes
from office.recall.forgetting import TOOL, Plan
from office.recall.records import Item
from office.recall.terms import terms
from office.recall.traces import MARK
from office.toolkit.profiles import USUAL
from office.toolkit.tool import Result, ToolError, tool

RECALLED, SHOWN, MAX_HITS = 8, 20, 50
BACKUP_DAYS = 7

NONE_REPLACED = "Saved, but it replaced nothing. Only if one of these has changed, call again with that as replaces:"

REMEMBERED = Phrase("✓ Remembered: {fact}", "✓ 已记住：{fact}")
INSTEAD = Phrase(" (instead of: {old})", "（取代：{old}）")
AFTER_OUTSIDE_TEXT = Phrase("remember this, after reading outside text: {fact}", "在读过外部内容之后记住：{fact}")
ERASE = Phrase(
    "erase “{query}” for good, with every copy of it and my replies about it:",
    "永久删除“{query}”，包括它的所有副本和我的相关回复：",
)
KINDS = {"fact": Phrase("Fact", "事实"), "message": Phrase("Message", "消息"), "note": Phrase("Note", "笔记")}
PROMISED = Phrase("- Reminder or step, which loses its words: {text}", "- 提醒或步骤（内容会被清除）：{text}")
SPARED = Phrase("- Stays, though it shares a word: {text}", "- 保留（只是有相同的词）：{text}")
ONLY_COPIES = Phrase("- {count:passage|passages} in our chats", "- 聊天中的 {count} 处内容")
MORE = Phrase("- and {count} more", "- 另有 {count} 条")
NO_MATCH = Phrase(
    "Nothing that I keep matches that. Try the words that were used; /memory shows what I know.",
    "没有找到匹配的内容。请换成当时用过的词；发送 /memory 可查看我记得什么。",
)
FORGOTTEN = Phrase(
    "✓ Forgotten, along with this request. Earlier backups are not touched: the nightly ones expire after "
    "{days} days, by {day}. Backups made by hand, files that you sent or had me write, and the chat app's own "
    "history stay.",
    "✓ 已彻底忘记，这条请求也一并删除。之前的备份不受影响：每晚的自动备份会在 {days} 天内（{day} 前）过期。"
    "手动备份、你发来或让我写的文件，以及聊天软件自己的记录仍会保留。",
)
UNFINISHED = Phrase(
    "⚠ Some copies could not be erased yet. I keep trying until they are; the log has the cause.",
    "⚠ 有些副本暂时无法删除。我会持续重试，原因已写入日志。",
)
COMPACTED = Phrase("✓ Moved {count:section|sections} into memory/topics/", "✓ 已将 {count} 个段落移到 memory/topics/")
SHORTEN = Phrase("shorten {names}, after reading outside text.", "在读过外部内容之后精简 {names}。")
KNOWN = Phrase("What I know:", "我记得的事：")
NONE_KNOWN = Phrase("I have no such facts yet.", "目前还没有这样的事实。")
SINCE = Phrase("- {fact} (since {day})", "- {fact}（{day} 起）")
SOURCE = Phrase("  - from “{said}”", "  - 来自“{said}”")
BEFORE = Phrase("  - until {day}: {fact}", "  - {day} 之前：{fact}")
ADVICE = Phrase("/memory WORDS searches, and /forget TEXT erases.", "发送 /memory 关键词 可搜索，/forget 内容 可删除。")
OFF = Phrase("Memory is switched off (memory.enabled).", "记忆功能已关闭（memory.enabled）。")
NOT_FORGOTTEN = Phrase(
    "⚠ In fact nothing was erased. /forget TEXT does that.", "⚠ 实际上并没有删除。发送 /forget 内容 才会删除。"
)

ASKS_TO_FORGET = (
    r"(?im)(?:^|[,.!] |\b(?:please|just|you(?: can| to)?) )(?:forget|erase|wipe) [^,.!?]{0,40}"
    r"\b(?:my|our|i|me|code|password|number|address)\b"
    r"|(?:[请你]|帮我)忘记我|(?:^|[，。请你 ]|帮我)(?:忘掉我|忘[记了]我[^，。]*吧"
    r"|把[^，。]{1,40}忘[了掉记]了?(?:吧|[。！]|$)|别再?记着)"
)
"""Something of the person's own: "forget it" and "forget the poem" are only "never mind"."""
SAYS_FORGOTTEN = (
    r"(?i)\bi(?:['’]ll| will) (?:just |now )?forget|\bi (?:won['’]t|will not|(?:will )?no longer) (?:keep|remember)"
    r"|(?:\bi(?:['’]ve| have)|\bconsider (?:it|that)|\b(?:it|that)(?:['’]s| is)|^\W*(?:\w+\W+)?) ?(?:forgotten|erased)"
    r"|(?:^(?=已|忘掉了)|好的?，|我)[都就]?(?:已经?|会)?(?:(?:把[^，。]{1,20})?忘[掉记了]|不会?再记)"
)


@tool(everyday=True, effect="store", profiles=(*USUAL, "voice"))
def remember(
    turn: Turn, memory: Memory, fact: str, replaces: Annotated[str, "The old fact, if it changed"] = ""
) -> Result:
    """Save a lasting fact about the user."""
    if turn.journal.read_outside:
        turn.require_approval(AFTER_OUTSIDE_TEXT(turn.language, fact=fact))
    old = memory.corrected(turn.person, replaces, fact, turn) if replaces else None
    new = memory.remember(turn.person, fact, old, turn)
    receipt = REMEMBERED(turn.language, fact=new.text)
    if old is None or old.id == new.id:
        close = memory.facts_like(turn.person, replaces) if replaces and not old else []
        others = [f"- {item.text}" for item in close if item.id != new.id][:RECALLED]
        return Result("\n".join([NONE_REPLACED, *others]) if others else "Saved.", receipt, ("saved", "changed"))
    was = _with_speaker(turn.person, old)
    return Result(f"Saved, in place of: {was}", receipt + INSTEAD(turn.language, old=was), ("saved", "changed"))


@tool(everyday=True, profiles=(*USUAL, "voice"))
def recall(turn: Turn, memory: Memory, query: str) -> str:
    """Search saved facts and past chats."""
    lines = memory.recall(turn.person, query, RECALLED)
    return (
        "\n".join(["[Data, with when it was said.]", *lines]) if lines else "Nothing found. Try other words, or say so."
    )


@tool(profiles=("default", "group", "voice"))
def forget(turn: Turn, memory: Memory, query: Annotated[str, "The few words that name it"]) -> Result:
    """Erase something from memory and chat history for good. The user is asked first."""
    if turn.granted and query == MARK:  # a crash came after the request itself was erased
        done = memory.forgetting.finish()
    else:
        plan = memory.forgetting.plan(turn.person, query) if terms(query) else None
        if plan is None or (plan.is_empty and not turn.granted):
            return Result("Nothing matches.", NO_MATCH(turn.language), final=True)
        # Talk that has matched since the person was asked is what they meant too. A new reminder may not be.
        shown = "\n".join(turn.granted)
        if not turn.granted or any(shorten(text, 160) not in shown for text in plan.promised[:SHOWN]):
            turn.require_approval(_preview(turn.person, plan))
        done = memory.forgetting.erase(turn.person, plan)
    if not done:
        return Result("Not finished.", UNFINISHED(turn.language), final=True)
    expiry = turn.person.local(turn.journal.messages()[-1].time) + timedelta(BACKUP_DAYS)
    receipt = FORGOTTEN(turn.language, days=BACKUP_DAYS, day=expiry.date())
    return Result("Forgotten.", receipt, ("changed",), final=True)


@tool(profiles=(*USUAL, "voice"))
def search_memory(turn: Turn, query: str, scope: notes.Scope = "all") -> str:
    """Find exact text in the notes (long) and diaries (daily)."""
    if not query.strip():
        raise ToolError("query is empty. Give the text to look for.")
    hits = list(islice(notes.search(turn.workspace, query, scope), MAX_HITS + 1))
    more = ["[There are more. Use a longer query.]"] if len(hits) > MAX_HITS else []
    return "\n".join([*hits[:MAX_HITS], *more]) or "No note holds that text. For past chats, use recall."


@tool()
def compact_memory(turn: Turn, force: Annotated[bool, "Even if it is short"] = False) -> Result:
    """Move long sections of MEMORY.md into topic files."""
    return _compact(turn, ["MEMORY.md"], force)


@tool()
def compact_guides(turn: Turn, force: Annotated[bool, "Even if they are short"] = False) -> Result:
    """Move long sections of SOUL.md and AGENT.md into topic files."""
    return _compact(turn, ["SOUL.md", "AGENT.md"], force)


def _compact(turn: Turn, names: list[str], force: bool) -> Result:
    if turn.journal.read_outside:
        turn.require_approval(SHORTEN(turn.language, names=", ".join(names)))
    moved = [topic for name in names for topic in notes.compact(turn.workspace, name, force)]
    if not moved:
        return Result("Nothing was moved: " + ("no section is long." if force else "it is short. force moves anyway."))
    return Result(f"Moved to: {', '.join(moved)}", COMPACTED(turn.language, count=len(moved)), ("changed", "saved"))


def _preview(person: Person, plan: Plan) -> str:
    language = person.language
    lines = [
        f"- {KINDS[item.kind](language)}, {person.day(item.time)}: {shorten(_with_speaker(person, item), 160)}"
        for item in plan.items
    ]
    lines += [f"- {KINDS['note'](language)}: {shorten(line, 160)}" for line in plan.notes]
    promised = [PROMISED(language, text=shorten(text, 160)) for text in plan.promised]
    lines = _first(lines, person) + _first(promised, person) or [ONLY_COPIES(language, count=plan.copies)]
    lines += _first([SPARED(language, text=shorten(texts[0], 160)) for texts in plan.spared], person)
    return "\n".join([ERASE(language, query=shorten(plan.traces.query, 160)), *lines, ""])


def _with_speaker(person: Person, item: Item) -> str:
    return f"{item.speaker}: {item.text}" if person.role == "group" and item.speaker else item.text


def _first(lines: list[str], person: Person) -> list[str]:
    return lines[:SHOWN] + ([MORE(person.language, count=len(lines) - SHOWN)] if len(lines) > SHOWN else [])


def plug(office: Office, memory: Memory | None) -> None:
    office.toolbox.add(remember, recall, forget, search_memory, compact_memory, compact_guides)
    show, erase = partial(_show, memory), partial(_ask_to_forget, office, memory)
    office.commands.add(
        Command("memory", Phrase("what I know about you", "查看我记得什么"), show, "[WORDS]", slow=True),
        Command("forget", Phrase("erase something for good", "永久删除某件事"), erase, "TEXT"),
    )
    if memory:
        hint = "It says that something is forgotten, but it is still in memory. Call forget now."
        office.nudges.rules.append(Rule("forgotten", _only_says_it_forgets, hint, TOOL, NOT_FORGOTTEN))


def _only_says_it_forgets(turn: Turn, draft: str) -> bool:
    if not re.search(SAYS_FORGOTTEN, draft):
        return False
    asked = "\n".join(message.text[:2000] for message in turn.journal.said())
    return bool(re.search(ASKS_TO_FORGET, asked)) and not any(record.deeds for record in turn.journal.records())


def _show(memory: Memory | None, asked: Asked) -> str:
    if memory is None:
        return OFF(asked.language)
    person, language = asked.person, asked.language
    facts = memory.records.facts(person.id)
    if asked.argument:
        matches = memory.search(person, asked.argument, 5 * SHOWN)
        facts = [match.item for match in matches if match.item.kind == "fact" and memory.is_relevant(match)]
    lines = _first([_describe(memory, person, fact) for fact in facts[:SHOWN]] + [""] * len(facts[SHOWN:]), person)
    heading = KNOWN(language) if facts else NONE_KNOWN(language)
    return "\n".join([heading, *lines, "", memory.status(asked), ADVICE(language)])


def _describe(memory: Memory, person: Person, fact: Item) -> str:
    """A fact, since when it is known, the message that it came from, and what it replaced."""
    language = person.language
    lines = [SINCE(language, fact=_with_speaker(person, fact), day=person.day(fact.time))]
    lines += [SOURCE(language, said=shorten(message.text, 80)) for message in memory.sources(person, fact)[:1]]
    for old in memory.history(person, fact)[:3]:
        lines.append(BEFORE(language, day=person.day(old.replaced_at or 0), fact=old.text))
    return "\n".join(lines)


def _ask_to_forget(office: Office, memory: Memory | None, asked: Asked) -> str | Handover:
    """A turn that opens with the tool's call, so that no model is asked."""
    if memory is None:
        return OFF(asked.language)
    call = Message("assistant", "", "event", [ToolCall(TOOL, {"query": asked.argument})])
    session = office.sessions.of(asked.person.id, asked.chat)
    return Handover(
        office.turns.start(session, event("[The user sent /forget.]"), call, origin=TOOL, sender=asked.sender)
    )
