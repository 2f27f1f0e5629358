"""The calls that the router makes for its tenants, with keys that they never see."""

import io
import wave
from threading import Event

import pytest

from office.search.services import SERVICES
from office.tenants.gateway import SEARCH_PATHS
from tests.fakes.embeddings import FakeEmbeddings
from tests.fakes.provider import FakeProvider
from tests.fakes.search import KEYS, ROUTES, FakeServices
from tests.fakes.server import Answer, sse_answer
from tests.fakes.speech import FakeIflytek, FakeTranscriber
from tests.harness import days, wait_until

CHAT = "/models/0/chat/completions"
HI = {"model": "a-dearer-one", "messages": [{"role": "user", "content": "hi"}]}


@pytest.fixture
def services():
    with FakeServices() as fake:
        yield fake
    assert fake.violations == []


def test_a_tenants_config_holds_its_own_token_and_no_key_of_the_operators(hub, services):
    embedding = {"api_base": f"{hub.model.url}/v1", "api_key": "sk-embed-0123456789", "model": "small"}
    hub.start(
        models=hub.model.config(headers={"X-Org": "org-secret-0123456789"}),
        memory={"enabled": False, "embedding_api": embedding},
        asr={"app_id": "app", "api_key": "asr-key-0123456789", "api_secret": "asr-secret-0123456789"},
        search=services.config(*KEYS),
    )
    hub.say("hi", "ben"), hub.say("hi", "cat")
    _, config = hub.engine.containers[hub.name()]
    assert hub.router.redact(config) == config and "0123456789" not in config
    assert hub.row()["token"] in config and hub.row("cat")["token"] not in config
    assert hub.model.headers[-1]["X-Org"] == "org-secret-0123456789"


def test_only_a_tenants_token_and_only_the_intended_endpoints_are_served(hub, services):
    hub.start(search=services.config("github")).say("hi")
    for token in ("", "wrong", hub.router.token, hub.platform.secret):
        headers = {"Authorization": f"Bearer {token}".strip()}
        assert hub.http.post(hub.gateway + CHAT, json=HI, headers=headers).status_code == 401
    for path in ("/models/0/files", "/models/1/responses", "/search/github/user", "/search/brave/res/v1/web/search"):
        assert hub.as_tenant("POST", path, json=HI).status_code == 404
    assert len(hub.model.requests) == 1 and not services.requests


def test_the_operator_chooses_the_model(hub):
    hub.start().say("hi")
    assert hub.as_tenant("POST", CHAT, json=HI).status_code == 200
    assert hub.last_request["model"] == hub.model.model


def test_a_reply_is_streamed_and_one_that_is_left_half_way_is_still_counted(hub):
    hub.start().say("hi")
    [(before,)] = wait_until(lambda: hub.query("SELECT tokens FROM tenant_usage"))
    seen = Event()

    def events():
        yield {"choices": [{"delta": {"content": "first"}}]}
        seen.wait(30)
        yield from [{"choices": [{"delta": {"content": "more"}}]}] * 50

    hub.model.raw(sse_answer(events()))
    headers = {"Authorization": f"Bearer {hub.row()['token']}"}
    with hub.http.stream("POST", hub.gateway + CHAT, json=HI, headers=headers, timeout=10) as response:
        assert "first" in next(response.iter_lines())
    seen.set()
    wait_until(lambda: hub.query("SELECT 1 FROM tenant_usage WHERE tokens > ?", before))


@pytest.mark.parametrize("flavour", ["deepseek", "openai-responses"])
def test_providers_keep_their_ways_and_their_counts_through_the_router(hub, flavour):
    with FakeProvider(flavour) as provider:
        provider.calls("exec", command="true").says("It ran.")
        hub.start(models=provider.config())
        assert "It ran." in hub.say("run it")
        counted = hub.daemon().usage.spent()
        wait_until(lambda: hub.query("SELECT tokens FROM tenant_usage") == [(counted,)])


def test_a_refusal_that_quotes_the_key_does_not_pass_it_on(hub):
    hub.start(models=hub.model.config(api_key="sk-revoked-0123456789"))
    assert "refused the API key" in hub.say("hi")
    refusal = hub.as_tenant("POST", CHAT, json=HI)
    assert refusal.status_code == 401 and "Incorrect API key" in refusal.text and "revoked" not in refusal.text


def test_the_daily_quota_holds_for_one_tenant_alone_and_lifts_at_midnight(hub):
    hub.start({"daily_tokens": 100, "idle_seconds": 0}).say("hi")
    assert "after midnight" in hub.say("once more")
    assert hub.as_tenant("POST", CHAT, json=HI).status_code == 402
    assert "heard" in hub.say("hi", "cat")
    hub.wait_tidied()
    assert hub.row()["due_at"]  # it does not stay up for that
    hub.clock.advance(days(1))
    hub.wait_for("once more")


def test_embeddings_are_made_with_the_operators_key_up_to_the_daily_count(hub):
    with FakeEmbeddings() as api:
        hub.start({"daily_calls": 2}, memory={"enabled": False, "embedding_api": api.settings()}).say("hi")
        answers = [hub.as_tenant("POST", "/embeddings", json={"model": "large", "input": ["fern"]}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 402]
    assert len(answers[0].json()["data"][0]["embedding"]) == api.sizes["small"]
    hub.wait_for("allowance of searches", "ben")


@pytest.mark.parametrize("engine", ["endpoint", "iFlytek"])
def test_speech_is_transcribed_by_the_routers_engine(hub, engine):
    service = FakeTranscriber() if engine == "endpoint" else FakeIflytek(hub.clock)
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 16000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    service.script.append("buy milk")
    try:
        hub.start(asr=service.config()).say("hi")
        path = "/speech/audio/transcriptions"
        assert hub.as_tenant("POST", path, files={"file": ("a.wav", file.getvalue())}).json()["text"] == "buy milk"
        assert hub.as_tenant("POST", path, files={"file": ("a.wav", b"noise")}).status_code == 400
    finally:
        service.close()


@pytest.mark.parametrize("engine", ["tavily", "bocha", "brave", "searxng"])
def test_a_search_goes_through_the_router(hub, services, engine):
    services.found[engine] = [("Tide tables", "https://example.com/tides", "High water at noon")]
    hub.start(search=services.config(engine))
    assert "High water at noon" in hub.call("web_search", query="tides", source=engine)
    assert hub.row()["token"] not in str(
        [(vars(request), str(request.headers)) for request in services.requests[engine]]
    )


def test_a_service_that_takes_its_key_in_the_query_never_gets_the_token(hub, services):
    hub.start(search=services.config())
    assert "Paris" in hub.call("get_weather", place="Paris")
    assert "apikey" not in services.requests["open_meteo"][0].query


def test_every_path_of_every_search_service_is_forwarded():
    assert SEARCH_PATHS.keys() == SERVICES.keys()
    assert {name: [route.split()[1] for route in routes] for name, routes in ROUTES.items()} == SEARCH_PATHS


@pytest.mark.parametrize("more", [{"Model": "dear"}, {"previous_response_id": "r1"}, {"tools": [{"type": "mcp"}]}])
def test_a_request_cannot_spend_the_operators_key_on_anything_else(hub, more):
    hub.start(models=hub.model.config(extra_body={"user": "account-7"})).say("hi")
    assert hub.last_request["user"] == "account-7" and "account-7" not in hub.engine.containers[hub.name()][1]
    assert hub.as_tenant("POST", CHAT, json=HI | more).status_code == 400
    assert len(hub.model.requests) == 1


def test_an_echoed_count_does_not_lower_the_charge_and_a_key_cut_in_two_is_still_redacted(hub):
    hub.start().say("hi")
    [(before,)] = wait_until(lambda: hub.query("SELECT tokens FROM tenant_usage"))
    key, usage = hub.model.api_key.encode(), b'"prompt_tokens":1,"input_tokens":900,"output_tokens":100}\n\n'
    hub.model.raw(Answer(iter([b'data: {"error":"' + key[:9], key[9:] + b'",' + usage])))
    assert "[redacted]" in hub.as_tenant("POST", CHAT, json=HI).text
    wait_until(lambda: hub.query("SELECT tokens FROM tenant_usage") == [(before + 1000,)])
