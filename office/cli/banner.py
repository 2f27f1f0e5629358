"""What `serve` prints once it is up: what is on, what is off and why, and where the console is."""

from collections.abc import Iterator

from office import __version__
from office.chat.people import channel_of
from office.core.words import Phrase
from office.daemon import Office

OWN_CHANNELS = ("terminal", "console", "api")

UP = Phrase("7/24 Office {version} is running. Its home is {home}", "7/24 Office {version} 已启动，主目录：{home}")
CONSOLE = Phrase("Console: {url}/  (the token is in {file})", "控制台：{url}/ （令牌在 {file}）")
ON = Phrase("On:  {what}", "已开启：{what}")
OFF = Phrase("Off: {what}", "未开启：{what}")
MODEL = Phrase("the model {name}", "模型 {name}")
SANDBOX = Phrase("the sandbox", "沙箱")
NO_SANDBOX = Phrase("the sandbox, so each command needs approval. {advice}", "沙箱，因此每条命令都需批准。{advice}")
IMAGES = Phrase("images", "看图")
NO_IMAGES = Phrase(
    "images: no model that can see is set (models.vision)", "看图：没有设置能看图的模型（models.vision）"
)
NO_APP = Phrase("chat apps: `xiaowang setup` adds one", "聊天软件：运行 `xiaowang setup` 添加")
NO_OWNER = Phrase(
    "an owner on {name}: add one to owner_ids, or run `xiaowang setup`",
    "{name} 上还没有主人：请加入 owner_ids，或运行 `xiaowang setup`",
)
BY_TOOL = {
    "remember": (Phrase("memory", "记忆"), Phrase("memory.enabled is false", "memory.enabled 为 false")),
    "web_search": (
        Phrase("web search", "网页搜索"),
        Phrase("no engine is enabled in `search`", "`search` 中没有可用的引擎"),
    ),
    "search_nearby": (
        Phrase("places", "周边搜索"),
        Phrase("set search.amap or search.overpass", "请设置 search.amap 或 search.overpass"),
    ),
    "generate_video": (
        Phrase("making videos", "生成视频"),
        Phrase("set video_api.api_key", "请设置 video_api.api_key"),
    ),
}
"""A feature is on if this tool of it is offered."""


def banner(office: Office) -> str:
    language, home = office.settings.language, office.home
    parts = list(_parts(office))
    token_file = home.config_file if office.settings.console_token else home.root / "console_token"
    lines = [
        UP(language, version=__version__, home=home.root),
        ON(language, what=", ".join(text for on, text in parts if on)),
        *(OFF(language, what=text) for on, text in parts if not on),
        CONSOLE(language, url=office.server.url, file=token_file),
    ]
    return "\n  ".join(lines)


def _parts(office: Office) -> Iterator[tuple[bool, str]]:
    settings, language = office.settings, office.settings.language
    yield True, MODEL(language, name=office.models.default)
    apps = [name for name in office.outbox.channels if name not in OWN_CHANNELS]
    yield bool(apps), ", ".join(apps) or NO_APP(language)
    owned = set(map(channel_of, [*settings.owner_ids, *office.people.paired_owners]))
    yield from ((False, NO_OWNER(language, name=name)) for name in apps if name not in owned)
    advice = office.sandbox.advice
    yield not advice, NO_SANDBOX(language, advice=advice) if advice else SANDBOX(language)
    sees = office.models.sees or bool(settings.models.vision)
    yield sees, (IMAGES if sees else NO_IMAGES)(language)
    for tool, (name, why) in BY_TOOL.items():
        offered = tool in office.toolbox.built_in()
        yield offered, name(language) if offered else f"{name(language)}: {why(language)}"
