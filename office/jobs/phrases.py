"""Finds the times in what a person wrote, so that a small model has only to choose among them."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from office.core.clock import HOUR
from office.jobs import ends, grammar, times
from office.jobs.end_cues import Place, changes_an_end, is_a_pause, place_of
from office.jobs.parts import (
    AND,
    ASKING,
    GLUE,
    HALF_IN_WORDS,
    NO_NOUN,
    Part,
    Time,
    around,
    end_of,
    find_runs,
    start_of,
    with_arrows,
)
from office.jobs.records import JobError

CHARACTERS, RUNS = 2000, 20
"""How much is read at each end of a long text."""
ENDS, BURST = 3, 10
"""The most ends that are tried, and the most lines among which the last may change one."""
PURPOSE = r" to [a-z]|提醒|[叫喊]我"
NAP = 4 * HOUR
HALVES = {"half", "am_pm"}
ALSO = r"\b(?:and|also|again)\b|[和再也还]"
STORY = r"\band (?:i|we|it|they|he|she|my|the)\b(?!(?:'d| would)? (?:like|want|need))|和(?!提前)"
"""An "and" that goes on telling of the event, and joins no second time to it."""
CLAUSE_END = r"[,.;!?。]"
ABOUT_A_DAY = r"\b(?:for|about|before|by|until|till|due|since) $"
EVENING_HOURS = {
    r"\bbefore (?:bed|i go to (?:bed|sleep))\b|睡觉?前|临睡": (9, 10, 11),
    r"\bafter (?:dinner|supper)\b|晚饭后|吃完晚饭": (7, 8),
    r"\b(?:dinner|supper)\b|晚[饭餐]": (6,),
}
"""Words that put these hours in the evening, if they come first. At another, the reminder may be to prepare."""
NO_NEW_REPEAT = r"(?i)\b(?:this|next|not|away)\b|n['’]t|[这本下]周|不[是行能]"
DAY_OF_MONTH = rf"(?:on )?(?:the )?{grammar.NTH}|{grammar.NUMBER_ZH}[号日]?"
NAMED_MONTH = rf"\b{grammar.MONTH}|next month|{grammar.NUMBER_ZH}月|下个?月"
ENDS_HOURS = rf"{NO_NOUN}| (?:except|but|until|till|during|daily|weekdays)\b"
WITH_A_HALF = rf"tonight|tonite|{grammar.HALF_DAY}|[早晚夜]上?"


def phrases(text: str, now: datetime) -> list[str]:
    """Each time in `text`, whole and in order, for `ends.read`. A line is a message.

    One that they refuse, such as "every other Friday at 9", is given too: its error is better than a wrong time.
    """
    if len(text) > 2 * CHARACTERS:
        text = f"{text[:CHARACTERS]}\n{text[-CHARACTERS:]}"
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).replace("’", "'"))
    text = re.sub(f"早晚({grammar.NUMBER_ZH}点半?)", r"早上\1和晚上\1", text)
    low = _lower(text)
    found = ends.find(low)[-ENDS:]
    if found and text.count("\n") < BURST and (changed := _change_of_end(text, found[-1], now)):
        return [*phrases(text.rpartition("\n")[0], now), changed]
    return _with_ends(text, now, [end for end in found if place_of(low, end)])


def _change_of_end(text: str, end: ends.End, now: datetime) -> str:
    """Of a newest message that names no time but an end or a pause, as "only until Friday" does."""
    low, line = _lower(text), text.rfind("\n") + 1
    if end.start < line or not (changes_an_end(low, end) or is_a_pause(low, end)):
        return ""
    others = _times(end.cut_from(text)[line:], now)
    if not is_a_pause(low, end):
        return end.words if all(re.fullmatch(r"\w+ly", other) for other in others) else ""  # "the daily one"
    is_short = re.search(r"\b(?:hour|hr|min|sec)|小时|钟", end.limit)  # that is a snooze
    return "" if is_short or end.kind == "period" or any(_instant(now, other) for other in others) else end.as_a_start


def _with_ends(text: str, now: datetime, found: list[ends.End]) -> list[str]:
    """An end that fits no repeat stays in the text, as any other words."""
    if not found:
        return _times(text, now)
    *earlier, end = found
    place, rest = place_of(_lower(text), end), end.cut_from(text)
    plain = _with_ends(rest, now, earlier)
    own = _ended_by(end, plain, rest, now)
    ended = [_with_end(phrase, end, place, now) if phrase in own else phrase for phrase in plain]
    return ended if ended != plain else _with_ends(text, now, earlier)


def _ended_by(end: ends.End, plain: list[str], rest: str, now: datetime) -> list[str]:
    """The times of its own request: those just before it, or else the ones that follow."""
    line, line_end = rest.rfind("\n", 0, end.start) + 1, (rest + "\n").index("\n", end.start)
    others = _times(rest[:line], now)
    for stop in (end.start, line_end, len(rest)):
        if own := [phrase for phrase in _times(rest[:stop], now) if phrase in plain and phrase not in others]:
            has_several = len(re.findall(PURPOSE, _lower(rest[line:stop]))) > 1
            return own if not has_several else own[-1:] if stop == end.start else own[:1]
    return []


def _with_end(phrase: str, end: ends.End, place: Place | None, now: datetime) -> str:
    """As it was, unless it would go on for a while: "every day at 7 to run for an hour" has no end."""
    whole = f"{phrase} {end.words}"
    is_bare = not re.search(f"{grammar.REPEAT}|{grammar.DAY}|{grammar.GAP}", _lower(phrase))
    if is_bare and end.kind == "length" and place == "beside the time":
        whole = f"{'every day' if phrase.isascii() else '每天'} {whole}"
    for target in (whole, f"noon {whole}"):
        with suppress(JobError):
            if ends.fires(now, ends.read(now, target=target), at_least=3 if place == "after the purpose" else 2):
                return whole
    return phrase


def _lower(text: str) -> str:
    """Each character keeps its place."""
    return re.sub("[A-Z]", lambda letter: letter[0].lower(), text)


def _times(text: str, now: datetime) -> list[str]:
    low = _lower(text)
    if within := _within_hours(low.rpartition("\n")[2]):
        return [within]
    low = "\n".join(map(with_arrows, low.split("\n")))
    runs = find_runs(low)
    del runs[RUNS:-RUNS]
    found = _joined(low, _beside_a_day(low, runs), now)
    wanted = [_on_waking(low, time, now) for time in found if not _only_explains(low, time, found)]
    if len(wanted) == 1:
        wanted = [_in_the_evening(low, wanted[0], now)]
    return list(dict.fromkeys(_written(text, time) for time in wanted))


def day_lists(text: str) -> list[str]:
    """Such as "Tuesday and Thursday": to `phrases` two times, but one to a job that is moved."""
    day = rf"(?:\b{grammar.DAY_NAME}\b|{grammar.WEEKDAY_ZH})"
    lists = re.findall(rf"(?i){day}(?:(?:,? and |, |[、和跟]){day})+", text[-CHARACTERS:])
    return [] if re.search(NO_NEW_REPEAT, text) else lists


def _within_hours(line: str) -> str:
    """As in "every hour from 9 to 5 on weekdays", whose hours are no times of their own."""
    window, rhythm = re.search(grammar.WINDOW, line), re.search(grammar.RHYTHM, line)
    if not (window and rhythm):
        return ""
    is_bare = not re.search(rf"{grammar.AM_PM}|[:点]|noon", window[0])
    if is_bare and (" to " in line[rhythm.end() : window.start()] or not re.match(ENDS_HOURS, line[window.end() :])):
        return ""  # "every hour to do between 10 and 20 squats"
    left_out = re.findall(f"{grammar.EXCEPT}|{grammar.EXCEPT_ZH}", line)
    runs = find_runs(re.sub(f"{grammar.EXCEPT}|{grammar.EXCEPT_ZH}", ",", line.replace(window[0], ",")))
    kinds = {kind for run in runs for kind in run}
    is_asked = _is_asked_for(line, {"repeat": Part("repeat", *rhythm.span(), rhythm[0])})
    if "repeat" not in kinds or kinds & {"clock", "gap"} or ("day" in kinds and not is_asked):
        return ""  # "the bus goes every hour from 9 to 5, remind me at 8"
    half = re.match(HALF_IN_WORDS, line[window.end() :])
    days = [part.words for run in runs for part in _days(run).values()]
    return " ".join([*days, *left_out, window[0] + (half[0] if half else "")])


def _beside_a_day(low: str, runs: list[Time]) -> list[Time]:
    """Makes one time of "on Friday at 10 ... the night before, at nine", with nothing but the day of the event."""
    for index, run in enumerate(runs):
        if "shift" not in run or not _is_neighbour(run["shift"]):
            continue
        earlier, rest = runs[:index], runs[index + 1 :]
        if "clock" not in run and rest and not _has_day(rest[0]) and low[end_of(run) : start_of(rest[0])] == ", ":
            run, rest = run | rest[0], rest[1:]
        events = [number for number, other in enumerate(earlier) if _has_day(other)]
        is_a_time = "clock" in run or (_has_half(run) and re.match(ASKING, low[end_of(run) :]))
        if is_a_time and events and not _has_day(run):
            kept = [other for other in earlier[events[-1] :] if "clock" in other and _is_asked_for(low, other)]
            return [*earlier[: events[-1]], *kept, _days(_without_half(earlier[events[-1]])) | run, *rest]
        if not (is_a_time or re.search("before|前一天", run["shift"].words)):  # as in "the previous night's sleep"
            others = {kind: part for kind, part in runs[index].items() if kind != "shift"}
            return [*earlier, *filter(None, [others]), *runs[index + 1 :]]
    return runs


def _is_asked_for(low: str, time: Time) -> bool:
    """Whether its own clause asks for a reminder."""
    before, after = around(low, start_of(time), end_of(time))
    return bool(re.search(ASKING, f"{re.split(CLAUSE_END, before)[-1]} {re.split(CLAUSE_END, after)[0]}"))


def _joined(low: str, runs: list[Time], now: datetime) -> list[Time]:
    """Each run with what it lacks and its neighbours say."""
    found: list[Time] = []
    for run in _listed(low, runs):
        last = found[-1] if found else {}
        between = low[end_of(last) : start_of(run)] if last else ""
        if not last or "gap" in run or "gap" in last:
            found.append(run)
        elif last.keys() == {"day"} and "\n" in between and _is_asked_for(low, last) and _is_in(run, last):
            found[-1] = run | {"span": last["day"]}
        elif run.keys() == {"day"} and between == " " and _is_in(last, run):
            found[-1] = last | {"span": run["day"]}
        elif _completes(low, last, run, between):
            found[-1:] = _together(low, last, run, now)
        elif "\n" in between or _has_day(run):
            found.append(run)
        elif run.keys() == {"shift"}:
            # Without such a word the first is only what it is counted from.
            both = (
                [last] if re.search(ALSO, between if _is_asked_for(low, last) else re.sub(STORY, "", between)) else []
            )
            found[-1:] = [*both, last | run]
        else:
            found.append(_inherited(last, run, now) | run)
    return found


def _listed(low: str, runs: list[Time]) -> list[Time]:
    """Shares out what a list says once: "Monday and Thursday at 9", "at 8am and 8pm every day", "May 3rd and 5th"."""
    for index, (run, clock) in reversed(list(enumerate(pairwise(runs)))):  # "the 1st and the 16th, 9am"
        ends_a_list = index and run.keys() == {"day"} and re.fullmatch(AND, _between(low, runs[index - 1], run))
        if ends_a_list and "clock" in clock and not _has_day(clock) and _between(low, run, clock) == ", ":
            runs = [*runs[:index], run | clock, *runs[index + 2 :]]
    gaps = [_between(low, *pair) for pair in pairwise(runs)]
    pairs = [
        (*pair, gap.strip() == ",") for pair, gap in zip(pairwise(runs), gaps, strict=True) if re.fullmatch(AND, gap)
    ]
    for run, following, has_comma in reversed(pairs):
        if "gap" in run or has_comma:
            continue
        if not _has_day(run) and "clock" in following:
            run |= {kind: part for kind, part in _days(following).items() if part.start > following["clock"].start}
        elif "clock" not in run and "day" in run and "day" in following:
            run |= following | run
            following |= _days(run) | following
    for run, following, has_comma in pairs:
        if "day" not in run or "day" not in following:
            continue
        ends = r",? and " if has_comma else r" ?(?:$|[,.;!?]|(?:and|to|about|please)\b)"
        if "clock" in run and following.keys() == {"day"} and re.match(ends, low[end_of(following) :]):
            following |= run | following
        for named, bare in ((run, following), (following, run)):
            if re.fullmatch(DAY_OF_MONTH, bare["day"].words) and (month := re.search(NAMED_MONTH, named["day"].words)):
                start = bare["day"].start
                bare["span"] = Part("span", start, start, f"{month[0]} ")
    return runs


def _between(low: str, run: Time, following: Time) -> str:
    return low[end_of(run) : start_of(following)]


def _is_in(run: Time, span: Time) -> bool:
    """As "Wednesday" is in "next week", and "the 5th" in "next month"."""
    days = {
        f"next week|下个?{grammar.WEEK_ZH}": f"(?:on )?{grammar.WEEKDAY}|{grammar.WEEKDAY_ZH}",
        "next month": DAY_OF_MONTH,
    }
    return "day" in run and any(
        re.fullmatch(wide, span["day"].words) and re.fullmatch(day, run["day"].words) for wide, day in days.items()
    )


def _completes(low: str, last: Time, run: Time, between: str) -> bool:
    """Whether the two are one time."""
    before, after = around(low, start_of(run), end_of(run))
    if "shift" in run and ("\n" in between or "clock" in last):
        return False
    if last.keys() == {"shift"}:  # "an hour before the match at 8"
        return "\n" not in between and bool(re.search("before|after|前", last["shift"].words))
    if "\n" in between and all(re.search(ASKING, "".join(around(low, start_of(t), end_of(t)))) for t in (last, run)):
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
    if _is_counted(run) and " to " in between and not run["day"].words.startswith("on "):
        return False  # "at 6 to plan the week after next"
    explains = re.search(r"\n|\b(?:that|because|as|since|and)\b", between) or re.search(ABOUT_A_DAY, before)
    ends = re.match(r" ?(?:$|[,.;!?]|please|thanks|to )", after)
    is_in_place = ends and (low[start_of(run)].isascii() or before.endswith(("到", "成")))
    return not explains and bool(is_in_place or "repeat" in run)


def _together(low: str, last: Time, run: Time, now: datetime) -> list[Time]:
    """The two as one time, and the clock alone if the day may be only what the reminder is about."""
    both = (_without_half(last) if "half" in run else last) | run
    if "clock" not in run or not _has_day(last):
        return [both, last] if _is_counted(run) and " to " in _between(low, last, run) else [both]
    if "repeat" not in both and 0 < _instant(now, _written(low, _on_waking(low, both, now))) < now.timestamp():
        return [run]  # "today was long, wake me at 7"
    before, after = around(low, start_of(last), end_of(last))
    is_about = re.search("remind me .*(?:for|about) $|提醒我.", before) and re.match("'s|的| at", after)
    is_apart = _is_counted(last) and not _is_asked_for(low, last) and "\n" not in _between(low, last, run)
    return [both, run] if is_about or (is_apart and _is_asked_for(low, run)) else [both]


def _inherited(last: Time, run: Time, now: datetime) -> Time:
    """The day of the time before, and its half of the day unless that puts the two further apart."""
    if "repeat" in last and re.search(grammar.RHYTHM, last["repeat"].words):
        return {}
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
    if time.keys() == {"shift"} and time["shift"].words.endswith("after"):
        return not re.match(" (?:it|that)\\b|[,.!]|$", low[end_of(time) :])  # "two days after the party"
    if time.keys() & {"clock", "gap", "shift"}:
        return False
    start, end = start_of(time), end_of(time)
    before, after = around(low, start, end)
    first, last = start - len(before), end + len(after)
    whole = [other for other in found if other.keys() & {"clock", "gap"} and first < end_of(other) <= last]
    asked = re.search(rf"(?:(?:{ASKING})(?: me)?|>>|\band|[到成]) ?$", before) or re.match(f".?(?:{ASKING})", after)
    return bool(whole) and not asked


def _on_waking(low: str, time: Time, now: datetime) -> Time:
    """Puts "wake me at 5" in the morning, unless it ends a nap."""
    if not (clock := time.get("clock")) or _has_half(time):
        return time
    before, after = around(low, clock.start, clock.end)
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
    is_late = any(hour in hours and re.search(words, low[: clock.start]) for words, hours in EVENING_HOURS.items())
    if not is_late or re.search(rf"{grammar.HALF}|[明今]早|wake|alarm|before work|起床|闹钟", low):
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


def _is_counted(time: Time) -> bool:
    """Whether its day is of a kind that people more often speak of than set a reminder for."""
    kinds = f"(?:on )?(?:{grammar.COUNTED_DAY}|{grammar.HOLIDAY})|{grammar.LUNAR}|{grammar.COUNTED_DAY_ZH}"
    return "day" in time and bool(re.fullmatch(kinds, time["day"].words))


def _is_neighbour(part: Part) -> bool:
    return bool(re.fullmatch(grammar.NEIGHBOUR_DAY, part.words))


def _has_day(time: Time) -> bool:
    return bool(_days(time))


def _has_half(time: Time) -> bool:
    days = [part for part in time.values() if part.kind in ("repeat", "day") or _is_neighbour(part)]
    return bool(HALVES & time.keys()) or any(re.search(WITH_A_HALF, part.words) for part in days)
