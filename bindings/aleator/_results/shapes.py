"""The JSON that every system's results share.

A system declares its odds as a subclass of `OddsData`, and its reports as a subclass of `ReportData`, and may
narrow any `ReadOnly` key. It writes the required keys. The verbs add the others before a view reads them.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import add
from typing import Any, Literal, NotRequired, Required

from typing_extensions import ReadOnly, TypedDict

from aleator import _core

Json = dict[str, Any]
Side = Literal["attacker", "defender"]

SIDES: tuple[Side, Side] = ("attacker", "defender")
ENEMY: dict[Side, Side] = {"attacker": "defender", "defender": "attacker"}
Z_95 = 1.959964
Z_BY_RISK = {0.05: Z_95, 0.025: 2.241403}
"""A run that may stop early takes the smaller risk at each look."""


class Interval(TypedDict):
    """A chance and its 95% interval."""

    p: float
    low: float
    high: float


class Average(TypedDict):
    """`low` and `high` are the mean's 95% interval, by the normal approximation. One trial gives none."""

    mean: float
    low: float | None
    high: float | None
    sd: float


class Histogram(TypedDict):
    values: list[int]
    p: list[float]
    tail: float


class Spread(Average):
    p5: int
    median: int
    p95: int
    distribution: Histogram


class Heading(TypedDict, total=False):
    """Every result starts with these keys."""

    format: int
    engine: int
    system: str


class Basis(TypedDict, total=False):
    """How some odds were found. Exact odds have neither trials nor a seed."""

    method: Literal["exact", "simulate"]
    trials: int | None
    seed: int | None


class Timing(TypedDict):
    seconds: float
    threads: NotRequired[int]
    vector_path: NotRequired[str]


class RunHeading(Heading, Basis, total=False):
    names: dict[str, str]
    """These are the armies', by side. The lab's results have them, for their plots."""


class RunData(RunHeading, total=False):
    """The JSON of any verb of the lab."""

    timing: Timing


class Named(TypedDict):
    name: str


class ArmyOdds(Named):
    losses: ReadOnly[Spread]


class OddsData(Heading, Basis, total=False):
    """The JSON of `odds`. A battle has `sides`, and a campaign has a `setting`."""

    timing: Timing
    interval: str | None
    after: int
    """These rounds had been played, if the odds are from a position."""
    play: dict[str, str]
    outcomes: dict[str, Interval]
    rounds: Required[ReadOnly[Spread]]
    sides: ReadOnly[Mapping[Side, ArmyOdds]]
    setting: ReadOnly[Named]


class LossLuck(TypedDict):
    """A side's usual losses, and its chances of losing fewer than it did, as many, and more."""

    mean: float
    fewer: float
    same: float
    more: float


class Luck(TypedDict):
    outcome: Interval
    losses: dict[Side, LossLuck]
    odds: Basis


class DiceRun(TypedDict):
    """Dice of one size that were rolled one after another."""

    sides: int
    faces: list[int]


class ShownSeal(TypedDict):
    """The part of a seal that is put into words."""

    commitment: str
    kind: Literal["battle", "sheet", "turn"]
    number: int
    phrases: list[str]
    release: str
    scenario: str
    title: str


class SealData(ShownSeal):
    """It also holds the rest of a `Claim`, which is all that is needed to fight the battle again."""

    secret: str
    dice: list[DiceRun]
    checksum: NotRequired[str]


class ArmyReport(Named):
    losses: int
    survivors: int


class TroopLosses(TypedDict, total=False):
    name: ReadOnly[str]
    losses: ReadOnly[int]
    survivors: ReadOnly[int]


class Fate(TypedDict, total=False):
    name: ReadOnly[str]
    fate: ReadOnly[str]


class DiceSource(Heading, total=False):
    """Where a game's dice came from, and how lucky they were."""

    method: Literal["dice", "replay", "sealed", "game"]
    seed: int | None
    trial: int
    luck: Luck


class ReportData(DiceSource, total=False):
    """The JSON of `resolve` and `replay`. A battle has `sides`, and a campaign has none."""

    winner: Required[ReadOnly[str]]
    winners: ReadOnly[list[str]]
    ending: ReadOnly[str]
    rounds: Required[int]
    sides: ReadOnly[Mapping[Side, ArmyReport]]
    events: Required[ReadOnly[Sequence[Mapping[str, object]]]]
    seal: SealData


def dice_count(runs: list[DiceRun]) -> int:
    return sum(len(run["faces"]) for run in runs)


def average(found: _core.Distribution) -> Average:
    mean, deviation = found.mean(), found.standard_deviation()
    if found.trials == 1:
        return {"mean": mean, "low": None, "high": None, "sd": deviation}
    margin = Z_BY_RISK[found.risk] * deviation / math.sqrt(found.trials - 1) if found.trials else 0.0
    return {"mean": mean, "low": mean - margin, "high": mean + margin, "sd": deviation}


def spread(found: _core.Distribution) -> Spread:
    return {
        **average(found),
        "p5": found.quantile(0.05),
        "median": found.quantile(0.5),
        "p95": found.quantile(0.95),
        "distribution": {"values": found.values, "p": found.chances(), "tail": found.tail()},
    }


def chances_of(found: _core.Distribution, labels: list[str]) -> dict[str, Interval]:
    return {label: found.chance(code) for code, label in enumerate(labels)}


def total(chances: Iterable[float]) -> float:
    """It adds in plain order, as `sum` did before Python 3.12, so that a half is rounded alike under each."""
    return reduce(add, chances, 0.0)
