from datetime import datetime

from tests.harness import days, hours


def pass_days(office, count):
    office.advance(days(count), at_least=hours(1))


def go_to(office, moment):
    office.restart(after=instant(moment) - office.clock.now())


def runs(office):
    return [row[0] for row in office.store.all("SELECT state FROM job_runs ORDER BY id")]


def dues(office):
    return [row[0] for row in office.store.all("SELECT due FROM jobs ORDER BY id")]


def instant(text):
    return datetime.fromisoformat(text).timestamp()
