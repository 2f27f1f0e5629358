"""A strict stand-in for the Gemini CLI and Claude Code: cli.py FOLDER KIND FLAGS... It calls no service.

It refuses what they would, and also a run in which their own tools are on. It takes its answers from
FOLDER/script.json, and logs each run to FOLDER/runs.jsonl.
"""

import argparse
import json
import os
import re
import sys
import time
import tomllib
import uuid
from pathlib import Path

KEY = "cli-key-0123456789"


class FakeCli:
    def __init__(self, folder, kind="gemini"):
        self.folder, self.kind = folder, kind
        self._script().write_text("[]")

    def settings(self, **more):
        command = [sys.executable, "-I", __file__, str(self.folder), self.kind]
        return {"cli": self.kind, "command": command} | ({} if self.kind == "plain" else {"api_key": KEY}) | more

    def does(self, **step):
        """`says` an answer, `prints` raw output, `fails` with an HTTP status, or `hangs`."""
        self._script().write_text(json.dumps([*json.loads(self._script().read_text()), step]))
        return self

    def says(self, text):
        return self.does(says=json.dumps({"text": text}))

    def calls(self, name, /, **arguments):
        return self.does(says=json.dumps({"text": "", "calls": [{"name": name, "arguments": arguments}]}))

    @property
    def runs(self):
        log = self.folder / "runs.jsonl"
        return [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []

    def _script(self):
        return self.folder / "script.json"


def leave(status, message):
    print(f"Warning: something harmless\n{json.dumps({'error': {'message': message}}, indent=2)}", file=sys.stderr)
    sys.exit(status)


def read_flags(kind, words):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--output-format", "-o", choices=["json"], required=True)
    parser.add_argument("--model", "-m")
    conversation = parser.add_mutually_exclusive_group()
    conversation.add_argument("--session-id", type=uuid.UUID)
    conversation.add_argument("--resume", type=uuid.UUID)
    if kind == "gemini":
        parser.add_argument("--skip-trust", action="store_true", required=True)
        parser.add_argument("--policy", type=Path, required=True)
    else:
        parser.add_argument("-p", action="store_true", required=True)
        parser.add_argument("--bare", action="store_true", required=True)
        parser.add_argument("--tools", choices=[""], required=True)
        parser.add_argument("--system-prompt", required=True)
    flags = parser.parse_args(words)
    if kind == "gemini":
        rules = tomllib.loads(flags.policy.read_text())["rule"]
        assert rules == [{"toolName": "*", "decision": "deny", "priority": 999}]
        assert Path(os.environ["GEMINI_SYSTEM_MD"]).read_text()
    return flags


def keep_conversation(kind, flags, prompt):
    state = Path(os.environ["GEMINI_CLI_HOME" if kind == "gemini" else "CLAUDE_CONFIG_DIR"])
    file = state / f"{flags.resume or flags.session_id or uuid.uuid4()}.chat"
    if file.exists() != bool(flags.resume):
        leave(42, "There is nothing to resume, or that id is taken.")
    with file.open("a") as chat:
        chat.write(prompt)


def answer(kind, step):
    status = step.get("fails")
    if kind == "gemini" and status:
        leave(41 if status == 401 else status % 256, f"The API refused the key {KEY}.")
    if kind == "gemini":
        tokens = {"prompt": 100, "candidates": 10, "thoughts": 5, "cached": 40}
        print(json.dumps({"response": step["says"], "stats": {"models": {"m": {"tokens": tokens}}}}, indent=2))
    elif kind == "claude":
        usage = {"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 15}
        result = {"subtype": "success", "is_error": bool(status), "api_error_status": status, "usage": usage}
        print(json.dumps(result | {"result": step.get("says", f"The API refused the key {KEY}.")}))
        sys.exit(1 if status else 0)
    else:
        print(step["says"])


def main(folder, kind, *words):
    prompt, script = sys.stdin.buffer.read().decode(), Path(folder, "script.json")
    if not prompt.strip() or prompt.startswith("/"):
        leave(42, "The prompt is empty, or a command.")
    run = {"prompt": prompt, "cwd": str(Path.cwd()), "env": dict(os.environ), "pid": os.getpid(), "flags": words}
    if kind != "plain":
        flags = read_flags(kind, words)
        if os.environ.get("GEMINI_API_KEY" if kind == "gemini" else "ANTHROPIC_API_KEY") != KEY:
            answer(kind, {"fails": 401})
        keep_conversation(kind, flags, prompt)
        run |= {"resumed": bool(flags.resume), "id": str(flags.resume or flags.session_id), "model": flags.model}
        names = re.findall(r"(?<!\\)(?:\\\\)*@([\w./-]+)", prompt)
        run["files"] = {name: Path(name).read_bytes().hex() if Path(name).is_file() else None for name in names}
    step, *rest = json.loads(script.read_text()) or [{"says": '{"text": "ok"}'}]
    script.write_text(json.dumps(rest))
    with Path(folder, "runs.jsonl").open("a") as log:
        print(json.dumps(run), file=log)
    if step.get("hangs"):
        time.sleep(60)
    if "prints" in step:
        print(step["prints"])
    else:
        answer(kind, step)


if __name__ == "__main__":
    main(*sys.argv[1:])
