"""Sleeping, waking, the memory budget, failures and new images."""

from itertools import pairwise
from threading import Event

from office.tenants.guest import KNOCK_SECONDS
from office.tenants.settings import ROUTER_MB
from office.web.server import Response
from tests.fakes.embeddings import FakeEmbeddings
from tests.harness import days, hours, minutes, wait_until


def room_for(count):
    return {"reserve_mb": 100, "budget_mb": ROUTER_MB + 100 * count}


def awake(hub):
    return {who for who in ("ana", "ben", "cat", "dan") if hub.row(who) and hub.name(who) in hub.engine.daemons}


def test_an_idle_tenant_sleeps_and_a_message_wakes_it_with_its_history(hub):
    hub.start()
    hub.say("the key is under the mat")
    hub.skip_until(lambda: not awake(hub), step=minutes(5))
    hub.say("where?")
    assert "under the mat" in str(hub.last_request)


def test_a_sleeping_tenant_is_woken_before_its_reminder_which_is_not_late(hub):
    hub.start({"idle_seconds": 0})
    hub.call("schedule", message="take the pills", delay_seconds=600)
    hub.wait_tidied()
    hub.clock.advance(hub.row()["due_at"] - hub.clock.now() - 15)
    wait_until(lambda: awake(hub))
    assert len(hub.sent("take the pills")) == 1  # the receipt
    hub.clock.advance(15)
    [_, reminder] = wait_until(lambda: len(found := hub.sent("take the pills")) == 2 and found)
    assert "late" not in reminder.text
    hub.wait_asleep()


def test_under_pressure_the_least_recently_used_sleeps(hub):
    hub.start(room_for(2))
    for who in ("ben", "cat", "ben"):
        hub.say("hi", who)
    wait_until(lambda: not any(seat.state.busy for seat in hub.router.fleet.seats.values()))
    hub.say("hi", "dan")
    assert [name for name, *_ in hub.engine.starts[:3]] == [hub.name(who) for who in ("ben", "cat", "dan")]
    assert hub.row("cat")["tidy_at"] and hub.engine.most_awake == 2  # it is the one that has slept


def test_a_tenant_in_mid_turn_is_never_put_to_sleep_and_others_wait_their_turn(hub):
    hub.start(room_for(1))
    gate = hub.model.holds()
    hub.post("slow one", "ben")
    assert gate.reached.wait(30)
    hub.post("me too", "cat")
    hub.post("and me", "dan")
    looked = hub.router.fleet.seats[hub.name()].looked
    wait_until(lambda: hub.router.fleet.seats[hub.name()].looked > looked + 1)
    assert awake(hub) == {"ben"} and not gate.abandoned.is_set()
    gate.release()
    hub.wait_for("and me")
    assert [message.chat for message in hub.sent()] == ["ben", "cat", "dan"]
    assert hub.engine.most_awake == 1


def test_a_tenant_that_outgrows_its_reserve_makes_others_sleep(hub):
    hub.start(room_for(2) | {"check_seconds": 0.2})
    hub.say("hi", "cat")
    hub.say("hi", "ben")
    wait_until(lambda: not any(seat.state.busy for seat in hub.router.fleet.seats.values()))
    hub.engine.weights[hub.name()] = 180
    wait_until(lambda: awake(hub) == {"ben"})


def test_a_tenant_whose_reply_is_not_yet_with_the_router_stays_awake(hub):
    hub.start({"idle_seconds": 0})
    refused, routes = Event(), hub.router.gateway.server._routes["/replies"]
    take = routes["POST"]
    routes["POST"] = lambda request: refused.set() or Response(503)
    hub.post("hi", "ben")
    assert refused.wait(30)
    looked = hub.router.fleet.seats[hub.name()].looked
    hub.skip_until(lambda: hub.router.fleet.seats[hub.name()].looked > looked + 30, step=10)
    assert len(hub.engine.starts) == 1 and awake(hub)
    routes["POST"] = take
    hub.skip_until(hub.sent, step=10)


def test_a_tenant_that_is_always_asleep_still_does_its_daily_chores(hub):
    hub.start({"idle_seconds": 0})
    hub.say("hi")
    for day in (1, 2):
        hub.wait_tidied()
        assert len(list((hub.engine.folder / hub.name() / "backups").iterdir())) == day
        hub.clock.advance(days(1))


def test_a_tenant_that_sleeps_before_its_chat_has_gone_quiet_is_woken_to_extract_facts(hub):
    def extractions():
        return [request for request in hub.model.requests if not request.get("tools") and "Kiel" in str(request)]

    with FakeEmbeddings() as embeddings:
        hub.start({"idle_seconds": 0}, memory={"embedding_api": embeddings.settings()})
        hub.say("My sister Eva has moved to Kiel, and works at the harbour.")
        wait_until(
            lambda: (row := hub.row())["visited_at"] and not row["awake"] and row["tidy_at"] > hub.clock.now(), 90
        )
        assert not extractions()
        hub.clock.advance(hours(1))
        wait_until(extractions)


def test_housekeeping_wakes_a_tenant_at_most_once_an_hour(hub):
    hub.start({"idle_seconds": 0})
    hub.say("hi")
    wait_until(lambda: (row := hub.row())["visited_at"] and not row["awake"] and row["tidy_at"] > hub.clock.now())
    starts = len(hub.engine.starts)
    hub.router.store.run("UPDATE tenants SET tidy_at = 0")
    hub.clock.advance(minutes(30))
    hub.say("/tenants", "ana")
    assert len(hub.engine.starts) == starts
    hub.clock.advance(minutes(31))
    wait_until(lambda: len(hub.engine.starts) == starts + 1)


def test_housekeeping_does_not_begin_while_somebody_waits_for_room(hub):
    def two_glances():
        looked = hub.router.fleet.seats[hub.name()].looked
        wait_until(lambda: hub.router.fleet.seats[hub.name()].looked > looked + 0.6)

    hub.start(room_for(1) | {"idle_seconds": 0})
    hub.say("hi", "dan")
    wait_until(lambda: (row := hub.row("dan"))["visited_at"] and not row["awake"])
    gate = hub.model.holds()
    hub.post("slow one", "ben")
    assert gate.reached.wait(30)
    hub.post("me too", "cat")
    two_glances()
    hub.router.store.run("UPDATE tenants SET tidy_at = 0, visited_at = 0 WHERE id = ?", hub.name("dan"))
    two_glances()
    assert not hub.row("dan")["visited_at"]
    gate.release()
    wait_until(lambda: hub.row("dan")["visited_at"])


def test_a_tenant_that_vanishes_in_mid_turn_is_rebuilt_and_answers(hub):
    hub.start({"check_seconds": 0.2})
    gate = hub.model.holds()
    hub.post("still there?", "ben")
    assert gate.reached.wait(30)
    hub.engine.remove(hub.name(), data=False)
    hub.wait_for("still there?", "ben")
    hub.wait_for("its container is gone", "ana")


def test_a_sleeping_tenants_missing_container_is_rebuilt(hub):
    hub.start({"idle_seconds": 0, "check_seconds": 0.2})
    hub.say("hi")
    wait_until(lambda: (row := hub.row())["visited_at"] and not row["awake"] and row["tidy_at"] > hub.clock.now())
    hub.engine.remove(hub.name(), data=False)
    wait_until(lambda: hub.name() in hub.engine.containers)
    assert not awake(hub)


def test_a_tenant_that_runs_and_does_not_answer_is_restarted(hub):
    hub.start({"check_seconds": 0.2})
    hub.say("hi")
    hub.daemon().server.stop()
    hub.post("anyone?", "ben")
    hub.skip_until(lambda: hub.sent("anyone?"), step=1)
    hub.wait_for("it does not answer", "ana")


def test_one_that_cannot_start_is_tried_with_growing_pauses_and_both_sides_hear_once(hub):
    hub.engine.broken.add("image-1")
    hub.start().post("hello?", "ben")
    hub.skip_until(lambda: len(hub.engine.starts) >= 7, step=3)
    pauses = [later[2] - earlier[2] for earlier, later in pairwise(hub.engine.starts)]
    assert pauses[5] >= 31 and pauses[4] >= 15 and pauses[0] < 15
    assert len(hub.sent("exited with status 1", "ana")) == len(hub.sent("Your message is kept", "ben")) == 1
    hub.engine.newest = "image-2"
    hub.skip_until(lambda: hub.sent("hello?"), step=20)


def test_messages_wait_while_the_engine_is_down(hub):
    hub.engine.down = True
    hub.start().post("hello?", "ben")
    hub.wait_for("cannot check its containers", "ana")
    hub.engine.down = False
    hub.skip_until(lambda: hub.sent("hello?"), step=2)


def test_a_new_image_reaches_one_tenant_at_a_time_and_none_in_mid_turn(hub):
    hub.start({"check_seconds": 0.2})
    for who in ("ben", "cat", "dan"):
        hub.say("hi", who)
    gate = hub.model.holds()
    hub.post("slow one", "ben")
    assert gate.reached.wait(30)
    start, unproven = hub.engine.start, []
    hub.engine.start = lambda name: unproven.append(_unproven(hub)) or start(name)
    hub.engine.newest = "image-2"
    wait_until(lambda: hub.row("cat")["image"] == hub.row("dan")["image"] == "image-2")
    assert hub.row()["image"] == "image-1" and not gate.abandoned.is_set()
    gate.release()
    wait_until(lambda: hub.row()["image"] == "image-2")
    assert unproven == [1, 1, 1] and hub.sent("slow one")


def _unproven(hub):
    proven = dict(hub.query("SELECT id, image FROM tenants"))
    return sum(image != proven[name] for name, (image, _) in hub.engine.containers.items())


def test_a_broken_image_stops_at_the_first_tenant_which_goes_back(hub):
    hub.start({"check_seconds": 0.2})
    for who in ("ben", "cat"):
        hub.say("hi", who)
    hub.engine.broken.add("image-2")
    hub.engine.newest = "image-2"
    hub.wait_for("The new image failed", "ana")
    for who in ("ben", "cat", "dan"):
        assert "heard" in hub.say("and now?", who)
    assert [image for _, image, _ in hub.engine.starts].count("image-2") == 1
    hub.engine.broken.clear()
    hub.say("/tenants restart webhook:ben", "ana")
    wait_until(lambda: hub.query("SELECT DISTINCT image FROM tenants") == [("image-2",)])


def test_a_tenant_whose_image_was_deleted_takes_the_newest(hub):
    hub.start().say("hi")
    hub.stop()
    hub.start().router.store.run("UPDATE tenants SET image = 'gone', revive = 1")
    assert "heard" in hub.say("again")
    assert hub.row()["image"] == "image-1"


def test_a_restart_of_the_router_stops_its_tenants_and_their_turns_go_on_afterwards(hub):
    hub.start()
    gate = hub.model.holds()
    hub.post("slow one", "ben")
    assert gate.reached.wait(30)
    hub.stop()
    assert not hub.engine.daemons
    hub.start().wait_for("slow one")


def test_a_turn_outlasts_a_router_that_is_down_for_longer_than_the_models_retries(hub):
    hub.start().say("hi")
    hub.router.gateway.server.stop()
    hub.post("still there?", "ben")
    wait_until(lambda: hub.daemon().clock.last_sleep == KNOCK_SECONDS)  # it has given up on the model, and waits
    hub.router.gateway.start()
    assert "heard" in hub.wait_for("still there?")[0].text
    assert len(hub.sent()) == 2


def test_a_labelled_container_that_is_not_in_the_table_is_stopped_and_kept(hub):
    hub.start().say("hi")
    name = hub.name()
    hub.router.store.run("DELETE FROM tenants")
    hub.skip_until(lambda: hub.sent(name, "ana"), step=20)
    assert name in hub.engine.containers and name not in hub.engine.daemons


def test_the_operator_hears_of_a_tenant_that_is_busy_for_an_hour(hub):
    hub.start(turn_seconds=hours(5), models=hub.model.config(timeout=hours(5)))
    gate = hub.model.holds()
    hub.post("slow one", "ben")
    assert gate.reached.wait(30)
    hub.skip_until(lambda: hub.sent("busy for an hour", "ana"), step=minutes(20))


def test_a_tenant_that_fails_on_its_own_image_gets_the_one_that_cures_it(hub):
    hub.start().say("hi")
    hub.engine.broken.add("image-1")
    hub.say("/tenants restart webhook:ben", "ana")
    hub.wait_for("has failed", "ana")
    hub.engine.newest = "image-2"
    hub.skip_until(lambda: hub.row()["image"] == "image-2", step=2)
