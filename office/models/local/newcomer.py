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
ONLY_ONE = {
    "Name|名字": r"\b(?:my name(?: is|['’]s)|call me|I['’]m|I am)|我叫|叫我|我是|我的名字[是叫]",
    "City|城市": r"\b(?:I live in|I(?: have|['’]ve)? moved to|my city is)|我(?:现在)?住在?|我搬到了?",
}
"""The labels of which a person has one, and the words with which they give their own."""
RETRACTS = r"(?i)\s*(?:(?:no|sorry|oops|actually|typo|correction)\b|不对|不是|不好意思|抱歉|[打写说记]?错了)"
BARE = r"(?:[,，.。!！:：]|^\w+ )\s*(?:it(?:['’]s| is)(?: spel\w+)?|I meant?|(?:I['’]m )?in|应该是|是|叫|我?在)?"
"""After one of RETRACTS, a clause that is only the right word corrects too."""
CLAUSE_ENDS = r"(?=\s*(?:[,，.。!！]|$|not\b|and\b|now\b|please\b|不是|[吧了就]))"
PLAIN_LINE = r"\w+[:：] *[\w'’·-]+(?: [\w'’-]+){0,2}"
INTRODUCES = (
    r"^\s*(?i:(?:hi|hello|hey)\W+)?"
    r"(?:(?i:my name is) [A-Z][a-z]+|(?i:I['’]m|I am) [A-Z][a-z]+(?<!an|sh|ch|im|ic)(?<!ese))"  # not "I'm Italian"
    r"(?: [A-Z][a-z]+)?(?:[.,!]| from | in | and |$)"
    r"|^\s*(?:[你您]好\W*我[叫是]|我叫)(?![了一个你想什啥车]|外卖)\w{2,3}(?!\w)"
)
IN_THE_EXAMPLES = ("Kofi", "Noor", "周敏", "老赵")
GREETS = (
    r"(?i)^(thanks|thank you|you['’]re welcome|hi|hey|hello|(?:good )?(?:morning|evening|night)"
    r"|你好|[早晚]\w?[好安]|不客气|谢谢你?)"
)
WANTS_OTHERS_WORDS = (
    r"(?i)\b(?:translat\w+|write|draft|say(?! (?:thanks?|hi|hello)\b(?!.* (?:to|in) ))|names?)\b|[译写名]|怎么说"
)


def without_a_borrowed_name(answer: str, request: Request, said: str) -> str:
    """With no name to go by, it greets, thanks or addresses the person by one from the examples."""
    seen = "\n".join([request.system, *(message.text for message in request.messages)]).casefold()
    for name in IN_THE_EXAMPLES:
        if name.casefold() not in seen and not re.search(WANTS_OTHERS_WORDS, said):
            answer = re.sub(rf"{GREETS}[,，]? ?{name}(?=[,.!，。！]|$)", r"\1", answer)
            answer = re.sub(rf"(\byou\b[^,.!?]*), {name}(?=[.!?]$)", r"\1", answer)
    return answer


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


def correcting(message: Message, system: str, said: str) -> Message:
    """A corrected name or city takes the place of the first, and a line that `USER.md` has is not added again."""
    guide = found[0] if (found := re.search(r"(?m)^# USER\.md\n(?:(?!#).*\n?)*", system)) else ""
    calls = []
    for call in message.calls:
        if not _saves(call):
            calls.append(call)
            continue
        added = []
        for line in call.arguments["content"].splitlines():
            if line in guide.splitlines():
                continue
            if old := _corrected_by(line, guide, said):
                change = {"path": "USER.md", "old": old, "new": line}
                calls.append(ToolCall(REPLACE.tool, change, extras={"form": REPLACE.name}))
                guide = guide.replace(old, "")
            else:
                added.append(line)
        if added:
            calls.append(replace(call, arguments=call.arguments | {"content": "\n".join(added)}))
    return replace(message, calls=calls)


def _corrected_by(line: str, guide: str, said: str) -> str | None:
    """In doubt there is none, since a line too many loses nothing. The model also offers a sister's name."""
    for label, lead in ONLY_ONE.items():
        new, olds = re.fullmatch(rf"(?:{label})[:：] *(.+)", line), re.findall(rf"(?im)^.*(?:{label})[:：].*", guide)
        if not new or len(olds) != 1 or not re.fullmatch(PLAIN_LINE, olds[0]):
            continue
        leads = rf"{lead}|{BARE}" if re.match(RETRACTS, said) else lead
        right, wrong = re.escape(new[1]), re.escape(re.split("[:：] *", olds[0])[1])
        if re.search(rf"(?i)(?:{leads})\s*{right}{CLAUSE_ENDS}|^(?:it['’]s |是)?{right}\W*(?:not |不是){wrong}", said):
            return str(olds[0])
    return None


def saved_by(message: Message) -> str | None:
    """What it adds to `USER.md`, or None if it does not try to."""
    return next((str(call.arguments["content"]) for call in message.calls if _saves(call)), None)


def _saves(call: ToolCall) -> bool:
    return form_of(call) is SAVE_USER and not call.error
