"""What a page holds. It is stored as this, and drawn each time that it is opened."""

from typing import Literal

from msgspec import Struct

from office.core.words import Language

Cell = str | int | float | None
ChartType = Literal["line", "bar", "pie", "radar"]


class Series(Struct, frozen=True):
    name: str
    values: list[int | float | None]


class Chart(Struct, frozen=True, tag="chart", tag_field="kind"):
    type: ChartType
    labels: list[str]
    """The x axis, the slices or the spokes. Each series has a value for each."""
    series: list[Series]
    maxima: list[float] = []
    """Where each of a radar's spokes ends."""
    unit: str = ""


class Table(Struct, frozen=True, tag="table", tag_field="kind"):
    columns: list[str]
    rows: list[list[Cell]]


class Tile(Struct, frozen=True):
    value: str
    label: str


class Quote(Struct, frozen=True):
    text: str
    source: str


class Card(Struct, frozen=True):
    text: str
    quotes: list[Quote]
    badge: str = ""
    good: bool = False


class Part(Struct, frozen=True):
    heading: str = ""
    content: str = ""
    """Markdown. Every other string of a page is plain text."""
    figure: Chart | Table | None = None
    cards: list[Card] = []
    left_out: list[str] = []
    """The keys of its data that it does not show."""


class Page(Struct, frozen=True):
    title: str
    desc: str
    language: Language
    parts: list[Part]
    tiles: list[Tile] = []

    @property
    def charts(self) -> list[Chart]:
        return [part.figure for part in self.parts if isinstance(part.figure, Chart)]
