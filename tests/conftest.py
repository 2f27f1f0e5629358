import os
import re
from functools import cache

import pytest
from msgspec import inspect

from office.health import checks
from tests.fakes.clock import FakeClock
from tests.harness import Process, TestOffice


def pytest_configure(config):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the many processes started here compiles everything
    # A daemon saves memory by keeping neither of these. A run that builds thousands of daemons saves minutes.
    re._MAXCACHE = 10_000
    inspect.type_info = cache(inspect.type_info)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the tests that need large models or long runs")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    # Chromium drops what it is loading when a network interface appears, so it never runs beside a container test.
    for item in items:
        if "browser" in item.fixturenames or "docker" in item.path.name:
            item.add_marker(pytest.mark.xdist_group("interfaces"))
        if "large_model" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("large_model"))
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


@pytest.fixture(autouse=True)
def roomy_machine(monkeypatch):
    """A daemon in this process would take the test run's memory for its own. One in a `process` reads the real ones."""
    monkeypatch.setattr(checks, "gauges", lambda folder: (50 << 30, 40 << 20, 2 << 30))


@pytest.fixture
def large_model():
    """A test that loads the default model names this, and such tests take turns: each copy is 6 GB."""


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def unstarted(tmp_path):
    """For a test that sets the config or adds a part first, and then calls `start`."""
    yield from _checked(TestOffice(tmp_path / "home"))


@pytest.fixture
def office(unstarted):
    return unstarted.start()


@pytest.fixture
def process(tmp_path):
    """Not started yet."""
    yield from _checked(Process(tmp_path / "home"))


def _checked(stage):
    """Whatever a test is about, nothing that the daemon sent may have broken a fake's rules."""
    yield stage
    stage.close()
    assert stage.model.refusals == []
    assert stage.platform.violations == []
