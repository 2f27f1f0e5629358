"""A person's own words: what they wrote in their chats, and their side of chat that was imported."""

from dataclasses import dataclass
from datetime import datetime

from office.chat.people import Person
from office.core.clock import DAY
from office.core.store import to_json
from office.daemon import Office

MAX_MESSAGES, MAX_CHARACTERS = 3000, 500
"""The newest messages are read, and the start of each: a long one is mostly pasted, not the person's own words."""
ONESELF = {"", "user", "human", "me", "owner", "我", "用户"}

_IMPORTED = "memories WHERE person = ?1 AND kind = 'message' AND session IS NULL AND own"
_WORDS = (
    "SELECT time, messages.id AS id, substr(text, 1, ?2) AS text FROM sessions JOIN turns ON session = sessions.id"
    " JOIN messages ON turn = turns.id WHERE person = ?1 AND source = 'person' AND time > ?3"
    f" UNION ALL SELECT time, id, substr(text, 1, ?2) FROM {_IMPORTED} AND time > ?3 AND time <= ?4"
    " AND speaker IN (SELECT value FROM json_each(?5)) ORDER BY time DESC, id DESC LIMIT ?6"
)


@dataclass(frozen=True)
class Said:
    at: datetime
    text: str


def own_words(office: Office, person: Person, days: int, name: str = "") -> list[Said]:
    """Oldest first. `name` is what imported chat calls the person."""
    now, (own, _) = office.clock.now(), speakers(office, person, name)
    with office.store.reader() as db:
        rows = db.execute(_WORDS, (person.id, MAX_CHARACTERS, now - days * DAY, now, to_json(own), MAX_MESSAGES))
        said = [Said(person.local(row["time"]), office.redact(row["text"])) for row in rows]
    return said[::-1]


def speakers(office: Office, person: Person, name: str = "") -> tuple[list[str], list[str]]:
    """Those of imported chat who are the person, and the others, whose plans must not pass for the person's."""
    with office.store.reader() as db:
        everyone = [row[0] for row in db.execute(f"SELECT DISTINCT speaker FROM {_IMPORTED} ORDER BY 1", [person.id])]
        known = [row[0] for row in db.execute("SELECT name FROM chats WHERE person = ?", [person.id])]
    names = ONESELF | {written.strip().casefold() for written in [name, *known]}
    own = [speaker for speaker in everyone if speaker.casefold() in names or len(everyone) == 1]
    return own, [speaker for speaker in everyone if speaker not in own]
