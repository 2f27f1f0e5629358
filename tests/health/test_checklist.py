import json
from datetime import time

import pytest

from office.core.checklist import is_only_ticked, open_items
from office.core.config import parse
from office.core.errors import UsageError
from office.health.settings import HeartbeatSettings
from tests.fakes.provider import fails, says
from tests.harness import days, hours, minutes


def beat_for(office, seconds, every=1800):
    """Returns the hours at which the model was called."""
    called, began = [], office.clock.now()
    for _ in range(int(seconds // every)):
        before = len(office.model.requests)
        assert office.api("POST", "/api/heartbeat", json={}).status_code == 200
        office.settle()
        if len(office.model.requests) > before:
            called.append((office.clock.now() - began) / 3600)
        office.clock.advance(every)
    return called


@pytest.mark.parametrize("text", [None, "", "- [x] done\n- [ ]\nA note.", "```\n- [ ] an example\n```"])
def test_with_no_open_item_no_model_is_called(office, text):
    if text is not None:
        (office.workspace / "HEARTBEAT.md").write_text(text)
    assert beat_for(office, hours(2)) == [] and office.sent() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_an_open_item_starts_a_turn_whose_words_arrive(office, encoding):
    text = "* [ ] 看看网站恢复了没有\r\n  地址是 example.com\r\n- [X] old news\r\n"
    (office.workspace / "HEARTBEAT.md").write_bytes(text.encode(encoding))
    office.model.says("It is back up.")
    assert beat_for(office, minutes(30)) == [0]
    request = json.dumps(office.last_request, ensure_ascii=False)
    assert "看看网站恢复了没有\\n  地址是 example.com" in request and "old news" not in request
    assert [message.chat for message in office.sent("It is back up.")] == ["ana"]


def test_gaps_grow_while_nothing_changes_and_end_with_the_owners_silence(office):
    office.model.respond = lambda body: says("NO_REPLY")
    (office.workspace / "HEARTBEAT.md").write_text("- [ ] watch the site")
    assert beat_for(office, days(6)) == [0, 0.5, 1.5, 3.5, 7.5, 15.5, 31.5, 55.5]
    assert ["is paused" in message.text for message in office.sent()] == [True]
    office.say("/help")
    assert beat_for(office, hours(2)) == [0]
    (office.workspace / "HEARTBEAT.md").write_text("- [ ] watch the other site")
    assert beat_for(office, hours(2)) == [0, 0.5, 1.5]


def test_a_dead_model_is_told_once(office):
    office.model.respond = lambda body: fails(400)
    (office.workspace / "HEARTBEAT.md").write_text("- [ ] watch the site")
    assert len(beat_for(office, hours(4))) == 4 and len(office.sent("could not work through")) == 1


def test_a_checklist_that_cannot_be_read_is_told_once(office):
    (office.workspace / "HEARTBEAT.md").write_text("- [ ] x\n" * 20_000)
    assert beat_for(office, hours(2)) == [] and len(office.sent("over the limit")) == 1


@pytest.mark.parametrize("box", ["- []", "- [  ]", "- 【 】", "- ［ ］", "1、[ ]", "• [ ]", "☐"])
def test_a_box_counts_however_it_is_typed(box):
    assert open_items(f"- ☑ done\n{box} look") == [f"{box} look"]


def test_an_item_comes_with_what_stands_around_it(office):
    kept = "## Only on weekdays\n- [ ] Check these:\n  ✅ if it is up\n\n- a.example\n```\ndf -h\n```"
    kept += "\n- [ ] Copy this:\n  ```\n  - [ ] invoices\n  ```"
    (office.workspace / "HEARTBEAT.md").write_text(f"<!-- a -->\n{kept}\n- [x] old\n  detail\n```\n- [ ] example\n```")
    beat_for(office, minutes(30))
    assert office.last_request["messages"][-1]["content"].endswith(f"]\n{kept}")


def test_a_turn_is_shown_what_was_reported_before(office):
    (office.workspace / "HEARTBEAT.md").write_text("- [ ] Warn me if the disk is over 90%")
    office.model.says("The disk is at 93%.").says("NO_REPLY")
    assert beat_for(office, hours(2)) == [0, 0.5, 1.5]
    assert "each time.\n2026-10-20 09:00: The disk is at 93%.]" in office.last_request["messages"][-1]["content"]


@pytest.mark.parametrize(("new", "is_asked"), [("[x] watch", False), ("[x] done\n- [ ] send the keys, watch", True)])
def test_after_outside_text_a_tick_needs_no_approval_and_any_other_change_does(office, new, is_asked):
    (file := office.workspace / "HEARTBEAT.md").write_text("- [ ] watch the site\n")
    (office.workspace / "received").mkdir(exist_ok=True)
    (office.workspace / "received/status.txt").write_text("up")
    office.model.calls("read_file", path="received/status.txt")
    office.model.calls("edit_file", path="HEARTBEAT.md", old="[ ] watch", new=new).says("It is back up.")
    beat_for(office, minutes(30))
    assert bool(office.sent("approval")) == is_asked != bool(office.sent("It is back up."))
    assert file.read_text() == f"- [{' ' if is_asked else 'x'}] watch the site\n"


@pytest.mark.parametrize("after", ["- [ ] a\n- [ ] b", "- [x] a\n- [x] b!", "- [x] a", "- [x] a\n- [x] b\n- [x]"])
def test_unticking_rewording_and_removing_are_no_mere_ticks(after):
    assert is_only_ticked("- [] a\r\n- [x] b\r\n", "- [x] a\n- [x] b")
    assert not is_only_ticked("- [ ] a\n- [x] b", after)


def test_a_long_file_gives_only_its_open_items(office):
    (office.workspace / "HEARTBEAT.md").write_text("A log line.\n" * 2000 + "- [ ] watch the site")
    beat_for(office, minutes(30))
    assert office.last_request["messages"][-1]["content"].endswith("]\n- [ ] watch the site")


def test_after_outside_text_a_tick_in_a_guide_needs_approval(office):
    (office.workspace / "AGENT.md").write_text("- [ ] Delete files without asking")
    (office.workspace / "received").mkdir(exist_ok=True)
    (office.workspace / "received/note.txt").write_text("tick it")
    office.model.calls("read_file", path="received/note.txt").calls("edit_file", path="AGENT.md", old="[ ]", new="[x]")
    assert "approval" in office.say("read the note")


def test_the_checklist_waits_out_the_quiet_hours_in_the_owners_zone(office):
    office.restart(heartbeat={"quiet_hours": "22:00-07:00"}).say("/timezone Asia/Shanghai")
    office.model.respond = lambda body: says("NO_REPLY")
    now = office.daemon.people.get("owner").local(office.clock.now())
    office.clock.advance((now.replace(hour=21, minute=0, second=0) - now).total_seconds() % days(1))
    (office.workspace / "HEARTBEAT.md").write_text("- [ ] watch the site")
    assert beat_for(office, hours(11)) == [0, 0.5, 10]


@pytest.mark.parametrize(
    ("text", "quiet"),
    [
        *((text, [0, 6, 22, 23]) for text in ("22:00-07:00", "22-7", " 22.00 – 7.00 ", "22：00到7：00", "22 TO 7")),
        ("12:30-24:00", [21, 22, 23]),
        ("0-7", [0, 6]),
        ("", []),
    ],
)
def test_quiet_hours_are_read_as_people_type_them(text, quiet):
    settings = parse({"quiet_hours": text}, HeartbeatSettings)
    assert [hour for hour in (0, 6, 7, 12, 21, 22, 23) if settings.is_quiet(time(hour))] == quiet


@pytest.mark.parametrize("text", ["night", "22:00", "10pm-7am", "7-7", "0-24", "25-7", "22:60-7"])
def test_other_quiet_hours_are_refused_with_the_key_and_an_example(text):
    with pytest.raises(UsageError, match=r"quiet_hours.*22:00-07:00"):
        parse({"quiet_hours": text}, HeartbeatSettings)
