"""What the channels whose clients post to the daemon share: the limits of a body, its acceptance, and event streams."""

from collections.abc import Iterator

import msgspec

from office.channels.base import Incoming
from office.chat.inbox import Flooded, Inbox
from office.web.server import HttpError, Response

MAX_BODY = 32 << 20
MAX_ATTACHMENTS = 20
KEEP_ALIVE_SECONDS = 15
KEEP_ALIVE = b":\n\n"
"""Keeps proxies patient, and finds out whether the client is still there."""


def accept(inbox: Inbox, message: Incoming) -> None:
    try:
        inbox.accept(message)
    except Flooded as flood:
        raise HttpError(429, str(flood), {"Retry-After": "10"}) from None


def event(value: object) -> bytes:
    return b"data: " + msgspec.json.encode(value) + b"\n\n"


def event_stream(events: Iterator[bytes]) -> Response:
    return Response(body=events, headers={"Content-Type": "text/event-stream"})
