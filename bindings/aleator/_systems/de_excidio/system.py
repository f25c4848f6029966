"""A De Excidio scenario, compiled."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, cast, get_args

from aleator import _core
from aleator._errors import ScenarioError, blamed_on, core_refusals, mend, nearest, quoted
from aleator._results.shapes import average
from aleator._scenario.values import squash
from aleator._systems.base import Step, Variant
from aleator._systems.common.campaign import RESERVED, CampaignSystem
from aleator._systems.dba import core as dba
from aleator._systems.dba import rules as table_rules
from aleator._systems.dba.troops import graded, type_of
from aleator._systems.de_excidio import chart, core
from aleator._systems.de_excidio.core import Faction
from aleator._systems.de_excidio.market import PoolMarket
from aleator._systems.de_excidio.scenario import ExcidioScenario, Unit
from aleator._systems.de_excidio.seating import armies_of_a_faction, factions_of
from aleator._systems.de_excidio.shapes import Army, Event, FactionOdds, Odds, Setting, State
from aleator._systems.de_excidio.units import UnitNames
from aleator._systems.de_excidio.view import ExcidioView
from aleator._systems.market import Shopping

_RESERVED = {*RESERVED, "all", "army", "draw"}


class ExcidioSystem(CampaignSystem[Setting, State, Event, Odds]):
    name = "de-excidio"
    scenario_type = ExcidioScenario
    battles = ("dba",)
    old_battles: ClassVar[Mapping[int, Mapping[str, int]]] = {1: {"dba": 2}, 2: {"dba": 3}, 3: {"dba": 4}}
    mends: ClassVar[Mapping[int, Sequence[str]]] = {
        **table_rules.TABLE_MENDS,
        4: [
            "A first pool that is picked from now on must have no room for another unit.",
            "A transfer may take a pool past its limit, unless it ends the campaign.",
            "A sanctuary costs a point only if the army has stayed at the same one.",
        ],
    }
    core: core.Compiled
    view = ExcidioView()
    gm_speaks_for_all = True

    def __init__(self, scenario: ExcidioScenario) -> None:
        self.scenario = scenario
        self.unit_names = UnitNames(list(scenario.units))
        self.table: dba.Rules = {"preset": "fog2", **table_rules.stated(scenario.table)}
        """These are the `rules` of each engagement's DBA scenario."""

        self._map = chart.for_core(scenario.map)
        self._places = {squash(name): at for at, name in enumerate(scenario.map.structures)}
        names = factions_of(scenario)
        self._armies_each = armies_of_a_faction(scenario, len(names))
        _require_usable_names(scenario, names)
        with blamed_on("table"), core_refusals():
            dba.rules_in_force(self.table)
        self._stated: core.Scenario = {
            "rules": cast("core.Rules", scenario.rules.model_dump()),
            "max_turns": scenario.max_turns,
            "map": self._map,
            "units": [_unit(name, unit) for name, unit in scenario.units.items()],
            "mercenaries": list(self._entries("mercenaries", scenario.mercenaries)),
            "factions": [self._faction(name) for name in names],
            "table": self.table,
        }
        self.compile_for(scenario, names, self._stated)

    def setting(self) -> Setting:
        scenario, compiled = self.scenario, self._stated
        armies: list[Army] = [
            {"faction": seat, "name": name}
            for seat, faction in enumerate(compiled["factions"])
            for name in (*scenario.peoples[faction["name"]].names, *[""] * self._armies_each)[
                : self._armies_each
            ]
        ]
        return {
            "name": scenario.name,
            "players": scenario.players,
            "max_turns": scenario.max_turns,
            "seats": [
                {
                    "name": each["name"],
                    "starts": each["starts"],
                    "list": each["list"],
                    "temperament": each["temperament"],
                }
                for each in compiled["factions"]
            ],
            "armies": armies,
            "units": [{"name": name, "fp": unit.fp} for name, unit in scenario.units.items()],
            "mercenaries": compiled["mercenaries"],
            "map": {**self._map, "name": scenario.map.name},
            "rules": cast("core.Rules", scenario.rules.model_dump()),
            "table": table_rules.departures(self.table, "fog2"),
        }

    def layout(self) -> object:
        ground = [[letter in ".^" for letter in row] for row in self._map["terrain"]]
        return self.seats(), self._armies_each, list(self.scenario.units), list(self._places), ground

    def market(self, wanted: Shopping, side: str | None) -> PoolMarket:
        return PoolMarket(self.canonical, self.core, wanted, side)

    def variants(self) -> Iterator[Variant]:
        yield from self.styles("computer", get_args(core.Temperament))
        yield Variant.of("rulings", "table.groups_in_bad_going", "any")
        yield Variant.of("rulings", "rules.stand_in", "coin")

    def steps(self) -> Iterator[Step]:
        rules = self.scenario.rules
        for key, size in (("movement", 2), ("least_pool", 100), ("starts_lost", 1)):
            yield Step.by(size, f"rules.{key}", getattr(rules, key))
        for key in ("fought", "won", "retreated"):
            yield Step.by(1, f"rules.points.{key}", getattr(rules.points, key))

    def describe_odds(self, odds: _core.Odds) -> Odds:
        def fortunes(name: str) -> FactionOdds:
            ended = odds.measure(f"{name}_ended_it")
            points, structures = (average(odds.measure(f"{name}_{key}")) for key in ("points", "structures"))
            return {
                "points": points,
                "structures": structures,
                "overrun": ended.chance(1),
                "spent": ended.chance(2),
            }

        return {**self.shared_odds(odds), "factions": {name: fortunes(name) for name in self.seats()}}

    def _entries(self, path: str, text: str) -> dict[int, int]:
        with blamed_on(path), core_refusals():
            return self.unit_names.entries(text)

    def _faction(self, name: str) -> Faction:
        people, structures = self.scenario.peoples[name], self.scenario.map.structures
        for start in people.starts:
            if squash(start) not in self._places:
                hint = (
                    mend(start, structures)
                    if nearest(start, structures)
                    else "add it to the map, or name another"
                )
                raise ScenarioError(
                    f"peoples.{name}.starts: the map has no structure named {quoted(start)}; {hint}"
                )
        army = self._entries(f"peoples.{name}.army", people.army)
        return {
            "name": name,
            "armies": self._armies_each,
            "starts": [self._places[squash(start)] for start in people.starts],
            "list": list(army),
            "mix": [army.get(unit, 0) for unit in range(len(self.scenario.units))],
            "temperament": people.computer or self.scenario.computer,
        }


def _unit(name: str, unit: Unit) -> core.Unit:
    label, grade = graded(unit.element)
    return {
        "name": name,
        "cost": unit.fp,
        "type": type_of(label),
        "grade": grade,
        "elements": round(100 * unit.elements),
    }


def _require_usable_names(scenario: ExcidioScenario, factions: list[str]) -> None:
    for name in scenario.units:
        if not squash(name) or re.search(r"^\d|[,;+]", name):
            raise ScenarioError(
                f"units: a list could not name {quoted(name)}; start with a letter, and leave out , ; and +"
            )
    seen = set(_RESERVED)
    players = [
        (f"peoples.{faction}.names", name) for faction in factions for name in scenario.peoples[faction].names
    ]
    for path, name in [*(("peoples", faction) for faction in factions), *players]:
        if not re.search(r"[^\W\d_]", name) or ":" in name or squash(name) in seen:
            raise ScenarioError(
                f"{path}: orders could not tell who {quoted(name)} is; give a name of its own, with letters and no colon"
            )
        seen.add(squash(name))


SYSTEM = ExcidioSystem
