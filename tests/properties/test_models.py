"""What goes to a model and what comes back: histories, schemas, streams and tool arguments."""

import json
import re
from itertools import pairwise
from threading import Event
from typing import Literal, get_args

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from office.core.messages import Message, ToolCall
from office.core.redact import Redactor
from office.models import command_prompt, window
from office.models.base import Fault, Request
from office.models.faults import Refused, explain
from office.models.history import request_body
from office.models.replies import Call, Draft, visible, visible_so_far
from office.models.schemas import portable_name, portable_tools
from office.models.settings import ProviderSettings
from office.models.transport import Broken
from office.toolkit.tool import ToolError, bind, tool
from tests.fakes import provider_rules
from tests.properties.strategies import JSON, OBJECTS, PHRASES, SCALARS, TEXT, cut_up, damaged, json_values, soup

SETTINGS = ProviderSettings(api_base="https://example.com/v1", model="m")
TOOLS = [{"name": "read_file", "description": "Read a file.", "parameters": {"type": "object", "properties": {}}}]
NAMES = st.sampled_from(["read_file", "exec"])


def read(*pieces):
    draft = Draft()
    for piece in pieces:
        draft.add(json.dumps(piece).encode())
    return draft.message("main", {})


def said(message):
    return message.text, [(call.name, call.arguments, call.error) for call in message.calls]


def delta(**fields):
    return {"choices": [{"index": 0, "delta": fields}]}


@given(PHRASES, st.lists(st.tuples(NAMES, OBJECTS), max_size=3), st.randoms(use_true_random=False), st.data())
def test_a_streamed_reply_is_the_same_wherever_it_is_cut_and_however_its_calls_interleave(text, calls, chance, data):
    events = [delta(content=piece) for piece in data.draw(cut_up(f"<think>hm</think>{text}"))]
    pending = []
    for index, (name, arguments) in enumerate(calls):
        events.append(delta(tool_calls=[{"index": index, "id": f"c{index}", "function": {"name": name}}]))
        pieces = data.draw(cut_up(json.dumps(arguments)))
        pending.append([delta(tool_calls=[{"index": index, "function": {"arguments": piece}}]) for piece in pieces])
    while pending := [queue for queue in pending if queue]:
        events.append(chance.choice(pending).pop(0))
    assert said(read(*events)) == (text, [(name, arguments, "") for name, arguments in calls])


@given(soup("<think>", "secret", "</think>", most=1), PHRASES, soup("<", "<t", "</", " a", "`<think>`", ">", most=4))
def test_what_is_shown_of_a_stream_only_grows_and_never_holds_reasoning(thought, text, tail):
    content = f"<think>reasoning {thought.removeprefix('</')}</think>{text}{tail}"
    shown = [visible_so_far(content[:end]) for end in range(len(content) + 1)]
    assert all(later.startswith(earlier) for earlier, later in pairwise([*shown, visible(content)]))
    assert visible(content) == text + tail


def arguments_in(text):
    [call] = Draft(calls=[Call(name="exec", arguments=text)]).message("main", {}).calls
    return call


@given(OBJECTS)
def test_arguments_are_read_through_each_slip_that_has_one_meaning(arguments):
    plain = json.dumps(arguments)
    for written in (plain, f" {plain}\n", f"```json\n{plain}\n```", f"```{plain}```", json.dumps(plain)):
        assert (arguments_in(written).arguments, arguments_in(written).error) == (arguments, "")


@given(OBJECTS.filter(bool), st.data())
def test_arguments_that_were_cut_short_are_never_guessed(arguments, data):
    whole = json.dumps(arguments)
    call = arguments_in(whole[: data.draw(st.integers(1, len(whole) - 1))])
    assert call.error and call.arguments == {}


@given(soup('{"a":', "}", "[", "]", '"', ",", "1", "NaN", "1e999", "9" * 30, '"\\ud83d"', "null", "```", "\n", most=5))
def test_any_arguments_can_be_stored_or_are_refused(written):
    call = arguments_in(written)
    assert msgspec.json.decode(msgspec.json.encode(call), type=ToolCall) == call
    assert not (call.error and call.arguments)


CALL = {"index": 0, "id": "c", "function": {"name": "exec", "arguments": "{}"}, "extra_content": {"google": {}}}
USAGE = {"prompt_tokens": 9, "completion_tokens": 2, "prompt_tokens_details": {"cached_tokens": 1}}
WHOLE = {"content": [{"text": "hi"}], "reasoning_content": "hm", "reasoning_details": [{}], "tool_calls": [CALL]}
OUTPUT = [
    {"type": "reasoning", "encrypted_content": "x"},
    {"type": "message", "id": "m", "content": [{"type": "output_text", "text": "hi"}]},
    {"type": "function_call", "id": "f", "name": "exec", "arguments": "{}"},
]
REPLIES = [
    {"choices": [{"message": WHOLE, "finish_reason": "stop"}], "usage": USAGE},
    delta(content="hi", tool_calls=[CALL]),
    {"response": {"output": OUTPUT, "incomplete_details": {"reason": "max_output_tokens"}, "usage": USAGE}},
    {"type": "response.output_text.delta", "delta": "hi"},
]


@given(damaged(st.sampled_from(REPLIES)))
def test_a_damaged_reply_is_refused_or_can_be_stored_and_sent_back(reply):
    try:
        message = read(reply)
    except (Broken, Refused):
        return
    assert msgspec.json.decode(msgspec.json.encode(message), type=Message) == message
    provider_rules.check("qwen", request_body(Request("", [message]), "main", SETTINGS, frozenset()))


@given(st.sampled_from([200, 400, 401, 404, 429, 500]), damaged(st.just({"error": {"code": "x", "message": "m"}})))
def test_any_refusal_is_explained_without_quoting_the_provider(status, body):
    refused = Refused(status, json.dumps(body | {"detail": "their own words"}).encode())
    error = explain("main", refused, {}, 0, Redactor())
    assert error.fault in get_args(Fault) and f"HTTP {status}" in str(error) and "own words" not in str(error)


IDS = st.sampled_from(["", "a", "b", "x" * 80])
STORED = st.builds(
    Message,
    role=st.sampled_from(["user", "assistant", "tool"]),
    text=st.sampled_from(["", " \n"]) | st.uuids().map(str),
    calls=st.lists(st.builds(ToolCall, NAMES | TEXT, st.just({}), IDS), max_size=2),
    call_id=IDS,
)


@given(st.lists(STORED, max_size=8))
def test_any_history_becomes_a_valid_request_that_keeps_what_was_said_in_order(history):
    def body(*quirks):
        return request_body(Request("Be brief.", history, TOOLS), "main", SETTINGS, frozenset(quirks))

    provider_rules.check("strict", body())
    provider_rules.check("gemma", body("alternate"))
    provider_rules.check_responses(body("responses"))
    spoken = [message.text for message in history if message.role != "tool" and message.text.strip()]
    for form in (body(), body("alternate"), body("responses")):
        assert re.search(".*".join(spoken), json.dumps(form))


@given(st.lists(st.tuples(st.integers(1, 9000), st.integers(1, 9000)), min_size=1, max_size=6), st.integers(2, 16))
def test_a_history_is_cut_to_the_window_and_keeps_the_newest_question(lengths, thousands):
    history = []
    for turn, (asked, found) in enumerate(lengths, 1):
        history += [
            Message("user", f"question {turn} " + "问" * asked, "person", turn=turn),
            Message("assistant", "", calls=[call := ToolCall("read_file", {"path": "p" * asked})], turn=turn),
            Message("tool", "r" * found, "tool", call_id=call.id, turn=turn),
        ]
    fitted = window.fit(Request("Be brief.", history, TOOLS), 1000 * thousands)
    assert window.size(fitted) <= window.room(1000 * thousands)
    assert fitted.messages[0].role == "user" and fitted.messages[-3].text.startswith(f"question {len(lengths)} ")


KEYWORDS = st.sampled_from(
    ["type", "properties", "items", "enum", "const", "required", "anyOf", "oneOf", "allOf", "$ref", "$defs", "a"]
)
SCHEMA_WORDS = st.sampled_from(["string", "array", "object", "integer", "null", "#", "#/$defs/a", "a", 1, True, None])


@given(TEXT, json_values(SCHEMA_WORDS, KEYWORDS, 12), json_values(SCHEMA_WORDS, KEYWORDS))
def test_any_schema_becomes_one_that_every_provider_takes_and_keeps_its_arguments(name, shape, shared):
    schema = {"type": "object", "properties": {"a": shape}, "required": ["a", "gone"], "$defs": {"a": shared}}
    request = Request("", [Message("user", "hi")], [{"name": name, "description": "", "parameters": schema}])
    provider_rules.check("strict", request_body(request, "main", SETTINGS, frozenset()))
    [portable] = portable_tools(request.tools)
    assert portable["parameters"]["required"] == ["a"] and portable_tools([portable]) == [portable]


@given(st.sets(TEXT | soup("a", ".", "_", "名", "n" * 60, most=4), max_size=8))
def test_tool_names_stay_apart_in_their_portable_spelling(names):
    assert len(set(map(portable_name, names))) == len(names)


@tool()
def sample(text: str, count: int = 0, rate: float = 0, on: bool = False, mode: Literal["a", "b"] = "a") -> str:
    return json.dumps([text, count, rate, on, mode], allow_nan=False)


@tool()
def listed(names: list[str], facts: dict[str, int]) -> str:
    return json.dumps([names, facts])


def run(function, **arguments):
    return json.loads(bind(function, {}).run(None, arguments).text)


@given(TEXT, st.integers(-(10**9), 10**9), st.floats(-1e9, 1e9), st.booleans(), st.lists(PHRASES, min_size=1))
def test_a_tool_gets_the_same_arguments_when_a_model_writes_them_as_strings(text, count, rate, on, names):
    written = {"count": str(count), "rate": repr(rate), "on": str(on).lower(), "mode": " B"}
    assert run(sample, text=text, **written) == [text, count, rate, on, "b"]
    for spelt in (names, json.dumps(names), ", ".join(names)):
        assert run(listed, names=spelt, facts=json.dumps({text: count})) == [names, {text: count}]


@given(st.sampled_from(["count", "rate", "on", "mode", "other"]), JSON | soup("1", "e", "999", "-", "nan", ".", most=4))
def test_a_tool_gets_the_declared_types_or_the_model_hears_which_argument_is_wrong(name, value):
    try:
        got = run(sample, text="t", **{name: value})
    except ToolError as error:
        assert name in str(error).partition("The schema")[0]
    else:
        assert all(map(isinstance, got, [str, int, int | float, bool, str]))


@given(PHRASES, st.lists(st.tuples(NAMES, st.dictionaries(PHRASES, SCALARS, max_size=2)), min_size=1, max_size=3))
def test_a_command_line_models_calls_are_read_bare_fenced_or_after_prose(text, calls):
    reply = json.dumps({"text": text, "calls": [{"name": name, "arguments": given} for name, given in calls]})
    for answer in (reply, f"```json\n{reply}\n```", f"I will look.\n{reply}"):
        message = command_prompt.message(answer, Request("", [], TOOLS), "cli", escaped=False)
        assert said(message) == (text, [(name, given, "") for name, given in calls])


@given(soup("@", "\\", "/etc/passwd", " ", "\n", '"', "/quit"), soup("@", "\\", "x"))
def test_nobodys_text_names_a_file_or_starts_a_line_for_a_command_line_model(text, system):
    request = Request(system, [Message("user", text)], cancel=Event())
    prompt = command_prompt.prompt(request, command_prompt.instructions(request), 0, {}, escape=True)
    assert all(len(slashes) % 2 for slashes in re.findall(r"(\\*)@", prompt))
    assert not re.search(r"(?m)^/", prompt)
