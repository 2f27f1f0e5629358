"""The one question of the first start on a terminal: the local model, or an API key."""

import json
import sys
from getpass import getpass
from typing import Any

from office.core import config
from office.core.errors import UsageError
from office.core.files import write_atomically
from office.core.home import Home
from office.models.presets import PRESETS
from office.settings import Settings

QUESTION = """Which model should answer? / 用哪个模型？
  1  The local model: free and private, one large download, slower. / 本地模型
  2  An API key: DeepSeek, OpenAI, Gemini or any compatible service. / API 密钥"""


def ask_once(home: Home) -> None:
    """The answer is saved as the config, so there is no second time."""
    if home.config_file.exists() or not (sys.stdin.isatty() and sys.stderr.isatty()):
        return
    print(QUESTION, file=sys.stderr)
    while (choice := _ask("Choose 1 or 2 [1]: ") or "1") not in ("1", "2"):
        pass
    chosen = {} if choice == "1" else _api_config()
    home.create()
    write_atomically(home.config_file, json.dumps(chosen, indent=2).encode() + b"\n")
    print(f"Saved in {home.config_file}.", file=sys.stderr)


def _api_config() -> dict[str, Any]:
    while True:
        service = _ask(f"Service ({', '.join(PRESETS)}), or its base URL: ")
        provider = {"api_base" if "/" in service else "preset": service}
        provider |= {"api_key": getpass("API key (not shown): ").strip(), "model": _ask("Model name: ")}
        chosen = {"models": {"default": "main", "providers": {"main": provider}}}
        try:
            config.parse(chosen, Settings)
        except UsageError as error:
            print(error, file=sys.stderr)
        else:
            return chosen


def _ask(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    return input().strip()
