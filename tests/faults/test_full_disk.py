"""The disk fills at the worst moment: when something has been done, and is yet to be recorded."""

from threading import Event

import pytest

from office.core.workers import RETRY_SECONDS
from tests.fakes.telegram import FakeTelegram
from tests.faults.disk import no_room
from tests.harness import wait_until


@pytest.mark.parametrize("words", [1, 1500], ids=["one part", "three parts"])
def test_what_has_arrived_is_not_sent_again_for_want_of_room_to_say_so(unstarted, caplog, words):
    text, sending, filled = " ".join(f"w{number:04}" for number in range(words)), Event(), Event()
    with FakeTelegram(unstarted.clock) as telegram:
        telegram.refuse = lambda method, fields: method == "sendMessage" and (sending.set() or filled.wait(30))
        office = unstarted.start(messaging={"telegram": telegram.config()})
        office.daemon.outbox.send("owner", f"telegram:{telegram.owner}", text)
        assert sending.wait(30)
        with no_room():
            filled.set()
            wait_until(lambda: office.clock.advance(RETRY_SECONDS) or caplog.text.count("disk I/O error") >= 6)
        wait_until(lambda: office.clock.advance(RETRY_SECONDS) or not office.daemon.outbox.backlog()["pending"])
        office.stop()
    assert " ".join(telegram.texts()) == text
