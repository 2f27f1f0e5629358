"""Reads a provider's error: what kind it is, what it teaches about the model, and how to say it in one line.

The provider's own sentence is matched but never shown, since it may quote the key or someone's message.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from office.core.redact import Redactor
from office.models.base import Fault, ModelError
from office.models.presets import Quirk, Quirks
from office.models.settings import config_key
from office.web.client import retry_after

OVERFLOW = (
    r"context_length_exceeded|exceeds the context window|input tokens exceed the configured limit"
    r"|maximum context length|exceeded model token limit|range of input length should be|context_window_exceeded"
    r"|exceeds the maximum number of tokens|prompt (is )?too long|exceed_context_size_error"
)
STATED_WINDOW = (
    r'(?:"n_ctx": ?|context length is |token limit: |configured limit of '
    r"|should be \[1, ?|allowed \(|tokens > )(\d{4,9})"
)
QUOTA = r"insufficient_quota|credit balance is too low|limit: 0\b|perday|exceeded_current_quota_error|arrearage"
MODERATION = (
    r"data_?inspection_?failed|content exists risk|content_filter|content_policy|moderation|flagged"
    r"|sensitivecontentdetected"
)
BAD_KEY = r"api key not valid|api_key_invalid|valid api key|api key expired"
NO_TOOLS = r"enable-auto-tool-choice|--jinja|not support tools|support tool use"
TEMPLATE = r"roles must alternate|system message must be at the beginning"
GLM_CODES: dict[str, Fault] = {"1261": "overflow", "1301": "moderation"}
GLM_CODES |= dict.fromkeys(["1113", "1304", "1308", "1310"], "quota")

LESSONS: list[tuple[str, Quirk]] = [
    (r"function tools with reasoning_effort", "effort_none"),
    (r"only supported in v1/responses", "responses"),
    (r"thinking mode must be passed back|reasoning_content is missing", "echo_reasoning"),
    (r"missing a thought_signature", "signatures"),
    (r"invalid_encrypted_content|corrupted thought signature", "no_old_reasoning"),
    (r"use 'max_completion_tokens'", "completion_cap"),
    (r"roles must alternate", "alternate"),
    (r"only supports? stream", "stream"),
    (r"stream_options", "no_stream_options"),
    (r"image_url|image input|support (image|vision)|not a multimodal", "no_images"),
]

ADVICE: dict[Fault, str] = {
    "busy": "is busy or down ({sign}). Try again later, or add a provider to models.fallback.",
    "overflow": "has too small a window for this request ({sign}). Give it a larger one, or shorten the prompt files.",
    "auth": "refused the API key ({sign}). Check {key}.api_key.",
    "quota": "is out of credit or quota ({sign}). Top up the account, or add a provider to models.fallback.",
    "moderation": "refused the content ({sign}). Put it another way, or start afresh with /new.",
    "rejected": "rejected the request ({sign}). Check the settings in {key}, or start afresh with /new.",
}
NOT_FOUND = "does not know that model or address ({sign}). Check {key}.model and {key}.api_base."
NEEDS_TOOLS = "is not set up for tools ({sign}). Choose a model that has them, or turn them on in its server."


class Overflow(ModelError):
    def __init__(self, message: str, window: int | None) -> None:
        super().__init__("overflow", message)
        self.window = window


@dataclass
class Refused(Exception):
    """An error from the provider, as it came. Under status 200 it was found in the body or in an event."""

    status: int
    body: bytes

    @property
    def text(self) -> str:
        return self.body[:20_000].decode(errors="replace").lower()

    def field(self, name: str) -> str:
        """`code`, `type` or `param`, if it is a plain identifier."""
        try:
            document = msgspec.json.decode(self.body)
            document = document[0] if isinstance(document, list) else document
            value = str(document.get("error", document).get(name) or "")
        except (ValueError, LookupError, AttributeError, RecursionError):
            return ""
        return value if re.fullmatch(r"[\w.\[\]]{1,48}", value, re.ASCII) else ""


def lesson(refused: Refused, known: Quirks) -> Quirk | None:
    """A quirk, not yet known, that would have avoided this error."""
    if refused.status not in (400, 404, 422, 500):
        return None
    if "effort_none" in known and "responses" not in known and "reasoning_effort" in refused.text:
        return "responses"
    return next((quirk for sign, quirk in LESSONS if quirk not in known and re.search(sign, refused.text)), None)


def explain(provider: str, refused: Refused, headers: Mapping[str, str], now: float, redact: Redactor) -> ModelError:
    fault, text = _fault(refused), refused.text
    if fault == "busy" and headers.get("x-should-retry") == "false":
        fault = "rejected"
    advice = ADVICE[fault]
    if fault == "rejected" and re.search(NO_TOOLS, text):
        advice = NEEDS_TOOLS
    elif fault == "rejected" and (refused.status in (404, 405) or 300 <= refused.status < 400 or _no_model(text)):
        advice = NOT_FOUND
    signs = [f"HTTP {refused.status}", refused.field("code") or refused.field("type"), refused.field("param")]
    line = advice.format(sign=redact(", ".join(filter(None, signs))), key=config_key(provider))
    message = f"The model provider {provider!r} {line}"
    if fault == "overflow":
        stated = re.search(STATED_WINDOW, text)
        return Overflow(message, int(stated[1]) if stated else None)
    return ModelError(fault, message, _wait(text, headers, now))


def _no_model(text: str) -> bool:
    return bool(re.search(r"model.not.(found|exist)|not a valid model|invalid model", text))


def _fault(refused: Refused) -> Fault:
    status, text, code = refused.status, refused.text, refused.field("code")
    if code in GLM_CODES:
        return GLM_CODES[code]
    if status == 200:
        status = int(code) if re.fullmatch(r"[45]\d\d", code) else 500
    if status == 402 or re.search(QUOTA, text):
        return "quota"
    if status == 413 or (status not in (401, 429) and re.search(OVERFLOW, text)):
        return "overflow"
    if (status in (400, 403) or refused.status == 200) and re.search(MODERATION, text):
        return "moderation"
    if status in (401, 403) or re.search(BAD_KEY, text):
        return "auth"
    if (status in (408, 409, 429) or status >= 500) and not re.search(f"{TEMPLATE}|{NO_TOOLS}", text):
        return "busy"
    return "rejected"


def _wait(text: str, headers: Mapping[str, str], now: float) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if (seconds := retry_after(headers, now)) is not None:
        return seconds
    said = re.search(r"retry in (\d+(?:\.\d+)?)s", text)
    return float(said[1]) if said else None
