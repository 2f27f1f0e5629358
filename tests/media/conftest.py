import pytest

from office.channels.base import Limits
from tests.fakes.speech import FakeTranscriber


@pytest.fixture
def transcriber():
    with FakeTranscriber() as fake:
        yield fake
    assert fake.violations == []


@pytest.fixture
def cramped(unstarted):
    """On a platform that takes files of up to 100 kB."""
    limits = Limits(image=100_000, video=100_000, file=100_000)
    unstarted.plugs.append(lambda daemon: daemon.outbox.add_channel(daemon.outbox.channels["webhook"], limits))
    return unstarted.start()
