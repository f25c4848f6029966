"""World Conquest, one order at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from aleator._systems.conquest import core, orders, reading
from aleator._systems.conquest.board import Board
from aleator._systems.conquest.forms import example_orders
from aleator._systems.conquest.refusals import refusal_words
from aleator._systems.conquest.system import ConquestSystem
from aleator._systems.stepper import Stepper


class ConquestStepper(Stepper[ConquestSystem, core.Match]):
    choices = gathers = ("orders",)

    def __init__(self, system: ConquestSystem) -> None:
        super().__init__(system)
        self._setting = system.setting()

    def _board(self, match: core.Match) -> Board:
        return Board(self._setting, {"game": match.state(), "names": {}, "survey": match.survey()})

    def suggestions(self, match: core.Match) -> Iterator[str]:
        board, seat = self._board(match), match.pending()["seat"]
        for at, army in board.armies(seat):
            here = board.place(at)
            yield from (f"recruit {men} men in {here}" for men in (100, 500))
            yield f"hire a general in {here}"
            for there in map(board.place, board.neighbours(at)):
                for men in (army["men"], army["men"] // 2):
                    yield f"attack {there} from {here} with {men} men"
                    yield f"move {men} men from {here} to {there}"
        for other in map(board.player, range(len(self._setting["seats"]))):
            yield from (f"ally with {other}", f"accept {other}'s alliance", f"trade with {other}")
        yield from (line for line in example_orders(board, seat) if line.startswith(("build", "claim")))

    def reader(self, match: core.Match) -> Callable[[Sequence[str]], core.Action]:
        sender = orders.Sender(self._board(match), match.pending()["seat"])

        @cache
        def orders_in(line: str) -> list[core.Order]:
            given = reading.read(line, sender)
            return list(map(orders.for_core, given))

        return lambda lines: {"orders": [order for line in lines for order in orders_in(line)]}

    def fault(self, match: core.Match, action: core.Action) -> str:
        seat = match.pending()["seat"]
        for refusal in match.check_orders(seat, action["orders"]):
            return refusal_words(self._board(match), seat, action["orders"][refusal["order"]], refusal)
        return ""


STEPPER = ConquestStepper
