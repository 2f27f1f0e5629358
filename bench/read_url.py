"""What a hostile page costs the daemon, and the chat beside it, while `read_url` parses it."""

import time

import psutil

from bench.rig import report, stage
from tests.fakes.server import Answer, FakeServer, Incoming
from tests.harness import MEMBER, Process, wait_until

PAGES = {
    "plain": b"<p>Green tea is steamed.",
    "9 MB of tags": b"<b></b><p>x" * 850_000,
    "700,000 nested links": b"<a>x" * 700_000,
}


class Site(FakeServer):
    page = b""

    def handle(self, request: Incoming) -> Answer:
        return Answer(self.page, 200, {"Content-Type": "text/html"})


def read(daemon: Process, site: Site) -> tuple[float, float, float]:
    """The seconds that it took, the daemon's peak MiB, and the slowest answer to someone else, in ms."""
    memory, answered = psutil.Process(daemon.process.pid).memory_info, len(daemon.sent(chat="ana"))
    asked, started, peak, slowest = len(daemon.model.requests), time.monotonic(), 0, 0.0
    daemon.model.calls("read_url", url=site.url)
    daemon.post("read it")
    wait_until(lambda: len(daemon.model.requests) > asked)
    while len(daemon.sent(chat="ana")) == answered:
        time.sleep(0.2)
        before, posted = len(daemon.sent(chat=MEMBER)), time.monotonic()
        daemon.post("hi", MEMBER)
        wait_until(lambda before=before: len(daemon.sent(chat=MEMBER)) > before)
        peak, slowest = max(peak, memory().rss), max(slowest, time.monotonic() - posted)
    return time.monotonic() - started, peak / (1 << 20), slowest * 1000


def main() -> None:
    with stage() as daemon, Site() as site:
        daemon.start(search={"allow_hosts": ["127.0.0.1"]})
        for name, site.page in PAGES.items():
            seconds, peak, slowest = read(daemon, site)
            report(f"{name}: time to a result", seconds, "s", most=25)
            report(f"{name}: the daemon's own memory", peak, "MiB")
            report(f"{name}: slowest reply to another person", slowest, "ms")


if __name__ == "__main__":
    main()
