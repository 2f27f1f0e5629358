"""Roles, pairing, and the chat commands."""

import json
import re

import pytest

from tests.harness import MEMBER, days, wait_until

ROOM = {"chat": "room7", "group": True, "mentioned": True}


def code_in(text):
    return re.search(r"/pair (\w+)", text)[1]


def test_a_stranger_gets_one_notice_and_no_model_call_and_nothing_of_theirs_is_kept(office):
    assert "/pair " in office.say("my private words", "eve")
    office.restart()
    assert office.say("hello?", "eve") is None
    assert office.say("/help", "eve") is None
    assert office.model.requests == []
    assert not any(b"private words" in file.read_bytes() for file in office.home.root.glob("office.db*"))


def test_the_owner_pairs_a_stranger_and_unpairs_them(office):
    code = code_in(office.say("hi", "eve", sender_name="Eve"))
    assert f"`Eve` `webhook:eve`, waiting: /pair {code}" in office.say("/people")
    assert "Paired" in office.say(f"/pair {code.lower()}")
    assert office.sent("You are in", chat="eve")
    assert office.restart().say("hi", "eve") == "ok"
    owner, eve = office.say("/people").splitlines()
    assert owner.startswith("- `webhook:ana`, ") and owner.endswith(": owner")
    assert eve == "- `Eve` `webhook:eve`: member"
    assert "Unpaired" in office.say("/unpair webhook:eve")
    assert "/pair " in office.say("hi", "eve")
    assert len(office.model.requests) == 1


def test_only_the_owner_can_pair(office):
    code = code_in(office.say("hi", "eve"))
    assert office.say(f"/pair {code}", "eve") is None
    assert "Only the owner" in office.say(f"/pair {code}", MEMBER)
    assert office.say("hi", "eve") is None


def test_a_pairing_code_expires(office):
    code = code_in(office.say("hi", "eve"))
    office.restart(after=days(8))
    assert "No one is waiting" in office.say(f"/pair {code}")


def test_someone_in_the_config_cannot_be_unpaired_from_chat(office):
    assert "config" in office.say("/unpair webhook:ben")
    assert "not paired" in office.say("/unpair webhook:nobody")


def test_a_sender_cannot_name_themselves_into_another_role(office):
    for sender in ("owner", "*", "terminal:owner", "Ana", "ana "):
        assert "/pair " in office.say("hi", sender)


def test_people_who_share_a_chat_id_do_not_share_history_or_files(office):
    office.model.calls("write_file", path="diary.txt", content="the owner's diary")
    office.say("my code word is zebra", chat="shared")
    office.model.calls("read_file", path="diary.txt")
    office.say("what did she say?", MEMBER, chat="shared")
    assert "zebra" not in json.dumps(office.last_request)
    assert "There is no file" in office.tool_results()[0]


def test_a_group_needs_allowing_and_then_has_no_owners_powers_or_history(office):
    office.say("my code word is zebra")
    code = code_in(office.say("hello all", **ROOM))
    assert "Paired" in office.say(f"/pair {code}", **ROOM)
    office.model.calls("exec", command="id")
    office.say("run id", sender_name="Ana", **ROOM)
    assert "not allowed" in office.tool_results()[0]
    assert "zebra" not in json.dumps(office.last_request)
    assert "Ana: run id" in office.last_request["messages"][1]["content"]
    assert "Only the owner" in office.say("/people", **ROOM)
    assert office.say("just chatting", "eve", **ROOM | {"mentioned": False}) is None


def test_help_lists_what_the_caller_may_use(office):
    assert "/pair CODE" in office.say("/help")
    assert "/pair" not in office.say("/help", MEMBER)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        (" /HELP ", "Commands:"),
        ("／help", "Commands:"),
        ("/help@some_bot", "Commands:"),
        ("/hepl", "Did you mean /help?"),
        ("/aprove ABC", "Did you mean /approve?"),
        ("/approve", "Write it as: /approve CODE"),
        ("/forgt my locker code", "Did you mean /forget?"),
        ("/neww chat", "Did you mean /new?"),
        ("/models is huge", "I did not act on the words after /models."),
        ("/models is 40 GB, can I delete it?", "ok"),
        ("/stats 接口报错了", "ok"),
        ("/news is down", "ok"),
        ("/tmp is full", "ok"),
        ("/etc/hosts", "ok"),
    ],
)
def test_commands_are_read_as_people_type_them(office, typed, answer):
    assert answer in office.say(typed)


def test_commands_are_answered_in_the_middle_of_a_turn_and_stop_ends_it(office):
    office.model.calls("write_file", path="a.txt", content="x")
    gate = office.model.holds()
    office.post("work")
    assert gate.reached.wait(10)
    office.post("/status")
    wait_until(lambda: office.sent("Working on 1"))
    office.say("/stop")
    assert [message.text for message in office.sent()][1:] == ["Stopped.", "✓ Saved a.txt (1 byte)"]
    assert office.say("/stop") == "Nothing is running."
    assert office.say("hi") == "ok"


def test_stop_drops_what_is_still_in_its_debounce(unstarted):
    office = unstarted.start(debounce_seconds=3)
    office.say("delete everything")
    assert office.say("/stop") == "Stopped."
    office.advance(10)
    assert office.model.requests == []


@pytest.mark.parametrize("command", ["/new", "/retry", "/help"])
def test_words_after_a_command_that_takes_none_are_not_dropped_in_silence(office, command):
    alone = office.say(command)
    assert office.say(f"{command} remind me tomorrow at 9 to call the dentist") == (
        f"{alone}\n\nI did not act on the words after {command}. If they are a request, send them again by themselves."
    )
    assert office.model.requests == []


def test_new_empties_the_window_and_keeps_the_record(office):
    office.say("my code word is zebra")
    office.say("/new")
    office.say("hi")
    assert len(office.last_request["messages"]) == 2
    assert office.store.value("SELECT count(*) FROM messages WHERE text LIKE '%zebra'") == 1


def test_usage_shows_cached_tokens_and_a_member_sees_only_their_own(office):
    usage = {"prompt_tokens": 1200, "completion_tokens": 34, "prompt_tokens_details": {"cached_tokens": 1000}}
    office.model.raw({"role": "assistant", "content": "hi", "usage": usage})
    office.say("hi")
    assert "main: 1 call, 1,200 tokens in (1,000 cached), 34 out" in office.say("/usage")
    assert "1,234 of 2,000,000" in office.say("/usage")
    assert "1,2" not in office.say("/usage", MEMBER)


def test_the_model_can_be_switched_and_the_choice_outlives_a_restart(unstarted):
    providers = {"main": unstarted.model.settings(), "spare": unstarted.model.settings()}
    office = unstarted.start(models={"default": "main", "providers": providers})
    assert "'spare'" in office.say("/model spar")
    assert "The model is spare" in office.say("/model spare")
    office.restart().say("hi")
    assert "spare: 1 call" in office.say("/usage")


def test_switching_to_the_only_fallback_says_that_none_is_left(unstarted):
    providers = {"main": unstarted.model.settings(), "spare": unstarted.model.settings()}
    office = unstarted.start(models={"providers": providers, "fallback": ["spare"]})
    assert "no other is asked" in office.say("/model spare")
    assert "no other is asked" not in office.say("/model main")


def test_tools_are_listed_by_group(office):
    assert re.search(r"- files: .*`write_file`", office.say("/tools"))


def test_jobs_resume_as_soon_as_their_person_is_paired_again(office):
    office.say(f"/pair {code_in(office.say('hi', 'dan'))}")
    office.call("schedule", "dan", message="Pills", target_time="every day at 8am")
    office.call("schedule", "dan", message="Passport", target_time="in 3 hours")
    office.say("/unpair webhook:dan")
    office.restart(after=days(2))
    assert office.sent(since_restart=True) == []
    office.say(f"/pair {code_in(office.say('hi', 'dan'))}")
    assert len(office.sent("⏰ Passport\n(Sorry, this is late")) == 1
    office.advance(days(1), at_least=days(1) / 24)
    assert len(office.sent("⏰ Pills")) == 1


def test_a_recurring_task_resumes_once_its_person_is_back_in_the_config(office):
    office.call("schedule", MEMBER, message="Sum up the news", target_time="every day at 8am", task=True)
    office.restart(after=days(1), member_ids=[])
    assert office.query("SELECT task, state FROM jobs") == [(1, "paused")]
    office.restart(member_ids=[f"webhook:{MEMBER}"]).advance(days(1), at_least=days(1) / 24)
    assert [message.text.splitlines()[0] for message in office.sent(chat=MEMBER, since_restart=True)] == ["ok"]
