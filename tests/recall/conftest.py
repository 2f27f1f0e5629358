import json
import re

import pytest

from memory import RECALLED, Memory
from office.recall.prompts import CONFIRM, EXTRACT, JUDGE
from office.recall.records import Item
from tests.fakes.embeddings import FakeEmbeddings
from tests.fakes.provider import says


class Mind:
    """A daemon with memory on, whose model takes the facts that a test has told it to, and judges as it is told."""

    def __init__(self, office):
        self.office, self.notes, self.verdict, self.reply = office, {}, "new", "ok"
        self.second_verdict, self.topic = "update", "life"
        office.model.respond = self.respond

    def start(self, config=None, **memory):
        self.office.restart(memory=memory, **config or {})
        return self.office

    def respond(self, body):
        system, newest = body["messages"][0]["content"], body["messages"][-1]["content"]
        if system == JUDGE:
            return says(
                json.dumps({"verdict": {"update": "contradicts", "new": "different"}.get(self.verdict, "same")})
            )
        if system == CONFIRM:
            return says(json.dumps({"verdict": self.second_verdict}))
        if system != EXTRACT:
            return says(self.reply)
        facts = [
            {"message": number, "text": fact, "people": [], "topic": self.topic, "date": ""}
            for number, line in enumerate(newest.splitlines(), 1)
            for cue, fact in self.notes.items()
            if cue in line
        ]
        return says(f"```json\n{json.dumps({'facts': facts})}\n```")

    @property
    def memory(self):
        return self.office.daemon.toolbox.service(Memory)

    @property
    def owner(self):
        return self.office.daemon.people.get("owner")

    def knows(self, *texts):
        """Past chat, each message on a day of its own."""
        items = [Item("message", text, 1.7e9 + 86400 * n, f"i{n}", "Ana") for n, text in enumerate(texts)]
        self.memory.take_in(self.owner, items)

    def tell(self, text, fact=None, **fields):
        """Say something, and start afresh, so that it leaves the window."""
        self.notes |= {text: fact} if fact else {}
        self.office.say(text, **fields)
        self.office.say("/new", **fields)

    def facts(self, history=False):
        return [fact.text for fact in self.memory.records.facts("owner", history)]

    def asked(self, system):
        requests = self.office.model.requests
        return [body["messages"][-1]["content"] for body in requests if body["messages"][0]["content"] == system]

    def recalled(self, text, **fields):
        """What went to the model beside this message."""
        self.office.say(text, **fields)
        chat = [body for body in self.office.model.requests if "tools" in body][-1]
        found = re.search(rf"(?s){re.escape(RECALLED)}\n(.*?)\]", chat["messages"][-1]["content"])
        return found[1] if found else ""

    def approve(self, question, **fields):
        return self.office.say(re.search(r"/approve \w+", question)[0], **fields)

    def traces(self, *words):
        """The files of the home folder that hold any of these words, in any letter case."""
        files = [path for path in self.office.home.root.rglob("*") if path.is_file()]
        wanted = [word.lower().encode() for word in words]
        return [path.name for path in files if any(word in path.read_bytes().lower() for word in wanted)]


@pytest.fixture
def mind(unstarted):
    return Mind(unstarted)


@pytest.fixture
def embeddings():
    with FakeEmbeddings() as fake:
        yield fake


@pytest.fixture
def plain(mind):
    """Keywords answer alone, so no child is started."""
    mind.start(vectors=False)
    return mind
