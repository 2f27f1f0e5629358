"""What the router needs from whatever runs its containers."""

from typing import Any, Protocol

import httpx

from office.core.errors import OfficeError
from office.core.text import shorten

LABEL = "xiaowang.router"
"""Its value is `tenants.label`. Nothing that lacks it is ever changed."""
USER = 10001
PORT = 8080
DATA = "/data"
TMP_MB = 256
GRACE_SECONDS = 10
CONFIG_VARIABLE = "AGENT_CONFIG_JSON"


class EngineError(OfficeError):
    pass


class MissingImage(EngineError):
    pass


class Engine(Protocol):
    """Each call raises EngineError, and may be made again after a crash at any point of it."""

    def router_url(self) -> str:
        """Where tenants reach the router."""

    def image(self) -> str:
        """What `tenants.image` stands for at present."""

    def survey(self) -> dict[str, bool]:
        """Every container with our label, and whether it is running."""

    def provide(self, name: str, image: str, config: str) -> None:
        """Make whatever is missing, and replace a container that differs. The volume is kept."""

    def start(self, name: str) -> str:
        """Returns where it will listen."""

    def fault(self, name: str) -> str:
        """Why a container that was started is not running. Empty if it is, or may yet be."""

    def memory_mb(self, name: str) -> float:
        """What it uses now; 0 if the engine cannot say."""

    def stop(self, name: str, seconds: int) -> None:
        """Returns once its memory is free. After `seconds` it is killed."""

    def remove(self, name: str, data: bool) -> None:
        """Everything of a tenant's, and with `data` its volume too."""


def answer_of(engine: str, response: httpx.Response, absent_ok: bool) -> Any:
    if response.status_code == 404 and absent_ok:
        return None
    if response.is_error:
        raise EngineError(f"{engine} answered {response.status_code}: {shorten(response.text, 400)}")
    return response.json() if response.content else None


def not_ours(what: str) -> EngineError:
    return EngineError(f"{what} exists without this router's label, and was left alone. Change tenants.label.")
