"""Managing tenants, by chat command and from the command line."""

import re

import pytest

from tests.harness import minutes, wait_until


def test_the_list_shows_each_tenants_state_and_usage(hub):
    hub.start().say("hi")
    wait_until(lambda: hub.query("SELECT 1 FROM tenant_usage"))
    [(tokens,)] = hub.query("SELECT tokens FROM tenant_usage")
    for listing in (hub.say("/tenants", "ana"), hub.run("tenants", "list").stdout):
        assert "1 of 100 tenants, 1 awake" in listing
        assert f"webhook:ben: awake. Today {tokens:,} tokens" in listing.replace("`", "")
    assert len(hub.engine.daemons) == 1


@pytest.mark.parametrize("who", ["webhook:eve", "group:webhook:room9"])
def test_admitting_needs_no_code(hub, who):
    hub.start()
    assert "Admitted" in hub.say(f"/tenants admit {who}", "ana")
    fields = {"chat": "room9", "group": True, "mentioned": True} if who.startswith("group") else {}
    assert "heard" in hub.say("hi", "eve", **fields)


def test_a_suspended_tenant_is_stopped_and_its_reminder_comes_when_it_is_admitted_again(hub):
    hub.start().call("schedule", message="water the fern", delay_seconds=120)
    assert "Suspended" in hub.run("tenants", "suspend", "webhook:ben").stdout
    hub.wait_asleep()
    hub.clock.advance(minutes(10))
    assert "switched off" in hub.say("hello?")
    assert hub.as_tenant("POST", "/models/0/chat/completions", json={}).status_code == 503
    assert not hub.engine.daemons
    hub.say("/tenants admit webhook:ben", "ana")
    wait_until(lambda: len(hub.sent("water the fern")) == 2)


def test_unpairing_stops_a_tenant(hub):
    hub.start().say("/tenants admit webhook:eve", "ana")
    hub.say("hi", "eve")
    hub.say("/unpair webhook:eve", "ana")
    hub.skip_until(lambda: not hub.engine.daemons, step=10)
    assert "unpaired" in hub.say("/tenants", "ana")


def test_restart_gives_a_new_daemon(hub):
    hub.start().say("hi")
    hub.say(f"/tenants restart {hub.name()}", "ana")
    wait_until(lambda: len(hub.engine.starts) == 2)
    assert "heard" in hub.say("again")


def test_removing_keeps_the_data(hub):
    hub.start().say("the key is under the mat")
    hub.say("/tenants remove webhook:ben", "ana")
    wait_until(lambda: hub.row()["state"] == "removed")
    assert not hub.engine.containers
    hub.say("/tenants admit webhook:ben", "ana")
    hub.say("where?")
    assert "under the mat" in str(hub.last_request)


def test_erasing_takes_the_code_and_leaves_nothing(hub):
    hub.start().say("the key is under the mat")
    volume = hub.engine.folder / hub.name()
    stale = re.search(r"/tenants erase \S+ \w+", hub.say("/tenants erase webhook:ben", "ana"))[0]
    hub.clock.advance(minutes(11))
    assert "for good" in hub.say(stale, "ana")
    asked = hub.say("/tenants erase webhook:ben WRONG", "ana")
    assert hub.row()["state"] == "active"
    assert "Erasing" in hub.say(re.search(r"/tenants erase \S+ \w+", asked)[0], "ana")
    wait_until(lambda: hub.row() is None)
    assert not volume.exists()
    assert "mat" not in str(hub.query("SELECT text FROM inbox UNION SELECT text FROM outbox"))


def test_the_command_line_works_while_the_router_is_down(hub):
    hub.start().say("hi")
    hub.stop()
    asked = hub.run("tenants", "erase", "webhook:ben").stdout
    done = hub.run(*re.search(r"xiaowang-router (.*)", asked)[1].split())
    assert "Erasing" in done.stdout and "not running" in done.stderr
    hub.start()
    wait_until(lambda: hub.row() is None)


def test_mistakes_are_named(hub):
    hub.start()
    assert "no tenant `webhook:zed`" in hub.say("/tenants suspend webhook:zed", "ana")
    assert "is not an id" in hub.say("/tenants admit zed", "ana")
    assert "/tenants erase ID" in hub.say("/tenants destroy everything", "ana")
    assert hub.run("tenants", "restart", "webhook:zed").returncode == 2


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"models": {}}, "needs APIs under models.providers"),
        ({"tenants": {"budget_mb": 100}}, "budget_mb leaves no room"),
        ({"tenants": {"limt": 5}}, "Did you mean 'limit'"),
        ({"tenants": {"docker": {"subnets": "10.0.0.0/31"}}}, "subnets"),
        ({"tenants": {"config": {"contained": False}}}, "cannot set contained"),
        ({"tenants": {"config": {"jbos": {}}}}, "Did you mean 'jobs'"),
        ({"tenants": {"config": {"video_api": {"api_key": "vk-0123456789"}}}}, "every tenant could read"),
    ],
)
def test_a_bad_config_names_the_key(hub, change, named):
    hub.write_config(**change)
    done = hub.run()
    assert done.returncode == 2 and named in done.stderr


def test_an_operators_address_means_its_own_old_tenant_before_the_operators(hub):
    hub.start(owner_ids=["webhook:ana", "webhook:ben"], member_ids=[])
    hub.router.roster.enrol("owner", "webhook:ana")
    hub.router.roster.enrol("webhook:ben", "webhook:ben")
    assert "Removing `webhook:ben`" in hub.say("/tenants remove webhook:ben", "ana")
    assert "Suspended `owner`" in hub.say("/tenants suspend webhook:ana", "ana")


@pytest.mark.parametrize("way", ["chat", pytest.param("command line", marks=pytest.mark.full)])
def test_admitting_sends_what_was_withheld(hub, way):
    hub.start().router.outbox.send("webhook:eve", "webhook:eve", "take the pill", kind="reminder")
    wait_until(lambda: hub.query("SELECT 1 FROM outbox WHERE state = 'failed'"))
    if way == "chat":
        hub.say("/tenants admit webhook:eve", "ana")
    else:
        hub.run("tenants", "admit", "webhook:eve")
    hub.wait_for("take the pill", "eve")


def test_pairing_brings_back_a_removed_tenant_once_there_is_room(hub):
    hub.start({"limit": 1}).router.roster.enrol("webhook:eve", "webhook:eve")
    hub.say("/tenants remove webhook:eve", "ana")
    hub.router.roster.enrol("webhook:ben", "webhook:ben")
    code = re.search(r"/pair \w+", hub.say("back?", "eve"))[0]
    assert "limit of 1 tenant is reached" in hub.say(code, "ana")
    hub.say("/tenants remove webhook:ben", "ana")
    assert not hub.sent("You are in")
    assert "Paired" in hub.say(code, "ana")
    hub.wait_for("You are in")
    assert "heard" in hub.say("hello", "eve")


def test_erasing_drops_the_messages_that_were_waiting(hub):
    hub.engine.broken.add("image-1")
    hub.start().post("my diagnosis", "ben")
    wait_until(hub.row)
    operator = hub.router.operator
    operator.act("erase", "webhook:ben", operator.act("erase", "webhook:ben").split()[-1])
    hub.skip_until(lambda: hub.row() is None, step=5)
    assert hub.query("SELECT text, state FROM inbox") == [("", "done")]
