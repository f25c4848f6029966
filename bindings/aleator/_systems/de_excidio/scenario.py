"""The keys of a De Excidio scenario."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from aleator import _core
from aleator._errors import quoted
from aleator._scenario.tables import AT_THE_TOP, Table, each_once
from aleator._scenario.values import (
    FROZEN,
    OR_NONE,
    Text,
    Whole,
    listed,
    number,
    one_of,
    parted,
    squash,
    structured,
    whole,
    whole_number,
)
from aleator._systems.base import Scenario
from aleator._systems.dba.rules import Rules as TableRules
from aleator._systems.dba.troops import graded, with_grade
from aleator._systems.de_excidio.chart import BUILT_IN, Chart, chart_of

USUAL = _core.EXCIDIO["rules"]
USUAL_COSTS = dict(zip(_core.EXCIDIO["terrains"], USUAL["costs"], strict=False))
_MAX_LIST_LENGTH = 4000

Temperament = Literal["steady", "spoiler", "random"]
StandIn = Literal["table", "coin"]
Points = Annotated[int, whole(-100, 100)]


Named = Annotated[tuple[Text, ...], listed(100, "names"), parted(",+;")]


def _factions(value: object) -> object:
    """How many, or which."""
    value = structured(value)
    if isinstance(value, str) and re.search(r"[^\W\d]", value):
        value = re.split(r"[,+;]| (?:and|vs?\.?|against) ", value)
    if isinstance(value, list | tuple):
        return ", ".join(filter(None, (str(name).strip() for name in value)))[:_MAX_LIST_LENGTH]
    return whole_number(value)


def _unit_list(value: object) -> str:
    value = structured(value)
    if isinstance(value, list | tuple) and all(isinstance(entry, str) for entry in value):
        value = ", ".join(value)
    if not isinstance(value, str) or len(value) > _MAX_LIST_LENGTH:
        raise ValueError(f'{quoted(value)} is not a list of units; write one like "8 Warband, 2 Archers"')
    return value.strip()


UnitList = Annotated[str, BeforeValidator(_unit_list)]


def _elements(value: object) -> float:
    found = number(value)
    if not 0 < found <= 10:
        raise ValueError(f"{quoted(value)} is out of range; use 0.01 to 10")
    return float(round(found, 2))


class Part(Table):
    strays: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("system", "players", "factions", "map", "mercenaries", "maxturns"), AT_THE_TOP
    )


class Costs(Part):
    farmland: Whole = USUAL_COSTS["farmland"]
    grassland: Whole = USUAL_COSTS["grassland"]
    light_woods: Whole = USUAL_COSTS["light_woods"]
    hills: Whole = USUAL_COSTS["hills"]
    dense_woods: Whole = USUAL_COSTS["dense_woods"]
    marsh: Whole = USUAL_COSTS["marsh"]
    mountain: Whole = USUAL_COSTS["mountain"]
    evergreen_mountain: Whole = USUAL_COSTS["evergreen_mountain"]


class VictoryPoints(Part):
    fought: Points = USUAL["points"]["fought"]
    won: Points = USUAL["points"]["won"]
    drawn: Points = USUAL["points"]["drawn"]
    lost: Points = USUAL["points"]["lost"]
    retreated: Points = USUAL["points"]["retreated"]
    enemy_retreated: Points = USUAL["points"]["enemy_retreated"]
    sanctuary: Points = USUAL["points"]["sanctuary"]


class Rules(Part):
    pool: Whole = USUAL["pool"]
    field: Whole = USUAL["field"]
    least_pool: Whole = USUAL["least_pool"]
    starts_lost: Whole = USUAL["starts_lost"]
    movement: Whole = USUAL["movement"]
    most_mercenaries: Whole = USUAL["most_mercenaries"]
    costs: Costs = Field(default_factory=Costs)
    points: VictoryPoints = Field(default_factory=VictoryPoints)
    stand_in: Annotated[StandIn, one_of(StandIn)] = USUAL["stand_in"]


class Unit(Part):
    synonyms: ClassVar[Mapping[str, str]] = {"cost": "fp"}

    fp: Whole
    element: Annotated[str, BeforeValidator(lambda value: with_grade(*graded(value)))]
    elements: Annotated[float, BeforeValidator(_elements)] = 1.0


class People(Part):
    starts: Named
    army: UnitList
    names: Named = ()
    computer: Annotated[Annotated[Temperament, one_of(Temperament)] | None, OR_NONE] = None


class ExcidioScenario(Scenario):
    strays: ClassVar[Mapping[str, str]] = {"rounds": "use max_turns", "maxrounds": "use max_turns"}

    system: Annotated[Literal["de-excidio"], one_of(Literal["de-excidio"])]
    name: Text = "De Excidio et Conquestu Britanniae"
    players: Whole = 6
    factions: Annotated[Annotated[int | str, BeforeValidator(_factions)] | None, OR_NONE] = None
    armies_each: Annotated[Annotated[int, whole(1, 3)] | None, OR_NONE] = None
    computer: Annotated[Temperament, one_of(Temperament)] = "steady"
    max_turns: Whole = 100
    map: Annotated[Chart, BeforeValidator(chart_of)] = Field(default_factory=lambda: chart_of(BUILT_IN))
    mercenaries: UnitList = ""
    rules: Rules = Field(default_factory=Rules)
    table: TableRules = Field(default_factory=TableRules)
    peoples: Annotated[dict[Text, People], each_once(squash, "people", 100), FROZEN]
    units: Annotated[dict[Text, Unit], each_once(squash, "unit", _core.EXCIDIO["max_units"]), FROZEN]
