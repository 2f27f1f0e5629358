import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest

from office.core.errors import Cancelled
from office.core.store import to_json
from office.models.base import ModelError
from office.models.replies import visible
from tests.fakes.provider import calls, calls_many, fails, says
from tests.fakes.server import Answer, Drop, sse_answer
from tests.models.rig import Screen, request, result, user

both_ways = pytest.mark.parametrize("streamed", [False, True])


def complete(rig, reply, streamed=False, flavour="strict"):
    return rig.provider(rig.fake(flavour).raw(reply)).complete(request(watcher=Screen() if streamed else None))


def failure(provider, **options):
    with pytest.raises(ModelError) as caught:
        provider.complete(request(user("my private words"), **options))
    return caught.value


def delta(**fields):
    return {"choices": [{"delta": fields}]}


@both_ways
@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("", {}),
        ("null", {}),
        (None, {}),
        ({"a": 1}, {"a": 1}),
        ('```json\n{"a": 1}\n```', {"a": 1}),
        (json.dumps('{"a": 1}'), {"a": 1}),
        ('{"a": "two\nlines"}', {"a": "two\nlines"}),
    ],
)
def test_arguments_with_one_meaning_are_read(rig, given, read, streamed):
    reply = {"tool_calls": [{"function": {"name": "read_file", "arguments": given}}]}
    [call] = complete(rig, reply, streamed).message.calls
    assert (call.arguments, call.error) == (read, "")


@pytest.mark.parametrize(
    "given",
    ['{"a": ', "[1]", "7", "{'a': 1}", '{"a": NaN}', '{"a": "\\ud83d"}', "[" * 9999, '{"a":' * 99 + "1" + "}" * 99],
    ids=range(8),
)
def test_unreadable_arguments_become_an_error_and_leave_the_history_valid(rig, given):
    provider = rig.provider(rig.fake().calls_many(("read_file", given)))
    message = provider.complete(request()).message
    assert message.calls[0].arguments == {} and "not run" in message.calls[0].error
    assert provider.complete(request(user("hi"), message, result(message.calls[0].id))).message.text == "ok"


@both_ways
@pytest.mark.parametrize("flavour", ["strict", "openai-responses"])
def test_the_call_that_was_cut_off_is_never_run(rig, streamed, flavour):
    reply = complete(rig, calls_many(("a", {}), ("b", "")) | {"finish_reason": "length"}, streamed, flavour)
    assert reply.cut_off and ["cut off" in call.error for call in reply.message.calls] == [False, True]


@both_ways
@pytest.mark.parametrize(
    ("content", "text"),
    [
        (None, ""),
        ([{"type": "text", "text": "Hi"}], "Hi"),
        ("\n<think>secret plan</think>\n\nHi there", "Hi there"),
        ("<think>secret plan", ""),
        ("secret plan</think>Hi", "Hi"),
        ("secret it`s fine\n</think>`ls` works", "`ls` works"),
        ("secret\n```python\nx=1\n</think>```python\nx=2\n```", "```python\nx=2\n```"),
        ("Write `<think>` and `</think>` if a <", "Write `<think>` and `</think>` if a <"),
    ],
)
def test_content_is_plain_text_without_reasoning(rig, content, text, streamed):
    assert complete(rig, says(content), streamed).message.text == text


ABOUT_TAGS = [
    'Use this:\n```python\nclean = re.sub(r"<think>.*?</think>", "", text)\n```',
    'Split it:\n```python\nanswer = text.split("</think>")[-1]\n```\nThat keeps the answer.',
    "It looks like this:\n```\n<think>\nsteps\n</think>\nanswer\n```\nStrip it first.",
    'Use `re.sub(r".*</think>", "", text)` or split at "</think>".',
    "R1 把推理过程放在 `<think>...</think>` 里",
    "模型会先输出 <think> 标签，然后才是答案。",
    "It goes between <think> and </think> tags.",
]


def spelt_out(content):
    return sse_answer([*(delta(content=letter) for letter in content), "[DONE]"])


@pytest.mark.parametrize("text", ABOUT_TAGS)
@pytest.mark.parametrize("reasoning", ["", "<think>secret</think>", '<think>a `</think>`, a "</think>" secret</think>'])
def test_a_reply_about_think_tags_is_whole_and_the_next_still_streams(rig, reasoning, text):
    provider = rig.provider(rig.fake().raw(spelt_out(reasoning + text)).raw(spelt_out("Next")))
    assert provider.complete(request(watcher=(screen := Screen()))).message.text == text
    assert all(text.startswith(shown) for shown in screen.texts)
    provider.complete(request(watcher=(screen := Screen())))
    assert screen.texts[0] == "N"


@pytest.mark.parametrize("opening", ["<think>", ""])
@pytest.mark.parametrize("text", ["Hi", "Use `x`", '"Hi"', *ABOUT_TAGS])
@pytest.mark.parametrize(
    "reasoning",
    [
        "secret\n```python\nx = 1\n",
        "secret ` mark",
        "secret `x`",
        'secret "x"',
        "secret about <think> tags\n",
        "secret\n```\n<think>a</think>\n```\nsecret about <think> tags.",
    ],
)
def test_code_and_tags_in_reasoning_do_not_let_it_out(opening, reasoning, text):
    assert "secret" not in visible(f"{opening}{reasoning}</think>{text}")


@pytest.mark.parametrize("content", ["Hi. <think>secret</think>", "Hi.\n<think>\nsecret", "Hi. <think>secret"])
def test_reasoning_after_the_first_words_is_never_shown(rig, content):
    rig.provider(rig.fake().raw(spelt_out(content))).complete(request(watcher=(screen := Screen())))
    assert screen.texts[-1] == "Hi." and all("Hi.".startswith(text) for text in screen.texts)


def test_a_watcher_sees_no_part_of_a_think_block(rig):
    events = [delta(content=letter) for letter in "<think>secret</think> Hi <b>"]
    rig.provider(rig.fake().raw(sse_answer([*events, "[DONE]"]))).complete(request(watcher=(screen := Screen())))
    assert screen.texts and all("Hi <b>".startswith(text) for text in screen.texts)


def test_reasoning_with_no_opening_tag_is_held_back_once_the_model_is_known_for_it(rig):
    provider = rig.provider(rig.fake().says("plan</think>One").says("a secret plan</think>Two"))
    provider.complete(request())
    provider.complete(request(watcher=(screen := Screen())))
    assert screen.texts and all("Two".startswith(text) for text in screen.texts)


def test_a_stream_may_break_anywhere_and_hold_comments(rig):
    raw = f": wait\r\n\r\ndata:{to_json(delta(content='你好'))}\r\n\r\ndata: [DONE]".encode()
    answer = Answer((bytes([byte]) for byte in raw), 200, {"Content-Type": "text/event-stream; charset=utf-8"})
    assert complete(rig, answer, streamed=True).message.text == "你好"


def broken_stream():
    yield delta(content="Half an ans")
    raise Drop


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"<html>Welcome</html>",
        lambda: b"",
        lambda: b'{"choices": []}',
        lambda: b"[" * 100_000,
        lambda: b"\xff\xfe",
        lambda: json.dumps({"choices": [{"message": says("x" * (5 << 20))}]}).encode(),
        lambda: calls_many(*[("read_file", {})] * 500),
        lambda: Drop,
        lambda: sse_answer(broken_stream()),
        lambda: sse_answer([delta(content="Half an ans")]),
        lambda: sse_answer([delta(content="Half"), {"error": {"code": 502, "message": "Upstream error"}}, "[DONE]"]),
        lambda: sse_answer(delta(content="x" * 500_000) for _ in range(999)),
    ],
)
def test_rubbish_is_an_error_worth_another_try(rig, make):
    assert failure(rig.provider(rig.fake().raw(make()))).fault == "busy"


def scrambled(value, chance):
    if chance.random() < 0.08:
        return chance.choice([None, 7, -1.5, True, "", "x", [], [None], {}, {"a": []}, 10**30])
    if isinstance(value, dict):
        return {key: scrambled(item, chance) for key, item in value.items()}
    return [scrambled(item, chance) for item in value] if isinstance(value, list) else value


def test_no_misshapen_reply_or_tool_schema_gives_a_traceback(rig):
    chance, fake, usage = random.Random(2), rig.fake(), rig.usage()
    message = calls("read_file", path="a") | {"content": [{"text": "hi"}], "reasoning_content": "hm"}
    chat = {"choices": [{"message": message, "finish_reason": "stop"}], "usage": {"prompt_tokens": 5}}
    items = [{"type": "message", "content": [{"text": "a"}]}, {"type": "function_call", "name": "a", "arguments": ""}]
    inner = {"type": "array", "items": {"enum": ["a"]}, "description": "d", "allOf": [{"$ref": "#"}]}
    schema = {"properties": {"a": inner}, "required": ["a"], "anyOf": [{"properties": {"b": {"type": "string"}}}]}
    provider, answered = rig.provider(fake), 0
    for _ in range(400):
        body = chance.choice([chat, {"output": items, "usage": {"input_tokens": 5}}])
        fake.raw(json.dumps(scrambled(body, chance)).encode())
        tools = [{"name": "a", "description": "", "parameters": scrambled(schema, chance)}]
        try:
            usage.record("ana", provider.complete(request(tools=tools)))
            answered += 1
        except ModelError as error:
            assert error.fault == "busy"
    assert 50 < answered < 400 and not fake.refusals


def error(message="no", **fields):
    return {"error": {"message": message, **fields}}


@pytest.mark.parametrize(
    ("status", "body", "fault"),
    [
        *((status, b"<html>Bad gateway</html>", "busy") for status in (408, 409, 429, 500, 502, 529)),
        (429, error(type="engine_overloaded_error"), "busy"),
        (429, error(code="1302"), "busy"),
        (429, [error("You exceeded your current quota, limit: 10", code=429)], "busy"),
        (429, [error("You exceeded your current quota, limit: 0", code=429)], "quota"),
        (429, [error(details=[{"quotaId": "GenerateRequestsPerDayPerProject"}])], "quota"),
        (429, error(code="insufficient_quota"), "quota"),
        (429, error(code=1113), "quota"),
        (429, error(type="exceeded_current_quota_error"), "quota"),
        (402, error(), "quota"),
        (200, error(code=402), "quota"),
        (400, error("Your credit balance is too low"), "quota"),
        (400, error(code="Arrearage"), "quota"),
        (401, error(), "auth"),
        (400, [error("API key not valid. Please pass a valid API key.")], "auth"),
        (400, error(code="1301"), "moderation"),
        (403, error("Your input was flagged", code=403), "moderation"),
        (400, error(code="data_inspection_failed"), "moderation"),
        (400, error("Content Exists Risk"), "moderation"),
        (400, error(code="InputTextSensitiveContentDetected"), "moderation"),
        (200, {"choices": [{"message": {}, "finish_reason": "content_filter"}]}, "moderation"),
        (200, {"choices": [{"message": {}, "finish_reason": "content_filter: OTHER"}]}, "moderation"),
        (200, {"choices": [{"message": {"content": "It be"}, "finish_reason": "abort"}]}, "busy"),
        (200, {"choices": [{"message": {}, "finish_reason": "function_call_filter: MALFORMED_FUNCTION_CALL"}]}, "busy"),
        (200, {"choices": [{"message": {}, "finish_reason": "model_context_window_exceeded"}]}, "overflow"),
        (400, error("Input tokens exceed the configured limit of 272000 tokens"), "overflow"),
        (500, error("System message must be at the beginning"), "rejected"),
        (400, {"error": "bad"}, "rejected"),
    ],
)
def test_each_error_is_known_for_what_it_is(rig, status, body, fault):
    assert failure(rig.provider(rig.fake().fails(status, body))).fault == fault


@pytest.mark.parametrize(
    ("headers", "body", "wait"),
    [
        ({"retry-after-ms": "1500", "Retry-After": "9"}, None, 1.5),
        ({"Retry-After": "Tue, 20 Oct 2026 07:00:30 GMT"}, None, 30),
        ({}, [error("Please retry in 33.7s.")], 33.7),
        ({"Retry-After": "soon"}, None, None),
    ],
)
def test_the_wait_is_read_wherever_it_is_given(rig, headers, body, wait):
    assert failure(rig.provider(rig.fake().fails(429, body, headers))).retry_after == wait


def test_an_error_names_the_provider_and_the_fix_and_holds_no_key_or_message(rig):
    fake = rig.fake()
    assert str(failure(rig.provider(fake, api_key="sk-wrong-123456"))) == (
        "The model provider 'main' refused the API key (HTTP 401, invalid_api_key). "
        "Check models.providers.main.api_key."
    )
    assert "models.providers.main.model" in str(failure(rig.provider(fake, model="retired")))
    fake = rig.fake(api_key="key_0123456789").fails(400, error("Bad: my private words", param="key_0123456789"))
    line = str(failure(rig.provider(fake)))
    assert "private" not in line and fake.api_key not in line
    assert "models.local," in str(failure(rig.provider(fake.fails(400), "local")))
    fake.close()
    assert "could not be reached" in str(failure(rig.provider(fake)))


def test_a_guess_that_did_not_help_is_not_remembered(rig):
    fake = rig.fake().fails(400, "bad body: stream_options").fails(400, "bad body")
    provider = rig.provider(fake)
    assert failure(provider, watcher=Screen()).fault == "rejected"
    assert b"stream_options" in provider.complete(request(watcher=Screen())).sent


@both_ways
@pytest.mark.parametrize("flavour", ["llama.cpp", "deepseek"])
def test_cancel_ends_a_blocked_call_and_frees_a_self_hosted_server(rig, streamed, flavour):
    fake = rig.fake(flavour)
    provider, asked = rig.provider(fake), request(watcher=Screen() if streamed else None)
    provider.complete(request())
    gate = fake.holds()
    with ThreadPoolExecutor() as pool:
        call = pool.submit(provider.complete, asked)
        assert gate.reached.wait(10)
        asked.cancel.set()
        assert isinstance(call.exception(10), Cancelled)
    assert flavour != "llama.cpp" or gate.abandoned.wait(10)


def test_cancel_ends_a_stream_that_has_stalled(rig):
    fake, cancel, screen = rig.fake(), Event(), Screen()

    def stalled():
        yield delta(content="Hel")
        fake.closing.wait()

    screen.text = lambda _: cancel.set()
    with pytest.raises(Cancelled):
        rig.provider(fake.raw(sse_answer(stalled()))).complete(request(watcher=screen, cancel=cancel))


def test_a_stream_of_nothing_but_keep_alives_ends_at_the_time_limit(rig, clock):
    def comments():
        while not fake.closing.wait(0.001):
            clock.advance(10)
            yield b": working\n\n"

    fake = rig.fake().raw(Answer(comments(), 200, {"Content-Type": "text/event-stream"}))
    assert "did not answer in time" in str(failure(rig.provider(fake), watcher=Screen()))


@pytest.mark.parametrize("flavour", ["qwen", "openai-responses"])
def test_a_model_that_only_streams_is_streamed_though_nobody_watches(rig, flavour):
    fake = rig.fake(flavour)
    fake.respond = lambda body: says("ok") if body.get("stream") else fails(400, "This model only support stream mode")
    assert rig.provider(fake).complete(request()).message.text == "ok"


@pytest.mark.parametrize(("second", "kept"), [(says("ok"), True), (fails(400, "No streaming for you"), None)])
def test_an_attempt_that_met_silence_is_followed_by_a_streamed_one(rig, second, kept):
    fake = rig.fake()
    fake.holds()
    provider = rig.provider(fake, timeout=0.5)
    assert failure(provider).fault == "busy"
    fake.raw(second)
    with suppress(ModelError):
        provider.complete(request())
    provider.complete(request())
    assert [body.get("stream") for body in fake.requests] == [None, True, kept]


def test_reasoning_that_is_only_in_the_total_is_counted(rig):
    usage = {"prompt_tokens": 1000, "completion_tokens": 10, "total_tokens": 9010}
    assert complete(rig, says("ok") | {"usage": usage}, flavour="gemini").tokens.completion == 8010


def test_reasoning_that_the_provider_cannot_verify_is_left_out_for_that_request(rig):
    fake = rig.fake("openrouter")
    provider = rig.provider(fake)
    history = request(user("hi"), provider.complete(request()).message, user("more"))
    fake.fails(400, "Corrupted thought signature.")
    assert [provider.complete(history).message.text for _ in range(2)] == ["ok", "ok"]
    assert ["reasoning_details" in str(body) for body in fake.requests[1:]] == [True, False, True]
