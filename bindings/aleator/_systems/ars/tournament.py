"""Every ARS race against every other, at equal gold."""

from collections.abc import Mapping
from typing import cast

from aleator._errors import ScenarioError
from aleator._results.shapes import SIDES
from aleator._scenario import options as _options
from aleator._systems.ars import core
from aleator._systems.ars.races import race_in, race_refusals
from aleator._systems.ars.scenario import BEST_SAVES, STATS, ArsScenario
from aleator._systems.base import Changes, Tournament

USUAL_GOLD = 2000
MOST_RACES = 40
_BUDGETS = 12


class ArsTournament(Tournament):
    """Fights under a scenario's rules and with its races. Neither side has a defence, so most pairs meet once."""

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
        self._stated = scenario._for_core()["rules"]
        with race_refusals():
            races = core.races(self._stated)
        if len(races) > MOST_RACES:
            raise ScenarioError(f"rules.races: {len(races)} races are past the limit of {MOST_RACES}")
        self._group_size = scenario.rules.group_size
        self._specials = core.SPECIALS | {
            name: core.SPECIALS.get(name, {}) | rule
            for name, rule in self._stated.get("specials", {}).items()
        }
        self.prices = {race["name"]: race["price"] for race in races}
        self._troops = {
            race["name"]: cast(core.StatedTroops, {**race["troops"], "unbreakable": race["unbreakable"]})
            for race in races
        }
        self._scenario = scenario

    @property
    def has_sides(self) -> bool:
        used = (name for troops in self._troops.values() for name in troops.get("special") or ())
        return any(self._specials[name].get("side") for name in used)

    def race_named(self, name: str) -> str:
        return race_in(self._stated, name)["name"]

    def with_prices(self, prices: Mapping[str, object]) -> dict[str, int]:
        named = {self.race_named(str(name)): price for name, price in prices.items()}
        priced = self._scenario.set({f"rules.races.{name}.price": price for name, price in named.items()})
        return self.prices | {name: round((priced.rules.races[name].price or 0) * 100) for name in named}

    def upgrades(self, race: str) -> dict[str, str]:
        troops = self._troops[race]
        own = troops.get("special") or []
        changes: dict[str, dict[str, object]] = {}
        for stat in STATS:
            better = (troops[stat] or 0) + (-1 if stat in BEST_SAVES else 1)
            if BEST_SAVES.get(stat, 1) <= better <= core.MAX_STAT:
                changes[f"{stat} {better}{'+' * (stat in BEST_SAVES)}"] = {stat: better}
        if not troops["unbreakable"]:
            changes["unbreakable"] = {"unbreakable": True}
        is_armed = any(self._specials[name].get("volleys") for name in own)
        for name, rule in self._specials.items():
            if name not in own and not (is_armed and rule.get("volleys")):
                changes[name] = {"special": [*own, name]}
        entrants = {name: f"{race} with {name}" for name in changes}
        self._troops |= {
            entrants[name]: cast(core.StatedTroops, {**troops, **changes[name]}) for name in changes
        }
        return entrants

    def battles(self, pair: tuple[str, str], prices: Mapping[str, int]) -> list[Mapping[str, object]]:
        dearest = max(prices, key=prices.__getitem__)
        if self.budgets[0] * 100 // prices[dearest] < self._group_size / 2:
            raise ScenarioError(f"gold: {self.gold:,} is too little to field {dearest}; give more")
        return [
            {"system": "ars", "rules": self._stated | {"races": {}}}
            | {
                side: {"troops": [self._troops[name] | {"men": budget * 100 // prices[name]}]}
                for side, name in zip(SIDES, pair, strict=True)
            }
            for budget in self.budgets
        ]

    def rules_with(self, prices: Mapping[str, float], worth: Mapping[str, float]) -> dict[str, object]:
        # A race of the scenario's own keeps its price, which a priced rule might otherwise move.
        kept = {name: self.prices[self.race_named(name)] / 100 for name in self._stated["races"]}
        changes = {f"rules.races.{name}.price": price for name, price in {**kept, **prices}.items()}
        changes |= {
            f"rules.specials.{name}.price": gold for name, gold in worth.items() if name in self._specials
        }
        rules = self._scenario.set(changes).to_dict()["rules"]
        return {key: rules[key] for key in ("races", "specials") if key in rules}
