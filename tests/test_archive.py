import json
from contextlib import closing

from tests.fakes.embeddings import FakeEmbeddings
from tests.harness import MEMBER, days, hours, minutes


def entries(office, day, stream):
    return [json.loads(line) for line in (office.home.root / f"archive/{day}/{stream}.jsonl").read_text().splitlines()]


def copies(office):
    files = [*office.home.root.glob("archive/*/*"), *office.home.root.glob("**/memory/2026-*.md")]
    return {str(file.relative_to(office.home.root)): file.read_text() for file in files}


def next_morning(office, after=1):
    office.restart(after=days(after)).advance(minutes(6), at_least=minutes(6))


def erase(office, word):
    for eraser in office.daemon.erasers:
        eraser(office.daemon.people.get("owner"), lambda text: text.replace(word, "…"))


def test_a_day_is_archived_whole_after_midnight_with_no_model_call(office):
    office.call("schedule", message="喝水", delay_seconds=60)
    office.say("/jobs")
    office.advance(hours(15) + 60, at_least=60 * 60)
    assert [entry["text"] for entry in entries(office, "2026-10-20", "received")] == ["use schedule", "/jobs"]
    assert entries(office, "2026-10-20", "sent")[-1]["text"].startswith("⏰ 喝水")
    assert entries(office, "2026-10-20", "messages")[0]["time"] == "2026-10-20T09:00:00+02:00"
    call, result = entries(office, "2026-10-20", "calls")
    assert call["calls"][0]["arguments"]["message"] == "喝水" and call["calls"][0]["id"] == result["call"]
    assert (result["tool"], result["state"]) == ("schedule", "ok")
    assert [entry["state"] for entry in entries(office, "2026-10-20", "jobs")] == ["sent"]
    assert sum("tools" in request for request in office.model.requests) == 2


def test_days_missed_are_caught_up_each_in_its_local_folder(office):
    office.restart(after=hours(14) + minutes(59)).say("before midnight")
    office.restart(after=minutes(2)).say("after midnight")
    next_morning(office, after=9)
    assert [entry["text"] for entry in entries(office, "2026-10-20", "received")] == ["before midnight"]
    assert [entry["text"] for entry in entries(office, "2026-10-21", "received")] == ["after midnight"]
    assert "23:59 You: before midnight" in copies(office)["workspace/memory/2026-10-20.md"]


def test_the_diary_names_a_card_that_came_without_words_until_it_is_forgotten(office):
    office.say(None, cards=[{"kind": "link", "details": {"title": "Tulips", "url": "https://a.example"}}])
    next_morning(office)
    assert "You: (link Tulips https://a.example)\n" in copies(office)["workspace/memory/2026-10-20.md"]
    erase(office, "Tulips")
    assert "Tulips" not in str(copies(office))


def test_archiving_again_after_a_crash_changes_nothing(office):
    office.call("list_schedules")
    next_morning(office)
    before = copies(office)
    office.store.run("DELETE FROM state WHERE key LIKE 'archive:%'")
    next_morning(office)
    assert copies(office) == before and len(before) == 5


def test_old_days_go_and_nothing_else_does(unstarted):
    office = unstarted.start(archive={"keep_days": 3})
    office.say("hello")
    next_morning(office, after=3)
    (office.home.root / "archive/1999 taxes").mkdir()
    assert (office.home.root / "archive/2026-10-20").exists()
    next_morning(office)
    assert [folder.name for folder in (office.home.root / "archive").iterdir()] == ["1999 taxes"]


def test_a_large_session_starts_afresh_with_its_recent_context(unstarted):
    office = unstarted.start(models=unstarted.model.config(context_tokens=1_000_000))
    office.say("旧旧旧旧" * 10_000)
    office.say("my train is at noon")
    assert "over 100 KB" in office.say("/diagnose")
    next_morning(office)
    office.say("when is it?")
    assert "my train is at noon" in json.dumps(office.last_request) and len(office.model.bodies[-1]) < 20_000
    assert entries(office, "2026-10-21", "sessions")[0]["bytes"] > 120_000
    assert len(entries(office, "2026-10-20", "messages")[0]["text"]) == 40_000


def test_a_session_whose_last_turn_is_the_large_one_keeps_a_recap(unstarted):
    office = unstarted.start(models=unstarted.model.config(context_tokens=1_000_000))
    office.say("Read this contract. " + "word " * 15_000 + "字" * 12_000)
    next_morning(office)
    office.say("and?")
    assert "Read this contract." in json.dumps(office.last_request) and len(office.model.bodies[-1]) < 20_000


def test_the_digest_is_of_the_callers_own_day_in_their_zone(office):
    office.say("the owner's secret")
    office.say("/timezone Pacific/Honolulu", MEMBER)
    office.say("aloha", MEMBER)
    digest = office.call("daily_digest", MEMBER)
    assert digest.startswith("2026-10-19: 2 messages") and "21:00 You: aloha" in digest and "secret" not in digest
    assert "nothing is on record" in office.call("daily_digest", day="yesterday")
    assert "Today is 2026-10-20" in office.call("daily_digest", day="last week")
    assert "not allowed" in office.call("archive", MEMBER)


def test_a_diary_is_written_only_for_days_with_conversation_and_keeps_what_was_there(office):
    (office.workspace / "memory").mkdir(exist_ok=True)
    (office.workspace / "memory/2026-10-20.md").write_text("    My own note.  \n")
    office.call("schedule", message="pills", target_time="10:00", repeat="daily")
    office.say("a member's day", MEMBER)
    office.advance(days(3), at_least=hours(1))
    diaries = {name: text for name, text in copies(office).items() if name.endswith(".md")}
    own = diaries.pop("workspace/memory/2026-10-20.md")
    assert own.startswith("    My own note.  \n\n<!--") and "✓ Reminder #1" in own and "Job “pills”: sent" in own
    assert "member" not in own and ["a member's day" in text for text in diaries.values()] == [True]


def test_what_was_erased_is_not_brought_back_by_archiving(office):
    office.call("write_file", path="a.txt", content="see Dr Weiss")
    office.say("I see Dr Weiss")
    office.say("Weiss is a colour", MEMBER)
    next_morning(office)
    office.say("Dr Weiss again, and not yet archived")
    erase(office, "Weiss")
    office.store.run("DELETE FROM state WHERE key LIKE 'archive:%'")
    next_morning(office)
    lines = [line for text in copies(office).values() for line in text.splitlines() if "Weiss" in line]
    assert lines and all("is a colour" in line for line in lines)
    assert "Dr … again" in copies(office)["workspace/memory/2026-10-21.md"]


def test_a_diary_folder_that_links_out_of_the_workspace_is_not_followed(office, tmp_path):
    (tmp_path / "outside").mkdir()
    (office.workspace / "memory").symlink_to(tmp_path / "outside")
    office.say("hello")
    next_morning(office)
    assert list((tmp_path / "outside").iterdir()) == [] and entries(office, "2026-10-20", "messages")


def test_forget_reaches_the_archive_the_diary_and_the_jobs(unstarted):
    with closing(FakeEmbeddings()) as embeddings:
        office = unstarted.start(memory={"embedding_api": embeddings.settings()})
        office.model.calls("schedule", message="See Dr Weissmann", target_time="10:00", repeat="daily")
        office.say("I see Dr Weissmann every day")
        office.say("I like green tea")
        next_morning(office)
        code = office.say("/forget Weissmann").split("/approve ")[1][:6]
        office.say(f"/approve {code}")
        next_morning(office)
        kept = "".join(copies(office).values()) + office.say("/jobs") + office.call("task_history")
        assert "weissmann" not in kept.lower() and "I like green tea" in kept


def test_what_a_group_says_among_itself_is_not_archived(unstarted):
    office = unstarted.start(group_ids=["webhook:room"])
    office.say("my salary is a secret", chat="room", group=True, mentioned=False)
    office.say("hello, agent", chat="room", group=True, mentioned=True)
    assert office.store.value("SELECT text FROM inbox WHERE state = 'overheard'") == "my salary is a secret"
    next_morning(office)
    kept = "".join(copies(office).values())
    assert "hello, agent" in kept and "salary" not in kept


def test_a_diary_waits_for_a_task_that_is_open_at_midnight(office):
    office.call("schedule", message="news", target_time="23:30", task=True)
    office.call("schedule", message="pills", target_time="23:45")
    office.model.calls("exec", command="echo hi", network=True)
    office.advance(hours(14), at_least=hours(14))
    office.advance(hours(2), at_least=minutes(15))
    next_morning(office)
    diary = copies(office)["workspace/memory/2026-10-20.md"]
    assert "Job “news”: stopped" in diary and "Job “pills”: sent" in diary


def test_an_approved_call_counts_once(office):
    office.model.calls("exec", command="echo hi", network=True)
    office.say("run it")
    office.approve()
    assert " 1 tool call of which" in office.call("daily_digest")
