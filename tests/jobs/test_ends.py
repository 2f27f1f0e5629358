"""A repeat that ends. It is Tuesday 2026-10-20, 09:00 in Berlin."""

import re
from itertools import takewhile
from pathlib import Path

import pytest

from office.jobs import cron, ends
from office.jobs.phrases import phrases
from tests.fakes.provider import fails, says
from tests.harness import days, hours, minutes
from tests.jobs.rig import go_to, pass_days, runs
from tests.jobs.test_times import NOW, local

SENTENCES = [line for line in Path(__file__).with_name("ends.txt").read_text("utf-8").splitlines() if line[0] != "#"]


def outcome(phrase, old):
    when = ends.read(NOW, target=phrase, old=old)
    first = ends.first_firing(NOW, when)
    if not when.until:
        return local(first)[5:] + " on" * bool(when.cron)
    later = takewhile(lambda due: due <= when.until, cron.firings(cron.checked(when.cron), NOW.tzinfo, first))
    dues = [first, *later]
    return f"{local(first)[5:]} to {local(dues[-1])[5:]}, {len(dues)}"


def pills(office, **more):
    return office.call("schedule", message="Pills", **({"target_time": "20:00", "repeat": "daily"} | more))


@pytest.mark.parametrize("line", SENTENCES)
def test_the_end_in_an_everyday_message_is_found_and_no_other(line):
    kind, text, meant = re.fullmatch("(?s)(?:(move|endless): )?(.*) → (.*)", line.replace(r"\n", "\n")).groups()
    old = kind and ends.read(NOW, target="every day at 8pm" + " until Oct 25" * (kind == "move"))
    assert "; ".join(outcome(phrase, old) for phrase in phrases(text, NOW)) == meant


@pytest.mark.parametrize(
    "text",
    [
        "just put it off until Friday",
        "move the weekly one from Friday to Saturday",
        "stop the pill reminder, the doctor said only for 5 days",
        "turn off the reminder to take the pills for 7 days",
        "starting tomorrow at 10am remind me every hour until 5pm",
        "每天八点提醒我吃药，到周五再提醒我买药",
        "这周每天都迟到，以后每天早上七点叫我起床",
        "I'm on holiday until Friday so after that remind me every day at 8 to go to the gym",
        "remind me every day at 7 to go through Monday's notes",
        "remind me every evening at 8 to think through tomorrow",
        "remind me every night at 10 to put my phone away until tomorrow",
    ],
)
def test_a_move_or_a_day_that_is_only_spoken_of_is_no_end(text):
    assert not any(ends.find(phrase.lower()) for phrase in phrases(text, NOW))


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({"until": "Friday"}, "every day until Fri 23 Oct, next today at 20:00"),
        ({"until": "until Friday"}, "until Fri 23 Oct"),
        ({"until": "2026-11-30"}, "until Mon 30 Nov"),
        ({"until": "2026-11-30T23:59:59"}, "until Mon 30 Nov"),
        ({"until": "2026-10-23T20:00:00+02:00"}, "until Fri 23 Oct"),
        ({"until": "2026-10-23T20:00:00Z"}, "until Fri 23 Oct"),
        ({"until": "end of month"}, "until Sat 31 Oct"),
        ({"target_time": "8pm this week"}, "every day until Sun 25 Oct"),
        ({"target_time": "every weekday next week at 8am", "repeat": ""}, "until Sun 1 Nov, next Mon 26 Oct"),
        ({"target_time": "next month 9am", "repeat": "monthly"}, "monthly on day 20, next"),
        ({"target_time": "Monday 9am next week", "repeat": "weekly"}, "every Mon, next Mon 26 Oct"),
        ({"target_time": "tomorrow 9am", "repeat": "hourly", "until": "5pm"}, "until tomorrow at 17:00"),
        ({"until": "7 days"}, "until Mon 26 Oct"),
        ({"until": "for two weeks"}, "until Mon 2 Nov"),
        ({"until": "下周五"}, "until Fri 30 Oct"),
        ({"until": "Jan 5"}, "until Tue 5 Jan 2027"),
        ({"until": "none"}, "every day, next"),
        ({"until": "forever"}, "every day, next"),
        ({"repeat": "daily until Friday"}, "every day until Fri 23 Oct"),
        ({"target_time": "8pm for 3 days"}, "every day until Thu 22 Oct"),
        ({"cron_expr": "0 20 * * 1-5", "until": "Nov 6"}, "every weekday until Fri 6 Nov"),
        ({"target_time": "", "repeat": "30 minutes", "until": "5pm"}, "every 30 minutes until today at 17:00"),
        ({"repeat": "", "until": "today"}, "“Pills”: today at 20:00"),
        ({"repeat": "", "until": "Friday"}, "Error: Only a repeat has an end"),
        ({"until": "I feel better"}, "Error: 'i feel better' is not an end that I can read"),
        ({"until": "5pm"}, "Error: '5pm' is not an end"),
        ({"until": "9999999 years"}, "is not an end"),
        ({"until": "2026-10-01"}, "Error: It would end (Thu 1 Oct at 23:59) before it first fires (today at 20:00)"),
    ],
)
def test_the_tool_takes_an_end_as_models_write_it(office, given, told):
    assert told in pills(office, **given)


def test_it_fires_to_its_end_says_so_and_is_gone(office):
    pills(office, until="3 days")
    pass_days(office, 6)
    assert [message.text for message in office.sent("⏰")] == ["⏰ Pills"] * 2 + ["⏰ Pills\n(This was the last time.)"]
    assert office.say("/jobs") == "You have no reminders or tasks."


def test_downtime_over_the_end_brings_no_firing_from_beyond_it(office):
    pills(office, until="tomorrow")
    go_to(office, "2026-10-23T20:30+02:00")
    assert not office.sent("⏰") and len(office.sent("they were missed")) == 1
    assert office.say("/jobs") == "You have no reminders or tasks."


def test_a_last_firing_within_the_catch_up_is_made(office):
    pills(office, target_time="", repeat="30 minutes", until="10:00")
    office.restart(after=hours(2))
    [sent] = office.sent("⏰")
    assert "last time" in sent.text and "due today at 10:00" in sent.text


def test_a_move_keeps_the_end_and_an_end_alone_keeps_the_time(office):
    pills(office, until="Friday")
    for change, told in [
        ({"target_time": "7pm"}, "until Fri 23 Oct, next today at 19:00"),
        ({"until": "Sunday"}, "until Sun 25 Oct, next today at 19:00"),
        ({"target_time": "for another week"}, "until Sun 1 Nov, next today at 19:00"),
        ({"until": "another week"}, "until Sun 8 Nov, next today at 19:00"),
        ({"repeat": "weekdays"}, "every weekday until Sun 8 Nov, next today at 19:00"),
        ({"target_time": "starting Monday"}, "every weekday until Sun 8 Nov, next Mon 26 Oct at 19:00"),
        ({"until": "never"}, "every weekday, next Mon 26 Oct at 19:00"),
    ]:
        assert "Error" not in office.call("schedule", message="", replaces="Pills", **change)
        [line] = office.call("list_schedules").splitlines()
        assert told in line


def test_a_move_beyond_the_end_is_refused_and_loses_nothing(office):
    pills(office, until="today")
    assert "before it first fires" in office.call("schedule", message="", replaces="Pills", target_time="08:00")
    assert "until today, next today at 20:00" in office.call("list_schedules")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("pause it from Nov 3 to Nov 10", "A pause can only begin now"),
        ("11月3号到10号暂停提醒", "A pause can only begin now"),
        ("snooze the pills until Monday", "A day alone would leave one firing"),
        ("make it every hour until 6pm on weekdays", "needs a first one"),
        ("改成工作日每小时，到下午六点", "needs a first one"),
        ("every weekday, remind me every hour until 6pm", "needs a first one"),
        ("I work every weekday, remind me every hour until 6pm", "needs a first one"),
        ("remind me every hour until 6 daily", "needs a first one"),
        ("工作日，每小时提醒我喝水到下午六点", "needs a first one"),
        ("每天到晚上10点，提醒我每小时喝水", "needs a first one"),
    ],
)
def test_a_change_that_would_lose_firings_is_refused(office, text, told):
    pills(office)
    [phrase] = phrases(text, NOW)
    assert told in office.call("schedule", message="", replaces="Pills", target_time=phrase)
    assert office.call("list_schedules") == "- Reminder #1 “Pills”: every day, next today at 20:00"


@pytest.mark.parametrize(
    "text",
    [
        "delete the pills reminder I've had for two weeks",
        "cancel the reminder for the pills I take until Friday",
        "cancel the one that goes until Friday",
        "取消连续七天吃药的提醒",
    ],
)
def test_an_end_that_only_describes_the_reminder_is_no_pause(text):
    assert not any("starting" in phrase or "开始" in phrase for phrase in phrases(text, NOW))


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("每天每隔8小时提醒我吃药，到10月30号", "每隔8小时 直到 10月30号"),
        ("remind me every 2 hours every day to drink until 5 November", "every 2 hours until 5 november"),
        ("the shop is open every day until 9pm, remind me every 2 hours to check", "every 2 hours"),
    ],
)
def test_a_date_or_an_aside_is_no_last_hour(text, phrase):
    assert phrase in phrases(text, NOW)


def test_a_one_shot_is_put_off_until_a_day(office):
    pills(office, repeat="")
    assert "Fri 23 Oct at 20:00" in office.call("schedule", message="", replaces="Pills", target_time="until Friday")


def test_the_same_repeat_again_with_an_end_is_one_job(office):
    pills(office)
    pills(office, until="Friday")
    pills(office)
    assert office.call("list_schedules") == "- Reminder #1 “Pills”: every day until Fri 23 Oct, next today at 20:00"


def test_the_last_day_stays_the_same_in_a_new_zone(office):
    pills(office, until="Thursday")
    assert "until Thu 22 Oct, next today at 20:00" in office.say("/timezone America/Los_Angeles")
    pass_days(office, 5)
    assert len(office.sent("⏰")) == 3


@pytest.mark.parametrize(("repeat", "until", "count"), [("30 minutes", "11:00", 4), ("daily", "today", 1)])
def test_a_new_zone_takes_no_firing_that_is_left(office, repeat, until, count):
    pills(office, repeat=repeat, until=until, target_time="20:00" * (repeat == "daily"))
    assert "Pills" in office.say("/timezone Pacific/Auckland")
    office.advance(days(2), at_least=minutes(10))
    assert len(office.sent("⏰")) == count and len(office.sent("last time")) == 1


def test_a_task_that_ends_while_it_is_paused_says_so(office):
    pills(office, until="Oct 28", task=True)
    pass_days(office, 12)
    office.say("I am back")
    assert len(office.sent("“Pills” reached its end while it was paused.")) == 1


def test_a_tasks_last_run_is_retried_past_its_end(office):
    office.call("schedule", message="check", repeat="5 minutes", until="09:05", task=True)
    office.model.respond = lambda body: fails(500)
    office.advance(minutes(20), at_least=30)
    office.model.respond = lambda body: says("All is well.")
    office.advance(days(1), at_least=minutes(5))
    [sent] = office.sent("All is well.")
    assert "(This was the last time.)" in sent.text and runs(office)[-1] == "sent"
    assert office.say("/jobs") == "You have no reminders or tasks."


def test_a_count_of_firings_ends_a_repeat_and_outlasts_a_move_to_a_later_hour(office):
    pills(office, until="3 times")
    office.call("schedule", message="", replaces="Pills", target_time="21:00")
    pass_days(office, 5)
    assert len(runs(office)) == 3 and not office.query("SELECT * FROM jobs")
