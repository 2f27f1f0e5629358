"""A real daemon on a fake platform. The generic webhook stays configured, as the owner's other channel."""

import json

import pytest

from office.core.messages import Attachment
from tests.fakes.qiwe import FakeQiWe
from tests.fakes.telegram import FakeTelegram
from tests.fakes.wechat import FakeWeChat
from tests.fakes.wecom import FakeRobot, FakeWeCom
from tests.harness import wait_until

FAKES = {fake.name: fake for fake in (FakeTelegram, FakeWeChat, FakeWeCom, FakeRobot, FakeQiWe)}


def on(*names):
    return pytest.mark.parametrize("app", names or FAKES, indirect=True)


class App:
    def __init__(self, office, fake):
        self.office, self.fake, self.model, self.clock = office, fake, office.model, office.clock
        self.chat = f"{fake.name}:{fake.owner}"
        office.config["messaging"][fake.name] = self.settings = fake.config()
        office.config["owner_ids"].append(self.chat)
        office.config["group_ids"] = [f"{fake.name}:{fake.group}"] if fake.group else []
        if fake.name == "wechat":
            office.plugs.append(lambda daemon: daemon.store.get("wechat:login") or self.log_in(daemon))

    def log_in(self, daemon):
        daemon.store.put("wechat:login", self.fake.login())

    def start(self, after=0, **config):
        self.office.stop()
        if self.fake.name == "wecom_robot":
            wait_until(lambda: not self.fake.connection)
        self.office.restart(after, **config)
        self.fake.daemon_url = self.office.url
        return self

    def hand(self, *messages):
        """Returns once the daemon has stored them."""
        for message in messages:
            response = self.fake.deliver(message)
            assert response is None or response.status_code == 200, response.text
            wait_until(lambda: self.fake.drained)

    def hear(self, *messages):
        self.hand(*messages)
        self.office.settle()

    def say(self, text, **options):
        self.hear(self.fake.say(text, **options))

    def send(self, text="", *attachments, kind="notice"):
        self.office.daemon.outbox.send("owner", self.chat, text, attachments, kind=kind)
        self.office.settle()

    def file(self, kind, name, data):
        (self.office.workspace / name).write_bytes(data)
        return Attachment(kind, name, name)

    def until(self, condition):
        """Let time pass until something is so, for what waits on a listener's backoff."""
        return wait_until(lambda: condition() or self.office.advance(1))

    def attachments(self):
        """As the inbox stored them."""
        rows = self.office.store.all("SELECT attachments FROM inbox ORDER BY id")
        return [item for row in rows for item in json.loads(row[0])]

    def asked(self):
        """The people's side of the model's last request."""
        messages = self.office.last_request["messages"]
        texts = [message["content"] for message in messages if message["role"] == "user"]
        return "\n".join(text if isinstance(text, str) else json.dumps(text, ensure_ascii=False) for text in texts)

    def turns(self):
        return self.office.store.value("SELECT count(*) FROM turns")

    def health(self, subject=""):
        checks = [check for check in self.office.daemon.checks if check.__module__.startswith("office.channels")]
        findings = [finding for check in checks for finding in check("en")]
        return next((item for item in findings if item.subject == f"channel:{self.fake.name}{subject}"), None)

    @property
    def channel(self):
        return self.office.daemon.outbox.channels[self.fake.name]


@pytest.fixture
def app(request, unstarted):
    """Not started yet."""
    with FAKES[request.param](unstarted.clock) as fake:
        yield App(unstarted, fake)
        unstarted.stop()
    assert fake.violations == []
