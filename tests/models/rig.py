"""Real providers, a real store and fake servers, put together for the tests of the model layer."""

from contextlib import ExitStack, closing
from zoneinfo import ZoneInfo

from office.core import config
from office.core.messages import Message, ToolCall
from office.core.store import Store
from office.models.base import Request
from office.models.chain import build_models
from office.models.provider import Provider
from office.models.settings import ModelSettings, ProviderSettings
from office.models.usage import Usage
from tests.fakes.provider import FakeProvider

PATH = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
TOOLS = [{"name": "read_file", "description": "Read a file.", "parameters": PATH}]


def user(text, **more):
    return Message("user", text, source="person", **more)


def said(text, **more):
    return Message("assistant", text, **more)


def called(*ids, **more):
    return said("", calls=[ToolCall("read_file", {"path": "a"}, id=call_id) for call_id in ids], **more)


def result(call_id, text="done", **more):
    return Message("tool", text, source="tool", call_id=call_id, **more)


def request(*messages, **more):
    return Request(**{"system": "Be brief.", "messages": list(messages or [user("hi")]), "tools": TOOLS} | more)


class Screen:
    def __init__(self):
        self.texts, self.statuses = [], []

    def text(self, so_far):
        self.texts.append(so_far)

    def status(self, doing):
        self.statuses.append(doing)


class Rig(ExitStack):
    def __init__(self, home, http, clock):
        super().__init__()
        self.home, self.http, self.clock = home, http, clock

    def fake(self, *arguments, **options):
        return self.enter_context(FakeProvider(*arguments, **options))

    def provider(self, fake, name="main", **settings):
        return Provider(name, config.parse(fake.settings(**settings), ProviderSettings), self.http, self.clock)

    def usage(self, limit=0):
        store = self.enter_context(closing(Store(self.home / "office.db")))
        return Usage(store, self.clock, ZoneInfo("Europe/Berlin"), limit)

    def models(self, main, spare=None, usage=None, **settings):
        section = main.config(**settings)
        if spare:
            section["providers"]["spare"] = spare.settings()
            section["fallback"] = ["spare"]
        return build_models(
            config.parse(section, ModelSettings), usage or self.usage(), self.http, self.clock, self.home
        )
