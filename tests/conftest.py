import pytest

from tests.fakes.clock import FakeClock


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the tests that need large models or long runs")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


@pytest.fixture
def clock():
    return FakeClock()
