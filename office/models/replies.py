"""Reads what a model sent, whole or streamed, in either API's form, and makes a safe message of it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from office.core.loose_json import Json
from office.core.messages import Message, ToolCall
from office.models.base import Tokens
from office.models.faults import Refused
from office.models.transport import MAX_REPLY_BYTES, Broken

MAX_CALLS = 64
CUT_OFF = "The arguments were cut off at the output limit, so the call was not run. Send less in one call."
UNREADABLE = "The arguments are not a JSON object ({why}), so the call was not run. Send it again."
OPEN, CLOSE = "<think>", "</think>"
QUOTED_CLOSE = r"""(?<=[\s(\[=,][`"'])</think>[`"']"""
MENTION = rf"""(?x) {QUOTED_CLOSE}
  | (?<=[\w`][ ])<think>[ ]?(?:\.\.\.|…+|and|or|和|与|或)[ ]?</think>
  | (?<=`)<think> | (?<=["'“「])<think>["'”」] | (?<=\w[ ])<think>[ ,.，。] | (?<=\w)<think>(?=标签|标记)
"""
"""Tags that a sentence is plainly about."""
MASK = "\ufdd0"
"""A noncharacter. It stands for the < of a tag that stays."""


@dataclass
class Call:
    """A tool call while its pieces arrive."""

    id: object = None
    index: object = None
    name: str = ""
    arguments: str = ""
    extras: Json = field(default_factory=dict)


@dataclass
class Draft:
    """A reply while its pieces arrive. A whole reply is one piece."""

    content: str = ""
    reasoning: str = ""
    calls: list[Call] = field(default_factory=list)
    extras: Json = field(default_factory=dict)
    tokens: Tokens = field(default_factory=Tokens)
    finish: str = ""

    def add(self, data: bytes) -> None:
        """Take in a body or an event. Raises Refused for an error inside it, and Broken for rubbish."""
        try:
            piece = msgspec.json.decode(data)
            piece = piece[0] if isinstance(piece, list) else piece
            piece = piece.get("response") or piece
            if piece.get("error") or piece.get("type") == "error":
                raise Refused(200, msgspec.json.encode({"error": piece.get("error") or piece}))
            if "output" in piece:
                self._add_response(piece)
            elif piece.get("type") == "response.output_text.delta":
                self.content += piece["delta"]
            else:
                self._add_completion(piece)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise Broken("sent something that is not a model's reply") from None
        if len(self.content) + len(self.reasoning) > MAX_REPLY_BYTES or len(self.calls) > MAX_CALLS:
            raise Broken("sent too large an answer")

    def message(self, provider: str, tool_names: dict[str, str]) -> Message:
        cut = self.calls[-1] if self.calls and self.finish == "length" else None
        calls = [_tool_call(call, tool_names, call is cut) for call in self.calls]
        return Message("assistant", visible(self.content).strip(), calls=calls, provider=provider, extras=self.extras)

    def _add_completion(self, piece: Json) -> None:
        for choice in (piece.get("choices") or [])[:1]:
            if choice.get("error"):
                raise Refused(200, msgspec.json.encode({"error": choice["error"]}))
            whole = choice.get("message") is not None and not choice.get("delta")
            delta = choice["message"] if whole else choice.get("delta") or {}
            self.content += _text(delta.get("content") or delta.get("refusal"))
            self.reasoning += _text(delta.get("reasoning_content") or delta.get("reasoning"))
            if details := delta.get("reasoning_details"):
                self.extras.setdefault("reasoning_details", []).extend(details)
            for fragment in delta.get("tool_calls") or []:
                self._add_call(fragment, whole)
            self.finish = str(choice.get("finish_reason") or self.finish or ("stop" if whole else ""))
            self._add_usage(choice.get("usage"))
        self._add_usage(piece.get("usage"))

    def _add_call(self, fragment: Json, whole: bool) -> None:
        """Pieces are keyed by `index`. Gemini gives none, and sends each call whole."""
        function = fragment.get("function") or {}
        index, call_id, name = fragment.get("index"), fragment.get("id"), _text(function.get("name"))
        call = next((call for call in reversed(self.calls) if call.index == index), None)
        if whole or call is None or (name and call.name and (call_id != call.id if call_id else index is None)):
            self.calls.append(call := Call(call_id, index))
        call.name = call.name or name
        arguments = function.get("arguments")
        if isinstance(arguments, str):
            call.arguments += arguments
            if len(call.arguments) > MAX_REPLY_BYTES:
                raise Broken("sent too large an answer")
        elif arguments is not None:
            call.arguments = json.dumps(arguments)
        if fragment.get("extra_content"):
            call.extras["extra_content"] = fragment["extra_content"]

    def _add_response(self, response: Json) -> None:
        if response.get("status") in ("queued", "in_progress"):
            return
        self.content, self.calls, self.extras = "", [], {}
        for item in response["output"]:
            own = {"id": item["id"]} if item.get("id") else {}
            if item["type"] == "reasoning" and item.get("encrypted_content"):
                self.extras.setdefault("reasoning_items", []).append(item)
            elif item["type"] == "message":
                self.content += _text(item["content"])
                self.extras |= own
            elif item["type"] == "function_call":
                self.calls.append(Call(name=_text(item["name"]), arguments=_text(item["arguments"]), extras=own))
        reason = str((response.get("incomplete_details") or {}).get("reason", "stop"))
        self.finish = "length" if reason == "max_output_tokens" else reason
        self._add_usage(response.get("usage"))

    def _add_usage(self, usage: object) -> None:
        if isinstance(usage, dict):
            details = usage.get("prompt_tokens_details") or usage.get("input_tokens_details")
            prompt = _count(usage, "prompt_tokens", "input_tokens")
            self.tokens = Tokens(
                prompt,
                # Gemini counts its reasoning only in the total.
                max(_count(usage, "completion_tokens", "output_tokens"), _count(usage, "total_tokens") - prompt),
                _count(details, "cached_tokens") or _count(usage, "cached_tokens", "prompt_cache_hit_tokens"),
            )


def visible(content: str) -> str:
    """Without inline reasoning. A tag that is plainly talked about stays, and in doubt it marks reasoning."""
    text = after_reasoning(content)
    if "think>" not in text:
        return text
    # Reasoning that stops inside code may not be over, and what follows would have code and prose swapped.
    if content.removesuffix(text).count("`") % 2 == 0:
        shown = set(_tags_in_code(text))
        text = re.sub("<", lambda mark: MASK if mark.start() in shown else "<", text)
    text = re.sub(MENTION, lambda mention: mention[0].replace("<", MASK), text)
    text = re.sub(f"(?s){OPEN}.*?(?:{CLOSE}|\\Z)", "", text)
    return text.rpartition(CLOSE)[2].replace(MASK, "<").lstrip()


def after_reasoning(content: str) -> str:
    """What follows the think block that the content starts with. A server's template may have opened that."""
    content = re.sub(rf"(?s)\A(?:(?!{OPEN}).)*?\n{CLOSE}", "", content) if CLOSE in content else content
    return re.sub(rf"(?s)\A\s*{OPEN}.*?(?:(?!{QUOTED_CLOSE}){CLOSE}|\Z)", "", content).lstrip()


def _tags_in_code(text: str) -> Iterator[int]:
    """Their offsets. Stray backticks can put the real closing tag in code, so one needs an opening tag or a quote."""
    from markdown_it import MarkdownIt

    numbered = re.sub("</?think>", lambda tag: f"{MASK}{tag.start()}{MASK}", text.replace(MASK, "?"))
    for block in MarkdownIt("commonmark", {"html": False}).parse(numbered + "\n"):
        pieces = [child.content for child in block.children or [] if child.type == "code_inline"]
        if block.type == "fence" and block.map and block.content.count("\n") == len(range(*block.map)) - 2:  # closed
            pieces.append(block.content)
        for code in pieces:
            opened = False
            for at in map(int, code.split(MASK)[1::2]):
                opens = text.startswith(OPEN, at)
                if opens or opened or {text[at - 1], text[at + len(CLOSE) :][:1]} & set("`\"'"):
                    yield at
                opened = opens


def visible_so_far(content: str) -> str:
    """Stops at a tag that only the whole reply can explain, and at what may be the first letters of one."""
    text = after_reasoning(content)
    if "think>" in text:
        text = re.sub(rf"\A(?:(?!{OPEN})[^`])*(?<![\"']){CLOSE}\s*", "", text)
        text = re.split(f"(?<!`){OPEN}|(?<!`){CLOSE}|{CLOSE}(?!`)", text)[0]
    start = text.rfind("<", -len(CLOSE))
    return text[:start] if start >= 0 and (OPEN.startswith(text[start:]) or CLOSE.startswith(text[start:])) else text


def _text(content: object) -> str:
    if isinstance(content, list):
        return "".join(
            part if isinstance(part, str) else part.get("text") or part.get("refusal", "") for part in content
        )
    return content if isinstance(content, str) else "" if content is None else json.dumps(content, ensure_ascii=False)


def _count(usage: object, *keys: str) -> int:
    values = map(usage.get, keys) if isinstance(usage, dict) else ()
    return next((int(value) for value in values if isinstance(value, int | float) and 0 < value < 1e9), 0)


def _tool_call(call: Call, tool_names: dict[str, str], cut_off: bool) -> ToolCall:
    name = tool_names.get(call.name, call.name[:200]) or "unnamed"
    if cut_off:
        return ToolCall(name, {}, error=CUT_OFF, extras=call.extras)
    try:
        return ToolCall(name, _arguments(call.arguments), extras=call.extras)
    except (ValueError, RecursionError) as error:
        why = error.msg if isinstance(error, json.JSONDecodeError) else "it is another kind of value"
        return ToolCall(name, {}, error=UNREADABLE.format(why=why), extras=call.extras)


def _arguments(text: str) -> Json:
    """Forgives what has one meaning: nothing at all, a code fence, encoding twice, a raw line break in a string."""
    text = text.strip()
    if text.startswith("```"):
        text = text.strip("`").removeprefix("json")
    value = json.loads(text or "{}", strict=False)
    if isinstance(value, str):
        value = json.loads(value, strict=False)
    if value is None:
        return {}
    if not isinstance(value, dict) or _depth(value) > 32:
        raise ValueError
    json.dumps(value, allow_nan=False, ensure_ascii=False).encode()  # NaN and half an emoji cannot be stored
    return value


def _depth(value: object) -> int:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, children), default=0)
