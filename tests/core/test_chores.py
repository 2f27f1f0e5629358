from tests.harness import days, hours


def test_a_chore_runs_once_a_local_day_across_restarts_and_a_failed_one_is_tried_again(unstarted):
    runs = []

    def chore():
        runs.append(unstarted.daemon.usage.today())
        if len(runs) == 1:
            raise RuntimeError

    unstarted.plugs.append(lambda daemon: daemon.chores.daily("test", chore))
    office = unstarted.start()
    assert runs == []
    office.advance(hours(3), at_least=600)
    office.restart().advance(hours(13), at_least=600)
    office.restart(after=days(5)).advance(hours(1), at_least=600)
    assert runs == ["2026-10-20", "2026-10-20", "2026-10-21", "2026-10-26"]
