"""The console's chat: a direct channel, and its past as the store has it, with tool calls, files and approvals."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from office.channels.direct import Direct
from office.chat.live import Progress
from office.chat.people import OWNER
from office.console.prose import to_tree
from office.console.routes import Text, route
from office.core.messages import ToolCall, attachments_in
from office.core.store import Row, to_json
from office.daemon import Office
from office.media.files import chunks, existing
from office.web.server import Response

RESULT_SHOWN = 2000

Entry = dict[str, Any]


class _Latest(Struct):
    limit: Annotated[int, Meta(ge=1, le=10_000)] = 60


class _File(Struct):
    path: Text


def plug(office: Office) -> None:
    channel = Direct(office, "console", _present)
    office.outbox.add_channel(channel)
    chat = Chat(office, channel.chat)
    route(office, "GET", "history", _Latest, chat.history)
    route(office, "POST", "file", _File, chat.file)


class Chat:
    def __init__(self, office: Office, chat: str) -> None:
        self._office, self._store, self._chat = office, office.store, chat

    def history(self, asked: _Latest) -> object:
        """The latest entries, oldest first."""
        count = asked.limit + 1
        with self._store.locked():
            entries = [*self._heard(count), *self._calls(count), *self._said(count)]
            turns = [turn for turn in self._office.turns.unfinished() if turn.chat == self._chat]
            busy = any(not turn.background for turn in turns) or bool(self._office.inbox.waiting(OWNER, self._chat))
        entries.sort(key=lambda entry: entry["time"])
        pages = self._pages()
        shown = [_dressed(entry, pages) for entry in entries[-asked.limit :]]
        return {"entries": shown, "more": len(entries) > asked.limit, "busy": busy}

    def file(self, asked: _File) -> Response:
        """Never under its own type: a page among the files must not run beside the token."""
        path = existing(self._office.people.get(OWNER).workspace, asked.path)
        headers = {"Content-Type": "application/octet-stream", "Content-Length": str(path.stat().st_size)}
        return Response(200, chunks(path), headers)

    def _pages(self) -> dict[str, str]:
        """The id under which the daemon serves each page that was sent as a file, by that file's path."""
        fresh = "SELECT file, id FROM pages WHERE person = ? AND expires_at > ?"
        return {row["file"]: row["id"] for row in self._store.all(fresh, OWNER, self._office.clock.now())}

    def _heard(self, count: int) -> list[Entry]:
        rows = self._store.all(
            "SELECT 'user' AS role, 'i' || id AS id, received_at AS time, text, attachments FROM inbox"
            " WHERE chat = ? ORDER BY inbox.id DESC LIMIT ?",
            *(self._chat, count),
        )
        return [dict(row) for row in reversed(rows)]

    def _said(self, count: int) -> list[Entry]:
        rows = self._store.all(
            "SELECT 'assistant' AS role, public_id AS id, created_at AS time, kind, text, attachments,"
            " (SELECT turn FROM inbox WHERE chat = ?1 AND platform_id = json_extract(answers, '$[0]')) AS turn"
            " FROM outbox WHERE ?1 IN (chat, moved_from) ORDER BY outbox.id DESC LIMIT ?2",
            *(self._chat, count),
        )
        questions = self._questions()
        return [dict(row) | {"approval": questions.get(row["id"])} for row in reversed(rows)]

    def _questions(self) -> dict[str, str]:
        """Each open approval's code, by the message that asked: the first to hold it, as no model knew it before."""
        rows = self._store.all(
            "SELECT (SELECT public_id FROM outbox WHERE ? IN (chat, moved_from) AND created_at >= turns.created_at"
            " AND instr(text, '/approve ' || approvals.id) ORDER BY outbox.id LIMIT 1), approvals.id"
            " FROM approvals JOIN turns ON turns.id = turn WHERE approvals.state = 'pending' AND expires_at > ?",
            *(self._chat, self._office.clock.now()),
        )
        return {row[0]: row[1] for row in rows}

    def _calls(self, count: int) -> list[Entry]:
        rows = self._store.all(
            "SELECT turn, time, calls FROM messages WHERE calls != '[]' AND turn IN (SELECT turns.id FROM turns"
            " JOIN sessions ON sessions.id = session WHERE chat = ? AND NOT scratch) ORDER BY id DESC LIMIT ?",
            *(self._chat, count),
        )
        return [
            self._call(row, call)
            for row in reversed(rows)
            for call in msgspec.json.decode(row["calls"], type=list[ToolCall])
        ]

    def _call(self, row: Row, call: ToolCall) -> Entry:
        result = "SELECT substr(text, 1, ?) FROM messages WHERE turn = ? AND call_id = ?"
        return {
            "role": "tool",
            "id": call.id,
            "time": row["time"],
            "name": self._office.redact(call.name),
            "arguments": self._office.redact.in_json(to_json(call.arguments)),
            "state": self._store.value("SELECT state FROM calls WHERE id = ?", call.id) or "started",
            "result": self._store.value(result, RESULT_SHOWN, row["turn"], call.id),
        }


def _dressed(entry: Entry, pages: dict[str, str]) -> Entry:
    """Files are set apart, cards put into words, and the assistant's Markdown parsed."""
    from office.channels.sending import in_words

    attachments = attachments_in(entry.pop("attachments", "[]"))
    entry["files"] = [
        {"kind": item.kind, "name": item.name, "path": item.path, "page": pages.get(item.path)}
        for item in attachments
        if item.path
    ]
    if entry["role"] == "assistant":
        cards = [["blockquote", {}, *to_tree(in_words(item))] for item in attachments if not item.path]
        entry["prose"] = to_tree(entry.pop("text")) + cards
    return entry


def _present(progress: Progress) -> object:
    return {"kind": "text", "prose": to_tree(progress.text)} if progress.kind == "text" else progress
