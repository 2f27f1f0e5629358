"""The config's `models` key."""

from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from msgspec import field

from office.core.config import Section, Url, doc
from office.core.text import suggest
from office.models.local.settings import LocalSettings
from office.models.presets import PRESETS, Preset, recognise

LOCAL = "local"


class ProviderSettings(Section, frozen=True):
    api_base: Annotated[Url | None, doc("The API's address, up to /chat/completions. A preset supplies one.")] = None
    api_key: Annotated[str, doc("Sent as a bearer token.", secret=True)] = ""
    model: Annotated[str, doc("The model's name, as the provider spells it.")] = ""
    preset: Annotated[str, doc(f"One of {', '.join(PRESETS)}. Recognised from api_base if left out.")] = ""
    context_tokens: Annotated[int, doc("The model's window. 0 takes the preset's, and learns a smaller.", ge=0)] = 0
    vision: Annotated[bool, doc("Whether the model takes images.")] = False
    max_tokens: Annotated[int, doc("A cap on each reply. 0 leaves it to the provider.", ge=0)] = 0
    thinking: Annotated[bool | None, doc("Turns reasoning on or off. Left out, the provider decides.")] = None
    api: Annotated[Literal["chat", "responses"], doc("The endpoint to start with.")] = "chat"
    timeout: Annotated[
        float,
        doc("Seconds of silence (for a cli, in all) that end an attempt. 0 is 120, or none if self-hosted.", ge=0),
    ] = 0
    headers: Annotated[dict[str, str], doc("More HTTP headers for each request.", secret=True)] = field(
        default_factory=dict
    )
    extra_body: Annotated[dict[str, Any], doc("More fields for each request, such as temperature.")] = field(
        default_factory=dict
    )

    cli: Annotated[
        Literal["gemini", "claude", "plain"] | None, doc("Makes it a command-line program of this kind.")
    ] = None
    command: Annotated[list[str], doc("The program and any first arguments; by default the cli's name.")] = field(
        default_factory=list
    )
    flags: Annotated[
        dict[Literal["always", "model", "start", "resume"], list[str]], doc("Replaces groups of the cli's flags.")
    ] = field(default_factory=dict)
    env: Annotated[dict[str, str], doc("More environment variables for the cli.", secret=True)] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        if 0 < self.context_tokens < 1024:
            raise ValueError("context_tokens is under 1024. Give it in tokens, such as 128000")
        if self.cli:
            self._check_cli()
        else:
            self._check_api()

    def _check_cli(self) -> None:
        for key in ("api_base", "preset", "headers", "extra_body", "max_tokens"):
            if getattr(self, key):
                raise ValueError(f"{key} is for an API, and a cli does not use it. Remove one of the two")
        if self.cli == "plain" and not self.command:
            raise ValueError('command is missing. Give the program and its arguments, such as ["llm", "prompt"]')
        if self.cli == "plain" and (self.api_key or self.vision):
            raise ValueError("a plain cli takes neither api_key nor vision. Put its key in env")

    def _check_api(self) -> None:
        if self.command or self.flags or self.env:
            raise ValueError('command, flags and env need cli. Set it to "gemini", "claude" or "plain"')
        if self.preset and self.preset.lower() not in PRESETS:
            raise ValueError(f"there is no preset {self.preset!r}. {suggest(self.preset, PRESETS)}")
        if not self.api_base and not self.preset:
            raise ValueError(f"give api_base, or a preset: {', '.join(PRESETS)}")
        try:
            _ = urlsplit(self.base).port
        except ValueError:
            raise ValueError("api_base has a bad host or port. Write it like http://localhost:8000/v1") from None
        if not self.model.strip():
            raise ValueError("model is missing. Give the model's name, as the provider spells it")
        for key, text in [("api_key", self.api_key), *(("headers", a + b) for a, b in self.headers.items())]:
            if not (text.strip().isascii() and text.strip().isprintable()):
                raise ValueError(f"{key} holds a character that HTTP cannot send. Copy it again, as plain text")

    @property
    def known(self) -> Preset:
        return PRESETS[self.preset.lower()] if self.preset else recognise(urlsplit(self.api_base or "").netloc)

    @property
    def base(self) -> str:
        """People often paste the whole endpoint."""
        return (self.api_base or self.known.api_base).rstrip("/").removesuffix("/chat/completions")


class ModelSettings(Section, frozen=True):
    default: Annotated[str, doc("The provider that answers. Left out, the first one, or with none, local.")] = ""
    fallback: Annotated[list[str], doc("Providers to try, in order, when the default fails.")] = field(
        default_factory=list
    )
    providers: Annotated[dict[str, ProviderSettings], doc("APIs and programs, by names of your choice.")] = field(
        default_factory=dict
    )
    vision: Annotated[str, doc("The provider that looks at images.")] = ""
    deep: Annotated[str, doc("The provider for hard tasks.")] = ""
    local: Annotated[LocalSettings, doc("The built-in provider called local.")] = field(default_factory=LocalSettings)

    def __post_init__(self) -> None:
        if LOCAL in self.providers:
            raise ValueError("providers.local takes the name of the built-in model. Give yours another name")
        if self.vision in self.providers and self.providers[self.vision].cli == "plain":
            raise ValueError("vision names a plain cli, which cannot be given images. Name another provider")
        names = [*self.providers, LOCAL]
        for key, name in self._references():
            if name not in names:
                raise ValueError(f"{key} names {name!r}, which is not in models.providers. {suggest(name, names)}")

    @property
    def first(self) -> str:
        """The default provider's name, whether or not it was given."""
        return self.default or next(iter(self.providers), LOCAL)

    @property
    def uses_local(self) -> bool:
        return any(name == LOCAL for _, name in self._references())

    def _references(self) -> list[tuple[str, str]]:
        roles = [(key, name) for key, name in [("vision", self.vision), ("deep", self.deep)] if name]
        return [("default", self.first), *(("fallback", name) for name in self.fallback), *roles]


def config_key(provider: str) -> str:
    return "models.local" if provider == LOCAL else f"models.providers.{provider}"
