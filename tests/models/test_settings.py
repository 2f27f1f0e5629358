import pytest

from office.core import config
from office.core.errors import UsageError
from office.models.presets import PRESETS
from office.models.settings import ModelSettings, ProviderSettings
from tests.models.rig import request

MAIN = {"preset": "DeepSeek", "model": "m", "api_key": "sk-123456789"}


class Config(config.Section, frozen=True):
    models: ModelSettings


def parse(**models):
    return config.parse({"models": models}, Config).models


def test_the_local_model_serves_until_there_is_a_provider():
    assert (parse().first, parse().uses_local) == ("local", True)
    assert (parse(providers={"a": MAIN}).first, parse(providers={"a": MAIN}).uses_local) == ("a", False)
    assert parse(providers={"a": MAIN}, fallback=["local"]).uses_local


def test_a_preset_supplies_the_address_and_the_key_is_a_secret():
    settings = parse(providers={"a": MAIN})
    assert settings.providers["a"].base == "https://api.deepseek.com"
    assert "sk-123456789" in config.secrets_in(settings)


@pytest.mark.parametrize(
    ("address", "preset"),
    [
        *((preset.api_base, name) for name, preset in PRESETS.items()),
        ("https://api.moonshot.cn/v1/", "kimi"),
        ("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "qwen"),
        ("https://API.Z.AI/api/paas/v4", "glm"),
        ("http://box.example:11434/v1", "ollama"),
    ],
)
def test_a_provider_is_recognised_from_its_address(address, preset):
    assert ProviderSettings(api_base=address, model="m").known is PRESETS[preset]


def test_an_address_and_a_key_work_as_people_paste_them(rig):
    fake = rig.fake()
    provider = rig.provider(fake, api_base=f"{fake.url}/v1/chat/completions/", api_key=f"Bearer {fake.api_key}\n")
    assert provider.complete(request()).message.text == "ok"


@pytest.mark.parametrize(
    ("models", "words"),
    [
        ({"default": "mian", "providers": {"main": MAIN}}, "default names 'mian'.*Did you mean 'main'"),
        ({"fallback": ["zzz"], "providers": {"main": MAIN}}, "fallback names 'zzz'.*main, local"),
        ({"vision": "eyes"}, "vision names 'eyes'"),
        ({"providers": {"local": MAIN}}, "providers.local.*another name"),
        ({"providers": {"main": MAIN | {"preset": "deepsek"}}}, "models.providers.main.*Did you mean 'deepseek'"),
        ({"providers": {"main": {"model": "m"}}}, "models.providers.main.*api_base"),
        ({"providers": {"main": {"preset": "kimi"}}}, "models.providers.main.*model is missing"),
        ({"providers": {"main": MAIN | {"api_key": "sk-…"}}}, "api_key holds a character"),
        ({"providers": {"main": MAIN | {"context_tokens": 128}}}, "context_tokens.*128000"),
        ({"providers": {"main": MAIN | {"api_base": "example.com"}}}, "models.providers.main.api_base"),
        ({"providers": {"main": MAIN | {"api_base": "http://[::1/v1"}}}, "models.providers.main.*api_base"),
        ({"providers": {"main": MAIN | {"api_base": "http://box:80a/v1"}}}, "models.providers.main.*api_base"),
    ],
)
def test_a_bad_setting_is_named_with_its_fix(models, words):
    with pytest.raises(UsageError, match=words):
        parse(**models)
