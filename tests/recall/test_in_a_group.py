"""A group has one memory and one list of reminders, and each thing in them is somebody's."""

import re

import pytest

GROUP = {"chat": "fam", "group": True, "mentioned": True}


@pytest.fixture
def family(mind):
    mind.start({"group_ids": ["webhook:fam"]}, vectors=False)
    return mind


def say(family, who, text, tool="", **arguments):
    if tool:
        family.office.model.calls(tool, **arguments)
    return family.office.say(text, who.lower(), sender_name=who, **GROUP)


def tell(family, who, fact, **more):
    return say(family, who, fact, "remember", fact=fact, **more)


def facts(family):
    return sorted(f"{fact.speaker}: {fact.text}" for fact in family.memory.records.facts("group:webhook:fam"))


@pytest.mark.parametrize(("mover", "other"), [("Ben", "Cat"), ("Cat", "Ben")])
def test_a_correction_takes_the_speakers_own_fact(family, mover, other):
    for who in ("Ben", "Cat"):
        tell(family, who, "Lives in Lyon")
    assert f"(instead of: {mover}: Lives in Lyon)" in tell(family, mover, "Lives in Oslo", replaces="Lives in Lyon")
    assert facts(family) == sorted([f"{mover}: Lives in Oslo", f"{other}: Lives in Lyon"])


@pytest.mark.parametrize(
    ("verdict", "first", "second", "kept"),
    [
        ("same", "Is allergic to peanuts", "Is allergic to peanuts", 2),
        ("update", "Takes 10 mg of statin", "Takes 20 mg of statin", 2),
        ("update", "Takes 10 mg of statin", "Ben takes 20 mg of statin", 1),
        ("update", "Dinner is at 7pm", "Dinner is at 8pm", 1),
        ("update", "The wifi code is 4417", "The wifi code is 9090", 1),
    ],
)
def test_one_persons_fact_gives_way_to_anothers_only_if_they_are_about_one_thing(family, verdict, first, second, kept):
    family.verdict = verdict
    for who, fact in [("Ben", first), ("Cat", second)]:
        tell(family, who, fact)
        family.office.advance(60)
    assert facts(family) == [f"Ben: {first}", f"Cat: {second}"][-kept:]


def test_two_people_who_said_the_same_are_both_recalled(family):
    for who in ("Ben", "Cat"):
        say(family, who, "I am allergic to peanuts")
    say(family, "Ana", "/new")
    recalled = family.recalled("who is allergic to peanuts?", **GROUP)
    assert "Ben: I am" in recalled and "Cat: I am" in recalled


def test_one_persons_correction_leaves_anothers_words_true(family):
    say(family, "Cat", "I work at Siemens")
    tell(family, "Ben", "Works at Siemens")
    family.office.advance(60)
    tell(family, "Ben", "Works at Bosch", replaces="Works at Siemens")
    say(family, "Ana", "check", "recall", query="Siemens")
    found = family.office.tool_results()[-1]
    assert "20 Cat: I work at Siemens" in found and "(no longer true) Ben: Works at Siemens" in found


def test_a_forget_shows_whose_words_go_and_asks_again_for_a_reminder_set_meanwhile(family):
    tell(family, "Ben", "Dentist is Dr Lee")
    question = say(family, "Cat", "/forget dentist")
    assert "Ben: Dentist is Dr Lee" in question
    say(family, "Ben", "remind me", "schedule", message="X-rays for the dentist", delay_seconds=9999)
    again = say(family, "Cat", re.search(r"/approve \w+", question)[0])
    assert "loses its words: X-rays for the dentist" in again and facts(family)
    assert "Forgotten" in say(family, "Cat", re.search(r"/approve \w+", again)[0]) and not facts(family)


def test_two_peoples_like_reminders_are_two_and_a_name_stands_for_the_speakers_own(family):
    for who, until in [("Ben", ""), ("Cat", "3 days")]:
        answer = say(family, who, "pills", "schedule", message="Pills", target_time="every day at 8am", until=until)
    assert "Still set" not in answer
    assert family.office.query("SELECT until IS NULL FROM jobs ORDER BY id") == [(1,), (0,)]
    say(family, "Cat", "no more", "remove_schedule", name="pills")
    assert family.office.query("SELECT sender FROM jobs") == [("webhook:ben",)]
    assert "Someone else had set it" in say(family, "Cat", "and his", "remove_schedule", name="pills")
