"""The router: it owns the chat platforms, and gives each person a daemon of their own in a container.

    platform -> inbox -> relay -> tenant's webhook
    platform <- outbox <- relay <- gateway <- tenant -> gateway -> model, embeddings, speech, search

This is its command line, and the one place where its parts are wired together.
"""

from office.bootstrap import ensure_environment

if __name__ == "__main__":
    ensure_environment("router")

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Annotated

import httpx
from msgspec import field
from msgspec.structs import replace

from office.channels import catalog
from office.channels.base import Incoming
from office.chat.people import OWNER, Person
from office.cli import running
from office.cli.entry import CommandLine
from office.core.clock import Clock
from office.core.config import doc, load
from office.core.home import Home
from office.daemon import Desk
from office.tenants import pages
from office.tenants.blueprint import Blueprint
from office.tenants.docker import Docker
from office.tenants.engine import Engine
from office.tenants.fleet import Fleet
from office.tenants.gateway import Gateway
from office.tenants.keeper import Keeper
from office.tenants.kubernetes import Kubernetes
from office.tenants.operator import ACTS, Operator
from office.tenants.relay import Relay
from office.tenants.roster import Roster, Tenant
from office.tenants.settings import RouterSettings, TenantSettings
from office.web.server import Request, Response, json_response

ENGINES: dict[str, Callable[[TenantSettings], Engine]] = {"docker": Docker, "kubernetes": Kubernetes}


class Config(RouterSettings, frozen=True):
    messaging: Annotated[catalog.Messaging, doc("The chat platforms.")] = field(default_factory=catalog.Messaging)


class Router(Desk):
    """A desk whose messages are answered elsewhere. Building it starts nothing."""

    def __init__(self, home: Home, clock: Clock, engine: Engine | None = None) -> None:
        config = load(home.config_file, Config)
        super().__init__(replace(config, debounce_seconds=0), home, clock)  # tenants wait out the bursts
        catalog.plug(self, config.messaging)

        settings = config.tenants
        engine = engine or ENGINES[settings.engine](settings)
        self.roster = roster = Roster(self, settings)
        self.relay = relay = Relay(self, roster)
        blueprint = Blueprint(self, config, engine.router_url())
        if settings.config:
            from xiaowang import Config as DaemonConfig

            blueprint.check(DaemonConfig)
        keeper = Keeper(self, settings, engine, roster, relay, blueprint)
        self.fleet = fleet = Fleet(self, settings, engine, roster, relay, keeper)
        self.operator = Operator(self, roster, fleet.wake)
        self.gateway = Gateway(self, config, roster)

        self.commands.passes_on = True
        del self.commands.all["help"]
        self.commands.add(self.operator.command())
        self.inbox.listeners.append(self._hear)
        self.pairing.listeners.append(self.operator.paired)
        self.gateway.route("POST", "/replies", self._take_reply)
        self.server.route("GET", "/p/*", partial(pages.serve, roster, fleet, relay))
        self.api("POST", "/api/tenants/changed", self._changed)
        self.chores.daily("relayed", relay.sweep)
        self.on_start.append(self._open)

    def _open(self) -> None:
        """Only a router that has run stops tenants, and not one that was built for a command."""
        self.gateway.start()
        self.on_stop += [self.gateway.server.stop, self.fleet.close]

    def _hear(self, person: Person, message: Incoming) -> None:
        self.fleet.wake()
        if person.id == OWNER and (text := self.operator.own_answer(message.text.strip().lower())):
            self.outbox.send(OWNER, message.chat, text)

    def _take_reply(self, tenant: Tenant, request: Request) -> Response:
        response = self.relay.take_reply(tenant, request)
        self.fleet.heard_from(tenant)
        return response

    def _changed(self, request: Request) -> Response:
        self.fleet.wake()
        self.outbox.release()
        return json_response({})


def serve(home: Home, arguments: Namespace) -> None:
    running.serve(Router(home, Clock()))


def login(home: Home, arguments: Namespace) -> None:
    from office.channels.login import log_in

    with _beside(home) as router:
        log_in(router, arguments.platform)


def list_tenants(home: Home, arguments: Namespace) -> None:
    with _beside(home) as router:
        print(router.operator.listing().replace("`", ""))


def act(name: str, home: Home, arguments: Namespace) -> None:
    with _beside(home) as router:
        said = router.operator.act(name, arguments.id, getattr(arguments, "code", ""), "xiaowang-router tenants")
        print(said.replace("`", ""))
        if announced := home.announced():
            with suppress(httpx.HTTPError):
                headers = {"Authorization": f"Bearer {router.token}"}
                router.http.client.post(f"{announced.url}/api/tenants/changed", headers=headers)
                return
        print("The router is not running. This takes effect when it starts.", file=sys.stderr)


@contextmanager
def _beside(home: Home) -> Iterator[Router]:
    router = Router(home, Clock())
    try:
        yield router
    finally:
        router.stop()


def command_line() -> CommandLine:
    cli = CommandLine("xiaowang-router", "7/24 Office for many people: a container for each.", serve)
    cli.add("serve", "run the router in the foreground (the default)", serve)
    log_in = cli.add("login", "log in to WeChat with a QR code, or try another platform's credentials", login)
    log_in.add_argument("platform", choices=list(catalog.PLATFORMS))
    cli.add("tenants", "list and manage tenants")
    cli.add("tenants list", "every tenant, and its usage", list_tenants)
    for name, about in ACTS.items():
        parser = cli.add(f"tenants {name}", about.en, partial(act, name))
        parser.add_argument("id", metavar="ID", help="such as telegram:5550001, or group:telegram:-100123")
        if name == "erase":
            parser.add_argument("code", metavar="CODE", nargs="?", default="", help="as shown when it is left out")
    return cli


def main(argv: Sequence[str] | None = None) -> int:
    return command_line().run(argv)


if __name__ == "__main__":
    sys.exit(main())
