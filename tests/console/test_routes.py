"""What needs no browser: the record of requests, bad input, and a console with parts missing."""

import os

import pytest

from office.console import site
from office.console.prose import to_tree
from office.console.requests import Requests
from office.core.clock import Clock
from office.core.home import Home
from office.core.messages import Message
from office.daemon import Office
from office.models.base import Reply, Tokens
from office.settings import Settings
from tests.console.rig import console, tell
from tests.harness import MEMBER, wait_until


def test_every_request_of_a_turn_on_any_channel_is_kept_byte_for_byte(office):
    office.call("list_schedules", MEMBER)
    [turn] = console(office, "turns")["turns"]
    kept = console(office, f"turn?id={turn['id']}")["requests"]
    bodies = [office.api("GET", f"/api/console/request?id={request['id']}").content for request in kept]
    assert len(bodies) == 2 and bodies == office.model.bodies


def test_the_oldest_requests_make_room_and_the_bound_holds(office):
    office.say("hi")
    requests, turn = Requests(office.store, office.clock, room=50_000), office.daemon.turns.get(1)
    for number, size in enumerate([9000] * 20 + [60_000]):
        requests.keep(turn, Reply(Message("assistant", ""), Tokens(prompt=number), os.urandom(size)))
        assert office.store.value("SELECT sum(length(body)) FROM requests") <= 50_000
    assert office.query("SELECT prompt FROM requests") == [(number,) for number in range(15, 20)]


def test_forgetting_drops_all_of_that_persons_requests_even_one_that_is_under_way(office):
    office.say("My locker code is 48213")
    office.say("Hello", MEMBER)
    gate = office.model.holds()
    office.post("What was it again?")
    assert gate.reached.wait(30)
    assert console(office, "memory/forget", {"text": "locker code"}) == {"finished": True}
    gate.release()
    office.settle()
    assert office.query("SELECT person FROM requests") == [("webhook:ben",)]
    office.say("Good morning")
    assert office.query("SELECT count(*) FROM requests WHERE person = 'owner'") == [(1,)]


def test_a_message_that_a_slow_client_showed_late_holds_up_none_behind_it(office):
    tell(office, "/help")
    tell(office, "/jobs")
    first, second = (row[0] for row in office.query("SELECT public_id FROM outbox ORDER BY id"))
    for shown in (first, second):
        console(office, "seen", {"id": shown})
        office.settle()
    assert office.query("SELECT state FROM outbox") == [("sent",), ("sent",)]


def test_arithmetic_and_file_names_keep_their_marks():
    assert to_tree("**Sum:** 2*3*4, in __init__.py") == [
        ["p", {}, "", ["strong", {}, "Sum:"], " 2*3*4, in __init__.py"]
    ]


def test_a_reminder_that_went_to_the_chat_app_is_in_the_consoles_history_too(office):
    office.model.calls("schedule", message="stretch", delay_seconds=60)
    tell(office, "Remind me")
    office.advance(61, at_least=61)
    wait_until(lambda: office.sent("⏰ stretch"))
    assert console(office, "history")["entries"][-1]["prose"] == [["p", {}, "⏰ stretch"]]


def test_a_tasks_question_that_went_to_the_chat_app_can_be_answered_in_the_console(office):
    office.model.calls("schedule", message="pay the rent", delay_seconds=60, task=True).says("Will do.")
    tell(office, "Pay it in a minute")
    office.model.calls("pay", what="rent")
    office.advance(61, at_least=61)
    wait_until(lambda: office.sent("/approve"))
    tell(office, f"/approve {console(office, 'history')['entries'][-1]['approval']}")
    assert office.paid == ["rent"]


def test_forgetting_erases_nothing_that_its_confirmation_did_not_show(office):
    asked = {"text": "dentist"}
    console(office, "memory/remember", {"text": "The dentist is Dr Old."})
    office.model.calls("schedule", message="Call the dentist", delay_seconds=600)
    tell(office, "Remind me")
    shown = console(office, "memory/matches", asked)
    assert shown["promised"] == ["Call the dentist"]
    console(office, "memory/remember", {"text": "Mia's dentist is Dr Weber."})
    refused = office.api("POST", "/api/console/memory/forget", json=asked | {"digest": shown["digest"]})
    assert (refused.status_code, "nothing was erased" in refused.text) == (400, True)
    assert len(console(office, "memory/search", {})["items"]) == 2
    console(office, "memory/forget", asked | {"digest": console(office, "memory/matches", asked)["digest"]})
    assert console(office, "memory/search", {})["items"] == []


def test_bad_input_is_refused_with_its_cause(office):
    for path, body, cause in [
        ("messages", {"id": "a", "text": " "}, "must not be empty"),
        ("messages", {"id": "a", "attachments": [{"kind": "file", "name": "a", "data": "?"}]}, "base64"),
        ("file", {"path": "../config.json"}, "outside the workspace"),
        ("jobs/cancel", {"id": 7}, "meanwhile"),
        ("jobs/cancel", {"id": 1 << 63}, "$.id"),
        ("memory/search", {"person": "nobody"}, "no such person"),
        ("memory/remember", {"text": "Likes tea.", "replaces": 7}, "meanwhile"),
        ("memory/forget", {"text": " ?"}, "Give the words"),
        ("history?limit=many", None, "$.limit"),
    ]:
        response = office.api("POST" if body else "GET", f"/api/console/{path}", json=body)
        assert response.status_code == 400 and cause in response.json()["error"], path


@pytest.fixture
def bare(unstarted):
    """A daemon with no feature but the console."""
    root = unstarted.home.root
    unstarted.daemon = Office(Settings(port=0), Home(root, root / "config.json"), Clock())
    site.plug(unstarted.daemon)
    unstarted.daemon.start()
    unstarted.url = unstarted.daemon.server.url
    return unstarted


def test_it_runs_with_no_scheduler_and_no_memory(bare):
    about = console(bare, "about")
    assert (about["jobs"], about["memory"]) == (False, False)
    assert [person["id"] for person in console(bare, "people")] == ["owner"]
    assert console(bare, "history")["entries"] == []


def test_a_request_that_the_model_refused_is_kept_too_and_costs_nothing(office):
    office.model.fails(403)
    office.say("hi")
    [turn] = console(office, "turns")["turns"]
    [kept] = console(office, f"turn?id={turn['id']}")["requests"]
    assert [office.api("GET", f"/api/console/request?id={kept['id']}").content] == office.model.bodies
    assert office.daemon.usage.spent() == 0
