"""How a table is written out as text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time, timedelta

FROM_LEFT, FROM_ABOVE = "[merged ←]", "[merged ↑]"
"""Where a merged cell goes on. Its value is not repeated, or an amount would count twice."""
MAX_COLUMNS = 64
"""That a merged cell fills. Word allows no more, and pages write colspan=1000 to mean all."""


def table(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Every table reads the same way: comma-separated, with no empty rows and no empty cells at a row's end."""
    for row in rows:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(map(_cell, row))
        if (text := line.getvalue().rstrip(",")) not in ("", '""'):
            yield text + "\n"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else " ".join(str(value).split())
