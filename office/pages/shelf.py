"""Keeps pages until they expire, and hands each to its person as a link or as a file."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress

import msgspec

from office.chat.people import Person
from office.chat.turn import Turn
from office.core.clock import DAY
from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.core.messages import Attachment
from office.core.store import Row, to_json
from office.core.text import rewritten, shorten
from office.core.words import Phrase
from office.daemon import Office
from office.pages.draw import draw
from office.pages.echarts import ECharts
from office.pages.page import Page
from office.toolkit.tool import Result

LINK = Phrase("{title}\n{url} (until {until})", "{title}\n{url} （{until} 前有效）")
MADE = Phrase("Made by 7/24 Office on {day}", "由 7/24 Office 生成于 {day}")
NO_CHART = Phrase("⚠ The page has its figures but no chart. {why}", "⚠ 页面只有数据表，没有图表。{why}")
LEFT_OUT = "The page does not show these keys of data: {keys}. If they matter, give their values in your reply."
NOT_WORDS = {"kind", "type", "language"}


class Shelf:
    def __init__(self, office: Office, echarts: ECharts, base_url: str | None, days: float) -> None:
        self._store, self._clock, self._people, self._redact = office.store, office.clock, office.people, office.redact
        self._echarts, self._base_url, self._days = echarts, base_url, days

    def publish(self, turn: Turn, page: Page, distilled: bool = False) -> Result:
        """The result that gives the person the page. It is safe to run again for the same call."""
        warning = self._fetch_echarts(turn) if page.charts else ""
        keys = ", ".join(dict.fromkeys(key for part in page.parts for key in part.left_out))
        notes = f"{warning} {LEFT_OUT.format(keys=shorten(keys, 200)) if keys else ''}".strip()
        page_id, now = secrets.token_hex(16), self._clock.now()
        stem = re.sub(r"\W+", "-", self._redact(page.title)).strip("-")[:40] or "page"
        file = "" if self._base_url else f"pages/{secrets.token_hex(4)}.html"
        self._store.run(
            "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (call_id) DO NOTHING",
            *(page_id, turn.call_id, turn.person.id, _reworded(to_json(page), self._redact)),
            *(distilled, file, now, now + self._days * DAY),
        )
        [row] = self._store.all("SELECT * FROM pages WHERE call_id = ?", turn.call_id)
        if row["file"]:
            self._write_file(row)
            attachments = [Attachment("file", f"{stem}.html", row["file"])]
            return Result(f"The page was sent as a file. {notes}".strip(), warning, ("sent",), attachments=attachments)
        url, title = f"{(self._base_url or '').rstrip('/')}/{row['id']}", _inert(shorten(page.title, 80))
        link = LINK(turn.language, title=title, url=url, until=turn.person.day(row["expires_at"]))
        told = f"The page is ready, and its link is added to your reply: write no link yourself. {notes}"
        return Result(told.strip(), f"{link}\n{warning}".strip(), ("sent",))

    def open(self, page_id: str) -> tuple[bytes, str] | None:
        """The HTML and its content security policy."""
        row = self._store.one("SELECT * FROM pages WHERE id = ? AND expires_at > ?", page_id, self._clock.now())
        return self._draw(row) if row else None

    def expire(self) -> None:
        for row in self._store.all("SELECT id, person, file FROM pages WHERE expires_at <= ?", self._clock.now()):
            self._delete(row)

    def erase(self, person: Person, rewrite: Callable[[str], str]) -> None:
        for row in self._store.all("SELECT * FROM pages WHERE person = ?", person.id):
            if row["distilled"]:
                self._delete(row)
            elif (page := _reworded(row["page"], rewrite)) != row["page"]:
                self._store.update("pages", row["id"], page=page)
                if row["file"]:
                    self._write_file(*self._store.all("SELECT * FROM pages WHERE id = ?", row["id"]))

    def _fetch_echarts(self, turn: Turn) -> str:
        """A page without its chart is better than none. Returns the warning to go with it."""
        try:
            self._echarts.fetch(turn.cancel)
        except OfficeError as error:
            return NO_CHART(turn.language, why=error if turn.person.role == "owner" else "").strip()
        return ""

    def _draw(self, row: Row) -> tuple[bytes, str]:
        page = msgspec.json.decode(row["page"], type=Page)
        footer = MADE(page.language, day=self._people.get(row["person"]).day(row["created_at"]))
        return draw(page, footer, self._echarts.at_hand() if page.charts else b"")

    def _write_file(self, row: Row) -> None:
        write_atomically(self._people.get(row["person"]).workspace.resolve(row["file"]), self._draw(row)[0])

    def _delete(self, row: Row) -> None:
        if row["file"]:
            with suppress(OfficeError, FileNotFoundError):
                folder, _, name = row["file"].partition("/")  # a link put in the file's place goes, not its target
                (self._people.get(row["person"]).workspace.resolve(folder) / name).unlink()
        self._store.run("DELETE FROM pages WHERE id = ?", row["id"])


def _reworded(page: str, rewrite: Callable[[str], str]) -> str:
    return to_json(rewritten(msgspec.json.decode(page), rewrite, NOT_WORDS))


def _inert(text: str) -> str:
    """For a message, which is Markdown."""
    return re.sub(r"([\\`*_\[\]<>#~|])", r"\\\1", text)
