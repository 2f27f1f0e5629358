"""Turns the config of the original 7/24 Office into ours."""

from copy import deepcopy

from office.core.config import Section, drop_unknown, parse
from office.core.errors import UsageError
from office.core.loose_json import Json

CHANNEL = "qiwe"
ZONE = "Asia/Shanghai"
"""The original keeps every time in UTC+8."""
SEARCH_KEYS = {"tavily_api_key": "tavily", "bocha_api_key": "bocha", "gaode_key": "amap"}
ROLES = ("default", "vision", "deep")


def convert(original: Json, shape: type[Section]) -> tuple[Json, list[str]]:
    """Our config, and a line for each thing that was left out of it. No line holds a value."""
    config, left = deepcopy(original), []
    config.pop("workspace", None)  # it is copied into the home folder
    if config.get("timezone", ZONE) != ZONE:
        left.append(f"timezone: it is {ZONE} here, as the original keeps every time in UTC+8. /timezone changes it")
    config["timezone"] = ZONE
    ids = config.pop("owner_ids", None) or []
    people = list(
        dict.fromkeys(f"{CHANNEL}:{str(entry).strip()}" for entry in (ids if isinstance(ids, list) else [ids]))
    )
    config |= {"owner_ids": people[:1], "member_ids": people[1:]}
    if "messaging" in config:
        config["messaging"] = {CHANNEL: config["messaging"]}
    if isinstance(models := config.get("models"), dict):
        fallback = models.get("fallback") or []
        models["fallback"] = fallback if isinstance(fallback, list) else [fallback]
    if speech := config.pop("xfyun", None):
        if config.get("asr"):
            left.append("xfyun: `asr` is set too, and was taken")
        config["asr"] = config.get("asr") or speech
    if keys := {name: {"api_key": key} for old, name in SEARCH_KEYS.items() if (key := config.pop(old, None))}:
        config["search"] = keys
    if servers := config.pop("mcp_servers", None):
        try:  # first, or "enabled": false would be dropped as unknown
            config |= shape.respell({"mcp_servers": servers})
        except UsageError as error:
            left.append(f"mcp_servers: {error}")

    left += [f"{key}: there is no such setting here" for key in drop_unknown(config, shape)]
    if isinstance(models := config.get("models"), dict) and isinstance(providers := models.get("providers"), dict):
        left += _mend_models(models, providers, shape)
    for key in list(config):
        if problem := _problem({key: config[key]}, shape):
            left.append(problem)
            del config[key]
    return config, left


def _mend_models(models: Json, providers: Json, shape: type[Section]) -> list[str]:
    """One bad provider, or a name that points nowhere, must not cost the others."""
    left = []
    if "local" in providers:  # the name of our built-in model
        providers["local_api"] = providers.pop("local")
        models["fallback"] = ["local_api" if name == "local" else name for name in models["fallback"]]
        models |= {role: "local_api" for role in ROLES if models.get(role) == "local"}
    for name in list(providers):
        if problem := _problem({"models": {"providers": {name: providers[name]}}}, shape):
            left.append(problem)
            del providers[name]
    named = [name for name in [*map(models.get, ROLES), *models["fallback"]] if name]
    left += [f"models: there is no provider {name!r}" for name in named if str(name) not in providers]
    models["fallback"] = [name for name in models["fallback"] if str(name) in providers]
    for role in ROLES:
        if str(models.get(role)) not in providers:
            models.pop(role, None)
    return left


def _problem(config: Json, shape: type[Section]) -> str:
    try:
        parse(config, shape)
    except UsageError as error:
        return str(error).removeprefix("config: ")
    return ""
