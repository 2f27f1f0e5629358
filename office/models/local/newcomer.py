"""What a small model may put in `USER.md`, and when it is made to.

Given a name beside a greeting or a request, it deals with one and drops the other. So a plain introduction is saved
first, in a step of its own, and the model then answers the message without being shown that step.
"""

import re

from msgspec.structs import replace

from office.core.messages import Message, ToolCall
from office.models.base import Request
from office.models.local.forms import FORMS, form_of

SAVE_USER, REPLACE = FORMS["save_user"], FORMS["replace_line"]
ONLY_ONE = r"(Name|City|名字|城市)[:：]"
"""The labels of which a person has one."""
INTRODUCES = (
    r"^\s*(?i:(?:hi|hello|hey)\W+)?"
    r"(?:(?i:my name is) [A-Z][a-z]+|(?i:I['’]m|I am) [A-Z][a-z]+(?<!an|sh|ch|im|ic)(?<!ese))"  # not "I'm Italian"
    r"(?: [A-Z][a-z]+)?(?:[.,!]| from | in | and |$)"
    r"|^\s*(?:[你您]好\W*我[叫是]|我叫)(?![了一个你想什啥车]|外卖)\w{2,3}(?!\w)"
)


def introduces_themselves(request: Request, said: str) -> bool:
    return bool(re.search(INTRODUCES, said) and request.messages[-1].source == "person" and request.choices("stranger"))


def set_apart(message: Message) -> Message:
    return replace(message, calls=[replace(call, extras=call.extras | {"apart": True}) for call in message.calls])


def without_what_is_apart(messages: list[Message]) -> tuple[list[Message], bool]:
    """Beside the messages: whether there was such a step since the person last wrote."""
    shown, just_now = [], False
    for before, message in zip([*messages[:1], *messages], messages, strict=False):
        if any(call.extras.get("apart") for call in [*before.calls, *message.calls]):
            just_now = True
        else:
            shown.append(message)
            just_now &= message.source != "person"
    return shown, just_now


def only_what_was_said(call: ToolCall, said: str) -> ToolCall:
    """Told a name, it adds a city from the time zone and a language from the city."""
    if not _saves(call):
        return call
    details = re.finditer(r"\w+[:：] *(\w[^\n,，]*)", call.arguments["content"])
    kept = [item[0] for item in details if re.search(rf"(?i)(?<![a-z]){re.escape(item[1])}(?![a-z])", said)]
    return replace(call, arguments=call.arguments | {"content": "\n".join(kept)})


def correcting(message: Message, system: str) -> Message:
    """A second name or city takes the place of the first. Added below it, both would stand in every prompt."""
    guide = re.search(r"(?m)^# USER\.md\n(?:.+\n?)*", system)
    kept = {label: line for line, label in re.findall(rf"(?m)^({ONLY_ONE}.+)", guide[0] if guide else "")}
    calls = []
    for call in message.calls:
        if not _saves(call):
            calls.append(call)
            continue
        added = []
        for line in call.arguments["content"].splitlines():
            old = kept.pop(label[1], None) if (label := re.match(ONLY_ONE, line)) else None
            if old and old != line:
                change = {"path": "USER.md", "old": old, "new": line}
                calls.append(ToolCall(REPLACE.tool, change, extras={"form": REPLACE.name}))
            else:
                added.append(line)
        if added:
            calls.append(replace(call, arguments=call.arguments | {"content": "\n".join(added)}))
    return replace(message, calls=calls)


def saved_by(message: Message) -> str | None:
    """What it adds to `USER.md`, or None if it does not try to."""
    return next((str(call.arguments["content"]) for call in message.calls if _saves(call)), None)


def _saves(call: ToolCall) -> bool:
    return form_of(call) is SAVE_USER and not call.error
