"""What `serve` prints once it is up: what is on, what is off and why, and where the console is."""

from collections.abc import Iterator

from office import __version__
from office.chat.apps import chat_apps, ownerless_apps
from office.core.words import Phrase
from office.daemon import Office

UP = Phrase("7/24 Office {version} is running. Its home is {home}", "7/24 Office {version} 已启动，主目录：{home}")
CONSOLE = Phrase("Console: {url}/  (the token is in {file})", "控制台：{url}/ （令牌在 {file}）")
ON = Phrase("On:  {what}", "已开启：{what}")
OFF = Phrase("Off: {what}", "未开启：{what}")
BECAUSE = Phrase("{name}: {why}", "{name}：{why}")
COMMA = Phrase(", ", "、")
MODEL = Phrase("the model {name}", "模型 {name}")
SANDBOX = Phrase("the sandbox", "沙箱")
NO_SANDBOX = Phrase("the sandbox, so each command needs approval. {advice}", "沙箱，因此每条命令都需批准。{advice}")
IMAGES = Phrase("images", "看图")
NO_EYES = Phrase("no model that can see is set (models.vision)", "没有设置能看图的模型（models.vision）")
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
"""A feature is on if this tool of it is offered, and is not mentioned if the tool has been deleted."""


def banner(office: Office) -> str:
    language, home = office.settings.language, office.home
    parts = list(_parts(office))
    token_file = home.config_file if office.settings.console_token else home.root / "console_token"
    lines = [
        UP(language, version=__version__, home=home.root),
        ON(language, what=COMMA(language).join(text for on, text in parts if on)),
        *(OFF(language, what=text) for on, text in parts if not on),
    ]
    if "console" in office.outbox.channels:
        lines.append(CONSOLE(language, url=office.server.url, file=token_file))
    return "\n  ".join(lines)


def _parts(office: Office) -> Iterator[tuple[bool, str]]:
    settings, language = office.settings, office.settings.language
    provider = settings.models.providers.get(office.models.default)
    yield True, MODEL(language, name=(provider and provider.model) or office.models.default)
    yield from [(True, name) for name in chat_apps(office)] or [(False, NO_APP(language))]
    yield from ((False, NO_OWNER(language, name=name)) for name in ownerless_apps(office))
    advice = office.sandbox.advice
    yield not advice, NO_SANDBOX(language, advice=advice) if advice else SANDBOX(language)
    features = [(office.models.sees or bool(settings.models.vision), IMAGES, NO_EYES)]
    written, offered = {function.__name__ for function in office.toolbox.functions}, office.toolbox.built_in()
    features += [(tool in offered, name, why) for tool, (name, why) in BY_TOOL.items() if tool in written]
    for on, name, why in features:
        yield on, name(language) if on else BECAUSE(language, name=name(language), why=why(language))
