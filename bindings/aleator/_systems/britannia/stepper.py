"""Britannia, one order or choice at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from aleator._systems.britannia import core
from aleator._systems.britannia.board import NONE, Board
from aleator._systems.britannia.orders import Sender, instructions
from aleator._systems.britannia.places import members
from aleator._systems.britannia.refusals import explain
from aleator._systems.britannia.system import BritanniaSystem
from aleator._systems.common.grammar import Names
from aleator._systems.stepper import Stepper


class BritanniaStepper(Stepper[BritanniaSystem, core.Match]):
    choices = ("orders", "withdrawal", "refuge", "submission", "homecoming", "disbanding", "vote")
    gathers = ("orders",)

    def __init__(self, system: BritanniaSystem) -> None:
        super().__init__(system)
        self._setting = system.setting()

    def _board(self, match: core.Match) -> Board:
        return Board(self._setting, {"game": match.state()})

    def _choices(self, match: core.Match) -> dict[str, int]:
        board, ask = self._board(match), match.pending()["ask"]
        words: Callable[[int], str] = {
            "withdrawal": lambda count: f"withdraw {count}",
            "refuge": lambda place: f"retreat to {board.place(place)}",
            "submission": lambda does: "submit" if does else "fight on",
            "homecoming": lambda count: f"send {count} home",
            "disbanding": lambda place: f"disband in {board.place(place)}",
            "vote": lambda nation: f"vote for the {board.nation(nation)}",
        }[ask]
        agenda = board.game["agenda"]
        offered = {words(choice): choice for choice in members(agenda["choices"] if agenda else 0)}
        return offered | ({"abstain": NONE} if ask == "vote" else {})

    def suggestions(self, match: core.Match) -> Iterator[str]:
        if match.pending()["ask"] != "orders":
            yield from self._choices(match)
            return
        board = self._board(match)
        for at, _, _ in board.stacks(board.mover):
            yield f"place 1 in {board.place(at)}"
            for to in range(len(self._setting["places"])):
                if not match.check({"orders": [{"from": at, "to": to, "all": True}]}):
                    yield from (
                        f"move {count} from {board.place(at)} to {board.place(to)}" for count in (1, 2, "all")
                    )

    def reader(self, match: core.Match) -> Callable[[Sequence[str]], core.Action]:
        question, board = match.pending(), self._board(match)
        if question["ask"] != "orders":
            offered = Names("choice", self._choices(match))
            return lambda lines: {"choice": offered[lines[0]]}
        sender = Sender(board, question["seat"], board.mover)

        @cache
        def orders_in(line: str) -> list[core.Order]:
            orders: list[core.Order] = []
            for said in instructions(line, sender):
                if not isinstance(said, list):
                    raise ValueError(
                        "only moves are asked for now; the game asks for the rest when it needs them"
                    )
                orders += said
            return orders

        return lambda lines: {"orders": [order for line in lines for order in orders_in(line)]}

    def fault(self, match: core.Match, action: core.Action) -> str:
        return next((explain(self._board(match), refusal) for refusal in match.check(action)), "")


STEPPER = BritanniaStepper
