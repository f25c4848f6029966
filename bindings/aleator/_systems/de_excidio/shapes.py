"""The JSON that Python adds to the core's."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from aleator._results.shapes import Average, Interval, Named
from aleator._systems.common import shapes
from aleator._systems.common.standing import Page
from aleator._systems.de_excidio import core

Units = list[int]
"""It tells how many there are of each of the scenario's units."""

Action: TypeAlias = list[core.Order]


class Seat(Named):
    starts: list[int]
    temperament: core.Temperament
    list: list[int]


class Army(Named):
    faction: int


class Unit(Named):
    fp: int


class Map(Named, core.Chart):
    pass


class Setting(shapes.Setting):
    players: int
    max_turns: int
    seats: list[Seat]
    armies: list[Army]
    units: list[Unit]
    mercenaries: list[int]
    map: Map
    rules: core.Rules
    table: dict[str, object]


Orders = TypedDict(
    "Orders",
    {
        "start": int,
        "pool": Units,
        "march": list[int] | int,
        "cipher": list[int],
        "key": list[int],
        "retreat": int | Literal["usual"],
        "fall back": int | Literal["usual"],
        "remove": Units | core.Removal,
        "reinstate": Units | Literal["usual", "nothing"],
        "computer": bool,
        "cancel": bool,
    },
    total=False,
)
"""These are an army's typed orders. The keys "hire", "hire ENEMY" and "transfer ARMY" are apart, as they vary.

A march is its moves, or the hex that it makes for.
"""


class Prompt(TypedDict):
    """A step has stopped to ask this of an army. It may choose among `hexes` or `units`."""

    army: int
    ask: Literal["march", "retreat", "fall back", "remove", "reinstate"]
    hexes: NotRequired[list[int]]
    units: NotRequired[list[int]]
    usual: NotRequired[int | Units]
    may_postpone: NotRequired[bool]


class State(shapes.StoredState):
    game: core.State
    orders: list[Page]
    questions: list[Prompt]


_Route = TypedDict("_Route", {"from": int, "to": int}, total=False)


class Event(shapes.Event, _Route, total=False):
    army: int
    order: str
    why: str
    moves: list[int]
    computer: bool
    cipher: list[int]
    key: list[int]
    steps: int
    half_points: int
    halt: int
    enemy: int
    engagement: int
    winner: int
    attacker_casualties: int
    defender_casualties: int
    battle: int
    victor: int
    fortune: int
    structure: int
    loser: int
    points: int
    rounds: int
    other: int
    unit: int
    count: int
    faction: int
    lost: int
    worth: int


class FactionOdds(TypedDict):
    points: Average
    structures: Average
    overrun: Interval
    spent: Interval


class Odds(shapes.CampaignOdds[Setting]):
    factions: dict[str, FactionOdds]


Scene: TypeAlias = shapes.Scene[Setting, State, Event]
