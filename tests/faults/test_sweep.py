"""One busy morning, with kill -9 just before and just after each of its commits, or a full disk instead."""

import re
from contextlib import closing

import pytest

from office.chat.courier import MAYBE_REPEAT
from tests.fakes.telegram import FakeTelegram
from tests.faults.doomed import Doomed
from tests.faults.orders import BUSY, END, LEDGER, Orders
from tests.harness import OWNER

WORKFLOW = f"""
- {{id: left, desc: Think}}
- {{id: right, desc: Think again}}
- {{id: pause, wait: 1m, depends_on: [left, right]}}
- {{id: check, ask: File it now, depends_on: pause}}
- {{id: file, depends_on: check, tool: edit_file, args: {{path: {LEDGER}, old: {END}, new: filed {END}}}}}
"""
UNKNOWN = "outcome is unknown"

EDGES = {
    "the disk is full as it starts": "instead of MainThread: state #1",
    "a message is stored and not yet acknowledged": "after request: chats inbox #2",
    "an effect is made and not yet recorded": "before turn: calls messages #1",
    "an approval is given and its call not yet begun": "after commands: approvals inbox messages outbox turns #1",
    "a reminder is fired and not yet sent": "after scheduler: job_runs jobs messages outbox turns #1",
    "a reply has arrived and is not yet marked as sent": "before sender: outbox #11",
    "a workflow is set going and has not yet moved": "before plans: messages sessions steps turns #1",
}
"""The short form. If a change of the product renames one of these commits, the failure lists today's names."""


class Morning:
    """Each part waits for the one before, so that every run makes the same commits until it is killed."""

    def __init__(self, stage, telegram):
        self.stage, self.telegram, self.orders = stage, telegram, Orders(stage, [OWNER])
        (stage.workspace / "workflows").mkdir()
        (stage.workspace / "workflows/flow8.yaml").write_text(WORKFLOW)
        stage.config["messaging"]["telegram"] = telegram.config()
        stage.config["member_ids"] = [f"telegram:{telegram.other}"]
        stage.start(debounce_seconds=1, memory={"vectors": False, "quiet_seconds": 50})

    def burst_with_an_outside_effect(self):
        self._say("chat1", "My aunt repairs clocks. chat1", wait=False)
        self._say("edit2", wait=False)
        self._say("chat3")

    def approvals(self):
        for order, verdict, outcome in [("run4", "approve", "✓ Ran"), ("run5", "deny", "Denied")]:
            question = self._say(order)
            assert order not in self._ledger(), "it ran unasked"
            if UNKNOWN in question:
                continue
            reply = self._say(verdict, re.search(rf"/{verdict} \w+", question)[0])
            assert UNKNOWN in reply or (outcome in reply and (order in self._ledger()) == (verdict == "approve"))

    def fact_and_reminder(self):
        assert "✓" in self._say("note6")
        self._say("remind7")
        self._pass(5)
        self.stage.until(lambda: self.stage.sent("⏰ remind7"))

    def platform_that_cannot_deduplicate(self):
        self.telegram.deliver(self.telegram.say("chat9", self.telegram.other))
        self.stage.until(lambda: self.telegram.drained)
        self._pass(1)
        first, *again = self.telegram.texts()
        assert first.endswith("About chat9") and again in ([], [f"{MAYBE_REPEAT('en')}\nAbout chat9"])

    def workflow(self):
        self._say("flow8")
        self.stage.until(lambda: self.stage.query("SELECT 1 FROM steps WHERE state = 'sleeping'"))
        self._pass(60)
        self.stage.until(lambda: self.stage.sent("File it now") and self._has_remembered())
        self._say("answer", "/answer yes")
        [report] = self.stage.until(lambda: self.stage.sent("is finished") + self.stage.sent("of 5 steps done"))
        assert "filed" in self._ledger() if "is finished" in report.text else UNKNOWN in report.text

    def end(self):
        self._pass(60)
        self.stage.until(self._has_remembered)
        facts = self.stage.query("SELECT text FROM memories WHERE kind = 'fact' ORDER BY text")
        assert facts == [("Has a parcel with the label note6",), ("aunt repairs clocks",)]
        assert self.orders.broken_promises() + self.telegram.violations == []

    def _say(self, order, text=None, wait=True):
        """Returns its answer. Like a platform, it offers a message until that is acknowledged, and then once more."""
        for _ in range(2):
            self.stage.until(lambda: self.orders.offer(order, text=text) == 202)
        if wait:
            self._pass(1)
            return "".join(message.text for message in self.stage.sent() if order in message.answers)
        return None

    def _pass(self, seconds):
        self.stage.clock.advance(seconds)
        self.stage.until(lambda: not self.stage.query(BUSY))

    def _has_remembered(self):
        return not self.stage.query(f"SELECT 'facts', memory FROM memory_queue UNION ALL {BUSY}")

    def _ledger(self):
        return self.orders.ledger(OWNER).read_text().split()


def live(folder, doom=""):
    """Returns the commits that were made."""
    with closing(Doomed(folder / "home", doom)) as stage, FakeTelegram(stage.clock) as telegram:
        morning = Morning(stage, telegram)
        morning.burst_with_an_outside_effect()
        morning.approvals()
        morning.fact_and_reminder()
        morning.platform_that_cannot_deduplicate()
        morning.workflow()
        morning.end()
        commits, in_doubt = stage.commits(), len(stage.sent(UNKNOWN))
        assert not doom or doom.endswith(tuple(commits)), f"that commit was never made, only these: {commits}"
        assert stage.died == doom.startswith(("before", "after"))
        assert in_doubt == len(stage.cut_off) or (in_doubt == 1 and doom.startswith("instead of turn:"))
        return commits


@pytest.mark.parametrize("doom", EDGES.values(), ids=list(EDGES))
def test_a_kill_at_a_sharp_edge_breaks_no_promise(tmp_path, doom):
    live(tmp_path, doom)


@pytest.mark.full
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("side", ["before", "after", "instead of"])
def test_a_kill_or_a_full_disk_at_any_commit_breaks_no_promise(tmp_path, side):
    commits, failures = live(tmp_path / "whole"), {}
    for number, commit in enumerate(commits[side == "instead of" :]):  # with no room for a new store, it exits
        try:
            live(tmp_path / str(number), f"{side} {commit}")
        except Exception as error:
            failures[commit] = f"{tmp_path / str(number)}: {error!r}"
            print(side, commit, failures[commit])
    print(f"{side.capitalize()} a commit: {number + 1} runs, {len(failures)} failures.")
    assert failures == {}
