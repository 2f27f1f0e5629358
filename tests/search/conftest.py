import pytest

from tests.fakes.search import FakeServices


@pytest.fixture
def services():
    with FakeServices() as fake:
        yield fake
    assert fake.violations == []


@pytest.fixture
def start(unstarted, services):
    """Starts the daemon with the named services set up, and more keys of the `search` section."""
    return lambda *names, **more: unstarted.start(search=services.config(*names, **more))
