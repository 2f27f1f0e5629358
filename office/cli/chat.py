"""`xiaowang chat`: the terminal's end of a direct channel."""

import json
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from office.cli.screen import CLEAR_LINE, Screen, printable, readable
from office.core.errors import OfficeError, UsageError
from office.core.words import Language, Phrase
from office.web.client import Http

PROMPT = "> "
LEAVE = ("/quit", "/exit")

WELCOME = Phrase(
    "7/24 Office. /help lists the commands; Ctrl-C stops an answer, and Ctrl-D leaves.",
    "7/24 Office。/help 查看命令；Ctrl-C 停止回答，Ctrl-D 退出。",
)
FILE = Phrase("File: {path}", "文件：{path}")
THINKING = Phrase("Thinking", "思考中")
GONE = Phrase(
    "The daemon has gone away. What it had accepted is kept, and is answered when it next runs.",
    "守护进程已退出。已收到的消息不会丢失，下次启动后会回复。",
)


class Terminal:
    def __init__(self, url: str, token: str, language: Language, failed: Callable[[str], bool]) -> None:
        """`failed` says whether the turn of the message with that id failed, so that its reply is no answer."""
        self._url, self._language, self._failed = f"{url}/api/terminal", language, failed
        self._headers = {"Authorization": f"Bearer {token}"}
        self._http = Http()
        self._events: SimpleQueue[dict[str, Any]] = SimpleQueue()
        self._shown: set[str] = set()
        self._at_prompt = False
        Thread(target=self._listen, daemon=True).start()
        if (first := self._events.get())["kind"] == "closed":
            raise OfficeError(f"Cannot talk to the daemon at {url}. Does it use the same config and console_token?")
        self._events.put(first)  # a message that was waiting can overtake `open`

    def ask(self, text: str) -> bool:
        """Print the answer to one message. False if there is none, or will be none for a while."""
        awaited, stopping = self._say(text), False
        with Screen(THINKING(self._language)) as screen:
            while True:
                try:
                    event = self._events.get()
                    self._show(event, screen, awaited)
                    if awaited in event.get("answers", ()):
                        return event["kind"] != "held" and not self._failed(awaited)
                except KeyboardInterrupt:
                    if stopping:
                        raise
                    awaited, stopping = self._say("/stop"), True

    def converse(self) -> None:
        import readline  # which gives input() line editing and history

        readline.parse_and_bind("set enable-bracketed-paste on")  # so that pasted lines are one message
        print(WELCOME(self._language), file=sys.stderr)
        while True:
            try:
                if (text := self._prompt()).lower() in LEAVE:
                    return
                if text:
                    self.ask(text)
            except KeyboardInterrupt:
                print()
            except UsageError as error:
                print(error, file=sys.stderr)
            except EOFError:
                print()
                return

    def _prompt(self) -> str:
        self._at_prompt = True
        try:
            while not self._events.empty():
                self._interject(self._events.get())
            print(CLEAR_LINE, end="")
            return input(PROMPT).strip()
        finally:
            self._at_prompt = False

    def _show(self, event: dict[str, Any], screen: Screen, awaited: str) -> None:
        kind = event["kind"]
        if kind == "closed":
            raise OfficeError(GONE(self._language))
        if kind == "message":
            if (text := self._unseen(event)) and awaited in event["answers"] and not self._failed(awaited):
                screen.answer(text)
            elif text:
                screen.aside(text)
            self._post("seen", id=event["id"])
        elif kind == "held" and awaited in event["answers"]:
            screen.aside(event["text"])
        elif show := {"text": screen.draft, "status": screen.status, "tool": screen.tool}.get(kind):
            show(event["text"])

    def _interject(self, event: dict[str, Any]) -> None:
        """Show a message that nobody is waiting for, such as a reminder, above the line being typed."""
        import readline

        if event["kind"] == "closed":
            raise OfficeError(GONE(self._language))
        if event["kind"] == "message":
            if text := self._unseen(event):
                typed = readline.get_line_buffer()
                line = PROMPT + ("" if typed.endswith("\n") else typed)
                print(f"{CLEAR_LINE}{text}\n{line}", end="", flush=True)
            self._post("seen", id=event["id"])

    def _unseen(self, event: dict[str, Any]) -> str:
        """A message comes again under the same id if the daemon missed that it was shown."""
        if event["id"] in self._shown:
            return ""
        self._shown.add(event["id"])
        files = [FILE(self._language, path=path) for path in event["files"]]
        return printable("\n".join([readable(event["text"]), *files]).strip())

    def _say(self, text: str) -> str:
        message_id = secrets.token_hex(8)
        self._post("messages", id=message_id, text=text.encode(errors="replace").decode())
        return message_id

    def _post(self, path: str, **body: str) -> None:
        import httpx

        try:
            response = self._http.client.post(f"{self._url}/{path}", json=body, headers=self._headers)
        except httpx.HTTPError:
            raise OfficeError(GONE(self._language)) from None
        if not response.is_success:
            why = response.json()["error"] if response.content else response.reason_phrase
            raise UsageError(f"The message was not accepted: {why}")

    def _listen(self) -> None:
        import httpx

        with (
            suppress(httpx.HTTPError, OfficeError),
            self._http.client.stream("GET", f"{self._url}/events", headers=self._headers, timeout=60) as response,
        ):
            pending = b""
            for chunk in response.iter_bytes():
                *frames, pending = (pending + chunk).split(b"\n\n")
                for event in (json.loads(frame[5:]) for frame in frames if frame.startswith(b"data:")):
                    deliver = self._interject if self._at_prompt else self._events.put
                    deliver(event)
        self._events.put({"kind": "closed"})
