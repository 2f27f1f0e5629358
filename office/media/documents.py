"""The text of a document, read in a child under limits."""

from threading import Event

from office.core.errors import OfficeError
from office.media.scratch import BadMedia, scratch
from office.toolkit.sandbox import Sandbox

MAX_CHARACTERS = 2_000_000
PATIENCE_SECONDS = 40


def extract_text(data: bytes, name: str, cancel: Event, sandbox: Sandbox | None = None) -> str:
    """PDF, Word, Excel, CSV or plain text. Raises OfficeError or Cancelled."""
    with scratch(sandbox or Sandbox([]), cancel) as work:
        (path := work.folder / "document").write_bytes(data)
        try:
            return str(work.call("readers.text_of", [path], name=name, most=MAX_CHARACTERS, patience=PATIENCE_SECONDS))
        except BadMedia as error:
            raise OfficeError(f"{name} cannot be read: {error}.") from None
