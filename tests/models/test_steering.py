"""What is made of a steered reply. `test_local.py` has the grammar at work in llama.cpp."""

import pytest

from office.core.messages import Message
from office.models.base import Reply, Request, Tokens
from office.models.local import steering

REQUEST = Request("", [Message("user", "hi")])
CALL = 'Need: a fact: remember\nYou: [{"name": "remember", "arguments": {"fact": "likes \\"arguments\\": }]"}}]'


def read(text, cut_off=False):
    return steering.read(Reply(Message("assistant", text), Tokens(), cut_off=cut_off), REQUEST).message


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Need: a greeting: no tool\nYou: Hello!\nYou: again", "Hello!\nYou: again"),
        ("Need: a joke: no tool\nYou:哈哈", "哈哈"),
        ("Need: milk and eggs", "Need: milk and eggs"),
        ("Saved.", "Saved."),
    ],
)
def test_the_person_gets_only_the_words(written, shown):
    assert (read(written).text, read(written).calls) == (shown, [])


def test_a_call_is_a_call_with_no_words():
    [call] = (message := read(CALL)).calls
    assert (message.text, call.name, call.arguments) == ("", "remember", {"fact": 'likes "arguments": }]'})


def test_a_call_that_was_cut_off_is_not_run():
    assert "cut off" in read(CALL[:-12], cut_off=True).calls[0].error
