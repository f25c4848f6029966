"""The JSON that Python adds to the core's."""

from typing import NotRequired, TypeAlias

from typing_extensions import TypedDict

from aleator._results.shapes import Average, Interval, Named
from aleator._systems.common import shapes
from aleator._systems.common.standing import Page
from aleator._systems.four_emperors import core


class Seat(Named):
    station: core.Station
    temperament: core.Temperament
    successor: str


class Area(Named):
    land: list[int]
    sea: list[int]
    at: list[float]


class Setting(shapes.Setting):
    seats: list[Seat]
    areas: list[Area]
    rome: int
    coast: str | None
    peoples: list[str]
    rules: core.Rules
    table: dict[str, object]


class ListedArmy(Named):
    list: str


class WaitingBattle(TypedDict):
    title: str
    example: str
    armies: list[ListedArmy]


class Waiting(TypedDict):
    """It has `battles`, or else a `prompt` for one player, and `why` any order of his has lapsed."""

    ask: core.Ask
    seat: int
    battles: NotRequired[list[WaitingBattle]]
    why: NotRequired[str]
    prompt: NotRequired[str]


class State(shapes.StoredState):
    game: core.State
    orders: list[Page]
    results: dict[str, core.BattleResult]
    """These were entered before their battle's turn had come."""

    waiting: NotRequired[Waiting | None]
    played: NotRequired[int]


_Route = TypedDict("_Route", {"from": int, "via": int, "to": int, "list": list[int]}, total=False)


class Event(shapes.Event, _Route, total=False):
    player: int
    general: int
    people: int
    area: int
    halted: int
    major: int
    points: int
    blades: int
    auxilia: int
    cavalry: int
    downfall: int
    role: int
    barbarian_score: int
    roman_score: int
    kind: str
    title: str


class PlayerOdds(TypedDict):
    emperor: Interval
    wins_as: dict[str, Interval]


class Odds(shapes.CampaignOdds[Setting]):
    players: dict[str, PlayerOdds]
    frontier: dict[str, Interval]
    annals: dict[str, Average]


Scene: TypeAlias = shapes.Scene[Setting, State, Event]
