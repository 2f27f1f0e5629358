"""The router's config: the spine's keys, the services that it lends to tenants, and the `tenants` section."""

from ipaddress import IPv4Network
from typing import Annotated, Any, Literal

from msgspec import field

from office.core.config import Section, Url, doc
from office.models.speech_settings import SpeechSettings
from office.recall.settings import MemorySettings
from office.search.settings import SearchSettings
from office.settings import Settings

ROUTER_MB = 128
"""The router's own part of the memory budget."""
SUBNET_BITS = 29


class DockerSettings(Section, frozen=True):
    socket: Annotated[str, doc("The engine's socket. Left out, DOCKER_HOST's, or /var/run/docker.sock.")] = ""
    subnets: Annotated[str, doc("The private range from which each tenant gets 8 addresses.")] = "10.213.0.0/16"

    def __post_init__(self) -> None:
        try:
            next(IPv4Network(self.subnets).subnets(new_prefix=SUBNET_BITS))
        except ValueError:
            raise ValueError(f"subnets: write {self.subnets!r} as a range such as 10.213.0.0/16") from None


class KubernetesSettings(Section, frozen=True):
    api_url: Annotated[Url | None, doc("The API server. Left out, that of the cluster that the router is in.")] = None
    account: Annotated[str, doc("A folder with token, ca.crt and namespace.")] = (
        "/var/run/secrets/kubernetes.io/serviceaccount"
    )
    service: Annotated[str, doc("The router's Service, and the `app` label of its pod.")] = "xiaowang-router"
    storage: Annotated[str, doc("The size of each tenant's volume.", pattern=r"^\d+[MGT]i$")] = "2Gi"
    storage_class: Annotated[str, doc("Left out, the cluster's default. Not NFS.")] = ""


class TenantSettings(Section, frozen=True):
    engine: Annotated[Literal["docker", "kubernetes"], doc("What runs the containers.")] = "docker"
    image: Annotated[str, doc("The image that tenants run. A new one is rolled out.", min_length=1)] = "xiaowang"
    label: Annotated[
        str,
        doc(
            "Marks and names all that this router makes: small letters, digits and -.", pattern="^[a-z][a-z0-9-]{0,29}$"
        ),
    ] = "xiaowang"
    host: Annotated[str, doc("The address on which the router listens to its tenants.", min_length=1)] = "0.0.0.0"
    port: Annotated[int, doc("The port on which it listens to them.", ge=1, le=65535)] = 8724
    limit: Annotated[int, doc("The most tenants, asleep or awake.", ge=1)] = 100
    budget_mb: Annotated[int, doc("The memory of the router and all tenants that are awake, in MiB.")] = 2048
    reserve_mb: Annotated[int, doc("What an awake tenant counts for, unless it uses more.", ge=32)] = 200
    memory_mb: Annotated[int, doc("The most memory that one tenant can use.", ge=64)] = 768
    cpus: Annotated[float, doc("The most processors that one tenant can use.", ge=0.05)] = 1
    processes: Annotated[int, doc("The most processes and threads in one tenant, on Docker.", ge=64)] = 256
    internet: Annotated[bool, doc("Whether tenants can reach anything but the router.")] = True
    idle_seconds: Annotated[float, doc("A tenant sleeps after this long unused.", ge=0)] = 900
    lead_seconds: Annotated[float, doc("It is woken this long before its next job.", ge=0)] = 20
    start_seconds: Annotated[float, doc("A start that takes longer has failed.", gt=0)] = 120
    check_seconds: Annotated[float, doc("How often health is checked, and the engine reconciled.", gt=0)] = 20
    daily_tokens: Annotated[int, doc("Each tenant's model tokens for a day; 0 is no cap.", ge=0)] = 500_000
    daily_calls: Annotated[int, doc("Each tenant's other paid calls for a day; 0 is no cap.", ge=0)] = 2000
    config: Annotated[dict[str, Any], doc("More config for every tenant, which each can read.")] = field(
        default_factory=dict
    )
    docker: Annotated[DockerSettings, doc("For the Docker engine.")] = DockerSettings()
    kubernetes: Annotated[KubernetesSettings, doc("For the Kubernetes engine.")] = KubernetesSettings()

    def __post_init__(self) -> None:
        if self.budget_mb < ROUTER_MB + self.reserve_mb:
            raise ValueError(f"budget_mb leaves no room for a tenant. Make it {ROUTER_MB + self.reserve_mb} or more")


class RouterSettings(Settings, frozen=True):
    tenants: Annotated[TenantSettings, doc("The containers.")] = field(default_factory=TenantSettings)
    memory: Annotated[MemorySettings, doc("Every tenant's long-term memory.")] = field(default_factory=MemorySettings)
    asr: Annotated[SpeechSettings, doc("Speech recognition.")] = field(default_factory=SpeechSettings)
    search: Annotated[SearchSettings, doc("Search, maps and weather.")] = field(default_factory=SearchSettings)
    page_base_url: Annotated[Url | None, doc("Where people reach the router's /p. Without it pages are files.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.models.uses_local or any(provider.cli for provider in self.models.providers.values()):
            raise ValueError(
                "models: the router needs APIs under models.providers, and cannot use a cli or the built-in model. "
                "To keep the model on this machine, serve it with Ollama or llama.cpp and name that as a provider."
            )
