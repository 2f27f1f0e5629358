"""The first conversation: the assistant introduces itself, and learns who it is talking to."""

from office.chat.turn import CHAT, Turn
from office.core.errors import OfficeError
from office.core.messages import Message
from office.core.words import Phrase
from office.core.workspace import STARTER
from office.daemon import Office

TURNS = 4
"""It asks once, listens for this many turns, and then lets the matter rest."""

ASK = (
    "[This is a new user. First do what they ask, if anything. "
    "Then add who you are, and ask for their name, city and language.]"
)
LISTEN = "[If the user gives their name, city or language here, call write_file with path USER.md to keep them.]"
WHO_I_AM = Phrase("I am your personal assistant.", "我是你的个人助理。")
QUESTIONS = {
    Phrase("Name:", "名字："): Phrase(" What is your name?", "怎么称呼你？"),
    Phrase("City:", "城市："): Phrase(" Which city are you in?", "你在哪个城市？"),
    Phrase("Language:", "语言："): Phrase(" Which language do you prefer?", "习惯用哪种语言？"),
}
"""By the label under which a small model keeps each answer."""


def plug(office: Office) -> None:
    def turns_left(turn: Turn) -> int:
        if turn.origin != CHAT or turn.profile != "default":
            return 0
        earlier = office.store.all(
            "SELECT 1 FROM sessions JOIN turns ON session = sessions.id"
            " WHERE person = ? AND NOT scratch AND origin = ? AND state = 'answered' LIMIT ?",
            *(turn.person.id, CHAT, TURNS),
        )
        return TURNS - len(earlier)

    def rider(turn: Turn, history: list[Message]) -> str:
        if not (left := turns_left(turn)) or _is_known(turn):
            return ""
        return ASK if left == TURNS else LISTEN

    office.prompt.riders.append(rider)
    office.prompt.asides |= {ASK: _introduction, LISTEN: lambda turn: ""}
    office.prompt.choices["newcomer"] = lambda turn, _: [turn.person.id] if turns_left(turn) else []
    office.prompt.choices["stranger"] = lambda turn, history: [turn.person.id] if rider(turn, history) else []


def _introduction(turn: Turn) -> str:
    """What the first message told it is not asked for."""
    kept = "\n".join(
        str(call.arguments.get("content"))
        for message in turn.journal.messages()
        for call in message.calls
        if call.arguments.get("path") == "USER.md"
    )
    asked = [ask for label, ask in QUESTIONS.items() if label("en") not in kept and label("zh") not in kept]
    return "".join(words(turn.language) for words in [WHO_I_AM, *asked])


def _is_known(turn: Turn) -> bool:
    starter = (STARTER / "USER.md").read_bytes()
    try:
        return turn.workspace.read("USER.md", len(starter)) != starter
    except FileNotFoundError:
        return False
    except (OSError, OfficeError):  # longer than the starter, or not a plain file
        return True
