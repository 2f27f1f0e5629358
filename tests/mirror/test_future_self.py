import pytest

from tests.harness import MEMBER, minutes, wait_until
from tests.mirror.history import ENGLISH, remember

LABEL = "🔮 You at 60 (imagined)"


@pytest.fixture
def office(unstarted):
    remember(unstarted.start(), ENGLISH)
    unstarted.model.calls("future_self", age=60).says("Hello, younger me.")
    unstarted.say("let me talk to myself at 60")
    return unstarted


def system(office):
    return office.last_request["messages"][0]["content"]


def is_over(office):
    return office.say("hi") == "ok" and "Role-play" not in system(office)


def test_the_talk_is_grounded_and_every_reply_is_labelled_once_also_in_history(office):
    assert office.sent()[-1].text.startswith(f"{LABEL}\n\nHello, younger me.\n\nThis is imagined, not a prediction.")
    assert "age of 60" in system(office) and "call the landlord" in system(office)
    before = system(office)
    office.model.says(f"{LABEL}\nCall the landlord.")
    assert office.say("any advice?") == f"{LABEL}\n\nCall the landlord."
    assert system(office) == before
    assert office.last_request["messages"][-2]["content"] == f"{LABEL}\n\nHello, younger me."
    assert "imagined self at 60" in office.say("/status")


def test_nobody_else_is_in_the_talk(office):
    assert office.say("hi", MEMBER) == "ok" and "landlord" not in str(office.last_request)


def test_it_survives_a_restart_and_each_message_gives_it_another_half_hour(office):
    for _ in range(2):
        assert office.restart(after=minutes(29)).say("still there?") == f"{LABEL}\n\nok"


@pytest.mark.parametrize("down", [False, True])
def test_it_ends_after_thirty_quiet_minutes_and_says_so_once(office, down):
    office.restart(after=minutes(31)) if down else office.advance(minutes(31))
    assert is_over(office)
    assert len(office.sent("quiet for 30 minutes")) == 1
    assert "I am myself again" in str(office.last_request)


@pytest.mark.parametrize("command", ["/back", "/stop", "/new"])
def test_a_command_ends_it(office, command):
    office.say(command)
    assert is_over(office)
    office.advance(minutes(31))
    assert office.sent("quiet for") == [] and "not talking" in office.say("/back")


def test_the_model_ends_it_when_asked_in_words(office):
    office.model.calls("future_self", age=0)
    assert office.say("enough of this").startswith("The talk with your imagined future self is over.")
    assert is_over(office)


def test_a_reply_that_was_under_way_when_the_talk_ended_is_still_labelled(office):
    gate = office.model.holds()
    office.post("one more thing")
    assert gate.reached.wait(30)
    office.post("/back")
    wait_until(lambda: office.sent("myself again"))
    gate.release()
    office.settle()
    assert office.sent()[-1].text == f"{LABEL}\n\nok"


def test_with_little_history_it_says_that_most_is_made_up(office):
    assert "from 10 to 120" in office.call("future_self", sender=MEMBER, age=400)
    office.call("future_self", sender=MEMBER, age="45")
    assert "most of it is made up" in office.sent()[-1].text


def test_forgetting_takes_the_grounds_out_of_the_role(office):
    for erase in office.daemon.erasers:
        erase(office.daemon.people.get("owner"), lambda text: text)
    assert office.say("go on").startswith(LABEL) and "landlord" not in system(office)


def test_streamed_text_has_the_label_too(office):
    streamed = []
    office.daemon.live.listeners.append(lambda progress: progress.kind == "text" and streamed.append(progress.text))
    office.model.says("Keep running. It pays off.")
    with office.daemon.live.watching("webhook:ana"):
        reply = office.say("any advice?")
    assert streamed and all(text.startswith("🔮") and reply.startswith(text) for text in streamed)
