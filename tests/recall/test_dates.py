from datetime import date

import pytest

from office.recall.dates import mentions, resolve

TUESDAY = date(2026, 10, 20)


@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        ("Flies the day after tomorrow", "Flies 2026-10-22"),
        ("Moved last Friday, starts next Tuesday", "Moved 2026-10-16, starts 2026-10-27"),
        ("Married two years ago", "Married 2024"),
        ("Exam next month", "Exam November 2026"),
        ("Away next week", "Away 2026-10-26 to 2026-11-01"),
        ("Due in 3 days.", "Due in 2026-10-23."),
        ("明天看牙医，下周三复查", "2026-10-21看牙医，2026-10-28复查"),
        ("三天前搬家", "2026-10-17搬家"),
        ("十一天前搬家，二十五天后到期", "2026-10-09搬家，2026-11-14到期"),
        ("下下周一复查，看一下下周的票", "2026-11-02复查，看一下2026-10-26 to 2026-11-01的票"),
    ],
)
def test_relative_dates_are_resolved(text, resolved):
    assert resolve(text, TUESDAY) == resolved


@pytest.mark.parametrize(
    "text",
    [
        *("Swims every Friday", "Paid on the last Friday of the month", "Born 8 May 1990", "看一下周末的票"),
        *("twenty-one days ago", "thirty two days ago", "half a year ago", "1.5 years ago", "2-3 days ago"),
        *("三四天前", "一百二十天前", "1000天前", "1.5年前"),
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
