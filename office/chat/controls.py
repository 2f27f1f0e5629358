"""The chat commands that steer the daemon itself: /new, /stop, /status, /usage, /model, /tools and /retry."""

from collections.abc import Iterator

from office.chat.commands import Asked, Command
from office.core.clock import HOUR, MINUTE
from office.core.words import Phrase
from office.daemon import Office
from office.toolkit.toolbox import USE_TOOLS

CHOSEN_MODEL = "chosen-model"

FRESH = Phrase("Started afresh. Your files and memory are kept.", "已开始新对话，文件和记忆仍然保留。")
STOPPED = Phrase("Stopped.", "已停止。")
STOPPED_AND_DENIED = Phrase(
    "Stopped. What was waiting for your approval will not be done.", "已停止。等待你批准的事项不会执行。"
)
NOTHING_TO_STOP = Phrase("Nothing is running.", "现在没有正在进行的事。")
UP = Phrase(
    "Up for {hours} h {minutes} min, with the model {model}.", "已运行 {hours} 小时 {minutes} 分钟，当前模型：{model}。"
)
WORKING = Phrase("Working on {count:thing|things} for you.", "正在为你处理 {count} 件事。")
IDLE = Phrase("Not working on anything for you.", "目前没有在为你处理的事。")
WINDOW = Phrase("This conversation holds {count:message|messages}.", "当前对话有 {count} 条消息。")
BACKLOG = Phrase(
    "Messages not delivered: {pending} being tried, {parked} waiting, {failed} given up.",
    "未送达的消息：{pending} 条重试中，{parked} 条等待中，{failed} 条已放弃。",
)
PERIODS = {1: Phrase("Today:", "今天："), 30: Phrase("Last 30 days:", "最近 30 天：")}
SPENT = Phrase(
    "- {provider}: {calls:call|calls}, {prompt:,} tokens in ({cached:,} cached), {completion:,} out",
    "- {provider}：{calls:,} 次调用，输入 {prompt:,} token（缓存 {cached:,}），输出 {completion:,}",
)
NONE_SPENT = Phrase("- no model calls", "- 没有调用模型")
LIMIT = Phrase("Daily limit: {spent:,} of {limit:,} tokens used.", "每日额度：已用 {spent:,} / {limit:,} token。")
MODEL = Phrase(
    "The model is {name}. /model NAME picks one of: {names}.", "当前模型：{name}。发送 /model 名称 可切换：{names}。"
)
NO_FALLBACK = Phrase(
    "It is also the only one in models.fallback, so if it fails, no other is asked.",
    "它也是 models.fallback 中唯一的模型，所以它出错时不会再尝试别的模型。",
)
RETRYING = Phrase("Trying {count:message|messages} again.", "正在重发 {count} 条消息。")


def plug(office: Office) -> None:
    controls = Controls(office)
    office.commands.add(
        Command("new", Phrase("start a fresh conversation", "开始新对话"), controls.new),
        Command("stop", Phrase("stop what I am doing", "停止正在做的事"), controls.stop),
        Command("status", Phrase("how I am doing", "查看运行状态"), controls.status, slow=True),
        Command("usage", Phrase("tokens used", "查看 token 用量"), controls.usage),
        Command(
            "model", Phrase("show or switch the model", "查看或切换模型"), controls.model, "[NAME]", owner_only=True
        ),
        Command("tools", Phrase("the tools that I have", "查看可用工具"), controls.tools, owner_only=True),
        Command("retry", Phrase("resend what was not delivered", "重发未送达的消息"), controls.retry, owner_only=True),
    )
    # A choice made in chat lasts until the config's own default changes.
    default, chosen = office.store.get(CHOSEN_MODEL, ["", ""])
    if default == office.settings.models.first and chosen in office.models.names:
        office.models.use(chosen)


class Controls:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._started = office.clock.monotonic()

    def new(self, asked: Asked) -> str:
        sessions = self._office.sessions
        sessions.restart(sessions.of(asked.person.id, asked.chat))
        self._office.store.run(
            "DELETE FROM inbox WHERE state = 'overheard' AND chat = ?1 AND person = ?2"
            " AND id < (SELECT max(id) FROM inbox WHERE state = 'command' AND chat = ?1)",  # not what came after it
            *(asked.chat, asked.person.id),
        )
        return FRESH(asked.language)

    def stop(self, asked: Asked) -> str:
        stopped = [self._office.turns.stop_chat(asked.person.id, asked.chat)]
        stopped += [stop(asked) for stop in self._office.stoppers]
        if self._office.approvals.deny_all(asked):  # last, so that a plan's step is cancelled, and has not failed
            return STOPPED_AND_DENIED(asked.language)
        return (STOPPED if any(stopped) else NOTHING_TO_STOP)(asked.language)

    def status(self, asked: Asked) -> str:
        reports = self._office.status_lines
        return "\n".join(filter(None, [*self._own_status(asked), *(report(asked) for report in reports)]))

    def _own_status(self, asked: Asked) -> Iterator[str]:
        office, language = self._office, asked.language
        hours, seconds = divmod(int(office.clock.monotonic() - self._started), HOUR)
        yield UP(language, hours=hours, minutes=seconds // MINUTE, model=office.models.default)
        count = sum(turn.person.id == asked.person.id for turn in office.turns.unfinished())
        yield WORKING(language, count=count) if count else IDLE(language)
        yield WINDOW(language, count=len(office.sessions.window(office.sessions.of(asked.person.id, asked.chat))))
        if any((backlog := office.outbox.backlog(_scope(asked))).values()):
            yield BACKLOG(language, **backlog)

    def usage(self, asked: Asked) -> str:
        usage, lines = self._office.usage, []
        for days, heading in PERIODS.items():
            spent = [SPENT(asked.language, **row) for row in map(dict, usage.totals(days, _scope(asked)))]
            lines += [heading(asked.language), *(spent or [NONE_SPENT(asked.language)]), ""]
        if usage.daily_limit and asked.person.role == "owner":
            lines.append(LIMIT(asked.language, spent=usage.spent(), limit=usage.daily_limit))
        return "\n".join(lines).strip()

    def model(self, asked: Asked) -> str:
        models = self._office.models
        if asked.argument:
            models.use(asked.argument)
            self._office.store.put(CHOSEN_MODEL, [self._office.settings.models.first, models.default])
        is_alone = set(self._office.settings.models.fallback) == {models.default}
        said = MODEL(asked.language, name=models.default, names=", ".join(models.names))
        return f"{said}\n{NO_FALLBACK(asked.language)}" if is_alone else said

    def tools(self, asked: Asked) -> str:
        groups: dict[str, list[str]] = {}
        for name, tool in self._office.toolbox.allowed(asked.person, "default").items():
            if name != USE_TOOLS:
                groups.setdefault(tool.traits.group, []).append(f"`{name}`")
        return "\n".join(f"- {group}: {', '.join(names)}" for group, names in groups.items())

    def retry(self, asked: Asked) -> str:
        return RETRYING(asked.language, count=self._office.outbox.retry_failed())


def _scope(asked: Asked) -> str | None:
    """The owner sees everyone's figures, and others only their own."""
    return None if asked.person.role == "owner" else asked.person.id
