from contextlib import ExitStack
from threading import Event

import pytest

from office.chat.turn import Turn
from office.toolkit.tool import Result, tool
from tests.browser import DESKTOP, chromium, tab
from tests.console.rig import Visitor
from tests.fakes.clock import FakeClock


class CreepingClock(FakeClock):
    """No two things happen at the same instant, as on a real clock: the chat is in order of time."""

    def now(self):
        self.jump(1e-5)
        return super().now()


@pytest.fixture
def unstarted(unstarted):
    unstarted.clock, unstarted.paid, unstarted.found = CreepingClock(), [], Event()

    @tool(effect="outside")
    def pay(turn: Turn, what: str) -> Result:
        """Pay."""
        turn.require_approval(f"pay {what}")
        unstarted.paid.append(what)
        return Result("Paid.", f"✓ Paid {what}")

    @tool()
    def look_up(what: str) -> str:
        """Look something up, which takes until the test says so."""
        unstarted.found.wait(30)
        return what

    unstarted.plugs.append(lambda daemon: daemon.toolbox.add(pay, look_up))
    unstarted.config["memory"] = {"vectors": False}
    yield unstarted
    unstarted.found.set()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(unstarted, browser):
    """Opens the console in a new tab, signed in unless told otherwise."""
    visitors = []
    with ExitStack() as tabs:

        def open_tab(size=DESKTOP, dark=False, signed_in=True):
            visitors.append(visitor := Visitor(unstarted, tabs.enter_context(tab(browser, size, dark))))
            visitor.page.clock.set_fixed_time(unstarted.clock.now())  # a date in another year is shown with its year
            return visitor.arrive() if signed_in else visitor

        yield open_tab
        assert [problem for visitor in visitors for problem in visitor.problems()] == []
