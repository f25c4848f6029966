"""The server's side of the form for two armies."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from aleator._errors import ScenarioError, quoted
from aleator._result_classes import Odds
from aleator._results.shapes import ENEMY, SIDES, Interval, Side
from aleator._systems.ars import core
from aleator._systems.ars.races import BUILT_IN
from aleator._systems.ars.scenario import ArsScenario
from aleator._systems.ars.system import ArsSystem
from aleator._systems.ars.units.reading import read_units
from aleator._systems.base import Scenario
from aleator._systems.web import Roster, WebForm

if TYPE_CHECKING:
    from aleator._systems.ars import shapes

_AS_FAIR = 0.001
_RANGES = {f"{side}.morale": (1, core.BEST_MORALE) for side in SIDES} | {
    "defender.defence": (0, core.MAX_DEFENCE)
}
_SIZE = re.compile(r"(attacker|defender)\.troops\.(0|[1-9][0-9]?)\.(men|gold)")

# A gap in a roster's unit is blamed on its race, but the form has a field for the stat itself.
_GAP = re.compile(r'^([\w.]+)\.race: .* has "\?" for (\w+).*')
_ASK_FOR_STAT = r"\1.\2: the roster gives no usable value for this stat; type one"


class ArsForm(WebForm["shapes.Odds"]):
    name, label, one_battle = "ars", "ARS", "an ARS battle"
    credit = "The ARS is by Jean Marcel l'Impétueux."
    folder = Path(__file__).parent
    army_keys = ("troops", "characters", "morale", "break_point", "unbreakable")

    def template_values(self) -> Mapping[str, object]:
        army = {"troops": [{"race": "men", "men": ""}]}
        return {
            "ars": core,
            "races": sorted(BUILT_IN),
            "specials": list(core.SPECIALS),
            "blank": {"system": self.name, "attacker": army, "defender": army},
        }

    def reworded(self, refusal: ScenarioError) -> ScenarioError:
        return ScenarioError(_GAP.sub(_ASK_FOR_STAT, str(refusal)))

    def check_size(self, scenario: Scenario, most_groups: int) -> None:
        for side in SIDES:
            if (groups := _groups(scenario, side)) > most_groups:
                sizes = [each.men or each.gold or 0 for each in getattr(scenario, side).troops]
                raise ScenarioError(
                    f"{side}.troops.{sizes.index(max(sizes))}: this army's {groups:,} groups are past the page's "
                    f"limit of {most_groups:,}; use fewer men, or the command line"
                )

    def loss_step(self, odds: "shapes.Odds") -> int:
        return odds["rulings"]["group_size"]

    def deaths(self, odds: "shapes.Odds", side: Side) -> Iterable[tuple[str, Interval]]:
        return [(each["name"], each["death"]) for each in odds["sides"][side]["characters"]]

    def read_roster(self, data: bytes) -> Roster:
        units = read_units(data)
        races, found = units.races(), units._data
        notes = [
            f"{unit['name']}: {note}"
            for unit in found["units"]
            for note in [*(f"{each['stat']}: {each['why']}" for each in unit["problems"]), *unit["notes"]]
        ]
        return {
            "units": [
                {"name": each["name"], "race": each["race"], "rules": races[each["race"]]}
                for each in found["units"]
            ],
            "notes": [*found["notes"], *notes],
        }

    def fair_range(
        self, scenario: Scenario, path: str, most_groups: int, odds: Callable[[Scenario], Odds]
    ) -> tuple[int, int]:
        """A size runs from one group, to enough groups to be the favourite or the most that the page allows."""
        assert isinstance(scenario, ArsScenario)
        if path in _RANGES:
            return _RANGES[path]
        parts = _SIZE.fullmatch(path)
        if not parts or scenario._at(path) is None:
            raise ScenarioError(f"{quoted(path)} is not a value that the page can change")
        side: Side = "attacker" if parts[1] == "attacker" else "defender"
        compiled, at, group_size = _compiled(scenario), int(parts[2]), scenario.rules.group_size
        price = compiled.fielded()["sides"][side]["troops"][at]["price"]
        cost = group_size * (price if parts[3] == "gold" else 1)
        groups = max(2, compiled.in_numbers()["armies"][SIDES.index(side)]["troops"][at]["men"] // group_size)
        most = max(groups, groups + most_groups - _groups(scenario, side) - 2)
        while groups < most:
            groups = min(2 * groups, most)
            chances = odds(scenario.set({path: math.ceil(groups * cost)})).outcomes
            if chances[side].low > chances[ENEMY[side]].high:
                break
        return math.ceil(cost), math.ceil(groups * cost)

    def rounded(self, scenario: Scenario, path: str, value: int, odds: Callable[[Scenario], Odds]) -> int:
        """Men come in whole groups if those are as fair, since 400 men often fight just as 449 do."""
        assert isinstance(scenario, ArsScenario)
        if not path.endswith(".men"):
            return value

        def lead(men: int) -> float:
            chances = odds(scenario.set({path: men})).outcomes
            return abs(chances["attacker"].p - chances["defender"].p)

        size = scenario.rules.group_size
        nearest = min(value // size * size, -(-value // size) * size, key=lead)
        return nearest if lead(nearest) <= lead(value) + _AS_FAIR else value


def _compiled(scenario: Scenario) -> core.Compiled:
    system = scenario._compiled()
    assert isinstance(system, ArsSystem)
    return system.core


def _groups(scenario: Scenario, side: Side) -> int:
    return sum(each["groups"] for each in _compiled(scenario).fielded()["sides"][side]["troops"])
