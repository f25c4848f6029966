"""The JSON that Python adds to the core's. Only mypy imports this."""

from collections.abc import Mapping
from typing import Literal, NotRequired

from aleator._results import shapes
from aleator._results.shapes import Interval, Named, OddsData, ReportData, Side
from aleator._systems.ars import core


class Troops(core.FieldedTroops, total=False):
    """A report adds these keys."""

    losses: int
    survivors: int


class Character(core.FieldedCharacter, total=False):
    """Odds add `death`, and a report adds the others."""

    death: Interval
    wounds: int
    fate: Literal["killed", "wounded", "unhurt"]


class Army(Named):
    troops: list[Troops]
    characters: list[Character]
    morale: int
    fortified: bool
    men: int
    unbreakable: bool
    break_point: int
    defence: NotRequired[int]


class ArmyOdds(Army, shapes.ArmyOdds):
    pass


class ArmyReport(Army, shapes.ArmyReport):
    pass


class Rulings(core.StatedRules, total=False):
    duel: core.Duel
    switched_off: dict[str, list[str]]
    """It has each rule's effects that the dice rule leaves unused in close combat."""


class Odds(OddsData):
    endings: dict[str, Interval]
    sides: Mapping[Side, ArmyOdds]
    rulings: Rulings


class Report(ReportData):
    ending: core.Ending
    sides: Mapping[Side, ArmyReport]
    rulings: Rulings
    events: list[core.Event]
