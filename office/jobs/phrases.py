"""Finds the times in what a person wrote, so that a small model has only to choose among them."""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from office.core.clock import HOUR
from office.jobs import grammar, times
from office.jobs.records import JobError

CHARACTERS, RUNS = 2000, 20
"""How much is read at each end of a long text."""
NAP = 4 * HOUR
KINDS = ("past", "repeat", "day", "shift", "gap", "clock", "length", "am_pm", "half", "number", "zone")
PART = "|".join(f"(?P<{kind}>{getattr(grammar, kind.upper())})" for kind in KINDS)
GLUE = r" ?(?:(?:of|on|at|from|starting|的|在) ?)?"
HALVES = {"half", "am_pm"}
AND = r" ?(?:[,-]|,? ?(?:and|or|&)(?: then| again| also)?|[、和跟与或]|还有) ?"
ALSO = r"\b(?:and|also|again)\b|[和再也还]"
ASKING = r"remind|提醒|叫我|喊我"
MOVING = r"\b(?:move|change|make (?:it|that)|push|switch|shift|reschedule|postpone|delay|put off)\b"
PUTTING_OFF = r"\b(?:postpone|delay|push|put off)\b"
TIMER = r"snooze|timer|alarm|set a reminder for \d|more (?:min|hour)|(?:another|give me) \d|计时|定时|闹钟"
TIME_IS_UP = (
    r"(?!的).*(?:到时间|到点|时间到|好了[叫喊提]|\bwhen (?:it's|it is|they're|that's|time's) (?:done|up|ready))"
)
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
    r"(?:^|>>|\b(?:by|from|until|till|before|make (?:it|that)|(?:alarm|reminder|set it|one) for"
    r"|say|meant?|actually|no|not)),? ?$"
)
HALF_IN_WORDS = r" (?:(?:in the|that) (?:morning|afternoon|evening)|(?:at|that) night|tonight)\b"
OPENS_A_CLAUSE = r"(?:^|[,.!?] |\b(?:so|let's do|morning and) )$"
"""There "two in the morning" is an hour. After "take", it is pills."""
LIKE_AN_HOUR = rf"\d\d?(?:\.[0-5]\d\b|{HALF_IN_WORDS})"
ABOUT_A_DAY = r"\b(?:for|about|before|by|until|till|due|since) $"
EVENING_HOURS = {
    r"\bbefore (?:bed|i go to (?:bed|sleep))\b|睡觉?前|临睡": (9, 10, 11),
    r"\bafter (?:dinner|supper)\b|晚饭后|吃完晚饭": (7, 8),
    r"\bafter work\b|下班": (6, 7),
    r"\b(?:dinner|supper)\b|晚[饭餐]": (6,),
}
"""Words that put these hours in the evening. At any other, the reminder may be to see to the thing beforehand."""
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
    if len(text) > 2 * CHARACTERS:
        text = f"{text[:CHARACTERS]}\n{text[-CHARACTERS:]}"
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).replace("’", "'"))
    text = re.sub(f"早晚({grammar.NUMBER_ZH}点半?)", r"早上\1和晚上\1", text)
    low = re.sub("[A-Z]", lambda letter: letter[0].lower(), text)
    low = "\n".join(map(_with_arrows, low.split("\n")))
    runs = _runs(low)
    del runs[RUNS:-RUNS]
    found = _joined(low, _beside_a_day(runs), now)
    wanted = [_on_waking(low, time, now) for time in found if not _only_explains(low, time, found)]
    if len(wanted) == 1:
        wanted = [_in_the_evening(low, wanted[0], now)]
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
        follows = beside or (between == ", " and bool(re.match(LIKE_AN_HOUR, low[match.start() :])))
        if kind := _kind(low, match, beside, is_led=listed or (follows and "clock" not in last)):
            part = Part(kind, *match.span(), match[0])
            if beside and kind not in last and "gap" not in (kind, *last):
                last[kind] = part
            else:
                runs.append({kind: part})
    return [run for run in runs if "past" not in run and not _is_chance(low, run)]


def _kind(low: str, match: re.Match[str], beside: bool, is_led: bool) -> str:
    """What the match is, going by the words around it. "" if it is no part of a time."""
    kind, words = str(match.lastgroup), match[0]
    before, after = _around(low, match.start(), match.end())
    if kind == "number":
        return "clock" if _is_hour(before, words, after, is_led) else ""
    if kind == "length":
        if re.search(PUTTING_OFF, before) or re.search(f"{MOVING}.* by $", before):
            return "shift"
        is_timed = re.search(TIMER, before + words + after) or _is_countdown(before, after) or _answers(low, match)
        kind = "gap" if is_timed or not (before + after).strip(" .!。吧") else ""
    if kind == "gap" and re.search(r"day|week|fortnight|month|year|[天周期拜月年]", words):
        return "day"
    if words == "一点":  # or "a little"
        is_led = beside or bool(re.search("(?:^|[到成在,]|提醒我)$", before))
        return kind if is_led and re.match(r"$|\W|提醒|[叫喊吧的去要开有]", after) else ""
    if words.endswith("ly") or re.fullmatch(rf"(?:on )?(?:the )?{grammar.NTH}", words):  # or "the weekly report"
        return kind if re.match(rf"{NO_NOUN}| \d| {grammar.HALF}", after) else ""
    return "" if kind == "am_pm" and not beside and before + after else kind


def _answers(low: str, length: re.Match[str]) -> bool:
    """As in "remind me to check the stew", and then "give it about an hour"."""
    asked, _, answer = low.rpartition("\n")
    is_short = length.start() > len(asked) and re.search("min|hour|hr|分钟|小时|钟头", length[0])
    has_another = re.search(f"{grammar.DAY}|{grammar.CLOCK}|{grammar.GAP}|{grammar.REPEAT}|at \\d", low)
    return bool(is_short and re.search(ASKING, asked) and not re.search(ASKING, answer) and not has_another)


def _is_countdown(before: str, after: str) -> bool:
    """As in "it needs 11 minutes, shout when it's done". Beside a day or an hour, it is how long something takes."""
    return bool(re.match(TIME_IS_UP, after)) and not re.search(f"{grammar.DAY}|{grammar.CLOCK}", before + after)


def _is_hour(before: str, number: str, after: str, is_led: bool) -> bool:
    """`is_led` if it follows a day, or another hour in a list."""
    is_long = re.search(r"\d{3}", number)
    if number.startswith(("at", "@")):
        is_doubtful = is_long or "one" in number or re.search(r"(?:look\w*|good|bad|priced) $", before)
        return not re.match(MEASURE, after) and bool(not is_doubtful or re.match(NO_NOUN, after))
    if not before and (is_long or re.match(r"[.)] ?\w", after)):  # a year, or an item of a list
        return False
    if re.match(HALF_IN_WORDS, after) and ("." in number or re.search(OPENS_A_CLAUSE, before)):
        return True
    return bool(re.match(NO_NOUN, after) and (is_led or "around" in number or re.search(BEFORE_AN_HOUR, before)))


def _is_chance(low: str, run: Time) -> bool:
    """Whether it is one word that mostly means something else, as in "I sat" or "my morning run"."""
    [first, *others] = run.values()
    before, after = _around(low, first.start, first.end)
    vague = rf"sat|sun|wed|mon|(?:the |that )?(?:{grammar.HALF_DAY}s?|weekend)|{grammar.ZONE}"
    is_word = re.fullmatch(vague, first.words)
    return bool(is_word and not others and before + after and not before.endswith((">> ", "make it ")))


def _beside_a_day(runs: list[Time]) -> list[Time]:
    """Makes one time of "on Friday at 10 ... the night before, at nine", with nothing but the day of the event."""
    for index, run in enumerate(runs):
        if "shift" not in run or _has_day(run) or not _is_neighbour(run["shift"]):
            continue
        events = [number for number in range(index) if _has_day(runs[number])]
        rest = runs[index + 1 :]
        if not events and re.fullmatch("the day after|[头第].?天", run["shift"].words) and not _has_half(run):
            alone = {kind: part for kind, part in run.items() if kind != "shift"}  # as in "my first day at work"
            return [*runs[:index], *filter(None, [alone]), *rest]
        if "clock" not in run and rest and "clock" in rest[0] and not _has_day(rest[0]):
            run, rest = run | rest[0], rest[1:]
        if events and ("clock" in run or _has_half(run)):
            return [*runs[: events[-1]], _days(_without_half(runs[events[-1]])) | run, *rest]
    return runs


def _joined(low: str, runs: list[Time], now: datetime) -> list[Time]:
    """Each run with what it lacks and its neighbours say."""
    for run, following in reversed(list(pairwise(runs))):  # "Monday and Thursday at 9", "at 8am and 8pm every day"
        if re.fullmatch(AND, between := low[_end(run) : _start(following)]) and "gap" not in run:
            if not _has_day(run) and ("clock" in following and between.strip() != ","):
                run |= {kind: part for kind, part in _days(following).items() if part.start > following["clock"].start}
            elif "clock" not in run and "day" in run and "day" in following and between.strip() != ",":
                run |= following | run
                following |= _days(run) | following
    found: list[Time] = []
    for run in runs:
        last = found[-1] if found else {}
        between = low[_end(last) : _start(run)] if last else ""
        if not last or "gap" in run or "gap" in last:
            found.append(run)
        elif last.keys() == {"day"} and _is_in_that_week(last["day"], run):
            found[-1] = run | {"week": last["day"]}
        elif _completes(low, last, run, between):
            found[-1:] = _together(low, last, run, now)
        elif "\n" in between or _has_day(run):
            found.append(run)
        elif run.keys() == {"shift"}:
            both = [last] if re.search(ALSO, between) else []  # else the first is only what it is counted from
            found[-1:] = [*both, last | run]
        else:
            found.append(_inherited(last, run, now) | run)
    return found


def _is_in_that_week(week: Part, run: Time) -> bool:
    """As in "some time next week", and then "Wednesday"."""
    is_weekday = "day" in run and re.fullmatch(f"(?:on )?{grammar.WEEKDAY}|{grammar.WEEKDAY_ZH}", run["day"].words)
    return bool(is_weekday and re.fullmatch(f"next week|下个?{grammar.WEEK_ZH}", week.words))


def _completes(low: str, last: Time, run: Time, between: str) -> bool:
    """Whether the two are one time."""
    before, after = _around(low, _start(run), _end(run))
    if "shift" in run and ("\n" in between or "clock" in last):
        return False
    if last.keys() == {"shift"}:  # "an hour before the match at 8"
        return "\n" not in between and bool(re.search("before|前", last["shift"].words))
    if "\n" in between and all(re.search(ASKING, "".join(_around(low, _start(t), _end(t)))) for t in (last, run)):
        return False  # two requests
    if "clock" not in last:
        if not _has_day(run):
            return not (_has_half(last) and _has_half(run) and re.fullmatch(AND, between))
        both = last | run
        if "repeat" in both and "day" in both and not last.keys() & run.keys():  # "every month ... on the 1st"
            is_open = re.search(r"(?:week|month|year|[周期拜月年])(?:ly)?$", both["repeat"].words)
            return bool(is_open or re.search("starting|从|开始", both["day"].words))
        return last.keys() == {"half"} and not _has_half(run) and "clock" not in run and "\n" not in between
    if (
        "clock" in run
        or (_has_day(last) and _has_day(run))
        or (_has_half(last) and _has_half(run) and not _has_day(run))
    ):
        return False
    if re.search(r"(?:^|[,.;。]) ?$", before) and re.match(r" ?(?:$|[,.;。!吧]|please|都)", after):
        return True  # an afterthought
    explains = re.search(r"\n|\b(?:that|because|as|since|and)\b", between) or re.search(ABOUT_A_DAY, before)
    ends = re.match(r" ?(?:$|[,.;!?]|please|thanks|to )", after)
    is_in_place = ends and (low[_start(run)].isascii() or before.endswith(("到", "成")))
    return not explains and bool(is_in_place or "repeat" in run)


def _together(low: str, last: Time, run: Time, now: datetime) -> list[Time]:
    """The two as one time, and the clock alone if the day may be only what the reminder is about."""
    both = (_without_half(last) if "half" in run else last) | run
    if "clock" not in run or not _has_day(last):
        return [both]
    if "repeat" not in both and 0 < _instant(now, _written(low, _on_waking(low, both, now))) < now.timestamp():
        return [run]  # "today was long, wake me at 7"
    before, after = _around(low, _start(last), _end(last))
    is_about = re.search("remind me .*(?:for|about) $|提醒我.", before) and re.match("'s|的| at", after)
    return [both, run] if is_about else [both]


def _inherited(last: Time, run: Time, now: datetime) -> Time:
    """The day of the time before, and its half of the day unless that puts the two further apart."""
    days = _days(_without_half(last))
    if _has_half(run) or "clock" not in run or not _has_half(last):
        return {kind: part for kind, part in days.items() if part.words not in ("today", "今天") or not _has_half(last)}
    whole = {kind: part for kind, part in last.items() if kind in ("repeat", "day", *HALVES)}
    half = re.search(rf"{grammar.AM_PM}|{grammar.HALF}|{WITH_A_HALF}", " ".join(part.words for part in whole.values()))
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
    return bool(whole) and not asked


def _on_waking(low: str, time: Time, now: datetime) -> Time:
    """Puts "wake me at 5" in the morning, unless it ends a nap."""
    if not (clock := time.get("clock")) or _has_half(time):
        return time
    before, after = _around(low, clock.start, clock.end)
    if not (
        re.search(r"(?:wake me|(?:wake|get)(?: me)? up) (?:\w+ ){0,2}$", before)
        or re.match(".{0,3}(?:起床|叫醒)", after)
    ):
        return time
    due = _instant(now, _said(clock))
    if not due or (not _has_day(time) and due - now.timestamp() < NAP):
        return time
    kind, words = ("am_pm", "am") if clock.words.isascii() else ("half", "早上")
    morning = _instant(now, f"2100-01-01 {_said(clock)} {words}")
    half = {kind: Part(kind, clock.start, clock.start, words)}
    return time | half if datetime.fromtimestamp(morning, now.tzinfo).hour in range(4, 12) else time


def _in_the_evening(low: str, time: Time, now: datetime) -> Time:
    """As in "I take it before bed, so at 10:30"."""
    if not (clock := time.get("clock")) or _has_half(time) or re.match(r"(?:at )?0", clock.words):
        return time
    due = _instant(now, f"2100-01-01 {_said(clock)}")
    hour = datetime.fromtimestamp(due, now.tzinfo).hour if due else 0
    is_late = any(hour in hours and re.search(words, low) for words, hours in EVENING_HOURS.items())
    if not is_late or re.search(rf"{grammar.HALF}|[明今]早|wake|起床", low):
        return time
    kind, words = ("am_pm", "pm") if clock.words.isascii() else ("half", "晚上")
    return time | {kind: Part(kind, clock.start, clock.start, words)}


def _instant(now: datetime, target: str) -> float:
    """0 if it cannot be read."""
    try:
        return times.read(now, target=target).due or 0
    except JobError:
        return 0


def _written(text: str, time: Time) -> str:
    """In the order of the text, but with a borrowed "pm" after its new hour."""
    parts = sorted(time.values(), key=lambda part: (part.start, part.end))
    if "clock" in time and "am_pm" in time:
        parts.remove(time["am_pm"])
        parts.insert(parts.index(time["clock"]) + 1, time["am_pm"])
    is_bare = time.keys() == {"clock"} and re.fullmatch(r"1[01]:\d\d", parts[0].words)  # by itself it would be 24-hour
    written, end = "at" if is_bare else "", 0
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
    return f"at {clock.words}" if re.fullmatch(rf"{grammar.HOUR}(?:[. ]?\d\d)?", clock.words) else clock.words


def _without_half(time: Time) -> Time:
    """With "明天" for "明早", and "every day" for "every morning"."""

    def whole(part: Part) -> Part:
        words = re.sub(r"toni\w+|this (?:morn|aftern|even)\w+", "today", part.words)
        return replace(part, words=re.sub("[早晚夜]上?", "天", re.sub(grammar.HALF_DAY, "day", words)))

    return {
        kind: whole(part) if kind in ("day", "repeat") else part for kind, part in time.items() if kind not in HALVES
    }


def _days(time: Time) -> Time:
    return {kind: part for kind, part in time.items() if kind in ("repeat", "day")}


def _is_neighbour(part: Part) -> bool:
    return bool(re.fullmatch(grammar.NEIGHBOUR_DAY, part.words))


def _has_day(time: Time) -> bool:
    return bool(_days(time))


def _has_half(time: Time) -> bool:
    days = [part for part in time.values() if part.kind in ("repeat", "day") or _is_neighbour(part)]
    return bool(HALVES & time.keys()) or any(re.search(WITH_A_HALF, part.words) for part in days)


def _around(low: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the line, on each side."""
    return low[:start].rpartition("\n")[2][-200:], low[end : end + 200].partition("\n")[0]


def _start(time: Time) -> int:
    return min(part.start for part in time.values())


def _end(time: Time) -> int:
    return max(part.end for part in time.values())
