"""Where a repeat stops: "until Friday", "for ten days", "5 times", "all next week". `times.py` reads the rest."""

import math
import re
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from office.core.clock import DAY
from office.jobs import cron as crons
from office.jobs import grammar, moves, times
from office.jobs.days import after, day_of, first_day
from office.jobs.days_off import FOR_A_WHILE
from office.jobs.parts import NO_NOUN
from office.jobs.records import LAST_SECOND, JobError
from office.jobs.spelling import DAY_LIST, LENGTHS, MONTHS, respelled, without
from office.jobs.times import When

FOR_EVER = r"for ?ever|indefinitely|ongoing|never|none|no end(?: date)?|一直|永久"
ALIASES = {
    r"(?:the )?end of (?:the |this )?week": "sunday",
    r"(?:the )?end of month": "the end of the month",
    r"(?:the )?end of next week": "sunday next week",
    r"(?:the )?end of (?:the |this )?year|年底": "dec 31",
}
WHOLE_MONTH = rf"{grammar.MONTH}(?={NO_NOUN})(?!, 20\d\d)|{grammar.NUMBER_ZH}月份?(?=为止|结束|截止|就|\W|$)"
"""As an end it counts whole, like a day."""
LAST_DAY = (
    rf"(?:{'|'.join(ALIASES)}|{grammar.DAY}|{grammar.HOLIDAY}|{grammar.HOLIDAY_ZH}|{WHOLE_MONTH}|\d\d?/\d\d?(?![/\d]))"
    rf"(?: {grammar.HALF_DAY})?(?! of (?:every|each)|'s)"
)
LAST_HOUR = (
    rf"(?:{LAST_DAY} ?)?(?:{grammar.HALF_ZH})?(?:{grammar.CLOCK}|{grammar.NUMBER}(?={NO_NOUN}))(?: ?{grammar.AM_PM})?"
    rf"(?: {grammar.DAY})?"
)
STOPPING = r"(?:and )?(?:stop|end)(?:p?ing|s)?(?: it| that| reminding me| the (?:\w+ )?reminders?)?"
UNTIL = (
    rf"'?\b(?:(?:up |from now )?(?:until|till?)|up to|through|thru|{STOPPING} (?:on|after)|end(?:ing|s)"
    r"|(?:the )?last (?:day|one)(?: is| on)?)"
)
STOPPING_ZH = "就?(?:停止?|结束|不[用要]再?(?:提醒|叫)?我?了)"
DAYS = (
    r"\b(?:from|between) (?P<first>FIRST) (?:to|and|until|till|through|-) (?P<limit>LIMIT)",
    rf"{UNTIL} (?:and including )?(?P<limit>LIMIT)(?: inclusive)?",
    r"(?<=extend )(?:\w+ ){1,4}?to (?P<limit>LIMIT)",
    r"(?<!每月)(?<![\d十])(?P<first>从?(?:[今明后]天|[下这]周.|(?:\w{1,2}月)?[\d一二三四五六七八九十]{1,3}[号日]))[到至~-](?P<limit>LIMIT)",
    rf"(?:一?直|截[止至]|持续|延长|提醒我?|[吃喝用服]|(?<![^\n,就只停]))"
    rf"到 ?(?P<limit>LIMIT)(?:为止|截止|{STOPPING_ZH})?",
    rf"到?(?P<limit>LIMIT)(?:为止|结束|截止|就停|[之以]?后{STOPPING_ZH}|[之以]?前(?=,?每))",
)
BARE_UNIT = "(?:hour|day|week|fortnight|month)"
LENGTH = rf"(?:{grammar.LENGTH}|{grammar.COUNT} {grammar.HALF_DAY}s)"
MORE_ZH = "(?:[再多](?:加|延长?|提醒我?)|延长)"
LENGTHS_SAID = (
    rf"(?<=extend )(?P<more>(?:\w+ ){{0,4}}?(?:by|for) )(?P<limit>{LENGTH})",
    rf"\b(?:for|over(?= the)) (?:the (?:next|coming) |about )?(?P<limit>(?:another )?{LENGTH}"
    rf"|(?:(?<=the next )|another ){BARE_UNIT})(?! (?:before|after|earlier|later|from))",
    rf"\b{STOPPING} after (?P<limit>{LENGTH})",
    rf"(?:这(?=.{{1,3}}天每)|(?<=,)(?=.{{2,4}}(?:就[行好够]|[之以]?后{STOPPING_ZH})))(?P<limit>{grammar.LENGTH})"
    rf"(?:[之以]?后{STOPPING_ZH})?",
    rf"(?<![^\n])(?P<limit>{grammar.COUNT} more (?:day|week|month)s?)\b",
    rf"(?:连续|持续|连着|一连|一?共|为期|坚持|接下来的?|未来|今后|连?[吃喝用服涂滴]|(?<=停)|(?={MORE_ZH})"
    rf"|提醒我?(?={grammar.LENGTH}(?:[吧就]|\W|$))) ?"
    rf"(?P<limit>{MORE_ZH}?{grammar.LENGTH})(?![的半]|[之以]?[后前]|.?次)",
)
TIMES = rf"(?:\d{{1,3}}|{grammar.NUMBER_WORD}) times?\b"
TIMES_ZH = rf"(?!一次){grammar.NUMBER_ZH}次"
COUNTS = (
    rf"\b(?:{STOPPING} after |(?:for )?a total of |for |only |just )?(?<![\d.-])(?P<limit>{TIMES})"
    r"(?: in (?:total|all)| only)?(?= ?$|[,.;!\n]| (?:to|please|then|and|remind)\b)",
    rf"(?:[一总]?共 ?(?:提醒|叫)?我?|(?:提醒|叫)我?(?=.{{2,4}}[之以]?后?{STOPPING_ZH}))(?P<limit>{TIMES_ZH})"
    rf"(?:[之以]?后?{STOPPING_ZH})?",
)
PERIODS = {
    r"(?:for )?this week and next(?: week)?": ("", "Sunday next week"),
    rf"[这本]个?{grammar.WEEK_ZH}[和跟、]?下个?{grammar.WEEK_ZH}": ("", "下周日"),
    rf"下个?(?={grammar.WEEK_ZH}一[到至])": ("下周一开始", "下周日"),
    r"(?:for )?(?:the rest of (?:the|this)|this) week": ("", "Sunday"),
    r"(?:for )?(?:the rest of (?:the|this)|this) month": ("", "the end of the month"),
    r"(?:for )?(?:the rest of (?:the|this)|this) year": ("", "Dec 31"),
    r"(?:for )?the rest of (?:the day|today)|(?:(?<=hour )|(?<=hours )|(?<=minutes ))today": ("", "today"),
    "今天(?=每)": ("", "今天"),
    r"(?:all )?(?<!the )next week": ("starting Monday next week", "Sunday next week"),
    r"(?:all )?(?<!the )next month": ("starting the 1st of next month", "the end of next month"),
    rf"[这本]个?{grammar.WEEK_ZH}": ("", "周日"),
    r"[这本]个?月": ("", "月底"),
    rf"(?<!下)下个?{grammar.WEEK_ZH}": ("下周一开始", "下周日"),
    r"(?<!下)下个?月": ("下个月1号开始", "下个月底"),
}
"""With the start and the last day that each stands for."""
ONLY_A_START = rf"(?:\b(?:from|starting|of|after|{grammar.WEEKDAY}) |从)$"
GOES_ON = rf",? (?:on )?{grammar.WEEKDAY}\b| on\b| and beyond|[\d一二三四五六日天末底初]|开始|起|[之以往]后"
"""Around "next week", these make it a start, or a part of one day's name."""
MORE = rf"another|more|^{MORE_ZH}"
NO_START = f"{times.EXCEPT}|{times.EVERY}|{times.CLOCK}|{times.HALF}|{DAY_LIST}"
"""What a move may say of a paused repeat, and leave it paused."""
LATER_PAUSE = "pause "
"""Opens a `target_time` that is to be refused."""
ONLY_A_DAY = (
    'A day alone would leave one firing of this repeat, so nothing has changed. To pause it, give "starting" and the'
    ' day, and to end it, "until". For one time only, give the hour too.'
)
ONLY_FOR_GOOD = "A repeat's weekdays can only be changed for good, so nothing has changed. Tell the user so."
END_FORMS = 'until is a last day, a length or a count, such as "Friday", "7 days" or "5 times", or else "forever".'


@dataclass(frozen=True)
class End:
    start: int
    stop: int
    kind: str
    """`day`, `length`, `count` or `period`."""
    limit: str
    first: str = ""
    """The start that was said with it, as in "from the 3rd to the 10th"."""

    @property
    def words(self) -> str:
        """For the end of a `target_time`."""
        english, chinese = {"length": ("for", "连续"), "count": ("for", "共")}.get(self.kind, ("until", "直到"))
        return f"{english if self.limit.isascii() else chinese} {self.limit}"

    @property
    def as_a_start(self) -> str:
        """Of a pause."""
        return f"{LATER_PAUSE}{self.first} {self.words}" if self.first else _starting(self.limit)

    def cut_from(self, text: str) -> str:
        return f"{text[: self.start].rstrip(' ')} {self.first} {text[self.stop :].lstrip(' ')}".replace("  ", " ")


def find(low: str) -> list[End]:
    """What may be ends in a lower-case text, in order. A count is one only where there is no other."""
    taken = [match.span() for match in re.finditer(grammar.REPEAT, low)]  # as by "Monday through Friday"
    has_hours = (  # only a repeat within the day can end at an hour
        len(taken) == 1 and re.search(grammar.RHYTHM, low) and not re.search(f"{grammar.WINDOW}|starting|开始", low)
    )
    limit = f"{LAST_HOUR}|{LAST_DAY}" if has_hours else LAST_DAY
    found = [
        End(*match.span(), kind, _counted(match), _starting(match.groupdict().get("first", "")))
        for kind, patterns in (("day", DAYS), ("length", LENGTHS_SAID), ("count", COUNTS))
        for pattern in patterns
        if re.search(re.sub("FIRST|LIMIT", ".{1,200}", pattern), low)  # most do not fit, and whole they are large
        for match in re.finditer(pattern.replace("FIRST", grammar.DAY).replace("LIMIT", limit), low)
    ]
    found += [
        End(*match.span(), "period", last, first)
        for pattern, (first, last) in PERIODS.items()
        for match in re.finditer(f"{pattern}(?!{GOES_ON})", low)
        if taken and not re.search(ONLY_A_START, re.sub(grammar.REPEAT, "-", low[: match.start()]))
    ]
    ends = []
    for end in found:
        if not any(start < end.stop and end.start < stop for start, stop in taken):
            ends.append(end)
            taken.append((end.start, end.stop))
    return sorted([end for end in ends if end.kind != "count"] or ends, key=lambda end: end.start)


def read(
    now: datetime,
    delay: str = "",
    target: str = "",
    repeat: str = "",
    cron: str = "",
    until: str = "",
    *,
    old: When | None = None,
) -> When:
    """The `schedule` tool's times as one. A move from `old` keeps what it does not name. Raises JobError."""
    is_lifted = old and old.cron and re.fullmatch(FOR_EVER, until.strip().lower())
    delay, target, repeat, cron, until = map(times.plain, (delay, target, repeat, cron, until))
    if target.startswith(LATER_PAUSE):
        raise JobError("A pause can only begin now, so nothing has changed. Ask the user to say it again on that day.")
    if target.startswith(FOR_A_WHILE):
        raise JobError(ONLY_FOR_GOOD)
    if lacks_a_first_hour(f"{target} {repeat}"):
        raise JobError(f'A last hour on each day needs a first one, as in "every hour from 9 to 6pm". {times.ASK}')
    named = find(until) or find(f"for {until}")
    limit = "forever" if is_lifted else named[0].limit if named else until
    for end in find(f"{target} {repeat}".strip())[-1:]:
        try:
            when = _ended(now, delay, *_without(end, target, repeat), cron, limit or end.limit.lower(), old)
            if when.until and when.due and when.until < now.timestamp() + 334 * DAY < when.due:
                when = replace(when, due=None)  # its first day has just gone by, and was taken for next year's
            if end.kind != "period" or fires(now, when, at_least=2):
                return when
        except JobError:
            if end.kind != "period":  # beside "monthly", "next month" is where it starts
                raise
    return _ended(now, delay, target, repeat, cron, limit, old)


def lacks_a_first_hour(low: str) -> bool:
    """As "every hour until 6pm on weekdays" does, whose hour ends each day and not the repeat."""
    has_days = len(re.findall(grammar.REPEAT, low)) > 1 and not re.search(grammar.WINDOW, low)
    bare_hour = rf"{grammar.NUMBER}(?={NO_NOUN}| {grammar.REPEAT})(?!/)"
    last_hour = rf"(?:until |till? |到){grammar.HALF_ZH}?(?:{grammar.CLOCK}|{bare_hour})"
    return has_days and bool(re.search(grammar.RHYTHM, low) and re.search(last_hour, low))


def fires(now: datetime, when: When, at_least: int) -> bool:
    """Whether it has an end, and so many firings before that."""
    if not (when.cron and when.until):
        return False
    dues = crons.firings(crons.checked(when.cron), ZoneInfo(str(now.tzinfo)), first_firing(now, when) - 1)
    return all(due <= when.until for due in islice(dues, at_least))


def first_firing(now: datetime, when: When) -> float:
    due = when.due or now.timestamp()
    return crons.first(crons.checked(when.cron), ZoneInfo(str(now.tzinfo)), now.timestamp(), due) if when.cron else due


def _ended(now: datetime, delay: str, target: str, repeat: str, cron: str, limit: str, old: When | None) -> When:
    if limit and not (delay or target or repeat or cron):
        if not old:
            raise JobError(f"That is only an end. {times.ASK}")
        if not old.cron:  # "put it off until Friday"
            return read(now, target=f"{limit} later" if re.fullmatch(LENGTHS, respelled(limit)) else limit, old=old)
        when = old
    else:
        kept = _moved(now, delay, target, repeat, old) if old and not cron else None
        when = kept or times.read(now, delay, re.sub(moves.OWN_HOUR, "", target), repeat, cron)
        is_daily = old and old.cron and crons.shortest_gap(crons.checked(old.cron), now.timestamp()) <= DAY
        if is_daily and kept and not (kept.cron or re.search(f"{times.CLOCK}|{times.HALF}", respelled(target))):
            raise JobError(ONLY_A_DAY)
        if limit and ";" in when.cron and re.match(moves.OWN_HOUR, target):  # the end would be that of all its days
            raise JobError(ONLY_FOR_GOOD)
        if old and when.cron and not delay and not without(NO_START, respelled(target)):
            when = replace(when, due=moves.still_put_off(now, when.cron, old).due or when.due)
    if not limit:
        return replace(when, until=old.until if old and when.cron else None)
    if re.fullmatch(FOR_EVER, limit):
        return replace(when, until=math.inf)
    try:
        end = _instant(now, limit, when, old)
    except (ValueError, OverflowError, JobError):
        raise JobError(f"{limit!r} is not an end that I can read. {END_FORMS}") from None
    if when.cron:
        return replace(when, until=end)
    if end > _end_of_day(datetime.fromtimestamp(when.due or 0, now.tzinfo)):
        raise JobError('Only a repeat has an end. Give repeat too, such as "daily", or leave the end out.')
    return when


def _moved(now: datetime, delay: str, target: str, repeat: str, old: When) -> When | None:
    if repeat:
        keeps_its_day = _is_only_an_hour(target) and times.period_of(respelled(f"every {repeat}")) in moves.DAY_FIELDS
        is_a_move = not delay and (keeps_its_day or not target)
        return moves.on_the_same_days(now, f"{target} every {repeat}", old) if is_a_move else None
    day = without("starting", text := respelled(target))
    if day == text or re.search(f"every|{times.CLOCK}|{times.HALF}", text):
        return moves.on_the_same_days(now, target, old)
    if not old.cron:
        return moves.on_the_same_days(now, re.sub("^starting |开始$", "", target), old)
    try:  # a pause
        start = day_of(first_day(day), now, time())
        return replace(old, due=datetime.combine(start, time(), now.tzinfo).timestamp())
    except (ValueError, OverflowError):
        return None


def _is_only_an_hour(target: str) -> bool:
    return not without(f"{times.CLOCK}|{times.HALF}", respelled(target))


def _counted(match: re.Match[str]) -> str:
    """With "1 week" for "week"."""
    limit = re.sub(f"^(another )?(?={BARE_UNIT}$)", r"\g<1>1 ", match["limit"])
    return f"another {limit}" if "more" in match.groupdict() else limit


def _starting(day: str) -> str:
    return day and (f"starting {day}" if day.isascii() else f"{day}开始")


def _without(end: End, target: str, repeat: str) -> tuple[str, str]:
    """`end` was found in the two side by side."""
    if end.stop <= len(target):
        return end.cut_from(target).strip(" ,").lower(), repeat
    shift = len(target) + bool(target)
    rest = replace(end, start=max(end.start - shift, 0), stop=end.stop - shift, first="").cut_from(repeat)
    return f"{target} {end.first}".strip().lower(), rest.strip(" ,")


def _instant(now: datetime, limit: str, when: When, old: When | None) -> float:
    """A last day counts whole. A length is counted from the first firing, so that a week of a daily one is seven."""
    first = datetime.fromtimestamp(first_firing(now, when), now.tzinfo)
    if re.fullmatch(f"{TIMES}|{TIMES_ZH}", limit):
        as_days = re.sub(" [a-z]+$", " days", limit).replace("次", "天")
        return _after_so_many(first, when.cron, int(respelled(as_days).removesuffix("d")))
    gap = crons.shortest_gap(crons.checked(when.cron), now.timestamp()) if when.cron else DAY
    for alias, name in ALIASES.items():
        limit = re.sub(alias, name, limit)
    text = respelled(re.sub(f"(?<= ){grammar.HALF_DAY}s$", "days", without(MORE, limit)))
    if re.fullmatch(LENGTHS, text):
        if old and old.until and re.search(MORE, limit):
            return after(datetime.fromtimestamp(old.until, now.tzinfo), text).timestamp()
        over = after(first, text)
        return (over - timedelta(seconds=gap)).timestamp() if gap < DAY else _end_of_day(over - timedelta(days=1))
    has_hour = re.search(f"{times.CLOCK}|{times.HALF}", text)
    text = without(f"{times.CLOCK}|{times.HALF}", re.sub(times.OFFSET, "", text))
    if gap < DAY and has_hour:
        return times.read(now if text else max(now, first - timedelta(seconds=gap)), target=limit).due or 0
    if not text:
        raise ValueError("an hour, for a repeat that has only one")
    day = day_of(f"{text} last" if text in MONTHS else text, now, time.max)
    if day < first.date() and re.fullmatch(r"[a-z]+|\d+th", text):  # "from next Monday until Friday"
        day = day_of(text, first, time.max)
    return _end_of_day(datetime.combine(day, time(), now.tzinfo))


def _after_so_many(first: datetime, cron: str, count: int) -> float:
    """Where it can be, it is the end of a day, so that a move to a later hour keeps the last firing."""
    if not cron:
        return math.inf
    dues = crons.firings(crons.checked(cron), ZoneInfo(str(first.tzinfo)), first.timestamp() - 1)
    last, following = islice(dues, count - 1, count + 1)
    midnight = _end_of_day(datetime.fromtimestamp(last, first.tzinfo))
    return midnight if following > midnight else last


def _end_of_day(moment: datetime) -> float:
    return datetime.combine(moment, LAST_SECOND, moment.tzinfo).timestamp()
