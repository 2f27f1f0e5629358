"""How a stranger, or a group, gets in: one notice with a code, which the owner accepts with /pair."""

from collections.abc import Callable

from office.channels.base import Incoming
from office.chat.commands import Asked, Command, Commands
from office.chat.outbox import Outbox
from office.chat.people import GROUP, OWNER, People, Person
from office.core.clock import DAY, MINUTE, Clock
from office.core.store import Store
from office.core.text import new_code, shorten
from office.core.words import Phrase

CODE_LIFETIME = 7 * DAY
OWNER_CODE = "owner-code"
OWNER_CODE_LIFETIME = 30 * MINUTE
MAX_PENDING = 500
"""Beyond this many open codes a stranger gets no notice, so that a flood cannot make the agent send one each."""

NOTICE = Phrase(
    "I am a private assistant, and cannot answer here yet. To let you in, my owner can send me: /pair {code}",
    "我是私人助理，暂时不能在这里回复。如需开通，请让我的主人给我发送：/pair {code}",
)
WELCOME = Phrase("You are in. Write to me, or see /help.", "已开通，直接给我发消息吧，/help 可查看命令。")
PAIRED = Phrase("Paired {who}. /unpair {id} undoes it.", "已开通 {who}。发送 /unpair {id} 可撤销。")
NO_CODE = Phrase(
    "No one is waiting under that code. /people shows who is.", "没有人在用这个配对码等待。/people 可查看名单。"
)
UNPAIRED = Phrase("Unpaired {id}. Their files and memory are kept.", "已撤销 {id}，其文件和记忆仍保留。")
CONFIGURED = Phrase(
    "{id} is let in by the config. Remove it there, and restart.", "{id} 写在配置文件里，请从配置中删除后重启。"
)
NOT_PAIRED = Phrase("{id} is not paired. /people shows who is.", "{id} 尚未开通。/people 可查看名单。")
ROLES = {"owner": Phrase("owner", "主人"), "member": Phrase("member", "成员"), "group": Phrase("group", "群聊")}
WAITING = Phrase("waiting: /pair {code}", "等待开通：/pair {code}")


class Pairing:
    def __init__(self, store: Store, clock: Clock, people: People, outbox: Outbox, commands: Commands) -> None:
        self.listeners: list[Callable[[Person], object]] = []
        """Told of whoever /pair lets in, inside its transaction."""
        self._store, self._clock, self._people, self._outbox = store, clock, people, outbox
        commands.add(
            Command(
                "pair", Phrase("let a person or a group in", "开通一个人或群"), self._pair, "CODE", owner_only=True
            ),
            Command("unpair", Phrase("shut them out again", "撤销开通"), self._unpair, "ID", owner_only=True),
            Command(
                "people", Phrase("who is in, and who is waiting", "已开通和等待中的人"), self._list, owner_only=True
            ),
        )

    def notify(self, person_id: str, message: Incoming) -> None:
        """Nothing that the stranger wrote is kept, but for their name."""
        with self._store.transaction():
            if self._claims_ownership(message):
                return
            self._expire()
            known = self._store.value("SELECT 1 FROM pairings WHERE id = ?", person_id)
            if known or self._store.value("SELECT count(*) FROM pairings WHERE paired_at IS NULL") >= MAX_PENDING:
                return
            code, name = new_code(), "" if message.group else shorten(message.sender_name, 40)
            self._store.insert(
                "pairings", id=person_id, code=code, chat=message.chat, name=name, asked_at=self._clock.now()
            )
            self._outbox.send(person_id, message.chat, NOTICE(self._people.get(OWNER).language, code=code))

    def invite_owner(self) -> str:
        """A code that makes the one stranger who sends it the owner."""
        code = new_code(10)
        self._store.put(OWNER_CODE, [code, self._clock.now() + OWNER_CODE_LIFETIME])
        return code

    def is_inviting(self) -> bool:
        return bool(self._store.get(OWNER_CODE, ["", 0])[1] > self._clock.now())

    def _claims_ownership(self, message: Incoming) -> bool:
        if (
            message.group
            or not self.is_inviting()
            or self._store.get(OWNER_CODE)[0] not in message.text.upper().split()[:2]
        ):
            return False
        self._store.put(OWNER_CODE, None)
        self._store.run("DELETE FROM pairings WHERE id = ?", message.sender)
        self._people.set_paired_owner(message.sender, True)
        self._people.hear(OWNER, message)
        self._outbox.send(OWNER, message.chat, WELCOME(self._people.get(OWNER).language))
        return True

    def _expire(self) -> None:
        self._store.run(
            "DELETE FROM pairings WHERE paired_at IS NULL AND asked_at < ?", self._clock.now() - CODE_LIFETIME
        )

    def _pair(self, asked: Asked) -> str:
        self._expire()
        row = self._store.one("SELECT * FROM pairings WHERE code = ? AND paired_at IS NULL", asked.argument.upper())
        if row is None:
            return NO_CODE(asked.language)
        self._store.update("pairings", row["id"], paired_at=self._clock.now())
        self._outbox.send(row["id"], row["chat"], WELCOME(asked.language))
        for chat in {row["chat"], *self._people.chats(row["id"])}:
            self._outbox.release(chat)
        for listener in self.listeners:
            listener(self._people.get(row["id"]))
        return PAIRED(asked.language, who=_label(row["id"], row["name"]), id=row["id"])

    def _unpair(self, asked: Asked) -> str:
        if asked.argument in self._people.paired_owners:
            self._people.set_paired_owner(asked.argument, False)
            return UNPAIRED(asked.language, id=asked.argument)
        ids = (asked.argument, GROUP + asked.argument)
        if self._people.is_owner(asked.argument) or any(map(self._people.is_configured, ids)):
            return CONFIGURED(asked.language, id=asked.argument)
        found = self._store.run("DELETE FROM pairings WHERE id IN (?, ?) AND paired_at IS NOT NULL", *ids)
        return (UNPAIRED if found else NOT_PAIRED)(asked.language, id=asked.argument)

    def _list(self, asked: Asked) -> str:
        self._expire()
        pairings = {row["id"]: row for row in self._store.all("SELECT * FROM pairings ORDER BY asked_at DESC LIMIT 50")}
        names = {row["person"]: row["name"] for row in self._store.all("SELECT person, name FROM chats")}
        names.pop(OWNER, None)
        addresses = ", ".join(_label(chat, "") for chat in self._people.chats(OWNER))
        lines = [f"- {addresses}: {ROLES['owner'](asked.language)}"]
        for person_id in dict.fromkeys([*names, *pairings]):
            person, pairing = self._people.get(person_id), pairings.get(person_id)
            label = _label(person_id, pairing["name"] if pairing else names.get(person_id, ""))
            if self._people.is_admitted(person_id):
                lines.append(f"- {label}: {ROLES[person.role](asked.language)}")
            elif pairing:
                lines.append(f"- {label}, {WAITING(asked.language, code=pairing['code'])}")
        return "\n".join(lines)


def _label(person_id: str, name: str) -> str:
    """A stranger chose the name and perhaps the id, so both are shown as code, where Markdown does nothing."""
    parts = [person_id] if person_id.startswith(GROUP) or not name else [name, person_id]
    return " ".join(f"`{part.replace('`', '')}`" for part in parts)
