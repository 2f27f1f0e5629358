"""Tells the parts of a time in a message from words that only look like one. `joining.py` puts them together."""

import re
from dataclasses import dataclass, replace

from office.jobs import grammar

KINDS = ("past", "repeat", "day", "shift", "gap", "clock", "length", "am_pm", "half", "number", "zone")
PART = "|".join(f"(?P<{kind}>{getattr(grammar, kind.upper())})" for kind in KINDS)
GLUE = r" ?(?:(?:of|on|at|from|starting|的|在) ?)?"
AND = r" ?(?:[,-]|,? ?(?:and|or|&)(?: then| again| also)?|[、和跟与或]|还有) ?"
ASKING = r"remind|提醒|叫我|喊我"
PUTTING_OFF = r"\b(?:postpone|delay|push(?![ -]ups)|put off)\b"
MOVING = rf"(?:\b(?:move|change|make (?:it|that)|switch|shift|reschedule)\b|{PUTTING_OFF})"
WHAT_FOR = (
    rf"(?<!don't )(?<![别要用再])(?:(?:{ASKING})(?= me|我|(?<=我))"
    r"|\b(?:(?<!(?<!can )(?<!could )(?<!may )i have )(?<!got )(?<![i']s )a reminder"
    r"|(?:ping|tell|nudge|wake) me)\b)[^,;.!?。]*"
)
TIMER = r"snooze|timer|alarm|more (?:min|hour)|(?:another|give me) \d|计时|定时|闹钟"
HESITATES = r"(?:oh|um|ok|so|let's|say|maybe|give it|about|like|大概|差不多|就|[ ,])*"
NO_NOUN = (
    r" ?(?:$|[^\w %'-]|(?:to|on|in|at|and|or|for|of (?:every|each)|that|about|so|then|instead|please|pls|thanks|sharp"
    rf"|from now|every|each|this|next|today|tonight|tomorrow|tmrw|i|remind(?:er)?|alarm|starting"
    rf"|{grammar.WEEKDAY}s?)\b|>>)"
)
"""What follows a word that is a time by itself, and does not count or describe something."""
MEASURE = (
    r" ?(?:%|°|(?:percent|degrees?|dollars?|bucks|euros?|pounds?|cents?|each|per|mph|km|kg|miles|years?|of|points?"
    r"|(?:min(?:ute)?|h(?:ou)?r|second)s|different|(?:\w+ ){1,2}(?:street|st|road|rd|avenue|ave|lane))\b)"
)
BEFORE_AN_HOUR = (
    r"(?:^|>>|\b(?:by|from|until|till|before|make (?:it|that)|(?:alarm|reminder|set it|one) for"
    r"|say|meant?|actually|no|not)),? ?$"
)
HALF_IN_WORDS = r" (?:(?:in the|that) (?:morning|afternoon|evening)|(?:at|that) night|tonight)\b"
OPENS_A_CLAUSE = r"(?:^|[,.!?] |\b(?:so|let's do|morning and) )$"
"""There "two in the morning" is an hour. After "take", it is pills."""
NUMBERS_A_LIST = rf"[.)] ?\w| for (?:{grammar.WEEKDAY}|today|tomorrow)\b[a-z ]*: ?(?:at )?\d"
"""After the number of an item, or the count in "two for Friday: 8am bins, 5pm gym"."""
LIKE_AN_HOUR = rf"\d\d?(?:\.[0-5]\d\b|{HALF_IN_WORDS})"
HALVES = {"half", "am_pm"}
WITH_A_HALF = rf"tonight|tonite|{grammar.HALF_DAY}|[早晚夜]上?"
CLAUSE_END = r"[,.;!?。]"
DAYS_BEFORE_AN_HOUR = (
    rf"\b(?:{grammar.WEEKDAY}{AND}){{1,6}}{grammar.WEEKDAY}, (?={grammar.CLOCK}|at \d|\d\d?(?:{NO_NOUN}))"
)
STANDS_APART = (
    r"(?:at )?\w+(?:[:.]\w+)?(?: [ap]m)? (?:today|tonight|tomorrow|(?:please |(?:can|could) you )*remind me \w)"
)
"""An hour that has a day of its own, or opens a request."""


@dataclass(frozen=True)
class Part:
    kind: str
    start: int
    end: int
    words: str
    """In lower case."""


Time = dict[str, Part]
"""At most one part of each kind."""


def with_arrows(line: str) -> str:
    """Marks the "to" of "move it from 5 to 6", which is not that of "five to six"."""
    moving = re.search(rf"{MOVING}|from \d", line)
    if not moving or "remind me" in line[: moving.start()]:
        return line
    return line[: moving.start()] + re.sub("(?<!quarter)(?<!(?:it|to) monday) to ", " >> ", line[moving.start() :])


def find_runs(low: str) -> list[Time]:
    """The parts that stand side by side."""
    runs: list[Time] = []
    for match in re.finditer(PART, low):
        last = runs[-1] if runs else {}
        between = low[end_of(last) : match.start()] if last else "\n"
        beside = bool(re.fullmatch(GLUE, between))
        listed = "clock" in last and bool(re.fullmatch(AND, between))
        follows = beside or (between == ", " and bool(re.match(LIKE_AN_HOUR, low[match.start() :])))
        if kind := _kind(low, match, beside, is_led=listed or (follows and "clock" not in last)):
            part = Part(kind, *match.span(), match[0] + " its end" * (kind == "shift" and _is_from_its_end(low, match)))
            if beside and kind not in last and "gap" not in (kind, *last):
                last[kind] = part
            else:
                runs.append({kind: part})
    return [run for run in runs if "past" not in run and not _is_chance(low, run)]


def _kind(low: str, match: re.Match[str], beside: bool, is_led: bool) -> str:
    """What the match is, going by the words around it. "" if it is no part of a time."""
    kind, words = str(match.lastgroup), match[0]
    before, after = around(low, match.start(), match.end())
    if kind == "number":
        return "clock" if _is_hour(before, words, after, is_led) else ""
    if kind == "length":
        if re.search(f"{PUTTING_OFF}|{MOVING}.* by $", orders_in(before)):
            return "shift"
        is_set = before.endswith("set a reminder for ") and re.match(" to |$", after)
        is_timer = is_set or re.search(TIMER, before + words + after)
        is_timed = is_timer or _answers(low, match)
        kind = "gap" if is_timed or not (before + after).strip(" .!。吧") else ""
    if kind == "gap" and re.search(r"day|week|fortnight|month|year|[天周期拜月年]", words):
        return "day"
    if words == "一点":  # or "a little"
        if before.endswith(("中午", "下午", "凌晨")) and not re.match(".{0,3}[也都]|.?[没不]", after):
            return kind
        is_led = beside or bool(re.search("(?:^|[到成在,]|提醒我)$", before))
        return kind if is_led and re.match(r"$|\W|提醒|[叫喊吧的去要开有]", after) else ""
    if words.endswith("ly") or re.fullmatch(rf"(?:on )?(?:the )?{grammar.NTH}", words):  # or "the weekly report"
        return kind if re.match(rf"{NO_NOUN}| \d| {grammar.HALF}", after) else ""
    return "" if kind == "am_pm" and not beside and before + after else kind


def _is_from_its_end(low: str, shift: re.Match[str]) -> bool:
    """As in "it starts at 8, remind me ten minutes after it ends", where nobody has said when that is."""
    before, after = around(low, shift.start(), shift.end())
    is_named = before.endswith("结束") or re.match(rf"(?: \w+){{0,3}} (?:{grammar.ENDS})(?! (?:at|on)\b)", after)
    earlier = low[: shift.start()].removesuffix("结束")
    is_a_start = re.search("after|后", shift[0]) or re.search(r"\b(?:start|begin|kick)|开[始场]", earlier)
    return bool(is_named and is_a_start) and not re.search(
        rf"{grammar.ENDS}|\b(?:until|till|end)\b|[\dm] (?:to|>>) \d|点.?[到至]", earlier
    )


def _answers(low: str, length: re.Match[str]) -> bool:
    """As in "remind me to check the stew", and then "give it about an hour"."""
    asked, _, _ = low.rpartition("\n")
    is_short = length.start() > len(asked) and re.search("min|hour|hr|分钟|小时|钟头", length[0])
    is_the_answer = is_short and re.fullmatch(HESITATES, low[len(asked) + 1 : length.start()])
    return bool(is_the_answer and re.search(ASKING, asked) and not re.search(f"{grammar.DAY}|{grammar.CLOCK}", low))


def _is_hour(before: str, number: str, after: str, is_led: bool) -> bool:
    """`is_led` if it follows a day, or another hour in a list."""
    is_long = re.search(r"\d{3}", number)
    if number.startswith(("at", "@")):
        is_doubtful = is_long or "one" in number or re.search(r"(?:look\w*|good|bad|priced) $", before)
        return not re.match(MEASURE, after) and bool(not is_doubtful or re.match(NO_NOUN, after))
    if not before and (is_long or re.match(NUMBERS_A_LIST, after)):  # a year, or no time at all
        return False
    is_settled = re.search(ASKING, before) and re.search(rf"{grammar.CLOCK}|at \d", before)
    if re.match(HALF_IN_WORDS, after) and ("." in number or (re.search(OPENS_A_CLAUSE, before) and not is_settled)):
        return True
    return bool(re.match(NO_NOUN, after) and (is_led or "around" in number or re.search(BEFORE_AN_HOUR, before)))


def _is_chance(low: str, run: Time) -> bool:
    """Whether it is one word that mostly means something else, as in "I sat" or "my morning run"."""
    [first, *others] = run.values()
    before, after = around(low, first.start, first.end)
    vague = rf"sat|sun|wed|mon|(?:the |that )?(?:{grammar.HALF_DAY}s?|weekend)|{grammar.ZONE}"
    opens_a_list = re.match(rf"(?:{AND}{grammar.WEEKDAY}\b){{1,6}} (?:at )?\d", after)  # "Sat and Sun at 9"
    is_led = re.search(rf"(?:remind me |\b(?!sat\b){grammar.WEEKDAY}{AND})$", before)
    is_listed = opens_a_list or (is_led and re.match(NO_NOUN, after)) or _is_in_a_timed_list(before, first.words, after)
    is_word = re.fullmatch(vague, first.words) and not (is_listed and re.fullmatch(grammar.WEEKDAY, first.words))
    return bool(is_word and not others and before + after and not before.endswith((">> ", "make it ")))


def _is_in_a_timed_list(before: str, word: str, after: str) -> bool:
    """As in "water the plants Sat and Sun, 9am", but not "I'm away Sat and Sun, at 6pm remind me to pack"."""
    line = before + word + after
    for days in re.finditer(DAYS_BEFORE_AN_HOUR, line):
        if days.start() <= len(before) < days.end():
            opens_the_line = re.fullmatch(HESITATES, line[: days.start()])
            return bool(opens_the_line or not re.match(STANDS_APART, line[days.end() :]))
    return False


def around(low: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the line, on each side."""
    return low[:start].rpartition("\n")[2][-200:], low[end : end + 200].partition("\n")[0]


def orders_in(text: str) -> str:
    """Without what it asks to be reminded of: "remind me to stop smoking" stops nothing."""
    return re.sub(WHAT_FOR, "", text)


def start_of(time: Time) -> int:
    return min(part.start for part in time.values())


def end_of(time: Time) -> int:
    return max(part.end for part in time.values())


def words_between(low: str, time: Time, following: Time) -> str:
    return low[end_of(time) : start_of(following)]


def days_of(time: Time) -> Time:
    return {kind: part for kind, part in time.items() if kind in ("repeat", "day")}


def has_day(time: Time) -> bool:
    return bool(days_of(time))


def has_half(time: Time) -> bool:
    days = [part for part in time.values() if part.kind in ("repeat", "day") or is_neighbour(part)]
    return bool(HALVES & time.keys()) or any(re.search(WITH_A_HALF, part.words) for part in days)


def without_half(time: Time) -> Time:
    """With "明天" for "明早", and "every day" for "every morning"."""

    def whole(part: Part) -> Part:
        words = re.sub(r"toni\w+|this (?:morn|aftern|even)\w+", "today", part.words)
        return replace(part, words=re.sub("[早晚夜]上?", "天", re.sub(grammar.HALF_DAY, "day", words)))

    return {
        kind: whole(part) if kind in ("day", "repeat") else part for kind, part in time.items() if kind not in HALVES
    }


def is_neighbour(part: Part) -> bool:
    return bool(re.fullmatch(grammar.NEIGHBOUR_DAY, part.words))


def is_asked_for(low: str, time: Time) -> bool:
    """Whether its own clause asks for a reminder."""
    before, after = around(low, start_of(time), end_of(time))
    return bool(re.search(ASKING, f"{re.split(CLAUSE_END, before)[-1]} {re.split(CLAUSE_END, after)[0]}"))


def written(text: str, time: Time) -> str:
    """In the order of the text, but with a borrowed "pm" after its new hour."""
    parts = sorted(time.values(), key=lambda part: (part.start, part.end))
    if "clock" in time and "am_pm" in time:
        parts.remove(time["am_pm"])
        parts.insert(parts.index(time["clock"]) + 1, time["am_pm"])
    is_bare = time.keys() == {"clock"} and re.fullmatch(r"1[01]:\d\d", parts[0].words)  # by itself it would be 24-hour
    whole, end = "at" if is_bare else "", 0
    for part in parts:
        glue = text[end : part.start]
        words = text[part.start : part.end] if text[part.start : part.end].lower() == part.words else part.words
        if part.kind == "clock" and not re.match(rf" ?{grammar.AM_PM}", text[part.end : part.end + 6].lower()):
            words = said(part).removesuffix(part.words) + words
        if part.kind == "shift" and re.fullmatch(grammar.LENGTH, part.words):
            words += " later"
        whole += (glue if end and end <= part.start and re.fullmatch(GLUE, glue) else " ") + words
        end = part.end
    return " ".join(whole.split())


def said(clock: Part) -> str:
    """With the "at" that makes an hour of a bare number."""
    return f"at {clock.words}" if re.fullmatch(rf"{grammar.HOUR}(?:[. ]?\d\d)?", clock.words) else clock.words
