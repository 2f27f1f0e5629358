import re

import pytest

from office.chat.turn import Turn
from office.toolkit.tool import Result, tool
from tests.harness import MEMBER, minutes

ROOM = {"chat": "room7", "group": True, "mentioned": True}


@pytest.fixture
def bank(unstarted):
    """An office with a tool that needs approval."""
    unstarted.paid, unstarted.fee = [], 0

    @tool(effect="outside")
    def pay(turn: Turn, amount: int) -> Result:
        """Pay."""
        turn.require_approval(f"pay {amount + unstarted.fee}")
        unstarted.paid.append(amount)
        return Result("Paid.", f"✓ Paid {amount}")

    unstarted.plugs.append(lambda daemon: daemon.toolbox.add(pay))
    return unstarted.start(group_ids=["webhook:room7"])


def ask(bank, amount=5, sender="ana", **fields):
    bank.model.calls("pay", amount=amount)
    return re.search(r"/approve (\w+)", bank.say("pay", sender, **fields))[1]


def test_the_question_shows_what_will_happen_and_costs_no_more_model_calls(bank):
    code = ask(bank)
    assert (
        bank.sent()[0].text == f"I need your approval to pay 5\nSend /approve {code} or /deny {code} within 60 minutes."
    )
    assert (bank.paid, len(bank.model.requests)) == ([], 1)


def test_an_approval_outlives_a_restart_and_works_once(bank):
    code = ask(bank)
    bank.restart().say("something else meanwhile")
    assert bank.say(f"/approve {code.lower()}") == "ok\n\n✓ Paid 5"
    assert "already" in bank.say(f"/approve {code}")
    assert bank.paid == [5]


def test_an_approval_does_not_cover_the_next_call_even_with_the_same_arguments(bank):
    code = ask(bank)
    bank.model.calls("pay", amount=5)
    assert "I need your approval" in bank.say(f"/approve {code}")
    assert bank.paid == [5]


def test_it_asks_again_if_what_would_happen_has_changed(bank):
    code = ask(bank)
    bank.fee = 100
    assert "approval to pay 105" in bank.say(f"/approve {code}")
    assert bank.paid == []


def test_the_model_never_sees_the_code_and_cannot_approve(bank):
    code = ask(bank)
    bank.model.says(f"/approve {code}")
    bank.say("go on")
    assert code not in str(bank.last_request)
    assert bank.paid == []


def test_a_denied_call_never_runs_and_the_model_learns_of_it(bank):
    code = ask(bank)
    assert bank.say(f"/deny {code}") == "Denied. It will not be done."
    assert "denied already" in bank.say(f"/approve {code}")
    bank.say("hi")
    assert "the approval was denied" in str(bank.last_request)
    assert bank.paid == []


@pytest.mark.parametrize("rest", [" too risky", ".", ", no", "太危险"])
def test_a_denial_counts_whatever_follows_its_code(bank, rest):
    assert bank.say(f"/deny {ask(bank)}{rest}") == "Denied. It will not be done."
    assert bank.query("SELECT state FROM approvals") == [("denied",)]


@pytest.mark.parametrize(("rest", "mark"), [(" but not now", "."), ("但是明天再付", "。"), ("?", " !")])
def test_an_approval_may_have_an_end_mark_but_no_condition(bank, rest, mark):
    code = ask(bank)
    assert f"Send /approve {code} alone" in bank.say(f"/approve {code}{rest}")
    assert bank.paid == []
    bank.say(f"/approve {code}{mark}")
    assert bank.paid == [5]


def test_stop_denies_what_waits_for_approval(bank):
    codes = ask(bank), ask(bank, 6)
    assert bank.say("/stop") == "Stopped. What was waiting for your approval will not be done."
    assert [bank.say(f"/approve {code}") for code in codes] == ["That was denied already."] * 2
    assert (bank.say("/stop"), bank.paid) == ("Nothing is running.", [])


def test_stop_leaves_the_approvals_of_others(bank):
    ask(bank), ask(bank, 6, "carl", **ROOM)
    assert bank.say("/stop", MEMBER) == bank.say("/stop", "eve", **ROOM) == "Nothing is running."
    bank.say("/stop", **ROOM)
    assert bank.query("SELECT state FROM approvals ORDER BY turn") == [("pending",), ("denied",)]


def test_an_approval_expires(bank):
    code = ask(bank)
    bank.restart(after=minutes(61))
    assert "expired" in bank.say(f"/approve {code}")
    assert bank.paid == []


def test_only_the_person_who_was_asked_can_answer(bank):
    owners, members = ask(bank), ask(bank, 7, MEMBER)
    assert "Nothing is waiting" in bank.say(f"/approve {owners}", MEMBER)
    assert "Nothing is waiting" in bank.say(f"/deny {owners}", MEMBER)
    assert "Nothing is waiting" in bank.say(f"/approve {members}")
    assert "Nothing is waiting" in bank.say(f"/approve {owners}", **ROOM)
    assert bank.paid == []


def test_in_a_group_the_speaker_or_the_owner_can_answer(bank):
    code = ask(bank, 5, "carl", **ROOM)
    assert "Nothing is waiting" in bank.say(f"/approve {code}", "eve", **ROOM)
    bank.say(f"/approve {code}", "carl", **ROOM)
    bank.say(f"/approve {ask(bank, 6, 'carl', **ROOM)}", **ROOM)
    assert bank.paid == [5, 6]


def test_calls_after_one_that_waits_do_not_run(bank):
    bank.model.calls_many(("pay", {"amount": 5}), ("write_file", {"path": "paid.txt", "content": "yes"}))
    bank.say("pay and note it")
    assert not (bank.workspace / "paid.txt").exists()
    assert bank.say("hi") == "ok"


def test_a_question_that_a_crash_held_back_until_it_expired_is_not_dropped_in_silence(bank):
    code = ask(bank)
    with bank.store.locked():
        bank.daemon.workers.stopping.set()
        bank.store.run("UPDATE turns SET state = 'running', ended_at = NULL")
    bank.restart(after=minutes(61))
    assert bank.sent(code, since_restart=True)
    bank.advance(10)
    assert bank.query("SELECT state FROM approvals") == [("expired",)]


def test_a_request_typed_during_anothers_turn_in_a_group_is_for_its_own_speaker_to_approve(bank):
    gate = bank.model.holds()
    bank.model.calls("list_files").says("for carl").calls("pay", amount=5)
    bank.post("what is there?", "carl", **ROOM)
    assert gate.reached.wait(10)
    bank.post("pay 5", "cat", **ROOM)
    bank.post("and be brief", "carl", **ROOM)
    gate.release()
    bank.settle()
    assert bank.query(
        "SELECT inbox.sender, turns.sender FROM inbox JOIN turns ON turns.id = turn ORDER BY inbox.id"
    ) == [(f"webhook:{name}",) * 2 for name in ("carl", "cat", "carl")]
    command = re.search(r"/approve \w+", bank.sent()[-1].text)[0]
    assert "Nothing is waiting" in bank.say(command, "carl", **ROOM)
    bank.say(command, "cat", **ROOM)
    assert bank.paid == [5]


def test_two_speakers_in_one_burst_get_a_turn_each_and_stop_ends_both(bank):
    bank.restart(debounce_seconds=3).model.says("for carl").calls("pay", amount=5)
    for text, sender in [("hello", "carl"), ("pay 5", "cat"), ("there", "carl")]:
        bank.say(text, sender, **ROOM)
    bank.advance(3)
    first, question = (message.text for message in bank.sent())
    assert first == "for carl" and "pay 5" not in str(bank.model.requests[0]["messages"])
    bank.say(re.search(r"/approve \w+", question)[0], "cat", **ROOM)
    assert bank.paid == [5]
    asked = len(bank.model.requests)
    for text, sender in [("one", "carl"), ("two", "cat"), ("/stop", "cat")]:
        bank.say(text, sender, **ROOM)
    bank.advance(10)
    assert len(bank.model.requests) == asked
