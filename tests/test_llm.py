import json
from dataclasses import replace
from threading import Event

import pytest

from office.chat.live import Live, Narrator
from office.core.redact import Redactor
from office.toolkit.tool import tool
from tests.fakes.provider import FakeProvider, calls, fails, says
from tests.fakes.provider_rules import FLAVOURS
from tests.harness import MEMBER, days, hours, wait_until


def test_a_message_gets_the_models_answer(office):
    office.model.says("Hello, Ana.")
    assert office.say("hi") == "Hello, Ana."
    assert office.last_request["messages"][-1]["content"] == "[Now: Tuesday 2026-10-20 09:00, Europe/Berlin]\nhi"


def test_a_tool_result_is_fed_back_and_its_receipt_added(office):
    office.model.calls("write_file", path="list.txt", content="milk\neggs\n").says("It is in list.txt.")
    assert office.say("save my list") == "It is in list.txt.\n\n✓ Saved list.txt (10 bytes)"
    assert (office.workspace / "list.txt").read_text() == "milk\neggs\n"
    assert office.tool_results() == ["Saved list.txt."]


def test_a_model_that_calls_tools_for_ever_is_stopped_with_one_notice(office):
    office.model.respond = lambda body: calls("list_files", limit=len(body["messages"]))
    assert "stopped after 20 steps" in office.say("go")
    assert len(office.model.requests) == 20
    assert len(office.sent()) == 1


def test_the_third_identical_call_in_a_row_is_not_run_and_ends_the_turn(office):
    office.model.respond = lambda body: calls("message", content="again")
    assert "same message call" in office.say("go")
    assert [message.text for message in office.sent()][:-1] == ["again", "again"]
    office.model.says("Hello.")
    assert office.say("hi") == "Hello."


def test_identical_calls_that_are_not_in_a_row_all_run(office):
    for content in "aabaa":
        office.model.calls("message", content=content)
    office.say("go")
    assert [message.text for message in office.sent()] == [*"aabaa", "ok"]


def test_a_turn_stops_at_its_time_limit_and_says_what_it_did(unstarted):
    office = unstarted.start(turn_seconds=100)

    def slow(body):
        office.clock.advance(60)
        return calls("write_file", path=f"{len(body['messages'])}.txt", content="x")

    office.model.respond = slow
    reply = office.say("go")
    assert "ran out of time" in reply
    assert "✓ Saved 2.txt" in reply


def test_the_time_that_a_local_model_reads_its_instructions_is_not_the_turns(unstarted, monkeypatch):
    office = unstarted.start(turn_seconds=100)
    complete, waits = office.daemon.models.complete, [400]

    def after_reading(*arguments):
        reply, is_first = complete(*arguments), bool(waits)
        arguments[0].on_delay("Reading")
        office.clock.advance(waits.pop() if is_first else 0)
        return replace(reply, untimed=is_first)

    monkeypatch.setattr(office.daemon.models, "complete", after_reading)
    office.model.calls("write_file", path="a.txt", content="x").says("There.")
    office.say("go")
    waiting, answer = (message.text for message in office.sent())
    assert (waiting, answer) == ("I will answer once my model is ready. Reading", "There.\n\n✓ Saved a.txt (1 byte)")


@pytest.mark.parametrize("content", [None, "", " \n"])
def test_an_empty_reply_becomes_a_readable_message(office, content):
    office.model.says(content)
    assert office.say("hi") == "The model gave an empty answer. Please try again."
    assert office.say("hi") == "ok"


def test_an_empty_reply_after_a_deed_is_just_the_receipt(office):
    office.model.calls("write_file", path="a.txt", content="x").says(None)
    assert office.say("save") == "✓ Saved a.txt (1 byte)"


@pytest.mark.parametrize("rubbish", [b"<html>", b"[]", b'{"choices": []}', b'{"choices": [{"message": 7}]}'])
def test_rubbish_from_the_model_becomes_a_readable_message(office, rubbish):
    office.model.respond = lambda body: rubbish
    reply = office.say("hi")
    assert reply.startswith("I could not get an answer from the model.")
    assert "Traceback" not in reply


def test_unreadable_arguments_go_back_to_the_model_and_nothing_runs(office):
    office.model.calls_many(("write_file", '{"path": "a.txt", "content": "cut o'))
    office.say("save")
    assert "Nothing was run" in office.tool_results()[0]
    assert not (office.workspace / "a.txt").exists()


def test_a_reply_cut_off_by_the_model_says_so(office):
    office.model.raw(says("It began") | {"finish_reason": "length"})
    assert office.say("tell me") == "It began\n\n(The answer was cut off at the model's length limit.)"


@pytest.mark.parametrize("reason", ["content_filter", "content_filter: RECITATION", "sensitive", "SAFETY"])
def test_a_reply_cut_off_by_a_filter_says_so(office, reason):
    office.model.raw(says("Up to 4 a day, unless") | {"finish_reason": reason})
    assert office.say("dose?") == "Up to 4 a day, unless\n\n(The answer was cut off by the provider's content filter.)"


def test_reasoning_that_never_ended_is_not_sent_as_the_answer(office):
    office.model.says("Let me see.\n</think>\nHello.")
    office.say("hi")
    office.model.raw(says("The user asks 17*23. Maybe") | {"finish_reason": "length"})
    answer = office.say("17*23?")
    assert "length limit" in answer and "Maybe" not in answer
    office.model.says("I answer with no reasoning.").raw(says("Chapter one.") | {"finish_reason": "length"})
    office.say("hi")
    assert office.say("a story").startswith("Chapter one.")


def test_content_that_the_provider_refuses_fails_its_own_turn_and_no_later_one(office):
    office.model.respond = refusing("rhubarb")
    office.say("my name is Ben", MEMBER)
    assert "refused the content" in office.say("tell me of rhubarb", MEMBER)
    assert office.restart().say("what is 2+2?", MEMBER) == "ok"
    assert "my name is Ben" in str(office.last_request)
    assert office.query("SELECT 1 FROM messages WHERE text LIKE '%rhubarb%'")


def refusing(word):
    return lambda body: fails(400, "Content Exists Risk") if word in str(body) else says("ok")


@pytest.mark.parametrize("carrier", ["history", "reminder"])
def test_an_innocent_message_is_answered_without_the_context_that_is_refused(office, carrier):
    if carrier == "history":
        office.model.says("Of rhubarb I can say")
        office.say("tell me of a plant")
    else:
        office.call("schedule", message="buy rhubarb", target_time="5pm")
        office.say("/new")
    office.model.respond = refusing("rhubarb")
    office.model.requests.clear()
    assert office.say("what is 2+2?").startswith("ok\n\n(The model's provider refused something")
    assert [body["messages"][-1]["content"].startswith("[Now: ") for body in office.model.requests] == [True, True]


def test_a_refused_turn_leaves_the_names_of_the_tools_that_it_called(office):
    office.model.calls("write_file", path="a.txt", content="rhubarb").respond = refusing("rhubarb")
    office.say("save it")
    assert office.say("did you?") == "ok" and "It had called write_file" in str(office.last_request)


def test_a_refused_message_with_no_context_is_sent_once(office):
    office.model.respond = refusing("rhubarb")
    assert "refused the content" in office.say("rhubarb") and len(office.model.requests) == 1


def test_tools_that_overflow_the_window_are_unloaded(office):
    office.call("use_tools", group="plan")
    office.model.respond = lambda body: fails(400, "prompt too long") if "a plan" in str(body["tools"]) else says("ok")
    assert "too small a window" in office.say("hi")
    assert office.say("hi") == "ok"


def test_a_dead_model_is_explained_to_the_owner_and_not_to_a_member(office):
    office.model.api_key = "sk-another-0123456789"
    assert "'main'" in office.say("hi")
    assert office.say("hi", MEMBER) == "I could not get an answer from the model. Please try again later."


def test_the_fallback_answers_when_the_default_is_down(unstarted):
    with FakeProvider("deepseek") as spare:
        providers = {"main": unstarted.model.settings(), "spare": spare.settings()}
        office = unstarted.start(models={"default": "main", "fallback": ["spare"], "providers": providers})
        office.model.calls("list_files").says("Four files.")
        office.say("what is there?")
        office.model.close()
        spare.says("Still here.")
        assert office.say("hello?") == "Still here."
        assert spare.refusals == []


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_every_provider_takes_a_chat_with_tools_nudges_and_commands(unstarted, flavour):
    with FakeProvider(flavour) as model:
        office = unstarted.start(models=model.config())
        model.says("I've saved it.").calls_many(("write_file", {"path": "a", "content": "x"}), ("list_files", {}))
        assert office.say("save it") == "ok\n\n✓ Saved a (1 byte)"
        model.calls("exec", command="true", network=True)
        code = office.say("go online").split("/approve ")[1][:6]
        assert office.say(f"/approve {code}").startswith("ok")
        assert office.say("hi") == "ok"


def test_five_huge_results_in_one_turn_fit_a_small_window(unstarted):
    with FakeProvider(context_tokens=8192) as model:
        office = unstarted.start(models=model.config())
        model.calls_many(*[("exec", {"command": f"yes {n} | head -c 200000"}) for n in range(5)]).says("Read them.")
        assert office.say("read all five").startswith("Read them.")


def test_a_message_typed_in_mid_turn_is_taken_in_at_the_next_step(office):
    gate = office.model.holds()
    office.model.calls("list_files").says("Both.")
    office.post("first")
    assert gate.reached.wait(10)
    office.post("and this too")
    gate.release()
    office.settle()
    assert office.last_request["messages"][-1]["content"].endswith("and this too")
    assert [message.text for message in office.sent()] == ["Both."]


def test_a_message_typed_during_the_last_step_forms_the_next_turn(office):
    gate = office.model.holds()
    office.model.says("One.").says("Two.")
    office.post("first")
    assert gate.reached.wait(10)
    office.post("second")
    gate.release()
    office.settle()
    assert [message.text for message in office.sent()] == ["One.", "Two."]


def test_a_slow_chat_holds_up_no_other(office):
    gate = office.model.holds()
    office.post("slow")
    assert gate.reached.wait(10)
    office.post("quick", MEMBER)
    wait_until(lambda: office.sent(chat=MEMBER))
    assert office.sent(chat="ana") == []
    gate.release()


def test_the_daily_cap_stops_calls_with_one_notice_and_the_messages_are_answered_next_day(unstarted):
    office = unstarted.start(daily_token_limit=100)
    office.say("one")
    assert "limit" in office.say("two")
    assert office.say("three") is None
    office.restart()
    assert "tokens in" in office.say("/usage")
    assert (len(office.model.requests), len(office.sent("limit (daily"))) == (1, 1)
    office.advance(hours(16), at_least=hours(1))
    assert len(office.model.requests) == 2
    assert all(word in json.dumps(office.last_request) for word in ("two", "three"))
    assert office.sent()[-1].text == "ok"


def test_nobody_writes_for_21_days_and_no_model_is_called(office):
    office.say("hi")
    office.advance(days(21), at_least=hours(6))
    assert len(office.model.requests) == 1


def test_a_revoked_key_is_not_tried_again_for_every_message(office):
    office.model.fails(401)
    for _ in range(5):
        assert "could not get an answer" in office.say("hi")
    assert len(office.model.requests) == 1


def test_the_products_own_words_follow_the_language(unstarted):
    office = unstarted.start(language="zh")
    office.model.calls("write_file", path="清单.txt", content="牛奶").says("好了。")
    assert office.say("保存") == "好了。\n\n✓ 已保存 清单.txt（6 字节）"


def test_an_empty_reply_after_a_tool_with_no_receipt_is_not_silence(office):
    office.call("schedule", message="pills", delay_seconds=600)
    office.model.calls("list_schedules").says("")
    assert "empty answer" in office.say("what is set?")
    office.model.calls("message", content="Looking.").calls("list_files").says("")
    assert "empty answer" in office.say("what files are there?")
    office.model.calls("message", content="Hello.").says("")
    assert office.say("greet me") == "Hello."


def test_the_time_limit_holds_between_the_calls_of_one_reply(unstarted):
    ran = []

    @tool()
    def dawdle(number: int) -> str:
        """Take a minute."""
        ran.append(number)
        unstarted.clock.advance(60)
        return "done"

    unstarted.plugs.append(lambda daemon: daemon.toolbox.add(dawdle))
    office = unstarted.start(turn_seconds=100)
    office.model.calls_many(*[("dawdle", {"number": number}) for number in range(9)])
    assert "ran out of time" in office.say("go")
    assert ran == [0, 1]


def test_a_turn_that_gives_way_to_a_clean_stop_is_not_counted_as_a_crash(unstarted):
    began = Event()

    @tool()
    def linger() -> str:
        """Last until the daemon stops."""
        began.set()
        unstarted.daemon.workers.stopping.wait(30)
        return "done"

    unstarted.plugs.append(lambda daemon: daemon.toolbox.add(linger))
    office = unstarted.start()
    office.model.calls("linger")
    office.post("go")
    assert began.wait(30)
    office.daemon.workers.stop(grace=30)
    office.restart()
    assert [message.text for message in office.sent()] == ["ok"]
    assert office.query("SELECT crashes FROM turns") == [(0,)]


def test_a_broken_listener_or_finisher_changes_nothing_about_the_one_answer(office):
    office.daemon.live.listeners.append(lambda progress: 1 / 0)
    office.daemon.turns.finishers.append(lambda turn, outcome: 1 / 0)
    office.say("hi")
    assert [message.text for message in office.sent()] == ["ok"]
    assert len(office.model.requests) == 1


def test_a_long_streamed_draft_is_not_judged_again_for_every_sentence():
    judged = []
    narrator = Narrator(Live(Redactor()), "chat", doubtful=judged.append)
    for count in range(1, 1000):
        narrator.text("A sentence. " * count)
    narrator.text("Afresh. ")
    assert judged[:2] == ["A sentence.", "A sentence. A sentence."]
    assert judged[-1] == "Afresh."
    assert len(judged) < 100


@pytest.mark.parametrize("pasted", ["Bearer sk-0123456789", " sk-0123456789\n"])
def test_a_key_is_redacted_as_it_is_sent_however_it_was_pasted(pasted):
    assert Redactor([pasted])("key=sk-0123456789;") == "key=[redacted];"


def test_redacted_json_is_still_json():
    document = json.dumps({"latitude": 31.123456, "note": 'pin "123456" \\ 你好'})
    redacted = json.loads(Redactor(["123456"]).in_json(document))
    assert redacted == {"latitude": 31.123456, "note": 'pin "[redacted]" \\ 你好'}
