"""A game of Britannia set up in any position, and played with typed orders and scripted dice."""

from functools import cache

import aleator
from aleator._systems.britannia.board import Board
from aleator._systems.britannia.orders import GRAMMAR, Sender
from aleator._systems.britannia.referee import BritanniaReferee
from aleator._systems.common.desk import Desk
from aleator._systems.common.inbox import Message, lines_of

BASE, IRELAND = "britannia", "britannia-ireland"


@cache
def system_of(name, changes=()):
    return aleator.load(name).set(dict(changes))._compiled()


class Dice:
    def __init__(self, faces):
        self.faces = [int(face) for face in faces if face.isdigit()]

    def roll(self, sides):
        return self.faces.pop(0)

    players_roll = roll
    fight = add_phrase = None


class Table:
    """`pieces` has "Saxons 2" for each place, with any of "1c", "fort" and a leader's name after it.

    The table waits for `mover`, who has had no growth or arrivals. With none, the turn is opened by the rules.
    """

    def __init__(self, turn, mover, pieces, scenario=IRELAND, changes=()):
        self.system = system_of(scenario, changes)
        self.setting = self.system.setting()
        self.nations = [nation["name"] for nation in self.setting["nations"]]
        self.places = [place["name"] for place in self.setting["places"]]
        game = self.system.core.start(Dice("").roll).state()
        game |= {"turn": turn - 1, "nation": self.nations.index(mover) if mover else -1}
        game["areas"] = [{"nation": -1, "host": [0, 0], "fort": False} for _ in game["areas"]]
        self.state = {"game": game}
        self.events = []
        for place, text in pieces.items():
            self._put(self.places.index(place), text)
        if not mover:
            self.play("pass", player="Purple")

    def _put(self, at, text):
        nation = max((name for name in self.nations if text.startswith(name)), key=len)
        people, areas = self.people(nation), self.game["areas"]
        count, *rest = text.removeprefix(nation).split()
        host = [int(count), int(rest.pop(0)[:-1]) if rest and rest[0][0].isdigit() else 0]
        if fort := "fort" in rest:
            rest.remove("fort")
            self.game["fortified"] |= 1 << at
        if rest:
            people |= {"leader": self.setting["leaders"].index(" ".join(rest)), "leader_at": at}
        if at < len(areas):
            areas[at] = {"nation": self.nations.index(nation), "host": host, "fort": fort}
        else:
            people["waiting"][at - len(areas)] = host

    @property
    def game(self):
        return self.state["game"]

    @property
    def mover(self):
        return self.nations[self.game["nation"]]

    def people(self, nation):
        return self.game["nations"][self.nations.index(nation)]

    def forces(self, nation):
        return Board(self.setting, self.state).forces(self.nations.index(nation))

    def score(self, nation):
        return self.people(nation)["score"] / 4

    def play(self, orders="pass", dice="", player=None, **others):
        """Every scripted die must be rolled."""
        seats = self.system.seats()
        player = player or seats[self.setting["nations"][self.game["nation"]]["player"]]
        messages = [Message("orders", text, name) for name, text in ({player: orders} | others).items()]
        script = Dice(dice)
        desk = Desk(seats, *lines_of(messages, seats, self.game["turn"] + 1), script)
        referee = BritanniaReferee(self.system, self.state, desk)
        referee.play()
        self.state = referee.stored()
        self.events += referee.events
        assert script.faces == []
        return self

    def refusal(self, orders, **others):
        try:
            self.play(orders, **others)
        except aleator.ScenarioError as error:
            return str(error)
        raise AssertionError(f"{orders} was allowed")

    def allows(self, orders):
        """It checks the orders, and does not play them."""
        board = Board(self.setting, self.state)
        read = GRAMMAR.read(orders, Sender(board, board.seat_of(board.mover), None))
        return not self.system.core.resume(self.game).check({"orders": read})

    def pass_to(self, nation, turn=None):
        while self.mover != nation or self.game["turn"] + 1 < (turn or 0):
            self.play()
        return self

    def finish_turn(self):
        turn = self.game["turn"]
        while self.game["turn"] == turn:
            self.play()
        return self
