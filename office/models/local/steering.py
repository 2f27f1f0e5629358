"""Constrained decoding for a small model's first answer to a message.

Left to itself, it often says that a thing is done in place of calling the tool, above all in Chinese. Asked what the
message needs, it is mostly right. So a grammar makes it say that first, as the template's examples do, and then holds
it to its word:

    Need: a fact to keep: remember                    Need: a greeting: no tool
    You: <|tool_call|>[{"name": "remember", ...}]     You: Hello!
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from office.core.loose_json import Json
from office.core.text import CHINESE
from office.models.base import Reply, Request, Watcher
from office.models.provider import Provider
from office.models.replies import Call, Draft
from office.models.schemas import portable_name, portable_tools

NO_TOOL = "no tool"
COPY = "Copy the user's words"
"""An argument that is described so can hold no others. Free to convert a time, the model makes 14:00 of 四点."""
MAX_WORDS = 300
STOPS = ["\nNeed:", "\nUser:", "\n用户：", "\n[Now:", "!["]
"""It is starting on the next example or message, or on minutes of made-up base64 for a picture."""
CALL_TOKEN = 49154
"""<|tool_call|>, in every Granite 3."""
FORM = re.compile(r"Need: [^:]*: (?P<tool>.+)\nYou:(?P<rest>(?s:.*))")
GRAMMAR = rf"""
root ::= "Need: " word (" " word){{0,5}} ": " ("{NO_TOOL}\nYou:" prose | call)
word ::= [A-Za-z'-]{{1,20}}
prose ::= " "? [^<\[ ] ([^<] | "<" [^|])*
string ::= "\"" ([^"\\\x00-\x1f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{{4}}))* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{{0,15}})
number ::= integer ("." [0-9]{{1,15}})?
boolean ::= "true" | "false"
array ::= "[" (value ("," " "? value)*)? "]"
object ::= "{{" (string ":" " "? value ("," " "? string ":" " "? value)*)? "}}"
copied ::= "\"" said (" "? said){{0,15}} "\""
value ::= string | number | boolean | array | object | "null"
"""


def in_chinese(request: Request) -> bool:
    """Which examples the template shows. It goes by the whole window, so that the prefix seldom changes."""
    return any(message.source == "person" and re.search(CHINESE, message.text) for message in request.messages)


def complete(provider: Callable[[Json], Provider], request: Request) -> Reply:
    """After a tool's result the model is free, though it may keep to the form."""
    extra_body: Json = {"stop": STOPS}
    extra_body["chat_template_kwargs"] = {"chinese": in_chinese(request)}
    if request.messages[-1].role == "user":
        calls = " | ".join(_call(tool) for tool in portable_tools(request.tools))
        # llama.cpp takes a grammar only when it is not looking for calls itself. The tools stay in the prompt.
        extra_body |= {"grammar": f"{GRAMMAR}call ::= {calls}\nsaid ::= {_said(request)}\n", "tool_choice": "none"}
    elif not request.messages[-1].text.startswith(("Error:", "Loaded.")):
        extra_body["logit_bias"] = [[CALL_TOKEN, -3]]  # after a success, another call is seldom more than a habit
    watcher = request.watcher and _OnlyProse(request.watcher)
    return read(provider(extra_body).complete(replace(request, watcher=watcher)), request)


def _call(tool: Json) -> str:
    """Its own arguments, in any order: a small model settles whether to add or replace best when it does so first."""
    name, shapes = tool["name"], tool["parameters"]["properties"]
    pair = " | ".join(f"{_literal(_literal(key) + ': ')} {_value(shape)}" for key, shape in shapes.items())
    arguments = f'(({pair}) (", " ({pair})){{0,{len(shapes) - 1}}})?' if shapes else ""
    opening = f'{name}\nYou: <|tool_call|>[{{"name": "{name}", "arguments": {{'
    return f'{_literal(opening)} {arguments} "}}}}]"'


def _said(request: Request) -> str:
    """Any word of the person's last two messages."""
    texts = [message.text for message in request.messages if message.source == "person"][-2:]
    own = re.sub(r"(?ms)^\[.*?\]$", "", "\n".join(texts))  # without the clock and the recalled memories
    words = re.findall(rf"{CHINESE}|[A-Za-z0-9]+(?:[:：./'-][A-Za-z0-9]+)*", own)[-MAX_WORDS:]
    return " | ".join(map(_literal, dict.fromkeys([*words, *map(str.lower, words)] or ["?"])))


def _value(shape: Json) -> str:
    if shape.get("description", "").startswith(COPY):
        return "copied"
    choices = [_literal(_literal(choice)) for choice in shape.get("enum", [])]
    return f"({' | '.join(choices)})" if choices else str(shape["type"])


def _literal(text: str) -> str:
    """JSON and the grammar quote a string alike."""
    return json.dumps(text, ensure_ascii=False)


def read(reply: Reply, request: Request) -> Reply:
    """The reply as if the model had given only its words, or its call."""
    said = FORM.match(reply.message.text)
    if said is None or reply.message.calls:
        return reply
    draft = Draft(finish="length" if reply.cut_off else "stop")
    if said["tool"] == NO_TOOL:
        draft.content = said["rest"]
    else:
        draft.calls = [Call(name=said["tool"], arguments=said["rest"].partition('"arguments": ')[2].removesuffix("}]"))]
    names = {portable_name(tool["name"]): tool["name"] for tool in request.tools}
    return replace(reply, message=draft.message(reply.message.provider, names))


@dataclass(frozen=True)
class _OnlyProse:
    """Passes on the words that are for the person."""

    watcher: Watcher

    def text(self, so_far: str) -> None:
        if not "Need: ".startswith(so_far[:6]):
            self.watcher.text(so_far)
        elif (said := FORM.match(so_far)) and said["tool"] == NO_TOOL and said["rest"].strip():
            self.watcher.text(said["rest"].strip())

    def status(self, doing: str) -> None:
        self.watcher.status(doing)
