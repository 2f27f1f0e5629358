"""Puts a request to a small model in the way that it does best: by example, in short forms, under a grammar.

Given JSON schemas, a 3B model fills in arguments that nobody asked for, converts times wrongly, and often says that a
thing is done in place of doing it. Here every answer starts as a form (`forms.py`) or as `reply:`, the examples show
each of them, and `grammar.py` leaves it only what makes sense. What it writes comes back as ordinary tool calls.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from office.core.loose_json import Json
from office.core.messages import Message
from office.core.text import CHINESE
from office.core.words import Language, Phrase
from office.core.workspace import GUIDES
from office.models.base import Reply, Request, Watcher
from office.models.local import days, forms, newcomer
from office.models.local.forms import DONE, FORMS, REPLY, Form, form_of
from office.models.local.grammar import REMINDER_WORD, grammar, passed_on
from office.models.local.grounding import (
    amounts,
    characters,
    charts,
    edits,
    facts,
    files,
    look_alikes,
    lookups,
    moves,
    reminders,
    strays,
    sums,
    tables,
)
from office.models.local.grounding.chat import DEMURS, Chat, Limits, has_acted, has_only_failed
from office.models.local.newcomer import SAVE_USER
from office.models.local.reading import last_step, this_turn
from office.models.provider import Provider
from office.models.schemas import portable_name, portable_tools

EXAMPLES = Path(__file__).with_name("examples")
TRIES = 4
CHECKS = (
    charts.second_try,
    files.second_try,
    edits.second_try,
    amounts.second_try,
    moves.second_try,
    look_alikes.second_try,
    reminders.second_try,
    facts.second_try,
    lookups.second_try,
    strays.second_try,
    sums.second_try,
)
MENDS = (
    characters.as_written,
    characters.as_listed,
    edits.only_the_changed_line,
    edits.with_its_label,
    files.only_what_is_new,
    files.with_every_item,
    files.with_the_date,
    lookups.in_the_person_s_words,
    lookups.without_the_user,
    tables.as_in_the_table,
    charts.with_the_old_figures,
    charts.by_the_week,
)
"""Slips in a call that need no second try."""
WITHHOLDS = (
    files.is_owed,
    amounts.is_owed,
    charts.is_owed,
    reminders.is_owed,
    facts.is_owed,
    lookups.is_owed,
    sums.is_owed,
    reminders.was_just_set,
    has_only_failed,
)
"""Where one of these holds, its words may be withdrawn, and so are not streamed."""
DRAW = FORMS["draw_chart"]
ROLES = {"User": "user", "You": "assistant", "Result": "tool"}
OPENING = "You act for the user by writing commands. Nothing happens without one."
ANSWERS = (
    f"{REPLY} plain words, for chat, advice, writing and what you know already",
    f"{DONE}: all is done, and the user has been shown the result",
)
AFRESH = "Those were examples, with other people. Your own user's chat starts here. Answer with commands as above."
STOPS = [
    f"\n{REPLY}",
    f"\n{DONE}",
    "\n[Now:",
    "\n[Remind",
    "\n[Recalled",
    "\n[Use ",
    "\n[Outside text",
    "[System",
    "\n# 20",
    "\n# Memory",
    "\n# COMMANDS\n",
    f"\n{OPENING}",
    *(f"\n# {name}" for name in GUIDES),
    "![",
]
"""It is starting on another answer or message, its own instructions, a made-up aside, or minutes of base64."""
ITS_OWN_TURN = "\n\nassistant: "
"""A further stop, unless a dialogue was asked for."""
FORM_IN_PROSE = rf'(?m)^\W*(?:{"|".join(FORMS)})\(\w+="'
"""It began to talk when it meant to act."""
ONLY_THANKS = r"(?i)(?:\W|ha|lol|thanks?(?: you)?|cheers|nice|great|哈|谢|多|不错|[你啦了])+"
"""After a false claim it has to act. But here nothing was asked for, so whatever it did would be wrong."""
AGREES = r"(?i)^(?:ok(?:ay)?|sure|of course|got it|will do)\b|\bI(?:['’]ll| will)\b|^(?:好[的，。]|行|没问题|收到)|我会"

DID_NOT_WORK = Phrase("I have changed nothing. Could you put it another way?", "我没有做任何改动，能换个说法吗？")
DRAWN = Phrase("There you go.", "画好了。")


class Steering:
    def __init__(self, request: Request) -> None:
        self._request, self._afterword = _without_asides(request)
        self._chat = Chat(self._request)
        self._newest = self._chat.newest
        self._language: Language = "zh" if re.search(CHINESE, self._newest) else "en"
        offered = portable_tools(request.tools)
        known = {*(tool["name"] for tool in offered), *request.choices("tool")}
        self._forms = [form for form in FORMS.values() if form.tool in known]
        self._tools = [tool for tool in offered if tool["name"] not in {form.tool for form in self._forms}]
        # One language at a time: among Chinese examples it translates an English speaker's words, and wrongly.
        # It goes by the whole window, so that the prefix seldom changes.
        examples = _examples("zh" if re.search(CHINESE, "".join(self._chat.said)) else "en", self._forms)
        more = [tool["description"] for tool in offered if tool["name"] == "use_tools"]
        listing = [OPENING, *(form.listing for form in self._forms), *ANSWERS, *more]
        self.prefix = [_said("system", *listing), *examples, _said("system", request.system, *self._others(), AFRESH)]
        """What changes least comes first, so that a new guide or tool leaves the examples as they were read."""

    def complete(self, provider: Callable[[Json], Provider]) -> Reply:
        messages, has_saved = newcomer.without_what_is_apart(self._request.messages)
        request = replace(self._request, messages=messages)
        if request.owes_call and re.fullmatch(ONLY_THANKS, self._newest[:80]):
            return self._ask(provider, request, [], [])
        if SAVE_USER in self._forms and not has_saved and newcomer.introduces_themselves(request, self._newest):
            reply = self._ask(provider, replace(request, owes_call=True), [SAVE_USER], [])
            if newcomer.saved_by(reply.message):
                return replace(reply, message=newcomer.set_apart(reply.message))
        reply = self._ask(provider, request, self._forms, self._tools)
        if (saved := newcomer.saved_by(reply.message)) is None or (saved and not has_saved):
            message = newcomer.correcting(reply.message, request.system, self._newest)
            if message.calls or not saved:
                return replace(reply, message=message)
        # It made all of that up, or it is saved already, which it is now shown.
        return self._ask(provider, self._request, [form for form in self._forms if form is not SAVE_USER], self._tools)

    def _ask(
        self, provider: Callable[[Json], Provider], request: Request, offered: list[Form], tools: list[Json]
    ) -> Reply:
        limits, chat, prose = Limits(), Chat(request), None
        may_be_withdrawn = any(check(chat) for check in WITHHOLDS)
        watcher = _OnlyProse(request.watcher) if request.watcher and not may_be_withdrawn else None
        for _ in range(TRIES):
            shown = request.messages[: len(request.messages) - limits.is_afresh * len(this_turn(request.messages))]
            shown = [structs.replace(message, text=message.text.replace(limits.unseen, "")) for message in shown]
            body = {
                "messages": [*self.prefix, *map(_shown, days.with_the_days(chat, shown))],
                "grammar": grammar(request, offered, tools, self._newest, limits.choices),
                "stop": STOPS if chat.says(lookups.WANTS_A_DIALOGUE) else [*STOPS, ITS_OWN_TURN],
            }
            reply = provider(body).complete(replace(request, tools=[], watcher=watcher))
            text, message = reply.message.text, self.read(reply.message)
            if text.startswith(REPLY) and re.search(FORM_IN_PROSE, text) and not request.owes_call:
                request, prose = replace(request, owes_call=True), message
                continue
            if prose and message.text == reminders.WHEN(self._language) and _had_only_run_on(chat, prose.text):
                message = prose
            narrower = next(filter(None, (check(Chat(request), message) for check in CHECKS)), None)
            if narrower is None or narrower == limits:
                break
            limits = narrower
            offered = [form for form in offered if form.name not in limits.closed]
            if only := [form for form in offered if form.name in limits.only]:
                request, offered, tools = replace(request, owes_call=True), only, []
        if edits.second_try(chat, message):  # its tries are used up, and it would still harm the file
            message = structs.replace(message, calls=[], text="" if has_acted(chat) else DID_NOT_WORK(self._language))
        elif has_only_failed(chat) and not (message.calls or re.search(DEMURS, message.text)):
            message = structs.replace(message, text=DID_NOT_WORK(self._language))
        return replace(reply, message=message)

    def read(self, written: Message) -> Message:
        """As if the model had given only its words, or its calls."""
        text, calls = "", []
        if written.text in (DONE, REPLY):
            listing = lookups.only_what_was_asked(self._chat, passed_on(self._request.messages), self._language)
            text = DRAWN(self._language) if last_step(self._request.messages)[0] is DRAW else listing
        elif written.text.startswith(REPLY):
            text = re.split(FORM_IN_PROSE, written.text.removeprefix(REPLY))[0].strip()
            text = sums.added_up(self._chat, lookups.without_made_up_turns(self._chat, text))
            text = newcomer.without_a_borrowed_name(text, self._request, self._newest)
            if reminders.was_just_set(self._chat):
                text = reminders.without_retelling(text)
        else:
            names = {portable_name(tool["name"]): tool["name"] for tool in self._request.tools}
            calls = [forms.read(line, names) for line in dict.fromkeys(written.text.split("\n")) if line]
            calls = [newcomer.only_what_was_said(call, self._newest) for call in calls]
            calls = [edits.with_one_line_end(self._chat, call) for call in calls]
            calls = [call for call in calls if not edits.is_needless(self._chat, call, calls)] or calls
            calls = [call for call in calls if not edits.is_added_already(self._chat, call, calls)]
            calls = [call for call in calls if not amounts.is_counted_in(self._chat, call, calls)]
            calls = [call for call in calls if not reminders.is_padding(self._chat, call, calls)]
            for mend in MENDS:
                calls = [mend(self._chat, call) for call in calls]
        if any(call.arguments.get("target_time") == "" for call in calls):  # it was left no time to make up
            text, calls = reminders.WHEN(self._language), []
        elif DRAW in map(form_of, calls) and not charts.has_figures(self._chat):
            text, calls = charts.WHICH_FIGURES(self._language), []
        elif not calls:
            text = f"{text}\n\n{self._afterword}".strip()
        return Message("assistant", text, calls=calls, provider=written.provider)

    def _others(self) -> Iterator[str]:
        for tool in self._tools:
            yield f"{tool['name']}({forms.quoted(tool['parameters']['properties'])}): {tool['description']}"


def _had_only_run_on(chat: Chat, words: str) -> bool:
    """Whether the words before a stray form are an answer by themselves, and no promise."""
    asked = re.sub(r"(?i)\b(?:every|each)\b|每", "", f"{chat.before}\n{chat.newest}")
    return bool(words) and not (re.search(REMINDER_WORD, asked) or re.search(AGREES, words))


def _without_asides(request: Request) -> tuple[Request, str]:
    """Beside the request: what the answer is to end with."""
    messages, afterword = [], ""
    for message in request.messages:
        text = message.text
        for aside, words in request.asides.items():
            if message.role == "user" and f"{aside}\n" in text:
                text, afterword = text.replace(f"{aside}\n", ""), words()
        messages.append(structs.replace(message, text=text))
    return replace(request, messages=messages), afterword


def _examples(language: Language, offered: list[Form]) -> Iterator[Json]:
    """A blank line parts two chats. One that uses a form which is not offered is left out."""
    for chat in (EXAMPLES / f"{language}.txt").read_text(encoding="utf-8").split("\n\n"):
        if all(FORMS[name] in offered for name in re.findall(r"(\w+)\(", chat) if name in FORMS):
            _, *parts = re.split(rf"(?m)^({'|'.join(ROLES)}): ", chat)
            yield from (_said(ROLES[who], text.strip()) for who, text in zip(parts[::2], parts[1::2], strict=True))


def _shown(message: Message) -> Json:
    if message.role != "assistant":
        return _said(message.role, message.text)
    if message.calls:
        return _said("assistant", *map(forms.write, message.calls))
    return _said("assistant", f"{REPLY} {message.text}" if message.text else DONE)


def _said(role: str, *lines: str) -> Json:
    return {"role": role, "content": "\n".join(lines)}


@dataclass(frozen=True)
class _OnlyProse:
    """Passes on the words that are for the person."""

    watcher: Watcher

    def text(self, so_far: str) -> None:
        if so_far.startswith(REPLY) and (words := re.split(FORM_IN_PROSE, so_far)[0].removeprefix(REPLY).strip()):
            self.watcher.text(words)

    def status(self, doing: str) -> None:
        self.watcher.status(doing)
