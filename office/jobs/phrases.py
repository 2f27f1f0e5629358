"""Finds the times in what a person wrote, so that a small model has only to choose among them."""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from office.core.clock import HOUR
from office.jobs import grammar, times
from office.jobs.records import JobError

LONGEST = 4000
"""Of a longer text, only the start and the end are read."""
NAP = 4 * HOUR
KINDS = ("past", "repeat", "day", "shift", "gap", "clock", "length", "half", "number", "zone")
PART = "|".join(f"(?P<{kind}>{getattr(grammar, kind.upper())})" for kind in KINDS)
GLUE = r" ?(?:(?:of|on|at|from|starting|的|在) ?)?"
AND = r" ?(?:,|,? ?(?:and|or|&)(?: then| again| also)?|[、和跟与或]|还有) ?"
ASKING = r"remind|提醒|叫我|喊我"
MOVING = r"\b(?:move|change|make (?:it|that)|push|switch|shift|reschedule|postpone|delay|put off)\b"
PUTTING_OFF = r"\b(?:postpone|delay|push|put off)\b"
TIMER = r"snooze|timer|alarm|another|more|give me|计时|定时|闹钟"
NO_NOUN = (
    r" ?(?:$|[^\w %'-]|(?:to|on|in|at|and|or|for|of (?:every|each)|that|about|so|then|instead|please|pls|thanks|sharp"
    rf"|every|each|this|next|today|tonight|tomorrow|tmrw|i|remind\w*|alarm|starting|{grammar.WEEKDAY}s?)\b|>>)"
)
"""What follows a word that is a time by itself, and does not count or describe something."""
MEASURE = (
    r" ?(?:%|°|(?:percent|degrees?|dollars?|bucks|euros?|pounds?|cents?|each|per|mph|km|kg|miles|years?|of|points?"
    r"|different|(?:\w+ ){1,2}(?:street|st|road|rd|avenue|ave|lane))\b)"
)
BEFORE_AN_HOUR = (
    r"(?:^|\b(?:by|from|until|till|before|make (?:it|that)|(?:alarm|reminder|set it|one) for|say|actually|no)),? ?$"
)
ABOUT_A_DAY = r"\b(?:for|about|before|by|until|till|due|since) $"
WITH_A_HALF = rf"tonight|tonite|{grammar.HALF_DAY}|[早晚夜]上?"


@dataclass(frozen=True)
class Part:
    kind: str
    start: int
    end: int
    words: str
    """In lower case."""


Time = dict[str, Part]
"""At most one part of each kind."""


def phrases(text: str, now: datetime) -> list[str]:
    """Each time in `text`, whole and in order, for `times.read` or `times.on_the_same_days`. A line is a message.

    One that they refuse, such as "every other Friday at 9", is given too: its error is better than a wrong time.
    """
    if len(text) > LONGEST:
        text = f"{text[: LONGEST // 2]}\n{text[-LONGEST // 2 :]}"
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).replace("’", "'"))
    low = re.sub("[A-Z]", lambda letter: letter[0].lower(), text)
    low = "\n".join(map(_with_arrows, low.split("\n")))
    found = _joined(low, _runs(low), now)
    wanted = [_on_waking(low, time, now) for time in found if not _only_explains(low, time, found)]
    return list(dict.fromkeys(_written(text, time) for time in wanted))


def _with_arrows(line: str) -> str:
    """Marks the "to" of "move it from 5 to 6", which is not that of "five to six"."""
    moving = re.search(rf"{MOVING}|from \d", line)
    if not moving or "remind me" in line[: moving.start()]:
        return line
    return line[: moving.start()] + re.sub("(?<!quarter)(?<!(?:it|to) monday) to ", " >> ", line[moving.start() :])


def _runs(low: str) -> list[Time]:
    """The parts that stand side by side."""
    runs: list[Time] = []
    for match in re.finditer(PART, low):
        last = runs[-1] if runs else {}
        between = low[_end(last) : match.start()] if last else "\n"
        beside = bool(re.fullmatch(GLUE, between))
        listed = "clock" in last and bool(re.fullmatch(AND, between))
        if part := _part(low, match, beside and "clock" not in last, beside, listed):
            if beside and part.kind not in last and "gap" not in (part.kind, *last):
                last[part.kind] = part
            else:
                runs.append({part.kind: part})
    return [run for run in runs if "past" not in run and not _is_chance(low, run)]


def _part(low: str, match: re.Match[str], after_a_day: bool, beside: bool, listed: bool) -> Part | None:
    """What the match is, going by the words around it."""
    kind, words = str(match.lastgroup), match[0]
    before, after = _around(low, match.start(), match.end())
    no_noun = bool(re.match(NO_NOUN, after))
    if kind == "number":
        if words.startswith(("at", "@")):
            is_hour = not re.match(MEASURE, after) and (no_noun or words != "at one")
        else:
            led = after_a_day or listed or before.endswith(">> ") or re.search(BEFORE_AN_HOUR, before)
            is_item = not before and re.match(r"[.)] ?\w", after)
            is_hour = no_noun and bool(led or words.startswith("around")) and not is_item
        return Part("clock", *match.span(), words) if is_hour else None
    if kind == "length":
        if re.search(PUTTING_OFF, before) or before.endswith(" by "):
            return Part("shift", *match.span(), words) if re.search(MOVING, before) else None
        kind = "gap" if re.search(TIMER, before + words + after) or not (before + after).strip(" .!。吧") else ""
    if kind == "gap" and not re.search(r"sec|min|hour|hr|\d[hm]|[秒分时钟]", words):
        kind = "day"
    if words == "一点" and not (beside or re.search("(?:^|[到成在,我])$", before)):  # "a little"
        return None
    if words == "一点" and not re.match(r"$|\W|提醒|叫|喊|吧|的|[去要开有]", after):
        return None
    if (words.endswith("ly") or re.fullmatch(rf"(?:on )?the {grammar.NTH}", words)) and not no_noun:
        return (
            part if (part := Part(kind, *match.span(), words)) and re.match(rf" (?:\d|{grammar.HALF})", after) else None
        )
    if re.fullmatch(grammar.AM_PM, words) and not (beside or before + after == ""):
        return None
    return Part(kind, *match.span(), words) if kind else None


def _is_chance(low: str, run: Time) -> bool:
    """Whether it is one word that mostly means something else, as in "I sat" or "my morning run"."""
    [first, *others] = run.values()
    before, after = _around(low, first.start, first.end)
    is_word = re.fullmatch(rf"sat|sun|wed|mon|(?:the )?(?:{grammar.HALF_DAY}s?|weekend)|{grammar.ZONE}", first.words)
    return bool(is_word and not others and before + after and not before.endswith((">> ", "make it ")))


def _joined(low: str, runs: list[Time], now: datetime) -> list[Time]:
    """Each run with what it lacks and its neighbours say."""
    for run, following in reversed(list(pairwise(runs))):  # "Monday and Thursday at 9", "at 8am and 8pm every day"
        if re.fullmatch(AND, between := low[_end(run) : _start(following)]) and "gap" not in run:
            if not _has_day(run) and ("clock" in following and between.strip() != ","):
                run |= {kind: part for kind, part in _days(following).items() if part.start > following["clock"].start}
            elif run.keys() == {"day"} and "day" in following and between.strip() != ",":
                run |= {kind: part for kind, part in following.items() if kind in ("half", "clock")}
    found: list[Time] = []
    for run in runs:
        last = found[-1] if found else {}
        between = low[_end(last) : _start(run)] if last else ""
        if not last or "gap" in run or "gap" in last:
            found.append(run)
        elif _completes(low, last, run, between):
            found[-1] = (_without_half(last) if "half" in run else last) | run
        elif "\n" in between or _has_day(run):
            found.append(run)
        elif run.keys() == {"shift"}:
            found.append(last | run)
        else:
            found.append(_inherited(last, run, now) | run)
    return found


def _completes(low: str, last: Time, run: Time, between: str) -> bool:
    """Whether the two are one time."""
    before, after = _around(low, _start(run), _end(run))
    if "shift" in run and ("\n" in between or "clock" in last):
        return False
    if "clock" not in last:
        if not _has_day(run):
            return not (_has_half(last) and "half" in run and re.fullmatch(AND, between))
        both = last | run
        if "repeat" in both and "day" in both and not last.keys() & run.keys():  # "every month ... on the 1st"
            is_open = re.search(r"(?:week|month|year|[周期拜月年])(?:ly)?$", both["repeat"].words)
            return bool(is_open or re.search("starting|从|开始", both["day"].words))
        return last.keys() == {"half"} and not _has_half(run) and "clock" not in run and "\n" not in between
    if (
        "clock" in run
        or (_has_day(last) and _has_day(run))
        or (_has_half(last) and "half" in run and not _has_day(run))
    ):
        return False
    if re.search(r"(?:^|[,.;。]) ?$", before) and re.match(r" ?(?:$|[,.;。!吧]|please|都)", after):
        return True  # an afterthought
    explains = re.search(r"\n|\b(?:that|because|as|since|and)\b", between) or re.search(ABOUT_A_DAY, before)
    ends = re.match(r" ?(?:$|[,.;!?]|please|thanks|to )", after)
    return not explains and bool(ends) and (low[_start(run)].isascii() or before.endswith(("到", "成")))


def _inherited(last: Time, run: Time, now: datetime) -> Time:
    """The day of the time before, and its half of the day unless that puts the two further apart."""
    days = _days(_without_half(last))
    if "half" in run or "clock" not in run or not _has_half(last):
        return {kind: part for kind, part in days.items() if part.words not in ("today", "今天") or not _has_half(last)}
    whole = {kind: part for kind, part in last.items() if kind in ("repeat", "day", "half")}
    half = re.search(rf"{grammar.HALF}|{WITH_A_HALF}", " ".join(part.words for part in whole.values()))
    word = half[0].replace("tonight", "night") if half else ""
    earlier, kept, plain = (
        _instant(now, f"2100-01-01 {_said(time['clock'])} {words}")
        for time, words in ((last, word), (run, word), (run, ""))
    )
    return whole if abs(kept - earlier) <= abs(plain - earlier) else days


def _only_explains(low: str, time: Time, found: list[Time]) -> bool:
    """Whether it is a day that is only mentioned, in a message that has a whole time as well."""
    if time.keys() & {"clock", "gap", "shift"}:
        return False
    start, end = _start(time), _end(time)
    before, after = _around(low, start, end)
    first, last = start - len(before), end + len(after)
    whole = [other for other in found if other.keys() & {"clock", "gap"} and first < _end(other) <= last]
    asked = re.search(rf"(?:(?:{ASKING})(?: me)?|>>|\band|[到成]) ?$", before) or re.match(f".?(?:{ASKING})", after)
    return bool(whole) and not asked and "repeat" not in time


def _on_waking(low: str, time: Time, now: datetime) -> Time:
    """Puts "wake me at 5" in the morning, unless it ends a nap."""
    if not (clock := time.get("clock")) or _has_half(time):
        return time
    before, after = _around(low, _start(time), _end(time))
    if not (re.search(r"(?:wake|get)(?: me)?(?: up)? $", before) or re.match("(?:[叫喊]我|提醒我)?起床|叫醒", after)):
        return time
    due = _instant(now, _said(clock))
    if not due or (not _has_day(time) and due - now.timestamp() < NAP):
        return time
    half = Part("half", clock.start, clock.start, "am" if clock.words.isascii() else "早上")
    morning = _instant(now, f"2100-01-01 {_said(clock)} {half.words}")
    return time | {"half": half} if datetime.fromtimestamp(morning, now.tzinfo).hour in range(4, 12) else time


def _instant(now: datetime, target: str) -> float:
    """0 if it cannot be read."""
    try:
        return times.read(now, target=target).due or 0
    except JobError:
        return 0


def _written(text: str, time: Time) -> str:
    """In the order of the text, but with a borrowed "pm" after its new hour."""
    parts = sorted(time.values(), key=lambda part: (part.start, part.end))
    if "clock" in time and "half" in time and re.fullmatch(grammar.AM_PM, time["half"].words):
        parts.remove(time["half"])
        parts.insert(parts.index(time["clock"]) + 1, time["half"])
    written, end = "", 0
    for part in parts:
        glue = text[end : part.start]
        words = text[part.start : part.end] if text[part.start : part.end].lower() == part.words else part.words
        if part.kind == "clock" and not re.match(rf" ?{grammar.AM_PM}", text[part.end : part.end + 6].lower()):
            words = _said(part).removesuffix(part.words) + words
        if part.kind == "shift" and re.fullmatch(grammar.LENGTH, part.words):
            words += " later"
        written += (glue if end and end <= part.start and re.fullmatch(GLUE, glue) else " ") + words
        end = part.end
    return " ".join(written.split())


def _said(clock: Part) -> str:
    """With the "at" that makes an hour of a bare number."""
    return f"at {clock.words}" if re.fullmatch(rf"{grammar.HOUR}(?:[. ]\d\d)?", clock.words) else clock.words


def _without_half(time: Time) -> Time:
    """With "明天" for "明早", and "every day" for "every morning"."""

    def whole(part: Part) -> Part:
        words = re.sub(r"toni\w+|this (?:morn|aftern|even)\w+", "today", part.words)
        return replace(part, words=re.sub("[早晚夜]上?", "天", re.sub(grammar.HALF_DAY, "day", words)))

    return {kind: whole(part) if kind in ("day", "repeat") else part for kind, part in time.items() if kind != "half"}


def _days(time: Time) -> Time:
    return {kind: part for kind, part in time.items() if kind in ("repeat", "day")}


def _has_day(time: Time) -> bool:
    return bool(_days(time))


def _has_half(time: Time) -> bool:
    return "half" in time or any(re.search(WITH_A_HALF, part.words) for part in _days(time).values())


def _around(low: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the line, on each side."""
    return low[:start].rpartition("\n")[2][-200:], low[end : end + 200].partition("\n")[0]


def _start(time: Time) -> int:
    return min(part.start for part in time.values())


def _end(time: Time) -> int:
    return max(part.end for part in time.values())
