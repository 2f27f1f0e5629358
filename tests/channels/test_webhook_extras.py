"""The generic webhook's cards and detailed replies, and reminders that a closed terminal cannot take."""

from tests.fakes.server import Answer, FakeServer


def test_a_card_alone_is_a_message_and_never_names_a_file(office):
    office.say(cards=[{"kind": "location", "path": "USER.md", "details": {"address": "Main St"}}])
    assert '[Attached location: {"address":"Main St"}]' in office.last_request["messages"][-1]["content"]
    assert office.post(cards=[{"kind": "link", "details": {"desc": "x" * 200_000}}]).status_code == 413


def test_a_detailed_reply_has_its_kind_and_what_it_answers(unstarted):
    class Listener(FakeServer):
        def handle(self, request):
            posted.append(request.json())
            return Answer()

    posted = []
    with Listener() as listener:
        unstarted.config["messaging"]["webhook"] |= {"reply_url": listener.url, "detailed": True}
        unstarted.start().say("hi", id="m7")
    assert (posted[0]["kind"], posted[0]["answers"]) == ("reply", ["m7"])


def test_a_reminder_for_a_closed_terminal_goes_through_the_owners_chat_app(office):
    for kind in ("reply", "reminder"):
        office.daemon.outbox.send("owner", "terminal:owner", f"a {kind}", kind=kind)
        office.settle()
    assert [message.text for message in office.sent()] == ["a reminder"]
