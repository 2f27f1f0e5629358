"""A scripted small model that takes the nearest reminder for one that is not there."""

import pytest

from tests.models.test_steering import SmallModel, jobs, reminder
from tests.models.test_steering_several import MOVE, with_reminders

CANCEL = 'cancel_reminder(name="{}")'.format


@pytest.fixture
def small(unstarted):
    small = SmallModel(unstarted.start(memory={"vectors": False}))
    small.chat("hi", "reply: Hi.")
    return small


@pytest.mark.parametrize(
    ("stored", "text", "words"),
    [
        ("Viewing at flat 14", "Cancel the flat 12 viewing reminder", "flat 12"),
        ("Ring Marta", "drop the reminder to ring Pavel", "ring Pavel"),
        ("Pay the gas bill", "Delete the reminder about the water bill", "water bill"),
        ("给3号楼送水", "把给5号楼送水的提醒取消", "5号楼"),
        ("给二十床换药", "十二床换药的提醒不用了", "十二床"),
        ("给老李打电话", "给老王打电话的提醒删掉", "老王"),
        ("交水费", "交电费的提醒删了吧", "电费"),
    ],
)
def test_a_look_alike_is_not_cancelled_before_or_after_the_tool_says_that_there_is_none(small, stored, text, words):
    with_reminders(small, stored)
    none = "There is no such reminder." if text.isascii() else "没有这条提醒。"
    answer = small.chat(text, CANCEL(stored), CANCEL(words), CANCEL(stored), f"reply: {none}")
    assert answer.startswith(none) and jobs(small) == [(stored,)]


@pytest.mark.parametrize("then", [CANCEL("flat 12"), CANCEL("flat 14"), reminder("Viewing", "")])
def test_told_that_there_is_none_it_does_not_try_on(small, then):
    with_reminders(small, "Viewing at flat 14")
    answer = small.chat("Cancel the flat 12 viewing reminder", CANCEL("flat 12"), then, "reply: There is no such one.")
    assert answer.startswith("There is no such one.") and jobs(small)


def test_a_look_alike_is_not_moved(small):
    with_reminders(small, "Check room 310")
    lines = [MOVE(name, "Friday 10am") for name in ("Check room 310", "room 204")]
    assert "✓" not in small.chat("Push the room 204 check to Friday 10am", *lines, "reply: There is no such reminder.")


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        (["Viewing at flat 12", "Viewing at flat 14"], "flat 12 is fine, cancel the second viewing"),
        (["Viewing at flat 14"], "I took flat 12, so cancel the other viewing"),
        (["Viewing at flat 14"], "I took flat 12, so cancel the viewing of 14"),
        (["给3号楼送水"], "把给三号楼送水的提醒取消"),
        (["Pay 50 to Sam"], "I will pay 60 in cash, cancel the Sam reminder"),
        (["Ring Marta"], "I'll ring Pavel myself, cancel the 1pm one"),
        (["Call Dentist"], "cancel the reminder to call Dr Lee"),
        (["Call Anna"], "cancel the reminder to call Ann"),
        (["Call Mum"], "cancel the reminder to call Mom"),
        (["Call Marta"], "cancel the call Friday"),
        (["Take 2 pills"], "cancel the reminder to take 3 pills"),
        (["Viewing at flat 14"], "cancel the flat 3pm viewing"),
    ],
)
def test_a_reminder_that_may_well_be_meant_is_cancelled(small, stored, text):
    with_reminders(small, *stored)
    assert f"Cancelled: #{len(stored)}" in small.chat(text, CANCEL(stored[-1]), "done()")
