"""The child that serves one GGUF file through llama.cpp, on loopback."""

import signal
from pathlib import Path
from typing import Any

from office.core.errors import OfficeError
from office.models.local.child import Report, work

TEMPLATES = Path(__file__).with_name("templates")
FAMILIES = {"<|start_of_role|>": "granite.jinja", "Reasoning Mode: ": "smollm3.jinja", "<|im_start|>": "chatml.jinja"}
"""By a mark in the model's own template. The first that it has counts."""
STEERED = "steering.py"
"""A template that names this file leaves the tools to it."""
EXAMPLE_TOKENS = 2560
"""Room for a steered model's examples, beside the window that the daemon plans with."""
TEMPLATE_KEY = b"tokenizer.chat_template\x08\0\0\0"  # the key, then the type "string"
HEADER_BYTES = 32 << 20


def template_for(file: Path) -> str:
    """Our template for the model's family, or "" to keep the file's own: it renders tool calls, or we have none."""
    # The gguf package takes many seconds to parse a vocabulary, and this is on the path of every cold start.
    with file.open("rb") as stream:
        header = stream.read(HEADER_BYTES)
    if not header.startswith(b"GGUF"):
        raise OfficeError(f"{file} is not a GGUF file.")
    rest = header.partition(TEMPLATE_KEY)[2]
    own = rest[8 : 8 + int.from_bytes(rest[:8], "little")].decode(errors="replace")
    ours = [name for mark, name in FAMILIES.items() if mark in own]
    if not ours or "tool_calls" in own:
        return ""
    return f"{{%- set can_think = {'<think>' in own} -%}}" + (TEMPLATES / ours[0]).read_text(encoding="utf-8")


def serve(job: dict[str, Any], report: Report) -> None:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = job["file"]
    params.chat_template = template_for(Path(job["file"]))
    steered = STEERED in params.chat_template
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [job["key"]]
    params.ui = False
    params.verbosity = 1  # errors only, so no message text
    params.n_ctx = job["context_tokens"] + (EXAMPLE_TOKENS if steered else 0)
    params.n_predict = job["max_output_tokens"]
    params.n_batch = params.n_ubatch = 64  # a cancelled request stops only between batches
    params.n_parallel, params.cache_ram_mib, params.slot_save_path = 1, 0, job["prompts"] + "/"
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE  # mapped, repacked weights are resident twice
    params.warmup = False
    params.enable_reasoning = 0  # at a few tokens a second, thinking aloud takes minutes
    params.default_template_kwargs = {"enable_thinking": "false"}
    params.sampling.temp = 0.1
    if job["threads"]:
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = job["threads"]
    try:
        server = xllamacpp.Server(params)
    except RuntimeError as error:
        raise OfficeError(
            f"llama.cpp cannot load {job['file']}: {error}. The file may be damaged, or too large for the memory."
        ) from error
    report(result=[server.listening_address, steered])
    signal.pause()


if __name__ == "__main__":
    work(serve)
