"""The real router between fakes: with real daemons in this process for tenants, or as its own process on Docker."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import router
import xiaowang
from office import CODE_ROOT
from office.core.clock import Clock
from office.core.home import Home
from office.tenants.engine import EngineError, MissingImage
from tests.fakes.provider import calls, says
from tests.harness import Stage, wait_until
from tests.ports import free_port

GROUP = {"chat": "room7", "group": True, "mentioned": True}


def obey(body):
    """A model for many chats at once: `CALL tool {json}` makes that call, and all else is echoed."""
    last = body["messages"][-1]
    said = last["content"] if isinstance(last["content"], str) else last["content"][0]["text"]
    if last["role"] == "tool":
        return says(f"result: {said}")
    if "CALL " in said and body.get("tools"):
        name, _, rest = said.rpartition("CALL ")[2].partition(" ")
        return calls(name, **json.JSONDecoder().raw_decode(rest)[0])
    return says(f"heard: {said}" if body.get("tools") else "[]")


class RunningClock(Clock):
    """Real time, which a test can also skip. Backoffs pass ten times as fast."""

    skipped = last_sleep = 0

    def now(self):
        return time.time() + self.skipped

    def monotonic(self):
        return time.monotonic() + self.skipped

    def advance(self, seconds):
        self.skipped += seconds

    def sleep(self, seconds, cancel):
        self.last_sleep = seconds
        return cancel.wait(seconds / 10)

    def wait(self, event, seconds):
        until = None if seconds is None else self.monotonic() + seconds
        while until is None or self.monotonic() < until:
            if event.wait(None if until is None else 0.02):
                return True
        return event.is_set()


class LocalEngine:
    """Each container is a daemon in this process, on the config that the router gave it."""

    def __init__(self, folder, clock, port):
        self.folder, self._clock, self._port = folder, clock, port
        self.containers, self.daemons, self.weights = {}, {}, {}
        self.newest, self.broken, self.down = "image-1", set(), False
        self.starts = []
        self.most_awake = 0

    def router_url(self):
        return f"http://127.0.0.1:{self._port}"

    def image(self):
        return self.newest

    def survey(self):
        self._check()
        return {name: name in self.daemons for name in list(self.containers)}

    def provide(self, name, image, config):
        self._check()
        if image == "gone":
            raise MissingImage("The image is gone.")
        if self.containers.get(name) != (image, config):
            self.stop(name, 0)
            self.containers[name] = image, config

    def start(self, name):
        if name not in self.daemons:
            image, config = self.containers[name]
            self.starts.append((name, image, self._clock.monotonic()))
            if image in self.broken:
                raise EngineError("it exited with status 1")
            home = Home(self.folder / name, self.folder / name / "config.json")
            home.create()
            home.config_file.write_text(json.dumps(json.loads(config) | {"host": "127.0.0.1", "port": 0}))
            daemon = xiaowang.build(home, self._clock)
            daemon.start()
            self.daemons[name] = daemon
            self.most_awake = max(self.most_awake, len(self.daemons))
        return self.daemons[name].server.url

    def fault(self, name):
        return "" if name in self.daemons else "its container is gone"

    def memory_mb(self, name):
        return self.weights.get(name, 0)

    def stop(self, name, seconds):
        if daemon := self.daemons.pop(name, None):
            daemon.stop(grace=0.2)

    def remove(self, name, data):
        self.stop(name, 0)
        self.containers.pop(name, None)
        if data:
            subprocess.run(["rm", "-rf", self.folder / name], check=True)

    def _check(self):
        if self.down:
            raise EngineError("The engine does not answer.")


class RouterStage(Stage):
    """`ana` is the operator, `ben`, `cat` and `dan` are members, and `room7` is a group."""

    def __init__(self, folder):
        super().__init__(folder)
        self.model.respond = obey
        self.tenants = {"port": free_port(), "config": {"echarts_source": self.config.pop("echarts_source")}}
        self.config |= {
            "member_ids": ["webhook:ben", "webhook:cat", "webhook:dan"],
            "group_ids": ["webhook:room7"],
            "tenants": self.tenants,
        }

    def say(self, text=None, sender="ben", seconds=30, **fields):
        """Post a message, and return the next one that comes to its chat."""
        chat = fields.get("chat", sender)
        before = len(self.sent(chat=chat))
        assert self.post(text, sender, **fields).status_code == 202
        return wait_until(lambda: self.sent(chat=chat)[before:], seconds)[0].text

    def call(self, tool, /, sender="ben", **arguments):
        return self.say(f"CALL {tool} {json.dumps(arguments)}", sender)

    def wait_for(self, containing="", chat=None, seconds=30):
        return wait_until(lambda: self.sent(containing, chat), seconds)

    def row(self, who="ben"):
        person = {"ana": "owner", "room7": "group:webhook:room7"}.get(who, f"webhook:{who}")
        with closing(sqlite3.connect(f"{self.home.store_file.as_uri()}?mode=ro", uri=True)) as db:
            db.row_factory = sqlite3.Row
            return db.execute("SELECT * FROM tenants WHERE person = ?", [person]).fetchone()

    def name(self, who="ben"):
        return self.row(who)["id"]

    def wait_asleep(self, who="ben", seconds=30):
        wait_until(lambda: not self.row(who)["awake"], seconds)

    def run(self, *arguments):
        command = [sys.executable, CODE_ROOT / "router.py", "--home", self.home.root, *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=60)


class LocalRouter(RouterStage):
    def __init__(self, folder):
        super().__init__(folder / "router")
        self.clock, self.router = RunningClock(), None
        self.engine = LocalEngine(folder / "volumes", self.clock, self.tenants["port"])
        self.tenants["host"] = "127.0.0.1"
        self.gateway = self.engine.router_url()

    def start(self, tenants=None, engine=None, **config):
        self.tenants |= tenants or {}
        self.write_config(**config)
        self.router = router.Router(self.home, self.clock, engine or self.engine)
        self.router.start()
        self.url = self.router.server.url
        return self

    def stop(self):
        if self.router:
            self.router.stop(grace=1)
        self.router = None

    def daemon(self, who="ben"):
        return self.engine.daemons[self.name(who)]

    def wait_tidied(self, who="ben"):
        """Asleep with no visit owed. Only then can time be skipped without cutting into its work."""
        wait_until(lambda: (row := self.row(who))["tidy_at"] and not row["awake"] and row["tidy_at"] > self.clock.now())

    def skip_until(self, condition, step):
        """Let `step` seconds pass, again and again, until something has happened."""
        for _ in range(200):
            if value := condition():
                return value
            self.clock.advance(step)
            time.sleep(0.1)
        raise AssertionError("waited in vain")

    def as_tenant(self, method, path, who="ben", **options):
        headers = {"Authorization": f"Bearer {self.row(who)['token']}"}
        return self.http.request(method, self.gateway + path, headers=headers, **options)

    def close(self):
        self.stop()
        for name in list(self.engine.daemons):
            self.engine.stop(name, 0)
        super().close()
