"""The config's `messaging` section, and the channels that it switches on."""

from typing import Annotated

from office.channels.webhook import Webhook, WebhookSettings
from office.core.config import Section, doc
from office.daemon import Desk


class Messaging(Section, frozen=True):
    webhook: Annotated[WebhookSettings | None, doc("The generic webhook.")] = None


def plug(desk: Desk, messaging: Messaging) -> None:
    if messaging.webhook:
        desk.outbox.add_channel(Webhook(desk, messaging.webhook))
