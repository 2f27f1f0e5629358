"""Self-repair: once a day, a custom tool that keeps failing gets a fix drafted, tried and offered to the owner."""

from collections.abc import Iterator

import msgspec

from office.chat.people import OWNER, Person, channel_of
from office.chat.turn import Outcome, Turn
from office.core.clock import DAY
from office.core.health import Finding
from office.core.marks import MAP_FILE
from office.core.messages import Message, ToolCall, event
from office.core.store import Row, to_json
from office.core.text import shorten
from office.core.words import Language, Phrase
from office.daemon import Office
from office.toolkit.breaker import FAILURES, TRIED
from office.toolkit.custom.shelf import Shelf, Version
from office.toolkit.runner import OUTSIDE_TEXT

ORIGIN = "repair"
REST = 7 * DAY
"""Between two tries at one version, and the second also needs a new failure."""
UNSEEN = "unseen-repairs"
"""The turns whose offer expired. The daily check runs at night, so each is made again when the owner next writes."""

TASK = (
    "[Your custom tool {name} has failed {count} times in a row. Below are the map of your files and its code. "
    "Find the cause, and call create_tool with the name {name}, the whole corrected code, network={network}, "
    "secrets={secrets} and the failing arguments as example. If the code is not the cause, say briefly what is.]"
    "\n{outside}\n{failures}"
)

FAILING = Phrase("My tool {name} has failed {count} times in a row.", "我的工具 {name} 已连续失败 {count} 次。")
HAS_FIX = Phrase(
    "My tool {name} keeps failing, so I have drafted a fix.", "我的工具 {name} 一直出错，我起草了一个修复。"
)
NO_FIX = Phrase("My tool {name} keeps failing, and I have no fix for it.", "我的工具 {name} 一直出错，我没能修好它。")
FIX_OR_REMOVE = Phrase("Ask me to fix it or to remove it.", "可以让我修复或删除它。")
ALTERED = Phrase("{path} was changed after you approved it, so it is not run.", "{path} 在批准之后被改动过，不会运行。")
RESTORE = Phrase(
    "Delete the file to get the approved code back. To change the tool, give me the new code.",
    "删除该文件即可恢复已批准的代码。如需修改工具，请把新代码发给我。",
)


class Repairs:
    def __init__(self, office: Office, shelf: Shelf) -> None:
        self._office, self._shelf = office, shelf

    def plug(self) -> None:
        office = self._office
        office.chores.daily("repair-tools", self._start_due)
        office.checks.append(self._check)
        office.turns.shortcuts[ORIGIN] = self._installed
        office.turns.endings[ORIGIN] = self._ended
        office.inbox.listeners.append(lambda person, message: self._offer_again(person, message.chat))

    def _failures(self, version: Version) -> list[Row]:
        """Its last calls, newest first, if all of them failed. Arguments that its schema refused are not its fault."""
        rows = self._office.store.all(
            "SELECT calls.*, text FROM calls JOIN messages ON messages.turn = calls.turn AND call_id = calls.id"
            f" WHERE tool = ? AND calls.time >= ? AND {TRIED}"
            " AND text NOT LIKE 'Error: Bad arguments%' ORDER BY calls.rowid DESC LIMIT ?",
            *(version.code.name, version.created_at, FAILURES),
        )
        return rows if sum(row["state"] != "ok" for row in rows) == FAILURES else []

    def _check(self, language: Language) -> Iterator[Finding]:
        for name, version in self._shelf.current().items():
            if self._shelf.is_altered(version):
                yield Finding(f"tool:{name}", "failure", ALTERED(language, path=version.path), RESTORE(language))
            elif self._failures(version):
                text = FAILING(language, name=name, count=FAILURES)
                yield Finding(f"tool:{name}", "warning", text, FIX_OR_REMOVE(language))

    def _start_due(self) -> None:
        store, now = self._office.store, self._office.clock.now()
        self._shelf.update_map()
        for version in self._shelf.current().values():
            tried = store.value("SELECT repair_tried_at FROM custom_tools WHERE id = ?", version.id) or 0
            failures = [] if now - tried < REST or self._shelf.is_altered(version) else self._failures(version)
            if failures and failures[0]["time"] > tried:
                with store.transaction():
                    store.update("custom_tools", version.id, repair_tried_at=now)
                    self._draft(version, failures)

    def _draft(self, version: Version, failures: list[Row]) -> None:
        code = version.code
        task = TASK.format(
            name=code.name,
            count=FAILURES,
            network=to_json(code.network),
            secrets=to_json(code.secrets),
            outside=OUTSIDE_TEXT,
            failures="\n".join(dict.fromkeys(map(self._described, failures))),
        )
        calls = [ToolCall("read_file", {"path": MAP_FILE}), ToolCall("list_custom_tools", {"name": code.name})]
        office = self._office
        chat = next(chat for chat in office.people.chats(OWNER) if channel_of(chat) in office.outbox.channels)
        office.toolbox.load(self._start(chat, str(version.id), task, calls), "create_tool")

    def _described(self, failure: Row) -> str:
        calls = self._office.turns.get(failure["turn"]).journal.calls()
        arguments = next((call.arguments for call in calls if call.id == failure["id"]), {})
        return f"Arguments: {shorten(to_json(arguments), 500)}\n{shorten(failure['text'], 800)}"

    def _start(self, chat: str, ref: str, task: str, calls: list[ToolCall]) -> Turn:
        """An error can quote what a stranger wrote, so the turn counts as having read outside text."""
        office = self._office
        opening = event(task), Message("assistant", "", "event", calls)
        session = office.sessions.scratch(OWNER, chat)
        turn = office.turns.get(office.turns.start(session, *opening, origin=ORIGIN, ref=ref, profile="diagnostic"))
        turn.journal.mark_read_outside()
        return turn

    def _repaired(self, turn: Turn) -> Version | None:
        """The version that a turn is about, unless it has been replaced or removed since."""
        version_id = int(turn.ref.removesuffix(" again"))
        return next((version for version in self._shelf.current().values() if version.id == version_id), None)

    def _installed(self, turn: Turn) -> Outcome | None:
        if self._repaired(turn):
            return None
        receipts = "\n".join(turn.journal.receipts())
        return Outcome("answered", receipts, message=Message("assistant", receipts or "Not needed.", "event"))

    def _ended(self, turn: Turn, outcome: Outcome) -> str:
        store, version = self._office.store, self._repaired(turn)
        if outcome.cause == "expired" and not turn.ref.endswith(" again"):
            store.put(UNSEEN, [*store.get(UNSEEN, []), turn.id])
        if version is None or outcome.kind == "stopped":
            return outcome.text
        opening = HAS_FIX if outcome.kind == "waiting" else NO_FIX
        return f"{opening(turn.language, name=version.code.name)}\n{outcome.text}"

    def _offer_again(self, person: Person, chat: str) -> None:
        store = self._office.store
        if person.id != OWNER or not (unseen := store.get(UNSEEN)):
            return
        store.put(UNSEEN, None)
        for turn_id in unseen:
            offer = store.one("SELECT tool, arguments FROM approvals WHERE turn = ?", turn_id)
            if offer and self._repaired(turn := self._office.turns.get(turn_id)):
                call = ToolCall(offer["tool"], msgspec.json.decode(offer["arguments"]))
                self._start(chat, f"{turn.ref} again", "[The fix is offered again.]", [call])
