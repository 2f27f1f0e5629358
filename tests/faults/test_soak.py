"""A short form of `bench/soak.py`. It judges what was lost or repeated, and no timing."""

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
