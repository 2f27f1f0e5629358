from datetime import date

import pytest

from office.recall.dates import mentions
from office.recall.dating import resolve

TUESDAY = date(2026, 10, 20)


@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        ("Flies the day after tomorrow", "Flies 2026-10-22"),
        ("Moved last Friday, starts next Tuesday", "Moved 2026-10-16, starts 2026-10-27"),
        ("Fell 3 days ago", "Fell 2026-10-17"),
        ("Married two years ago", "Married two years ago (2024)"),
        ("Exam next month", "Exam next month (November 2026)"),
        ("Away next week", "Away next week (2026-10-26 to 2026-11-01)"),
        ("Due in 3 days.", "Due in 3 days (2026-10-23)."),
        ("Tomorrow Mia lands", "Tomorrow (2026-10-21) Mia lands"),
        ("明天看牙医，下周三复查", "2026-10-21看牙医，2026-10-28复查"),
        ("我明天3点开会", "我2026-10-21 3点开会"),
        ("女儿明天考试", "女儿明天（2026-10-21）考试"),
        ("Seeing her next Friday", "Seeing her 2026-10-23"),
        ("Must change the password tomorrow", "Must change the password 2026-10-21"),
        ("Dentist tomorrow (call 555 0101)", "Dentist 2026-10-21 (call 555 0101)"),
        ("签证明天到期", "签证明天（2026-10-21）到期"),
        ("三天前搬家", "2026-10-17搬家"),
        ("十一天前搬家，二十五天后到期", "2026-10-09搬家，二十五天后（2026-11-14）到期"),
        ("下下周一复查，看一下下周的票", "2026-11-02复查，看一下下周（2026-10-26 to 2026-11-01）的票"),
        ("下个月15号去上海", "下个月（November 2026）15号去上海"),
        ("明年3月结婚", "明年（2027）3月结婚"),
    ],
)
def test_relative_dates_are_resolved(text, resolved):
    assert resolve(text, TUESDAY) == resolved
    assert resolve(resolved, date(2026, 12, 1)) == resolved


@pytest.mark.parametrize(
    "text",
    [
        *("Swims every Friday", "Paid on the last Friday of the month", "Born 8 May 1990", "看一下周末的票"),
        *("twenty-one days ago", "thirty two days ago", "half a year ago", "1.5 years ago", "2-3 days ago"),
        *("三四天前", "一百二十天前", "1000天前", "1.5年前"),
        *("目前年薪50万", "儿子李明年龄8岁", "退休后天天钓鱼", "老家在昆明天气很好", "基本月薪8000元"),
        *("线上周三开会，线下周五上课", "信用卡每月5号还上个月的账单", "最喜欢的歌是《明天会更好》", "后天性近视"),
        *("Her last day at Acme is 15 March", "Son is in his last year of school", "Payday: last Friday of the month"),
        *("Work email is ana@today.com", "Wifi password is tomorrow", "Notes are at https://example.com/today/list"),
        *("Works at Tomorrow Ltd", "Reads USA Today", "Pays for next day delivery", "Plays “yesterday” on the piano"),
    ],
)
def test_other_dates_are_left_as_they_are(text):
    assert resolve(text, TUESDAY) == text


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("on 8 May, 2023", ["2023-05-08"]),
        ("May 8th 2023 or 2023-05-09", ["2023-05-08", "2023-05-09"]),
        ("in Sept 2022", ["September 2022"]),
        ("2023年5月8日", ["2023-05-08"]),
        ("in 2021", ["2021"]),
        ("you may go, PIN 2019, 2023-13-45", []),
    ],
)
def test_written_dates_are_found(text, periods):
    assert [str(mention.period) for mention in mentions(text, TUESDAY)] == periods
