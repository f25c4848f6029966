import pytest

import aleator
from aleator import campaign
from aleator._systems.de_excidio.view import ExcidioView
from helpers import DATA


class Forum:
    """An administrator's campaign in the Vale. Armies 1 and 2 are Saxons, and 3 and 4 are Britons."""

    def __init__(self, folder, changes):
        self.folder = folder
        self.last = campaign.new(DATA / "format-1" / "de-excidio.toml", folder, seed=1, set=changes)

    def send(self, gm=None, auto=False, by_hand=False, **factions):
        texts = {name: text.replace("; ", "\n") for name, text in ({"gm": gm} | factions).items() if text}
        self.last = campaign.turn(self.folder, texts, auto=auto, by_hand=by_hand)
        return str(self.last)

    def refusal(self, gm=None, **factions):
        before = campaign.report(self.folder).to_dict()
        with pytest.raises(aleator.ScenarioError) as raised:
            self.send(gm, **factions)
        assert campaign.report(self.folder).to_dict() == before
        return str(raised.value)

    def meet(self, more=""):
        """In round 1 the Saxons take the tower and the mine. In round 2, army 3 attacks army 1 at the tower."""
        self.send("1: 4 2 4 2; 2: 2 2; 3: 10 8 10 8; 4: stay")
        return self.send(f"3: 10 8; pass; {more}")

    def report(self, player):
        """The order form, with its examples, is left out."""
        return str(campaign.report(self.folder, player=player)).partition("# Copy this form")[0]

    @property
    def game(self):
        return self.last.to_dict()["state"]["game"]

    def army(self, number):
        return self.game["armies"][number - 1]


@pytest.fixture
def forum(tmp_path, monkeypatch):
    """Starts a campaign, without the maps and disk flushes that would take most of the time."""
    monkeypatch.setattr(ExcidioView, "picture", lambda *_: b"")
    monkeypatch.setattr("os.fsync", lambda _: None)
    return lambda changes=None: Forum(tmp_path / f"forum-{len(list(tmp_path.iterdir()))}", changes)
