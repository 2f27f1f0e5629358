"""Tenants on a Docker Engine: a locked-down container, a small network and a volume for each.

The router is on the host's network, so each tenant finds it at the gateway of its own bridge.
"""

import os
from functools import cached_property
from hashlib import sha256
from ipaddress import IPv4Network, ip_network
from threading import Lock
from typing import Any

import httpx

from office.core.loose_json import Json
from office.core.store import to_json
from office.tenants.engine import (
    CONFIG_VARIABLE,
    DATA,
    GRACE_SECONDS,
    LABEL,
    PORT,
    TMP_MB,
    USER,
    EngineError,
    MissingImage,
    answer_of,
    not_ours,
)
from office.tenants.settings import SUBNET_BITS, TenantSettings

NEWEST_API = (1, 52)
SPEC = "xiaowang.spec"
MTU = "com.docker.network.driver.mtu"


class Docker:
    def __init__(self, settings: TenantSettings) -> None:
        self._settings, self._labels = settings, {LABEL: settings.label}
        named = settings.docker.socket or os.environ.get("DOCKER_HOST") or "/var/run/docker.sock"
        self._socket = named.removeprefix("unix://")
        transport = httpx.HTTPTransport(uds=self._socket, verify=False)  # there is no TLS on a socket file
        self._client = httpx.Client(transport=transport, base_url="http://docker", timeout=120, trust_env=False)
        self._allocating = Lock()

    def router_url(self) -> str:
        return f"http://router:{self._settings.port}"

    def image(self) -> str:
        if found := self._call("GET", f"/images/{self._settings.image}/json", absent_ok=True):
            return str(found["Id"])
        raise MissingImage(f"There is no image {self._settings.image}. Build or pull it, or change tenants.image.")

    def survey(self) -> dict[str, bool]:
        asked = {"all": "true", "filters": to_json({"label": [f"{LABEL}={self._settings.label}"]})}
        found = self._call("GET", "/containers/json", params=asked)
        return {item["Names"][0].removeprefix("/"): item["State"] in ("running", "paused") for item in found}

    def provide(self, name: str, image: str, config: str) -> None:
        container = self._ours("containers", name)
        network = self._ours("networks", name) or self._make_network(name)
        if network["Internal"] == self._settings.internet:
            self.remove(name, data=False)
            container, network = None, self._make_network(name)
        body = self._container(name, image, config, network)
        spec = sha256(to_json([body, network["Id"]]).encode()).hexdigest()
        if container and container["Config"]["Labels"].get(SPEC) == spec:
            return
        if not self._call("GET", f"/images/{image}/json", absent_ok=True):
            raise MissingImage(f"The image {image} is gone.")
        if container:
            self.stop(name, GRACE_SECONDS)
            self._call("DELETE", f"/containers/{name}", params={"force": "true"}, absent_ok=True)
        if not self._ours("volumes", name):
            self._call("POST", "/volumes/create", json={"Name": name, "Labels": self._labels})
        body["Labels"] = self._labels | {SPEC: spec}
        made = self._call("POST", "/containers/create", params={"name": name}, json=body)
        # A kernel without a controller drops the limit with only a warning. Only the one for swap can be spared.
        if dropped := [text for text in made["Warnings"] or [] if "discarded" in text.lower()]:
            self._call("DELETE", f"/containers/{name}")
            raise EngineError(f"Docker cannot limit a tenant here: {dropped[0]} Turn that cgroup controller on.")

    def start(self, name: str) -> str:
        self._call("POST", f"/containers/{name}/start")
        networks = self._call("GET", f"/containers/{name}/json")["NetworkSettings"]["Networks"]
        if not (address := networks.get(name, {}).get("IPAddress")):
            raise EngineError(self.fault(name) or "it is not on its network")
        return f"http://{address}:{PORT}"

    def fault(self, name: str) -> str:
        if not (container := self._ours("containers", name)):
            return "its container is gone"
        if (state := container["State"])["Running"]:
            return ""
        ending = "ran out of memory" if state["OOMKilled"] else f"exited with status {state['ExitCode']}"
        return f"it {ending}; see `docker logs {name}`"

    def memory_mb(self, name: str) -> float:
        """As `docker stats` counts it."""
        asked = {"stream": "false", "one-shot": "true"}
        memory = self._call("GET", f"/containers/{name}/stats", params=asked)["memory_stats"]
        parts = memory.get("stats", {})
        return float(memory.get("usage", 0) - parts.get("total_inactive_file", parts.get("inactive_file", 0))) / 2**20

    def stop(self, name: str, seconds: int) -> None:
        if self._ours("containers", name):
            self._call("POST", f"/containers/{name}/stop", params={"t": seconds}, absent_ok=True)

    def remove(self, name: str, data: bool) -> None:
        self.stop(name, GRACE_SECONDS)
        for kind in ("containers", "networks", "volumes") if data else ("containers", "networks"):
            if self._ours(kind, name):
                self._call("DELETE", f"/{kind}/{name}", absent_ok=True)

    def _container(self, name: str, image: str, config: str, network: Json) -> Json:
        settings, memory = self._settings, self._settings.memory_mb << 20
        return {
            "Image": image,
            "Cmd": ["xiaowang", "serve"],
            "User": f"{USER}:{USER}",
            "Env": [f"{CONFIG_VARIABLE}={config}"],
            "HostConfig": {
                "Memory": memory,
                "MemorySwap": memory,
                "NanoCpus": int(settings.cpus * 1e9),
                "PidsLimit": settings.processes,
                "CapDrop": ["ALL"],
                "SecurityOpt": ["no-new-privileges:true"],
                "ReadonlyRootfs": True,
                "Init": True,
                "Tmpfs": {"/tmp": f"rw,nosuid,nodev,size={TMP_MB}m"},
                "Mounts": [{"Type": "volume", "Source": name, "Target": DATA}],
                "LogConfig": {"Type": "json-file", "Config": {"max-size": "1m", "max-file": "2"}},
                "NetworkMode": name,
                "ExtraHosts": [f"router:{network['IPAM']['Config'][0]['Gateway']}"],
            },
        }

    def _make_network(self, name: str) -> Json:
        """Docker's own pools run out at about 30 networks, so each gets a subnet that is chosen here."""
        with self._allocating:
            networks = self._call("GET", "/networks")
            ranges = (part.get("Subnet") for network in networks for part in network["IPAM"]["Config"] or [])
            taken = [ip_network(subnet, strict=False) for subnet in ranges if subnet]
            default: Json = next((network["Options"] for network in networks if network["Name"] == "bridge"), {})
            body = {"Name": name, "CheckDuplicate": True, "Labels": self._labels}
            body |= {"Internal": not self._settings.internet, "Options": {MTU: default.get(MTU, "1500")}}
            for subnet in IPv4Network(self._settings.docker.subnets).subnets(new_prefix=SUBNET_BITS):
                if not any(other.overlaps(subnet) for other in taken):
                    addresses = {"Config": [{"Subnet": str(subnet), "Gateway": str(subnet[1])}]}
                    try:
                        made = self._call("POST", "/networks/create", json=body | {"IPAM": addresses})
                    except EngineError as error:
                        if "overlap" not in str(error):  # otherwise somebody else has just taken it
                            raise
                    else:
                        return dict(self._call("GET", f"/networks/{made['Id']}"))
        raise EngineError("Every address in tenants.docker.subnets is in use. Give it another range, or a wider one.")

    def _ours(self, kind: str, name: str) -> Json | None:
        path = f"/{kind}/{name}/json" if kind == "containers" else f"/{kind}/{name}"
        found: Json | None = self._call("GET", path, absent_ok=True)
        if found and (found.get("Config", found).get("Labels") or {}).get(LABEL) != self._settings.label:
            raise not_ours(f"The {kind[:-1]} {name}")
        return found

    @cached_property
    def _prefix(self) -> str:
        offered = self._client.get("/_ping").headers.get("Api-Version", "1.41")
        return "/v{}.{}".format(*min(tuple(map(int, offered.split("."))), NEWEST_API))

    def _call(self, method: str, path: str, absent_ok: bool = False, **options: Any) -> Any:
        try:
            response = self._client.request(method, self._prefix + path, **options)
        except httpx.HTTPError as error:
            raise EngineError(
                f"Docker does not answer at {self._socket} ({error}). Check that it runs, and that the router's "
                "user is in the socket's group."
            ) from None
        return answer_of("Docker", response, absent_ok)
