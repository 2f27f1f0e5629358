"""Serves tenants' pages at the router's /p/KEY/ID, waking the tenant that has the page."""

import re

from office.tenants.fleet import Fleet
from office.tenants.relay import Relay, Unreachable
from office.tenants.roster import Roster
from office.web.server import HttpError, Request, Response

CONFINED = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
SANDBOX = "form-action 'none'; frame-ancestors 'none'; sandbox allow-scripts"


def serve(roster: Roster, fleet: Fleet, relay: Relay, request: Request) -> Response:
    asked = re.fullmatch(r"/p/([0-9a-f]+)/([\w-]{1,64})", request.path, re.ASCII)
    tenant = next((tenant for tenant in roster.all() if asked and tenant.page_key == asked[1]), None)
    if asked is None or tenant is None or not roster.may_run(tenant):
        raise HttpError(404, "There is no such page.")
    try:
        if not (url := fleet.reach(tenant)):
            raise Unreachable("it is not awake yet")
        response, body = relay.ask(tenant, "GET", f"{url}/p/{asked[2]}")
    except Unreachable:
        raise HttpError(503, "This page cannot be shown just now. Try again shortly.", {"Retry-After": "10"}) from None
    # A browser holds a page to every policy in the list, so the tenant's own can only add to ours.
    policies = [f"{CONFINED}; {SANDBOX}", response.headers.get("Content-Security-Policy", "")]
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": ", ".join(filter(None, policies)),
        "Referrer-Policy": "no-referrer",
        "X-Robots-Tag": "noindex",
    }
    return Response(200 if response.is_success else 404, body, headers)
