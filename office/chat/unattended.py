"""A turn that nobody is waiting for: how it opens, how it stays quiet, and how its words reach the chat's history."""

import re

from office.chat.turn import Outcome, Turn
from office.core.messages import Message, event
from office.core.store import to_json
from office.daemon import Office

QUIET = "NO_REPLY"
ONLY_QUIET = r"\W*(?:(?i:no\\?_reply)|NO REPLY)\W*"
"""Not "No reply.", which answers the question whether someone has replied."""
STRAY_QUIET = r"(?m)(?:^|(?<=[.!?。！？])) *[*`\[(]*NO\\?_REPLY[*`\])]*(?:[.。]? *$\n*|[.:] +|[。：]| +[-—] +)"
"""The marker as a sentence of its own, and not as a word in one."""


def opening(why: str, work: str, *, resumed: bool = False) -> Message:
    again = " The last try was cut off: do not repeat what it has done." if resumed else ""
    rules = f"Do it now. Your reply is sent to them. If they need not hear anything, reply only {QUIET}."
    return event(f"[{why}. {rules}{again}]\n{work}")


def is_quiet(outcome: Outcome) -> bool:
    said = outcome.message.text if outcome.message else ""
    return outcome.kind == "answered" and bool(re.fullmatch(ONLY_QUIET, said))


def deliver(office: Office, turn: Turn, text: str, what: str) -> str:
    """Send the text, and put it in the chat's history with all that the turn's tools sent. Returns the whole."""
    sent = {record.id for record in turn.journal.records() if "sent" in record.deeds}
    earlier = [
        str(call.arguments.get("content") or f"({call.name} {to_json(call.arguments)})")
        for call in turn.journal.calls()
        if call.id in sent
    ]
    if text := re.sub(STRAY_QUIET, "", text).strip():
        office.outbox.send(turn.person.id, turn.chat, text, kind="reminder")
    if said := "\n\n".join(filter(None, [*earlier, text])):
        messages = event(f"[{what}.]"), Message("assistant", said, "event")
        office.sessions.note(turn.person.id, turn.chat, *messages, origin=turn.origin)
    return said
