import copy

import pytest

import aleator
from aleator._systems.common.desk import Desk
from aleator._systems.common.inbox import Message, lines_of
from aleator._systems.common.referee import referee_for
from aleator._systems.common.shapes import Scene

NAMES = ["Ann", "Bob", "Cy", "Di"]
ROAD = ["Ash", "Beck", "Cote", "Dell", "Eyot", "Fen", "Garth", "Holt"]


class ScriptedDice:
    """D6s and D10s come from a list. Any other die shows its top face, which shuffles nothing."""

    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, sides):
        return self.faces.pop(0) if sides in {6, 10} and self.faces else sides

    players_roll = roll
    add_phrase = fight = None


class War:
    """A campaign in memory, on a road of eight small towns. Ann starts at Ash, and Bob at Holt.

    Nothing earns or costs upkeep unless a test says so, and a battle has the result that the test gives it.
    """

    def __init__(self, players=({}, {}), rules=None, **towns):
        territories = [
            {"name": name, "kind": "small-town", "borders": ROAD[max(0, at - 1) : at] + ROAD[at + 1 : at + 2]}
            | towns.get(name, {})
            for at, name in enumerate(ROAD)
        ]
        usual = [
            {"name": name, "capital": home, "men": 800, "gold": 0}
            for name, home in zip(NAMES, ["Ash", "Holt", "Cote", "Fen"], strict=True)
        ]
        self.scenario = aleator.load(
            {
                "system": "conquest",
                "players": [seat | changes for seat, changes in zip(usual, players, strict=False)],
                "territories": territories,
                "rules": {"upkeep": 0} | (rules or {}),
            }
        )
        self.system = self.scenario._compiled()
        self.state = referee_for(self.system, None, self._desk({}, [])).stored()
        self.events = []

    def _desk(self, orders, faces):
        messages = [Message(name, text, name) for name, text in orders.items()]
        seats = self.system.seats()
        return Desk(seats, *lines_of(messages, seats, 1), ScriptedDice(faces))

    def turn(self, wins=(), dice=(), **orders):
        """Each of `wins` is a winner; or that, each side's losses, and the names of the dead."""
        desk, results = self._desk(orders, dice), list(wins)
        self.battles = []

        def fight(_title, scenario, _seen_by):
            aleator.load(scenario)
            self.battles.append(scenario)
            result = results.pop(0)
            winner, *rest = [result, 0, 0] if isinstance(result, str) else result
            sides = {
                side: {
                    "troops": [
                        {"losses": lost if at == 0 else 0} for at in range(len(scenario[side]["troops"]))
                    ],
                    "characters": [
                        {"fate": "killed" if each["name"] in rest else "unhurt"}
                        for each in scenario[side]["characters"]
                    ],
                }
                for side, lost in zip(["attacker", "defender"], rest, strict=False)
            }
            return {"winner": winner, "sides": sides}

        desk.fight = fight
        referee = referee_for(self.system, copy.deepcopy(self.state), desk)
        (referee.reopen if self.progress["finished"] else referee.play)()
        desk.close()
        assert not results, "a battle that the test expected was not fought"
        self.state, self.events = referee.stored(), referee.events
        return self

    def refusal(self, **orders):
        with pytest.raises(aleator.ScenarioError) as raised:
            self.turn(**orders)
        return str(raised.value)

    @property
    def progress(self):
        return self.system.progress(self.state["game"])

    @property
    def winners(self):
        return [NAMES[seat] for seat in self.progress["winners"]]

    def territory(self, name):
        return self.state["game"]["territories"][ROAD.index(name)]

    def owner(self, name, of="owner"):
        seat = self.territory(name)[of]
        return None if seat < 0 else NAMES[seat]

    def army(self, who, name):
        seat = NAMES.index(who) if who else -1
        return next((army for army in self.territory(name)["armies"] if army["player"] == seat), None)

    def men(self, who, name):
        return (self.army(who, name) or {"men": 0})["men"]

    def gold(self, who):
        return self.state["game"]["players"][NAMES.index(who)]["gold"] / 100

    def defence(self, name):
        return self.state["survey"]["territories"][ROAD.index(name)]["defence"]

    def leads(self, who):
        game = self.state["game"]
        return NAMES[game["teams"][game["players"][NAMES.index(who)]["team"]]["head"]]

    def report(self, who=None):
        scene, view = Scene(self.system.setting(), self.state, self.events), self.system.view
        return "\n".join(view.private(scene, NAMES.index(who)) if who else view.public(scene))


@pytest.fixture
def war():
    return War


@pytest.fixture
def front():
    """Ann holds Ash to Dell and Bob the rest. Each has 1,000 men and his leader at the border.

    Taking a capital does not end the game, unless a test gives rules of its own.
    """

    def make(ann=None, bob=None, rules=None, **towns):
        west = {"capital": "Dell", "territories": ["Ash", "Beck", "Cote"]} | (ann or {})
        east = {"capital": "Eyot", "territories": ["Fen", "Garth", "Holt"]} | (bob or {})
        return War([west, east], {"victory_share": 100} if rules is None else rules, **towns)

    return make
