"""Tells a length that runs from now, as in "it has to soak for an hour, tell me when", from one that only describes.

In doubt there is none, and the person is asked when.
"""

import re

from office.jobs import grammar

WITHIN_A_DAY = r"sec|min|h(?:ou)?r|\d[hm]\b|[分秒]|小时|钟头|刻钟"
TIMES_IT = (
    r"\b(?:time (?:me|it|this|\d+)|count ?down|(?:on|start) the clock|(?:say|call) (?:when|time)"
    r"|let me (?:sleep|nap))\b|掐|[记计][下个]?时|[看盯]着时间|倒数|番茄钟|让我再?[睡眯]"
)
ROUSES = (
    r"\b(?:(?:ping|nudge|wake|warn|alert|nag|buzz|poke|stop|yell at) me|shout|holler|beep|an alert|get me up"
    r"|a (?:nudge|ping|buzz|poke|heads.up))\b|[叫喊催]醒?[我一停]|吱一?声|[滴戳敲]我|打断我|响一[下声]"
)
TELLS = (
    r"\b(?:remind\w*|(?:notify|call|text|message) me|let me forget"
    r"|(?:tell(?:ing)? me|let me know|lmk|to know)(?= (?:when|once|to)\b|[,.!]|$))\b"
    r"|提[醒示]|通知我|发个消息|(?:告诉|[跟和])我说?(?:一[下声])?[呗吧啊哈]?\W*$|说一声|别让我忘"
)
"""These may be for any time, and so need one of the next two beside them."""
AWAITS = r"\b(?:when|once|then|at the end|mark)\b|到[时点了]|时间一?到|[够好完干停熟满]了|完事|结束|的时候"
IS_RUNNING = (
    r"\b(?:just|starting|left|more|another|to go|remaining|(?:'s|is|are|'re) (?:\w+ing|on|in))\b|\b(?:on|in)[,.!]"
    r"|[上着锅动始去]了|着呢|刚|正在|现在开始|从现在|还[剩差要得]|[够满] ?[\d一两二三四五六七八九十半]"
)
TIME_IS_UP = r"到时间|到点|时间一?到|\bwhen (?:it's|it is|they're|that's|time's) (?:done|up|ready)"
NEEDS_SO_LONG = r"\bneeds (?:about )?\d[^,.;]*[,.;] (?:so )?let me know\W*$"
BY_ITSELF = rf"^[a-z]+, ?{grammar.LENGTH}, ?remind me\W*$"
"""As in "laundry, 45 mins, remind me"."""
NOT_BEGUN = (
    r"\b(?:beforehand|whenever|once (?:i|we|you|he|she|the)|later|sometime|early|not yet|no need|haven't|hasn't"
    r"|to (?:leave|set off|head|start)|time to go|in time|when (?:i|we)(?:'m|'re)? (?:get|start|home|arrive)"
    r"|after (?:breakfast|lunch|dinner|work|school))\b"
    r"|(?<!目)前(?![台面门院])|(?<![然最之])后(?![院门面])|还没|回头|有空|找个时间|改天|该[走出]|路上"
    r"|[去到]\w{2,3}[要得]\w? ?[\d一两半]|要等|等我|完\w?再(?!提醒|[叫喊告])|开[场始]\w{0,6}的时候"
)
MAY_BE_LATER = r"\b(?:before|after|(?<!i')(?<!it')ll|going to)\b|再(?:提醒|[叫喊告])"
"""These count for nothing in a message that waits for the time to be up."""
IS_PAST = r"\b(?:(?<!it's )been|spent|slept|was|were|took|waited|ago|did|paused|ran|walked|worked)\b|已经(?!.*[要还])"
MAY_BE_PAST = r"了(?!还?要)\w{0,2} ?$"
ITS_PURPOSE = r"\b(?:me|reminder|forget) (?:to|about|that|of) (?!.* (?:when|once) )|(?:提醒|叫|喊)我"
ANOTHER_EVENT = r"\bme when the \w+(?: is|'s) (?!done|ready|up)"
A_BEGINNING = r"\bwhen (?:(?:the|my) \w+|it|they|we|i) (?:start|begin|open|land|arrive|come|leave|get)s?\b"
PART_HAS_PASSED = rf"{grammar.LENGTH} ago\b|\bbeen \w+ for \d|已经\w了 ?[\d一两三四五六七八九十半]"
THE_REST = r"\b(?:left|more|another|to go|remaining)\b|还[剩差要得]"
CLAUSE_END = r"[,.;!?。](?!\d)| so | and (?=i\b)"


def countdowns(line: str) -> list[tuple[int, int]]:
    """Where they stand in a message, in lower case, that has no other time."""
    is_told = re.search(TELLS, line) and re.search(f"{AWAITS}|{IS_RUNNING}|{NEEDS_SO_LONG}|{BY_ITSELF}", line)
    if not (is_told or re.search(f"{TIMES_IT}|{ROUSES}", line)) or _starts_at_another_time(line):
        return []
    lengths = [length for length in re.finditer(grammar.LENGTH, line) if _runs(line, length)]
    return [length.span() for length in lengths if re.search(TIME_IS_UP, line) or not _is_in_doubt(line, length)]


def _starts_at_another_time(line: str) -> bool:
    has_run = re.search(PART_HAS_PASSED, line) and not re.search(THE_REST, line)
    return bool(has_run or re.search(f"{NOT_BEGUN}|{A_BEGINNING}", line))


def _is_in_doubt(line: str, length: re.Match[str]) -> bool:
    before = line[: length.start()]
    return bool(re.search(MAY_BE_LATER, line) or re.search(f"{MAY_BE_PAST}|{ITS_PURPOSE}|{ANOTHER_EVENT}", before))


def _runs(line: str, length: re.Match[str]) -> bool:
    before = re.split(CLAUSE_END, line[: length.start()])[-1]
    after = re.split(CLAUSE_END, line[length.end() :])[0]
    describes = re.search(r"\b(?:an?|the|that|my|our) $", before) and re.match(
        r"[ -](?!mark|count|wait|break)\w", after
    )
    if describes and not re.search(r"\b(?:just|start\w+|taking)\b", before):
        return False
    is_other = re.match(r" (?:ago|slow|fast|late|past|away)\b|(?:左右)?的(?!番茄钟|时候|倒计时)", after)
    if is_other or re.search(f"{IS_PAST}|{ITS_PURPOSE}", before):
        return False
    return bool(re.search(WITHIN_A_DAY, length[0])) and not re.search(r"\ba (?:day|week)$", length[0])
