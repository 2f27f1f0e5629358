"""A scripted model behind an OpenAI-compatible API, which refuses what the real provider of its flavour would.

A reply is a message dict (which may hold `finish_reason` and `usage`), bytes (the body of a 200), or an `Answer`.
"""

import json
import re
from collections import deque
from threading import Event, Lock

from tests.fakes.provider_rules import FLAVOURS, SIGNATURE, Refusal, check, check_responses, check_size, need
from tests.fakes.server import Answer, Drop, FakeServer, json_answer, sse_answer

REASONING_FIELDS = dict.fromkeys(["deepseek", "kimi", "qwen", "glm", "llama.cpp"], "reasoning_content")
REASONING_FIELDS |= dict.fromkeys(["ollama", "vllm", "openrouter"], "reasoning")
PRESETS = {"strict": None, "openai-responses": "openai", "gemma": "vllm"}


def says(text):
    return {"role": "assistant", "content": text}


def calls(name, /, **arguments):
    return calls_many((name, arguments))


def calls_many(*pairs):
    """Arguments given as a string are sent as they are. Ids repeat from reply to reply, as some providers' do."""
    functions = [{"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)} for name, a in pairs]
    tool_calls = [{"id": f"call_{n}", "type": "function", "function": f} for n, f in enumerate(functions)]
    return {"role": "assistant", "content": None, "tool_calls": tool_calls}


def fails(status, body=None, headers=None):
    if isinstance(body, bytes):
        return Answer(body, status, headers or {})
    if body is None or isinstance(body, str):
        body = {"error": {"message": body or "The request failed.", "type": "error", "param": None, "code": None}}
    return json_answer(body, status, headers)


class Gate:
    def __init__(self):
        self.reached, self.released, self.abandoned = Event(), Event(), Event()

    def release(self):
        self.released.set()


class FakeProvider(FakeServer):
    def __init__(self, flavour="strict", context_tokens=None, api_key="sk-fake-0123456789abcdef", model="fake-model"):
        assert flavour in FLAVOURS, f"the flavours are {list(FLAVOURS)}"
        self.flavour, self.context_tokens, self.api_key, self.model = flavour, context_tokens, api_key, model
        self.respond = lambda body: says("ok")
        self.requests, self.bodies, self.headers, self.refusals = [], [], [], []
        self._script = deque()
        self._lock = Lock()
        super().__init__()

    def says(self, text):
        return self.raw(says(text))

    def calls(self, name, /, **arguments):
        return self.raw(calls(name, **arguments))

    def calls_many(self, *pairs):
        return self.raw(calls_many(*pairs))

    def fails(self, status, body=None, headers=None):
        return self.raw(fails(status, body, headers))

    def drops(self):
        return self.raw(Drop)

    def raw(self, reply):
        self._script.append(reply)
        return self

    def holds(self):
        """The next request waits for `release()`. If its client hangs up meanwhile, it uses up no scripted reply."""
        self.raw(gate := Gate())
        return gate

    def settings(self, **more):
        """One entry of `models.providers`."""
        entry = {"api_base": f"{self.url}/v1", "api_key": self.api_key, "model": self.model}
        preset = PRESETS.get(self.flavour, self.flavour)
        return entry | ({"preset": preset} if preset else {}) | more

    def config(self, **more):
        """The config's `models`. It does not tell the window unless asked: `config(context_tokens=8192)`."""
        return {"default": "main", "providers": {"main": self.settings(**more)}}

    def handle(self, request):
        try:
            if self.api_key and request.headers["Authorization"] != f"Bearer {self.api_key}":
                given = request.headers.get("Authorization", "").removeprefix("Bearer ")
                raise Refusal(f"Incorrect API key provided: {given}.", 401, code="invalid_api_key")
            if (request.method, request.path) == ("GET", "/v1/models"):
                model = {"id": self.model, "object": "model", "created": 0, "owned_by": "fake"}
                return json_answer({"object": "list", "data": [model]})
            return self._complete(request)
        except Refusal as refusal:
            if refusal.status == 400:
                self.refusals.append(str(refusal))
            error = {"message": str(refusal), "type": "invalid_request_error", "param": None, "code": None}
            if self.flavour == "gemini":
                error = {"code": refusal.status, "message": str(refusal), "status": "INVALID_ARGUMENT"}
                return json_answer([{"error": error}], refusal.status)
            return json_answer({"error": error | refusal.fields}, refusal.status)

    def _complete(self, request):
        responses = request.path == "/v1/responses" and self.flavour.startswith(("openai", "strict"))
        need(request.method == "POST" and (responses or request.path == "/v1/chat/completions"), "No route", status=404)
        used = len(re.sub(rb"data:image/[^\"]+", b"", request.body)) // 4
        try:
            body = request.json()
            with self._lock:
                self.bodies.append(request.body)
                self.headers.append(request.headers)
                self.requests.append(body)
            need(body["model"] == self.model, "The model does not exist.", status=404, code="model_not_found")
            check_responses(body) if responses else check(self.flavour, body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Refusal(f"We could not parse the body of your request: {error!r}") from None
        check_size(self.flavour, used, self.context_tokens)
        reply = self._next(request, body)
        if isinstance(reply, bytes):
            return Answer(reply, 200, {"Content-Type": "application/json"})
        if isinstance(reply, Answer):
            return reply
        return (self._response if responses else self._completion)(body, dict(reply), used)

    def _next(self, request, body):
        while True:
            with self._lock:
                reply = self._script.popleft() if self._script else None
            if reply is None:
                reply = self.respond(body)
            if reply is Drop:
                raise Drop
            if not isinstance(reply, Gate):
                return reply
            reply.reached.set()
            while True:
                released = reply.released.wait(0.005)
                if self.closing.is_set() or request.hung_up():
                    reply.abandoned.set()
                    raise Drop
                if released:
                    break

    def _completion(self, body, message, used):
        called = message.get("tool_calls") and self.flavour != "gemini"
        finish = message.pop("finish_reason", "tool_calls" if called else "stop")
        usage = message.pop("usage", self._usage(used))
        if self.flavour in REASONING_FIELDS:
            message.setdefault(REASONING_FIELDS[self.flavour], "Let me think.")
        if self.flavour == "openrouter":
            message["reasoning_details"] = [{"type": "reasoning.encrypted", "data": SIGNATURE, "index": 0}]
        if self.flavour == "gemini" and message.get("tool_calls"):
            first, *rest = message["tool_calls"]
            message["tool_calls"] = [first | {"extra_content": {"google": {"thought_signature": SIGNATURE}}}, *rest]
        head = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": self.model}
        if not body.get("stream"):
            choice = {"index": 0, "message": message, "finish_reason": finish}
            return json_answer(head | {"choices": [choice], "usage": usage})
        head["object"] = "chat.completion.chunk"
        choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in self._deltas(message)]
        choices.append({"index": 0, "delta": {}, "finish_reason": finish})
        events = [head | {"choices": [choice]} for choice in choices]
        if body.get("stream_options", {}).get("include_usage"):
            events.append(head | {"choices": [], "usage": usage})
        return sse_answer([*events, "[DONE]"])

    def _usage(self, used):
        cached = {
            "kimi": {"cached_tokens": used // 2},
            "deepseek": {"prompt_cache_hit_tokens": used // 2},
            "ollama": {},
        }.get(self.flavour, {"prompt_tokens_details": {"cached_tokens": used // 2}})
        return {"prompt_tokens": used, "completion_tokens": 10, "total_tokens": used + 10} | cached

    def _deltas(self, message):
        yield {"role": "assistant"}
        for key in ("reasoning_content", "reasoning", "reasoning_details", "refusal", "content"):
            yield from ({key: piece} for piece in _pieces(message.get(key)))
        for index, call in enumerate(message.get("tool_calls") or []):
            if self.flavour == "gemini":
                yield {"tool_calls": [call]}
                continue
            yield {"tool_calls": [call | {"index": index, "function": call["function"] | {"arguments": ""}}]}
            for piece in _pieces(call["function"].get("arguments")):
                yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}

    def _response(self, body, message, used):
        sealed = {"encrypted_content": SIGNATURE} if "reasoning.encrypted_content" in body.get("include", []) else {}
        output = [{"type": "reasoning", "id": "rs_1", "summary": [], **sealed}]
        if text := message.get("content"):
            content = [{"type": "output_text", "text": text, "annotations": []}]
            output.append(
                {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content}
            )
        for call in message.get("tool_calls") or []:
            output.append({"type": "function_call", "id": f"fc_{call['id']}", "call_id": call["id"]} | call["function"])
        usage = {"input_tokens": used, "output_tokens": 10, "input_tokens_details": {"cached_tokens": used // 2}}
        response = {"id": "resp_1", "object": "response", "status": "completed", "output": output, "usage": usage}
        if message.get("finish_reason") == "length":
            response |= {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
        if not body.get("stream"):
            return json_answer(response | {"error": None})
        deltas = [{"type": "response.output_text.delta", "delta": piece} for piece in _pieces(text)]
        return sse_answer([*deltas, {"type": f"response.{response['status']}", "response": response}])


def _pieces(value):
    if not isinstance(value, str):
        return [] if value is None else [value]
    size = max(4, len(value) // 50)
    return [value[start : start + size] for start in range(0, len(value), size)]
