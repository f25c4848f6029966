"""What army points buy in DBA."""

from collections import Counter
from collections.abc import Mapping

from aleator._errors import blamed_on, core_refusals
from aleator._results.shapes import Side
from aleator._scenario import options as _options
from aleator._systems.dba import core
from aleator._systems.dba.lists import Troops, spelt, troops_in
from aleator._systems.dba.scenario import DbaScenario
from aleator._systems.dba.troops import MAX_ELEMENTS, TYPES
from aleator._systems.market import Army, Market, Shopping, names_in, refuse_others

MOST_POINTS = 5000
_MOST_GENERALS = 3


class DbaMarket(Market[Troops]):
    """A kit is one element."""

    currency = "points"
    most_kinds = 6
    step = 1
    usual_armies = 1000
    first_trials = 48

    def __init__(self, scenario: DbaScenario, rules: core.Rules, wanted: Shopping) -> None:
        refuse_others(wanted, "DBA", "points", "types")
        self.budget = 100 * _options.count("points", wanted["points"], 1, MOST_POINTS)
        self._scenario = scenario
        names = names_in("types", wanted.get("types", TYPES))
        with blamed_on("types"), core_refusals():
            offered = (each._replace(count=1, general=False) for each in troops_in(", ".join(names)))
            self.kits = list(dict.fromkeys(offered))
        self.leaders = [kit._replace(general=True) for kit in self.kits]
        self._prices = {kit: 100 * core.points(kit.for_core(), rules) for kit in (*self.kits, *self.leaders)}

    def price(self, kit: Troops) -> int:
        return self._prices[kit]

    def tidied(self, army: Army[Troops], spare: int) -> Army[Troops] | None:
        """An army deploys itself, so the order of its list does not matter."""
        kit = army.troops[spare][0]
        counts = Counter[Troops]()
        for other, count in army.troops:
            counts[other] += count * (other != kit)
        rest = Army(tuple(counts.items()), tuple(sorted(army.leaders)))
        left, room = self.budget - self.cost(rest), MAX_ELEMENTS - self.size(rest)
        counts[kit] = min(left // max(1, self.price(kit)), room)
        if min(counts.values()) < 0 or not 1 <= len(army.leaders) <= _MOST_GENERALS:
            return None
        return rest._replace(troops=tuple(sorted((+counts or counts).items())))

    def words(self, army: Army[Troops]) -> str:
        entries = (*army.troops, *Counter(army.leaders).items())
        return spelt(kit._replace(count=count) for kit, count in entries if count)

    def changes(self, army: Army[Troops], side: Side) -> dict[str, object]:
        return {f"{side}.list": self.words(army)}

    def battle(self, armies: Mapping[Side, Army[Troops]]) -> Mapping[str, object]:
        changes = {
            path: value for side, army in armies.items() for path, value in self.changes(army, side).items()
        }
        return self._scenario.set(changes)._compiled().canonical
