import threading
from queue import SimpleQueue
from threading import Barrier, Event

import pytest

from office.core import workers
from office.core.workers import Pool
from tests.harness import wait_until


def threads_of(pool):
    return [thread for thread in threading.enumerate() if thread.name == pool.name]


def test_jobs_that_follow_one_another_share_a_thread_even_if_one_fails(monkeypatch):
    monkeypatch.setattr(workers, "LINGER_SECONDS", 60)
    pool, ran_on = Pool("in-a-row", 4), []
    for job in (lambda: ran_on.append(threading.current_thread()), lambda: 1 / 0) * 3:
        pool.submit(job)
        wait_until(lambda: pool.idle)
    assert ran_on == threads_of(pool) * 3


def test_jobs_run_side_by_side_up_to_the_size_and_the_rest_wait():
    pool, together, go_on, last = Pool("side-by-side", 3), Barrier(4), Event(), Event()
    for _ in range(3):
        pool.submit(lambda: (together.wait(30), go_on.wait(30)))
    pool.submit(last.set)
    together.wait(30)
    assert len(threads_of(pool)) == 3 and not last.is_set() and not pool.idle
    go_on.set()
    assert last.wait(30)


def test_no_job_is_left_behind_by_a_thread_that_is_leaving_and_all_threads_leave(monkeypatch):
    monkeypatch.setattr(workers, "LINGER_SECONDS", 0)
    pool, done = Pool("leaving", 1), SimpleQueue()
    for number in range(100):
        pool.submit(lambda number=number: done.put(number))
        assert done.get(timeout=30) == number
    wait_until(lambda: not threads_of(pool))


def test_a_job_that_got_no_thread_runs_once_there_is_one(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    pool, done = Pool("starved", 2), []
    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(threading.Thread, "start", refuse)
        pool.submit(lambda: done.append("first"))
    pool.submit(lambda: done.append("second"))
    wait_until(lambda: pool.idle)
    assert sorted(done) == ["first", "second"]
