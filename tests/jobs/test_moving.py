"""Changing a reminder in one call. It is Tuesday 20 October, 09:00."""

import re
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from office.jobs import ends
from office.jobs.records import JobError
from tests.harness import MEMBER, hours


def listing(office):
    return office.call("list_schedules").splitlines()


@pytest.mark.parametrize(
    ("first", "change", "then"),
    [
        ({"target_time": "6pm"}, {"target_time": "7pm"}, "today at 19:00"),
        ({"target_time": "Friday 3pm"}, {"target_time": "at 4"}, "Fri 23 Oct at 16:00"),
        ({"target_time": "明天晚上八点"}, {"target_time": "九点半"}, "tomorrow at 21:30"),
        ({"target_time": "Friday 7am"}, {"target_time": "at 8"}, "Fri 23 Oct at 08:00"),
        ({"target_time": "Friday 3pm"}, {"target_time": "tomorrow 4pm"}, "tomorrow at 16:00"),
        ({"target_time": "Friday 3pm"}, {"target_time": "tonight at 8"}, "today at 20:00"),
        ({"target_time": "Friday 3pm"}, {"target_time": "this evening at 8"}, "today at 20:00"),
        ({"target_time": "Friday 3pm"}, {"target_time": "in 1.50 hours"}, "today at 10:30"),
        ({"target_time": "12月5号上午十点"}, {"target_time": "6号"}, "6 Dec at 10:00"),
        ({"target_time": "Dec 1 at 10am"}, {"target_time": "the 30th at 4pm"}, "30 Nov at 16:00"),
        ({"target_time": "Oct 30 at 10am"}, {"target_time": "the 2nd"}, "2 Nov at 10:00"),
        ({"target_time": "Friday 3pm"}, {"target_time": "the 19th"}, "19 Nov at 15:00"),
        ({"target_time": "Friday 3pm"}, {"target_time": "the 20th at 8am"}, "20 Nov at 08:00"),
        ({"target_time": "Friday 3pm"}, {"delay_seconds": 600}, "today at 09:10"),
        ({"target_time": "8:30", "repeat": "weekdays"}, {"target_time": "10:00"}, "every weekday, next today at 10:00"),
        ({"target_time": "8:30", "repeat": "weekdays"}, {"target_time": "10:00", "repeat": "daily"}, "every day, next"),
    ],
)
def test_a_moved_reminder_keeps_what_was_not_changed(office, first, change, then):
    office.call("schedule", message="Pills", **first)
    office.call("schedule", message="Pills", replaces="my pills reminder", **change)
    assert "In place of Reminder #1" in office.sent()[-1].text
    [line] = listing(office)
    assert then in line


def test_a_move_that_fails_leaves_the_reminder(office):
    office.call("schedule", message="Pills", target_time="6pm")
    assert "in the past" in office.call("schedule", message="Pills", replaces="1", target_time="2020-01-01 10:00")
    assert "has already" in office.call("schedule", message="Pills", replaces="1", target_time="18:00")
    assert listing(office) == ["- Reminder #1 “Pills”: today at 18:00"]


def test_a_moved_task_stays_a_task(office):
    office.call("schedule", message="News", target_time="6pm", task=True)
    office.call("schedule", message="News", target_time="7pm", replaces="the evening news")
    assert listing(office) == ["- Task #2 “News”: today at 19:00"]


def test_a_second_reminder_of_the_same_name_says_that_the_first_still_stands(office):
    office.call("schedule", message="Pills", target_time="6pm")
    assert "call remove_schedule" in office.call("schedule", message="pills", target_time="7pm")
    assert "Still set too: Reminder #1 “Pills”: today at 18:00" in office.sent()[-1].text
    assert len(listing(office)) == 2


def test_replacing_what_is_not_there_sets_it_and_shows_what_stands(office):
    office.call("schedule", message="Pills", target_time="6pm")
    result = office.call("schedule", message="Gym", replaces="gym", target_time="7pm")
    assert "No job is called 'gym', so these are all still set:\n- Reminder #1 “Pills”" in result
    assert len(listing(office)) == 2


def test_a_reply_may_not_call_it_moved_while_the_old_one_stands(office):
    office.call("schedule", message="Pills", target_time="6pm")
    office.model.calls("schedule", message="Pills", target_time="7pm").says("I've moved your reminder.")
    office.model.calls("remove_schedule", name="1").says("I've moved your reminder to 7pm.")
    assert office.say("make it 7pm").startswith("I've moved your reminder to 7pm.\n\n✓")
    assert listing(office) == ["- Reminder #2 “Pills”: today at 19:00"]


@pytest.mark.parametrize(
    ("change", "then"),
    [("at 4", "Fri 23 Oct at 16:00"), ("Saturday", "Sat 24 Oct at 15:00"), ("an hour later", "Fri 23 Oct at 16:00")],
)
def test_a_move_needs_only_the_name_and_what_changes(office, change, then):
    office.call("schedule", name="Pills", message="Take the red pills", target_time="Friday 3pm")
    office.call("schedule", message="", replaces="pills", target_time=change)
    [line] = listing(office)
    assert "“Pills”" in line and then in line
    assert office.query("SELECT message FROM jobs") == [("Take the red pills",)]


def test_a_bare_move_of_what_is_not_there_sets_nothing(office):
    office.call("schedule", message="Pills", target_time="6pm")
    assert "No job is called 'gym'" in office.call("schedule", message="", replaces="gym", target_time="7pm")
    assert listing(office) == ["- Reminder #1 “Pills”: today at 18:00"]


@pytest.mark.parametrize("words", [10, 30])
def test_a_long_name_is_taken_as_the_model_was_shown_it(office, words):
    office.call("schedule", message="ring " * words + "Vasko", target_time="6pm")
    office.say("hi")
    [shown] = re.findall(r"\[Reminders: (.*)\]", office.last_request["messages"][-1]["content"])
    office.call("remove_schedule", name=shown)
    assert office.query("SELECT 1 FROM jobs") == []


def test_the_model_is_shown_the_names_of_the_speakers_newest_jobs(office):
    for hour in range(11, 18):
        office.call("schedule", message=f"Job {hour}", target_time=f"{hour}:00")
    office.say("hi")
    shown = "[Reminders: …; Job 12; Job 13; Job 14; Job 15; Job 16; Job 17]"
    assert shown in office.last_request["messages"][-1]["content"]
    office.say("hi", MEMBER)
    assert "[Reminders" not in str(office.last_request)


def moved(first, *changes, now="2026-10-20T09:00"):
    """The expression and the next firing, after each change in turn."""
    now, old = datetime.fromisoformat(now).replace(tzinfo=ZoneInfo("Europe/Berlin")), None
    for target, repeat in (first, *changes):
        when = ends.read(now, target=target, repeat=repeat, old=old)
        old = replace(when, due=ends.first_firing(now, when))
    return old.cron, f"{datetime.fromtimestamp(old.due, now.tzinfo):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("first", "change", "then"),
    [
        (("Friday 8am", "weekly"), ("10am", "weekly"), ("0 10 * * 5", "10-23 10:00")),
        (("8am", "mon,thu"), ("10am", "weekly"), ("0 10 * * 1,4", "10-22 10:00")),
        (("Friday 8am", ""), ("10am", "weekly"), ("0 10 * * 5", "10-23 10:00")),
        (("the 1st at 8am", "monthly"), ("10am", "monthly"), ("0 10 1 * *", "11-01 10:00")),
        (("Mar 3 at 8am", "yearly"), ("10am", "yearly"), ("0 10 3 3 *", "03-03 10:00")),
        (("Mar 3 at 8am", "yearly"), ("10am", "monthly"), ("0 10 3 * *", "11-03 10:00")),
        (("the first Monday of every month at 8am", ""), ("every month at 10am", ""), ("0 10 * * 1#1", "11-02 10:00")),
    ],
)
def test_a_new_hour_beside_the_repeat_leaves_the_day(first, change, then):
    assert moved(first, change) == then


@pytest.mark.parametrize(
    ("first", "change", "following"),
    [
        (("8am", "daily"), ("9am", "daily"), "11-09 09:00"),
        (("8am", "daily"), ("every weekday at 9am", ""), "11-09 09:00"),
        (("8am", "daily"), ("", "weekdays"), "11-09 08:00"),
        (("Friday 8am", "weekly"), ("Thursday", ""), "11-19 08:00"),
        (("Monday 8am", "weekly"), ("plus Fridays", ""), "11-09 08:00"),
        (("8am", "daily"), ("tomorrow 9am", "daily"), "10-21 09:00"),
    ],
)
def test_a_pause_outlasts_a_move_that_names_no_start(first, change, following):
    assert moved(first, ("starting Nov 9", ""), change)[1] == following


@pytest.mark.parametrize(
    ("first", "change", "following"),
    [
        (("the 25th at 8am starting December", "monthly"), "a day earlier", "12-24 08:00"),
        (("the 25th at 8am starting December", "monthly"), "the 22nd", "12-22 08:00"),
        (("every Friday at 8am starting November 2", ""), "a day earlier", "11-05 08:00"),
        (("every Friday at 8am starting November 2", ""), "a day later", "11-07 08:00"),
    ],
)
def test_a_repeat_with_a_later_start_takes_its_first_firing_along(first, change, following):
    assert moved(first, (change, ""))[1] == following


@pytest.mark.parametrize(
    ("now", "first", "following"),
    [
        ("2026-11-10T09:00", ("the 31st at 9am", "monthly"), "11-30 09:00"),
        ("2027-02-10T09:00", ("the 30th at 9am", "monthly"), "02-28 09:00"),
        ("2026-11-10T09:00", ("Feb 29 at 9am", "yearly"), "02-28 09:00"),
        ("2027-03-27T20:00", ("tomorrow 2:30am", "daily"), "03-28 03:00"),
    ],
)
def test_a_repeat_begins_in_a_month_or_a_night_that_lacks_its_time(now, first, following):
    assert moved(first, now=now)[1] == following


def test_the_30th_stays_the_30th_when_it_is_moved_in_february():
    cron, _ = moved(("the 30th at 9am", "monthly"), ("every month at 10am", ""), now="2027-02-10T09:00")
    assert cron == "0 10 30 * *;0 10 l 2 *"


def test_an_hour_alone_does_not_make_three_doses_one():
    with pytest.raises(JobError, match="several times a day"):
        moved(("every 8 hours starting at 10am", ""), ("at 11am", ""))
    assert moved(("10am", "8 hours"), ("every 8 hours starting at 11am", ""))[0] == "0 3,11,19 * * *"
    assert moved(("10am", "8 hours"), ("11am", "daily"))[0] == "0 11 * * *"


def test_a_snooze_of_one_that_has_fired_leaves_its_namesake(office):
    office.call("schedule", message="Pills", target_time="10am")
    office.call("schedule", message="Pills", target_time="8pm")
    office.advance(hours(1))
    assert "give its words" in office.call("schedule", message="", replaces="Pills", target_time="in 10 minutes")
    office.call("schedule", message="Pills", replaces="Pills", target_time="in 10 minutes")
    assert listing(office) == ["- Reminder #3 “Pills”: today at 10:10", "- Reminder #2 “Pills”: today at 20:00"]
    office.call("remove_schedule", name="2")
    office.call("schedule", message="", replaces="Pills", target_time="in 20 minutes")
    assert listing(office) == ["- Reminder #4 “Pills”: today at 10:20"]


def test_a_snooze_may_be_for_a_whole_twelve_hours(office):
    office.call("schedule", message="Pills", target_time="10am")
    office.call("schedule", message="Pills", target_time="8pm")
    office.advance(hours(1))
    office.call("schedule", message="Pills", replaces="Pills", target_time="in 12 hours")
    assert listing(office) == ["- Reminder #2 “Pills”: today at 20:00", "- Reminder #3 “Pills”: today at 22:00"]


@pytest.mark.parametrize(("fired", "when"), [("Call the dentist", "in 3 hours"), ("Dentist", "in 3 days")])
def test_a_move_just_after_a_firing_is_not_always_a_snooze(office, fired, when):
    office.call("schedule", message=fired, target_time="10am")
    office.call("schedule", message="Dentist", target_time="3pm")
    office.advance(hours(1))
    assert "In place of Reminder #2" in office.call("schedule", message="", replaces="Dentist", target_time=when)


def test_a_reminder_keeps_its_chat_unless_that_is_all_that_is_changed(unstarted):
    office = unstarted.start(owner_ids=["webhook:ana", "webhook:desk"])
    office.call("schedule", message="Pills", target_time="10am", repeat="daily")
    for chat in ("webhook:ana", "webhook:desk"):
        office.call("schedule", sender="desk", message="", replaces="Pills", target_time="11am")
        assert office.query("SELECT chat, cron FROM jobs") == [(chat, "0 11 * * *")]


def test_a_clock_that_is_set_back_does_not_bring_back_a_skipped_firing(office):
    office.call("schedule", message="Pills", target_time="8pm", repeat="daily")
    office.advance(hours(2))
    office.call("schedule", message="", replaces="Pills", target_time="today at 6pm")
    office.restart(after=-hours(0.5))
    office.advance(hours(11), at_least=hours(1))
    assert len(office.sent("⏰")) == 1
