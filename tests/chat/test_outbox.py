from itertools import pairwise
from threading import Event

import pytest

from office.channels.base import Limits
from office.core.messages import Attachment
from tests.fakes.server import Answer, Drop
from tests.harness import MEMBER, days, hours, minutes, wait_until


def refuse(office, status=503, chat=None, **headers):
    """Returns the list that gets the time of each refused attempt."""
    times = []

    def respond(message):
        if chat in (None, message.chat):
            times.append(office.clock.now())
            return Answer(status=status, headers=headers)
        return None

    office.platform.respond = respond
    return times


def accept(office):
    office.platform.respond = lambda message: None


def test_retries_come_after_2_4_and_8_seconds_then_at_growing_gaps_under_one_id(office):
    times = refuse(office)
    office.say("hi")
    office.advance(60)
    assert [round(later - earlier) for earlier, later in pairwise(times)] == [2, 4, 8, 12, 18]
    assert len({message.id for message in office.platform.attempts}) == 1


def test_retry_after_is_honoured(office):
    times = refuse(office, 429, **{"Retry-After": "120"})
    office.say("hi")
    office.advance(119)
    assert len(times) == 1
    accept(office)
    office.advance(1)
    assert len(office.sent()) == 1


def test_after_ten_minutes_of_503_the_replies_arrive_in_order_across_a_restart(office):
    refuse(office)
    for word in ("one", "two", "three"):
        office.model.says(word)
        office.say("next")
    office.advance(minutes(5))
    office.restart()
    office.advance(minutes(5))
    accept(office)
    office.advance(minutes(10))
    assert [message.text for message in office.sent()] == ["one", "two", "three"]


def test_a_dropped_connection_is_retried_under_the_same_id(office):
    def drop(message):
        accept(office)
        raise Drop

    office.platform.respond = drop
    office.say("hi")
    office.advance(2)
    first, second = office.platform.attempts
    assert first == second


def test_a_chat_that_hangs_holds_up_no_other(office):
    release = Event()
    office.platform.respond = lambda message: release.wait(20) and None if message.chat == "ana" else None
    office.post("hi")
    wait_until(lambda: office.platform.attempts)
    office.post("hi", MEMBER)
    wait_until(lambda: office.sent(chat=MEMBER))
    assert office.sent(chat="ana") == []
    release.set()


def test_after_a_day_a_message_is_kept_and_reported_and_can_be_sent_again(office):
    refuse(office, chat=MEMBER)
    office.say("hi", MEMBER)
    office.advance(hours(23))
    assert office.sent() == []
    office.advance(hours(2))
    [report] = office.sent(chat="ana")
    assert "webhook:ben" in report.text
    assert "HTTP 503" in report.text
    assert "1 given up" in office.say("/status")
    accept(office)
    assert "1 message" in office.say("/retry")
    assert office.sent("ok", chat=MEMBER)


SLOWLY = {"Retry-After": str(hours(12))}


def test_a_reminder_outlasts_an_outage_of_any_length_and_the_owner_hears_once(office):
    refuse(office, chat=MEMBER, **SLOWLY)
    office.daemon.outbox.send(f"webhook:{MEMBER}", f"webhook:{MEMBER}", "pills", kind="reminder")
    office.settle()
    office.advance(days(2), at_least=hours(12))
    office.restart().advance(days(2), at_least=hours(12))
    accept(office)
    office.advance(hours(1))
    reminder, note = (message.text for message in office.sent(chat=MEMBER))
    assert reminder == "pills" and note.startswith("(“pills” is late")
    assert len(office.sent("every hour until it arrives")) == len(office.sent(chat="ana")) == 1


@pytest.mark.parametrize(("status", "tries"), [(500, 3), (400, 0)])
def test_a_reminder_that_cannot_go_holds_up_its_chat_for_a_day_at_most(office, status, tries):
    office.platform.respond = lambda message: message.text == "pills" and Answer(b"", status, SLOWLY)
    office.daemon.outbox.send("owner", "webhook:ana", "pills", kind="reminder")
    office.settle()
    office.advance(days(1), at_least=hours(12))
    assert office.say("hi") == "ok"
    before = len(office.platform.attempts)
    office.advance(hours(3), at_least=hours(1))
    assert len(office.platform.attempts) - before == tries


def test_downtime_and_a_clock_that_jumps_do_not_count_against_a_message(office):
    refuse(office)
    office.say("hi")
    office.restart(after=days(3))
    office.clock.jump(-days(400))
    accept(office)
    office.advance(10)
    assert [message.text for message in office.sent()] == ["ok"]


def test_a_refused_message_does_not_block_the_chat_and_the_person_hears_of_it(office):
    office.platform.respond = lambda message: Answer(status=400) if message.text == "banned" else None
    office.model.says("banned")
    assert "could not deliver my last message" in office.say("hi", MEMBER)
    assert len(office.sent("webhook:ben", chat="ana")) == 1
    assert office.say("hi", MEMBER) == "ok"


def test_reports_of_failures_do_not_breed(office):
    refuse(office, 404)
    office.say("hi")
    office.advance(days(2), at_least=hours(6))
    assert office.store.value("SELECT count(*) FROM outbox WHERE chat = 'webhook:ana'") == 2
    assert "HTTP 404" in office.store.value("SELECT text FROM outbox WHERE chat = 'terminal:owner'")


def test_a_reminder_that_was_held_up_keeps_its_text_and_is_followed_by_word_of_that(office):
    refuse(office)
    office.daemon.outbox.send("owner", "webhook:ana", "pills", kind="reminder")
    office.settle()
    accept(office)
    office.restart(after=hours(1))
    reminder, note = (message.text for message in office.sent())
    assert reminder == "pills" and note.startswith("(“pills” is late")


def test_a_secret_that_is_all_digits_does_not_break_a_card_that_holds_them(office):
    office.daemon.redact.add("123456")
    card = {"kind": "location", "details": {"latitude": 31.123456, "longitude": 121.5}}
    assert office.say("where is this?", cards=[card]) == "ok"
    office.daemon.outbox.send("owner", "webhook:ana", "there", [Attachment(**card)])
    office.settle()
    assert office.sent("there")


def pair(office, sender):
    office.say(f"/pair {office.say('hi', sender).split()[-1]}")


def texts(office, chat):
    return [message.text for message in office.sent(chat=chat, since_restart=True)]


@pytest.mark.parametrize("status", [403, 503])
def test_what_waits_for_an_address_that_the_owner_gave_up_goes_to_their_present_one(unstarted, status):
    office = unstarted.start(owner_ids=["webhook:ana", "webhook:old"])
    refuse(office, status, chat="old")
    office.model.says("the results")
    office.say("well?", "old")
    accept(office)
    office.restart(after=minutes(1), owner_ids=["webhook:ana"]).say("/retry")
    assert texts(office, "old") == [] and texts(office, "ana").count("the results") == 1
    assert "/pair " in office.say("hi", "old")


def test_a_message_that_is_refused_at_the_present_address_too_does_not_go_back(unstarted):
    office = unstarted.start(owner_ids=["webhook:ana", "webhook:old"])
    refuse(office)
    office.say("hi", "old")
    tries = refuse(office, 403, chat="ana")
    office.restart(after=minutes(1), owner_ids=["webhook:ana"])
    assert office.sent() == [] and len(tries) == 2  # the message, and the report of it
    assert office.query("SELECT chat, state FROM outbox WHERE text = 'ok'") == [("webhook:ana", "failed")]


def test_a_notice_for_a_mistyped_owner_id_is_kept_once_that_is_corrected(unstarted):
    office = unstarted.start(owner_ids=["webhook:anna"])
    refuse(office)
    office.daemon.outbox.tell_owner("private")
    office.settle()
    accept(office)
    office.restart(after=minutes(1), owner_ids=["webhook:ana"]).say("/retry")
    assert texts(office, "anna") == [] and office.daemon.outbox.backlog()["failed"] == 1


@pytest.mark.parametrize("status", [403, 503])
def test_nothing_but_a_pairing_notice_reaches_someone_who_was_unpaired(office, status):
    pair(office, "dan")
    refuse(office, status, chat="dan")
    office.daemon.outbox.send("webhook:dan", "webhook:dan", "door code", kind="reminder")
    office.settle()
    office.say("/unpair webhook:dan")
    accept(office)
    office.restart().advance(minutes(1))
    assert office.say("/retry") == "Trying 0 messages again."
    office.say("hi", "dan")
    [notice] = texts(office, "dan")
    office.say(f"/pair {notice.split()[-1]}")
    if status == 403:
        office.say("/retry")
    assert texts(office, "dan").count("door code") == 1


def test_a_member_who_is_made_an_owner_gets_what_was_waiting(office):
    refuse(office, 503, chat="ben")
    office.daemon.outbox.send("webhook:ben", "webhook:ben", "pills", kind="reminder")
    office.settle()
    accept(office)
    office.restart(after=minutes(1), owner_ids=["webhook:ana", "webhook:ben"], member_ids=[])
    assert texts(office, "ben") == ["pills"]


def test_an_owner_who_unpairs_their_own_address_is_answered_there(unstarted):
    office = unstarted.start(owner_ids=[])
    office.say(office.daemon.pairing.invite_owner(), "zed")
    assert "Unpaired" in office.say("/unpair webhook:zed", "zed")


def test_a_withheld_message_is_no_fault_of_health(office):
    office.daemon.outbox.send("webhook:dan", "webhook:dan", "door code")
    office.settle()
    findings = [finding for check in office.daemon.checks for finding in check("en")]
    assert office.daemon.outbox.backlog()["failed"] == 1
    assert [item.level for item in findings if item.subject in ("outbox", "channel:webhook")] == ["ok", "ok"]


def test_a_withheld_message_does_not_ride_with_a_pairing_notice(office):
    outbox = office.daemon.outbox
    outbox.add_channel(outbox.channels["webhook"], Limits(rationed=True))
    refuse(office)
    office.say("hi", "dan")
    outbox.send("webhook:dan", "webhook:dan", "door code")
    office.settle()
    accept(office)
    office.advance(minutes(1))
    [notice] = texts(office, "dan")
    assert "/pair " in notice and "door code" not in notice


def test_a_pairing_notice_that_was_refused_can_be_sent_again(office):
    refuse(office, 403)
    office.say("hi", "dan")
    accept(office)
    assert office.say("/retry") == "Trying 1 message again."
    assert office.sent("/pair ", chat="dan")
