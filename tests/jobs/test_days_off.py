"""Weekdays that a repeat loses or gains, and one firing that is moved. It is Tuesday 2026-10-20, 09:00."""

import pytest

from office.jobs import ends
from office.jobs.phrases import other_days, phrases
from office.jobs.records import JobError
from tests.jobs.test_moving import listing
from tests.jobs.test_times import NOW
from tests.models.test_steering import SmallModel

DAILY = ends.read(NOW, target="every day at 8pm")


@pytest.mark.parametrize(
    ("text", "cron"),
    [
        ("not on Fridays and Saturdays", "0 20 * * 0,1,2,3,4"),
        ("Don't remind me on weekends", "0 20 * * 1-5"),
        ("don’t remind me to stretch on Saturdays or Sundays, I'm out", "0 20 * * 1-5"),
        ("skip the weekend from now on", "0 20 * * 1-5"),
        ("drop Wednesdays from the gym reminder", "0 20 * * 0,1,2,4,5,6"),
        ("take Mondays off it", "0 20 * * 0,2,3,4,5,6"),
        ("except Sunday", "0 20 * * 1,2,3,4,5,6"),
        ("no need on weekdays", "0 20 * * 0,6"),
        ("not Mon-Fri", "0 20 * * 0,6"),
        ("skip Monday to Wednesday from now on", "0 20 * * 0,4,5,6"),
        ("not on working days", "0 20 * * 0,6"),
        ("make it 9pm, but not on Sundays", "0 21 * * 1,2,3,4,5,6"),
        ("only on weekdays, not on weekends", "0 20 * * 1-5"),
        ("not on weekends - I sleep in", "0 20 * * 1-5"),
        ("I don't want reminders on weekends 🙏", "0 20 * * 1-5"),
        ("it shouldn't go off on weekends", "0 20 * * 1-5"),
        ("weekends off please", "0 20 * * 1-5"),
        ("not on Saturdays and not on Sundays", "0 20 * * 1-5"),
        ("not on Sundays, I go to church at 10", "0 20 * * 1,2,3,4,5,6"),
        ("周一到周五不用提醒", "0 20 * * 0,6"),
        ("周末就别提醒了", "0 20 * * 1-5"),
        ("以后周日不用叫我了", "0 20 * * 1,2,3,4,5,6"),
        ("周五周六晚上不用了，其他几天照常", "0 20 * * 0,1,2,3,4"),
    ],
)
def test_days_that_are_refused_are_taken_off_and_do_not_become_the_only_ones(text, cron):
    phrase, *_ = other_days(text, NOW)
    assert ends.read(NOW, target=phrase, old=DAILY).cron == cron


@pytest.mark.parametrize(
    ("text", "crons"),
    [
        ("remind me every day at 8 to run, but not on Sundays", ["0 8 * * 1,2,3,4,5,6"]),
        ("remind me every day at 8 to run except on Sunday", ["0 8 * * 1,2,3,4,5,6"]),
        ("remind me at 8 to run, not on weekends", ["0 8 * * 1-5"]),
        ("remind me on weekdays at 8 to run, skip Fridays", ["0 8 * * 1,2,3,4"]),
        ("remind me daily at 8 to eat. Remind me daily at 6pm to log, not on weekends", ["0 8 * * *", "0 18 * * 1-5"]),
        ("每天八点提醒我吃药，每天六点提醒我打卡，周末不用", ["0 8 * * *", "0 6 * * 1-5"]),
        (
            "remind me daily at 7 to run, not on weekends, and every Saturday at 10 to shop",
            ["0 7 * * 1-5", "0 10 * * 6"],
        ),
        ("remind me every day at 8am and 8pm to brush, never on weekends", ["0 8 * * 1-5", "0 20 * * 1-5"]),
        ("remind me every day to run, not on weekends\nat 7", ["0 7 * * 1-5"]),
        ("remind me every day at 8 until Nov 3 to run, not on weekends", ["0 8 * * 1-5"]),
        ("每天八点提醒我跑步，周日不用", ["0 8 * * 1,2,3,4,5,6"]),
        ("每天八点提醒我跑步，周末除外", ["0 8 * * 1-5"]),
    ],
)
def test_a_new_repeat_leaves_out_the_days_that_follow_its_purpose(text, crons):
    assert [ends.read(NOW, target=phrase).cron for phrase in phrases(text, NOW)] == crons


@pytest.mark.parametrize(
    "text",
    [
        "not on Friday",
        "周五不用提醒",
        "这周末不用提醒",
        "cancel the Sundays reminder",
        "remind me every Friday at 8 to skip Saturday's class",
        "I don't work on Fridays, remind me on Fridays at 10 to swim",
        "remind me on Sundays at 9 not to work",
        "not on Friday, I have meetings for two days",
        "don't forget weekends",
        "not every day just weekdays",
        "no I meant Thursdays",
        "工作日提醒就行不用每天",
        "I work out on Mondays and Thursdays, so change it to those days",
        "drop off is on Fridays now",
        "remind me every day at 9 to tell customers we deliver except on Sundays",
    ],
)
def test_one_day_or_one_that_is_only_spoken_of_is_not_taken_off(text):
    assert not any("except" in phrase or "除了" in phrase for phrase in [*phrases(text, NOW), *other_days(text, NOW)])


@pytest.mark.parametrize(
    "text",
    [
        "remind me every day at 7 to get up, except weekends at 9",
        "remind me every day at 7 to get up, except on weekends, then at 9",
        "remind me every day at 8 to run, but skip Friday, I'm away this week",
        "remind me every day at 8 to take my pills, I skip weekends, which is bad",
        "remind me every day at 9 to water the plants, the gardener comes but not on weekends",
        "The nurse comes in the week but not on weekends, so remind me on weekends at 9 to give dad his pills",
        "remind me at 3 to book the dentist, any day except Monday",
        "remind me every month on the 1st at 9 to pay rent, not on weekends",
        "每天八点提醒我吃药，除了工作日，周末也要",
        "周末休息，每周六九点提醒我爬山",
        "下午三点提醒我给店里打电话，周末休息",
    ],
)
def test_a_new_reminder_loses_no_day_that_is_in_doubt(text):
    assert not any("except" in phrase or "除了" in phrase for phrase in phrases(text, NOW))


@pytest.mark.parametrize(
    "text", ["add Fridays", "Friday as well", "can you also remind me on Fridays", "and Fridays", "周五也加上"]
)
def test_a_further_day_joins_the_others(text):
    old = ends.read(NOW, target="every Monday and Wednesday at 8pm")
    assert [ends.read(NOW, target=phrase, old=old).cron for phrase in other_days(text, NOW)] == ["0 20 * * 1,3,5"]


@pytest.mark.parametrize("text", ["把加油的提醒改到周五", "牙医那个也改到周五", "move the gym one to Friday too"])
def test_a_plain_move_adds_no_day(text):
    assert not other_days(text, NOW)


@pytest.mark.parametrize(
    "text",
    [
        "skip weekends this month",
        "skip weekends until Nov 3",
        "Friday too, just this once",
        "on weekends make it 10 for two weeks",
        "on weekends make it 10 this month",
        "这个月周末改成十点",
        "skip Mon-Wed",
        "skip Monday to Friday, I'm on holiday",
    ],
)
def test_other_days_for_a_while_are_refused(text):
    with pytest.raises(JobError, match="for good"):
        ends.read(NOW, target=other_days(text, NOW)[0], old=DAILY)


def test_the_other_times_of_the_message_can_still_be_chosen():
    assert other_days("drop Mondays, add Fridays", NOW) == ["except Mondays", "plus Fridays"]
    assert "Wednesday" in other_days("I'm busy then, and Tuesday too, move it to Wednesday", NOW)


@pytest.mark.parametrize("change", ["except weekends", "plus Sundays", "9pm"])
def test_a_repeat_that_was_put_off_stays_so(office, change):
    office.call("schedule", message="Walk", target_time="every Tuesday and Saturday at 8pm starting Nov 3")
    assert "next Tue 3 Nov" in office.call("schedule", message="", replaces="Walk", target_time=change)


def test_days_off_keep_the_hours_and_the_end(office):
    office.call("schedule", message="Walk", cron_expr="0 10,14 * * mon-sat", until="Nov 3")
    office.call("schedule", message="", replaces="Walk", target_time="not on the weekend")
    assert office.query("SELECT cron, until IS NOT NULL FROM jobs") == [("0 10,14 * * 1-5", 1)]


@pytest.mark.parametrize(
    ("first", "told"),
    [("every Sunday at 9", "no day"), ("Sunday at 9", "does not repeat"), ("the 5th of every month at 9", "the date")],
)
def test_a_job_that_cannot_lose_the_day_stays(office, first, told):
    office.call("schedule", message="Walk", target_time=first)
    before = listing(office)
    assert told in office.call("schedule", message="", replaces="Walk", target_time="except Sundays")
    assert listing(office) == before


@pytest.mark.parametrize("text", ["don't remind me on weekends", "周末就别提醒了"])
def test_the_local_model_cannot_cancel_all_days_for_some(office, text):
    small, [when] = SmallModel(office), other_days(text, NOW)
    small.chat("every day at 8pm, walk", 'set_reminder(what="Walk", when="every day at 8pm")', "done()")
    small.chat(text, 'cancel_reminder(name="Walk")', f'move_reminder(name="Walk", when="{when}")', "done()")
    assert office.query("SELECT cron FROM jobs") == [("0 20 * * 1-5",)]


@pytest.mark.parametrize(
    ("first", "text", "cron"),
    [
        ("every day at 8am", "on weekends make it 10am", "0 8 * * 1-5;0 10 * * 0,6"),
        ("every day at 8am", "On weekends, make it 9.30", "0 8 * * 1-5;30 9 * * 0,6"),
        ("every day at 8am", "change it to 9:30 on Saturdays and Sundays", "0 8 * * 1-5;30 9 * * 0,6"),
        ("every day at 8pm", "weekends at 10 instead", "0 20 * * 1-5;0 22 * * 0,6"),
        ("every weekday at 8am", "on Fridays an hour earlier", "0 8 * * 1,2,3,4;0 7 * * 5"),
        ("every weekday at 8am", "make it 10 on weekends", "0 8 * * 1-5;0 10 * * 0,6"),
        ("every day at 8am", "周末晚一点，十点吧", "0 8 * * 1-5;0 10 * * 0,6"),
        ("每个工作日晚上八点", "每周五改成晚上九点", "0 20 * * 1,2,3,4;0 21 * * 5"),
        ("every Monday at 8am", "change it to 10am on Tuesdays", "0 10 * * 2"),
        ("every weekday at 8am", "make it 7 on weekdays", "0 7 * * 1-5"),
        ("every day at 11pm", "on Fridays make it midnight", "0 23 * * 0,1,2,3,4,6;0 0 * * 6"),
        ("every weekday at 8am", "on Saturdays make it 10", "0 8 * * 1-5;0 10 * * 6"),
        ("every day at 8am", "no, on weekends just make it 10 a.m.\nthanks", "0 8 * * 1-5;0 10 * * 0,6"),
        ("every day at 8am", "8 is too early, every Sunday make it 10", "0 8 * * 1,2,3,4,5,6;0 10 * * 0"),
        ("every day at 8am", "周末改成十点，工作日不变", "0 8 * * 1-5;0 10 * * 0,6"),
        ("every day at 8am", "on weekends make it 8", "0 8 * * *"),
        ("every day at 8am", "这周太累了，以后周末改成十点", "0 8 * * 1-5;0 10 * * 0,6"),
        ("every day at 8am", "as of this week make it 10 on weekends", "0 8 * * 1-5;0 10 * * 0,6"),
        ("every day at 8am", "on Mon-Fri make it 7", "0 8 * * 0,6;0 7 * * 1-5"),
        ("every day at 8am", "on working days make it 7", "0 8 * * 0,6;0 7 * * 1-5"),
        ("every Monday and Thursday at 8am", "change it to 7pm on Tuesdays and Fridays", "0 19 * * 2,5"),
        ("every Saturday at 8am", "周末改成十点", "0 10 * * 6"),
        ("Saturday at 8am", "周末改成十点", ""),
    ],
)
def test_days_that_get_their_own_hour_take_none_of_the_others_away(first, text, cron):
    [phrase] = other_days(text, NOW)
    assert ends.read(NOW, target=phrase, old=ends.read(NOW, target=first)).cron == cron


@pytest.mark.parametrize(
    "text",
    [
        "make it weekdays at 7",
        "only on weekdays at 7",
        "move the run to weekends at 9",
        "move it to 10am on weekends instead",
        "daily is too much, make it 9am on Sundays",
        "9am on Sundays is enough",
        "actually Tuesdays at 7",
        "每周二四晚上七点吧",
        "每周日改成九点就够了，其他天取消",
        "on Saturday make it 10",
        "改成工作日七点",
        "周末那个改成十点",
    ],
)
def test_days_that_a_job_goes_to_or_that_are_only_spoken_of_get_no_hour_of_their_own(text):
    assert not other_days(text, NOW)


def test_a_job_of_one_day_that_moves_whole_takes_its_end_along():
    [phrase] = other_days("make it 7am on Tuesdays until Dec 15", NOW)
    old = ends.read(NOW, target="every Monday at 8am")
    assert ends.read(NOW, target=phrase, old=old) == ends.read(NOW, target="Tuesdays at 7am until Dec 15", old=old)


def test_an_own_hour_that_is_to_start_later_is_refused_and_does_not_start_now():
    [phrase] = other_days("make it 7am on weekdays starting next week", NOW)
    with pytest.raises(JobError, match="at once"):
        ends.read(NOW, target=phrase, old=DAILY)


def test_a_repeat_with_two_hours_shows_both_and_can_be_changed_further(office):
    office.call("schedule", message="Run", target_time="every day at 8am")
    for change, rule in [
        ("but weekends at 10", "every weekday at 08:00 and every Sun/Sat at 10:00"),
        ("but weekdays at 7", "every Sun/Sat at 10:00 and every weekday at 07:00"),
        ("except Sundays", "every Sat at 10:00 and every weekday at 07:00"),
        ("plus Sundays and Mondays", "every Sun/Sat at 10:00 and every weekday at 07:00"),
    ]:
        assert f"“Run”: {rule}, next" in office.call("schedule", message="", replaces="Run", target_time=change)
    assert len(listing(office)) == 1


@pytest.mark.parametrize(("change", "is_told"), [("weekends at 10", True), ("weekends", False), ("10am", False)])
def test_the_model_is_told_of_days_that_a_new_hour_has_cost(office, change, is_told):
    office.call("schedule", message="Run", target_time="every day at 8am")
    assert ("lost some weekdays" in office.call("schedule", message="", replaces="Run", target_time=change)) == is_told


@pytest.mark.parametrize(
    ("repeat", "once", "goes_on"),
    [
        ("every day at 8pm", "today at 9pm", "every day, next tomorrow at 20:00"),
        ("every day at 8:55", "in 10 minutes", "every day, next tomorrow at 08:55"),
        ("every weekday at 8pm", "in 10 minutes", "every weekday, next today at 20:00"),
        ("the 1st of every month at 9", "today at 3pm", "monthly on day 1, next Sun 1 Nov at 09:00"),
        ("every day at 11pm", "today at 10am", "every day, next tomorrow at 23:00"),
        ("every day at 11pm", "tomorrow at 0:30", "every day, next tomorrow at 23:00"),
        ("every day at 8am", "today at 11pm", "every day, next tomorrow at 08:00"),
        ("every day at 8pm", "tomorrow at 9pm", "every day, next today at 20:00"),
        ("every Tuesday at 8pm", "tomorrow", "every Tue, next Tue 27 Oct at 20:00"),
        ("every Monday at 8pm", "tomorrow", "every Mon, next Mon 26 Oct at 20:00"),
    ],
)
def test_a_repeat_that_is_moved_to_one_time_goes_on(office, repeat, once, goes_on):
    office.call("schedule", message="Pills", target_time=repeat)
    result = office.call("schedule", message="", replaces="Pills", target_time=once)
    assert office.sent()[-1].text.endswith(f"The repeat goes on: Reminder #1 “Pills”: {goes_on}")
    assert "remove_schedule" not in result
    assert len(listing(office)) == 2


@pytest.mark.parametrize(("first", "more"), [({}, {"repeat": "once"}), ({"until": "today"}, {})])
def test_a_repeat_goes_if_it_is_to_fire_once_or_has_no_other_firing(office, first, more):
    office.call("schedule", message="Pills", target_time="every day at 8pm", **first)
    office.call("schedule", message="", replaces="Pills", target_time="today at 9pm", **more)
    assert listing(office) == ["- Reminder #2 “Pills”: today at 21:00"]
