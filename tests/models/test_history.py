import json
import random

import pytest

from office.core.messages import Message, ToolCall
from office.models.history import NO_IMAGE, NO_RESULT
from tests.fakes.provider_rules import FLAVOURS
from tests.models.rig import Screen, called, request, result, said, user

IMAGE = "data:image/png;base64,iVBORw0KGgo="
LEARNERS = {"openai": 1, "openai-responses": 2, "gemma": 1}
"""How many refusals it takes to learn these flavours."""

every_flavour = pytest.mark.parametrize("flavour", FLAVOURS)


@every_flavour
@pytest.mark.parametrize("streamed", [False, True])
def test_a_tool_exchange_works_and_quirks_are_learnt_once(rig, flavour, streamed):
    fake = rig.fake(flavour).calls_many(("read_file", {"path": "菜单.txt"}), ("read_file", {"path": "b"}))
    fake.says("Both read, 好的.")
    provider, history = rig.provider(fake), [user("read both")]
    watcher = Screen() if streamed else None
    first = provider.complete(request(*history, watcher=watcher))
    assert [call.arguments for call in first.message.calls] == [{"path": "菜单.txt"}, {"path": "b"}]
    history += [first.message, *(result(call.id) for call in first.message.calls)]
    second = provider.complete(request(*history, watcher=watcher))
    assert (second.message.text, second.message.provider, second.sent) == ("Both read, 好的.", "main", fake.bodies[-1])
    assert (second.tokens.prompt, second.tokens.completion) == (len(second.sent) // 4, 10)
    assert second.tokens.cached == (0 if flavour == "ollama" else second.tokens.prompt // 2)
    assert provider.complete(request(*history, second.message, user("thanks"))).message.text == "ok"
    assert len(fake.refusals) == LEARNERS.get(flavour, 0)
    assert not streamed or (len(watcher.texts) > 2 and watcher.texts[-1] == second.message.text)


@every_flavour
def test_the_window_cut_at_each_index_of_a_tool_exchange_is_valid(rig, flavour):
    history = [user("a"), called("1", "2"), result("1"), result("2"), called("3"), result("3"), said("b"), user("c")]
    fake = rig.fake(flavour)
    provider = rig.provider(fake)
    for start in range(len(history)):
        for end in range(start + 1, len(history) + 1):
            assert provider.complete(request(*history[start:end])).message.text == "ok"
    assert len(fake.refusals) == LEARNERS.get(flavour, 0)


def random_message(chance):
    text = chance.choice(["", " \n", "hello", "你好", '"}]', "\0"])
    ids = ["", "a", "b", "c", "x" * 80]
    names = ["read_file", "9.odd/name", "名字", "n" * 99]
    signed = {"extra_content": {"google": {"thought_signature": "someone else's"}}, "id": "fc_9"}
    calls = [ToolCall(chance.choice(names), {}, chance.choice(ids), extras=signed) for _ in range(chance.randrange(3))]
    extras = {"reasoning_content": "hm", "reasoning_details": [{"data": "x"}], "reasoning_items": [{}]}
    return Message(
        chance.choice(["user", "assistant", "tool"]),
        text,
        calls=calls,
        call_id=chance.choice(ids),
        provider="other",
        extras=extras,
        images=[IMAGE] * (chance.random() < 0.2),
    )


@every_flavour
def test_any_stored_history_becomes_a_valid_request(rig, flavour):
    fake, chance = rig.fake(flavour), random.Random(f"history {flavour}")
    provider = rig.provider(fake, vision=True)
    for _ in range(120):
        history = [random_message(chance) for _ in range(chance.randrange(12))]
        assert provider.complete(request(messages=history)).message.text == "ok"
    assert len(fake.refusals) == LEARNERS.get(flavour, 0)


def sent(rig, *messages, **settings):
    reply = rig.provider(rig.fake(), **settings).complete(request(*messages))
    return json.loads(reply.sent)["messages"][1:]


def test_a_call_left_open_by_a_crash_gets_a_result(rig):
    assert [m["content"] for m in sent(rig, user("go"), called("1"), user("hi"))] == ["go", None, NO_RESULT, "hi"]


def test_a_result_stored_after_an_interruption_goes_back_to_its_call(rig):
    messages = sent(rig, user("go"), called("1"), user("also"), result("1", "late"), result("9", "orphan"))
    assert [m["content"] for m in messages] == ["go", None, "late", "also"]


def test_a_reminder_that_opens_the_history_is_kept_and_runs_are_merged(rig):
    messages = sent(rig, said("Pills!"), said(""), said("Water!"), user("snooze"), user("that"))
    assert [m["content"] for m in messages[1:]] == ["Pills!\n\nWater!", "snooze\n\nthat"]


@pytest.mark.parametrize(
    ("flavour", "extra"),
    [
        ("deepseek", b"Let me think."),
        ("kimi", b"Let me think."),
        ("gemini", b"c2lnbmVk"),
        ("openrouter", b"c2lnbmVk"),
        ("openai-responses", b"c2lnbmVk"),
    ],
)
def test_extras_go_back_to_the_provider_that_wrote_them_and_to_no_other(rig, flavour, extra):
    fake = rig.fake(flavour).calls("read_file", path="a")
    message = rig.provider(fake).complete(request(watcher=Screen())).message
    later = request(user("hi"), message, result(message.calls[0].id))
    assert extra in rig.provider(fake).complete(later).sent
    assert extra not in rig.provider(fake, "other").complete(later).sent


@pytest.mark.parametrize("flavour", ["deepseek", "kimi", "gemini", "openai"])
def test_a_provider_behind_an_unknown_gateway_teaches_what_it_needs(rig, flavour):
    fake = rig.fake(flavour)
    provider = rig.provider(fake, preset="", max_tokens=100)
    history = request(user("a"), called("1", provider="other"), result("1"))
    provider.complete(history)
    lessons = len(fake.refusals)
    assert provider.complete(history).message.text == "ok"
    assert 0 < lessons == len(fake.refusals)


def test_images_go_only_to_a_model_that_sees(rig):
    [seen] = sent(rig, user("what?", images=[IMAGE]), vision=True)
    assert seen["content"] == [{"type": "text", "text": "what?"}, {"type": "image_url", "image_url": {"url": IMAGE}}]
    assert sent(rig, user("what?", images=[IMAGE])) == [{"role": "user", "content": f"what?\n\n{NO_IMAGE}"}]


def test_a_model_that_refuses_images_gets_a_note_in_their_place(rig):
    fake = rig.fake().fails(400, "unknown variant `image_url`, expected `text`")
    assert NO_IMAGE.encode() in rig.provider(fake, vision=True).complete(request(user("", images=[IMAGE]))).sent


def test_a_request_is_compact_has_nothing_optional_and_is_a_prefix_of_the_next(rig):
    provider = rig.provider(rig.fake())
    first = provider.complete(request(user("你好"))).sent
    assert list(json.loads(first)) == ["model", "tools", "messages"]
    assert first.endswith('{"role":"user","content":"你好"}]}'.encode())
    assert provider.complete(request(user("你好"), said("ok"), user("more"))).sent.startswith(first[:-2])
    assert b"tools" not in provider.complete(request(tools=[])).sent


@pytest.mark.parametrize(
    ("flavour", "fields"),
    [
        ("openai", {"reasoning_effort": "none", "max_completion_tokens": 50}),
        ("deepseek", {"thinking": {"type": "disabled"}, "max_tokens": 50}),
        ("qwen", {"enable_thinking": False}),
        ("ollama", {"reasoning_effort": "none", "max_tokens": 50}),
        ("vllm", {"chat_template_kwargs": {"enable_thinking": False}}),
    ],
)
def test_options_are_spelt_in_each_providers_way(rig, flavour, fields):
    fake = rig.fake(flavour)
    options = {"thinking": False, "max_tokens": 50, "extra_body": {"seed": 1}, "headers": {"X-Team": "blue"}}
    rig.provider(fake, **options).complete(request())
    assert (fields | {"seed": 1}).items() <= fake.requests[0].items()
    assert fake.headers[0]["X-Team"] == "blue"


def test_a_json_schema_is_sent_only_where_it_is_enforced(rig):
    asked = request(tools=[], json_schema={"type": "object"})
    body = json.loads(rig.provider(rig.fake("llama.cpp")).complete(asked).sent)
    assert body["response_format"]["json_schema"]["schema"] == {"type": "object"}
    assert b"response_format" not in rig.provider(rig.fake("deepseek")).complete(asked).sent


def test_a_foreign_tool_is_offered_in_the_safe_subset_and_called_by_its_own_name(rig):
    node = {"type": "object", "properties": {"child": {"$ref": "#/$defs/Node"}}, "additionalProperties": False}
    schema = {
        "$schema": "x",
        "$defs": {"Node": node},
        "oneOf": [{"properties": {"tags": {"type": "array"}}, "required": ["tags"]}],
        "properties": {
            "tree": {"$ref": "#/$defs/Node", "description": "A tree."},
            "title": {"anyOf": [{"type": "null"}, {"type": "string"}], "default": None},
            "level": {"enum": [1, 2]},
            "mode": {"oneOf": [{"const": "a"}, {"const": "b"}]},
            "size": {"type": ["null", "number"]},
            "any": True,
        },
        "required": ["tree", "ghost"],
    }
    fake = rig.fake()
    fake.respond = lambda body: {"tool_calls": [{"function": {"name": body["tools"][0]["function"]["name"]}}]}
    tools = [{"name": name, "description": "", "parameters": schema} for name in ("7.fs/read", "7.fs.read")]
    assert rig.provider(fake).complete(request(tools=tools)).message.calls[0].name == "7.fs/read"
    assert fake.requests[0]["tools"][0]["function"]["parameters"] == {
        "type": "object",
        "properties": {
            "tags": {"type": "array", "items": {"type": "string"}},
            "tree": {"type": "object", "description": "A tree.", "properties": {"child": {"type": "object"}}},
            "title": {"type": "string"},
            "level": {"type": "integer", "description": "One of: 1, 2."},
            "mode": {"type": "string", "enum": ["a", "b"]},
            "size": {"type": "number"},
            "any": {
                "type": "string",
                "description": "Write any array or object as JSON. Quote text that looks like one.",
            },
        },
        "required": ["tree"],
    }
