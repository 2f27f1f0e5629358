"""The `search` section of the config."""

import re
from ipaddress import ip_network
from typing import Annotated, Literal

from msgspec import field

from office.core.config import Section, Url, doc


class Account(Section, frozen=True):
    api_key: Annotated[str, doc("The service's key.", secret=True)] = ""
    api_base: Annotated[Url | None, doc("Where the service is, if not at its usual address.")] = None
    enabled: Annotated[bool, doc("False switches it off, even if it needs no key.")] = True

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[!-~]*", self.api_key.strip()):
            raise ValueError("api_key has a space or a character that no key has. Copy it again")


class SearchSettings(Section, frozen=True):
    tavily: Annotated[Account, doc("Web search; works without a key, at a low rate.")] = Account()
    bocha: Annotated[Account, doc("Search of the Chinese web; needs api_key.")] = Account()
    brave: Annotated[Account, doc("Web search; needs api_key.")] = Account()
    searxng: Annotated[Account, doc("Your own SearXNG, with JSON switched on; needs api_base.")] = Account()
    github: Annotated[Account, doc("Repository search; a key raises the rate limit.")] = Account()
    huggingface: Annotated[Account, doc("Model search; needs no key.")] = Account()
    amap: Annotated[Account, doc('Places in China; needs an api_key of the "Web service" type.')] = Account()
    nominatim: Annotated[Account, doc("OpenStreetMap's place names; needs api_base. Read its policy.")] = Account()
    overpass: Annotated[Account, doc("OpenStreetMap's places by kind; needs api_base, and nominatim.")] = Account()
    open_meteo: Annotated[Account, doc("Forecasts; needs no key for non-commercial use.")] = Account()
    open_meteo_places: Annotated[Account, doc("Finds the town for a forecast.")] = Account()
    engines_at_once: Annotated[int, doc("How many web engines one search asks.", ge=1, le=4)] = 2
    timeout: Annotated[float, doc("The seconds that a service, or a page, has to answer in full.", gt=0, le=120)] = 20
    units: Annotated[Literal["metric", "imperial"], doc("The units of the weather.")] = "metric"
    allow_hosts: Annotated[
        list[str], doc('Private hosts that the owner may read, such as ["wiki.lan", "192.168.1.0/24"].')
    ] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.overpass.api_base and not self.nominatim.api_base:
            raise ValueError("overpass needs nominatim.api_base too, to find places by name")
        for entry in self.allow_hosts:
            try:
                if not re.fullmatch(r"[\w.-]+", entry, re.ASCII):
                    ip_network(entry, strict=False)
            except ValueError:
                raise ValueError(
                    f'allow_hosts: write {entry!r} with no scheme, port or path, like "wiki.lan" or "192.168.1.0/24"'
                ) from None
