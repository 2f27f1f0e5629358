"""The chat, in Chromium."""

import json
import re
from pathlib import Path
from threading import Event

import pytest
from PIL import Image

from tests.browser import PHONE, tab
from tests.console.rig import Visitor, tell
from tests.fakes.server import Answer
from tests.harness import minutes, wait_until
from tests.ports import free_port


def test_a_reply_streams_as_markdown_after_its_tool_call_and_is_there_after_a_reload(office, visit):
    go_on = Event()

    def stream():
        for text, finish in (("It is **ripe**. And", None), (" sweet.", "stop")):
            chunk = {"choices": [{"index": 0, "delta": {"content": text}, "finish_reason": finish}]}
            yield f"data: {json.dumps(chunk)}\n\n".encode()
            go_on.wait(30)
        yield b"data: [DONE]\n\n"

    office.model.calls("look_up", what="pears").raw(Answer(stream(), 200, {"Content-Type": "text/event-stream"}))
    ana = visit()
    ana.write("How is the pear?")
    ana.sees("running", ".tool")
    office.found.set()
    ana.sees("ripe", ".draft strong")
    assert "sweet" not in ana.tab.text()
    go_on.set()
    ana.sees("And sweet.", ".log")
    ana.misses("ripe", ".draft")
    before = ana.page.locator(".log").inner_text()
    assert re.search(r"(?s)How is the pear\?.*look_up\s*done.*It is ripe\. And sweet\.", before)
    wait_until(lambda: not any(office.daemon.outbox.backlog().values()))

    ana.load()
    ana.sees("And sweet.")
    assert ana.page.locator(".log").inner_text() == before


def test_buttons_come_with_a_real_question_only_and_work_once(office, visit):
    office.model.calls("pay", what="rent")
    tell(office, "Pay the rent")
    code = office.store.value("SELECT id FROM approvals")
    office.model.says(f"May I water the plants? Send /approve {code} or /approve ABCDEF")
    tell(office, "Anything else?")
    ana = visit(PHONE)
    assert "pay rent" in ana.page.locator(".entry:has(.actions)").inner_text()
    ana.press("Approve")
    ana.sees("✓ Paid rent")
    assert ana.page.locator(".entry .actions").count() == 0

    office.model.calls("pay", what="a yacht")
    ana.write("And a yacht")
    ana.press("Deny")
    ana.sees("It will not be done.")
    assert office.paid == ["rent"]


@pytest.mark.full
def test_typed_text_outlasts_a_reload_and_a_suggestion_and_each_enter_sends_its_part(office, visit):
    ana, held = visit(), []
    box = ana.page.locator(".composer textarea")
    box.fill("milk")
    ana.page.reload()
    ana.press("/help")
    assert box.input_value() == "milk\n/help"

    ana.page.route("**/api/console/messages", lambda route: route.continue_() if held else held.append(route))
    ana.write("milk")
    box.press_sequentially("\neggs\nand ha")
    wait_until(lambda: box.input_value() and held)
    held[0].continue_()
    ana.sees("eggs", ".log")
    assert office.query("SELECT text FROM inbox ORDER BY id") == [("milk",), ("eggs",)]
    ana.page.wait_for_function("() => document.querySelector('textarea').value === 'and ha'")
    ana.page.reload()
    assert box.input_value() == "and ha"


def test_files_go_both_ways_and_one_too_large_is_refused_at_once(office, visit, tmp_path):
    Image.new("RGB", (40, 30), "red").save(office.workspace / "plot.png")
    (note := tmp_path / "购物 list.txt").write_text("eggs")
    (huge := tmp_path / "huge.bin").write_bytes(bytes(21 << 20))
    ana = visit()
    ana.page.set_input_files("input[type=file]", huge)
    ana.sees("20 MiB in all")
    ana.page.set_input_files("input[type=file]", note)
    office.model.calls_many(
        ("send_image", {"path": "plot.png"}), ("send_link", {"title": "Recipe", "link_url": "https://example.com/r"})
    )
    ana.press("Send")
    ana.page.wait_for_selector(".assistant img")
    wait_until(lambda: ana.page.evaluate("document.querySelector('.assistant img').naturalWidth") == 40)
    assert ana.sees("https://example.com/r", ".log blockquote").get_attribute("href") == "https://example.com/r"
    assert [path.read_text() for path in (office.workspace / "received").iterdir()] == ["eggs"]
    with ana.page.expect_download() as saving:
        ana.press(note.name)
    assert (saving.value.suggested_filename, Path(saving.value.path()).read_text()) == (note.name, "eggs")


def test_reminders_arrive_by_themselves_also_after_the_tab_was_closed(unstarted, visit):
    office = unstarted.start(owner_ids=[])
    for message, seconds in (("stretch", 60), ("take the pills", 600)):
        office.model.calls("schedule", message=message, delay_seconds=seconds)
        tell(office, "Remind me")
    ana = visit()
    ana.go("jobs")
    office.clock.advance(minutes(2))
    ana.page.locator("nav a.unread").wait_for()
    ana.go("chat")
    ana.sees("⏰ stretch", ".reminder")
    ana.page.close()

    office.clock.advance(minutes(10))
    wait_until(lambda: office.daemon.outbox.backlog()["pending"] + office.daemon.outbox.backlog()["parked"])
    again = visit()
    again.sees("⏰ take the pills", ".log")
    wait_until(lambda: not any(office.daemon.outbox.backlog().values()))
    assert again.page.locator(".reminder").count() == 2


def test_it_rides_out_a_killed_daemon_and_loses_neither_what_was_sent_nor_what_was_typed(process, browser):
    port = free_port()
    gate = process.start(console_token="a-token-for-this-test", port=port).model.holds()
    with tab(browser) as seen:
        ana = Visitor(process, seen)
        ana.load("#token=a-token-for-this-test")
        ana.write("First")
        assert gate.reached.wait(30)
        process.kill()
        assert gate.abandoned.wait(30)
        ana.sees("Trying again")
        ana.write("Second")
        ana.sees("cannot be reached", ".notices")

        process.model.says("One.").says("Two.")
        process.start(port=port)
        ana.sees("One.", ".log")
        ana.page.locator(".offline").wait_for(state="hidden")
        ana.press("Send")
        ana.sees("Two.", ".log")
    assert process.query("SELECT text FROM inbox ORDER BY id") == [("First",), ("Second",)]


def test_stop_ends_a_turn_and_earlier_messages_can_be_shown(office, visit):
    with office.store.transaction():
        for number in range(70):
            office.daemon.outbox.send("owner", "console:owner", f"Note {number}.")
        office.store.run("UPDATE outbox SET state = 'sent'")
    ana, gate = visit(), office.model.holds()
    assert "Note 0." not in ana.tab.text()
    ana.press("Show earlier messages")
    ana.sees("Note 0.")
    ana.write("Think hard")
    assert gate.reached.wait(30)
    ana.press("Stop")
    assert gate.abandoned.wait(30)
    ana.page.locator(".doing").wait_for(state="hidden")


def test_a_page_opens_in_a_tab_that_cannot_reach_the_token(office, visit):
    ana = visit()
    office.model.calls("render_page", title="Shopping", template="table", data={"columns": ["a"], "rows": [["figs"]]})
    ana.write("Make a table")
    with ana.page.context.expect_page() as opened:
        ana.press("Open")
    opened.value.get_by_text("figs").wait_for()
    assert opened.value.evaluate("[origin, opener]") == ["null", None]
