"""The JSON of DBA's results."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, Required, TypeAlias

from typing_extensions import ReadOnly, TypedDict

from aleator._results import shapes
from aleator._results.shapes import Average, Interval, Named, Side, Spread
from aleator._systems.dba import core


class Command(Named):
    elements: int
    doctrine: Mapping[str, int | str]
    """It has its name, and each parameter that it reads."""

    wait: core.Wait | None


class Army(Named):
    effort: NotRequired[float]
    """Only an army that searches has one."""
    edge: core.Direction
    escape: Sequence[int] | None
    commands: ReadOnly[Sequence[Command]]
    elements: int
    notes: NotRequired[Sequence[str]]
    """They say how its list was read."""
    list: NotRequired[str]
    points: NotRequired[int]


class Table(TypedDict):
    width: int
    depth: int
    objective: list[int] | None
    terrain: list[core.Terrain]
    landscape: NotRequired[core.Landscape]


class Rulings(core.Rules):
    first: core.First
    max_bounds: int


class Element(core.ListedElement):
    fate: core.Fate


class Setting(TypedDict):
    """All that is known before the battle."""

    sides: dict[Side, Army]
    rulings: Rulings
    table: Table
    elements: list[core.ListedElement]


class CommandOdds(Command):
    status: dict[str, Interval]
    losses: Average
    general_lost: Interval


class TypeLosses(Average):
    elements: int
    by_cause: dict[str, float]


class Losses(Spread):
    by_type: dict[str, TypeLosses]
    by_cause: dict[str, Average]


class CountOdds(TypedDict, total=False):
    """Only some rules keep count of these."""

    score: Spread
    broke: Interval
    percent_lost: Spread


class ArmyOdds(Army, CountOdds):
    commands: Sequence[CommandOdds]
    losses: Losses
    escaped: Average


class Deaths(TypedDict):
    """Each side has [x, y, elements a battle], by the south-west corners of squares."""

    cell: int
    attacker: list[list[float]]
    defender: list[list[float]]


class Odds(shapes.OddsData):
    sides: Mapping[Side, ArmyOdds]
    endings: dict[str, Interval]
    rulings: Rulings
    table: Table
    elements: list[core.ListedElement]
    pits: dict[str, Average]
    markers: list[core.MarkerInfo]
    deployment: list[core.Standing]
    deaths: Deaths


class CommandReport(Command):
    status: str
    losses: int
    general_lost: bool


class Counts(TypedDict, total=False):
    score: int
    equivalents: float
    equivalents_lost: float
    broke: bool
    percent_lost: int


class ArmyReport(Army, Counts):
    commands: Sequence[CommandReport]
    losses: int
    survivors: int


class Rating(TypedDict):
    factor: int
    modifiers: dict[str, int]
    die: NotRequired[int]
    total: NotRequired[int]


class Combatant(Rating):
    element: int


class Event(core.Step, total=False):
    """These are the keys of every type of the core's events, once its numbers have become names."""

    bound: int
    type: str
    command: int | str
    status: str
    element: int
    elements: list["Placed"]
    die: int | None
    pips: int
    cost: int
    march: bool
    manoeuvre: core.Manoeuvre
    why: core.Displacement
    markers: list[int]
    real: bool
    known: bool
    result: core.Outcome | core.PitResult
    shooting: bool
    mutual: bool
    sides: list[Combatant]
    loser: int | None
    cause: core.Cause


class Placed(core.Step, core.Standing):
    """It is a step in a move, and a place in a frame."""


class Record(TypedDict):
    result: core.Result
    markers: list[core.MarkerInfo]
    events: list[Event]
    terrain: list[core.Terrain]


class Report(shapes.ReportData):
    sides: Mapping[Side, ArmyReport]
    events: list[Event]
    rulings: Rulings
    table: Table
    elements: list[Element]
    markers: list[core.MarkerInfo]


Result: TypeAlias = Odds | Report


class Fighter(Rating):
    type: str
    grade: core.Grade
    beaten: float
    doubled: float


class Fight(TypedDict, total=False):
    first: Fighter
    second: Fighter
    outcomes: dict[str, Interval]


class Fights(shapes.Heading, Fight, total=False):
    """The JSON of `combat` is one fight, or has `rows` of them."""

    method: str
    kind: core.FightKind
    charging: bool
    rulings: Required[core.Rules]
    rows: list[Fight]
