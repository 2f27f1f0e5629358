"""The server that tenants talk to. It knows each by its token, and makes their paid calls with the operator's keys.

POST /models/N/chat/completions, /models/N/responses   the Nth provider, streamed
POST /embeddings
POST /speech/audio/transcriptions                      whichever engine `asr` sets up
GET, POST /search/SERVICE/PATH                         only the paths that the search tools use
"""

import io
import re
import wave
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from email.parser import BytesParser
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Lock
from typing import Literal, cast
from urllib.parse import parse_qsl

import httpx
import msgspec

from office.core.clock import MINUTE
from office.core.errors import OfficeError
from office.core.loose_json import Json
from office.core.words import Phrase
from office.daemon import Desk
from office.models.settings import ProviderSettings
from office.models.speech import Speech
from office.search.services import SERVICES, Services
from office.tenants.roster import Roster, Tenant
from office.tenants.settings import RouterSettings
from office.web.server import HttpError, Request, Response, Server, json_response

MAX_REQUEST = 16 << 20
AT_ONCE = 12
"""Calls in flight for one tenant. Tokens are counted afterwards, so this also bounds how far it can overdraw."""
TAIL = 16_384
FIELDS = {
    *("model", "messages", "input", "instructions", "tools", "response_format", "stream", "stream_options"),
    *("max_tokens", "max_completion_tokens", "max_output_tokens", "store", "include"),
    *("thinking", "enable_thinking", "chat_template_kwargs", "reasoning_effort"),
}
"""What our own client sends. Other fields could choose another model, or read what the account has stored."""
PASSED_BACK = ("content-type", "retry-after", "retry-after-ms", "x-should-retry")
SEARCH_PATHS = {
    "tavily": ["/search"],
    "bocha": ["/v1/web-search"],
    "brave": ["/res/v1/web/search"],
    "searxng": ["/search"],
    "github": ["/search/repositories"],
    "huggingface": ["/api/models"],
    "amap": ["/v3/geocode/geo", "/v3/place/text", "/v3/place/around"],
    "nominatim": ["/search"],
    "overpass": ["/api/interpreter"],
    "open_meteo": ["/v1/forecast"],
    "open_meteo_places": ["/v1/search"],
}
USED_UP = {
    "tokens": Phrase(
        "Today's allowance of model tokens is used up. It starts again at midnight.",
        "你今天的模型额度已用完，午夜后恢复。",
    ),
    "calls": Phrase(
        "Today's allowance of searches, transcripts and memory look-ups is used up. It starts again at midnight.",
        "你今天的搜索、语音转写和记忆检索额度已用完，午夜后恢复。",
    ),
}

Served = Callable[[Tenant, Request], Response]


class Gateway:
    def __init__(self, desk: Desk, settings: RouterSettings, roster: Roster) -> None:
        self.server = Server()
        self._desk, self._settings, self._roster = desk, settings, roster
        self._speech = Speech(settings.asr, desk.http, desk.clock, desk.home.root)
        self._services = Services(settings.search, desk.http, desk.clock)
        self._in_flight: Counter[str] = Counter()
        self._lock = Lock()
        for number, provider in enumerate(settings.models.providers.values()):
            for path in ("/chat/completions", "/responses"):
                self.route("POST", f"/models/{number}{path}", partial(self._model, provider, path))
        if settings.memory.embedding_api:
            self.route("POST", "/embeddings", self._embed)
        self.route("POST", "/speech/audio/transcriptions", self._transcribe)
        for name in filter(self._services.has, SEARCH_PATHS):
            for path in SEARCH_PATHS[name]:
                for method in ("GET", "POST"):
                    self.route(method, f"/search/{name}{path}", partial(self._search, name, path), name)

    def route(self, method: str, path: str, served: Served, service: str = "") -> None:
        self.server.route(method, path, lambda request: served(self._tenant_of(request, service), request))

    def start(self) -> None:
        try:
            self.server.listen(self._settings.tenants.host, self._settings.tenants.port)
        except OfficeError as error:
            raise OfficeError(f"tenants: {error}") from None
        self.server.start()

    def _tenant_of(self, request: Request, service: str) -> Tenant:
        """A search service's token comes where that service takes its key."""
        token = request.headers.get(SERVICES[service].key_header if service else "Authorization", "")
        if service and SERVICES[service].key_parameter:
            token = request.query.pop(SERVICES[service].key_parameter, "")
        tenant = self._roster.find("token", token.removeprefix("Bearer ").strip())
        if tenant is None:
            raise HttpError(401, "Send your tenant's token.")
        if not self._roster.may_run(tenant):  # not a refusal for good: what it was sending goes once it is let in again
            raise HttpError(503, "This tenant is suspended.")
        return tenant

    @contextmanager
    def _allowance(self, tenant: Tenant, what: Literal["tokens", "calls"]) -> Iterator[None]:
        most = self._settings.tenants.daily_tokens if what == "tokens" else self._settings.tenants.daily_calls
        with self._lock:
            if 0 < most <= self._roster.used(tenant)[what]:
                chat = next(iter(self._desk.people.chats(tenant.person)), tenant.chat)
                key = f"allowance:{what}:{tenant.id}:{self._roster.day()}"
                self._desk.outbox.send(tenant.person, chat, USED_UP[what](self._settings.language), key=key)
                raise HttpError(402, f"Today's {most:,} {what} are used up (tenants.daily_{what}).")
            if self._in_flight[tenant.id] >= AT_ONCE:
                raise HttpError(429, f"{AT_ONCE} calls are under way already.", {"Retry-After": "2"})
            if what == "calls":
                self._roster.charge(tenant, calls=1)
            self._in_flight[tenant.id] += 1
        try:
            yield
        finally:
            with self._lock:
                self._in_flight[tenant.id] -= 1

    def _model(self, provider: ProviderSettings, path: str, tenant: Tenant, request: Request) -> Response:
        # The head comes out of the generator too, so its clean-up runs even if the body is never asked for.
        parts = self._exchange(provider, path, tenant, request)
        head = cast(Response, next(parts))
        return Response(head.status, cast(Iterator[bytes], parts), head.headers)

    def _exchange(
        self, provider: ProviderSettings, path: str, tenant: Tenant, request: Request
    ) -> Iterator[Response | bytes]:
        headers = _bearer(provider.api_key) | {key.strip().lower(): v.strip() for key, v in provider.headers.items()}
        with self._allowance(tenant, "tokens"):
            body = _vetted(request, {"model": provider.model} | provider.extra_body)
            with self._post(provider.base + path, headers, body, self._settings.turn_seconds) as response:
                if response.status_code != 200:
                    refusal = self._whole(response)
                    yield refusal
                    yield cast(bytes, refusal.body)
                    return
                tail, events, size, counted = b"", 0, 0, 0
                try:
                    yield Response(headers=_passed_back(response))
                    for chunk in whole_lines(response.iter_bytes()):
                        tail, events, size = (tail + chunk)[-TAIL:], events + chunk.count(b"data:"), size + len(chunk)
                        yield self._desk.redact(chunk.decode("latin-1")).encode("latin-1")  # errors come here too
                    counted = tokens_in(tail)
                except httpx.HTTPError:
                    return  # the tenant sees an answer with no end, and asks again
                finally:
                    self._roster.charge(tenant, tokens=counted or _estimated(body) + (events or size // 3))

    def _embed(self, tenant: Tenant, request: Request) -> Response:
        api = self._settings.memory.embedding_api
        assert api
        url = api.api_base.rstrip("/").removesuffix("/embeddings") + "/embeddings"
        with (
            self._allowance(tenant, "calls"),
            self._post(url, _bearer(api.api_key), _vetted(request, {"model": api.model}), MINUTE) as response,
        ):
            return self._whole(response)

    def _transcribe(self, tenant: Tenant, request: Request) -> Response:
        with self._allowance(tenant, "calls"), NamedTemporaryFile(suffix=".pcm") as file:
            file.write(_sound_in(request))
            file.flush()
            try:
                text = self._speech.transcribe(Path(file.name), self._desk.workers.stopping, lambda: None)
            except OfficeError as error:
                raise HttpError(424, self._desk.redact(str(error))) from None
        return json_response({"text": text})

    def _search(self, name: str, path: str, tenant: Tenant, request: Request) -> Response:
        asked: Json = {"params": request.query}
        with self._allowance(tenant, "calls"):
            if request.method == "POST" and request.headers.get_content_type() == "application/json":
                asked["json"] = request.json(Json)
            elif request.method == "POST":
                asked["data"] = dict(parse_qsl(request.read(1 << 20).decode(errors="replace")))
            try:
                with self._services.using(name, self._desk.workers.stopping) as call:
                    found = msgspec.json.encode(call(path, **asked)).decode()
            except OfficeError as error:
                raise HttpError(424, self._desk.redact(str(error))) from None
        return Response(200, self._desk.redact(found).encode(), {"Content-Type": "application/json"})

    @contextmanager
    def _post(self, url: str, headers: Mapping[str, str], body: bytes, seconds: float) -> Iterator[httpx.Response]:
        sent, timeout = {"content-type": "application/json", **headers}, httpx.Timeout(seconds, connect=10)
        try:
            with self._desk.http.client.stream("POST", url, headers=sent, content=body, timeout=timeout) as response:
                yield response
        except httpx.HTTPError as error:
            raise HttpError(502, f"The provider did not answer ({type(error).__name__}).") from None

    def _whole(self, response: httpx.Response) -> Response:
        """A provider's refusal may quote the key."""
        body = self._desk.redact(response.read().decode(errors="replace")).encode()
        is_standard = httpx.codes.get_reason_phrase(response.status_code)  # Anthropic's 529 is not
        return Response(response.status_code if is_standard else 503, body, _passed_back(response))


def _bearer(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key.strip().removeprefix('Bearer ')}"} if key.strip() else {}


def _passed_back(response: httpx.Response) -> dict[str, str]:
    return {name: response.headers[name] for name in PASSED_BACK if name in response.headers}


def _vetted(request: Request, fixed: Json) -> bytes:
    """The operator chooses what their key pays for: no other model, and no tool that the provider runs."""
    body = request.json(Json, MAX_REQUEST)
    if unknown := body.keys() - FIELDS:
        raise HttpError(400, f"The router does not pass on the field {min(unknown)!r}.")
    tools = body.get("tools", [])
    if not (isinstance(tools, list) and all(isinstance(t, dict) and t.get("type") == "function" for t in tools)):
        raise HttpError(400, "The router passes on only tools of the type function.")
    return msgspec.json.encode(body | fixed)


def whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """So that a key is never cut in two before it is redacted."""
    rest = b""
    for chunk in chunks:
        lines, end, rest = (rest + chunk).rpartition(b"\n")
        if end:
            yield lines + end
    yield rest


def tokens_in(tail: bytes) -> int:
    """The provider's own count. The largest is taken, since a reply may echo smaller ones from the request."""
    pattern = rb'"(?:%b)_tokens": ?(\d{1,9})'
    sides = (re.findall(pattern % names, tail) for names in (b"prompt|input", b"completion|output"))
    return sum(max(map(int, counts), default=0) for counts in sides)


def _estimated(body: bytes) -> int:
    pictures = re.findall(rb'"(?:image_)?url":"data:image/[^"]*', body)
    return (len(body) - sum(map(len, pictures))) // 3 + 1000 * len(pictures)


def _sound_in(request: Request) -> bytes:
    head = f"Content-Type: {request.headers.get('Content-Type', '')}\r\n\r\n".encode("latin-1", "replace")
    form = BytesParser().parsebytes(head + request.read(MAX_REQUEST))
    try:
        file = next(part for part in form.walk() if part.get_filename())
        with wave.open(io.BytesIO(cast(bytes, file.get_payload(decode=True)))) as sound:
            return bytes(sound.readframes(sound.getnframes()))
    except (StopIteration, wave.Error, EOFError):
        raise HttpError(400, "Send a WAV file, as a form.") from None
