"""Makes whole times of the parts that are scattered over a message, as in "tomorrow is the exam, wake me at 7"."""

import re
from datetime import datetime
from itertools import accumulate

from office.core.text import CHINESE
from office.jobs import grammar, times
from office.jobs.halves import later_that_day, on_waking, sharing_a_half
from office.jobs.lists import BARE_DATE, BARE_WEEKDAY, last_list, share_the_clock, shared_out
from office.jobs.parts import (
    AND,
    ASKING,
    HALVES,
    MOVING,
    WITH_A_HALF,
    Part,
    Time,
    around,
    days_of,
    end_of,
    has_day,
    has_half,
    is_asked_for,
    is_neighbour,
    said,
    start_of,
    without_half,
    words_between,
    written,
)

ALSO = r"\b(?:and|also|again)\b|[和再也还]"
STORY = r"\band (?:i|we|it|they|he|she|my|the)\b(?!(?:'d| would)? (?:like|want|need))|和(?!提前)"
"""An "and" that goes on telling of the event, and joins no second time to it."""
GOES_ON = r"(?:and|(?:and )?also|还有),? ?"
INSTEAD = r"\b(?:instead|actually|not|sorry|meant?|better|rather|works|is (?:good|fine))\b|改[到成]|不[是对]|就[行好]"
CLAUSE_AFTER_AND = r"\band (?:$|(?:i|we|it|they|he|she|then|also|again|another|once|let|remind|on)\b|(?:\S+ ){3})"
"""Unlike that of "pay gas and electric", such an "and" parts what follows from the request."""
AND_REPEAT = (
    rf"(?:[,.。]|\band|^) ?(?:repeat(?:ing| it| that)?|recurring) \n|(?:^|[,.;。] ?|{CHINESE} )\n(?:$|都要?$|都要?提醒)"
)
"""The words on each side of a repeat that is ordered for the time before it, with a line break in its place."""
ARRANGING = r"\b(?:cancel|book|move|reschedule|change|switch|set|confirm|reserve|plan|tell|ask|say|for|about|if)\b"
"""A day that follows such a purpose may well be that of the thing arranged."""
A_REMARK = r"[,.] (?:[^,.]*\b(?:is|are|have|got)\b[^,.]*|(?:(?:big|long|busy) day|exam|test|flight|see you|talk) )$"
"""As in "at 5pm to buy cake, her birthday is tomorrow"."""
FOR_AN_EVENT = (
    r"\b(?:(?:study|revise|prepare|prep|practi[sc]e|pack|check in|get ready) for (?:my|the|our) (?:\w+ ){1,2}"
    r"|(?:cancel|confirm) (?:my|the|our) (?:\w+ )?(?:appointment|meeting|booking|reservation) "
    r"|(?:move|reschedule) (?:my|the|our) (?:\w+ )?(?:appointment|meeting|booking|reservation) to )$"
)
"""After these it is: "at 8pm to study for my exam tomorrow" is wanted tonight."""
ANY_REPEAT = r"(?:dai|week|month|year)ly|every (?:day|week|month|year)|每个?[天周月年]"
BECAUSE = r"\n|\b(?:that|(?:be)?cause|cos|cuz|as|since)\b"
ABOUT_A_DAY = r"\b(?:for|about|before|by|until|till|due|since) $"
THAN_IT_IS = r" than (?:i (?:said|asked)|it is|planned)"
A_DAY = "(?:day|morning|afternoon|evening|night)"
SAME_DAY = (
    rf"same (?:date|{A_DAY})|(?:同一|那一?|当)天的?|that {A_DAY}(?= ?$|[.!]| (?:at|to|about|remind|around)\b| \d)"
)
"""In "remind me at 4 that day care is shut", it is no day."""


def joined(low: str, runs: list[Time], now: datetime) -> list[Time]:
    """Each run with what it lacks and its neighbours say."""
    found: list[Time] = []
    for run in shared_out(low, _beside_a_day(low, runs), now):
        last = found[-1] if found else {}
        between = low[end_of(last) : start_of(run)] if last else ""
        if not last or "gap" in run or "gap" in last:
            found.append(run)
        elif last.keys() == {"day"} and "\n" in between and is_asked_for(low, last) and _is_in(run, last):
            found[-1] = run | {"span": last["day"]}
        elif run.keys() == {"day"} and between == " " and _is_in(last, run):
            found[-1] = last | {"span": run["day"]}
        elif _only_explains_a_shift(low, last, run):
            found[-1] = run
        elif "\n" in between and _is_on_the_same_day(low, last, run):
            found.append(_inherited(last, run, now) | run)
        elif _completes(low, last, run, between):
            listed = last_list(low, found) if is_asked_for(low, last) or not is_asked_for(low, run) else [last]
            found[-len(listed) :] = [whole for time in listed for whole in _together(low, time, run, now)]
        elif "\n" in between or has_day(run):
            found.append(run)
        elif run.keys() == {"shift"}:
            # Without such a word the first is only what it is counted from.
            both = [last] if re.search(ALSO, between if is_asked_for(low, last) else re.sub(STORY, "", between)) else []
            found[-1:] = [*both, last | run]
        else:
            others = last_list(low, found)[:-1] if re.fullmatch(AND, between) else []
            days = [time for time in others if days_of(time) != days_of(last)]  # each gets this hour too
            found += [_inherited(time, run, now) | run for time in [*days, last]]
    share_the_clock(low, found)  # again, for a list whose first day has only now got its hour
    backwards = list(accumulate(reversed(found), lambda following, time: sharing_a_half(low, following, time, now)))
    return list(accumulate(reversed(backwards), lambda last, time: later_that_day(low, last, time, now)))


def _only_explains_a_shift(low: str, last: Time, run: Time) -> bool:
    """As in "they tow at 5, make it an hour earlier than I said", which counts from the reminder's own time."""
    is_from_its_own = run.keys() == {"shift"} and re.match(THAN_IT_IS, low[end_of(run) :])
    is_apart = re.fullmatch(f".*{MOVING}.*", words_between(low, last, run)) and not is_asked_for(low, last)
    return bool(is_from_its_own and is_apart)


def _is_on_the_same_day(low: str, last: Time, run: Time) -> bool:
    if not (("clock" in last or has_day(last)) and "clock" in run) or has_day(run):
        return False
    before, after = around(low, start_of(run), end_of(run))
    is_beside = re.search(f"(?:{SAME_DAY}),? ?$", before) or re.match(f",? (?:on )?(?:the )?(?:{SAME_DAY})", after)
    spans = (found.span() for found in re.finditer(SAME_DAY, low))  # "that evening" is a part of the run
    if is_beside or any(start < end_of(run) and start_of(run) < end for start, end in spans):
        return True
    if "clock" not in last:
        return False
    is_under_a_heading = has_day(last) and "\n" in low[start_of(last) : last["clock"].start]
    is_an_item = is_under_a_heading and _opens_an_item(low, last) and _opens_an_item(low, run)
    goes_on = re.fullmatch(GOES_ON, before) and ("repeat" not in last or re.fullmatch(" too|也要?|", after))
    return bool(is_an_item or goes_on) and not re.search(ASKING, after)


def _opens_an_item(low: str, time: Time) -> bool:
    """As "9am" does in the line "- 9am gym". One that is alone on its line answers a question."""
    start = min(part.start for kind, part in time.items() if kind in ("clock", *HALVES))
    before, after = around(low, start, end_of(time))
    return bool(re.fullmatch(r"\W*", before) and re.search(r"\w\w", after) and not re.search(INSTEAD, after))


def _beside_a_day(low: str, runs: list[Time]) -> list[Time]:
    """Makes one time of "on Friday at 10 ... the night before, at nine", with nothing but the day of the event."""
    for index, run in enumerate(runs):
        if "shift" not in run or not is_neighbour(run["shift"]):
            continue
        earlier, rest = runs[:index], runs[index + 1 :]
        if "clock" not in run and rest and not has_day(rest[0]) and low[end_of(run) : start_of(rest[0])] == ", ":
            run, rest = run | rest[0], rest[1:]
        events = [number for number, other in enumerate(earlier) if has_day(other)]
        is_a_time = "clock" in run or (has_half(run) and re.match(ASKING, low[end_of(run) :]))
        if is_a_time and events and not has_day(run):
            kept = [other for other in earlier[events[-1] :] if "clock" in other and is_asked_for(low, other)]
            return [*earlier[: events[-1]], *kept, days_of(without_half(earlier[events[-1]])) | run, *rest]
        if not (is_a_time or re.search("before|前一天", run["shift"].words)):  # as in "the previous night's sleep"
            others = {kind: part for kind, part in runs[index].items() if kind != "shift"}
            return [*earlier, *filter(None, [others]), *runs[index + 1 :]]
    return runs


def _is_in(run: Time, span: Time) -> bool:
    """As "Wednesday" is in "next week", and "the 5th" in "next month"."""
    days = {
        f"next week|下个?{grammar.WEEK_ZH}": BARE_WEEKDAY,
        "next month": BARE_DATE,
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
        if not has_day(run):
            return not (has_half(last) and has_half(run) and re.fullmatch(AND, between))
        both = last | run
        if "repeat" in both and "day" in both and not last.keys() & run.keys():  # "every month ... on the 1st"
            is_open = re.search(r"(?:week|month|year|[周期拜月年])(?:ly)?$", both["repeat"].words)
            return bool(is_open or re.search("starting|从|开始", both["day"].words))
        return last.keys() == {"half"} and not has_half(run) and "clock" not in run and "\n" not in between
    if "day" in last and "repeat" not in last and run.keys() == {"repeat"}:
        return bool(re.fullmatch(ANY_REPEAT, run["repeat"].words) and re.search(AND_REPEAT, f"{before}\n{after}"))
    if "clock" in run or (has_day(last) and has_day(run)) or (has_half(last) and has_half(run) and not has_day(run)):
        return False
    if re.search(r"(?:^|[,.;。]) ?$", before) and re.match(r" ?(?:$|[,.;。!吧]|please|都)", after):
        return True  # an afterthought
    if _is_counted(run) and " to " in between and not run["day"].words.startswith("on "):
        return False  # "at 6 to plan the week after next"
    return _ends_the_request(low, last, run, between)


def _ends_the_request(low: str, last: Time, run: Time, between: str) -> bool:
    """Whether a day or a repeat that comes after the purpose is the reminder's, and not that of what it is about."""
    before, after = around(low, start_of(run), end_of(run))
    is_the_evening_before = "am_pm" in last and last["am_pm"].words == "pm" and re.search(FOR_AN_EVENT, between)
    is_remarked = is_asked_for(low, last) and re.search(A_REMARK, between)
    if re.search(BECAUSE, between) or re.search(ABOUT_A_DAY, before):
        return False
    if "repeat" not in run and (is_the_evening_before or is_remarked):
        return False
    is_led = re.match("on |to|tm|every|this|next", low[start_of(run) :])  # unlike "to write and suggest Friday"
    is_plain = is_led and re.match(r" to \w[^,.]*$", between) and not re.search(ARRANGING, between)
    parting, more_days = (CLAUSE_AFTER_AND, f"(?: (?:and|&) (?:{grammar.DAY}))?") if is_plain else (r"\band\b", "")
    ends = re.match(rf"{more_days} ?(?:$|[,.;!?]|please|thanks|to )", after)
    is_in_place = ends and (low[start_of(run)].isascii() or before.endswith(("到", "成")))
    return not re.search(parting, between) and bool(is_in_place or "repeat" in run)


def _together(low: str, last: Time, run: Time, now: datetime) -> list[Time]:
    """The two as one time, and the clock alone if the day may be only what the reminder is about."""
    both = (without_half(last) if "half" in run else last) | run
    if run.keys() == {"repeat"} and "day" in last and "clock" in last and re.search("da[iy]|天", run["repeat"].words):
        return [{"span": Part("span", last["day"].start, last["day"].start, "starting ")} | both]
    if "clock" not in run or not has_day(last):
        return [both, last] if _is_counted(run) and " to " in words_between(low, last, run) else [both]
    if "repeat" not in both and 0 < times.instant(now, written(low, on_waking(low, both, now))) < now.timestamp():
        return [run]  # "today was long, wake me at 7"
    before, after = around(low, start_of(last), end_of(last))
    is_about = re.search("remind me .*(?:for|about) $|提醒我.", before) and re.match("'s|的| at", after)
    is_apart = _is_counted(last) and not is_asked_for(low, last) and "\n" not in words_between(low, last, run)
    return [both, run] if is_about or (is_apart and is_asked_for(low, run)) else [both]


def _inherited(last: Time, run: Time, now: datetime) -> Time:
    """The day of the time before, and its half of the day unless that puts the two further apart."""
    if "repeat" in last and re.search(grammar.RHYTHM, last["repeat"].words):
        return {}
    days = days_of(without_half(last))
    if has_half(run) or "clock" not in run or not has_half(last):
        return {kind: part for kind, part in days.items() if part.words not in ("today", "今天") or not has_half(last)}
    whole = {kind: part for kind, part in last.items() if kind in ("repeat", "day", *HALVES)}
    half = re.search(rf"{grammar.AM_PM}|{grammar.HALF}|{WITH_A_HALF}", " ".join(part.words for part in whole.values()))
    word = half[0].replace("tonight", "night") if half else ""
    earlier, kept, plain = (
        times.instant(now, f"2100-01-01 {said(time['clock'])} {words}")
        for time, words in ((last, word), (run, word), (run, ""))
    )
    return whole if abs(kept - earlier) <= abs(plain - earlier) else days


def _is_counted(time: Time) -> bool:
    """Whether its day is of a kind that people more often speak of than set a reminder for."""
    kinds = f"(?:on )?(?:{grammar.COUNTED_DAY}|{grammar.HOLIDAY})|{grammar.LUNAR}|{grammar.COUNTED_DAY_ZH}"
    return "day" in time and bool(re.fullmatch(kinds, time["day"].words))
