from contextlib import closing

import pytest

from tests.tenants.rig import LocalRouter


@pytest.fixture
def hub(tmp_path):
    """A router that is not started yet, whose tenants run in this process."""
    with closing(LocalRouter(tmp_path)) as stage:
        yield stage
    assert stage.model.refusals == []
    assert stage.platform.violations == []
