"""The views beside the chat, in Chromium."""

from pathlib import Path

from office.core.health import Finding
from tests.console.rig import tell
from tests.fakes.server import json_answer
from tests.harness import minutes, wait_until


def test_a_job_shows_its_runs_and_can_be_cancelled(office, visit):
    office.call("schedule", message="Water the tomatoes", target_time="09:05", repeat="daily")
    office.advance(minutes(6), at_least=minutes(6))
    ana = visit()
    ana.go("jobs")
    ana.sees("⏰ Water the tomatoes")
    ana.sees("Wed 21 Oct 09:05")
    ana.press("Cancel")
    ana.press("Cancel the job", "dialog")
    ana.sees("Nothing is scheduled.")
    assert office.query("SELECT * FROM jobs") == []


def test_a_fact_is_found_traced_corrected_and_forgotten_after_a_look_at_what_goes(office, visit):
    for said, fact in [
        ("I see Dr Quillfeather for my teeth", "The dentist is Dr Quillfeather."),
        ("Tea!", "Likes tea."),
    ]:
        office.model.calls("remember", fact=fact)
        tell(office, said)
    ana = visit()
    ana.go("memory")
    ana.page.get_by_role("searchbox").fill("dentist")
    ana.press("Search")
    ana.misses("Likes tea.", ".page")
    ana.sees("Source and history").click()
    ana.sees("for my teeth", ".page blockquote")

    ana.press("Correct")
    ana.page.locator("dialog textarea").fill("The dentist is Dr Quillfeather junior.")
    ana.press("Save")
    ana.sees("junior", ".page .title")
    assert office.query("SELECT text FROM memories WHERE replaced_at") == [("The dentist is Dr Quillfeather.",)]

    ana.press("Forget")
    ana.page.locator("dialog textarea").fill("Quillfeather")
    ana.press("Show what matches")
    ana.sees("for my teeth", ".matches")
    assert office.query("SELECT 1 FROM memories WHERE text LIKE '%junior%'")
    ana.tab.screenshot("console-forget")
    ana.press("Erase")
    ana.sees("Forgotten.", ".notices")
    ana.sees("Likes tea.", ".page")
    ana.go("chat")
    ana.misses("Quillfeather", ".log")
    assert not [file for file in office.home.root.rglob("*") if file.is_file() and b"Quillfeather" in file.read_bytes()]


def test_a_stranger_is_let_in_and_shut_out(office, visit):
    office.say("Hello", "mia", sender_name="Mia")
    ana = visit()
    ana.go("people")
    ana.press("Let in")
    ana.press("Let in", "dialog")
    ana.sees("Paired Mia")
    assert office.daemon.people.is_admitted("webhook:mia")
    wait_until(lambda: office.sent("You are in", chat="mia"))
    ana.press("Unpair")
    ana.press("Unpair", "dialog")
    ana.sees("Unpaired")
    assert not office.daemon.people.is_admitted("webhook:mia")


def test_an_undelivered_message_is_shown_with_its_cause_and_goes_on_retry(office, visit):
    office.platform.respond = lambda message: json_answer({}, 403) if "library" in message.text else None
    office.model.says("The library is open.")
    office.say("Well?")
    ana = visit()
    ana.go("health")
    ana.sees("The library is open.")
    ana.sees("reply_url answered HTTP 403")
    office.platform.respond = lambda message: None
    ana.press("Retry")
    ana.misses("The library is open.")
    wait_until(lambda: office.sent("The library is open."))


def test_a_reply_leads_to_the_very_bytes_that_the_model_got_and_they_are_counted(office, visit):
    tell(office, "你好, how are you?")
    ana = visit()
    ana.sees("What the model saw").click()
    ana.sees("你好, how are you?", ".request")
    with ana.page.expect_download() as saving:
        ana.press("Download")
    assert Path(saving.value.path()).read_bytes() == office.model.bodies[0]
    ana.go("usage")
    ana.sees(f"{len(office.model.bodies[0]) // 4:,}", ".figures")
    assert ana.page.locator(".bars > :last-child .uncached").bounding_box()["height"] > 20


def test_the_keyboard_alone_signs_in_writes_and_works_a_dialog(unstarted, visit):
    office = unstarted.start(memory={"enabled": False})
    office.call("schedule", message="stretch", delay_seconds=600)
    ana = visit(signed_in=False)
    keys = ana.page.keyboard

    def reach(name, key="Tab"):
        for _ in range(20):
            if ana.page.evaluate("document.activeElement.textContent") == name:
                return keys.press("Enter")
            keys.press(key)
        raise AssertionError(f"{name} cannot be reached")

    ana.load()
    ana.page.locator("input:focus").wait_for()
    keys.insert_text(office.daemon.token)
    keys.press("Enter")
    ana.page.locator("textarea:focus").wait_for()
    for key in ("a", "Shift+Enter", "b", "Enter"):
        keys.press(key)
    assert ana.sees("a b", ".bubble").inner_text() == "a\nb"
    reach("Jobs", "Shift+Tab")
    ana.sees("stretch", ".page")
    reach("Cancel")
    keys.press("Escape")
    ana.misses("Cancel the job")
    keys.press("Enter")
    reach("Cancel the job")
    ana.sees("Nothing is scheduled.")
    reach("Memory", "Shift+Tab")
    ana.sees("This is switched off.")


def test_a_finding_shows_its_command_as_code_and_the_rest_as_text(office, visit):
    finding = Finding("kettle", "warning", "The *kettle* is dry.", "Run `fill <it>` now.")
    office.daemon.checks.append(lambda language: [finding])
    ana = visit()
    ana.go("health")
    ana.sees("The *kettle* is dry.")
    ana.sees("fill <it>", ".row code")
