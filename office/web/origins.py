"""Refuses what a web page on another site makes a browser send: cross-site requests, and DNS rebinding."""

from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from office.web.server import HttpError, Request


def require_own_site(request: Request, allowed_hosts: Sequence[str]) -> None:
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    name, allowed = _name_in(f"//{host}"), {entry.lower() for entry in allowed_hosts}
    if not (name in allowed or _cannot_be_rebound(name)):
        raise HttpError(403, "This host name is not known here. Add it to allowed_hosts in the config.")
    if origin is not None and origin.partition("://")[2] != host and _name_in(origin) not in allowed:
        raise HttpError(403, "Requests from other sites are refused.")


def _name_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        raise HttpError(400, "The Host or Origin header is malformed.") from None


def _cannot_be_rebound(name: str) -> bool:
    """Rebinding needs a name in the public DNS."""
    try:
        ip_address(name)
    except ValueError:
        return "." not in name or name.endswith((".local", ".localhost", ".internal"))
    return True
