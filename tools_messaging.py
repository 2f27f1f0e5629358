"""Tools that send something to the chat. None takes a recipient: it goes to the chat that the turn belongs to."""

import re
from typing import Annotated, Literal

from office.chat.turn import Turn
from office.core.messages import Attachment
from office.core.text import shorten
from office.media.files import existing
from office.media.parcels import Parcels
from office.toolkit.tool import Result, ToolError, tool

LONGEST_URL = 2000


@tool()
def message(content: str) -> Result:
    """Tell the user something now, in the middle of long work. Your final reply is sent without this."""
    if not content.strip():
        raise ToolError("content is empty. Write what the user should read.")
    return Result("Sent. Do not repeat it in your reply.", deeds=("sent",), say=content)


@tool()
def send_image(turn: Turn, parcels: Parcels, path: str, caption: str = "") -> Result:
    """Send a picture from the workspace."""
    return _send_file(turn, parcels, "image", path, caption)


@tool()
def send_file(turn: Turn, parcels: Parcels, path: str, caption: str = "") -> Result:
    """Send any file from the workspace, as it is."""
    return _send_file(turn, parcels, "file", path, caption)


@tool()
def send_video(turn: Turn, parcels: Parcels, path: str, caption: str = "") -> Result:
    """Send a video from the workspace."""
    return _send_file(turn, parcels, "video", path, caption)


@tool()
def send_link(title: str, link_url: str, desc: str = "") -> Result:
    """Send a link as a card."""
    url = link_url.strip()
    if len(url) > LONGEST_URL or not re.fullmatch(r"https?://[^\s/<>]+[^\s<>]*", url, re.IGNORECASE):
        raise ToolError("link_url must be one whole address that starts with https:// or http://.")
    return _send_card("link", title=shorten(title, 120) or url, url=url, desc=shorten(desc, 300))


@tool()
def send_location(
    address: str,
    label: Annotated[str, "The place's name"] = "",
    latitude: float | None = None,
    longitude: float | None = None,
    datum: Annotated[Literal["wgs84", "gcj02"], "As the coordinates' source gave it"] = "wgs84",
) -> Result:
    """Send a place as a map pin. Give coordinates only if a tool or the user gave them."""
    if not address.strip():
        raise ToolError("address is empty. Give the place's address or name.")
    place = {"address": shorten(address, 200), "label": shorten(label, 100)}
    if latitude is None and longitude is None:
        return _send_card("location", **place)
    if latitude is None or longitude is None or abs(latitude) > 90 or abs(longitude) > 180:
        raise ToolError("Give both latitude (-90 to 90) and longitude (-180 to 180), or neither. Are they swapped?")
    return _send_card("location", **place, latitude=latitude, longitude=longitude, datum=datum)


@tool()
def send_namecard(
    name: str = "", phone: str = "", contact_id: Annotated[str, "Their id on this chat platform"] = ""
) -> Result:
    """Send a person's contact card."""
    if not (contact_id.strip() or (name.strip() and re.search(r"\d{2}", phone))):
        raise ToolError("Give a name and a phone number, or a contact_id.")
    return _send_card("contact", name=shorten(name, 64), phone=shorten(phone, 32), contact_id=shorten(contact_id, 128))


def _send_file(turn: Turn, parcels: Parcels, kind: str, path: str, caption: str) -> Result:
    parcel = parcels.pack(turn.person, turn.chat, existing(turn.workspace, path), kind, turn.cancel, turn.id)
    return Result(f"Sent {parcel.name}.", deeds=("sent",), say=caption, attachments=[parcel])


def _send_card(kind: str, **details: object) -> Result:
    card = Attachment(kind, details={key: value for key, value in details.items() if value != ""})
    return Result("Sent. Do not repeat it in your reply.", deeds=("sent",), attachments=[card])
