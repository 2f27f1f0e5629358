"""Memories as JSON Lines: reads past chat, and writes what `memory search` and `memory export` print."""

from datetime import datetime
from typing import Annotated, Any

import msgspec

from office.chat.inbox import MAX_TEXT
from office.chat.people import Person
from office.core.text import shorten
from office.recall.records import Item


class Line(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=200)] | int
    time: str
    text: Annotated[str, msgspec.Meta(max_length=MAX_TEXT)]
    speaker: str | None = None
    # The rest is in an export.
    kind: str = "message"
    people: list[str] = []
    topic: str = ""
    date: str = ""
    replaced: str | None = None


def read(text: str, person: Person) -> tuple[list[Item], list[str]]:
    """The good lines in order of time, and what is wrong with each of the others."""
    items, problems = [], []
    for number, written in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            if written := written.strip().lstrip("\ufeff"):  # files that were joined keep their marks
                items.append(_to_item(msgspec.json.decode(written, type=Line), person))
        except (ValueError, RecursionError) as error:
            problems.append(f"line {number}: {error}")
    return sorted(items, key=lambda item: item.time), problems


def found(item: Item, person: Person) -> dict[str, Any]:
    return {"id": item.name, "kind": item.kind, "text": item.text, "time": _written(item.time, person)}


def exported(item: Item, person: Person) -> dict[str, Any]:
    """`read` takes this back."""
    replaced = item.replaced_at and _written(item.replaced_at, person)
    about = {"people": item.people, "topic": item.topic, "date": item.date, "replaced": replaced}
    return found(item, person) | {"speaker": item.speaker} | (about if item.kind == "fact" else {})


def _to_item(line: Line, person: Person) -> Item:
    if not line.text.strip():
        raise ValueError("`text` is empty")
    speaker = shorten(line.speaker or "", 64)
    return Item(
        "fact" if line.kind == "fact" else "message",
        line.text,
        _time(line.time, person),
        name=str(line.id),
        speaker=speaker,
        own=speaker.lower() != "assistant",
        people=line.people,
        topic=line.topic,
        date=line.date,
        replaced_at=_time(line.replaced, person) if line.replaced else None,
    )


def _time(written: str, person: Person) -> float:
    """A time with no offset is in the person's zone."""
    try:
        moment = datetime.fromisoformat(written.strip().upper())
    except ValueError:
        raise ValueError(f"the time {shorten(written, 40)!r} is not ISO 8601, such as 2026-05-08T13:56:00") from None
    if not 1900 <= moment.year <= 2999:
        raise ValueError(f"the year {moment.year} is not between 1900 and 2999")
    return moment.replace(tzinfo=moment.tzinfo or person.zone).timestamp()


def _written(time: float, person: Person) -> str:
    return person.local(time).isoformat(timespec="seconds")
