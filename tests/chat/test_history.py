"""The window, the system prompt, and what rides with the newest message."""

import json

import pytest

from tests.harness import MEMBER, days, hours


def system(office):
    return office.last_request["messages"][0]["content"]


def test_the_window_holds_40_messages_and_is_cut_in_one_block(office):
    for number in range(45):
        office.say(f"message {number}")
    sizes = [len(request["messages"]) - 1 for request in office.model.requests]
    assert max(sizes) == 39
    assert [index for index in range(1, 45) if sizes[index] < sizes[index - 1]] == [20, 30, 40]
    assert office.store.value("SELECT count(*) FROM messages") == 90


@pytest.mark.parametrize("padding", range(5))
def test_every_request_is_valid_wherever_the_cut_falls_in_a_tool_exchange(office, padding):
    office.model.calls_many(*[("list_files", {"limit": n + 1}) for n in range(padding + 1)])
    for number in range(12):
        office.say(f"turn {number}")
        office.model.calls_many(("list_files", {}), ("read_file", {"path": "SOUL.md"}))
    assert [message.text for message in office.sent()] == ["ok"] * 12
    assert "turn 0" not in json.dumps(office.last_request)
    assert office.last_request["messages"][1]["role"] == "user"


def test_a_small_model_gets_a_window_cut_by_size(unstarted):
    office = unstarted.start(models=unstarted.model.config(context_tokens=8192))
    for number in range(6):
        office.say(f"letter {number} " + "word " * 500)
    assert "letter 0" not in json.dumps(office.last_request)
    assert "letter 4" in json.dumps(office.last_request)


def test_each_request_repeats_the_one_before_and_the_clock_is_not_kept(office):
    for word in ("one", "two", "three"):
        office.say(word)
        office.advance(120)
    second, third = office.model.requests[1:]
    assert second["tools"] == third["tools"]
    assert second["messages"][:-1] == third["messages"][:3]
    assert third["messages"][3]["content"] == "two"
    assert json.dumps(third).count("[Now:") == 1


def test_the_steps_of_one_turn_share_their_whole_prefix(office):
    def later(body):
        office.clock.advance(90)
        office.model.says("Done.")
        return {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "list_files", "arguments": "{}"}}]}

    office.model.respond = later
    office.say("look")
    first, second = office.model.requests
    assert second["messages"][:2] == first["messages"]


def test_long_gaps_are_marked(office):
    office.say("one")
    office.restart(after=hours(5)).say("two")
    office.restart(after=days(3)).say("three")
    contents = [message["content"] for message in office.last_request["messages"]]
    assert contents[3] == "[5 hours later]\ntwo"
    assert contents[5].endswith("[3 days later]\nthree")


def test_the_session_has_a_readable_copy(office):
    office.model.calls("list_files").says("你好")
    office.say("hi")
    [file] = (office.home.root / "sessions").iterdir()
    copy = json.loads(file.read_text())
    assert [message["role"] for message in copy["messages"]] == ["user", "assistant", "tool", "assistant"]
    assert copy["messages"][0] == {"time": "2026-10-20T09:00:00+02:00", "role": "user", "content": "hi"}
    assert "你好" in file.read_text()


def test_a_copy_that_cannot_be_written_is_written_later(office):
    (folder := office.home.root / "sessions").write_text("a file in the folder's place")
    office.say("hi")
    folder.unlink()
    office.advance(61)
    [file] = folder.iterdir()
    assert json.loads(file.read_text())["messages"][0]["content"] == "hi"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_an_edited_guide_is_used_at_once_however_it_was_saved_and_only_for_its_person(office, encoding):
    office.say("hi")
    (office.workspace / "USER.md").write_bytes("我叫安娜，住在柏林。\r\nI like tea.\r\n".encode(encoding))
    office.say("hi")
    assert "\n\n# USER.md\n我叫安娜，住在柏林。\nI like tea.\n\n" in system(office)
    office.say("hi", MEMBER)
    assert "tea" not in system(office)
    assert "Xiaowang" in system(office)


def test_long_guides_are_cut_by_priority_with_a_pointer_that_leads_to_the_rest(office):
    for name in ("SOUL", "MEMORY"):
        (office.workspace / f"{name}.md").write_text("".join(f"{name} line {n}\n" for n in range(1, 5001)))
    (office.workspace / "USER.md").write_text("Ana likes tea.")
    office.say("hi")
    prompt = system(office)
    kept = prompt.count("SOUL line")
    assert len(prompt) < 13_500
    assert "Ana likes tea." in prompt
    assert kept > 4 * prompt.count("MEMORY line") > 0
    assert f"read_file path=SOUL.md offset={kept + 1}]" in prompt
    assert office.call("read_file", path="SOUL.md", offset=kept + 1).startswith(f"SOUL line {kept + 1}\n")


def test_a_guide_that_links_to_the_config_is_not_read(office):
    (office.workspace / "MEMORY.md").unlink()
    (office.workspace / "MEMORY.md").symlink_to(office.home.config_file)
    office.say("hi")
    assert "MEMORY.md cannot be read" in system(office)
    assert "owner_ids" not in system(office)


def test_the_first_request_for_hi_is_within_its_budget(office):
    office.say("hi")
    assert len(office.model.bodies[0]) <= 6300
