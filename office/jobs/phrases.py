"""Finds the times in what a person wrote, so that a small model has only to choose among them."""

import re
from contextlib import suppress
from datetime import datetime

from office.jobs import days_off, ends, grammar, times
from office.jobs.countdowns import countdowns
from office.jobs.end_cues import Place, changes_an_end, is_a_pause, place_of
from office.jobs.halves import in_the_evening, on_waking
from office.jobs.joining import joined
from office.jobs.parts import (
    ASKING,
    HALF_IN_WORDS,
    NO_NOUN,
    Part,
    Time,
    around,
    days_of,
    end_of,
    find_runs,
    is_asked_for,
    start_of,
    with_arrows,
    written,
)
from office.jobs.records import JobError
from office.jobs.rewording import CHARACTERS, reworded
from office.jobs.spelling import respelled

RUNS = 20
"""How many times are read at each end of a long text."""
ENDS, BURST = 3, 10
"""The most ends that are tried, and the most lines among which the last may change one."""
PURPOSE = r" to [a-z]|提醒|[叫喊]我"
ASIDE = (
    rf"^(?!{grammar.REPEAT}|until|till?\b|到)(?=[^,.]*(?:until |till? |到))[^,.]*[,.]"
    rf"(?=[^,.]*(?:{ASKING})[^,.]*(?:{grammar.CLOCK}|{grammar.RHYTHM}))"
)
"""The hours of something else, before a request that has a time of its own: "the shop is open daily until 9"."""
NO_NEW_REPEAT = r"(?i)\b(?:this|next|not|away)\b|n['’]t|[这本下]周|不[是行能]"
AN_HOUR = f"{times.CLOCK}|{times.HALF}|{times.SHIFT}"
IN_A_SEC = "in a sec(?:ond)?"
"""Beside another time, it is only a way of speaking."""
ENDS_HOURS = rf"{NO_NOUN}| (?:except|but|until|till|during|daily|weekdays)\b"


def phrases(text: str, now: datetime) -> list[str]:
    """Each time in `text`, whole and in order, for `ends.read`. A line is a message.

    One that they refuse, such as "every other Friday at 9", is given too: its error is better than a wrong time.
    """
    lines = reworded(text, now).split("\n")
    for place in reversed(range(len(lines))[-2:]):
        off = days_off.of_a_request(lines[place])
        if off and (found := _with_days_off(lines[:place], off, lines[place + 1 :], now)):
            return found
    found = _phrases("\n".join(lines), now)
    if not re.search(f"(?i)remind me {IN_A_SEC}", text):
        found = [phrase for phrase in found if not re.fullmatch(IN_A_SEC, _lower(phrase))] or found
    if all(re.fullmatch(f"for {grammar.LENGTH}", _lower(phrase)) for phrase in found):  # it may pass for an end
        return [lines[-1][start:end] for start, end in countdowns(_lower(lines[-1]))] or found
    return found


def other_days(text: str, now: datetime) -> list[str]:
    """The times that a job may be moved to, if the newest message changes it for some weekdays alone."""
    line = (text := reworded(text, now)).rpartition("\n")[2]
    changes, rest = days_off.of_a_move(line)
    if not changes:
        return _own_hours(text, now)
    whole = [phrase for phrase in phrases(line, now) if any(change in phrase for change in changes)]
    return whole or [*changes, *phrases(rest, now)]


def _own_hours(text: str, now: datetime) -> list[str]:
    """The hours of a text, if it gives some days one of their own."""
    timed = [phrase for phrase in phrases(text, now) if re.search(AN_HOUR, respelled(_lower(phrase)))]
    own = [phrase for phrase in timed if re.search(days_off.SOME_DAYS, _lower(phrase))]
    if not (own and days_off.spares_the_others(text)):
        return []
    marked = [("but " if phrase.isascii() else "但") * (phrase in own) + phrase for phrase in timed]
    is_end_lost = days_off.is_for_a_while(text) and not any(ends.find(_lower(phrase)) for phrase in own)
    return [days_off.FOR_A_WHILE * is_end_lost + phrase for phrase in marked]


def _with_days_off(earlier: list[str], off: days_off.DaysOff, later: list[str], now: datetime) -> list[str]:
    """They belong to the request before them, whose hour a later line may give. Empty if they fit none."""
    others, so_far, found = (
        _phrases("\n".join([*earlier, *lines]), now) for lines in ([], [off.before], [off.before + off.after, *later])
    )
    own = [phrase for phrase in so_far if phrase not in others]
    if len(re.findall(PURPOSE, _lower(off.before))) > 1:
        own = own[-1:]
    if later and not {*own} & {*found}:
        own = [phrase for phrase in found if phrase not in others][:1]
    fewer = [_without_days(phrase, off.words, now) if phrase in own else phrase for phrase in found]
    return fewer if fewer != found else []


def _without_days(phrase: str, words: str, now: datetime) -> str:
    """As it was, unless it can do without them. They go before its end."""
    stop = next((end.start for end in ends.find(_lower(phrase))), len(phrase))
    whole = f"{phrase[:stop].strip()} {words} {phrase[stop:]}".strip()
    is_one_day = re.search(f"{grammar.DAY}|{grammar.GAP}", _lower(phrase)) and not re.search(
        grammar.REPEAT, _lower(phrase)
    )
    for target in () if is_one_day else (whole, f"noon {whole}"):
        with suppress(JobError):
            ends.read(now, target=target)
            return whole
    return phrase


def _phrases(text: str, now: datetime) -> list[str]:
    low = _lower(text)
    if ends.lacks_a_first_hour(line := re.sub(ASIDE, "", low.rpartition("\n")[2])):
        return [line[-times.LONGEST :]]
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
    has_a_time = any(times.instant(now, other) for other in others)
    return "" if is_short or end.kind == "period" or has_a_time else end.as_a_start


def _with_ends(text: str, now: datetime, found: list[ends.End]) -> list[str]:
    """An end that fits no repeat stays in the text, as any other words."""
    if not found:
        return _times(text, now)
    *earlier, end = found
    place, rest = place_of(_lower(text), end), end.cut_from(text)
    plain = _with_ends(rest, now, earlier)
    own = _ended_by(end, plain, rest, now)
    if end.kind == "count" and len(own) > 1:  # "at 8, 12 and 6, 3 times" counts those of one day
        own = []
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
    found = joined(low, runs, now)
    wanted = [on_waking(low, time, now) for time in found if not _only_explains(low, time, found)]
    if len(wanted) == 1:
        wanted = [in_the_evening(low, wanted[0], now)]
    return list(dict.fromkeys(written(text, time) for time in wanted))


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
    is_asked = is_asked_for(line, {"repeat": Part("repeat", *rhythm.span(), rhythm[0])})
    if "repeat" not in kinds or kinds & {"clock", "gap"} or ("day" in kinds and not is_asked):
        return ""  # "the bus goes every hour from 9 to 5, remind me at 8"
    half = re.match(HALF_IN_WORDS, line[window.end() :])
    days = [part.words for run in runs for part in days_of(run).values()]
    return " ".join([*days, *left_out, window[0] + (half[0] if half else "")])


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
