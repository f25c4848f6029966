"""The keys of a De Excidio scenario."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field, field_validator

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
from aleator._systems.base import Changes
from aleator._systems.common.scenario import CampaignScenario
from aleator._systems.dba.rules import TABLE_ENGINES
from aleator._systems.dba.rules import Rules as TableRules
from aleator._systems.dba.troops import graded, with_grade
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.chart import Chart, built_in, chart_of

_MAX_LIST_LENGTH = 4000

Temperament = Annotated[core.Temperament, one_of(core.Temperament)]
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


class Costs(core.CostsTable, Part):
    pass


class VictoryPoints(core.VictoryPointsTable, Part):
    @field_validator("*", mode="before")
    @classmethod
    def _in_range(cls, value: object) -> int:
        return whole_number(value, -core.MAX_VICTORY_POINTS, core.MAX_VICTORY_POINTS)


class Rules(core.RulesTable, Part):
    costs: Costs = Field(default_factory=Costs)
    points: VictoryPoints = Field(default_factory=VictoryPoints)


class Unit(Part):
    synonyms: ClassVar[Mapping[str, str]] = {"cost": "fp"}

    fp: Whole
    element: Annotated[str, BeforeValidator(lambda value: with_grade(*graded(value)))]
    elements: Annotated[float, BeforeValidator(_elements)] = 1.0


class People(Part):
    starts: Named
    army: UnitList
    names: Named = ()
    computer: Annotated[Temperament | None, OR_NONE] = None


class ExcidioScenario(CampaignScenario):
    old_engines: ClassVar[Mapping[int, Changes]] = TABLE_ENGINES

    strays: ClassVar[Mapping[str, str]] = {"rounds": "use max_turns", "maxrounds": "use max_turns"}

    system: Annotated[Literal["de-excidio"], one_of(Literal["de-excidio"])]
    name: Text = "De Excidio et Conquestu Britanniae"
    players: Whole = 6
    factions: Annotated[Annotated[int | str, BeforeValidator(_factions)] | None, OR_NONE] = None
    armies_each: Annotated[Annotated[int, whole(1, 3)] | None, OR_NONE] = None
    computer: Temperament = "steady"
    max_turns: Whole = core.USUAL_TURNS
    map: Annotated[Chart, BeforeValidator(chart_of)] = Field(default_factory=built_in)
    mercenaries: UnitList = ""
    rules: Rules = Field(default_factory=Rules)
    table: TableRules = Field(default_factory=TableRules)
    peoples: Annotated[dict[Text, People], each_once(squash, "people", 100), FROZEN]
    units: Annotated[dict[Text, Unit], each_once(squash, "unit", core.MAX_UNITS), FROZEN]
