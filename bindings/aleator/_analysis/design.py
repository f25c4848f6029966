"""The design measures of one battle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from typing_extensions import TypedDict

from aleator import _core
from aleator._analysis.columns import Block, blocks
from aleator._results.shapes import SIDES, Z_95
from aleator._runs.plan import Plan
from aleator._runs.progress import Progress, unwatched
from aleator._systems.base import OneBattle

if TYPE_CHECKING:
    from numpy import int32, number
    from numpy.typing import NDArray

MAX_TRIALS = 10_000_000

LENGTHS = {"length", "rounds"}
MEANINGS = {
    "decisiveness": "Battles that somebody wins",
    "cost_of_victory": "The winner's losses, as a share of his army",
    "margin": "How much more of his army the loser loses",
    "comeback": "Wins for the side that is behind at half time",
    "length": "Length, in {round_unit}",
}


class Measure(TypedDict):
    value: float | None
    low: float | None
    high: float | None
    battles: int


def figure(name: str, value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}" if name in LENGTHS else f"{value:.1%}"


def design_trials(system: OneBattle, plan: Plan) -> int:
    usual = system.core.default_trials()
    return min(MAX_TRIALS, plan.trials or min(plan.trials_for(usual), usual // 5))


def design_seconds(system: OneBattle, plan: Plan) -> float:
    return design_trials(system, plan) * (2e-7 + 1.3 * system.core.trial_seconds())


def design_of(system: OneBattle, plan: Plan, update: Progress = unwatched) -> dict[str, Measure]:
    import numpy

    count = design_trials(system, plan)
    parts = map(_ends_and_halves, blocks(system, plan, range(count), update, by_round=True))
    winner, rounds, lost, early = (numpy.concatenate(each, axis=-1) for each in zip(*parts, strict=True))
    strength = numpy.array(system.strengths())[:, None]
    lost, early = lost / strength, early / strength
    decided = numpy.flatnonzero(winner < len(SIDES))
    winners = winner[decided]
    uneven = early[0] != early[1]
    return {
        "decisiveness": _chance(len(decided), count),
        "cost_of_victory": _mean(lost[winners, decided]),
        "margin": _mean(lost[1 - winners, decided] - lost[winners, decided]),
        "comeback": _chance(int((uneven & (winner == early.argmax(axis=0))).sum()), int(uneven.sum())),
        "length": _mean(rounds),
    }


def _ends_and_halves(
    block: Block,
) -> tuple[NDArray[int32], ...]:
    """It gives each trial's winner, its rounds, and both sides' losses at its end and at half time."""
    import numpy

    columns = block.columns
    last = numpy.flatnonzero(numpy.diff(columns["trial"], append=-1))
    rounds = columns["round"][last]
    half = last - (rounds - rounds // 2)
    lost, early = (numpy.array([columns[f"{side}_losses"][at] for side in SIDES]) for at in (last, half))
    return columns["winner"][last], rounds, lost, early * (rounds >= 2)


def _chance(successes: int, battles: int) -> Measure:
    if not battles:
        return {"value": None, "low": None, "high": None, "battles": 0}
    chance = _core.clopper_pearson(successes, battles)
    return {"value": chance["p"], "low": chance["low"], "high": chance["high"], "battles": battles}


def _mean(values: NDArray[number]) -> Measure:
    if len(values) < 2:
        return {"value": None, "low": None, "high": None, "battles": len(values)}
    mean, margin = float(values.mean()), Z_95 * float(values.std(ddof=1)) / len(values) ** 0.5
    return {"value": mean, "low": mean - margin, "high": mean + margin, "battles": len(values)}
