"""The daemon's side of the heartbeat: it says whether it is stuck, and works through `HEARTBEAT.md`."""

from collections.abc import Callable
from hashlib import sha256

from msgspec import Struct, convert

from office.chat import unattended
from office.chat.people import OWNER
from office.chat.turn import Outcome, Turn
from office.core.checklist import open_items, without_finished
from office.core.clock import DAY, MINUTE
from office.core.errors import OfficeError
from office.core.text import count_tokens, decode, shorten
from office.core.words import Phrase
from office.core.workspace import CHECKLIST
from office.daemon import Office
from office.health.settings import HeartbeatSettings
from office.health.stuck import Stuck
from office.web.server import Request, Response, json_response

PATH = "/api/heartbeat"
ORIGIN = "heartbeat"
MAX_CHECKLIST = 64_000
WHOLE_TOKENS = 1000
"""Of a longer file, the model is given only the open items."""
FIRST_GAP, LONGEST_GAP = 30 * MINUTE, DAY
WHY = f"The user's checklist, {CHECKLIST}, has open items. Tick each that is finished, as `- [x]`"
TOLD = "[You have told the user this already. Say it again only if it has changed, or an item asks for it each time."

UNREADABLE = Phrase("I cannot read {name}: {why}", "我无法读取 {name}：{why}")
DID_NOT_RUN = Phrase("I could not work through {name}, and will try again. {why}", "没能处理 {name}，稍后会再试。{why}")
PAUSED = Phrase(
    "I have not heard from you for days, so {name} is paused until you write again.",
    "已经好几天没有收到你的消息，{name} 先暂停，你再发消息就会恢复。",
)

Away = Callable[[str, float], bool]
"""The inactivity guard: whether a person has been silent too long, counted from a time at the earliest."""


class Beat(Struct):
    news: dict[str, str] = {}
    """By id, what the heartbeat could not tell the owner by itself."""


class Answer(Struct):
    stuck: list[str]
    after_crash: bool
    """The daemon before this one did not stop cleanly."""


class _Progress(Struct):
    first_seen: float
    items: str = ""
    started: float = 0
    gap: float = 0
    failed: bool = False


def plug(office: Office, stuck: Stuck, settings: HeartbeatSettings) -> "Checklist":
    checklist = Checklist(office, settings)
    after_crash = office.home.announced() is not None

    def beat(request: Request) -> Response:
        for key, text in request.json(Beat).news.items():
            office.outbox.tell_owner(text, key=f"heartbeat:{key}")
        answer = Answer(stuck.parts(), after_crash)
        stuck.stop_turns()
        checklist.look()
        return json_response(answer)

    office.api("POST", PATH, beat)
    office.turns.endings[ORIGIN] = checklist.end
    office.prompt.riders.append(lambda turn, _: checklist.told() if turn.origin == ORIGIN else "")
    return checklist


class Checklist:
    def __init__(self, office: Office, settings: HeartbeatSettings) -> None:
        self.is_away: Away = lambda person_id, since: False
        self._office, self._settings = office, settings

    def look(self) -> None:
        """Start a turn if there are open items and their gap is over. The gap doubles while they stay the same."""
        office, now = self._office, self._office.clock.now()
        if self._settings.is_quiet(office.people.get(OWNER).local(now).time()):
            return
        if not (items := "\n".join(open_items(checklist := self._read()))):
            return
        with office.store.transaction():
            progress, digest = self._progress(), sha256(items.encode()).hexdigest()
            gap = progress.gap if digest == progress.items else min(progress.gap, FIRST_GAP)
            if 0 <= now - progress.started < gap or any(turn.origin == ORIGIN for turn in office.turns.unfinished()):
                return
            if self.is_away(OWNER, progress.first_seen):
                text = PAUSED(office.settings.language, name=CHECKLIST)
                office.outbox.tell_owner(text, key=f"checklist-paused:{office.people.last_heard(OWNER)}")
                return
            progress.gap = min(gap * 2, LONGEST_GAP) if digest == progress.items else FIRST_GAP
            progress.items, progress.started = digest, now
            office.store.put(ORIGIN, progress)
            session = office.sessions.scratch(OWNER, office.people.chats(OWNER)[0])
            whole = without_finished(checklist)
            opening = unattended.opening(WHY, whole if count_tokens(whole) <= WHOLE_TOKENS else items)
            office.turns.start(session, opening, origin=ORIGIN, profile="scheduler")

    def end(self, turn: Turn, outcome: Outcome) -> str:
        progress, failed = self._progress(), outcome.kind == "failed"
        text = "" if unattended.is_quiet(outcome) else outcome.text
        if failed:
            text = "" if progress.failed else DID_NOT_RUN(turn.language, name=CHECKLIST, why=text)
        progress.failed = failed
        self._office.store.put(ORIGIN, progress)
        unattended.deliver(self._office, turn, text, f"You worked through {CHECKLIST}")
        return ""

    def _progress(self) -> _Progress:
        return convert(self._office.store.get(ORIGIN, {"first_seen": self._office.clock.now()}), _Progress)

    def told(self) -> str:
        """Its latest reports. Each turn starts afresh, and would give the same warning every time."""
        office = self._office
        rows = office.store.all(
            "SELECT time, text FROM sessions JOIN turns ON session = sessions.id JOIN messages ON turn = turns.id"
            " WHERE person = ? AND NOT scratch AND origin = ? AND role = 'assistant' ORDER BY messages.id DESC LIMIT 3",
            *(OWNER, ORIGIN),
        )
        local = office.people.get(OWNER).local
        lines = [f"{local(row['time']):%Y-%m-%d %H:%M}: {shorten(row['text'], 400)}" for row in reversed(rows)]
        return "\n".join([TOLD, *lines]) + "]" if lines else ""

    def _read(self) -> str:
        owner = self._office.people.get(OWNER)
        try:
            return decode(owner.workspace.read(CHECKLIST, MAX_CHECKLIST))
        except FileNotFoundError:
            return ""
        except (OSError, OfficeError, ValueError) as error:
            text = UNREADABLE(owner.language, name=CHECKLIST, why=error)
            self._office.outbox.tell_owner(text, key=f"checklist-unreadable:{error}")
            return ""
