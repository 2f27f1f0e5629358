"""`xiaowang heartbeat`: a second process that replaces a dead or stuck daemon, and tells the owner by itself."""

import fcntl
import logging
import secrets
import sqlite3
import subprocess
from collections.abc import Callable
from contextlib import suppress
from threading import Event

import msgspec

from office.channels.base import Outgoing, Sent
from office.chat.people import OWNER, channel_of
from office.cli.entry import stop_signal
from office.core.clock import HOUR, MINUTE
from office.core.errors import OfficeError
from office.core.home import Running
from office.core.logs import start_logging
from office.core.words import Phrase
from office.core.workspace import Workspace
from office.daemon import Office
from office.health import pulse
from office.health.process import ask, command, holder
from office.health.settings import HeartbeatSettings

log = logging.getLogger(__name__)

START_SECONDS = 60
LONGEST_BACKOFF = 15 * MINUTE
QUIET_AFTER_NEWS = HOUR

DIED = Phrase("I had crashed.", "我崩溃了。")
ABSENT = Phrase("I was not running.", "我之前没有在运行。")
FROZE = Phrase("I had stopped responding.", "我失去了响应。")
HUNG = Phrase("I was stuck ({parts}).", "我卡住了（{parts}）。")
RESTARTED = Phrase(
    "⚠ {what} I have been restarted, and will catch up on messages and reminders.",
    "⚠ {what}现在已经重启，消息和提醒都会补上。",
)
STILL_DOWN = Phrase(
    "⚠ {what} I could not be started again, so nothing is answered and no reminder arrives. {why}",
    "⚠ {what}重启没有成功，目前无法回复消息，也不会发出提醒。{why}",
)
SEE_WHY = Phrase("Run `xiaowang serve` on my machine to see why.", "请在我所在的机器上运行 `xiaowang serve` 查看原因。")
STOPPED = Phrase(
    "⚠ I have been stopped and not started again, so nothing is answered and no reminder arrives. {why}",
    "⚠ 我已被停止，而且没有再启动，目前无法回复消息，也不会发出提醒。{why}",
)
BACK = Phrase("✓ I am running again.", "✓ 我已恢复运行。")


def watch(office: Office, build: Callable[[], Office], settings: HeartbeatSettings, supervised: bool) -> None:
    """Until a signal. The daemon is left running."""
    with (office.home.root / "heartbeat.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OfficeError(f"A heartbeat is already watching {office.home.root}.") from None
        start_logging(office.home.log_file.with_name("heartbeat.log"), office.redact, echo=True)
        Heartbeat(office, build, settings, supervised, stop_signal()).run()


class Heartbeat:
    """`office` is never started. It is kept for its channels, which then outlast a config that has gone bad."""

    def __init__(
        self, office: Office, build: Callable[[], Office], settings: HeartbeatSettings, supervised: bool, stop: Event
    ) -> None:
        self._office, self._build, self._settings = office, build, settings
        self._supervised, self._stop = supervised, stop
        self._home, self._clock = office.home, office.clock
        self._doubts: dict[Running | None, float] = {}
        """Since which look this daemon, or the lack of one, has been amiss. One bad look never ends it."""
        self._known = self._home.announced()
        self._child: subprocess.Popen[bytes] | None = None
        self._trouble = ""
        """What happened to a daemon that has yet to be started again."""
        self._said_down = False
        self._told_at: dict[str, float] = {}
        self._untold: dict[str, str] = {}

    def run(self) -> None:
        log.info("Watching the daemon of %s", self._home.root)
        if not self._supervised and self._known is None and not self._start(None):
            self._trouble = ABSENT(self._office.settings.language)
        failures = 0
        while not self._stop.is_set():
            try:
                self._beat()
            except Exception:
                log.exception("A beat failed")
            failures = min(failures + 1, 20) if self._trouble else 0
            pause = self._settings.interval_seconds
            self._clock.wait(self._stop, max(pause, min(pause * 2**failures, LONGEST_BACKOFF)))

    def _beat(self) -> None:
        if self._child:
            self._child.poll()  # or a daemon of ours that has ended would stay as a zombie
        running, language = self._home.announced(), self._office.settings.language
        now, since = self._clock.monotonic(), self._doubts.get(running)
        self._doubts = {running: now if since is None else since}
        answer = self._ask(running) if running and holder(self._home, running) else None
        alive = running is not None and holder(self._home, running) is not None
        if self._home.announced() != running:  # it was stopped or started during this look
            return
        overdue = since is not None and self._clock.monotonic() - since > self._settings.patience_seconds
        if running and answer and not answer.stuck:
            self._is_well(running, answer)
        elif alive:
            if overdue:
                self._replace(HUNG(language, parts=", ".join(answer.stuck)) if answer else FROZE(language), running)
        elif running or self._trouble:
            self._replace(self._trouble or DIED(language), running)
        elif overdue and not self._said_down:  # it stopped cleanly, so somebody may have meant it
            self._tell(STOPPED(language, why=self._rebuild()))
            self._said_down = True
        self._deliver()

    def _is_well(self, running: Running, answer: pulse.Answer) -> None:
        language = self._office.settings.language
        if self._said_down:
            self._tell(BACK(language))
        elif running != self._known and answer.after_crash:  # its supervisor was quicker
            self._tell(RESTARTED(language, what=DIED(language)))
        self._known, self._doubts, self._trouble, self._said_down = running, {}, "", False

    def _ask(self, running: Running) -> pulse.Answer | None:
        beat, seconds = msgspec.json.encode(pulse.Beat(self._untold)), min(self._settings.patience_seconds, 30)
        if (response := ask(running, self._office.token, pulse.PATH, seconds, beat)) is None:
            return None
        if response.is_success:
            self._untold = {}
            return msgspec.json.decode(response.content, type=pulse.Answer)
        # It is alive. A restart would not cure a full disk, or a token that has changed.
        log.warning("The daemon answered HTTP %d", response.status_code)
        self._rebuild()
        return pulse.Answer([], after_crash=False)

    def _replace(self, what: str, running: Running | None) -> None:
        import psutil

        log.warning("Replacing the daemon: %s", what)
        if running and (process := holder(self._home, running)):
            with suppress(psutil.Error):
                process.kill()  # a frozen process would not act on SIGTERM, and the store makes this safe
                process.wait(5)
        problem, language = self._rebuild(), self._office.settings.language
        if started := self._start(running):
            self._tell(RESTARTED(language, what=what))
            self._known, self._trouble, self._said_down = started, "", False
        elif not self._stop.is_set():
            if not self._said_down:
                self._tell(STILL_DOWN(language, what=what, why=problem or SEE_WHY(language)), however_recent=True)
            self._trouble, self._said_down = what, True

    def _start(self, before: Running | None) -> Running | None:
        """Start a daemon, or wait for the supervisor's, which may be there already."""
        child = None
        if not self._supervised:
            nowhere = subprocess.DEVNULL
            child = self._child = subprocess.Popen(
                command(self._home, "serve"), stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True
            )
        deadline = self._clock.monotonic() + START_SECONDS
        while not self._clock.wait(self._stop, 0.1):
            over = self._clock.monotonic() > deadline or (child is not None and child.poll() is not None)
            if (running := self._home.announced()) and running != before:
                return running
            if over:
                if child:
                    child.kill()
                break
        return None

    def _rebuild(self) -> str:
        """Take up the present config. Returns why that cannot be done, which is also why no daemon can start."""
        try:
            office = self._build()
        except (OfficeError, OSError, sqlite3.Error) as error:
            return self._office.redact(str(error))
        self._office.stop(0)
        self._office = office
        return ""

    def _tell(self, text: str, *, however_recent: bool = False) -> None:
        """A daemon that keeps crashing is news once an hour."""
        now = self._clock.monotonic()
        if however_recent or self._said_down or now - self._told_at.get(text, -QUIET_AFTER_NEWS) >= QUIET_AFTER_NEWS:
            self._told_at[text] = now
            self._untold[f"h{secrets.token_hex(8)}"] = text.strip()

    def _deliver(self) -> None:
        """What no channel takes is tried at each beat, and handed to the daemon's outbox once there is one."""
        for news_id, text in list(self._untold.items()):
            if any(self._send(chat, news_id, text) for chat in self._owner_chats()):
                del self._untold[news_id]

    def _owner_chats(self) -> list[str]:
        try:
            return self._office.people.chats(OWNER)
        except sqlite3.Error:
            return [entry for entry in self._office.settings.owner_ids if not entry.endswith(":*")]

    def _send(self, chat: str, news_id: str, text: str) -> bool:
        channel = self._office.outbox.channels.get(channel_of(chat))
        message = Outgoing(
            news_id, chat.partition(":")[2], text, [], Workspace(self._home.root / "workspace"), "notice", []
        )
        try:
            return channel is not None and all(isinstance(channel.send(part), Sent) for part in channel.split(message))
        except Exception:
            log.exception("The %s channel failed", channel_of(chat))
            return False
