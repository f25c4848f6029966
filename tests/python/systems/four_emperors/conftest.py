import pytest

import aleator
from aleator import campaign
from aleator._systems.common.view import CampaignView

SEATS = ["Vindex", "Galba", "Vitellius", "Vespasian", "Nero"]


class Club:
    """An umpire's campaign. Its battles wait for results unless a step says otherwise."""

    def __init__(self, folder, changes):
        self.folder = folder
        self.last = campaign.new("four-emperors", folder, seed=1, set=changes)
        self.areas = list(aleator.load("four-emperors").areas)

    def send(self, by_hand=True, auto=False, **orders):
        texts = {name: text.replace("; ", "\n") for name, text in orders.items()}
        self.last = campaign.turn(self.folder, texts, by_hand=by_hand, auto=auto)
        return str(self.last)

    def season(self, **orders):
        """Every other army holds."""
        holding = {name: "hold" for name in SEATS if self.player(name)["role"] == "commander"}
        return self.send(**holding | orders)

    def refusal(self, **orders):
        before = campaign.report(self.folder).to_dict()
        with pytest.raises(aleator.ScenarioError) as raised:
            self.send(**orders)
        assert campaign.report(self.folder).to_dict() == before
        return str(raised.value)

    @property
    def game(self):
        return self.last.to_dict()["state"]["game"]

    @property
    def waiting(self):
        waiting = self.last.to_dict()["state"]["waiting"]
        return waiting["ask"], SEATS[waiting["seat"]]

    def player(self, name):
        return self.game["players"][SEATS.index(name)]

    def area(self, name):
        return self.areas[self.player(name)["area"]]


@pytest.fixture
def club(tmp_path, monkeypatch):
    """Starts a campaign, without the maps and disk flushes that would take most of the time."""
    monkeypatch.setattr(CampaignView, "picture", lambda *_: b"")
    monkeypatch.setattr("os.fsync", lambda _: None)
    return lambda changes=None: Club(tmp_path / f"club-{len(list(tmp_path.iterdir()))}", changes)
