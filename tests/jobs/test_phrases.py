"""The times in a message. It is Tuesday 2026-10-20, 09:00 in Berlin."""

import pytest

from office.jobs.phrases import phrases
from tests.jobs.test_times import NOW


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Tomorrow I have the dentist, remind me at 8", ["Tomorrow at 8"]),
        ("每周五都提醒我，下午五点", ["每周五 下午五点"]),
        ("on the 1st of every month remind me to pay rent at 9am", ["on the 1st of every month at 9am"]),
        ("后天上午十点抢票，下午三点取蛋糕", ["后天上午十点", "后天 下午三点"]),
        ("move it from 3pm to Friday 5pm", ["3pm", "Friday 5pm"]),
        ("周四要加班，挪到周六下午两点", ["周六下午两点"]),
        ("remind me on Saturday to mow the lawn", ["on Saturday"]),
        ("remind me tomorrow to call Jo\n9am", ["tomorrow 9am"]),
        ("Remind me in 20 minutes to buy 2 eggs", ["in 20 minutes"]),
        ("push it back 30 minutes", ["back 30 minutes"]),
        ("明天下午三点开会，五点接孩子", ["明天下午三点", "明天下午 五点"]),
        ("at 7pm and at 9", ["at 7pm", "at 9 pm"]),
        ("make it 4", ["at 4"]),
    ],
)
def test_a_time_is_given_whole_and_in_the_persons_words(text, found):
    assert phrases(text, NOW) == found
