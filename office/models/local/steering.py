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
from office.models.base import Reply, Request, Watcher
from office.models.provider import Provider
from office.models.replies import Call, Draft
from office.models.schemas import portable_name, portable_tools

NO_TOOL = "no tool"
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
value ::= string | number | boolean | array | object | "null"
"""


def complete(provider: Callable[[Json], Provider], request: Request) -> Reply:
    """After a tool's result the model is free, though it may keep to the form."""
    extra_body: Json = {"stop": ["\nNeed:", "\nUser:"]}  # or it goes on to write more examples
    if request.messages[-1].role == "user":
        calls = " | ".join(_call(tool) for tool in portable_tools(request.tools))
        # llama.cpp takes a grammar only when it is not looking for calls itself. The tools stay in the prompt.
        extra_body |= {"grammar": f"{GRAMMAR}call ::= {calls}\n", "tool_choice": "none"}
    watcher = request.watcher and _OnlyProse(request.watcher)
    return read(provider(extra_body).complete(replace(request, watcher=watcher)), request)


def _call(tool: Json) -> str:
    """The required arguments, then any of the others in their order."""
    name, parameters = tool["name"], tool["parameters"]
    pairs = {
        key: f"{_literal(_literal(key) + ': ')} {_value(shape)}" for key, shape in parameters["properties"].items()
    }
    required = [pairs.pop(key) for key in parameters.get("required", [])]
    optional = list(pairs.values())
    firsts = (
        [(' ", " '.join(required), optional)]
        if required
        else [(pair, optional[n + 1 :]) for n, pair in enumerate(optional)]
    )
    forms = [" ".join([first, *(f'(", " {pair})?' for pair in rest)]) for first, rest in firsts]
    arguments = f"({' | '.join(forms)}){'' if required else '?'}" if forms else ""
    opening = f'{name}\nYou: <|tool_call|>[{{"name": "{name}", "arguments": {{'
    return f'{_literal(opening)} {arguments} "}}}}]"'


def _value(shape: Json) -> str:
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
