"""Making, listing and cancelling jobs, and whose they are."""

import json

import pytest

from tests.harness import MEMBER, minutes
from tests.jobs.rig import dues


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"target_time": "08:55"}, "it is now 2026-10-20 09:00"),
        ({"target_time": "2026-10-20 08:55"}, "it is now 2026-10-20 09:00"),
        ({"delay_seconds": -5}, "in the past"),
        ({"cron_expr": "0 25 * * *"}, "The hour field"),
        ({"cron_expr": "0 9 * * funday"}, "The day of week field"),
        ({"cron_expr": "every day"}, "2 fields"),
        ({"cron_expr": "0 9 30 2 *"}, "never fires"),
        ({"cron_expr": "* * * * *"}, "the least is 5"),
        ({"cron_expr": "* 9 1 1 *"}, "the least is 5"),
        ({"delay_seconds": 60, "message": " "}, "message must be"),
    ],
)
def test_a_bad_request_gets_an_error_that_helps(office, arguments, says):
    assert says in office.call("schedule", **{"message": "x"} | arguments)
    assert dues(office) == []


def test_too_many_jobs_are_refused_and_a_repeat_is_one_job(unstarted):
    office = unstarted.start(jobs={"max_per_person": 2})
    results = [office.call("schedule", message=text, target_time="18:00") for text in "aabc"]
    assert results[0] == results[1] and "the limit" in results[3]
    assert len(dues(office)) == 2


def test_two_people_with_the_same_job_name_have_two_jobs(office):
    office.call("schedule", name="pills", message="the red ones", delay_seconds=60)
    office.call("schedule", MEMBER, name="pills", message="the blue ones", delay_seconds=60)
    assert "red" not in office.call("list_schedules", MEMBER) + office.call("remove_schedule", MEMBER, name="1")
    office.call("remove_schedule", name="Pills")
    office.advance(60)
    assert [(message.chat, message.text) for message in office.sent("⏰")] == [(MEMBER, "⏰ the blue ones")]
    assert "blue" in office.call("task_history", MEMBER, name="pill")
    assert office.call("task_history") == "No job has run."


def test_an_ambiguous_name_cancels_nothing(office):
    office.call("schedule", message="pills", target_time="10:00")
    office.call("schedule", message="pills", target_time="20:00")
    assert "Give the id" in office.call("remove_schedule", name="pills")
    assert office.say("/jobs cancel #2") == "✓ Cancelled: #2 pills"
    assert "Next: Reminder #1 “pills”: today at 10:00" in office.say("/status")


def test_jobs_are_listed_in_chinese(unstarted):
    office = unstarted.start(language="zh")
    office.call("schedule", message="吃药", target_time="周一8点半", repeat="每周")
    assert "提醒 #1「吃药」：每周一，下次：10月26日（周一） 08:30" in office.say("/jobs")


def test_the_everyday_schemas_fit_their_budget(office):
    office.say("hi")
    ours = [tool for tool in office.last_request["tools"] if "schedule" in tool["function"]["name"]]
    assert len(ours) == 3 and len(json.dumps(ours, separators=(",", ":"))) <= 1300


def test_a_claim_with_no_call_is_sent_back_until_the_reminder_is_set(office):
    office.model.says("I've set the reminder.").calls("schedule", message="tea", delay_seconds=60)
    office.model.says("I've set the reminder.")
    reply = office.say("remind me")
    assert "✓ Reminder #1" in reply and "⚠" not in reply


def test_a_claim_after_a_failed_call_is_corrected(office):
    office.model.calls("schedule", message="tea", target_time="08:55")
    office.model.says("I've set the reminder.").says("I've set the reminder.")
    assert "In fact no reminder or task was set" in office.say("remind me")


def test_a_list_backs_the_claim_that_a_reminder_is_set(office):
    office.call("schedule", message="tea", delay_seconds=600)
    office.say("/new")
    office.model.calls("list_schedules").says("Your reminder is set for 09:10.")
    assert office.say("is it set?") == "Your reminder is set for 09:10."


def test_jobs_of_someone_no_longer_admitted_do_not_fire(office):
    office.call("schedule", MEMBER, message="tea", delay_seconds=60)
    office.restart(member_ids=[]).advance(minutes(5))
    assert office.sent("⏰") == []


def test_an_address_that_is_no_longer_the_owners_gets_none_of_their_jobs(office):
    office.call("schedule", message="tea", delay_seconds=60)
    office.restart(owner_ids=["webhook:new-phone"]).advance(60)
    assert [message.chat for message in office.sent("⏰")] == ["new-phone"]


def test_erasing_rewrites_a_persons_jobs_and_runs_and_nobody_elses(office):
    for sender in ("ana", MEMBER):
        office.call("schedule", sender, message="see Dr Weiss", target_time="09:05", repeat="daily")
    office.advance(minutes(5))
    for erase in office.daemon.erasers:
        erase(office.daemon.people.get("owner"), lambda text: text.replace("Weiss", "…"))
    assert "Weiss" not in office.say("/jobs") + office.call("task_history")
    assert "Weiss" in office.say("/jobs", MEMBER)


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("remind me to call mum at 5", "You bet 👍"),
        ("Could you set a timer for the eggs?", "Tick tock."),
        ("明早八点叫我", "包在我身上！"),
    ],
)
def test_going_along_with_an_order_for_a_reminder_is_sent_back_in_any_words(office, text, draft):
    office.model.says(draft).calls("schedule", message="It", target_time="17:00").says(draft)
    assert office.say(text).startswith(f"{draft}\n\n✓ Reminder")


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("remind me to call mum", "When?"),
        ("remind me to call mum at 5", "That is still on."),
        ("remind me what is on tomorrow at 5", "The dentist."),
        ("Translate into French:\nRemind me to call you.", "Rappelle-moi de t'appeler."),
        ("Set a timer in JavaScript", "Use setTimeout."),
        ("老板今天又叫我加班", "辛苦了。"),
        ("明天提醒我交房租", "明天几点呢"),
    ],
)
def test_asking_back_and_answering_what_only_looks_like_such_an_order_are_let_go(office, text, draft):
    office.model.says(draft)
    assert office.say(text) == draft and len(office.model.requests) == 1
