"""Messages, files, cards, pages and commands on their way through the router."""

import re
from base64 import b64encode

import pytest

from office.channels.base import Incoming, Upload
from office.core.messages import Attachment
from office.tenants.relay import MAX_FILE_BYTES
from tests.fakes.server import Answer, FakeServer
from tests.fakes.telegram import FakeTelegram
from tests.harness import days, wait_until
from tests.tenants.rig import GROUP


def test_each_person_and_each_group_gets_a_tenant_and_a_stranger_gets_none(hub):
    hub.start()
    assert "my private thing" in hub.say("my private thing", "ben")
    assert "hello" in hub.say("hello", "ana")
    assert "Ben: and us?" in hub.say("and us?", "ben", sender_name="Ben", **GROUP)
    assert "private" not in str(hub.last_request)
    assert "/pair" in hub.say("let me in", "eve")
    assert set(hub.engine.containers) == {hub.name("ben"), hub.name("ana"), hub.name("room7")}


def test_a_person_has_a_shell_in_their_tenant_and_a_group_has_none(hub):
    hub.start()
    assert "42" in hub.call("exec", command="echo $((6 * 7))")
    hub.say("hi", **GROUP)
    assert "exec" not in hub.offered()


def test_a_paired_stranger_gets_a_tenant_with_their_next_message(hub):
    hub.start()
    code = re.search(r"/pair \w+", hub.say("hi", "eve"))[0]
    assert "Paired" in hub.say(code, "ana")
    hub.wait_for("You are in", "eve")
    assert "heard" in hub.say("hi again", "eve")
    assert list(hub.engine.containers) == [hub.name("eve")]


def test_what_a_group_said_among_itself_wakes_nobody_and_is_context_later(hub):
    hub.start()
    hub.post("lunch is at the harbour", "cat", chat="room7", group=True)
    assert hub.say("/people", "ana") and hub.row("room7") is None
    hub.say("where is lunch?", **GROUP)
    assert "harbour" in str(hub.last_request)


def test_commands_are_answered_by_the_tenant_but_for_the_operators(hub):
    hub.start()
    assert "no reminders" in hub.say("/jobs")
    assert "no reminders" in hub.say("/jobs", chat="room7", group=True)
    assert "/jobs" in (listed := hub.say("/help")) and "/pair" not in listed
    assert "Only the owner" in hub.say("/tenants")
    assert "/tenants suspend ID" in hub.say("/help", "ana")
    hub.wait_for("/jobs", "ana")
    assert hub.model.requests == []


def test_a_redelivered_message_makes_one_turn(hub):
    hub.start()
    hub.say("once", id="same")
    hub.post("once", "ben", id="same")
    hub.router.store.run("UPDATE inbox SET state = 'waiting'")  # as after a crash between the tenant's 202 and our note
    hub.say("twice")
    assert len(hub.sent(chat="ben")) == 2 and "once" not in hub.sent(chat="ben")[1].text


def test_a_file_goes_in_and_comes_back(hub):
    hub.start()
    hub.say("keep this", attachments=[{"kind": "file", "name": "a.txt", "data": b64encode(b"figures").decode()}])
    [kept] = (hub.engine.folder / hub.name() / "workspace" / "received").iterdir()
    hub.call("send_file", path=f"received/{kept.name}")
    [message] = wait_until(lambda: [message for message in hub.sent() if message.attachments])
    assert message.file() == b"figures"


def test_a_file_from_telegram_is_fetched_by_the_router_and_answered_by_the_tenant(hub):
    with FakeTelegram(hub.clock) as telegram:
        hub.start(messaging={"telegram": telegram.config()}, member_ids=[f"telegram:{telegram.owner}"])
        telegram.deliver(telegram.share("file", b"figures", "a.txt"))
        wait_until(telegram.texts)
        [kept] = hub.engine.folder.glob("*/workspace/received/*")
        assert kept.read_bytes() == b"figures" and kept.name in str(hub.last_request)
        hub.stop()
    assert telegram.violations == []


def test_cards_pass_both_ways(hub):
    hub.start()
    place = Attachment("location", details={"address": "1 Quay Street"})
    hub.router.inbox.accept(Incoming("webhook:ben", "c1", "webhook:ben", "", cards=[place]))
    hub.wait_for("heard")
    assert "1 Quay Street" in str(hub.last_request)
    hub.call("send_link", title="Tides", link_url="https://example.com/tides")
    [message] = wait_until(lambda: [message for message in hub.sent() if message.attachments])
    assert message.attachments[0]["kind"] == "link" and "https://example.com/tides" in message.attachments[0].values()


def test_a_file_too_large_to_pass_on_is_named_and_its_message_still_answered(hub):
    hub.start()
    big = Upload("file", "big.bin", bytes(MAX_FILE_BYTES + 1))
    hub.router.inbox.accept(Incoming("webhook:ben", "b1", "webhook:ben", "see this", uploads=[big]))
    hub.wait_for("could not take `big.bin`")
    hub.wait_for("heard")
    assert "see this" in str(hub.last_request) and "failed download: big.bin" in str(hub.last_request)


def test_a_page_of_a_sleeping_tenant_is_served_by_the_router(hub):
    hub.start({"idle_seconds": 0}, page_base_url="https://example.com/p")
    table = {"columns": ["Town"], "rows": [["Kiel"]]}
    path = re.search(r"/p/\w+/\w+", hub.call("render_page", title="Towns", template="table", data=table))[0]
    hub.wait_asleep()
    assert hub.http.get(f"{hub.url}/p/{'0' * 16}/{path.rpartition('/')[2]}").status_code == 404
    page = hub.http.get(hub.url + path)
    assert page.status_code == 200 and "Kiel" in page.text
    assert "sandbox allow-scripts" in page.headers["Content-Security-Policy"].partition(",")[0]
    assert hub.http.get(hub.url + path[:-1]).status_code == 404


def test_beyond_the_limit_a_newcomer_gets_a_polite_answer_and_the_operator_hears(hub):
    hub.start({"limit": 1})
    hub.say("hi")
    assert "no room" in hub.say("hi", "cat")
    hub.wait_for("`webhook:cat` was turned away", "ana")
    assert hub.row("cat") is None
    hub.say("/tenants remove webhook:ben", "ana")
    assert "heard" in hub.say("and now?", "cat")


@pytest.mark.parametrize("chat", ["webhook:cat", "webhook:ana", "webhook:room7"])
def test_a_tenant_can_send_only_to_its_own_chat(hub, chat):
    hub.start()
    hub.say("hi", "cat")
    hub.say("hi", **GROUP)
    hub.say("hi")
    assert hub.as_tenant("POST", "/replies", json={"id": "x", "chat": chat, "text": "psst"}).status_code == 403
    assert hub.query("SELECT 1 FROM outbox WHERE text = 'psst'") == []


def test_a_tenant_cannot_name_a_file_of_the_routers_and_a_repeat_is_sent_once(hub):
    hub.start()
    hub.say("hi")
    reply = {"id": "x", "chat": "webhook:ben", "text": "here", "attachments": [{"kind": "file", "path": "a.txt"}]}
    (folder := hub.router.people.get("webhook:ben").workspace.root).mkdir(parents=True)
    (folder / "a.txt").write_text("the router's")
    assert [hub.as_tenant("POST", "/replies", json=reply).status_code for _ in range(2)] == [200, 200]
    [message] = hub.wait_for("here")
    assert "data" not in message.attachments[0]
    assert len(hub.query("SELECT 1 FROM outbox WHERE text = 'here'")) == 1


def test_a_reminder_is_known_as_one_at_the_router_and_a_reply_names_what_it_answers(hub):
    hub.start()
    hub.say("hi", id="first")
    hub.call("schedule", message="stretch", delay_seconds=60)
    hub.skip_until(lambda: hub.query("SELECT 1 FROM outbox WHERE kind = 'reminder'"), step=20)
    assert hub.query("SELECT kind, answers FROM outbox WHERE id = 1") == [("reply", '["first"]')]


def test_the_router_keeps_no_words_or_files_beyond_a_day(hub):
    hub.start()
    hub.say("my diagnosis", attachments=[{"kind": "file", "name": "a.txt", "data": b64encode(b"x").decode()}])
    wait_until(lambda: hub.query("SELECT 1 FROM outbox WHERE state = 'sent'"))
    hub.clock.advance(days(2))
    wait_until(lambda: not list(hub.home.root.glob("people/*/received/*")))
    assert "diagnosis" not in str(hub.query("SELECT text FROM inbox UNION SELECT text FROM outbox"))


def test_a_path_said_to_the_bot_in_a_group_is_no_command(hub):
    assert "heard" in hub.start().say("/etc/hosts is broken", **GROUP)


def test_retry_resends_what_the_router_could_not_deliver(hub):
    hub.start().say("hi")
    wait_until(lambda: hub.router.store.run("UPDATE outbox SET state = 'failed' WHERE state = 'sent'"))
    assert "Trying 1 message" in hub.say("/retry", "ana")
    wait_until(lambda: [message.chat for message in hub.platform.attempts].count("ben") == 2)


def test_a_cookie_from_one_tenant_is_sent_to_no_other(hub):
    class Baker(FakeServer):
        def handle(self, request):
            return Answer(request.headers.get("Cookie", "none").encode(), headers={"Set-Cookie": "from=ben"})

    hub.start().say("hi", "ben")
    tenant = hub.router.roster.find("person", "webhook:ben")
    with Baker() as first, Baker() as second:
        assert [hub.router.relay.ask(tenant, "GET", each.url)[1] for each in (first, second)] == [b"none", b"none"]


def test_a_slash_in_a_group_is_answered_if_it_is_said_to_the_bot_and_not_otherwise(hub):
    hub.start().post("/roll two dice", "ben", chat="room7", group=True)
    assert "/tmp is full" in hub.say("/tmp is full, what do I do?", **GROUP)
    assert "Did you mean /jobs?" in hub.say("/jbos", **GROUP)
    assert [row["text"] for row in hub.daemon("room7").inbox.overheard("webhook:webhook:room7")] == ["/roll two dice"]


def test_the_operators_reminder_follows_them_from_an_address_that_is_no_longer_theirs(hub):
    hub.start().say("hi", "ana")
    hub.stop()
    hub.start(owner_ids=["webhook:new"], member_ids=["webhook:ana"])
    reply = {"id": "x", "chat": "webhook:ana", "text": "take the pill", "kind": "reminder"}
    assert hub.as_tenant("POST", "/replies", "ana", json=reply).status_code == 200
    assert [message.chat for message in hub.wait_for("take the pill")] == ["new"]
    assert hub.as_tenant("POST", "/replies", "ana", json=reply | {"chat": "webhook:cat"}).status_code == 403
