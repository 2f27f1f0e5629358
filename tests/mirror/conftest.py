from tests.pages.conftest import browser, office

__all__ = ["browser", "office"]
