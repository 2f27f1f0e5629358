"""The log's recent errors, grouped by cause."""

import re
from collections import Counter
from datetime import datetime
from pathlib import Path

from office.core.text import shorten

RECORD = r"(?m)^(\d{4}-\d\d-\d\dT[\d:]+[+-]\d{4}) ([A-Z]+) \S+: "


def causes(log_file: Path, since: float) -> list[tuple[str, int]]:
    """Each cause with its count, commonest first. Errors that differ only in their numbers have one cause."""
    files = [file for file in (Path(f"{log_file}.1"), log_file) if file.exists()]
    _, *pieces = re.split(RECORD, "".join(file.read_text("utf-8", errors="replace") for file in files))
    return Counter(
        _cause(text)
        for time, level, text in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
        if level in ("ERROR", "CRITICAL") and datetime.fromisoformat(time).timestamp() >= since
    ).most_common()


def _cause(record: str) -> str:
    """An exception is given by its type and place. Its own words could quote someone's."""
    headline, _, trace = record.partition("\n")
    cause = shorten(re.sub(r"\b\d+(\.\d+)?\b", "N", headline), 160)
    kinds = re.findall(r"(?m)^  .*\n([A-Za-z_][\w.]*)(?::|$)", trace)
    places = re.findall(r'File "(?:[^"\n]*/)?([^"\n]+)", line (\d+)', trace)
    return f"{cause} ({kinds[-1]} at {':'.join(places[-1])})" if kinds and places else cause
