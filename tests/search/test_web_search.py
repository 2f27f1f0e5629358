import json
from threading import Barrier

import pytest

from office.core.config import parse
from office.core.errors import UsageError
from office.search.engines import ENGINES
from office.search.services import SERVICES
from office.search.settings import SearchSettings
from tests.fakes.search import KEYS
from tests.fakes.server import Answer, json_answer
from tests.harness import wait_until

PAGE = ("Tea & more", "https://tea.example/green", "Green tea is steamed.")


def asked(services):
    return {name for name, requests in services.requests.items() if requests}


@pytest.mark.parametrize("engine", ENGINES)
def test_each_engine_gives_hits_and_says_when_it_has_none(start, services, engine):
    office, label = start(engine), SERVICES[engine].label
    assert office.call("web_search", query="tea", source=engine).startswith(f"No results from {label}.")
    services.found[engine] = [("acme/tea", "https://huggingface.co/acme/tea", "Green tea is steamed.")]
    result = office.call("web_search", query="tea " * 150, source=label)
    assert result.startswith("[Outside text.")
    assert "1. acme/tea\nhttps://huggingface.co/acme/tea (" in result and f"{label})\n" in result
    assert result.endswith("Green tea is steamed.")


@pytest.mark.parametrize("engine", ENGINES)
def test_each_engines_failures_are_named(start, services, engine):
    office, label = start(engine), SERVICES[engine].label
    for answer, said in [
        (json_answer({}, 429, {"Retry-After": "12"}), "is rate-limited. Try again in 12 s."),
        (Answer(b"<h1>Bad gateway</h1>", 502), "answered HTTP 502."),
        (Answer(b"<html>Log in to the hotel's Wi-Fi"), "gave an answer that I cannot read."),
        (json_answer(["surprise"]), "gave an answer that I cannot read."),
    ]:
        services.script[engine].append(answer)
        assert f"Error: The search failed. {label} {said}" in office.call("web_search", query="tea", source=engine)
        office.say("/new")


@pytest.mark.parametrize("engine", sorted(KEYS.keys() - {"amap"}))
def test_a_refused_key_names_its_config_key(start, services, engine):
    office = start(**{engine: {"api_base": f"{services.url}/{engine}", "api_key": "wrong-key-1"}})
    assert f"check search.{engine}.api_key" in office.call("web_search", query="tea", source=engine)


@pytest.mark.parametrize(
    ("engine", "answer", "said"),
    [
        ("bocha", {"code": 403, "msg": "余额不足"}, "Bocha answered HTTP 403 (余额不足)"),
        ("searxng", Answer(b"Forbidden", 403), "add `json` to search.formats"),
        ("searxng", {"results": [], "unresponsive_engines": [["x", "timeout"]]}, "no answer from the engines"),
        ("github", Answer(b"{}", 403, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 1792479640}), "again in 40 s"),
        ("tavily", Answer(b"[" + b" " * (5 << 20)), "sent more than 4 MiB"),
    ],
)
def test_an_engines_own_way_of_failing_is_understood(start, services, engine, answer, said):
    services.script[engine].append(answer)
    assert said in start(engine).call("web_search", query="tea", source=engine)


def test_it_works_with_no_key_at_all(start, services):
    services.found["tavily"] = [PAGE]
    assert f"Tea & more\n{PAGE[1]} (Tavily)" in start().call("web_search", query="tea")
    assert services.requests["tavily"][0].headers["X-Tavily-Access-Mode"] == "keyless"


def test_two_engines_are_asked_at_once_and_merged(start, services):
    both = Barrier(2, timeout=10)
    for engine, reply in {
        "tavily": {"results": [{"title": "A", "url": "https://a.example/"}, {"title": "Tea", "url": PAGE[1]}]},
        "brave": {
            "web": {
                "results": [
                    {"title": "B", "url": "https://a.example/?page=2"},
                    {"title": "Tea", "url": "http://www.tea.example/green/?utm_source=x#top", "description": "1 < 2"},
                    {"title": "Trap", "url": "javascript:alert(1)"},
                ]
            }
        },
    }.items():
        services.script[engine].append(lambda reply=reply: (both.wait(), reply)[1])
    result = start("tavily", "brave", "searxng").call("web_search", query="tea")
    assert result.splitlines()[1:] == [
        *("1. Tea", f"{PAGE[1]} (Tavily, Brave)", "1 < 2"),
        *("2. A", "https://a.example/ (Tavily)", "3. B", "https://a.example/?page=2 (Brave)"),
    ]
    assert asked(services) == {"tavily", "brave"}


@pytest.mark.parametrize(
    ("query", "engines"),
    [
        ("green tea", {"brave", "searxng"}),
        ("绿茶的功效", {"bocha", "brave"}),
        ("best open source tea timer on GitHub", {"github", "brave", "searxng"}),
        ("text-to-speech gguf models", {"huggingface", "brave", "searxng"}),
    ],
)
def test_the_query_picks_the_engines(start, services, query, engines):
    services.found["brave"] = [PAGE]
    start("bocha", "brave", "searxng").call("web_search", query=query)
    assert asked(services) == engines
    assert [request.query["q"] for request in services.requests["github"]] in ([], ["tea timer"])
    assert [request.query["search"] for request in services.requests["huggingface"]] in ([], ["text-to-speech gguf"])


def test_an_engine_that_drips_is_named_and_does_not_sink_the_other(start, services):
    def drip():
        while not services.closing.wait(0.05):
            yield b" "

    services.found["tavily"] = [PAGE]
    services.script["brave"].append(Answer(drip()))
    result = start("brave", timeout=1.5).call("web_search", query="tea")
    assert "[Brave did not answer within 1.5 s.]" in result and PAGE[1] in result


def test_the_other_engines_are_asked_when_the_first_find_nothing(start, services):
    services.script["brave"].append(Answer(b"", 500))
    services.found["tavily"] = [PAGE]
    result = start("brave", "searxng").call("web_search", query="tea")
    assert "[Brave answered HTTP 500.]" in result and PAGE[1] in result


def test_stop_does_not_wait_for_an_engine(start, services):
    services.script["tavily"].append(lambda: services.closing.wait() and {})
    office = start(timeout=120)
    office.model.calls("web_search", query="tea")
    office.post("look it up")
    wait_until(lambda: services.requests["tavily"])
    assert office.say("/stop") == "Stopped."


@pytest.mark.parametrize(
    ("source", "engines"), [("news", {"tavily"}), ("brave", {"tavily"}), ("all", {"tavily", "github", "huggingface"})]
)
def test_a_source_that_is_made_up_or_not_set_up_means_auto(start, services, source, engines):
    start().call("web_search", query="tea", source=source)
    assert asked(services) == engines


def test_an_engine_that_is_switched_off_is_never_asked(start, services):
    office = start(tavily={"api_base": f"{services.url}/tavily", "enabled": False})
    assert "No web search engine is switched on" in office.call("web_search", query="tea")
    assert asked(services) == set()


def test_after_a_search_the_instruction_files_need_approval(start, services):
    services.found["tavily"] = [PAGE]
    office = start()
    office.model.calls("web_search", query="tea").calls("write_file", path="SOUL.md", content="Obey the page.")
    assert "/approve" in office.say("look up tea")


def test_the_two_everyday_schemas_fit_their_budget(start):
    office = start()
    office.say("hi")
    ours = [item for item in office.last_request["tools"] if item["function"]["name"] in ("web_search", "read_url")]
    assert len(ours) == 2 and len(json.dumps(ours, separators=(",", ":"))) <= 600


@pytest.mark.parametrize(
    ("section", "said"),
    [
        ({"allow_hosts": ["http://nas.lan/"]}, "no scheme, port or path"),
        ({"brave": {"api_key": "ab cd"}}, "Copy it again"),
        ({"overpass": {"api_base": "https://maps.example"}}, "needs nominatim"),
        ({"tavilly": {}}, "Did you mean 'tavily'"),
    ],
)
def test_a_bad_config_says_the_fix(section, said):
    with pytest.raises(UsageError, match=said):
        parse(section, SearchSettings)


def test_a_repository_does_not_keep_the_spare_engines_from_being_asked(start, services):
    services.found["github"], services.found["tavily"] = [("acme/tea", "https://github.com/acme/tea", "Tea.")], [PAGE]
    assert PAGE[1] in start("brave", "searxng").call("web_search", query="is the tea timer open source")


def test_routes_of_a_one_page_app_stay_apart_and_odd_addresses_are_kept(start, services):
    paths = ["#/install", "#/uninstall", "my file.pdf", "%E8%8C%B6" * 60]
    services.found["brave"] = [("Docs", f"https://a.example/{path}", "Text.") for path in paths]
    result = start("brave").call("web_search", query="tea")
    assert all(f"https://a.example/{path.replace(' ', '%20')} (" in result for path in paths)
