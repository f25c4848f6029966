import pytest

import aleator
from aleator._systems.common.view import CampaignView
from helpers import DATA


@pytest.fixture
def quick_maps(monkeypatch):
    """Drawing takes most of a turn's time."""
    monkeypatch.setattr(CampaignView, "picture", lambda *_: b"a map")


@pytest.fixture
def folder(tmp_path, quick_maps):
    """A new campaign, in which Bob can attack the garrison of Cote."""
    aleator.campaign.new(DATA / "format-1" / "conquest.toml", tmp_path / "war", seed=1)
    return tmp_path / "war"
