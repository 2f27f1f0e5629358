import pytest

from tests.fakes.mcp import FakeMcp


@pytest.fixture
def mcp():
    with FakeMcp() as fake:
        yield fake
    assert fake.violations == []
