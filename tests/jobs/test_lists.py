"""Lists of days, built from parts so that the right answer is known. It is Tuesday 2026-10-20, 09:00, unless said."""

from datetime import timedelta

import pytest

from office.jobs.phrases import phrases
from office.jobs.times import instant
from tests.jobs.test_phrases import outcome
from tests.jobs.test_times import NOW, local

ENGLISH = [
    "remind me on {} at 9:15am to pay",
    "remind me at 9:15am on {} to pay",
    "Remind me to pay on {} at 9:15am.",
    "Remind me to pay at 9:15am on {}",
    "On {} at 9:15am, remind me to pay",
]
CHINESE = ["{}上午9点15提醒我交费", "提醒我{}上午9点15交费", "{}的上午9:15，提醒我交费"]
NTH = {3: "3rd", 10: "10th", 17: "17th", 28: "28th"}
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def listed(items, last=" and "):
    *others, final = map(str, items)
    return ", ".join(others) + last + final


def outcomes(frames, spellings, now=NOW):
    texts = [frame.format(spelling) for frame in frames for spelling in spellings]
    return {text: [outcome(phrase, now=now) for phrase in phrases(text, now)] for text in texts}


def wrong(found, right):
    return {text: times for text, times in found.items() if times != right}


@pytest.mark.parametrize("days", [(3, 28), (3, 10), (3, 10, 17), (3, 10, 17, 28)])
def test_each_date_of_a_list_is_in_the_month_that_is_said_once(days):
    nths = [NTH[day] for day in days]
    english = [
        *(f"Dec {listed(each, last)}" for each in (days, nths) for last in (" and ", ", and ", " & ")),
        *(f"{listed(days)} December", f"the {listed(nths)} of December", listed(f"{day}-Dec" for day in days)),
        listed(f"2026.12.{day}" for day in days),
    ]
    chinese = [
        *(f"12月{mark.join(map(str, days))}号" for mark in ("、", "号、", "日、", "号和")),
        f"12月{listed(days, '和').replace(', ', '、')}日",
    ]
    found = outcomes(ENGLISH, english) | outcomes(CHINESE, chinese)
    assert wrong(found, [f"12-{day:02} 09:15" for day in days]) == {}


@pytest.mark.parametrize("days", [(3, 10), (3, 10, 17), (3, 10, 17, 28)])
def test_each_date_of_a_list_has_the_repeat_that_is_said_once(days):
    nths = listed(NTH[day] for day in days)
    english = [f"every month on the {nths} at 9:15am", f"on the {nths} of every month at 9:15am"]
    chinese = [f"每月{mark.join(map(str, days))}号" for mark in ("、", "号、", "日、", "号和")]
    found = outcomes(["remind me {} to pay", "remind me to pay {}"], english) | outcomes(CHINESE, chinese)
    assert wrong(found, [f"15 9 {day} * *" for day in days]) == {}


@pytest.mark.parametrize("today", range(7))
@pytest.mark.parametrize("days", [(0, 2), (2, 4), (0, 2, 4), (1, 3, 5, 6)])
def test_each_weekday_of_a_list_is_in_the_week_that_is_said_once(days, today):
    now = NOW + timedelta(days=today - 1 + 7)
    names, signs = listed(WEEKDAYS[day] for day in days), ["一二三四五六日"[day] for day in days]
    english = [f"next week on {names} at 9:15am", f"on {names} next week at 9:15am", f"at 9:15am next week on {names}"]
    chinese = [f"下周{mark.join(signs)}" for mark in ("", "、", "、周", "和周")] + [f"下个星期{'、星期'.join(signs)}"]
    found = outcomes(["remind me {} to pay", "remind me to pay {}"], english, now) | outcomes(CHINESE, chinese, now)
    assert wrong(found, [f"11-{2 + day:02} 09:15" for day in days]) == {}


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("remind me next Monday and Wednesday at 9am", ["10-26 09:00", "10-28 09:00"]),
        ("remind me next Friday and Monday at 9am", ["10-23 09:00", "10-26 09:00"]),
        ("remind me on Wednesday and next Monday at 9am", ["10-21 09:00", "10-26 09:00"]),
        ("下周三上午9点和周五下午3点提醒我", ["10-28 09:00", "10-30 15:00"]),
        ("下下周三和周五上午9点提醒我", ["11-04 09:00", "11-06 09:00"]),
        ("周五和下周六上午9点提醒我", ["10-23 09:00", "10-31 09:00"]),
        ("下周二和三个同事吃饭，上午9点提醒我", ["10-27 09:00"]),
        ("11月3号、10号、12月5号上午9点提醒我", ["11-03 09:00", "11-10 09:00", "12-05 09:00"]),
        ("remind me on Nov 3rd, 10th and Dec 5th at 9am", ["11-03 09:00", "11-10 09:00", "12-05 09:00"]),
        ("remind me on 3rd Nov, 10th and 17th Dec at 9am", ["11-03 09:00", "12-10 09:00", "12-17 09:00"]),
        ("remind me on 25.11 and 27.11 at 9am", ["11-25 09:00", "11-27 09:00"]),
        ("remind me at 9am on Nov 3 and 4pm to pay", ["11-03 09:00", "11-03 16:00"]),
        ("remind me on Nov 3 at 10 and 17 to pay", ["11-03 10:00", "11-03 17:00"]),
    ],
)
def test_what_is_said_once_goes_no_further_than_its_list(text, times):
    assert [outcome(phrase) for phrase in phrases(text, NOW)] == times


@pytest.mark.parametrize("text", ["明年12月3号、10号上午9点提醒我", "remind me on 3 and 10 December 2027 at 9am"])
def test_a_year_goes_with_its_month(text):
    assert [local(instant(NOW, phrase)) for phrase in phrases(text, NOW)] == ["2027-12-03 09:00", "2027-12-10 09:00"]


@pytest.mark.parametrize("through", ["-", " - ", " to ", " until ", " through "])
def test_a_short_range_of_dates_with_one_hour_is_each_of_them(through):
    ranges = [
        dates.replace("/", through) for dates in ("Nov 3/5", "Nov 3rd/5th", "Nov 3/Nov 5", "3 Nov/5 Nov", "3/5 Nov")
    ]
    found = outcomes([f"remind me {lead}{{}} at 9:15am to pay" for lead in ("", "on ", "from ")], ranges)
    found |= outcomes(CHINESE[:2], ["11月3到5号", "从11月3日至11月5日"])
    assert wrong(found, ["11-03 09:15", "11-04 09:15", "11-05 09:15"]) == {}


@pytest.mark.parametrize("text", ["remind me Oct 18 to Oct 21 at 8pm to pay", "10月18号到21号晚上8点提醒我"])
def test_a_range_that_has_begun_has_only_the_days_that_are_left(text):
    assert [local(instant(NOW, phrase)) for phrase in phrases(text, NOW)] == ["2026-10-20 20:00", "2026-10-21 20:00"]
