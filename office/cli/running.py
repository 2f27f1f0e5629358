"""`serve` and `chat`: running a daemon in the foreground, or for as long as one conversation lasts."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread

from office import __version__
from office.cli.entry import exit_on_signal, stop_signal
from office.cli.screen import Screen
from office.core.errors import Cancelled, OfficeError, UsageError
from office.core.logs import start_logging
from office.core.text import decode
from office.core.words import Phrase
from office.daemon import Desk, Office

log = logging.getLogger(__name__)

UNREAD = Phrase(
    "The standard input was not read, because TEXT was given. To send both: (echo TEXT; cat FILE) | xiaowang chat",
    "已给出 TEXT，所以没有读取标准输入。要一起发送：(echo TEXT; cat FILE) | xiaowang chat",
)


def serve(desk: Desk, banner: Callable[[], str] | None = None) -> None:
    start_logging(desk.home.log_file, desk.redact, echo=True)
    signalled = stop_signal()
    try:
        desk.start()
        log.info("7/24 Office %s is at %s, with its home in %s", __version__, desk.server.url, desk.home.root)
        if banner:
            print(banner(), file=sys.stderr, flush=True)
        signalled.wait()
    finally:
        desk.stop()


def fetch_model(office: Office) -> None:
    """On a terminal, get the model ready at once and show its download. Otherwise the first message does it."""

    def prepare() -> None:
        with suppress(Cancelled, OfficeError), Screen("") as screen:  # a failure is logged, and told to whoever writes
            office.models.prepare(office.workers.stopping, screen.status)

    if sys.stderr.isatty():
        office.on_start.append(Thread(target=prepare, name="fetch-model", daemon=True).start)


def chat(office: Office, text: str | None, build: Callable[[], Office]) -> int:
    from office.cli.chat import Terminal
    from office.cli.hosting import Hosting

    if text is None and not sys.stdin.isatty():
        try:
            text = decode(sys.stdin.buffer.read())
        except ValueError as error:
            raise UsageError(f"Cannot read the standard input: {error}.") from None
    if text is not None and not text.strip():
        raise UsageError("There is nothing to say: the text is empty.")
    start_logging(office.home.log_file, office.redact, echo=False)
    with Hosting(office, build, takes_over=text is None) as hosting:
        with hosting.held():
            url, failed = hosting.connect(), partial(_failed, office)
            terminal = Terminal(url, office.token, office.settings.language, failed, hosting.reconnect)
            answered = text is not None and terminal.ask(text)
        if text is None:
            exit_on_signal()
            terminal.converse(hosting.held)
            return 0
        if _has_unread_input():  # asked last, so that a slow writer has had time
            print(UNREAD(office.settings.language), file=sys.stderr)
        return 0 if answered else 1


def _has_unread_input() -> bool:
    """Without reading it: it may be meant for the script that runs us, as in a `while read` loop."""
    import fcntl
    import termios

    if not sys.stdin or sys.stdin.isatty():
        return False
    try:
        return any(fcntl.ioctl(sys.stdin, termios.FIONREAD, bytes(4)))
    except OSError:  # such as /dev/null
        return False


def _failed(office: Office, message_id: str) -> bool:
    """A turn's end is stored with its reply, so whoever has the reply finds it, beside another daemon too."""
    state = "SELECT turns.state FROM inbox JOIN turns ON turns.id = turn WHERE chat = ? AND platform_id = ?"
    return bool(office.store.value(state, "terminal:owner", message_id) == "failed")
