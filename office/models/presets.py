"""What is known about each provider beforehand. What depends on the model is learnt from its refusals instead."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

Quirk = Literal[
    "echo_reasoning",  # every assistant message carries `reasoning_content`
    "signatures",  # every round of calls carries a thought signature
    "completion_cap",  # the output cap is called `max_completion_tokens`
    "effort_none",  # tools need `reasoning_effort: "none"`
    "responses",  # the model needs POST /responses
    "alternate",  # the chat template knows only user and assistant, in turns
    "json_schema",  # `response_format` is enforced
    "stream",  # even when nobody watches
    "no_stream_options",
    "no_images",
    "no_old_reasoning",  # it cannot verify what it wrote before, as after a change of key
]
Quirks = frozenset[Quirk]


def _by_type(on: bool) -> dict[str, Any]:
    return {"thinking": {"type": "enabled" if on else "disabled"}}


def _by_flag(on: bool) -> dict[str, Any]:
    return {"enable_thinking": on}


def _by_template(on: bool) -> dict[str, Any]:
    return {"chat_template_kwargs": _by_flag(on)}


def _by_effort(on: bool) -> dict[str, Any]:
    return {} if on else {"reasoning_effort": "none"}


class Preset(NamedTuple):
    api_base: str = ""
    marks: tuple[str, ...] = ()
    """How the hosts, or the host and port, of its other addresses end."""
    quirks: tuple[Quirk, ...] = ()
    thinking: Callable[[bool], dict[str, Any]] = _by_effort
    context_tokens: int = 128_000
    self_hosted: bool = False


PRESETS = {
    "openai": Preset("https://api.openai.com/v1", ("api.openai.com",), ("completion_cap",)),
    "deepseek": Preset("https://api.deepseek.com", ("api.deepseek.com",), ("echo_reasoning",), _by_type),
    "kimi": Preset("https://api.moonshot.ai/v1", ("api.moonshot.ai", "api.moonshot.cn"), ("echo_reasoning",), _by_type),
    "qwen": Preset("https://dashscope.aliyuncs.com/compatible-mode/v1", (".aliyuncs.com",), (), _by_flag),
    "glm": Preset("https://open.bigmodel.cn/api/paas/v4", ("open.bigmodel.cn", "api.z.ai"), (), _by_type),
    "gemini": Preset(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        ("generativelanguage.googleapis.com",),
        ("signatures",),
    ),
    "anthropic": Preset("https://api.anthropic.com/v1", ("api.anthropic.com",)),
    "openrouter": Preset("https://openrouter.ai/api/v1", ("openrouter.ai",)),
    # Ollama drops what does not fit without a word, so assume its smallest default window.
    "ollama": Preset("http://localhost:11434/v1", (":11434",), (), _by_effort, 4096, True),
    "llama.cpp": Preset("http://localhost:8080/v1", (":8080",), ("json_schema",), _by_template, 32_768, True),
    "vllm": Preset("http://localhost:8000/v1", (":8000",), ("json_schema",), _by_template, 32_768, True),
}


def recognise(address: str) -> Preset:
    """The preset for a `host[:port]`. Any other server gets the portable request."""
    return next((preset for preset in PRESETS.values() if address.lower().endswith(preset.marks)), Preset())
