from tests.harness import MEMBER


def newest(office):
    return office.last_request["messages"][-1]["content"]


def test_it_asks_once_then_listens_until_the_answers_are_in_user_md(unstarted):
    office = unstarted.start(introduce=True)
    office.say("what is 2+2?")
    assert "First do what they ask" in newest(office)
    office.model.calls("write_file", path="USER.md", content="Ana, Berlin, English")
    office.say("I am Ana, in Berlin")
    assert "USER.md to keep them" in office.model.requests[1]["messages"][-1]["content"]
    office.say("thanks")
    assert "USER.md" not in newest(office)
    assert "Ana, Berlin, English" in office.last_request["messages"][0]["content"]
    office.say("hi", MEMBER)
    assert "new user" in newest(office)


def test_someone_who_does_not_answer_is_left_in_peace(unstarted):
    office = unstarted.start(introduce=True)
    for _ in range(5):
        office.say("hi")
    assert newest(office).split("\n")[1:] == ["hi"]


def test_the_very_first_request_is_within_its_budget_too(unstarted):
    unstarted.start(introduce=True).say("hi")
    assert len(unstarted.model.bodies[0]) <= 6300
