"""What each provider refuses, and in which words. `check` raises the first refusal that a request earns."""

import json
import re
from itertools import pairwise

EVERYONE = {"pairs", "names"}
FLAVOURS = {
    "openai": {"root", "items", "ids", "completion_cap", "effort"},
    "openai-responses": {"root", "items", "ids", "completion_cap", "effort", "no_effort_none"},
    "deepseek": {"reasoning_always"},
    "kimi": {"not_empty", "reasoning_on_calls", "moonshot", "letter", "temperature"},
    "qwen": {"arguments"},
    "glm": set(),
    "gemini": {"signature", "keywords", "letter", "items"},
    "anthropic": {"not_empty", "no_prefill", "temperature"},
    "openrouter": {"details"},
    "ollama": {"arguments", "images"},
    "llama.cpp": {"one_system"},
    "vllm": {"one_system"},
    "gemma": {"one_system", "strict_turns"},
    # Every rule that one request can meet without knowing its provider.
    "strict": {"root", "items", "ids", "not_empty", "arguments", "one_system", "turns", "no_prefill"}
    | {"moonshot", "keywords", "letter", "images", "temperature", "no_extras"},
}
OVERFLOWS = {
    "kimi": ("Invalid request: Your request exceeded model token limit: {limit}", {}),
    "qwen": ("<400> InternalError.Algo.InvalidParameter: Range of input length should be [1, {limit}]", {}),
    "glm": ("Prompt 超长", {"code": "1261"}),
    "gemini": ("The input token count ({used}) exceeds the maximum number of tokens allowed ({limit}).", {}),
    "anthropic": ("prompt is too long: {used} tokens > {limit} maximum", {}),
    "ollama": ("prompt too long; exceeded max context length", {}),
    "llama.cpp": ("the request exceeds the available context size", {"type": "exceed_context_size_error"}),
    "openai": ("Your input exceeds the context window of this model.", {"code": "context_length_exceeded"}),
}
OVERFLOW = ("This model's maximum context length is {limit} tokens. However, you requested {used} tokens.", {})
SIGNATURE = "c2lnbmVk"
GEMINI_KEYWORDS = {"type", "description", "properties", "required", "items", "enum", "format", "nullable", "anyOf"}


class Refusal(Exception):
    def __init__(self, message, status=400, **fields):
        super().__init__(message)
        self.status, self.fields = status, fields


def need(condition, message, **fields):
    if not condition:
        raise Refusal(message, **fields)


def check_size(flavour, used, limit):
    if limit and used > limit:
        text, fields = OVERFLOWS.get(flavour, OVERFLOW)
        sizes = {"n_prompt_tokens": used, "n_ctx": limit} if flavour == "llama.cpp" else {}
        raise Refusal(text.format(used=used, limit=limit), **fields, **sizes)


def check(flavour, body):
    rules = FLAVOURS[flavour] | EVERYONE
    messages = body.get("messages")
    need(messages, "Invalid 'messages': empty array.", param="messages")
    _options(rules, body)
    _tools(rules, [tool["function"] for tool in body.get("tools", [])])
    _order(rules, [message["role"] for message in messages])
    _pairs(rules, messages)
    thinking = body.get("thinking") != {"type": "disabled"}
    for index, message in enumerate(messages):
        _content(rules, index, message)
        if message["role"] == "assistant":
            _assistant(rules, index, message, thinking)


def check_responses(body):
    need("messages" not in body, "Unsupported parameter: 'messages'.", param="messages")
    for option in ("max_tokens", "max_completion_tokens", "reasoning_effort", "stream_options", "response_format"):
        need(option not in body, f"Unknown parameter: '{option}'.", param=option)
    need(all("name" in tool for tool in body.get("tools", [])), "Missing required parameter: 'tools[0].name'.")
    _tools(FLAVOURS["openai"], body.get("tools", []))
    waiting, previous = set(), None
    for item in body["input"]:
        kind = item.get("type", "message")
        if previous == "reasoning":
            need("id" in item, "Item of type 'reasoning' was provided without its required following item.")
        if kind == "reasoning":
            need(item.get("encrypted_content"), "Items are not persisted when `store` is set to false.", status=404)
        elif kind == "function_call":
            need(previous == "reasoning" or waiting or "id" not in item or previous == "message", "Missing reasoning.")
            waiting.add(item["call_id"])
        elif kind == "function_call_output":
            need(item["call_id"] in waiting, f"No tool call found for function call output {item['call_id']}.")
            waiting.remove(item["call_id"])
        elif isinstance(item["content"], list):
            allowed = {"output_text"} if item["role"] == "assistant" else {"input_text", "input_image"}
            need(all(part["type"] in allowed for part in item["content"]), f"Supported values are: {allowed}.")
        previous = kind
    need(not waiting, f"No tool output found for function call {waiting}.")


def _options(rules, body):
    need(body.get("tools") != [], "Invalid 'tools': empty array.", param="tools")
    need(body.get("stream") or "stream_options" not in body, "'stream_options' is only allowed with 'stream'.")
    if "temperature" in rules:
        need(body.get("temperature", 1) == 1, "invalid temperature: only 1 is allowed for this model")
    if "completion_cap" in rules:
        text = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens'."
        need("max_tokens" not in body, text, param="max_tokens", code="unsupported_parameter")
        need("n" not in body, "Unsupported parameter: 'n'.", param="n", code="unsupported_parameter")
    if "no_effort_none" in rules:
        text = "Unsupported value: 'reasoning_effort' does not support 'none' with this model."
        need(body.get("reasoning_effort") != "none", text, param="reasoning_effort", code="unsupported_value")
    if "effort" in rules and "tools" in body:
        text = (
            f"Function tools with reasoning_effort are not supported for {body['model']} in /v1/chat/completions. "
            "To use function tools, use /v1/responses or set reasoning_effort to 'none'."
        )
        need(body.get("reasoning_effort") == "none", text, param="reasoning_effort")


def _tools(rules, functions):
    need(len(functions) <= 128, "Invalid 'tools': array too long. Expected an array with maximum length 128.")
    need(len({function["name"] for function in functions}) == len(functions), "Tool names must be unique.")
    for function in functions:
        name, schema = function["name"], function["parameters"]
        _name(rules, name)
        if "root" in rules:
            banned = {"oneOf", "anyOf", "allOf", "enum", "const", "not"} & schema.keys()
            text = f"Invalid schema for function '{name}': schema must have type 'object' and not have {banned}."
            need(schema.get("type") == "object" and "properties" in schema and not banned, text)
        _schema(rules, schema)


def _name(rules, name):
    need(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name), "Invalid 'name': string does not match '^[a-zA-Z0-9_-]+$'.")
    need("letter" not in rules or name[0].isalpha(), "Invalid function name. Must start with a letter.")


def _schema(rules, node):
    if "items" in rules:
        need(node.get("type") != "array" or "items" in node, "Invalid schema: array schema missing items.")
    if "keywords" in rules:
        for keyword in node:
            need(keyword in GEMINI_KEYWORDS, f'Invalid JSON payload received. Unknown name "{keyword}".')
        need(not isinstance(node.get("type"), list), "Proto field is not repeating, cannot start list.")
        need(set(node.get("required", [])) <= set(node.get("properties", {})), "required: property is not defined")
    if "moonshot" in rules:
        kind = {"string": str, "integer": int, "number": (int, float)}.get(str(node.get("type")), ())
        valid = (
            not ("anyOf" in node and "type" in node)
            and not ("$ref" in node and len(node) > 1)
            and isinstance(node.get("items", {}), dict)
            and all(isinstance(value, kind) for value in node.get("enum", []))
        )
        need(valid, "tools.function.parameters is not a valid moonshot flavored json schema")
    for child in [*node.get("properties", {}).values(), *node.get("anyOf", []), node.get("items")]:
        if isinstance(child, dict):
            _schema(rules, child)


def _order(rules, roles):
    need(set(roles) <= {"system", "user", "assistant", "tool"}, "role is not one of system, assistant, user, tool")
    if "one_system" in rules:
        need("system" not in roles[1:], "System message must be at the beginning.")
    if "no_prefill" in rules:
        need(roles[-1] != "assistant", "This model does not support assistant message prefill.")
    turns = [role for role in roles if role != "system"]
    text = "Conversation roles must alternate user/assistant/user/assistant/..."
    if "turns" in rules:
        need(turns[:1] == ["user"] and all(a != b or a == "tool" for a, b in pairwise(turns)), text)
    if "strict_turns" in rules:
        need(all((role == "user") == (index % 2 == 0) for index, role in enumerate(turns)), text)


def _pairs(rules, messages):
    waiting, seen = set(), set()
    for message in [*messages, {"role": "end"}]:
        if message["role"] == "tool":
            text = "Messages with role 'tool' must be a response to a preceeding message with 'tool_calls'."
            need(message.get("tool_call_id") in waiting, text)
            waiting.remove(message["tool_call_id"])
            continue
        need(not waiting, "An assistant message with 'tool_calls' must be followed by tool messages.")
        for call in message.get("tool_calls", []):
            if "ids" in rules:
                need(0 < len(call["id"]) <= 40, "Invalid 'id': expected a string with maximum length 40.")
                need(call["id"] not in seen, "Duplicate value for 'tool_call_id'.")
            seen.add(call["id"])
            waiting.add(call["id"])


def _content(rules, index, message):
    content, role = message.get("content"), message["role"]
    need(content is not None or message.get("tool_calls"), "Invalid 'content': expected a string, got null.")
    if isinstance(content, list):
        for part in content:
            if part["type"] == "image_url":
                need(role == "user", "Image URLs are only allowed for messages with role 'user'.")
                inline = re.match(r"data:image/(jpeg|png|webp);base64,", part["image_url"]["url"])
                need(inline or "images" not in rules, "invalid image input")
            else:
                need(part["text"].strip() or "not_empty" not in rules, "text content blocks must be non-empty")
    elif "not_empty" in rules and not message.get("tool_calls"):
        need(content.strip(), f"Invalid request: the message at position {index} with role '{role}' must not be empty")


def _assistant(rules, index, message, thinking):
    calls = message.get("tool_calls", [])
    need(message.get("tool_calls") != [], "Invalid 'tool_calls': empty array.")
    if "no_extras" in rules:
        unknown = message.keys() - {"role", "content", "tool_calls"}
        unknown |= {key for call in calls for key in call} - {"id", "type", "function"}
        need(not unknown, f"messages.{index}: Extra inputs are not permitted: {sorted(unknown)}")
    if thinking and ("reasoning_always" in rules or ("reasoning_on_calls" in rules and calls)):
        text = "The `reasoning_content` in the thinking mode must be passed back to the API."
        if "reasoning_on_calls" in rules:
            text = f"thinking is enabled but reasoning_content is missing in assistant tool call message at {index}"
        need(message.get("reasoning_content"), text)
    if "details" in rules:
        need(all(item.get("data") == SIGNATURE for item in message.get("reasoning_details", [])), "Bad signature.")
    if "signature" in rules and calls:
        signature = calls[0].get("extra_content", {}).get("google", {}).get("thought_signature")
        need(signature, "Function call is missing a thought_signature in functionCall parts.")
        need(signature in (SIGNATURE, "skip_thought_signature_validator"), "Corrupted thought signature.")
    for call in calls:
        _name(rules, call["function"]["name"])
        if "arguments" in rules:
            need(_is_object(call["function"]["arguments"]), 'The "function.arguments" must be in JSON format.')


def _is_object(text):
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, TypeError):
        return False
