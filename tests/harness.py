"""The real daemon between a fake model and a fake chat platform: in this process on a fake clock, or as its own."""

import itertools
import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import httpx

import xiaowang
from office import CODE_ROOT
from office.core.home import Home
from tests.fakes.clock import FakeClock
from tests.fakes.provider import FakeProvider
from tests.fakes.receiver import FakeReceiver

OWNER, MEMBER = "ana", "ben"
KEYLESS = ("tavily", "github", "huggingface", "open_meteo", "open_meteo_places")


def minutes(count):
    return count * 60


def hours(count):
    return count * 3600


def days(count):
    return count * 86400


def wait_until(condition, seconds=30, pause=0.005):
    """For what another thread or process does. Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


class Stage:
    """A home folder, its config, and the fakes around it. `ana` is the owner and `ben` a member."""

    def __init__(self, folder):
        self.home = Home(folder, folder / "config.json")
        self.workspace = folder / "workspace"
        self.model, self.platform = FakeProvider(), FakeReceiver()
        self.config = {
            "port": 0,
            "timezone": "Europe/Berlin",
            "debounce_seconds": 0,
            "introduce": False,
            "owner_ids": [f"webhook:{OWNER}"],
            "member_ids": [f"webhook:{MEMBER}"],
            "models": self.model.config(),
            "messaging": {"webhook": {"secret": self.platform.secret, "reply_url": f"{self.platform.url}/replies"}},
            "memory": {"enabled": False},
            # No test may reach a real service by its default address.
            "asr": {"model": "./no-speech-model"},
            "echarts_source": os.environ.get("XIAOWANG_ECHARTS", "no-echarts.js"),
            "search": {name: {"api_base": f"{self.model.url}/unused"} for name in KEYLESS},
        }
        self.url = ""
        self.http = httpx.Client(trust_env=False, verify=False, timeout=30)
        self.ids = itertools.count(1)
        self._before_restart = 0

    def write_config(self, **changes):
        self.config |= changes
        self.home.root.mkdir(parents=True, exist_ok=True)
        self.home.config_file.write_text(json.dumps(self.config))
        self._before_restart = len(self.platform.messages)

    def post(self, text=None, sender=OWNER, **fields):
        body = {"id": f"m{next(self.ids)}", "sender": sender, "text": text} | fields
        return self.http.post(self.url, json=body, headers={"Authorization": f"Bearer {self.platform.secret}"})

    def sent(self, containing="", chat=None, since_restart=False):
        messages = self.platform.messages[self._before_restart if since_restart else 0 :]
        return [message for message in messages if containing in message.text and chat in (None, message.chat)]

    def run(self, *arguments, **options):
        """The real command line, on this home folder."""
        command = [sys.executable, CODE_ROOT / "xiaowang.py", "--home", self.home.root, *arguments]
        return subprocess.run(command, capture_output=True, text=True, **{"input": "", "timeout": 120} | options)

    def query(self, sql, *params):
        with closing(sqlite3.connect(f"{self.home.store_file.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(sql, params).fetchall()

    @property
    def last_request(self):
        return self.model.requests[-1]

    def tool_results(self):
        """As the model last saw them."""
        return [message["content"] for message in self.last_request["messages"] if message["role"] == "tool"]

    def offered(self):
        return [tool["function"]["name"] for tool in self.last_request.get("tools", [])]

    def close(self):
        self.model.close()
        self.platform.close()
        self.http.close()


class TestOffice(Stage):
    __test__ = False

    def __init__(self, folder):
        super().__init__(folder)
        self.clock = FakeClock()
        self.daemon = None
        self.plugs = []
        """Each is called with the daemon before it starts, to add a tool or a channel."""

    def start(self, settle=True, **config):
        self.write_config(**config)
        self.daemon = xiaowang.build(self.home, self.clock)
        for plug in self.plugs:
            plug(self.daemon)
        self.daemon.start()
        self.url = self.daemon.server.url
        if settle:
            self.settle()
        return self

    def stop(self):
        if self.daemon:
            self.daemon.stop(grace=0.05)
        self.daemon = None

    def restart(self, after=0, **config):
        """Top-level config keys that are given replace those before."""
        self.stop()
        self.clock.advance(after)
        return self.start(**config)

    def say(self, text=None, sender=OWNER, **fields):
        """Post a message and let the daemon finish. Returns the text of the last reply that came to that chat."""
        before = len(self.platform.messages)
        response = self.post(text, sender, **fields)
        assert response.status_code == 202, response.text
        self.settle()
        replies = [message for message in self.platform.messages[before:] if message.chat == fields.get("chat", sender)]
        return replies[-1].text if replies else None

    def call(self, tool, /, sender=OWNER, **arguments):
        """Have the model call one tool. Returns the result that it got."""
        self.model.calls(tool, **arguments)
        self.say(f"use {tool}", sender)
        return self.store.value("SELECT text FROM messages WHERE role = 'tool' ORDER BY id DESC LIMIT 1")

    def approve(self, verdict="approve"):
        """Answer the latest request for approval. Returns the reply."""
        return self.say(re.search(rf"/{verdict} \w+", self.sent("/approve")[-1].text)[0])

    def api(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.daemon.token}"}
        return self.http.request(method, self.url + path, headers=headers, **options)

    @property
    def store(self):
        return self.daemon.store

    def settle(self):
        """Wait until no worker has anything to do at the present time. Do not call it while a fake holds one up."""
        calm, deadline = 0, time.monotonic() + 60
        while calm < 3:
            assert time.monotonic() < deadline, "the daemon does not come to rest"
            for loop in self.daemon.workers.loops:
                if loop.busy_since is None and loop.due is not None and loop.due <= self.clock.monotonic():
                    loop.wake()
            calm = calm + 1 if self.daemon.workers.idle else 0
            time.sleep(0.0005)

    def advance(self, seconds, at_least=0.001):
        """Let time pass, stopping wherever a worker is due. For weeks, give a coarser `at_least`."""
        end = self.clock.monotonic() + seconds
        while (now := self.clock.monotonic()) < end:
            dues = [loop.due for loop in self.daemon.workers.loops if loop.due is not None]
            self.clock.advance(min(max(min(dues, default=end) - now, at_least), end - now))
            self.settle()

    def close(self):
        self.stop()
        super().close()


class Process(Stage):
    """The daemon as people run it, on the real clock, so that it can be killed."""

    def __init__(self, folder, quiet=False):
        super().__init__(folder)
        self.process = None
        self._stderr = subprocess.DEVNULL if quiet else None

    def start(self, env=None, **config):
        self.write_config(**config)
        command = [sys.executable, CODE_ROOT / "xiaowang.py", "serve", "--home", self.home.root]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=self._stderr, env=env)

        def announced():
            assert self.process.poll() is None, "the daemon exited"
            running = self.home.announced()
            return running and running.pid == self.process.pid and running.url

        self.url = wait_until(announced)
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def wait_for(self, containing="", chat=None, seconds=30):
        return wait_until(lambda: self.sent(containing, chat), seconds)

    def close(self):
        self.kill()
        super().close()
