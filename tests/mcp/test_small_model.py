"""A scripted small model, held to the grammar, with the real time server."""

import pytest

from tests.mcp.rig import connect, last_result
from tests.mcp.test_sdk import TIME
from tests.models.test_steering import SmallModel

LOAD, DATE = 'use_tools(name="time")', 'run_shell(command="date")'
TIME_IN = 'time__get_current_time({{"timezone": "{}"}})'.format


@pytest.fixture
def small(unstarted):
    return SmallModel(connect(unstarted, time=TIME))


def called(small):
    return [tool for (tool,) in small.office.query("SELECT tool FROM calls")]


def reply_to(text):
    return "reply: Late." if text.isascii() else "reply: 很晚了。"


def shown(small, step):
    return "\n".join(message["content"] for message in small.bodies[step]["messages"])


def test_the_server_that_the_message_names_is_used_in_place_of_the_shell(small):
    small.chat("What time is it in Tokyo?", DATE, LOAD, TIME_IN("Asia/Tokyo"), "reply: Late.")
    assert called(small) == ["use_tools", "time__get_current_time"]
    assert not any(small.may(line, step=1) for line in (DATE, "reply: Noon.", 'use_tools(name="set_timezone")'))


@pytest.mark.parametrize(
    "text", ["run date and tell me the time", "how much CPU time is used?", "what kernel is this?"]
)
def test_the_shell_stays_when_it_was_asked_for_or_no_server_was_named(small, text):
    small.chat(text, DATE, "reply: There.")
    assert called(small) == ["exec"]


@pytest.mark.parametrize("text", ["What time is it in Tokyo?", "time in tokyo", "东京现在几点"])
def test_its_own_zone_is_not_taken_for_the_place_that_was_asked_about(small, text):
    small.chat(text, LOAD, TIME_IN("Europe/Berlin"), TIME_IN("Asia/Tokyo"), reply_to(text))
    assert ["Europe/Berlin]" in shown(small, step) for step in (1, 2, 3)] == [True, False, True]
    assert called(small) == ["use_tools", "time__get_current_time"] and "+09:00" in last_result(small.office)


@pytest.mark.parametrize(("text", "tries"), [("What time is it?", 1), ("现在几点", 1), ("the time in Hamburg?", 2)])
def test_its_own_zone_stands_when_no_place_is_named_or_it_is_the_zone_of_the_place(small, text, tries):
    small.chat(text, LOAD, *[TIME_IN("Europe/Berlin")] * tries, reply_to(text))
    assert "Europe/Berlin" in last_result(small.office)
