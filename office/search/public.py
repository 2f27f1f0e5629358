"""Downloads a URL that a model chose, without letting it reach this machine or its network.

A name is resolved once, every address that it has is checked, and the socket is opened to a checked address, so a
second answer from DNS has nowhere to go. Each redirect starts again from the top. No proxy is used: it would resolve
the name itself.
"""

import socket
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from threading import Event
from typing import TYPE_CHECKING

from office.core.errors import Cancelled, OfficeError
from office.web.client import USER_AGENT
from office.web.deadlines import within

if TYPE_CHECKING:
    from httpx import URL

MAX_BYTES = 10 << 20
MAX_REDIRECTS = 5
LOCAL_AFTER_ALL = ("192.0.0.0/24", "168.63.129.16/32")
"""A reserved block that older Pythons count as global, and the address at which an Azure machine finds its host."""
HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; {USER_AGENT})",
    "Accept": "text/html, application/pdf;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
    "Connection": "close",
}

Resolver = Callable[[str], list[str]]


class NotFetched(OfficeError):
    pass


@dataclass(frozen=True)
class Download:
    url: str
    """Where the redirects ended."""
    media_type: str
    charset: str
    body: bytes


def system_resolver(host: str) -> list[str]:
    return list(dict.fromkeys(str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        is_local = any(address in ip_network(network) for network in LOCAL_AFTER_ALL)
        return address.is_global and not address.is_multicast and not is_local
    if address.ipv4_mapped or address in ip_network("64:ff9b::/96"):  # both stand for their last 32 bits
        return is_public(IPv4Address(address.packed[-4:]))
    return address.is_global and address in ip_network("2000::/3") and not (address.sixtofour or address.teredo)


def fetch(url: str, resolver: Resolver, allowed: Sequence[str], seconds: float, cancel: Event) -> Download:
    """`allowed` holds host names and networks that need not be public. Raises NotFetched or Cancelled."""
    import ssl

    from httpx import InvalidURL

    with closing(_Visit(resolver, allowed, seconds)) as visit:
        try:
            return within(seconds, cancel, lambda: visit.follow(url))
        except TimeoutError:
            raise NotFetched(f"The page did not arrive within {seconds:g} s.") from None
        except socket.gaierror:
            raise NotFetched("The site's name was not found. Check the URL, or use web_search.") from None
        except ssl.SSLCertVerificationError as error:
            raise NotFetched(f"The site's certificate is not valid: {error.verify_message}") from None
        except (InvalidURL, ValueError):
            raise NotFetched("That is not a usable URL. Give one like https://example.com/page.") from None
        except (OSError, HTTPException, zlib.error) as error:
            raise NotFetched(f"The site could not be read ({type(error).__name__}).") from None


class _Visit:
    def __init__(self, resolver: Resolver, allowed: Sequence[str], seconds: float) -> None:
        self._resolver, self._seconds = resolver, seconds
        self._names = {entry.lower().rstrip(".") for entry in allowed}
        self._networks = []
        for entry in allowed:
            with suppress(ValueError):
                self._networks.append(ip_network(entry, strict=False))
        self._socket: socket.socket | None = None
        self._closed = False

    def follow(self, start: str) -> Download:
        from httpx import URL

        url = URL(start)
        for _ in range(MAX_REDIRECTS + 1):
            with ExitStack() as cleanup:
                response = self._get(url, cleanup)
                if response.status in (301, 302, 303, 307, 308) and (target := response.getheader("Location")):
                    url = url.join(target.encode("latin-1").decode(errors="replace"))
                    continue
                if response.status >= 300:
                    raise NotFetched(f"The site answered HTTP {response.status}. Try another source.")
                headers = response.headers
                media_type = headers.get_content_type() if "Content-Type" in headers else ""
                return Download(str(url), media_type, headers.get_content_charset() or "", _body(response))
        raise NotFetched(f"The page redirects more than {MAX_REDIRECTS} times.")

    def close(self) -> None:
        """Wakes the thread that is still reading from a site that drips."""
        self._closed = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _get(self, url: "URL", cleanup: ExitStack) -> HTTPResponse:
        from httpx import create_ssl_context

        host, port = url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80)
        if url.scheme not in ("http", "https") or not host or url.userinfo or port > 65535:
            raise NotFetched("Only http and https URLs can be read, with no user name or password in them.")
        stream = cleanup.enter_context(self._connect(self._addresses(host), port))
        self._socket = cleanup.enter_context(stream.dup())  # TLS takes the original over
        if self._closed:
            raise Cancelled
        if url.scheme == "https":
            stream = cleanup.enter_context(create_ssl_context().wrap_socket(stream, server_hostname=host))
        connection = HTTPConnection(host, port)
        connection.sock, connection.auto_open = stream, False
        connection.request("GET", url.raw_path.decode(), headers={"Host": url.netloc.decode(), **HEADERS})
        return cleanup.enter_context(connection.getresponse())

    def _addresses(self, host: str) -> list[str]:
        addresses = self._resolver(host)
        if host.rstrip(".") not in self._names:
            for address in map(ip_address, addresses):
                if not is_public(address) and not any(address in network for network in self._networks):
                    raise NotFetched(
                        "That leads to a private address, and only public ones can be read. "
                        "The owner can allow a host for themselves in search.allow_hosts."
                    )
        return addresses

    def _connect(self, addresses: list[str], port: int) -> socket.socket:
        """IPv4 first, because a broken route for IPv6 is common and fails slowly."""
        *others, last = sorted(addresses, key=lambda address: ":" in address)[:3]
        for address in others:
            with suppress(OSError):
                stream = socket.create_connection((address, port), self._seconds / 4)
                stream.settimeout(self._seconds)
                return stream
        return socket.create_connection((last, port), self._seconds)


def _body(response: HTTPResponse) -> bytes:
    too_large = NotFetched(f"The file is over the limit of {MAX_BYTES >> 20} MiB.")
    if (response.length or 0) > MAX_BYTES:
        raise too_large
    body = bytearray()
    while len(body) <= MAX_BYTES and (chunk := response.read(1 << 16)):
        body += chunk
    if response.length:
        raise NotFetched("The site hung up before the end of the page. Try again.")
    if len(body) <= MAX_BYTES and "gzip" in response.getheader("Content-Encoding", "").lower():
        body[:] = zlib.decompressobj(wbits=31).decompress(body, MAX_BYTES + 1)
    if len(body) > MAX_BYTES:
        raise too_large
    return bytes(body)
