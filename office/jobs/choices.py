"""The times among which the local model may choose for a reminder, from the newest messages of a chat."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from office.chat.turn import Turn
from office.core.clock import Clock
from office.core.messages import Message
from office.jobs import ends, times
from office.jobs.grammar import DAY_NAME, WEEKDAY_ZH
from office.jobs.parts import ASKING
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
ASKS = rf"(?i){ASKING}|\b(?:me|timer)\b|[叫喊忘]|通知我|告诉我|计时"
THEN_ASKS = (
    r"(?i)(?P<event>.{1,200})(?:[,;!，。；！]|\. | so )\W*(?:so |please |can you |could you )*"
    r"(?P<request>(?:remind|ping|nudge|buzz) me (?:at|on|tonight|tomorrow) [^,;]*"
    r"|[^,，;；别不]{2,12}(?:提醒|叫|喊)我[^,，;；]*)"
)
HAPPENS = (
    r"(?i)\b(?:is|are|starts?|begins?|ends?|opens?|closes?|leaves?|lands?|expires?|runs? out|on sale|kicks? off)\b"
    r"|开[票抢售场始考门]|结束|截止|到期|关门|起飞|发车"
)
MAY_WANT_BOTH = (
    r"(?i)\b(?:too|also|well|both|each|again|another|plus|then|first|two|alarm|and|when|better)\b"
    r"|[也都再先各另还两太]|然后|顺便|分别|记得|闹钟"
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
    whole = list(filter(is_whole, written))
    may_answer = re.search(ASKS, "\n".join(before))
    if len(whole) == 2 and not may_answer and _first_is_the_event("\n".join(newest), whole, now):
        del whole[0]
    return _led_alike(whole)


def _first_is_the_event(said: str, written: list[str], now: datetime) -> bool:
    """As in "parking runs out at 11:20, buzz me at 11:05". A list of reminders would run forward, or say "too"."""
    parts = re.fullmatch(THEN_ASKS, said)
    if not parts or not re.search(HAPPENS, parts["event"]):
        return False
    if re.search(ASKS, parts["event"]) or re.search(MAY_WANT_BOTH, said):
        return False
    event, wanted = (times.instant(now, time) for time in written)
    return event > wanted > 0 and [len(phrases(part, now)) for part in parts.groups()] == [1, 1]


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
