import json
import shutil
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from unittest import mock
from urllib.parse import urlsplit

import pytest

import aleator
from aleator._web import limits
from browsers import PATIENCE_MS, chromium, watched

PATIENCE = 300


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


class Desk:
    """A server of the test's own, and requests to it as its page makes them."""

    def __init__(self, folder):
        # On a loaded machine, a worker may need the page's whole time limit only to start.
        with mock.patch.multiple(limits, QUICK_SECONDS=PATIENCE, SLOW_SECONDS=PATIENCE):
            self.server = aleator.serve(port=0, browser=False, folder=folder, wait=False)
        self.url, self.folder = self.server.url, folder
        self.host = urlsplit(self.url).netloc

    def start(self, path, body=None, **changes):
        headers = {"host": self.host, "origin": f"http://{self.host}", "content-type": "application/json"}
        headers |= {name.replace("_", "-"): value for name, value in changes.items()}
        connection = HTTPConnection(self.host, timeout=PATIENCE)
        body = json.dumps(body) if isinstance(body, dict) else body
        sent = {name: value for name, value in headers.items() if value is not None}
        connection.request("GET" if body is None else "POST", path, body, sent)
        return connection

    def finish(self, connection):
        with closing(connection):
            response = connection.getresponse()
            return Reply(response.status, dict(response.getheaders()), response.read())

    def request(self, path, body=None, **headers):
        return self.finish(self.start(path, body, **headers))

    def ask(self, action, /, **request):
        reply = self.request(f"/ask/{action}", request)
        assert reply.status == 200, reply.body
        return json.loads(reply.body)

    def refusal(self, action, /, **request):
        return self.ask(action, **request)["refusal"]


@pytest.fixture(scope="session")
def shared_desk(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALEATOR_CACHE", str(tmp_path_factory.mktemp("cache")))
        desk = Desk(tmp_path_factory.mktemp("sealed"))
        yield desk
        desk.server.stop()


@pytest.fixture
def desk(shared_desk):
    """Shared, since workers take a while to start, but with nothing sealed."""
    for path in shared_desk.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return shared_desk


@pytest.fixture
def new_desk(tmp_path):
    desks = []

    def start(folder=tmp_path / "sealed"):
        desks.append(Desk(folder))
        return desks[-1]

    yield start
    for each in desks:
        each.server.stop()


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        permissions = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(permissions=permissions, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


@pytest.fixture
def page(tab, desk):
    with watched(tab, desk.url):
        tab.set_viewport_size({"width": 1280, "height": 1000})
        tab.goto(desk.url)
        yield tab
