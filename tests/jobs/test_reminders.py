"""Reminders arrive once, through downtime, clock changes and changes of zone."""

import json

import pytest

from scheduler import Scheduler
from tests.fakes.server import json_answer
from tests.harness import MEMBER, days, hours, minutes, wait_until
from tests.jobs.rig import dues, go_to, instant, pass_days, runs


def test_a_reminder_arrives_on_time_with_no_model_call(office):
    office.model.calls("schedule", message="stretch", delay_seconds=120)
    assert "✓ Reminder #1 “stretch”: today at 09:02 (Europe/Berlin)" in office.say("remind me")
    asked = len(office.model.requests)
    office.advance(119.5)
    assert office.sent("⏰") == []
    office.advance(0.5)
    assert [message.text for message in office.sent("⏰")] == ["⏰ stretch"]
    assert len(office.model.requests) == asked
    assert office.say("/jobs") == "You have no reminders or tasks."


def test_a_reminder_does_not_wait_for_a_running_turn(office):
    office.call("schedule", message="stretch", delay_seconds=30)
    gate = office.model.holds()
    office.post("think hard")
    assert gate.reached.wait(10)
    office.clock.advance(30)
    wait_until(lambda: office.sent("⏰ stretch"))
    gate.release()


def test_snooze_that_finds_the_reminder_in_the_request(office):
    office.call("schedule", message="call the dentist", delay_seconds=60)
    office.say("/new")
    office.advance(60)
    office.say("snooze that")
    assert "⏰ call the dentist" in json.dumps(office.last_request, ensure_ascii=False)


def test_a_one_shot_arrives_after_any_downtime_once_and_marked_late(office):
    office.call("schedule", message="take the pills", delay_seconds=60)
    office.restart(after=days(30))
    office.restart()
    [reminder] = office.sent("⏰ take the pills")
    assert "late: it was due Tue 20 Oct at 09:01" in reminder.text


def test_a_daily_job_due_in_a_two_minute_stop_runs(office):
    office.call("schedule", message="lunch", target_time="12:37", repeat="daily")
    go_to(office, "2026-10-20T12:36+02:00")
    office.restart(after=minutes(2))
    [reminder] = office.sent("⏰ lunch")
    assert "today at 12:37" in reminder.text


def test_a_recurring_job_catches_up_only_once(office):
    office.call("schedule", message="water", repeat="30 minutes")
    office.restart(after=minutes(170))
    [reminder] = office.sent("⏰ water")
    assert "11:30" in reminder.text
    assert runs(office) == ["sent"]


def test_beyond_the_window_jobs_are_missed_and_told_in_one_message(office):
    office.call("schedule", message="pills", target_time="10:00", repeat="daily")
    office.call("schedule", message="walk", target_time="11:00", repeat="daily")
    office.restart(after=days(4) + hours(6))
    office.restart(after=60)
    [notice] = office.sent("missed")
    assert "“pills”, from Tue 20 Oct at 10:00" in notice.text and "“walk”" in notice.text
    assert office.sent("⏰") == [] and runs(office) == ["missed", "missed"]
    pass_days(office, 1)
    assert len(office.sent("⏰ pills")) == 1


def test_a_reminder_that_the_platform_held_up_is_followed_by_word_that_it_is_late(office):
    office.call("schedule", message="stretch", delay_seconds=60)
    office.platform.respond = lambda message: json_answer({}, 503)
    office.advance(60)
    office.advance(minutes(20), at_least=minutes(10))
    office.platform.respond = lambda message: None
    office.advance(minutes(20), at_least=minutes(10))
    assert [message.text for message in office.sent()[-2:]] == [
        "⏰ stretch",
        "(“stretch” is late: I could not get it to you at 2026-10-20 09:01.)",
    ]


def test_chat_warns_that_a_job_needs_a_daemon_only_when_there_is_none(process):
    process.write_config()
    process.model.calls("schedule", message="stretch", delay_seconds=3600)
    assert "will not arrive on time: Reminder #1 “stretch”" in process.run("chat", "remind me").stderr
    answer = process.start().run("chat", "/jobs")
    assert "stretch" in answer.stdout and "will not arrive" not in answer.stderr


def test_a_daemon_that_ends_with_the_conversation_has_a_warning_for_whoever_has_a_job(office):
    farewell = office.daemon.toolbox.service(Scheduler).farewell
    assert farewell() == ""
    office.call("schedule", message="stretch", delay_seconds=120)
    assert "will not arrive on time: Reminder #1 “stretch”: today at 09:02" in farewell()


def test_a_job_that_cannot_be_fired_holds_up_no_other(office):
    office.call("schedule", message="broken", target_time="09:05", repeat="daily")
    office.call("schedule", message="sound", target_time="09:05")
    office.store.run("UPDATE jobs SET cron = 'nonsense' WHERE id = 1")
    office.advance(minutes(5))
    assert [message.text for message in office.sent("⏰")] == ["⏰ sound"]


# Clocks and zones


def test_the_weekday_after_the_clocks_go_back_is_at_nine(office):
    go_to(office, "2026-10-23T09:00+02:00")
    office.call("schedule", message="stand-up", cron_expr="0 9 * * 1-5")
    assert dues(office) == [instant("2026-10-26T09:00+01:00")]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("2026-10-24T12:00+02:00", ["2026-10-25T02:30+02:00", "2026-10-26T02:30+01:00"]),
        ("2026-03-28T12:00+01:00", ["2026-03-29T03:00+02:00", "2026-03-30T02:30+02:00"]),
    ],
)
def test_half_past_two_fires_once_on_the_days_that_the_clocks_change(unstarted, start, expected):
    unstarted.clock.jump(instant(start) - unstarted.clock.now())
    office = unstarted.start()
    office.call("schedule", message="backup", cron_expr="30 2 * * *")
    office.advance(days(2), at_least=minutes(30))
    assert [row[0] for row in office.store.all("SELECT time FROM job_runs")] == list(map(instant, expected))
    assert len(office.sent("⏰ backup")) == 2


def test_a_jump_forward_is_noticed_within_a_minute(office):
    office.call("schedule", message="stretch", delay_seconds=hours(5))
    office.clock.jump(hours(6))
    office.advance(60)
    assert "late" in office.sent("⏰ stretch")[0].text


def test_a_jump_back_does_not_fire_a_job_twice(office):
    office.call("schedule", message="pills", target_time="09:10", repeat="daily")
    office.advance(minutes(11))
    office.clock.jump(-minutes(8))
    office.advance(minutes(30))
    assert len(office.sent("⏰ pills")) == 1


@pytest.mark.parametrize("error", [-days(56 * 365), days(3650)], ids=["in 1970", "ten years ahead"])
def test_a_job_is_kept_after_a_boot_with_the_wrong_time(office, error):
    office.call("schedule", message="pills", target_time="20:00", repeat="daily")
    office.stop()
    office.clock.jump(error)
    office.start().advance(minutes(2))
    office.clock.jump(-error)
    office.advance(minutes(2))
    assert dues(office) == [instant("2026-10-20T20:00+02:00")]
    pass_days(office, 1)
    assert len(office.sent("⏰ pills")) == 1


def test_changing_zone_moves_recurring_jobs_and_says_so(office):
    office.call("schedule", message="pills", target_time="20:00", repeat="daily")
    office.call("schedule", message="call", target_time="12:00")
    office.call("schedule", message="rent", target_time="2026-12-01 08:00", repeat="monthly")
    reply = office.say("/timezone asia/shanghai")
    assert "Asia/Shanghai" in reply and "every day, next today at 20:00" in reply and "“call”: today at 18:00" in reply
    assert dues(office) == list(
        map(instant, ["2026-10-20T20:00+08:00", "2026-10-20T12:00+02:00", "2026-12-01T08:00+08:00"])
    )
    assert "Europe/Berlin" in office.say("/timezone", MEMBER)


def test_the_model_can_change_the_zone_and_is_told_of_a_misspelling(office):
    assert "'America/New_York'" in office.call("set_timezone", zone="new yrok")
    assert "now 03:00" in office.call("set_timezone", zone="America/New_York")


def test_jobs_follow_a_change_of_the_configs_zone(office):
    office.call("schedule", message="pills", target_time="20:00", repeat="daily")
    office.restart(timezone="Europe/London")
    assert dues(office) == [instant("2026-10-20T20:00+01:00")]
