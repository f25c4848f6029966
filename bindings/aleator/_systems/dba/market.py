"""What army points buy in DBA."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from aleator._errors import ScenarioError, blamed_on, core_refusals
from aleator._results.shapes import Side
from aleator._scenario import options as _options
from aleator._systems.dba import core
from aleator._systems.dba.list_text import Choice, merged
from aleator._systems.dba.lists import Troops, spelt, troops_in
from aleator._systems.dba.scenario import DbaScenario
from aleator._systems.dba.troops import MAX_ELEMENTS, TYPES, name_in_core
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
        self._scenario, self._rules, self._own = scenario, rules, scenario.rules._own_types()
        self._prices: dict[Troops, int] = {}
        names = names_in("types", wanted.get("types", [*TYPES, *self._own]))
        with blamed_on("types"), core_refusals():
            offered = (
                each._replace(count=1, general=False) for each in troops_in(", ".join(names), self._own)
            )
            self.kits = list(dict.fromkeys(offered))
        self.leaders = [kit._replace(general=True) for kit in self.kits]

    def price(self, kit: Troops) -> int:
        if kit not in self._prices:
            self._prices[kit] = 100 * core.points(
                name_in_core(kit.label), kit.for_core(self._own), self._rules
            )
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

    def changes(self, army: Army[Troops], side: str) -> dict[str, object]:
        return {f"{side}.list": self.words(army)}

    def battle(self, armies: Mapping[Side, Army[Troops]]) -> Mapping[str, object]:
        changes = {
            path: value for side, army in armies.items() for path, value in self.changes(army, side).items()
        }
        return self._scenario.set(changes)._compiled().canonical


class OptionsMarket(DbaMarket):
    """Offers only the armies that a list's options allow. Its points are a limit, if any are given."""

    def __init__(
        self, scenario: DbaScenario, rules: core.Rules, wanted: Shopping, choices: Sequence[Choice]
    ) -> None:
        super().__init__(scenario, rules, {"points": MOST_POINTS, **wanted})
        self.offer, self._choices = "its list's options allow", choices
        self._picks: dict[Army[Troops], tuple[int, ...]] = {}
        starts = list(self._starts())
        if not any(self.cost(army) <= self.budget for army in starts):
            least = min(map(self.cost, starts)) // 100
            raise ScenarioError(
                f"points: the list's options cost at least {least}; give more, or leave it out"
            )

    def allowed(self, near: Army[Troops] | None) -> Iterator[Army[Troops]]:
        armies = self._starts() if near is None else self._neighbours(self._picks[near])
        return (army for army in armies if self.cost(army) <= self.budget)

    def _starts(self) -> Iterator[Army[Troops]]:
        """They are the first options throughout, the second, and so on, and then the cheapest."""
        for at in range(max(map(len, self._choices))):
            yield self._army([min(at, len(choice) - 1) for choice in self._choices])
        costs = [
            [
                sum(self.price(t._replace(count=1)) * t.count for t in troops_in(way, self._own))
                for way in choice
            ]
            for choice in self._choices
        ]
        yield self._army([each.index(min(each)) for each in costs])

    def _neighbours(self, picks: tuple[int, ...]) -> Iterator[Army[Troops]]:
        """One element changes, or all that share its options do."""
        for at, choice in enumerate(self._choices):
            for other in range(len(choice)):
                yield self._army([*picks[:at], other, *picks[at + 1 :]])
                yield self._army(
                    [
                        other if each is choice else pick
                        for each, pick in zip(self._choices, picks, strict=True)
                    ]
                )

    def _army(self, picks: Sequence[int]) -> Army[Troops]:
        items = merged(
            item for choice, pick in zip(self._choices, picks, strict=True) for item in choice[pick]
        )
        kits = sorted(
            (each._replace(count=1), each.count) for each in troops_in(items, self._own) if each.count
        )
        leaders = tuple(kit for kit, count in kits if kit.general for _ in range(count))
        army = Army(tuple((kit, count) for kit, count in kits if not kit.general), leaders)
        self._picks.setdefault(army, tuple(picks))
        return army
