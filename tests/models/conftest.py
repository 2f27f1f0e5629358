from contextlib import closing

import pytest

from office.web.client import Http
from tests.models.rig import Rig


@pytest.fixture(scope="session")
def shared_http():
    with closing(Http()) as http:
        yield http


@pytest.fixture
def rig(tmp_path, shared_http, clock):
    with Rig(tmp_path, shared_http, clock) as rig:
        yield rig
