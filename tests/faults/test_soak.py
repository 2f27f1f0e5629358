"""A short form of `bench/soak.py`. It judges what was lost, repeated or left open, and no timing."""

from contextlib import closing

from bench.soak import Soak


def test_flaky_services_random_kills_and_a_full_disk_lose_nothing_and_repeat_nothing(process):
    with closing(Soak(process, people=10, seed=1)) as soak:
        soak.traffic(turns=50, kills=3)
        soak.traffic(turns=20, full_seconds=0.2)
        soak.rest()
        assert soak.broken_promises() == []
    assert len(soak.orders.acknowledged) >= 70
    assert soak.faults["kills"] == 3 and soak.faults["messages refused for the full disk"]


def test_turns_leave_no_thread_descriptor_or_child_behind(process):
    """Kept-alive connections come and go, so only one for every other turn or more can show here."""
    with closing(Soak(process, people=10, seed=1)) as soak:
        soak.traffic(turns=20)
        before = soak.reading()
        soak.traffic(turns=100)
        soak.rest()
        after = soak.reading()
    assert after.threads - before.threads < 50
    assert after.descriptors - before.descriptors < 50
    assert after.children <= 1
