"""What the fake chat platforms have in common, so that one suite can drive them all.

Each has `say`, `share` and `odd` to build a message, `deliver` to hand one to the daemon, and `config`.
"""

import itertools
import re
from collections import defaultdict
from dataclasses import dataclass, field
from threading import Condition, Event

import httpx

from tests.fakes.server import Answer, Drop, FakeServer

JPEG = b"\xff\xd8\xff\xe0" + bytes(range(256)) * 3
MP4 = b"\0\0\0\x18ftypmp42" + bytes(range(256)) * 3


@dataclass
class Shown:
    """What a person sees."""

    chat: str
    kind: str
    text: str = ""
    name: str = ""
    data: bytes = b""
    fields: dict = field(default_factory=dict)


class FakePlatform(FakeServer):
    owner, stranger, group = "ana", "eve", None
    shows_typing = False

    def __init__(self, clock):
        self.clock = clock
        self.daemon_url = ""
        self.shown, self.typing, self.violations, self.fetched = [], [], [], []
        self.down = False
        self.logged_out = False
        self.lose_next_answer = False
        """The next send arrives, and its connection breaks before the answer."""
        self.media = {}
        self.media_flows = Event()
        """Clear it to hold every download open."""
        self.media_flows.set()
        self.media_status = 200
        self.ids = itertools.count(1001)
        self.changed = Condition()
        self.http = httpx.Client(trust_env=False, verify=False, timeout=30)
        self._sends = defaultdict(list)
        super().__init__()

    def handle(self, request):
        try:
            return Answer(b"<html>Bad gateway</html>", 503) if self.down else self.serve(request)
        except (AssertionError, KeyError, TypeError, ValueError) as error:
            self.violations.append(f"{request.path}: {error!r}")
            return Answer(b"", 400)

    def texts(self, chat=None):
        return [item.text for item in self.shown if item.text and chat in (None, item.chat)]

    def show(self, chat, kind, **facts):
        self.shown.append(Shown(str(chat), kind, **facts))
        if self.lose_next_answer:
            self.lose_next_answer = False
            raise Drop

    def too_fast(self, chat, *rates):
        """Counts a send, unless it is over one of the rates."""
        now, sends = self.clock.monotonic(), self._sends[str(chat)]
        if any(sum(at > now - seconds + 0.01 for at in sends) >= count for count, seconds in rates):
            return True
        sends.append(now)
        return False

    def keep(self, data):
        self.media[key := f"m{next(self.ids)}"] = data
        return key

    def download(self, key, headers=None):
        self.fetched.append(key)
        while not self.media_flows.wait(0.01):
            if self.closing.is_set():
                raise Drop
        if self.media_status != 200:
            return Answer(b"", self.media_status)
        data = self.media[key]
        return Answer(data() if callable(data) else data, 200, headers or {})

    def close(self):
        super().close()
        self.http.close()


def form_of(request):
    """A multipart body: text fields as strings, and files as (name, bytes)."""
    boundary = request.headers.get_param("boundary").encode()
    assert request.headers.get_content_type() == "multipart/form-data"
    fields = {}
    for part in request.body.split(b"--" + boundary)[1:-1]:
        head, _, value = part[:-2].partition(b"\r\n\r\n")
        name, file = re.search(r'; name="([^"]*)"(?:; filename="([^"]*)")?', head.decode()).groups()
        fields[name] = (file, value) if file is not None else value.decode()
    return fields
