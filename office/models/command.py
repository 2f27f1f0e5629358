"""A command-line program, such as the Gemini CLI, as a `Model`.

Each session has a folder of its own, and a conversation in the program that is resumed by id for as long as our
history only grows. Whenever it has not (it was cut, corrected or answered by another model), a new one is begun.
"""

import logging
import mimetypes
import re
import shutil
import uuid
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Lock
from typing import Any

import msgspec

from office.core import children
from office.core.clock import Clock
from office.core.files import slug, write_atomically
from office.core.redact import Redactor
from office.models import command_prompt
from office.models.base import Fault, ModelError, Reply, Request
from office.models.command_kinds import KINDS, Answer
from office.models.faults import Refused, explain
from office.models.history import NO_IMAGE
from office.models.provider import SILENCE_SECONDS
from office.models.settings import ProviderSettings, config_key
from office.models.transport import MAX_REPLY_BYTES

log = logging.getLogger(__name__)

FOLDER = "cli-sessions"
KEPT_SESSIONS = 20


class Conversation(msgspec.Struct):
    """What the program has been told under this id."""

    id: str = msgspec.field(default_factory=lambda: str(uuid.uuid4()))
    instructions: str = ""
    lines: list[dict[str, Any]] = []

    def leads_to(self, lines: list[dict[str, Any]]) -> bool:
        """The clock and recalled memories ride above a user's message only while it is the newest."""
        return len(self.lines) < len(lines) and all(
            old == new or (old["from"] == new["from"] == "user" and old["text"].endswith(f"\n{new['text']}"))
            for old, new in zip(self.lines, lines, strict=False)
        )


class CommandModel:
    def __init__(self, name: str, settings: ProviderSettings, clock: Clock, home: Path) -> None:
        self.name, self.vision = name, settings.vision
        self.context_tokens = settings.context_tokens or settings.known.context_tokens
        self._settings, self._clock, self._kind = settings, clock, KINDS[settings.cli or "plain"]
        self._flags = self._kind.flags | {str(group): flags for group, flags in settings.flags.items()}
        program, *arguments = settings.command or [str(settings.cli)]
        self._command = [str(home / Path(program).expanduser()) if "/" in program else program, *arguments]
        self._root = home / FOLDER / slug(name)
        self._in_use: dict[Path, bool] = {}
        """The folders of running programs, and whether each is to be kept afterwards."""
        self._lock = Lock()

    @property
    def lack(self) -> str:
        path = (children.minimal_environment() | self._settings.env).get("PATH")
        return "" if shutil.which(self._command[0], path=path) else str(self._not_installed())

    def prepare(self, cancel: Event, status: Callable[[str], None]) -> None:
        """It is started for each request."""

    def erase(self) -> None:
        """Each conversation is begun again from our own history when it is next needed."""
        with self._lock:
            self._in_use = dict.fromkeys(self._in_use, False)
            self._prune(0)

    def close(self) -> None:
        """A running program ends with its request."""

    def complete(self, request: Request) -> Reply:
        deadline = self._clock.monotonic() + request.seconds
        try:
            with self._folder(request.session) as folder:
                if (earlier := _take_conversation(folder)) and earlier.leads_to(command_prompt.lines(request.messages)):
                    try:
                        return self._ask(request, folder, earlier, deadline)
                    except ModelError as error:
                        if error.fault != "rejected":
                            raise
                        log.info("The model provider %r could not resume a conversation", self.name)
                shutil.rmtree(folder, ignore_errors=True)
                return self._ask(request, folder, Conversation(), deadline)
        except OSError as error:
            raise self._error("busy", f"could not use its folder ({error.strerror})") from None

    @contextmanager
    def _folder(self, session: str) -> Iterator[Path]:
        """A request with no session, or whose session's program is running, has a folder for itself alone."""
        with self._lock:
            kept = bool(session) and self._root / slug(session) not in self._in_use
            folder = self._root / slug(session if kept else uuid.uuid4().hex)
            self._in_use[folder] = kept
        try:
            yield folder
        finally:
            with self._lock:
                if not self._in_use.pop(folder):
                    shutil.rmtree(folder, ignore_errors=True)
                self._prune(KEPT_SESSIONS)

    def _prune(self, kept: int) -> None:
        with suppress(FileNotFoundError):  # there is no folder yet, or another process is pruning too
            for old in sorted(self._root.iterdir(), key=lambda path: -path.stat().st_mtime)[kept:]:
                if old not in self._in_use:
                    shutil.rmtree(old, ignore_errors=True)

    def _ask(self, request: Request, folder: Path, conversation: Conversation, deadline: float) -> Reply:
        start, escape = len(conversation.lines), self._kind.reads_at
        (folder / "work").mkdir(parents=True, exist_ok=True)
        files = {
            index: [self._image(url, folder / "work", f"image-{index}-{n}") for n, url in enumerate(message.images)]
            for index, message in enumerate(request.messages[start:], start)
        }
        instructions = command_prompt.instructions(request)
        opening = "" if instructions == conversation.instructions else instructions
        sent = command_prompt.prompt(request, opening, start, files, escape).encode()
        request.on_send(self.name, sent)
        answer = self._run(sent, folder, conversation, request.cancel, deadline)
        try:
            message = command_prompt.message(answer.text, request, self.name, escape)
        except ValueError:
            raise self._error("busy", "did not keep to the reply format") from None
        if self._flags.get("resume"):
            told = Conversation(conversation.id, instructions, command_prompt.lines([*request.messages, message]))
            write_atomically(folder / "conversation.json", msgspec.json.encode(told), durable=False)
        if request.watcher and message.text:
            request.watcher.text(message.text)
        return Reply(message, answer.tokens, sent)

    def _image(self, url: str, work: Path, stem: str) -> str:
        if not self.vision:
            return NO_IMAGE
        head, _, data = url.partition(",")
        name = stem + (mimetypes.guess_extension(head.removeprefix("data:").partition(";")[0]) or ".webp")
        (work / name).write_bytes(b64decode(data))
        return f"@{name}"

    def _run(self, sent: bytes, folder: Path, conversation: Conversation, cancel: Event, deadline: float) -> Answer:
        """The program runs in `work`, which holds only this session's images: all that an `@path` can reach."""
        kind, settings, state = self._kind, self._settings, folder / "state"
        values = {"state": str(state), "id": conversation.id, "model": settings.model}

        def filled(text: str) -> str:
            return re.sub(r"\{(state|id|model)\}", lambda match: values[match[1]], text)

        state.mkdir(exist_ok=True)
        for name, content in kind.files.items():
            write_atomically(state / name, content.encode(), durable=False)
        groups = ["always", "model" if settings.model else "", "resume" if conversation.lines else "start"]
        flags = [filled(flag) for group in groups for flag in self._flags.get(group, [])]
        env = {name: filled(value) for name, value in kind.env.items()}
        env |= {kind.key_variable: settings.api_key.strip()} if settings.api_key else {}
        try:
            finished = children.run(
                [*self._command, *flags],
                seconds=min(settings.timeout or SILENCE_SECONDS, deadline - self._clock.monotonic()),
                stdin=sent,
                env=env | settings.env,
                cwd=folder / "work",
                cancel=cancel,
                max_output=MAX_REPLY_BYTES,
            )
        except children.MissingProgram:
            raise self._not_installed() from None
        return self._judge(finished)

    def _judge(self, finished: children.Finished) -> Answer:
        """What the program said about a failure is matched and not shown, since it may quote a key or a message."""
        if finished.timed_out:
            raise self._error("busy", "did not answer in time")
        if finished.overflowed:
            raise self._error("rejected", "printed too large an answer")
        try:
            answer = self._kind.read(finished)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise self._error("rejected", f"printed something that is not {self._settings.cli}'s JSON") from None
        if answer.status:
            raise explain(
                self.name,
                Refused(answer.status, answer.text.encode(errors="replace")),
                {},
                self._clock.now(),
                Redactor(),
            )
        if answer.failed:
            raise self._error("rejected", f"failed, with exit status {finished.status}")
        return answer

    def _not_installed(self) -> ModelError:
        return self._error("rejected", f"needs the program {self._command[0]!r}, which is not installed")

    def _error(self, fault: Fault, what: str) -> ModelError:
        fix = f"Check that the program works in a terminal, and the settings in {config_key(self.name)}."
        return ModelError(fault, f"The model provider {self.name!r} {what}. {fix}")


def _take_conversation(folder: Path) -> Conversation | None:
    """It is written again only after a good answer: a run that fails may leave half an exchange in the program."""
    file = folder / "conversation.json"
    try:
        return msgspec.json.decode(file.read_bytes(), type=Conversation)
    except (OSError, ValueError):
        return None
    finally:
        file.unlink(missing_ok=True)
