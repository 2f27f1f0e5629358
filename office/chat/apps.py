"""The chat apps among the channels: those that reach a person who is not at this machine."""

from office.chat.people import channel_of
from office.daemon import Desk

OWN_CHANNELS = ("terminal", "console", "api")


def chat_apps(desk: Desk) -> list[str]:
    return [name for name in desk.outbox.channels if name not in OWN_CHANNELS]


def ownerless_apps(desk: Desk) -> list[str]:
    """Those on which nobody is the owner, by the config or by set-up's code."""
    owned = set(map(channel_of, [*desk.settings.owner_ids, *desk.people.paired_owners]))
    return [name for name in chat_apps(desk) if name not in owned]
