"""Carries messages between the router's inbox and outbox and each tenant's webhook.

A tenant knows a chat or a sender by the router's whole id, so one person can write to it from several platforms.
"""

import time
from contextlib import suppress
from typing import Annotated

import httpx
import msgspec
from msgspec import Meta, Struct

from office.channels.posted import MAX_ATTACHMENTS, MAX_BODY
from office.chat.inbox import MAX_TEXT, UNADDRESSED
from office.chat.live import Progress
from office.chat.outbox import Kind
from office.chat.people import GROUP, Person
from office.core.clock import DAY
from office.core.errors import OfficeError
from office.core.loose_json import Json
from office.core.messages import Attachment, attachments_in
from office.core.store import Row
from office.core.text import shorten
from office.core.words import Phrase
from office.daemon import Desk
from office.tenants.roster import Roster, Tenant
from office.web.client import no_cookies
from office.web.server import HttpError, Request, Response, json_response

MAX_FILE_BYTES = 20 << 20
"""Of one message. As base64 they fit into a webhook's body."""
MAX_UNDELIVERED = 200
MAX_ANSWER = 8 << 20
BATCH = 50

FULL = Phrase(
    "Sorry, there is no room for anyone new at present. I have told the operator; please write again later.",
    "抱歉，目前名额已满。我已告知管理员，请稍后再来。",
)
TURNED_AWAY = Phrase(
    "`{person}` was turned away: the limit is {limit:tenant|tenants}. Remove one, or raise tenants.limit.",
    "`{person}` 未能开通：租户已达 {limit} 个。请移除一个，或调高 tenants.limit。",
)
PAUSED = Phrase(
    "Your assistant has been switched off by the operator, so this message was not passed on.",
    "你的助理已被管理员停用，这条消息没有转交。",
)
LEFT_OUT = Phrase(
    "I could not take `{name}`: the files of one message can have {limit} MB together.",
    "没能接收 `{name}`：一条消息里的文件总共不能超过 {limit} MB。",
)
NOT_TAKEN = Phrase(
    "I could not take in that message. Please send it again, in smaller parts.", "没能接收这条消息，请拆小后重新发送。"
)


class Unreachable(OfficeError):
    pass


class _Reply(Struct):
    id: Annotated[str, Meta(max_length=256)]
    chat: str
    text: Annotated[str, Meta(max_length=10 * MAX_TEXT)] = ""
    attachments: Annotated[list[Json], Meta(max_length=MAX_ATTACHMENTS)] = []
    kind: Kind = "notice"
    answers: list[str] = []


class Relay:
    def __init__(self, desk: Desk, roster: Roster) -> None:
        self._desk, self._store, self._roster = desk, desk.store, roster
        # No connection is kept: one to a container that has stopped would hang.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self._client = httpx.Client(verify=False, trust_env=False, limits=limits, cookies=no_cookies())

    def ask(
        self, tenant: Tenant, method: str, url: str, body: object = None, patience: float = 10
    ) -> tuple[httpx.Response, bytes]:
        """A tenant runs its person's commands, so neither the size nor the speed of its answer is trusted."""
        headers = {"Authorization": f"Bearer {tenant.token}", "Accept-Encoding": "identity"}
        content = None if body is None else msgspec.json.encode(body)
        timeout, deadline = httpx.Timeout(patience, connect=1), time.monotonic() + 2 * patience
        answer = bytearray()
        try:
            with self._client.stream(method, url, headers=headers, content=content, timeout=timeout) as response:
                for chunk in response.iter_raw():
                    answer += chunk
                    if len(answer) > MAX_ANSWER or time.monotonic() > deadline:
                        raise Unreachable("its answer has no end")
        except httpx.HTTPError as error:
            raise Unreachable(f"it does not answer ({type(error).__name__})") from None
        return response, bytes(answer)

    # Inward

    def waiting(self) -> tuple[set[str], float | None]:
        """Who has messages to hand over, and the seconds until more will. It enrols newcomers, or turns them away."""
        bursts, pause = self._desk.inbox.due()
        people = set()
        for burst in bursts:
            tenant = self._roster.find("person", burst.person_id)
            if tenant and tenant.state == "erasing":
                continue  # they start afresh once that is done
            if not (self._roster.may_run(tenant) if tenant else self._desk.people.is_admitted(burst.person_id)):
                self._turn_away(burst.person_id, burst.chat, PAUSED)
            elif tenant is None and self._roster.is_full():
                text = TURNED_AWAY(self._desk.settings.language, person=burst.person_id, limit=self._roster.limit)
                self._desk.outbox.tell_owner(text, key=f"full:{burst.person_id}:{self._roster.day()}")
                self._turn_away(burst.person_id, burst.chat, FULL)
            else:
                if tenant is None:
                    self._roster.enrol(burst.person_id, burst.chat)
                people.add(burst.person_id)
        return people, pause

    def hand_over(self, tenant: Tenant, url: str) -> bool:
        """False if the tenant is flooded. It drops a repeat, so a crash between its 202 and our note is harmless."""
        person = self._desk.people.get(tenant.person)
        for row in self._store.all(
            "SELECT * FROM inbox WHERE state IN ('waiting', 'aside', 'overheard') AND person = ? ORDER BY id LIMIT ?",
            *(person.id, BATCH),
        ):
            response, _ = self.ask(tenant, "POST", url, self._body(person, row), patience=30)
            if response.status_code == 429:
                return False
            if response.status_code not in (202, 400, 413):
                raise Unreachable(f"it answered a message with HTTP {response.status_code}")
            with self._store.transaction():
                self._store.update("inbox", row["id"], state="done")
                if row["state"] == "waiting" and response.is_error:
                    self._desk.outbox.send(person.id, row["chat"], NOT_TAKEN(person.language))
                elif row["state"] == "waiting" and not self._desk.commands.knows(row["text"]):
                    self._desk.live.publish(Progress(row["chat"], "started"))
        return True

    def settled(self, tenant: Tenant) -> None:
        """Ends the typing sign."""
        for chat in self._desk.people.chats(tenant.person):
            self._desk.live.publish(Progress(chat, "ended"))

    def tell_waiting(self, tenant: Tenant, phrase: Phrase) -> None:
        """Once for each wait."""
        sql = "SELECT chat, min(id) FROM inbox WHERE state = 'waiting' AND person = ? GROUP BY chat"
        for chat, first in self._store.all(sql, tenant.person):
            self._desk.outbox.send(tenant.person, chat, phrase(self._desk.settings.language), key=f"delay:{first}")

    def _turn_away(self, person_id: str, chat: str, phrase: Phrase) -> None:
        with self._store.transaction():
            answers = self._desk.inbox.waiting(person_id, chat)
            self._store.run(
                "UPDATE inbox SET state = 'done' WHERE state = 'waiting' AND person = ? AND chat = ?", person_id, chat
            )
            self._desk.outbox.send(person_id, chat, phrase(self._desk.settings.language), answers=answers)

    def _body(self, person: Person, row: Row) -> Json:
        files, cards, room = [], [], MAX_FILE_BYTES
        for item in attachments_in(row["attachments"])[:MAX_ATTACHMENTS]:
            if not item.path:
                cards.append({"kind": item.kind, "name": item.name, "details": item.details})
                continue
            try:
                data = person.workspace.read(item.path, room)
            except (OSError, OfficeError):
                text = LEFT_OUT(person.language, name=item.name.replace("`", ""), limit=MAX_FILE_BYTES >> 20)
                self._desk.outbox.send(person.id, row["chat"], text, key=f"left-out:{item.path}")
                cards.append({"kind": "failed download", "name": item.name, "details": {"reason": "too large"}})
            else:
                room -= len(data)
                files.append({"kind": item.kind, "name": item.name, "data": data})
        return {
            "id": row["platform_id"],
            "chat": row["chat"],
            "sender": row["sender"],
            "sender_name": row["sender_name"] or row["sender"].partition(":")[2],
            "text": row["text"],
            "group": person.id.startswith(GROUP),
            "mentioned": row["state"] != "overheard" and row["profile"] != UNADDRESSED,
            "attachments": files,
            "cards": cards,
        }

    # Outward

    def take_reply(self, tenant: Tenant, request: Request) -> Response:
        reply, person = request.json(_Reply, MAX_BODY), self._desk.people.get(tenant.person)
        # The outbox redirects what is for an address that the operator wrote from and no longer has.
        wrote_from = self._store.value("SELECT 1 FROM chats WHERE person = ? AND chat = ?", person.id, reply.chat)
        if not wrote_from and reply.chat not in self._desk.people.chats(person.id):
            raise HttpError(403, "A tenant can write only to its own chat.")
        key = f"tenant:{tenant.id}:{reply.id}"
        if not self._store.value("SELECT 1 FROM outbox WHERE key = ?", key):
            backlog = self._desk.outbox.backlog(person.id)
            if backlog["pending"] + backlog["parked"] >= MAX_UNDELIVERED:
                raise HttpError(429, "Too many of your messages are still to be delivered.", {"Retry-After": "60"})
            attachments = [_kept(person, item) for item in reply.attachments]
            self._desk.outbox.send(
                person.id, reply.chat, reply.text, attachments, kind=reply.kind, key=key, answers=reply.answers
            )
        if reply.kind == "reply":
            self._desk.live.publish(Progress(reply.chat, "ended"))
        return json_response({})

    # The router's copies

    def sweep(self) -> None:
        """The record is the tenant's, where /forget reaches it. What has passed through here is kept for a day."""
        before = self._desk.clock.now() - DAY
        self._blank("state = 'done' AND received_at < ?", "state = 'sent' AND tried_at < ?", before)
        needed = " ".join(
            row[0]
            for table in ("inbox", "outbox")
            for row in self._store.all(f"SELECT attachments FROM {table} WHERE attachments != '[]'")
        )
        for person in self._desk.people.known():
            for file in person.workspace.root.glob("received/*"):
                with suppress(FileNotFoundError):
                    if file.name not in needed and file.stat().st_mtime < before:
                        file.unlink()

    def erase(self, tenant: Tenant) -> None:
        with self._store.transaction():
            passed = "person = ? AND key LIKE 'tenant:%'"
            self._store.run(f"DELETE FROM outbox WHERE state != 'sent' AND {passed}", tenant.person)
            self._blank("state IN ('done', 'overheard') AND person = ?", passed, tenant.person)
            self._store.run("DELETE FROM inbox WHERE state = 'overheard' AND person = ?", tenant.person)
            waiting = self._store.all("SELECT attachments FROM inbox WHERE person = ?", tenant.person)
        for file in self._desk.people.get(tenant.person).workspace.root.glob("received/*"):
            if not any(file.name in row[0] for row in waiting):
                file.unlink(missing_ok=True)

    def _blank(self, inbox: str, outbox: str, value: object) -> None:
        """The rows stay, since they are what makes a repeat known."""
        for table, where in (("inbox", inbox), ("outbox", outbox)):
            blank = f"UPDATE {table} SET text = '', attachments = '[]' WHERE (text != '' OR attachments != '[]')"
            self._store.run(f"{blank} AND {where}", value)


def _kept(person: Person, item: Json) -> Attachment:
    """A path is never taken from a tenant."""
    kind, name, data = str(item.pop("kind", "file")), shorten(str(item.pop("name", "")), 100), item.pop("data", None)
    if data is None:
        return Attachment(kind, name, details=item)
    try:
        return Attachment(kind, name, person.workspace.receive(name, msgspec.convert(data, bytes)), item)
    except msgspec.ValidationError:
        raise HttpError(400, "An attachment's `data` is not base64.") from None
