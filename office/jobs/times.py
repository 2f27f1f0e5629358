"""Reads the `schedule` tool's times as models really write them, in English and Chinese."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from office.core.clock import DAY, HOUR, MINUTE
from office.jobs.records import JobError

NOTHING = ("", "0", "none", "null", "no", "false", "never", "once", "one-time", "n/a", "不重复", "一次")
UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY, "秒": 1, "分": MINUTE, "小": HOUR, "天": DAY}
UNIT = r"s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?|秒钟?|分钟?|小时|天"
AMOUNT = rf"(\d+(?:\.\d+)?) *个?({UNIT})"
NUMERAL = r"(?<![周期拜])[零一二两三四五六七八九十]+(?=[点时分秒天月日号个小])|(?<=点)[零一二三四五六七八九十]{2,}"
DIGITS = str.maketrans("零一二两三四五六七八九", "01223456789")
DAYS_AHEAD = {"day after tomorrow": 2, "tomorrow": 1, "today": 0, "tonight": 0, "大后天": 3, "后天": 2}
DAYS_AHEAD |= {"明天": 1, "明早": 1, "明晚": 1, "今天": 0, "今晚": 0}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?days?)?\b|(?:周|星期|礼拜)([一二三四五六日天])"
CLOCK = r"(?<![\d/.-])(\d{1,2})(?:[:点时](\d\d?|半)?分?(?::(\d\d)(?:\.\d+)?)?|\.(\d\d)(?![\d.])|(?= ?[ap]\.?m\b))"
OFFSET = r"(?<=\d) ?(z|utc|gmt|(?:utc|gmt)?[+-]\d\d:?\d\d)$"
AFTERNOON, MORNING = (
    r"(?<![a-z])p\.?m\b\.?|afternoon|evening|night|下午|中午|傍晚|晚上?",
    r"(?<![a-z])a\.?m\b\.?|morning|上午|早[上晨]?|凌晨",
)
REPEATS = {
    "weekdays": r"week ?days?|work ?days?|business days?|mon(day)? ?(-|to|through) ?fri(day)?|个?工作日",
    "weekends": r"weekends?|周末",
    "hourly": r"hour(ly)?|个?小时",
    "daily": r"daily|day|morning|evening|night(ly)?|[天日]",
    "weekly": r"week(ly)?|周|星期",
    "monthly": r"month(ly)?|个?月",
    "yearly": r"year(ly)?|annually|年",
}
EVERY = r"every (?:week)?day|daily|weekdays|every \w+day|每天|每个?工作日|每周[一二三四五六日]"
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
        repeat, target = every[0], target.replace(every[0], "").strip()
    if repeat and (rhythm := _rhythm(repeat, target, now)):
        return When(cron=rhythm)
    if not (delay or target):
        raise JobError('Say when: delay_seconds for "in 5 minutes", or target_time for a time of day.')
    moment = _moment(now, delay, target, recurring=bool(repeat))
    return When(moment.timestamp(), _calendar(repeat, moment) if repeat else "")


def _plain(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if len(plain) > 200:
        raise JobError(f"That is too long for a time. {TIME_FORMS}")
    return "" if plain in NOTHING else re.sub(NUMERAL, _digits, plain)


def _digits(numeral: re.Match[str]) -> str:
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
    text = re.sub(r"\ban? ", "1 ", text.replace("half an hour", "30m").replace("半小时", "30m"))
    rest = re.sub(r"\b(?:in|after|and|from|now|later|pt)\b|之?后|[+, ]", "", re.sub(AMOUNT, " ", text))
    amounts = re.findall(AMOUNT, text)
    return sum(float(count) * UNITS[unit[0]] for count, unit in amounts) if amounts and not rest else None


def _target(now: datetime, written: str, recurring: bool) -> datetime:
    if (seconds := _duration(written)) is not None:
        return _later(now, seconds)
    text = re.sub(r"(?<=\d)t(?=\d)", " ", written).replace("midnight", "0:00")
    text = re.sub(r"(?:12(?::00)? )?\bnoon", "12:00", re.sub(r"(?:^|\bat )(\d\d?)(?: o'clock)?$", r"\1:00", text))
    zone = now.tzinfo
    try:
        if offset := re.search(OFFSET, text):
            zone = datetime.strptime(offset[1].lstrip("utcgmz") or "Z", "%z").tzinfo
            text = text[: offset.start()]
        clock, rest = _clock(text.replace(str(now.tzinfo).lower(), ""))
        moment = datetime.combine(_day(rest, now, clock) or now.date(), clock, zone)
        # A bare time that is long past means tomorrow's. One that has just passed is more likely a slip.
        if not rest and not recurring and now.timestamp() - moment.timestamp() >= HOUR:
            moment += timedelta(days=1)
        return moment if zone is now.tzinfo else moment.astimezone(now.tzinfo)
    except (ValueError, OverflowError):
        raise JobError(f"target_time {written!r} is not a date and time that I can read. {TIME_FORMS}") from None


def _clock(text: str) -> tuple[time, str]:
    """The time of day, and the words that are left for the date."""
    match = re.search(CLOCK, text)
    if match is None:
        raise JobError(f"target_time {text!r} has no time of day. {TIME_FORMS}")
    hour, minute = int(match[1]), int((match[2] or match[4] or "0").replace("半", "30"))
    if hour == 12 and re.search(f"{MORNING}|night|晚", text):
        hour = 0 if re.search(MORNING, text) else 24
    elif 0 < hour < 12 and re.search(AFTERNOON, text) and not (hour == 11 and "中午" in text):
        hour += 12
    if (hour, minute) == (24, 0):
        raise JobError(f"Write midnight as 00:00 of the day that it begins. {TIME_FORMS}")
    rest = f"{text[: match.start()]} {text[match.end() :]}"
    for word, days in DAYS_AHEAD.items():
        rest = rest.replace(word, f" +{days} ")
    rest = re.sub(rf"{AFTERNOON}|{MORNING}|\b(?:at|on|in|the|this|every|of)\b|[,每]", " ", rest)
    return time(hour, minute, int(match[3] or 0)), " ".join(rest.split())


def _day(text: str, now: datetime, clock: time) -> date | None:
    from dateutil import parser

    today, passed = now.date(), clock <= now.time()
    if ahead := re.fullmatch(r"\+(\d)|(\d+) ?(?:days?|天后)", text):
        return today + timedelta(days=int(ahead[1] or ahead[2]))
    rest = re.sub(rf"{WEEKDAY}|next|[下本这]个?", "", text).strip()
    if not rest and (weekdays := _weekdays(text)):
        days = weekdays[0] - today.weekday()
        if "下" in text:
            return today + timedelta(days=days + 7)
        return today + timedelta(days=days % 7 or (7 if passed or "next" in text else 0))
    if not text:
        return None
    rest = re.sub(r"(\d+)月", lambda month: f" {date(2000, int(month[1]), 1):%b} ", re.sub("[年日号]", " ", rest))
    default, orders = datetime.combine(today, time()), (False, not rest.strip()[:4].isdigit())
    parsed = {parser.parse(rest, default=default, dayfirst=first, ignoretz=True) for first in orders}
    if any(reading.time() != time() for reading in parsed):
        raise ValueError("a second time of day")
    readings = {reading.date() for reading in parsed}
    if len(readings) > 1:
        raise JobError(f"The date {text!r} could be day first or month first. {TIME_FORMS}")
    day = readings.pop()
    return day.replace(year=day.year + 1) if day < today and not re.search(r"\d{4}", rest) else day


def _weekdays(text: str) -> list[int]:
    text = re.sub(r"(?<=[一二三四五六])[、,和]?(?=[一二三四五六日])", "周", text)
    return [
        WEEKDAYS.index(english) if english else min("一二三四五六日天".index(chinese), 6)
        for english, chinese in re.findall(WEEKDAY, text)
    ]


def _kind(repeat: str) -> str:
    bare = re.sub(r"^(?:every ?|each |on |每)", "", repeat)
    return next((kind for kind, spelling in REPEATS.items() if re.fullmatch(spelling, bare)), bare)


def _rhythm(repeat: str, target: str, now: datetime) -> str:
    """The expression for a repeat within the day, or for one that is an expression already."""
    if re.fullmatch(r"[\d*]\S*( \S+){4}", repeat) and "*" in repeat:
        return repeat
    seconds = HOUR if _kind(repeat) == "hourly" else _duration(_kind(repeat))
    if seconds is None:
        return ""
    start = _target(now, target, recurring=True) if target else now
    if seconds >= HOUR and seconds % HOUR == 0 and DAY % seconds == 0:
        hours = range(start.hour % int(seconds // HOUR), 24, int(seconds // HOUR))
        return f"{start.minute} {'*' if seconds == HOUR else ','.join(map(str, hours))} * * *"
    if seconds >= MINUTE and seconds % MINUTE == 0 and HOUR % seconds == 0:
        return f"*/{seconds // MINUTE:.0f} * * * *"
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
