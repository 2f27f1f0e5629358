"""The Kubernetes engine, as the router's service account, against a real control plane."""

import json
import secrets
from base64 import b64decode
from contextlib import closing

import pytest

import router
from office import CODE_ROOT
from office.core.config import parse
from office.tenants.engine import EngineError
from office.tenants.kubernetes import KINDS, Kubernetes
from office.tenants.settings import KubernetesSettings, TenantSettings
from tests.harness import wait_until
from tests.tenants.cluster import NAMESPACE, Cluster
from tests.tenants.rig import LocalRouter

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with closing(Cluster(tmp_path_factory.mktemp("cluster"))) as control_plane:
        control_plane.start()
        yield control_plane


@pytest.fixture
def label():
    return f"test-{secrets.token_hex(4)}"


@pytest.fixture
def engine(cluster, label):
    where = KubernetesSettings(api_url=cluster.url, account=str(cluster.account))
    return Kubernetes(TenantSettings(engine="kubernetes", label=label, kubernetes=where))


def present(cluster, name):
    return {kind for kind, (version, plural) in KINDS.items() if cluster.get(plural, name, version)}


def test_the_routers_own_pod_is_admitted_under_the_restricted_standard(cluster):
    assert wait_until(lambda: cluster.get("pods", "xiaowang-router-0"), 60)


def test_the_example_config_is_sound(monkeypatch):
    monkeypatch.setenv("TELEGRAM_TOKEN", "5550001:" + "a" * 35)
    monkeypatch.setenv("MODEL_API_KEY", "sk-0123456789")
    example = json.loads((CODE_ROOT / "deploy" / "router.example.json").read_text())
    assert parse(example, router.Config).tenants.engine == "kubernetes"


def test_a_tenant_is_five_objects_and_sleep_is_zero_replicas(cluster, engine, label):
    for _ in range(2):
        engine.provide(label, "xiaowang:1", '{"port": 8080}')
    assert present(cluster, label) == set(KINDS) and engine.survey() == {label: False}
    assert b64decode(cluster.get("secrets", label)["data"]["AGENT_CONFIG_JSON"]) == b'{"port": 8080}'

    assert engine.start(label) == f"http://{cluster.get('services', label)['spec']['clusterIP']}:8080"
    pod = wait_until(lambda: cluster.get("pods", f"{label}-0"), 60)  # so it meets the restricted standard
    assert [volume["name"] for volume in pod["spec"]["volumes"]] == ["data", "tmp"]  # and has no account's token
    policy = cluster.get("networkpolicies", label, "networking.k8s.io/v1")["spec"]
    for selector in (policy["podSelector"]["matchLabels"], cluster.get("services", label)["spec"]["selector"]):
        assert selector.items() <= pod["metadata"]["labels"].items()
    [[allowed]] = [rule["from"] for rule in policy["ingress"]]
    routers = wait_until(lambda: cluster.get("pods", "xiaowang-router-0"), 60)["metadata"]["labels"]
    assert allowed["podSelector"]["matchLabels"].items() <= routers.items()

    engine.provide(label, "xiaowang:1", '{"port": 8080}')
    assert engine.survey() == {label: True} and engine.fault(label) == ""
    engine.stop(label, 1)
    assert engine.survey() == {label: False} and "zero" in engine.fault(label)
    wait_until(lambda: cluster.get("pods", f"{label}-0") is None)


def test_a_new_image_and_a_rebuilt_tenant_keep_the_claim_until_it_is_erased(cluster, engine, label):
    engine.provide(label, "xiaowang:1", "{}")
    claim = cluster.get("persistentvolumeclaims", label)["metadata"]["uid"]
    engine.remove(label, data=False)
    assert present(cluster, label) == {"PersistentVolumeClaim"} and "gone" in engine.fault(label)
    for image in ("xiaowang:1", "xiaowang:2"):
        engine.provide(label, image, "{}")
    engine.start(label)
    assert wait_until(lambda: cluster.get("pods", f"{label}-0"), 60)["spec"]["containers"][0]["image"] == "xiaowang:2"
    assert cluster.get("persistentvolumeclaims", label)["metadata"]["uid"] == claim
    engine.remove(label, data=True)
    wait_until(lambda: not present(cluster, label), 60)


def test_an_object_without_the_label_is_left_alone(cluster, engine, label):
    cluster.create({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": label}})
    for act in (lambda: engine.provide(label, "xiaowang:1", "{}"), lambda: engine.remove(label, data=True)):
        with pytest.raises(EngineError, match="left alone"):
            act()
    assert present(cluster, label) == {"Secret"}


@pytest.mark.parametrize(
    ("verb", "resource", "namespace", "allowed"),
    [
        ("get", "secrets", NAMESPACE, True),
        ("get", "secrets", "default", False),
        ("list", "secrets", NAMESPACE, False),
        ("create", "pods", NAMESPACE, False),
        ("create", "serviceaccounts", NAMESPACE, False),
        ("list", "nodes", "", False),
    ],
)
def test_the_router_may_do_no_more_than_it_needs(cluster, verb, resource, namespace, allowed):
    spec = {
        "user": f"system:serviceaccount:{NAMESPACE}:xiaowang-router",
        "resourceAttributes": {"verb": verb, "resource": resource, "namespace": namespace},
    }
    review = cluster.admin.post("/apis/authorization.k8s.io/v1/subjectaccessreviews", json={"spec": spec})
    assert review.json()["status"]["allowed"] is allowed


def test_the_router_answers_through_kubernetes_with_a_stand_in_for_the_node(cluster, engine, label, tmp_path):
    """Each pod that the controller makes is run here, as a daemon on the image and the Secret that it names."""
    with closing(LocalRouter(tmp_path)) as hub:
        node, start, stop = hub.engine, engine.start, engine.stop

        def start_pod(name):
            start(name)
            [container] = wait_until(lambda: cluster.get("pods", f"{name}-0"), 60)["spec"]["containers"]
            secret = cluster.get("secrets", container["envFrom"][0]["secretRef"]["name"])
            node.provide(name, container["image"], b64decode(secret["data"]["AGENT_CONFIG_JSON"]).decode())
            return node.start(name)

        engine.start, engine.router_url = start_pod, node.router_url
        engine.stop = lambda name, seconds: (stop(name, seconds), node.stop(name, seconds))
        hub.start({"label": label, "idle_seconds": 0}, engine=engine).say("the key is under the mat")
        wait_until(lambda: engine.survey() == {hub.name(): False}, 60)
        hub.say("where?")
        assert "under the mat" in str(hub.last_request)
