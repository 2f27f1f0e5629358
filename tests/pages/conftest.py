import pytest

from tests.browser import chromium
from tests.pages.rig import echarts_file


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def office(unstarted, tmp_path, monkeypatch):
    """With ECharts, and a public address."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return unstarted.start(echarts_source=str(echarts_file()), page_base_url="https://pages.example/p/")
