"""The config that a tenant runs on. Every service in it is the router, and every key is the tenant's own token."""

import msgspec
from msgspec.structs import asdict, replace

from office.chat.people import GROUP
from office.core.config import Section, parse, secrets_in
from office.core.errors import UsageError
from office.core.loose_json import Json
from office.core.store import to_json
from office.daemon import Desk
from office.models.presets import PRESETS
from office.models.settings import ProviderSettings
from office.search.services import SERVICES, Services
from office.tenants.engine import PORT
from office.tenants.relay import MAX_FILE_BYTES
from office.tenants.roster import Tenant
from office.tenants.settings import RouterSettings


class Blueprint:
    def __init__(self, desk: Desk, settings: RouterSettings, router_url: str) -> None:
        self._desk, self._settings, self._url = desk, settings, router_url
        self._search = Services(settings.search, desk.http, desk.clock)

    def check(self, daemon_config: type[Section]) -> None:
        """What the operator adds to every tenant's config must be sound, and hold no key."""
        extra = self._settings.tenants.config
        if ours := extra.keys() & self._config("", "", "", "").keys():
            raise UsageError(f"tenants.config cannot set {min(ours)}: it follows from the router's own config.")
        quotes_ours = self._desk.redact(str(extra)) != str(extra)
        if any(secrets_in(parse(extra, daemon_config, "tenants.config"))) or quotes_ours:
            raise UsageError("tenants.config holds a key, which every tenant could read. Remove it.")

    def __call__(self, tenant: Tenant) -> str:
        config = self._config(tenant.person, tenant.chat, tenant.token, tenant.page_key)
        return to_json(self._settings.tenants.config | config)

    def _config(self, person_id: str, chat: str, token: str, page_key: str) -> Json:
        settings, is_group = self._settings, person_id.startswith(GROUP)
        limits = msgspec.to_builtins(self._desk.outbox.limits_of(chat))
        limits |= {kind: min(limits[kind], MAX_FILE_BYTES) for kind in ("image", "video", "file")} | {"rationed": False}
        return {
            "contained": True,
            "console": False,
            "router": {"url": self._url, "limits": limits},
            "host": "0.0.0.0",
            "port": PORT,
            "console_token": token,
            "timezone": self._desk.people.zone.key,
            "language": settings.language,
            "debounce_seconds": settings.debounce_seconds,
            "introduce": settings.introduce,
            "turn_seconds": settings.turn_seconds,
            "daily_token_limit": settings.tenants.daily_tokens,
            "owner_ids": [] if is_group else ["webhook:*"],
            "group_ids": ["webhook:*"] if is_group else [],
            "messaging": {"webhook": {"secret": token, "reply_url": f"{self._url}/replies", "detailed": True}},
            "models": self._models(token),
            "memory": self._memory(token),
            "asr": {"api_base": f"{self._url}/speech", "api_key": token, "model": "router"},
            "search": self._searches(token),
            "page_base_url": settings.page_base_url and f"{settings.page_base_url.rstrip('/')}/{page_key}",
        }

    def _models(self, token: str) -> Json:
        models = self._settings.models
        providers = {
            name: self._provider(number, provider, token)
            for number, (name, provider) in enumerate(models.providers.items())
        }
        roles = {key: getattr(models, key) for key in ("default", "fallback", "vision", "deep")}
        return roles | {"providers": providers}

    def _provider(self, number: int, provider: ProviderSettings, token: str) -> ProviderSettings:
        """The preset is named, since the router's address no longer gives it away."""
        preset = next((name for name, known in PRESETS.items() if known is provider.known), "")
        url = f"{self._url}/models/{number}"
        return replace(provider, api_base=url, api_key=token, preset=preset, headers={}, extra_body={})

    def _memory(self, token: str) -> object:
        memory = self._settings.memory
        api = memory.embedding_api and replace(memory.embedding_api, api_base=self._url, api_key=token)
        return replace(memory, embedding_api=api)

    def _searches(self, token: str) -> Json:
        accounts = {
            name: {"api_base": f"{self._url}/search/{name}", "api_key": token}
            if self._search.has(name)
            else {"enabled": False}
            for name in SERVICES
        }
        return asdict(self._settings.search) | accounts | {"allow_hosts": []}
