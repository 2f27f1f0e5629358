"""`xiaowang chat`: the terminal's end of a direct channel."""

import json
import secrets
import sys
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from office.cli.screen import CLEAR_LINE, Screen, printable, readable
from office.core.errors import OfficeError, UsageError
from office.core.words import Language, Phrase
from office.web.client import Http

PROMPT = "> "
LEAVE = ("/quit", "/exit")
RECONNECT_SECONDS = 0.5
MARK_PASTES, UNMARK_PASTES = "\x1b[?2004h", "\x1b[?2004l"

Waiting = Callable[[], AbstractContextManager[None]]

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
CUT_OFF = Phrase(
    "The daemon has gone away. What it had accepted is kept, and I connect again as soon as it runs.",
    "守护进程已退出。已收到的消息不会丢失，它一启动我就会重新连接。",
)
UNSENT = Phrase(
    "The daemon cannot be reached, so that was not sent. The Up key brings it back.",
    "无法连接守护进程，这条消息没有发出。按向上键可以找回。",
)
BACK = Phrase("Connected again.", "已重新连接。")


class Terminal:
    def __init__(
        self, url: str, token: str, language: Language, failed: Callable[[str], bool], find: Callable[[], str | None]
    ) -> None:
        """`failed` says whether the turn of the message with that id failed, so that its reply is no answer.

        `find` gives the address of the daemon that runs now, if any does.
        """
        self._url, self._language, self._failed, self._find = url, language, failed, find
        self._gone = self._unsent = GONE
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

    def converse(self, waiting: Waiting = nullcontext) -> None:
        """Each answer is waited for inside `waiting`."""
        import readline  # which gives input() line editing and history

        readline.parse_and_bind("set enable-bracketed-paste on")  # so that pasted lines are one message
        self._gone, self._unsent = CUT_OFF, UNSENT
        print(WELCOME(self._language), file=sys.stderr)
        with _without(termios.ICANON):  # which would cut a line that is typed ahead at 4,095 bytes
            self._converse(waiting)

    def _converse(self, waiting: Waiting) -> None:
        while True:
            try:
                if (text := self._prompt()).lower() in LEAVE:
                    return
                if text:
                    with _without(termios.ECHO), _pastes_marked(), waiting():  # typing waits for the next prompt
                        self.ask(text)
            except KeyboardInterrupt:
                print()
            except OfficeError as error:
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
            raise OfficeError(self._gone(self._language))
        if kind == "back":
            screen.aside(BACK(self._language))
        elif kind == "message":
            if (text := self._unseen(event)) and awaited in event["answers"] and not self._failed(awaited):
                screen.answer(text)
            elif text:
                screen.aside(text)
            self._confirm(event)
        elif kind == "trouble" or (kind == "held" and awaited in event["answers"]):
            screen.aside(event["text"])
        elif show := {"text": screen.draft, "status": screen.status, "tool": screen.tool}.get(kind):
            show(event["text"])

    def _interject(self, event: dict[str, Any]) -> None:
        """Show a message that nobody is waiting for, such as a reminder, above the line being typed."""
        if news := {"closed": CUT_OFF, "back": BACK}.get(event["kind"]):
            _print_above(news(self._language))
        elif event["kind"] == "trouble":
            _print_above(event["text"])
        elif event["kind"] == "message":
            if text := self._unseen(event):
                _print_above(text)
            self._confirm(event)

    def _unseen(self, event: dict[str, Any]) -> str:
        """A message comes again under the same id if the daemon missed that it was shown."""
        if event["id"] in self._shown:
            return ""
        self._shown.add(event["id"])
        files = [FILE(self._language, path=path) for path in event["files"]]
        return printable("\n".join([readable(event["text"]), *files]).strip())

    def _confirm(self, event: dict[str, Any]) -> None:
        with suppress(OfficeError):  # it has been shown, and at worst is shown again
            self._post("seen", id=event["id"])

    def _say(self, text: str) -> str:
        message_id = secrets.token_hex(8)
        self._post("messages", id=message_id, text=text.encode(errors="replace").decode())
        return message_id

    def _post(self, path: str, **body: str) -> None:
        import httpx

        try:
            response = self._http.client.post(f"{self._url}/api/terminal/{path}", json=body, headers=self._headers)
        except httpx.HTTPError:
            raise OfficeError((self._unsent if path == "messages" else self._gone)(self._language)) from None
        if not response.is_success:
            why = response.json()["error"] if response.content else response.reason_phrase
            raise UsageError(f"The message was not accepted: {why}")

    def _listen(self) -> None:
        """Says `closed` once for each time that it is cut off, and `back` when that is over."""
        import httpx

        cut_off = False
        while True:
            with suppress(httpx.HTTPError, OfficeError):
                for event in self._read():
                    if cut_off:
                        cut_off = False
                        self._deliver({"kind": "back"})
                    self._deliver(event)
            if not cut_off:
                cut_off = True
                self._deliver({"kind": "closed"})
            time.sleep(RECONNECT_SECONDS)
            while not (url := self._look()):
                time.sleep(RECONNECT_SECONDS)
            self._url = url

    def _look(self) -> str | None:
        try:
            return self._find()
        except OfficeError as error:
            self._deliver({"kind": "trouble", "text": printable(str(error))})
            return None

    def _deliver(self, event: dict[str, Any]) -> None:
        (self._interject if self._at_prompt else self._events.put)(event)

    def _read(self) -> Iterator[dict[str, Any]]:
        url = f"{self._url}/api/terminal/events"
        with self._http.client.stream("GET", url, headers=self._headers, timeout=60) as response:
            pending = b""
            for chunk in response.iter_bytes():
                *frames, pending = (pending + chunk).split(b"\n\n")
                yield from (json.loads(frame[5:]) for frame in frames if frame.startswith(b"data:"))


@contextmanager
def _without(mode: int) -> Iterator[None]:
    """Into a pipe, input() does without readline, and needs the terminal's own line editing."""
    before, mode = termios.tcgetattr(sys.stdin), mode if sys.stdout.isatty() else 0
    termios.tcsetattr(sys.stdin, termios.TCSANOW, [*before[:3], before[3] & ~mode, *before[4:]])
    try:
        yield
    finally:
        with suppress(termios.error):  # the terminal has been closed
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


@contextmanager
def _pastes_marked() -> Iterator[None]:
    """readline asks the terminal for the marks only while it reads. libedit, its stand-in, cannot read them."""
    import readline

    can_read = sys.stdout.isatty() and "libedit" not in (readline.__doc__ or "")
    print(MARK_PASTES * can_read, end="", flush=True)
    try:
        yield
    finally:
        print(UNMARK_PASTES * can_read, end="", flush=True)


def _print_above(text: str) -> None:
    import readline

    typed = readline.get_line_buffer()
    line = PROMPT + ("" if typed.endswith("\n") else typed)
    print(f"{CLEAR_LINE}{text}\n{line}", end="", flush=True)
