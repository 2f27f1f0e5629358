"""`xiaowang memory`: import, search, list, export and reindex. Each works beside a running daemon, or with none."""

import logging
import os
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Protocol

from office.chat.people import OWNER, Person
from office.cli.entry import CommandLine
from office.cli.screen import printable
from office.core.errors import OfficeError, UsageError
from office.core.home import Home
from office.core.store import to_json
from office.core.text import decode, shorten
from office.core.words import counted
from office.daemon import Office
from office.recall import transfer
from office.recall.ranking import Match
from office.recall.records import Item, Records
from office.recall.vectors import Vectors

MAX_FILE = 256 << 20
MAX_PROBLEMS = 50


class Memory(Protocol):
    records: Records
    vectors: Vectors

    def take_in(self, person: Person, items: list[Item]) -> int: ...

    def search(self, person: Person, text: str, limit: int, strict: bool = False) -> list[Match]: ...


Find = Callable[[Office], Memory | None]
Body = Callable[[Memory, Person, Namespace], int | None]


def add(cli: CommandLine, build: Callable[[Home], Office], find: Find) -> None:
    cli.add("memory", "search, import and export long-term memory")
    commands: dict[str, tuple[str, Body]] = {
        "import": ('load past chat: JSON Lines of {"id", "time", "speaker", "text"}', _import),
        "search": ("find facts and messages, best first", _search),
        "list": ("show the facts, newest first", _list),
        "export": ("print every fact and message as JSON Lines, which import takes back", _export),
        "reindex": ("make the keyword index and the vectors again from the store", _reindex),
    }
    parsers = {}
    for name, (about, body) in commands.items():
        parsers[name] = parser = cli.add(f"memory {name}", about, partial(_run, build, find, body))
        parser.add_argument("--person", metavar="ID", default=OWNER, help="a member's id, or group:CHAT (the owner)")
    parsers["import"].add_argument("file", metavar="FILE", type=Path)
    parsers["search"].add_argument("query", metavar="QUERY", nargs="*", help="without it, one a line from stdin")
    parsers["search"].add_argument("--limit", metavar="K", type=_count, default=10, help="the most results (10)")
    parsers["search"].add_argument("--json", action="store_true", help="print one JSON list for each query")
    parsers["list"].add_argument("--history", action="store_true", help="with the facts that were replaced")


def _run(build: Callable[[Home], Office], find: Find, body: Body, home: Home, arguments: Namespace) -> int | None:
    logging.getLogger("office.recall").addHandler(logging.NullHandler())  # what matters is said in plain words
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON is UTF-8 in any locale
    office = build(home)
    try:
        if (memory := find(office)) is None:
            raise UsageError("memory.enabled: memory is switched off. Set it to true.")
        known = [person.id for person in office.people.known()]
        if arguments.person not in known and (
            office.people.is_owner(arguments.person) or not office.people.is_admitted(arguments.person)
        ):
            raise UsageError(f"--person: there is no {arguments.person!r}. Use one of: {', '.join(known)}.")
        return body(memory, office.people.get(arguments.person), arguments)
    finally:
        office.stop()


def _import(memory: Memory, person: Person, arguments: Namespace) -> int:
    file: Path = arguments.file
    try:
        if file.stat().st_size > MAX_FILE:
            raise ValueError(f"it is over {MAX_FILE >> 20} MiB; split it")
        items, problems = transfer.read(decode(file.read_bytes()), person)
    except (OSError, ValueError) as error:
        raise UsageError(f"Cannot import {file}: {getattr(error, 'strerror', error)}.") from None
    for problem in problems[:MAX_PROBLEMS]:
        print(f"{file}: {problem}", file=sys.stderr)
    if problems and not items:
        raise UsageError(f'{file} has no good line. Each is one JSON object with "id", "time", "speaker" and "text".')
    added = memory.take_in(person, items)
    _sync(memory, person)
    print(f"Imported {added:,}; {len(items) - added:,} there already; {counted(len(problems), 'bad line')}.")
    return 1 if problems else 0


def _search(memory: Memory, person: Person, arguments: Namespace) -> None:
    strict = _sync(memory, person) and memory.vectors.exist(person.id)
    for line in [os.fsencode(" ".join(arguments.query))] if arguments.query else sys.stdin.buffer:
        query = line.decode("utf-8-sig", errors="replace")
        try:
            matches = memory.search(person, query, arguments.limit, strict)
        except OfficeError as error:
            _warn(error)
            matches = memory.search(person, query, arguments.limit, strict := False)
        if arguments.json:
            print(to_json([transfer.found(match.item, person) for match in matches]), flush=True)
        else:
            print("\n".join(_row(match.item, person) for match in matches) or "Nothing found.", flush=True)


def _list(memory: Memory, person: Person, arguments: Namespace) -> None:
    rows = [_row(fact, person) for fact in memory.records.facts(person.id, arguments.history)]
    print("\n".join(rows) or "There are no facts yet. Messages are found with: xiaowang memory search")


def _export(memory: Memory, person: Person, arguments: Namespace) -> None:
    for item in memory.records.where(person.id, "1 ORDER BY time, id"):
        print(to_json(transfer.exported(item, person)))


def _reindex(memory: Memory, person: Person, arguments: Namespace) -> None:
    memory.records.reindex(person.id)
    memory.vectors.discard(person.id)
    memory.vectors.sync(person.id)
    print("Both indexes were made again.")


def _sync(memory: Memory, person: Person) -> bool:
    try:
        memory.vectors.sync(person.id)
    except OfficeError as error:
        _warn(error)
        return False
    return True


def _warn(error: OfficeError) -> None:
    print(f"xiaowang: memory is searched by keywords alone. {error}", file=sys.stderr)


def _row(item: Item, person: Person) -> str:
    line = transfer.exported(item, person)
    label = (
        f"until {line['replaced'][:10]}" if line.get("replaced") else "fact" if item.kind == "fact" else item.speaker
    )
    return printable(f"{line['time'][:10]}  {item.name}  {label}: {shorten(item.text, 300)}")


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise ArgumentTypeError("give a number from 1 to 10000")
    return int(text)
