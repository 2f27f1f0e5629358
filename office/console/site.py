"""Plugs the console in, and serves its page. The page holds no data, so it is what asks for the token."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from office import __version__
from office.console import chat, overview, requests
from office.console.routes import Nothing, route
from office.daemon import Office
from office.web.origins import require_own_site
from office.web.server import HttpError, Request, Response

STATIC = Path(__file__).with_name("static")
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
GUARDS = {
    # With Trusted Types required and none allowed, the browser refuses to parse any string as HTML.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob:; media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Frame-Options": "DENY",
}


@dataclass(frozen=True)
class Console:
    office: Office
    views: dict[str, bool]
    """Those that come with another feature. One that is not plugged in says that it is off."""


def plug(office: Office) -> Console:
    views = {"jobs": False, "memory": False}
    office.server.route("GET", "/", partial(_page, office))
    office.server.route("GET", "/console/*", partial(_asset, office))
    route(office, "GET", "about", Nothing, lambda _: {"version": __version__, "zone": office.people.zone.key, **views})
    chat.plug(office)
    requests.plug(office)
    overview.plug(office)
    return Console(office, views)


def _page(office: Office, request: Request) -> Response:
    require_own_site(request, office.settings.allowed_hosts)
    file = STATIC / "index.html"
    body = file.read_bytes().replace(b'lang="en"', f'lang="{office.settings.language}"'.encode())
    try:
        request.require_bearer(office.token)
    except HttpError as refusal:
        return Response(refusal.status, body, _headers(file) | refusal.headers)
    return Response(200, body, _headers(file))


def _asset(office: Office, request: Request) -> Response:
    require_own_site(request, office.settings.allowed_hosts)
    for file in STATIC.iterdir():
        if request.path == f"/console/{file.name}" and file.suffix in TYPES.keys() - {".html"}:
            return Response(200, file.read_bytes(), _headers(file))
    raise HttpError(404, "There is nothing at this path.")


def _headers(file: Path) -> dict[str, str]:
    return GUARDS | {"Content-Type": f"{TYPES[file.suffix]}; charset=utf-8"}
