"""A change of zone neither drops a firing nor doubles one. It is Tuesday 20 October, 09:00 in Berlin."""

import pytest

from tests.harness import hours
from tests.jobs.rig import dues, instant


def test_a_firing_that_the_new_clock_has_passed_still_comes(office):
    office.call("schedule", message="Birthday", target_time="Oct 20 at 11am", repeat="yearly")
    assert "next today at 17:00" in office.say("/timezone Asia/Shanghai")
    office.advance(hours(3), at_least=hours(1))
    assert len(office.sent("⏰ Birthday")) == 1 and dues(office) == [instant("2027-10-20T11:00+08:00")]


def test_a_job_that_has_never_fired_takes_its_first_chance_on_a_clock_that_is_behind(office):
    office.call("schedule", message="Pills", target_time="8am", repeat="daily")
    office.say("/timezone America/New_York")
    assert dues(office) == [instant("2026-10-20T08:00-04:00")]


def test_a_moved_job_that_has_fired_today_does_not_fire_again_on_a_clock_that_is_behind(office):
    office.call("schedule", message="Pills", target_time="10am", repeat="daily")
    office.advance(hours(2))
    office.call("schedule", message="", replaces="Pills", target_time="10:30am")
    office.say("/timezone America/New_York")
    assert dues(office) == [instant("2026-10-21T10:30-04:00")]


def test_a_zone_that_is_taken_back_loses_nothing(office):
    office.call("schedule", message="Pills", target_time="11am", repeat="daily")
    office.say("/timezone Asia/Shanghai")
    office.say("/timezone Europe/Berlin")
    assert dues(office) == [instant("2026-10-20T11:00+02:00")]


@pytest.mark.parametrize(
    ("cron", "zone", "following"),
    [
        ("0 10 * * *", "Europe/London", "2026-10-21T10:00+01:00"),
        ("0 10 20 * *", "America/Los_Angeles", "2026-11-20T10:00-08:00"),
        ("0 10,22 * * *", "Europe/London", "2026-10-20T22:00+01:00"),
        ("0 * * * *", "America/Los_Angeles", "2026-10-20T02:00-07:00"),
    ],
)
def test_a_firing_that_was_made_does_not_come_again_on_a_clock_that_is_behind(office, cron, zone, following):
    office.call("schedule", message="Pills", cron_expr=cron)
    office.advance(hours(1.5), at_least=hours(0.5))
    office.say(f"/timezone {zone}")
    assert len(office.sent("⏰")) == 1 and dues(office) == [instant(following)]
