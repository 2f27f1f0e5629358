"""Tenants on Kubernetes: a StatefulSet, a claim, a Service, a Secret and a NetworkPolicy for each."""

import os
import ssl
import time
from base64 import b64encode
from functools import cached_property
from hashlib import sha256
from pathlib import Path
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
    answer_of,
    not_ours,
)
from office.tenants.settings import TenantSettings

TENANT = "xiaowang.tenant"
KINDS = {
    "NetworkPolicy": ("networking.k8s.io/v1", "networkpolicies"),
    "Secret": ("v1", "secrets"),
    "PersistentVolumeClaim": ("v1", "persistentvolumeclaims"),
    "Service": ("v1", "services"),
    "StatefulSet": ("apps/v1", "statefulsets"),
}
PRIVATE = ["10.0.0.0/8", "100.64.0.0/10", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16"]
GONE_SECONDS = 60


class Kubernetes:
    def __init__(self, settings: TenantSettings) -> None:
        self._settings, self._cluster = settings, settings.kubernetes
        self._account = Path(self._cluster.account)

    def router_url(self) -> str:
        return f"http://{self._cluster.service}:{self._settings.port}"

    def image(self) -> str:
        return self._settings.image

    def survey(self) -> dict[str, bool]:
        found = self._call("GET", "StatefulSet", params={"labelSelector": f"{LABEL}={self._settings.label}"})
        return {item["metadata"]["name"]: item["spec"]["replicas"] > 0 for item in found["items"]}

    def provide(self, name: str, image: str, config: str) -> None:
        """The policy comes first, so that no pod ever runs without it."""
        existing = {kind: self._ours(kind, name) for kind in KINDS}
        replicas = found["spec"]["replicas"] if (found := existing["StatefulSet"]) else 0
        self._apply("NetworkPolicy", name, spec=self._policy(name))
        self._apply("Secret", name, data={CONFIG_VARIABLE: b64encode(config.encode()).decode()})
        if not existing["PersistentVolumeClaim"]:  # most of a claim can never be changed
            self._apply("PersistentVolumeClaim", name, spec=self._claim())
        self._apply("Service", name, spec={"selector": {TENANT: name}, "ports": [{"port": PORT}]})
        self._apply("StatefulSet", name, spec=self._stateful_set(name, image, config) | {"replicas": replicas})

    def start(self, name: str) -> str:
        self._scale(name, 1)
        return f"http://{_bracketed(self._call('GET', 'Service', name)['spec']['clusterIP'])}:{PORT}"

    def fault(self, name: str) -> str:
        if not (found := self._ours("StatefulSet", name)):
            return "its StatefulSet is gone"
        return "" if found["spec"]["replicas"] else "it was scaled to zero"

    def memory_mb(self, name: str) -> float:
        return 0

    def stop(self, name: str, seconds: int) -> None:
        """The pod's own grace period applies."""
        if self._ours("StatefulSet", name):
            self._scale(name, 0)
        deadline = time.monotonic() + GONE_SECONDS
        while (found := self._ours("StatefulSet", name)) and found["status"].get("replicas"):
            if time.monotonic() > deadline:
                raise EngineError(f"its pod does not end; see `kubectl describe pod {name}-0`")
            time.sleep(0.2)

    def remove(self, name: str, data: bool) -> None:
        self.stop(name, GRACE_SECONDS)
        for kind in reversed(KINDS):
            if (data or kind != "PersistentVolumeClaim") and self._ours(kind, name):
                self._call("DELETE", kind, name, absent_ok=True)

    def _claim(self) -> Json:
        claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": self._cluster.storage}}}
        return claim | ({"storageClassName": self._cluster.storage_class} if self._cluster.storage_class else {})

    def _policy(self, name: str) -> Json:
        router = [{"podSelector": {"matchLabels": {"app": self._cluster.service}}}]
        system = [{"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "kube-system"}}}]
        outward: list[Json] = [
            {"to": router, "ports": [{"port": self._settings.port}]},
            {"to": system, "ports": [{"port": 53, "protocol": protocol} for protocol in ("UDP", "TCP")]},
        ]
        if self._settings.internet:
            outward.append({"to": [{"ipBlock": {"cidr": "0.0.0.0/0", "except": PRIVATE}}]})
        return {
            "podSelector": {"matchLabels": {TENANT: name}},
            "policyTypes": ["Ingress", "Egress"],
            "ingress": [{"from": router, "ports": [{"port": PORT}]}],
            "egress": outward,
        }

    def _stateful_set(self, name: str, image: str, config: str) -> Json:
        settings = self._settings
        container = {
            "name": "daemon",
            "image": image,
            "imagePullPolicy": "IfNotPresent",
            "args": ["xiaowang", "serve"],
            "envFrom": [{"secretRef": {"name": name}}],
            "resources": {
                "requests": {"cpu": "50m", "memory": f"{min(settings.reserve_mb, settings.memory_mb)}Mi"},
                "limits": {"cpu": f"{settings.cpus * 1000:.0f}m", "memory": f"{settings.memory_mb}Mi"},
            },
            "securityContext": {
                "allowPrivilegeEscalation": False,
                "readOnlyRootFilesystem": True,
                "capabilities": {"drop": ["ALL"]},
            },
            "volumeMounts": [{"name": "data", "mountPath": DATA}, {"name": "tmp", "mountPath": "/tmp"}],
        }
        pod = {
            "automountServiceAccountToken": False,
            "enableServiceLinks": False,
            "shareProcessNamespace": True,  # so that the pause container reaps orphans
            "terminationGracePeriodSeconds": GRACE_SECONDS,
            "securityContext": {
                "runAsNonRoot": True,
                "runAsUser": USER,
                "runAsGroup": USER,
                "fsGroup": USER,
                "fsGroupChangePolicy": "OnRootMismatch",
                "seccompProfile": {"type": "RuntimeDefault"},
            },
            "containers": [container],
            "volumes": [
                {"name": "data", "persistentVolumeClaim": {"claimName": name}},
                {"name": "tmp", "emptyDir": {"sizeLimit": f"{TMP_MB}Mi"}},
            ],
        }
        # A changed Secret alone would not replace the pod.
        marks = {"labels": self._labels(name), "annotations": {"xiaowang.config": sha256(config.encode()).hexdigest()}}
        return {
            "serviceName": name,
            "podManagementPolicy": "Parallel",  # or scaling down would wait for a broken pod to become ready
            "selector": {"matchLabels": {TENANT: name}},
            "template": {"metadata": marks, "spec": pod},
        }

    def _labels(self, name: str) -> dict[str, str]:
        return {LABEL: self._settings.label, TENANT: name}

    def _apply(self, kind: str, name: str, **parts: Json) -> None:
        metadata = {"name": name, "labels": self._labels(name)}
        body = {"apiVersion": KINDS[kind][0], "kind": kind, "metadata": metadata, **parts}
        asked = {"fieldManager": "xiaowang-router", "force": "true", "fieldValidation": "Strict"}
        self._call("PATCH", kind, name, "application/apply-patch+yaml", params=asked, content=to_json(body))

    def _scale(self, name: str, replicas: int) -> None:
        change = to_json({"spec": {"replicas": replicas}})
        self._call("PATCH", "StatefulSet", name, "application/merge-patch+json", content=change)

    def _ours(self, kind: str, name: str) -> Json | None:
        found: Json | None = self._call("GET", kind, name, absent_ok=True)
        if found and found["metadata"].get("labels", {}).get(LABEL) != self._settings.label:
            raise not_ours(f"The {kind} {name}")
        return found

    @cached_property
    def _client(self) -> httpx.Client:
        context = ssl.create_default_context(cafile=self._account / "ca.crt")
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # older clusters' certificates lack an extension that it wants
        host = _bracketed(os.environ.get("KUBERNETES_SERVICE_HOST", "kubernetes.default.svc"))
        url = self._cluster.api_url or f"https://{host}:{os.environ.get('KUBERNETES_SERVICE_PORT_HTTPS', 443)}"
        return httpx.Client(base_url=url, verify=context, timeout=30, trust_env=False)

    def _call(
        self, method: str, kind: str, name: str = "", content_type: str = "", absent_ok: bool = False, **options: Any
    ) -> Any:
        version, plural = KINDS[kind]
        try:
            token, namespace = ((self._account / file).read_text().strip() for file in ("token", "namespace"))
            path = f"/{'apis' if '/' in version else 'api'}/{version}/namespaces/{namespace}/{plural}/{name}"
            headers = {"Authorization": f"Bearer {token}", "Content-Type": content_type or "application/json"}
            response = self._client.request(method, path.rstrip("/"), headers=headers, **options)
        except (OSError, httpx.HTTPError) as error:
            raise EngineError(f"Kubernetes cannot be reached ({error}). Check tenants.kubernetes.") from None
        return answer_of("Kubernetes", response, absent_ok)


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
