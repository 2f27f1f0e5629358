"""Times, repeats, cron expressions and dates: a known moment is spelt in some way, and must be read back."""

import calendar
from datetime import UTC, date, datetime, time, timedelta
from email.utils import format_datetime
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from hypothesis import assume, given
from hypothesis import strategies as st

import tools_video
from office.core.zones import find_zone
from office.jobs import cron, moves, times
from office.jobs.phrases import phrases
from office.jobs.records import JobError
from office.recall.dates import mentions
from office.recall.dating import resolve
from office.web.client import retry_after
from tests.properties.strategies import TEXT, soup

ZONE_NAMES = ["Europe/Berlin", "America/New_York", "Asia/Shanghai", "Asia/Kathmandu", "Australia/Sydney", "UTC"]
ZONES = st.sampled_from(ZONE_NAMES).map(ZoneInfo)
DAYS = st.dates(date(2026, 1, 1), date(2029, 12, 31))
CLOCKS = st.builds(time, st.integers(0, 23), st.integers(0, 59))
NOWS = st.builds(datetime.combine, DAYS, CLOCKS, ZONES)
WEEKDAYS_ZH = "一二三四五六日"


def chinese(number):
    tens, ones = divmod(number, 10)
    digits = "零一二三四五六七八九"
    return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + (digits[ones] if ones or not tens else "")


def english_clocks(clock):
    twelve, half = clock.hour % 12 or 12, "am" if clock.hour < 12 else "pm"
    return [
        f"{clock:%H:%M}",
        f"{clock.hour}:{clock:%M}:00",
        f"{twelve}:{clock:%M} {half}",
        f"{twelve}.{clock:%M}{half}",
    ]


def chinese_clocks(clock):
    half = ["凌晨", "上午", "下午", "晚上"][clock.hour // 6]
    hour = clock.hour - 12 if clock.hour > 12 else clock.hour
    return [f"{clock:%H：%M}", f"{half}{hour}点{clock.minute}分", f"{half}{chinese(hour)}点{chinese(clock.minute)}分"]


def spellings(today, day, clock):
    ahead, weeks = (day - today).days, (day - today + timedelta(today.weekday())).days // 7
    english = [f"{day}", f"{day:%Y/%m/%d}", f"{day.day} {day:%B %Y}", f"{day:%a %b} {day.day}", f"{day:%B} {day.day},"]
    english += {1: ["tomorrow"], 2: ["the day after tomorrow"]}.get(ahead, []) + [f"{day:%A}"] * (ahead < 7)
    zh = [f"{day.year}年{day.month}月{day.day}日", f"{chinese(day.month)}月{chinese(day.day)}号"]
    zh += {1: ["明天"], 2: ["后天"], 3: ["大后天"]}.get(ahead, []) + [f"下周{WEEKDAYS_ZH[day.weekday()]}"] * (
        weeks == 1
    )
    for when in english:
        for at in english_clocks(clock):
            yield from (f"{when} {at}", f"{when} at {at}", f"{at} on {when}")
    yield from (when + at for when in zh for at in chinese_clocks(clock))


@given(NOWS, st.integers(1, 14) | st.integers(1, 300), CLOCKS, st.data())
def test_a_day_and_a_time_are_read_back_from_each_spelling(now, ahead, clock, data):
    day = now.date() + timedelta(ahead)
    written = data.draw(st.sampled_from(list(spellings(now.date(), day, clock))))
    assert times.read(now, target=written).due == datetime.combine(day, clock, now.tzinfo).timestamp()


@given(NOWS, st.integers(1, 14) | st.integers(1, 300), CLOCKS, st.data())
def test_a_day_and_a_time_are_found_whole_in_a_message(now, ahead, clock, data):
    day = now.date() + timedelta(ahead)
    written = data.draw(st.sampled_from(list(spellings(now.date(), day, clock))))
    message = f"Remind me {written} to buy 2 eggs" if written.isascii() else f"{written}提醒我快一点买两个鸡蛋"
    [phrase] = phrases(message, now)
    assert times.read(now, target=phrase).due == datetime.combine(day, clock, now.tzinfo).timestamp()


@given(NOWS, NOWS)
def test_a_time_with_an_offset_is_that_instant_in_any_zone(now, meant):
    assert times.read(now, target=meant.isoformat()).due == meant.timestamp()


@given(NOWS, CLOCKS)
def test_a_bare_time_is_the_next_one_unless_it_has_only_just_passed(now, clock):
    due = times.read(now, target=f"{clock:%H:%M}").due
    days = [datetime.combine(now.date() + timedelta(ahead), clock, now.tzinfo).timestamp() for ahead in (0, 1)]
    assert due == next(instant for instant in days if instant > now.timestamp() - 3600)


@given(NOWS, st.integers(1, 23), st.integers(1, 59), st.data())
def test_a_length_of_time_is_elapsed_time_however_it_is_spelt(now, hours, minutes, data):
    forms = [f"{hours}h{minutes}m", f"in {hours} hours and {minutes} minutes", f"{hours} hrs {minutes} min from now"]
    forms += [
        f"{hours}个小时{minutes}分钟后",
        f"{chinese(hours)}小时{chinese(minutes)}分钟以后",
        f"PT{hours}H{minutes}M",
    ]
    asked = {data.draw(st.sampled_from(["delay", "target"])): data.draw(st.sampled_from(forms))}
    assert times.read(now, **asked).due == now.timestamp() + 3600 * hours + 60 * minutes


@given(NOWS, st.sets(st.integers(0, 6), min_size=1), CLOCKS, st.data())
def test_a_repeat_on_weekdays_fires_on_those_days_and_no_others(now, weekdays, clock, data):
    days, at = sorted(weekdays), f"{clock:%H:%M}"
    names, zh = [calendar.day_name[day] for day in days], [WEEKDAYS_ZH[day] for day in days]
    forms = [{"target": at, "repeat": ",".join(name[:3] for name in names)}, {"target": f"每周{'、'.join(zh)} {at}"}]
    forms += [{"target": f"every {' and '.join(names)} at {at}"}, {"target": at, "repeat": f"每周{''.join(zh)}"}]
    expression = cron.checked(times.read(now, **data.draw(st.sampled_from(forms))).cron)
    week = islice(cron.firings(expression, ZoneInfo("UTC"), now.timestamp()), len(days))
    fired = [datetime.fromtimestamp(instant, UTC) for instant in week]
    assert sorted((moment.weekday(), moment.time()) for moment in fired) == [(day, clock) for day in days]


@given(NOWS, st.sampled_from([1, 5, 15, 20, 30, 60, 120, 180, 480, 720]), CLOCKS)
def test_a_gap_keeps_its_length_and_its_starting_point(now, minutes, clock):
    now = now.replace(tzinfo=ZoneInfo("UTC"))
    when = times.read(now, target=f"{clock:%H:%M}", repeat=f"every {minutes} minutes")
    fired = list(islice(cron.firings(cron.checked(when.cron), now.tzinfo, when.due - 1), 4))
    assert fired == [when.due + 60 * minutes * step for step in range(4)]


TIME_SOUP = soup(
    *("8", "30", "0", "29", "2026", "99999", "٣", "²", ":", "-", "/", ".", " ", "t", "z", "+", "*", "pm", "h", "in "),
    *("mon", "feb ", "every ", "night", "at ", "月", "点", "十", "半", "下周", "天后", "每", "号"),
    most=8,
)


@given(NOWS, TIME_SOUP, TIME_SOUP, TIME_SOUP)
def test_any_text_gives_a_time_or_a_clear_error(now, delay, target, repeat):
    for asked in ({"delay": delay}, {"target": target}, {"target": f"{target} 8:30"}, {"repeat": repeat}):
        try:
            when = times.read(now, **asked)
        except JobError as error:
            assert str(error).endswith(".")
        else:
            assert when.due is not None or when.cron


MESSAGE_SOUP = soup(
    *(
        "at 8 ",
        "9",
        "pm ",
        "tomorrow ",
        "every ",
        "Friday ",
        "night ",
        "and ",
        "an hour ",
        "later ",
        "before ",
        "move ",
    ),
    *(
        "to ",
        "the 31st ",
        "month ",
        "except ",
        "wake me ",
        "\n",
        ", ",
        "İ",
        "明早",
        "每",
        "周五",
        "三点",
        "半",
        "提前",
        "0天",
    ),
    most=10,
)


@given(NOWS, MESSAGE_SOUP | TIME_SOUP | TEXT, st.sampled_from(["", "0 9 * * 1", "*/5 * * * *"]))
def test_any_message_gives_phrases_that_move_a_job_or_are_clearly_refused(now, text, expression):
    for phrase in phrases(text, now):
        try:
            when = moves.on_the_same_days(now, phrase, times.When(now.timestamp() + 3600, expression))
            when = when or times.read(now, target=phrase)
        except JobError as error:
            assert str(error).endswith(".")
        else:
            assert cron.checked(when.cron) if when.cron else when.due


CRON_FIELD = st.just("*") | soup("*", "?", "/", "-", ",", "#", "0", "1", "5", "7", "31", "l", "w", "fri", "feb", most=3)


@given(st.lists(CRON_FIELD, min_size=5, max_size=6).map(" ".join), NOWS)
def test_a_cron_expression_is_refused_clearly_or_keeps_firing(written, now):
    try:
        expression = cron.checked(written)
    except JobError as error:
        assert "cron_expr" in str(error)
    else:
        assert cron.checked(expression) == expression
        fired = [now.timestamp(), *islice(cron.firings(expression, now.tzinfo, now.timestamp()), 3)]
        assert all(earlier < later for earlier, later in pairwise(fired))


def days_in(text, today):
    return [(mention.period.first, mention.period.last) for mention in mentions(text, today)]


@given(DAYS, st.dates(date(1900, 1, 1), date(2099, 12, 31)))
def test_a_written_date_is_found_in_a_sentence_and_left_as_it_is(today, day):
    forms = [f"{day}", f"{day.day} {day:%B %Y}", f"{day:%b} {day.day}, {day.year}", f"{day.day}th of {day:%B, %Y}"]
    sentences = [f"We met on {form} at home." for form in forms] + [f"我们{day.year}年{day.month}月{day.day}日见过"]
    for sentence in sentences:
        assert (days_in(sentence, today), resolve(sentence, today)) == ([(day, day)], sentence)


@given(DAYS, st.integers(1, 99))
def test_a_count_of_days_is_that_many_days(today, count):
    before, after = today - timedelta(count), today + timedelta(count)
    due = f"due in {count} days"
    assert resolve(f"Moved {count} days ago, {due}.", today) == f"Moved {before}, {due} ({after})."
    for number in (count, chinese(count)):
        assert resolve(f"他{number}天前搬家，{number}天后到期", today) == f"他{before}搬家，{number}天后（{after}）到期"


@given(DAYS, st.integers(0, 6))
def test_a_weekday_is_the_nearest_one_in_english_and_that_of_its_week_in_chinese(today, weekday):
    def such(days):
        return next(day for ahead in days if (day := today + timedelta(ahead)).weekday() == weekday)

    name, monday = calendar.day_name[weekday], -today.weekday()
    assert resolve(f"last {name}; next {name}", today) == f"{such(range(-7, 0))}; {such(range(1, 8))}"
    for step, weeks in (("上", -1), ("这", 0), ("下", 1), ("下下", 2), ("上上", -2)):
        assert resolve(f"{step}周{WEEKDAYS_ZH[weekday]}", today) == str(such(range(monday + 7 * weeks, 99)))


DATE_SOUP = soup(
    *("last ", "next ", "in ", "May", " ", "31", "2023", "-", "3", " days", " ago", "week", "Friday", "today", ", "),
    *("年", "月", "日", "十", "三", "天", "前", "后", "下", "周", "末", "K", "ſ"),
)


@given(DAYS, DATE_SOUP)
def test_dates_never_overlap_and_the_text_between_them_is_kept(today, text):
    found = mentions(text, today)
    assert all(one.end <= other.start for one, other in pairwise(found))
    assert all(mention.period.first <= mention.period.last for mention in found)
    relative = [mention for mention in found if mention.relative]
    resolved, end = resolve(text, today), 0
    for mention in relative:
        words, between = text[mention.start : mention.end], text[end : mention.start]
        is_one_day = mention.period.first == mention.period.last
        assert between + words in resolved or (is_one_day and f"{between}{mention.period}" in resolved)
        end = mention.end
    assert resolved.endswith(text[end:])


@given(st.sampled_from(ZONE_NAMES), st.sampled_from([str.lower, str.upper, str.title]))
def test_a_zone_is_found_in_any_letter_case(name, respell):
    assume(name != respell(name))
    assert find_zone(respell(name).replace("_", " ")).key == name


@given(NOWS, st.integers(0, 10**6), TEXT | soup("Fri, ", "25 ", "Dec ", "2026 ", "9" * 12, "10:00 ", "+", "GMT", "e"))
def test_retry_after_is_read_as_seconds_or_as_a_date(now, seconds, rubbish):
    then = datetime.fromtimestamp(now.timestamp() + seconds, UTC)
    for written in (str(seconds), format_datetime(then, usegmt=True)):
        assert retry_after({"retry-after": written}, now.timestamp()) == seconds
    assert 0 <= (retry_after({"retry-after": rubbish}, now.timestamp()) or 0) < float("inf")


@given(st.integers(0, 36_000), st.sampled_from(["", ".5", ".25"]))
def test_a_place_in_a_video_is_the_same_in_seconds_and_on_a_clock(seconds, fraction):
    forms = ["{0}{1}", "{0}{1} s", "{0}{1}秒"]
    spelt = [form.format(seconds, fraction) for form in forms]
    spelt += [f"{seconds // 60}：{seconds % 60:02}{fraction}", f"{timedelta(seconds=seconds)}{fraction}"]
    assert set(map(tools_video._seconds, spelt)) == {float(f"{seconds}{fraction}")}
