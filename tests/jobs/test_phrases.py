"""The times in a message. It is Tuesday 2026-10-20, 09:00 in Berlin."""

import re
from pathlib import Path
from zlib import crc32

import pytest

from office.core.text import CHINESE
from office.jobs import cron, ends, times
from office.jobs.phrases import phrases
from office.jobs.records import JobError
from tests.jobs.test_times import NOW, local

SENTENCES = [
    line for line in Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines() if line[0] != "#"
]
ERRORS = {"Ask the user": "ask", "cannot be set": "refused", "that I can read": "unread", "one day": "several"}


def outcome(phrase, old=None, now=NOW):
    try:
        when = ends.read(now, target=phrase, old=old and times.read(now, target=old))
    except JobError as error:
        return next(name for words, name in ERRORS.items() if words in str(error))
    return cron.checked(when.cron) if when.cron else local(when.due)[5:]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Tomorrow I have the dentist, remind me at 8", ["Tomorrow at 8"]),
        ("每周五都提醒我，下午五点", ["每周五 下午五点"]),
        ("on the 1st of every month remind me to pay rent at 9am", ["on the 1st of every month at 9am"]),
        ("后天上午十点抢票，下午三点取蛋糕", ["后天上午十点", "后天 下午三点"]),
        ("two for friday pls: 7:45am bins, and 5pm gym", ["friday 7:45am", "friday 5pm"]),
        ("7 for dinner: 4 people", ["at 7"]),
        ("move it from 3pm to Friday 5pm", ["3pm", "Friday 5pm"]),
        ("周四要加班，挪到周六下午两点", ["周六下午两点"]),
        ("remind me on Saturday to mow the lawn", ["on Saturday"]),
        ("remind me tomorrow to call Jo\n9am", ["tomorrow 9am"]),
        ("when is the reminder on Friday?\nSame day at 8pm remind me to pack", ["on Friday", "on Friday at 8pm"]),
        ("取衣服是周五几点提醒？\n行，那天晚上九点再提醒我买菜", ["周五", "周五 晚上九点"]),
        ("Remind me in 20 minutes to buy 2 eggs", ["in 20 minutes"]),
        ("push it back 30 minutes", ["back 30 minutes"]),
        ("明天下午三点开会，五点接孩子", ["明天下午三点", "明天下午 五点"]),
        ("at 7pm and at 9", ["at 7pm", "at 9 pm"]),
        ("make it 4", ["at 4"]),
    ],
)
def test_a_time_is_given_whole_and_in_the_persons_words(text, found):
    assert phrases(text, NOW) == found


@pytest.mark.parametrize("line", SENTENCES)
def test_each_phrase_of_an_everyday_message_is_read_rightly_by_itself(line):
    text, meant = line.removeprefix("move: ").replace(r"\n", "\n").split(" →")
    old = "Friday 3pm" if line.startswith("move: ") else None
    assert "; ".join(outcome(phrase, old) for phrase in phrases(text, NOW)) == meant.strip()


MANNERS = {
    "pls": lambda text: f"{text} pls",
    "a smile": lambda text: f"{text} thx :)",
    "an emoji": lambda text: f"{text}🙏 ",
    "a question mark": lambda text: f"{text}?",
    "a greeting": lambda text: f"hey, {text}",
    "a.m.": lambda text: re.sub(r"(\d)([ap])m\b", r"\1 \2.m.", text),
    "spaces around figures": lambda text: re.sub(rf"(?<=\d)(?={CHINESE})|(?<={CHINESE})(?=\d)", " ", text),
}


@pytest.mark.parametrize("manner", MANNERS)
def test_the_manner_of_typing_changes_no_time(manner):
    texts = [line.split(" →")[0].replace(r"\n", "\n") for line in SENTENCES if not line.startswith("move: ")]
    for text in [text for text in texts if list(MANNERS)[crc32(text.encode()) % len(MANNERS)] == manner]:
        plain, typed = (list(map(outcome, phrases(each, NOW))) for each in (text, MANNERS[manner](text)))
        assert typed == plain, text


@pytest.mark.parametrize(
    ("hour", "text", "meant"),
    [
        (15, "wake me at 5", "10-20 17:00"),
        (22, "wake me at 5", "10-21 05:00"),
        (20, "10:30", "10-20 22:30"),
        (21, "remind me tonight", "ask"),
        (21, "remind me in the evening", "10-21 18:00"),
        (22, "remind me at 3:30", "10-21 15:30"),
    ],
)
def test_the_same_words_depend_on_the_time_of_day(hour, text, meant):
    now = NOW.replace(hour=hour)
    assert [outcome(phrase, now=now) for phrase in phrases(text, now)] == [meant]


@pytest.mark.parametrize(
    ("old", "change", "meant"),
    [
        ("every weekday at 8:30", "half an hour earlier", "0 8 * * 1-5"),
        ("every Monday and Saturday at 11:30pm", "an hour later", "30 0 * * 0,2"),
        ("every Monday at 7pm", "Saturday", "0 19 * * 6"),
        ("every Monday at 7pm", "Saturday at 8", "0 20 * * 6"),
        ("every Monday at 7pm", "tomorrow", "10-21 19:00"),
        ("every day at 7pm", "weekends", "0 19 * * 0,6"),
        ("every day at 7pm", "in the morning", "0 9 * * *"),
        ("每月5号上午十点", "10号", "0 10 10 * *"),
        ("每月30号上午十点", "推迟半小时", "30 10 30 * *;30 10 l 2 *"),
        ("每月5号上午十点", "a day later", "0 10 6 * *"),
        ("每天晚上七点", "每天 往前挪一个钟头", "0 18 * * *"),
        ("every day at 7pm", "weekdays an hour earlier", "0 18 * * 1-5"),
        ("每月1号上午十点", "a day earlier", "ask"),
        ("every 2 hours", "10 minutes later", "ask"),
        ("Saturday 7pm", "a day later", "10-25 19:00"),  # the clocks go back that night
        ("Friday 7pm", "Saturday evening", "10-24 19:00"),
        ("Friday 7pm", "midnight", "10-24 00:00"),
        ("Friday 3pm", "tomorrow at 8", "10-21 08:00"),
        ("Friday 3pm", "next month", "11-23 15:00"),
        ("Monday 11pm", "Tuesday", "10-27 23:00"),  # today is a Tuesday
        ("Saturday 7pm", "Tuesday at 11pm", "10-27 23:00"),
        ("下周一晚上十一点", "周二", "10-27 23:00"),
        ("Monday 11pm", "this Tuesday", "10-20 23:00"),
        ("下周一晚上十一点", "这周二", "10-20 23:00"),
        ("Wednesday 11pm", "Tuesday", "10-20 23:00"),
    ],
)
def test_a_move_keeps_what_it_does_not_name(old, change, meant):
    assert outcome(change, old) == meant


def test_a_time_is_found_at_either_end_of_a_long_text():
    assert phrases(f"At 9pm remind me of this: {'buy 2 eggs, ' * 100_000}. And on Friday at 5pm.", NOW) == [
        "At 9pm",
        "on Friday at 5pm",
    ]


def test_hours_that_only_describe_something_leave_the_asked_time_to_choose():
    assert "at 8" in phrases("the train runs every hour from 9 to 5, remind me at 8 to book it", NOW)


@pytest.mark.parametrize(
    "text",
    [
        "这周日下午两点提醒我拿大衣\n再加一个，同一天晚上七点一刻，给鱼缸换水",
        "remind me on Sunday at 2pm about the coat\nand one more, same day, 7:15pm, for the fish",
        "remind me on Sunday at 6pm to cook\nand the same day at 7:15 to clean",
        "remind me on Sunday morning at 9 about the coat\nalso at 7:15pm the same day to feed the fish",
        "周日早上7点40提醒我挪车\n对了 那天晚上七点一刻再提醒我一下把车开回去",
        "remind me on Sunday at 9am about the coat\noh and that evening at 7:15 remind me to feed the fish",
        "remind me on Sunday at 9am about the coat\nremind me at 7:15 that evening to feed the fish",
        "remind me on Sunday at 9am about the coat\nand at 7:15pm that day to feed the fish",
    ],
)
def test_the_same_day_is_that_of_the_message_before(text):
    assert outcome(phrases(text, NOW)[-1]) == "10-25 19:15"


@pytest.mark.parametrize(
    "text",
    [
        "remind me at 4pm that daycare is closed",
        "remind me at 4pm that day care closes early",
        "remind me at 4pm that evening classes are cancelled",
        "I'm busy that day, at 4pm remind me to call Bob",
    ],
)
def test_a_that_which_names_no_day_takes_none_from_the_message_before(text):
    assert outcome(phrases(f"remind me on Sunday at 9am about the coat\n{text}", NOW)[-1]) == "10-20 16:00"


@pytest.mark.parametrize(
    "text",
    [
        "remind me on Mar 25 '28 at 9am",
        "remind me on 25.03.28 at 9am",
        "remind me 3/25/28 9am",
        "25MAR28 09:00 renew the permit",
        "28年3月25日上午9点提醒我续费",
        "28.3.25上午9点提醒我续费",
        "二〇二八年三月二十五日上午九点提醒我续费",
        "后年3月25号上午9点提醒我续费",
    ],
)
def test_a_year_is_kept_however_it_is_written(text):
    [phrase] = phrases(text, NOW)
    assert local(ends.read(NOW, target=phrase).due) == "2028-03-25 09:00"


def test_a_date_that_could_be_day_or_month_first_is_asked_about():
    [phrase] = phrases("remind me on 5-11-27 at 9am to renew", NOW)
    with pytest.raises(JobError, match="could be day first or month first"):
        ends.read(NOW, target=phrase)


@pytest.mark.parametrize("text", ["奶奶生日是35年3月8号，上午9点提醒我", "gran was born Mar 8 '35, remind me at 9am"])
def test_a_short_year_that_is_far_off_is_not_waited_for(text):
    [phrase] = phrases(text, NOW)
    assert local(ends.read(NOW, target=phrase).due) == "2027-03-08 09:00"
