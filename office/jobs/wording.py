"""Times and jobs in a person's own words: their zone and their language."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from office.chat.people import Person
from office.core.text import shorten
from office.core.words import Language, Phrase
from office.jobs.records import LAST_SECOND, Job

NEAR_DAYS = {-1: Phrase("yesterday", "昨天"), 0: Phrase("today", "今天"), 1: Phrase("tomorrow", "明天")}
DATE = Phrase("{weekday} {day.day} {day:%b}", "{day.month}月{day.day}日（{weekday}）")
WITH_YEAR = Phrase("{date} {year}", "{year}年{date}")
AT = Phrase("{day} at {time:%H:%M}", "{day} {time:%H:%M}")
FROM_SUNDAY = [
    Phrase(en, f"周{zh}")
    for en, zh in zip(("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"), "日一二三四五六", strict=True)
]
RULES = {
    r"\* \* \*": Phrase("every day", "每天"),
    r"\* \* (?:1-5|mon-fri)": Phrase("every weekday", "每个工作日"),
    r"\* \* (?P<weekdays>[0-7](?:,[0-7])*)": Phrase("every {weekdays}", "每{weekdays}"),
    r"(?P<day>\d+) \* \*(?:;\d+ \d+ l 2 \*)?": Phrase("monthly on day {day}", "每月 {day} 日"),
    r"l \* \*": Phrase("on the last day of each month", "每月最后一天"),
    r"\d+ \d+ \*": Phrase("every year", "每年"),
}
RHYTHMS = {
    r"(?:\*|\d+-59)/(\d+) \* \* \* \*": Phrase("every {count} minutes", "每 {count} 分钟"),
    r"(\d+) \* \* \* \*": Phrase("every hour", "每小时"),
}
SEVERAL = Phrase("{days}, {count:time|times} from {first} to {last}", "{days} {first} 至 {last} 共 {count} 次")
OWN_HOUR = Phrase("{days} at {time}", "{days} {time}")
AND = Phrase(" and ", "、")
BY_CRON = Phrase("repeats by `{cron}`", "按 `{cron}` 重复")
UNTIL = Phrase("{rule} until {end}", "{rule}，到{end}为止")
RECURRING = Phrase("{rule}, next {next}", "{rule}，下次：{next}")
HELD = Phrase("{rule}, held from {next}", "{rule}，自{next} 起暂停")
REMINDER = Phrase("Reminder #{id} “{name}”: {when}", "提醒 #{id}「{name}」：{when}")
TASK = Phrase("Task #{id} “{name}”: {when}", "任务 #{id}「{name}」：{when}")
STATES = {
    "running": Phrase(" (running now)", "（正在执行）"),
    "paused": Phrase(" (paused until you write)", "（已暂停，收到你的消息后恢复）"),
    "blocked": Phrase(" (waiting for a working API key)", "（等待可用的 API 密钥）"),
}
RETRYING = Phrase(" (it failed, and will be tried again)", "（执行失败，稍后重试）")


def moment(instant: float, person: Person, now: float) -> str:
    return _moment(person.local(instant), person.local(now), person.language)


def line(job: Job, person: Person, now: float, *, held: bool = False) -> str:
    """One that is `held` will not fire, whatever its state."""
    language, when = person.language, moment(job.due, person, now)
    if job.cron:
        when = (HELD if held else RECURRING)(language, rule=repeat(job, language, now), next=when)
    state = STATES.get(job.state, RETRYING if job.attempts else None)
    text = (TASK if job.task else REMINDER)(language, id=job.id, name=job.name, when=when)
    return text + (state(language) if state and not held else "")


def listing(jobs: list[Job], person: Person, now: float, *, held: bool = False) -> str:
    lines = []
    for job in jobs:
        words = shorten(job.message, 100)
        lines.append(f"- {line(job, person, now, held=held)}" + ("" if words == job.name else f" · {words}"))
    return "\n".join(lines)


def repeat(job: Job, language: Language, now: float) -> str:
    """Of a recurring job, with its end."""
    if job.until is None:
        return rule(job.cron, language)
    end, today = (datetime.fromtimestamp(instant, ZoneInfo(job.zone)) for instant in (job.until, now))
    told = _day if end.time() == LAST_SECOND else _moment
    return UNTIL(language, rule=rule(job.cron, language), end=told(end, today, language))


def rule(cron: str, language: Language) -> str:
    for pattern, phrase in RULES.items():
        if match := re.fullmatch(rf"\d+ \d+ {pattern}", cron):
            parts = match.groupdict()
            names = [FROM_SUNDAY[int(day) % 7](language) for day in re.findall(r"\d", parts.get("weekdays", ""))]
            return phrase(language, day=parts.get("day"), weekdays="/".join(names))
    for pattern, phrase in RHYTHMS.items():
        if match := re.fullmatch(pattern, cron):
            return phrase(language, count=match[1])
    lists = re.findall(r"(?:^|;)(\d+) (\d+(?:,\d+)*) (\* \* (?:\*|1-5|[0-7](?:,[0-7])*))(?=;|$)", cron)
    if len(lists) <= cron.count(";"):
        return BY_CRON(language, cron=cron)
    if len(days := {days for _, _, days in lists}) == 1:
        clocks = {f"{int(hour):02}:{int(minute):02}" for minute, hours, _ in lists for hour in hours.split(",")}
        on = rule(f"0 0 {days.pop()}", language)
        return SEVERAL(language, days=on, count=len(clocks), first=min(clocks), last=max(clocks))
    return AND(language).join(
        OWN_HOUR(language, days=rule(f"0 0 {on}", language), time=f"{int(hour):02}:{int(minute):02}")
        for minute, hours, on in lists
        for hour in hours.split(",")
    )


def _moment(then: datetime, today: datetime, language: Language) -> str:
    return AT(language, day=_day(then, today, language), time=then)


def _day(then: datetime, today: datetime, language: Language) -> str:
    if near := NEAR_DAYS.get((then.date() - today.date()).days):
        return near(language)
    day = DATE(language, day=then, weekday=FROM_SUNDAY[then.isoweekday() % 7](language))
    return day if then.year == today.year else WITH_YEAR(language, date=day, year=then.year)
