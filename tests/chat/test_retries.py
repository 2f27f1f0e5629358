"""When a failure is left out of the receipts."""

import pytest

MUM, BINS = {"message": "Call Mum", "target_time": "blursday"}, {"message": "Bins", "target_time": "tomorrow 9am"}


@pytest.mark.parametrize(
    ("tool", "failing", "working", "is_shown"),
    [
        ("schedule", MUM, BINS, True),
        ("schedule", MUM, {"message": "Ring Mum", "target_time": "Thursday 9am"}, False),
        ("schedule", MUM | {"message": "给妈妈打电话"}, BINS | {"message": "倒垃圾"}, True),
        ("schedule", MUM, BINS | {"message": "Call Dad"}, True),
        ("schedule", MUM | {"message": "Take pill"}, BINS | {"message": "Pills"}, False),
        ("schedule", MUM | {"message": "Take medicine"}, BINS | {"message": "吃药"}, False),
        ("schedule", MUM | {"message": "", "replaces": "Pills"}, BINS | {"message": "", "replaces": "1"}, False),
        ("remove_schedule", {"name": "tablets"}, {"name": "1"}, False),
        ("edit_file", {"path": "a.txt", "old": "x", "new": "y"}, {"path": "list.txt", "old": "tea", "new": "y"}, True),
        (
            "edit_file",
            {"path": "lst.txt", "old": "x", "new": "y"},
            {"path": "list.txt", "old": "tea", "new": "y"},
            False,
        ),
        ("write_file", {"path": "report.pdf", "content": "x"}, {"path": "report.md", "content": "x"}, False),
    ],
)
def test_a_success_makes_good_only_a_failure_about_the_same_thing(office, tool, failing, working, is_shown):
    office.call("schedule", message="Pills", target_time="6pm")
    for name in ("a.txt", "list.txt"):
        (office.workspace / name).write_text("tea")
    office.model.calls(tool, **failing).calls(tool, **working).says("There.")
    reply = office.say("see to it")
    assert "✓" in reply and ("✗" in reply) is is_shown


def test_a_call_that_was_made_beside_the_failed_one_is_no_retry(office):
    office.model.calls_many(("schedule", MUM), ("schedule", BINS | {"message": "Call Dad"})).says("Both are set.")
    assert "✗ schedule failed." in office.say("remind me to call them")
