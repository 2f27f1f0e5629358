"""The text of a document or a web page, read in a child under limits. Each raises OfficeError or Cancelled."""

from threading import Event
from typing import Any

from office.core.errors import OfficeError
from office.media.scratch import BadMedia, scratch
from office.toolkit.sandbox import Sandbox

MAX_CHARACTERS, MAX_PAGE_CHARACTERS = 2_000_000, 300_000
PATIENCE_SECONDS, PAGE_SECONDS = 40, 20


def extract_text(data: bytes, name: str, cancel: Event, sandbox: Sandbox, most: int = MAX_CHARACTERS) -> str:
    """PDF, Word, Excel, CSV or plain text."""
    return _read("readers.text_of", data, name, cancel, sandbox, name=name, most=most, patience=PATIENCE_SECONDS)


def page_text(data: bytes, url: str, media_type: str, charset: str, cancel: Event, sandbox: Sandbox) -> str:
    """HTML, plain text, or a PDF whatever its server calls it."""
    if data.startswith(b"%PDF-"):
        return extract_text(data, "page.pdf", cancel, sandbox, MAX_PAGE_CHARACTERS)
    page = {"url": url, "charset": charset, "is_html": "html" in media_type or not media_type}
    return _read(
        "webpage.text_of", data, "The page", cancel, sandbox, seconds=PAGE_SECONDS, most=MAX_PAGE_CHARACTERS, **page
    )


def _read(function: str, data: bytes, what: str, cancel: Event, sandbox: Sandbox, /, **arguments: Any) -> str:
    with scratch(sandbox, cancel) as work:
        (path := work.folder / "document").write_bytes(data)
        try:
            return str(work.call(function, [path], **arguments))
        except BadMedia as error:
            raise OfficeError(f"{what} cannot be read: {error}.") from None
