"""The checks of the daemon's own parts. Features add theirs to the same list, `office.checks`."""

import shutil
import sqlite3
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from office.chat.apps import chat_apps, ownerless_apps
from office.chat.outbox import SHUT_OUT
from office.chat.people import OWNER
from office.core.clock import DAY, MINUTE
from office.core.health import Check, Finding
from office.core.words import Language, Phrase
from office.daemon import Office
from office.health import log_errors
from office.health.stuck import Stuck
from office.models.settings import LOCAL

MIB = 1 << 20
DISK_LOW, DISK_FULL = 1024 * MIB, 100 * MIB
MEMORY_LOW, DAEMON_LARGE = 100 * MIB, 500 * MIB
UNDELIVERED_SECONDS = 10 * MINUTE
MANY_ERRORS = 10
SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"

STORE_OK = Phrase("The store is sound ({size:,.1f} MiB).", "数据库完好（{size:,.1f} MiB）。")
STORE_BAD = Phrase("The store is damaged: {problem}", "数据库已损坏：{problem}")
RESTORE = Phrase(
    "Stop the daemon, keep a copy of the home folder, and restore the latest backup.",
    "请停止守护进程，留一份主目录的副本，然后恢复最近的备份。",
)
MOVING = Phrase("Nothing is stuck. Turns under way: {count}.", "有 {count} 个回合在进行，没有卡住的。")
STUCK = Phrase("Stuck: {parts}.", "卡住了：{parts}。")
UNSTICK = Phrase(
    "Send /stop, or restart the daemon. `xiaowang heartbeat` does both by itself.",
    "请发送 /stop 或重启守护进程。`xiaowang heartbeat` 会自动处理。",
)
ALL_SENT = Phrase("No message is held up.", "没有积压的消息。")
BACKLOG = Phrase(
    "Messages not delivered: {pending} being tried, {parked} waiting for their reader, {failed} given up.",
    "未送达的消息：{pending} 条重试中，{parked} 条等待对方上线，{failed} 条已放弃。",
)
RETRY = Phrase(
    "Those that wait go when their reader next writes. /retry resends those given up.",
    "等待中的消息会在对方下次发消息时送达；发送 /retry 可重发已放弃的消息。",
)
CHANNEL_OK = Phrase("{name} has no failing delivery.", "{name} 没有发送失败的消息。")
CHANNEL_BAD = Phrase("{name} is not delivering: {reason}.", "{name} 无法发送消息：{reason}。")
CHECK_CHANNEL = Phrase(
    "Check messaging.{name} in the config, and the network. Then send /retry.",
    "请检查配置中的 messaging.{name} 和网络，然后发送 /retry。",
)
NO_OWNER = Phrase(
    "I can reach the owner only while a terminal or console is open.", "只有终端或控制台打开时我才能联系到主人。"
)
SET_OWNER = Phrase(
    "`xiaowang setup` connects a chat app, and makes you the owner there.",
    "运行 `xiaowang setup` 可连接聊天软件，并把你设为主人。",
)
ANSWERS = Phrase("The model provider {name} answered its last call.", "模型服务 {name} 上次调用正常。")
NOT_CALLED = Phrase(
    "The model provider {name} has not been called since the start; `xiaowang doctor --try-models` tries it.",
    "模型服务 {name} 启动后还没有调用过，可用 `xiaowang doctor --try-models` 测试。",
)
PROVIDER_BAD = Phrase("The model provider {name} failed its last call.", "模型服务 {name} 上次调用失败。")
CANNOT_RUN = Phrase("The model provider {name} cannot run.", "模型服务 {name} 无法运行。")
NO_RUNTIME = Phrase("The local model cannot run: xllamacpp is not installed.", "本地模型无法运行：没有安装 xllamacpp。")
GET_RUNTIME = Phrase(
    "Choose another with `xiaowang setup`, or run: {python} -m pip install 'xiaowang[local]'",
    "请用 `xiaowang setup` 换一个模型，或运行：{python} -m pip install 'xiaowang[local]'",
)
CAPPED = Phrase("Today's tokens are used up.", "今天的 token 额度已用完。")
RAISE_CAP = Phrase("Wait for midnight, or raise daily_token_limit.", "请等到午夜，或调高 daily_token_limit。")
SESSIONS_OK = Phrase("No conversation keeps failing.", "没有持续失败的对话。")
SESSION_BAD = Phrase("The last three turns in {chat} failed.", "{chat} 中最近三个回合都失败了。")
START_AFRESH = Phrase("If the model is well, send /new in that chat.", "如果模型正常，请在该对话中发送 /new。")
DISK = Phrase("{free:,.0f} MiB of disk is free.", "磁盘剩余 {free:,.0f} MiB。")
FREE_DISK = Phrase(
    "Make room: remove old backups and received files, or lower archive.keep_days.",
    "请腾出空间：删除旧备份和收到的文件，或调低 archive.keep_days。",
)
MEMORY = Phrase(
    "This process uses {used:,.0f} MiB, and {free:,.0f} MiB is free.",
    "本进程占用 {used:,.0f} MiB 内存，系统剩余 {free:,.0f} MiB。",
)
FREE_MEMORY = Phrase(
    "Restart the daemon, close other programs, or use a smaller model.",
    "请重启守护进程、关闭其他程序，或换用更小的模型。",
)
SANDBOXED = Phrase("Commands run in a sandbox.", "命令在沙箱中运行。")
UNSANDBOXED = Phrase("There is no sandbox, so each command needs approval.", "没有沙箱，每条命令都需要批准。")
NO_ERRORS = Phrase("The log has no error from the last day.", "过去一天的日志中没有错误。")
ERRORS = Phrase("{count:time|times} in the last day: {cause}", "过去一天出现 {count} 次：{cause}")
READ_LOG = Phrase(
    "The details are in {file}. If it goes on, send /repair.", "详情见 {file}。如果持续出现，请发送 /repair。"
)


class Checks:
    def __init__(self, office: Office, stuck: Stuck) -> None:
        self._office, self._stuck = office, stuck

    def all(self) -> list[Check]:
        delivery = [self.outbox, self.channels]
        return [self.store, self.turns, *delivery, self.providers, self.sessions, self.machine, self.errors]

    def store(self, language: Language) -> Iterator[Finding]:
        store = self._office.store
        try:
            with store.reader() as db:
                verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict == "ok":
            yield Finding("store", "ok", STORE_OK(language, size=store.value(SIZE) / MIB))
        else:
            yield Finding("store", "failure", STORE_BAD(language, problem=" ".join(verdict.split())), RESTORE(language))

    def turns(self, language: Language) -> Iterator[Finding]:
        if parts := {*self._stuck.parts(), *(f"turn {turn.id}" for turn in self._stuck.turns())}:
            yield Finding("turns", "failure", STUCK(language, parts=", ".join(sorted(parts))), UNSTICK(language))
        else:
            yield Finding("turns", "ok", MOVING(language, count=len(self._office.turns.unfinished())))

    def outbox(self, language: Language) -> Iterator[Finding]:
        office = self._office
        held_up = "(state = 'failed' AND error != ?) OR (state IN ('pending', 'parked') AND created_at < ?)"
        if office.store.value(
            f"SELECT 1 FROM outbox WHERE {held_up} LIMIT 1", SHUT_OUT, office.clock.now() - UNDELIVERED_SECONDS
        ):
            yield Finding("outbox", "warning", BACKLOG(language, **office.outbox.backlog()), RETRY(language))
        else:
            yield Finding("outbox", "ok", ALL_SENT(language))

    def channels(self, language: Language) -> Iterator[Finding]:
        """A channel is broken when a send has failed for good or for long, and none has got through since."""
        office = self._office
        for name in chat_apps(office):
            reason = office.store.value(
                "SELECT error FROM outbox WHERE chat GLOB ?1 AND error NOT IN ('', ?3)"
                " AND (state = 'failed' OR (state = 'pending' AND waited >= ?2)) AND tried_at >="
                " (SELECT coalesce(max(tried_at), 0) FROM outbox WHERE state = 'sent' AND chat GLOB ?1)"
                " ORDER BY tried_at DESC LIMIT 1",
                *(f"{name}:*", UNDELIVERED_SECONDS, SHUT_OUT),
            )
            if reason:
                text = CHANNEL_BAD(language, name=name, reason=reason)
                yield Finding(f"channel:{name}", "failure", text, CHECK_CHANNEL(language, name=name))
            else:
                yield Finding(f"channel:{name}", "ok", CHANNEL_OK(language, name=name))
        if chat_apps(office) == ownerless_apps(office):
            yield Finding(OWNER, "warning", NO_OWNER(language), SET_OWNER(language))

    def providers(self, language: Language) -> Iterator[Finding]:
        models = self._office.models
        for name, state in models.states.items():
            subject = f"provider:{name}"
            if name == LOCAL and not find_spec("xllamacpp"):
                yield Finding(subject, "failure", NO_RUNTIME(language), GET_RUNTIME(language, python=sys.executable))
            elif lack := models.lack(name):
                yield Finding(subject, "failure", CANNOT_RUN(language, name=name), lack)
            elif state.error is None or state.error.fault in ("moderation", "overflow"):  # those are about one request
                called = state.last_success or state.last_failure
                yield Finding(subject, "ok", (ANSWERS if called else NOT_CALLED)(language, name=name))
            elif state.error.fault == "busy":
                yield Finding(subject, "warning", PROVIDER_BAD(language, name=name), str(state.error))
            else:
                yield Finding(subject, "failure", PROVIDER_BAD(language, name=name), str(state.error))
        if self._office.usage.exhausted():
            yield Finding("tokens", "warning", CAPPED(language), RAISE_CAP(language))

    def sessions(self, language: Language) -> Iterator[Finding]:
        rows = self._office.store.all(
            "SELECT chat FROM sessions WHERE NOT scratch AND 3 = (SELECT sum(state = 'failed') FROM (SELECT state FROM"
            " turns WHERE session = sessions.id AND id >= restarted_at AND origin = 'chat' ORDER BY id DESC LIMIT 3))"
        )
        for row in rows:
            yield Finding(f"session:{row[0]}", "warning", SESSION_BAD(language, chat=row[0]), START_AFRESH(language))
        if not rows:
            yield Finding("sessions", "ok", SESSIONS_OK(language))

    def machine(self, language: Language) -> Iterator[Finding]:
        free_disk, used, free = gauges(self._office.home.root)
        yield disk(free_disk, language)
        yield memory(used, free, language)
        if advice := self._office.sandbox.advice:
            yield Finding("sandbox", "warning", UNSANDBOXED(language), advice)
        else:
            yield Finding("sandbox", "ok", SANDBOXED(language))

    def errors(self, language: Language) -> Iterator[Finding]:
        file = self._office.home.log_file
        causes = log_errors.causes(file, self._office.clock.now() - DAY)
        for cause, count in causes[:10]:
            text, fix = ERRORS(language, count=count, cause=cause), READ_LOG(language, file=file)
            yield Finding(f"errors:{cause}", "failure" if count >= MANY_ERRORS else "warning", text, fix)
        if not causes:
            yield Finding("errors", "ok", NO_ERRORS(language))


def gauges(folder: Path) -> tuple[int, int, int]:
    """Bytes: free on the folder's disk, resident in this process, and free in the machine's memory."""
    import psutil

    return shutil.disk_usage(folder).free, psutil.Process().memory_info().rss, psutil.virtual_memory().available


def disk(free: int, language: Language) -> Finding:
    text = DISK(language, free=free / MIB)
    if free >= DISK_LOW:
        return Finding("disk", "ok", text)
    return Finding("disk", "warning" if free >= DISK_FULL else "failure", text, FREE_DISK(language))


def memory(used: int, free: int, language: Language) -> Finding:
    text = MEMORY(language, used=used / MIB, free=free / MIB)
    if used < DAEMON_LARGE and free >= MEMORY_LOW:
        return Finding("ram", "ok", text)
    return Finding("ram", "warning", text, FREE_MEMORY(language))
