"""The site, opened from its file on a phone. `make test-site` builds it first."""

import pytest

from browsers import PATIENCE_MS, chromium, watched
from helpers import SITE


@pytest.fixture(scope="module")
def phone():
    with chromium() as browser:
        context = browser.new_context(
            viewport={"width": 360, "height": 740},
            is_mobile=True,
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def page(phone):
    """Every test also checks that the page asks for nothing, and fits the screen."""
    tab = phone.new_page()
    with watched(tab, (SITE.as_uri(), "blob:")):
        tab.goto(SITE.as_uri())
        yield tab
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.close()
