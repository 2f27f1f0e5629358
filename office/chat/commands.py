"""Chat commands: answered by the harness with no model call, even in the middle of a turn."""

import logging
import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

from office.chat.outbox import Outbox
from office.chat.people import People, Person
from office.core.errors import OfficeError
from office.core.store import Row, Store, is_disk_trouble
from office.core.text import nearest
from office.core.words import Language, Phrase
from office.core.workers import RETRY_SECONDS, Workers

log = logging.getLogger(__name__)

SPELLING = r"(?s)\s*[/／]([A-Za-z_]+)(?:@\w+)?(?:\s+(.*))?"
FREE_TEXT = ("TEXT", "WORDS", "WHAT")

HELP = Phrase("Write to me as you would to a person. Commands:", "像跟人聊天一样给我发消息就行。可用命令：")
ABOUT_HELP = Phrase("this list", "显示本列表")
UNKNOWN = Phrase(
    "There is no /{name}. {guess}/help lists the commands.", "没有 /{name} 这个命令。{guess}发送 /help 查看命令。"
)
GUESS = Phrase("Did you mean /{name}? ", "是想用 /{name} 吗？")
OWNER_ONLY = Phrase("Only the owner can use /{name}, in a private chat.", "只有主人能在私聊中使用 /{name}。")
USAGE = Phrase("Write it as: /{name} {argument}", "请这样发送：/{name} {argument}")
UNUSED = Phrase(
    "I did not act on the words after /{name}. If they are a request, send them again by themselves.",
    "/{name} 后面的话我没有处理。如果是要我办的事，请单独再发一次。",
)
FAILED = Phrase("/{name} failed on my side. The log has the cause.", "/{name} 执行出错，原因已写入日志。")


@dataclass(frozen=True)
class Asked:
    """One use of a command."""

    person: Person
    chat: str
    sender: str
    argument: str

    @property
    def language(self) -> Language:
        return self.person.language


@dataclass(frozen=True)
class Handover:
    """The real answer will come from this turn. `text` is said meanwhile."""

    turn_id: int
    text: str = ""


@dataclass(frozen=True)
class Command:
    name: str
    about: Phrase
    run: Callable[[Asked], str | Handover]
    """An OfficeError that it raises is the answer."""
    argument: str = ""
    """As /help shows it: `CODE` is required, `[NAME]` is not."""
    owner_only: bool = False
    slow: bool = False
    """A quick command runs once, in one transaction with its answer. A slow one runs again after a crash."""

    def could_take(self, words: str) -> bool:
        """Whether the words could be meant for it, with one to spare. Chinese fits a sentence in one."""
        if not self.argument:
            return words.isascii() and len(words.split()) == 1
        return self.argument.strip("[]") in FREE_TEXT or len(words.split()) <= 2


class Commands:
    def __init__(self, store: Store, workers: Workers, people: People, outbox: Outbox) -> None:
        self.all: dict[str, Command] = {}
        self.passes_on = False
        """In the router, a command that is not here is a message, for a tenant to answer."""
        self._store, self._people, self._outbox = store, people, outbox
        self._stopping = workers.stopping
        self._loop = workers.loop("commands", self._dispatch)
        self._pool = workers.pool("command", 4)
        self._running: set[int] = set()
        self.add(Command("help", ABOUT_HELP, self._help))

    def add(self, *commands: Command) -> None:
        self.all.update({command.name: command for command in commands})

    def knows(self, text: str) -> bool:
        name, _ = _parse(text)
        return name in self.all or (self.passes_on and bool(name))

    def claims(self, text: str) -> bool:
        """A mistyped command is ours to answer too, but "/tmp is full" is for the model."""
        name, argument = _parse(text)
        if self.passes_on:
            return name in self.all
        if not argument or name in self.all:
            return bool(name)
        guess = nearest(name, self.all, closeness=0.8)
        return bool(guess and self.all[guess].could_take(argument))

    def wake(self) -> None:
        self._loop.wake()

    def _dispatch(self) -> None:
        with self._store.locked():
            rows = self._store.all("SELECT * FROM inbox WHERE state = 'command' ORDER BY id")
            rows = [row for row in rows if row["id"] not in self._running]
        for row in rows:
            command = self.all.get(_parse(row["text"])[0])
            if command and command.slow:
                self._running.add(row["id"])
                self._pool.submit(partial(self._work, row))
            else:
                with self._store.transaction():
                    self._reply(row, self._answer(row))

    def _work(self, row: Row) -> None:
        try:
            self._reply(row, self._answer(row))
        except Exception:
            log.exception("Cannot store the answer to command %d", row["id"])
            self._stopping.wait(RETRY_SECONDS)
        finally:
            self._running.discard(row["id"])
            self.wake()

    def _answer(self, row: Row) -> str | Handover:
        name, argument = _parse(row["text"])
        asked = Asked(self._people.get(row["person"]), row["chat"], row["sender"], argument)
        command = self.all.get(name)
        if command is None:
            guess = nearest(name, self.all)
            unknown = UNKNOWN(asked.language, name=name, guess=GUESS(asked.language, name=guess) if guess else "")
            return f"{unknown}\n\n{UNUSED(asked.language, name=name)}" if argument else unknown
        if command.owner_only and asked.person.role != "owner":
            return OWNER_ONLY(asked.language, name=name)
        if command.argument[:1].isalpha() and not argument:
            return USAGE(asked.language, name=name, argument=command.argument)
        try:
            with nullcontext() if command.slow else self._store.transaction():
                answer = command.run(asked)
        except OfficeError as error:
            return str(error)
        except Exception as error:
            if is_disk_trouble(error):
                raise
            log.exception("/%s failed", name)
            return FAILED(asked.language, name=name)
        if argument and not command.argument and isinstance(answer, str):
            return f"{answer}\n\n{UNUSED(asked.language, name=name)}"
        return answer

    def _reply(self, row: Row, answer: str | Handover) -> None:
        with self._store.transaction():
            self._store.update("inbox", row["id"], state="done")
            if isinstance(answer, str):
                self._outbox.send(row["person"], row["chat"], answer, kind="reply", answers=[row["platform_id"]])
                return
            self._store.update("inbox", row["id"], turn=answer.turn_id)
            if answer.text:
                self._outbox.send(row["person"], row["chat"], answer.text, kind="progress")

    def _help(self, asked: Asked) -> str:
        commands = [command for command in self.all.values() if asked.person.role == "owner" or not command.owner_only]
        commands.sort(key=lambda command: command.owner_only)
        lines = [f"- /{f'{item.name} {item.argument}'.strip()}: {item.about(asked.language)}" for item in commands]
        return "\n".join([HELP(asked.language), *lines])


def _parse(text: str) -> tuple[str, str]:
    match = re.fullmatch(SPELLING, text)
    return (match[1].lower(), (match[2] or "").strip()) if match else ("", "")
