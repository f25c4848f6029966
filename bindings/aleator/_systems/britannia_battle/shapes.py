"""The JSON that Python adds to the core's. Only mypy imports this."""

from collections.abc import Mapping
from typing import Literal

from aleator._results import shapes
from aleator._results.shapes import Interval, Named, OddsData, ReportData, Side
from aleator._systems.britannia_battle import core


class Leader(Named, total=False):
    """Odds add `death`, and a report adds `fate`."""

    death: Interval
    fate: Literal["killed", "unhurt"]


class Army(Named):
    armies: int
    cavalry: int
    romans: int
    fort: bool
    retreat: core.Retreat
    characters: list[Leader]


class ArmyOdds(Army, shapes.ArmyOdds):
    pass


class ArmyReport(Army, shapes.ArmyReport):
    withdrawn: int


class Odds(OddsData):
    endings: dict[str, Interval]
    sides: Mapping[Side, ArmyOdds]
    terrain: core.BattleTerrain
    rulings: core.BattleRules


class Report(ReportData):
    ending: core.BattleEnding
    sides: Mapping[Side, ArmyReport]
    events: list[core.BattleRound]
    terrain: core.BattleTerrain
    rulings: core.BattleRules
