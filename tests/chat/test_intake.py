"""The webhook's contract, the inbox, and how bursts become turns."""

import json
import socket
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from office.chat.inbox import MAX_WAITING_PER_CHAT
from office.web import server
from tests.harness import MEMBER, wait_until


def raw(office, body, **headers):
    return office.http.post(
        office.url, content=body, headers={"Authorization": f"Bearer {office.platform.secret}"} | headers
    )


def connect(office):
    return socket.create_connection(("127.0.0.1", urlsplit(office.url).port), timeout=20)


def photo(name="a.jpg", data=b"pixels"):
    return {"kind": "file", "name": name, "data": b64encode(data).decode()}


def newest(office):
    return office.last_request["messages"][-1]["content"]


def test_health_needs_no_token_and_holds_no_secret(office):
    response = office.http.get(f"{office.url}/health")
    assert (response.status_code, response.json()) == (200, {"status": "ok"})


@pytest.mark.parametrize("authorization", [None, "", "Bearer", "Bearer wrong", "Basic hook-secret-0123456789"])
@pytest.mark.parametrize("path", ["/", "/api/terminal/messages"])
def test_loopback_is_no_identity(office, authorization, path):
    headers = {"X-Forwarded-For": "127.0.0.1"} | ({} if authorization is None else {"Authorization": authorization})
    response = office.http.post(office.url + path, json={"id": "1", "sender": "ana", "text": "hi"}, headers=headers)
    assert response.status_code == 401
    assert office.store.value("SELECT count(*) FROM inbox") == 0


def test_the_webhooks_secret_does_not_open_the_api(office):
    headers = {"Authorization": f"Bearer {office.platform.secret}"}
    assert office.http.get(f"{office.url}/api/terminal/events", headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"", "truncated"),
        (b"{not json", "malformed"),
        (b"[]", "object"),
        (b'{"sender": "ana", "text": "hi"}', "`id`"),
        (b'{"id": "1", "text": "hi"}', "`sender`"),
        (b'{"id": "1", "sender": "ana"}', "`text`"),
        (b'{"id": "1", "sender": "ana", "text": " "}', "`text`"),
        (b'{"id": "1", "sender": "", "text": "hi"}', "sender"),
        (b'{"id": "1", "sender": "a\\nb", "text": "hi"}', "sender"),
        (b'{"id": 1, "sender": "ana", "text": "hi"}', "$.id"),
        (b'{"id": "1", "sender": "ana", "text": 7}', "$.text"),
        (b'{"id": "1", "sender": "ana", "text": "hi", "group": "yes"}', "$.group"),
        (b'{"id": "1", "sender": "ana", "attachments": [{"kind": "gif", "data": ""}]}', "kind"),
        (b'{"id": "1", "sender": "ana", "attachments": [{"kind": "file", "data": "!"}]}', "data"),
        (b'{"id": "1", "sender": "ana", "text": "\xff"}', "UTF-8"),
        (b'{"id": "1", "sender": "ana", "text": "\\ud800 and more"}', "surrogate"),
        pytest.param(b'{"x": ' + b"[" * 1_000_000, "nested", id="deep"),
    ],
)
def test_a_bad_body_gets_400_that_names_the_fault(office, body, named):
    response = raw(office, body)
    assert response.status_code == 400
    assert named in response.json()["error"]
    assert office.say("hi") == "ok"


def test_what_is_too_large_gets_413(office):
    assert raw(office, b" " * (33 << 20)).status_code == 413
    assert office.post("x" * 100_001).status_code == 413
    with connect(office) as client:  # refused on the header alone
        client.sendall(f"POST / HTTP/1.1\r\nAuthorization: Bearer {office.platform.secret}\r\n".encode())
        client.sendall(b"Content-Length: 99999999999\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_a_bom_and_unknown_fields_are_accepted(office):
    body = b"\xef\xbb\xbf" + json.dumps({"id": "1", "sender": "ana", "text": "hi", "extra": 1}).encode()
    assert raw(office, iter([body[:9], body[9:]])).status_code == 202
    assert office.post("again").status_code == 202


def test_a_client_that_drips_is_cut_off_and_holds_up_nobody(office, monkeypatch):
    monkeypatch.setattr(server, "HEAD_SECONDS", 0.3)
    head = f"POST / HTTP/1.1\r\nAuthorization: Bearer {office.platform.secret}\r\nContent-Length: 50\r\n\r\n{{"
    with connect(office) as in_head, connect(office) as in_body:
        in_head.sendall(b"POST / HT")
        in_body.sendall(head.encode())
        assert office.say("hi") == "ok"
        assert in_head.recv(100) == b""
        assert in_body.recv(100).startswith(b"HTTP/1.1 408")


def test_unknown_paths_and_methods_get_a_plain_answer(office):
    assert office.http.get(f"{office.url}/nothing").status_code == 404
    assert office.http.put(f"{office.url}/health").status_code == 405


def test_a_flood_gets_429_and_stop_still_gets_through(unstarted):
    office = unstarted.start(debounce_seconds=3)
    assert {office.post("again").status_code for _ in range(MAX_WAITING_PER_CHAT)} == {202}
    refused = office.post("one more")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "10")
    assert office.post("hi", MEMBER).status_code == 202
    assert office.say("/stop") == "Stopped."


def test_twenty_people_who_write_at_the_same_instant_are_all_answered(unstarted):
    office = unstarted.start(member_ids=["webhook:*"])
    with ThreadPoolExecutor(20) as pool:
        assert {reply.status_code for reply in pool.map(lambda n: office.post("hi", f"p{n}"), range(20))} == {202}
    office.settle()
    assert sorted(message.chat for message in office.sent()) == sorted(f"p{n}" for n in range(20))


def test_the_same_id_before_and_after_a_restart_makes_one_turn(office):
    with ThreadPoolExecutor(4) as pool:
        assert {reply.status_code for reply in pool.map(lambda _: office.post("hi", id="same"), range(4))} == {202}
    office.settle()
    office.restart()
    assert office.say("hi", id="same") is None
    assert len(office.model.requests) == 1
    assert office.say("hi", MEMBER, id="same") == "ok"


def test_a_burst_becomes_one_turn_after_the_quiet(unstarted):
    office = unstarted.start(debounce_seconds=3)
    for word in ("one", "two", "three"):
        office.say(word)
        office.advance(2)
    assert office.model.requests == []
    office.advance(1)
    assert len(office.sent()) == 1
    assert [line for line in newest(office).split("\n") if line[:1].isalpha()] == ["one", "two", "three"]


def test_a_steady_talker_is_answered_at_the_ceiling(unstarted):
    office = unstarted.start(debounce_seconds=3)
    for _ in range(7):
        office.say("and")
        office.advance(2)
    assert office.sent() == []
    office.say("and")
    office.advance(1)
    assert len(office.sent()) == 1


def test_three_files_and_a_caption_are_all_kept_and_get_one_answer(unstarted):
    office = unstarted.start(debounce_seconds=3)
    for number in range(3):
        office.say(attachments=[photo(data=b"%d" % number)])
    office.say("which is best?")
    office.advance(3)
    assert sorted(file.read_bytes() for file in (office.workspace / "received").iterdir()) == [b"0", b"1", b"2"]
    assert newest(office).count("[Attached file: received/a-") == 3
    assert len(office.sent()) == 1


@pytest.mark.parametrize("name", ["../../config.json", "/etc/passwd", "..\\x", "", "..", "a\0b", "名" * 250])
def test_a_file_name_cannot_leave_the_received_folder(office, name):
    office.say(attachments=[photo(name)])
    [file] = (office.workspace / "received").iterdir()
    assert file.read_bytes() == b"pixels"


def fill_the_disk(office):
    """SQLite's own page limit gives the error that a full disk gives."""
    office.store.run(f"PRAGMA max_page_count = {office.store.value('PRAGMA page_count')}")


def test_with_a_full_disk_a_message_is_refused_and_not_acknowledged(office):
    fill_the_disk(office)
    response = office.post("x" * 90_000, id="big")
    assert (response.status_code, response.headers["Retry-After"]) == (503, "30")
    assert "full" in response.json()["error"]
    office.store.run("PRAGMA max_page_count = 1000000")
    assert office.say("x" * 90_000, id="big") == "ok"


def test_a_turn_that_meets_a_full_disk_waits_without_calling_the_model_and_then_finishes(office, caplog):
    gate = office.model.holds()
    office.model.respond = lambda body: {"role": "assistant", "content": "long " * 20_000}
    office.post("hi")
    assert gate.reached.wait(10)
    fill_the_disk(office)
    gate.release()
    wait_until(lambda: "cannot be written" in caplog.text)
    for _ in range(5):
        office.clock.advance(5)
        assert office.http.get(f"{office.url}/health").status_code == 200
    assert (len(office.model.requests), office.sent()) == (1, [])
    office.store.run("PRAGMA max_page_count = 1000000")
    wait_until(lambda: office.clock.advance(5) or office.sent("long"))


@pytest.mark.parametrize("details", [{"added_to_your_reply": True}, {"added_to_your_reply": 1, "problem": []}])
def test_a_card_with_odd_details_is_still_answered(office, details):
    assert office.say(cards=[{"kind": "link", "details": details}]).startswith("ok")


def test_a_message_that_ends_its_burst_starts_its_turn_in_the_same_commit(office):
    gate, statements = office.model.holds(), []
    office.store._db.set_trace_callback(statements.append)
    office.post("hi")
    assert gate.reached.wait(30)
    [first, *_] = "\n".join(statements).partition("INSERT INTO inbox")[2].split("COMMIT")
    assert "UPDATE turns SET state = 'running'" in first
    gate.release()
    assert wait_until(office.sent)[0].text == "ok"


def test_a_fault_in_starting_a_turn_does_not_refuse_its_message(office):
    office.store.run("CREATE TEMP TRIGGER fault BEFORE INSERT ON turns BEGIN SELECT raise(ABORT, 'broken'); END")
    assert office.say("hi") is None
    office.store.run("DROP TRIGGER fault")
    office.advance(5)
    assert [message.text for message in office.sent()] == ["ok"]
