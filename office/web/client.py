"""Outgoing HTTP. httpx loads on first use, and the certificates on the first use of https: both cost memory."""

import os
import ssl
import sys
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from math import isfinite
from threading import Lock
from typing import TYPE_CHECKING

from office import __version__
from office.core.workers import Pool

if TYPE_CHECKING:
    from http.cookiejar import CookieJar

    import httpx

USER_AGENT = f"xiaowang/{__version__}"


class Http:
    """One connection pool for the whole daemon. Give each request its own `timeout` where 30 s is wrong."""

    def __init__(self) -> None:
        self.threads = Pool("exchange", sys.maxsize)
        """For a request that its caller must be able to leave."""
        self._client: httpx.Client | None = None
        self._lock = Lock()
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # trusts nobody until the certificates are loaded
        self._has_certificates = False

    @property
    def client(self) -> "httpx.Client":
        with self._lock:
            if self._client is None:
                import httpx

                self._client = httpx.Client(
                    timeout=httpx.Timeout(30, connect=10),
                    limits=httpx.Limits(max_connections=None, max_keepalive_connections=8),
                    verify=self._tls,
                    event_hooks={"request": [self._load_certificates]},
                    headers={"User-Agent": USER_AGENT},
                    cookies=no_cookies(),
                    # A proxy from the environment is for the internet, not for a model on this machine.
                    mounts={"all://127.0.0.1": None, "all://localhost": None, "all://[::1]": None},
                )
            return self._client

    def _load_certificates(self, request: "httpx.Request") -> None:
        if request.url.scheme == "https" and not self._has_certificates:
            import certifi

            file, folder = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
            with self._lock:
                self._tls.load_verify_locations(file or (None if folder else certifi.where()), folder or None)
                self._has_certificates = True

    def close(self) -> None:
        if self._client:
            self._client.close()


def no_cookies() -> "CookieJar":
    """For a client that is shared. Cookies go by host and not by port, so one service's would reach the next."""
    from http.cookiejar import CookieJar, DefaultCookiePolicy

    return CookieJar(DefaultCookiePolicy(allowed_domains=[]))


def retry_after(headers: Mapping[str, str], now: float) -> float | None:
    """The wait that a `Retry-After` header asks for, given as seconds or as a date."""
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(value).timestamp() - now
        except ValueError:
            return None
    return max(seconds, 0) if isfinite(seconds) else None
