"""The fake is held against the official client, and shown to refuse what the other tests rely on it to refuse."""

import pytest

from tests.models.rig import TOOLS

USER = {"role": "user", "content": "hi"}
SAID = {"role": "assistant", "content": "ok"}
RESULT = {"role": "tool", "tool_call_id": "1", "content": "done"}
FUNCTIONS = [{"type": "function", "function": tool} for tool in TOOLS]


def call(arguments="{}"):
    function = {"name": "read_file", "arguments": arguments}
    return {"role": "assistant", "content": None, "tool_calls": [{"id": "1", "type": "function", "function": function}]}


@pytest.fixture
def connect(rig):
    import openai

    def connect(fake):
        return rig.enter_context(openai.OpenAI(base_url=f"{fake.url}/v1", api_key=fake.api_key, max_retries=0))

    return connect


def test_the_official_client_reads_whole_and_streamed_completions(rig, connect):
    fake = rig.fake().says("Hello there").calls_many(("read_file", {"path": "a"}), ("read_file", {"path": "b"}))
    client = connect(fake)
    assert [model.id for model in client.models.list()] == [fake.model]
    whole = client.chat.completions.create(model=fake.model, messages=[USER])
    assert type(whole).model_validate(whole.to_dict()).choices[0].message.content == "Hello there"
    options = {"model": fake.model, "messages": [USER], "stream_options": {"include_usage": True}}
    with client.chat.completions.stream(**options) as stream:
        final = stream.get_final_completion()
    assert [c.function.arguments for c in final.choices[0].message.tool_calls] == ['{"path": "a"}', '{"path": "b"}']
    assert final.usage.completion_tokens == 10


def test_the_official_client_reads_responses(rig, connect):
    fake = rig.fake("openai-responses").calls("read_file", path="a").says("Hello there")
    client = connect(fake)
    assert client.responses.create(model=fake.model, input=[USER]).output[-1].name == "read_file"
    *deltas, last = client.responses.create(model=fake.model, input=[USER], stream=True)
    assert "".join(event.delta for event in deltas) == last.response.output_text == "Hello there"


@pytest.mark.parametrize(
    ("flavour", "messages", "words"),
    [
        ("strict", [USER, RESULT], "must be a response to a preceeding message"),
        ("strict", [USER, call(), USER], "must be followed by tool messages"),
        ("strict", [USER, SAID | {"content": ""}, USER], "must not be empty"),
        ("strict", [USER, call(""), RESULT], "must be in JSON format"),
        ("strict", [USER, {"role": "system", "content": "x"}], "must be at the beginning"),
        ("strict", [USER, USER], "must alternate"),
        ("strict", [SAID, USER], "must alternate"),
        ("strict", [USER, SAID], "prefill"),
        ("strict", [USER, SAID | {"reasoning_content": "hm"}, USER], "Extra inputs"),
        ("deepseek", [USER, SAID, USER], "must be passed back"),
        ("kimi", [USER, call(), RESULT], "reasoning_content is missing"),
        ("gemini", [USER, call(), RESULT], "missing a thought_signature"),
        ("openai", [USER], "Function tools with reasoning_effort"),
    ],
)
def test_the_fake_refuses_what_its_flavour_would(rig, connect, flavour, messages, words):
    fake = rig.fake(flavour)
    with pytest.raises(Exception, match="Error code: 400"):
        connect(fake).chat.completions.create(model=fake.model, messages=messages, tools=FUNCTIONS)
    [refusal] = fake.refusals
    assert words in refusal
