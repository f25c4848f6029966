"""A World Conquest turn for real players."""

from collections.abc import Iterator
from itertools import count
from typing import cast

from aleator._scenario.values import squash
from aleator._systems.base import Scenario
from aleator._systems.common.blanks import Form
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.common.referee import Referee, Reply
from aleator._systems.conquest import core, decrees, orders, reading, seating
from aleator._systems.conquest.battles import Battle
from aleator._systems.conquest.board import Board
from aleator._systems.conquest.forms import example_orders, order_form, ruling_forms
from aleator._systems.conquest.refusals import refusal_words
from aleator._systems.conquest.requests import still_open
from aleator._systems.conquest.shapes import Decree, Event, State
from aleator._systems.conquest.system import ConquestSystem
from aleator._systems.conquest.wording import in_standard_words


class ConquestReferee(Referee[ConquestSystem, core.Match, State, core.Action, Event]):
    grammar = orders.GRAMMAR

    def __init__(self, system: ConquestSystem, state: State | None, desk: Desk) -> None:
        super().__init__(system, state, desk)
        self.match.add_seats()
        if renamed := {old: at for at, old in enumerate(desk.seats) if old != system.seats()[at]}:
            self.state["former"] = self.state.get("former", {}) | renamed
        self._board = Board(
            system.setting(), {**self.state, "game": self.match.state(), "survey": self.match.survey()}
        )
        """It shows the turn's start, by which every line is read."""

        self._orders: dict[int, list[core.Order]] = {}
        self._decrees: list[Decree] = []
        self._lines = [("", "")]
        """Each is an order's line and its terms. Its tag is its position here. A computer's orders have the first."""

        self._wishes: list[tuple[tuple[int, int, bool], str]] = []
        """Each is a new character's player, place and whether he is a general, and the name that he is to bear."""

        self._entered: list[bool] = []
        self._awaited: set[str] = set()
        self._bad_results: list[tuple[Line, str]] = []

    @classmethod
    def reseated(cls, scenario: Scenario, state: State, desk: Desk) -> Scenario:
        return seating.reseated(
            scenario, Board(cast(ConquestSystem, scenario._compiled()).setting(), state), desk
        )

    def first_state(self) -> State:
        names: dict[str, str] = {}
        for number, seat in enumerate(self.system.setting()["seats"]):
            names[str(number)] = _unused(seat["leader"] or f"Lord {seat['name']}", names)
        return {"game": self.match.state(), "names": names, "missions": [], "survey": self.match.survey()}

    def examples(self, seat: int | None) -> Iterator[str]:
        return example_orders(self._board, seat)

    def order_form(self, seat: int) -> Iterator[str]:
        return order_form(self._board, seat)

    def forms(self) -> Iterator[Form]:
        return ruling_forms(self._board)

    def read_orders(self) -> None:
        for seat in range(len(self.desk.seats)):
            if not self.desk.computer_plays(seat):
                self._orders[seat] = self._orders_of(seat)
        for tag, line in enumerate(self.desk.orders_of(None)):
            with self.desk.reading(line):
                for decree in decrees.read(line.text, self._board):
                    self._decrees.append({**decree, "tag": tag, "line": line.text})
                    if name := decree.get("name"):
                        self._wishes.append(
                            ((decree["player"], decree["at"], decree["effect"] == "general"), name)
                        )

    def answer(self) -> core.Action | Reply:
        question = self.match.pending()
        if question["ask"] == "orders":
            return (
                {"orders": self._orders[question["seat"]]}
                if question["seat"] in self._orders
                else Reply.COMPUTER
            )
        if question["ask"] == "decrees":
            return {"decrees": [decrees.for_core(decree) for decree in self._decrees]}
        return {"result": self._battle_result()}

    def play(self) -> None:
        super().play()
        for line, why in self._bad_results:
            self.desk.refuse(line, why)
        game, missions = self.match.state(), list(self.state["missions"])
        for event in self.events:
            self._add_words(event)
            if event["type"] == "raised":
                self._name(event)
            elif event["type"] == "decree_lapsed":
                self.desk.warnings.append(f"The GM's line had nothing to act on: {event['line']}")
            elif "says" in event and "turns" in event:
                missions.append(
                    {"player": event["player"], "text": event["says"], "until": game["turn"] + event["turns"]}
                )
        missions = [mission for mission in missions if mission["until"] > game["turn"]]
        self.state = {**self.state, "game": game, "missions": missions, "survey": self.match.survey()}
        requests = self.state.pop("requests", []) + [
            {"player": event["player"], "text": event["terms"], "turn": game["turn"]}
            for event in self.events
            if event["type"] == "schemed" and "terms" in event
        ]
        if requests := still_open(requests, self._decrees):
            self.state["requests"] = requests

    def reopen(self) -> bool:
        desk = self.desk
        lines = [line for line in desk.orders_of(None) if squash(line.text) == "resistance"]
        if not lines:
            return False
        if not self.match.form_resistance():
            desk.refuse(lines[0], "a Resistance forms only after a win by capitals")
        for line in (line for line in desk.orders if line not in lines):
            desk.refuse(line, "the Resistance forms in a step of its own; keep this order for the next")
        self.state, self.events = {**self.state, "game": self.match.state()}, [{"type": "resistance"}]
        return True

    def stored(self) -> State:
        return self.state

    def _orders_of(self, seat: int) -> list[core.Order]:
        desk, board = self.desk, self._board
        if desk.is_silent(seat) and not board.game["players"][seat]["is_out"]:
            desk.warnings.append(f"{board.player(seat)} sent no orders.")
        given: list[core.Order] = []
        lines = []
        for line in desk.orders_of(seat):
            with desk.reading(line):
                found = reading.read(line.text, sender := orders.Sender(board, seat))
                is_guess = found != reading.by_the_manual(line.text, sender)
                desk.read_as(line, in_standard_words(found, board, seat), is_guess=is_guess)
                for order in found:
                    if name := order.get("name"):
                        self._wishes.append(((seat, order["at"], order["verb"] == "general"), name))
                    order["tag"] = len(self._lines)
                    self._lines.append((line.text, order.get("terms", "")))
                    given.append(orders.for_core(order))
                    lines.append(line)
        for refusal in self.match.check_orders(seat, given):
            desk.refuse(lines[refusal["order"]], refusal_words(board, seat, given[refusal["order"]], refusal))
        return given

    def _battle_result(self) -> core.BattleResult:
        """A battle with no good result counts as a draw, so that the GM hears of all the others at once."""
        battle = Battle(self._board, self.match)
        line = self.desk.entered(battle.place)
        self._entered.append(line is not None)
        if line:
            try:
                return battle.result_in(line.text)
            except OrderError as error:
                self._bad_results.append((line, str(error)))
        elif self.desk.by_hand:
            example = f"result {battle.place}: {battle.example()}"
            if battle.place not in self._awaited:  # Who fights next in one place depends on who wins first.
                self.desk.wait_for(battle.title, battle.scenario(), example, battle.form())
            self._awaited.add(battle.place)
        else:
            return battle.fought(self.desk)
        return battle.bloodless_draw()

    def _add_words(self, event: Event) -> None:
        if event["type"] == "battle":
            event["entered"] = self._entered.pop(0)
        elif "decree" in event:
            decree = self._decrees[event["decree"]]
            for key in ("line", "says", "turns", "work", "other", "profile"):
                if key in decree:
                    event[key] = decree[key]
        elif event["type"] == "tested":
            test = next(decree for decree in self._decrees if decree["tag"] == event["tag"])
            event["line"], event["player"] = test["line"], test["witness"]
        elif event.get("tag"):
            event["line"], terms = self._lines[event["tag"]]
            if terms:
                event["terms"] = terms

    def _name(self, raised: Event) -> None:
        key = raised["player"], raised["at"], bool(raised["general"])
        if wish := next((wish for wish in self._wishes if wish[0] == key), None):
            self._wishes.remove(wish)
            name = wish[1]
        elif raised["general"]:
            name = f"General of {self._board.place(raised['at'])}"
        else:
            name = f"Heir of {self._board.player(raised['player'])}"
        self.state["names"][str(raised["character"])] = _unused(name, self.state["names"])


def _unused(name: str, names: dict[str, str]) -> str:
    taken = set(map(squash, names.values()))
    return next(
        each for n in count(1) if squash(each := name[:190] + (f" {n}" if n > 1 else "")) not in taken
    )


REFEREE = ConquestReferee
