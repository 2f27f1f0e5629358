"""The embedded model with real weights from the real hub."""

import subprocess
import sys

import pytest

from office import CODE_ROOT
from office.core.clock import Clock
from office.core.messages import Message
from office.models.base import Request
from office.models.local.model import LocalModel
from office.models.local.settings import LocalSettings
from office.web.client import Http

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.mark.timeout(600)
def test_the_smallest_model_is_downloaded_converted_and_talks_sense(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    model = LocalModel(LocalSettings(model=SMALLEST, threads=1, max_output_tokens=24), Http(), Clock())
    try:
        reply = model.complete(Request("You are helpful.", [Message("user", "What is the capital of France?")]))
    finally:
        model.close()
    assert "Paris" in reply.message.text
    assert model.file.is_relative_to(tmp_path)


@pytest.mark.full
@pytest.mark.usefixtures("large_model")
@pytest.mark.timeout(3600)
def test_with_no_config_the_default_model_saves_a_shopping_list_and_says_so(tmp_path):
    request = "Save a shopping list with milk and eggs to list.txt"
    command = [sys.executable, CODE_ROOT / "xiaowang.py", "--home", tmp_path, "chat", request]
    answer = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)
    saved = (tmp_path / "workspace" / "list.txt").read_text().lower()
    assert "milk" in saved
    assert "eggs" in saved
    assert "list.txt" in answer


@pytest.mark.full
@pytest.mark.usefixtures("large_model")
@pytest.mark.timeout(3600)
def test_the_default_model_keeps_a_newcomers_name_and_still_sets_their_reminder(process):
    process.write_config(models={}, memory={}, introduce=True)
    answer = process.run("chat", "I'm Luis. Remind me in 10 minutes to call the bank", timeout=3500).stdout
    assert "✓ Reminder #1" in answer and "What is your name" not in answer
    assert (process.home.root / "workspace" / "USER.md").read_text().endswith("preferences.\nName: Luis\n")
