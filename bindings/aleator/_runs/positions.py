"""The positions that a finished game went through."""

from collections.abc import Callable, Mapping
from functools import cache

from aleator._errors import ScenarioError
from aleator._result_classes import Position
from aleator._results.shapes import ReportData
from aleator._systems.base import NO_SEAT, Scenario, System


class Interlude(Position):
    """A battle without decisions, between two rounds. `aleator.odds` takes it."""

    def __init__(self, scenario: Scenario, story: ReportData, rounds: int) -> None:
        self.scenario, self._story, self._rounds = scenario, story, rounds

    @property
    def rounds(self) -> int:
        return self._rounds

    def __repr__(self) -> str:
        return f"A battle of {self.scenario.system}, after round {self.rounds}."

    def _onward(self, system: System, policies: Mapping[str, object]) -> System:
        if policies:
            raise ScenarioError(f"play: {system.name} has no decisions to take; leave the policy out")
        position = system.position_in(self._story, self.rounds)
        return system.with_core(
            system.core.taking(position, NO_SEAT, True, 0, None),
            is_solvable=self.rounds < self._story["rounds"],
        )


def rewinder(
    scenario: Scenario, story: ReportData, dice: Callable[[], Callable[[int], int]]
) -> Callable[[int], Position]:
    """`dice` gives the game's dice afresh. A game is played again on them, when a position is first wanted."""

    @cache
    def positions() -> Callable[[int], Position]:
        from aleator._runs.game import Game
        from aleator._systems.stepper import stepper_for

        if stepper_for(scenario._compiled()) is None:
            return lambda rounds: Interlude(scenario, story, rounds)
        roll = dice()
        game = Game(scenario, story["seed"], roll, roll)
        while not game.over:
            game._advance(None)
        return game._after

    return lambda rounds: positions()(rounds)
