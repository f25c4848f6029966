import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    """The system's own Chromium. Without one, the test is skipped."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("install Chromium to test the page in a browser")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])) as browser,
    ):
        yield browser
