"""Times as models write them. It is Tuesday 2026-10-20, 09:00 in Berlin."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from office.jobs import cron, moves, times, wording
from office.jobs.records import JobError

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 10, 20, 9, tzinfo=BERLIN)


def local(instant):
    return f"{datetime.fromtimestamp(instant, BERLIN):%Y-%m-%d %H:%M}"


SPELLINGS = {
    "2026-10-20 15:30": [
        "15:30",
        "15:30:00",
        "3:30 PM",
        "3:30pm",
        "15.30",
        "１５：３０",
        "today at 15:30",
        "下午3点半",
        "下午三点三十分",
    ],
    "2026-10-20 20:00": ["8pm", "8 p.m.", "tonight at 8", "今晚8点", "20", "20:00 Europe/Berlin", "18:00 UTC"],
    "2026-10-20 12:00": ["noon", "12pm", "12:00 noon", "中午12点", "in 3 hours", "3小时后"],
    "2026-10-21 00:00": ["midnight", "12am", "00:00", "midnight tonight", "12 midnight", "12:00 midnight", "晚上12点"],
    "2026-10-21 07:00": ["07:00", "7am", "tomorrow 7:00", "7:00 tomorrow", "Tomorrow morning at 7", "明早7点"],
    "2026-11-03 08:30": [
        *("2026-11-03 08:30", "2026-11-03T08:30", "2026-11-03T08:30:00+01:00", "2026-11-03T07:30:00.000Z"),
        *("2026/11/3 8:30", "Nov 3 8:30", "3 November 2026, 8:30 am", "Tuesday 2026-11-03 08:30", "11月3日 8:30"),
        *("2026年11月3日上午8点30分", "November 3rd at 8:30", "2026-11-03 15:30+08:00", "2026-11-03 08:30:00"),
    ],
    "2026-10-23 15:00": ["Friday 15:00", "fri 3pm", "next Friday at 3pm", "周五下午3点", "23.10.2026 15:00"],
    "2026-10-27 08:00": ["Tuesday 8:00", "下周二8点", "下周二八点"],
    "2027-01-05 10:00": ["Jan 5 10:00"],
    "2026-10-20 15:00": ["at 3", "3 o'clock", "三点", "3点整", "3 in the afternoon"],
    "2026-10-20 15:15": ["下午三点一刻"],
    "2026-10-20 10:30": ["中午10点半", "一个半小时后"],
    "2026-10-20 19:00": ["at 7", "7:00", "七点钟"],
    "2026-10-21 15:00": ["tomorrow at 3", "at 3 tomorrow", "明天三点"],
    "2026-10-21 00:30": ["今晚12点半", "12:30 tonight"],
    "2026-10-21 01:00": ["tonight at 1", "1am tonight", "1 at night", "今晚1点", "今晚凌晨1点", "半夜1点", "01:00"],
    "2026-10-22 01:00": ["tomorrow night 1am", "明晚1点"],
    "2026-10-24 00:00": ["Friday midnight", "周五晚上12点"],
    "2026-10-27 09:00": ["in a week", "7天后", "一周后"],  # the clocks go back on the 25th
    "2026-11-02 09:00": ["下下周一9点"],
    "2026-11-05 09:00": ["the 5th at 9am", "5号9点", "2026-11-05T03:00-05:00"],
}


@pytest.mark.parametrize(("meant", "written"), [(m, w) for m, spellings in SPELLINGS.items() for w in spellings])
def test_a_time_is_read_however_it_is_spelt(meant, written):
    assert local(times.read(NOW, target=written).due) == meant


@pytest.mark.parametrize("written", ["120", "120.0", "2m", "2 minutes", "in 2 min", "1m 60s", "2分钟后"])
def test_a_delay_is_read_with_or_without_units(written):
    assert times.read(NOW, delay=written).due == NOW.timestamp() + 120


def test_just_after_midnight_tonight_is_the_night_that_is_under_way():
    assert local(times.read(NOW.replace(hour=0, minute=20), target="tonight at 1").due) == "2026-10-20 01:00"


@pytest.mark.parametrize(
    ("target", "repeat", "first"),
    [("the 5th 9:00", "monthly", "2026-11-05 09:00"), ("tomorrow 9:00", "hourly", "2026-10-21 09:00")],
)
def test_a_repeat_starts_at_its_target(target, repeat, first):
    assert local(times.read(NOW, target=target, repeat=repeat).due) == first


def test_a_target_wins_over_a_delay_that_disagrees():
    assert local(times.read(NOW, delay="3600", target="18:00").due) == "2026-10-20 18:00"
    assert times.read(NOW, delay="150", target="09:02").due == NOW.timestamp() + 150


def test_a_delay_is_elapsed_time_across_daylight_saving():
    assert local(times.read(NOW, delay=str(7 * 86400)).due) == "2026-10-27 08:00"


@pytest.mark.parametrize(
    ("target", "repeat", "expression"),
    [
        ("8:30", "weekdays", "30 8 * * 1-5"),
        ("8:30", "Every Weekday", "30 8 * * 1-5"),
        ("8:30", "Mon-Fri", "30 8 * * 1-5"),
        ("8:30", "每天", "30 8 * * *"),
        ("Sunday 8:30", "weekly", "30 8 * * 0"),
        ("8:30", "every Monday and Thursday", "30 8 * * 1,4"),
        ("8:30", "每周一三五", "30 8 * * 1,3,5"),
        ("2026-11-01 8:30", "monthly", "30 8 1 * *"),
        ("2026-11-01 8:30", "yearly", "30 8 1 11 *"),
        ("", "every 30 minutes", "*/30 * * * *"),
        ("", "hourly", "0 * * * *"),
        ("10:15", "8 hours", "15 2,10,18 * * *"),
        ("15:00", "none", ""),
        ("7pm", "Sundays", "0 19 * * 0"),
        ("every Monday at 9", "daily", "0 9 * * 1"),
        ("every weekday at 8:30", "", "30 8 * * 1-5"),
        ("每天晚上十点", "", "0 22 * * *"),
        ("every morning at 8", "", "0 8 * * *"),
        ("every morning at 8", "weekdays", "0 8 * * 1-5"),
        ("every night at 10", "", "0 22 * * *"),
        ("每晚10点", "", "0 22 * * *"),
        ("8", "每晚", "0 20 * * *"),
        ("8:00", "every evening", "0 20 * * *"),
        ("02:00", "nightly", "0 2 * * *"),
        ("every day at midnight", "", "0 0 * * *"),
        ("Mondays at 9am", "", "0 9 * * 1"),
        ("every Mon 9:00", "", "0 9 * * 1"),
        ("every Friday and Monday 9:00", "", "0 9 * * 1,5"),
        ("每星期一9点", "", "0 9 * * 1"),
        ("每周天9点", "", "0 9 * * 0"),
        ("每周一三五8点", "", "0 8 * * 1,3,5"),
        ("每周五六日8点", "", "0 8 * * 0,5,6"),
        ("8:30", "每周一三五日", "30 8 * * 0,1,3,5"),
        ("每月1号9点", "", "0 9 1 * *"),
        ("每年11月3日9点", "", "0 9 3 11 *"),
        ("9:10", "30 minutes", "10-59/30 * * * *"),
    ],
)
def test_a_repeat_becomes_an_expression(target, repeat, expression):
    assert times.read(NOW, target=target, repeat=repeat).cron == expression


@pytest.mark.parametrize(("day", "days"), [(31, [31, 30, 31, 31, 28, 31]), (30, [30, 30, 30, 30, 28, 30])])
def test_a_monthly_job_falls_on_the_last_day_of_a_month_that_is_too_short(day, days):
    expression = cron.checked(times.read(NOW, target=f"2026-10-{day} 8:30", repeat="monthly").cron)
    firings = cron.firings(expression, BERLIN, NOW.timestamp())
    assert [int(local(next(firings))[8:10]) for _ in days] == days


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({}, "Say when"),
        ({"target": "03/11/2026 8:30"}, "day first or month first"),
        ({"target": "2026-11-03"}, "no time of day"),
        ({"target": "25:00"}, "HH:MM"),
        ({"target": "2026-02-30 08:00"}, "HH:MM"),
        ({"target": "8:00 and 20:00"}, "HH:MM"),
        ({"target": "8:00 PST"}, "HH:MM"),
        ({"target": "9:00-10:00"}, "HH:MM"),
        ({"target": "in 1:30"}, "HH:MM"),
        ({"target": "May 9:00"}, "HH:MM"),
        ({"target": "Monday 2026-10-21 9:00"}, "is a Wednesday"),
        ({"target": "Monday and Thursday 9:00"}, "one day"),
        ({"target": "Monday 7:15", "repeat": "daily"}, "names one weekday"),
        ({"target": "every other Friday 9:00"}, "cannot be set"),
        ({"target": "8:30", "repeat": "on holidays"}, "cron_expr"),
        ({"delay": "soon"}, "number of seconds"),
        ({"delay": "9" * 30}, "100 years"),
        ({"target": "8:30", "repeat": "every other Monday"}, "cannot be set"),
        ({"repeat": "7 minutes"}, "divide an hour"),
    ],
)
def test_what_cannot_be_read_says_what_to_write(arguments, says):
    with pytest.raises(JobError, match=says):
        times.read(NOW, **arguments)


@pytest.mark.parametrize("written", ["0 8:30 * * 1-5", "8:30 * * 1-5", "0 30 8 ? * 1-5", "'30 8 * * 1-5'"])
def test_an_expression_is_read_as_models_write_it(written):
    assert cron.checked(written) == "30 8 * * 1-5"


def test_a_repeat_within_hours_is_read_from_either_argument_and_told_in_words():
    when = times.read(NOW, target="weekdays from 9:30 to 6", repeat="90 minutes")
    assert when == times.read(NOW, target="every 90 minutes from 9:30 to 6 on weekdays")
    assert when.cron == "30 9,12,15 * * 1-5;0 11,14,17 * * 1-5"
    assert wording.rule(when.cron, "en") == "every weekday, 6 times from 09:30 to 17:00"
    assert wording.rule(when.cron, "zh") == "每个工作日 09:30 至 17:00 共 6 次"


def test_another_places_clock_is_followed_where_that_leaves_no_doubt():
    assert local(times.read(NOW, target="Oct 27 9am New York time").due) == "2026-10-27 14:00"  # theirs changes later
    assert times.read(NOW, target="every day at 9am Paris time").cron == "0 9 * * *"
    with pytest.raises(JobError, match="another place's clock"):
        times.read(NOW.replace(hour=23), target="明天北京时间上午九点")
    with pytest.raises(JobError, match="another place's clock"):
        moves.on_the_same_days(NOW, "3pm London time", times.read(NOW, target="Friday 9am"))


def test_new_hours_for_a_repeat_keep_its_days_and_need_its_gap():
    old = times.read(NOW, target="every hour from 9 to 5 on weekdays", repeat="hourly")
    assert moves.on_the_same_days(NOW, "every 4 hours from 10 to 6", old).cron == "0 10,14,18 * * 1-5"
    with pytest.raises(JobError, match="Give the gap"):
        moves.on_the_same_days(NOW, "from 10 to 6", old)


@pytest.mark.parametrize(
    "day",
    [
        *("today", "tomorrow", "day after tomorrow", "friday", "nov 5", "nov 15", "5 nov", "the 5th", "2026-11-05"),
        *("in 3 days", "daily", "weekdays", "every monday", "second friday of november", "明天", "下周五", "每周一"),
    ],
)
def test_a_day_and_a_clock_mean_the_same_in_either_order_and_without_at(day):
    spellings = {
        "10:00 am": ["10am", "10 a.m.", "10:00", "10.00am", "1000am"],
        "12:00 pm": ["12pm", "12 pm", "12:00"],
        "7:30 pm": ["730pm", "7:30pm", "19:30"],
        "11:00 pm": ["11pm", "11 o'clock pm", "23:00"],
    }
    for plain, clocks in spellings.items():
        wanted = times.read(NOW, target=f"{day} at {plain}")
        for target in (order for clock in clocks for order in (f"{day} {clock}", f"{clock} {day}")):
            assert times.read(NOW, target=target) == wanted, target
