"""The scheduler's firings against an independent cron library, over zones, expressions and downtime."""

from datetime import datetime
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

import pytest
from cronsim import CronSim
from hypothesis import given, settings
from hypothesis import strategies as st

from office.jobs import cron
from tests.harness import TestOffice, days, hours

CHANGES = {
    "Europe/Berlin": ["2026-03-29", "2026-10-25"],
    "America/New_York": ["2026-03-08", "2026-11-01"],
    "America/Santiago": ["2026-04-05", "2026-09-06"],  # at midnight
    "Africa/Cairo": ["2026-04-24", "2026-10-30"],
    "Australia/Sydney": ["2026-04-05", "2026-10-04"],
    "Asia/Shanghai": ["2026-12-31"],
    "Asia/Kathmandu": ["2028-02-29"],
}


@st.composite
def starts(draw):
    """A zone, and an instant shortly before its clocks change."""
    zone = draw(st.sampled_from(sorted(CHANGES)))
    day = datetime.fromisoformat(draw(st.sampled_from(CHANGES[zone]))).replace(tzinfo=ZoneInfo(zone))
    return ZoneInfo(zone), day.timestamp() + 60 * draw(st.integers(-30 * 60, 4 * 60))


def expressions(rare):
    return st.tuples(
        st.sampled_from(["0", "30", "59", "15,45", "*/20", "10-50/20"]),
        st.sampled_from(["0", "1", "2", "3", "23", "1-3", "0,2,12", "*", "*/2", "*/5"]),
        st.sampled_from(["*", "*", "*", "*/2", "1,25,29", *(["L", "31"] if rare else [])]),
        st.sampled_from(["*", "*", *(["3,10", "*/3"] if rare else [])]),
        st.sampled_from(["*", "*", "0", "1-5", "fri-sat"]),
    ).map(" ".join)


def reference(expression, zone, start):
    return (moment.timestamp() for moment in CronSim(expression, datetime.fromtimestamp(start, zone)))


@settings(max_examples=300, deadline=None, derandomize=True)
@given(starts(), expressions(rare=True))
def test_the_next_firings_are_those_of_cronsim(start, expression):
    ours = cron.firings(cron.checked(expression), *start)
    assert list(islice(ours, 8)) == list(islice(reference(expression, *start), 8))


@pytest.mark.parametrize("examples", [15, pytest.param(200, marks=pytest.mark.full)])
def test_through_random_downtime_each_firing_is_made_caught_up_or_missed(tmp_path_factory, examples):
    spans = st.tuples(st.integers(0, 10).map(lambda count: count * 1800), st.integers(1, days(1)))

    @settings(max_examples=examples, deadline=None, derandomize=True)
    @given(starts(), expressions(rare=False), st.lists(spans, min_size=1, max_size=3))
    def check(start, expression, life):
        zone, began = start
        office = TestOffice(tmp_path_factory.mktemp("home"))
        office.clock.jump(began - office.clock.now())
        try:
            office.start(timezone=zone.key).call("schedule", message="tick", cron_expr=expression)
            firings = list(takewhile(lambda due: due < began + days(5), reference(expression, *start)))
            expected = []
            for up, down in life:
                before = office.clock.now()
                office.advance(up, at_least=300)
                stopped = office.clock.now()
                now = office.restart(after=down).clock.now()
                expected += [(due, "sent") for due in firings if before < due <= stopped]
                passed = [due for due in firings if stopped < due <= now]
                expected += [(due, "missed") for due in passed[:1] if now - due > hours(3)]
                expected += [(due, "sent") for due in passed[-1:] if now - due <= hours(3)]
            assert [tuple(row) for row in office.store.all("SELECT due, state FROM job_runs ORDER BY id")] == expected
            assert len(office.sent("⏰ tick")) == sum(state == "sent" for _, state in expected)
        finally:
            office.close()

    check()
