"""The open API, with the official `openai` package as the client."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import openai
import pytest

from tests.harness import wait_until


@pytest.fixture
def client(office):
    with openai.OpenAI(base_url=f"{office.url}/v1", api_key=office.daemon.token, max_retries=0) as client:
        yield client


def chat(office, message="hi", **fields):
    return office.api("POST", "/api/chat", json={"message": message} | fields)


def deltas(response):
    *frames, done = [frame.removeprefix("data: ") for frame in response.text.strip().split("\n\n")]
    assert done == "[DONE]"
    return [json.loads(frame)["choices"][0]["delta"].get("content", "") for frame in frames]


def test_a_message_gets_its_reply_under_the_voice_profile_by_default(office):
    office.model.calls("exec", command="id").says("I cannot.")
    assert chat(office).json() == {"reply": "I cannot."}
    assert "spoken aloud" in office.last_request["messages"][0]["content"]
    assert "not allowed" in office.tool_results()[0]
    assert "schedule" in office.offered()


def test_each_session_key_has_its_own_history_and_other_keys_get_the_default_profile(office):
    chat(office, "my code word is zebra", session_key="desk")
    assert "exec" in office.offered()
    chat(office, session_key="voice-kitchen")
    assert "zebra" not in json.dumps(office.last_request)
    chat(office, session_key="desk")
    assert "zebra" in json.dumps(office.last_request)


def test_a_stream_is_in_openais_delta_form_and_adds_up_to_the_reply(office):
    office.model.calls("write_file", path="a", content="x").says("One. Two. Three.")
    pieces = deltas(chat(office, stream=True, session_key="desk"))
    assert "".join(pieces) == "One. Two. Three.\n\n✓ Saved a (1 byte)"
    assert pieces[1] == "One."


def test_a_stream_never_holds_a_false_claim_or_a_secret(office):
    office.model.says("Fine. I've set the reminder. Bye.").says(
        f"It is not set. The key is {office.model.api_key}. Bye."
    )
    assert "".join(deltas(chat(office, stream=True))) == "Fine.\n\nIt is not set. The key is [redacted]. Bye."


def test_commands_and_approvals_work_through_it(office):
    office.model.calls("exec", command="echo yes", network=True)
    code = chat(office, session_key="desk").json()["reply"].split("/approve ")[1][:6]
    assert chat(office, f"/approve {code}", session_key="desk").json()["reply"] == "Approved.\n\nok\n\n✓ Ran `echo yes`"


def test_a_request_ends_when_its_turn_is_stopped(office):
    gate = office.model.holds()
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(chat, office)
        assert gate.reached.wait(20)
        assert chat(office, "/stop").json() == {"reply": "Stopped."}
        assert slow.result(20).json() == {"reply": ""}


def test_what_came_between_requests_goes_in_front_of_the_next_reply(office):
    office.daemon.outbox.send("owner", "api:voice", "While you were away.")
    wait_until(lambda: office.daemon.outbox.backlog()["parked"])
    assert chat(office).json() == {"reply": "While you were away.\n\nok"}


def test_a_waiting_reminder_outlasts_a_hang_up_and_a_restart_and_then_comes_once(unstarted):
    office = unstarted.start(owner_ids=[], member_ids=[], messaging={})
    office.daemon.outbox.send("owner", "api:voice", "⏰ Pills", kind="reminder")
    office.settle()
    for stream in (False, True):
        gate, body = office.model.holds(), json.dumps({"message": "hi", "stream": stream})
        head = f"Host: localhost\r\nAuthorization: Bearer {office.daemon.token}\r\nContent-Length: {len(body)}"
        with socket.create_connection(("127.0.0.1", int(office.url.rpartition(":")[2]))) as client:
            client.sendall(f"POST /api/chat HTTP/1.1\r\n{head}\r\nConnection: close\r\n\r\n{body}".encode())
            assert gate.reached.wait(20)
            client.shutdown(socket.SHUT_WR)  # a hang-up after which the request's end can still be waited for
            gate.release()
            assert "Pills" in client.makefile(encoding="utf-8").read()
    office.settle()
    office.restart()
    assert chat(office, session_key="voice-hall").json() == {"reply": "ok"}
    assert "".join(deltas(chat(office, stream=True))) == "⏰ Pills\n\nok"
    assert chat(office).json() == {"reply": "ok"}


def test_a_reminder_between_requests_goes_only_to_the_chat_app_if_there_is_one(office):
    office.daemon.outbox.send("owner", "api:voice", "⏰ Pills", kind="reminder")
    wait_until(lambda: office.sent("⏰ Pills"))
    assert chat(office).json() == {"reply": "ok"}


@pytest.mark.parametrize(
    ("body", "status"),
    [({}, 400), ({"message": " "}, 400), ({"message": 1}, 400), ({"message": "x" * 100_001}, 413)],
)
def test_a_bad_request_is_refused(office, body, status):
    assert office.api("POST", "/api/chat", json=body).status_code == status


def test_an_openai_client_lists_the_model_and_chats(office, client):
    assert [model.id for model in client.models.list()] == ["xiaowang"]
    office.model.says("Hello there. How are you?").says("Hello again. All well?")
    history = [{"role": "system", "content": "Be a pirate."}, {"role": "user", "content": "hi"}]
    completion = client.chat.completions.create(model="xiaowang", messages=history, temperature=0.2)
    assert (completion.choices[0].message.content, completion.choices[0].finish_reason) == (
        "Hello there. How are you?",
        "stop",
    )
    history += [completion.choices[0].message, {"role": "user", "content": [{"type": "text", "text": "again"}]}]
    with client.chat.completions.stream(model="xiaowang", messages=history) as stream:
        assert stream.get_final_completion().choices[0].message.content == "Hello again. All well?"
    assert [message["role"] for message in office.last_request["messages"]] == ["system", "user", "assistant", "user"]


def test_an_openai_client_can_send_an_image_but_not_a_link_to_one(office, client):
    def send(url):
        content = [{"type": "image_url", "image_url": {"url": url}}]
        client.chat.completions.create(model="xiaowang", messages=[{"role": "user", "content": content}])

    send("data:image/png;base64,cGl4ZWxz")
    assert [file.read_bytes() for file in (office.workspace / "received").glob("*.png")] == [b"pixels"]
    with pytest.raises(openai.BadRequestError, match="data URL"):
        send(f"{office.url}/a.png")


def test_an_openai_client_with_a_wrong_key_is_refused(client):
    with pytest.raises(openai.AuthenticationError):
        client.with_options(api_key="wrong").models.list()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example:8080"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Host": "localhost:8080", "Origin": "http://localhost:8080"}, 200),
        ({"Host": "jetson.local:8080"}, 200),
        ({"Host": "Office.example", "Origin": "https://office.example"}, 200),
    ],
)
def test_other_sites_are_refused_even_with_the_token(unstarted, headers, status):
    office = unstarted.start(allowed_hosts=["office.example"])
    headers = headers | {"Authorization": f"Bearer {office.daemon.token}"}
    assert office.http.get(f"{office.url}/v1/models", headers=headers).status_code == status


def test_an_empty_user_is_the_default_session(office, client):
    client.chat.completions.create(model="xiaowang", messages=[{"role": "user", "content": "hi"}], user="")
    assert office.query("SELECT chat FROM inbox") == [("api:openai",)]
