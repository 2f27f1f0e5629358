"""The rotating log. It holds ids and causes, and neither message text nor secrets."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from office.core.redact import Redactor

FILE_BYTES = 2 << 20
OLD_FILES = 4


class _Redacting(logging.Formatter):
    def __init__(self, redact: Redactor) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%S%z")
        self._redact = redact

    def format(self, record: logging.LogRecord) -> str:
        return self._redact(super().format(record))


def start_logging(file: Path, redact: Redactor, *, echo: bool) -> None:
    """For an entry point to call once. With `echo` the log goes to stderr too."""
    rotating = RotatingFileHandler(file, maxBytes=FILE_BYTES, backupCount=OLD_FILES, encoding="utf-8")
    handlers: list[logging.Handler] = [rotating, logging.StreamHandler()] if echo else [rotating]
    for handler in handlers:
        handler.setFormatter(_Redacting(redact))
    logging.basicConfig(level=logging.INFO, handlers=handlers, force=True)
    logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs every URL, and some hold tokens
    logging.raiseExceptions = False  # a full disk is reported once, by whoever could not store
