"""What a small model may put in `USER.md`, and when it has overlooked something that belongs there."""

import re
from dataclasses import replace

from msgspec import structs

from office.core.messages import Message, ToolCall
from office.models.base import Request
from office.models.local.forms import FORMS, form_of

SAVE_USER = FORMS["save_user"]
OWN_NAME = (
    r"\b(?:I['’]m|I am|[Cc]all me) [A-Z][a-z]+\b(?!['’])|\b[Mm]y name is "
    r"|我叫(?![了个你他她什啥]|外卖|车)|[你您]好\W*我是"
)


def owes_a_name(request: Request, said: str) -> bool:
    """Given a name beside a greeting or a request, it answers those and keeps nothing."""
    kept = any(_saves(call) for message in request.messages for call in message.calls)
    return bool(re.search(OWN_NAME, said) and not kept and request.choices(SAVE_USER.needs))


def asking_for_it(request: Request) -> Request:
    """The request as it was when the person had just written, now with a call owed."""
    newest = max(index for index, message in enumerate(request.messages) if message.source == "person")
    return replace(request, messages=request.messages[: newest + 1], owes_call=True)


def only_what_was_said(call: ToolCall, said: str) -> ToolCall:
    """Told a name, it adds a city from the time zone and a language from the city."""
    if not _saves(call):
        return call
    facts = re.finditer(r"\w+[:：] *(\w[^\n,，]*)", call.arguments["content"])
    kept = "\n".join(fact[0] for fact in facts if fact[1].casefold() in said.casefold())
    return structs.replace(call, arguments=call.arguments | {"content": kept})


def saves_nothing(message: Message) -> bool:
    return any(_saves(call) and not call.arguments["content"] for call in message.calls)


def _saves(call: ToolCall) -> bool:
    return form_of(call) is SAVE_USER and not call.error
