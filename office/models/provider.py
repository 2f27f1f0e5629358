"""One OpenAI-compatible API as a `Model`. It learns the model's quirks from its refusals, and remembers them."""

import logging
import re
from collections.abc import Callable
from contextlib import closing
from threading import Event

import msgspec

from office.core.clock import Clock
from office.core.errors import Cancelled
from office.core.redact import Redactor
from office.models.base import ModelError, Reply, Request, Watcher
from office.models.faults import Refused, explain, lesson
from office.models.history import request_body
from office.models.presets import Quirks
from office.models.replies import CLOSE, OPEN, Draft, visible, visible_so_far
from office.models.schemas import portable_name
from office.models.settings import ProviderSettings, config_key
from office.models.transport import Broken, Exchange, Silent
from office.web.client import Http

log = logging.getLogger(__name__)

SILENCE_SECONDS = 120
BROKEN_OFF = r"$|error$|network_error|insufficient_system_resource|abort|function_call_filter"
FILTERED = r"content_filter|sensitive|SAFETY"
"""How a reply's reason for ending starts."""


class Provider:
    def __init__(self, name: str, settings: ProviderSettings, http: Http, clock: Clock) -> None:
        preset = settings.known
        self.name = name
        self.context_tokens = settings.context_tokens or preset.context_tokens
        self.vision = settings.vision
        self._settings, self._http, self._clock = settings, http, clock
        self._silence = settings.timeout or (float("inf") if preset.self_hosted else SILENCE_SECONDS)
        self._quirks: Quirks = frozenset(preset.quirks)
        if settings.api == "responses":
            self._quirks |= {"responses"}
        self._to_try: Quirks = frozenset()
        """For the next attempt alone, unless it works."""
        self._opens_thinking = False
        self._headers = {"content-type": "application/json"}
        if key := settings.api_key.strip().removeprefix("Bearer "):
            self._headers["authorization"] = f"Bearer {key}"
        self._redact = Redactor([key])
        if preset.self_hosted:  # only a fresh connection can be hung up before its answer starts, freeing the server
            self._headers["connection"] = "close"
        self._headers |= {header.strip().lower(): value.strip() for header, value in settings.headers.items()}

    def prepare(self, cancel: Event, status: Callable[[str], None]) -> None:
        """An API is always ready."""

    def erase(self) -> None:
        """Nothing is kept here."""

    def close(self) -> None:
        """The connections belong to `Http`."""

    def complete(self, request: Request) -> Reply:
        deadline = self._clock.monotonic() + request.seconds

        def check() -> None:
            if request.cancel.is_set():
                raise Cancelled
            if self._clock.monotonic() >= deadline:
                raise Broken("did not answer in time")

        quirks, self._to_try = self._quirks | self._to_try, frozenset()
        while True:
            with closing(Exchange(self._http, check)) as exchange:
                try:
                    reply = self._send(exchange, request, quirks)
                    self._remember(quirks)
                    return reply
                except Broken as broken:
                    if isinstance(broken, Silent) and self._silence < request.seconds:
                        self._to_try = frozenset({"stream"})  # a whole reply is silent for as long as it takes
                    fix = f"Try again later, or check that it is running and that {config_key(self.name)} is right."
                    raise ModelError("busy", f"The model provider {self.name!r} {broken}. {fix}") from None
                except Refused as refused:
                    quirk = lesson(refused, quirks)
                    if quirk is None or self._body(request, quirks | {quirk}) == self._body(request, quirks):
                        raise explain(self.name, refused, exchange.headers, self._clock.now(), self._redact) from None
                    quirks |= {quirk}

    def _remember(self, quirks: Quirks) -> None:
        """Only what has worked is kept. One unreadable image or signature says nothing about the next."""
        for quirk in quirks - self._quirks - {"no_images", "no_old_reasoning"}:
            log.info("The model provider %r needs %s", self.name, quirk)
            self._quirks |= {quirk}

    def _body(self, request: Request, quirks: Quirks) -> bytes:
        return msgspec.json.encode(request_body(request, self.name, self._settings, quirks))

    def _send(self, exchange: Exchange, request: Request, quirks: Quirks) -> Reply:
        body = self._body(request, quirks)
        url = self._settings.base + ("/responses" if "responses" in quirks else "/chat/completions")
        request.on_send(self.name, body)
        exchange.send("POST", url, self._headers, body, min(self._silence, request.seconds))
        if exchange.status != 200:
            raise Refused(exchange.status, exchange.read())
        draft = Draft()
        if exchange.streamed:
            self._follow(exchange, draft, request.watcher)
        else:
            draft.add(exchange.read())
        _require_finished(draft)
        if draft.reasoning and "echo_reasoning" in quirks:
            draft.extras["reasoning_content"] = draft.reasoning
        self._mind_reasoning(draft)
        tool_names = {portable_name(tool["name"]): tool["name"] for tool in request.tools} if draft.calls else {}
        message = draft.message(self.name, tool_names)
        if request.watcher and message.text:
            request.watcher.text(message.text)
        filtered = bool(re.match(FILTERED, draft.finish))
        return Reply(message, draft.tokens, body, cut_off=draft.finish == "length", filtered=filtered)

    def _mind_reasoning(self, draft: Draft) -> None:
        """Learn whether the server's template opens the think block, in which case a cut reply may be all reasoning."""
        content = draft.content
        if CLOSE in content:
            self._opens_thinking |= OPEN not in content and visible(content) != content.lstrip()
        elif draft.finish == "length" and self._opens_thinking:
            draft.content = ""
        elif content:
            self._opens_thinking = False

    def _follow(self, exchange: Exchange, draft: Draft, watcher: Watcher | None) -> None:
        opening = OPEN if self._opens_thinking else ""
        shown = ""
        for data in exchange.events():
            if data == b"[DONE]":
                draft.finish = draft.finish or "stop"
            elif data:
                draft.add(data)
            if watcher and (text := visible_so_far(opening + draft.content).rstrip()) != shown:
                watcher.text(shown := text)


def _require_finished(draft: Draft) -> None:
    """Some failures come under status 200, as the reason why the reply ended."""
    if re.match(BROKEN_OFF, draft.finish):
        raise Broken("sent no whole answer")
    if draft.finish == "model_context_window_exceeded":
        raise Refused(200, b'{"code":"model_context_window_exceeded"}')
    if re.match(FILTERED, draft.finish) and (draft.calls or not draft.content):
        raise Refused(200, b'{"code":"content_filter"}')
