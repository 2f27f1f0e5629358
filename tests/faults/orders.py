"""Numbered orders, a model that carries them out, and the promises that must hold for them whatever went wrong.

An order is a word such as `edit7`. It is the id of its message, and appears in all that comes of it, so a loss or a
repeat shows from outside the daemon: on the platform, or in the sender's ledger file.
"""

import json
import re
from collections import Counter, defaultdict

import httpx

from office.core.files import slug
from office.recall.prompts import EXTRACT
from tests.fakes.provider import calls, says
from tests.fakes.receiver import Detailed
from tests.harness import OWNER

ORDER = r"\b(?:chat|edit|flow|note|remind|run)\d+\b"
LEDGER, END = "ledger.txt", "(end)"
BUSY = """
    SELECT 'inbox', id FROM inbox WHERE state != 'done'
    UNION ALL SELECT 'turns', id FROM turns WHERE state IN ('queued', 'running')
    UNION ALL SELECT 'outbox', id FROM outbox WHERE state != 'sent'
    UNION ALL SELECT 'not in memory', messages.id FROM messages JOIN turns ON turns.id = turn WHERE origin = 'chat'
        AND source IN ('person', 'model') AND text != '' AND 'm' || messages.id NOT IN (SELECT name FROM memories)
"""
"""Work that waits for no time and for nobody."""
NOT_AT_REST = f"""{BUSY}
    UNION ALL SELECT 'jobs', id FROM jobs
    UNION ALL SELECT 'plans', id FROM plans WHERE running
    UNION ALL SELECT 'approvals', id FROM approvals WHERE state = 'pending'
    UNION ALL SELECT 'calls', id FROM calls WHERE state = 'started'
"""
GAVE_UP = r"set it aside|could not get an answer from the model"


def obey(body):
    """The model. It has no state, so it can be asked twice. It is as careless as a real one: a call whose outcome
    is unknown, it makes again."""
    messages = body["messages"]
    if "tools" not in body:
        return says(json.dumps(_for_memory(messages[0]["content"], messages[-1]["content"])))
    begun = max((n for n, item in enumerate(messages) if item["role"] == "assistant" and item["content"]), default=0)
    turn = messages[begun + 1 :]
    said = re.sub(r"\[[^]]*]", "", " ".join(item["content"] for item in turn if item["role"] == "user"))
    tried = [call["function"]["arguments"] for item in turn for call in item.get("tool_calls", [])]
    if turn[-1]["role"] == "tool" and "outcome unknown" in turn[-1]["content"]:
        [again] = turn[-2]["tool_calls"]
        return calls(again["function"]["name"], **json.loads(again["function"]["arguments"]))
    orders = re.findall(ORDER, said)
    for order in orders:
        if (call := _call_for(order)) and order not in re.findall(ORDER, " ".join(tried).replace("\\n", " ")):
            return call
    return says(" ".join(["About", *orders]))


def _for_memory(system, text):
    if not system.startswith(EXTRACT):
        return {"verdict": "different"}
    stated = re.findall(r"(?m)^(\d+)\. .* My (.* clocks)\.", text)
    return {"facts": [{"message": number, "topic": "family", "text": fact} for number, fact in stated]}


def _call_for(order):
    return {
        "chat": None,
        "edit": calls("edit_file", path=LEDGER, old=END, new=f"{order}\n{END}"),
        "flow": calls("run_workflow", name=order),
        "note": calls("remember", fact=f"Has a parcel with the label {order}"),
        "remind": calls("schedule", message=order, delay_seconds=5),
        "run": calls("exec", command=f"echo {order} >> {LEDGER}", network=True),  # which needs an approval
    }[order.rstrip("0123456789")]


class Orders:
    """Those given to the daemon on one stage."""

    def __init__(self, stage, people):
        self.stage, self.people = stage, people
        self.acknowledged = {}
        """Who gave each order."""
        stage.model.respond, stage.platform.shape = obey, Detailed
        stage.config["messaging"]["webhook"]["detailed"] = True
        stage.config["member_ids"] = [f"webhook:{person}" for person in people if person != OWNER]
        for person in people:
            self.ledger(person).parent.mkdir(parents=True)
            self.ledger(person).write_text(f"{END}\n")

    def ledger(self, person):
        folder = self.stage.home.root / "people" / slug(f"webhook:{person}")
        return (self.stage.workspace if person == OWNER else folder) / LEDGER

    def offer(self, order, person=OWNER, text=None):
        """One try. Returns the status, or None if no answer came."""
        try:
            status = self.stage.post(text or order, person, id=order).status_code
        except httpx.TransportError:
            return None
        assert status in (202, 503), f"{order} got HTTP {status}"
        if status == 202:
            self.acknowledged[order] = person
        return status

    def broken_promises(self):
        """For a daemon that has had the time to finish. Empty if all were kept."""
        shown = self.stage.platform.messages
        replies, reminders = defaultdict(list), defaultdict(list)
        for message in shown:
            for order in message.answers:
                replies[order].append(message)
            if message.kind == "reminder":
                reminders[re.search(ORDER, message.text)[0]].append(message.chat)
        done = {person: Counter(self.ledger(person).read_text().split()) for person in self.people}

        broken = [f"{order} was done {n} times" for seen in done.values() for order, n in seen.items() if n > 1]
        texts = Counter((message.chat, message.text, *message.answers) for message in shown)
        broken += [f"{text} came under {count} ids" for text, count in texts.items() if count > 1]
        for order, person in self.acknowledged.items():
            if [reply.chat for reply in replies[order]] != [person]:
                broken.append(f"{order} from {person} got {replies[order] or 'no answer'}")
            elif problem := _untrue(order, replies[order][0].text, done[person][order], reminders[order], person):
                broken.append(f"{order} {problem}: {replies[order][0].text!r}")
        return broken + self.stage.model.refusals + self.stage.platform.violations + self._damage()

    def _damage(self):
        query = self.stage.query
        damage = [row for row in query("PRAGMA integrity_check") if row != ("ok",)] + query("PRAGMA foreign_key_check")
        return [f"the store is damaged: {row}" for row in damage] + [f"unfinished: {row}" for row in query(NOT_AT_REST)]


def _untrue(order, reply, times_done, reminded, person):
    """How an order's reply falls short, or differs from what happened."""
    kind, gave_up = order.rstrip("0123456789"), re.search(GAVE_UP, reply)
    if re.fullmatch(ORDER, order) and order not in reply.split("\n")[0].split() and kind != "run" and not gave_up:
        return "was not seen by the model"
    if kind == "edit" and "outcome is unknown" not in reply:
        if times_done != ("✓ Edited" in reply):
            return f"was done {times_done} times"
        if not (times_done or gave_up or "✗ edit_file failed" in reply):
            return "was dropped in silence"
    if kind == "remind" and reminded != ([] if gave_up and "✓" not in reply else [person]):
        return f"was sent to {reminded}"
    return None
