"""A Four Emperors scenario, compiled."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, cast, get_args

from aleator import _core
from aleator._errors import ScenarioError, mend, quoted
from aleator._results.shapes import average, chances_of
from aleator._scenario.values import squash
from aleator._systems.base import Step, Variant
from aleator._systems.common.campaign import RESERVED, CampaignSystem
from aleator._systems.dba import core as dba
from aleator._systems.dba import rules as table_rules
from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.core import Area
from aleator._systems.four_emperors.core import Character as SeatedCharacter
from aleator._systems.four_emperors.lists import counts_in, mix_in
from aleator._systems.four_emperors.market import ListMarket
from aleator._systems.four_emperors.names import SCORE
from aleator._systems.four_emperors.scenario import Character, EmperorsScenario
from aleator._systems.four_emperors.shapes import Event, Odds, PlayerOdds, Setting, State
from aleator._systems.four_emperors.view import WAYS, EmperorsView
from aleator._systems.market import Shopping


class EmperorsSystem(CampaignSystem[Setting, State, Event, Odds]):
    name = "four-emperors"
    scenario_type = EmperorsScenario
    battles = ("dba",)
    old_battles: ClassVar[Mapping[int, Mapping[str, int]]] = {1: {"dba": 2}, 2: {"dba": 3}, 3: {"dba": 4}}
    mends: ClassVar[Mapping[int, Sequence[str]]] = {
        **table_rules.TABLE_MENDS,
        4: [
            "A new list may have at most 4 Art, 8 Bw, 8 Ps, 6 LH and 12 Cv. Lists already chosen stand.",
            "The blades of a militia's commander stay (I) when he is emperor.",
        ],
    }
    core: core.Compiled
    view = EmperorsView()

    def __init__(self, scenario: EmperorsScenario) -> None:
        self.scenario = scenario
        _require_usable_names(scenario)
        self._places = {squash(name): at for at, name in enumerate(scenario.areas)}
        self._seated = _seated(scenario)
        self.table: dba.Rules = {"preset": "dbmm", **table_rules.stated(scenario.table)}
        """The `rules` of each battle's DBA scenario."""

        try:
            in_force = dba.rules_in_force(self.table)
        except ValueError as error:
            raise ScenarioError(f"table.{str(error).removeprefix('rules.')}") from None
        if not in_force["score"]["enabled"] or in_force["score"]["total"] != SCORE:
            raise ScenarioError(
                f"table: battles here share a score of {SCORE}; leave out preset, score.enabled and score.total"
            )
        self._stated: core.Scenario = {
            "rules": cast("core.Rules", scenario.rules.model_dump()),
            "areas": [self._area(name) for name in scenario.areas],
            "rome": self._place("rome", scenario.rome),
            "characters": [self._character(name, character) for name, character in self._seated.items()],
            "throne_list": counts_in(self._list_for("emperor")),
            "garrison_list": counts_in(scenario.lists.garrison),
            "peoples": [{"name": name, "mix": mix_in(mix)} for name, mix in scenario.peoples.items()],
            "table": self.table,
        }
        if scenario.maxima:
            self._stated["maxima"] = cast("core.Maxima", scenario.maxima.model_dump())
        try:
            self.compile_for(scenario, list(self._seated), self._stated)
        except ValueError as error:
            raise ScenarioError(self._at_its_list(str(error))) from None

    def setting(self) -> Setting:
        scenario, compiled = self.scenario, self._stated
        places = [list(area.at) for area in scenario.areas.values()]
        return {
            "name": scenario.name or "The campaign",
            "seats": [
                {
                    "name": each["name"],
                    "station": each["station"],
                    "temperament": each["temperament"],
                    "successor": each["successor"],
                }
                for each in compiled["characters"]
            ],
            "areas": [
                {"name": area["name"], "land": area["land"], "sea": area["sea"], "at": at}
                for area, at in zip(compiled["areas"], places, strict=True)
            ],
            "rome": compiled["rome"],
            "coast": scenario.coast,
            "peoples": list(scenario.peoples),
            "rules": compiled["rules"],
            "table": table_rules.departures(self.table, "dbmm"),
        }

    def layout(self) -> object:
        return self.seats(), list(self.scenario.areas), list(self.scenario.peoples)

    def market(self, wanted: Shopping, side: str | None) -> ListMarket:
        return ListMarket(self.canonical, self.core, wanted, side)

    def variants(self) -> Iterator[Variant]:
        yield from self.styles("computer", get_args(core.Temperament))
        yield Variant.of("rulings", "table.groups_in_bad_going", "any")
        yield Variant.of("rulings", "rules.emperor_restriction", not self.scenario.rules.emperor_restriction)
        yield from (
            Variant.of("rulings", "table.preset", each)
            for each in ("dbmm", "dbmm-fitted")
            if each != self.table["preset"]
        )
        yield Variant.of("rulings", "rules.battles", "coin")

    def steps(self) -> Iterator[Step]:
        rules = self.scenario.rules
        yield Step("rules.emperor_restriction", rules.emperor_restriction, [not rules.emperor_restriction])
        for key, size in (("turns", 1), ("withdraw_on", 1), ("reinforcement_points", 25)):
            yield Step.by(size, f"rules.{key}", getattr(rules, key))

    def describe_odds(self, odds: _core.Odds) -> Odds:
        seats = self.seats()
        thrones = chances_of(odds.measure("emperor"), seats)

        def chances(seat: str) -> PlayerOdds:
            ways = odds.measure(f"{seat}_won_as")
            return {
                "emperor": thrones[seat],
                "wins_as": {way: ways.chance(at) for at, way in enumerate(WAYS, 1)},
            }

        counts = ("rebellions", "usurpations", "throne_battles", "rebel_victories", "eliminated")
        return {
            **self.shared_odds(odds),
            "players": {seat: chances(seat) for seat in seats},
            "frontier": chances_of(odds.measure("frontier"), ["barbarians", "rome"]),
            "annals": {name: average(odds.measure(name)) for name in counts},
        }

    def _place(self, path: str, name: str) -> int:
        if squash(name) not in self._places:
            raise ScenarioError(
                f"{path}: there is no area named {quoted(name)}; {mend(name, self.scenario.areas)}"
            )
        return self._places[squash(name)]

    def _area(self, name: str) -> Area:
        area = self.scenario.areas[name]
        land, sea = (
            sorted({self._place(f"areas.{name}.{way}", other) for other in others})
            for way, others in (("land", area.land), ("sea", area.sea))
        )
        return {"name": name, "land": land, "sea": sea}

    def _list_key(self, station: str) -> str:
        return "governor" if station == "emperor" and not self.scenario.rules.emperor_restriction else station

    def _list_for(self, station: str) -> str:
        return str(getattr(self.scenario.lists, self._list_key(station)))

    def _character(self, name: str, character: Character) -> SeatedCharacter:
        is_seated = squash(character.successor or "") in map(squash, self._seated)
        return {
            "name": name,
            "area": self._place(f"characters.{name}.area", character.area),
            "station": character.station,
            "list": counts_in(character.army or self._list_for(character.station)),
            "temperament": character.computer or self.scenario.computer,
            "successor": "" if is_seated else character.successor or "",
        }

    def _at_its_list(self, refusal: str) -> str:
        """A character with no army of his own is not to blame for his station's."""
        for name, character in self._seated.items():
            if character.army is None and refusal.startswith(path := f"characters.{name}.army"):
                return f"lists.{self._list_key(character.station)}{refusal.removeprefix(path)}"
        return refusal


def _seated(scenario: EmperorsScenario) -> dict[str, Character]:
    players = scenario.players or len(scenario.characters)
    seated = {name: each for name, each in scenario.characters.items() if each.from_players <= players}
    if scenario.players not in (None, len(seated)):
        raise ScenarioError(
            f"players: {players} are wanted, but {len(seated)} characters have a seat in a game of {players};"
            " change this key, or the characters' from_players"
        )
    return seated


def _require_usable_names(scenario: EmperorsScenario) -> None:
    for key in ("characters", "peoples", "areas"):
        for name in getattr(scenario, key):
            if not squash(name) or squash(name) in RESERVED:
                raise ScenarioError(f"{key}: {quoted(name)} cannot be a name; choose another")
    areas = set(map(squash, scenario.areas))
    for name in scenario.peoples:
        if squash(name) in areas:
            raise ScenarioError(
                f"peoples: {quoted(name)} is also an area, and results are entered by name; rename one"
            )


SYSTEM = EmperorsSystem
