"""The config keys of the spine. `xiaowang.Config` adds each feature's section to them."""

import re
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import field

from office.core.config import Section, doc
from office.core.words import Language
from office.core.zones import find_zone, local_zone
from office.models.settings import ModelSettings


class Settings(Section, frozen=True):
    host: Annotated[str, doc("The address that the daemon listens on.", min_length=1)] = "127.0.0.1"
    port: Annotated[int, doc("The port that the daemon listens on; 0 picks a free one.", ge=0, le=65535)] = 8080
    timezone: Annotated[str, doc("A zone such as Europe/Berlin; by default the machine's.")] = ""
    language: Annotated[Language, doc("The language of the product's own words.")] = "en"
    debounce_seconds: Annotated[float, doc("The quiet that ends a burst of messages.", ge=0, le=600)] = 3.0
    owner_ids: Annotated[list[str], doc('The owner on each channel, such as ["telegram:5550001"].')] = field(
        default_factory=list
    )
    member_ids: Annotated[list[str], doc('Other people who may chat; "webhook:*" is a whole channel.')] = field(
        default_factory=list
    )
    group_ids: Annotated[list[str], doc('Group chats that are allowed, such as ["webhook:room7"].')] = field(
        default_factory=list
    )
    console_token: Annotated[str, doc("The bearer token of the API; by default one is made.", secret=True)] = ""
    allowed_hosts: Annotated[list[str], doc("Public host names under which the console and API are reached.")] = field(
        default_factory=list
    )
    introduce: Annotated[bool, doc("In a first conversation, ask for the person's name, city and language.")] = True
    workspace: Annotated[str, doc("The owner's files, relative to the home folder.", min_length=1)] = "workspace"
    models: Annotated[ModelSettings, doc("Who answers; by default the local model.")] = field(
        default_factory=ModelSettings
    )
    daily_token_limit: Annotated[int, doc("Model calls stop for the day at this many; 0 is no cap.", ge=0)] = 2_000_000
    turn_seconds: Annotated[float, doc("The time limit of one turn.", gt=0)] = 600
    contained: Annotated[bool, doc("The daemon runs in a container that is its sandbox and holds no keys.")] = False

    def __post_init__(self) -> None:
        try:
            if self.timezone:
                find_zone(self.timezone)
        except ValueError as error:
            raise ValueError(f"timezone: {error}") from None
        for key in ("owner_ids", "member_ids", "group_ids"):
            for entry in getattr(self, key):
                if not re.fullmatch(r"[a-z_]+:\S(.*\S)?", entry):
                    raise ValueError(f'{key}: {entry!r} is not an id. Write channel:sender, such as "webhook:ana".')

    @property
    def zone(self) -> ZoneInfo:
        return find_zone(self.timezone) if self.timezone else local_zone()
