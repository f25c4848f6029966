"""The keys of a Four Emperors scenario."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from aleator._scenario.tables import AT_THE_TOP, Table, each_once
from aleator._scenario.values import (
    FROZEN,
    OR_NONE,
    Text,
    degrees,
    listed,
    one_of,
    parted,
    squash,
    whole,
)
from aleator._systems.base import Changes
from aleator._systems.common.scenario import CampaignScenario
from aleator._systems.dba.rules import TABLE_ENGINES
from aleator._systems.dba.rules import Rules as TableRules
from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.lists import Mix, RomanList

MAX_AREAS = core.MAX_AREAS

Station = Literal["governor", "militia", "emperor"]
Coast = Literal["mediterranean"]

Players = Annotated[int, whole(5, 9)]
Degrees = Annotated[float, BeforeValidator(lambda value: degrees(value, 10_000))]
Neighbours = Annotated[tuple[Text, ...], listed(MAX_AREAS, "areas"), parted(",")]


class Part(Table):
    strays: ClassVar[Mapping[str, str]] = dict.fromkeys(("system", "players", "rome", "coast"), AT_THE_TOP)


class Rules(core.RulesTable, Part):
    pass


class Maxima(core.MaximaTable, Part):
    pass


class Lists(Part):
    governor: RomanList
    militia: RomanList
    emperor: RomanList
    garrison: RomanList


class Character(Part):
    area: Text
    station: Annotated[Station, one_of(Station)] = "governor"
    from_players: Players = 5
    successor: Annotated[Text | None, OR_NONE] = None
    army: Annotated[RomanList | None, OR_NONE] = None
    computer: Annotated[Annotated[core.Temperament, one_of(core.Temperament)] | None, OR_NONE] = None


class Area(Part):
    at: Annotated[tuple[Degrees, ...], listed(2, "numbers", least=2)]
    land: Neighbours = ()
    sea: Neighbours = ()


class EmperorsScenario(CampaignScenario):
    old_engines: ClassVar[Mapping[int, Changes]] = TABLE_ENGINES

    strays: ClassVar[Mapping[str, str]] = {"turns": "use rules.turns", "maxturns": "use rules.turns"}

    system: Annotated[Literal["four-emperors"], one_of(Literal["four-emperors"])]
    name: Text = "The Year of the Four Emperors"
    players: Annotated[Players | None, OR_NONE] = None
    computer: Annotated[core.Temperament, one_of(core.Temperament)] = "wary"
    rome: Text = "Italia"
    coast: Annotated[Annotated[Coast, one_of(Coast)] | None, OR_NONE] = None
    rules: Rules = Field(default_factory=Rules)
    table: TableRules = Field(default_factory=TableRules)
    lists: Lists
    maxima: Annotated[Maxima | None, OR_NONE] = None
    characters: Annotated[dict[Text, Character], each_once(squash, "character", 9), FROZEN]
    peoples: Annotated[dict[Text, Mix], each_once(squash, "people", 100), FROZEN]
    areas: Annotated[dict[Text, Area], each_once(squash, "area", MAX_AREAS), FROZEN]
