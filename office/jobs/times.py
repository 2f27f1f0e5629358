"""Reads the `schedule` tool's times as models really write them, in English and Chinese."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from office.core.clock import DAY, HOUR, MINUTE
from office.jobs.records import JobError

NOTHING = ("", "0", "none", "null", "no", "false", "never", "once", "one-time", "n/a", "不重复", "一次")
UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY, "秒": 1, "分": MINUTE, "小": HOUR, "天": DAY}
UNITS |= {"周": 7 * DAY}
UNIT = r"s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?|秒钟?|分钟?|小时|天|周"
AMOUNT = rf"(\d+(?:\.\d+)?) *个?({UNIT})"
NUMERAL = (
    r"(?<![周期拜])[零一二两三四五六七八九十]+(?=[点时分秒天月日号个小]|周[之以]?后)"
    r"|(?<=点)[零一二三四五六七八九十]{2,}"
)
UP_TO_SUNDAY = r"(?:周|星期|礼拜)[一二三四五六、和]+日"
"""In 周五六日 the 六日 is two weekdays, and not the sixth of the month."""
DIGITS = str.maketrans("零一二两三四五六七八九", "01223456789")
DAYS_AHEAD = {"day after tomorrow": 2, "tomorrow": 1, "today": 0, "tonight": 0, "大后天": 3, "后天": 2}
DAYS_AHEAD |= {"明天": 1, "明早": 1, "明晚": 1, "今天": 0, "今晚": 0, "今夜": 0}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?days?)?\b|(?:周|星期|礼拜)([一二三四五六日天])"
CLOCK = (
    r"(?<![\d/.-])(\d{1,2})"
    r"(?:[:点时](\d\d?)?[分钟整]?(?::(\d\d)(?:\.\d+)?)?|\.(\d\d)(?![\d.])| o'clock|(?= ?[ap]\.?m\b))"
)
RESPELLINGS = {
    r"(?<=\d)t(?=\d)": " ",
    r"(?:12(?::00)? ?(?:am )?)?\bmidnight": "12:00 night",
    r"(?:12(?::00)? )?\bnoon": "12:00",
    r"(?:^(?=\d+(?:$| in the| at night))|\bat )(\d\d?)(?= (?!o'clock)\D|$)": r"\1 o'clock",
    "点一刻": "点15",
    "点半": "点30",
    "点三刻": "点45",
}
OFFSET = r"(?<=\d) ?(z|utc|gmt|(?:utc|gmt)?[+-]\d\d:?\d\d)$"
MORNING = r"(?<![a-z])a\.?m\b\.?|morning|上午|早[上晨]?|凌晨"
PM = r"(?<![a-z])p\.?m\b\.?"
NIGHT = r"night|(?<!傍)晚上?|[半深午]?夜[里间]?"
AFTERNOON = rf"{PM}|afternoon|evening|下午|中午|傍晚|{NIGHT}"
DAWN = 6
REPEATS = {
    "weekdays": r"week ?days?|work ?days?|business days?|mon(day)? ?(-|to|through) ?fri(day)?|个?工作日",
    "weekends": r"weekends?|周末",
    "hourly": r"hour(ly)?|个?小时",
    "daily": r"daily|day|morning|afternoon|evening|night(ly)?|[天日]|[早晚]上?",
    "weekly": r"week(ly)?|周|个?星期",
    "monthly": r"month(ly)?|个?月",
    "yearly": r"year(ly)?|annually|年",
}
EVERY = (
    rf"(?:every|each) (?:{AMOUNT}\b|\w+(?:(?:,|,? and) (?:{WEEKDAY}))*)|\b(?:dai|night|week|month|year)ly"
    r"|\b(?:week|mon|tues|wednes|thurs|fri|satur|sun)days|weekends"
    r"|每个?(?:工作日|周末|(?:周|星期|礼拜)[一二三四五六日天、和周]*|[天日早晚月年])上?"
)
LOOSE = r"(?:morning|afternoon|evening|night|week|[早晚周期])(?:ly|上)?$"
"""A repeat in `target_time` that leaves the days open, for `repeat` to choose."""
TIME_FORMS = 'Write target_time as "HH:MM" or "YYYY-MM-DD HH:MM".'
REPEAT_FORMS = 'repeat is daily, weekdays, weekly, monthly, days such as "mon,thu", or a gap such as "2 hours".'


@dataclass(frozen=True)
class When:
    due: float | None = None
    """Of a one-shot, or the earliest first firing of a recurring job."""
    cron: str = ""


def read(now: datetime, delay: str = "", target: str = "", repeat: str = "", cron: str = "") -> When:
    """`now` is in the person's zone. Raises JobError."""
    delay, target, repeat, cron = (_plain(text) for text in (delay, target, repeat, cron))
    if cron:
        return When(cron=cron)
    if every := re.search(EVERY, target):  # the whole phrase was put in target_time
        repeat = repeat if repeat and re.search(LOOSE, every[0]) else every[0]
        target = target.replace(every[0], " ").strip()
    half = re.search(f"{MORNING}|{AFTERNOON}", every[0] if every else repeat)
    if half and re.fullmatch(r"(at )?[\d:点半]+( o'clock)?", target):  # "every evening" makes 8:00 the later one
        target = f"at {target} {half[0]}"
    if repeat and (rhythm := _rhythm(repeat, target, now)):
        return rhythm
    if not (delay or target):
        raise JobError('Say when: delay_seconds for "in 5 minutes", or target_time for a time of day.')
    if _kind(repeat) == "daily" and _weekdays(target):
        raise JobError("repeat is daily, but target_time names one weekday. Leave repeat out, or make it weekly.")
    moment = _moment(now, delay, target, recurring=bool(repeat))
    if repeat and _kind(repeat) != "daily" and moment.hour < DAWN and re.search(NIGHT, target):
        raise JobError(f"That is after midnight, so give the days on which it really falls. {TIME_FORMS}")
    return When(moment.timestamp(), _calendar(repeat, moment) if repeat else "")


def on_the_same_days(now: datetime, target: str, old: When) -> When | None:
    """Where a job goes that is moved to a bare time of day, as in "make it 4". None if `target` says more than that."""
    text = _respelled(_plain(target))
    if old.due is None or not re.search(CLOCK, text) or re.search(f"{EVERY}|this", text):
        return None
    (clock, day), was = _clock(text), datetime.fromtimestamp(old.due, now.tzinfo)
    if day:
        return None
    if _is_vague(text) and clock.hour < 12 <= was.hour and abs(clock.hour + 12 - was.hour) < abs(clock.hour - was.hour):
        clock = clock.replace(hour=clock.hour + 12)
    if old.cron:
        return When(cron=re.sub(r"(^|;)[^ ;]+ [^ ;]+", rf"\g<1>{clock.minute} {clock.hour}", old.cron))
    moment = datetime.combine(was, clock, now.tzinfo)
    return When(moment.timestamp()) if moment > now else None


def _respelled(text: str) -> str:
    for spelling, plain in RESPELLINGS.items():
        text = re.sub(spelling, plain, text)
    return text


def _plain(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if len(plain) > 200:
        raise JobError(f"That is too long for a time. {TIME_FORMS}")
    return "" if plain in NOTHING else re.sub(f"({UP_TO_SUNDAY})|{NUMERAL}", _digits, plain)


def _digits(numeral: re.Match[str]) -> str:
    if weekdays := numeral[1]:
        return weekdays
    tens, ten, ones = numeral[0].translate(DIGITS).rpartition("十")
    return f"{tens or 1}{ones or 0}" if ten else ones


def _moment(now: datetime, delay: str, target: str, recurring: bool) -> datetime:
    """Small models often add a made-up delay to a right target, so a delay beside one only supplies its seconds."""
    seconds = float(delay) if re.fullmatch(r"-?\d+(\.\d+)?", delay) else _duration(delay)
    if target:
        moment = _target(now, target, recurring)
        if recurring or seconds is None or abs(now.timestamp() + seconds - moment.timestamp()) > MINUTE:
            return moment
    if seconds is None:
        raise JobError(f"delay_seconds is {delay!r}. Give a number of seconds, such as 120 for two minutes.")
    return _later(now, seconds)


def _later(now: datetime, seconds: float) -> datetime:
    if abs(seconds) > 36500 * DAY:
        raise JobError("That is more than 100 years away. delay_seconds is in seconds.")
    return datetime.fromtimestamp(now.timestamp() + seconds, now.tzinfo)


def _duration(text: str) -> float | None:
    text = re.sub(r"\ban? ", "1 ", re.sub("half an hour|半个?小时", "30m", text.replace("个半小时", "h30m")))
    rest = re.sub(r"\b(?:in|after|and|from|now|later|pt)\b|[之以]?后|[+, ]", "", re.sub(AMOUNT, " ", text))
    amounts = re.findall(AMOUNT, text)
    return sum(float(count) * UNITS[unit[0]] for count, unit in amounts) if amounts and not rest else None


def _target(now: datetime, written: str, recurring: bool) -> datetime:
    if (seconds := _duration(written)) is not None:
        later = _later(now, seconds)
        in_days = seconds % DAY == 0 and re.search(r"\d ?[dw]|day|week|[天周]", written)
        return now + timedelta(seconds=seconds) if in_days else later  # whole days keep the time on the wall
    text, zone = _respelled(written), now.tzinfo
    try:
        span = re.search(r"(?<![\dt:])(\d\d?):\d\d ?-(\d\d):\d\d$", written)
        if (span and int(span[1]) <= int(span[2])) or re.match(r"in \d+[:.]\d", written):
            raise ValueError("a length of time")
        if offset := re.search(OFFSET, text):
            zone = datetime.strptime(offset[1].lstrip("utcgmz") or "Z", "%z").tzinfo
            text = text[: offset.start()]
        text = text.replace(str(now.tzinfo).lower(), "")
        clock, rest = _clock(text)
        moment = datetime.combine(_day(rest, now, clock), clock, zone)
        if clock.hour < DAWN and re.search(NIGHT, text):  # a night belongs to the day on which it began
            moment += timedelta(days=moment <= now or moment.date() != now.date())
        elif not rest and not recurring and now.timestamp() - moment.timestamp() >= HOUR:
            # A bare time that is long past means the next one. One that has just passed is more likely a slip.
            tonight = _is_vague(text) and 0 < clock.hour < 12 and moment + timedelta(hours=12) > now
            moment += timedelta(hours=12 if tonight else 24)
        return moment if zone is now.tzinfo else moment.astimezone(now.tzinfo)
    except (ValueError, OverflowError):
        raise JobError(f"target_time {written!r} is not a date and time that I can read. {TIME_FORMS}") from None


def _clock(text: str) -> tuple[time, str]:
    """The time of day, and the words that are left for the date."""
    match = re.search(CLOCK, text)
    if match is None:
        raise JobError(f"target_time {text!r} has no time of day. {TIME_FORMS}")
    rest = f"{text[: match.start()]} {text[match.end() :]}"
    for word, days in DAYS_AHEAD.items():
        rest = rest.replace(word, f" +{days} ")
    rest = re.sub(rf"{AFTERNOON}|{MORNING}|\b(?:at|on|in|the|this|of)\b|,", " ", rest)
    return time(_hour(int(match[1]), text), int(match[2] or match[4] or 0), int(match[3] or 0)), " ".join(rest.split())


def _hour(hour: int, text: str) -> int:
    """On the 24-hour clock."""
    if re.search(MORNING, text):
        return 0 if hour == 12 and "上午" not in text else hour
    if re.search(NIGHT, text) and (hour == 12 or (hour < 5 and not re.search(PM, text))):
        return hour % 12
    if re.search(AFTERNOON, text):
        return hour + 12 if hour < (10 if "中午" in text else 12) else hour
    return hour + 12 if _is_vague(text) and 0 < hour < DAWN else hour


def _is_vague(text: str) -> bool:
    """Whether it is said like "at 3" or "三点", which do not tell the half of the day. "3:00" does."""
    return not re.search(rf"\d[:.]\d|{MORNING}|{AFTERNOON}", text)


def _day(text: str, now: datetime, clock: time) -> date:
    today, passed = now.date(), clock <= now.time()
    if ahead := re.fullmatch(r"\+(\d)|(\d+) ?(?:days?|天后)", text):
        return today + timedelta(days=int(ahead[1] or ahead[2]))
    rest, weekdays = re.sub(rf"{WEEKDAY}|next|[下本这]个?", "", text).strip(), _weekdays(text)
    if len(weekdays) > 1:
        raise JobError(f"target_time takes one day. {REPEAT_FORMS}")
    if weekdays and not rest:
        days = weekdays[0] - today.weekday()
        if "下" in text:
            return today + timedelta(days=days + 7 * text.count("下"))
        return today + timedelta(days=days % 7 or (7 if passed or "next" in text else 0))
    day = _date(rest, today, passed) if text else today
    if weekdays and weekdays[0] != day.weekday():
        raise JobError(f"{day} is a {day:%A}, and today is {today:%A} {today}. Give the weekday or the date, not both.")
    return day


def _date(text: str, today: date, passed: bool) -> date:
    """The next one that fits, where the month or the year is left out."""
    from dateutil import parser

    if nth := re.fullmatch(r"([012]?[1-9]|[123]0|31)(?:st|nd|rd|th|[日号])?", text):
        return next(day for ahead in range(passed, 63) if (day := today + timedelta(ahead)).day == int(nth[1]))
    text = re.sub(
        r"(\d+)月", lambda month: f" {date(2000, int(month[1]), 1):%b} ", re.sub("[年日号]", " ", text)
    ).strip()
    if len(re.findall(r"(?i)[a-z]{3,}|\d\d?", re.sub(r"\b\d{4}\b", "", text))) < 2:
        raise ValueError("no day, or no month")
    default, orders = datetime.combine(today, time()), (False, not text[:4].isdigit())
    parsed = {parser.parse(text, default=default, dayfirst=first, ignoretz=True) for first in orders}
    if any(reading.time() != time() for reading in parsed):
        raise ValueError("a second time of day")
    readings = {reading.date() for reading in parsed}
    if len(readings) > 1:
        raise JobError(f"The date {text!r} could be day first or month first. {TIME_FORMS}")
    day = readings.pop()
    return day.replace(year=day.year + 1) if day < today and not re.search(r"\d{4}", text) else day


def _weekdays(text: str) -> list[int]:
    text = re.sub(r"(?<=[一二三四五六])[、,和]?(?=[一二三四五六日])", "周", text)
    return [
        WEEKDAYS.index(english) if english else min("一二三四五六日天".index(chinese), 6)
        for english, chinese in re.findall(WEEKDAY, text)
    ]


def _kind(repeat: str) -> str:
    bare = re.sub(r"^(?:every ?|each |on |每)", "", repeat)
    return next((kind for kind, spelling in REPEATS.items() if re.fullmatch(spelling, bare)), bare)


def _rhythm(repeat: str, target: str, now: datetime) -> When | None:
    """For a repeat within the day, which starts at `target`, or for one that is an expression already."""
    if re.fullmatch(r"[\d*]\S*( \S+){4}", repeat) and "*" in repeat:
        return When(cron=repeat)
    seconds = HOUR if _kind(repeat) == "hourly" else _duration(_kind(repeat))
    if seconds is None:
        return None
    start = _target(now, target, recurring=True) if target else now
    if seconds >= HOUR and seconds % HOUR == 0 and DAY % seconds == 0:
        hours = range(start.hour % int(seconds // HOUR), 24, int(seconds // HOUR))
        hour = "*" if seconds == HOUR else ",".join(map(str, hours))
        return When(start.timestamp(), f"{start.minute} {hour} * * *")
    if seconds >= MINUTE and seconds % MINUTE == 0 and HOUR % seconds == 0:
        step = int(seconds // MINUTE)
        minutes = f"{start.minute % step}-59" if target and start.minute % step else "*"
        return When(start.timestamp(), f"{minutes}/{step} * * * *")
    raise JobError(f"A gap of {repeat!r} must be whole minutes that divide an hour, or hours that divide a day.")


def _calendar(repeat: str, first: datetime) -> str:
    at, kind = f"{first.minute} {first.hour}", _kind(repeat)
    if kind == "monthly" and first.day > 28:  # a month that is too short gets its last day
        return f"{at} l * *" if first.day == 31 else f"{at} {first.day} * *;{at} l 2 *"
    days = {
        "daily": "* * *",
        "weekdays": "* * 1-5",
        "weekends": "* * 0,6",
        "weekly": f"* * {first.isoweekday() % 7}",
        "monthly": f"{first.day} * *",
        "yearly": "l 2 *" if (first.month, first.day) == (2, 29) else f"{first.day} {first.month} *",
    }
    if kind in days:
        return f"{at} {days[kind]}"
    weekdays = sorted({(day + 1) % 7 for day in _weekdays(kind)})
    if not weekdays or re.sub(rf"{WEEKDAY}|weekly|\b(?:on|and)\b|[一二三四五六日、和,/& ]", "", kind):
        raise JobError(f"I cannot read repeat {repeat!r}. {REPEAT_FORMS} For anything else use cron_expr.")
    return f"{at} * * {','.join(map(str, weekdays))}"
