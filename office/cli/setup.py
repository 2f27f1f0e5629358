"""`xiaowang setup`: the model, the chat app, the time zone, and pairing the owner. Each answer is tried for real."""

import os
import secrets
import shutil
import socket
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any

from msgspec import Struct, ValidationError, convert, field, inspect

from office import CODE_ROOT
from office.channels import catalog
from office.channels.base import Platform
from office.chat.apps import ownerless_apps
from office.chat.controls import CHOSEN_MODEL
from office.chat.pairing import OWNER_CODE_LIFETIME
from office.cli.questions import Questions
from office.cli.setup_model import KEEP, SIZES, choose_model, try_model
from office.core.clock import MINUTE, Clock
from office.core.config import bare_type, extra_of, parse, read_json, write_json
from office.core.errors import UsageError
from office.core.home import AlreadyRunning, Home
from office.core.logs import start_logging
from office.core.loose_json import Json
from office.core.words import Language, Phrase
from office.core.zones import find_zone, local_zone
from office.daemon import Desk, Office
from office.models.settings import LOCAL
from office.settings import Settings

NONE = "none"
APPS = {
    NONE: (Phrase("just the terminal and the console, or what the config has", "只用终端和控制台，或保持现有配置"), ()),
    "telegram": (Phrase("a bot from @BotFather", "在 @BotFather 创建的机器人"), ("token",)),
    "wechat": (Phrase("personal WeChat, by QR code", "个人微信，扫码登录"), ()),
    "wecom_robot": (Phrase("a WeCom smart robot", "企业微信智能机器人"), ("bot_id", "secret")),
    "wecom": (
        Phrase("a WeCom application; needs a public address", "企业微信自建应用，需要公网地址"),
        ("corp_id", "agent_id", "secret", "token", "encoding_aes_key"),
    ),
    "qiwe": (Phrase("the QiWe gateway; needs a public address", "QiWe 网关，需要公网地址"), ("token", "guid")),
    "webhook": (Phrase("your own program", "你自己的程序"), ("reply_url",)),
}
"""What each is, and the keys that it cannot do without."""

WHICH_APP = Phrase("Which chat app?", "用哪个聊天软件？")
ZONE = Phrase("\nTime zone", "\n时区")
OTHER_PORT = Phrase("Port {taken} is in use, so I take {port}.", "端口 {taken} 已被占用，改用 {port}。")
SAVED = Phrase("✓ Saved {file}", "✓ 已保存 {file}")
NOT_ON_PATH = Phrase("Where I say `xiaowang`, run {script}", "提到 `xiaowang` 时，请运行 {script}")
HOOK_SECRET = Phrase(
    "Your program needs messaging.webhook.secret from the config. reply_url has not been tried.",
    "你的程序需要配置文件中的 messaging.webhook.secret。reply_url 尚未测试。",
)
SEND_CODE = Phrase(
    "\nTo become the owner, send this to the assistant on {app} within {minutes} minutes:  /pair {code}",
    "\n请在 {minutes} 分钟内通过 {app} 给助理发送下面这句话，即可成为主人：  /pair {code}",
)
WAITING = Phrase("Waiting for it. Ctrl-C leaves this for later.", "等待中。按 Ctrl-C 可稍后再做。")
PAIRED = Phrase("✓ The owner is {id}", "✓ 主人是 {id}")
READY = Phrase(
    "\nReady. Run `xiaowang` to start it, or `xiaowang chat` to talk here.",
    "\n一切就绪。运行 `xiaowang` 启动，或运行 `xiaowang chat` 直接聊天。",
)
RESTART = Phrase(
    "\nA daemon is running with the old config. Restart it to finish.", "\n守护进程仍在使用旧配置，重启后才会生效。"
)
UNPAIRED = Phrase(
    "\nNot finished: {app} has no owner yet. Start or restart `xiaowang`, then send it the code above.",
    "\n尚未完成：{app} 还没有主人。请启动或重启 `xiaowang`，然后把上面的配对码发给它。",
)
UNPROVEN = Phrase(
    "\n{doubts}\nNot proven yet. Start or restart `xiaowang`, write to it, and see that it answers.",
    "\n{doubts}\n尚未验证。请启动或重启 `xiaowang`，给它发条消息，确认它能回复。",
)
OTHERS_UNPAIRED = Phrase(
    "\nNot finished: there is no owner on {apps}. Run `xiaowang setup` again, and choose that chat app.",
    "\n尚未完成：{apps} 还没有主人。请重新运行 `xiaowang setup` 并选择该聊天软件。",
)


class _Models(Struct):
    providers: dict[str, Json] = {}
    default: str = ""


class _Outline(Struct):
    """What set-up looks into before the whole config is checked."""

    models: _Models = field(default_factory=_Models)
    messaging: dict[str, Json | None] = {}
    timezone: str | None = None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--provider",
        metavar="NAME",
        help="local, local-small, local-large, keep, a preset such as deepseek, or a base URL",
    )
    parser.add_argument("--api-key", metavar="KEY", help="'${NAME}' keeps it in the environment")
    parser.add_argument("--model", metavar="NAME", help="as the provider spells it")
    parser.add_argument("--channel", metavar="NAME", help=", ".join(APPS))
    parser.add_argument("--set", metavar="KEY=VALUE", action="append", default=[], help="a key of that channel")
    parser.add_argument("--owner", metavar="ID", help="the owner's id there, in place of pairing")
    parser.add_argument("--timezone", metavar="ZONE", help="such as Europe/Berlin")
    parser.add_argument("--language", choices=["en", "zh"], help="en or zh")
    parser.add_argument("--yes", action="store_true", help="ask nothing, even on a terminal")


def first_start(home: Home) -> None:
    """The one question of a first start on a terminal: the local model, or an API key."""
    if home.config_file.exists() or not _on_terminal():
        return
    ask = Questions(language := _language(), {}, interactive=True)

    def step() -> Json:
        if "providers" in (models := choose_model(ask, {})):
            try_model(ask, models, home.root)
        return models

    models = ask.until_right(step)
    answers = ({"models": models} if models else {}) | ({"language": language} if language != "en" else {})
    _write(home, _merged({}, answers, _read(home)))
    ask.say(SAVED, file=home.config_file)


class Setup:
    """Nothing is written until every answer has passed, and keys that it does not ask about are kept."""

    def __init__(
        self, home: Home, arguments: Namespace, shape: type[Settings], build: Callable[[Home], Office]
    ) -> None:
        self._home, self._shape, self._build, self._owner = home, shape, build, arguments.owner
        self._config: Json = _read(home)
        self._as_read, self._chose_model = deepcopy(self._config), False
        _check_before_asking(self._config, shape, str(home.config_file))
        if any("=" not in pair for pair in arguments.set):
            raise UsageError("--set takes KEY=VALUE, such as --set token=123:abc.")
        self._extra = dict(pair.split("=", 1) for pair in arguments.set)
        names = ("provider", "api-key", "model", "channel", "timezone")
        flags = {name: value for name in names if (value := getattr(arguments, name.replace("-", "_")))}
        flags |= {f"set {key}": value for key, value in self._extra.items()}
        self._config["language"] = arguments.language or self._config.get("language") or _language()
        self._ask = Questions(self._config["language"], flags, _on_terminal() and not arguments.yes)
        if not self._ask.interactive:
            _refuse_idle_flags(arguments)

    def run(self) -> None:
        ask = self._ask
        ask.until_right(self._model)
        app = ask.until_right(self._app)
        ask.until_right(self._zone)
        self._port(parse(self._config, self._shape, str(self._home.config_file)))
        self._save()
        if self._chose_model:  # it outranks an earlier /model
            with self._desk({}) as desk:
                desk.store.put(CHOSEN_MODEL, ["", ""])
        ask.say(SAVED, file=self._home.config_file)
        if not shutil.which("xiaowang") and (script := CODE_ROOT / "scripts" / "start").exists():
            ask.say(NOT_ON_PATH, script=script)
        if app == "wechat":
            from office.channels.login import log_in

            with self._desk({}) as desk:
                log_in(desk, app, sys.stderr)
        elif app in self._ownerless() and not self._pair(app):
            ask.say(UNPAIRED, app=app)
            return
        if others := [name for name in self._ownerless() if name != app]:
            ask.say(OTHERS_UNPAIRED, apps=", ".join(others))
        elif doubts := self._doubts():
            ask.say(UNPROVEN, doubts="\n".join(doubts))
        else:
            ask.say(RESTART if self._is_running() else READY)

    def _save(self) -> None:
        """The file may have been edited while a question waited."""
        self._config = _merged(self._as_read, self._config, _read(self._home))
        parse(self._config, self._shape, str(self._home.config_file))
        _write(self._home, self._config)
        self._as_read = deepcopy(self._config)

    def _ownerless(self) -> list[str]:
        with self._desk({}) as desk:
            return ownerless_apps(desk)

    def _doubts(self) -> list[str]:
        """The chat apps' own warnings. Their failures are left out: those are from before the answers just tried."""
        with self._desk({}) as desk:
            findings = [finding for check in desk.checks for finding in check(self._ask.language)]
        return [f"⚠ {finding.text} {finding.fix}" for finding in findings if finding.level == "warning"]

    def _model(self) -> None:
        models = choose_model(self._ask, current := self._config.get("models", {}))
        try_model(self._ask, models, self._home.root)
        self._chose_model = models is not current
        if models:
            self._config["models"] = models

    def _app(self) -> str:
        ask = self._ask
        menu = {name: about(ask.language) for name, (about, _) in APPS.items()}
        app = ask.choose("channel", WHICH_APP, menu, NONE, free=None)
        if app == NONE:
            return app
        section = (self._config.get("messaging", {}).get(app) or {}) | self._extra
        for key, (about, secret) in _described(app).items():
            old = str(section[key]) if key in section else None
            section[key] = ask.ask(f"set {key}", about, old, secret)
        if app == "webhook":
            section.setdefault("secret", secrets.token_urlsafe(24))
        changes: Json = {"messaging": self._config.get("messaging", {}) | {app: section}}
        if self._owner:
            owner = f"{app}:{self._owner.removeprefix(f'{app}:')}"
            changes["owner_ids"] = list(dict.fromkeys([*self._config.get("owner_ids", []), owner]))
        with self._desk(changes) as desk:
            if app != "wechat":  # whose login comes last
                channel = desk.outbox.channels[app]
                ask.say(channel.verify() if isinstance(channel, Platform) else HOOK_SECRET)
        self._config |= changes
        return app

    def _zone(self) -> None:
        typed = self._ask.ask("timezone", ZONE(self._ask.language), self._config.get("timezone") or local_zone().key)
        try:
            self._config["timezone"] = find_zone(typed).key
        except ValueError as error:
            raise UsageError(f"timezone: {error}") from None

    def _port(self, settings: Settings) -> None:
        """The default is a popular one, and llama.cpp's too. A port that the config names is left alone."""
        if "port" not in self._config and not self._home.announced():
            free = (port for port in range(settings.port, settings.port + 20) if _is_free(settings.host, port))
            if (port := next(free, settings.port)) != settings.port:
                self._config["port"] = port
                self._ask.say(OTHER_PORT, taken=settings.port, port=port)

    def _pair(self, app: str) -> bool:
        """On a terminal it runs the daemon until the code comes. Otherwise the code waits in the store."""
        office = self._build(self._home)
        try:
            before, code = set(office.people.paired_owners), office.pairing.invite_owner()
            self._ask.say(SEND_CODE, app=app, code=code, minutes=OWNER_CODE_LIFETIME // MINUTE)
            if not self._ask.interactive or self._is_running():
                return False
            start_logging(self._home.log_file, office.redact, echo=False)
            office.start()
            with suppress(KeyboardInterrupt):
                self._ask.say(WAITING)
                while office.pairing.is_inviting():
                    time.sleep(0.2)
            for owner in set(office.people.paired_owners) - before:
                self._config["owner_ids"] = [*self._config.get("owner_ids", []), owner]
                self._save()
                office.people.set_paired_owner(owner, False)  # from now on the config says so, where it can be seen
                self._ask.say(PAIRED, id=owner)
                return True
            return False
        finally:
            office.stop()

    @contextmanager
    def _desk(self, changes: Json) -> Iterator[Desk]:
        """With the channels of a config that has not been saved."""
        config = self._config | changes
        desk = Desk(parse(config, self._shape), self._home, Clock())
        try:
            catalog.plug(desk, parse(config.get("messaging", {}), catalog.Messaging))
            yield desk
        finally:
            desk.stop()

    def _is_running(self) -> bool:
        try:
            self._home.lock().close()
        except AlreadyRunning:
            return True
        return False


def _check_before_asking(config: Any, shape: type[Settings], source: str) -> None:
    """A fault that no answer could mend is named now, and not after every question, or again after each answer."""
    try:
        convert(config, _Outline)
        rest = {key: value for key, value in config.items() if key not in _Outline.__struct_fields__}
    except ValidationError:
        rest = config
    parse(rest, shape, source)


def _refuse_idle_flags(arguments: Namespace) -> None:
    """They would be passed over, and the old values called ready."""
    if (arguments.api_key or arguments.model) and (arguments.provider or KEEP).lower() in (KEEP, LOCAL, *SIZES):
        raise UsageError("--api-key and --model need --provider, with a preset or a base URL.")
    if (arguments.owner or arguments.set) and (arguments.channel or NONE).lower() == NONE:
        raise UsageError("--owner and --set need --channel, with the chat app that they are for.")


def _described(app: str) -> dict[str, tuple[str, bool]]:
    """A channel's required keys, each with its description and whether it is a secret."""
    shape: Any = inspect.type_info(catalog.Messaging)
    section: Any = bare_type(next(item.type for item in shape.fields if item.name == app))
    types = {item.name: item.type for item in section.fields}
    return {
        key: (types[key].extra_json_schema["description"].rstrip("."), bool(extra_of(types[key]).get("secret")))
        for key in APPS[app][1]
    }


def _is_free(host: str, port: int) -> bool:
    try:
        socket.create_server((host, port)).close()
    except OSError:
        return False
    return True


def _merged(before: Any, ours: Any, theirs: Any) -> Any:
    """`theirs`, with what `ours` has changed since `before`. Set-up only sets keys, and adds to lists."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        old = before or {}
        changed = [key for key in ours if ours[key] != old.get(key)]
        return theirs | {key: _merged(old.get(key), ours[key], theirs.get(key)) for key in changed}
    if isinstance(ours, list) and isinstance(theirs, list):
        return theirs + [item for item in ours if item not in [*(before or []), *theirs]]
    return ours


def _read(home: Home) -> Any:
    return read_json(home.config_file) if home.config_file.exists() else {}


def _write(home: Home, config: Json) -> None:
    home.create()
    file = home.config_file.resolve()
    write_json(file, config)
    file.chmod(0o600)


def _on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _language() -> Language:
    return "zh" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("zh") else "en"
