"""Where each outside service is and where its key goes, and the one function that calls any of them."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import Any

import msgspec

from office.core.clock import Clock
from office.core.errors import Cancelled, OfficeError
from office.core.text import shorten
from office.search.settings import Account, SearchSettings
from office.web.client import Http, retry_after
from office.web.deadlines import within

MAX_REPLY = 4 << 20


class ServiceError(OfficeError):
    """Its message names the service."""


@dataclass(frozen=True)
class Service:
    label: str
    base: str
    """Empty if the operator must choose one."""
    key_header: str = "Authorization"
    """`Authorization` takes the key as a bearer token, and any other header takes it bare."""
    key_parameter: str = ""
    """If set, the key goes in the query instead."""
    needs_key: bool = False
    keyless_headers: Mapping[str, str] = field(default_factory=dict)
    gap: float = 0
    """The seconds that it wants between calls."""

    def credentials(self, key: str) -> tuple[Mapping[str, str], Mapping[str, str]]:
        """The headers and the query parameters that carry a key."""
        if not key:
            return self.keyless_headers, {}
        if self.key_parameter:
            return {}, {self.key_parameter: key}
        return {self.key_header: f"Bearer {key}" if self.key_header == "Authorization" else key}, {}


SERVICES = {
    "tavily": Service("Tavily", "https://api.tavily.com", keyless_headers={"X-Tavily-Access-Mode": "keyless"}),
    "bocha": Service("Bocha", "https://api.bochaai.com", needs_key=True),
    "brave": Service("Brave", "https://api.search.brave.com", key_header="X-Subscription-Token", needs_key=True),
    "searxng": Service("SearXNG", ""),
    "github": Service("GitHub", "https://api.github.com"),
    "huggingface": Service("Hugging Face", "https://huggingface.co"),
    "amap": Service("Amap", "https://restapi.amap.com", key_parameter="key", needs_key=True, gap=0.35),
    "nominatim": Service("Nominatim", "", key_parameter="key", gap=1),
    "overpass": Service("Overpass", ""),
    "open_meteo": Service("Open-Meteo", "https://api.open-meteo.com", key_parameter="apikey"),
    "open_meteo_places": Service("Open-Meteo", "https://geocoding-api.open-meteo.com", key_parameter="apikey"),
}
"""By their keys in the config."""

Call = Callable[..., Any]
"""Takes a path, and httpx's `params`, `json` or `data`. Returns the reply's JSON. Raises ServiceError or Cancelled."""


class Services:
    def __init__(self, settings: SearchSettings, http: Http, clock: Clock) -> None:
        self.settings, self.clock = settings, clock
        self._http = http
        self._free_at: dict[str, float] = {}
        self._lock = Lock()

    def account(self, name: str) -> Account:
        account: Account = getattr(self.settings, name)
        return account

    def has(self, name: str) -> bool:
        account, service = self.account(name), SERVICES[name]
        return bool(
            account.enabled and (account.api_base or service.base) and (account.api_key or not service.needs_key)
        )

    @contextmanager
    def using(self, name: str, cancel: Event) -> Iterator[Call]:
        """Read the replies inside the block: one of an unexpected shape then becomes a ServiceError too."""
        import httpx

        def call(path: str, **request: Any) -> Any:
            self._wait_for_slot(name, cancel)
            return within(self.settings.timeout, cancel, lambda: self._exchange(name, path, request))

        label = SERVICES[name].label
        try:
            yield call
        except (TimeoutError, httpx.TimeoutException):
            raise ServiceError(f"{label} did not answer within {self.settings.timeout:g} s.") from None
        except httpx.HTTPError as error:  # its text may hold the URL, and so a key
            raise ServiceError(f"{label} could not be reached ({type(error).__name__}).") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ServiceError(f"{label} gave an answer that I cannot read.") from None

    def _wait_for_slot(self, name: str, cancel: Event) -> None:
        with self._lock:
            now = self.clock.monotonic()
            slot = max(now, self._free_at.get(name, now))
            self._free_at[name] = slot + SERVICES[name].gap
        if slot > now and self.clock.sleep(slot - now, cancel):
            raise Cancelled

    def _exchange(self, name: str, path: str, request: dict[str, Any]) -> Any:
        account, service, seconds = self.account(name), SERVICES[name], self.settings.timeout
        headers, parameters = service.credentials(account.api_key.strip())
        body, deadline = bytearray(), time.monotonic() + seconds
        with self._http.client.stream(
            "POST" if request.keys() & {"json", "data"} else "GET",
            (account.api_base or service.base).rstrip("/") + path,
            headers={"Accept": "application/json", **headers},
            timeout=seconds,
            params={**request.get("params", {}), **parameters},
            json=request.get("json"),
            data=request.get("data"),
        ) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(body) > MAX_REPLY:
                    raise ServiceError(f"{service.label} sent more than {MAX_REPLY >> 20} MiB.")
        if not response.is_success:
            raise refusal(name, response.status_code, _reason(bytes(body)), self._pause(response.headers))
        return msgspec.json.decode(body)

    def _pause(self, headers: Mapping[str, str]) -> float | None:
        if headers.get("x-ratelimit-remaining") == "0" and "retry-after" not in headers:  # GitHub's way
            return max(float(headers.get("x-ratelimit-reset", 0)) - self.clock.now(), 1)
        return retry_after(headers, self.clock.now())


def refusal(name: str, status: int, reason: str, pause: float | None = None) -> ServiceError:
    """What an HTTP status means, and what to do about it."""
    label = SERVICES[name].label
    if status == 429 or (status == 403 and pause):
        return ServiceError(f"{label} is rate-limited. Try again {f'in {pause:.0f} s' if pause else 'later'}.")
    if status == 403 and name == "searxng":
        return ServiceError("SearXNG refuses JSON. Its operator must add `json` to search.formats in settings.yml.")
    is_the_key = status in (401, 403, 432, 433) or (status, name) == (422, "brave")
    fix = f" The owner should check search.{name}.api_key and its plan." if is_the_key else ""
    return ServiceError(f"{label} answered HTTP {status}{f' ({shorten(reason, 120)})' if reason else ''}.{fix}")


def _reason(body: bytes) -> str:
    """Each service has its own place for it. An error page in HTML gives none."""
    try:
        found = msgspec.json.decode(body)
    except ValueError:
        return ""
    while isinstance(found, dict):
        found = next((found[key] for key in ("reason", "message", "msg", "detail", "error") if found.get(key)), "")
    return found if isinstance(found, str) else ""
