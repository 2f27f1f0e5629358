"""Every view in every dress. Set XIAOWANG_SCREENSHOTS to a folder to look at them."""

import re

import pytest

from tests.browser import DESKTOP, PHONE
from tests.console.rig import VIEWS, live_a_week

full = pytest.mark.full


@pytest.mark.parametrize(
    ("width", "scheme", "language"),
    [
        ("phone", "dark", "en"),
        ("desktop", "light", "zh"),
        pytest.param("phone", "light", "en", marks=full),
        pytest.param("desktop", "light", "en", marks=full),
        pytest.param("desktop", "dark", "en", marks=full),
    ],
)
def test_every_view_fits_and_speaks_the_configured_language(unstarted, visit, width, scheme, language):
    live_a_week(unstarted.start(language=language))
    ana = visit({"phone": PHONE, "desktop": DESKTOP}[width], dark=scheme == "dark")
    too_wide = "[...document.querySelectorAll('.page, .scroller, nav')].some(n => n.scrollWidth > n.clientWidth)"
    for view in [*VIEWS, "turn"]:
        if view == "turn":
            ana.sees("How are the groceries", ".page").click()
            ana.page.locator(".part").first.wait_for()
        else:
            ana.go(view)
        ana.tab.screenshot(f"console-{width}-{scheme}-{language}-{view}")
        assert not ana.tab.scrolls_sideways() and not ana.page.evaluate(too_wide), view
        assert not re.search(r"undefined|NaN|\[object", ana.tab.text()), view
        assert bool(re.match("[A-Z]", ana.page.title())) == (language == "en")
