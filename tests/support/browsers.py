import json
import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = "</textarea><img src=x onerror=alert(1)> [b]@everyone $& " + "W" * 60
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    """The system's own Chromium. Without one, the test is skipped."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("install Chromium to test the page in a browser")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])) as browser,
    ):
        yield browser


@contextmanager
def watched(tab, origins):
    """Checks that nothing leaves these origins, and that the console stays clean."""
    requests, complaints = [], []
    listeners = {
        "request": lambda request: requests.append(request.url),
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(error),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield
    tab.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert {url.startswith(origins) for url in requests} == {True}
    assert complaints == []


def press(within, name):
    within.get_by_role("button", name=name).click()


def go_to(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def copied(page, name):
    press(page, name)
    expect(page.get_by_role("button", name=name)).to_have_count(0)
    return page.evaluate("navigator.clipboard.readText()")


def upload(page, label, content, name="battle.json"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
