"""What the operator can do to tenants. Each act only changes the table, so it also works while the router is down."""

import re
from collections.abc import Callable

from office.chat.commands import Asked, Command
from office.chat.controls import RETRYING
from office.chat.people import GROUP, OWNER, Person
from office.core.clock import MINUTE
from office.core.errors import UsageError
from office.core.text import new_code
from office.core.words import Phrase
from office.daemon import Desk
from office.tenants.keeper import REJECTED
from office.tenants.roster import Roster, Tenant

CODE_LIFETIME = 10 * MINUTE

ACTS = {
    "admit": Phrase("let a person or a group in, or back in", "开通或恢复一个人或群"),
    "suspend": Phrase("stop a tenant until it is admitted again", "停用租户，直到再次开通"),
    "restart": Phrase("stop a tenant and start it again", "重启租户"),
    "remove": Phrase("remove a tenant's container, and keep its data", "移除租户的容器，保留数据"),
    "erase": Phrase("remove a tenant and all of its data; asks first", "移除租户及其全部数据，需要确认"),
}
HELP = Phrase(
    "For the operator:\n- /tenants: every tenant, and its usage\n{acts}\n- /pair CODE, /unpair ID, /people, /retry",
    "管理员命令：\n- /tenants：所有租户及用量\n{acts}\n- /pair CODE、/unpair ID、/people、/retry",
)
SUMMARY = Phrase("{count} of {limit:tenant|tenants}, {awake} awake.", "租户 {count} / {limit} 个，{awake} 个运行中。")
LINE = Phrase(
    "- `{person}`: {state}. Today {tokens:,} tokens and {calls:other call|other calls}; "
    "in 30 days {month:,} tokens. ({id})",
    "- `{person}`：{state}。今天 {tokens:,} token、其他调用 {calls:,} 次；30 天共 {month:,} token。（{id}）",
)
STATES = {
    "awake": Phrase("awake", "运行中"),
    "asleep": Phrase("asleep", "休眠"),
    "starting": Phrase("waiting to start", "等待启动"),
    "unpaired": Phrase("unpaired", "已撤销"),
    "suspended": Phrase("suspended", "已停用"),
    "removing": Phrase("being removed", "移除中"),
    "removed": Phrase("removed, with its data kept", "已移除，数据保留"),
    "erasing": Phrase("being erased", "清除中"),
}
NO_TENANT = Phrase(
    "There is no tenant `{who}`. The list of tenants has their ids.", "没有租户 `{who}`，请查看租户列表。"
)
NOT_AN_ID = Phrase(
    "`{who}` is not an id. Write channel:sender, such as telegram:5550001, or group:channel:chat.",
    "`{who}` 不是有效的 ID。请写成 渠道:用户，如 telegram:5550001，或 group:渠道:群。",
)
NOT_NOW = Phrase("That cannot be done: `{who}` is {state}.", "无法执行：`{who}` 的状态是{state}。")
NO_ROOM = Phrase(
    "The limit of {limit:tenant|tenants} is reached. Remove one, or raise tenants.limit.",
    "租户已达 {limit} 个。请移除一个，或调高 tenants.limit。",
)
ADMITTED = Phrase(
    "Admitted `{who}`. They are answered from their next message on.", "已开通 `{who}`，下一条消息起生效。"
)
SUSPENDED = Phrase(
    "Suspended `{who}`. Their reminders wait until you admit them.", "已停用 `{who}`，其提醒会等到重新开通。"
)
RESTARTING = Phrase("Restarting `{who}`.", "正在重启 `{who}`。")
REMOVING = Phrase(
    "Removing `{who}`. Their data is kept until you erase it.", "正在移除 `{who}`，数据会保留到你清除为止。"
)
CONFIRM = Phrase(
    "This deletes the memory, files and reminders of `{who}` for good. To go ahead, within {minutes} minutes: "
    "{command} erase {who} {code}",
    "这会永久删除 `{who}` 的记忆、文件和提醒。如要继续，请在 {minutes} 分钟内执行：{command} erase {who} {code}",
)
ERASING = Phrase("Erasing `{who}` and all of their data.", "正在清除 `{who}` 及其全部数据。")


class Operator:
    def __init__(self, desk: Desk, roster: Roster, changed: Callable[[], object]) -> None:
        self._desk, self._store, self._roster = desk, desk.store, roster
        self._language, self._changed = desk.settings.language, changed

    def command(self) -> Command:
        about = Phrase("list and manage tenants", "查看和管理租户")
        return Command("tenants", about, self._asked, "[ACT ID]", owner_only=True)

    def own_answer(self, text: str) -> str:
        """The router's own answer to a command that the operator's tenant answers too. Otherwise empty."""
        if text == "/retry" and (count := self._desk.outbox.retry_failed()):
            return RETRYING(self._language, count=count)
        return self._help() if text == "/help" else ""

    def _help(self) -> str:
        acts = "\n".join(f"- /tenants {name} ID: {about(self._language)}" for name, about in ACTS.items())
        return HELP(self._language, acts=acts)

    def listing(self) -> str:
        tenants = self._roster.all()
        count, awake = sum(tenant.keeps_place for tenant in tenants), sum(tenant.awake for tenant in tenants)
        summary = SUMMARY(self._language, count=count, limit=self._roster.limit, awake=awake)
        return "\n".join([summary, *map(self._line, tenants)])

    def act(self, name: str, who: str, code: str = "", command: str = "/tenants") -> str:
        """`command` is how the operator addresses the router. Raises UsageError."""
        with self._store.transaction():
            self._changed()
            if name == "admit":
                return self._admit(who)
            if (tenant := self._find(who)) is None:
                raise UsageError(NO_TENANT(self._language, who=who))
            if name == "erase":
                return self._erase(tenant, code, command)
            if not (self._roster.may_run(tenant) if name == "restart" else tenant.keeps_place):
                raise UsageError(NOT_NOW(self._language, who=tenant.person, state=self._state(tenant)))
            if name == "restart":
                self._roster.update(tenant, revive=True)
                self._store.put(REJECTED, None)
                return RESTARTING(self._language, who=tenant.person)
            self._roster.update(tenant, state="suspended" if name == "suspend" else "removing")
            return (SUSPENDED if name == "suspend" else REMOVING)(self._language, who=tenant.person)

    def paired(self, person: Person) -> None:
        """/pair also lets a suspended or removed tenant back in. Raises UsageError, which undoes the pairing."""
        if (tenant := self._roster.find("person", person.id)) and tenant.state != "erasing":
            self.act("admit", tenant.id)

    def _asked(self, asked: Asked) -> str:
        match asked.argument.split():
            case [] | ["list" | "usage"]:
                return self.listing()
            case [name, who, *code] if name.lower() in ACTS and len(code) <= 1:
                answer = self.act(name.lower(), who.strip("`"), *code)
                self._desk.outbox.release()  # what was withheld from somebody who is now let in
                return answer
        return self._help()

    def _admit(self, who: str) -> str:
        tenant = self._find(who)
        person_id = tenant.person if tenant else OWNER if self._desk.people.is_owner(who) else who
        if not tenant and person_id != OWNER and not re.fullmatch(rf"({GROUP})?(?!{GROUP})[a-z_]+:[^\s*]+", person_id):
            raise UsageError(NOT_AN_ID(self._language, who=who))
        if tenant and tenant.state == "erasing":
            raise UsageError(NOT_NOW(self._language, who=person_id, state=self._state(tenant)))
        if not (tenant and tenant.keeps_place) and self._roster.is_full():
            raise UsageError(NO_ROOM(self._language, limit=self._roster.limit))
        if tenant:
            self._roster.update(tenant, state="active")
        if not self._desk.people.is_admitted(person_id):
            self._store.run(
                "INSERT INTO pairings VALUES (?1, ?1, ?2, '', ?3, ?3) ON CONFLICT (id) DO UPDATE SET paired_at = ?3",
                *(person_id, person_id.removeprefix(GROUP), self._desk.clock.now()),
            )
        return ADMITTED(self._language, who=person_id)

    def _erase(self, tenant: Tenant, code: str, command: str) -> str:
        key, now = f"erase:{tenant.id}", self._desk.clock.now()
        expected, until = self._store.get(key, ["", 0])
        if code.upper() != expected or now > until:
            self._store.put(key, [code := new_code(), now + CODE_LIFETIME])
            minutes = CODE_LIFETIME // MINUTE
            return CONFIRM(self._language, who=tenant.person, code=code, command=command, minutes=minutes)
        self._store.put(key, None)
        self._store.run("DELETE FROM pairings WHERE id = ?", tenant.person)
        unanswered = "state IN ('waiting', 'aside', 'fetching') AND person = ?"
        self._store.run(f"UPDATE inbox SET state = 'done', downloads = '[]' WHERE {unanswered}", tenant.person)
        self._roster.update(tenant, state="erasing")
        return ERASING(self._language, who=tenant.person)

    def _find(self, who: str) -> Tenant | None:
        """An operator's address may still have the tenant from when it was a member's, and then means that one."""
        people = [who, GROUP + who, *([OWNER] if self._desk.people.is_owner(who) else [])]
        found = [self._roster.find("id", who), *(self._roster.find("person", person_id) for person_id in people)]
        return next(filter(None, found), None)

    def _state(self, tenant: Tenant) -> str:
        state: str = tenant.state
        if state == "active":
            running = "awake" if tenant.awake else "starting" if tenant.revive else "asleep"
            state = running if self._roster.may_run(tenant) else "unpaired"
        return STATES[state](self._language)

    def _line(self, tenant: Tenant) -> str:
        today, month = self._roster.used(tenant), self._roster.used(tenant, days=30)["tokens"]
        person = tenant.person.replace("`", "")
        return LINE(self._language, person=person, id=tenant.id, state=self._state(tenant), month=month, **today)
