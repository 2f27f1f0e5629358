"""Which job a name stands for. One that is only spelt much like it stays."""

import pytest

SAME = [
    ("给花浇水", "浇花的提醒"),
    ("Put out the bins", "the bins out reminder"),
    ("Put out the bins", "bin reminders"),
    ("Unpack the boxes", "box"),
    ("Viewing at flat 12", "flat 12 viewing"),
    ("Viewing at flat 12", "Reminder #1 “Viewing at flat 12”"),
    ("Viewing at flat 12", "flat １２"),
    ("Pills", "pills 18:00"),
    ("Take 10mg of it", "take 10 mg"),
    ("Collect Anna's coat", "Anna"),
    ("Позвонить маме", "маме позвонить"),
    ("Müll rausbringen", "MÜLL"),
    ("给3号楼送水", "送水3号楼"),
    ("给十二床换药", "十二床"),
    ("给Anna打电话", "anna"),
    ("周五十点开会", "周五开会"),
    ("Pills", "Pills (#1)"),
    ("Take pills at 8:00", "pills at 8"),
    ("Take 2 pills", "take pills 18:00"),
    ("Pay 1,200 rent", "pay 1200 rent"),
    ("Buy tomatoes", "tomato"),
    ("Book the buses", "bus"),
    ("Watering the plants", "water"),
    ("Swimming lesson", "swim"),
    ("💊 and water", "💊"),
]
ANOTHER = [
    ("给花浇水", "浇菜"),
    ("Put out the bins", "bin day"),
    ("Put out the bins", "my"),
    ("Viewing at flat 14", "flat 12"),
    ("Viewing at flat 14", "flat #12"),
    ("Viewing at flat 12", "flat 1"),
    ("Take 2.5 mg", "5 mg"),
    ("Take 2.5 mg", "take 2"),
    ("Take 10 mg", "take 20 mg"),
    ("Call Anna", "call Ann"),
    ("Book the cabin", "bin"),
    ("Ring the parents", "rent"),
    ("Zoom с мамой", "Zoom с папой"),
    ("Call Zoë", "call Zoé"),
    ("给3号楼送水", "给5号楼送水"),
    ("给13号楼送水", "3号楼"),
    ("给十二床换药", "二床换药"),
    ("给十二床换药", "给二十床换药"),
]


def messages(office):
    return [message for (message,) in office.query("SELECT message FROM jobs ORDER BY id")]


@pytest.mark.parametrize(("stored", "name"), SAME)
def test_a_reminder_is_cancelled_by_its_words_in_any_order(office, stored, name):
    office.call("schedule", message=stored, target_time="6pm")
    office.call("schedule", message="Stretch", target_time="7pm")
    assert office.call("remove_schedule", name=name) == f"Cancelled {stored}."
    assert messages(office) == ["Stretch"]


@pytest.mark.parametrize(("stored", "name"), ANOTHER)
def test_a_reminder_about_something_else_is_neither_cancelled_nor_moved(office, stored, name):
    office.call("schedule", message=stored, target_time="6pm")
    assert "No job is called" in office.call("remove_schedule", name=name)
    office.say(f"/jobs cancel {name}")
    office.call("schedule", message=name, replaces=name, target_time="7pm")
    assert messages(office) == [stored, name]


def test_a_number_tells_two_reminders_apart(office):
    for flat in (1, 12, 14):
        office.call("schedule", message=f"Viewing at flat {flat}", target_time="6pm")
    office.call("remove_schedule", name="flat 12 viewing")
    office.say("/jobs cancel flat 1")
    assert messages(office) == ["Viewing at flat 14"]


@pytest.mark.parametrize(
    ("replaces", "message", "left"),
    [("the old one", "pills", ["pills"]), ("gym", "Gym, after the pills", ["Pills", "Gym, after the pills"])],
)
def test_a_move_of_an_unknown_name_takes_only_a_reminder_with_the_same_words(office, replaces, message, left):
    office.call("schedule", message="Pills", target_time="6pm")
    office.call("schedule", message=message, replaces=replaces, target_time="7pm")
    assert messages(office) == left


@pytest.mark.parametrize("name", ["#2 pills", "#99 pills", "pills 21:00"])
def test_an_id_or_a_time_that_is_not_the_reminders_own_cancels_nothing(office, name):
    office.call("schedule", message="Pills", target_time="6pm")
    office.call("schedule", message="Evening tablets", target_time="9pm")
    assert "No job is called" in office.call("remove_schedule", name=name)


def test_the_same_words_under_two_names_are_two_reminders(office):
    daily = {"message": "Time for the pills", "repeat": "daily", "target_time": "10am"}
    for name, until in [("Mum's pills", ""), ("Dad's pills", "3 days"), ("mum", ""), ("", "")]:
        office.call("schedule", name=name, until=until, **daily)
    assert "Still set too: Reminder #1" in office.sent("Reminder #2")[0].text
    assert office.query("SELECT name, until IS NULL FROM jobs ORDER BY id") == [("Mum's pills", 1), ("Dad's pills", 0)]
