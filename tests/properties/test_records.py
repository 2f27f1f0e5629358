"""What is read back: notes, the log, the original's config, and a provider's answers on their way to a tenant."""

import json
import re
import traceback
from collections import Counter
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from office.core import config
from office.core.messages import Message
from office.core.workspace import Workspace
from office.data import original_config
from office.health import log_errors
from office.models.base import Request
from office.models.history import request_body
from office.models.presets import PRESETS, Quirk
from office.models.settings import ProviderSettings
from office.recall import notes
from office.tenants import gateway
from tests.models.rig import TOOLS, Screen
from tests.properties.strategies import PHRASES, cut_up, damaged, soup
from xiaowang import Config

FENCED = [
    f"{fence}\n{inner}\n# not a heading\n{fence}\n" for fence, inner in [("```", "~~~"), ("````", "```"), ("~~~", "")]
]
NOTES = soup("# Trips\n", "## 旅行\n", "### Small\n", "A short line.\n", "long " * 500 + "\n", "\n", *FENCED, most=8)


def code_blocks(texts):
    return Counter(token.content for text in texts for token in MarkdownIt().parse(text) if token.type == "fence")


@given(NOTES)
def test_compacting_notes_loses_no_line_and_tears_no_code_block(tmp_path, text):
    (tmp_path / "MEMORY.md").write_bytes(text.encode())
    moved = notes.compact(Workspace(tmp_path.resolve()), "MEMORY.md", force=True)
    texts = [(tmp_path / name).read_bytes().decode() for name in ["MEMORY.md", *moved]]
    assert not Counter(text.splitlines()) - Counter("".join(texts).splitlines())
    assert code_blocks(texts) == code_blocks([text])


def trace_of(words):
    try:
        raise ValueError(words)
    except ValueError:
        return traceback.format_exc()


@given(st.lists(st.tuples(st.sampled_from(["INFO", "WARNING", "ERROR"]), st.integers(0, 999), PHRASES), max_size=6))
def test_errors_in_the_log_are_counted_under_one_cause_that_quotes_nobody(tmp_path, records):
    lines = [
        f"2026-10-20T09:00:00+0200 {level} office: Turn {turn} failed\n{trace_of(words)}"
        for level, turn, words in records
    ]
    (tmp_path / "log").write_bytes("".join(lines).encode())
    found, errors = log_errors.causes(tmp_path / "log", 0), sum(level == "ERROR" for level, *_ in records)
    assert [count for _, count in found] == [errors] * bool(errors)
    assert all(re.fullmatch(r"Turn N failed \(ValueError at test_records.py:\d+\)", cause) for cause, _ in found)


ORIGINAL = {
    "port": 8080,
    "owner_ids": [7881001, "7881002"],
    "messaging": {"token": "secret-1", "guid": "g"},
    "models": {
        "default": "local",
        "fallback": "other",
        "providers": {
            name: {"api_base": "https://example.com/v1", "api_key": "secret-2", "model": "m"}
            for name in ("local", "other")
        },
    },
    "tavily_api_key": "secret-3",
}


@given(damaged(st.just(ORIGINAL)))
def test_any_config_of_the_original_becomes_a_sound_one_and_no_key_is_shown(original):
    converted, left_out = original_config.convert(original, Config)
    assert config.parse(converted, Config).timezone == "Asia/Shanghai"
    assert "secret-" not in " ".join(left_out)


@given(st.sampled_from(sorted(PRESETS)), st.frozensets(st.sampled_from(get_args(Quirk))), st.booleans())
def test_the_router_passes_on_every_field_that_a_tenant_can_send(preset, quirks, thinking):
    settings = ProviderSettings(preset=preset, model="m", thinking=thinking, max_tokens=9)
    request = Request("", [Message("user", "hi")], TOOLS, watcher=Screen(), json_schema={"type": "object"})
    assert request_body(request, "main", settings, quirks).keys() <= gateway.FIELDS


@given(st.integers(1, 10**6), st.integers(0, 10**6), st.data())
def test_a_stream_is_relayed_in_whole_lines_and_its_text_cannot_change_the_count(prompt, completion, data):
    said = {"choices": [{"delta": {"content": json.dumps({"prompt_tokens": 10**8})}}]}
    usage = {"usage": {"prompt_tokens": prompt, "completion_tokens": completion}}
    stream = "".join(f"data: {json.dumps(event)}\n\n" for event in (said, usage)).encode()
    *pieces, rest = gateway.whole_lines(iter(data.draw(cut_up(stream))))
    assert b"".join(pieces) == stream and not rest and all(piece.endswith(b"\n") for piece in pieces)
    assert gateway.tokens_in(stream) == prompt + completion
