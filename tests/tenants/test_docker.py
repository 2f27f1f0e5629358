"""The router against a real Docker Engine. Everything that a test makes has that test's label, and is removed."""

import json
import re
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Thread

import httpx
import pytest

from office import CODE_ROOT
from office.tenants.docker import Docker
from office.tenants.engine import LABEL, EngineError
from office.tenants.settings import DockerSettings, TenantSettings
from tests.fakes.embeddings import FakeEmbeddings
from tests.fakes.provider import Gate
from tests.harness import wait_until
from tests.needs import need
from tests.ports import free_port
from tests.tenants import docker_rig
from tests.tenants.docker_rig import DockerRouter, docker, inspect, labelled, new_label, remove_labelled
from tests.tenants.rig import GROUP, RouterStage, obey

pytestmark = pytest.mark.timeout(1200)  # on a new machine, the first of them builds the image

PATIENCE = 90


@pytest.fixture(scope="session")
def image():
    need(docker_rig.has_engine(), "a Docker Engine")
    return docker_rig.build_image()


@pytest.fixture
def box(tmp_path, image):
    with closing(DockerRouter(tmp_path / "home", image)) as stage:
        yield stage
    assert stage.model.refusals == []
    assert stage.platform.violations == []


def shell(box, command, who="ben"):
    return box.say(f"CALL exec {json.dumps({'command': command})}", who, PATIENCE)


def test_docker_tenants_are_locked_down_hold_no_key_and_cannot_reach_each_other(box):
    box.start(console_token="console-secret-0123456789")
    box.post("hi", "cat")
    found = shell(box, "env; cat /proc/[0-9]*/environ /data/config.json | tr '\\0' '\\n' | sort -u")
    box.wait_for("heard", "cat", PATIENCE)
    assert "router:" in found and "0123456789" not in found  # which each of the operator's keys ends in
    assert "status 1" in shell(box, "grep -rlaE '(sk-fake|hook-secret|console-secret)-[0-9]' /data /tmp /app")
    facts = shell(box, "id -u; grep -E 'CapBnd|NoNewPrivs' /proc/self/status; touch /app/x; ls /run/docker.sock")
    assert re.search(r"10001\s+CapBnd:\s0{16}\s+NoNewPrivs:\s1", facts)
    assert "Read-only file system" in facts and "No such file" in facts

    def connect(who):
        address = inspect(box.name(who))["NetworkSettings"]["Networks"][box.name(who)]["IPAddress"]
        assert httpx.get(f"http://{address}:8080/health", trust_env=False).is_success
        return shell(
            box, f"python -c \"import socket; socket.create_connection(('{address}', 8080), 2); print(6 * 7)\""
        )

    assert "result: 42" in connect("ben")
    assert re.search("timed out|unreachable", connect("cat"))

    ben = inspect(box.name())
    limits = {key: ben["HostConfig"][key] for key in ("Memory", "NanoCpus", "PidsLimit")}
    assert limits == {"Memory": 768 << 20, "NanoCpus": 10**9, "PidsLimit": 256}
    assert [mount["Name"] for mount in ben["Mounts"]] == list(ben["NetworkSettings"]["Networks"]) == [box.name()]

    asked = box.run("tenants", "erase", "webhook:cat").stdout
    box.run(*re.search(r"xiaowang-router (.*)", asked)[1].split())
    wait_until(lambda: box.row("cat") is None, PATIENCE)
    assert [len(labelled(kind, box.label)) for kind in ("container", "network", "volume")] == [1, 1, 1]


def test_docker_rm_f_in_mid_turn_loses_neither_a_message_nor_a_memory(box):
    with FakeEmbeddings() as embeddings:
        box.start({"check_seconds": 1}, memory={"embedding_api": embeddings.settings()})
        box.say('CALL remember {"fact": "The spare key is under the flowerpot."}', seconds=PATIENCE)
        wait_until(lambda: any("flowerpot" in text for text in embeddings.texts), PATIENCE)
        box.say("/new")
        gate, first = Gate(), inspect(box.name())["Id"]
        # Not simply the next request, nor the last: /new sets memory to work on the old chat, with the same model.
        box.model.respond = lambda body: gate if body.get("tools") and not gate.reached.is_set() else obey(body)
        box.post("first question", "ben")
        assert gate.reached.wait(PATIENCE)
        docker("rm", "-f", first)
        box.post("second question", "ben")
        box.wait_for("second question", "ben", PATIENCE)
        assert "first question" in str(next(body for body in reversed(box.model.requests) if body.get("tools")))
        assert "flowerpot" in box.call("recall", query="spare key")
        assert inspect(box.name())["Id"] != first
        box.wait_for("has failed", "ana")


def test_docker_provisioning_survives_kill_9_on_the_router_at_each_step(box):
    box.start().say("the key is under the mat", "cat", PATIENCE)
    box.post("hello?", "ben")
    for kind in ("network", "container"):
        wait_until(lambda kind=kind: len(labelled(kind, box.label)) == 2, PATIENCE)
        box.kill()
        box.start()
    box.wait_for("hello?", "ben", PATIENCE)
    box.say("where?", "cat", PATIENCE)
    assert "under the mat" in str(box.last_request)
    assert len(box.sent(chat="ben")) == 1
    assert [len(labelled(kind, box.label)) for kind in ("container", "network", "volume")] == [2, 2, 2]


@pytest.mark.full
def test_docker_a_sleeping_tenants_reminder_arrives_on_time(box):
    box.start({"idle_seconds": 0, "lead_seconds": 8})
    box.say('CALL schedule {"message": "take the pills", "delay_seconds": 22}', seconds=PATIENCE)
    box.wait_asleep()
    due = box.row()["due_at"]
    assert time.time() < due and not inspect(box.name())["State"]["FinishedAt"].startswith("0001")
    [_, reminder] = wait_until(lambda: len(found := box.sent("take the pills")) == 2 and found, PATIENCE)
    assert "late" not in reminder.text and time.time() >= due


@pytest.mark.full
def test_docker_a_broken_image_is_rolled_back_and_a_sound_one_rolled_out(box, image):
    def publish(change):
        recipe = f"FROM {image}\n{change}"
        subprocess.run(["docker", "build", "-q", "-t", tag, "-"], input=recipe, text=True, check=True)
        made.append(docker("image", "inspect", "-f", "{{.Id}}", tag))

    tag, made = f"xiaowang-test:{box.tenants['label']}", []
    docker("tag", image, tag)
    try:
        box.start({"image": tag, "check_seconds": 0.5}).say("the key is under the mat", seconds=PATIENCE)
        publish(f'ENTRYPOINT ["false", "{tag}"]')
        box.wait_for("The new image failed", "ana", PATIENCE)
        assert "heard" in box.say("still there?", seconds=PATIENCE)
        publish(f"ENV RELEASE={tag}")
        wait_until(lambda: box.row()["image"] == made[-1], PATIENCE)
        box.say("where?", seconds=PATIENCE)
        assert inspect(box.name())["Image"] == made[-1] and "under the mat" in str(box.last_request)
    finally:
        box.kill()
        remove_labelled(box.label)
        docker("rmi", "--no-prune", tag, *made, check=False)


def test_docker_things_without_the_label_are_left_alone(image):
    label = new_label()
    engine, name = Docker(TenantSettings(label=label)), f"{label}-taken"
    try:
        docker("create", "--name", name, "--label", f"{LABEL}={label}-other", image)
        assert engine.survey() == {}
        for act in (lambda: engine.provide(name, image, "{}"), lambda: engine.remove(name, data=True)):
            with pytest.raises(EngineError, match="left alone"):
                act()
        assert inspect(name)
    finally:
        remove_labelled(f"{LABEL}={label}-other")
        remove_labelled(f"{LABEL}={label}")


def test_docker_that_is_not_there_is_named(tmp_path):
    with pytest.raises(EngineError, match=r"does not answer at .*none.sock"):
        Docker(TenantSettings(docker=DockerSettings(socket=f"{tmp_path}/none.sock"))).survey()


@contextmanager
def composed(stage, folder, image, **values):
    """Compose on the example files, with .env filled in as a user would."""
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    project, port = stage.tenants["label"], free_port()
    values = {
        "MODEL_API_BASE": f"{stage.model.url}/v1",
        "MODEL_API_KEY": stage.model.api_key,
        "MODEL_NAME": stage.model.model,
        "MESSAGING": json.dumps(stage.config["messaging"]),
        "OWNER_IDS": json.dumps(stage.config["owner_ids"]),
        "LISTEN_PORT": port,
        "DOCKER_GID": Path("/var/run/docker.sock").stat().st_gid,
        "MORE_CONFIG": _keys(stage.config, "debounce_seconds", "member_ids", "group_ids", "memory", "search"),
        "IMAGE": image,
        **docker_rig.BUILD_ARGUMENTS,
    } | values
    lines = (CODE_ROOT / ".env.example").read_text().splitlines()
    assert all(any(re.match(f"(# )?{name}=", line) for line in lines) for name in values)
    kept = [line for line in lines if line.partition("=")[0] not in values]
    (folder / ".env").write_text("\n".join([*kept, *(f"{name}='{value}'" for name, value in values.items())]))
    shutil.copy(CODE_ROOT / "docker-compose.example.yml", folder)
    compose += ["-p", project, "-f", "docker-compose.example.yml"]
    stage.url = f"http://127.0.0.1:{port}"
    try:
        done = subprocess.run([*compose, "up", "-d"], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        wait_until(lambda: _is_up(stage), PATIENCE)
        [container] = labelled("container", f"com.docker.compose.project={project}")
        docker("exec", container, *inspect(container)["Config"]["Healthcheck"]["Test"][1:])
        yield container
    finally:
        remove_labelled(f"com.docker.compose.project={project}")
        remove_labelled(f"{LABEL}={project}")


def _keys(config, *names):
    return json.dumps({name: config[name] for name in names})[1:-1] + ","


def _is_up(stage):
    with suppress(httpx.HTTPError):
        return stage.http.get(f"{stage.url}/health").is_success


@contextmanager
def on_the_bridge(fake):
    """A fake listens on loopback, which a container cannot reach. This passes connections on from Docker's bridge."""
    address = json.loads(docker("network", "inspect", "bridge"))[0]["IPAM"]["Config"][0]["Subnet"]
    address = re.sub(r"\d+/\d+$", "1", address)

    def pump(source, target):
        with suppress(OSError), source:
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def accept():
        with suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", fake.port))
                for pair in ((near, far), (far, near)):
                    Thread(target=pump, args=pair, daemon=True).start()

    with socket.create_server((address, 0)) as listener:
        Thread(target=accept, daemon=True).start()
        yield f"http://{address}:{listener.getsockname()[1]}"
        listener.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def stage(tmp_path):
    with closing(RouterStage(tmp_path)) as fakes:
        fakes.tenants["label"] = new_label()
        yield fakes
    assert fakes.platform.violations == []


def test_docker_compose_runs_the_router_and_two_people_and_a_group_each_get_a_container(stage, tmp_path, image):
    more = _keys(stage.tenants, "label", "port")
    with composed(stage, tmp_path, image, COMPOSE_PROFILES="router", MORE_TENANTS=more) as container:
        for sender, fields in [("ben", {}), ("cat", {}), ("ben", GROUP), ("eve", {})]:
            stage.post("hello", sender, **fields)
        for chat in ("ben", "cat", "room7"):
            stage.wait_for("heard", chat, PATIENCE)
        stage.wait_for("/pair", "eve")
        tenants = labelled("container", f"{LABEL}={stage.tenants['label']}")
        assert len(tenants) == 3
        assert "3 of 100 tenants, 3 awake" in docker("exec", container, "xiaowang-router", "tenants", "list")
        docker("stop", "-t", "30", container)
        assert not any(inspect(tenant)["State"]["Running"] for tenant in tenants)


def test_docker_compose_runs_one_persons_daemon(stage, tmp_path, image):
    with on_the_bridge(stage.model) as model, on_the_bridge(stage.platform) as platform:
        stage.config["messaging"]["webhook"]["reply_url"] = f"{platform}/replies"
        with composed(stage, tmp_path, image, MODEL_API_BASE=f"{model}/v1") as container:
            assert "heard" in stage.say("hello", "ana", PATIENCE)
            assert "heard" in docker("exec", container, "xiaowang", "chat", "hello")
