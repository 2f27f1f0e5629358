import itertools
import json
import lzma

import pytest

from office.core.store import MIGRATIONS
from tests.data.make_store import CONFIG, STORES
from tests.harness import days, hours, minutes


def test_there_is_a_kept_store_of_todays_format():
    newest = max(int(script.name[:3]) for script in MIGRATIONS.glob("*.sql"))
    assert (STORES / f"format-{newest}.db.xz").exists(), "run: python -m tests.data.make_store"


@pytest.mark.parametrize("kept", sorted(STORES.glob("*.db.xz")), ids=lambda path: path.name)
def test_a_kept_store_opens_whole(unstarted, kept):
    unstarted.home.root.mkdir()
    unstarted.home.store_file.write_bytes(lzma.decompress(kept.read_bytes()))
    [(code,)] = unstarted.query("SELECT id FROM approvals")
    words = unstarted.query("SELECT id, text FROM messages")
    unstarted.ids = itertools.count(1000)
    office = unstarted.restart(after=minutes(10), **CONFIG)

    assert office.query("PRAGMA integrity_check") == [("ok",)]
    assert office.query("SELECT id, text FROM messages") == words
    assert [(message.chat, message.text) for message in office.sent()] == [
        ("eve", "A reply that was still on its way.")
    ]
    assert office.say("again", id="m1") is None
    assert "peanuts" in office.say("/memory")
    assert "住在柏林" in office.call("recall", query="柏林")
    assert "Niangao" in json.dumps(office.last_request)
    assert "stretch" in office.call("task_history")
    assert "Asia/Shanghai" in office.say("/timezone", "eve")
    assert "✓ Ran `echo approved`" in office.say(f"/approve {code}")
    office.advance(days(1), at_least=hours(1))
    assert len(office.sent("take the pills")) == 1
