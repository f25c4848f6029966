"""Every ARS race against every other, at equal gold."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from aleator._analysis.games import Matrix
from aleator._analysis.points import basis, share
from aleator._errors import ScenarioError, blamed_on
from aleator._results.shapes import SIDES, Json
from aleator._runs.plan import Plan
from aleator._scenario import options as _options
from aleator._scenario.files import read_file
from aleator._systems.ars.muster import race_named, races_of
from aleator._systems.ars.scenario import ArsScenario
from aleator._systems.base import Scenario
from aleator._systems.load import load

USUAL_GOLD = 2000
MOST_RACES = 40
_BUDGETS = 12


def refuse_idle_changes(changes: Mapping[str, Any] | None) -> None:
    for path in changes or ():
        if not path.strip().lower().startswith("rules"):
            raise ScenarioError(
                f"{path}: races meet under the scenario's rules alone; set only paths under rules"
            )


class Tournament:
    """Fights under a scenario's rules and with its races. Neither side has a defence, so each pair meets once."""

    def __init__(self, scenario: ArsScenario, gold: Any) -> None:
        self.gold = _options.count("gold", USUAL_GOLD if gold is None else gold, 500, 1_000_000)
        # Evenly spread in proportion, so that no price gains by how its men round into groups.
        self.budgets = [round(self.gold * 1.5 ** ((at + 0.5) / _BUDGETS - 0.5)) for at in range(_BUDGETS)]
        self._races = races_of(scenario)
        if len(self._races) > MOST_RACES:
            raise ScenarioError(f"rules.races: {len(self._races)} races are past the limit of {MOST_RACES}")
        self._rules = scenario.rules.model_copy(update={"races": {}})
        self.prices = {
            race.name: race.price_of(race.troops, race.unbreakable) for race in self._races.values()
        }
        self._troops = {
            race.name: {**race.troops, "unbreakable": race.unbreakable} for race in self._races.values()
        }
        self._scenario = scenario

    def with_prices(self, prices: Mapping[str, Any] | str | os.PathLike[str] | None) -> dict[str, int]:
        """In hundredths. A file or a dict gives prices by race, on their own or under `prices`."""
        if prices is None:
            return self.prices
        with blamed_on(os.fspath(prices) if isinstance(prices, str | os.PathLike) else "prices"):
            given = read_file(Path(prices)) if isinstance(prices, str | os.PathLike) else dict(prices)
            given = given.get("prices", given)
            if not isinstance(given, Mapping):
                raise ScenarioError("prices: this is not a table; give each race's price, such as orcs = 1.1")
            named = {race_named(self._races, str(name)).name: price for name, price in given.items()}
            priced = self._scenario.set({f"rules.races.{name}.price": price for name, price in named.items()})
        return self.prices | {name: round((priced.rules.races[name].price or 0) * 100) for name in named}

    def play(
        self, prices: dict[str, int], plan: Plan, evaluate: Callable[[Sequence[Scenario], Plan], list[Json]]
    ) -> tuple[Matrix, Json]:
        """Each share is the mean over the budgets."""
        dearest = max(prices, key=prices.__getitem__)
        if self.budgets[0] * 100 // prices[dearest] < self._rules.group_size / 2:
            raise ScenarioError(f"gold: {self.gold:,} is too little to field {dearest}; give more")
        pairs = list(combinations(prices, 2))
        points = evaluate(
            [self._battle(pair, budget, prices) for pair in pairs for budget in self.budgets], plan
        )
        matrix = {own: dict.fromkeys(prices, 0.5) for own in prices}
        for at, (first, second) in enumerate(pairs):
            matrix[first][second] = (
                math.fsum(map(share, points[at * _BUDGETS : (at + 1) * _BUDGETS])) / _BUDGETS
            )
            matrix[second][first] = 1 - matrix[first][second]
        return matrix, basis(points, plan)

    def _battle(self, pair: tuple[str, str], budget: int, prices: dict[str, int]) -> Scenario:
        armies = ({"troops": [self._troops[name] | {"men": budget * 100 // prices[name]}]} for name in pair)
        return load({"system": "ars", "rules": self._rules, **dict(zip(SIDES, armies, strict=True))})
