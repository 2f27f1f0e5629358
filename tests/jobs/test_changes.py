"""Jobs that were set before the config, or the machine, changed."""

from tests.fakes.telegram import FakeTelegram
from tests.harness import MEMBER, OWNER, days, hours


def test_a_member_who_becomes_an_owner_is_told_once_of_the_jobs_that_are_held(office):
    office.call("schedule", MEMBER, message="Pills", target_time="8pm", repeat="daily")
    office.restart(owner_ids=[f"webhook:{OWNER}", f"webhook:{MEMBER}"], member_ids=[]).restart()
    [notice] = office.sent("You are an owner now")
    assert notice.chat == MEMBER and "“Pills”: every day, held from today at 20:00" in notice.text
    office.restart(owner_ids=[f"webhook:{OWNER}"], member_ids=[f"webhook:{MEMBER}"])
    office.advance(hours(12), at_least=hours(1))
    assert [message.chat for message in office.sent("⏰ Pills")] == [MEMBER]
    office.restart(owner_ids=[f"webhook:{OWNER}", f"webhook:{MEMBER}"], member_ids=[])
    assert len(office.sent("You are an owner now")) == 2


def test_a_reminder_follows_the_owner_off_a_channel_that_is_removed(unstarted):
    webhook = unstarted.config["messaging"]
    with FakeTelegram(unstarted.clock) as telegram:
        owners = [f"webhook:{OWNER}", "telegram:5550001"]
        office = unstarted.start(messaging=webhook | {"telegram": telegram.config()}, owner_ids=owners)
        office.call("schedule", message="Pills", target_time="8pm")
        office.store.run("UPDATE jobs SET chat = 'telegram:5550001'")
        office.restart(messaging=webhook).advance(hours(12), at_least=hours(1))
    assert len(office.sent("⏰ Pills", chat=OWNER)) == 1 and not office.sent("could not deliver")


def test_a_job_can_be_moved_at_the_limit(unstarted):
    office = unstarted.start(jobs={"max_per_person": 1})
    office.call("schedule", message="Pills", target_time="8pm")
    assert "In place of" in office.call("schedule", message="", replaces="Pills", target_time="9pm")
    assert "the limit is 1" in office.call("schedule", message="Tea", target_time="9pm")


def test_nothing_is_scheduled_while_the_clock_says_1970(office):
    office.restart(after=days(1) - office.clock.now())
    assert "clock is not set" in office.call("schedule", message="Pills", target_time="in 30 minutes")


def test_the_owner_is_told_once_of_a_workspace_that_has_gone(office):
    office.stop()
    office.workspace.rename(office.workspace.with_name("moved"))
    office.start().restart()
    assert len(office.sent(f"{office.workspace}, was not there")) == 1
