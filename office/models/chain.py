"""Gets an answer from whichever model can give one: the daily cap, retries, cutting to fit, and falling back."""

import logging
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from msgspec import structs

from office.core.clock import HOUR, MINUTE, Clock
from office.core.errors import Cancelled, OfficeError, UsageError
from office.core.text import suggest
from office.core.words import Language, counted
from office.models.base import Model, ModelError, Reply, Request
from office.models.faults import Overflow
from office.models.provider import Provider
from office.models.settings import LOCAL, ModelSettings
from office.models.usage import Usage
from office.models.window import fit, room, size
from office.web.client import Http

log = logging.getLogger(__name__)

BACKOFF_SECONDS = (1, 2, 4)
LONGEST_WAIT = 2 * MINUTE
FIRST_REST, LONGEST_REST = 5 * MINUTE, HOUR
PASSED_OVER_SECONDS = MINUTE


@dataclass
class State:
    """How a provider has been doing since the daemon started. The two `last_` times are by the wall clock."""

    last_success: float | None = None
    last_failure: float | None = None
    error: ModelError | None = None
    """Of its latest call; None once it answers again."""
    window: int | None = None
    """Learnt from an overflow."""
    rest: float = 0
    rest_until: float = 0


class Models:
    def __init__(self, models: dict[str, Model], settings: ModelSettings, usage: Usage, clock: Clock) -> None:
        self.default = settings.first
        self.names = list(models)
        self.states = {name: State() for name in models}
        self._models, self._settings, self._usage, self._clock = models, settings, usage, clock

    @property
    def context_tokens(self) -> int:
        return self._window(self.default)

    @property
    def sees(self) -> bool:
        """Whether the default takes images."""
        return self._models[self.default].vision

    def use(self, name: str) -> None:
        """Make a provider the default until the daemon stops, and give it a fresh start."""
        chosen = name if name in self.names else next((n for n in self.names if n.lower() == name.lower()), None)
        if chosen is None:
            raise UsageError(f"No model provider is called {name!r}. {suggest(name, self.names)}")
        self.default = chosen
        self.states[chosen] = replace(self.states[chosen], window=None, rest=0, rest_until=0)

    def lack(self, name: str) -> str:
        """What a provider needs from this machine and does not find, with the fix. No call is made."""
        return str(getattr(self._models[name], "lack", ""))

    def warm(self) -> None:
        """A turn is coming: a default model that has to load may begin. Returns at once."""
        if warm := getattr(self._models[self.default], "warm", None):
            warm()

    def prepare(self, cancel: Event, status: Callable[[str], None]) -> None:
        """Wait until the default can answer. Its failure is raised only if there is nothing to fall back on."""
        try:
            self._models[self.default].prepare(cancel, status)
        except OfficeError as error:
            self._failed(self.default, error)
            if len(self._chain(None)) == 1:
                raise

    def ask(self, person: str, request: Request, prefer: str | None = None) -> Reply:
        """`complete`, with the tokens put on that person's account."""
        reply = self.complete(request, prefer)
        self._usage.record(person, reply)
        return reply

    def complete(self, request: Request, prefer: str | None = None) -> Reply:
        """Raises ModelError or Cancelled. The caller records the usage."""
        if self._usage.exhausted():
            limit = f"{self._usage.daily_limit:,}"
            raise ModelError("capped", f"Today's {limit} tokens are used up. Wait a day, or raise daily_token_limit.")
        chain, seconds = self._chain(prefer), request.seconds
        if prefer and any(message.images for message in request.messages):  # a blind model would make something up
            chain = [name for name in chain if self._models[name].vision] or chain
        errors: list[ModelError] = []
        for name in chain:
            state = self.states[name]
            if state.error and state.error.fault in ("auth", "quota") and self._resting(name):
                left = counted(math.ceil((state.rest_until - self._clock.monotonic()) / MINUTE), "minute")
                rests = f"{state.error} It is not tried again for {left}, unless you send /model {name}."
                errors.append(ModelError(state.error.fault, rests, state.error.retry_after))
                continue
            started = None
            try:
                self._models[name].prepare(request.cancel, request.watcher.status if request.watcher else log.info)
                started = self._clock.monotonic()
                reply = self._persist(name, replace(request, seconds=seconds), last=name == chain[-1])
            except OfficeError as error:
                errors.append(self._failed(name, error))
                seconds -= 0 if started is None else self._clock.monotonic() - started
                if seconds <= 0 or errors[-1].fault == "moderation":
                    break
            else:
                state.last_success, state.error, state.rest, state.rest_until = self._clock.now(), None, 0, 0
                return reply
        raise ModelError(errors[-1].fault, " ".join(map(str, errors)), errors[-1].retry_after)

    def erase(self) -> None:
        for model in self._models.values():
            model.erase()

    def close(self) -> None:
        for model in self._models.values():
            model.close()

    def _chain(self, prefer: str | None) -> list[str]:
        """One that has just failed goes last, so that each step of a turn does not wait for it again."""
        names = dict.fromkeys([prefer or self.default, self.default, *self._settings.fallback])
        return sorted((name for name in names if name in self._models), key=self._resting)

    def _resting(self, name: str) -> bool:
        until = self.states[name].rest_until
        return until > 0 and self._clock.monotonic() < until

    def _window(self, name: str) -> int:
        return self.states[name].window or self._models[name].context_tokens

    def _persist(self, name: str, request: Request, last: bool) -> Reply:
        """Try one model until it answers. With others behind it, it starts no retry after a third of the time."""
        started = self._clock.monotonic()
        patience = request.seconds if last else request.seconds / 3
        backoff = list(BACKOFF_SECONDS)
        while True:
            try:
                return self._fitted(name, request, started + request.seconds)
            except ModelError as error:
                if error.fault != "busy" or not backoff:
                    raise
                wait = max(backoff.pop(0) * random.uniform(0.75, 1.25), error.retry_after or 0)
                if wait > LONGEST_WAIT or self._clock.monotonic() + wait >= started + patience:
                    raise
                log.info("Trying again in %.1f s: %s", wait, error)
                if self._clock.sleep(wait, request.cancel):
                    raise Cancelled from None

    def _fitted(self, name: str, request: Request, deadline: float) -> Reply:
        """Cut until it fits. A smaller window is remembered only once it has worked."""
        window = known = self._window(name)
        fitted = fit(request, window)
        while True:
            try:
                reply = self._models[name].complete(replace(fitted, seconds=deadline - self._clock.monotonic()))
            except ModelError as error:
                if error.fault != "overflow":
                    raise
                refused = size(fitted)
                stated = error.window if isinstance(error, Overflow) else None
                window = stated if stated and stated < window and room(stated) < refused else refused * 2 // 3
                fitted = fit(request, window)
                if size(fitted) >= refused:
                    raise
            else:
                if window < known:
                    log.info("The model provider %r takes about %d tokens", name, window)
                    self.states[name].window = window
                return reply

    def _failed(self, name: str, cause: OfficeError) -> ModelError:
        error = cause if isinstance(cause, ModelError) else ModelError("rejected", str(cause))
        log.warning("%s", error)
        state = self.states[name]
        state.last_failure, state.error = self._clock.now(), error
        if error.fault in ("auth", "quota") and not self._resting(name):
            state.rest = min(state.rest * 2 or FIRST_REST, LONGEST_REST)
            state.rest_until = self._clock.monotonic() + state.rest
        elif error.fault == "busy":
            state.rest_until = self._clock.monotonic() + min(error.retry_after or PASSED_OVER_SECONDS, LONGEST_REST)
        return error


def build_models(
    settings: ModelSettings, usage: Usage, http: Http, clock: Clock, home: Path, language: Language = "en"
) -> Models:
    names = [*settings.providers, LOCAL] if settings.uses_local else settings.providers
    models = {name: build_model(name, settings, http, clock, home, language) for name in names}
    return Models(models, settings, usage, clock)


def build_model(name: str, settings: ModelSettings, http: Http, clock: Clock, home: Path, language: Language) -> Model:
    if name == LOCAL:
        from office.models.local.model import LocalModel

        return LocalModel(settings.local, http, clock, home, language)
    entry = settings.providers[name]
    entry = structs.replace(entry, vision=True) if name == settings.vision else entry
    if entry.cli:
        from office.models.command import CommandModel

        return CommandModel(name, entry, clock, home)
    return Provider(name, entry, http, clock)
