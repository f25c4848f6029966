"""The pieces of JSON that every system's results share."""

import math
from typing import Any, Literal, TypedDict

from aleator import _core

Json = dict[str, Any]
Side = Literal["attacker", "defender"]

SIDES: tuple[Side, Side] = ("attacker", "defender")
ENEMY: dict[Side, Side] = {"attacker": "defender", "defender": "attacker"}
Z_95 = 1.959964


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


def average(found: _core.Distribution) -> Average:
    mean, deviation = found.mean(), found.standard_deviation()
    if found.trials == 1:
        return {"mean": mean, "low": None, "high": None, "sd": deviation}
    margin = Z_95 * deviation / math.sqrt(found.trials - 1) if found.trials else 0.0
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
