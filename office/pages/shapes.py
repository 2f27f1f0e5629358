"""Reads the `data` of `render_page`. What is wrong with it is said beside an example of what is right."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

import msgspec
from msgspec import Struct

from office.core.errors import OfficeError
from office.core.store import to_json
from office.pages.page import Cell, Chart, ChartType, Part, Series, Table

MAX_BYTES = 200_000
MAX_SERIES = 10
MAX_PARTS = 30
MAX_LABELS = {"line": 1000, "bar": 100, "pie": 30, "radar": 12}

_AXES = '{"x": ["Mon", "Tue"], "series": [{"name": "Sales", "values": [3, 5]}], "unit": "kg"}'
_PIE = '{"items": [{"name": "Rent", "value": 900}, {"name": "Food", "value": 300}]}'
EXAMPLES = {
    "line": _AXES,
    "bar": _AXES,
    "pie": _PIE,
    "radar": '{"indicators": [{"name": "Speed", "max": 10}, {"name": "Power", "max": 10},'
    ' {"name": "Range", "max": 10}], "series": [{"name": "Car A", "values": [7, 9, 4]}]}',
    "table": '{"columns": ["City", "People"], "rows": [["Oslo", 717710], ["Bergen", 291940]]}',
    "report": '{"sections": [{"heading": "Costs", "content": "Markdown", "chart": {"type": "pie", "data": '
    + _PIE
    + "}}]}",
}

Label = str | int | float


class _Series(Struct):
    values: list[Cell]
    name: Label = ""
    unit: Any = None


class _Axes(Struct):
    x: list[Label]
    series: list[_Series]
    unit: str = ""


class _Slice(Struct):
    name: Label
    value: Cell


class _Pie(Struct):
    items: list[_Slice]
    unit: str = ""


class _Spoke(Struct):
    name: Label
    max: Cell = None


class _Radar(Struct):
    indicators: list[_Spoke]
    series: list[_Series]
    unit: str = ""


class _Table(Struct):
    columns: list[Label]
    rows: list[list[Cell | bool]]


class _Figure(Struct):
    type: str
    data: dict[str, Any]


class _Section(Struct, forbid_unknown_fields=True):  # all are optional, so a misspelt one would vanish unseen
    heading: str = ""
    content: str = ""
    chart: _Figure | None = None


class _Report(Struct):
    sections: list[_Section]


_SHAPES = {"line": _Axes, "bar": _Axes, "pie": _Pie, "radar": _Radar, "table": _Table, "report": _Report}


def parts_of(template: str, data: dict[str, Any]) -> list[Part]:
    """Raises OfficeError."""
    if len(to_json(data).encode()) > MAX_BYTES:
        raise OfficeError(f"data is over the limit of {MAX_BYTES:,} bytes. Summarise it, or send a file.")
    if template in ("line", "bar", "pie") and data and all(type(value) in (int, float) for value in data.values()):
        # Plain labels and figures, as small models write them.
        items = [{"name": name, "value": value} for name, value in data.items()]
        data = {"items": items} if template == "pie" else {"x": list(data), "series": [{"values": list(data.values())}]}
    if template != "report":
        return [Part(figure=_figure(template, data, "data"), left_out=_left_out(template, data))]
    try:
        sections = msgspec.convert(data, _Report).sections
        _require(0 < len(sections) <= MAX_PARTS, f"a report has 1 to {MAX_PARTS} sections")
        for section in sections:
            _require(bool(section.heading or section.content or section.chart), "a section is empty")
    except ValueError as error:
        raise _wrong("report", "data", error) from None
    return [
        Part(
            item.heading,
            item.content,
            _figure(item.chart.type, item.chart.data, f"section {n}'s chart") if item.chart else None,
            left_out=_left_out("report", data | {"sections": [data["sections"][n - 1]]}),
        )
        for n, item in enumerate(sections, 1)
    ]


def _left_out(template: str, data: dict[str, Any]) -> list[str]:
    """The keys that a page does not show, of data that has the right shape."""
    return list(dict.fromkeys(_unread(data, msgspec.convert(data, _SHAPES[template]))))


def _unread(given: Any, read: object) -> Iterator[str]:
    if isinstance(read, _Figure):
        yield from _left_out(read.type.strip().lower(), read.data)
    if isinstance(read, Struct):
        for key, value in given.items():
            if key in read.__struct_fields__:
                yield from _unread(value, getattr(read, key))
            elif value not in (None, "", [], {}):
                yield key
    elif isinstance(read, list):
        for pair in zip(given, read, strict=True):
            yield from _unread(*pair)


def _figure(kind: str, data: dict[str, Any], where: str) -> Chart | Table:
    try:
        match kind := kind.strip().lower():
            case "table":
                return _table(msgspec.convert(data, _Table))
            case "line" | "bar":
                axes = msgspec.convert(data, _Axes)
                return _chart("line" if kind == "line" else "bar", axes.x, axes.series, axes.unit)
            case "pie":
                return _pie(msgspec.convert(data, _Pie))
            case "radar":
                return _radar(msgspec.convert(data, _Radar))
    except ValueError as error:
        raise _wrong(kind, where, error) from None
    raise OfficeError(f"The type of {where} is {kind!r}. Use line, bar, pie, radar or table.")


def _chart(kind: ChartType, labels: list[Label], series: list[_Series], unit: str) -> Chart:
    _require(0 < len(labels) <= MAX_LABELS[kind], f"a {kind} chart takes 1 to {MAX_LABELS[kind]} labels")
    _require(0 < len(series) <= MAX_SERIES, f"a chart takes 1 to {MAX_SERIES} series")
    for item in series:
        _require(
            len(item.values) == len(labels), f"{item.name!r} has {len(item.values)} values for {len(labels)} labels"
        )
    units = [str(item.unit or unit) for item in series]
    unit = units[0] if len(set(units)) == 1 else ""  # else each is named with its own
    names = [f"{item.name} ({own})" if own != unit else str(item.name) for item, own in zip(series, units, strict=True)]
    numbers = [Series(name, list(map(_number, item.values))) for name, item in zip(names, series, strict=True)]
    _require(any(value is not None for item in numbers for value in item.values), "there are no values")
    return Chart(kind, [str(label) for label in labels], numbers, unit=unit)


def _pie(pie: _Pie) -> Chart:
    chart = _chart("pie", [item.name for item in pie.items], [_Series([item.value for item in pie.items])], pie.unit)
    values = [value or 0 for value in chart.series[0].values]
    _require(min(values) >= 0 and max(values) > 0, "a pie needs positive values, and a bar chart does not")
    return chart


def _radar(radar: _Radar) -> Chart:
    _require(len(radar.indicators) >= 3, "a radar needs at least 3 indicators")
    chart = _chart("radar", [spoke.name for spoke in radar.indicators], radar.series, radar.unit)
    largest = max(value or 0 for item in chart.series for value in item.values) or 1
    maxima = [float(_number(spoke.max) or largest) for spoke in radar.indicators]
    for item in chart.series:
        for label, value, most in zip(chart.labels, item.values, maxima, strict=True):
            _require(0 <= (value or 0) <= most, f"{value} for {label!r} is not between 0 and its max of {most:g}")
    return msgspec.structs.replace(chart, maxima=maxima)


def _table(table: _Table) -> Table:
    _require(bool(table.columns and table.rows), "a table needs columns and rows")
    for number, row in enumerate(table.rows, 1):
        _require(len(row) == len(table.columns), f"row {number} has {len(row)} cells for {len(table.columns)} columns")
    rows = [[("✓" if cell else "✗") if isinstance(cell, bool) else cell for cell in row] for row in table.rows]
    return Table([str(column) for column in table.columns], rows)


def _number(value: Cell) -> int | float | None:
    """A number may be spelt as a string, but "1,200" is a thousand times more in one country than in the next."""
    if value is None or value == "":
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        number = float("nan")
    _require(isfinite(number), f"{value!r} is not a plain number; write it like 1200.5, and put any unit in `unit`")
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _wrong(kind: str, where: str, error: ValueError) -> OfficeError:
    return OfficeError(f"Wrong {where}: {error}. For {kind}, write it like {EXAMPLES[kind]}")
