"""What every system must do. A test that takes `example`, `battle` or `campaign` runs on each such example."""

import pytest

from aleator._systems.base import system_named
from examples import BATTLES, CAMPAIGNS, EXAMPLES


def pytest_generate_tests(metafunc):
    for name, chosen in {"example": EXAMPLES, "battle": BATTLES, "campaign": CAMPAIGNS}.items():
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, chosen, ids=repr)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def quick_maps(monkeypatch):
    """Drawing takes most of a turn's time."""
    for campaign in CAMPAIGNS:
        monkeypatch.setattr(type(system_named(campaign.system_name).view), "picture", lambda *_: b"a map")
