"""The keys of a Four Emperors scenario."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from aleator import _core
from aleator._scenario.tables import AT_THE_TOP, Table, each_once
from aleator._scenario.values import (
    FROZEN,
    OR_NONE,
    Flag,
    Percent,
    Text,
    Whole,
    degrees,
    listed,
    one_of,
    parted,
    squash,
    whole,
)
from aleator._systems.base import Scenario
from aleator._systems.dba.rules import Rules as TableRules
from aleator._systems.four_emperors.lists import Mix, RomanList

USUAL = _core.EMPERORS["rules"]
MAX_AREAS: int = _core.EMPERORS["max_areas"]

Station = Literal["governor", "militia", "emperor"]
Temperament = Literal["bold", "wary", "random"]
Battles = Literal["table", "coin"]
Coast = Literal["mediterranean"]

Players = Annotated[int, whole(5, 9)]
Degrees = Annotated[float, BeforeValidator(lambda value: degrees(value, 10_000))]
Neighbours = Annotated[tuple[Text, ...], listed(MAX_AREAS, "areas"), parted(",")]


class Part(Table):
    strays: ClassVar[Mapping[str, str]] = dict.fromkeys(("system", "players", "rome", "coast"), AT_THE_TOP)


class Rules(Part):
    turns: Whole = USUAL["turns"]
    army_points: Whole = USUAL["army_points"]
    border_points: Whole = USUAL["border_points"]
    reinforcement_points: Whole = USUAL["reinforcement_points"]
    withdraw_on: Whole = USUAL["withdraw_on"]
    emperor_restriction: Flag = USUAL["emperor_restriction"]
    battles: Annotated[Battles, one_of(Battles)] = USUAL["battles"]
    coin_breaks: Percent = USUAL["coin_breaks"]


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
    computer: Annotated[Annotated[Temperament, one_of(Temperament)] | None, OR_NONE] = None


class Area(Part):
    at: Annotated[tuple[Degrees, ...], listed(2, "numbers", least=2)]
    land: Neighbours = ()
    sea: Neighbours = ()


class EmperorsScenario(Scenario):
    strays: ClassVar[Mapping[str, str]] = {"turns": "use rules.turns", "maxturns": "use rules.turns"}

    system: Annotated[Literal["four-emperors"], one_of(Literal["four-emperors"])]
    name: Text = "The Year of the Four Emperors"
    players: Annotated[Players | None, OR_NONE] = None
    computer: Annotated[Temperament, one_of(Temperament)] = "wary"
    rome: Text = "Italia"
    coast: Annotated[Annotated[Coast, one_of(Coast)] | None, OR_NONE] = None
    rules: Rules = Field(default_factory=Rules)
    table: TableRules = Field(default_factory=TableRules)
    lists: Lists
    characters: Annotated[dict[Text, Character], each_once(squash, "character", 9), FROZEN]
    peoples: Annotated[dict[Text, Mix], each_once(squash, "people", 100), FROZEN]
    areas: Annotated[dict[Text, Area], each_once(squash, "area", MAX_AREAS), FROZEN]
