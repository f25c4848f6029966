"""Every ARS race against every other, at equal gold."""

from collections.abc import Mapping
from itertools import combinations

from aleator._errors import ScenarioError
from aleator._results.shapes import SIDES
from aleator._scenario import options as _options
from aleator._systems.ars import core
from aleator._systems.ars.races import race_refusals, respelt, tidy_name, unknown_race
from aleator._systems.ars.scenario import ArsScenario
from aleator._systems.base import Changes, Scenario, Tournament
from aleator._systems.load import load

USUAL_GOLD = 2000
MOST_RACES = 40
_BUDGETS = 12


class ArsTournament(Tournament):
    """Fights under a scenario's rules and with its races. Neither side has a defence, so each pair meets once."""

    standard = "men"

    def __init__(self, scenario: ArsScenario, gold: object, changes: Changes) -> None:
        for path in changes:
            if not path.strip().lower().startswith("rules"):
                raise ScenarioError(
                    f"{path}: races meet under the scenario's rules alone; set only paths under rules"
                )
        self.gold = _options.count("gold", USUAL_GOLD if gold is None else gold, 500, 1_000_000)
        # Evenly spread in proportion, so that no price gains by how its men round into groups.
        self.budgets = [round(self.gold * 1.5 ** ((at + 0.5) / _BUDGETS - 0.5)) for at in range(_BUDGETS)]
        self._stated = scenario._for_core()["rules"]["races"]
        with race_refusals():
            races = core.races(self._stated)
        if len(races) > MOST_RACES:
            raise ScenarioError(f"rules.races: {len(races)} races are past the limit of {MOST_RACES}")
        self._rules = scenario.rules.model_copy(update={"races": {}})
        self.prices = {race["name"]: race["price"] for race in races}
        self._troops = {
            race["name"]: {**race["troops"], "unbreakable": race["unbreakable"]} for race in races
        }
        self._scenario = scenario

    def with_prices(self, prices: Mapping[str, object]) -> dict[str, int]:
        named = {self._race_named(str(name)): price for name, price in prices.items()}
        priced = self._scenario.set({f"rules.races.{name}.price": price for name, price in named.items()})
        return self.prices | {name: round((priced.rules.races[name].price or 0) * 100) for name in named}

    def battles(self, prices: dict[str, int]) -> dict[tuple[str, str], list[Scenario]]:
        dearest = max(prices, key=prices.__getitem__)
        if self.budgets[0] * 100 // prices[dearest] < self._rules.group_size / 2:
            raise ScenarioError(f"gold: {self.gold:,} is too little to field {dearest}; give more")
        pairs = combinations(prices, 2)
        return {pair: [self._battle(pair, budget, prices) for budget in self.budgets] for pair in pairs}

    def _race_named(self, name: str) -> str:
        race = core.find_race(self._stated, respelt(tidy_name(name), self._stated))
        if race is None:
            raise ScenarioError(unknown_race(name, self.prices))
        return race["name"]

    def _battle(self, pair: tuple[str, str], budget: int, prices: dict[str, int]) -> Scenario:
        armies = ({"troops": [self._troops[name] | {"men": budget * 100 // prices[name]}]} for name in pair)
        return load({"system": "ars", "rules": self._rules, **dict(zip(SIDES, armies, strict=True))})
