"""The first step of set-up: choose a model, and see it call a tool."""

from contextlib import closing
from itertools import chain, count
from os.path import expandvars
from pathlib import Path
from threading import Event

from office.cli.questions import Questions
from office.cli.screen import Screen, printable
from office.core.clock import Clock
from office.core.config import parse, secrets_in
from office.core.errors import OfficeError
from office.core.loose_json import Json
from office.core.messages import Message
from office.core.redact import Redactor
from office.core.words import Language, Phrase
from office.models.base import Request
from office.models.chain import build_model
from office.models.local.default import AUTO, LARGE, SMALL
from office.models.presets import PRESETS, Preset
from office.models.settings import LOCAL, ModelSettings, ProviderSettings
from office.web.client import Http

KEEP = "keep"
MAX_LISTED = 40
ACCESS = ("api_base", "preset", "api_key", "headers", "model")
TRIAL = Request(
    "You are an assistant. To do something, call a tool.",
    [Message("user", "Save the word hello to test.txt.")],
    [
        {
            "name": "write_file",
            "description": "Save text to a file.",
            "parameters": {
                "type": "object",
                "properties": {"path": {"type": "string"}, "content": {"type": "string"}},
                "required": ["path", "content"],
            },
        }
    ],
)

WHICH = Phrase(
    "Which model should answer? You can also give the base URL of any compatible API.",
    "用哪个模型？也可以直接输入兼容 API 的地址。",
)
ABOUT_LOCAL = Phrase(
    "no key; private and slower. It takes local-large if that fits, or else local-small",
    "无需密钥，完全本地，较慢。机器够用时选 local-large，否则选 local-small",
)
ABOUT_SMALL = Phrase(
    "a download of 6 GB and 3 GB of memory; quicker, and wrong more often", "下载 6 GB，占 3 GB 内存；较快，但更常出错"
)
ABOUT_LARGE = Phrase("a download of up to 16 GB and 7 GB of memory", "最多下载 16 GB，占 7 GB 内存")
SIZES = {"local-small": (SMALL, ABOUT_SMALL), "local-large": (LARGE, ABOUT_LARGE)}
ABOUT_KEEP = Phrase("what the config has now", "保持现有配置")
KEY = Phrase("API key (not shown; Enter skips)", "API 密钥（输入时不显示，回车跳过）")
MODELS = Phrase("It offers these models. You can also give another name.", "它提供以下模型，也可以输入其他名称。")
NAME = Phrase("The model's name", "模型名称")
BAD_KEY = Phrase("{base} refused that key (HTTP 401).", "{base} 拒绝了这个密钥（HTTP 401）。")
UNREACHABLE = Phrase("Cannot reach {base}. Check the address and the network.", "无法连接 {base}，请检查地址和网络。")
TRYING = Phrase("Trying the model", "正在测试模型")
NO_TOOLS = Phrase(
    "The model answered, but did not call the tool that it was given. Choose one that supports tool calls.",
    "模型有回答，但没有调用给它的工具。请换一个支持工具调用的模型。",
)
WORKS = Phrase("✓ The model answers and calls tools.", "✓ 模型可以回答并调用工具。")


def choose_model(ask: Questions, current: Json) -> Json:
    """The config's `models`. A provider is changed only if its API is chosen again."""
    providers = dict(current.get("providers", {}))
    first = current.get("default") or next(iter(providers), "")
    addresses = {name: preset.api_base for name, preset in PRESETS.items()}
    if (in_use := providers.get(first, {})).get("preset") in PRESETS and in_use.get("api_base"):
        addresses[in_use["preset"]] = str(in_use["api_base"])
    choices = {KEEP: ABOUT_KEEP(ask.language)} if current else {}
    choices |= {LOCAL: ABOUT_LOCAL(ask.language)} | addresses
    choices |= {name: about(ask.language) for name, (_, about) in SIZES.items()}
    choice = ask.choose("provider", WHICH, choices, next(iter(choices)), free=lambda answer: "://" in answer)
    local = current.get(LOCAL, {})
    if choice in SIZES or (choice == LOCAL and local.get("model") in (SMALL, LARGE)):
        return current | {"default": LOCAL, LOCAL: local | {"model": SIZES[choice][0] if choice in SIZES else AUTO}}
    if choice in (KEEP, LOCAL):
        return current | {"default": LOCAL} if current and choice == LOCAL else current
    same = [name for name in providers if _is_at(providers[name], choice, addresses)]
    same.sort(key=lambda name: name != first)
    provider = dict(providers[same[0]]) if same else {"api_base" if "://" in choice else "preset": choice}
    if key := ask.ask("api-key", KEY(ask.language), "", secret=True):
        sharing = [name for name in same if providers[name].get("api_key") == provider.get("api_key")]
        providers |= {name: providers[name] | {"api_key": key} for name in sharing}
        provider["api_key"] = key
    old_model = provider.get("model")
    names = _offered(ask, parse(provider | {"model": "?"}, ProviderSettings, "provider"))
    if names:
        default = old_model or (names[0] if len(names) == 1 else None)
        provider["model"] = ask.choose("model", MODELS, dict.fromkeys(names, ""), default, free=bool)
    else:
        provider["model"] = ask.ask("model", NAME(ask.language), old_model)
    # Only the default's model is replaced: another's may be the one for images.
    kept = (name for name in same if name == first or providers[name].get("model") == provider["model"])
    unused = (name for name in chain(["main"], (f"main{number}" for number in count(2))) if name not in providers)
    name = next(chain(kept, unused))
    tried = {part: value for part, value in provider.items() if part in ACCESS}
    return current | {"default": name, "providers": providers | {name: providers.get(name, {}) | tried}}


def _is_at(provider: Json, choice: str, addresses: dict[str, str]) -> bool:
    """Whether it is at the address that was typed or that the menu showed. Sharing a preset is not enough."""
    preset = str(provider.get("preset", "")).lower()
    base = expandvars(str(provider.get("api_base") or PRESETS.get(preset, Preset()).api_base))
    if choice in addresses:
        return _bare(base).removesuffix("/v1") == _bare(expandvars(addresses[choice])).removesuffix("/v1")
    return _bare(base) == _bare(expandvars(choice))


def _bare(base: str) -> str:
    return base.rstrip("/").removesuffix("/chat/completions")


def try_model(ask: Questions, models: Json, home: Path) -> None:
    settings = parse(models, ModelSettings, "models")
    try_provider(settings.first, settings, home, ask.language)
    ask.say(WORKS)


def try_provider(name: str, settings: ModelSettings, home: Path, language: Language) -> None:
    """One request, with no retry and no fallback. Raises OfficeError."""
    with (
        closing(Http()) as http,
        closing(build_model(name, settings, http, Clock(), home, language)) as model,
        Screen(TRYING(language)) as screen,
    ):
        model.prepare(Event(), screen.status)
        screen.status(TRYING(language))
        try:
            calls = model.complete(TRIAL).message.calls
        except OfficeError as error:  # a provider's refusal may quote the key
            raise OfficeError(Redactor(secrets_in(settings))(str(error))) from None
        only_looks = name == settings.vision and name not in (settings.first, settings.deep, *settings.fallback)
        if not only_looks and not any(call.name == "write_file" and not call.error for call in calls):
            raise OfficeError(NO_TOOLS(language))


def _offered(ask: Questions, provider: ProviderSettings) -> list[str]:
    """Empty where the provider keeps no list, or shows none to a key that may still call a model."""
    import httpx

    headers = {"Authorization": f"Bearer {provider.api_key.strip()}"} if provider.api_key else {}
    headers |= {name.strip().title(): value.strip() for name, value in provider.headers.items()}
    with closing(Http()) as http:
        try:
            response = http.client.get(f"{provider.base}/models", headers=headers)
        except (httpx.HTTPError, httpx.InvalidURL):
            raise OfficeError(UNREACHABLE(ask.language, base=provider.base)) from None
    if response.status_code == 401:
        raise OfficeError(BAD_KEY(ask.language, base=provider.base))
    try:
        listed = sorted(response.json()["data"], key=lambda model: -(model.get("created") or 0))
        return [printable(model["id"]).removeprefix("models/") for model in listed[:MAX_LISTED]]
    except (ValueError, LookupError, TypeError, AttributeError):
        return []
