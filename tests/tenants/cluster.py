"""A real Kubernetes control plane on loopback, from conda-forge. It has no node, so its pods never run."""

import secrets
import shutil
import ssl
import subprocess
from contextlib import suppress

import httpx
import yaml

from office import CODE_ROOT
from office.core.cache import cache_folder
from office.core.children import Child
from tests.harness import wait_until
from tests.needs import need_program
from tests.ports import free_port

MANIFESTS = CODE_ROOT / "deploy" / "kubernetes"
NAMESPACE = "xiaowang"
CONTROLLERS = "statefulset,garbagecollector,serviceaccount,pvc-protection"


def programs():
    folder = cache_folder() / "test-kubernetes"
    if not (folder / "bin" / "etcd").exists() or not (folder / "bin" / "kube-apiserver").exists():
        shutil.rmtree(folder, ignore_errors=True)
        install = [need_program("micromamba"), "create", "-y", "-q", "-p", folder, "-c", "conda-forge"]
        subprocess.run([*install, "kubernetes-server", "etcd"], check=True)
    return folder / "bin"


class Cluster:
    def __init__(self, folder):
        self._folder, self._programs, self._children = folder, programs(), []
        self.url = f"https://127.0.0.1:{free_port()}"
        self.account = folder / "account"

    def start(self):
        folder, token, key = self._folder, secrets.token_hex(16), self._folder / "accounts.key"
        subprocess.run([need_program("openssl"), "genrsa", "-out", key, "2048"], check=True, capture_output=True)
        (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
        etcd, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        self._run(
            "etcd",
            data_dir=folder / "etcd",
            listen_client_urls=etcd,
            advertise_client_urls=etcd,
            listen_peer_urls=peers,
            unsafe_no_fsync="true",
        )
        self._run(
            "kube-apiserver",
            etcd_servers=etcd,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            endpoint_reconciler_type="none",
            secure_port=self.url.rpartition(":")[2],
            cert_dir=folder,
            token_auth_file=folder / "tokens.csv",
            authorization_mode="RBAC",
            service_cluster_ip_range="10.96.0.0/24",
            service_account_issuer="https://kubernetes.default.svc",
            service_account_key_file=key,
            service_account_signing_key_file=key,
        )
        certificate = folder / "apiserver.crt"
        wait_until((folder / "apiserver.key").exists, 120)
        headers, context = {"Authorization": f"Bearer {token}"}, ssl.create_default_context(cafile=certificate)
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        self.admin = httpx.Client(base_url=self.url, verify=context, headers=headers, trust_env=False, timeout=30)
        wait_until(self._is_ready, 120)
        kubeconfig = {
            "clusters": [{"name": "c", "cluster": {"server": self.url, "certificate-authority": str(certificate)}}],
            "users": [{"name": "u", "user": {"token": token}}],
            "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
            "current-context": "x",
        }
        (folder / "kubeconfig").write_text(yaml.safe_dump(kubeconfig))
        self._run(
            "kube-controller-manager",
            kubeconfig=folder / "kubeconfig",
            controllers=CONTROLLERS,
            leader_elect="false",
            secure_port=0,
        )
        for name in ("access.yaml", "router.yaml"):
            for manifest in yaml.safe_load_all((MANIFESTS / name).read_text()):
                self.create(manifest)
        self._log_in(certificate)

    def path(self, version, plural, name=""):
        inside = "" if plural == "namespaces" else f"/namespaces/{NAMESPACE}"
        return f"/{'apis' if '/' in version else 'api'}/{version}{inside}/{plural}/{name}".rstrip("/")

    def create(self, manifest):
        plural = (manifest["kind"].lower() + "s").replace("policys", "policies")
        path = self.path(manifest["apiVersion"], plural)
        made = self.admin.post(path, json=manifest, params={"fieldValidation": "Strict"})
        assert made.status_code == 201 and "Warning" not in made.headers, (made.text, made.headers)

    def get(self, plural, name, version="v1"):
        found = self.admin.get(self.path(version, plural, name))
        return None if found.status_code == 404 else found.raise_for_status().json()

    def close(self):
        for child in reversed(self._children):
            child.stop()

    def _log_in(self, certificate):
        """The files that the router's pod would be given."""
        issued = self.admin.post(self.path("v1", "serviceaccounts", "xiaowang-router/token"), json={"spec": {}})
        self.account.mkdir()
        (self.account / "token").write_text(issued.json()["status"]["token"])
        (self.account / "namespace").write_text(NAMESPACE)
        shutil.copy(certificate, self.account / "ca.crt")

    def _is_ready(self):
        with suppress(httpx.HTTPError):
            return self.admin.get("/readyz").is_success

    def _run(self, program, **flags):
        command = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
        with (self._folder / f"{program}.log").open("wb") as log:
            self._children.append(Child([str(self._programs / program), *command], stderr=log))
