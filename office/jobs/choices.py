"""The times among which the local model may choose for a reminder, from the newest messages of a chat."""

import re
from contextlib import suppress
from datetime import timedelta

from office.chat.turn import Turn
from office.core.clock import Clock
from office.core.messages import Message
from office.jobs import ends, times
from office.jobs.grammar import DAY_NAME, WEEKDAY_ZH
from office.jobs.phrases import day_lists, other_days, phrases
from office.jobs.records import JobError

SAME_HOUR = (
    r"(?i)(?<!and at the )\bsame time\b(?! as\b)|(?:同一个?|[同一]样的?|老)时间|时间(?:一样|不变)|还是[这那]个点"
)
LEAD = r"(?i)^(?:on |at (?=[\d:.]+ ?[ap]m))"
"""A time means the same without it."""
ONLY_THE_DAY = (
    r"(?i)^\W*(?:and |on )*\w+day (?:too|as well),? (?:at the )?same time\W*$|^(?:周|星期).也[要是]?，?\w{4,6}$"
)


def for_a_move(clock: Clock, turn: Turn, history: list[Message]) -> list[str]:
    newest = "\n".join(_said(turn, history)[1])
    if changes := other_days(newest, turn.person.local(clock.now())):
        return changes
    written, lists = _times_written(clock, turn, history), day_lists(newest)
    return [*written, *(days for days in lists if written and all(time in days for time in written))]


def for_a_new_job(clock: Clock, turn: Turn, history: list[Message]) -> list[str]:
    """Not a day by itself. One that is wrong in another way stays, so that its error can say how."""
    now, (before, newest) = turn.person.local(clock.now()), _said(turn, history)

    def is_whole(phrase: str) -> bool:
        try:
            return bool(ends.read(now, target=phrase))
        except JobError as error:
            return times.ASK not in str(error)

    written = _times_written(clock, turn, history)
    if not any(map(is_whole, written)) and re.search(SAME_HOUR, "\n".join(newest)):
        with suppress(JobError, ValueError):  # the message before has to give one time, and no more
            [earlier] = phrases("\n".join(before), now)
            due, a_minute_on = (times.read(now + timedelta(minutes=n), target=earlier).due for n in (0, 1))
            if due and due == a_minute_on:  # "in 20 minutes" names no hour
                is_one_more = re.search(ONLY_THE_DAY, "\n".join(newest))
                days = [_as_often(earlier, day) for day in written] if is_one_more else written
                written = [f"{day} {turn.person.local(due):%H:%M}" for day in days]
    return _led_alike(list(filter(is_whole, written)))


def _led_alike(written: list[str]) -> list[str]:
    """Held to "on Thursday" or "Friday", a model that starts to write "Thursday" can only go on with Friday."""
    bare = [re.sub(LEAD, "", time) for time in written]
    return written if all(re.match("(?i)(?:on|at) ", time) for time in written) else bare


def _times_written(clock: Clock, turn: Turn, history: list[Message]) -> list[str]:
    """Those of this turn's messages, or else of the one before, which may have given the day or the whole time."""
    before, newest = _said(turn, history)
    now = turn.person.local(clock.now())
    earlier, both = (phrases("\n".join(texts), now) for texts in (before, before + newest))
    return [phrase for phrase in both if phrase not in earlier] or phrases("\n".join(newest), now) or earlier


def _as_often(earlier: str, day: str) -> str:
    """After "every Tuesday", "Friday too" is every Friday."""
    if re.match(f"(?i)every {DAY_NAME}", earlier) and re.fullmatch(f"(?i)(?:on )?{DAY_NAME}", day):
        return f"every {day.split()[-1]}"
    return f"每{day}" if re.match(f"每个?{WEEKDAY_ZH}", earlier) and re.fullmatch(WEEKDAY_ZH, day) else day


def _said(turn: Turn, history: list[Message]) -> tuple[list[str], list[str]]:
    """The person's last message before this turn, and those of this turn."""
    said = [message for message in history if message.source == "person"]
    before = [message.text for message in said if message.turn != turn.id][-1:]
    return before, [message.text for message in said if message.turn == turn.id]
